//! A single contact with a ball or an obstacle, whichever list it is in.

use super::ball_obstacle::ObstacleContact;
use super::lists::Contacts;
use crate::laws::contact::Surface;
use crate::math::Vector;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::graph::Slot;
use crate::solver::tuning::IMPACT_COOLDOWN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum Other {
    Ball(BodyIndex, Slot),
    /// By its place among the body's contacts with obstacles, which later additions leave as it is.
    Obstacle(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) struct ContactRef {
    pub body: BodyIndex,
    pub other: Other,
}

impl ContactRef {
    pub fn other_body(self) -> Option<BodyIndex> {
        if let Other::Ball(other, _) = self.other { Some(other) } else { None }
    }

    pub fn bodies(self) -> impl Iterator<Item = BodyIndex> {
        [self.body].into_iter().chain(self.other_body())
    }

    /// The same contact, seen from the lower of its bodies.
    pub fn ordered(self) -> Self {
        match self.other {
            Other::Ball(other, slot) if other < self.body => Self { body: other, other: Other::Ball(self.body, slot) },
            _ => self,
        }
    }
}

/// What the contact solver has made of a contact.
pub(in crate::solver) struct ContactState {
    pub contact_distance: f32,
    pub impact_threshold: f32,
    pub is_loaded: bool,
    pub is_cooling: bool,
}

impl ContactState {
    /// Whether the contact solver leaves it to the impacts.
    pub fn is_free(&self) -> bool {
        !self.is_loaded && !self.is_cooling
    }
}

impl<const D: usize> Contacts<D> {
    pub(super) fn pair_ref(&self, slot: Slot) -> ContactRef {
        let [body, other] = self.pairs.bodies(slot);
        ContactRef { body, other: Other::Ball(other, slot) }
    }

    /// The contacts that the last solve left to the impacts, or found about to touch a sleeper.
    pub fn flagged(&self) -> impl Iterator<Item = ContactRef> {
        let obstacles = self.obstacles.flagged.iter();
        let obstacles = obstacles.map(|&(body, ordinal)| ContactRef { body, other: Other::Obstacle(ordinal) });
        self.pairs.flagged().map(|slot| self.pair_ref(slot)).chain(obstacles)
    }

    /// A body's contacts. The adjacency must be up to date.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> impl Iterator<Item = ContactRef> {
        let pairs = self.adjacency.of(body).map(|(other, slot)| Other::Ball(other, slot));
        let obstacles = (0..self.obstacles.of(body).len() as u32).map(Other::Obstacle);
        pairs.chain(obstacles).map(move |other| ContactRef { body, other })
    }

    /// The contacts with the obstacle at a place, each with whether it carries load.
    pub fn on_obstacle(&self, obstacle: u32) -> impl Iterator<Item = (ContactRef, bool)> {
        let numbered = self.obstacles.contacts.chunk_by(|a, b| a.body == b.body).flat_map(|own| (0..).zip(own));
        numbered.filter(move |(_, it)| it.wall.obstacle == obstacle).map(|(ordinal, it)| {
            (ContactRef { body: it.body, other: Other::Obstacle(ordinal) }, it.cached.impulse.is_loaded())
        })
    }

    pub fn with_obstacle(&self, body: BodyIndex, ordinal: u32) -> &ObstacleContact<D> {
        &self.obstacles.contacts[self.obstacles.of(body).start + ordinal as usize]
    }

    fn with_obstacle_mut(&mut self, body: BodyIndex, ordinal: u32) -> &mut ObstacleContact<D> {
        let first = self.obstacles.of(body).start;
        &mut self.obstacles.contacts[first + ordinal as usize]
    }

    #[inline]
    pub fn state(&self, contact: ContactRef, bodies: &SolverBodies<D>) -> ContactState {
        let (contact_distance, impact_threshold, impulse) = match contact.other {
            Other::Ball(_, slot) => {
                let (batch, lane) = (self.pairs.batch(slot), slot.lane());
                (batch.contact_distance.0[lane], batch.impact_threshold.0[lane], self.pairs.impulse(slot))
            }
            Other::Obstacle(ordinal) => {
                let contact = self.with_obstacle(contact.body, ordinal);
                (bodies.radius(contact.body), contact.impact_threshold, contact.cached.impulse)
            }
        };
        ContactState {
            contact_distance,
            impact_threshold,
            is_loaded: impulse.is_loaded(),
            is_cooling: impulse.is_cooling(),
        }
    }

    #[inline]
    pub fn is_loaded(&self, contact: ContactRef) -> bool {
        match contact.other {
            Other::Ball(_, slot) => self.pairs.is_loaded(slot),
            Other::Obstacle(ordinal) => self.with_obstacle(contact.body, ordinal).cached.impulse.is_loaded(),
        }
    }

    #[inline]
    pub fn surface(&self, contact: ContactRef, bodies: &SolverBodies<D>) -> Surface<f32> {
        match contact.other {
            Other::Ball(other, _) => bodies.surface_between(contact.body, other),
            Other::Obstacle(ordinal) => self.with_obstacle(contact.body, ordinal).surface,
        }
    }

    /// The speed that a bumper adds to the rebound.
    #[inline]
    pub fn kick(&self, contact: ContactRef) -> f32 {
        if let Other::Obstacle(ordinal) = contact.other { self.with_obstacle(contact.body, ordinal).kick } else { 0.0 }
    }

    /// What an impact multiplies the impulse by that would just stop its slip: `1 + β` (Walton 1993).
    pub fn reversal(&self, contact: ContactRef, bodies: &SolverBodies<D>, model: &Model) -> f32 {
        let of_ball = |body: BodyIndex| model.ball_material(bodies.model_indices[body].get());
        let other = match contact.other {
            Other::Ball(other, _) => of_ball(other),
            Other::Obstacle(ordinal) => {
                let obstacle = self.with_obstacle(contact.body, ordinal).wall.obstacle as usize;
                &model.materials[model.obstacles.items[obstacle].obstacle.material.0 as usize]
            }
        };
        1.0 + of_ball(contact.body).tangential_restitution.max(other.tangential_restitution)
    }

    /// What the contact adds to the velocity of its first party in a substep.
    pub fn velocity_change(&self, contact: ContactRef, bodies: &SolverBodies<D>) -> Vector<f32, D> {
        match contact.other {
            Other::Ball(other, slot) => {
                let share = self.pairs.batch(slot).mass.0[slot.lane()] * bodies.motion(contact.body).inverse_mass;
                self.pairs.impulse(slot).linear * if contact.body < other { -share } else { share }
            }
            Other::Obstacle(ordinal) => -self.with_obstacle(contact.body, ordinal).cached.impulse.linear,
        }
    }

    /// Hands a contact to the contact solver for the next substeps.
    pub fn start_cooldown(&mut self, contact: ContactRef) {
        match contact.other {
            Other::Ball(_, slot) => self.pairs.set_impact_cooldown(slot, IMPACT_COOLDOWN),
            Other::Obstacle(ordinal) => {
                self.with_obstacle_mut(contact.body, ordinal).cached.impulse.impact_cooldown = IMPACT_COOLDOWN;
            }
        }
    }

    /// Counts an impulse on the second party towards an obstacle's load, or towards the stress in a periodic box, and
    /// towards the couples on soft bodies.
    pub fn add_to_load(
        &mut self,
        contact: ContactRef,
        impulse: Vector<f32, D>,
        normal: Vector<f32, D>,
        bodies: &SolverBodies<D>,
    ) {
        for body in contact.bodies().filter(|&body| bodies.surface(body).bounce == 0.0) {
            self.impact_couples.push((bodies.model_indices[body], normal.cross(impulse)));
        }
        match contact.other {
            Other::Obstacle(ordinal) => {
                self.with_obstacle_mut(contact.body, ordinal).unreported +=
                    impulse * bodies.motion(contact.body).inverse_mass;
            }
            Other::Ball(other, _) if bodies.images.is_some() => {
                self.virial.add(impulse, normal * (bodies.radius(contact.body) + bodies.radius(other)));
            }
            Other::Ball(..) => {}
        }
    }
}
