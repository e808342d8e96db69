//! What pulls, adds and removes balls.

use super::{cast_vector, check, setters};
use crate::{AnyDim, ClumpShape, Color, Dimension, Groups, MaterialId, Result, limits};

/// Accelerates every ball towards a point, as a planet does: by `strength / distance²` outside its radius, and falling
/// evenly to zero inside it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attractor<D: Dimension> {
    /// Its centre.
    pub position: D::Vector,
    /// In length³ a second²; a negative one repels.
    pub strength: f32,
    /// The distance at which the pull is strongest; above 0. It is not solid.
    pub radius: f32,
}

impl<D: Dimension> Attractor<D> {
    /// An attractor from its three fields.
    pub fn new(position: D::Vector, strength: f32, radius: f32) -> Self {
        Self { position, strength, radius }
    }

    pub(crate) fn cast<E: Dimension>(self) -> Attractor<E> {
        Attractor::new(cast_vector::<D, E>(self.position), self.strength, self.radius)
    }
}

impl Attractor<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        check::vector("position", self.position, dimensions)?;
        check::between("strength", self.strength, -limits::STRENGTH, limits::STRENGTH)?;
        check::between("radius", self.radius, limits::SMALLEST_RADIUS, limits::MAGNITUDE)
    }
}

/// Adds balls at a steady rate. Where its mouth is taken, a ball appears beside it; a buried emitter adds none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter<D: Dimension> {
    /// The middle of its mouth.
    pub position: D::Vector,
    /// The smallest and the largest radius of its balls.
    pub radius: [f32; 2],
    /// Balls a second.
    pub rate: f32,
    /// Of each new ball, in lengths a second.
    pub velocity: D::Vector,
    /// Balls appear up to this length from the position, across the velocity.
    pub spread: f32,
    /// It stops after this many balls. Left out, it never does.
    pub count: Option<u32>,
    /// Fixes the radii and places.
    pub seed: u64,
    /// Adds a copy of this clump in the place of each ball.
    pub clump: Option<ClumpShape<D>>,
    /// The [`rotation`](field@crate::Ball::rotation) of each new ball, about x, y and z.
    pub rotation: Option<[f32; 3]>,
    /// What its balls are made of.
    pub material: MaterialId,
    /// What its balls collide with.
    pub groups: Groups,
    /// Of its balls. Left out, pictures choose one.
    pub color: Option<Color>,
}

impl<D: Dimension> Emitter<D> {
    /// Lets go of `rate` balls of one radius a second, without end.
    pub fn new(position: D::Vector, radius: f32, rate: f32) -> Self {
        Self {
            position,
            radius: [radius; 2],
            rate,
            velocity: D::Vector::default(),
            spread: 0.0,
            count: None,
            seed: 0,
            clump: None,
            rotation: None,
            material: MaterialId::DEFAULT,
            groups: Groups::default(),
            color: None,
        }
    }

    setters!(radius: [f32; 2], velocity: D::Vector, spread: f32, count?: u32, seed: u64);
    setters!(material: MaterialId, groups: Groups, color?: Color, clump?: ClumpShape<D>);

    /// Sets [`rotation`](field@Self::rotation).
    #[must_use]
    pub fn rotation(mut self, rotation: D::Spin) -> Self {
        self.rotation = Some(D::spin_to_xyz(rotation));
        self
    }

    pub(crate) fn cast<E: Dimension>(self) -> Emitter<E> {
        let Self { radius, rate, spread, count, seed, material, groups, color, .. } = self;
        let (position, velocity) = (cast_vector::<D, E>(self.position), cast_vector::<D, E>(self.velocity));
        let (clump, rotation) = (self.clump.map(ClumpShape::cast), self.rotation);
        Emitter { position, radius, rate, velocity, spread, count, seed, clump, rotation, material, groups, color }
    }
}

impl Emitter<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        check::between("radius", self.radius[0], limits::SMALLEST_RADIUS, limits::MAGNITUDE)?;
        check::between("radius", self.radius[1], self.radius[0], limits::MAGNITUDE)?;
        check::vector("position", self.position, dimensions)?;
        check::vector("velocity", self.velocity, dimensions)?;
        check::between("rate", self.rate, 0.0, limits::EMITTER_RATE)?;
        check::spin("rotation", self.rotation.unwrap_or_default(), dimensions)?;
        self.clump.map_or(Ok(()), |clump| clump.check(dimensions))?;
        check::not_negative("spread", self.spread)
    }
}

/// How far an emitter has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EmitterProgress {
    /// The fraction of the wait for its next ball that has passed.
    pub due: f64,
    /// Balls that were due, whether or not there was room for them.
    pub attempts: u64,
    /// Balls added.
    pub emitted: u64,
}

/// A box that removes the balls whose centre enters it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sink<D: Dimension> {
    /// The lowest corner.
    pub min: D::Vector,
    /// The highest corner.
    pub max: D::Vector,
}

impl<D: Dimension> Sink<D> {
    /// A sink from its corners.
    pub fn new(min: D::Vector, max: D::Vector) -> Self {
        Self { min, max }
    }

    pub(crate) fn cast<E: Dimension>(self) -> Sink<E> {
        Sink::new(cast_vector::<D, E>(self.min), cast_vector::<D, E>(self.max))
    }
}

/// All that a sink has removed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// The number of balls.
    pub balls: u64,
    /// The sum of their masses.
    pub mass: f64,
}
