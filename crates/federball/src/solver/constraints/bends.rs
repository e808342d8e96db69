//! The forces with which ropes and sheets resist bending.

use crate::math::Vec3;
use crate::model::Model;
use crate::model::bend::Bend;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::tuning::{BENDING_DAMPING, RINGING_PHASE, STEEPEST_BENDING_PHASE};

#[derive(Clone, Default)]
pub(in crate::solver) struct Bends {
    /// Each with a bound on the angular frequency of the fastest vibration of its balls.
    bends: Vec<(Bend, f32)>,
    impulses: Vec<(BodyIndex, Vec3)>,
}

impl Bends {
    pub fn load(&mut self, model: &Model) {
        let bends = model.bends();
        // Gershgorin's bound on `ω²` at each ball.
        let mut squares = vec![0.0; if bends.is_empty() { 0 } else { model.balls.len() }];
        for bend in &bends {
            let levers = levers(bend, model);
            let all: f32 = levers.iter().sum();
            for (ball, lever) in bend.balls.into_iter().zip(levers) {
                squares[ball as usize] += bend.stiffness * lever * all * model.balls.inverse_mass(ball as usize);
            }
        }
        let frequency = |bend: &Bend| bend.balls.iter().map(|&ball| squares[ball as usize]).fold(0.0, f32::max).sqrt();
        self.bends = bends.into_iter().map(|bend| (bend, frequency(&bend))).filter(|bend| bend.1 > 0.0).collect();
    }

    /// A ball of each, and the substeps a second that it needs.
    pub fn rates(&self) -> impl Iterator<Item = (ModelIndex, f32)> {
        self.bends.iter().map(|&(bend, frequency)| (ModelIndex(bend.balls[0]), frequency / RINGING_PHASE))
    }

    /// How many are softer than asked in substeps of length `h`.
    pub fn softened(&self, h: f32) -> usize {
        self.rates().filter(|&(_, rate)| rate * RINGING_PHASE * h > STEEPEST_BENDING_PHASE).count()
    }

    /// Lets them act for `seconds` of a substep of length `h`. All read the velocities before any changes them, or their
    /// damping would answer each other's forces.
    pub fn apply_forces<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, seconds: f32, h: f32) {
        for &(bend, frequency) in &self.bends {
            let balls = bend.balls.map(|ball| bodies.at(ModelIndex(ball)));
            let Some(kink) = bend.kink([1, 2, 3].map(|other| bodies.between(balls[0], balls[other]).resize())) else {
                continue;
            };
            let (mut turning, mut mobility) = (0.0, 0.0);
            for (ball, gradient) in balls.map(|ball| bodies.motion(ball)).into_iter().zip(kink.gradients) {
                turning += gradient.dot(ball.velocity.resize());
                mobility += gradient.length_squared() * ball.inverse_mass;
            }
            // It is no stiffer than the substep can follow, even where its links have become short.
            let followed = frequency.min(STEEPEST_BENDING_PHASE / h);
            let share = followed / frequency;
            let stiffness = (bend.stiffness * share * share).min(0.5 * followed * followed / mobility);
            let torque = stiffness * (kink.angle + turning * BENDING_DAMPING / followed);
            self.impulses.extend(balls.into_iter().zip(kink.gradients.map(|gradient| gradient * (-torque * seconds))));
        }
        self.impulses.drain(..).for_each(|(ball, impulse)| bodies.add_impulse(ball, impulse.resize()));
    }
}

/// The radians by which a unit of each ball's motion can bend it, as it was made.
fn levers(bend: &Bend, model: &Model) -> [f32; 4] {
    let arms = bend.arms_at_rest(model);
    if bend.is_in_rope() {
        let [before, after] = [arms[0], arms[1]].map(|arm| 1.0 / arm.length());
        return [before + after, before, after, 0.0];
    }
    bend.kink(arms).map_or([0.0; 4], |kink| kink.gradients.map(Vec3::length))
}
