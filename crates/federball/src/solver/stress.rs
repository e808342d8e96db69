//! The stress in a periodic box, by the virial theorem (Irving and Kirkwood 1950):
//! `σ·V = Σ m·u⊗u + Σ J⊗d / t`, with each ball's velocity `u` relative to the flow, and each impulse `J` on a ball that
//! lies `d` away from the one that gave it, during the time `t`.

use crate::math::Vector;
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
        let unsheared = |index: usize| balls.velocities.get(index) - model.flow_at(balls.positions.get(index));
        let weighted =
            |axis: usize| free().map(|index| f64::from(balls.masses[index] * unsheared(index)[axis])).sum::<f64>();
        let mass: f64 = free().map(|index| f64::from(balls.masses[index])).sum();
        let drift = Vector([0, 1, 2].map(|axis| (weighted(axis) / mass) as f32));
        let mut motion = Self::default();
        free().for_each(|index| motion.add((unsheared(index) - drift) * balls.masses[index], unsheared(index) - drift));

        let volume: f64 = periodic.size().0[..model.dimensions].iter().copied().map(f64::from).product();
        let part = |row: usize, column: usize| {
            let impulses = 0.5 * (self.0[row][column] + self.0[column][row]);
            ((motion.0[row][column] + impulses / f64::from(seconds)) / volume) as f32
        };
        model.stress = [0, 1, 2].map(|row| [0, 1, 2].map(|column| part(row, column)));
    }
}
