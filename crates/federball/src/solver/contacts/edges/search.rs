//! Finds what an edge may touch.
//!
//! Two skins cannot cross without a ball of one meeting a face of the other, unless it is at a border. So only *wires*,
//! the links of ropes and the borders of skins, meet other edges.

use std::ops::Range;

use super::contact::{Across, Candidate};
use crate::BodyKind;
use crate::collide::{Sphere, Wall};
use crate::math::{Vec3, segment_distance};
use crate::model::Model;
use crate::model::piece::Piece;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::broad_phase::BroadPhase;
use crate::solver::context::Scene;
use crate::solver::tuning::BLUNT_SAGITTA;

#[derive(Clone, Copy)]
struct Edge {
    ends: [ModelIndex; 2],
    /// As it was made.
    length: f32,
    is_wire: bool,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct EdgeSearch {
    edges: Vec<Edge>,
    /// Each end's edges, the wires first. `starts` has where each ball's begin, or nothing if there are no edges.
    incidence: Vec<u32>,
    starts: Vec<u32>,
    /// How far the nearer end of an edge can be from any point of it, beyond that end's own bounding sphere.
    widest: f32,
}

/// What the search reads.
struct Surroundings<'a, const D: usize> {
    bodies: &'a SolverBodies<D>,
    broad_phase: &'a BroadPhase<D>,
    scene: &'a Scene<'a>,
}

impl EdgeSearch {
    pub fn load(&mut self, model: &Model) {
        let mut sides = Vec::from_iter(model.rope_links().map(|link| link.map(|ball| model.index_of(ball))));
        // A jelly's balls overlap, and leave no edge bare.
        for body in model.bodies.items.iter().filter(|body| body.kind != BodyKind::Jelly) {
            let corners = body.skin.iter().map(|face| face.map(|ball| model.index_of(ball)));
            sides.extend(corners.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a != b));
        }
        sides.retain(|side| side.iter().all(|&end| model.balls.radii[end] > 0.0));
        sides.iter_mut().for_each(|side| side.sort_unstable());
        sides.sort_unstable();
        let details = &model.balls.table.items;
        self.edges.clear();
        self.edges.extend(sides.chunk_by(|a, b| a == b).map(|same| Edge {
            ends: same[0].map(ModelIndex::new),
            length: (details[same[0][1]].rest - details[same[0][0]].rest).length(),
            is_wire: model.dimensions == 3 && same.len() == 1,
        }));

