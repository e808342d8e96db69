//! The list of the edges' contacts, and the passes over it.

use super::contact::{Across, Candidate, EdgeContact};
use super::search::EdgeSearch;
use crate::laws::contact::{ContactPoint, Friction, ReliefPoint, relief};
use crate::math::{Spin, Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::broad_phase::BroadPhase;
use crate::solver::contacts::cache::{self, ContactCache};
use crate::solver::contacts::stats::{Closing, ContactStats};
use crate::solver::context::{Iteration, Scene, Stretch, Substep};
use crate::solver::tuning::JERK;
use crate::{AnyDim, BallId, Contact};

#[derive(Clone, Default)]
pub(in crate::solver) struct Edges<const D: usize> {
    pub search: EdgeSearch,
    /// In the order of their parties.
    pub contacts: Vec<EdgeContact<D>>,
    /// Sleepers that are about to be touched.
    pub touched_sleepers: Vec<BodyIndex>,
    /// Whether the last solve changed a velocity by more than margins allow for.
    pub has_jerked: bool,
    /// The worst of the last solve.
    pub stats: ContactStats,
    found: Vec<Candidate>,
}

impl<const D: usize> Edges<D> {
    pub fn rebuild(
        &mut self,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        cache: &ContactCache,
    ) {
        self.search.find_all(bodies, broad_phase, scene, &mut self.found);
        self.found.sort_unstable();
        self.found.dedup();
        self.contacts.clear();
        self.contacts.extend(self.found.drain(..).map(|candidate| EdgeContact::new(candidate, bodies, scene, cache)));
        self.contacts.iter().flat_map(EdgeContact::parties).for_each(|body| broad_phase.is_near_surface[body] = true);
    }

    /// Adds the contacts that a body's grown margin brings about.
    pub fn extend(
        &mut self,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        cache: &ContactCache,
    ) {
        self.search.find_for(body, bodies, broad_phase, scene, &mut self.found);
        for candidate in self.found.drain(..) {
            if let Err(place) = self.contacts.binary_search_by_key(&candidate, |known| (known.ends, known.across)) {
                self.contacts.insert(place, EdgeContact::new(candidate, bodies, scene, cache));
                self.contacts[place].parties().for_each(|body| broad_phase.is_near_surface[body] = true);
            }
        }
    }

    pub fn loaded(&self) -> impl Iterator<Item = &EdgeContact<D>> {
        self.contacts.iter().filter(|contact| contact.cached.impulse.is_loaded())
    }

    pub fn store(&self, cache: &mut ContactCache) {
        cache.edges.extend(self.loaded().map(|contact| (contact.key, contact.to_cached())));
    }

    /// The loaded contacts as callers see them, after a substep of length `h`.
    pub fn describe<'a>(&'a self, model: &'a Model, h: f32) -> impl Iterator<Item = Contact<AnyDim>> + 'a {
        self.loaded().filter_map(move |contact| Some(contact.to_cached().measure(contact.key, model, h)?.0))
    }

    /// The parties of the cache's loaded contacts that are no longer listed.
    pub fn lost_supports(&self, cache: &ContactCache) -> Vec<BallId> {
        let listed = rustc_hash::FxHashSet::from_iter(self.contacts.iter().map(|contact| contact.key));
        let lost = cache.edges.iter().filter(|(key, edge)| cache::is_loaded(edge.rows) && !listed.contains(*key));
        lost.flat_map(|(key, _)| key.balls()).copied().map(BallId).collect()
    }

    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, stretch: Stretch) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.cached.impulse.is_loaded()) {
            contact.cached.scale(stretch.of(&contact.cached.impulse));
            contact.apply(bodies, 1.0);
        }
    }

    pub fn solve(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, iteration: Iteration, substep: &Substep) {
        let h = substep.h;
        self.stats = ContactStats::default();
        self.has_jerked = false;
        self.touched_sleepers.clear();
        for contact in &mut self.contacts {
            let was_loaded = contact.cached.impulse.is_loaded();
            let mut is_driven = contact.parties().any(|party| bodies.activity(party).is_awake());
            if let Across::Wall(wall) = contact.across {
                is_driven |= scene.model.obstacles.items[wall.obstacle as usize].obstacle.moves();
                if was_loaded && iteration == Iteration::First {
                    let impulse = contact.cached.impulse.linear.resize() * contact.mass;
                    let arm = scene.scenery.frames[wall.obstacle as usize].arm(contact.point(&contact.place, bodies));
                    contact.unreported = [contact.unreported[0] + impulse, contact.unreported[1] + arm.cross(impulse)];
                }
            }
            if !is_driven {
                continue;
            }
            let place = contact.locate(bodies, scene);
            if !(was_loaded || place.is_inner()) {
                continue;
            }
            let (mut velocity, mut rims, mut inverse_mass) = (Vector::ZERO, Spin::ZERO, 0.0);
            for (party, lever) in contact.levers(place.shares) {
                let ball = bodies.motion(party);
                velocity += ball.velocity * lever;
                rims += ball.rim * lever.abs();
                inverse_mass += ball.inverse_mass * lever * lever;
            }
            if let Across::Wall(wall) = contact.across {
                let (frame, placed) = (
                    &scene.scenery.frames[wall.obstacle as usize],
                    &scene.model.obstacles.items[wall.obstacle as usize],
                );
                let conveying =
                    frame.vector_to_world(Vector(placed.obstacle.surface_velocity)).across(Vector(place.normal));
                velocity += (frame.velocity_at(contact.point(&place, bodies)) + conveying).resize();
            }
            let (normal, contact_distance) = (Vector(place.normal).resize(), contact.contact_distance(bodies));
            let point = ContactPoint {
                normal,
                separation: place.distance - contact_distance,
                contact_distance,
                radius: contact.radius(bodies),
                velocity,
                normal_velocity: velocity.dot(normal),
            };
            let can_move = inverse_mass > 0.0;
            let closing = Closing { is_exact: false, accuracy_limit: substep.step.accuracy_limit };
            let shown = ContactStats::of(&point, &contact.cached.impulse, contact.friction, closing);
            self.stats = self.stats.with(shown.only(can_move));
            if !(was_loaded || can_move && point.will_touch(h)) {
                continue;
            }
            if let Some(sleeper) = contact.parties().find(|&party| bodies.activity(party).is_asleep()) {
                self.touched_sleepers.push(sleeper);
                continue;
            }

            // The place has changed, so the last impulse is taken back as it was given.
            contact.apply(bodies, -1.0);
            let mass = if can_move { 1.0 / inverse_mass } else { contact.mass };
            contact.cached.scale(if can_move { contact.mass / mass } else { 0.0 });
            let last = contact.cached.impulse;
            let mut normal = point.solve_normal(&last, substep.closing_gap(), h);
            normal.impulse = if can_move { normal.impulse } else { 0.0 };
            let friction = Friction { coefficient: contact.friction, rims, tangent_mass: 1.0 };
            contact.cached.impulse = substep.soften(point.solve_friction(&last, normal, 0.0, friction), &last);
            (contact.place, contact.mass) = (place, mass);
            contact.apply(bodies, 1.0);
            self.has_jerked |= (normal.impulse - last.normal).abs() * h > JERK * contact_distance;
        }
    }

    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, substep: &Substep) {
        for contact in &self.contacts {
            let (place, impulse) = (contact.locate(bodies, scene), contact.cached.impulse);
            if !(impulse.is_loaded() || place.is_inner()) {
                continue;
            }
            let (normal, parties) = (Vector(place.normal).resize(), contact.levers(place.shares));
            let moving = parties.clone().filter(|&(party, _)| bodies.activity(party).is_awake());
            let mobility: f32 = moving.map(|(_, lever)| lever * lever).sum();
            let parting = parties.clone().map(|(party, lever)| lever * bodies.relief(party).shift.dot(normal));
            let point = ReliefPoint {
                separation: place.distance - contact.contact_distance(bodies),
                radius: contact.radius(bodies),
                parting: parting.sum::<f32>(),
                is_stirred: contact.parties().any(|party| bodies.relief(party).is_stirred()),
                is_squeezed: false,
                is_loaded: impulse.is_loaded(),
                is_closed: impulse.is_closed,
            };
            // An end with hardly any share must not be sent far.
            let push = normal * (relief(point, substep.step.overlap_target) / mobility.max(0.5));
            parties.for_each(|(party, lever)| bodies.add_relief(party, push * lever));
        }
    }

    /// Adds what the obstacles have taken to their loads, as a mean over the step.
    pub fn report_loads(&mut self, scene: &mut Scene) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.unreported[0] != Vec3::ZERO) {
            if let Across::Wall(wall) = contact.across {
                let load = &mut scene.model.obstacles.items[wall.obstacle as usize].load;
                let taken = std::mem::take(&mut contact.unreported);
                *load = [0, 1].map(|part| load[part] + taken[part] * (1.0 / scene.seconds));
            }
        }
    }
}
