//! The solve of the contacts that have a rigid body for a party, one by one and with their true effective masses.

use super::RigidBodies;
use crate::laws::contact::{CachedContact, buckling_load, solve_rolling};
use crate::laws::rigid::{Mobility, RigidContact};
use crate::math::{DVec3, Real, Spin, Vector};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::{ContactStats, Contacts, ObstacleContact};
use crate::solver::context::{Scene, Substep};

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
        for number in 0..self.pairs.len() {
            let slot = self.pairs[number];
            if !pairs.is_loaded(slot) {
                continue;
            }
            let (last, [a, b]) = (pairs.impulse(slot), pairs.bodies(slot));
            let bend = (0.5 * substep.h).only(last.is_closed);
            let motions = [a, b].map(|body| self.clumps.motion(body, bend, bodies));
            if !motions[0].activity.is_solved_with(motions[1].activity) {
                continue;
            }
            let contact = pairs.rigid_contact(slot, &motions, substep.h);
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
        }
        self.clumps.scatter(bodies);
    }

    /// Solves the contacts that the pass over the obstacles has left to it.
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
        self.stats = ContactStats::default();
        let obstacles = &mut contacts.obstacles;
        for &(place, cooldown) in &obstacles.deferred {
            self.solve_obstacle(&mut obstacles.contacts[place], cooldown, bodies, scene, substep);
        }
        self.clumps.scatter(bodies);
        self.mechanisms.iter().for_each(|mechanism| mechanism.publish(scene));
        let rates = self.mechanisms.iter().map(|mechanism| mechanism.rate);
        self.stats.motion_rate =
            rates.fold(self.clumps.rate(bodies, scene.model), f32::max).min(substep.step.accuracy_limit);
    }

    fn solve_obstacle<const D: usize>(
        &mut self,
        contact: &mut ObstacleContact<D>,
        impact_cooldown: f32,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        substep: &Substep,
    ) {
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
                    solve(mechanism.lever(DVec3::of(bodies.position(body) + normal * radius)), mechanism.mobility())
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
        self.stats.load = self.stats.load.max(contact.stats.load);
    }
}
