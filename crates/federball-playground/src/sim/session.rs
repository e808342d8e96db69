//! An open scene: its present, its past, and the gesture in progress.

use std::rc::Rc;

use federball_draw::ColorBy;

use super::clock::{Clock, FRAME, MAX_STEPS};
use super::gpu_lane::{self, GpuLane};
use super::history::{History, Version};
use super::moment::Moment;
use super::opening::Opened;
use super::probe::Probe;
use super::showing::{self, Showing};
use super::tools::Gesture;
use super::{Outcome, export};
use crate::gpu::Gpu;
use crate::protocol::{Command, Event, Knob, Look, Playback, Report, Status, Tool};

pub struct Session {
    pub(super) now: Moment,
    history: History,
    /// While there is a gesture, `now` is never behind it.
    gpu: Option<GpuLane>,
    clock: Clock,
    /// With what undoing it goes back to.
    gesture: Option<(Gesture, Version)>,
    /// The knob and the stroke of the last edit, while that can go on.
    last_knob: Option<(Knob, u32)>,
    look: Look,
    /// The last number that was given to a run or an edit.
    serial: u32,
    /// The design that was last given out as text. Running that text loses nothing.
    described: Option<u32>,
    /// What the last edit took away, until the user is told.
    loss: Option<&'static str>,
    /// The scene that the interface has been told of.
    announced: Option<Rc<Opened>>,
    showings: [Showing; 2],
    probe: Probe,
    has_changed: bool,
}

impl Session {
    /// `serial` is the last number that `now` may have been given.
    pub fn new(now: Moment, serial: u32) -> Self {
        let look = now.opened.info.look;
        Self { announced: None, ..Self::taking_over(now, serial, look, None) }
    }

    /// Goes on with a scene that the interface already shows.
    pub fn taking_over(now: Moment, serial: u32, look: Look, gpu: Option<Gpu>) -> Self {
        let mut history = History::default();
        history.record(&now);
        Self {
            look,
            serial,
            announced: Some(now.opened.clone()),
            now,
            history,
            gpu: gpu.map(GpuLane::new),
            clock: Clock::default(),
            gesture: None,
            last_knob: None,
            described: None,
            loss: None,
            showings: Default::default(),
            probe: Probe::default(),
            has_changed: true,
        }
    }

    /// Takes the world back from the GPU. All that happened there is undone as one edit.
    pub fn take_over(&mut self, mut now: Moment, serial: u32) {
        if now.opened.info == self.now.opened.info && now.run == self.now.run {
            now.opened = self.now.opened.clone();
        }
        let before = self.history.version(&self.now);
        self.history.cut_future(&self.now);
        self.history.commit(before, &now);
        self.serial = self.serial.max(serial);
        self.announced = Some(now.opened.clone());
        self.now = now;
        self.last_knob = None;
        self.has_changed = true;
    }

    pub async fn hand_over(&mut self) -> Event {
        self.catch_up().await;
        self.end_gesture();
        Event::HandedOver(Box::new(self.now.pack(self.serial)))
    }

    /// Why the GPU cannot go on with the world.
    pub fn gpu_failure(&self) -> Option<String> {
        self.gpu.as_ref()?.failure.clone()
    }

    pub async fn open(&mut self, mut start: Moment, serial: u32) {
        self.catch_up().await;
        self.end_gesture();
        let info = &start.opened.info;
        self.look = Look { is_light: self.look.is_light || info.look.is_light, ..info.look };
        // A change of the text is to be seen under both methods, and another scene as it is meant.
        let is_same_scene = info.title == self.now.opened.info.title;
        if is_same_scene && self.now.is_comparing() {
            start.compare(true).ok();
        }
        let is_in_text = is_same_scene && self.described == Some(self.now.edits.design);
        let before = self.history.version(&self.now);
        self.serial = self.serial.max(serial);
        self.now = start;
        self.begin_run();
        self.commit(before);
        self.loss.take_if(|_| is_in_text);
    }

    pub fn set_look(&mut self, look: Look) {
        if std::mem::replace(&mut self.look, look) != look {
            self.has_changed = true;
            self.gpu.iter_mut().for_each(GpuLane::read_soon);
        }
    }

