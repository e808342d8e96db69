//! What a world has few of. These come in through the grammar, so that their keys and checks are those of scene files.

use std::path::PathBuf;

use federball::internals::NextIds;
use federball::{AnyWorld, AttractorId, BodyId, EmitterId, FluidId, HingeId, Motor, ObstacleId, SinkId};
use federball_io::tree;
use pyo3::prelude::*;

use crate::convert::{Dict, Object, Vector, column};
use crate::error::{Raised, Result};
use crate::keys::{Keys, to_tree};
use crate::world::World;

const KINDS: [&str; 9] = ["ball", "spring", "body", "obstacle", "attractor", "emitter", "sink", "fluid", "hinge"];

/// In the order of [`KINDS`].
fn next_ids(world: &AnyWorld) -> [u32; KINDS.len()] {
    let NextIds { ball, spring, body, obstacle, attractor, emitter, sink, fluid, hinge } = NextIds::of(world);
    [ball, spring, body, obstacle, attractor, emitter, sink, fluid, hinge]
}

pub fn unknown_kind(kind: &str) -> Raised {
    Raised::input(format!("this cannot be done to a `{kind}`"))
}

fn ids<'a>(world: &'a AnyWorld, kind: &str) -> Result<Box<dyn Iterator<Item = u32> + 'a>> {
    Ok(match kind {
        "ball" => Box::new(world.ball_ids().iter().map(|id| id.0)),
        "spring" => Box::new(world.springs().map(|(id, _)| id.0)),
        "body" => Box::new(world.bodies().map(|(id, _)| id.0)),
        "obstacle" => Box::new(world.obstacles().map(|(id, _)| id.0)),
        "attractor" => Box::new(world.attractors().map(|(id, _)| id.0)),
        "emitter" => Box::new(world.emitters().map(|(id, _)| id.0)),
        "fluid" => Box::new(world.fluids().map(|(id, _)| id.0)),
        "hinge" => Box::new(world.hinges().map(|(id, _)| id.0)),
        "sink" => Box::new(world.sinks().map(|(id, _)| id.0)),
        _ => return Err(unknown_kind(kind)),
    })
}

#[pymethods]
impl World {
    fn ids<'py>(&self, py: Python<'py>, kind: &str) -> Result<Object<'py>> {
        Ok(column(py, ids(self.fetch(py)?.world()?, kind)?.map(i64::from)))
    }

    /// Returns the new ids of each kind, and the files that were read.
    fn add<'py>(&self, py: Python<'py>, scene: &Keys<'_>) -> Result<(Dict<'py>, Vec<PathBuf>)> {
        let keys = to_tree(scene)?;
        let (before, files, after) = self.detached(py, |simulation| -> Result<_> {
            let world = simulation.world_mut()?;
            Ok((next_ids(world), tree::add_with_files(world, &keys)?, next_ids(world)))
        })?;
        let added = pyo3::types::PyDict::new(py);
        for (place, kind) in KINDS.into_iter().enumerate() {
            added.set_item(kind, column(py, (before[place]..after[place]).map(i64::from)))?;
        }
        Ok((added, files))
    }

    /// Puts the one thing that `scene` holds in the place of another.
    fn replace(&self, py: Python<'_>, kind: &str, id: u32, scene: &Keys<'_>) -> Result {
        let keys = to_tree(scene)?;
        let mut simulation = self.fetch(py)?;
        let world = simulation.world_mut()?;
        let mut stage = tree::rehearsal(world)?;
        tree::add_to(&mut stage, &keys)?;
        Ok(tree::replace(world, kind, id, &stage)?)
    }

    fn remove(&self, py: Python<'_>, kind: &str, id: u32) -> Result {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world_mut()?;
        match kind {
            "body" => world.remove_body(BodyId(id))?,
            "obstacle" => world.remove_obstacle(ObstacleId(id))?,
            "attractor" => world.remove_attractor(AttractorId(id))?,
            "emitter" => world.remove_emitter(EmitterId(id))?,
            "fluid" => world.remove_fluid(FluidId(id))?,
            "hinge" => world.remove_hinge(HingeId(id))?,
            "sink" => world.remove_sink(SinkId(id))?,
            _ => return Err(unknown_kind(kind)),
        }
        Ok(())
    }

    fn set_motor(&self, py: Python<'_>, kind: &str, id: u32, speed: Option<f32>, max_force: Option<f32>) -> Result {
        let motor = speed.map(Motor::new).map(|motor| max_force.map_or(motor, |force| motor.max_force(force)));
        let mut simulation = self.fetch(py)?;
        let world = simulation.world_mut()?;
        Ok(if kind == "hinge" {
            world.set_hinge_motor(HingeId(id), motor)
        } else {
            world.set_motor(ObstacleId(id), motor)
        }?)
    }

    fn set_obstacle_motion(&self, py: Python<'_>, id: u32, velocity: Vector, angular_velocity: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_obstacle_motion(ObstacleId(id), velocity, angular_velocity)?)
    }
}
