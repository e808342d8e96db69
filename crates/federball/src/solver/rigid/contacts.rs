//! The solve of the contacts that have a rigid body for a party, one by one and with their true effective masses.

use super::RigidBodies;
use crate::laws::contact::{CachedContact, buckling_load, solve_rolling};
use crate::laws::rigid::{Mobility, RigidContact};
use crate::math::{DVec3, Real, Spin, Vector};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::{BallBall, ContactStats, Contacts, ObstacleContact};
use crate::solver::context::{Scene, Substep};
use crate::solver::graph::Slot;
use crate::solver::tuning::{RIGID_JOLT, RIGID_ROUNDS};

/// Whether a change of a contact's impulse changes the way of its parties by much.
fn is_jolt<const D: usize>(contact: &RigidContact<D>, mobility: &Mobility, change: Vector<f32, D>, h: f32) -> bool {
    change.length() * contact.mass_ratio(mobility) * h > RIGID_JOLT * contact.point.radius
}

impl RigidBodies {
    /// Gives a body impulses per `mass`, which become part of its warm start.
    #[inline]
    fn apply<const D: usize>(
        &mut self,
        body: BodyIndex,
        impulses @ [linear, angular]: [Vector<f32, D>; 2],
        mass: f32,
        bodies: &mut SolverBodies<D>,
    ) {
        let mut motion = bodies.motion(body);
        if motion.activity.is_awake() {
            motion.apply_impulse(linear, angular, mass);
            bodies.set_motion(body, motion);
            self.clumps.push(body, impulses, mass, bodies);
        }
    }

