//! One contact between a ball and a piece of an obstacle.

use crate::ObstacleId;
use crate::collide::Wall;
use crate::laws::contact::{CachedContact, ContactPoint, Friction, Surface, impact_threshold, solve_rolling};
use crate::math::{Real, Spin, Vec3, Vector};
use crate::model::obstacle::Frame;
use crate::model::piece::{Mover, Piece};
use crate::solver::bodies::{BodyIndex, Motion, SolverBodies};
use crate::solver::contacts::cache::{ContactCache, ObstacleKey};
use crate::solver::contacts::stats::ContactStats;
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::{OBSTACLE_TILT, SEAM_TOLERANCE, SMOOTH_PHASE, TOUCHING};

#[derive(Clone, Copy)]
pub(in crate::solver) struct ObstacleContact<const D: usize> {
    pub body: BodyIndex,
    pub wall: Wall,
    pub(super) key: ObstacleKey,
    pub surface: Surface<f32>,
    pub cached: CachedContact<f32, D>,
    pub impact_threshold: f32,
    /// Of a bumper. A soft body gets none.
    pub kick: f32,
    pub is_moving: bool,
    /// Whether the ball is part of a rigid body, or the obstacle has a mass. The rigid bodies then solve it.
    pub(super) is_rigid: bool,
    /// In radians a second.
    shake_rate: f32,
    /// Whether the coarse damping acts on it.
    pub(super) is_steady: bool,
    /// For that damping, with a mechanism: the speed at which the ball would have as much energy as the contact's impulse
    /// may give to the mechanism, and the share of that impulse which the mechanism has yet to get.
    pub recoil: f32,
    pub extra: f32,
    /// For a plane that stands still, whose normal never changes: its distance from the ball's anchor.
    fixed_plane: Option<f32>,
    /// From the ball into the wall.
    pub normal: Vector<f32, D>,
    /// From the ball's centre to the wall.
    pub distance: f32,
    on_edge: bool,
    /// The impulses per mass that the obstacle has taken since they were last added to its load.
    pub unreported: Vector<f32, D>,
    /// What it showed in the last solve.
    pub stats: ContactStats,
}

impl<const D: usize> ObstacleContact<D> {
    pub(super) fn new(
        body: BodyIndex,
        wall: Wall,
        bodies: &SolverBodies<D>,
        scene: &Scene,
        cache: &ContactCache,
    ) -> Self {
        let obstacle = &scene.model.obstacles.items[wall.obstacle as usize].obstacle;
        let key = [bodies.ids[body].0, scene.model.obstacles.ids[wall.obstacle as usize].0, wall.piece];
        let cached =
            cache.obstacles.get(&key).map_or_else(CachedContact::default, |&rows| CachedContact::from_rows(rows));
        let ball = &scene.model.balls.table.items[bodies.model_indices[body].get()];
        let mixed = Surface::of(&scene.model.materials[obstacle.material.0 as usize]).mixed(bodies.surface(body));
        let mut contact = Self {
            body,
            wall,
            key,
            surface: scene.model.material_pairs.apply([ball.material, obstacle.material], mixed),
            cached,
            impact_threshold: 0.0,
            kick: obstacle.kick * mixed.bounce,
            is_moving: obstacle.moves(),
            is_rigid: obstacle.mass.is_some() || ball.is_rigid,
            shake_rate: obstacle.shake_rate(),
            is_steady: false,
            recoil: 0.0,
            extra: 0.0,
            fixed_plane: None,
            normal: Vector::ZERO,
            distance: 0.0,
            on_edge: false,
            unreported: Vector::ZERO,
            stats: ContactStats::default(),
        };
        contact.locate(bodies.motion(body).shift, bodies, scene);
        contact
    }

    pub fn obstacle(&self) -> ObstacleId {
        ObstacleId(self.key[1])
    }

