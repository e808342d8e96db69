//! Grains in a tall silo, whose walls take over their weight.

use federball::{AnyWorld, ObstacleId, Result};

use crate::fit::{best, mean};
use crate::lab::{self, FRICTION, GRAVITY, RESTITUTION};

/// Diameters a second at which the floor sinks.
pub const SINKING: f64 = 0.5;
/// The seconds for which a bed settles, and then for which its load is measured.
pub const POURING: [f64; 2] = [5.0, 0.5];
/// The share of the time of sinking before the load is measured.
pub const YIELDING: f64 = 0.3;

/// The kind of a silo's walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    /// With the grains' own friction.
    Rough,
    /// Without friction.
    Slick,
}

/// One filling. Its weights are given as the depth, in widths of the silo, of a bed that weighs as much.
#[derive(Clone)]
pub struct Filling {
    /// Of all grains.
    pub weight: f64,
    /// The load on the floor once they have come to rest.
    pub poured_load: f64,
    /// Its mean while the floor then sinks.
    pub load: f64,
    /// At the end.
    pub world: AnyWorld,
}

/// The grains for a bed about `widths` deep, before they fall.
pub fn grains(dimensions: usize, width: f64, widths: f64, seed: u64) -> Result<AnyWorld> {
    let mut world = lab::world_of_grains(dimensions, GRAVITY)?;
    lab::scatter_grains(&mut world, width, widths * width, seed)?;
    Ok(world)
}

/// Pours a bed about `widths` deep, and lets it rest. Janssen assumes that friction is at its limit all along the walls,
/// so the floor then sinks slowly for `seconds`, as in experiments.
pub fn fill(dimensions: usize, width: f64, widths: f64, walls: Walls, seconds: f64, seed: u64) -> Result<Filling> {
    let mut world = grains(dimensions, width, widths, seed)?;
    let friction = if walls == Walls::Rough { FRICTION } else { 0.0 };
    let wall = world.add_material("wall", lab::material(RESTITUTION, friction))?;
    lab::add_walls(&mut world, lab::level_axes(dimensions), width, wall)?;
    let floor = world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
    lab::run(&mut world, POURING[0])?;
    let poured_load = mean_load(&mut world, floor, POURING[1])?;

    world.set_obstacle_motion(floor, [0.0, -SINKING as f32, 0.0], [0.0; 3])?;
    lab::run(&mut world, YIELDING * seconds)?;
    let load = mean_load(&mut world, floor, (1.0 - YIELDING) * seconds)?;
    let per_weight = widths / (GRAVITY * world.masses().iter().map(|&mass| f64::from(mass)).sum::<f64>());
    Ok(Filling { weight: widths, poured_load: poured_load * per_weight, load: load * per_weight, world })
}

fn mean_load(world: &mut AnyWorld, floor: ObstacleId, seconds: f64) -> Result<f64> {
    lab::watch(world, seconds, |world| Ok(-f64::from(world.obstacle_load(floor)?.force[1]))).map(mean)
}

/// Janssen's law: the load under a `weight`, which never exceeds `ceiling`.
pub fn janssen(ceiling: f64, weight: f64) -> f64 {
    ceiling * (1.0 - (-weight / ceiling).exp())
}

/// The ceiling that fits best.
pub fn ceiling(fillings: &[Filling]) -> f64 {
    best([0.05, 10.0], |ceiling| mean(fillings.iter().map(|one| (janssen(ceiling, one.weight) - one.load).powi(2))))
}
