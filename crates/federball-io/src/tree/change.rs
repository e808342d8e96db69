//! Reads and replaces one thing of a world by its keys. A `kind` is the name of its table, or `"obstacle"`.

use federball::{AnyWorld, AttractorId, BallId, EmitterId, Error, FluidId, HingeId, ObstacleId, Result, SinkId};
use federball::{SpringId, internals};

use super::Table;
use crate::write::things;

fn unknown<T>(kind: &str) -> Result<T> {
    Err(Error::Invalid { field: "kind", problem: format!("cannot be `{kind}` here") })
}

/// The keys that would add it. Those of an obstacle also have `shape`, the name of its table.
pub fn definition(world: &AnyWorld, kind: &str, id: u32) -> Result<Table> {
    Ok(match kind {
        "ball" => things::ball(world, &world.ball(BallId(id))?),
        "spring" if let Some((_, tether)) = world.tethers().find(|(own, _)| own.0 == id) => {
            things::tether(world, &tether)
        }
        "spring" => things::spring(&world.spring(SpringId(id))?),
        "hinge" => things::hinge(world, &world.hinge(HingeId(id))?),
        "fluid" => things::fluid(world, &world.fluid(FluidId(id))?),
        "emitter" => things::emitter(world, &world.emitter(EmitterId(id))?),
        "attractor" => things::attractor(world, &world.attractor(AttractorId(id))?),
        "sink" => things::sink(world, &world.sink(SinkId(id))?),
        "obstacle" => {
            let (shape, keys) = things::obstacle(world, &world.obstacle(ObstacleId(id))?);
            keys.with("shape", shape)
        }
        _ => return unknown(kind),
    })
}

/// An empty world with the same materials. Edits are tried there first, so that a bad one changes nothing.
pub fn rehearsal(world: &AnyWorld) -> Result<AnyWorld> {
    let mut stage = AnyWorld::with_dimensions(world.dimensions())?;
    for (id, name, material) in world.materials() {
        match stage.material_named(name) {
            Some(_) => stage.set_material(id, material)?,
            None => _ = stage.add_material(name, material)?,
        }
    }
    Ok(stage)
}

/// Puts the first thing of its kind in a [`rehearsal`] in the place of one of the world's.
pub fn replace(world: &mut AnyWorld, kind: &str, id: u32, stage: &AnyWorld) -> Result<()> {
    match kind {
        "obstacle" => {
            world.set_obstacle(ObstacleId(id), stage.obstacle(ObstacleId(0))?)?;
            let phase = internals::shake_phase(stage, ObstacleId(0))?;
            if phase == 0.0 { Ok(()) } else { internals::set_shake_phase(world, ObstacleId(id), phase) }
        }
        "attractor" => world.set_attractor(AttractorId(id), stage.attractor(AttractorId(0))?),
        "emitter" => world.set_emitter(EmitterId(id), stage.emitter(EmitterId(0))?),
        "fluid" => world.set_fluid(FluidId(id), stage.fluid(FluidId(0))?),
        "sink" => world.set_sink(SinkId(id), stage.sink(SinkId(0))?),
        _ => unknown(kind),
    }
}
