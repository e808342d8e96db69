//! The desktop: a thread for each simulation, and files on disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::{Duration, Instant, SystemTime};

use eframe::egui::{self, mutex::Mutex};

use super::{Arrival, Crashed};
use crate::protocol::{Report, Request, Source};
use crate::sim::Simulation;

const WATCH_INTERVAL: Duration = Duration::from_millis(250);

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
        Some(Ok(Source::File(path).into()))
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

    /// A window is never reloaded, so it keeps nothing.
    pub fn keep(&self, _record: Option<&[u8]>) {}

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
