//! Runs of Federball, at its default settings but for sleep. Each is made once, however many rows need it.

use std::rc::Rc;

use anyhow::{Result, anyhow, ensure};
use bench::quality::Check;
use bench::scenes;
use bench_engine::Federball;
use bench_protocol::{self as protocol, Scene, Simulation, State, Stopwatch, Timing};
use federball::internals::{SimdLimit, limit_simd};
use federball::{AnyWorld, Ball, Shape};

use crate::Options;
use crate::allocator::Meter;
use crate::results::{Entry, Record};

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
    /// The mean over the timed frames.
    pub timing: Timing,
    /// Processor time a frame, over the steady frames.
    pub steady_ms: f64,
    pub steady_allocations: usize,
    pub record: Record,
}

/// Federball, with a watch on its substeps, its heap and its time.
struct Watched<'a> {
    federball: Federball<'a>,
    heap: Meter,
    /// Of each frame, the substeps and the allocations.
    counts: Vec<(u32, usize)>,
    stopwatch: Stopwatch,
    patience: f64,
}

impl Simulation for Watched<'_> {
    fn add(&mut self, ball: &protocol::Ball) -> Result<()> {
        self.heap.count(|| self.federball.add(ball))
    }

    fn step(&mut self) -> Result<()> {
        self.heap.count(|| self.federball.step())?;
        self.counts.push((self.federball.world.report().substeps, std::mem::take(&mut self.heap.allocations)));
        let is_in_time = self.stopwatch.per_frame(1).cpu_ms / 1e3 < self.patience;
        ensure!(is_in_time, "Federball reached only frame {} in {} s", self.counts.len(), self.patience);
        Ok(())
    }

    fn state(&self) -> State {
        self.federball.state()
    }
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

    fn key(&self) -> impl PartialEq + use<> {
        (self.name, self.threads, self.frames)
    }

    fn run(&self, options: &Options) -> Result<Run> {
        let (scene, mut heap) = (&self.scene(options), Meter::default());
        let federball = Federball { world: heap.count(|| self.world(scene))?, scene };
        let patience = if options.full { f64::INFINITY } else { options.patience };
        let mut watched = Watched { federball, heap, counts: Vec::new(), stopwatch: Stopwatch::start(), patience };
        let outcome = protocol::play(scene, &mut watched)?;
        let counts = &watched.counts[scene.warmup as usize..];
        let steady = scene.frames.saturating_sub(STEADY_FRAMES) as usize..;
        let record = Record {
            entry: Entry::new(self.name, &outcome, self.threads, self.check.judge(scene, &outcome.states)),
            threads: self.threads,
            frames: scene.frames,
            substeps: counts.iter().map(|&(substeps, _)| f64::from(substeps)).sum::<f64>() / counts.len() as f64,
            peak_bytes: watched.heap.peak,
        };
        Ok(Run {
            balls: scene.balls.len(),
            timing: Timing::mean(&outcome.frames),
            steady_ms: Timing::mean(&outcome.frames[steady.clone()]).cpu_ms,
            steady_allocations: counts[steady].iter().map(|(_, allocations)| allocations).sum(),
            record,
        })
    }

    fn world(&self, scene: &Scene) -> Result<AnyWorld> {
        let has_own_floor = matches!(self.twist, Twist::Polyline | Twist::Segments);
        let mut world = bench_engine::world(scene, if has_own_floor { -1.0 } else { 0.0 })?;
        world.set_threads(self.threads)?;
        self.twist.add_to(&mut world)?;
        Ok(world)
    }
}

impl Twist {
    fn add_to(self, world: &mut AnyWorld) -> Result<()> {
        let floor_point = |index: u32| [(index as f32 - WALL_PIECES as f32 / 2.0) * RADIUS, 0.0, 0.0];
        match self {
            Self::None => {}
            Self::Avx2 => limit_simd(world, SimdLimit::Avx2),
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
                eprintln!("Federball, threads {}, {}", case.threads, run.record.entry);
            }
            self.made.push((case, run));
        }
        self.made[index].1.clone().map_err(|error| anyhow!(error))
    }

    pub fn records(&self) -> impl Iterator<Item = Record> {
        self.made.iter().filter_map(|(_, run)| Some(run.as_ref().ok()?.record.clone()))
    }
}
