//! Hinges between balls and bodies. Each gives the impulse after which its anchors will meet again at the end of the
//! substep (SHAKE: Ryckaert and others 1977), which keeps energy. Its last force is its warm start.

mod link;
mod party;

use self::link::Link;
use crate::model::Model;
use crate::solver::bodies::SolverBodies;
use crate::solver::context::Substep;
use crate::solver::rigid::Clumps;
use crate::solver::tuning::HINGE_ROUNDS;

#[derive(Clone, Default)]
pub(in crate::solver) struct Hinges {
    /// One for each of the model's.
    links: Vec<Link>,
    /// The substeps a second that they last needed.
    pub rate: f32,
}

impl Hinges {
    pub fn begin_step<const D: usize>(&mut self, bodies: &SolverBodies<D>, model: &Model) {
        self.links = model.hinges.items.iter().map(|&hinged| Link::new(hinged, bodies, model)).collect();
    }

    fn awake(&mut self) -> impl Iterator<Item = &mut Link> {
        self.links.iter_mut().filter(|link| link.is_awake())
    }

    /// Turns their frames on by a substep, before the bodies move.
    pub fn integrate<const D: usize>(&mut self, bodies: &SolverBodies<D>, h: f32) {
        self.awake().for_each(|link| link.integrate(bodies, h.into()));
    }

    /// Closes their misfits, after the bodies have moved.
    pub fn relieve<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, clumps: &mut Clumps, substep: &Substep) {
        for link in self.awake() {
            link.follow(bodies);
            link.relieve(bodies, clumps);
        }
        if self.awake().next().is_some() {
            bodies.check_margins(substep);
        }
    }

    /// Applies `share` of a substep of their last forces, and then all of the change in those.
    pub fn apply_forces<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, share: f32, substep: &Substep) {
        let h = f64::from(substep.h);
        self.links.iter_mut().for_each(|link| link.note_waking(bodies));
        for link in self.awake() {
            link.follow(bodies);
            link.warm_start(bodies, share.into(), h);
        }
        for round in 0..HINGE_ROUNDS {
            if self.awake().map(|link| link.solve(round, bodies, h)).filter(|&has_changed| has_changed).count() == 0 {
                break;
            }
        }
        let rate = self.awake().map(|link| link.rate(bodies)).fold(0.0, f64::max);
        self.rate = (rate as f32).min(substep.step.accuracy_limit);
    }

    /// Writes their frames, positions and loads to the model.
    pub fn finish_step(&self, model: &mut Model) {
        model.hinges.items.iter_mut().zip(&self.links).for_each(|(hinged, link)| *hinged = link.hinged);
    }
}
