//! Chooses the substep. Rates are substeps a second.
//!
//! Contacts keep their forces when the substep changes, and a state of rest is one at any substep. So the rate may rise
//! at once, also within a step. It falls by a share in each cycle.

use super::bodies::SolverBodies;
use super::constraints::{Constraints, GrabSpring};
use super::contacts::{ContactStats, Contacts};
use super::context::StepContext;
use super::tuning::*;
use crate::Settings;
use crate::math::Real;
use crate::model::Model;
use crate::model::balls::Sleep;

/// The rates that follow from where the bodies are, and not from how their contacts fare.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    /// For fields, drag and the stability of springs.
    pub at_once: f32,
    /// For the loads on springs.
    pub in_time: f32,
}

impl Demand {
    pub fn of<const D: usize>(
        bodies: &SolverBodies<D>,
        constraints: &Constraints<D>,
        model: &Model,
        step: &StepContext,
    ) -> Self {
        let springs = constraints.springs.demand(model, 0.0);
        let bodies_rate = constraints.bends.rates().map(|(_, rate)| rate).fold(constraints.volumes.rate, f32::max);
        let soft = bodies_rate.min(constraints.springs.ringing_limit());
        let drag = constraints.springs.strongest_drag() / SMOOTH_PHASE;
        let accuracy = drag.max(pushing_rate(model)).min(step.accuracy_limit);
        Self {
            at_once: field_rate(bodies, model).max(crossing_rate(bodies)).max(springs.at_once).max(soft).max(accuracy),
            in_time: springs.in_time,
        }
    }
}

/// The rate at which no ball falls too far in a substep, or goes too far round an attractor.
pub(super) fn field_rate<const D: usize>(bodies: &SolverBodies<D>, model: &Model) -> f32 {
    let mut falling = 0.0f32;
    let mut orbiting = 0.0f32;
    for body in bodies.indices().filter(|&body| bodies.activity(body).is_awake()) {
        let radius = bodies.radius(body);
        falling = falling.at_least((bodies.field_strength(body) / radius).only(radius > 0.0));
        if !model.attractors.is_empty() {
            orbiting = orbiting.at_least(model.orbital_rate(bodies.position(body).resize()));
        }
    }
    falling_rate(falling, model).max(orbiting / ORBIT_PHASE)
}

/// The rate at which no ball crosses too much of a periodic box in a substep.
fn crossing_rate<const D: usize>(bodies: &SolverBodies<D>) -> f32 {
    let Some(images) = bodies.images else { return 0.0 };
    let solid = bodies.indices().filter(|&body| bodies.radius(body) > 0.0);
    let fastest = solid.map(|body| bodies.motion(body).velocity.length()).fold(0.5 * images.speed.abs(), f32::max);
    fastest / (PERIOD_TRAVEL * images.shortest_period())
}

/// The rate at which a ball does not go too far in a substep, at an `acceleration` in radii a second².
pub(super) fn falling_rate(acceleration: f32, model: &Model) -> f32 {
    (acceleration / (FALL_IN_A_SUBSTEP * model.settings.overlap)).sqrt()
}

/// Notes in the model what the contacts and the truss of each ball that is awake have needed in a substep of length `h`.
pub(super) fn note_contact_rates<const D: usize>(
    bodies: &SolverBodies<D>,
    contacts: &Contacts<D>,
    constraints: &Constraints<D>,
    model: &mut Model,
    h: f32,
) {
    let balls = &mut model.balls.table.items;
    balls.iter_mut().filter(|ball| ball.is_active()).for_each(|ball| ball.contact_rate = 0.0);
    contacts.for_each_need(bodies, h, |body, rate| {
        let own = &mut balls[bodies.model_indices[body].get()].contact_rate;
        *own = own.max(rate);
    });
    for (ball, rate) in constraints.springs.truss_rates() {
        balls[ball.get()].contact_rate = balls[ball.get()].contact_rate.max(rate);
    }
}

/// The rate that the sleepers' contacts will need if they wake. At a lower one they would be crushed.
pub(super) fn sleepers_rate(model: &Model) -> f32 {
    let sleepers = model.balls.table.items.iter().filter(|ball| ball.sleep != Sleep::Awake);
    sleepers.map(|ball| ball.contact_rate).fold(0.0, f32::max)
}

