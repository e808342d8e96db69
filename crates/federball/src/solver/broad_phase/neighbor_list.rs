//! Where each body is expected to go. Two bodies are listed if their swept spheres come within their margins, as in
//! the neighbour list of Verlet (1967).
//!
//! In a calm world every body is expected to stay, and the list lasts until too many have strayed. In a lively one the
//! spheres are swept along straight lines and the list lasts at most a step; only relative motion then costs pairs. A
//! single body that exceeds its margin is given a larger one.

use crate::collide::Sphere;
use crate::math::{Bounds, Real, Vector};
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::context::Substep;
use crate::solver::tuning::*;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solver) struct SweptSphere<const D: usize> {
    pub origin: Vector<f32, D>,
    pub velocity: Vector<f32, D>,
    pub radius: f32,
    pub margin: f32,
}

impl<const D: usize> SweptSphere<D> {
    #[inline]
    pub fn reach(&self) -> f32 {
        self.radius + self.margin
    }

    #[inline]
    pub fn is_vast(&self) -> bool {
        self.margin > VAST_MARGIN * self.radius
    }
}

/// Why a list is being rebuilt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum RebuildCause {
    /// It has served its time, or the world was edited.
    Expired,
    /// Too many bodies exceeded their margins at once.
    Overrun,
}

/// What decides when the list is rebuilt, and with what margins.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) struct MarginPolicy {
    /// The margin over the radius.
    pub thickness: f32,
    /// Steps since the list was built.
    pub age: u32,
    /// How often a margin has grown since.
    pub growths: u32,
    /// Whether the spheres are swept.
    pub is_lively: bool,
    pub ends_with_step: bool,
}

impl Default for MarginPolicy {
    fn default() -> Self {
        Self { thickness: FIRST_MARGIN, age: 0, growths: 0, is_lively: false, ends_with_step: true }
    }
}

impl MarginPolicy {
    /// Thickens the margins if the last list wore out soon, and thins them if it did not.
    pub fn adapt(&mut self, body_count: usize, cause: RebuildCause) {
        let strayed = self.growths as f32 / body_count.max(1) as f32;
        let was_brief = self.ends_with_step || self.age <= 1;
        let factor = match cause {
            RebuildCause::Overrun if self.age < SHORT_LIST_LIFE => MARGIN_AFTER_OVERRUN,
            _ if was_brief && strayed > MANY_STRAYED => MARGIN_AFTER_MANY_STRAYED,
            _ if was_brief && strayed < FEW_STRAYED => MARGIN_AFTER_FEW_STRAYED,
            _ if was_brief => 1.0,
            _ if self.age < FAIR_LIST_LIFE => MARGIN_AFTER_SHORT_LIFE,
            _ if self.age > LONG_LIST_LIFE => MARGIN_AFTER_LONG_LIFE,
            _ => 1.0,
        };
        self.thickness = (self.thickness * factor).clamp(THINNEST_MARGIN, THICKEST_MARGIN);
    }

    /// Whether a list that still holds could be replaced by a tighter one.
    pub fn is_loose(&self) -> bool {
        self.age > LONGEST_LIST_LIFE && self.thickness > THINNEST_MARGIN
    }
}

/// A margin that has grown since the list was built.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "snapshots"), allow(dead_code))]
pub(in crate::solver) struct Growth {
    pub body: BodyIndex,
    pub before: f32,
    pub after: f32,
}

/// The part of a step that a new list is for, in seconds.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Horizon {
    /// From the start of the step to the present.
    pub now: f32,
    /// From the present to the end of the step.
    pub remaining: f32,
    /// The next substep, which the list must last for.
    pub substep: f32,
}

impl Horizon {
    /// The rest of a step of `seconds`, from `now` on.
    pub fn of(seconds: f32, now: f32, substep: f32) -> Self {
        Self { now, remaining: seconds - now, substep: substep.min(seconds - now) }
    }
}

