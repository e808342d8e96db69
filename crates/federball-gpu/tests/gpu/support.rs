use std::sync::OnceLock;

pub use federball::*;
pub use federball_gpu::{Error as GpuError, Gpu, GpuWorld};

pub const FRAME: f64 = 1.0 / 60.0;
pub const G: f32 = 9.81;

pub fn gpu() -> Option<&'static Gpu> {
    static GPU: OnceLock<Option<Gpu>> = OnceLock::new();
    let open = || match Gpu::new() {
        Err(cause) if std::env::var_os("CI").is_some() => panic!("{cause}"),
        Err(cause) => {
            // Past the capture of `cargo test`, so that it is seen.
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED: {cause}\n").as_bytes());
            None
        }
        Ok(gpu) => Some(gpu),
    };
    GPU.get_or_init(open).as_ref()
}

pub fn scene(text: &str) -> AnyWorld {
    let mut world = federball_io::Scene::parse(text).unwrap_or_else(|error| panic!("{error}")).world;
    world.set_settings(world.settings().sleep(false)).unwrap();
    world
}

/// About 300 balls on a loose lattice, soon to land.
pub fn pit(dimensions: usize) -> AnyWorld {
    let (min, top, max) = match dimensions {
        2 => ("[0, 0]", "[3.75, 1.25]", "[3.75, 9]"),
        _ => ("[0, 0, 0]", "[1, 0.625, 1]", "[1, 9, 1]"),
    };
    scene(&format!(
        "dimensions = {dimensions}
         material.restitution = 0
         container = [{{ min = {min}, max = {max} }}]
         fill = [{{ min = {min}, max = {top}, radius = [0.04, 0.06], spacing = 0.125 }}]"
    ))
}

pub fn on_cpu(mut world: AnyWorld, frames: u32) -> AnyWorld {
    for _ in 0..frames {
        world.step(FRAME).unwrap();
    }
    world
}

/// For worlds in which nothing crushes, so that no ball may leave its container.
pub fn run(world: &mut GpuWorld<AnyDim>, frames: u32) {
    for _ in 0..frames {
        assert_eq!(world.step(FRAME).unwrap().rescued, 0);
    }
}

pub fn on_gpu(gpu: &Gpu, world: AnyWorld, frames: u32) -> AnyWorld {
    let mut world = GpuWorld::new(gpu, world).unwrap();
    run(&mut world, frames);
    world.into_world().unwrap()
}

pub fn apart(a: [f32; 3], b: [f32; 3]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()
}

pub fn size(vector: [f32; 3]) -> f32 {
    apart(vector, [0.0; 3])
}

pub fn top_speed(world: &AnyWorld) -> f32 {
    world.velocities().iter().map(|&velocity| size(velocity)).fold(0.0, f32::max)
}

/// Over the smaller radius, by looking at every pair.
pub fn deepest_overlap(world: &AnyWorld) -> f32 {
    let (at, radii) = (world.positions(), world.radii());
    let pairs = (0..at.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.map(|(a, b)| (radii[a] + radii[b] - apart(at[a], at[b])) / radii[a].min(radii[b])).fold(0.0, f32::max)
}

#[track_caller]
pub fn assert_near(found: &[[f32; 3]], expected: &[[f32; 3]], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    let is_off =
        |&index: &usize| apart(found[index], expected[index]).partial_cmp(&tolerance).is_none_or(|is| is.is_gt());
    let off: Vec<_> = (0..found.len()).filter(is_off).map(|index| (index, found[index], expected[index])).collect();
    assert!(off.is_empty(), "(place, found, expected): {off:?}");
}
