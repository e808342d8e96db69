//! Removes the misfits that reliefs, walls, edits and rounding leave in a truss.
//!
//! The balls are moved, with no change of velocity, by the `s` that makes `Σ s² + Σ w·(misfit + n·Δs)²` least, for
//! a very large weight `w`. Like a relief, that treats all masses as equal. What no move can remove, as in a rope that is too short for its pins, becomes stretch.

use super::Truss;
use super::member::Member;
use crate::math::{Coupling, Precise};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::constraints::ringing_limit;
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::{
    LONGEST_REALIGNMENT, PRESTRESS_RATE, REALIGNMENT_WEIGHT, SMALL_MISFIT, STUBBORN_MISFIT, TAUTNESS,
};

impl<const D: usize> Member<D> {
    fn weight(&self) -> f64 {
        if self.now.is_taut { REALIGNMENT_WEIGHT.into() } else { 0.0 }
    }

    /// The tension in a chain of such members that `rate` substeps a second can follow.
    fn bearable(&self, rate: f64) -> f64 {
        0.5 * f64::from(TAUTNESS) * self.mass * self.reach() * rate * rate
    }

    /// What it carries in the place of a tension that is not bearable.
    fn token_tension(&self, rate: f64) -> f64 {
        self.bearable(rate / f64::from(PRESTRESS_RATE))
    }

    /// What the nodes' `shifts` leave of its misfit.
    fn misfit_after(&self, shifts: &[Precise<D>]) -> f64 {
        self.misfit() + self.difference(shifts).dot(self.now.direction)
    }
}

impl<const D: usize> Truss<D> {
    pub(super) fn realign(
        &mut self,
        bodies: &mut SolverBodies<D>,
        scene: &Scene,
        substep: &Substep,
        jerked: &mut Vec<BodyIndex>,
    ) {
        let rate = f64::from(ringing_limit(&scene.model.settings, scene.seconds));
        self.recall_excess(rate);
        if !self.members.iter().any(|one| one.now.is_taut && one.misfit().abs() > f64::from(SMALL_MISFIT) * one.size) {
            return;
        }
        // Without its geometric stiffness a large misfit would overshoot sideways.
        self.factor(
            |_| 1.0,
            |one| Coupling {
                direction: one.now.direction,
                along: one.weight(),
                across: one.weight() * one.misfit().abs() / one.reach(),
            },
        );
        self.sum(|member| member.now.direction * (member.weight() * member.misfit()));
        self.factors.solve(&self.pattern, &mut self.values);

        let share = self.share_to_move(bodies);
        if self.is_stubborn() {
            self.add_stretch(rate);
        }
        for (node, &shift) in self.nodes.iter().zip(&self.values) {
            let body = bodies.at(node.ball);
            let mut motion = bodies.motion(body);
            motion.shift = (Precise::of(motion.shift) + shift * share).rounded();
            bodies.set_motion(body, motion);
        }
        self.note_jerks(bodies, share / f64::from(LONGEST_REALIGNMENT), jerked);
        for member in &mut self.members {
            member.measure(bodies, scene.model, substep);
            member.linearize(substep.h.into());
        }
    }

    /// Whether the shifts leave nearly all of the misfits.
    fn is_stubborn(&self) -> bool {
        let total = |misfit: &dyn Fn(&Member<D>) -> f64| -> f64 {
            self.members.iter().map(|member| member.weight() * misfit(member) * misfit(member)).sum()
        };
        total(&|member| member.misfit_after(&self.values)) > f64::from(STUBBORN_MISFIT) * total(&Member::misfit)
    }

    /// The share of the shifts that takes no ball through a wall or a skin, and turns no member far.
    fn share_to_move(&self, bodies: &SolverBodies<D>) -> f64 {
        let squared = |way: Precise<D>, size: f64| if size > 0.0 { way.dot(way) / (size * size) } else { 0.0 };
        let balls = self.nodes.iter().zip(&self.values);
        let moves = balls.map(|(node, &shift)| squared(shift, bodies.radius(bodies.at(node.ball)).into()));
        let turns = self.members.iter().map(|member| squared(member.difference(&self.values), member.reach()));
        (f64::from(LONGEST_REALIGNMENT) / moves.chain(turns).fold(0.0, f64::max).sqrt()).min(1.0)
    }

    /// Turns the misfits that the shifts leave into stretch. If that would take far more than `rate` substeps a second,
    /// the members are only made taut and are let off the rest. Rods that do not quite fit would otherwise cost the most.
    fn add_stretch(&mut self, rate: f64) {
        let left = |one: &Member<D>| if one.now.is_taut { one.misfit_after(&self.values) } else { 0.0 };
        let lawful = |one: &Member<D>| (one.stretch + left(one) * one.lawful_stiffness).abs();
        let is_bearable =
            |one: &Member<D>| lawful(one) <= one.bearable(rate * f64::from(PRESTRESS_RATE)).max(one.stretch.abs());
        let mut share = 1.0f64;
        if !self.members.iter().all(is_bearable) {
            for member in self.members.iter().filter(|member| left(member) != 0.0) {
                let gain = left(member) * member.now.stiffness;
                share = share.min((member.token_tension(rate) - member.stretch * gain.signum()).max(0.0) / gain.abs());
            }
        }
        for member in &mut self.members {
            let left = left(member);
            member.excess += (1.0 - share) * left;
            member.stretch += share * left * member.now.stiffness;
            member.previous += share * left * member.now.stiffness;
        }
    }

    /// Makes the members' excess a misfit again, once nothing holds them at it any more.
    fn recall_excess(&mut self, rate: f64) {
        let is_held = |one: &Member<D>| {
            one.is_whole && one.excess != 0.0 && one.stretch * one.excess.signum() > 0.25 * one.token_tension(rate)
        };
        if !self.members.iter().any(is_held) {
            self.members.iter_mut().for_each(|member| member.excess = 0.0);
        }
    }
}