/// The [`falling_rate`] of the balls that an applied force, a torque or a grab acts on.
fn pushing_rate(model: &Model) -> f32 {
    let rate = |index: usize, acceleration: f32| {
        let radius = model.balls.radii[index];
        falling_rate((acceleration / radius).only(radius > 0.0), model)
    };
    let forced = model.forces.iter().map(|&(ball, force)| {
        let index = model.index_of(ball);
        rate(index, force.length() * model.balls.inverse_mass(index))
    });
    let grabbed = model.grabs.iter().map(|grab| {
        let index = model.index_of(grab.ball);
        let distance = (grab.target - model.balls.positions.get(index)).length();
        let [_, strongest] = GrabSpring::on(model, index).limits();
        rate(index, (GRAB_FREQUENCY * GRAB_FREQUENCY * distance).min(strongest)).max(GRAB_FREQUENCY / SMOOTH_PHASE)
    });
    // A torque on a rigid body turns all of it, which asks for its own rate.
    let turned = model.torques.iter().map(|&(ball, torque)| (model.index_of(ball), torque.length()));
    let turned = turned.filter(|&(index, _)| model.balls.bodies[index].is_none()).map(|(index, torque)| {
        rate(index, torque / model.balls.radii[index].max(f32::MIN_POSITIVE) * model.balls.inverse_mass(index))
    });
    forced.chain(turned).chain(grabbed).fold(0.0, f32::max)
}

/// What is left of a step, in equal substeps.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    pub h: f32,
    /// Seconds into the step at which these substeps begin.
    start: f32,
    count: u32,
    done: u32,
    /// The substeps of the step so far, these and earlier ones.
    pub taken: u32,
}

impl Schedule {
    fn new(start: f32, seconds: f32, count: u32, taken: u32) -> Self {
        Self { h: (seconds - start) / count as f32, start, count, done: 0, taken }
    }

    pub fn left(&self) -> u32 {
        self.count - self.done
    }

    /// Counts a substep.
    pub fn advance(&mut self) {
        self.done += 1;
        self.taken += 1;
    }

    /// Seconds into the step.
    pub fn now(&self) -> f32 {
        self.start + self.done as f32 * self.h
    }
}

/// The rate that springs get for their loads. A rigid spring is as stiff as the substep allows, so this must change slowly.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SpringRate {
    pub rate: f32,
    /// For how long they have needed clearly less.
    idle_seconds: f32,
}

