//! The stabilization term: `−min(s·|e|, 1)·S` on each end of a spring, with `S` the elastic forces of its other springs.

use super::link::Link;
use super::solve::SpringGraph;
use crate::laws::spring;
use crate::math::Vector;
use crate::model::Model;
use crate::solver::bodies::{PerBody, SolverBodies};
use crate::solver::context::Substep;

#[derive(Clone, Default)]
pub(super) struct Stabilization<const D: usize> {
    /// The sum of the elastic forces on each body.
    forces: PerBody<Vector<f32, D>>,
}

impl<const D: usize> Stabilization<D> {
    /// Applies the term for `seconds`. The links come in the order of their bodies.
    pub fn apply<'a>(
        &mut self,
        links: impl Iterator<Item = &'a Link> + Clone,
        graph: &SpringGraph<D>,
        bodies: &mut SolverBodies<D>,
        model: &Model,
        seconds: f32,
        substep: &Substep,
    ) {
        // The elongation, and each end with the elastic force on it.
        let measure = |link: &Link, bodies: &SolverBodies<D>| {
            let (joined, [a, b]) = (link.joined(model), link.ends.map(|end| bodies.at(end)));
            let between = bodies.between(a, b);
            let elongation = between.length() - joined.rest_length(substep.time());
            let tension = if link.is_rigid {
                graph.tension(link.slot) * link.mass / substep.h
            } else {
                spring::tension(&joined.spring, elongation)
            };
            let force = between.direction().filter(|_| !joined.broken).unwrap_or_default() * tension;
            (elongation, [(a, force), (b, -force)])
        };
        self.forces.reset(bodies.len(), Vector::ZERO);
        for (end, force) in links.clone().flat_map(|link| measure(link, bodies).1) {
            self.forces[end] += force;
        }
        for link in links {
            let (elongation, ends) = measure(link, bodies);
            let share = spring::stabilized_share(&link.joined(model).spring, elongation);
            for (end, force) in ends {
                bodies.add_impulse(end, (force - self.forces[end]) * (share * seconds));
            }
        }
    }
}