    #[inline(always)]
    pub fn frame<'a>(&self, scene: &'a Scene) -> &'a Frame {
        &scene.scenery.frames[self.wall.obstacle as usize]
    }

    /// Whether its obstacle is in motion. One on a joint may stand still for now.
    #[inline(always)]
    pub(super) fn stirs(&self, scene: &Scene) -> bool {
        self.is_moving && {
            let (frame, obstacle) =
                (self.frame(scene), &scene.model.obstacles.items[self.wall.obstacle as usize].obstacle);
            obstacle.is_driven() || frame.velocity != Vec3::ZERO || frame.spin != Vec3::ZERO
        }
    }

    /// Finds the normal and the distance for a ball at `shift` from its anchor.
    #[inline(always)]
    pub fn locate(&mut self, shift: Vector<f32, D>, bodies: &SolverBodies<D>, scene: &Scene) {
        if let Some(from_anchor) = self.fixed_plane {
            self.distance = from_anchor - shift.dot(self.normal);
        } else {
            let anchor = bodies.anchor(self.body).resize();
            let touch = self.frame(scene).touch(self.wall.piece(scene.model), anchor, shift.resize());
            self.normal = touch.normal.resize();
            self.distance = touch.distance;
            self.on_edge = touch.on_edge;
        }
    }

    /// Works out what depends on the anchor and the substep.
    pub(super) fn prepare(&mut self, bodies: &SolverBodies<D>, scene: &Scene, substep: &Substep) {
        let (radius, field_strength) = (bodies.radius(self.body), bodies.field_strength(self.body));
        let threshold = impact_threshold(self.surface.restitution, radius, radius, field_strength, substep.h);
        self.impact_threshold = threshold.only(self.kick == 0.0);
        if !self.is_moving && matches!(self.wall.piece(scene.model), Piece::Plane { .. }) {
            self.fixed_plane = None;
            self.locate(Vector::ZERO, bodies, scene);
            self.fixed_plane = Some(self.distance);
        }
    }

    /// The velocity of the wall's nearest point, with `seconds` of the substep gone.
    #[inline(always)]
    pub fn wall_velocity(&self, bodies: &SolverBodies<D>, scene: &Scene, seconds: f32) -> Vector<f32, D> {
        if !self.is_moving {
            return Vector::ZERO;
        }
        let center = bodies.position(self.body) + bodies.motion(self.body).velocity * seconds;
        let frame = self.frame(scene);
        frame.velocity_at((center + self.normal * self.distance).resize() - frame.velocity * seconds).resize()
    }

    /// Adds the velocity at which the surface slides along itself, where it has this normal.
    #[inline(always)]
    pub fn add_conveying(&self, velocity: &mut Vector<f32, D>, normal: Vector<f32, D>, scene: &Scene) {
        let conveying = scene.model.obstacles.items[self.wall.obstacle as usize].obstacle.surface_velocity;
        if conveying != [0.0; 3] {
            *velocity += self.frame(scene).vector_to_world(Vector(conveying)).resize().across(normal);
        }
    }

    /// The contact during the coming substep. Velocities belong to its middle, so the wall's must too.
    #[inline(always)]
    pub fn point(
        &self,
        ball: &Motion<f32, D>,
        bodies: &SolverBodies<D>,
        scene: &Scene,
        substep: &Substep,
    ) -> ContactPoint<f32, D> {
        let (normal, radius, h) = (self.normal, bodies.radius(self.body), substep.h);
        let mut point = ContactPoint {
            normal,
            separation: self.distance - radius,
            contact_distance: radius,
            radius,
            velocity: -ball.velocity,
            normal_velocity: -ball.velocity.dot(normal),
        };
        if self.fixed_plane.is_some() {
            return point;
        }
        let curvature = self.center_of_curvature(scene);
        // The ball's velocity relative to the centre of curvature.
        let mut passing = ball.velocity;
        if self.is_moving && !substep.is_static {
            let frame = self.frame(scene);
            // A shake that the substeps cannot follow must not be carried on in a straight line.
            let shaking = frame.acceleration.resize() * (0.5 * h.min(1.0 / self.shake_rate));
            let now = self.wall_velocity(bodies, scene, 0.0) + shaking - ball.velocity;
            let carried = frame.spin.cross((ball.velocity.resize() - frame.velocity) * (0.5 * h)).resize();
            point.velocity = now + carried;
            self.add_conveying(&mut point.velocity, normal, scene);
            point.normal_velocity = now.dot(normal);
            if let Some((center, _)) = curvature {
                passing -= frame.velocity_at(frame.point_to_world(center)).resize();
            } else {
                // A flat wall has tilted by then.
                let tilting = frame.spin.cross(normal.resize()).resize();
                point.normal_velocity += carried.dot(normal) + 0.5 * h * tilting.dot(now - tilting * self.distance);
            }
        }
        // A round wall curves towards or away from a ball that passes along it, by `v²·h²/2R` in a substep.
        if let Some((_, bend)) = curvature {
            let along_squared = passing.across(normal).length_squared();
            let orbit = (bend + self.distance).abs().max(radius).max(along_squared.sqrt() * h + 1e-30);
            let gain = along_squared * 0.5 * h / orbit;
            point.normal_velocity += if bend < 0.0 { -gain } else { gain.only(self.cached.impulse.is_closed) };
        }
        point
    }

    /// Whether a ball that keeps its velocity for `h` misses an edge that stands still, though it crosses its tangent.
    pub(super) fn is_passing(&self, ball: &Motion<f32, D>, bodies: &SolverBodies<D>, scene: &Scene, h: f32) -> bool {
        let (frame, radius) = (self.frame(scene), bodies.radius(self.body));
        let mover = || Mover {
            anchor: frame.point_to_shape(bodies.anchor(self.body).resize()),
            shift: frame.vector_to_shape(ball.shift.resize()),
            velocity: frame.vector_to_shape(ball.velocity.resize()),
            radius,
            tolerance: TOUCHING * radius,
        };
        self.on_edge && !self.is_moving && self.wall.piece(scene.model).first_touch(mover(), h).is_none()
    }

    /// For a round wall, in its shape's coordinates, with its radius. That of a bowl is negative.
    #[inline(always)]
    fn center_of_curvature(&self, scene: &Scene) -> Option<(Vec3, f32)> {
        match *self.wall.piece(scene.model) {
            Piece::Bowl { center, radius } => Some((center, -radius)),
            Piece::Capsule { from, to, radius } if from == to => Some((from, radius)),
            _ => None,
        }
    }

    /// The substeps a second that follow the wall's turning and shaking, and a loaded ball's way round a curve.
    #[inline(always)]
    pub(super) fn steering_rate(&self, ball: &Motion<f32, D>, radius: f32, scene: &Scene) -> f32 {
        if self.fixed_plane.is_some() {
            return 0.0;
        }
        let frame = self.frame(scene);
        let rate = frame.spin.length().max(self.shake_rate) / SMOOTH_PHASE;
        rate.max(match self.center_of_curvature(scene) {
            Some((_, bend)) if self.cached.impulse.is_loaded() => {
                let along = (ball.velocity - frame.velocity.resize()).across(self.normal);
                along.length() / (bend + self.distance).abs().max(radius) / SMOOTH_PHASE
            }
            Some(_) => 0.0,
            None => frame.spin.cross(self.normal.resize()).length() / OBSTACLE_TILT,
        })
    }

    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        point: &ContactPoint<f32, D>,
        cooldown: f32,
        ball: &mut Motion<f32, D>,
        scene: &Scene,
        substep: &Substep,
    ) {
        let last = self.cached.impulse;
        let spin_mobility = ball.inverse_inertia / ball.inverse_mass;
        let normal = point.solve_normal(&last, substep.closing_gap(), substep.h);
        let tangent_mass = 1.0 / (1.0 + spin_mobility);
        let friction = Friction { coefficient: self.surface.friction, rims: ball.rim, tangent_mass };
        let impulse = substep.soften(point.solve_friction(&last, normal, cooldown, friction), &last);
        self.cached.impulse = impulse;
        self.unreported += impulse.linear - last.linear;
        ball.velocity -= impulse.linear - last.linear;
        ball.rim -= (impulse.angular - last.angular) * spin_mobility;
        if self.surface.rolling_friction > 0.0 || self.cached.rolling != Spin::ZERO {
            let (last, turning) =
                (self.cached.rolling, Spin::from_axial(self.frame(scene).spin) * point.radius.only(!substep.is_static));
            let limit = self.surface.rolling_friction * impulse.normal;
            self.cached.rolling = solve_rolling(last, turning - ball.rim, spin_mobility, limit);
            ball.rim -= (self.cached.rolling - last) * spin_mobility;
        }
    }
}

/// Among one ball's contacts, the one that hides `own` if that is on an edge: a nearer one whose tangent plane the edge
/// does not stand out from. A ball then slides over a seam as over one surface.
pub(in crate::solver) fn covering<const D: usize>(
    contacts: &[ObstacleContact<D>],
    own: usize,
    radius: f32,
) -> Option<usize> {
    let (edge, tolerance) = (&contacts[own], SEAM_TOLERANCE * radius);
    if !edge.on_edge {
        return None;
    }
    let rank =
        |index: usize| (contacts[index].distance + if contacts[index].on_edge { 0.0 } else { -tolerance }, index);
    let hides = |&index: &usize| {
        let (other, alignment) = (&contacts[index], edge.normal.dot(contacts[index].normal));
        rank(index) < rank(own) && alignment > 0.0 && edge.distance * alignment >= other.distance - tolerance
    };
    (0..contacts.len()).filter(hides).min_by(|&a, &b| rank(a).0.total_cmp(&rank(b).0))
}
