//! Spheres under a piston, between slick walls that do not give.

use federball::{AnyWorld, Joint, ObstacleId, Result};

use crate::fit::mean;
use crate::lab::{self, GRAVITY, RESTITUTION};

/// The seconds for which the piston comes down and the bed comes to rest, and then for which it is measured.
pub const STAGES: [f64; 2] = [3.0, 0.25];

/// A cube of grains.
#[derive(Clone, Copy, Debug)]
pub struct Oedometer {
    /// Of the cube.
    pub width: f64,
}

/// What presses grains together from above.
#[derive(Clone, Copy, Debug)]
pub struct Piston {
    /// Where it starts.
    pub height: f64,
    /// Its mass.
    pub mass: f64,
    /// The force that pushes it down.
    pub load: f64,
    /// The force per speed that holds it back.
    pub damping: f64,
}

impl Piston {
    pub(crate) fn obstacle(self) -> federball::Obstacle<federball::AnyDim> {
        let slider = Joint::new().axis([0.0, 1.0, 0.0]).force(-self.load as f32).damping(self.damping as f32);
        lab::plane(1, self.height, -1.0).mass(self.mass as f32).slider(slider)
    }

    pub(crate) fn height_in(self, world: &AnyWorld, id: ObstacleId) -> Result<f64> {
        Ok(self.height + f64::from(world.obstacle_pose(id)?.translation[1]))
    }
}

impl Oedometer {
    /// The grains before they fall.
    pub fn grains(self, seed: u64) -> Result<AnyWorld> {
        let mut world = lab::world_of_grains(3, GRAVITY)?;
        lab::scatter_grains(&mut world, self.width, self.width, seed)?;
        Ok(world)
    }

    /// It bears ten times the grains' weight, and lands on them two seconds after they were let go.
    pub fn piston(self) -> Piston {
        let (height, grains) = (lab::scattered_height(3, self.width), 0.58 * self.width.powi(3));
        let load = 10.0 * grains * GRAVITY;
        Piston { height, mass: grains / self.width, load, damping: load * 2.0 / (height - self.width) }
    }

    /// The lateral stress over the vertical one, from the mean forces on a side and on an end, at this `height`.
    pub fn ratio(self, side: f64, end: f64, height: f64) -> f64 {
        (side / height) / (end / self.width)
    }

    /// The coefficient of earth pressure at rest, `K₀`.
    pub fn press(self, seed: u64) -> Result<f64> {
        let (mut world, piston) = (self.grains(seed)?, self.piston());
        let slick = world.add_material("slick", lab::material(RESTITUTION, 0.0))?;
        let sides = lab::add_walls(&mut world, lab::level_axes(3), self.width, slick)?;
        let ends = [world.add_obstacle(lab::plane(1, 0.0, 1.0))?, world.add_obstacle(piston.obstacle())?];
        lab::run(&mut world, STAGES[0])?;
        let ratios = lab::watch(&mut world, STAGES[1], |world| {
            let force = |wall, axis: usize| Ok(f64::from(world.obstacle_load(wall)?.force[axis].abs()));
            let side = sides.iter().zip([0, 0, 2, 2]).map(|(&wall, axis)| force(wall, axis)).sum::<Result<f64>>()?;
            let end = force(ends[0], 1)? + force(ends[1], 1)?;
            Ok(self.ratio(side / 4.0, end / 2.0, piston.height_in(world, ends[1])?))
        })?;
        Ok(mean(ratios))
    }
}
