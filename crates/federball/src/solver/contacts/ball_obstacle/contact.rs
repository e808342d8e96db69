//! One contact between a ball and a piece of an obstacle.

use crate::ObstacleId;
use crate::collide::Wall;
use crate::laws::contact::{Cached, CachedContact, ContactPoint, Friction, Surface};
use crate::laws::contact::{impact_threshold, let_rise, solve_rolling};
use crate::math::{Spin, Vector};
use crate::model::obstacle::Frame;
use crate::model::piece::Piece;
use crate::solver::bodies::{BodyIndex, Motion, SolverBodies};
use crate::solver::contacts::cache::{ContactCache, ObstacleKey};
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::{DEEPEST_PENETRATION, SEAM_TOLERANCE};

/// A ball that presses on a wall with this many times its weight, and moves less than this many radii a second, is part
/// of a resting bed.
const BURIED: f32 = 2.0;
const RESTING: f32 = 1.0;

#[derive(Clone, Copy)]
pub(in crate::solver) struct ObstacleContact<const D: usize> {
    pub body: BodyIndex,
    pub wall: Wall,
    pub(super) key: ObstacleKey,
    pub surface: Surface<f32>,
    pub cached: CachedContact<f32, D>,
    pub impact_threshold: f32,
    pub(super) preload: f32,
    friction: f32,
    pub is_moving: bool,
    /// Whether the ball is a grain deep in a bed that nothing disturbs.
    is_buried: bool,
    /// For a plane that stands still, whose normal never changes: its distance from the ball's anchor.
    fixed_plane: Option<f32>,
    /// From the ball into the wall.
    pub normal: Vector<f32, D>,
    /// From the ball's centre to the wall.
    pub distance: f32,
    on_edge: bool,
    /// The impulses per mass that the obstacle has taken since they were last added to its load.
    pub unreported: Vector<f32, D>,
}

impl<const D: usize> ObstacleContact<D> {
    pub(super) fn new(
        body: BodyIndex,
        wall: Wall,
        bodies: &SolverBodies<D>,
        scene: &Scene,
        cache: &ContactCache,
        tolerated: f32,
    ) -> Self {
        let obstacle = &scene.model.obstacles.items[wall.obstacle as usize].obstacle;
        let key = [bodies.ids[body].0, scene.model.obstacles.ids[wall.obstacle as usize].0, wall.piece];
        let cached = cache.obstacles.get(&key).map_or_else(Cached::default, |&rows| Cached::from_rows(rows));
        let mut contact = Self {
            body,
            wall,
            key,
            surface: Surface::of(&scene.model.materials[obstacle.material.0 as usize]).mixed(bodies.surface(body)),
            cached,
            impact_threshold: 0.0,
            preload: 0.0,
            friction: 0.0,
            is_moving: obstacle.moves(),
            is_buried: false,
            fixed_plane: None,
            normal: Vector::ZERO,
            distance: 0.0,
            on_edge: false,
            unreported: Vector::ZERO,
        };
        contact.locate(bodies.motion(body).shift, bodies, scene);
        let depth = bodies.radius(body) - contact.distance;
        if !cached.matters() && depth > tolerated * bodies.radius(body) {
            contact.cached.history.forgiven = depth;
        }
        contact
    }

    pub fn obstacle(&self) -> ObstacleId {
        ObstacleId(self.key[1])
    }

    #[inline(always)]
    pub fn frame<'a>(&self, scene: &'a Scene) -> &'a Frame {
        &scene.scenery.frames[self.wall.obstacle as usize]
    }

    pub fn contact_distance(&self, bodies: &SolverBodies<D>) -> f32 {
        bodies.radius(self.body) - self.cached.history.forgiven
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
        let (radius, field_strength) = (bodies.radius(self.body), substep.step.field_strength);
        self.impact_threshold = impact_threshold(self.surface.restitution, radius, radius, field_strength, substep.h);
        self.friction = substep.friction(self.surface.friction, self.cached.history, radius);
        self.preload = self.cached.history.preload(self.surface.friction, substep.softness, substep.h);
        let is_grain = bodies.surface(self.body).bounce > 0.0;
        self.is_buried = substep.is_undisturbed && is_grain && self.cached.history.load[0] > BURIED * field_strength;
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

    #[inline(always)]
    pub(super) fn point(
        &self,
        ball: &Motion<f32, D>,
        bodies: &SolverBodies<D>,
        scene: &Scene,
        h: f32,
    ) -> ContactPoint<f32, D> {
        let (normal, contact_distance) = (self.normal, self.contact_distance(bodies));
        let velocity = self.wall_velocity(bodies, scene, 0.0) - ball.velocity;
        let mut normal_velocity = velocity.dot(normal);
        if self.fixed_plane.is_none()
            && let Piece::Bowl { radius, .. } = self.wall.piece(scene.model)
        {
            // A bowl curves towards a ball that moves along it, by `v²·h²/2R` in a substep.
            let along = (ball.velocity - self.frame(scene).velocity.resize()).across(normal);
            let orbit = (radius - self.distance).max(contact_distance).max(along.length() * h + 1e-30);
            normal_velocity -= along.length_squared() * 0.5 * h / orbit;
        }
        ContactPoint {
            normal,
            separation: self.distance - contact_distance,
            contact_distance,
            velocity,
            normal_velocity,
        }
    }

    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        point: &ContactPoint<f32, D>,
        cooldown: f32,
        ball: &mut Motion<f32, D>,
        radius: f32,
        scene: &Scene,
        &Substep { h, softness, step, .. }: &Substep,
    ) {
        let last = self.cached.impulse;
        let spin_mobility = ball.inverse_inertia / ball.inverse_mass;
        let stopping = point.stopping_impulse(&last, DEEPEST_PENETRATION * radius, h);
        let normal = point.solve_normal(&last, self.preload, softness, h).max(stopping);
        let friction =
            Friction { coefficient: self.friction, rims: ball.rim, tangent_mass: 1.0 / (1.0 + spin_mobility) };
        let mut impulse = point.solve_friction(&last, normal, cooldown, friction);
        let is_resting = ball.velocity.length_squared() < RESTING * RESTING * radius * radius;
        if self.is_buried && step.field_strength > 0.0 && is_resting {
            impulse = let_rise(impulse, point.normal, step.gravity.resize() * (1.0 / step.field_strength));
        }
        self.cached.impulse = impulse;
        self.unreported += impulse.linear - last.linear;
        ball.velocity -= impulse.linear - last.linear;
        ball.rim -= (impulse.angular - last.angular) * spin_mobility;
        if self.surface.rolling_friction > 0.0 || self.cached.rolling != Spin::ZERO {
            let (last, turning) = (self.cached.rolling, Spin::from_axial(self.frame(scene).spin) * radius);
            let limit = self.surface.rolling_friction * normal;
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