        let ends = (0..).zip(&self.edges).flat_map(|(number, edge)| edge.ends.map(|end| (end, !edge.is_wire, number)));
        let mut ends = Vec::from_iter(ends);
        ends.sort_unstable();
        let balls = 0..if ends.is_empty() { 0 } else { model.balls.len() + 1 };
        self.starts = balls.map(|ball| ends.partition_point(|end| end.0.get() < ball) as u32).collect();
        self.incidence = ends.into_iter().map(|(_, _, number)| number).collect();
    }

    fn places(&self, ball: ModelIndex) -> Range<usize> {
        self.starts.get(ball.get()).map_or(0..0, |&start| start as usize..self.starts[ball.get() + 1] as usize)
    }

    fn edges_at(&self, ball: ModelIndex) -> impl Iterator<Item = &Edge> + Clone {
        self.incidence[self.places(ball)].iter().map(|&number| &self.edges[number as usize])
    }

    pub(super) fn find_all<const D: usize>(
        &mut self,
        bodies: &SolverBodies<D>,
        broad_phase: &BroadPhase<D>,
        scene: &Scene,
        found: &mut Vec<Candidate>,
    ) {
        let around = Surroundings { bodies, broad_phase, scene };
        let any_wires = self.edges.iter().any(|edge| edge.is_wire);
        let halves = self.edges.iter().filter(|_| any_wires).map(|edge| around.half_length(edge));
        self.widest = halves.fold(0.0, f32::max);
        for edge in self.edges.iter().filter(|edge| edge.is_wire) {
            self.near_edges(std::iter::once(edge), &around, found);
        }
        if !scene.model.obstacles.is_empty() {
            for ball in (0..self.starts.len().saturating_sub(1)).map(ModelIndex::new) {
                around.near_walls(self.edges_at(ball).filter(|edge| edge.ends[0] == ball), found);
            }
        }
    }

    /// Finds the contacts of the edges at one body. Some may come more than once.
    pub(super) fn find_for<const D: usize>(
        &mut self,
        body: BodyIndex,
        bodies: &SolverBodies<D>,
        broad_phase: &BroadPhase<D>,
        scene: &Scene,
        found: &mut Vec<Candidate>,
    ) {
        let (around, ball) = (Surroundings { bodies, broad_phase, scene }, bodies.model_indices[body]);
        if self.places(ball).is_empty() {
            return;
        }
        if self.widest > 0.0 {
            self.widest = self.edges_at(ball).map(|edge| around.half_length(edge)).fold(self.widest, f32::max);
            self.near_edges(self.edges_at(ball), &around, found);
        }
        around.near_walls(self.edges_at(ball), found);
    }

    /// Finds the edges near some that lie together.
    fn near_edges<'a, const D: usize>(
        &self,
        own: impl Iterator<Item = &'a Edge> + Clone,
        around: &Surroundings<D>,
        found: &mut Vec<Candidate>,
    ) {
        let (sphere, has_wire) = (around.sphere_around(own.clone()), own.clone().any(|edge| edge.is_wire));
        around.broad_phase.near(Sphere { radius: sphere.radius + self.widest, ..sphere }, |near| {
            let ball = around.bodies.model_indices[near];
            let mut others = self.edges_at(ball).take_while(|other| has_wire || other.is_wire).peekable();
            if others.peek().is_none() {
                return;
            }
            for edge in own.clone().filter(|edge| around.collides(edge, ball)) {
                let pairs = self.edges_at(ball).take_while(|other| edge.is_wire || other.is_wire);
                found.extend(pairs.filter_map(|other| around.pair(edge, other)));
            }
        });
    }
}

