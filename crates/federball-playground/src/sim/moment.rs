//! All that is on show at one instant: one world, or the same under both methods.

use std::rc::Rc;

use federball::{AnyWorld, Method};
use web_time::Instant;

use super::clock::FRAME;
use super::opening::{Opened, check_size};
use super::{Outcome, knobs};
use crate::protocol::Knob;

#[derive(Clone)]
pub struct Lane {
    pub world: AnyWorld,
    /// Why the world has stopped.
    pub failure: Option<String>,
    /// The wall time of a step, smoothed.
    pub step_seconds: f32,
    /// Time that the textbook method has yet to catch up on.
    owed: f64,
}

impl Lane {
    fn new(world: AnyWorld) -> Self {
        Self { world, failure: None, step_seconds: 0.0, owed: 0.0 }
    }

    pub fn is_textbook(&self) -> bool {
        self.world.settings().method == Method::Textbook
    }

    fn step(&mut self, seconds: f64) {
        self.owed += seconds;
        // The textbook method's flaws depend on the length of its steps, which slow motion must not cure.
        let seconds = if self.is_textbook() { FRAME } else { seconds };
        if self.failure.is_some() || self.owed < 0.999 * seconds {
            return;
        }
        self.owed = (self.owed - seconds).max(0.0);
        let start = Instant::now();
        self.failure = match self.world.step(seconds) {
            Ok(_) => check_size(&self.world).err(),
            Err(federball::Error::Diverged { .. }) => {
                Some(format!("It blew up after {:.2} s. Reset to see it again.", self.world.time()))
            }
            Err(error) => Some(format!("The simulation has stopped: {error}.")),
        };
        let taken = start.elapsed().as_secs_f32();
        self.step_seconds += (taken - self.step_seconds) * if self.step_seconds > 0.0 { 0.1 } else { 1.0 };
    }
}

#[derive(Clone)]
pub struct Moment {
    pub opened: Rc<Opened>,
    /// When comparing, the textbook's lane comes first.
    pub lanes: Vec<Lane>,
    /// In seconds.
    pub time: f64,
    /// Moments of one run share a timeline.
    pub run: u32,
    /// Whether a tool or a knob has changed the scene.
    pub is_edited: bool,
    /// What has been set since the scene was opened, and outlasts a reset.
    knobs: Vec<Knob>,
}

impl Moment {
    pub fn start_of(opened: Rc<Opened>) -> Self {
        let world = opened.scene.world.clone();
        Self { time: world.time(), lanes: vec![Lane::new(world)], knobs: Vec::new(), run: 0, is_edited: false, opened }
    }

    /// The only world, or the robust one of two.
    pub fn world(&self) -> &AnyWorld {
        &self.lanes[self.lanes.len() - 1].world
    }

    pub fn step(&mut self, seconds: f64) {
        if self.lanes.iter().any(|lane| lane.failure.is_none()) {
            self.lanes.iter_mut().for_each(|lane| lane.step(seconds));
            self.time += seconds;
        }
    }

    pub fn set(&mut self, knob: Knob) -> Outcome {
        for lane in &mut self.lanes {
            knobs::apply(&mut lane.world, knob, self.opened.scene.world.settings())?;
            // The change may be just what the world needs to go on.
            lane.failure = None;
        }
        self.knobs.retain(|other| !other.is_like(knob));
        self.knobs.push(knob);
        self.is_edited = true;
        Ok(())
    }

    pub fn reset(&mut self) -> Outcome {
        let old = std::mem::replace(self, Self::start_of(self.opened.clone()));
        old.knobs.iter().try_for_each(|&knob| self.set(knob))?;
        if old.lanes.len() > 1 { self.fork() } else { Ok(()) }
    }

    pub fn compare(&mut self, should_compare: bool) -> Outcome {
        match (self.lanes.len() > 1, should_compare) {
            (true, false) => drop(self.lanes.remove(0)),
            (false, true) => {
                // What the textbook method has already ruined is no fair start for the other.
                if self.lanes[0].is_textbook() {
                    self.reset()?;
                }
                self.fork()?;
            }
            _ => {}
        }
        Ok(())
    }

    fn fork(&mut self) -> Outcome {
        self.lanes = vec![Lane::new(self.world().clone()); 2];
        for (lane, is_textbook) in self.lanes.iter_mut().zip([true, false]) {
            knobs::apply(&mut lane.world, Knob::Textbook(is_textbook), self.opened.scene.world.settings())?;
        }
        Ok(())
    }

    /// A generous guess at the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        let bytes = |world: &AnyWorld| 400 * world.dimensions() * world.radii().len() + 300 * world.springs().len();
        self.lanes.iter().map(|lane| 10_000 + self.opened.obstacle_bytes + bytes(&lane.world)).sum()
    }
}
