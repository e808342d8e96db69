//! All contacts together: building their lists from the broad phase, and carrying their impulses from list to list.

use super::adjacency::Adjacency;
use super::ball_ball::BallBall;
use super::ball_face::BallFace;
use super::ball_obstacle::BallObstacle;
use super::cache::ContactCache;
use super::edges::{Across, Edges};
use super::skin_loads::SkinLoad;
use super::stats::ContactStats;
use super::sums::LoadRows;
use crate::laws::contact::misfit;
use crate::math::lanes::Row;
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::broad_phase::BroadPhase;
use crate::solver::context::{Scene, Stretch, Substep};
use crate::solver::graph::Edge;
use crate::solver::stress::Virial;
use crate::solver::threads::Executor;
use crate::{AnyDim, BallId, Contact, Result, limits};

#[derive(Clone, Default)]
pub(in crate::solver) struct Contacts<const D: usize> {
    pub pairs: BallBall<D>,
    pub obstacles: BallObstacle<D>,
    pub faces: BallFace<D>,
    pub edges: Edges<D>,
    pub adjacency: Adjacency,
    /// Of all impulses between balls in this step, if there is a periodic box.
    pub virial: Virial,
    /// For balls of soft bodies, the normal crossed with the impulse of each impact in this substep.
    pub impact_couples: Vec<(crate::solver::bodies::ModelIndex, crate::math::Spin<f32, D>)>,
    pub cache: ContactCache,
    /// Whether the impulses are in the cache and not in the lists, as after a snapshot is opened.
    pub is_cached: bool,
    /// Those of the last step, if another back end took it.
    pub handed_over: Vec<Contact<AnyDim>>,
}

impl<const D: usize> Contacts<D> {
    fn store_in(&self, cache: &mut ContactCache, bodies: &SolverBodies<D>, executor: Executor) {
        self.pairs.store(bodies, cache, executor);
        self.obstacles.store(cache);
        self.faces.store(cache);
        self.edges.store(cache);
    }

    /// Puts the impulses into the cache, before the bodies change their indices.
    pub fn store(&mut self, bodies: &SolverBodies<D>, executor: Executor) {
        if !std::mem::take(&mut self.is_cached) {
            let mut cache = std::mem::take(&mut self.cache);
            cache.clear();
            self.store_in(&mut cache, bodies, executor);
            self.cache = cache;
        }
    }

    /// All that the contacts keep, wherever it is just now.
    pub fn to_cache(&self, bodies: &SolverBodies<D>, executor: Executor) -> ContactCache {
        let mut cache = ContactCache::default();
        self.copy_to(&mut cache, bodies, executor);
        cache
    }

    /// The same, in the place of what `cache` holds.
    pub fn copy_to(&self, cache: &mut ContactCache, bodies: &SolverBodies<D>, executor: Executor) {
        if self.is_cached {
            cache.clone_from(&self.cache);
        } else {
            cache.clear();
            self.store_in(cache, bodies, executor);
        }
    }

    /// Calls `found` with a party of each contact that is awake, and the substeps a second that it needed in the last
    /// substep, of length `h`.
    pub fn for_each_need(&self, bodies: &SolverBodies<D>, h: f32, mut found: impl FnMut(BodyIndex, f32)) {
        let is_awake = |&body: &BodyIndex| bodies.activity(body).is_awake();
        for (slot, pair) in self.pairs.slots() {
            if let Some(body) = pair.into_iter().find(is_awake) {
                found(body, self.pairs.stats_of(slot, bodies).rate(h));
            }
        }
        for contact in self.obstacles.contacts.iter().filter(|contact| is_awake(&contact.body)) {
            found(contact.body, contact.stats.rate(h));
        }
    }

    /// Lists what the broad phase brings together, with the impulses that the cache has for it.
    pub fn rebuild(
        &mut self,
        bodies: &SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        executor: Executor,
    ) -> Result<()> {
        self.cache.index_pairs();
        let cache = &self.cache;
        let place_in_cache = |pair: [BodyIndex; 2]| cache.find_pair(pair.map(|body| bodies.ids[body]));
        broad_phase.find_pairs(&mut self.pairs, bodies, scene.model, executor, place_in_cache)?;
        self.pairs.fill(bodies, scene.model, cache, executor);
        self.adjacency.forget();
        self.obstacles.rebuild(bodies, broad_phase, scene, cache);
        self.faces.rebuild(bodies, broad_phase, scene.model, cache);
        self.edges.rebuild(bodies, broad_phase, scene, cache);
        Ok(())
    }

    /// Lists the contacts with obstacles anew, and leaves the others as they are.
    pub fn relist_obstacles(&mut self, bodies: &SolverBodies<D>, broad_phase: &mut BroadPhase<D>, scene: &Scene) {
        self.obstacles.store(&mut self.cache);
        self.edges.store(&mut self.cache);
        broad_phase.is_near_surface.fill(false);
        self.faces.contacts.iter().for_each(|contact| broad_phase.is_near_surface[contact.body] = true);
        self.obstacles.rebuild(bodies, broad_phase, scene, &self.cache);
        self.edges.rebuild(bodies, broad_phase, scene, &self.cache);
        self.cache.clear();
    }