#[derive(Clone, Default)]
pub(in crate::solver) struct NeighborList<const D: usize> {
    pub spheres: PerBody<SweptSphere<D>>,
    pub policy: MarginPolicy,
    /// When in the step it was built.
    pub start: f32,
    /// For how long the spheres are swept. That is zero in a calm world.
    pub span: f32,
    /// The velocity of the frame in which the sweeps are shortest.
    mean_velocity: Vector<f32, D>,
    pub growths: Vec<Growth>,
    pub spare: Vec<SweptSphere<D>>,
}

/// A mean that does not depend on the order of the values, none of which is larger than `largest`.
fn exact_mean(values: impl Iterator<Item = f32>, largest: f32) -> f32 {
    let scale = f64::from(1 << 24) / f64::from(largest.max(1e-30));
    let (sum, count) = values
        .fold((0i64, 0u32), |(sum, count), value| (sum.wrapping_add((f64::from(value) * scale) as i64), count + 1));
    (sum as f64 / scale / f64::from(count.max(1))) as f32
}

/// How much the bodies move in the rest of a step.
struct Liveliness {
    solid: usize,
    moving: usize,
    fast: usize,
    top_speed: f32,
    slow_bounds: Bounds,
    fast_bounds: Bounds,
}

impl Liveliness {
    const STILL: Self =
        Self { solid: 0, moving: 0, fast: 0, top_speed: 0.0, slow_bounds: Bounds::EMPTY, fast_bounds: Bounds::EMPTY };

    #[inline]
    fn count<const D: usize>(&mut self, position: Vector<f32, D>, radius: f32, speed: f32, remaining: f32) {
        let travel = speed * remaining;
        self.solid += usize::from(radius > 0.0);
        self.moving += usize::from(travel > LIVELY_TRAVEL * radius);
        self.top_speed = self.top_speed.at_least(speed);
        if travel > 2.0 * radius {
            self.fast += 1;
            self.fast_bounds = self.fast_bounds.with(Bounds::around(position.resize(), FAST_BALL_RANGE * travel));
        } else {
            self.slow_bounds = self.slow_bounds.with(Bounds::around(position.resize(), radius));
        }
    }

    /// A few fast balls far from all others, such as those that have fallen out of the scene, leave it calm.
    fn is_lively(&self) -> bool {
        self.moving * LIVELY_ONE_IN > self.solid
            || self.fast > LIVELY_FAST_BALLS
            || self.fast_bounds.meets(&self.slow_bounds)
    }
}

impl<const D: usize> NeighborList<D> {
    /// Gives each body its sphere and margin.
    pub fn predict(&mut self, bodies: &SolverBodies<D>, horizon: Horizon) {
        let thickness = self.policy.thickness;
        let mut liveliness = Liveliness::STILL;
        self.spheres.clear();
        self.spheres.extend(bodies.indices().map(|body| {
            let (motion, radius, origin) = (bodies.motion(body), bodies.radius(body), bodies.position(body));
            let speed = if radius > 0.0 { motion.velocity.length() } else { 0.0 };
            liveliness.count(origin, radius, speed, horizon.remaining);
            let is_swept = speed * horizon.remaining > SWEPT_SHARE_OF_MARGIN * thickness * radius;
            // The margin also covers the rounding of positions far from the origin.
            let rounding = 4.0 * f32::EPSILON * origin.0.iter().fold(0.0, |sum, part| sum + part.abs());
            let margin = if motion.activity.is_pinned() && speed == 0.0 { 0.0 } else { thickness * radius } + rounding;
            SweptSphere { origin, velocity: if is_swept { motion.velocity } else { Vector::ZERO }, radius, margin }
        }));
        // The copies of a sheared box move even if no ball does.
        let is_lively = liveliness.is_lively() || bodies.images.is_some_and(|images| images.speed != 0.0);
        let added = if self.policy.is_lively && !is_lively { (CALMING_MARGIN - thickness).max(0.0) } else { 0.0 };
        self.policy = MarginPolicy {
            thickness: thickness + added,
            age: 0,
            growths: 0,
            is_lively,
            ends_with_step: is_lively || bodies.images.is_some(),
        };
        self.growths.clear();
        self.start = horizon.now;
        if is_lively {
            self.sweep(bodies, horizon, liveliness.top_speed);
        } else {
            self.span = 0.0;
            self.mean_velocity = Vector::ZERO;
            for sphere in self.spheres.iter_mut() {
                sphere.velocity = Vector::ZERO;
                sphere.margin += added * sphere.radius;
            }
        }
    }

