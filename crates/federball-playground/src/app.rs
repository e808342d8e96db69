//! Joins the interface to the simulation: it carries out the one's actions, and shows it the other's reports.

use eframe::egui::{self, Color32};
use eframe::egui_wgpu::RenderState;
use web_time::Instant;

use crate::client::Client;
use crate::gpu::{self, Gpu};
use crate::helper::Helper;
use crate::keeper::{Chore, Keeper, Work};
use crate::platform::{Arrival, Crashed, Platform};
use crate::protocol::{Command, Event, Opening, Problem, SceneInfo, Setup, Source, Status};
use crate::render::Renderer;
use crate::ui::dialogs::Dialog;
use crate::ui::inspector::Tab;
use crate::ui::notices::Notice;
use crate::ui::pace::Pace;
use crate::ui::save::SaveForm;
use crate::ui::{Action, Facts, GpuKind, Interface, theme};
use crate::{IS_BROWSER, OPENING_SCENE};

pub struct App {
    pub platform: Platform,
    pub renderer: Renderer,
    pub client: Client,
    pub interface: Interface,
    pub scene: Option<SceneInfo>,
    pub status: Status,
    /// The back end on the device that draws, or why there is none.
    gpu: Result<Gpu, String>,
    helper: Helper,
    keeper: Keeper,
    /// What is to follow once the scene that was last asked for is open.
    awaited: Option<Sequel>,
    pace: Pace,
    hidden_since: Option<Instant>,
}

struct Sequel {
    setup: Setup,
    draft: Option<String>,
    is_kept_work: bool,
}

impl App {
    pub fn new(context: &egui::Context, graphics: &RenderState, platform: Platform) -> Self {
        theme::install(context);
        platform.attach(context);
        let gpu = gpu::on_device_of(graphics);
        Self {
            renderer: Renderer::new(graphics),
            client: Client::new(&platform, gpu.clone().ok()),
            interface: Interface::new(),
            scene: None,
            status: Status::default(),
            gpu,
            platform,
            helper: Helper::default(),
            keeper: Keeper::default(),
            awaited: None,
            pace: Pace::default(),
            hidden_since: None,
        }
    }

    /// Why the graphics device is gone, if it is.
    pub fn lost_graphics(&self) -> Option<String> {
        self.gpu.as_ref().ok()?.lost()
    }

    /// Goes on in a new window with a new device.
    pub fn move_to(&mut self, context: &egui::Context, graphics: &RenderState) {
        theme::install(context);
        self.platform.attach(context);
        self.renderer = Renderer::new(graphics);
        self.gpu = gpu::on_device_of(graphics);
        self.client.gpu = self.gpu.clone().ok();
        self.interface.forget_textures();
        self.show_title();
        // This also brings a new picture from a simulation that is paused.
        self.client.push(Command::UseGpu(false));
        self.client.skip_elapsed_time();
        let text = "The graphics device was lost, and has been replaced. The world continues on the CPU.";
        self.interface.notices.loss = Some(Notice::new(text, theme::WARNING));
    }

    pub fn use_gpu(&mut self, wanted: bool) {
        match &self.gpu {
            Err(cause) if wanted => self.notify(format!("The world stays on the CPU: {cause}."), theme::WARNING),
            _ => self.client.push(Command::UseGpu(wanted)),
        }
    }

    pub fn open(&mut self, arrival: Arrival) {
        match arrival {
            Ok(Opening { source, setup, draft }) => {
                self.awaited = Some(Sequel { setup, draft, is_kept_work: matches!(source, Source::Kept(_)) });
                self.interface.notices.latest = None;
                self.client.push(Command::Open(source));
            }
            Err(message) => self.refused(Problem { message, line: None, text: None, path: None }),
        }
    }

    fn notify(&mut self, text: impl Into<String>, color: Color32) {
        self.interface.notices.post(text, color);
    }

