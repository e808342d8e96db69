//! The pits, and their runs on both back ends.

use anyhow::Result;
use bench::quality::{Check, Quality};
use bench::scenes;
use bench_protocol::{FRAME, Scene, Stopwatch};
use federball_gpu::profile::Profile;
use federball_gpu::{Gpu, GpuWorld};

use crate::Options;

pub struct Pit {
    pub name: &'static str,
    scene: fn() -> Scene,
    /// Whether it must come to rest, and runs on the CPU too. Otherwise it must only lose no ball.
    pub is_compared: bool,
}

pub const PITS: [Pit; 3] = [
    Pit { name: "discs", scene: || scenes::pit(1_000_000, 10_000, 2), is_compared: true },
    Pit { name: "spheres", scene: || scenes::pit(1_000_000, 160, 3), is_compared: true },
    Pit { name: "ten-million", scene: || scenes::pit(10_000_000, 100_000, 2), is_compared: false },
];

/// Times are on the clock, and they and the substeps are means over the frames.
pub struct Run {
    pub ms: f64,
    pub substeps: f64,
    pub quality: Quality,
}

pub struct Measured {
    pub balls: usize,
    pub frames: u32,
    /// Only a run of all balls and frames comes to rest.
    pub is_whole: bool,
    pub on_gpu: Run,
    pub on_cpu: Option<Run>,
    pub profile: Profile,
    /// From a run of its own, since timestamp queries slow a step down.
    pub timed: Profile,
}

impl Pit {
    pub fn measure(&self, gpu: &Gpu, options: &Options) -> Result<Measured> {
        let mut scene = if options.smoke { scenes::scrap((self.scene)()) } else { (self.scene)() };
        scene.frames = options.frames.unwrap_or(scene.frames);
        let is_whole = !options.smoke && options.frames.is_none();
        let check = if is_whole && self.is_compared { Check::AtRest } else { Check::NoneLost };

        // This run comes first, and so compiles the shaders.
        let (_, timed) = on_gpu(gpu, &scene, check, true)?;
        let (run, profile) = on_gpu(gpu, &scene, check, false)?;
        eprintln!("{}, GPU: {:.2} ms, {}", self.name, run.ms, run.quality);
        let on_cpu = (self.is_compared && !options.no_cpu).then(|| on_cpu(&scene, check)).transpose()?;
        Ok(Measured { balls: scene.balls.len(), frames: scene.frames, is_whole, on_gpu: run, on_cpu, profile, timed })
    }
}

fn on_gpu(gpu: &Gpu, scene: &Scene, check: Check, is_timed: bool) -> Result<(Run, Profile)> {
    let mut world = GpuWorld::new(gpu, bench_engine::world(scene, 0.0)?)?;
    // A step of next to no time uploads the world, which belongs to building the scene.
    world.step(1e-6)?;
    world.take_profile(is_timed);
    let (ms, substeps) = time(scene.frames, || Ok(world.step(FRAME.into())?.substeps))?;
    let profile = world.take_profile(false);
    let quality = check.judge(scene, &[bench_engine::state_of(world.world()?, scene)]);
    Ok((Run { ms, substeps, quality }, profile))
}

fn on_cpu(scene: &Scene, check: Check) -> Result<Run> {
    let mut world = bench_engine::world(scene, 0.0)?;
    world.set_threads(bench::machine::cores())?;
    let (ms, substeps) = time(scene.frames, || Ok(world.step(FRAME.into())?.substeps))?;
    Ok(Run { ms, substeps, quality: check.judge(scene, &[bench_engine::state_of(&world, scene)]) })
}

/// The mean milliseconds and substeps of a frame.
fn time(frames: u32, mut step: impl FnMut() -> Result<u32>) -> Result<(f64, f64)> {
    let stopwatch = Stopwatch::start();
    let substeps: u32 = (0..frames).map(|_| step()).sum::<Result<_>>()?;
    Ok((stopwatch.per_frame(frames).wall_ms, f64::from(substeps) / f64::from(frames)))
}
