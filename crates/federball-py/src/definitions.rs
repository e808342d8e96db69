//! Things as dictionaries with the keys of a scene file.

use federball::{AttractorId, BallId, EmitterId, FluidId, ObstacleId, SinkId, SpringId};
use federball_io::tree;
use pyo3::prelude::*;

use crate::convert::Dict;
use crate::error::Result;
use crate::keys::from_tree;
use crate::things::unknown_kind;
use crate::world::World;

#[pymethods]
impl World {
    fn definition<'py>(&self, py: Python<'py>, kind: &str, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let keys = match kind {
            "ball" => tree::ball(world, &world.ball(BallId(id))?),
            "spring" if let Some((_, tether)) = world.tethers().find(|(own, _)| own.0 == id) => {
                tree::tether(world, &tether)
            }
            "fluid" => tree::fluid(world, &world.fluid(FluidId(id))?),
            "spring" => tree::spring(&world.spring(SpringId(id))?),
            "emitter" => tree::emitter(world, &world.emitter(EmitterId(id))?),
            "attractor" => tree::attractor(world, &world.attractor(AttractorId(id))?),
            "sink" => tree::sink(world, &world.sink(SinkId(id))?),
            "obstacle" => {
                let (shape, keys) = tree::obstacle(world, &world.obstacle(ObstacleId(id))?);
                keys.with("shape", shape)
            }
            _ => return Err(unknown_kind(kind)),
        };
        Ok(from_tree(py, &keys)?)
    }

    fn materials<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let all = pyo3::types::PyDict::new(py);
        for (_, name, material) in self.fetch(py)?.world()?.materials() {
            all.set_item(name, from_tree(py, &tree::material(material))?)?;
        }
        Ok(all)
    }

    fn settings<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let settings = self.fetch(py)?.world()?.settings();
        Ok(from_tree(py, &tree::solver(settings))?)
    }

    fn periodic<'py>(&self, py: Python<'py>) -> Result<Option<Dict<'py>>> {
        let keys = tree::periodic(self.fetch(py)?.world()?);
        Ok(keys.map(|keys| from_tree(py, &keys)).transpose()?)
    }

    fn stress(&self, py: Python<'_>) -> Result<Option<[[f32; 3]; 3]>> {
        Ok(self.fetch(py)?.world()?.stress())
    }

    fn view<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let scene = &self.lock(py).scene;
        Ok(from_tree(py, &tree::view(&scene.view, scene.world.dimensions()))?)
    }
}
