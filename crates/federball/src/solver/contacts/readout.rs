//! Contacts as callers see them.

use super::lists::Contacts;
use super::reference::{ContactRef, Other};
use crate::math::{Real, Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::context::{Scene, Substep};
use crate::{AnyDim, BallId, Collider, Contact, Event};

/// A touch without force, `time` into the substep.
fn touch<const D: usize>(
    body: BodyIndex,
    other: Collider,
    normal: Vector<f32, D>,
    time: f32,
    bodies: &SolverBodies<D>,
) -> Contact<AnyDim> {
    let center = bodies.position(body) + bodies.motion(body).velocity * time;
    let point: Vec3 = (center + normal * bodies.radius(body)).resize();
    Contact { ball: bodies.ids[body], other, point: point.0, normal: normal.resize().0, force: [0.0; 3] }
}

fn normal_between<const D: usize>([a, b]: [BodyIndex; 2], bodies: &SolverBodies<D>) -> Vector<f32, D> {
    bodies.between(a, b).direction().unwrap_or_default()
}

impl<const D: usize> Contacts<D> {
    /// A contact without its force, `time` into the substep.
    pub fn describe(
        &self,
        contact: ContactRef,
        normal: Vector<f32, D>,
        time: f32,
        bodies: &SolverBodies<D>,
    ) -> Contact<AnyDim> {
        let other = match contact.other {
            Other::Ball(other, _) => Collider::Ball(bodies.ids[other]),
            Other::Obstacle(ordinal) => Collider::Obstacle(self.with_obstacle(contact.body, ordinal).obstacle()),
        };
        touch(contact.body, other, normal, time, bodies)
    }

    /// Adds events for the collisions that the last solve absorbed without a bounce.
    pub fn report_landings(&self, bodies: &SolverBodies<D>, scene: &mut Scene, substep: &Substep) {
        for (slot, approach) in self.pairs.landings() {
            let pair @ [a, b] = self.pairs.bodies(slot);
            let touch = touch(a, Collider::Ball(bodies.ids[b]), normal_between(pair, bodies), 0.0, bodies);
            let inverse_mass = bodies.motion(a).inverse_mass + bodies.motion(b).inverse_mass;
            scene.events.push(Event::impact(substep.time(), touch, approach / inverse_mass));
        }
        for &(place, approach) in &self.obstacles.landings {
            let contact = &self.obstacles.contacts[place];
            let touch = touch(contact.body, Collider::Obstacle(contact.obstacle()), contact.normal, 0.0, bodies);
            scene.events.push(Event::impact(
                substep.time(),
                touch,
                approach / bodies.motion(contact.body).inverse_mass,
            ));
        }
    }

    /// The loaded contacts whose parties still exist, after a substep of length `h`.
    pub fn loaded(&self, bodies: &SolverBodies<D>, model: &Model, h: f32) -> Vec<Contact<AnyDim>> {
        let mut contacts = self.handed_over.clone();
        let mut add = |body, other, normal, impulse: Vector<f32, D>, mass: f32| {
            let force = (impulse.resize() * (-mass / h)).0;
            contacts.push(Contact { force, ..touch(body, other, normal, 0.0, bodies) });
        };
        // The model may have lost balls since the bodies were listed.
        let has_cohesion = model.has_cohesion();
        let index = |body: BodyIndex| model.balls.table.find(bodies.ids[body]).filter(|_| has_cohesion);
        for (slot, pair @ [a, b]) in self.pairs.slots() {
            let impulse = self.pairs.impulse(slot);
            if impulse.is_loaded() {
                let mass = self.pairs.batch(slot).mass.0[slot.lane()];
                let (normal, pull) =
                    (normal_between(pair, bodies), index(a).zip(index(b)).map_or(0.0, |(a, b)| model.pull([a, b])));
                add(
                    a,
                    Collider::Ball(bodies.ids[b]),
                    normal,
                    impulse.linear - normal * (pull * h / mass).only(pull > 0.0),
                    mass,
                );
            }
        }
        for contact in self.obstacles.contacts.iter().filter(|contact| contact.cached.impulse.is_loaded()) {
            let mass = 1.0 / bodies.motion(contact.body).inverse_mass;
            let parties = index(contact.body).zip(model.obstacles.find(contact.obstacle()));
            let pull = parties.map_or(0.0, |(ball, obstacle)| model.wall_pull(ball, obstacle) * h / mass);
            let impulse = contact.cached.impulse.linear - contact.normal * pull;
            add(contact.body, Collider::Obstacle(contact.obstacle()), contact.normal, impulse, mass);
        }
        for contact in self.faces.loaded() {
            let nearest = (0..D).max_by(|&a, &b| contact.weights[a].total_cmp(&contact.weights[b])).unwrap_or(0);
            let other = Collider::Ball(bodies.ids[contact.corners[nearest]]);
            add(contact.body, other, contact.locate(bodies).normal, contact.cached.impulse.linear, contact.mass);
        }
        contacts.extend(self.edges.describe(model, h));
        let exists = |ball: BallId| model.balls.table.find(ball).is_some();
        contacts.retain(|contact| match contact.other {
            Collider::Ball(other) => exists(contact.ball) && exists(other),
            Collider::Obstacle(other) => exists(contact.ball) && model.obstacles.find(other).is_some(),
        });
        contacts
    }
}
