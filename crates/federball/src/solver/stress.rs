//! The stress in a periodic box, by the virial theorem (Irving and Kirkwood 1950):
//! `σ·V = Σ m·u⊗u + Σ J⊗d / t`, with each ball's velocity `u` relative to the flow, and each impulse `J` on a ball that
//! lies `d` away from the one that gave it, during the time `t`.

use super::bodies::{BodyIndex, SolverBodies};
use super::context::Scene;
use crate::BallId;
use crate::math::Vector;
use crate::measure::{Moment, moment};
use crate::model::Model;

/// A sum of outer products.
#[derive(Clone, Copy, Default)]
pub(super) struct Virial(pub [[f64; 3]; 3]);

impl Virial {
    #[inline]
    pub fn add<const D: usize>(&mut self, impulse: Vector<f32, D>, between: Vector<f32, D>) {
        for row in 0..D {
            (0..D).for_each(|column| self.0[row][column] += f64::from(impulse[row]) * f64::from(between[column]));
        }
    }

    /// Sets the model's stress, after a step of `seconds` with these impulses. The flow is the shear and the mean drift.
    pub fn report(self, model: &mut Model, seconds: f32) {
        let Some(periodic) = model.periodic else { return };
        let balls = &model.balls;
        let free = || (0..balls.len()).filter(|&index| !balls.table.items[index].pinned);
        let (drift, mut motion) = (model.drift(), Self::default());
        for index in free() {
            let velocity = model.unsheared(index) - drift;
            motion.add(velocity * balls.masses[index], velocity);
        }

        let volume: f64 = periodic.size().0[..model.dimensions].iter().copied().map(f64::from).product();
        let part = |row: usize, column: usize| {
            let impulses = 0.5 * (self.0[row][column] + self.0[column][row]);
            ((motion.0[row][column] + impulses / f64::from(seconds)) / volume) as f32
        };
        model.stress = [0, 1, 2].map(|row| [0, 1, 2].map(|column| part(row, column)));
    }
}

/// What the impacts of one step add to the stress of each ball.
#[derive(Clone, Default)]
pub(super) struct ImpactMoments {
    /// By the balls' places in the model, with their ids since an edit changes those. Empty until the first impact.
    sums: Vec<Option<(BallId, Moment)>>,
    seconds: f32,
    /// The time at which the step ends.
    end: f64,
}

impl ImpactMoments {
    pub fn begin_step(&mut self, scene: &Scene) {
        self.sums.clear();
        (self.seconds, self.end) = (scene.seconds, scene.end);
    }

    /// For either party of an `impulse` that is positive along the `normal`.
    #[inline]
    pub fn add<const D: usize>(
        &mut self,
        body: BodyIndex,
        [impulse, normal]: [Vector<f32, D>; 2],
        bodies: &SolverBodies<D>,
    ) {
        self.sums.resize(bodies.len(), None);
        let (_, sum) = self.sums[bodies.model_indices[body].get()].get_or_insert((bodies.ids[body], Moment::ZERO));
        *sum += moment(impulse.resize(), (normal * bodies.radius(body)).resize());
    }

    /// The means over the step, if that is the last one that the model took.
    pub fn means(&self, model: &Model) -> impl Iterator<Item = (BallId, Moment)> {
        let sums = if self.end == model.time { &self.sums[..] } else { &[] };
        sums.iter().flatten().map(|&(ball, sum)| (ball, sum * (1.0 / self.seconds)))
    }
}
