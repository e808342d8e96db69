//! An obstacle on a hinge or a slider. Like a ball's, its speed belongs to the middle of a substep.

use std::sync::Arc;

use crate::laws::contact::CachedContact;
use crate::laws::joint::Drive;
use crate::math::DVec3;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::context::Scene;
use crate::solver::tuning::{NEGLIGIBLE, SMOOTH_PHASE, SWAYING_ACCELERATION};
use crate::{AnyDim, Joint};

/// What its contacts add to a mechanism's momentum in a substep.
#[derive(Clone, Copy, Default)]
pub(super) struct Loads {
    pub warm_start: f64,
    /// The sum of the sizes of those of sleepers.
    pub of_sleepers: f64,
}

#[derive(Clone)]
pub(in crate::solver) struct Mechanism {
    /// Its place among the obstacles.
    pub obstacle: u32,
    joint: Joint<AnyDim>,
    axis: DVec3,
    /// A point of a hinge's axis. A slider has none.
    pivot: Option<DVec3>,
    mass: f64,
    /// The mass, or on a hinge the moment of inertia.
    inertia: f64,
    pub speed: f64,
    /// That of the substep before.
    last_speed: f64,
    /// With the impulses of gravity and contacts in this substep, and without those of the joint.
    momentum: f64,
    /// The impulse of gravity in it.
    falling: f64,
    drive: Drive,
    /// What it would gain in speed a second if nothing touched it.
    pub acceleration: f64,
    /// The substeps a second that follow its swinging.
    pub rate: f32,
}

impl Mechanism {
    /// There is none for an obstacle without a joint.
    pub(super) fn new(obstacle: u32, model: &Model) -> Option<Self> {
        let placed = &model.obstacles.items[obstacle as usize];
        let (joint, mass) = (*placed.obstacle.joint()?, f64::from(placed.obstacle.mass?));
        let is_hinge = placed.obstacle.hinge.is_some();
        let inertia = if is_hinge { mass * placed.moments.gyration } else { mass };
        let speed = placed.obstacle.joint_speed();
        Some(Self {
            obstacle,
            joint,
            axis: joint.direction(),
            pivot: is_hinge.then(|| DVec3::lifted(placed.pivot + placed.frame(model.time).shift)),
            mass,
            inertia,
            speed,
            last_speed: speed,
            momentum: inertia * speed,
            falling: 0.0,
            drive: Drive::default(),
            acceleration: 0.0,
            rate: 0.0,
        })
    }

    /// The velocity of a point of it, per speed.
    #[inline]
    pub fn lever(&self, point: DVec3) -> DVec3 {
        self.pivot.map_or(self.axis, |pivot| self.axis.cross(point - pivot))
    }

    /// What a contact's impulses add to its momentum, per mass of the ball.
    #[inline]
    pub(super) fn share_of<const D: usize>(
        &self,
        contact: &CachedContact<f32, D>,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
    ) -> f64 {
        let about_ball = DVec3::lifted((contact.impulse.angular + contact.rolling).axial() * bodies.radius(body));
        let turning = if self.pivot.is_some() { self.axis.dot(about_ball) } else { 0.0 };
        self.lever(DVec3::lifted(bodies.position(body))).dot(DVec3::lifted(contact.impulse.linear)) + turning
    }

    /// Begins a substep of length `h` at its present position, with the warm start of its contacts. Its speed gets the
    /// `share` of a substep's change that those of balls get.
    ///
    /// Sleepers keep their forces, so they hold it against as much as those may be off by. Beyond that it moves, which
    /// wakes them.
    pub(super) fn begin_substep(
        &mut self,
        Loads { warm_start, of_sleepers }: Loads,
        share: f32,
        h: f32,
        scene: &Scene,
    ) {
        let (h, placed) = (f64::from(h), &scene.model.obstacles.items[self.obstacle as usize]);
        let center = scene.scenery.frames[self.obstacle as usize].point_to_world(placed.moments.center);
        let weight = DVec3::lifted(scene.model.gravity + scene.model.attraction(center)) * self.mass;
        let lever = self.lever(DVec3::lifted(center));
        let own_before = self.inertia * self.speed - self.momentum + self.falling;
        self.falling = lever.dot(weight) * h;
        self.drive = Drive::new(&self.joint, self.inertia, f64::from(SWAYING_ACCELERATION) * of_sleepers, h);
        self.last_speed = self.speed;
        let unloaded = self.inertia * self.speed + self.falling;
        self.acceleration = (self.drive.speed(unloaded) - self.speed) / h;
        self.momentum = unloaded + warm_start;
        if share < 1.0 {
            // Gravity and the joint act for the first half of this substep, in the place of the second half of the last.
            // Those of a stiff joint are no multiple of `h`, so they cannot be scaled as the contacts' are.
            let own = self.inertia * (self.drive.speed(self.momentum) - self.speed) - warm_start;
            self.momentum -= f64::from(1.0 - share) * warm_start + 0.5 * (own_before + own);
        }
        self.speed = self.drive.speed(self.momentum);

        let swaying = if self.pivot.is_some() { lever.length() * weight.length() } else { 0.0 };
        let swinging = ((f64::from(self.joint.stiffness) + swaying) / self.inertia).sqrt();
        self.rate = swinging.max(f64::from(self.joint.damping) / self.inertia) as f32 / SMOOTH_PHASE;
    }

