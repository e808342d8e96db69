//! All kinds of constraint together.

use super::bends::Bends;
use super::grab::GrabSpring;
use super::springs::Springs;
use super::volumes::Volumes;
use crate::math::{Spin, Vector};
use crate::model::Model;
use crate::solver::bodies::SolverBodies;
use crate::solver::context::{Iteration, Scene, Substep, WarmStart};
use crate::solver::threads::Executor;

#[derive(Clone, Default)]
pub(in crate::solver) struct Constraints<const D: usize> {
    pub springs: Springs<D>,
    pub volumes: Volumes,
    pub bends: Bends,
    /// One for each of the model's grabs.
    grabs: Vec<GrabSpring>,
}

/// Lets the attractors act for `seconds`, and what balls have of their own of gravity and wind.
pub(in crate::solver) fn attract<const D: usize>(bodies: &mut SolverBodies<D>, model: &Model, seconds: f32) {
    if !model.attractors.is_empty() || bodies.has_own_fields {
        for body in bodies.indices() {
            let own = model.balls.extras(bodies.model_indices[body].get());
            let mut field = model.attraction(bodies.position(body).resize());
            if bodies.has_own_fields {
                field = field * own.gravity_scale + model.gravity * (own.gravity_scale - 1.0) + model.wind * own.drag;
            }
            bodies.add_velocity(body, field.resize() * seconds, Vector::ZERO);
        }
    }
}

impl<const D: usize> Constraints<D> {
    /// Reads the model anew, after an edit.
    pub fn load(&mut self, model: &Model) {
        self.springs.load(model);
        self.volumes.load(model);
        self.bends.load(model);
    }

    /// Keeps the impulses, before the bodies change their indices.
    pub fn store(&mut self) {
        self.springs.store();
    }

    /// Follows the bodies to their new indices, at the world's `time`. `block` is that of a constraint graph.
    pub fn rebuild(
        &mut self,
        bodies: &mut SolverBodies<D>,
        block: usize,
        model: &Model,
        time: f64,
        executor: Executor,
    ) {
        self.springs.rebuild(bodies, block, model, time, executor);
    }

    /// Reads what the model may change from step to step without an edit.
    pub fn begin_step(&mut self, model: &Model, substep: &Substep) {
        self.grabs = model.grabs.iter().map(|grab| GrabSpring::on(model, model.index_of(grab.ball))).collect();
        self.springs.begin_step(model, substep);
    }

    /// Works out the impulses for a warm start, while the bodies still have their velocities.
    pub fn prepare(&mut self, bodies: &SolverBodies<D>, kind: WarmStart, substep: &Substep) {
        self.springs.prepare(bodies, kind, substep);
    }

    /// Adds the impulses to the velocities.
    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        self.springs.warm_start(bodies, substep);
    }

    /// Applies `share` of a substep of the forces that have no warm start.
    pub fn apply_forces(&mut self, bodies: &mut SolverBodies<D>, model: &Model, share: f32, substep: &Substep) {
        let seconds = share * substep.h;
        attract(bodies, model, seconds);
        for &(ball, force) in &model.forces {
            bodies.add_impulse(bodies.with_id(ball, model), force.resize() * seconds);
        }
        for &(ball, torque) in &model.torques {
            let body = bodies.with_id(ball, model);
            let per_torque = bodies.motion(body).inverse_inertia / bodies.radius(body).max(f32::MIN_POSITIVE);
            bodies.add_velocity(body, Vector::ZERO, Spin::from_axial(torque) * (per_torque * seconds));
        }
        self.volumes.apply_forces(bodies, model, seconds);
        self.bends.apply_forces(bodies, seconds, substep.h);
        self.springs.apply_forces(bodies, model, seconds, substep);
        for (grab, spring) in model.grabs.iter().zip(&self.grabs) {
            let body = bodies.with_id(grab.ball, model);
            let (motion, away) = (bodies.motion(body), bodies.anchor(body) - grab.target.resize());
            bodies.add_impulse(body, spring.impulse(away + motion.shift, motion.velocity, substep.h) * share);
        }
    }

    /// One Gauss-Seidel pass.
    pub fn solve(&mut self, bodies: &mut SolverBodies<D>, scene: &mut Scene, substep: &Substep) {
        self.springs.solve(bodies, scene, substep, |jelly| self.volumes.mark_strained(jelly));
        self.volumes.solve(bodies, substep.h);
    }

    /// Comes after the contacts among balls, whose blows a truss then passes on at once.
    pub fn solve_trusses(
        &mut self,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        iteration: Iteration,
        substep: &Substep,
    ) {
        self.springs.solve_trusses(bodies, scene, iteration, substep, |jelly| self.volumes.mark_strained(jelly));
    }

    /// Corrects the bodies' reliefs so that they leave what is rigid as it is.
    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        self.volumes.relieve(bodies);
        self.springs.relieve(bodies, substep);
    }

    /// Whether the last solve found anything that only a relief can mend.
    pub fn needs_relief(&self) -> bool {
        self.volumes.is_any_flattened()
    }

    /// Writes to the model what must outlast the step.
    pub fn finish_step(&mut self, bodies: &SolverBodies<D>, scene: &mut Scene, h: f32) {
        self.springs.finish_step(bodies, scene, h);
    }
}
