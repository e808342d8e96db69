use super::{Model, cast_vector, setters};
use crate::collide::Filter;
use crate::math::{DVec3, Rotation, Vec3, Vector};
use crate::{AnyDim, BallId, Dimension, Joint};

/// Joins two moving things at a point, about which they turn, as a wheel does on a chassis. They then do not collide
/// with each other.
///
/// ```
/// use federball::{Ball, Hinge, Joint, Motor, World2};
///
/// let mut world = World2::new();
/// let post = world.add_ball(Ball::new([0.0, 1.0], 0.05).pinned(true))?;
/// let wheel = world.add_ball(Ball::new([0.0, 1.0], 0.3))?;
/// world.add_hinge(Hinge::new([post, wheel]).joint(Joint::new().motor(Motor::new(2.0))))?;
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hinge<D: Dimension> {
    /// A ball of each party. The hinge holds all of that ball's rigid body, or its neighbours in a soft one.
    pub balls: [BallId; 2],
    /// Where it is now. Left out, it is at the centre of the second ball.
    pub point: Option<D::Vector>,
    /// Its axis, motor, spring and limits. The position is the angle of the second party against the first.
    pub joint: Joint<D>,
}

impl<D: Dimension> Hinge<D> {
    /// A hinge that turns freely, at the centre of the second ball.
    pub fn new(balls: [BallId; 2]) -> Self {
        Self { balls, point: None, joint: Joint::new() }
    }

    setters!(point?: D::Vector, joint: Joint<D>);

    pub(crate) fn cast<E: Dimension>(self) -> Hinge<E> {
        Hinge { balls: self.balls, point: self.point.map(cast_vector::<D, E>), joint: self.joint.cast() }
    }
}

/// A hinge in a world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hinged {
    /// One of each party.
    pub balls: [BallId; 2],
    /// It has no axis, which is the z of both frames.
    pub joint: Joint<AnyDim>,
    /// Unit quaternions that turn with the parties.
    pub frames: [[f32; 4]; 2],
    /// From each party's centre of mass to the hinge, in its frame.
    pub arms: [[f32; 3]; 2],
    /// Its last force and torque on the second party.
    pub load: [[f32; 3]; 2],
}

impl Model {
    pub fn hinge_links(&self) -> impl Iterator<Item = [BallId; 2]> {
        self.hinges.items.iter().map(|hinged| hinged.balls)
    }

    /// The balls that a hinge on one holds, in id order.
    pub fn hinge_party(&self, ball: BallId) -> Vec<BallId> {
        let index = self.index_of(ball);
        let is_held = |&other: &BallId| other == ball || Filter::are_neighbors(self, index, self.index_of(other));
        let body = self.balls.bodies[index].and_then(|body| self.bodies.get(body).ok());
        body.map_or_else(|| vec![ball], |body| body.balls.iter().copied().filter(is_held).collect())
    }

    /// The centre of mass of those.
    fn party_center(&self, ball: BallId) -> DVec3 {
        let (mut moment, mut mass) = (DVec3::ZERO, 0.0);
        for index in self.hinge_party(ball).into_iter().map(|member| self.index_of(member)) {
            let place = DVec3::of(self.balls.positions.get(index)) + DVec3::of(self.balls.table.items[index].residual);
            moment += place * f64::from(self.balls.masses[index]);
            mass += f64::from(self.balls.masses[index]);
        }
        moment * (1.0 / mass)
    }

    /// Where each party has a hinge.
    pub fn anchors_of(&self, hinged: &Hinged) -> [DVec3; 2] {
        let arm = |end: usize| Rotation(hinged.frames[end]).apply(Vector(hinged.arms[end]));
        [0, 1].map(|end| self.party_center(hinged.balls[end]) + DVec3::of(arm(end)))
    }

    /// The arms that put a hinge at these anchors.
    pub fn arms_to(&self, anchors: [DVec3; 2], hinged: &Hinged) -> [[f32; 3]; 2] {
        let arm = |end: usize| -> Vec3 { (anchors[end] - self.party_center(hinged.balls[end])).rounded() };
        [0, 1].map(|end| Rotation(hinged.frames[end]).inverse().apply(arm(end)).0)
    }

    /// Those of all hinges, before an edit that may change their parties.
    pub fn anchors(&self) -> Vec<[DVec3; 2]> {
        self.hinges.items.iter().map(|hinged| self.anchors_of(hinged)).collect()
    }

    /// Puts them back there, after the edit.
    pub fn remount(&mut self, all: Vec<[DVec3; 2]>) {
        for (place, anchors) in all.into_iter().enumerate() {
            if anchors != self.anchors_of(&self.hinges.items[place]) {
                self.hinges.items[place].arms = self.arms_to(anchors, &self.hinges.items[place]);
            }
        }
    }
}