    /// Moves it, as far as its limits allow.
    pub(super) fn shift(&mut self, by: f64) {
        let [low, high] = self.joint.range();
        self.joint.position = (self.joint.position + by).max(low).min(high);
    }

    /// Whether the motor or a limit takes all of an impulse in the solve, so that the obstacle does not give way.
    #[inline]
    pub(super) fn withstands(&self, impulse: f64) -> bool {
        self.drive.speed(self.momentum + impulse) == self.speed
    }

    /// Its change of speed per impulse in the solve, if it gives way.
    #[inline]
    pub fn mobility(&self) -> f64 {
        self.drive.mobility
    }

    /// The same for an angular impulse, which a slider bears.
    pub(super) fn spin_mobility(&self) -> f64 {
        if self.pivot.is_some() { self.drive.mobility } else { 0.0 }
    }

    /// Whether neither the motor nor a limit sets its speed.
    pub(super) fn gives_way(&self) -> bool {
        !self.drive.sets(self.speed)
    }

    #[inline]
    pub fn push(&mut self, impulse: f64, scene: &mut Scene) {
        self.momentum += impulse;
        self.speed = self.drive.speed(self.momentum);
        let frame = &mut scene.scenery.frames[self.obstacle as usize];
        *if self.pivot.is_some() { &mut frame.spin } else { &mut frame.velocity } = (self.axis * self.speed).rounded();
    }

    /// Its change of speed per impulse in an impact that pushes it in the `direction` of this sign. No finite force
    /// counts in an instant, so only a limit or a motor of any strength holds it.
    pub fn impact_mobility(&self, direction: f64) -> f64 {
        let [low, high] = self.joint.range();
        let is_at_limit = if direction > 0.0 { self.joint.position >= high } else { self.joint.position <= low };
        let is_driven = self.joint.motor.is_some_and(|motor| motor.max_force.is_none());
        if is_driven || is_at_limit && self.speed == 0.0 { 0.0 } else { 1.0 / self.inertia }
    }

    /// Changes its speed from `time` into the substep on.
    pub fn deflect(&mut self, change: f64, time: f32) {
        self.speed += change;
        self.joint.position -= change * f64::from(time);
    }

    /// Slows it from `time` on, if it would pass a limit in a substep of length `h`.
    pub fn keep_within_limits(&mut self, time: f32, h: f32) {
        let ([low, high], end) = (self.joint.range(), self.position_after(h));
        let excess = (end - end.max(low).min(high)) / f64::from(h - time);
        if excess * self.speed > 0.0 {
            self.deflect(-excess.abs().min(self.speed.abs()).copysign(excess), time);
        }
    }

    pub fn position_after(&self, seconds: f32) -> f64 {
        self.joint.position + self.speed * f64::from(seconds)
    }

    /// Writes its position and speed to the model and the scenery.
    pub fn publish(&self, scene: &mut Scene) {
        let placed = &mut scene.model.obstacles.items[self.obstacle as usize];
        Arc::make_mut(&mut placed.obstacle).set_joint_state(self.joint.position, self.speed);
        placed.placement.since = scene.scenery.time;
        scene.scenery.frames[self.obstacle as usize] = placed.frame(scene.scenery.time);
    }

    /// Leaves it with the speed of the same instant as its position.
    pub(super) fn finish_step(&mut self, scene: &mut Scene) {
        let mean = 0.5 * (self.last_speed + self.speed);
        self.speed = if mean.abs() < f64::from(NEGLIGIBLE) { 0.0 } else { mean };
        self.publish(scene);
    }
}
