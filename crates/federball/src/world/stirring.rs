//! An edit wakes the sleepers that it touches, and no others.

use super::Core;
use crate::math::{Bounds, Tree};
use crate::model::ball::Sleep;
use crate::solver::tuning::ISLAND_GAP;

impl Core {
    /// Wakes the sleepers in a box at the start of the next step.
    pub fn stir(&mut self, bounds: Bounds) {
        if self.report.sleeping > 0 {
            self.stirred.push(bounds);
        }
    }

    /// For a ball that is about to be changed or removed, or was just added. The solver sees to those that move.
    pub fn stir_around(&mut self, index: usize) {
        let (balls, details) = (&self.model.balls, self.model.balls.table.items[index]);
        if details.pinned || details.sleep != Sleep::Awake {
            self.stir(balls.bounds(index).widened(ISLAND_GAP * balls.radii[index]));
        }
    }

    pub(super) fn rouse_stirred(&mut self) {
        if self.stirred.is_empty() {
            return;
        }
        let mut tree = Tree::default();
        tree.plant(&mut Vec::from_iter((0..).zip(self.stirred.drain(..))));
        let balls = &mut self.model.balls;
        for index in 0..balls.len() {
            let mut is_stirred = false;
            if balls.table.items[index].sleep == Sleep::Asleep {
                // A soft body may rest on what touches only the edges between its balls.
                let body = balls.bodies[index].and_then(|body| self.model.bodies.get(body).ok());
                let edges = body.map_or(0.0, |body| 0.5 * body.neighbor_distance);
                let own = balls.bounds(index).widened(2.0 * ISLAND_GAP * balls.radii[index] + edges);
                tree.search(|bounds| bounds.meets(&own), |_| is_stirred = true);
            }
            if is_stirred {
                balls.rouse(index);
            }
        }
    }
}
