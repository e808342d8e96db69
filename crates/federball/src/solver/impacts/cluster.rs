//! Contacts that touch and approach at one instant, and their common impact.
//!
//! Each contact's impulse on its own is Newton's, `J = (1 + e)·m·u`, for the approach `u` and the reduced mass `m`.
//! A bumper adds its kick to `(1 + e)·u`.
//! Together they change the velocities by `Δ`, and the cluster moves by `v ← v + s·Δ`, with `s = Σ J·(1 + e)·u / Σ M·Δ²`.
//! With one restitution throughout this is a reflection in the metric of the masses `M`: exact in energy, and blind to
//! order (Smith and others 2012, "Reflections on Simultaneous Impact").

use super::time_of_impact::Instant;
use crate::Event;
use crate::math::{Real, Spin, Vector};
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::contacts::{ContactRef, Contacts};
use crate::solver::context::{Scene, Substep};

#[derive(Clone, Copy)]
pub(super) struct Impact<const D: usize> {
    pub contact: ContactRef,
    pub at: Instant<D>,
    pub was_loaded: bool,
    pub impulse: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Member<const D: usize> {
    pub body: BodyIndex,
    /// Whether it is a party of an impact, and not only joined to one.
    pub is_struck: bool,
    /// Its part of `Δ`.
    change: Vector<f32, D>,
}

#[derive(Clone, Default)]
pub(super) struct Cluster<const D: usize> {
    /// Seconds into the substep.
    pub time: f32,
    pub members: Vec<Member<D>>,
    pub impacts: Vec<Impact<D>>,
    /// The numbers of the clumps and the places of the mechanisms that take part.
    pub clumps: Vec<u32>,
    pub mechanisms: Vec<usize>,
    /// Each body's place among the members.
    places: PerBody<Option<u32>>,
}

impl<const D: usize> Cluster<D> {
    pub fn begin(&mut self, time: f32, body_count: usize) {
        for member in self.members.drain(..) {
            self.places[member.body] = None;
        }
        self.places.resize(body_count, None);
        self.impacts.clear();
        self.clumps.clear();
        self.mechanisms.clear();
        self.time = time;
    }

    pub fn place(&self, body: BodyIndex) -> Option<usize> {
        self.places[body].map(|place| place as usize)
    }

    /// Makes a body a member, if it is none yet.
    pub fn enlist(&mut self, body: BodyIndex) -> &mut Member<D> {
        let place = *self.places[body].get_or_insert_with(|| {
            self.members.push(Member { body, is_struck: false, change: Vector::ZERO });
            self.members.len() as u32 - 1
        });
        &mut self.members[place as usize]
    }

    pub fn add(&mut self, contact: ContactRef, at: Instant<D>, was_loaded: bool) {
        contact.bodies().for_each(|body| self.enlist(body).is_struck = true);
        self.impacts.push(Impact { contact, at, was_loaded, impulse: 0.0 });
    }

    /// Of the second party relative to the first. A body's velocity in a substep is that of its middle, so the field is
    /// added to give the true one.
    fn relative_velocity(&self, impact: &Impact<D>, bodies: &SolverBodies<D>, scene: &Scene, h: f32) -> Vector<f32, D> {
        let true_velocity = |body: BodyIndex| {
            let motion = bodies.motion(body);
            let field = scene.model.weight_field(bodies.model_indices[body].get(), bodies.position(body).resize());
            motion.velocity + field.resize() * if motion.activity.is_awake() { self.time - 0.5 * h } else { 0.0 }
        };
        let body = impact.contact.body;
        let of_other = |other| bodies.with_sliding(true_velocity(other), body, other);
        impact.contact.other_body().map_or(impact.at.wall_velocity, of_other) - true_velocity(body)
    }

    /// Changes a body's motion from the cluster's time on.
    pub fn deflect(&self, body: BodyIndex, velocity: Vector<f32, D>, rim: Spin<f32, D>, bodies: &mut SolverBodies<D>) {
        bodies.add_velocity(body, velocity, rim);
        let mut motion = bodies.motion(body);
        motion.shift -= velocity * self.time;
        bodies.set_motion(body, motion);
    }

    /// Applies the impact, and returns whether it changed anything.
    pub fn reflect(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        scene: &mut Scene,
        substep: &Substep,
    ) -> bool {
        let mut work = 0.0;
        for number in 0..self.impacts.len() {
            let impact @ Impact { contact, at, .. } = self.impacts[number];
            let approach = -self.relative_velocity(&impact, bodies, scene, substep.h).dot(at.normal);
            let change = (1.0 + contacts.surface(contact, bodies).restitution) * approach.max(0.0)
                + contacts.kick(contact).only(approach > 0.0);
            let impulse = change / contact.bodies().map(|body| bodies.motion(body).inverse_mass).sum::<f32>();
            work += f64::from(impulse) * f64::from(change);
            self.impacts[number].impulse = impulse;
            for (body, sign) in contact.bodies().zip([-1.0, 1.0]) {
                let place = self.place(body).expect("the bodies of a cluster's contacts are its members");
                self.members[place].change += at.normal * (sign * impulse * bodies.motion(body).inverse_mass);
            }
        }
        let moved = self.members.iter().filter(|member| bodies.activity(member.body).is_awake());
        let norm: f64 = moved
            .map(|member| {
                f64::from(member.change.length_squared()) / f64::from(bodies.motion(member.body).inverse_mass)
            })
            .sum();
        if norm.is_nan() || norm <= 0.0 {
            return false;
        }
        let scale = (work / norm) as f32;
        for member in &self.members {
            self.deflect(member.body, member.change * scale, Spin::ZERO, bodies);
        }
        for impact in &self.impacts {
            let (impulse, normal) = (impact.impulse * scale, impact.at.normal);
            let limit = contacts.surface(impact.contact, bodies).friction * impulse;
            let friction = self.apply_friction(impact, limit, contacts, bodies, scene, substep.h);
            contacts.add_to_load(impact.contact, normal * impulse + friction, normal, bodies);
            if substep.step.reports_impacts && impulse > 0.0 {
                let touch = contacts.describe(impact.contact, normal, self.time, bodies);
                scene.events.push(Event::impact(substep.time() + f64::from(self.time), touch, impulse));
            }
        }
        true
    }

    /// Coulomb friction: applies the impulse that stops or reverses the slip, but at most `limit`, and returns that on the second party.
    fn apply_friction(
        &self,
        impact: &Impact<D>,
        limit: f32,
        contacts: &Contacts<D>,
        bodies: &mut SolverBodies<D>,
        scene: &Scene,
        h: f32,
    ) -> Vector<f32, D> {
        if limit == 0.0 {
            return Vector::ZERO;
        }
        let normal = impact.at.normal;
        let mut slip = self.relative_velocity(impact, bodies, scene, h);
        let mut mobility = 0.0;
        for ball in impact.contact.bodies().map(|body| bodies.motion(body)) {
            slip -= ball.rim.turning(normal);
            mobility += ball.inverse_mass + ball.inverse_inertia;
        }
        let impulse = (-slip.across(normal) * contacts.reversal(impact.contact, bodies, scene.model))
            .limited(limit * mobility)
            * (1.0 / mobility);
        for (body, sign) in impact.contact.bodies().zip([-1.0, 1.0]) {
            let ball = bodies.motion(body);
            self.deflect(
                body,
                impulse * (sign * ball.inverse_mass),
                normal.cross(impulse) * -ball.inverse_inertia,
                bodies,
            );
        }
        impulse
    }
}
