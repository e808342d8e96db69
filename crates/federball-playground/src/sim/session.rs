//! An open scene: its present, its past, and the gesture in progress.

use std::path::PathBuf;
use std::rc::Rc;

use federball_draw::ColorBy;
use federball_io::Scene;
use web_time::Instant;

use super::Outcome;
use super::clock::{Clock, FRAME, MAX_STEPS};
use super::gpu_lane::{self, GpuLane};
use super::history::History;
use super::moment::Moment;
use super::opening::Opened;
use super::showing::{self, Showing};
use super::tools::Gesture;
use crate::gpu::Gpu;
use crate::link;
use crate::protocol::{Command, Event, Knob, Look, MAX_EDITABLE_BYTES, Playback, Report, Status};

/// Changes of one knob that follow within this many seconds are undone as one.
const SAME_EDIT_SECONDS: f32 = 1.0;

pub struct Session {
    pub(super) now: Moment,
    history: History,
    /// While there is a gesture, `now` is never behind it.
    gpu: Option<GpuLane>,
    clock: Clock,
    gesture: Option<Gesture>,
    last_knob: Option<(Knob, Instant)>,
    look: Look,
    run: u32,
    /// The scene that the interface has been told of.
    announced: Option<Rc<Opened>>,
    showings: [Showing; 2],
    has_changed: bool,
}

impl Session {
    pub fn new(opened: Opened) -> Self {
        let look = opened.info.look;
        Self { announced: None, ..Self::taking_over(Moment::start_of(Rc::new(opened)), look, None) }
    }

    /// Goes on with a scene that the interface already shows.
    pub fn taking_over(now: Moment, look: Look, gpu: Option<Gpu>) -> Self {
        let mut history = History::default();
        history.record(&now);
        Self {
            look,
            run: now.run,
            announced: Some(now.opened.clone()),
            now,
            history,
            gpu: gpu.map(GpuLane::new),
            clock: Clock::default(),
            gesture: None,
            last_knob: None,
            showings: Default::default(),
            has_changed: true,
        }
    }

    /// Takes the world back from the GPU. All that happened there is undone as one edit.
    pub fn take_over(&mut self, mut now: Moment) {
        if now.opened.info == self.now.opened.info && now.run == self.run {
            now.opened = self.now.opened.clone();
        } else {
            self.history.restart(&now);
        }
        (self.run, self.announced, self.has_changed) = (now.run, Some(now.opened.clone()), true);
        self.history.remember(std::mem::replace(&mut self.now, now));
    }

    pub async fn hand_over(&mut self) -> Event {
        self.catch_up().await;
        self.drop_gesture();
        Event::HandedOver(Box::new(self.now.pack()))
    }

    /// Why the GPU cannot go on with the world.
    pub fn gpu_failure(&self) -> Option<String> {
        self.gpu.as_ref()?.failure.clone()
    }

    pub async fn open(&mut self, opened: Opened) {
        self.catch_up().await;
        self.drop_gesture();
        // A change of the text is to be seen under both methods, and another scene as it is meant.
        let should_compare = self.now.lanes.len() > 1 && opened.info.title == self.now.opened.info.title;
        self.look = Look { is_light: self.look.is_light || opened.info.look.is_light, ..opened.info.look };
        self.history.remember(std::mem::replace(&mut self.now, Moment::start_of(Rc::new(opened))));
        self.now.compare(should_compare).ok();
        self.begin_run();
    }

