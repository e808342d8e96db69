//! The list of contacts with obstacles, and the passes over it.

use std::ops::Range;

use super::contact::{ObstacleContact, covering};
use crate::collide::Wall;
use crate::laws::contact::{CachedContact, ReliefPoint, relief, settling_speed};
use crate::math::lanes::Row;
use crate::math::{Real, Vector};
use crate::model::piece::Piece;
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::broad_phase::BroadPhase;
use crate::solver::contacts::cache::ContactCache;
use crate::solver::contacts::stats::{Closing, ContactStats};
use crate::solver::contacts::sums::{Correction, LoadRows, LoadSums};
use crate::solver::context::{Iteration, Scene, Stretch, Substep};
use crate::solver::tuning::ELASTIC;

#[derive(Clone, Default)]
pub(in crate::solver) struct BallObstacle<const D: usize> {
    /// In the order of their bodies.
    pub contacts: Vec<ObstacleContact<D>>,
    /// By body and place among that body's contacts: those left to the impacts, and moving walls about to touch a sleeper.
    pub flagged: Vec<(BodyIndex, u32)>,
    /// Contacts that began without an impact, with their speed of approach.
    pub landings: Vec<(usize, f32)>,
    /// Those that the last solve left to the rigid bodies, with their new impact cooldowns.
    pub deferred: Vec<(usize, f32)>,
    /// The worst of the last solve.
    pub stats: ContactStats,
    has_any: PerBody<bool>,
    found: Vec<Wall>,
}

impl<const D: usize> BallObstacle<D> {
    /// The places of a body's contacts.
    #[inline]
    pub fn of(&self, body: BodyIndex) -> Range<usize> {
        if !self.has_any[body] {
            return 0..0;
        }
        let start = self.contacts.partition_point(|contact| contact.body < body);
        start..start + self.contacts[start..].iter().take_while(|contact| contact.body == body).count()
    }

    /// Finds the walls within a body's margin, and returns whether there are any.
    #[inline]
    fn find(
        &mut self,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
    ) -> bool {
        let (sphere, span) = (&broad_phase.list.spheres[body], broad_phase.list.span);
        self.found.clear();
        if sphere.radius > 0.0 && !bodies.activity(body).is_pinned() {
            let ends = [sphere.origin.resize(), (sphere.origin + sphere.velocity * span).resize()];
            let groups = || scene.model.balls.table.items[bodies.model_indices[body].get()].groups;
            scene
                .scenery
                .search(scene.model, ends, sphere.radius, sphere.reach(), groups, |wall| self.found.push(wall));
        }
        if self.found.is_empty() {
            return false;
        }
        self.found.sort_unstable();
        self.has_any[body] = true;
        broad_phase.is_near_surface[body] = true;
        true
    }

    pub fn rebuild(
        &mut self,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        cache: &ContactCache,
    ) {
        self.contacts.clear();
        self.flagged.clear();
        self.landings.clear();
        self.has_any.reset(bodies.len(), false);
        if scene.model.obstacles.is_empty() {
            return;
        }
        for body in bodies.indices() {
            if self.find(body, bodies, broad_phase, scene) {
                let contact = |&wall| ObstacleContact::new(body, wall, bodies, scene, cache);
                self.contacts.extend(self.found.iter().map(contact));
            }
        }
    }

    /// Adds the walls that a body's grown margin reaches.
    pub fn extend(
        &mut self,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        cache: &ContactCache,
        substep: &Substep,
    ) {
        if !self.find(body, bodies, broad_phase, scene) {
            return;
        }
        let own = self.of(body);
        let known = &self.contacts[own.clone()];
        self.found.retain(|&wall| known.iter().all(|contact| contact.wall != wall));
        let added = self.found.iter().map(|&wall| {
            let mut contact = ObstacleContact::new(body, wall, bodies, scene, cache);
            contact.prepare(bodies, scene, substep);
            contact
        });
        self.contacts.splice(own.end..own.end, added);
    }

    /// Puts those that were added in the order that a rebuild would give, so that it does not matter if one comes.
    pub fn sort(&mut self) {
        self.contacts.sort_unstable_by_key(|contact| (contact.body, contact.wall));
    }