    fn receive(&mut self, context: &egui::Context) {
        let mut pictures = Vec::new();
        loop {
            let mut report = match self.client.receive() {
                Ok(Some(report)) => report,
                Ok(None) => break,
                Err(Crashed) => return self.recover(),
            };
            self.pace.record(&report);
            std::mem::take(&mut report.events).into_iter().for_each(|event| self.handle(context, event));
            if let Some(status) = report.status {
                let inspector = &mut self.interface.inspector;
                // A slider must not jump back to a value from before its last change.
                if self.client.is_settled() || status.run != self.status.run {
                    inspector.physics.values = status.physics.clone();
                }
                inspector.plots.record(&status, report.simulated > 0.0);
                self.status = status;
                pictures = report.pictures;
            }
        }
        self.interface.stage.upload(&self.renderer, &pictures);
    }

    /// Starts a new simulation on the opening scene, as the last scene would only crash it again.
    fn recover(&mut self) {
        self.client = Client::new(&self.platform, self.gpu.clone().ok());
        // What was kept stays, for a reload to bring back.
        self.keeper = Keeper::default();
        self.awaited = None;
        let had_scene = self.scene.take().is_some();
        if had_scene || self.interface.notices.latest.is_none() {
            self.client.push(Command::Open(Source::BuiltIn(OPENING_SCENE.to_owned())));
        }
        self.notify(
            "The simulation stopped, most likely because the scene needs more memory than there is.",
            theme::ERROR,
        );
    }

