//! An open scene: its present, its past, and the gesture in progress.

use std::path::PathBuf;
use std::rc::Rc;

use federball_draw::DrawList;
use federball_io::Scene;
use web_time::Instant;

use super::clock::{Clock, FRAME, MAX_STEPS};
use super::history::History;
use super::lane::Lane;
use super::moment::Moment;
use super::opening::Opened;
use super::tools::Gesture;
use super::{Outcome, picture, speeds};
use crate::link;
use crate::protocol::{Command, Event, Knob, LaneStatus, Look, MAX_EDITABLE_BYTES, Playback, Report, Speeds, Status};

/// Changes of one knob that follow within this many seconds are undone as one.
const SAME_EDIT_SECONDS: f32 = 1.0;

pub struct Session {
    pub(super) now: Moment,
    history: History,
    clock: Clock,
    gesture: Option<Gesture>,
    last_knob: Option<(Knob, Instant)>,
    look: Look,
    run: u32,
    /// The scene that the interface has been told of.
    announced: Option<Rc<Opened>>,
    /// What each lane showed last; both change smoothly from frame to frame.
    shown: [(DrawList, Speeds); 2],
    has_changed: bool,
}

impl Session {
    pub fn new(opened: Opened) -> Self {
        let mut session = Self {
            look: opened.info.look,
            now: Moment::start_of(Rc::new(opened)),
            history: History::default(),
            clock: Clock::default(),
            gesture: None,
            last_knob: None,
            run: 0,
            announced: None,
            shown: Default::default(),
            has_changed: true,
        };
        session.begin_run();
        session
    }

    pub fn open(&mut self, opened: Opened) {
        self.drop_gesture();
        // A change of the text is to be seen under both methods, and another scene as it is meant.
        let should_compare = self.now.lanes.len() > 1 && opened.info.title == self.now.opened.info.title;
        self.look = Look { is_light: self.look.is_light || opened.info.look.is_light, ..opened.info.look };
        self.history.remember(std::mem::replace(&mut self.now, Moment::start_of(Rc::new(opened))));
        self.now.compare(should_compare).ok();
        self.begin_run();
    }

    pub fn set_look(&mut self, look: Look) {
        self.has_changed |= std::mem::replace(&mut self.look, look) != look;
    }

    pub fn carry_out(&mut self, command: Command) -> Outcome<Option<Event>> {
        self.has_changed = true;
        match command {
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
            Command::Release => self.release()?,
            Command::Cancel => self.cancel(),
            Command::Step => self.step(FRAME)?,
            Command::Set(knob) => self.set(knob)?,
            Command::Seek(time) => self.travel(|history, now| history.seek(now, time)),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Reset => self.start_over(Moment::reset)?,
            Command::Compare(should_compare) => self.start_over(|now| now.compare(should_compare))?,
            Command::Open(_) | Command::Check(_) | Command::Thumbnail(_) => unreachable!("these need no session"),
        }
        Ok(None)
    }

    /// Lets `seconds` of wall time pass, as far as `has_time` allows after the first step.
    pub fn advance(&mut self, seconds: f32, playback: Playback, has_time: impl Fn() -> bool, report: &mut Report) {
        let due = self.clock.steps_due(seconds.into());
        let is_running = !playback.is_paused || self.gesture.as_ref().is_some_and(Gesture::needs_time);
        let length = FRAME * f64::from(playback.speed);
        let mut taken = 0;
        while taken < due.min(MAX_STEPS) && (taken == 0 || has_time()) {
            let outcome = match is_running {
                true => self.step(length),
                false => self.use_gesture(|gesture, now| gesture.hold(now, length as f32)),
            };
            report.events.extend(outcome.err().map(|error| Event::Notice(error.to_string())));
            taken += 1;
        }
        if is_running {
            [report.simulated, report.skipped] = [taken, due - taken].map(|steps| steps as f32 * FRAME as f32);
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

        let mut lanes = Vec::new();
        for (lane, (list, speeds)) in self.now.lanes.iter().zip(&mut self.shown) {
            // A wreck makes sense only as its springs.
            let look = Look { springs: self.look.springs || lane.is_exploding(), ..self.look };
            list.update(&lane.world, &look.applied_to(opened.scene.view));
            *speeds = speeds::measure(&lane.world, speeds, report.simulated > 0.0);
            report.pictures.push(picture::pack(list));
            lanes.push(lane_status(lane, speeds.clone(), list.color_max));
        }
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

    fn step(&mut self, seconds: f64) -> Outcome {
        let outcome = self.use_gesture(|gesture, now| gesture.hold(now, seconds as f32));
        self.now.step(seconds);
        self.history.record(&self.now);
        self.has_changed = true;
        outcome
    }

    /// Ends the gesture if `action` fails.
    fn use_gesture(&mut self, action: impl FnOnce(&mut Gesture, &mut Moment) -> Outcome) -> Outcome {
        let Some(gesture) = &mut self.gesture else { return Ok(()) };
        self.has_changed = true;
        let outcome = action(gesture, &mut self.now);
        if outcome.is_err() {
            self.drop_gesture();
        }
        outcome
    }

    fn release(&mut self) -> Outcome {
        // The last move still has to be felt, or a flick within one frame would throw nothing.
        if self.gesture.as_ref().is_some_and(Gesture::needs_time) {
            self.step(FRAME)?;
        }
        let outcome = self.use_gesture(Gesture::release);
        self.drop_gesture();
        outcome
    }

    fn cancel(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.now = gesture.before;
        }
    }

    fn drop_gesture(&mut self) {
        self.now.lanes.iter_mut().for_each(|lane| lane.world.release());
        if let Some(gesture) = self.gesture.take().filter(Gesture::has_acted) {
            self.history.remember(gesture.before);
            (self.now.is_edited, self.last_knob) = (true, None);
        }
    }

    fn set(&mut self, knob: Knob) -> Outcome {
        let before = self.now.clone();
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
        (self.now.run, self.shown, self.has_changed) = (self.run, Default::default(), true);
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

fn lane_status(lane: &Lane, speeds: Speeds, color_max: f32) -> LaneStatus {
    let (world, report, energy) = (&lane.world, lane.world.report(), lane.world.energy());
    LaneStatus {
        is_textbook: lane.is_textbook(),
        balls: world.radii().len(),
        springs: world.springs().len(),
        obstacles: world.obstacles().len(),
        substeps: lane.substeps,
        overlap: report.overlap,
        is_capped: report.capped,
        step_seconds: lane.step_seconds,
        is_exploding: lane.is_exploding(),
        failure: lane.failure.clone(),
        energy: [energy.total(), energy.kinetic, energy.rotational, energy.potential, energy.elastic],
        speeds,
        color_max,
    }
}
