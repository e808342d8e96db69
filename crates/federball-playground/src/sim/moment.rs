//! All that is on show at one instant: one world, or the same under both methods.

use std::rc::Rc;

use federball::{AnyWorld, Method};
use federball_io::Scene;

use super::lane::Lane;
use super::opening::Opened;
use super::{Outcome, knobs};
use crate::protocol::{Handover, Knob, Physics};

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
    /// Whether a tool or a knob has changed the scene.
    pub is_edited: bool,
    textbook_substeps: u32,
    /// What has been set since the scene was opened, and outlasts a reset.
    knobs: Vec<Knob>,
}

impl Moment {
    pub fn start_of(opened: Rc<Opened>) -> Self {
        let world = opened.scene.world.clone();
        let settings = world.settings();
        let needs_help = settings.method == Method::Robust && world.springs().len() > 0;
        let textbook_substeps = settings.substeps.unwrap_or(if needs_help { FAIR_SUBSTEPS } else { 1 });
        Self {
            textbook_substeps,
            time: world.time(),
            lanes: vec![Lane::new(world)],
            knobs: Vec::new(),
            run: 0,
            is_edited: false,
            opened,
        }
    }

    pub fn pack(&self) -> Handover {
        let Self { run, is_edited, textbook_substeps, .. } = *self;
        let lanes = self.lanes.iter().map(|lane| Scene::new(lane.world.clone()).to_snapshot().into()).collect();
        Handover { start: self.opened.pack(), lanes, run, is_edited, textbook_substeps, knobs: self.knobs.clone() }
    }

    pub fn unpack(handover: &Handover) -> Outcome<Self> {
        let Handover { run, is_edited, textbook_substeps, .. } = *handover;
        let lanes = handover.lanes.iter().map(|snapshot| Ok(Lane::new(Scene::from_snapshot(snapshot)?.world)));
        let lanes = lanes.collect::<Outcome<Vec<_>>>()?;
        let (opened, time) = (Rc::new(Opened::unpack(&handover.start)?), lanes[lanes.len() - 1].world.time());
        Ok(Self { opened, lanes, time, run, is_edited, textbook_substeps, knobs: handover.knobs.clone() })
    }

    /// The only world, or the robust one of two.
    pub fn world(&self) -> &AnyWorld {
        &self.lanes[self.lanes.len() - 1].world
    }

    pub fn step(&mut self, seconds: f64) {
        if self.lanes.iter().any(|lane| lane.failure.is_none()) {
            self.lanes.iter_mut().for_each(|lane| lane.step(seconds, self.opened.info.framing.extent()));
            self.time += seconds;
        }
    }

    pub fn physics(&self) -> Physics {
        Physics { textbook_substeps: self.textbook_substeps, ..knobs::read(self.world()) }
    }

    pub fn set(&mut self, knob: Knob) -> Outcome {
        if let Knob::TextbookSubsteps(substeps) = knob {
            self.textbook_substeps = substeps;
        }
        for index in 0..self.lanes.len() {
            match knob {
                Knob::Textbook(is_textbook) => self.use_method(index, is_textbook)?,
                Knob::TextbookSubsteps(_) => self.use_method(index, self.lanes[index].is_textbook())?,
                _ => knobs::apply(&mut self.lanes[index].world, knob)?,
            }
        }
        self.knobs.retain(|other| !other.is_like(knob));
        self.knobs.push(knob);
        self.is_edited = true;
        Ok(())
    }

    /// Whether the effect of `knob` could only be seen from the start, since what it acts on has blown up.
    pub fn is_past(&self, knob: Knob) -> bool {
        let is_wrecked = |lane: &Lane| lane.failure.is_some() || lane.is_exploding();
        match knob {
            Knob::TextbookSubsteps(_) => self.lanes.iter().any(is_wrecked),
            _ => self.lanes.iter().all(is_wrecked),
        }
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
        self.use_method(0, true)?;
        self.use_method(1, false)
    }

    fn use_method(&mut self, lane: usize, is_textbook: bool) -> Outcome {
        let (lane, original) = (&mut self.lanes[lane], self.opened.scene.world.settings());
        let mut settings = lane.world.settings().method(if is_textbook { Method::Textbook } else { Method::Robust });
        // Substeps that were fixed for the textbook method must not hold the robust one back.
        let robust_substeps = original.substeps.filter(|_| original.method == Method::Robust);
        settings.substeps = if is_textbook { Some(self.textbook_substeps) } else { robust_substeps };
        Ok(lane.world.set_settings(settings)?)
    }

    /// A generous guess at the memory that a copy takes. Copies share the obstacles' geometry.
    pub fn bytes(&self) -> usize {
        let bytes = |world: &AnyWorld| {
            480 * world.dimensions() * world.radii().len() + 300 * (world.springs().len() + world.obstacles().len())
        };
        self.lanes.iter().map(|lane| 10_000 + bytes(&lane.world)).sum()
    }
}
