//! Copies on a grid.

use super::Vector;
use crate::grammar::Entry;

#[derive(Clone, Copy)]
pub(crate) struct Repeat {
    count: [u32; 3],
    step: Vector,
    stagger: Vector,
}

impl Repeat {
    pub(crate) fn of(entry: &Entry<'_>) -> Self {
        let Some(grid) = entry.table("repeat") else {
            return Self { count: [1; 3], step: [0.0; 3], stagger: [0.0; 3] };
        };
        let counts: Vec<u32> = grid.or_zero("count");
        let count = [0, 1, 2].map(|axis| counts.get(axis).copied().unwrap_or(1));
        Self { count, step: grid.or_zero("step"), stagger: grid.or_zero("stagger") }
    }

    pub(crate) fn copies(self) -> usize {
        self.count.iter().fold(1, |product, &count| product.saturating_mul(count as usize))
    }

    /// How far each copy lies from the first, with x running fastest.
    pub(super) fn offsets(self) -> impl Iterator<Item = Vector> {
        let [columns, rows, _] = self.count.map(|count| count as usize);
        (0..self.copies()).map(move |copy| {
            let cell = [copy % columns, copy / columns % rows, copy / columns / rows];
            [0, 1, 2].map(|axis| cell[axis] as f32 * self.step[axis] + (cell[1] % 2) as f32 * self.stagger[axis])
        })
    }
}
