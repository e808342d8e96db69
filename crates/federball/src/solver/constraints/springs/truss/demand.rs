//! The substeps that a truss needs, as its last solve shows.

use super::Truss;
use super::member::Member;
use crate::math::{Precise, Vec3};
use crate::solver::bodies::SolverBodies;
use crate::solver::context::Substep;
use crate::solver::tuning::{
    BLOW_PHASE, MEMBER_TURN, MOST_FOR_RECOIL, RECOIL, RIGID_STRETCH, SHOCK_PHASE, TAUTNESS, VISIBLE_SHOCK,
};

/// The substeps a second at which a contact and a truss that pull a ball apart, by `recoil` radii a second, leave little
/// overlap.
fn landing_rate(recoil: f64, substep: &Substep) -> f64 {
    (recoil / f64::from(RECOIL * substep.step.overlap_target))
        .min(f64::from(MOST_FOR_RECOIL * substep.step.accuracy_limit))
}

impl<const D: usize> Truss<D> {
    /// The values hold the solve's changes of velocity.
    pub(super) fn assess(&mut self, bodies: &SolverBodies<D>, substep: &Substep) {
        let h = f64::from(substep.h);
        let turning = (self.turning_rate() / f64::from(MEMBER_TURN)).max(landing_rate(self.recoil(bodies), substep));
        let swinging = (self.nodes.iter().map(|node| node.tautness).fold(0.0, f64::max) / f64::from(TAUTNESS)).sqrt();
        self.rate = turning.max(swinging).max(self.shock_phase(h) / h / f64::from(SHOCK_PHASE)) as f32;
        // A load that has bounced off will be back. If the substep grew meanwhile, each landing would need a relief, which
        // lifts it.
        if substep.step.gravity != Vec3::ZERO {
            let loads = self.members.iter().map(|member| member.load / (member.reach() * member.mass));
            let expecting = (loads.fold(0.0, f64::max) / f64::from(TAUTNESS)).sqrt() as f32;
            self.rate = self.rate.max(expecting.min(MOST_FOR_RECOIL * substep.step.accuracy_limit));
        }
        let is_softened = |member: &&Member<D>| {
            let is_misfit = (member.misfit() + member.excess).abs() > 10.0 * f64::from(RIGID_STRETCH) * member.size;
            member.now.is_taut && (member.now.across > 0.0 || is_misfit)
        };
        self.softened = self.members.iter().filter(is_softened).count();
    }

    /// Raises the rate for what contacts have since done to the members' speeds: a landing, which may start a vibration
    /// that one can see.
    pub fn answer_contacts(&mut self, bodies: &SolverBodies<D>, substep: &Substep) {
        if !self.is_awake(bodies) {
            return;
        }
        for member in self.members.iter().filter(|member| member.now.is_taut) {
            let [a, b] = member.ends.map(|end| bodies.at(end));
            let velocity = Precise::of(bodies.with_sliding(bodies.motion(b).velocity, a, b))
                - Precise::of(bodies.motion(a).velocity);
            let blow = (velocity - member.now.velocity).dot(member.now.direction).abs();
            let radius =
                f64::from(bodies.radius(bodies.at(member.ends[0])).max(bodies.radius(bodies.at(member.ends[1]))));
            if radius > 0.0 {
                self.rate = self.rate.max(landing_rate(blow / radius, substep) as f32);
            }
            let visible = f64::from(VISIBLE_SHOCK) * member.size;
            if blow * blow * member.mass > visible * visible * member.lawful_stiffness {
                self.rate = self.rate.max((member.lawful_stiffness / member.mass).sqrt() as f32 / BLOW_PHASE);
            }
        }
    }

    /// The most radii a second by which the solve has changed a ball's velocity, and so undone a contact's work.
    fn recoil(&self, bodies: &SolverBodies<D>) -> f64 {
        let squared = self.nodes.iter().zip(&self.values).map(|(node, &change)| {
            let radius = f64::from(bodies.radius(bodies.at(node.ball)));
            if radius > 0.0 { change.dot(change) / (radius * radius) } else { 0.0 }
        });
        squared.fold(0.0, f64::max).sqrt()
    }

    /// The radians a second of the taut member that turns fastest.
    fn turning_rate(&self) -> f64 {
        let squared = self.members.iter().filter(|member| member.now.is_taut).map(|member| {
            let across = member.now.velocity.across(member.now.direction);
            across.dot(across) / (member.reach() * member.reach())
        });
        squared.fold(0.0, f64::max).sqrt()
    }

    /// The `ω·h` of the vibration that the change of the tensions belongs to, by Rayleigh's quotient; or zero if that
    /// vibration is too small to see. Gives each member the peak of one that is too fast for the substep.
    fn shock_phase(&mut self, h: f64) -> f64 {
        let change = |member: &Member<D>| member.elastic - member.previous;
        self.sum(|member| member.now.direction * (change(member) * h));
        let kinetic: f64 = self.nodes.iter().zip(&self.values).map(|(node, &push)| push.dot(push) / node.mass).sum();
        let elastic: f64 = self.members.iter().map(|one| change(one) * change(one) / one.lawful_stiffness).sum();
        let phase = if elastic > 0.0 { (kinetic / elastic).sqrt() } else { 0.0 };
        // A blow that starts a vibration of the tension `A` changes the tension by `A·ω·h/(2 + ω²·h²)` at first.
        let amplitude = |member: &Member<D>| change(member) * (2.0 + phase * phase) / phase;
        let is_visible =
            |one: &Member<D>| amplitude(one).abs() > f64::from(VISIBLE_SHOCK) * one.size * one.lawful_stiffness;
        let is_visible = phase > 0.0 && self.members.iter().any(is_visible);
        for member in &mut self.members {
            member.peak = if is_visible && phase > 1.0 { member.previous + amplitude(member) } else { 0.0 };
        }
        if is_visible { phase } else { 0.0 }
    }
}
