//! Contacts as callers see them.

use super::sites::{Party, Site};
use super::{Scene, Solver, Tick};
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::{AnyDim, BallId, Collider, Contact, Event};

impl<const D: usize> Solver<D> {
    fn wall_site(&self, place: usize) -> Site {
        let ball = self.walls.contacts[place].ball;
        Site { ball, other: Party::Wall((place - self.walls.of(ball).start) as u32) }
    }

    fn pair_normal(&self, [a, b]: [u32; 2]) -> Vector<f32, D> {
        self.swarm.between(a, b).direction().unwrap_or_default()
    }

    /// The collisions that the last kick absorbed without a bounce.
    pub(super) fn report_landings(&self, scene: &mut Scene, tick: Tick) {
        let pairs = self.pairs.landings().map(|(slot, speed)| {
            let balls @ [ball, other] = self.pairs.balls(slot);
            (Site { ball, other: Party::Ball(other, slot) }, self.pair_normal(balls), speed)
        });
        let walls = self
            .walls
            .landings
            .iter()
            .map(|&(place, speed)| (self.wall_site(place), self.walls.contacts[place].normal, speed));
        scene.events.extend(pairs.chain(walls).map(|(site, normal, speed)| {
            let give: f32 = site.balls().map(|ball| self.swarm.motion(ball).inverse_mass).sum();
            Event::impact(tick.time(), self.describe(site, normal, 0.0, Vec3::ZERO), speed / give)
        }));
    }

    pub(super) fn contacts(&self, model: &Model) -> Vec<Contact<AnyDim>> {
        let force = |impulse: Vector<f32, D>, mass: f32| impulse.resize() * (-mass / self.pace.h);
        let mut contacts = self.handed_contacts.clone();
        for (slot, balls @ [ball, other]) in self.pairs.slots() {
            let (batch, lane) = (self.pairs.batch(slot), usize::from(slot.lane));
            if batch.hold.pressing.0[lane] > 0.0 {
                let force = force(batch.hold.impulse.lane(lane), batch.mass.0[lane]);
                contacts.push(self.describe(
                    Site { ball, other: Party::Ball(other, slot) },
                    self.pair_normal(balls),
                    0.0,
                    force,
                ));
            }
        }
        for (place, contact) in
            self.walls.contacts.iter().enumerate().filter(|(_, contact)| contact.kept.hold.pressing > 0.0)
        {
            let force = force(contact.kept.hold.impulse, 1.0 / self.swarm.motion(contact.ball).inverse_mass);
            contacts.push(self.describe(self.wall_site(place), contact.normal, 0.0, force));
        }
        for contact in self.skins.contacts.iter().filter(|contact| contact.kept.hold.pressing > 0.0) {
            let nearest = (0..D).max_by(|&a, &b| contact.weights[a].total_cmp(&contact.weights[b])).unwrap_or(0);
            let site = Site { ball: contact.ball, other: Party::Ball(contact.corners[nearest], Default::default()) };
            contacts.push(self.describe(
                site,
                contact.locate(&self.swarm).1,
                0.0,
                force(contact.kept.hold.impulse, contact.mass),
            ));
        }
        let exists = |ball: BallId| model.balls.table.find(ball).is_some();
        contacts.retain(|contact| match contact.other {
            Collider::Ball(other) => exists(contact.ball) && exists(other),
            Collider::Obstacle(other) => exists(contact.ball) && model.obstacles.find(other).is_some(),
        });
        contacts
    }
}
