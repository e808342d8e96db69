//! What every stage of a step may read.

use super::threads::Executor;
use super::tuning::MARGIN_LOOK_AHEAD;
use crate::collide::Scenery;
use crate::laws::contact::{History, Softness};
use crate::math::{Real, Vec3};
use crate::model::Model;
use crate::{AnyDim, Event};

/// What a method is given to advance a world by one step.
pub(crate) struct Scene<'a> {
    pub model: &'a mut Model,
    pub scenery: &'a mut Scenery,
    pub events: &'a mut Vec<Event<AnyDim>>,
    pub seconds: f32,
    /// The world's time after the step.
    pub end: f64,
}

/// What stays the same during a step.
#[derive(Clone, Copy)]
pub(super) struct StepContext {
    pub executor: Executor,
    /// The world's time at the start of the step.
    pub start: f64,
    pub gravity: Vec3,
    /// The strongest acceleration by gravity and attractors, which sets the scale of slow speeds.
    pub field_strength: f32,
    pub overlap_target: f32,
    pub has_rolling_friction: bool,
    pub reports_impacts: bool,
}

impl StepContext {
    pub fn new(model: &Model, executor: Executor) -> Self {
        let attraction =
            model.attractors.items.iter().map(|one| one.strength.abs() / one.radius / one.radius).fold(0.0, f32::max);
        Self {
            executor,
            start: model.time,
            gravity: model.gravity,
            field_strength: model.gravity.length() + attraction.min(crate::limits::MAGNITUDE),
            overlap_target: model.settings.overlap,
            has_rolling_friction: model.materials.iter().any(|material| material.rolling_friction > 0.0),
            reports_impacts: model.settings.impact_events,
        }
    }
}

/// The substep that comes next.
#[derive(Clone, Copy)]
pub(super) struct Substep {
    pub step: StepContext,
    /// Its length.
    pub h: f32,
    /// The seconds from the start of the step to the present positions.
    pub now: f32,
    /// The share of their friction that contacts keep while they are wedged.
    pub wedged_grip: f32,
    pub softness: Softness,
    /// Whether no obstacle moves, and no hand, attractor or applied force acts: whether a bed can only be settling.
    pub is_undisturbed: bool,
}

impl Substep {
    /// What a contact keeps of its friction. Those that carry the most lose it while the world is wedged.
    #[inline(always)]
    pub fn friction<T: Real>(&self, friction: T, history: History<T>, radius: T) -> T {
        if self.wedged_grip == 1.0 {
            return friction;
        }
        let wedged_sag = radius.constant(0.15 * self.step.overlap_target / (self.h * self.h));
        let is_wedged = wedged_sag.below(history.sag(friction, radius, self.softness));
        T::select(is_wedged, friction * self.wedged_grip, friction)
    }

    /// The world's time at the present positions.
    pub fn time(&self) -> f64 {
        self.step.start + f64::from(self.now)
    }

    /// The seconds for which margins are checked ahead.
    #[inline(always)]
    pub fn look_ahead(&self) -> f32 {
        MARGIN_LOOK_AHEAD * self.h
    }
}

/// Whether a pass over the constraints is a substep's own, or improves on it at the same positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Iteration {
    First,
    Repeat,
}

/// What became of the model since the last step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edits {
    /// At most velocities and sleep have changed.
    Motion,
    /// The solver must read all of it anew.
    Structure,
}

impl Edits {
    pub fn of(is_edited: bool) -> Self {
        if is_edited { Self::Structure } else { Self::Motion }
    }
}

/// The occasion of a warm start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WarmStart {
    /// A step begins, with substeps `stretch` times as long as the last. Its velocities belong to the same instant as
    /// its positions, so they get half a substep of gravity and impulses.
    Step { stretch: f32 },
    /// The same impulses are summed again, and the velocities stay.
    Again,
}

impl WarmStart {
    pub fn stretch(self) -> f32 {
        match self {
            Self::Step { stretch } => stretch,
            Self::Again => 1.0,
        }
    }

    /// The share of a substep's gravity and impulses that the velocities get.
    pub fn share(self) -> f32 {
        match self {
            Self::Step { .. } => 0.5,
            Self::Again => 0.0,
        }
    }
}
