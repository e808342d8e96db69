//! What the runner and the peers' program tell each other: a scene and a tuning go in, an outcome comes back.

use std::time::Instant;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// The length of a frame in seconds.
pub const FRAME: f32 = 1.0 / 60.0;

/// A vector; z is 0 in 2D.
pub type Vector = [f32; 3];

/// A ball, or a bare mass point where the scene has a [`Lattice`].
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Ball {
    pub position: Vector,
    pub velocity: Vector,
    pub spin: Vector,
    pub radius: f32,
    pub pinned: bool,
    /// 1 if left out.
    pub density: Option<f32>,
}

/// Equal mass points joined by equal, undamped springs that start at their rest length.
#[derive(Clone, Deserialize, Serialize)]
pub struct Lattice {
    pub mass: f32,
    pub stiffness: f32,
    pub air_drag: f32,
    pub springs: Vec<[u32; 2]>,
}

/// A set-up that every engine builds for itself.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Scene {
    pub dimensions: usize,
    pub frames: u32,
    /// Downwards, in m/s².
    pub gravity: f32,
    pub restitution: f32,
    pub friction: f32,
    /// The far corner of a closed box that starts at the origin.
    pub container: Option<Vector>,
    pub balls: Vec<Ball>,
    pub lattice: Option<Lattice>,
}

impl Scene {
    /// The container as solid blocks a metre thick, each as its centre and half extents.
    pub fn walls(&self) -> Vec<(Vector, Vector)> {
        let Some(size) = self.container else { return Vec::new() };
        let wall = |axis: usize, at: f32| {
            let (mut center, mut half) = (size.map(|side| side / 2.0), size.map(|side| side / 2.0 + 1.0));
            (center[axis], half[axis]) = (at, 0.5);
            (center, half)
        };
        (0..self.dimensions).flat_map(|axis| [wall(axis, -0.5), wall(axis, size[axis] + 0.5)]).collect()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum Peer {
    Rapier,
    Box2D,
}

/// A peer's solver settings. `None` leaves its default.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// Rapier calls these solver iterations.
    pub substeps: Option<u32>,
    /// Contacts with walls get twice this frequency.
    pub contact_hertz: Option<f32>,
    pub damping_ratio: Option<f32>,
    pub length_unit: Option<f32>,
    /// How far a pair may move, in metres, before its contact is computed afresh.
    pub recycling: Option<f32>,
    /// Continuous collision detection.
    pub continuous: Option<bool>,
    /// Rapier's stabilisation iterations in each substep.
    pub relaxations: Option<u32>,
    /// Rapier's Gauss-Seidel iterations in each substep.
    pub passes: Option<u32>,
    /// Whether Rapier's springs are joints, and not a soft body.
    pub joints: Option<bool>,
}

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub peer: Peer,
    pub tuning: Tuning,
    pub scene: Scene,
}

/// Mean milliseconds a frame.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Timing {
    /// Processor time, which other programs on the machine disturb least.
    pub cpu_ms: f64,
    pub wall_ms: f64,
}

impl Timing {
    /// Calls `step` once for each frame.
    pub fn of(frames: u32, mut step: impl FnMut()) -> Self {
        let stopwatch = Stopwatch::start();
        (0..frames).for_each(|_| step());
        stopwatch.per_frame(frames)
    }
}

pub struct Stopwatch {
    cpu: ProcessTime,
    wall: Instant,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { cpu: ProcessTime::now(), wall: Instant::now() }
    }

    pub fn per_frame(&self, frames: u32) -> Timing {
        let [cpu_ms, wall_ms] =
            [self.cpu.elapsed(), self.wall.elapsed()].map(|time| 1e3 * time.as_secs_f64() / f64::from(frames));
        Timing { cpu_ms, wall_ms }
    }
}

/// How long a run took, and the balls at its end in the scene's order.
#[derive(Deserialize, Serialize)]
pub struct Outcome {
    pub timing: Timing,
    pub balls: Vec<Ball>,
}
