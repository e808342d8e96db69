//! Where each ball is expected to go. Two balls are listed as a pair if their planned ways come within their margins.
//!
//! In a calm world every ball is expected to stay, and the plan lasts until too many have strayed. In a lively one the
//! ways are straight lines and the plan lasts at most a step; only relative motion then costs pairs. A single ball that
//! outruns its margin is given a larger one.

use super::Tick;
use super::swarm::{AWAKE, Swarm};
use crate::collide::Sphere;
use crate::math::lanes::LANES;
use crate::math::{Bounds, Real, Vector};

/// The margin over the radius, at its least and at its most.
const THINNEST: f32 = 0.04;
const THICKEST: f32 = 1.0;
/// Radii a step beyond which a ball makes the world lively, and the margin that a world starts with as it calms down.
const LIVELY: f32 = 0.1;
const CALMING: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way<const D: usize> {
    pub origin: Vector<f32, D>,
    pub velocity: Vector<f32, D>,
    pub radius: f32,
    pub margin: f32,
}

impl<const D: usize> Way<D> {
    #[inline]
    pub fn reach(&self) -> f32 {
        self.radius + self.margin
    }

    /// Whether its margin could take in a great many others.
    #[inline]
    pub fn is_vast(&self) -> bool {
        self.margin > 8.0 * self.radius
    }
}

/// What decides when the plan is renewed, and with what margins.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Policy {
    /// The margin over the radius.
    pub thickness: f32,
    /// Steps since the plan was made.
    pub age: u32,
    /// How often a margin has been enlarged since.
    pub enlargements: u32,
    pub is_lively: bool,
    /// Whether the plan ends with the step.
    pub is_brief: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self { thickness: 0.2, age: 0, enlargements: 0, is_lively: false, is_brief: true }
    }
}

impl Policy {
    /// Thickens the margins if the last plan wore out soon, and thins them if it did not.
    pub fn learn(&mut self, balls: usize, is_overrun: bool) {
        let strayed = self.enlargements as f32 / balls.max(1) as f32;
        let factor = if is_overrun {
            1.2
        } else if self.is_brief || self.age <= 1 {
            if strayed > 0.08 {
                1.1
            } else if strayed < 0.02 {
                0.85
            } else {
                1.0
            }
        } else if self.age < 6 {
            1.15
        } else if self.age > 15 {
            0.7
        } else {
            1.0
        };
        self.thickness = (self.thickness * factor).clamp(THINNEST, THICKEST);
    }

    /// Whether a plan that still holds could be replaced by a tighter one.
    pub fn is_loose(&self) -> bool {
        self.age > 20 && self.thickness > THINNEST
    }
}

#[derive(Clone, Default)]
pub(super) struct Plan<const D: usize> {
    pub ways: Vec<Way<D>>,
    pub policy: Policy,
    /// When in the step it was made, and for how long the ways run. That is zero in a calm world.
    pub start: f32,
    pub span: f32,
    /// The velocity of the frame in which the ways are shortest.
    common: Vector<f32, D>,
    /// Each enlargement: the ball, and its margin before and after.
    pub enlarged: Vec<(u32, f32, f32)>,
    pub spare: Vec<Way<D>>,
}

/// A mean that does not depend on the order of the values, none of which is larger than `largest`.
fn exact_mean(values: impl Iterator<Item = f32>, largest: f32) -> f32 {
    let scale = f64::from(1 << 24) / f64::from(largest.max(1e-30));
    let (sum, count) = values
        .fold((0i64, 0u32), |(sum, count), value| (sum.wrapping_add((f64::from(value) * scale) as i64), count + 1));
    (sum as f64 / scale / f64::from(count.max(1))) as f32
}

