//! Finds the pairs of bodies that the neighbour list brings together, and says when it has worn out.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::neighbor_list::{Growth, NeighborList, SweptSphere};
use super::seams::Seams;
use crate::collide::{Filter, Sphere, Strips};
use crate::math::Bounds;
use crate::math::lanes::LANES;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};
use crate::solver::context::Substep;
use crate::solver::graph::{ConstraintGraph, Edge};
use crate::solver::threads::Executor;
use crate::solver::tuning::*;
use crate::{Result, limits};

#[derive(Clone, Default)]
pub(in crate::solver) struct BroadPhase<const D: usize> {
    pub list: NeighborList<D>,
    pub filter: Filter,
    strips: Strips<D>,
    bounding_spheres: Vec<Sphere<D>>,
    seams: Option<Seams<D>>,
    /// The batches of pairs before any margin had grown.
    built_batches: usize,
    /// Whether a body has another ball listed.
    pub has_neighbors: PerBody<bool>,
    /// Whether it has an obstacle or a face listed.
    pub is_near_surface: PerBody<bool>,
}

impl<const D: usize> BroadPhase<D> {
    /// Sorts the bodies and their swept spheres by position.
    pub fn sort(&mut self, bodies: &mut SolverBodies<D>, model: &Model) {
        self.bounding_spheres.clear();
        self.bounding_spheres.extend(self.list.spheres.iter().map(|swept| self.list.bounding_sphere(swept)));
        self.strips.fill(&self.bounding_spheres);
        self.seams = bodies.images.map(|images| {
            let boxes =
                self.bounding_spheres.iter().map(|sphere| Bounds::around(sphere.center.resize(), sphere.radius));
            Seams::new(images, boxes.fold(Bounds::EMPTY, Bounds::with))
        });
        let order = self.strips.order().map(BodyIndex);
        bodies.sort(model, order.clone());
        self.list.spheres.permute(&mut self.list.spare, order);
        self.list.publish(bodies);
    }

    /// The bodies in a block of a constraint graph: enough that nearly every pair lies within two blocks.
    pub fn block(&self) -> usize {
        (self.strips.widest_layer() * 5 / 4).max(SMALLEST_BLOCK).next_multiple_of(LANES)
    }

    #[inline]
    fn may_collide(&self, [a, b]: [BodyIndex; 2], bodies: &SolverBodies<D>, model: &Model) -> bool {
        self.filter.lets_all_pass
            || self.filter.passes(model, bodies.model_indices[a].get(), bodies.model_indices[b].get())
    }

    /// Makes `graph` hold all pairs, coloured, each with the number that `tag` gives it.
    pub fn find_pairs<T: Default + Send>(
        &mut self,
        graph: &mut ConstraintGraph<T>,
        bodies: &SolverBodies<D>,
        model: &Model,
        executor: Executor,
        tag: impl Fn([BodyIndex; 2]) -> u32 + Sync,
    ) -> Result<()> {
        /// Threads add to their common count of pairs in lots of this size.
        const LOT: usize = 1 << 16;
        let (count, block, list) = (bodies.len(), self.block(), &self.list);
        let (found, most) = (AtomicUsize::new(0), limits::most_pairs(count));
        graph.clear(count, block);
        executor.each(graph.blocks_mut(), |number, region| {
            let first = number * block;
            let mut counted = 0;
            self.strips.pairs(first..count.min(first + block), |own, others| {
                for &other in others {
                    let [a, b] = [own.min(other), own.max(other)].map(BodyIndex);
                    let reach = list.spheres[a].reach() + list.spheres[b].reach();
                    let meet =
                        list.span == 0.0 || list.closest_squared(&list.spheres[a], &list.spheres[b]) < reach * reach;
                    if meet && self.may_collide([a, b], bodies, model) {
                        let fits = a.get() >= first && b.get() < first + 2 * block;
                        if fits { &mut region.edges } else { &mut region.misfits }.push(Edge { a, b, tag: 0 });
                    }
                }
                let uncounted = region.edges.len() + region.misfits.len() - counted;
                if uncounted < LOT {
                    return true;
                }
                counted += uncounted;
                found.fetch_add(uncounted, Ordering::Relaxed) + uncounted <= most
            });
            for edge in region.edges.iter_mut().chain(&mut region.misfits) {
                edge.tag = tag([edge.a, edge.b]);
            }
        });
        if found.into_inner() > most {
            return Err(limits::crowded(most));
        }
        if let Some(seams) = &self.seams {
            let mut pairs = Vec::new();
            for body in bodies.indices() {
                seams.near(&list.spheres[body], list, &self.strips, |other| {
                    pairs.push([body.min(other), body.max(other)])
                });
                if pairs.len() > 2 * most {
                    return Err(limits::crowded(most));
                }
            }
            pairs.sort_unstable();
            pairs.dedup();
            for pair @ [a, b] in pairs {
                if seams.meet([&list.spheres[a], &list.spheres[b]], list) == [false, true]
                    && self.may_collide(pair, bodies, model)
                {
                    graph.assign(Edge { a, b, tag: tag(pair) });
                }
            }
        }
        graph.color(executor);
        self.built_batches = graph.batch_count();
        self.has_neighbors.reset(count, false);
        self.is_near_surface.reset(count, false);
        for region in &graph.regions {
            let has_neighbors = &mut self.has_neighbors.0[region.first.get()..];
            for &offset in region.ends.iter().flat_map(|ends| ends.a.iter().chain(ends.b.iter())) {
                has_neighbors[offset as usize] = true;
            }
        }
        Ok(())
    }

