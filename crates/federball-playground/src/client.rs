//! The interface's end of the conversation with a simulation.

use std::collections::VecDeque;

use web_time::Instant;

use crate::platform::{Platform, Worker};
use crate::protocol::{Command, Look, Playback, Report, Request};

/// A simulation that has not answered for this many seconds is called busy, and may be replaced.
const BUSY_SECONDS: f32 = 3.0;
/// Below this answering time a second request is sent ahead, so that the simulation never waits for the screen.
const QUICK_SECONDS: f32 = 0.1;

/// The simulation ran out of memory or hit a bug, and its world is gone.
pub struct Crashed;

pub struct Client {
    worker: Worker,
    queued: Vec<Command>,
    /// When each unanswered request was sent, and whether it held commands.
    unanswered: VecDeque<(Instant, bool)>,
    last_sent: Instant,
    last_answer_seconds: f32,
    sent_look: Look,
    was_running: bool,
}

impl Client {
    pub fn new(platform: &Platform) -> Self {
        Self {
            worker: platform.worker(),
            queued: Vec::new(),
            unanswered: VecDeque::new(),
            last_sent: Instant::now(),
            last_answer_seconds: 0.0,
            sent_look: Look::default(),
            was_running: false,
        }
    }

    pub fn push(&mut self, command: Command) {
        // Of a slider's many values only the last matters.
        match (self.queued.last_mut(), command) {
            (Some(Command::Seek(old)), Command::Seek(new)) => *old = new,
            (Some(Command::Set(old)), Command::Set(new)) if old.is_like(new) => *old = new,
            (_, command) => self.queued.push(command),
        }
    }

    /// Sends the queued commands and the time that has passed, unless the simulation is still behind.
    /// `frame_seconds` is the screen's time per frame while time runs, and `None` while it stands still.
    pub fn flush(&mut self, playback: Playback, look: Look, frame_seconds: Option<f32>) {
        // A scene to open waits here, where it is not lost if the simulation has to be replaced.
        let room = if self.last_answer_seconds < QUICK_SECONDS && self.waiting_scene().is_none() { 2 } else { 1 };
        let is_idle = frame_seconds.is_none() && self.queued.is_empty() && look == self.sent_look;
        if is_idle {
            self.skip_elapsed_time();
        } else if self.unanswered.len() < room {
            let seconds = if self.was_running { self.last_sent.elapsed().as_secs_f32() } else { 0.0 };
            let budget = frame_seconds.unwrap_or(0.0).clamp(0.02, 0.25);
            (self.last_sent, self.sent_look, self.was_running) = (Instant::now(), look, frame_seconds.is_some());
            self.unanswered.push_back((self.last_sent, !self.queued.is_empty()));
            self.worker.send(Request { commands: std::mem::take(&mut self.queued), seconds, budget, playback, look });
        }
    }

    /// Gives up a busy simulation once another scene is waiting.
    pub fn replace_if_stuck(&mut self, platform: &Platform) {
        if let Some(index) = self.waiting_scene().filter(|_| self.busy_seconds().is_some()) {
            *self = Self { queued: self.queued.split_off(index), ..Self::new(platform) };
        }
    }

    fn waiting_scene(&self) -> Option<usize> {
        self.queued.iter().rposition(|command| matches!(command, Command::Open(_)))
    }

    /// Keeps the time since the last request from being simulated.
    pub fn skip_elapsed_time(&mut self) {
        self.was_running = false;
    }

    pub fn receive(&mut self) -> Result<Option<Report>, Crashed> {
        let report = self.worker.receive()?;
        if report.is_some()
            && let Some((sent, _)) = self.unanswered.pop_front()
        {
            self.last_answer_seconds = sent.elapsed().as_secs_f32();
        }
        Ok(report)
    }

    /// Whether every command has been carried out.
    pub fn is_settled(&self) -> bool {
        self.queued.is_empty() && self.unanswered.iter().all(|&(_, had_commands)| !had_commands)
    }

    /// For how many seconds an answer has been overdue.
    pub fn busy_seconds(&self) -> Option<f32> {
        let waited = self.unanswered.front()?.0.elapsed().as_secs_f32();
        (waited > BUSY_SECONDS).then_some(waited)
    }
}
