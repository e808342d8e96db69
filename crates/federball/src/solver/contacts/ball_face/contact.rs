//! One contact between a ball and a face: a triangle, or in 2D an edge.

use crate::laws::contact::CachedContact;
use crate::laws::volume::face_push;
use crate::math::{Vec3, Vector, nearest_on_segment, nearest_on_triangle};
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::SkinLoad;
use crate::solver::contacts::cache::{CachedFace, ContactCache, FaceKey, Side};

#[derive(Clone, Copy)]
pub(in crate::solver) struct FaceContact<const D: usize> {
    pub body: BodyIndex,
    /// In 2D the third is not used.
    pub corners: [BodyIndex; 3],
    pub(super) key: FaceKey,
    pub(super) friction: f32,
    pub cached: CachedContact<f32, D>,
    /// The corners' shares of the impulse.
    pub weights: [f32; 3],
    /// The reduced mass that the impulse is given per.
    pub mass: f32,
    pub(super) side: Side,
}

/// The point of a face that is nearest to a ball.
pub(in crate::solver) struct Nearest<const D: usize> {
    pub weights: [f32; 3],
    /// From the ball into the face.
    pub normal: Vector<f32, D>,
    /// Negative once the centre has passed through.
    pub distance: f32,
    pub side: Side,
}

/// The weights of the nearest point of a face to the origin.
#[inline]
pub(super) fn nearest_weights<const D: usize>(corners: [Vec3; 3]) -> [f32; 3] {
    if D == 3 {
        return nearest_on_triangle(corners);
    }
    let share = nearest_on_segment(corners[0], corners[1]);
    [1.0 - share, share, 0.0]
}

#[inline]
pub(super) fn blend<const D: usize>(corners: [Vector<f32, D>; 3], weights: [f32; 3]) -> Vector<f32, D> {
    corners[0] * weights[0] + corners[1] * weights[1] + corners[2] * weights[2]
}

impl<const D: usize> FaceContact<D> {
    pub(super) fn new(
        body: BodyIndex,
        corners: [BodyIndex; 3],
        bodies: &SolverBodies<D>,
        cache: &ContactCache,
    ) -> Self {
        let key = [body, corners[0], corners[1], corners[2]].map(|party| bodies.ids[party].0);
        let friction = bodies.surface_between(body, corners[0]).friction;
        let CachedFace { rows, weights, mass, side } = cache.faces.get(&key).copied().unwrap_or_default();
        Self { body, corners, key, friction, cached: CachedContact::from_rows(rows), weights, mass, side }
    }

    #[inline]
    pub fn locate(&self, bodies: &SolverBodies<D>) -> Nearest<D> {
        let seen = self.corners.map(|corner| bodies.between(self.body, corner).resize());
        let weights = nearest_weights::<D>(seen);
        let point = blend(seen, weights);
        match face_push(seen, D).direction() {
            Some(outwards) if !weights[..D].contains(&0.0) => {
                let height = -point.dot(outwards);
                let side = if self.side == Side::Beside { Side::of(height) } else { self.side };
                Nearest { weights, normal: outwards.resize() * -side.sign(), distance: height * side.sign(), side }
            }
            _ => {
                let normal = point.direction().unwrap_or(Vec3::axis(1)).resize();
                Nearest { weights, normal, distance: point.length(), side: Side::Beside }
            }
        }
    }

    /// The smaller one.
    pub fn radius(&self, bodies: &SolverBodies<D>) -> f32 {
        bodies.radius(self.body).min(bodies.radius(self.corners[0]))
    }

    pub(super) fn contact_distance(&self, bodies: &SolverBodies<D>) -> f32 {
        bodies.radius(self.body) + bodies.radius(self.corners[0])
    }

    pub fn separation(&self, bodies: &SolverBodies<D>) -> f32 {
        self.locate(bodies).distance - self.contact_distance(bodies)
    }

    /// Applies its impulses `factor` times.
    pub(super) fn apply(&self, bodies: &mut SolverBodies<D>, factor: f32) {
        let (impulse, mass) = (self.cached.impulse, self.mass * factor);
        let mut apply_to = |body: BodyIndex, linear, angular, mass| {
            let mut ball = bodies.motion(body);
            ball.apply_impulse(linear, angular, mass);
            bodies.set_motion(body, ball);
        };
        apply_to(self.body, -impulse.linear, -impulse.angular, mass);
        for corner in 0..D {
            apply_to(self.corners[corner], impulse.linear, -impulse.angular, mass * self.weights[corner]);
        }
    }

    pub fn load(&self, bodies: &SolverBodies<D>) -> SkinLoad<D> {
        let (Nearest { normal, distance, .. }, [a, b, c]) = (self.locate(bodies), self.corners);
        let levers = [(self.body, -1.0), (a, self.weights[0]), (b, self.weights[1]), (c, self.weights[2])];
        SkinLoad { levers, impulse: self.cached.impulse, mass: self.mass, normal, distance }
    }

    pub fn parties(&self) -> [BodyIndex; 4] {
        [self.body, self.corners[0], self.corners[1], self.corners[2]]
    }
}
