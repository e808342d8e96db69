//! The impulses of a truss: `(M + Σ c·n·nᵀ)·Δv = Σ ±(λ₀ − λ)`, where a member's impulse would be `λ₀` at the present
//! velocities, grows by `c` for each unit of speed, and has been `λ` so far.

use super::member::Member;
use super::{Node, Truss};
use crate::math::{Coupling, Precise};
use crate::solver::tuning::{STABLE_TAUTNESS, SWING_PASSES, SWING_TOLERANCE, TAUTENING_PASSES};

impl<const D: usize> Truss<D> {
    pub(super) fn factor(&mut self, mass: fn(&Node) -> f64, coupling: impl Fn(&Member<D>) -> Coupling<D>) {
        self.factors.reset(&self.pattern, self.nodes.iter().map(mass));
        self.members.iter().for_each(|member| self.factors.couple(member.nodes, member.entry, coupling(member)));
        self.factors.factor(&self.pattern);
    }

    /// Gives each member its impulse, and leaves the nodes' changes of velocity in the values.
    pub(super) fn find_impulses(&mut self, h: f64) {
        let (mut is_factored, mut swing_passes, mut string_passes, mut is_damped) = (false, 1, 0, false);
        loop {
            if !is_factored {
                self.factor(|node| node.mass, |member| member.now.coupling());
            }
            self.sum(|member| member.impulse_at(Precise::ZERO, h) - member.impulse);
            self.factors.solve(&self.pattern, &mut self.values);
            is_factored = !self.revise_strings(string_passes < TAUTENING_PASSES, h);
            if !is_factored {
                string_passes += 1;
            } else if !is_damped && self.damp_swinging(h) {
                (is_factored, is_damped) = (false, true);
            } else if swing_passes < SWING_PASSES && self.revise_swings(h) {
                swing_passes += 1;
            } else {
                break;
            }
        }
        self.members.iter_mut().for_each(|member| member.accept(member.difference(&self.values), h));
    }

    /// Slackens the strings that would push and, if it `may_tauten`, takes in those that would pull. Returns whether any
    /// has changed.
    fn revise_strings(&mut self, may_tauten: bool, h: f64) -> bool {
        let mut has_changed = false;
        for member in self.members.iter_mut().filter(|member| member.is_string && member.is_whole) {
            let tension = member.tension_at(member.difference(&self.values), h);
            let is_taut = if member.now.is_taut { tension >= 0.0 } else { may_tauten && tension > 0.0 };
            has_changed |= std::mem::replace(&mut member.now.is_taut, is_taut) != is_taut;
        }
        has_changed
    }

    /// Sets each node's tautness. Where the substep cannot follow its swinging, the rest of the geometric stiffness `T/l`
    /// is taken implicitly (Tournier and others 2015). Returns whether that is so anywhere.
    fn damp_swinging(&mut self, h: f64) -> bool {
        let stiffness = |member: &Member<D>| {
            let tension = member.tension_at(member.difference(&self.values), h);
            if member.now.is_taut { tension.abs() / member.reach() } else { 0.0 }
        };
        self.nodes.iter_mut().for_each(|node| node.tautness = 0.0);
        for member in &self.members {
            let stiffness = stiffness(member);
            for node in member.nodes.into_iter().flatten() {
                let node = &mut self.nodes[node as usize];
                node.tautness += stiffness / node.mass;
            }
        }
        let stable = f64::from(STABLE_TAUTNESS) / (h * h);
        if self.nodes.iter().all(|node| node.tautness <= stable) {
            return false;
        }
        for member in &mut self.members {
            let tautness = member.nodes.into_iter().flatten().map(|node| self.nodes[node as usize].tautness);
            let followed = stable / tautness.fold(stable, f64::max);
            member.now.across = (1.0 - followed) * stiffness(member) * h * h;
            member.now.followed = followed;
            member.now.swing *= followed;
        }
        true
    }

    /// Takes the swings at the new velocities, if they differ much from those that the solve assumed.
    fn revise_swings(&mut self, h: f64) -> bool {
        let swing = |member: &Member<D>| member.now.swing_at(member.now.velocity + member.difference(&self.values), h);
        let differs = |member: &Member<D>| {
            (swing(member) - member.now.swing).abs() * h > f64::from(SWING_TOLERANCE) * member.size
        };
        let is_off = self.members.iter().any(differs);
        if is_off {
            self.members.iter_mut().for_each(|member| member.now.swing = swing(member));
        }
        is_off
    }
}
