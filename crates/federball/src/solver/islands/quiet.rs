//! For how long each ball has been all but still.

use crate::math::Vec3;
use crate::model::Model;
use crate::model::balls::Sleep;
use crate::solver::bodies::{ModelIndex, SolverBodies};
use crate::solver::context::Scene;
use crate::solver::tuning::*;

/// A ball's state at one end of a step.
#[derive(Clone, Copy)]
struct Moment {
    position: Vec3,
    residual: Vec3,
    velocity: Vec3,
    spin: Vec3,
}

impl Moment {
    #[inline]
    fn of(index: usize, model: &Model) -> Self {
        let balls = &model.balls;
        Self {
            position: balls.positions.get(index),
            residual: balls.table.items[index].residual,
            velocity: balls.velocities.get(index),
            spin: balls.spins.get(index),
        }
    }

    #[inline]
    fn travel_to(self, later: Self) -> Vec3 {
        (later.position - self.position) + (later.residual - self.residual)
    }
}

/// The inverse of the time that sets a ball's scale of rest: `√(g/r)`, or without a field the rate of the air's drag.
pub(super) fn rest_rate(field_strength: f32, radius: f32, model: &Model) -> f32 {
    if field_strength > 0.0 { (field_strength / radius).sqrt() } else { model.air_drag }
}

/// How much a step counts towards a ball's sleep, if it was quiet. `rate` is its [`rest_rate`], and `down` the
/// direction of gravity, or zero.
#[inline]
fn quiet_time([before, after]: [Moment; 2], radius: f32, rate: f32, down: Vec3, seconds: f32) -> Option<f32> {
    // A relief moves a ball that has no velocity.
    let travel = before.travel_to(after).length();
    let (speed, spin) = (after.velocity.length(), after.spin.length());
    let elapsed = rate * seconds;
    // A spin that nothing brakes would go on for ever, so the ball may sleep with it. On a floor, that is the upright part.
    let (change, steady) = (after.spin - before.spin, STEADY_SPIN_CHANGE * rate * elapsed + 4.0 * f32::EPSILON * spin);
    let unsteady_spin = if change.length() <= steady {
        0.0
    } else if change.dot(down).abs() <= steady {
        after.spin.across(down).length()
    } else {
        spin
    };
    let motion = speed.max(travel / seconds).max(unsteady_spin * radius);
    if radius == 0.0 || rate == 0.0 {
        // With no scale to go by, only what does not move at all is at rest.
        return (motion == 0.0).then_some(SLEEP_DELAY);
    }
    let quiet = QUIET_SPEED * radius * rate;
    if motion <= quiet {
        Some(elapsed)
    } else {
        let gathers_speed = speed > before.velocity.length() * (1.0 + STEADY_CHANGE * elapsed);
        (motion <= RATTLING * quiet && !gathers_speed).then_some(elapsed / RATTLING)
    }
}

/// The same for a ball in a pile, which is held by others. It may sway with them in long shear waves, or roll to and
/// fro in its cage, and both die slowly. `drift` is how far it has gone since it became quiet.
#[inline]
fn caged_time([before, after]: [Moment; 2], drift: Vec3, radius: f32, rate: f32, seconds: f32) -> Option<f32> {
    let within = |vector: Vec3, limit: f32| vector.length_squared() <= limit * limit;
    let is_slow = within(after.velocity, SWAYING_SPEED * radius * rate)
        && within(after.velocity - before.velocity, SWAYING_ACCELERATION * radius * rate * rate * seconds);
    if is_slow && within(drift, SWAYING_DRIFT * radius) && within(after.spin, RATTLING * QUIET_SPEED * rate) {
        Some(rate * seconds)
    } else {
        (is_slow && within(drift, CAGE * radius) && within(after.spin, CAGED_SPIN * rate))
            .then_some(rate * seconds / RATTLING)
    }
}

/// Writes the bodies to the model at the end of a step, with how long each has been quiet.
pub(in crate::solver) fn write_bodies<const D: usize>(bodies: &mut SolverBodies<D>, scene: &mut Scene) {
    let model = &mut *scene.model;
    let down = model.gravity.direction().unwrap_or_default();
    let (is_sheared, has_cohesion) = (model.is_sheared(), model.has_cohesion());
    // The bodies are still in the cache and the model is not, so the model is written in its order.
    for index in 0..bodies.len() {
        let body = bodies.at(ModelIndex::new(index));
        let activity = bodies.activity(body);
        // Nothing keeps a sleeper's copies moving, or its pull on an obstacle.
        let may_sleep =
            model.settings.sleep && !is_sheared && !(has_cohesion && model.ball_material(index).cohesion > 0.0);
        if activity.is_awake() && may_sleep {
            let before = Moment::of(index, model);
            bodies.write(body, model);
            let (moments, radius) = ([before, Moment::of(index, model)], bodies.radius(body));
            let rate = rest_rate(bodies.field_strength(body), radius, model);
            let details = &mut model.balls.table.items[index];
            let drift =
                before.travel_to(moments[1]) + if details.quiet_time > 0.0 { details.drift } else { Vec3::ZERO };
            let is_piled = details.peak_stress > 0.0 && radius * rate > 0.0;
            let caged = if is_piled { caged_time(moments, drift, radius, rate, scene.seconds) } else { None };
            let quiet =
                [caged, quiet_time(moments, radius, rate, down, scene.seconds)].into_iter().flatten().reduce(f32::max);
            details.drift = drift;
            details.quiet_time = match quiet {
                Some(time) if details.sleep == Sleep::Awake => details.quiet_time + time,
                _ => 0.0,
            };
        } else if activity.is_awake() || model.balls.table.items[index].is_driven {
            bodies.write(body, model);
        }
        model.balls.table.items[index].sleep = if activity.is_asleep() { Sleep::Asleep } else { Sleep::Awake };
    }
}
