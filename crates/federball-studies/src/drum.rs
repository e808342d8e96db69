//! Spheres in a drum that turns about z, whose wall is rough and whose ends are slick.

use federball::{AnyWorld, Obstacle, Region, Result, Shape};

use crate::fit::mean;
use crate::lab::{self, GRAVITY, RESTITUTION};

/// Of the drum.
pub const LENGTH: f64 = 6.0;
/// `ω²·R/g`, at which the bed rolls steadily.
pub const FROUDE: f64 = 0.025;
/// The seconds before the slope is measured.
pub const STARTING: f64 = 3.0;

/// A drum that is about a quarter full.
#[derive(Clone, Copy, Debug)]
pub struct Drum {
    /// Of its wall.
    pub radius: f64,
}

impl Drum {
    /// In radians a second.
    pub fn angular_velocity(self) -> f64 {
        (FROUDE * GRAVITY / self.radius).sqrt()
    }

    /// The grains before they fall.
    pub fn grains(self, seed: u64) -> Result<AnyWorld> {
        let (mut world, half) = (lab::world_of_grains(3, GRAVITY)?, 0.7 * self.radius as f32);
        let region = Region::Block { min: [-half, -half, 0.0], max: [half, half, LENGTH as f32] };
        lab::scatter_in(&mut world, region, 0.9 * self.radius * self.radius * LENGTH, seed)?;
        Ok(world)
    }

    /// The bed's [`slope`] over `seconds`, and the world at the end.
    pub fn turn(self, seconds: f64, seed: u64) -> Result<(f64, AnyWorld)> {
        let (mut world, radius) = (self.grains(seed)?, self.radius as f32);
        let slick = world.add_material("slick", lab::material(RESTITUTION, 0.0))?;
        lab::add_walls(&mut world, 2..3, LENGTH, slick)?;
        let wall = Shape::Cylinder { from: [0.0; 3], to: [0.0, 0.0, LENGTH as f32], radius, hollow: true };
        world.add_obstacle(Obstacle::new(wall).angular_velocity([0.0, 0.0, self.angular_velocity() as f32]))?;
        lab::run(&mut world, STARTING)?;
        let moments = lab::watch(&mut world, seconds, |world| {
            let balls = || world.positions().iter().zip(world.masses());
            Ok([0, 1].map(|axis| balls().map(|(center, mass)| f64::from(center[axis] * mass)).sum()))
        })?;
        Ok((slope(&moments), world))
    }
}

/// In degrees, from where the bed's centre of mass lies in each frame: its angle from straight below the axis, which is
/// the slope of a flat surface.
pub fn slope(centers: &[[f64; 2]]) -> f64 {
    mean(centers.iter().map(|&[x, y]| x.atan2(-y).to_degrees()))
}
