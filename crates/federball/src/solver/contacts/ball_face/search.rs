//! Finds the faces that a ball may touch.

use super::contact::{blend, nearest_weights};
use crate::collide::{Filter, Sphere};
use crate::math::Vector;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::broad_phase::{BroadPhase, SweptSphere};

/// A ball and the corners of a face.
pub(super) type Candidate = (BodyIndex, [BodyIndex; 3]);

#[derive(Clone, Default)]
pub(in crate::solver) struct FaceSearch {
    pub faces: Vec<[ModelIndex; 3]>,
    /// Each corner with each of its faces, in order.
    incidence: Vec<(ModelIndex, u32)>,
    /// The radius of the largest sphere around a face's sweep.
    widest: f32,
}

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

    fn may_touch(&self, (body, corners): Candidate) -> bool {
        let list = &self.broad_phase.list;
        let (own, spheres) = (&list.spheres[body], corners.map(|corner| &list.spheres[corner]));
        let sides = (0..3).map(|side| (spheres[side].origin - spheres[(side + 1) % 3].origin).length_squared());
        let width = own.radius + spheres[0].radius;
        let is_held_by_corners = width * width > sides.fold(0.0, f32::max);
        let ball = self.bodies.model_indices[body].get();
        let indices = corners.map(|corner| self.bodies.model_indices[corner].get());
        if corners.contains(&body) || is_held_by_corners || Filter::are_neighbors(self.model, ball, indices[0]) {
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
    pub fn load(&mut self, model: &Model) {
        let skins = model.bodies.items.iter().flat_map(|body| &body.skin);
        let faces = skins.map(|face| face.map(|ball| ModelIndex::new(model.index_of(ball))));
        self.faces.clear();
        self.faces.extend(faces.filter(|face| face.iter().all(|corner| model.balls.radii[corner.get()] > 0.0)));
        self.incidence.clear();
        for (number, face) in (0..).zip(&self.faces) {
            self.incidence.extend(face[..model.dimensions].iter().map(|&corner| (corner, number)));
        }
        self.incidence.sort_unstable();
    }

    /// The places in `incidence` of a ball's faces.
    fn faces_at(&self, ball: ModelIndex) -> std::ops::Range<usize> {
        self.incidence.partition_point(|&(corner, _)| corner < ball)
            ..self.incidence.partition_point(|&(corner, _)| corner <= ball)
    }

    fn corners<const D: usize>(&self, face: u32, bodies: &SolverBodies<D>) -> [BodyIndex; 3] {
        self.faces[face as usize].map(|corner| bodies.at(corner))
    }

    fn near_face<const D: usize>(&mut self, face: u32, around: &Surroundings<D>, found: &mut Vec<Candidate>) {
        let corners = self.corners(face, around.bodies);
        let sphere = around.sphere_around(corners);
        self.widest = self.widest.max(sphere.radius);
        around.broad_phase.near(sphere, |body| {
            if around.may_touch((body, corners)) {
                found.push((body, corners));
            }
        });
    }

    pub(super) fn find_all<const D: usize>(&mut self, around: &Surroundings<D>, found: &mut Vec<Candidate>) {
        self.widest = 0.0;
        (0..self.faces.len() as u32).for_each(|face| self.near_face(face, around, found));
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
            self.near_face(self.incidence[place].1, around, found);
        }
    }
}