    /// Chooses for how long the spheres are swept, and widens their margins by what they may fall meanwhile.
    fn sweep(&mut self, bodies: &SolverBodies<D>, horizon: Horizon, top_speed: f32) {
        let solid = || bodies.indices().filter(|&body| self.spheres[body].radius > 0.0);
        let mean = |axis: usize| exact_mean(solid().map(|body| self.spheres[body].velocity[axis]), top_speed);
        let mean_velocity = Vector(std::array::from_fn(mean));
        // One bullet must not shorten the sweep for all, so each body's say is limited.
        let most = VAST_MARGIN / horizon.substep;
        let radii_a_second = |body: BodyIndex| {
            let sphere = &self.spheres[body];
            let relative = (sphere.velocity - mean_velocity).length() / sphere.radius;
            (relative + (bodies.field_strength(body) / sphere.radius).sqrt()).min(most)
        };
        let span = (SWEEP_TRAVEL / exact_mean(solid().map(radii_a_second), most)).max(horizon.substep);
        self.mean_velocity = mean_velocity;
        self.span = if span > SWEEP_TO_THE_END * horizon.remaining { horizon.remaining } else { span };
        if let Some(images) = bodies.images {
            let crossing = PERIOD_TRAVEL * images.shortest_period() / top_speed.max(0.5 * images.speed.abs());
            self.span = self.span.min(crossing.max(horizon.substep));
        }
        let fall = FALL_ALLOWANCE * self.span * self.span;
        for body in bodies.indices() {
            let sphere = &mut self.spheres[body];
            if sphere.velocity != Vector::ZERO && bodies.activity(body).is_awake() {
                sphere.margin += fall * bodies.field_strength(body);
            }
        }
    }

    /// Whether the sweeps end before the next substep does.
    pub fn runs_out(&self, substep: &Substep) -> bool {
        self.policy.is_lively && substep.now + 0.99 * substep.h > self.start + self.span
    }

    /// Holds a whole sweep with its margin, as seen from the frame of the mean velocity.
    #[inline]
    pub fn bounding_sphere(&self, swept: &SweptSphere<D>) -> Sphere<D> {
        let half = (swept.velocity - self.mean_velocity) * (0.5 * self.span);
        let radius = if swept.radius > 0.0 { swept.reach() + half.length() } else { 0.0 };
        Sphere { center: swept.origin + half, radius }
    }

    /// The square of the least distance between two swept centres.
    #[inline]
    pub fn closest_squared(&self, a: &SweptSphere<D>, b: &SweptSphere<D>) -> f32 {
        let (between, velocity) = (b.origin - a.origin, b.velocity - a.velocity);
        let time = (-between.dot(velocity) / (velocity.length_squared() + 1e-30)).at_least(0.0).at_most(self.span);
        (between + velocity * time).length_squared()
    }

    /// Tells the passes over the bodies what to check.
    pub fn publish(&self, bodies: &mut SolverBodies<D>) {
        for (body, sphere) in bodies.indices().zip(self.spheres.iter()) {
            let offset = bodies.anchor(body) - sphere.origin + sphere.velocity * self.start;
            let (block, lane) = (&mut bodies.blocks[body.block()], body.lane());
            block.sweep_offset.set_lane(lane, offset);
            block.sweep_velocity.set_lane(lane, sphere.velocity);
            block.margin.0[lane] = if sphere.radius > 0.0 { sphere.margin } else { f32::INFINITY };
        }
    }

    /// How far from its sphere's centre a body will be once it has moved on for `ahead` seconds.
    #[inline]
    pub fn straying(&self, bodies: &SolverBodies<D>, body: BodyIndex, ahead: f32, substep: &Substep) -> f32 {
        let (sphere, motion) = (&self.spheres[body], bodies.motion(body));
        let swept = sphere.velocity * (substep.now + ahead - self.start);
        ((bodies.anchor(body) - sphere.origin) + motion.shift + motion.velocity * ahead - swept).length()
    }
}
