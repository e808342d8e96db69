//! The playground's state, and what it does with the simulation's reports.

use eframe::egui::{self, Color32};
use eframe::egui_wgpu::RenderState;
use web_time::Instant;

use crate::client::{Client, Crashed};
use crate::gpu::{self, Gpu};
use crate::platform::{Arrival, Platform};
use crate::protocol::{Command, Event, Look, Playback, Problem, Report, SceneInfo, Source, Status};
use crate::render::Renderer;
use crate::ui::dialogs::Dialog;
use crate::ui::editor::Editor;
use crate::ui::gallery::Gallery;
use crate::ui::inspector::{Inspector, Tab};
use crate::ui::plots::Plots;
use crate::ui::stage::Stage;
use crate::ui::theme;

pub const OPENING_SCENE: &str = "jellies";

pub struct App {
    pub platform: Platform,
    pub renderer: Renderer,
    pub client: Client,
    /// The back end on the device that draws, or why there is none.
    pub gpu: Result<Gpu, String>,
    /// A second simulation for the editor's checks and the gallery's pictures, so that they never stall the first.
    helper: Option<Client>,
    pub scene: Option<SceneInfo>,
    pub opened_at: Instant,
    pub status: Status,
    pub playback: Playback,
    pub look: Look,
    pub pace: Pace,
    pub notice: Option<Notice>,
    /// Apart from the other, since the simulation may have more to say about it.
    pub loss_notice: Option<Notice>,
    pub stage: Stage,
    pub inspector: Inspector,
    pub editor: Editor,
    pub plots: Plots,
    pub gallery: Gallery,
    pub dialog: Option<Dialog>,
    hidden_since: Option<Instant>,
}

pub struct Notice {
    pub text: String,
    pub color: Color32,
    posted: Instant,
}

impl Notice {
    fn new(text: impl Into<String>, color: Color32) -> Self {
        Self { text: text.into(), color, posted: Instant::now() }
    }

    pub fn is_fresh(&self) -> bool {
        self.posted.elapsed().as_secs_f32() < if self.color == theme::ERROR { 15.0 } else { 6.0 }
    }
}

/// How well the screen and the simulation keep up.
#[derive(Default)]
pub struct Pace {
    pub frame_seconds: f32,
    /// Sums of simulated and of skipped time, in which the past fades.
    simulated: f32,
    skipped: f32,
}

impl Pace {
    fn record(&mut self, report: &Report) {
        let fade = (-(report.simulated + report.skipped)).exp();
        self.simulated = fade * self.simulated + report.simulated;
        self.skipped = fade * self.skipped + report.skipped;
    }

    /// The share of the speed asked for that is reached, where that is noticeably less than all.
    pub fn shortfall(&self) -> Option<f32> {
        let share = self.simulated / (self.simulated + self.skipped);
        (share < 0.8 && self.skipped > 0.2).then_some(share)
    }
}

impl App {
    pub fn new(context: &egui::Context, graphics: &RenderState, platform: Platform) -> Self {
        theme::install(context);
        platform.attach(context);
        let gpu = gpu::on_device_of(graphics);
        Self {
            renderer: Renderer::new(graphics),
            client: Client::new(&platform, gpu.clone().ok()),
            gpu,
            platform,
            helper: None,
            scene: None,
            opened_at: Instant::now(),
            status: Status::default(),
            playback: Playback::default(),
            look: Look::default(),
            pace: Pace::default(),
            notice: None,
            loss_notice: None,
            stage: Stage::new(),
            inspector: Inspector::default(),
            editor: Editor::default(),
            plots: Plots::default(),
            gallery: Gallery::new(OPENING_SCENE),
            dialog: None,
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
        (self.renderer, self.gpu) = (Renderer::new(graphics), gpu::on_device_of(graphics));
        (self.gallery, self.client.gpu) = (Gallery::new(OPENING_SCENE), self.gpu.clone().ok());
        self.stage.clear_canvases();
        self.show_title();
        // This also brings a new picture from a simulation that is paused.
        self.client.push(Command::UseGpu(false));
        self.client.skip_elapsed_time();
        let text = "The graphics device was lost, and has been replaced. The world continues on the CPU.";
        self.loss_notice = Some(Notice::new(text, theme::WARNING));
    }

    pub fn use_gpu(&mut self, wanted: bool) {
        match &self.gpu {
            Err(cause) if wanted => self.notify(format!("The world stays on the CPU: {cause}."), theme::WARNING),
            _ => self.client.push(Command::UseGpu(wanted)),
        }
    }

    pub fn open(&mut self, arrival: Arrival) {
        match arrival {
            Ok(source) => {
                self.notice = None;
                self.client.push(Command::Open(source));
            }
            Err(message) => self.refused(Problem { message, line: None, text: None, path: None }),
        }
    }

    pub fn notify(&mut self, text: impl Into<String>, color: Color32) {
        self.notice = Some(Notice::new(text, color));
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
            if let Some(mut status) = report.status {
                // A slider must not jump back to a value from before its last change.
                if !self.client.is_settled() && status.run == self.status.run {
                    status.physics = std::mem::take(&mut self.status.physics);
                }
                self.plots.record(&status, report.simulated > 0.0);
                (self.status, pictures) = (status, report.pictures);
            }
        }
        self.stage.upload(&self.renderer, &pictures);
    }

