//! Grains in a tall silo, whose walls take over their weight.

use federball::{AnyWorld, ObstacleId, Result};

use crate::fit::{best, mean};
use crate::lab::{self, GRAVITY};

/// Of the grains, and of rough walls.
const FRICTION: f64 = 0.5;
/// Diameters a second at which the floor sinks.
const SINKING: f32 = 0.5;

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

/// Pours a bed about `widths` deep, and lets it rest. Janssen assumes that friction is at its limit all along the walls,
/// so the floor then sinks slowly for `seconds`, as in experiments.
pub fn fill(dimensions: usize, width: f64, widths: f64, walls: Walls, seconds: f64) -> Result<Filling> {
    let (mut world, depth) = (lab::world(dimensions, GRAVITY, lab::material(0.3, FRICTION))?, widths * width);
    let wall = world.add_material("wall", lab::material(0.3, if walls == Walls::Rough { FRICTION } else { 0.0 }))?;
    lab::add_walls(&mut world, lab::level_axes(dimensions), width, wall)?;
    let floor = world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
    lab::scatter_grains(&mut world, width, depth, 1)?;
    lab::run(&mut world, 5.0)?;
    let poured_load = mean_load(&mut world, floor, 0.5)?;

    world.set_obstacle_motion(floor, [0.0, -SINKING, 0.0], [0.0; 3])?;
    lab::run(&mut world, 0.3 * seconds)?;
    let load = mean_load(&mut world, floor, 0.7 * seconds)?;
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
