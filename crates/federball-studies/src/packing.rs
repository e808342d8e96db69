//! Balls without friction fall into a random close packing.

use federball::{AnyWorld, Arrangement, Fill, MaterialId, Region, Result};

use crate::lab::{self, GRAVITY};

/// The published fraction: for equal spheres, and for discs of two sizes, 1 to 1.4 and as many of each.
pub fn published(dimensions: usize) -> f64 {
    if dimensions == 2 { 0.84 } else { 0.64 }
}

/// A bed at rest.
#[derive(Clone)]
pub struct Packing {
    /// The share of space that is filled, away from the walls and the surface.
    pub fraction: f64,
    /// For each frame since the balls were let go, the time and the fraction in the same place.
    pub history: Vec<[f64; 2]>,
    /// At the end.
    pub world: AnyWorld,
}

/// Drops a cloud that makes a bed about as deep as it is wide, and waits for `seconds`.
pub fn settle(dimensions: usize, width: f64, seconds: f64) -> Result<Packing> {
    let mut world = lab::world(dimensions, GRAVITY, lab::material(0.3, 0.0))?;
    lab::add_walls(&mut world, lab::level_axes(dimensions), width, MaterialId::DEFAULT)?;
    world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
    let radii: &[f64] = if dimensions == 2 { &[0.7, 0.5] } else { &[0.5] };
    let one_of_each: f64 = radii.iter().map(|&radius| lab::volume(dimensions, radius)).sum();
    let count = published(dimensions) * width.powi(dimensions as i32) / one_of_each;
    for (seed, &radius) in (1..).zip(radii) {
        let cloud = Region::Block { min: [0.0; 3], max: lab::point(dimensions, width, 2.3 * width) };
        world.fill(Fill::new(cloud, radius as f32).arrangement(Arrangement::Random).count(count as u32).seed(seed))?;
    }
    let (size, margin) = (lab::point(dimensions, width, width), (width / 4.0).min(6.0));
    let history =
        lab::watch(&mut world, seconds, |world| Ok([world.time(), lab::inner_fraction(world, size, margin)]))?;
    Ok(Packing { fraction: lab::inner_fraction(&world, size, margin), history, world })
}
