//! The one loop that steps and times a scene, whatever the engine.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{Ball, Scene, Stopwatch, Timing, Vector};

/// A scene as an engine has built it.
pub trait Simulation {
    fn add(&mut self, ball: &Ball) -> Result<()>;
    /// Runs one frame.
    fn step(&mut self) -> Result<()>;
    fn state(&self) -> State;
}

/// Where everything is at one time, in the scene's order.
#[derive(Default, Deserialize, Serialize)]
pub struct State {
    pub balls: Vec<Ball>,
    /// The points of each body.
    pub bodies: Vec<Vec<Vector>>,
}

#[derive(Deserialize, Serialize)]
pub struct Outcome {
    /// One for each timed frame.
    pub frames: Vec<Timing>,
    /// The scene's samples, of which the last is its end.
    pub states: Vec<State>,
}

impl Outcome {
    pub fn into_end(mut self) -> State {
        self.states.pop().unwrap_or_default()
    }
}

/// Adding the balls that arrive counts towards a frame's time, and reading a state does not.
pub fn play(scene: &Scene, simulation: &mut impl Simulation) -> Result<Outcome> {
    let mut outcome = Outcome { frames: Vec::new(), states: Vec::new() };
    for frame in 0..scene.warmup + scene.frames {
        let stopwatch = Stopwatch::start();
        for (_, ball) in scene.arrivals.iter().filter(|(due, _)| *due == frame) {
            simulation.add(ball)?;
        }
        simulation.step()?;
        if frame >= scene.warmup {
            outcome.frames.push(stopwatch.per_frame(1));
            let done = frame + 1 - scene.warmup;
            if done == scene.frames || scene.sampling.is_some_and(|every| done.is_multiple_of(every)) {
                outcome.states.push(simulation.state());
            }
        }
    }
    Ok(outcome)
}
