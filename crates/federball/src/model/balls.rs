//! How a world stores its balls.

use super::ids::{Table, keep};
use super::spread::Spread;
use crate::math::{Bounds, Rotation, Vec3, Vector};
use crate::{AnyDim, Ball, BallId, BodyId, Color, Dimension, Groups, MaterialId, Result};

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
    /// Whether it is pinned, and moves or spins.
    pub is_driven: bool,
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
        !self.pinned && self.sleep != Sleep::Asleep || self.is_driven
    }
}

/// What most balls leave at its default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extras {
    pub rotation: Option<[f32; 3]>,
    pub gravity_scale: f32,
    pub drag: f32,
    pub user_data: u64,
}

impl Extras {
    const USUAL: Self = Self { rotation: None, gravity_scale: 1.0, drag: 0.0, user_data: 0 };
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
    /// Empty until a ball has any.
    pub extras: Vec<Extras>,
    /// False if no ball [is driven](Details::is_driven).
    pub may_be_driven: bool,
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
            extras: Vec::new(),
            may_be_driven: false,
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

    /// Whether it has a spin of its own.
    #[inline]
    pub fn can_spin(&self, index: usize) -> bool {
        self.radii[index] > 0.0 && !self.is_soft(index)
    }

    #[inline]
    pub fn extras(&self, index: usize) -> &Extras {
        self.extras.get(index).unwrap_or(&Extras::USUAL)
    }

    /// Whether any has a gravity scale or a drag.
    pub fn has_own_fields(&self) -> bool {
        self.extras.iter().any(|own| own.gravity_scale != 1.0 || own.drag != 0.0)
    }

    /// The indices of those that [are driven](Details::is_driven).
    pub fn driven(&self) -> impl Iterator<Item = usize> {
        (0..if self.may_be_driven { self.len() } else { 0 }).filter(|&index| self.table.items[index].is_driven)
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
        // The balls of a pinned rigid body all keep one velocity, so it cannot turn.
        let spins = !(ball.pinned && details.is_rigid) && ball.radius > 0.0 && !self.is_soft(index);
        self.positions.set(index, Vector(ball.position));
        self.velocities.set(index, Vector(ball.velocity));
        self.spins.set(index, if spins { Vector(ball.angular_velocity) } else { Vec3::ZERO });
        (self.radii[index], self.masses[index], self.colors[index]) = (ball.radius, mass, ball.color);
        self.spread = self.spread.with((ball.radius, mass));
        let is_driven = ball.pinned && [self.velocities.get(index), self.spins.get(index)] != [Vec3::ZERO; 2];
        self.table.items[index].is_driven = is_driven;
        self.may_be_driven |= is_driven;
        let Ball { rotation, gravity_scale, drag, user_data, .. } = *ball;
        let extras = Extras { rotation, gravity_scale, drag, user_data };
        if extras != Extras::USUAL || !self.extras.is_empty() {
            self.extras.resize(self.len(), Extras::USUAL);
            self.extras[index] = extras;
        }
    }

    pub fn get(&self, index: usize) -> Ball<AnyDim> {
        let details = &self.table.items[index];
        let Extras { rotation, gravity_scale, drag, user_data } = *self.extras(index);
        Ball {
            position: self.positions.get(index).0,
            radius: self.radii[index],
            velocity: self.velocities.get(index).0,
            angular_velocity: self.spins.get(index).0,
            mass: Some(self.masses[index]),
            rotation,
            pinned: details.pinned,
            gravity_scale,
            drag,
            user_data,
            material: details.material,
            groups: details.groups,
            color: self.colors[index],
        }
    }

    /// The index and the spin of each ball that has a rotation.
    pub fn followed_spins(&self) -> Vec<(usize, Vec3)> {
        let followed = (0..self.extras.len()).filter(|&index| self.extras[index].rotation.is_some());
        followed.map(|index| (index, self.spins.get(index))).collect()
    }

    /// Turns those balls by the mean of their spins `seconds` ago and now.
    pub fn turn(&mut self, spins: &[(usize, Vec3)], seconds: f64) {
        for &(index, before) in spins {
            let spin = (before + self.spins.get(index)) * 0.5;
            if let Some(rotation) = self.extras[index].rotation.as_mut().filter(|_| spin != Vec3::ZERO) {
                *rotation = Rotation::after(spin, seconds)
                    .following(Rotation::after(Vector(*rotation), 1.0))
                    .axis_times_angle()
                    .0;
            }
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
        keep(&mut self.extras, 1, kept);
    }
}
