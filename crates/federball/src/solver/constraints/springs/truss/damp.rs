//! A truss's part in the coarse damping.
//!
//! A heavy ball on a light truss is held by a contact that one pass hardly damps. That contact can only be given more
//! impulse if the members behind it are too, so a truss that is touched joins the island of what touches it.

use super::Truss;
use crate::math::Vector;
use crate::math::lanes::Row;
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::contacts::{Correction, LoadRows, LoadSums};

impl<const D: usize> Truss<D> {
    /// If contacts have added to the sums of its balls, it adds its members, and calls `join` for pairs that tie all its
    /// balls together. The solve leaves its members no residual, so they have no power.
    pub fn sum_loads(
        &mut self,
        bodies: &SolverBodies<D>,
        sums: &mut PerBody<LoadRows<D>>,
        join: &mut impl FnMut([BodyIndex; 2]),
    ) {
        let is_touched = |ball| LoadSums::from_rows(sums[bodies.at(ball)]).force != Vector::ZERO;
        self.is_touched = self.is_awake(bodies) && self.balls().any(is_touched);
        if !self.is_touched {
            return;
        }
        self.nodes.iter().for_each(|node| join([self.any_ball(), node.ball].map(|ball| bodies.at(ball))));
        for member in &self.members {
            let impulse = member.impulse.rounded();
            let is_inner = member.nodes[0].is_some();
            let moment = if is_inner { 0.5 * impulse.length() * member.now.distance as f32 } else { 0.0 };
            let [pressure, shear] = LoadSums::stress(member.now.direction.rounded(), moment);
            for (end, force) in member.ends.into_iter().zip([impulse, -impulse]).skip(usize::from(!is_inner)) {
                let mut own = LoadSums::from_rows(sums[bodies.at(end)]);
                own.force += force;
                own.pressure += pressure;
                own.shear += shear;
                sums[bodies.at(end)] = own.to_rows();
            }
        }
    }

    /// Lets each member apply the share of its impulse once more that the corrections of its ends say.
    pub fn correct(&mut self, bodies: &mut SolverBodies<D>, corrections: &PerBody<[Row; 1]>) {
        if self.is_touched {
            self.sum(|member| {
                let [a, b] = member.ends.map(|end| Correction::from_row(corrections[bodies.at(end)][0]).extra);
                member.impulse * f64::from(if member.nodes[0].is_some() { 0.5 * (a + b) } else { b })
            });
            self.apply_impulses(bodies);
        }
    }
}
