//! What every stage of a step may read.

use super::threads::Executor;
use super::tuning::{CLOSING_GAP, MARGIN_LOOK_AHEAD, MOST_FOR_ACCURACY};
use crate::collide::Scenery;
use crate::laws::contact::ContactImpulse;
use crate::math::{Real, Vec3};
use crate::model::Model;
use crate::model::periodic::Images;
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
    /// With the push of the wind on a ball at rest.
    pub gravity: Vec3,
    /// The most substeps a second that are spent on accuracy alone.
    pub accuracy_limit: f32,
    pub overlap_target: f32,
    pub has_rolling_friction: bool,
    pub has_cohesion: bool,
    pub reports_impacts: bool,
    /// Those of a periodic box, at the start of the step.
    pub images: Option<Images>,
}

impl StepContext {
    pub fn new(model: &Model, seconds: f32, executor: Executor) -> Self {
        Self {
            executor,
            start: model.time,
            gravity: if model.wind == Vec3::ZERO { model.gravity } else { model.gravity + model.wind * model.air_drag },
            accuracy_limit: MOST_FOR_ACCURACY / seconds,
            overlap_target: model.settings.overlap,
            has_rolling_friction: model.materials.iter().any(|material| material.rolling_friction > 0.0)
                || model.material_pairs.0.iter().any(|pair| pair.rolling_friction > Some(0.0)),
            has_cohesion: model.has_cohesion(),
            images: model.images(),
            reports_impacts: model.settings.impact_events || model.settings.touch_events,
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
    /// Whether it only serves to find forces: obstacles stand still, and all contacts within the overlap target close.
    pub is_static: bool,
    /// Below 1 in a step that is far shorter than the one before; see [`ContactImpulse::softened`].
    pub firmness: f32,
}

impl Substep {
    /// The first of a step.
    pub fn new(step: StepContext, h: f32) -> Self {
        Self { step, h, now: 0.0, is_static: false, firmness: 1.0 }
    }

    /// The gap, in radii, within which a contact closes.
    #[inline(always)]
    pub fn closing_gap(&self) -> f32 {
        if self.is_static { self.step.overlap_target } else { CLOSING_GAP }
    }

    #[inline(always)]
    pub fn soften<T: Real, const D: usize>(
        &self,
        next: ContactImpulse<T, D>,
        last: &ContactImpulse<T, D>,
    ) -> ContactImpulse<T, D> {
        if self.firmness < 1.0 { next.softened(last, self.firmness) } else { next }
    }

    /// The world's time at the present positions.
    pub fn time(&self) -> f64 {
        self.step.start + f64::from(self.now)
    }

    /// Those of a periodic box, at the present positions.
    pub fn images(&self) -> Option<Images> {
        self.step.images.map(|images| images.after(self.now))
    }

    pub fn is_sheared(&self) -> bool {
        self.step.images.is_some_and(|images| images.speed != 0.0)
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
pub(super) enum Edits {
    /// At most velocities and sleep have changed.
    Motion,
    /// Obstacles have changed too.
    Obstacles,
    /// The solver must read all of it anew.
    Structure,
}

/// The occasion of a warm start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WarmStart {
    /// A step begins, with substeps `stretch` times as long as the last. Its velocities belong to the same instant as
    /// its positions, so they get half a substep of gravity and impulses.
    Step { stretch: f32 },
    /// The substep becomes `stretch` times as long within a step. The velocities go from the middle of the old one to
    /// the middle of the new.
    Resize { stretch: f32 },
    /// The same impulses are summed again, and the velocities stay.
    Again,
}

/// The factors on the contacts' impulses in a warm start.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stretch {
    /// A closed contact keeps its force.
    pub closed: f32,
    /// An open one only brakes its parties for the coming substep. It keeps what the velocities hold of its impulse,
    /// so that the next solve can take all of that back.
    pub open: f32,
}

impl Stretch {
    pub const NONE: Self = Self { closed: 1.0, open: 1.0 };

    #[inline(always)]
    pub fn of<T: Real, const D: usize>(self, impulse: &ContactImpulse<T, D>) -> T {
        T::select(impulse.is_closed, impulse.normal.constant(self.closed), impulse.normal.constant(self.open))
    }
}

impl WarmStart {
    pub fn stretch(self) -> Stretch {
        match self {
            Self::Step { stretch } => Stretch { closed: stretch, open: 1.0 },
            Self::Resize { stretch } => Stretch { closed: stretch, open: 1.0 / (1.0 - self.share()) },
            Self::Again => Stretch::NONE,
        }
    }

    /// The share of a substep's gravity and impulses that the velocities get.
    pub fn share(self) -> f32 {
        match self {
            Self::Step { .. } => 0.5,
            Self::Resize { stretch } => 0.5 - 0.5 / stretch,
            Self::Again => 0.0,
        }
    }
}
