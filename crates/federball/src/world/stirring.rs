//! An edit wakes the sleepers that it touches, and no others.

use super::Core;
use crate::BallId;
use crate::math::{Bounds, Tree};
use crate::model::balls::{Details, Sleep};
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

    /// Wakes the sleepers that are tied to a driven ball, or in its way for `seconds`.
    pub(super) fn stir_around_driven(&mut self, seconds: f32) {
        let driven = Vec::from_iter(self.model.balls.driven());
        self.model.balls.may_be_driven = !driven.is_empty();
        if driven.is_empty() || self.report.sleeping == 0 {
            return;
        }
        for index in driven {
            let balls = &self.model.balls;
            let reach = balls.velocities.get(index).length() * seconds + ISLAND_GAP * balls.radii[index];
            self.stir(balls.bounds(index).widened(reach));
        }
        self.rouse_partners(|_, details| details.is_driven);
    }

    /// Wakes the sleepers that a spring or a hinge ties to a ball that is `chosen`.
    pub(super) fn rouse_partners(&mut self, chosen: impl Fn(BallId, &Details) -> bool) {
        let model = &self.model;
        let details = |ball| &model.balls.table.items[model.index_of(ball)];
        let ties = model.springs.items.iter().map(|joined| joined.spring.balls).chain(model.hinge_links());
        let partners = ties.filter(|ends| ends.iter().any(|&end| chosen(end, details(end)))).flatten();
        let sleepers = Vec::from_iter(partners.filter(|&ball| details(ball).sleep == Sleep::Asleep));
        sleepers.into_iter().for_each(|ball| self.model.rouse(ball));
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
