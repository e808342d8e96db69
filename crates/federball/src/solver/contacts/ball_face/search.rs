//! Finds the faces that a ball may touch.

use std::ops::Range;

use super::contact::{blend, nearest_weights};
use crate::collide::{Filter, Sphere};
use crate::math::Vector;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::broad_phase::{BroadPhase, SweptSphere};
use crate::{BallId, BodyKind};

/// A ball and the corners of a face.
pub(super) type Candidate = (BodyIndex, [BodyIndex; 3]);

#[derive(Clone, Default)]
pub(in crate::solver) struct FaceSearch {
    pub faces: Vec<[ModelIndex; 3]>,
    /// Each corner with each of its faces, in order.
    incidence: Vec<(ModelIndex, u32)>,
    /// The radius of the largest sphere around a face's sweep.
    widest: f32,
    nearby: Vec<BodyIndex>,
}

/// Faces in a row that share one search. More would have too many balls near them.
const PATCH: usize = 6;

/// What the search reads.
pub(super) struct Surroundings<'a, const D: usize> {
    pub bodies: &'a SolverBodies<D>,
    pub broad_phase: &'a BroadPhase<D>,
    pub model: &'a Model,
}

impl<const D: usize> Surroundings<'_, D> {
    fn bounding_sphere(&self, body: BodyIndex) -> Sphere<D> {
        self.broad_phase.list.bounding_sphere(&self.broad_phase.list.spheres[body])
    }

    fn sphere_around(&self, corners: [BodyIndex; 3]) -> Sphere<D> {
        let spheres = corners.map(|corner| self.bounding_sphere(corner));
        let center = spheres[..D].iter().fold(Vector::ZERO, |sum, sphere| sum + sphere.center) * (1.0 / D as f32);
        let reaches = spheres.iter().map(|sphere| (sphere.center - center).length() + sphere.radius);
        Sphere { center, radius: reaches.fold(0.0, f32::max) }
    }

    /// Holds a face with its corners' margins, wherever in their sweeps they are.
    fn swept_around(&self, corners: [BodyIndex; 3]) -> SweptSphere<D> {
        let list = &self.broad_phase.list;
        let spheres = corners.map(|corner| &list.spheres[corner]);
        let mean = |vectors: [Vector<f32, D>; 3]| blend(vectors, [1.0 / 3.0; 3]);
        let (origin, velocity) = (mean(spheres.map(|one| one.origin)), mean(spheres.map(|one| one.velocity)));
        let radius = spheres.iter().map(|corner| (corner.origin - origin).length()).fold(0.0, f32::max);
        let margins = spheres.iter().map(|corner| corner.reach() + (corner.velocity - velocity).length() * list.span);
        SweptSphere { origin, velocity, radius, margin: margins.fold(0.0, f32::max) }
    }

    fn may_touch(&self, (body, corners): Candidate) -> bool {
        let ball = self.bodies.model_indices[body].get();
        let first = self.bodies.model_indices[corners[0]].get();
        if corners.contains(&body) || Filter::are_neighbors(self.model, ball, first) {
            return false;
        }
        let list = &self.broad_phase.list;
        let (own, spheres) = (&list.spheres[body], corners.map(|corner| &list.spheres[corner]));
        let sides = (0..3).map(|side| (spheres[side].origin - spheres[(side + 1) % 3].origin).length_squared());
        let width = own.radius + spheres[0].radius;
        // Only a jelly's balls overlap. Elsewhere a face that came and went with its stretch would cut into the ball.
        let is_jelly = |body| self.model.bodies.get(body).is_ok_and(|body| body.kind == BodyKind::Jelly);
        let is_held_by_corners =
            width * width > sides.fold(0.0, f32::max) && self.model.balls.bodies[first].is_some_and(is_jelly);
        let indices = corners.map(|corner| self.bodies.model_indices[corner].get());
        if is_held_by_corners {
            return false;
        }
        let seen = spheres.map(|corner| (corner.origin - own.origin).resize());
        let reach = |corner: &SweptSphere<D>| corner.reach() + (corner.velocity - own.velocity).length() * list.span;
        let is_free = |index: usize| !self.model.balls.table.items[index].pinned;
        let collides =
            |corner: usize| self.broad_phase.filter.passes(self.model, ball, corner) || self.both_pinned(ball, corner);
        blend(seen, nearest_weights::<D>(seen)).length()
            < own.reach() + spheres.map(reach).into_iter().fold(0.0, f32::max)
            && indices.into_iter().all(collides)
            && (is_free(ball) || indices.into_iter().any(is_free))
    }

    /// Whether only their being pinned keeps two balls from colliding.
    fn both_pinned(&self, a: usize, b: usize) -> bool {
        let details = &self.model.balls.table.items;
        details[a].pinned
            && details[b].pinned
            && details[a].groups.meets(details[b].groups)
            && self.model.balls.bodies[a] != self.model.balls.bodies[b]
    }
}