    pub fn store(&self, cache: &mut ContactCache) {
        let worth_it = self.contacts.iter().filter(|contact| contact.cached.matters());
        cache.obstacles.extend(worth_it.map(|contact| (contact.key, contact.cached.to_rows())));
    }

    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, stretch: Stretch, substep: &Substep) {
        for contact in &mut self.contacts {
            contact.prepare(bodies, scene, substep);
            contact.locate(bodies.motion(contact.body).shift, bodies, scene);
            contact.cached.scale(stretch.of(&contact.cached.impulse));
            let CachedContact { impulse, rolling, .. } = contact.cached;
            let mut ball = bodies.motion(contact.body);
            ball.apply_impulse(-impulse.linear, -impulse.angular - rolling, 1.0 / ball.inverse_mass);
            bodies.set_motion(contact.body, ball);
        }
    }

    /// `has_neighbors` says which bodies have other balls near. One that has none is stopped exactly at any speed.
    pub fn solve(
        &mut self,
        bodies: &mut SolverBodies<D>,
        has_neighbors: &PerBody<bool>,
        scene: &Scene,
        iteration: Iteration,
        substep: &Substep,
    ) {
        let mut stats = ContactStats::<f32>::default();
        self.flagged.clear();
        self.landings.clear();
        self.deferred.clear();
        let Substep { h, step, .. } = *substep;
        let mut first = 0;
        for contacts in self.contacts.chunk_by_mut(|a, b| a.body == b.body) {
            let body = contacts[0].body;
            let (mut ball, radius) = (bodies.motion(body), bodies.radius(body));
            let is_asleep = ball.activity.is_asleep();
            for contact in contacts.iter_mut() {
                if iteration == Iteration::First {
                    contact.unreported += contact.cached.impulse.linear;
                }
                if !is_asleep || contact.is_moving {
                    contact.locate(ball.shift, bodies, scene);
                }
            }
            if contacts.len() > 1 && !is_asleep {
                pass_on_hidden(contacts, radius);
            }
            for own in 0..contacts.len() {
                let contact = &contacts[own];
                if is_asleep && !contact.stirs(scene) {
                    stats.overlap = stats.overlap.max(1.0 - contact.distance / radius);
                    continue;
                }
                let (point, last) = (contact.point(&ball, bodies, scene, substep), contact.cached.impulse);
                let (cooldown, is_impact) = point.classify(&last, contact.impact_threshold);
                let will_touch =
                    point.will_touch(h) || point.separation < substep.closing_gap() * radius && substep.is_static;
                let is_exact = !has_neighbors[body] || contact.surface.restitution >= ELASTIC;
                let closing = Closing { is_exact, accuracy_limit: step.accuracy_limit };
                let mut shown = ContactStats::of(&point, &last, contact.surface.friction, closing).only(!is_asleep);
                shown.motion_rate = shown.motion_rate.max(contact.steering_rate(&ball, bodies, scene));
                shown.load = shown.load.only(!contact.is_rigid);
                stats = stats.with(shown);
                contacts[own].stats = shown;
                let contact = &contacts[own];
                if will_touch && (is_impact || is_asleep) || is_asleep && contact.is_rigid && last.is_loaded() {
                    self.flagged.push((body, own as u32));
                    // Within a hollow cone, the way may curve into another quarter before the touch.
                    if matches!(contact.wall.piece(scene.model), Piece::Quarter(..)) {
                        let is_kin =
                            |&other: &usize| other != own && contacts[other].wall.obstacle == contact.wall.obstacle;
                        self.flagged.extend((0..contacts.len()).filter(is_kin).map(|other| (body, other as u32)));
                    }
                }
                if is_asleep {
                    continue;
                }
                let stays_idle = || {
                    let is_passing = || !substep.is_static && contact.is_passing(&ball, bodies, scene, h);
                    !will_touch || is_impact || covering(contacts, own, radius).is_some() || is_passing()
                };
                if !last.is_loaded() && stays_idle() {
                    contacts[own].cached.impulse.impact_cooldown = cooldown;
                    continue;
                }
                let is_deferred = contact.is_rigid && !substep.is_static;
                if is_deferred {
                    self.deferred.push((first + own, cooldown));
                } else {
                    contacts[own].solve(&point, cooldown, &mut ball, scene, substep);
                }
                let is_loaded = is_deferred || contacts[own].cached.impulse.is_loaded();
                let is_new = !last.is_loaded() && !last.is_cooling() && is_loaded;
                let approach = -point.normal_velocity;
                if step.reports_impacts && is_new && approach > settling_speed(radius, bodies.field_strength(body), h) {
                    self.landings.push((first + own, approach));
                }
            }
            bodies.set_motion(body, ball);
            first += contacts.len();
        }
        self.stats = stats;
    }

    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, substep: &Substep) {
        for contact in &mut self.contacts {
            let (ball, radius) = (bodies.motion(contact.body), bodies.radius(contact.body));
            if ball.activity.is_awake() {
                contact.locate(ball.shift, bodies, scene);
                let own = bodies.relief(contact.body);
                let point = ReliefPoint {
                    separation: contact.distance - radius,
                    radius,
                    parting: -own.shift.dot(contact.normal),
                    is_stirred: own.is_stirred(),
                    is_squeezed: own.is_squeezed(),
                    is_loaded: contact.cached.impulse.is_loaded(),
                    is_closed: contact.cached.impulse.is_closed,
                };
                bodies.add_relief(contact.body, contact.normal * -relief(point, substep.step.overlap_target));
            }
        }
    }

    /// Adds the steady contacts to their bodies' sums.
    pub fn sum_loads(
        &mut self,
        bodies: &SolverBodies<D>,
        sums: &mut PerBody<LoadRows<D>>,
        scene: &Scene,
        substep: &Substep,
    ) {
        for contact in &mut self.contacts {
            let (ball, impulse) = (bodies.motion(contact.body), contact.cached.impulse);
            contact.is_steady = false;
            if !(ball.activity.is_awake() && impulse.is_loaded()) {
                continue;
            }
            contact.locate(ball.shift, bodies, scene);
            let point = contact.point(&ball, bodies, scene, substep);
            contact.is_steady = point.is_steady(&impulse, substep.h);
            if contact.is_steady {
                let (mut own, mass) = (LoadSums::from_rows(sums[contact.body]), 1.0 / ball.inverse_mass);
                own.force -= impulse.linear * mass;
                own.power += point.power(&impulse, ball.rim, contact.surface.friction, substep.h) * mass;
                sums[contact.body] = own.to_rows();
            }
        }
        // Only the size of a body's net force counts, as the energy that a correction gives. A mechanism's is added.
        for contact in self.contacts.iter().filter(|contact| contact.is_steady && contact.recoil > 0.0) {
            let (own, lightness) = (LoadSums::from_rows(sums[contact.body]), bodies.motion(contact.body).inverse_mass);
            let speed = Vector([(own.force * lightness).length(), contact.recoil]).length();
            sums[contact.body] = LoadSums { force: contact.normal * (speed / lightness), ..own }.to_rows();
        }
    }

    pub fn correct(&mut self, bodies: &mut SolverBodies<D>, corrections: &PerBody<[Row; 1]>) {
        for contact in &mut self.contacts {
            let Correction { extra, released } = Correction::from_row(corrections[contact.body][0]);
            if contact.is_steady {
                let (mut ball, impulse) = (bodies.motion(contact.body), contact.cached.impulse);
                ball.apply_impulse(-impulse.linear, -impulse.angular, extra / ball.inverse_mass);
                bodies.set_motion(contact.body, ball);
                contact.unreported += impulse.linear * extra;
                contact.extra = extra / (1.0 - released);
            }
            contact.unreported += contact.cached.impulse.linear * released;
            contact.cached.impulse.scale(1.0 - released);
        }
    }

    /// Drops what the obstacles have taken since it was last added to their loads.
    pub fn forget_loads(&mut self) {
        self.contacts.iter_mut().for_each(|contact| contact.unreported = Vector::ZERO);
    }

    /// Adds what the obstacles have taken to their loads, as a mean over the step.
    pub fn report_loads(&mut self, bodies: &SolverBodies<D>, scene: &mut Scene) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.unreported != Vector::ZERO) {
            let impulse = std::mem::take(&mut contact.unreported);
            let force = impulse.resize() * (1.0 / (bodies.motion(contact.body).inverse_mass * scene.seconds));
            let point = bodies.position(contact.body) + contact.normal * contact.distance;
            let arm = contact.frame(scene).arm(point.resize());
            let load = &mut scene.model.obstacles.items[contact.wall.obstacle as usize].load;
            *load = [load[0] + force, load[1] + arm.cross(force)];
        }
    }
}

/// When a ball slides over a seam, the contact that it leaves passes all it carries to the one that takes over.
fn pass_on_hidden<const D: usize>(contacts: &mut [ObstacleContact<D>], radius: f32) {
    for own in 0..contacts.len() {
        if contacts[own].cached.impulse.is_loaded()
            && let Some(heir) = covering(contacts, own, radius)
        {
            let carried = std::mem::take(&mut contacts[own].cached);
            contacts[heir].cached.absorb(carried);
        }
    }
}
