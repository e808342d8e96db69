//! What the runner and the engines' programs tell each other: a scene and a tuning go in, an outcome comes back.

mod body;
mod job;
mod play;
mod scene;
mod timing;

pub use body::{Body, BodyKind};
pub use job::{Job, Peer, Tuning};
pub use play::{Outcome, Simulation, State, play};
pub use scene::{Ball, Fixture, Lattice, Scene, Vector};
pub use timing::{Stopwatch, Timing};

/// The length of a frame in seconds.
pub const FRAME: f32 = 1.0 / 60.0;
