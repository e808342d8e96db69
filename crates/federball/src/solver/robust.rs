//! The robust method for a world of either dimension, as the rest of the engine calls it.

use super::context::Scene;
use super::threads::Workers;
use super::transfer::handover::{self, Momentum, Solving};
#[cfg(feature = "snapshots")]
use super::zones::Saved;
use super::zones::{Changes, Zones};
use crate::measure::Moment;
use crate::model::Model;
use crate::{AnyDim, BallId, Contact, Result, StepReport};

#[derive(Clone)]
pub(crate) enum Robust {
    Flat(Zones<2>),
    Solid(Zones<3>),
}

macro_rules! either {
    ($robust:expr, $zones:ident => $action:expr) => {
        match $robust {
            Robust::Flat($zones) => $action,
            Robust::Solid($zones) => $action,
        }
    };
}

impl Robust {
    pub fn new(dimensions: usize) -> Self {
        if dimensions == 2 { Self::Flat(Zones::default()) } else { Self::Solid(Zones::default()) }
    }

    /// After an error it starts afresh.
    pub fn step(&mut self, scene: &mut Scene, changes: Changes, workers: &mut Workers) -> Result<StepReport> {
        let outcome = either!(self, zones => zones.step(scene, changes, workers));
        outcome.inspect_err(|_| *self = Self::new(scene.model.dimensions))
    }

    pub fn contacts(&self, model: &Model) -> Vec<Contact<AnyDim>> {
        either!(self, zones => zones.contacts(model))
    }

    pub fn impact_moments(&self, model: &Model) -> Vec<(BallId, Moment)> {
        either!(self, zones => zones.impact_moments(model))
    }

    /// Gives a world that has not been stepped the forces of rest, as its first step would. The next step must read
    /// the model anew.
    pub fn find_first_forces(&mut self, scene: &mut Scene, workers: &Workers) -> Result<()> {
        either!(self, zones => if !zones.has_stepped() {
            *zones = Zones::whole(handover::with_first_forces(scene, workers.alone())?, scene.model);
        });
        Ok(())
    }

    pub fn hand_over(&self, model: &Model, seconds: f32, workers: &Workers) -> Solving {
        either!(self, zones => handover::hand_over(&zones.merged(seconds, workers.alone()), model, seconds))
    }

    /// The next step must read the model anew.
    pub fn take_over(&mut self, model: &Model, momentum: Momentum) {
        either!(self, zones => *zones = Zones::whole(handover::take_over(model, momentum), model));
    }

    #[cfg(feature = "snapshots")]
    pub fn save(&self, model: &Model, changes: Changes, workers: &Workers) -> Saved {
        either!(self, zones => zones.save(model, changes, workers.alone()))
    }

    /// There is none if what was saved does not fit the model.
    #[cfg(feature = "snapshots")]
    pub fn restore(
        saved: Saved,
        report: StepReport,
        is_edited: bool,
        scene: &mut Scene,
        workers: &Workers,
    ) -> Option<Self> {
        let mut robust = Self::new(scene.model.dimensions);
        either!(&mut robust, zones => *zones = Zones::restore(saved, report, is_edited, scene, workers.alone())?);
        Some(robust)
    }
}
