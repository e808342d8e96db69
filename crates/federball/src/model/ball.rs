use std::f32::consts::PI;

use super::{cast_spin, cast_vector, check, setters};
use crate::{AnyDim, Color, Dimension, Groups, MaterialId, Result, limits};

/// A solid disc or sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball<D: Dimension> {
    /// Its centre, in lengths from the origin.
    pub position: D::Vector,
    /// A length. Zero, with a mass, makes a bare mass point that collides with nothing.
    pub radius: f32,
    /// In lengths a second.
    pub velocity: D::Vector,
    /// In radians a second.
    pub angular_velocity: D::Spin,
    /// In the unit of mass. Left out, it follows from the material's density when the ball is added. A ball read from
    /// a world has it.
    pub mass: Option<f32>,
    /// How it is turned, in radians from −π to π; in 3D, the axis times the angle. It follows the mean of the spins
    /// before and after each step. Left out, it is not followed, which costs nothing.
    pub rotation: Option<D::Spin>,
    /// A pinned ball keeps its velocity and its spin, whatever pushes it, and passes through obstacles. Pinning a
    /// ball stops it, unless the same edit gives it a new motion.
    pub pinned: bool,
    /// Multiplies what gravity and attractors do to it; 1 by default.
    pub gravity_scale: f32,
    /// Added to the world's [`air_drag`](crate::World::air_drag) for this ball, per second.
    pub drag: f32,
    /// Any number of yours. The engine only carries it.
    pub user_data: u64,
    /// What it is made of.
    pub material: MaterialId,
    /// What it collides with.
    pub groups: Groups,
    /// Left out, pictures choose one.
    pub color: Option<Color>,
}

impl<D: Dimension> Ball<D> {
    /// A ball of the default material, at rest.
    pub fn new(position: D::Vector, radius: f32) -> Self {
        Self {
            position,
            radius,
            velocity: D::Vector::default(),
            angular_velocity: D::Spin::default(),
            mass: None,
            rotation: None,
            pinned: false,
            gravity_scale: 1.0,
            drag: 0.0,
            user_data: 0,
            material: MaterialId::DEFAULT,
            groups: Groups::default(),
            color: None,
        }
    }

    setters!(velocity: D::Vector, angular_velocity: D::Spin, mass?: f32, pinned: bool);
    setters!(material: MaterialId, groups: Groups, color?: Color);
    setters!(rotation?: D::Spin, gravity_scale: f32, drag: f32, user_data: u64);

    pub(crate) fn cast<E: Dimension>(self) -> Ball<E> {
        Ball {
            position: cast_vector::<D, E>(self.position),
            radius: self.radius,
            velocity: cast_vector::<D, E>(self.velocity),
            angular_velocity: cast_spin::<D, E>(self.angular_velocity),
            mass: self.mass,
            rotation: self.rotation.map(cast_spin::<D, E>),
            pinned: self.pinned,
            gravity_scale: self.gravity_scale,
            drag: self.drag,
            user_data: self.user_data,
            material: self.material,
            groups: self.groups,
            color: self.color,
        }
    }
}

/// The area of a disc or the volume of a sphere.
pub(crate) fn ball_volume(radius: f32, dimensions: usize) -> f32 {
    PI * radius * radius * if dimensions == 2 { 1.0 } else { 4.0 / 3.0 * radius }
}

/// The moment of inertia of a solid disc or sphere, over m·r².
pub(crate) const fn inertia_factor(dimensions: usize) -> f32 {
    if dimensions == 2 { 0.5 } else { 0.4 }
}

impl Ball<AnyDim> {
    /// Without its motion, if it is pinned.
    pub(crate) fn stopped_if_pinned(self) -> Self {
        if self.pinned { self.velocity([0.0; 3]).angular_velocity([0.0; 3]) } else { self }
    }

    /// Checks every field and returns the mass.
    pub(crate) fn check(&self, dimensions: usize, density: f32) -> Result<f32> {
        check::vector("position", self.position, dimensions)?;
        check::vector("velocity", self.velocity, dimensions)?;
        check::not_negative("radius", self.radius)?;
        check::spin("rotation", self.rotation.unwrap_or_default(), dimensions)?;
        check::between("gravity_scale", self.gravity_scale, -limits::GRAVITY_SCALE, limits::GRAVITY_SCALE)?;
        check::not_negative("drag", self.drag)?;
        // A step bounds the speed of the rim, so a small ball can come out of it with more spin than the usual limit.
        let fastest = limits::MAGNITUDE * (4.0 / self.radius.max(limits::SMALLEST_RADIUS)).max(1.0);
        check::spin_within("angular_velocity", self.angular_velocity, dimensions, fastest)?;
        if self.radius > 0.0 {
            check::between("radius", self.radius, limits::SMALLEST_RADIUS, limits::MAGNITUDE)?;
        } else if self.mass.is_none() {
            return check::invalid("radius", "may be 0 only if a `mass` is given");
        }
        let mass = self.mass.unwrap_or(density * ball_volume(self.radius, dimensions));
        check::positive("mass", mass, limits::MASS[1])?;
        check::between("mass", mass, limits::MASS[0], limits::MASS[1])?;
        Ok(mass)
    }
}