    pub fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.has_changed = true;
            self.gpu.iter_mut().for_each(GpuLane::read_soon);
        }
    }

    pub async fn carry_out(&mut self, command: Command) -> Outcome<Option<Event>> {
        self.has_changed = true;
        if !matches!(command, Command::Move(_) | Command::Release | Command::Cancel) {
            self.catch_up().await;
        }
        match command {
            Command::UseGpu(wanted) if wanted == self.gpu.is_some() => {}
            Command::UseGpu(wanted) => {
                if wanted {
                    gpu_lane::check(&self.now).map_err(|error| format!("The world stays on the CPU: {error}."))?;
                }
                return Ok(Some(self.hand_over().await));
            }
            Command::Save(path) => return self.save(path).map(Some),
            Command::Share => return self.share().map(Some),
            Command::Describe => {
                let text = Some(self.scene()?.to_text()).filter(|text| text.len() <= MAX_EDITABLE_BYTES);
                return Ok(Some(Event::Described(text)));
            }
            Command::Press { gesture, tool, size, pointer } => {
                self.drop_gesture();
                self.gesture = Gesture::begin(&mut self.now, tool, size, pointer)?;
                return Ok(self.gesture.is_none().then_some(Event::Missed(gesture)));
            }
            Command::Move(pointer) => self.use_gesture(|gesture, now| gesture.move_to(now, pointer))?,
            Command::Release => self.release().await?,
            Command::Cancel => self.cancel(),
            Command::Step => self.step(FRAME).await?,
            Command::Set(knob) => self.set(knob)?,
            Command::Seek(time) => self.travel(|history, now| history.seek(now, time)),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Reset => self.start_over(Moment::reset)?,
            Command::Compare(should_compare) => self.start_over(|now| now.compare(should_compare))?,
            _ => unreachable!("the others need no session"),
        }
        Ok(None)
    }

    /// Lets `seconds` of wall time pass, as far as `has_time` allows after the first step.
    pub async fn advance(
        &mut self,
        seconds: f32,
        playback: Playback,
        has_time: impl Fn() -> bool,
        report: &mut Report,
    ) {
        let due = self.clock.steps_due(seconds.into());
        let is_running = !playback.is_paused || self.gesture.as_ref().is_some_and(Gesture::needs_time);
        let length = FRAME * f64::from(playback.speed);
        let mut taken = 0;
        while taken < due.min(MAX_STEPS) && (taken == 0 || has_time()) {
            let outcome = match is_running {
                true => self.step(length).await,
                false => self.use_gesture(|gesture, now| gesture.hold(now, length as f32)),
            };
            report.events.extend(outcome.err().map(|error| Event::Notice(error.to_string())));
            taken += 1;
        }
        if is_running {
            [report.simulated, report.skipped] = [taken, due - taken].map(|steps| steps as f32 * FRAME as f32);
        }
        let Some(gpu) = &mut self.gpu else { return };
        gpu.check_edits(&mut self.now);
        let view = self.look.applied_to(self.now.opened.scene.view);
        let is_watched = playback.is_plotting || (view.color_by != ColorBy::Ball && view.color_max.is_none());
        if !is_running || gpu.is_read_due(is_watched) || showing::needs_whole_world(self.now.world(), &view) {
            self.catch_up().await;
        }
    }

    /// Reads the world back, if the GPU is ahead.
    async fn catch_up(&mut self) {
        if let Some(gpu) = &mut self.gpu
            && gpu.read(&mut self.now).await
        {
            self.history.record(&self.now);
            self.has_changed = true;
        }
    }

    /// Adds the status and the pictures, if anything has changed since the last time.
    pub fn describe(&mut self, report: &mut Report) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let opened = &self.now.opened;
        if self.announced.replace(opened.clone()).is_none_or(|old| !Rc::ptr_eq(&old, opened)) {
            report.events.push(Event::Opened(opened.info.clone()));
        }

        let (framing, is_later) = (&opened.info.framing, report.simulated > 0.0);
        let live = self.gpu.as_ref().and_then(|gpu| Some((gpu.ahead()?, gpu.revision, self.now.time)));
        let shown = self.now.lanes.iter().zip(&mut self.showings).map(|(lane, showing)| {
            // A wreck makes sense only as its springs.
            let look = Look { springs: self.look.springs || lane.is_exploding(), ..self.look };
            let view = look.applied_to(opened.scene.view);
            match live {
                Some(live) => showing.show_live(lane, &view, framing, live),
                None => showing.show(lane, &view, framing, is_later),
            }
        });
        let (pictures, lanes) = shown.unzip();
        report.pictures = pictures;
        report.status = Some(Status {
            run: self.run,
            time: self.now.time,
            timeline: self.history.span(&self.now),
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            physics: self.now.physics(),
            lanes,
        });
    }

    async fn step(&mut self, seconds: f64) -> Outcome {
        let outcome = self.use_gesture(|gesture, now| gesture.hold(now, seconds as f32));
        if let Some(gpu) = &mut self.gpu {
            gpu.step(&mut self.now, seconds).await;
            if self.gesture.is_some() {
                self.catch_up().await;
            }
        } else {
            self.now.step(seconds);
            self.history.record(&self.now);
        }
        self.has_changed = true;
        outcome
    }

    /// Ends the gesture if `action` fails.
    fn use_gesture(&mut self, action: impl FnOnce(&mut Gesture, &mut Moment) -> Outcome) -> Outcome {
        let Some(gesture) = &mut self.gesture else { return Ok(()) };
        self.has_changed = true;
        self.gpu.iter_mut().for_each(GpuLane::touch);
        let outcome = action(gesture, &mut self.now);
        if outcome.is_err() {
            self.drop_gesture();
        }
        outcome
    }

    async fn release(&mut self) -> Outcome {
        // The last move still has to be felt, or a flick within one frame would throw nothing.
        if self.gesture.as_ref().is_some_and(Gesture::needs_time) {
            self.step(FRAME).await?;
        }
        let outcome = self.use_gesture(Gesture::release);
        self.drop_gesture();
        outcome
    }

    fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.now = gesture.before;
            self.gpu.iter_mut().for_each(GpuLane::forget);
        }
    }

    fn drop_gesture(&mut self) {
        if self.gesture.is_some() {
            self.gpu.iter_mut().for_each(GpuLane::touch);
        }
        self.now.lanes.iter_mut().for_each(|lane| lane.world.release());
        if let Some(gesture) = self.gesture.take().filter(Gesture::has_acted) {
            self.history.remember(gesture.before);
            (self.now.is_edited, self.last_knob) = (true, None);
        }
    }

    fn set(&mut self, knob: Knob) -> Outcome {
        let before = self.now.clone();
        self.gpu.iter_mut().for_each(GpuLane::touch);
        if let Err(error) = self.now.set(knob) {
            self.now = before;
            return Err(error);
        }
        if before.is_past(knob) {
            self.now.reset()?;
            self.begin_run();
        }
        let goes_on =
            |(last, at): (Knob, Instant)| last.is_like(knob) && at.elapsed().as_secs_f32() < SAME_EDIT_SECONDS;
        if !self.last_knob.replace((knob, Instant::now())).is_some_and(goes_on) {
            self.history.remember(before);
        }
        Ok(())
    }

    /// Goes to another moment of the history.
    fn travel(&mut self, go: impl FnOnce(&mut History, &mut Moment)) {
        self.drop_gesture();
        let run = self.now.run;
        go(&mut self.history, &mut self.now);
        self.last_knob = None;
        self.gpu.iter_mut().for_each(GpuLane::forget);
        // The hand that held a ball then is no longer there.
        self.drop_gesture();
        if self.now.run != run {
            self.begin_run();
        }
    }

    fn start_over(&mut self, change: impl FnOnce(&mut Moment) -> Outcome) -> Outcome {
        self.drop_gesture();
        self.history.remember(self.now.clone());
        let outcome = change(&mut self.now);
        self.begin_run();
        outcome
    }

    fn begin_run(&mut self) {
        self.run += 1;
        (self.now.run, self.showings, self.has_changed) = (self.run, Default::default(), true);
        self.gpu.iter_mut().for_each(GpuLane::forget);
        self.history.restart(&self.now);
    }

    fn scene(&self) -> federball::Result<Scene> {
        self.now.opened.with(self.now.world(), self.look)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn save(&self, path: PathBuf) -> Outcome<Event> {
        self.scene()?.save(&path)?;
        Ok(Event::Saved(path))
    }

    #[cfg(target_arch = "wasm32")]
    fn save(&self, path: PathBuf) -> Outcome<Event> {
        let (scene, name) = (self.scene()?, path.display().to_string());
        let bytes = if name.ends_with(".toml") { scene.to_text().into_bytes() } else { scene.to_snapshot() };
        Ok(Event::Download { name, bytes })
    }

    /// A scene that is as it was written is shared as written, which makes a much shorter link.
    fn share(&self) -> Outcome<Event> {
        let written = &self.now.opened.info.fragment;
        let is_as_written = !self.now.is_edited && !written.is_empty();
        Ok(Event::Shared(if is_as_written { written.clone() } else { link::to_text(&self.scene()?.to_text())? }))
    }
}
