use std::f32::consts::PI;

use super::ids::{Table, keep};
use super::spread::Spread;
use super::{cast_spin, cast_vector, check, setters};
use crate::math::{Bounds, Vec3, Vector};
use crate::{AnyDim, BallId, BodyId, Color, Dimension, Groups, MaterialId, Result, limits};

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
    /// A pinned ball neither moves nor turns, whatever pushes it.
    pub pinned: bool,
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
            pinned: false,
            material: MaterialId::DEFAULT,
            groups: Groups::default(),
            color: None,
        }
    }

    setters!(velocity: D::Vector, angular_velocity: D::Spin, mass?: f32, pinned: bool);
    setters!(material: MaterialId, groups: Groups, color?: Color);

    pub(crate) fn cast<E: Dimension>(self) -> Ball<E> {
        Ball {
            position: cast_vector::<D, E>(self.position),
            radius: self.radius,
            velocity: cast_vector::<D, E>(self.velocity),
            angular_velocity: cast_spin::<D, E>(self.angular_velocity),
            mass: self.mass,
            pinned: self.pinned,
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
    /// Checks every field and returns the mass.
    pub(crate) fn check(&self, dimensions: usize, density: f32) -> Result<f32> {
        check::vector("position", self.position, dimensions)?;
        check::vector("velocity", self.velocity, dimensions)?;
        check::not_negative("radius", self.radius)?;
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

/// Vectors stored as callers read them, `width` numbers each.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub numbers: Vec<f32>,
    pub width: usize,
}

impl Column {
    /// A width of 1 holds z alone, a 2D spin; a width of 2 holds x and y.
    pub fn new(width: usize) -> Self {
        Self { numbers: Vec::new(), width }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Vec3 {
        match self.numbers[index * self.width..][..self.width] {
            [x, y, z] => Vector([x, y, z]),
            [x, y] => Vector([x, y, 0.0]),
            [z] => Vector([0.0, 0.0, z]),
            _ => Vec3::ZERO,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, Vector(value): Vec3) {
        match &mut self.numbers[index * self.width..][..self.width] {
            [x, y, z] => [*x, *y, *z] = value,
            [x, y] => [*x, *y, _] = value,
            [z] => *z = value[2],
            _ => {}
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.numbers.clone_from(&other.numbers);
        self.width = other.width;
    }

    fn grow(&mut self) {
        self.numbers.resize(self.numbers.len() + self.width, 0.0);
    }

    fn set_width(&mut self, width: usize) {
        let old = std::mem::replace(self, Self::new(width));
        for index in 0..old.numbers.len() / old.width {
            self.grow();
            self.set(index, old.get(index));
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Sleep {
    #[default]
    Awake,
    Asleep,
    /// Disturbed by an edit: it wakes, with those around it, at the start of the next step.
    Roused,
}

/// What callers do not read in bulk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    pub pinned: bool,
    pub sleep: Sleep,
    /// Whether it sleeps on under balls that are awake. One that springs or a skin tie to others wakes at any touch.
    pub is_bearing: bool,
    /// Whether it is part of a rigid body.
    pub is_rigid: bool,
    pub material: MaterialId,
    pub groups: Groups,
    /// Where it lay when its soft body was made.
    pub rest: Vec3,
    /// What the position lost by rounding to `f32`, so that slow motion far from the origin is kept.
    pub residual: Vec3,
    /// For how long it has been all but still, in units of the time that it takes to fall its radius.
    pub quiet_time: f32,
    /// How far it has gone in that time.
    pub drift: Vec3,
    /// What the solver's next relief starts from.
    pub relief: [f32; 4],
    /// The stress that its island has had of late, from which the solver releases what a landing locks in.
    pub peak_stress: f32,
    /// The substeps a second that some of its contacts have needed of late.
    pub contact_rate: f32,
}

impl Details {
    /// Whether it will move in the next step.
    #[inline]
    pub fn is_active(&self) -> bool {
        !self.pinned && self.sleep != Sleep::Asleep
    }
}

/// All balls, in id order.
#[derive(Clone, Debug)]
pub(crate) struct Balls {
    pub table: Table<BallId, Details>,
    pub positions: Column,
    pub velocities: Column,
    pub spins: Column,
    pub radii: Vec<f32>,
    pub masses: Vec<f32>,
    pub colors: Vec<Option<Color>>,
    pub bodies: Vec<Option<BodyId>>,
    /// Covers every ball that is here, and maybe some that were.
    pub spread: Spread,
    /// Whether a velocity or a ball's sleep has changed since the solver wrote them.
    pub is_touched: bool,
    /// The balls that were changed or removed since the last step, some more than once.
    pub changed: Vec<BallId>,
}

impl Balls {
    pub fn new() -> Self {
        Self {
            table: Table::default(),
            positions: Column::new(3),
            velocities: Column::new(3),
            spins: Column::new(3),
            radii: Vec::new(),
            masses: Vec::new(),
            colors: Vec::new(),
            bodies: Vec::new(),
            spread: Spread::EMPTY,
            is_touched: true,
            changed: Vec::new(),
        }
    }

    /// Stores vectors the way that `D` reads them.
    pub fn lay_out_for<D: Dimension>(&mut self) {
        self.positions.set_width(D::VECTOR_WIDTH);
        self.velocities.set_width(D::VECTOR_WIDTH);
        self.spins.set_width(D::SPIN_WIDTH);
    }

    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Whether it is part of a soft body.
    #[inline]
    pub fn is_soft(&self, index: usize) -> bool {
        self.bodies[index].is_some() && !self.table.items[index].is_rigid
    }

    /// Zero for a pinned ball.
    #[inline]
    pub fn inverse_mass(&self, index: usize) -> f32 {
        if self.table.items[index].pinned { 0.0 } else { 1.0 / self.masses[index] }
    }

    pub fn push(&mut self, ball: &Ball<AnyDim>, mass: f32, body: Option<BodyId>) -> Result<BallId> {
        let id = self.table.push(Details { rest: Vector(ball.position), ..Details::default() })?;
        [&mut self.positions, &mut self.velocities, &mut self.spins].into_iter().for_each(Column::grow);
        self.radii.push(0.0);
        self.masses.push(0.0);
        self.colors.push(None);
        self.bodies.push(body);
        self.set(self.len() - 1, ball, mass);
        Ok(id)
    }

    pub fn set(&mut self, index: usize, ball: &Ball<AnyDim>, mass: f32) {
        let details = &mut self.table.items[index];
        (details.pinned, details.material, details.groups) = (ball.pinned, ball.material, ball.groups);
        if self.positions.get(index).0 != ball.position {
            details.residual = Vec3::ZERO;
        }
        let spins = !ball.pinned && ball.radius > 0.0 && !self.is_soft(index);
        self.positions.set(index, Vector(ball.position));
        self.velocities.set(index, if ball.pinned { Vec3::ZERO } else { Vector(ball.velocity) });
        self.spins.set(index, if spins { Vector(ball.angular_velocity) } else { Vec3::ZERO });
        (self.radii[index], self.masses[index], self.colors[index]) = (ball.radius, mass, ball.color);
        self.spread = self.spread.with((ball.radius, mass));
    }

    pub fn get(&self, index: usize) -> Ball<AnyDim> {
        let details = &self.table.items[index];
        Ball {
            position: self.positions.get(index).0,
            radius: self.radii[index],
            velocity: self.velocities.get(index).0,
            angular_velocity: self.spins.get(index).0,
            mass: Some(self.masses[index]),
            pinned: details.pinned,
            material: details.material,
            groups: details.groups,
            color: self.colors[index],
        }
    }

    /// Notes a change to a ball, which wakes it at the start of the next step.
    pub fn rouse(&mut self, index: usize) {
        self.is_touched = true;
        if self.changed.len() == self.changed.capacity() {
            self.changed.sort_unstable();
            self.changed.dedup();
            self.changed.reserve(self.changed.len());
        }
        self.changed.push(self.table.ids[index]);
        let details = &mut self.table.items[index];
        details.quiet_time = 0.0;
        if details.sleep == Sleep::Asleep {
            details.sleep = Sleep::Roused;
        }
    }

    #[inline]
    pub fn bounds(&self, index: usize) -> Bounds {
        Bounds::around(self.positions.get(index), self.radii[index])
    }

    pub fn keep(&mut self, kept: &[bool]) {
        self.table.keep(kept);
        for column in [&mut self.positions, &mut self.velocities, &mut self.spins] {
            keep(&mut column.numbers, column.width, kept);
        }
        keep(&mut self.radii, 1, kept);
        keep(&mut self.masses, 1, kept);
        keep(&mut self.colors, 1, kept);
        keep(&mut self.bodies, 1, kept);
    }
}
