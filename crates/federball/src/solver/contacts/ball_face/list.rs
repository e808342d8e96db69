//! The list of contacts with faces, and the passes over it.

use super::contact::{FaceContact, Nearest, blend};
use super::search::{Candidate, FaceSearch, Surroundings};
use crate::BallId;
use crate::laws::contact::{ContactPoint, Friction, ReliefPoint, relief};
use crate::math::Real;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::broad_phase::BroadPhase;
use crate::solver::contacts::cache::{self, CachedFace, ContactCache, FaceKey, Side};
use crate::solver::contacts::stats::{Closing, ContactStats};
use crate::solver::context::{Stretch, Substep};
use crate::solver::tuning::JERK;

#[derive(Clone, Default)]
pub(in crate::solver) struct BallFace<const D: usize> {
    pub search: FaceSearch,
    /// In the order of their bodies and corners.
    pub contacts: Vec<FaceContact<D>>,
    /// Sleepers that are about to be touched.
    pub touched_sleepers: Vec<BodyIndex>,
    /// Whether the last solve changed a velocity by more than margins allow for.
    pub has_jerked: bool,
    /// The worst of the last solve.
    pub stats: ContactStats,
    found: Vec<Candidate>,
}

impl<const D: usize> BallFace<D> {
    pub fn rebuild(
        &mut self,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        model: &Model,
        cache: &ContactCache,
    ) {
        self.search.find_all(&Surroundings { bodies, broad_phase, model }, &mut self.found);
        self.found.sort_unstable();
        self.contacts.clear();
        for (body, corners) in self.found.drain(..) {
            self.contacts.push(FaceContact::new(body, corners, bodies, cache));
            broad_phase.is_near_surface[body] = true;
        }
    }

    /// Adds the contacts that a body's grown margin brings about.
    pub fn extend(
        &mut self,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        model: &Model,
        cache: &ContactCache,
    ) {
        self.search.find_for(body, &Surroundings { bodies, broad_phase, model }, &mut self.found);
        for (body, corners) in self.found.drain(..) {
            let known = self.contacts.binary_search_by_key(&(body, corners), |contact| (contact.body, contact.corners));
            if let Err(place) = known {
                self.contacts.insert(place, FaceContact::new(body, corners, bodies, cache));
                broad_phase.is_near_surface[body] = true;
            }
        }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &FaceContact<D>> {
        self.contacts.iter().filter(|contact| contact.cached.impulse.is_loaded())
    }

    pub fn store(&self, cache: &mut ContactCache) {
        let worth_it = self.contacts.iter().filter(|contact| contact.cached.matters() || contact.side != Side::Beside);
        cache.faces.extend(worth_it.map(|&FaceContact { key, cached, weights, mass, side, .. }| {
            (key, CachedFace { rows: cached.to_rows(), weights, mass, side })
        }));
    }

    /// The parties of the cache's loaded contacts that are no longer listed.
    pub fn lost_supports<'a>(&self, cache: &'a ContactCache) -> impl Iterator<Item = BallId> + 'a {
        let listed: rustc_hash::FxHashSet<FaceKey> = self.contacts.iter().map(|contact| contact.key).collect();
        let lost = cache.faces.iter().filter(move |(key, face)| cache::is_loaded(face.rows) && !listed.contains(*key));
        lost.flat_map(|(key, _)| key.map(BallId))
    }

    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, stretch: Stretch) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.cached.impulse.is_loaded()) {
            contact.cached.scale(stretch.of(&contact.cached.impulse));
            contact.apply(bodies, 1.0);
        }
    }

    pub fn solve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        let h = substep.h;
        self.stats = ContactStats::default();
        self.has_jerked = false;
        self.touched_sleepers.clear();
        for contact in &mut self.contacts {
            let parties @ [ball, corners @ ..] = contact.parties().map(|party| bodies.motion(party));
            if !parties.iter().any(|party| party.activity.is_awake()) {
                self.stats.overlap = self.stats.overlap.max(-contact.separation(bodies) / contact.radius(bodies));
                continue;
            }
            let Nearest { weights, normal, distance, side } = contact.locate(bodies);
            let contact_distance = contact.contact_distance(bodies);
            let velocity = blend(corners.map(|corner| corner.velocity), weights) - ball.velocity;
            let separation = distance - contact_distance;
            let point = ContactPoint {
                normal,
                separation,
                contact_distance,
                radius: contact.radius(bodies),
                velocity,
                normal_velocity: velocity.dot(normal),
            };
            contact.side = side;
            let inverse_mass = (0..D).fold(ball.inverse_mass, |sum, corner| {
                sum + weights[corner] * weights[corner] * corners[corner].inverse_mass
            });
            let can_move = inverse_mass > 0.0;
            let closing = Closing { is_exact: false, accuracy_limit: substep.step.accuracy_limit };
            self.stats = self
                .stats
                .with(ContactStats::of(&point, &contact.cached.impulse, contact.friction, closing).only(can_move));
            if !(contact.cached.impulse.is_loaded() || can_move && point.will_touch(h)) {
                continue;
            }
            if let Some(sleeper) = parties.iter().position(|party| party.activity.is_asleep()) {
                self.touched_sleepers.push(contact.parties()[sleeper]);
                continue;
            }

            // The weights have changed, so the last impulse is taken back as it was given.
            contact.apply(bodies, -1.0);
            let mass = if can_move { 1.0 / inverse_mass } else { contact.mass };
            contact.cached.scale(contact.mass / mass);
            let last = contact.cached.impulse;
            let mut normal = point.solve_normal(&last, substep.closing_gap(), h);
            normal.impulse = normal.impulse.only(can_move);
            let spinning = (0..D).map(|corner| weights[corner] * weights[corner] * corners[corner].inverse_inertia);
            let tangent_mass = 1.0 / (1.0 + mass * (ball.inverse_inertia + spinning.sum::<f32>()));
            let rims = ball.rim + blend(corners.map(|corner| corner.rim), weights);
            let friction = Friction { coefficient: contact.friction, rims, tangent_mass };
            contact.cached.impulse = substep.soften(point.solve_friction(&last, normal, 0.0, friction), &last);
            contact.weights = weights;
            contact.mass = mass;
            contact.apply(bodies, 1.0);
            self.has_jerked |= (normal.impulse - last.normal).abs() * h > JERK * contact_distance;
        }
    }

    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        for contact in &self.contacts {
            let Nearest { weights, normal, distance, .. } = contact.locate(bodies);
            // Each party with what its motion along the normal adds to the separation.
            let levers = [-1.0, weights[0], weights[1], weights[2]];
            let parties = contact.parties().into_iter().zip(levers).take(D + 1);
            let moving = parties.clone().filter(|&(party, _)| bodies.activity(party).is_awake());
            let mobility: f32 = moving.map(|(_, lever)| lever * lever).sum();
            let point = ReliefPoint {
                separation: distance - contact.contact_distance(bodies),
                radius: contact.radius(bodies),
                parting: parties
                    .clone()
                    .map(|(party, lever)| lever * bodies.relief(party).shift.dot(normal))
                    .sum::<f32>(),
                is_stirred: parties.clone().any(|(party, _)| bodies.relief(party).is_stirred()),
                is_squeezed: bodies.relief(contact.body).is_squeezed(),
                is_loaded: contact.cached.impulse.is_loaded(),
                is_closed: contact.cached.impulse.is_closed,
            };
            // A corner with hardly any weight must not be sent far.
            let push = normal * (relief(point, substep.step.overlap_target) / mobility.max(1.0 / D as f32));
            parties.for_each(|(party, lever)| bodies.add_relief(party, push * lever));
        }
    }
}
