//! The motion of an obstacle on a hinge or a slider, which has one coordinate `q`: `m·q̈ = F − k·q − c·q̇`, with a motor
//! and limits. On a hinge `m` is the moment of inertia, and forces are torques.

use crate::{AnyDim, Joint};

/// A joint during one substep of length `h`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drive {
    /// The impulse of the spring and the constant force.
    impulse: f64,
    grip: f64,
    /// The inverse of `m + c·h`, since damping is implicit. So is the part of a spring that is too stiff for `h`.
    pub mobility: f64,
    /// The motor's speed, and the most that it can change the speed by.
    motor: [f64; 2],
    /// The speeds that reach the limits.
    bounds: [f64; 2],
}

impl Drive {
    /// Dry friction takes an impulse of up to `grip`.
    pub fn new(joint: &Joint<AnyDim>, inertia: f64, grip: f64, h: f64) -> Self {
        let (stiffness, position) = (f64::from(joint.stiffness), joint.position);
        let mobility = 1.0 / (inertia.max(stiffness * h * h) + f64::from(joint.damping) * h);
        let strongest = |force: Option<f32>| force.map_or(f64::INFINITY, f64::from) * h * mobility;
        let [low, high] = joint.range();
        Self {
            impulse: (f64::from(joint.force) - stiffness * position) * h,
            grip,
            mobility,
            motor: joint.motor.map_or([0.0; 2], |motor| [motor.speed.into(), strongest(motor.max_force)]),
            bounds: [((low - position) / h).min(0.0), ((high - position) / h).max(0.0)],
        }
    }

    /// Whether a speed is that of the motor, a limit or the friction.
    pub fn sets(&self, speed: f64) -> bool {
        self.bounds.contains(&speed) || self.motor[1] > 0.0 && speed == self.motor[0] || self.grip > 0.0 && speed == 0.0
    }

    /// The speed in the substep, from the momentum that all else leaves the obstacle with.
    #[inline]
    pub fn speed(&self, momentum: f64) -> f64 {
        let (pushed, [wanted, most]) = (momentum + self.impulse, self.motor);
        let free = (pushed - pushed.max(-self.grip).min(self.grip)) * self.mobility;
        wanted.max(free - most).min(free + most).max(self.bounds[0]).min(self.bounds[1])
    }
}
