//! All that is on show at one instant: one world, or the same under both methods.

use std::rc::Rc;

use federball::{AnyWorld, Method};
use federball_io::Scene;

use super::lane::Lane;
use super::opening::Opened;
use super::{Outcome, knobs};
use crate::protocol::{Edits, Handover, Knob, Physics};

/// What the textbook method gets for springs that were not chosen for it: about as many as the robust one takes.
const FAIR_SUBSTEPS: u32 = 16;

#[derive(Clone)]
pub struct Moment {
    pub opened: Rc<Opened>,
    /// When comparing, the textbook's lane comes first.
    pub lanes: Vec<Lane>,
    /// In seconds.
    pub time: f64,
    /// Moments of one run share a timeline.
    pub run: u32,
    pub edits: Edits,
    checkpoint: Option<Checkpoint>,
}

/// The world just after a tool last built in it, from which it can start again without losing that.
#[derive(Clone)]
struct Checkpoint {
    world: Rc<AnyWorld>,
    knobs_since: Vec<Knob>,
}

impl Moment {
    pub fn start_of(opened: Rc<Opened>) -> Self {
        let world = opened.scene.world.clone();
        let settings = world.settings();
        let is_textbook = settings.method == Method::Textbook;
        let needs_help = !is_textbook && world.springs().len() > 0;
        let textbook_substeps = settings.substeps.unwrap_or(if needs_help { FAIR_SUBSTEPS } else { 1 });
        let edits = Edits { is_textbook, textbook_substeps, ..Edits::default() };
        Self { time: world.time(), lanes: vec![Lane::new(world)], run: 0, edits, checkpoint: None, opened }
    }

    pub fn pack(&self, serial: u32) -> Handover {
        let lanes = self.lanes.iter().map(|lane| Scene::new(lane.world.clone()).to_snapshot().into()).collect();
        Handover { start: self.opened.pack(), lanes, run: self.run, edits: self.edits.clone(), serial }
    }

    pub fn unpack(handover: &Handover) -> Outcome<Self> {
        let lanes = handover.lanes.iter().map(|snapshot| Ok(Lane::new(Scene::from_snapshot(snapshot)?.world)));
        let lanes = lanes.collect::<Outcome<Vec<_>>>()?;
        let time = lanes.last().ok_or("there is no world")?.world.time();
        let opened = Rc::new(Opened::unpack(&handover.start)?);
        Ok(Self { opened, lanes, time, run: handover.run, edits: handover.edits.clone(), checkpoint: None })
    }

    /// The only world, or the robust one of two, which never blows up and so has all that was built.
    pub fn world(&self) -> &AnyWorld {
        &self.lanes[self.lanes.len() - 1].world
    }

    pub fn is_comparing(&self) -> bool {
        self.lanes.len() > 1
    }

    pub fn step(&mut self, seconds: f64) {
        if self.lanes.iter().any(|lane| lane.failure.is_none()) {
            self.lanes.iter_mut().for_each(|lane| lane.step(seconds, self.opened.info.framing.extent()));
            self.time += seconds;
        }
    }

    pub fn physics(&self) -> Physics {
        Physics { textbook_substeps: self.edits.textbook_substeps, ..knobs::read(self.world()) }
    }

    /// Notes that a tool is building, as the edit with this number.
    pub fn note_building(&mut self, number: u32) {
        self.edits.design = number;
        self.edits.is_built = true;
        self.checkpoint = None;
    }

    /// Notes that a tool has finished building.
    pub fn set_checkpoint(&mut self) {
        self.checkpoint = Some(Checkpoint { world: Rc::new(self.world().clone()), knobs_since: Vec::new() });
    }

    pub fn set(&mut self, knob: Knob) -> Outcome {
        let knob = knobs::relative(self.world(), knob)?;
        self.apply(knob)?;
        knobs::remember(&mut self.edits.knobs, knob);
        if let Some(checkpoint) = &mut self.checkpoint {
            knobs::remember(&mut checkpoint.knobs_since, knob);
        }
        Ok(())
    }

    /// Whether the effect of `knob` could only be seen after a restart, since what it acts on has blown up.
    pub fn is_past(&self, knob: Knob) -> bool {
        match knob {
            Knob::TextbookSubsteps(_) => self.lanes.iter().any(Lane::is_wrecked),
            _ => self.lanes.iter().all(Lane::is_wrecked),
        }
    }

    /// Goes back to the scene's start, with the knobs as they are.
    pub fn reset(&mut self) -> Outcome {
        let old = std::mem::replace(self, Self::start_of(self.opened.clone()));
        old.edits.knobs.iter().try_for_each(|&knob| self.set(knob))?;
        self.compare(old.is_comparing())
    }

    /// Goes as far back as it can without losing what was built.
    pub fn restart(&mut self) -> Outcome {
        let Some(Checkpoint { world, knobs_since }) = self.checkpoint.clone() else { return self.reset() };
        self.time = world.time();
        self.lanes = vec![Lane::new(AnyWorld::clone(&world)); self.lanes.len()];
        knobs_since.into_iter().try_for_each(|knob| self.apply(knob))?;
        self.assign_methods()
    }

    pub fn compare(&mut self, should_compare: bool) -> Outcome {
        if should_compare == self.is_comparing() {
            return Ok(());
        }
        if should_compare {
            // What the textbook method has ruined is no fair start for the other, but what was built matters more.
            let lane = &self.lanes[0];
            if lane.is_textbook()
                && self.time > self.opened.scene.world.time()
                && (lane.is_wrecked() || !self.edits.is_built)
            {
                self.restart()?;
            }
            self.lanes = vec![Lane::new(self.world().clone()); 2];
        } else {
            self.lanes.remove(0);
        }
        self.assign_methods()
    }

    fn apply(&mut self, knob: Knob) -> Outcome {
        match knob {
            Knob::Textbook(is_textbook) => self.edits.is_textbook = is_textbook,
            Knob::TextbookSubsteps(substeps) => self.edits.textbook_substeps = substeps,
            _ => return self.lanes.iter_mut().try_for_each(|lane| knobs::apply(&mut lane.world, knob)),
        }
        self.assign_methods()
    }

    fn assign_methods(&mut self) -> Outcome {
        let original = self.opened.scene.world.settings();
        // Substeps that were fixed for the textbook method must not hold the robust one back.
        let robust_substeps = original.substeps.filter(|_| original.method == Method::Robust);
        let has_textbook_lane = self.is_comparing() || self.edits.is_textbook;
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let is_textbook = has_textbook_lane && index == 0;
            let mut settings =
                lane.world.settings().method(if is_textbook { Method::Textbook } else { Method::Robust });
            settings.substeps = if is_textbook { Some(self.edits.textbook_substeps) } else { robust_substeps };
            lane.world.set_settings(settings)?;
        }
        Ok(())
    }

    /// A generous guess at the memory that a copy takes. Copies share the obstacles' geometry.
    pub fn bytes(&self) -> usize {
        let bytes = |world: &AnyWorld| {
            480 * world.dimensions() * world.radii().len() + 300 * (world.springs().len() + world.obstacles().len())
        };
        self.lanes.iter().map(|lane| 10_000 + bytes(&lane.world)).sum()
    }
}