impl<const D: usize> Plan<D> {
    /// Plans from the present to at most `remaining` seconds on, and at least `shortest`.
    pub fn draw(&mut self, swarm: &Swarm<D>, remaining: f32, shortest: f32, tick: Tick) {
        let thickness = self.policy.thickness;
        let (mut solid, mut moving, mut top_speed) = (0, 0, 0.0f32);
        let (mut slow, mut fast) = (Bounds::EMPTY, Bounds::EMPTY);
        let mut fast_count = 0;
        self.ways.clear();
        self.ways.extend((0..swarm.len() as u32).map(|place| {
            let (motion, radius, origin) = (swarm.motion(place), swarm.radius(place), swarm.position(place));
            let speed = if radius > 0.0 { motion.velocity.length() } else { 0.0 };
            let is_moving = speed * remaining > 0.4 * thickness * radius;
            (solid, moving) =
                (solid + usize::from(radius > 0.0), moving + usize::from(speed * remaining > LIVELY * radius));
            top_speed = top_speed.at_least(speed);
            if speed * remaining > 2.0 * radius {
                (fast, fast_count) =
                    (fast.with(Bounds::around(origin.resize(), 4.0 * speed * remaining)), fast_count + 1);
            } else {
                slow = slow.with(Bounds::around(origin.resize(), radius));
            }
            // The margin also covers the rounding of positions far from the origin.
            let rounding = 4.0 * f32::EPSILON * origin.0.iter().fold(0.0, |sum, part| sum + part.abs());
            let margin = if motion.state == super::swarm::PINNED { 0.0 } else { thickness * radius } + rounding;
            Way { origin, velocity: if is_moving { motion.velocity } else { Vector::ZERO }, radius, margin }
        }));
        // A few fast balls far from all others, such as those that have fallen out of the scene, leave it calm.
        let is_lively = moving * 40 > solid || fast_count > 16 || fast.meets(&slow);
        let added = if self.policy.is_lively && !is_lively { (CALMING - thickness).max(0.0) } else { 0.0 };
        self.policy = Policy { thickness: thickness + added, age: 0, enlargements: 0, is_lively, is_brief: false };
        self.enlarged.clear();
        (self.start, self.span, self.common) = (tick.now, 0.0, Vector::ZERO);
        if !self.policy.is_lively {
            for way in &mut self.ways {
                (way.velocity, way.margin) = (Vector::ZERO, way.margin + added * way.radius);
            }
            return;
        }
        let solid_ways = || self.ways.iter().filter(|way| way.radius > 0.0);
        let common =
            Vector(std::array::from_fn(|axis| exact_mean(solid_ways().map(|way| way.velocity[axis]), top_speed)));
        // In radii a second. One bullet must not shorten the plan for all, so each ball's say is limited.
        let most = 8.0 / shortest;
        let pace =
            |way: &Way<D>| ((way.velocity - common).length() / way.radius + (tick.pull / way.radius).sqrt()).min(most);
        let span = (3.0 / exact_mean(solid_ways().map(pace), most)).max(shortest);
        (self.common, self.span, self.policy.is_brief) =
            (common, if span > 0.7 * remaining { remaining } else { span }, true);
        let fall = 0.6 * tick.pull * self.span * self.span;
        for (place, way) in (0..).zip(&mut self.ways) {
            if way.velocity != Vector::ZERO && swarm.motion(place).state == AWAKE {
                way.margin += fall;
            }
        }
    }

    /// Whether the ways end before the next substep does.
    pub fn runs_out(&self, tick: Tick) -> bool {
        self.policy.is_lively && tick.now + 0.99 * tick.h > self.start + self.span
    }

    /// Holds a whole way with its margin, as seen from the common frame.
    #[inline]
    pub fn sphere(&self, way: &Way<D>) -> Sphere<D> {
        let half = (way.velocity - self.common) * (0.5 * self.span);
        Sphere { center: way.origin + half, radius: if way.radius > 0.0 { way.reach() + half.length() } else { 0.0 } }
    }

    /// The square of the least distance between two planned centres.
    #[inline]
    pub fn closest_squared(&self, a: &Way<D>, b: &Way<D>) -> f32 {
        let (between, velocity) = (b.origin - a.origin, b.velocity - a.velocity);
        let time = (-between.dot(velocity) / (velocity.length_squared() + 1e-30)).at_least(0.0).at_most(self.span);
        (between + velocity * time).length_squared()
    }

    /// Tells the passes over the balls what to watch.
    pub fn publish(&self, swarm: &mut Swarm<D>) {
        for (place, way) in self.ways.iter().enumerate() {
            let (anchor, course, lane) = (swarm.anchor(place as u32), &mut swarm.courses[place / LANES], place % LANES);
            course.stray.set_lane(lane, anchor - way.origin + way.velocity * self.start);
            course.planned.set_lane(lane, way.velocity);
            course.margin.0[lane] = if way.radius > 0.0 { way.margin } else { f32::INFINITY };
        }
    }

    /// How far from its way a ball will be once it has moved on for `ahead` seconds.
    #[inline]
    pub fn straying(&self, swarm: &Swarm<D>, place: u32, ahead: f32, tick: Tick) -> f32 {
        let (way, motion) = (&self.ways[place as usize], swarm.motion(place));
        let planned = way.velocity * (tick.now + ahead - self.start);
        ((swarm.anchor(place) - way.origin) + motion.shift + motion.velocity * ahead - planned).length()
    }
}