impl FaceSearch {
    /// Takes the skins, and each of the `links` as a face without area.
    pub fn load(&mut self, model: &Model, links: impl Iterator<Item = [BallId; 2]>) {
        let skins = model.bodies.items.iter().flat_map(|body| &body.skin).copied();
        let faces = skins.chain(links.map(|[a, b]| [a, b, b]));
        let faces = faces.map(|face| face.map(|ball| ModelIndex::new(model.index_of(ball))));
        self.faces.clear();
        self.faces.extend(faces.filter(|face| face.iter().all(|corner| model.balls.radii[corner.get()] > 0.0)));
        self.incidence.clear();
        for (number, face) in (0..).zip(&self.faces) {
            self.incidence.extend(face[..model.dimensions].iter().map(|&corner| (corner, number)));
        }
        self.incidence.sort_unstable();
        self.incidence.dedup();
    }

    /// The places in `incidence` of a ball's faces.
    fn faces_at(&self, ball: ModelIndex) -> Range<usize> {
        self.incidence.partition_point(|&(corner, _)| corner < ball)
            ..self.incidence.partition_point(|&(corner, _)| corner <= ball)
    }

    fn corners<const D: usize>(&self, face: u32, bodies: &SolverBodies<D>) -> [BodyIndex; 3] {
        self.faces[face as usize].map(|corner| bodies.at(corner))
    }

    /// Finds the contacts of the faces with these numbers.
    fn near_faces<const D: usize>(
        &mut self,
        faces: Range<usize>,
        around: &Surroundings<D>,
        found: &mut Vec<Candidate>,
    ) {
        let mut patch = [([BodyIndex::default(); 3], Sphere { center: Vector::ZERO, radius: 0.0 }); PATCH];
        let patch = &mut patch[..faces.len()];
        for (own, face) in patch.iter_mut().zip(faces) {
            let corners = self.corners(face as u32, around.bodies);
            *own = (corners, around.sphere_around(corners));
        }
        let widest = patch.iter().map(|(_, sphere)| sphere.radius).fold(0.0, f32::max);
        self.widest = self.widest.max(widest);
        let enclosing = |faces: &[(_, Sphere<D>)]| {
            let center = (faces[0].1.center + faces[faces.len() - 1].1.center) * 0.5;
            let reaches = faces.iter().map(|(_, sphere)| (sphere.center - center).length() + sphere.radius);
            Sphere { center, radius: reaches.fold(0.0, f32::max) }
        };
        let lie_together = enclosing(patch).radius < 3.0 * widest;
        let list = &around.broad_phase.list;
        for faces in patch.chunks(if lie_together { PATCH } else { 1 }) {
            self.nearby.clear();
            around.broad_phase.near(enclosing(faces), |body| self.nearby.push(body));
            for &(corners, _) in faces {
                let face = around.swept_around(corners);
                let is_near = |&body: &BodyIndex| {
                    let (own, reach) = (&list.spheres[body], list.spheres[body].reach() + face.reach());
                    list.closest_squared(own, &face) < reach * reach
                };
                let near = self.nearby.iter().copied().filter(is_near).map(|body| (body, corners));
                found.extend(near.filter(|&candidate| around.may_touch(candidate)));
            }
        }
    }

    pub(super) fn find_all<const D: usize>(&mut self, around: &Surroundings<D>, found: &mut Vec<Candidate>) {
        self.widest = 0.0;
        for first in (0..self.faces.len()).step_by(PATCH) {
            self.near_faces(first..self.faces.len().min(first + PATCH), around, found);
        }
    }

    /// Finds the contacts of one body, as a ball and as a corner. Some may come more than once.
    pub(super) fn find_for<const D: usize>(
        &mut self,
        body: BodyIndex,
        around: &Surroundings<D>,
        found: &mut Vec<Candidate>,
    ) {
        if self.faces.is_empty() {
            return;
        }
        let sphere = around.bounding_sphere(body);
        around.broad_phase.near(Sphere { radius: sphere.radius + self.widest, ..sphere }, |near| {
            let index = around.bodies.model_indices[near];
            if around.model.balls.bodies[index.get()].is_some() {
                let faces = self.faces_at(index).map(|place| self.corners(self.incidence[place].1, around.bodies));
                found.extend(faces.map(|corners| (body, corners)).filter(|&candidate| around.may_touch(candidate)));
            }
        });
        for place in self.faces_at(around.bodies.model_indices[body]) {
            let face = self.incidence[place].1 as usize;
            self.near_faces(face..face + 1, around, found);
        }
    }
}
