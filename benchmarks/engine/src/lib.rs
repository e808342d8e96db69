//! Federball as an engine of the benchmark. Older revisions build this too, so it keeps to the first release's API.

mod setup;

use anyhow::Result;
use bench_protocol::{Ball, Scene, Simulation, State};
use federball::AnyWorld;

pub use setup::world;

pub struct Federball<'a> {
    pub world: AnyWorld,
    pub scene: &'a Scene,
}

impl Simulation for Federball<'_> {
    fn add(&mut self, ball: &Ball) -> Result<()> {
        setup::add_ball(&mut self.world, self.scene, ball)
    }

    fn step(&mut self) -> Result<()> {
        Ok(self.world.step(1.0 / 60.0).map(drop)?)
    }

    fn state(&self) -> State {
        state_of(&self.world, self.scene)
    }
}

/// Leaves out any ball that was added after the scene's own.
pub fn state_of(world: &AnyWorld, scene: &Scene) -> State {
    let mut state = State { balls: Vec::new(), bodies: vec![Vec::new(); scene.bodies.len()] };
    for (index, (&position, body)) in world.positions().iter().zip(world.ball_bodies()).enumerate() {
        match body {
            Some(body) => state.bodies[body.0 as usize].push(position),
            None => state.balls.push(Ball {
                position,
                velocity: world.velocities()[index],
                spin: world.angular_velocities()[index],
                radius: world.radii()[index],
                ..Ball::default()
            }),
        }
    }
    state.balls.truncate(scene.ball_count());
    state
}
