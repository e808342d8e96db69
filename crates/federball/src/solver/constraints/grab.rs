//! The pull on a grabbed ball: a critically damped spring, `a = −ω²·x − 2·ω·v`, with a force that walls can stand.

use crate::math::{Vec3, Vector};
use crate::model::{Grab, Model};
use crate::solver::tuning::{GRAB_FREQUENCY, GRAB_REACH};

#[derive(Clone, Copy)]
pub(crate) struct GrabSpring {
    /// Of the ball, or what its rigid body has there, and of all that it must move.
    own_mass: f32,
    mass: f32,
    strongest: f32,
    /// How far it would hang below the target, if the pull did not allow for its weight.
    sag: Vec3,
}

impl GrabSpring {
    /// For the ball at an index of the model.
    pub fn on(model: &Model, index: usize) -> Self {
        let own_mass = model.balls.masses[index];
        let body = model.balls.bodies[index].and_then(|body| model.bodies.get(body).ok());
        let mass =
            body.map_or(own_mass, |body| body.balls.iter().map(|&ball| model.balls.masses[model.index_of(ball)]).sum());
        // The grabs on one body share it.
        let is_fellow = |grab: &&Grab| model.balls.bodies[model.index_of(grab.ball)] == model.balls.bodies[index];
        let hands = body.map_or(1, |_| model.grabs.iter().filter(is_fellow).count()) as f32;
        let own_mass = body
            .filter(|body| body.rigid)
            .map_or(own_mass, |body| (model.least_mass_at(body, index) / hands).max(own_mass));
        let (mass, gravity) = (mass / hands, model.gravity * model.balls.extras(index).gravity_scale);
        let longest = match model.balls.radii[index] {
            0.0 => f32::INFINITY,
            radius => GRAB_REACH * radius * (own_mass / mass).sqrt(),
        };
        let strongest = mass * (GRAB_FREQUENCY * GRAB_FREQUENCY * longest + 2.0 * gravity.length());
        Self { own_mass, mass, strongest, sag: gravity * (1.0 / (GRAB_FREQUENCY * GRAB_FREQUENCY)) }
    }

    /// The mass that it must move over the ball's own, and the strongest acceleration of that mass.
    pub fn limits(&self) -> [f32; 2] {
        [self.mass / self.own_mass, self.strongest / self.mass]
    }

    /// Its impulse in one implicit step, on a ball that is `away` from the target.
    pub fn impulse<const D: usize>(&self, away: Vector<f32, D>, velocity: Vector<f32, D>, h: f32) -> Vector<f32, D> {
        let (stiffness, damping) = (GRAB_FREQUENCY * GRAB_FREQUENCY, GRAB_FREQUENCY * (2.0 + GRAB_FREQUENCY * h));
        let away = away + self.sag.resize();
        let change = (away * stiffness + velocity * damping) * (-h / (1.0 + h * damping * self.mass / self.own_mass));
        change.limited(self.strongest / self.mass * h) * self.mass
    }
}
