//! Files of results, and pictures in memory.

use std::path::PathBuf;

use federball_draw::{Camera, Canvas, DrawList, picture_size};
use federball_io::Scene;
use pyo3::prelude::*;

use crate::error::{Raised, Result};
use crate::things::unknown_kind;
use crate::world::World;

/// The longer side of a picture in a notebook, in pixels.
const SIDE: u32 = 640;

/// `None` once it is closed.
#[pyclass(module = "federball._core")]
pub struct Export(Option<federball_io::Export>);

#[pymethods]
impl Export {
    #[new]
    fn new(kind: &str, path: PathBuf) -> Result<Self> {
        let open = match kind {
            "state" => federball_io::Export::state,
            "contacts" => federball_io::Export::contacts,
            "springs" => federball_io::Export::springs,
            "trajectory" => federball_io::Export::trajectory,
            "series" => federball_io::Export::series,
            _ => return Err(unknown_kind(kind)),
        };
        Ok(Self(Some(open(path)?)))
    }

    #[staticmethod]
    fn picture(py: Python<'_>, path: PathBuf, world: &World, size: Option<[u32; 2]>, fps: f64) -> Result<Self> {
        let open = |scene: &mut Scene| federball_io::Export::picture(path, &scene.world, &scene.view, size, fps);
        Ok(Self(Some(world.detached(py, open)?)))
    }

    fn record(&mut self, py: Python<'_>, world: &World) -> Result {
        let export =
            self.0.as_mut().ok_or_else(|| Raised::input("the recorder is closed: its `with` block has ended"))?;
        Ok(world.detached(py, |scene| export.record(&scene.world))?)
    }

    /// Completes the file with `world` as its last frame; without a world, discards it.
    fn close(&mut self, py: Python<'_>, world: Option<&World>) -> Result {
        let Some((export, world)) = self.0.take().zip(world) else { return Ok(()) };
        Ok(world.detached(py, |scene| export.finish(&scene.world))?)
    }
}

#[pymethods]
impl World {
    /// The world as it looks in the view of the scene text `view`.
    fn png(&self, py: Python<'_>, view: &str, size: Option<[u32; 2]>) -> Result<Vec<u8>> {
        let view = Scene::parse(view).map_err(Raised::in_keys)?.view;
        self.detached(py, |Scene { world, .. }| {
            let [width, height] = size.unwrap_or_else(|| picture_size(world, &view, SIDE));
            let (mut canvas, mut png) = (Canvas::new(width, height).map_err(Raised::input)?, Vec::new());
            canvas.draw(&DrawList::new(world, &view), &Camera::fit(world, &view, canvas.size()));
            canvas.write_png(&mut png).map_err(PyErr::from)?;
            Ok(png)
        })
    }
}