    /// Follows the pass over all pairs, which has taken a clump's ball for a lone one. That has loaded the same pairs
    /// as the true mass would, but by too little.
    pub fn solve_pairs<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        substep: &Substep,
    ) {
        if self.clumps.is_empty() {
            return;
        }
        let pairs = &mut contacts.pairs;
        let added = pairs.overflow_slots[self.known_overflow..].iter();
        let has_member = |slot: &&_| pairs.bodies(**slot).iter().any(|&body| self.clumps.of(body, bodies).is_some());
        self.pairs.extend(added.filter(has_member));
        self.known_overflow = pairs.overflow_slots.len();

        self.clumps.gather(bodies);
        self.clumps.all.iter_mut().for_each(|clump| clump.unsettled_until = 0);
        self.stacked.clear();
        for number in 0..self.pairs.len() {
            let slot = self.pairs[number];
            if !pairs.is_loaded(slot) {
                continue;
            }
            let pair @ [a, b] = pairs.bodies(slot);
            if bodies.activity(a).is_solved_with(bodies.activity(b)) {
                self.solve_pair(slot, 0, bodies, pairs, substep);
                if !pair.into_iter().any(|body| self.clumps.is_lone(body, bodies)) {
                    self.stacked.push(slot);
                }
            }
        }
        self.clumps.scatter(bodies);
    }

    fn solve_pair<const D: usize>(
        &mut self,
        slot: Slot,
        round: u32,
        bodies: &mut SolverBodies<D>,
        pairs: &mut BallBall<D>,
        substep: &Substep,
    ) {
        let (last, [a, b]) = (pairs.impulse(slot), pairs.bodies(slot));
        let bend = (0.5 * substep.h).only(last.is_closed);
        let contact = pairs.rigid_contact(slot, &[a, b].map(|body| self.clumps.motion(body, bend, bodies)), substep.h);
        let normal = contact.point.normal;
        let mobility = {
            let (of_a, of_b) = (self.clumps.response(a, normal, bodies), self.clumps.response(b, -normal, bodies));
            Mobility::of(normal, |impulse| of_a(impulse) + of_b(impulse))
        };
        let impulse = substep.soften(contact.solve(&last, &mobility, substep.closing_gap(), substep.h), &last);
        pairs.set_impulse(slot, impulse);
        let (linear, angular) = (impulse.linear - last.linear, last.angular - impulse.angular);
        self.apply(a, [-linear, angular], contact.mass, bodies);
        self.apply(b, [linear, angular], contact.mass, bodies);
        if is_jolt(&contact, &mobility, linear, substep.h) {
            [a, b].into_iter().for_each(|body| self.clumps.unsettle(body, round, bodies));
        }
    }

    /// Solves the contacts that the pass over the obstacles has left to it.
    ///
    /// The contacts of one clump all act on each other, and after a jolt one pass leaves so much unsolved that a crate
    /// would bounce. So those of a jolted clump with others and with obstacles get more rounds.
    pub fn solve_obstacles<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        scene: &mut Scene,
        substep: &Substep,
    ) {
        if self.is_empty() {
            return;
        }
        let Contacts { pairs, obstacles, .. } = contacts;
        for round in 0..if substep.firmness < 1.0 { 1 } else { RIGID_ROUNDS } {
            for number in (0..self.stacked.len()).filter(|_| round > 0) {
                let slot = self.stacked[number];
                if pairs.bodies(slot).into_iter().any(|body| self.clumps.is_unsettled(body, round, bodies)) {
                    self.solve_pair(slot, round, bodies, pairs, substep);
                }
            }
            for &(place, cooldown) in &obstacles.deferred {
                let contact = &mut obstacles.contacts[place];
                if (round == 0 || self.clumps.is_unsettled(contact.body, round, bodies))
                    && self.solve_obstacle(contact, cooldown, bodies, scene, substep)
                {
                    self.clumps.unsettle(contact.body, round, bodies);
                }
            }
            if self.clumps.all.iter().all(|clump| clump.unsettled_until <= round) {
                break;
            }
        }
        self.clumps.scatter(bodies);
        self.mechanisms.iter().for_each(|mechanism| mechanism.publish(scene));
        let load =
            obstacles.deferred.iter().map(|&(place, _)| obstacles.contacts[place].stats.load).fold(0.0, f32::max);
        let rate = self.mechanisms.iter().map(|it| it.rate).fold(self.clumps.rate(bodies, scene.model), f32::max);
        self.stats =
            ContactStats { load, motion_rate: rate.min(substep.step.accuracy_limit), ..ContactStats::default() };
    }

    /// Returns whether it was a jolt.
    fn solve_obstacle<const D: usize>(
        &mut self,
        contact: &mut ObstacleContact<D>,
        impact_cooldown: f32,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        substep: &Substep,
    ) -> bool {
        let (body, last, normal) = (contact.body, contact.cached, contact.normal);
        let ball = self.clumps.motion(body, (0.5 * substep.h).only(last.impulse.is_closed), bodies);
        let (mass, radius, friction) = (1.0 / ball.inverse_mass, bodies.radius(body), contact.surface.friction);
        let point = contact.point(&ball, bodies, scene, substep);
        let rigid = RigidContact { point, mass, friction, rims: ball.rim, impact_cooldown };
        let place = self.mechanism_of(contact.wall.obstacle);
        let passed_on = |rigid: &Self, place: usize, next: &CachedContact<f32, D>, bodies: &SolverBodies<D>| {
            let [next, last] = [next, &last].map(|cached| rigid.mechanisms[place].share_of(cached, body, bodies));
            (next - last) * f64::from(mass)
        };

        let (mut next, mobility) = {
            let of_ball = self.clumps.response(body, normal, bodies);
            let solve = |lever: DVec3, giving: f64| {
                let mobility = Mobility::of(normal, |impulse| of_ball(impulse) + lever * (lever.dot(impulse) * giving));
                let impulse = rigid.solve(&last.impulse, &mobility, substep.closing_gap(), substep.h);
                (CachedContact { impulse: substep.soften(impulse, &last.impulse), ..last }, mobility)
            };
            let held = solve(DVec3::ZERO, 0.0);
            match place.filter(|&place| !self.mechanisms[place].withstands(passed_on(self, place, &held.0, bodies))) {
                Some(place) => {
                    let mechanism = &self.mechanisms[place];
                    solve(mechanism.lever(DVec3::lifted(bodies.position(body) + normal * radius)), mechanism.mobility())
                }
                None => held,
            }
        };
        let linear = next.impulse.linear - last.impulse.linear;
        self.apply(body, [-linear, last.impulse.angular - next.impulse.angular], mass, bodies);
        if contact.surface.rolling_friction > 0.0 || last.rolling != Spin::ZERO {
            let rolling =
                Spin::from_axial(contact.frame(scene).spin) * radius - self.clumps.motion(body, 0.0, bodies).rim;
            let of_hinge = place.map_or(0.0, |place| self.mechanisms[place].spin_mobility()) as f32 * radius * radius;
            let limit = contact.surface.rolling_friction * next.impulse.normal;
            next.rolling = solve_rolling(last.rolling, rolling, mass * (ball.inverse_inertia + of_hinge), limit);
            self.apply(body, [Vector::ZERO, last.rolling - next.rolling], mass, bodies);
        }
        if let Some(place) = place {
            let impulse = passed_on(self, place, &next, bodies);
            self.mechanisms[place].push(impulse, scene);
        }
        contact.cached = next;
        contact.unreported += linear;
        let load = next.impulse.normal * rigid.mass_ratio(&mobility) / buckling_load(radius, friction);
        contact.stats.load = load.only(last.impulse.is_closed);
        is_jolt(&rigid, &mobility, linear, substep.h)
    }
}
