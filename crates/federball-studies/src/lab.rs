//! What the experiments share.

use std::f64::consts::PI;

use federball::{
    AnyDim, AnyWorld, Arrangement, Fill, Material, MaterialId, Obstacle, ObstacleId, Region, Result, Settings, Shape,
};

/// In diameters a second²: that of the Earth for balls of 10 cm.
pub const GRAVITY: f64 = 98.1;
/// The length of a step, in seconds.
pub const FRAME: f64 = 1.0 / 60.0;
/// Of grains.
pub const RESTITUTION: f64 = 0.3;
/// Of grains, and of rough walls.
pub const FRICTION: f64 = 0.5;
/// Grains differ in size, so that they do not form a crystal.
const GRAIN_RADII: [f32; 2] = [0.425, 0.575];

/// An empty world without sleep, whose default material is `material`.
pub fn world(dimensions: usize, gravity: f64, material: Material) -> Result<AnyWorld> {
    let mut world = AnyWorld::with_dimensions(dimensions)?;
    world.set_threads(1)?;
    world.set_settings(Settings::default().sleep(false))?;
    world.set_gravity([0.0, -gravity as f32, 0.0])?;
    world.set_material(MaterialId::DEFAULT, material)?;
    Ok(world)
}

pub fn material(restitution: f64, friction: f64) -> Material {
    Material::default().restitution(restitution as f32).friction(friction as f32)
}

/// An empty world whose default material is that of grains.
pub fn world_of_grains(dimensions: usize, gravity: f64) -> Result<AnyWorld> {
    world(dimensions, gravity, material(RESTITUTION, FRICTION))
}

/// A point with `across` as its x, and in 3D also as its z.
pub fn point(dimensions: usize, across: f64, up: f64) -> [f32; 3] {
    [across, up, if dimensions == 3 { across } else { 0.0 }].map(|part| part as f32)
}

/// A plane across an axis, which faces along it if `facing` is 1 and against it if -1.
pub fn plane(axis: usize, at: f64, facing: f32) -> Obstacle<AnyDim> {
    let (mut point, mut normal) = ([0.0; 3], [0.0; 3]);
    (point[axis], normal[axis]) = (at as f32, facing);
    Shape::Plane { point, normal }.into()
}

/// Adds two facing planes for each axis, at 0 and at `width`.
pub fn add_walls(
    world: &mut AnyWorld,
    axes: impl Iterator<Item = usize>,
    width: f64,
    material: MaterialId,
) -> Result<Vec<ObstacleId>> {
    let planes = axes.flat_map(|axis| [plane(axis, 0.0, 1.0), plane(axis, width, -1.0)]);
    planes.map(|plane| world.add_obstacle(plane.material(material))).collect()
}

pub fn level_axes(dimensions: usize) -> impl Iterator<Item = usize> {
    [0, 2].into_iter().take(dimensions - 1)
}

/// Scatters enough grains over a square floor to make a bed about `depth` deep once they have fallen.
pub fn scatter_grains(world: &mut AnyWorld, width: f64, depth: f64, seed: u64) -> Result<()> {
    let dimensions = world.dimensions();
    let count = fractions(dimensions)[0] * depth * width.powi(dimensions as i32 - 1) / volume(dimensions, 0.5);
    let max = point(dimensions, width, scattered_height(dimensions, depth));
    scatter_in(world, Region::Block { min: [0.0; 3], max }, count, seed)
}

/// The share of space that grains fill once they have fallen, and as they are scattered.
fn fractions(dimensions: usize) -> [f64; 2] {
    if dimensions == 2 { [0.81, 0.45] } else { [0.58, 0.28] }
}

/// How high the grains for a bed of this `depth` are scattered.
pub fn scattered_height(dimensions: usize, depth: f64) -> f64 {
    let [settled, scattered] = fractions(dimensions);
    depth * settled / scattered
}

pub fn scatter_in(world: &mut AnyWorld, region: Region<AnyDim>, count: f64, seed: u64) -> Result<()> {
    let fill = Fill::new(region, 0.5).radius(GRAIN_RADII).arrangement(Arrangement::Random);
    world.fill(fill.count(count as u32).seed(seed)).map(drop)
}

/// The area of a disc or the volume of a sphere.
pub fn volume(dimensions: usize, radius: f64) -> f64 {
    PI * radius * radius * if dimensions == 2 { 1.0 } else { radius * 4.0 / 3.0 }
}

pub fn run(world: &mut AnyWorld, seconds: f64) -> Result<()> {
    (0..frames(seconds)).try_for_each(|_| world.step(FRAME).map(drop))
}

/// Runs for `seconds`, and returns what `look` saw after each frame.
pub fn watch<T>(world: &mut AnyWorld, seconds: f64, mut look: impl FnMut(&AnyWorld) -> Result<T>) -> Result<Vec<T>> {
    (0..frames(seconds)).map(|_| world.step(FRAME).and_then(|_| look(world))).collect()
}

/// The steps that make up a time.
pub fn frames(seconds: f64) -> usize {
    (seconds / FRAME).round() as usize
}

/// The share of space that balls fill in a box from the origin to `size`, leaving out `margin` at its faces.
///
/// Balls count by a weight that fades over `margin` too, since a sharp window would cut through their layers.
pub fn inner_fraction(world: &AnyWorld, size: [f32; 3], margin: f64) -> f64 {
    let (dimensions, size) = (world.dimensions(), size.map(f64::from));
    let fade = |at: f32, side: f64| {
        let within = (f64::from(at).min(side - f64::from(at)) / margin - 0.5).clamp(0.0, 1.0);
        within * within * (3.0 - 2.0 * within)
    };
    let weighed = world.positions().iter().zip(world.radii()).map(|(center, &radius)| {
        volume(dimensions, radius.into()) * (0..dimensions).map(|axis| fade(center[axis], size[axis])).product::<f64>()
    });
    weighed.sum::<f64>() / size[..dimensions].iter().map(|side| side - 2.0 * margin).product::<f64>()
}

pub fn length(vector: [f32; 3]) -> f64 {
    vector.iter().map(|&part| f64::from(part).powi(2)).sum::<f64>().sqrt()
}
