//! The two clocks.

use std::time::Instant;

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

/// Milliseconds a frame.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Timing {
    /// Processor time, which other programs on the machine disturb least.
    pub cpu_ms: f64,
    pub wall_ms: f64,
}

impl Timing {
    pub fn mean(frames: &[Self]) -> Self {
        let mean = |ms: fn(&Self) -> f64| frames.iter().map(ms).sum::<f64>() / frames.len() as f64;
        Self { cpu_ms: mean(|frame| frame.cpu_ms), wall_ms: mean(|frame| frame.wall_ms) }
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
