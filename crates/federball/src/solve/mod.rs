//! The robust method. [`frame`] is the step; the other files are its stages and what they work on.

mod drift;
mod frame;
#[cfg(feature = "threads")]
mod governor;
mod grab;
#[allow(missing_docs)]
pub(crate) mod handover;
mod impacts;
mod memory;
mod neighbors;
mod pace;
mod pairs;
mod plan;
mod readout;
mod regions;
#[cfg(feature = "snapshots")]
mod saved;
mod search;
mod sites;
mod skins;
mod sleep;
mod soft;
mod springs;
mod swarm;
mod walls;
mod wedge;
mod workers;

pub(crate) use self::grab::Pull;
#[cfg(feature = "snapshots")]
pub(crate) use self::saved::Saved;
pub(crate) use self::workers::{Crew, Workers};
use crate::collide::{Filter, Scenery, Sphere, Strips};
use crate::laws::contact::{History, Softness};
use crate::math::{Real, Vec3};
use crate::model::Model;
use crate::{AnyDim, Contact, Event, Result, StepReport};

/// What a method is given to advance a world by one step.
pub(crate) struct Scene<'a> {
    pub model: &'a mut Model,
    pub scenery: &'a mut Scenery,
    pub events: &'a mut Vec<Event<AnyDim>>,
    pub seconds: f32,
    /// The world's time after the step.
    pub end: f64,
}

/// What all stages of a substep need to know.
#[derive(Clone, Copy)]
struct Tick {
    crew: Crew,
    /// The length of a substep.
    h: f32,
    /// The world's time at the start of the step, and the seconds from then to the present positions.
    start: f64,
    now: f32,
    gravity: Vec3,
    /// The strongest acceleration by gravity and attractors, which sets the scale of slow speeds.
    pull: f32,
    /// The overlap target, and the share of their friction that contacts keep while they are wedged.
    overlap: f32,
    wedged_grip: f32,
    softness: Softness,
    /// Whether no obstacle moves, and no hand, attractor or applied force acts: whether a bed can only be settling.
    is_undisturbed: bool,
    has_drag: bool,
    has_rolling_friction: bool,
    notes_landings: bool,
    /// Whether a kick only improves on the last one, at the same positions.
    is_repeat: bool,
}

impl Tick {
    fn new(model: &Model, crew: Crew) -> Self {
        let attraction =
            model.attractors.items.iter().map(|one| one.strength.abs() / one.radius / one.radius).fold(0.0, f32::max);
        Self {
            crew,
            h: 0.0,
            start: model.time,
            now: 0.0,
            gravity: model.gravity,
            pull: model.gravity.length() + attraction.min(crate::limits::MAGNITUDE),
            overlap: model.settings.overlap,
            wedged_grip: 1.0,
            softness: Softness::default(),
            is_undisturbed: false,
            has_drag: false,
            has_rolling_friction: model.materials.iter().any(|material| material.rolling_friction > 0.0),
            notes_landings: model.settings.impact_events,
            is_repeat: false,
        }
    }

    /// What a contact keeps of its friction. Those that carry the most lose it while the world is wedged.
    #[inline(always)]
    fn friction<T: Real>(&self, friction: T, history: History<T>, radius: T) -> T {
        if self.wedged_grip == 1.0 {
            return friction;
        }
        let is_wedged = radius.constant(0.15 * self.overlap / (self.h * self.h)).below(history.sag(
            friction,
            radius,
            self.softness,
        ));
        T::select(is_wedged, friction * self.wedged_grip, friction)
    }

    fn time(&self) -> f64 {
        self.start + f64::from(self.now)
    }

    /// How far ahead margins are checked: a substep, and a little for what the coming kick may add.
    #[inline(always)]
    fn look_ahead(&self) -> f32 {
        1.2 * self.h
    }
}

#[derive(Clone, Default)]
pub(crate) struct Solver<const D: usize> {
    swarm: swarm::Swarm<D>,
    pairs: pairs::Pairs<D>,
    walls: walls::Walls<D>,
    skins: skins::Skins<D>,
    springs: springs::Springs<D>,
    soft: soft::Soft,
    grip: Option<Pull>,

    plan: plan::Plan<D>,
    spheres: Vec<Sphere<D>>,
    strips: Strips<D>,
    filter: Filter,
    /// The batches of pairs before any margin was enlarged.
    listed_batches: usize,
    has_company: Vec<bool>,
    memory: memory::Memory,
    /// Whether the memory is ahead of the lists, as after a snapshot is opened.
    is_memory_current: bool,

    neighbors: neighbors::Neighbors,
    impacts: impacts::Impacts<D>,
    groups: sleep::Groups,
    sleepers: usize,
    pace: pace::Pace,
    report: StepReport,
    /// Those of the last step, if another back end took it.
    handed_contacts: Vec<Contact<AnyDim>>,
}

/// A [`Solver`] of either dimension.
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

    /// `is_edited` says whether more than velocities has changed since the last step. After an error it starts afresh.
    pub fn step(&mut self, scene: &mut Scene, is_edited: bool, workers: &mut Workers) -> Result<StepReport> {
        let outcome =
            workers.run(scene.model.balls.len(), |crew| either!(self, solver => solver.step(scene, is_edited, crew)));
        outcome.inspect_err(|_| *self = Self::new(scene.model.dimensions))
    }

    pub fn contacts(&self, model: &Model) -> Vec<Contact<AnyDim>> {
        either!(self, solver => solver.contacts(model))
    }

    pub fn hand_over(&self, model: &Model, seconds: f32, workers: &Workers) -> handover::Solving {
        either!(self, solver => solver.hand_over(model, seconds, workers.alone()))
    }

    pub fn take_over(&mut self, model: &Model, momentum: handover::Momentum) {
        either!(self, solver => solver.take_over(model, momentum));
    }

    #[cfg(feature = "snapshots")]
    pub fn save(&self, model: &Model, is_edited: bool, workers: &Workers) -> Saved {
        either!(self, solver => solver.save(model, is_edited, workers.alone()))
    }

    /// Returns false if what was saved does not fit the model.
    #[cfg(feature = "snapshots")]
    pub fn restore(&mut self, saved: Saved, report: StepReport, scene: &mut Scene, workers: &Workers) -> bool {
        either!(self, solver => {
            solver.report = report;
            solver.restore(saved, scene, workers.alone()).unwrap_or(false)
        })
    }
}