impl SpringRate {
    /// Moves towards what the springs need, before a step of `seconds`.
    pub fn follow(&mut self, demand: Demand, settings: &Settings, seconds: f32) {
        let need = demand.in_time.min(most(settings) as f32 / seconds);
        self.idle_seconds = if need < RATE_SLACK * self.rate { self.idle_seconds + seconds } else { 0.0 };
        if self.rate == 0.0 {
            self.rate = need;
        } else if need > self.rate {
            self.rate = need.min(self.rate.max(demand.at_once) * (1.0 + SPRING_RATE_RISE * seconds));
        } else if self.idle_seconds > SPRING_PATIENCE {
            self.rate = need.max(self.rate / (1.0 + SPRING_RATE_FALL * seconds));
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SubstepController {
    pub rate: f32,
    /// The last substep, if there has been one.
    pub h: Option<f32>,
    /// The substep that closed contacts were as stiff as in the last step, if that was longer than its own.
    soft_h: f32,
    /// The factor on the rate for loads, which rises while overlap persists.
    boost: f32,
    /// The substeps of this cycle so far.
    phase: u32,
    /// The highest rate that was needed in it.
    need: f32,
    /// Whether it has had a relief.
    pub has_relieved: bool,
    pub springs: SpringRate,
}

impl Default for SubstepController {
    fn default() -> Self {
        Self {
            rate: 0.0,
            h: None,
            soft_h: 0.0,
            boost: 1.0,
            phase: 0,
            need: 0.0,
            has_relieved: false,
            springs: SpringRate::default(),
        }
    }
}

pub(super) fn most(settings: &Settings) -> u32 {
    settings.substeps.unwrap_or(settings.max_substeps)
}

/// Rounds up, but not for the sake of a rounding error.
pub(super) fn count(rate: f32, seconds: f32) -> u32 {
    ((rate * seconds * 0.9999).ceil() as u32).max(1)
}

impl SubstepController {
    /// The substeps that a step of `seconds` begins with.
    pub fn begin(&mut self, demand: Demand, settings: &Settings, seconds: f32) -> Schedule {
        // Rigid springs are never softened.
        let soft_h = self.soft_h.only(self.springs.rate == 0.0);
        let least = self.h.map_or(0.0, |h| 1.0 / (LARGEST_STRETCH * h.max(soft_h))).max(self.springs.rate);
        self.rate = self.rate.max(demand.at_once).max(least).min(most(settings) as f32 / seconds);
        Schedule::new(0.0, seconds, self.count_for_step(settings, seconds), 0)
    }

    /// How firm closed contacts are in a step that begins with substeps of length `h`. A sudden short step must not
    /// stiffen them all at once: it would turn the least residue of a velocity into a large force, which then stays.
    pub fn firmness(&mut self, h: f32) -> f32 {
        let soft_h = self.h.map_or(0.0, |last| last.max(self.soft_h).min(1.0 / self.rate) / LARGEST_STRETCH);
        self.soft_h = soft_h.only(soft_h > h);
        if soft_h > h { (h / soft_h) * (h / soft_h) } else { 1.0 }
    }

    fn count_for_step(&self, settings: &Settings, seconds: f32) -> u32 {
        settings.substeps.unwrap_or(count(self.rate, seconds).min(settings.max_substeps))
    }

    /// About the length of the coming substeps.
    pub fn expected_substep(&self, settings: &Settings, seconds: f32) -> f32 {
        seconds / self.count_for_step(settings, seconds) as f32
    }

    /// Raises the rate to what a solve with the substep `h` has shown. Returns whether the settings stand in its way.
    pub fn observe(&mut self, stats: ContactStats, demand: Demand, settings: &Settings, seconds: f32, h: f32) -> bool {
        let bearing = stats.bearing_rate(h);
        let easing = (EASING_SUBSTEPS / seconds).only(stats.misfit > settings.overlap.max(LANDING_OVERLAP));
        let need = stats.motion_rate.max(self.boost * bearing).max(demand.at_once).max(easing);
        self.need = self.need.max(need);
        self.rate = self.rate.max(need).min(most(settings) as f32 / seconds);
        let is_beyond_target = stats.overlap > settings.overlap;
        let is_limited = |rate: f32| count(rate, seconds) > most(settings);
        is_limited(bearing.max(demand.in_time)) || is_beyond_target && (is_limited(need) || self.boost == LARGEST_BOOST)
    }

    /// Counts a substep, and returns whether it ends a cycle.
    pub fn advance(&mut self) -> bool {
        self.phase = self.phase % CYCLE + 1;
        self.phase == CYCLE
    }

    /// Lets the rate fall if it has not been needed.
    pub fn end_cycle(&mut self, stats: ContactStats, settings: &Settings) {
        let factor = if stats.misfit > settings.overlap { BOOST_RISE } else { BOOST_FALL };
        self.boost = (self.boost * factor).clamp(1.0, LARGEST_BOOST);
        let need = std::mem::take(&mut self.need).max(self.springs.rate);
        if need < FAR_BELOW * self.rate {
            self.rate *= FAST_RATE_FALL;
        } else if need < RATE_SLACK * self.rate {
            self.rate *= RATE_FALL;
        }
    }

    /// Other substeps for the rest of a step of `seconds`, if the rate has moved far from those of `schedule`.
    pub fn revise(&self, schedule: &Schedule, settings: &Settings, seconds: f32) -> Option<Schedule> {
        let (left, excess) = (schedule.left(), self.rate * schedule.h);
        if left == 0 || settings.substeps.is_some() {
            return None;
        }
        let allowed = settings.max_substeps - schedule.taken;
        let rate = self.rate.max(1.0 / (LARGEST_STRETCH * schedule.h));
        let wanted = count(rate, left as f32 * schedule.h).min(allowed);
        let shrinks = excess > RATE_TOLERANCE && wanted > left;
        let grows = excess * RATE_TOLERANCE < 1.0 && wanted + CYCLE / 2 < left;
        (shrinks || grows).then(|| Schedule::new(schedule.now(), seconds, wanted, schedule.taken))
    }
}