    pub fn follow(&mut self, is_following: bool) {
        self.has_changed |= self.probe.switch(is_following);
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
            Command::Save(path) => return export::save(&self.now, self.look, path).map(Some),
            Command::Share => return export::share(&self.now, self.look).map(Some),
            Command::Keep => return export::keep(&self.now, self.look, self.serial).map(Some),
            Command::Describe(subject) => {
                self.described = Some(self.now.edits.design);
                return export::describe(&self.now, self.look, subject).map(Some);
            }
            Command::Press { gesture: number, tool, size, pointer } => {
                self.end_gesture();
                let Some(gesture) = Gesture::begin(&self.now, tool, size, pointer) else {
                    return Ok(Some(Event::Missed(number)));
                };
                if tool == Tool::Grab {
                    self.probe.choose(gesture.ball());
                }
                self.gesture = Some((gesture, self.history.version(&self.now)));
                self.use_gesture(|gesture, now| gesture.move_to(now, pointer))?;
            }
            Command::Move(pointer) => self.use_gesture(|gesture, now| gesture.move_to(now, pointer))?,
            Command::Release => self.release().await?,
            Command::Cancel => self.cancel(),
            Command::Step => self.step(FRAME).await?,
            Command::Set { knob, stroke } => self.set(knob, stroke)?,
            Command::Seek(time) => self.travel(|history, now| history.seek(now, time)),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Reset => self.start_over(Moment::reset)?,
            Command::Compare(wanted) if wanted == self.now.is_comparing() => {}
            Command::Compare(wanted) => self.start_over(|now| now.compare(wanted))?,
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
        let is_running = !playback.is_paused || self.gesture_needs_time();
        let length = FRAME * f64::from(playback.speed);
        let mut taken = 0;
        while taken < due.min(MAX_STEPS) && (taken == 0 || has_time()) {
            let outcome = match is_running {
                true => self.step(length).await,
                false => self.use_gesture(Gesture::hold_in_pause),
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
        let needs_whole_world = self.probe.is_on() || showing::needs_whole_world(self.now.world(), &view);
        if !is_running || gpu.is_read_due(is_watched) || needs_whole_world {
            self.catch_up().await;
        }
    }

    /// Reads the world back, if the GPU is ahead.
    async fn catch_up(&mut self) {
        if let Some(gpu) = &mut self.gpu
            && gpu.read(&mut self.now).await
        {
            self.history.record(&self.now);
            self.probe.record(&self.now, true);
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
        report.events.extend(self.loss.take().map(|loss| Event::Notice(loss.to_owned())));

        self.probe.record(&self.now, false);
        let (framing, is_later) = (&opened.info.framing, report.simulated > 0.0);
        let live = self.gpu.as_ref().and_then(|gpu| Some((gpu.ahead()?, gpu.revision, self.now.time)));
        let shown = self.now.lanes.iter().zip(&mut self.showings).enumerate().map(|(index, (lane, showing))| {
            // A wreck makes sense only as its springs.
            let look = Look { springs: self.look.springs || lane.is_exploding(), ..self.look };
            let view = look.applied_to(opened.scene.view);
            match live {
                Some(live) => showing.show_live(lane, &view, framing, live),
                None => showing.show(lane, &view, framing, self.probe.track(index, lane.world.time()), is_later),
            }
        });
        let (pictures, lanes) = shown.unzip();
        report.pictures = pictures;
        report.status = Some(Status {
            run: self.now.run,
            revision: self.now.edits.revision,
            design: self.now.edits.design,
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
        // A gesture has its version already, and commits that when it ends.
        if self.gesture.is_none() && self.history.has_later_edits(&self.now) {
            self.commit(self.history.version(&self.now));
        }
        self.history.cut_future(&self.now);
        if let Some(gpu) = &mut self.gpu {
            gpu.step(&mut self.now, seconds).await;
            if self.gesture.is_some() {
                self.catch_up().await;
            }
        } else {
            self.now.step(seconds);
            self.history.record(&self.now);
            self.probe.record(&self.now, true);
        }
        self.has_changed = true;
        outcome
    }

    fn gesture_needs_time(&self) -> bool {
        self.gesture.as_ref().is_some_and(|(gesture, _)| gesture.needs_time())
    }

    /// Ends the gesture if `action` fails.
    fn use_gesture(&mut self, action: impl FnOnce(&mut Gesture, &mut Moment) -> Outcome) -> Outcome {
        let Some((gesture, _)) = &mut self.gesture else { return Ok(()) };
        self.has_changed = true;
        self.gpu.iter_mut().for_each(GpuLane::touch);
        let acts = gesture.acts();
        let outcome = action(gesture, &mut self.now);
        // Every act has a number of its own, since the timeline also holds moments from the middle of a gesture.
        if gesture.acts() > acts {
            self.serial += 1;
            self.now.edits.revision = self.serial;
            if gesture.builds() {
                self.now.note_building(self.serial);
            }
        }
        if outcome.is_err() {
            self.end_gesture();
        }
        outcome
    }

    async fn release(&mut self) -> Outcome {
        // The last move still has to be felt, or a flick within one frame would throw nothing.
        if self.gesture_needs_time() {
            self.step(FRAME).await?;
        }
        let outcome = self.use_gesture(Gesture::release);
        self.end_gesture();
        outcome
    }

    fn cancel(&mut self) {
        if let Some((_, before)) = self.gesture.take() {
            self.history.restore(before, &mut self.now);
            self.gpu.iter_mut().for_each(GpuLane::forget);
        }
    }

    fn end_gesture(&mut self) {
        let Some((gesture, before)) = self.gesture.take() else { return };
        self.gpu.iter_mut().for_each(GpuLane::touch);
        self.let_go();
        let has_acted = gesture.acts() > 0;
        if has_acted && gesture.builds() {
            self.now.set_checkpoint();
        }
        if has_acted || (before.has_later_edits() && self.now.time > before.now().time) {
            self.commit(before);
        }
    }

    fn let_go(&mut self) {
        self.now.lanes.iter_mut().for_each(|lane| lane.world.release());
    }

    fn set(&mut self, knob: Knob, stroke: u32) -> Outcome {
        if knob == Knob::TextbookSubsteps(self.now.edits.textbook_substeps) {
            return Ok(());
        }
        self.end_gesture();
        let goes_on = self.last_knob.is_some_and(|(last, last_stroke)| last.is_like(knob) && last_stroke == stroke);
        let is_past = self.now.is_past(knob);
        let before = self.change(|now| now.set(knob).and_then(|()| if is_past { now.restart() } else { Ok(()) }))?;
        self.number_knobs();
        if is_past {
            self.begin_run();
        }
        if goes_on && !is_past {
            self.history.amend(&self.now);
        } else {
            self.commit(before);
        }
        self.last_knob = Some((knob, stroke));
        Ok(())
    }

    fn start_over(&mut self, change: impl FnOnce(&mut Moment) -> Outcome) -> Outcome {
        self.end_gesture();
        let before = self.change(change)?;
        if self.now.edits.revision == 0 && !self.now.edits.knobs.is_empty() {
            self.number_knobs();
        }
        self.begin_run();
        self.commit(before);
        Ok(())
    }

    /// Changes the present, or nothing if that fails. Returns the version before.
    fn change(&mut self, change: impl FnOnce(&mut Moment) -> Outcome) -> Outcome<Version> {
        let before = self.history.version(&self.now);
        self.gpu.iter_mut().for_each(GpuLane::touch);
        change(&mut self.now).inspect_err(|_| self.now = before.now().clone())?;
        Ok(before)
    }

    /// Numbers a change of the knobs as an edit.
    fn number_knobs(&mut self) {
        self.serial += 1;
        self.now.edits.revision = self.serial;
        self.now.edits.design = self.serial;
    }

    /// Lets the edit that has led from `before` to the present be undone.
    fn commit(&mut self, before: Version) {
        if before.has_later_edits() {
            self.loss = Some("This leaves out what you did later on the timeline. Undo brings that back.");
        } else if before.now().edits.is_built && !self.now.edits.is_built {
            self.loss = Some("What you built is not in this world. Undo brings it back.");
        }
        self.history.commit(before, &self.now);
        self.last_knob = None;
    }

    /// Goes to another moment of the history.
    fn travel(&mut self, go: impl FnOnce(&mut History, &mut Moment)) {
        self.end_gesture();
        let run = self.now.run;
        go(&mut self.history, &mut self.now);
        self.last_knob = None;
        self.gpu.iter_mut().for_each(GpuLane::forget);
        // The hand that held a ball then is no longer there.
        self.let_go();
        if self.now.run != run {
            self.showings = Default::default();
        }
    }

    fn begin_run(&mut self) {
        self.serial += 1;
        self.now.run = self.serial;
        self.showings = Default::default();
        self.has_changed = true;
        self.gpu.iter_mut().for_each(GpuLane::forget);
    }
}