    /// The balls of the loaded contacts that were in the cache and are not in the new lists.
    pub fn lost_supports(&self) -> impl Iterator<Item = BallId> {
        let listed = self.pairs.regions.iter().flat_map(|region| &region.labels).flat_map(|label| label.tags);
        let skins = self.faces.lost_supports(&self.cache).chain(self.edges.lost_supports(&self.cache));
        self.cache.lost_supports(listed).chain(skins)
    }

    /// The bodies of the contacts that are farther than `tolerance` radii from where they belong.
    pub fn misfits(&self, bodies: &SolverBodies<D>, tolerance: f32) -> impl Iterator<Item = BodyIndex> {
        let pairs = self.pairs.slots().filter(move |&(slot, [a, b])| {
            let separation = bodies.between(a, b).length() - bodies.radius(a) - bodies.radius(b);
            misfit(separation, self.pairs.impulse(slot).is_closed) > tolerance * bodies.radius(a).min(bodies.radius(b))
        });
        let faces = self.faces.contacts.iter().filter(move |contact| {
            misfit(contact.separation(bodies), contact.cached.impulse.is_closed) > tolerance * contact.radius(bodies)
        });
        pairs.flat_map(|(_, pair)| pair).chain(faces.flat_map(|contact| contact.parties()))
    }

    /// Gives a body a larger margin, and lists the contacts that it reaches.
    pub fn grow_margin(
        &mut self,
        (body, margin): (BodyIndex, f32),
        bodies: &mut SolverBodies<D>,
        broad_phase: &mut BroadPhase<D>,
        scene: &Scene,
        substep: &Substep,
    ) -> Result<()> {
        let known = self.pairs.overflow_slots.len();
        bodies.set_margin(body, margin);
        broad_phase.grow_margin(body, margin, bodies, scene.model, |[a, b]| {
            self.pairs.append(Edge { a, b, tag: self.cache.find_pair([bodies.ids[a], bodies.ids[b]]) });
        });
        let most = limits::most_pairs(bodies.len());
        if self.pairs.overflow_slots.len() > most {
            return Err(limits::crowded(most));
        }
        self.pairs.fill_overflow(known, bodies, scene.model, &self.cache, substep);
        self.obstacles.extend(body, bodies, broad_phase, scene, &self.cache, substep);
        self.faces.extend(body, bodies, broad_phase, scene.model, &self.cache);
        self.edges.extend(body, bodies, broad_phase, scene, &self.cache);
        Ok(())
    }

    /// Readies all contacts for a new substep, and adds their impulses to the velocities.
    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, stretch: Stretch, substep: &Substep) {
        self.pairs.warm_start(bodies, stretch, substep);
        self.faces.warm_start(bodies, stretch);
        self.edges.warm_start(bodies, stretch);
        self.obstacles.warm_start(bodies, scene, stretch, substep);
    }

    /// Adds what the obstacles have taken to their loads, as a mean over the step.
    pub fn report_loads(&mut self, bodies: &SolverBodies<D>, scene: &mut Scene) {
        self.obstacles.report_loads(bodies, scene);
        self.edges.report_loads(scene);
    }

    /// The parties of each loaded contact with a face or an edge, some more than once.
    pub fn loaded_on_skins(&self) -> impl Iterator<Item = [BodyIndex; 4]> {
        let edges = self.edges.loaded().map(|contact| {
            let ([a, b], [c, d]) =
                (contact.ends, if let Across::Edge(other) = contact.across { other } else { contact.ends });
            [a, b, c, d]
        });
        self.faces.loaded().map(|contact| contact.parties()).chain(edges)
    }

    /// The loaded contacts of faces and edges among bodies, if any party `is_wanted`.
    pub fn skin_loads(
        &self,
        bodies: &SolverBodies<D>,
        is_wanted: impl Fn(BodyIndex) -> bool + Copy,
    ) -> impl Iterator<Item = SkinLoad<D>> {
        let faces = self.faces.loaded().filter(move |contact| contact.parties().into_iter().any(is_wanted));
        let edges = self.edges.loaded().filter(|contact| matches!(contact.across, Across::Edge(_)));
        let edges = edges.filter(move |contact| contact.parties().any(is_wanted));
        faces.map(|contact| contact.load(bodies)).chain(edges.map(|contact| contact.load()))
    }

    /// The worst of the last solve.
    pub fn stats(&self) -> ContactStats {
        self.pairs.stats().with(self.obstacles.stats).with(self.faces.stats).with(self.edges.stats)
    }

    /// Corrects the bodies' reliefs, once for each contact among them. Those with obstacles must come last, so that nothing
    /// is moved through one.
    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, scene: &Scene, substep: &Substep) {
        self.pairs.relieve(bodies, substep);
        self.faces.relieve(bodies, substep);
        self.edges.relieve(bodies, scene, substep);
    }

    /// The coarse damping's first pass. It leaves out faces and edges, whose springs have their own damping.
    pub fn sum_loads(
        &mut self,
        bodies: &SolverBodies<D>,
        sums: &mut PerBody<LoadRows<D>>,
        scene: &Scene,
        substep: &Substep,
    ) {
        self.pairs.sum_loads(bodies, sums, substep);
        self.obstacles.sum_loads(bodies, sums, scene, substep);
    }

    /// Its second pass, with a [`Correction`](super::Correction) for each body.
    pub fn correct(&mut self, bodies: &mut SolverBodies<D>, corrections: &PerBody<[Row; 1]>, substep: &Substep) {
        self.pairs.correct(bodies, corrections, substep);
        self.obstacles.correct(bodies, corrections);
    }
}
