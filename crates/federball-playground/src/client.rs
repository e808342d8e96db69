//! The interface's end of the conversation with a simulation.
//!
//! The CPU's simulation lives in a worker. The GPU's lives on the interface's own thread: a web worker cannot share
//! buffers with the page, and on the desktop a window cannot be resized while another thread uses its device.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use web_time::Instant;

use crate::gpu::Gpu;
use crate::platform::{Crashed, Platform, Worker};
use crate::protocol::{Command, Event, Look, Playback, Report, Request};
use crate::sim::Simulation;

/// A simulation that has not answered for this many seconds is called busy, and may be replaced.
const BUSY_SECONDS: f32 = 3.0;
/// Below this answering time a second request is sent ahead, so that the simulation never waits for the screen.
const QUICK_SECONDS: f32 = 0.1;
/// The least and the most wall time that a request may spend on steps.
const BUDGET: [f32; 2] = [0.02, 0.25];

pub struct Client {
    /// What a world that the worker hands over is stepped with.
    pub gpu: Option<Gpu>,
    worker: Worker,
    /// While the world is on the GPU.
    local: Option<Local>,
    has_gpu_stepped: bool,
    queued: Vec<Command>,
    unanswered: VecDeque<Sent>,
    last_sent: Instant,
    last_answer_seconds: f32,
    sent_look: Look,
    was_running: bool,
}

struct Sent {
    at: Instant,
    has_commands: bool,
    /// Whether the answer decides where the next request goes.
    may_hand_over: bool,
}

type Answer = (Box<Simulation>, Report);

/// The GPU's simulation, in one of its three states.
enum Local {
    Idle(Box<Simulation>),
    /// It comes back with its report.
    Answering(Rc<Cell<Option<Answer>>>),
    /// A worker is reading a scene for it.
    Waiting(Box<Simulation>, Worker),
}

impl Client {
    pub fn new(platform: &Platform, gpu: Option<Gpu>) -> Self {
        Self {
            gpu,
            worker: platform.worker(),
            local: None,
            has_gpu_stepped: false,
            queued: Vec::new(),
            unanswered: VecDeque::new(),
            last_sent: Instant::now(),
            last_answer_seconds: 0.0,
            sent_look: Look::default(),
            was_running: false,
        }
    }

    pub fn uses_gpu(&self) -> bool {
        self.local.is_some()
    }

    /// Whether the GPU has yet to take its first step, for which it compiles its shaders.
    pub fn is_gpu_starting(&self) -> bool {
        self.uses_gpu() && !self.has_gpu_stepped
    }

    pub fn push(&mut self, command: Command) {
        // Of a slider's many values only the last matters.
        match (self.queued.last_mut(), command) {
            (Some(Command::Seek(old)), Command::Seek(new)) => *old = new,
            (Some(Command::Set { knob: old, stroke: old_stroke }), Command::Set { knob, stroke })
                if old.is_like(knob) && *old_stroke == stroke =>
            {
                *old = knob
            }
            (_, command) => self.queued.push(command),
        }
    }

    /// Sends the queued commands and the time that has passed, unless the simulation is still behind.
    /// `frame_seconds` is the screen's time per frame while time runs, and `None` while it stands still.
    pub fn flush(&mut self, platform: &Platform, playback: Playback, look: Look, frame_seconds: Option<f32>) {
        // One more request after time stops has the GPU's world read back.
        let is_stopping = self.was_running && self.uses_gpu();
        if frame_seconds.is_none() && self.queued.is_empty() && look == self.sent_look && !is_stopping {
            return self.skip_elapsed_time();
        }
        if !self.has_room() {
            return;
        }
        let seconds = if self.was_running { self.last_sent.elapsed().as_secs_f32() } else { 0.0 };
        // Steps on the GPU lengthen the frame, so a budget that followed it would feed itself.
        let budget = frame_seconds.filter(|_| !self.uses_gpu()).unwrap_or(0.0).clamp(BUDGET[0], BUDGET[1]);
        let commands = self.next_commands();
        (self.last_sent, self.sent_look, self.was_running) = (Instant::now(), look, frame_seconds.is_some());
        let may_hand_over = matches!(commands.last(), Some(Command::UseGpu(_)));
        self.unanswered.push_back(Sent { at: self.last_sent, has_commands: !commands.is_empty(), may_hand_over });
        self.send(platform, Request { commands, seconds, budget, playback, look });
    }

    fn has_room(&self) -> bool {
        // A scene to open waits here, where it is not lost if the simulation has to be replaced.
        let may_send_ahead = self.last_answer_seconds < QUICK_SECONDS && self.waiting_scene().is_none();
        match self.unanswered.front() {
            None => true,
            Some(sent) => self.unanswered.len() == 1 && may_send_ahead && !sent.may_hand_over && !self.uses_gpu(),
        }
    }

