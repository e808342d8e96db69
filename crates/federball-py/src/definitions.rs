//! Things as dictionaries with the keys of a scene file.

use federball_io::tree;
use pyo3::prelude::*;

use crate::convert::Dict;
use crate::error::Result;
use crate::keys::from_tree;
use crate::world::World;

#[pymethods]
impl World {
    fn definition<'py>(&self, py: Python<'py>, kind: &str, id: u32) -> Result<Dict<'py>> {
        let keys = tree::definition(self.fetch(py)?.world()?, kind, id)?;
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