    /// Calls `found` for the bodies whose swept spheres may meet `sphere`.
    #[inline]
    pub fn near(&self, sphere: Sphere<D>, mut found: impl FnMut(BodyIndex)) {
        self.strips.near(sphere, |index| found(BodyIndex(index)));
    }

    /// Whether the list should be rebuilt before a step of `seconds`. `batches` is what its pairs now take.
    pub fn needs_rebuild(&self, bodies: &SolverBodies<D>, batches: usize, do_walls_move: bool, seconds: f32) -> bool {
        let is_fast = |body: BodyIndex| {
            let (sphere, travel) = (&self.list.spheres[body], bodies.motion(body).velocity * seconds);
            (do_walls_move || self.has_neighbors[body] || self.is_near_surface[body])
                && (travel.length_squared() > 4.0 * sphere.radius * sphere.radius || sphere.is_vast())
        };
        let policy = &self.list.policy;
        policy.is_loose()
            || self.is_worn(Wear { growths: policy.growths as usize, batches, allowance: 1 })
            || bodies.indices().any(is_fast)
    }

    /// Whether the bodies that exceed their margins are too many, or would take in too many others.
    pub fn is_overrun(&self, bodies: &SolverBodies<D>, batches: usize, substep: &Substep) -> bool {
        let takes_in_too_many = |body: BodyIndex| {
            let margin = 1.3 * self.list.straying(bodies, body, substep.look_ahead(), substep);
            let grown = SweptSphere { margin, ..self.list.spheres[body] };
            let mut others = 0;
            if grown.is_vast() && !self.list.policy.is_lively {
                self.near(self.list.bounding_sphere(&grown), |_| others += 1);
            }
            others > MOST_VAST_NEIGHBORS
        };
        let growths = self.list.policy.growths as usize + bodies.exceeding_margins().count();
        self.is_worn(Wear { growths, batches, allowance: WEAR_WITHIN_A_STEP })
            || bodies.exceeding_margins().any(takes_in_too_many)
    }

    /// Whether so grown a list costs more than a new one.
    fn is_worn(&self, Wear { growths, batches, allowance }: Wear) -> bool {
        /// What even the smallest world may grow by, in margins and in batches.
        const SPARE: usize = 4;
        let count = self.list.spheres.len();
        let spare_batches = (self.built_batches + count / (2 * LANES)) * allowance / WORN_BATCHES_ONE_IN;
        let vast_margins = self.strips.oversized_count().min(self.list.growths.len());
        growths > SPARE + count * allowance / WORN_MARGINS_ONE_IN
            || batches > SPARE + self.built_batches + spare_batches
            || vast_margins > MOST_VAST_NEIGHBORS + SPARE * count.isqrt()
    }

    /// The margin that a body needs, if it would exceed its own within `ahead` seconds. A step lasts `seconds`.
    pub fn margin_needed(
        &self,
        body: BodyIndex,
        ahead: f32,
        bodies: &SolverBodies<D>,
        seconds: f32,
        substep: &Substep,
    ) -> Option<f32> {
        let (list, sphere) = (&self.list, self.list.spheres[body]);
        let straying = list.straying(bodies, body, ahead, substep);
        if sphere.radius == 0.0 || !(sphere.margin..limits::MAGNITUDE).contains(&straying) {
            return None;
        }
        // The body is likely to go on as it does, for the rest of the sweep or for a step.
        let until = if list.policy.is_lively { list.start + list.span - substep.now } else { seconds };
        let later =
            list.straying(bodies, body, until.max(ahead), substep).min(straying + MARGIN_FORESIGHT * sphere.radius);
        Some(MARGIN_GROWTH * later.max(straying) + 0.5 * list.policy.thickness * sphere.radius)
    }