    /// As many as go to the same simulation.
    fn next_commands(&mut self) -> Vec<Command> {
        let end = |(index, command): (usize, &Command)| match command {
            Command::UseGpu(_) => Some(index + 1),
            Command::Open(_) if self.uses_gpu() => Some(index.max(1)),
            _ => None,
        };
        let end = self.queued.iter().enumerate().find_map(end).unwrap_or(self.queued.len());
        self.queued.drain(..end).collect()
    }

    fn send(&mut self, platform: &Platform, mut request: Request) {
        let Some(Local::Idle(mut simulation)) = self.local.take() else { return self.worker.send(request) };
        self.local = Some(match &mut request.commands[..] {
            [Command::Open(source)] => {
                let reader = platform.worker();
                reader.send(Request { commands: vec![Command::Prepare(source.clone())], ..Request::default() });
                Local::Waiting(simulation, reader)
            }
            _ => {
                let slot = Rc::new(Cell::new(None));
                let answering = Local::Answering(slot.clone());
                platform.run(async move {
                    let report = simulation.answer(request).await;
                    slot.set(Some((simulation, report)));
                });
                answering
            }
        });
    }

    pub fn receive(&mut self) -> Result<Option<Report>, Crashed> {
        let (simulation, report) = match self.local.take() {
            None => (None, self.worker.receive()?),
            Some(local) => match local.receive() {
                Ok((simulation, report)) => (Some(simulation), Some(report)),
                Err(Local::Answering(slot)) if Rc::strong_count(&slot) == 1 => return Err(Crashed),
                Err(local) => {
                    self.local = Some(local);
                    return Ok(None);
                }
            },
        };
        let Some(mut report) = report else { return Ok(None) };
        self.local = simulation.map(Local::Idle);
        self.has_gpu_stepped = self.uses_gpu() && (self.has_gpu_stepped || report.simulated > 0.0);
        if let Some(sent) = self.unanswered.pop_front() {
            self.last_answer_seconds = sent.at.elapsed().as_secs_f32();
        }
        report.events = report.events.into_iter().filter_map(|event| self.pass_on(event)).collect();
        Ok(Some(report))
    }

    /// Queues what one simulation sends to another, and returns what is meant for the interface.
    fn pass_on(&mut self, event: Event) -> Option<Event> {
        match event {
            Event::Prepared(scene) => self.queued.insert(0, Command::OpenPrepared(scene)),
            Event::HandedOver(handover) => {
                let gpu = self.gpu.clone().filter(|_| !self.uses_gpu());
                self.local = gpu.map(|gpu| Local::Idle(Box::new(Simulation::on(gpu))));
                self.queued.insert(0, Command::TakeOver(handover));
            }
            _ => return Some(event),
        }
        self.skip_elapsed_time();
        None
    }

    /// Gives up a busy worker once another scene is waiting.
    pub fn replace_if_stuck(&mut self, platform: &Platform) {
        let Some(index) = self.waiting_scene().filter(|_| self.busy_seconds().is_some()) else { return };
        match self.local.take() {
            None => *self = Self { queued: self.queued.split_off(index), ..Self::new(platform, self.gpu.take()) },
            Some(Local::Waiting(simulation, _)) => {
                self.local = Some(Local::Idle(simulation));
                self.queued.drain(..index);
                self.unanswered.clear();
            }
            other => self.local = other,
        }
    }

    fn waiting_scene(&self) -> Option<usize> {
        self.queued.iter().rposition(|command| matches!(command, Command::Open(_)))
    }

    /// Keeps the time since the last request from being simulated.
    pub fn skip_elapsed_time(&mut self) {
        self.was_running = false;
    }

    /// Whether every command has been carried out.
    pub fn is_settled(&self) -> bool {
        self.queued.is_empty() && self.unanswered.iter().all(|sent| !sent.has_commands)
    }

    /// Whether time stands still and every answer is in.
    #[cfg(target_arch = "wasm32")]
    pub fn is_idle(&self) -> bool {
        !self.was_running && self.queued.is_empty() && self.unanswered.is_empty()
    }

    /// For how many seconds an answer has been overdue.
    pub fn busy_seconds(&self) -> Option<f32> {
        let waited = self.unanswered.front()?.at.elapsed().as_secs_f32();
        (waited > BUSY_SECONDS).then_some(waited)
    }
}

impl Local {
    /// Gives itself back while there is no report.
    fn receive(self) -> Result<Answer, Self> {
        match self {
            Self::Idle(_) => Err(self),
            Self::Answering(ref slot) => slot.take().ok_or(self),
            Self::Waiting(simulation, reader) => match reader.receive() {
                Ok(None) => Err(Self::Waiting(simulation, reader)),
                Ok(Some(report)) => Ok((simulation, report)),
                Err(Crashed) => {
                    let notice = "The scene was not opened, most likely because it needs more memory than there is.";
                    Ok((simulation, Report { events: vec![Event::Notice(notice.into())], ..Report::default() }))
                }
            },
        }
    }
}