    /// Starts a new simulation on the opening scene, as the last scene would only crash it again.
    fn recover(&mut self) {
        self.client = Client::new(&self.platform, self.gpu.clone().ok());
        let had_scene = self.scene.take().is_some();
        if had_scene || self.notice.is_none() {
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
            Event::Checked(problem) => self.editor.problem = problem,
            Event::Thumbnail { name, is_3d, rgba } => {
                self.gallery.wanted = None;
                self.gallery.add_thumbnail(context, name, is_3d, &rgba);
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
            Event::Shared(fragment) => self.dialog = Some(Dialog::Share(self.platform.set_fragment(&fragment))),
            #[cfg(not(target_arch = "wasm32"))]
            Event::Download { .. } | Event::Shared(_) => {}
            Event::Described(Some(text)) => self.editor.propose(text),
            Event::Described(None) => {
                self.notify("This world's text is too long to edit here. Save it instead.", theme::WARNING)
            }
            Event::Missed(gesture) => {
                self.stage.grab_missed(gesture, self.scene.as_ref().is_some_and(|scene| scene.framing.is_3d));
            }
            Event::Notice(text) => self.notify(text, theme::WARNING),
            Event::Prepared(_) | Event::HandedOver(_) => unreachable!("the client passes these on"),
        }
    }

    fn opened(&mut self, scene: SceneInfo) {
        let old = self.scene.take();
        if old.as_ref().is_none_or(|old| old.framing != scene.framing) {
            self.stage.camera = None;
        }
        // Running the same scene again after a change of its text keeps the user's view.
        if old.as_ref().is_none_or(|old| old.look != scene.look || old.title != scene.title) {
            self.look = Look { is_light: self.look.is_light || scene.look.is_light, ..scene.look };
            self.playback.is_paused = false;
        }
        // The scene that stands in for a broken first one leaves that one's text and address in place.
        if old.is_some() || self.editor.problem.is_none() {
            self.editor.load(scene.text.clone(), scene.path.clone());
            self.platform.watch(scene.path.as_deref());
            #[cfg(target_arch = "wasm32")]
            if old.is_some() {
                self.platform.set_fragment(&scene.fragment);
            }
        }
        self.plots = Plots::default();
        (self.scene, self.opened_at, self.pace) = (Some(scene), Instant::now(), Pace::default());
        self.show_title();
    }

    fn show_title(&self) {
        if let Some(scene) = &self.scene {
            self.platform.set_title(&format!("{} - Federball", scene.title));
        }
    }

    fn refused(&mut self, problem: Problem) {
        if problem.path.is_some() {
            self.platform.watch(problem.path.as_deref());
        }
        let place = problem.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        self.notify(format!("The scene was not opened. {place}{}", problem.message), theme::ERROR);
        if problem.text.is_some() {
            self.inspector.tab = Some(Tab::Text);
            self.editor.show_refusal(problem);
        }
        if self.scene.is_none() {
            self.client.push(Command::Open(Source::BuiltIn(OPENING_SCENE.to_owned())));
        }
    }

    fn tend_helper(&mut self, context: &egui::Context) {
        let check = self.editor.due_for_check().map(Command::Check);
        // A check of text that has changed since is not worth waiting for.
        if check.is_some() && self.helper.as_ref().is_some_and(|helper| helper.busy_seconds().is_some()) {
            self.helper = None;
        }
        let is_free = self.helper.as_ref().is_none_or(Client::is_settled);
        let thumbnail = self.gallery.wanted.take().filter(|_| is_free).map(|name| Command::Thumbnail(name.to_owned()));
        if let Some(command) = check.or(thumbnail) {
            self.helper.get_or_insert_with(|| Client::new(&self.platform, None)).push(command);
        }
        let Some(helper) = &mut self.helper else { return };
        helper.flush(&self.platform, Playback::default(), Look::default(), None);
        match helper.receive() {
            Ok(Some(report)) => {
                report.events.into_iter().for_each(|event| self.handle(context, event));
                context.request_repaint();
            }
            Ok(None) => {}
            Err(Crashed) => self.helper = None,
        }
    }

    pub fn note_visibility(&mut self, is_hidden: bool) {
        if is_hidden {
            self.hidden_since.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.hidden_since.take() {
            self.client.skip_elapsed_time();
            if !self.playback.is_paused && self.scene.is_some() && since.elapsed().as_secs_f32() > 1.0 {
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

        // The gallery covers the world, and needs the time for its pictures.
        let is_covered = matches!(self.dialog, Some(Dialog::Gallery));
        let is_running =
            self.scene.is_some() && !is_covered && (!self.playback.is_paused || self.stage.is_using_tool());
        let frame_seconds = ui.input(|input| input.unstable_dt);
        self.client.replace_if_stuck(&self.platform);
        self.playback.is_plotting = self.inspector.tab == Some(Tab::Plots);
        self.client.flush(&self.platform, self.playback, self.look, is_running.then_some(frame_seconds));
        if is_running {
            self.pace.frame_seconds = egui::lerp(self.pace.frame_seconds..=frame_seconds.min(1.0), 0.1);
        }
        // The GPU's answer asks for the next frame. One before that would only hold its step up.
        if is_running && !self.client.uses_gpu() {
            context.request_repaint();
        } else if is_running || !self.client.is_settled() || !self.messages().is_empty() {
            context.request_repaint_after_secs(0.5);
        }
    }
}