impl<const D: usize> Surroundings<'_, D> {
    fn bounding_sphere(&self, ball: ModelIndex) -> Sphere<D> {
        self.broad_phase.list.bounding_sphere(&self.broad_phase.list.spheres[self.bodies.at(ball)])
    }

    fn half_length(&self, edge: &Edge) -> f32 {
        let [a, b] = edge.ends.map(|end| self.bounding_sphere(end));
        0.5 * ((b.center - a.center).length() + (b.radius - a.radius).abs())
    }

    fn sphere_around<'a>(&self, edges: impl Iterator<Item = &'a Edge> + Clone) -> Sphere<D> {
        let spheres = edges.flat_map(|edge| edge.ends).map(|end| self.bounding_sphere(end));
        let centers = spheres.clone().map(|sphere| [sphere.center; 2]);
        let [low, high] = centers.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let center = (low + high) * 0.5;
        Sphere { center, radius: spheres.map(|one| (one.center - center).length() + one.radius).fold(0.0, f32::max) }
    }

    /// Whether a ball collides with both ends of an edge.
    fn collides(&self, edge: &Edge, ball: ModelIndex) -> bool {
        let (model, filter) = (&*self.scene.model, &self.broad_phase.filter);
        edge.ends.iter().all(|&end| end != ball && filter.passes(model, end.get(), ball.get()))
    }

    /// The contact of two edges, if they may touch.
    fn pair(&self, edge: &Edge, other: &Edge) -> Option<Candidate> {
        // Which comes first follows from where they were made, so that the order of adding bodies changes no bit.
        let details = &self.scene.model.balls.table.items;
        let mut pair = [edge.ends, other.ends];
        pair.sort_by_key(|ends| (ends.map(|end| details[end.get()].rest.0.map(f32::to_bits)), *ends));
        let list = &self.broad_phase.list;
        let pair = pair.map(|ends| ends.map(|end| self.bodies.at(end)));
        let [own, theirs] = pair.map(|ends| ends.map(|end| &list.spheres[end]));
        let drift = |a: usize, b: usize| (own[a].velocity - theirs[b].velocity).length() * list.span;
        let drift = drift(0, 0).max(drift(0, 1)).max(drift(1, 0)).max(drift(1, 1));
        let reach = own[0].reach().max(own[1].reach()) + theirs[0].reach().max(theirs[1].reach()) + drift;
        let [first, second] = [own, theirs].map(|ends| ends.map(|end| (end.origin - own[0].origin).resize()));
        let is_near = segment_distance(first, second) < reach;
        (is_near && other.ends.iter().all(|&end| self.collides(edge, end))).then_some((pair[0], Across::Edge(pair[1])))
    }

    /// Finds the walls near some edges that lie together.
    fn near_walls<'a>(&self, edges: impl Iterator<Item = &'a Edge> + Clone, found: &mut Vec<Candidate>) {
        let (Scene { model, scenery, .. }, list) = (self.scene, &self.broad_phase.list);
        let Some(first) = edges.clone().next().map(|edge| edge.ends[0]) else { return };
        let groups = || model.balls.table.items[first.get()].groups;
        // The way of a point, and how far from it some ends may get.
        let sweep = |origin: Vec3, ends: &mut dyn Iterator<Item = ModelIndex>, lead: ModelIndex| {
            let velocity = list.spheres[self.bodies.at(lead)].velocity;
            let reaches = ends.map(|end| &list.spheres[self.bodies.at(end)]).map(|end| {
                (end.origin.resize() - origin).length() + end.reach() + (end.velocity - velocity).length() * list.span
            });
            ([origin, origin + velocity.resize() * list.span], reaches.fold(0.0, f32::max))
        };
        let (origin, radius) =
            (|end| list.spheres[self.bodies.at(end)].origin.resize(), model.balls.radii[first.get()]);
        let longest = edges.clone().map(|edge| edge.length).fold(0.0, f32::max);
        let (way, reach) = sweep(origin(first), &mut edges.clone().flat_map(|edge| edge.ends), first);
        let mut is_any_near = false;
        // Twice as far, so that it covers each edge's own search.
        scenery.search(model, way, radius, 2.0 * reach, groups, |wall| {
            is_any_near |= can_enter(wall.piece(model), longest, radius)
        });
        for edge in edges.filter(|_| is_any_near) {
            let middle = (origin(edge.ends[0]) + origin(edge.ends[1])) * 0.5;
            let (way, reach) = sweep(middle, &mut edge.ends.into_iter(), edge.ends[0]);
            scenery.search(model, way, radius, reach, groups, |wall| {
                let gives_way = model.obstacles.items[wall.obstacle as usize].obstacle.mass.is_some();
                if can_enter(wall.piece(model), edge.length, radius) && !gives_way && !self.is_fixed_in(edge, wall) {
                    found.push((edge.ends.map(|end| self.bodies.at(end)), Across::Wall(wall)));
                }
            });
        }
    }

    /// Whether an end is pinned within a wall, from which the edge can then never be free.
    fn is_fixed_in(&self, edge: &Edge, wall: Wall) -> bool {
        let Scene { model, scenery, .. } = self.scene;
        edge.ends.iter().map(|&end| self.bodies.at(end)).filter(|&end| self.bodies.activity(end).is_pinned()).any(
            |end| {
                let frame = &scenery.frames[wall.obstacle as usize];
                frame.touch(wall.piece(model), self.bodies.position(end).resize(), Vec3::ZERO).distance
                    < self.bodies.radius(end)
            },
        )
    }
}

/// Whether a piece is thin or sharp enough to get in between two balls of a `radius` that are `length` apart.
fn can_enter(piece: &Piece, length: f32, radius: f32) -> bool {
    match *piece {
        Piece::Plane { .. } | Piece::Bowl { .. } => false,
        Piece::Capsule { radius: own, .. } => length * length > 8.0 * (own + radius) * BLUNT_SAGITTA * radius,
        Piece::Triangle(_) | Piece::Block(_) | Piece::Cone(_) | Piece::Quarter(..) => true,
    }
}
