//! What soft bodies need beyond springs: gas in balloons, and cells that keep jellies from folding.

use crate::laws::volume;
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::tuning::{FLATTEST_CELL, UNFOLDING};

/// One soft body.
#[derive(Clone, Default)]
struct Inside {
    cells: Vec<([ModelIndex; 4], f32)>,
    /// Only if it holds gas.
    skin: Vec<[ModelIndex; 3]>,
    rest_volume: f32,
    is_strained: bool,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Volumes {
    insides: Vec<Inside>,
    /// The substeps a second that the gas needs.
    pub rate: f32,
}

impl Volumes {
    pub fn load(&mut self, model: &Model) {
        let index = |ball| ModelIndex::new(model.index_of(ball));
        self.insides.resize_with(model.bodies.len(), Inside::default);
        self.rate = 0.0;
        for (inside, body) in self.insides.iter_mut().zip(&model.bodies.items) {
            inside.cells.clear();
            inside.cells.extend(body.cells.iter().map(|cell| (cell.balls.map(index), cell.rest_volume)));
            inside.skin.clear();
            inside.is_strained = false;
            if body.gas > 0.0 {
                inside.skin.extend(body.skin.iter().map(|face| face.map(index)));
                inside.rest_volume = model.rest_volume(body);
                // The gas is a spring on the whole skin, and it stretches the skin, which then vibrates like a string.
                let mass: f32 = body.balls.iter().map(|&ball| model.balls.masses[model.index_of(ball)]).sum();
                let size = libm::powf(inside.rest_volume.abs(), 1.0 / model.dimensions as f32);
                let across = libm::powf(body.balls.len() as f32, 1.0 / (model.dimensions - 1) as f32);
                self.rate = self.rate.max((body.gas / mass).sqrt() / size * (8.0 + across));
            }
        }
    }

    /// By its place among the model's bodies.
    pub fn mark_strained(&mut self, body: u32) {
        self.insides[body as usize].is_strained = true;
    }

    /// Lets the gas push for `seconds`.
    pub fn apply_forces<const D: usize>(&self, bodies: &mut SolverBodies<D>, model: &Model, seconds: f32) {
        for (inside, body) in self.insides.iter().zip(&model.bodies.items).filter(|(inside, _)| !inside.skin.is_empty())
        {
            let origin = bodies.at(inside.skin[0][0]);
            let corners = |bodies: &SolverBodies<D>, face: [ModelIndex; 3]| {
                face.map(|index| bodies.between(origin, bodies.at(index)).resize())
            };
            let enclosed = inside.skin.iter().map(|&face| volume::simplex(corners(bodies, face), D).0).sum();
            let pressure = volume::pressure(body.gas, enclosed, inside.rest_volume);
            for &face in &inside.skin {
                let push = volume::face_push(corners(bodies, face), D).resize() * (pressure * seconds);
                face[..D].iter().for_each(|&index| bodies.add_impulse(bodies.at(index), push));
            }
        }
    }

    pub fn solve<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, h: f32) {
        for inside in &mut self.insides {
            if std::mem::take(&mut inside.is_strained) {
                for &(corners, rest_volume) in &inside.cells {
                    unfold(bodies, corners.map(|index| bodies.at(index)), rest_volume, h);
                }
            }
        }
    }
}

/// The one-sided constraint `V/V₀ ≥ FLATTEST_CELL` on a cell, solved for the velocities.
#[inline]
fn unfold<const D: usize>(bodies: &mut SolverBodies<D>, corners: [BodyIndex; 4], rest_volume: f32, h: f32) {
    let (size, [b, c, d]) =
        volume::simplex([1, 2, 3].map(|corner| bodies.between(corners[0], corners[corner]).resize()), D);
    let room = size / rest_volume - FLATTEST_CELL;
    if !(f32::MIN..0.5).contains(&room) {
        return;
    }
    let gradients: [Vector<f32, D>; 4] =
        [Vec3::ZERO - b - c - d, b, c, d].map(|gradient| gradient.resize() * (1.0 / rest_volume));
    let mut growth = room / h * if room > 0.0 { 1.0 } else { UNFOLDING };
    let mut mobility = 0.0;
    let mut lightest = 0.0f32;
    for (&corner, gradient) in corners.iter().zip(gradients).take(D + 1) {
        let ball = bodies.motion(corner);
        growth += gradient.dot(ball.velocity);
        mobility += gradient.length_squared() * ball.inverse_mass;
        lightest = lightest.max(if ball.activity.is_awake() { ball.inverse_mass } else { 0.0 });
    }
    if growth < 0.0 && lightest > 0.0 {
        // A cell crushed to a line has hardly any gradient, and must not be answered with a huge impulse.
        let side = if D == 2 { rest_volume.abs().sqrt() } else { libm::cbrtf(rest_volume.abs()) };
        let impulse = -growth / mobility.max(0.01 * lightest / (side * side));
        corners
            .iter()
            .zip(gradients)
            .take(D + 1)
            .for_each(|(&corner, gradient)| bodies.add_impulse(corner, gradient * impulse));
    }
}
