//! The robust method for a world of either dimension, as the rest of the engine calls it.

use super::Solver;
use super::context::{Edits, Scene};
use super::threads::Workers;
use super::transfer::handover::{self, Momentum, Solving};
#[cfg(feature = "snapshots")]
use super::transfer::snapshot::{self, Saved};
use crate::model::Model;
use crate::{AnyDim, Contact, Result, StepReport};

#[derive(Clone)]
pub(crate) enum Robust {
    Flat(Solver<2>),
    Solid(Solver<3>),
}

macro_rules! either {
    ($robust:expr, $solver:ident => $action:expr) => {
        match $robust {
            Robust::Flat($solver) => $action,
            Robust::Solid($solver) => $action,
        }
    };
}

impl Robust {
    pub fn new(dimensions: usize) -> Self {
        if dimensions == 2 { Self::Flat(Solver::default()) } else { Self::Solid(Solver::default()) }
    }

    /// After an error it starts afresh.
    pub fn step(&mut self, scene: &mut Scene, edits: Edits, workers: &mut Workers) -> Result<StepReport> {
        let count = scene.model.balls.len();
        let outcome = workers.run(count, |executor| either!(self, solver => solver.step(scene, edits, executor)));
        outcome.inspect_err(|_| *self = Self::new(scene.model.dimensions))
    }

    pub fn contacts(&self, model: &Model) -> Vec<Contact<AnyDim>> {
        either!(self, solver => solver.contacts.loaded(&solver.bodies, model, solver.substeps.h.unwrap_or(f32::INFINITY)))
    }

    /// The next step must read the model anew. After an error it starts afresh.
    pub fn find_first_forces(&mut self, scene: &mut Scene, workers: &Workers) -> Result<()> {
        let outcome = either!(self, solver => handover::find_first_forces(solver, scene, workers.alone()));
        outcome.inspect_err(|_| *self = Self::new(scene.model.dimensions))
    }

    pub fn hand_over(&self, model: &Model, seconds: f32, workers: &Workers) -> Solving {
        either!(self, solver => handover::hand_over(solver, model, seconds, workers.alone()))
    }

    /// The next step must read the model anew.
    pub fn take_over(&mut self, model: &Model, momentum: Momentum) {
        either!(self, solver => *solver = handover::take_over(model, momentum));
    }

    #[cfg(feature = "snapshots")]
    pub fn save(&self, edits: Edits, workers: &Workers) -> Saved {
        either!(self, solver => snapshot::save(solver, edits, workers.alone()))
    }

    /// Returns false if what was saved does not fit the model.
    #[cfg(feature = "snapshots")]
    pub fn restore(&mut self, saved: Saved, report: StepReport, scene: &mut Scene, workers: &Workers) -> bool {
        either!(self, solver => {
            solver.report = report;
            snapshot::restore(solver, saved, scene, workers.alone()).unwrap_or(false)
        })
    }
}
