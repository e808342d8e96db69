//! Runs of Federball, at its default settings but for sleep. Each is made once, however many rows need it.

use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use bench::quality::{Check, Quality};
use bench::{scenes, setup};
use bench_protocol::{Scene, Stopwatch, Timing};
use federball::internals::{SimdLimit, limit_simd};
use federball::{AnyWorld, Ball, Jelly, Region, Shape};

use crate::{Options, allocator};

/// The last frames of a run, by which time it has settled into its stride.
pub const STEADY_FRAMES: u32 = 60;
const WALL_PIECES: u32 = 100_000;
/// The mean radius in a pit, in metres.
const RADIUS: f32 = 0.05;

/// What a run adds to its scene, or does differently.
#[derive(Clone, Copy, PartialEq)]
pub enum Twist {
    None,
    Avx2,
    Sleep,
    Jellies,
    FarBall,
    /// The floor is a polyline, whose pieces are a radius long and run on far beyond the pit.
    Polyline,
    /// The same floor, with each piece an obstacle of its own.
    Segments,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub build: fn() -> Scene,
    pub check: Check,
    pub twist: Twist,
    pub threads: usize,
    /// Instead of the scene's own number.
    pub frames: Option<u32>,
}

pub struct Run {
    pub balls: usize,
    pub frames: u32,
    pub timing: Timing,
    /// The mean over the frames.
    pub substeps: f64,
    /// The most heap that the world held at one time.
    pub peak_bytes: usize,
    /// Processor time a frame, over the steady frames.
    pub steady_ms: f64,
    pub steady_allocations: usize,
    pub quality: Quality,
}

impl Case {
    pub fn new(name: &'static str, build: fn() -> Scene, check: Check) -> Self {
        Self { name, build, check, twist: Twist::None, threads: 1, frames: None }
    }

    pub fn scene(&self, options: &Options) -> Scene {
        let mut scene = (self.build)();
        scene.frames = self.frames.unwrap_or(scene.frames);
        if options.smoke { scenes::scrap(scene) } else { scene }
    }

    /// Processor time a frame on one thread, and time on the clock on several.
    pub fn ms(&self, run: &Run) -> f64 {
        if self.threads == 1 { run.timing.cpu_ms } else { run.timing.wall_ms }
    }

    fn key(&self) -> impl PartialEq + use<> {
        (self.name, self.threads, self.frames)
    }

    fn run(&self, options: &Options) -> Result<Run> {
        let scene = self.scene(options);
        let patience = if options.full { f64::INFINITY } else { options.patience };
        let (stepped, peak_bytes) = allocator::peak_of(|| -> Result<_> {
            let mut world = self.world(&scene)?;
            let (whole, mut substeps) = (Stopwatch::start(), 0);
            let mut step = |frames: u32| {
                (0..frames).try_for_each(|_| {
                    substeps += world.step(1.0 / 60.0)?.substeps;
                    let seconds = whole.per_frame(1).cpu_ms / 1e3;
                    ensure!(seconds < patience, "{} reached only frame {} in {patience} s", self.name, world.frame());
                    Ok(())
                })
            };
            let steady_frames = STEADY_FRAMES.min(scene.frames);
            step(scene.frames - steady_frames)?;
            let (steady, allocations) = (Stopwatch::start(), allocator::allocations());
            step(steady_frames)?;
            let steady = (steady.per_frame(steady_frames).cpu_ms, allocator::allocations() - allocations);
            Ok((whole.per_frame(scene.frames), substeps, steady, world))
        });
        let (timing, substeps, (steady_ms, steady_allocations), world) = stepped?;
        Ok(Run {
            balls: world.ball_ids().len(),
            frames: scene.frames,
            timing,
            substeps: f64::from(substeps) / f64::from(scene.frames),
            peak_bytes,
            steady_ms,
            steady_allocations,
            quality: self.check.judge(&scene, &setup::balls_of(&world, &scene)),
        })
    }

    fn world(&self, scene: &Scene) -> Result<AnyWorld> {
        let has_own_floor = matches!(self.twist, Twist::Polyline | Twist::Segments);
        let mut world = setup::world(scene, if has_own_floor { -1.0 } else { 0.0 })?;
        world.set_threads(self.threads)?;
        world.set_settings(world.settings().sleep(self.twist == Twist::Sleep))?;
        self.twist.add_to(&mut world)?;
        Ok(world)
    }
}

impl Twist {
    fn add_to(self, world: &mut AnyWorld) -> Result<()> {
        let floor_point = |index: u32| [(index as f32 - WALL_PIECES as f32 / 2.0) * RADIUS, 0.0, 0.0];
        match self {
            Self::None | Self::Sleep => {}
            Self::Avx2 => limit_simd(world, SimdLimit::Avx2),
            Self::Jellies => {
                for [x, y] in scenes::jelly_centers() {
                    let [min, max] = [-0.5, 0.5].map(|way| way * scenes::JELLY_SIDE).map(|by| [x + by, y + by, 0.0]);
                    world.add_jelly(Jelly::new(Region::Block { min, max }).spacing(0.1).stiffness(500.0))?;
                }
            }
            Self::FarBall => _ = world.add_ball(Ball::new([1e6 * RADIUS, 0.0, 0.0], RADIUS))?,
            Self::Polyline => {
                world.add_obstacle(Shape::Polyline {
                    points: (0..=WALL_PIECES).map(floor_point).collect(),
                    radius: 0.0,
                })?;
            }
            Self::Segments => {
                for index in 0..WALL_PIECES {
                    world.add_obstacle(Shape::Segment {
                        from: floor_point(index),
                        to: floor_point(index + 1),
                        radius: 0.0,
                    })?;
                }
            }
        }
        Ok(())
    }
}

pub struct Runs<'a> {
    pub options: &'a Options,
    made: Vec<(Case, Result<Rc<Run>, String>)>,
}

impl<'a> Runs<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, made: Vec::new() }
    }

    pub fn get(&mut self, case: Case) -> Result<Rc<Run>> {
        let index = self.made.iter().position(|(made, _)| made.key() == case.key()).unwrap_or(self.made.len());
        if index == self.made.len() {
            let run = case.run(self.options).map(Rc::new).map_err(|error| error.to_string());
            if let Ok(run) = &run {
                eprintln!(
                    "{}, Federball, threads {}: {:.2} ms, {}",
                    case.name,
                    case.threads,
                    case.ms(run),
                    run.quality
                );
            }
            self.made.push((case, run));
        }
        self.made[index].1.clone().map_err(|error| anyhow!(error))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Case, &Run)> {
        self.made.iter().filter_map(|(case, run)| Some((case, &**run.as_ref().ok()?)))
    }
}