    fn handle(&mut self, context: &egui::Context, event: Event) {
        match event {
            Event::Opened(scene) => self.opened(scene),
            Event::Refused(problem) => self.refused(problem),
            Event::Checked(problem) => self.interface.inspector.editor.problem = problem,
            Event::Thumbnail { name, is_3d, rgba } => {
                self.interface.gallery.wanted = None;
                self.interface.gallery.add_thumbnail(context, name, is_3d, &rgba);
            }
            Event::Saved(path) => {
                self.notify(format!("Saved {}", path.display()), theme::GOOD);
                // Saving over the open file is no reason to reload it.
                let open = self.scene.as_ref().and_then(|scene| scene.path.as_deref());
                if open.is_some_and(|open| open.canonicalize().ok() == path.canonicalize().ok()) {
                    self.platform.watch(open);
                }
            }
            #[cfg(target_arch = "wasm32")]
            Event::Download { name, bytes } => self.platform.download(&name, &bytes),
            #[cfg(target_arch = "wasm32")]
            Event::Shared(fragment) => {
                let setup = self.scene.as_ref().map(|scene| self.interface.setup(scene, &self.status));
                self.interface.dialog = Some(Dialog::Share(self.show_address(setup.unwrap_or_default(), &fragment)));
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::Download { .. } | Event::Shared(_) => {}
            Event::Kept(world) => {
                if let Some(record) = self.keeper.record(*world) {
                    self.platform.keep(Some(&record));
                }
            }
            Event::Described { design, text } => self.interface.inspector.editor.described(design, text),
            Event::Missed(gesture) => {
                self.interface.stage.grab_missed(gesture, self.scene.as_ref().is_some_and(|scene| scene.framing.is_3d));
            }
            Event::Notice(text) => self.notify(text, theme::WARNING),
            Event::Prepared(_) | Event::HandedOver(_) => unreachable!("the client passes these on"),
        }
    }

    fn opened(&mut self, scene: SceneInfo) {
        let old = self.scene.take();
        let sequel = self.awaited.take();
        self.interface.begin_scene(old.as_ref(), &scene);
        let editor = &mut self.interface.inspector.editor;
        // The scene that stands in for a broken first one leaves that one's text and address in place.
        if old.is_some() || editor.problem.is_none() {
            editor.load(scene.text.clone(), scene.path.clone());
            self.platform.watch(scene.path.as_deref());
            #[cfg(target_arch = "wasm32")]
            if old.is_some() {
                self.show_address(sequel.as_ref().map(|sequel| sequel.setup).unwrap_or_default(), &scene.fragment);
            }
        }
        if let Some(Sequel { setup, draft, is_kept_work }) = sequel {
            draft.into_iter().for_each(|draft| self.interface.inspector.editor.propose(draft));
            self.interface.apply(setup, &scene).into_iter().for_each(|command| self.client.push(command));
            if is_kept_work {
                self.notify("Your work is back as you left it. Scenes opens another.", theme::GOOD);
            }
        }
        self.scene = Some(scene);
        self.pace = Pace::default();
        self.show_title();
    }

    /// Puts a link in the address bar, and returns it. It never opens paused.
    #[cfg(target_arch = "wasm32")]
    fn show_address(&self, setup: Setup, scene: &str) -> String {
        let setup = if scene.is_empty() { Setup::default() } else { Setup { is_paused: false, ..setup } };
        self.platform.set_fragment(&(crate::link::to_setup(&setup) + scene))
    }

    fn show_title(&self) {
        if let Some(scene) = &self.scene {
            self.platform.set_title(&format!("{} - Federball", scene.title));
        }
    }

    fn refused(&mut self, problem: Problem) {
        self.awaited = None;
        let place = problem.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        self.notify(format!("The scene was not opened. {place}{}", problem.message), theme::ERROR);
        // A scene file opens once it is mended. Any other file leaves the open one watched.
        if problem.path.as_ref().and_then(|path| path.extension()).is_some_and(|extension| extension == "toml") {
            self.platform.watch(problem.path.as_deref());
        }
        let inspector = &mut self.interface.inspector;
        if problem.text.is_some() && (self.scene.is_none() || inspector.editor.is_about(&problem)) {
            inspector.tab = Some(Tab::Text);
            inspector.editor.show_refusal(problem);
        } else {
            inspector.editor.offer(problem);
        }
        if self.scene.is_none() {
            self.client.push(Command::Open(Source::BuiltIn(OPENING_SCENE.to_owned())));
        }
    }

    fn tend_helper(&mut self, context: &egui::Context) {
        if let Some(source) = self.interface.inspector.editor.due_for_check() {
            self.helper.check(&self.platform, source);
        }
        if let Some(name) = self.interface.gallery.wanted.take() {
            self.helper.draw_thumbnail(&self.platform, name);
        }
        for event in self.helper.exchange(&self.platform) {
            self.handle(context, event);
            context.request_repaint();
        }
    }

    fn work(&self) -> Option<Work> {
        Work::of(&self.interface, self.scene.as_ref()?, &self.status)
    }

    pub fn is_work_kept(&self) -> bool {
        self.keeper.has(self.work().as_ref())
    }

    fn keep_work(&mut self, context: &egui::Context) {
        if self.is_work_kept() {
            return;
        }
        context.request_repaint_after_secs(0.2);
        if context.input(|input| input.pointer.any_down()) || !self.client.is_settled() {
            return;
        }
        match self.keeper.next_chore(self.work(), &self.status) {
            Some(Chore::Ask) => self.client.push(Command::Keep),
            Some(Chore::Forget) => self.platform.keep(None),
            Some(Chore::Warn) => {
                self.notify("This world is too large to be kept over a reload, so save it.", theme::WARNING)
            }
            None => {}
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        self.interface.notices.wait = self.wait_notice();
        let facts = Facts {
            scene: self.scene.as_ref(),
            status: &self.status,
            pace: &self.pace,
            uses_gpu: self.client.uses_gpu(),
            gpu: match &self.gpu {
                Ok(gpu) if gpu.is_software() => GpuKind::Software,
                Ok(_) => GpuKind::Hardware,
                Err(cause) => GpuKind::Absent(cause),
            },
            graphics: self.renderer.interface(),
        };
        for action in self.interface.show(ui, facts, &mut self.renderer) {
            self.act(ui.ctx(), action);
        }
    }

    fn wait_notice(&self) -> Option<Notice> {
        if self.client.is_gpu_starting() && !self.interface.playback.is_paused {
            return Some(Notice::new("Starting the GPU…", theme::TEXT));
        }
        let seconds = self.client.busy_seconds()?;
        let text =
            format!("This scene is very heavy: {seconds:.0} s without a new picture. Wait, or open another scene.");
        Some(Notice::new(text, theme::WARNING))
    }

    fn act(&mut self, context: &egui::Context, action: Action) {
        if !matches!(action, Action::Send(_)) {
            context.request_repaint();
        }
        match action {
            Action::Send(command) => self.client.push(command),
            Action::Open(source) => self.open(Ok(source.into())),
            Action::ConfirmRun(source) => self.interface.dialog = Some(Dialog::ConfirmRun(source)),
            Action::UseGpu(wanted) => self.use_gpu(wanted),
            Action::ChooseFile => {
                if !self.platform.choose_file() {
                    self.notify("No file was chosen. You can also drop one on the window.", theme::TEXT);
                }
            }
            #[cfg(not(target_arch = "wasm32"))]
            Action::ChooseFolder => {
                if let Some(Dialog::Save(form)) = &mut self.interface.dialog
                    && let Some(folder) = self.platform.choose_folder()
                {
                    form.set_folder(&folder);
                }
            }
            #[cfg(target_arch = "wasm32")]
            Action::CopyLink(link) => {
                context.copy_text(link);
                self.notify("Link copied.", theme::GOOD);
            }
            Action::ShowGallery => self.interface.dialog = Some(Dialog::Gallery),
            Action::ShowHelp => self.interface.dialog = Some(Dialog::Help),
            Action::AskWhereToSave => {
                self.interface.dialog = self.scene.as_ref().map(|scene| Dialog::Save(SaveForm::new(&scene.title)))
            }
            Action::TogglePanel => self.interface.inspector.tab = self.interface.inspector.tab.xor(Some(Tab::Physics)),
            Action::ShowText => self.interface.inspector.tab = Some(Tab::Text),
            Action::ShowWholeScene => self.interface.stage.camera = None,
        }
    }

    pub fn note_visibility(&mut self, is_hidden: bool) {
        if is_hidden {
            self.hidden_since.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.hidden_since.take() {
            self.client.skip_elapsed_time();
            if !self.interface.playback.is_paused && self.scene.is_some() && since.elapsed().as_secs_f32() > 1.0 {
                self.notify("Time stood still while the playground was hidden.", theme::TEXT);
            }
        }
    }

    pub fn frame(&mut self, ui: &mut egui::Ui) {
        let context = ui.ctx().clone();
        if let Some(arrival) = self.platform.arrival() {
            self.open(arrival);
            context.request_repaint();
        }
        self.receive(&context);
        self.show(ui);
        self.tend_helper(&context);
        if IS_BROWSER {
            self.keep_work(&context);
        }

        // The gallery covers the world, and needs the time for its pictures.
        let is_covered = matches!(self.interface.dialog, Some(Dialog::Gallery));
        let is_running = self.scene.is_some()
            && !is_covered
            && (!self.interface.playback.is_paused || self.interface.stage.is_using_tool());
        let frame_seconds = ui.input(|input| input.unstable_dt);
        self.client.replace_if_stuck(&self.platform);
        self.interface.playback.is_plotting = self.interface.inspector.tab == Some(Tab::Plots);
        self.client.flush(
            &self.platform,
            self.interface.playback,
            self.interface.look,
            is_running.then_some(frame_seconds),
        );
        if is_running {
            self.pace.frame_seconds = egui::lerp(self.pace.frame_seconds..=frame_seconds.min(1.0), 0.1);
        }
        // The GPU's answer asks for the next frame. One before that would only hold its step up.
        if is_running && !self.client.uses_gpu() {
            context.request_repaint();
        } else if is_running || !self.client.is_settled() || self.interface.notices.current().next().is_some() {
            context.request_repaint_after_secs(0.5);
        }
    }
}
