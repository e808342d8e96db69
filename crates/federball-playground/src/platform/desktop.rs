//! The desktop: a window, a thread for each simulation, and files on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant, SystemTime};

use eframe::egui::{self, mutex::Mutex};

use super::{Arrival, rescue};
use crate::app::OPENING_SCENE;
use crate::client::Crashed;
use crate::protocol::{Report, Request, Source};
use crate::sim::Simulation;
use crate::ui::icons;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

/// Why the playground did not open.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene cannot be read. No window was opened.
    #[error(transparent)]
    Scene(#[from] federball_io::Error),
    /// There is no display, or nothing to draw on it with.
    #[error("no display to open the playground on: {0}")]
    NoDisplay(String),
    /// The window failed for another reason.
    #[error("the playground's window failed: {0}")]
    Window(String),
}

/// Opens the playground and returns when its window is closed. Call it once, on the main thread.
///
/// `scene` is a scene file, a snapshot or the name of a built-in scene. `None` opens a ball pit with jellies.
pub fn run(scene: Option<&Path>) -> Result<(), Error> {
    open(scene, false)
}

/// Like [`run`], with the GPU switched on. Where the GPU cannot take the scene, the window says why and uses the CPU.
pub fn run_on_gpu(scene: Option<&Path>) -> Result<(), Error> {
    open(scene, true)
}

fn open(scene: Option<&Path>, starts_on_gpu: bool) -> Result<(), Error> {
    let source = match scene {
        None => Source::BuiltIn(OPENING_SCENE.to_owned()),
        Some(path) => {
            federball_io::Scene::open(path)?;
            if path.is_file() { Source::File(path.to_owned()) } else { Source::BuiltIn(path.display().to_string()) }
        }
    };
    check_display()?;
    rescue::outlast_lost_devices(|window| show(window.creator(Platform::default(), Ok(source.clone()), starts_on_gpu)))
}

fn show(creator: eframe::AppCreator<'_>) -> Result<(), Error> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("federball")
        .with_icon(icons::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([340.0, 480.0]);
    let wgpu_options = crate::gpu::configuration();
    let options = eframe::NativeOptions { viewport, wgpu_options, centered: true, ..Default::default() };
    eframe::run_native("Federball", options, creator).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay("the display does not answer".to_owned()),
        eframe::Error::Wgpu(cause) => Error::NoDisplay(format!("no graphics driver works ({cause})")),
        other => Error::Window(other.to_string()),
    })
}

fn check_display() -> Result<(), Error> {
    let uses_x11 = cfg!(all(unix, not(target_vendor = "apple")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(Error::NoDisplay("DISPLAY is not set".to_owned()));
    }
    Ok(())
}

/// A simulation on its own thread, which ends after the step in which this is dropped.
pub struct Worker {
    requests: Sender<Request>,
    reports: Receiver<Report>,
}

impl Worker {
    pub fn send(&self, request: Request) {
        // A thread that has died is noticed in `receive`.
        let _ = self.requests.send(request);
    }

    pub fn receive(&self) -> Result<Option<Report>, Crashed> {
        match self.reports.try_recv() {
            Ok(report) => Ok(Some(report)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Crashed),
        }
    }
}

#[derive(Default)]
pub struct Platform {
    /// That of the present window, also for workers that are older.
    context: Arc<Mutex<egui::Context>>,
    chosen: Option<PathBuf>,
    watched: Option<Watch>,
}

impl Platform {
    pub fn attach(&self, context: &egui::Context) {
        *self.context.lock() = context.clone();
    }

    /// Replaces the window and its device.
    pub fn reopen(&self) {
        self.context().send_viewport_cmd(egui::ViewportCommand::Close);
    }

    /// Does `work`, and then asks for a frame.
    pub fn run(&self, work: impl Future<Output = ()> + 'static) {
        pollster::block_on(work);
        self.context().request_repaint();
    }

    fn context(&self) -> egui::Context {
        self.context.lock().clone()
    }

    pub fn worker(&self) -> Worker {
        let ((requests, inbox), (outbox, reports)) = (channel(), channel());
        let context = self.context.clone();
        std::thread::spawn(move || {
            let mut simulation = Simulation::default();
            while inbox.recv().is_ok_and(|request| outbox.send(pollster::block_on(simulation.answer(request))).is_ok())
            {
                context.lock().request_repaint();
            }
        });
        Worker { requests, reports }
    }

    /// A file that was chosen, dropped on the window, or changed on disk.
    pub fn arrival(&mut self) -> Option<Arrival> {
        let dropped = self.context().input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if self.watched.is_some() {
            self.context().request_repaint_after(WATCH_INTERVAL);
        }
        let path = self.chosen.take().or(dropped).or_else(|| self.watched.as_mut()?.changed_path())?;
        Some(Ok(Source::File(path)))
    }

    /// Returns whether a file was chosen.
    pub fn choose_file(&mut self) -> bool {
        self.chosen = rfd::FileDialog::new().set_title("Open a scene or a snapshot").pick_file();
        self.chosen.is_some()
    }

    pub fn choose_folder(&self) -> Option<PathBuf> {
        rfd::FileDialog::new().set_title("Save in").pick_folder()
    }

    /// Reloads this file whenever it changes from what it is now.
    pub fn watch(&mut self, path: Option<&Path>) {
        self.watched = path.map(Watch::new);
    }

    pub fn set_title(&self, title: &str) {
        self.context().send_viewport_cmd(egui::ViewportCommand::Title(title.to_owned()));
    }
}

type Stamp = Option<(SystemTime, u64)>;

/// Polls one file, which also works where an editor replaces it or where it lies on a network drive.
struct Watch {
    path: PathBuf,
    loaded: Stamp,
    seen: Stamp,
    last_look: Instant,
}

impl Watch {
    fn new(path: &Path) -> Self {
        let stamp = stamp_of(path);
        Self { path: path.to_owned(), loaded: stamp, seen: stamp, last_look: Instant::now() }
    }

    fn changed_path(&mut self) -> Option<PathBuf> {
        if self.last_look.elapsed() < WATCH_INTERVAL {
            return None;
        }
        self.last_look = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamp_of(&self.path));
        // A file that is missing or still changing is in the middle of being saved.
        (self.seen.is_some() && self.seen == before && self.seen != self.loaded).then(|| {
            self.loaded = self.seen;
            self.path.clone()
        })
    }
}

fn stamp_of(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