    /// Gives a body a larger margin, and calls `found` for each pair that this adds.
    pub fn grow_margin(
        &mut self,
        body: BodyIndex,
        margin: f32,
        bodies: &SolverBodies<D>,
        model: &Model,
        mut found: impl FnMut([BodyIndex; 2]),
    ) {
        let old = self.list.spheres[body];
        let new = SweptSphere { margin, ..old };
        self.list.spheres[body] = new;
        self.list.growths.push(Growth { body, before: old.margin, after: margin });
        self.list.policy.growths += 1;
        let bounding = self.list.bounding_sphere(&new);
        self.strips.enlarge(body.0, bounding.radius);
        if let Some(seams) = &mut self.seams {
            seams.bounds = seams.bounds.with(Bounds::around(bounding.center.resize(), bounding.radius));
            return self.grow_periodic_margin(body, old, bodies, model, found);
        }

        let mut has_neighbors = std::mem::take(&mut self.has_neighbors);
        self.near(bounding, |other| {
            let pair @ [a, b] = [body.min(other), body.max(other)];
            let closest = self.list.closest_squared(&self.list.spheres[a], &self.list.spheres[b]);
            let [was, is] = [old, new].map(|own| own.reach() + self.list.spheres[other].reach());
            if other != body && (was * was..is * is).contains(&closest) && self.may_collide(pair, bodies, model) {
                found(pair);
                has_neighbors[a] = true;
                has_neighbors[b] = true;
            }
        });
        self.has_neighbors = has_neighbors;
    }

    /// The same in a periodic box, for a body whose sphere was `old`.
    fn grow_periodic_margin(
        &mut self,
        body: BodyIndex,
        old: SweptSphere<D>,
        bodies: &SolverBodies<D>,
        model: &Model,
        mut found: impl FnMut([BodyIndex; 2]),
    ) {
        let (Some(seams), list, mut others) = (&self.seams, &self.list, Vec::new()) else { return };
        self.near(list.bounding_sphere(&list.spheres[body]), |other| others.push(other));
        seams.near(&list.spheres[body], list, &self.strips, |other| others.push(other));
        others.sort_unstable();
        others.dedup();
        for other in others.into_iter().filter(|&other| other != body) {
            let pair @ [a, b] = [body.min(other), body.max(other)];
            let meets = |own| {
                seams.meet(pair.map(|one| if one == body { own } else { &list.spheres[one] }), list).contains(&true)
            };
            if !meets(&old) && meets(&list.spheres[body]) && self.may_collide(pair, bodies, model) {
                found(pair);
                (self.has_neighbors[a], self.has_neighbors[b]) = (true, true);
            }
        }
    }

    /// Whether `graph` holds every two bodies that overlap and are within their margins. It searches anew, so it is slow.
    pub fn is_complete<T: Default + Send>(
        &self,
        graph: &ConstraintGraph<T>,
        bodies: &SolverBodies<D>,
        model: &Model,
        substep: &Substep,
    ) -> bool {
        let sphere = |body: BodyIndex| {
            let is_within = self.list.straying(bodies, body, 0.0, substep) <= self.list.spheres[body].margin;
            Sphere { center: bodies.position(body), radius: if is_within { 0.99 * bodies.radius(body) } else { 0.0 } }
        };
        let mut strips = Strips::default();
        strips.fill(&Vec::from_iter(bodies.indices().map(sphere)));
        let order = Vec::from_iter(strips.order().map(BodyIndex));
        let listed: rustc_hash::FxHashSet<_> = graph.slots().map(|(_, pair)| pair).collect();
        let mut is_complete = true;
        strips.pairs(0..bodies.len(), |own, others| {
            for &other in others {
                let [a, b] = [own, other].map(|index| order[index as usize]);
                is_complete &= listed.contains(&[a.min(b), a.max(b)]) || !self.may_collide([a, b], bodies, model);
            }
            is_complete
        });
        is_complete
    }
}

/// How far a list has grown, and how many times the usual it may.
struct Wear {
    growths: usize,
    batches: usize,
    allowance: usize,
}
