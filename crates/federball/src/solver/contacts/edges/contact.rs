//! One contact of an edge, which is as thick as its balls.

use crate::collide::Wall;
use crate::laws::contact::{CachedContact, Surface};
use crate::math::{Spin, Vec3, Vector, nearest_on_segments};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::SkinLoad;
use crate::solver::contacts::cache::{CachedEdge, ContactCache, EdgeKey};
use crate::solver::context::Scene;

/// What an edge touches.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solver) enum Across {
    Edge([BodyIndex; 2]),
    Wall(Wall),
}

pub(super) type Candidate = ([BodyIndex; 2], Across);

#[derive(Clone, Copy)]
pub(in crate::solver) struct EdgeContact<const D: usize> {
    pub ends: [BodyIndex; 2],
    pub across: Across,
    pub(super) key: EdgeKey,
    pub(super) friction: f32,
    pub cached: CachedContact<f32, D>,
    /// Where the impulse was given.
    pub place: Place,
    /// The reduced mass that the impulse is given per.
    pub mass: f32,
    /// The force and torque, times seconds, that an obstacle has taken since they were last added to its load.
    pub(super) unreported: [Vec3; 2],
}

/// The nearest points of an edge and of what it touches.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(in crate::solver) struct Place {
    /// How far along the edge they lie, and along the other edge, from 0 to 1.
    pub shares: [f32; 2],
    /// From the edge into the other party.
    pub normal: [f32; 3],
    /// From the edge's axis to the other's, or to the wall.
    pub distance: f32,
}

impl<const D: usize> EdgeContact<D> {
    pub(super) fn new(
        (ends, across): Candidate,
        bodies: &SolverBodies<D>,
        scene: &Scene,
        cache: &ContactCache,
    ) -> Self {
        let [a, b] = ends.map(|end| bodies.ids[end].0);
        let (key, surface) = match across {
            Across::Edge([c, d]) => {
                (EdgeKey::Edge([a, b, bodies.ids[c].0, bodies.ids[d].0]), bodies.surface_between(ends[0], c))
            }
            Across::Wall(Wall { obstacle, piece }) => {
                let (obstacles, place) = (&scene.model.obstacles, obstacle as usize);
                let own = scene.model.balls.table.items[bodies.model_indices[ends[0]].get()].material;
                let theirs = obstacles.items[place].obstacle.material;
                let mixed = Surface::of(&scene.model.materials[theirs.0 as usize]).mixed(bodies.surface(ends[0]));
                (
                    EdgeKey::Wall([a, b], obstacles.ids[place].0, piece),
                    scene.model.material_pairs.apply([own, theirs], mixed),
                )
            }
        };
        let CachedEdge { rows, place, mass } = cache.edges.get(&key).copied().unwrap_or_default();
        let (friction, cached) = (surface.friction, CachedContact::from_rows(rows));
        Self { ends, across, key, friction, cached, place, mass, unreported: [Vec3::ZERO; 2] }
    }

    pub(super) fn to_cached(self) -> CachedEdge {
        CachedEdge { rows: self.cached.to_rows(), place: self.place, mass: self.mass }
    }

    pub(super) fn locate(&self, bodies: &SolverBodies<D>, scene: &Scene) -> Place {
        let seen = |body: BodyIndex| bodies.between(self.ends[0], body).resize();
        let along = seen(self.ends[1]);
        match self.across {
            Across::Edge(other) => {
                let [from, to] = other.map(seen);
                let shares = nearest_on_segments([Vec3::ZERO, along], [from, to]);
                let line = from + (to - from) * shares[1] - along * shares[0];
                let normal = line.direction().or(along.cross(to - from).direction()).unwrap_or(Vec3::axis(1));
                Place { shares, normal: normal.0, distance: line.length() }
            }
            Across::Wall(wall) => {
                let frame = &scene.scenery.frames[wall.obstacle as usize];
                let anchor = frame.point_to_shape(bodies.anchor(self.ends[0]).resize());
                let [shift, along] =
                    [bodies.motion(self.ends[0]).shift.resize(), along].map(|way| frame.vector_to_shape(way));
                let (share, touch) = wall.piece(scene.model).touch_along(anchor, shift, along);
                Place { shares: [share, 0.5], normal: frame.vector_to_world(touch.normal).0, distance: touch.distance }
            }
        }
    }

    /// The smaller one.
    pub fn radius(&self, bodies: &SolverBodies<D>) -> f32 {
        self.parties().map(|party| bodies.radius(party)).fold(f32::INFINITY, f32::min)
    }

    pub(super) fn contact_distance(&self, bodies: &SolverBodies<D>) -> f32 {
        bodies.radius(self.ends[0])
            + if let Across::Edge([other, _]) = self.across { bodies.radius(other) } else { 0.0 }
    }

    pub fn parties(&self) -> impl Iterator<Item = BodyIndex> + Clone + use<D> {
        self.levers([0.0; 2]).map(|(party, _)| party)
    }

    /// Each party with what its motion along the normal adds to the separation.
    pub(super) fn levers(&self, [own, theirs]: [f32; 2]) -> impl Iterator<Item = (BodyIndex, f32)> + Clone + use<D> {
        let [a, b] = self.ends;
        let ([c, d], count) = if let Across::Edge(other) = self.across { (other, 4) } else { (self.ends, 2) };
        [(a, own - 1.0), (b, -own), (c, 1.0 - theirs), (d, theirs)].into_iter().take(count)
    }

    /// The point of the other party that is nearest to the edge, or of the other edge's axis.
    pub(super) fn point(&self, place: &Place, bodies: &SolverBodies<D>) -> Vec3 {
        let own = bodies.position(self.ends[0]) + bodies.between(self.ends[0], self.ends[1]) * place.shares[0];
        own.resize() + Vector(place.normal) * place.distance
    }

    pub fn load(&self) -> SkinLoad<D> {
        let mut levers = [(self.ends[0], 0.0); 4];
        levers.iter_mut().zip(self.levers(self.place.shares)).for_each(|(place, lever)| *place = lever);
        let Place { normal, distance, .. } = self.place;
        SkinLoad { levers, impulse: self.cached.impulse, mass: self.mass, normal: Vector(normal).resize(), distance }
    }

    /// Applies its impulse `factor` times.
    pub(super) fn apply(&self, bodies: &mut SolverBodies<D>, factor: f32) {
        for (party, lever) in self.levers(self.place.shares) {
            let mut ball = bodies.motion(party);
            ball.apply_impulse(self.cached.impulse.linear, Spin::ZERO, self.mass * factor * lever);
            bodies.set_motion(party, ball);
        }
    }
}

impl Place {
    /// Whether the nearest points lie between the balls. Elsewhere a ball's own contact is nearer.
    pub(super) fn is_inner(&self) -> bool {
        self.shares.iter().all(|&share| share > 0.0 && share < 1.0)
    }
}
