//! What soft bodies need beyond springs: gas in balloons, and cells that keep jellies from folding.

use crate::laws::volume;
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::tuning::{CELL_STRENGTH, FLATTEST_CELL, UNFOLDING, UNFOLDING_ONSET};

/// A triangle or a tetrahedron of a jelly. In 2D the fourth corner is not used.
#[derive(Clone, Copy)]
struct Cell {
    corners: [ModelIndex; 4],
    rest_volume: f32,
}

/// The one-sided constraint `V/V₀ ≥ FLATTEST_CELL` on a cell, as it is now.
struct Flatness<const D: usize> {
    corners: [BodyIndex; 4],
    /// `V/V₀ − FLATTEST_CELL`.
    room: f32,
    /// How that changes with each corner.
    gradients: [Vector<f32, D>; 4],
    /// About the length of an edge at rest.
    side: f32,
}

/// One soft body.
#[derive(Clone, Default)]
struct Inside {
    cells: Vec<Cell>,
    /// Only if it holds gas.
    skin: Vec<[ModelIndex; 3]>,
    rest_volume: f32,
    /// That of its stiffest spring.
    stiffness: f32,
    is_strained: bool,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Volumes {
    insides: Vec<Inside>,
    /// The cells that the last solve found too flat.
    flattened: Vec<Cell>,
    /// The substeps a second that the gas needs.
    pub rate: f32,
}

impl Volumes {
    pub fn load(&mut self, model: &Model) {
        let index = |ball| ModelIndex::new(model.index_of(ball));
        self.insides.resize_with(model.bodies.len(), Inside::default);
        self.flattened.clear();
        self.rate = 0.0;
        for (inside, body) in self.insides.iter_mut().zip(&model.bodies.items) {
            inside.cells.clear();
            inside.cells.extend(
                body.cells.iter().map(|cell| Cell { corners: cell.balls.map(index), rest_volume: cell.rest_volume }),
            );
            inside.skin.clear();
            inside.stiffness = 0.0;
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
        for joined in &model.springs.items {
            let body = model.balls.bodies[model.index_of(joined.spring.balls[0])];
            if let Some(inside) = body.and_then(|body| model.bodies.find(body)).map(|index| &mut self.insides[index]) {
                inside.stiffness = inside.stiffness.max(joined.typical_stiffness());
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

    /// Keeps the cells of strained jellies from getting flatter than they may.
    pub fn solve<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, h: f32) {
        self.flattened.clear();
        for inside in &mut self.insides {
            if std::mem::take(&mut inside.is_strained) {
                for &cell in &inside.cells {
                    let Some(flatness) = Flatness::of(cell, bodies) else { continue };
                    let holds = flatness.solve(bodies, inside.stiffness, h);
                    if holds && flatness.room < -UNFOLDING_ONSET {
                        self.flattened.push(cell);
                    }
                }
            }
        }
    }

    /// For each of the model's bodies, that of its stiffest spring.
    pub fn stiffnesses(&self) -> impl Iterator<Item = f32> {
        self.insides.iter().map(|inside| inside.stiffness)
    }

    pub fn is_any_flattened(&self) -> bool {
        !self.flattened.is_empty()
    }

    /// Unfolds the cells that are too flat, by a share of their shortfall.
    pub fn relieve<const D: usize>(&self, bodies: &mut SolverBodies<D>) {
        for &cell in &self.flattened {
            if let Some(flatness) = Flatness::of(cell, bodies) {
                flatness.relieve(bodies);
            }
        }
    }
}

impl<const D: usize> Flatness<D> {
    /// Only for a cell that is anywhere near too flat.
    #[inline]
    fn of(Cell { corners, rest_volume }: Cell, bodies: &SolverBodies<D>) -> Option<Self> {
        let corners = corners.map(|corner| bodies.at(corner));
        let edges = [1, 2, 3].map(|corner| bodies.between(corners[0], corners[corner]).resize());
        let (size, [b, c, d]) = volume::simplex(edges, D);
        let room = size / rest_volume - FLATTEST_CELL;
        (f32::MIN..0.5).contains(&room).then(|| {
            let gradients = [Vec3::ZERO - b - c - d, b, c, d].map(|gradient| gradient.resize() * (1.0 / rest_volume));
            let side = if D == 2 { rest_volume.abs().sqrt() } else { libm::cbrtf(rest_volume.abs()) };
            Self { corners, room, gradients, side }
        })
    }

    /// A cell crushed to a line has hardly any gradient, and must not be answered with a huge push.
    fn least_gradient_squared(&self) -> f32 {
        0.01 / (self.side * self.side)
    }

    fn corners(&self) -> impl Iterator<Item = (BodyIndex, Vector<f32, D>)> + use<D> {
        self.corners.into_iter().zip(self.gradients).take(D + 1)
    }

    /// As a speculative contact: the impulse that makes `Σ ∇C·v + max(C, 0)/h` zero, if it is negative. Returns whether
    /// the cell is strong enough for that, with springs of the given stiffness.
    fn solve(&self, bodies: &mut SolverBodies<D>, stiffness: f32, h: f32) -> bool {
        let mut growth = self.room.max(0.0) / h;
        let mut mobility = 0.0;
        let mut lightest = 0.0f32;
        for (corner, gradient) in self.corners() {
            let ball = bodies.motion(corner);
            growth += gradient.dot(ball.velocity);
            mobility += gradient.length_squared() * ball.inverse_mass;
            lightest = lightest.max(if ball.activity.is_awake() { ball.inverse_mass } else { 0.0 });
        }
        if growth >= 0.0 || lightest == 0.0 {
            return true;
        }
        let needed = -growth / mobility.max(lightest * self.least_gradient_squared());
        let strongest = CELL_STRENGTH * stiffness * self.side * self.side * h;
        self.corners().for_each(|(corner, gradient)| bodies.add_impulse(corner, gradient * needed.min(strongest)));
        needed <= strongest
    }

    fn relieve(&self, bodies: &mut SolverBodies<D>) {
        let growth: f32 = self.corners().map(|(corner, gradient)| gradient.dot(bodies.relief(corner).shift)).sum();
        let free = self.corners().filter(|&(corner, _)| bodies.activity(corner).is_awake());
        let mobility: f32 = free.map(|(_, gradient)| gradient.length_squared()).sum();
        let push = (-UNFOLDING * self.room - growth).max(0.0) / mobility.max(self.least_gradient_squared());
        self.corners().for_each(|(corner, gradient)| bodies.add_relief(corner, gradient * push));
    }
}
