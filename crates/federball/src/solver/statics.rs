//! Finds the forces of a world that starts without any, such as a pile from a state table. Without them the pile would
//! fall on itself until they had built up.
//!
//! The balls that are at rest take substeps so short that they do not move, until their stress no longer changes.

use super::bodies::{Activity, Motion, PerBody, SolverBodies};
use super::constraints::attract;
use super::contacts::Contacts;
use super::context::{Iteration, Scene, StepContext, Stretch, Substep};
use super::damping::CoarseDamping;
use super::tuning::{CYCLE, STATIC_CYCLES, STATIC_SUBSTEP};
use crate::laws::contact::settling_speed;
use crate::math::Vector;

/// Leaves the contacts with impulses for the substep that it returns, which is a small part of `h`. The bodies end as
/// the model has them.
pub(super) fn find_forces<const D: usize>(
    bodies: &mut SolverBodies<D>,
    contacts: &mut Contacts<D>,
    has_neighbors: &PerBody<bool>,
    damping: &mut CoarseDamping<D>,
    scene: &Scene,
    step: StepContext,
    h: f32,
) -> f32 {
    let substep = Substep { is_static: true, ..Substep::new(step, STATIC_SUBSTEP * h) };
    hold_back_moving(bodies, contacts, scene, h);
    bodies.begin_warm_start(&substep);
    contacts.warm_start(bodies, scene, Stretch::NONE, &substep);
    bodies.end_warm_start(0.0, &substep);
    let mut calm_cycles = 0;
    for _ in 0..STATIC_CYCLES {
        for number in 1..=CYCLE {
            bodies.integrate(&substep);
            attract(bodies, scene.model, substep.h);
            if number == CYCLE {
                let is_changing = damping.apply(bodies, contacts, &mut [], scene, &substep).is_stress_changing;
                calm_cycles = if is_changing { 0 } else { calm_cycles + 1 };
            }
            contacts.pairs.solve(bodies, &substep);
            contacts.obstacles.solve(bodies, has_neighbors, scene, Iteration::Repeat, &substep);
            if number > 1 && !contacts.pairs.is_any_loaded() {
                calm_cycles = CALM_CYCLES;
                break;
            }
        }
        if calm_cycles == CALM_CYCLES {
            break;
        }
    }
    contacts.obstacles.forget_loads();
    bodies.read(scene.model);
    substep.h
}

/// One calm cycle may be the turning point of a wave.
const CALM_CYCLES: u32 = 2;

/// Stops the bodies that are at rest, and keeps the others out by making them sleep: their contacts may have to bounce.
fn hold_back_moving<const D: usize>(bodies: &mut SolverBodies<D>, contacts: &Contacts<D>, scene: &Scene, h: f32) {
    let is_fast = |bodies: &SolverBodies<D>, body, speed: f32| {
        speed > settling_speed(bodies.radius(body), bodies.field_strength(body), h)
    };
    for contact in &contacts.obstacles.contacts {
        if is_fast(bodies, contact.body, contact.wall_velocity(bodies, scene, 0.0).dot(contact.normal).abs()) {
            bodies.set_activity(contact.body, Activity::ASLEEP);
        }
    }
    for body in bodies.indices() {
        let motion = bodies.motion(body);
        bodies.set_motion(body, Motion { velocity: Vector::ZERO, rim: Vector::ZERO, ..motion });
        if is_fast(bodies, body, motion.velocity.length()) {
            bodies.set_activity(body, Activity::ASLEEP);
        }
    }
}
