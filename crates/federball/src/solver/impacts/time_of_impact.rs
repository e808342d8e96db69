//! Where and when the parties of a contact touch during the coming substep, in which all move in straight lines.

use crate::math::Vector;
use crate::model::piece::Mover;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::{ContactRef, Contacts, ObstacleContact, Other, covering};
use crate::solver::context::Scene;
use crate::solver::tuning::{GRAZING_APPROACH, TIME_OF_IMPACT_TOLERANCE, TOUCHING};

#[derive(Clone, Copy)]
pub(super) struct TimeOfImpact {
    /// Seconds into the substep.
    pub time: f32,
    /// The speed at which the parties then approach.
    pub approach: f32,
}

/// A contact at one instant.
#[derive(Clone, Copy)]
pub(super) struct Instant<const D: usize> {
    pub normal: Vector<f32, D>,
    pub separation: f32,
    /// Zero for a ball.
    pub wall_velocity: Vector<f32, D>,
}

/// The first root of `|between + velocity·t| = contact_distance`. It may leave out one that is not `within` some seconds.
#[inline]
fn of_spheres<const D: usize>(
    between: Vector<f32, D>,
    velocity: Vector<f32, D>,
    contact_distance: f32,
    within: f32,
) -> Option<TimeOfImpact> {
    let closing = -between.dot(velocity);
    let distance_squared = between.length_squared();
    if (closing <= 0.0) | (distance_squared - 2.0 * closing * within > 1.001 * contact_distance * contact_distance) {
        return None;
    }
    let distance = distance_squared.sqrt();
    if distance <= contact_distance {
        return Some(TimeOfImpact { time: 0.0, approach: closing / distance - GRAZING_APPROACH * velocity.length() });
    }
    let excess = (distance - contact_distance) * (distance + contact_distance);
    let root = (closing * closing - velocity.length_squared() * excess).sqrt();
    (root > 0.0).then(|| TimeOfImpact { time: excess / (root + closing), approach: root / contact_distance })
}

/// What the narrow phase reads.
#[derive(Clone, Copy)]
pub(super) struct NarrowPhase<'a, const D: usize> {
    pub bodies: &'a SolverBodies<D>,
    pub contacts: &'a Contacts<D>,
    pub scene: &'a Scene<'a>,
}

impl<const D: usize> NarrowPhase<'_, D> {
    /// From one body to another, `time` into the substep, and the rate at which that changes.
    #[inline]
    fn between(self, a: BodyIndex, b: BodyIndex, time: f32) -> [Vector<f32, D>; 2] {
        let velocity = self.bodies.with_sliding(self.bodies.motion(b).velocity - self.bodies.motion(a).velocity, a, b);
        [self.bodies.between(a, b) + velocity * time, velocity]
    }

    /// Whether the parties may touch `time` into the substep, as far as their radii tell.
    #[inline]
    pub fn may_touch(self, contact: ContactRef, time: f32) -> bool {
        let Other::Ball(other, _) = contact.other else { return true };
        let reach = (self.bodies.radius(contact.body) + self.bodies.radius(other)) * (1.0 + 2.0 * TOUCHING);
        self.between(contact.body, other, time)[0].length_squared() <= reach * reach
    }

    /// The wall's velocity without the part by which a turning wall only slides along itself.
    fn sweep_velocity(self, contact: &ObstacleContact<D>) -> Vector<f32, D> {
        if !contact.is_moving {
            return Vector::ZERO;
        }
        let translation = contact.frame(self.scene).velocity.resize();
        let turning = contact.wall_velocity(self.bodies, self.scene, 0.0) - translation;
        translation + contact.normal * turning.dot(contact.normal)
    }

    /// A contact with an obstacle as it will be `time` into the substep.
    fn advanced(self, mut contact: ObstacleContact<D>, time: f32) -> ObstacleContact<D> {
        let ball = self.bodies.motion(contact.body);
        contact.locate(ball.shift + (ball.velocity - self.sweep_velocity(&contact)) * time, self.bodies, self.scene);
        contact
    }

    #[inline]
    pub fn instant(self, contact: ContactRef, contact_distance: f32, time: f32) -> Instant<D> {
        match contact.other {
            Other::Ball(other, _) => {
                let [between, _] = self.between(contact.body, other, time);
                let distance = between.length();
                let normal = between * (1.0 / (distance + 1e-30));
                Instant { normal, separation: distance - contact_distance, wall_velocity: Vector::ZERO }
            }
            Other::Obstacle(ordinal) => {
                let then = self.advanced(*self.contacts.with_obstacle(contact.body, ordinal), time);
                let separation = then.distance - contact_distance;
                if !then.is_moving {
                    return Instant { normal: then.normal, separation, wall_velocity: Vector::ZERO };
                }
                // The wall has turned and changed its speed since the substep began.
                let placed = &self.scene.model.obstacles.items[then.wall.obstacle as usize];
                let frame = placed.frame(self.scene.scenery.time + f64::from(time));
                let (ball, anchor) = (self.bodies.motion(contact.body), self.bodies.anchor(contact.body).resize());
                let shift = (ball.shift + ball.velocity * time).resize();
                let touch = frame.touch(then.wall.piece(self.scene.model), anchor, shift);
                let mut wall_velocity = frame.velocity_at(anchor + shift + touch.normal * touch.distance).resize();
                then.add_conveying(&mut wall_velocity, touch.normal.resize(), self.scene);
                Instant { normal: touch.normal.resize(), separation, wall_velocity }
            }
        }
    }

    /// Whether the contact is with a seam that another wall covers at that time.
    pub fn is_hidden(self, contact: ContactRef, time: f32, scratch: &mut Vec<ObstacleContact<D>>) -> bool {
        let Other::Obstacle(ordinal) = contact.other else { return false };
        let obstacles = &self.contacts.obstacles;
        scratch.clear();
        scratch.extend(obstacles.contacts[obstacles.of(contact.body)].iter().map(|&now| self.advanced(now, time)));
        covering(scratch, ordinal as usize, self.bodies.radius(contact.body)).is_some()
    }

    /// The first touch at `contact_distance` between the seconds `from` and `to` of the substep.
    #[inline]
    pub fn time_of_impact(
        self,
        contact: ContactRef,
        contact_distance: f32,
        from: f32,
        to: f32,
    ) -> Option<TimeOfImpact> {
        let found = match contact.other {
            Other::Ball(other, _) => {
                let [between, velocity] = self.between(contact.body, other, from);
                of_spheres(between, velocity, contact_distance, to - from)?
            }
            Other::Obstacle(ordinal) => {
                let contact = self.contacts.with_obstacle(contact.body, ordinal);
                let (ball, frame) = (self.bodies.motion(contact.body), contact.frame(self.scene));
                let relative = ball.velocity - self.sweep_velocity(contact);
                let mover = Mover {
                    anchor: frame.point_to_shape(self.bodies.anchor(contact.body).resize()),
                    shift: frame.vector_to_shape((ball.shift + relative * from).resize()),
                    velocity: frame.vector_to_shape(relative.resize()),
                    radius: contact_distance,
                    tolerance: TIME_OF_IMPACT_TOLERANCE * contact_distance,
                };
                let (time, touch) = contact.wall.piece(self.scene.model).first_touch(mover, to - from)?;
                TimeOfImpact {
                    time,
                    approach: mover.velocity.dot(touch.normal) - GRAZING_APPROACH * mover.velocity.length(),
                }
            }
        };
        let time = from + found.time;
        (time <= to).then_some(TimeOfImpact { time, ..found })
    }
}
