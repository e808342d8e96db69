//! Files of results, and pictures in memory.

use std::path::PathBuf;

use federball::BallId;
use federball_draw::{Camera, Canvas, DrawList, picture_size};
use pyo3::prelude::*;

use crate::continuum::{GridKeys, grid};
use crate::error::{Raised, Result};
use crate::keys::{Keys, to_scene};
use crate::things::unknown_kind;
use crate::world::World;

/// The longer side of a picture in a notebook, in pixels.
const SIDE: u32 = 640;

#[pyclass(module = "federball._core")]
pub struct Export {
    /// `None` once it is closed.
    file: Option<federball_io::Export>,
    /// Whether it takes every frame. The others must not make the GPU read the world back.
    #[pyo3(get)]
    grows: bool,
}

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
        Ok(Self { file: Some(open(path)?), grows: matches!(kind, "trajectory" | "series") })
    }

    #[staticmethod]
    fn trajectory_of(path: PathBuf, world: &Bound<'_, World>, balls: Vec<u32>) -> Result<Self> {
        let balls = Vec::from_iter(balls.into_iter().map(BallId));
        let file = federball_io::Export::trajectory_of(path, world.get().fetch(world.py())?.world()?, &balls)?;
        Ok(Self { file: Some(file), grows: true })
    }

    #[staticmethod]
    fn fields(path: PathBuf, world: &Bound<'_, World>, keys: GridKeys) -> Result<Self> {
        world.get().detached(world.py(), |simulation| {
            Ok(Self { file: Some(federball_io::Export::fields(path, simulation.world()?, grid(keys))?), grows: false })
        })
    }

    /// `view` is a scene that has one.
    #[staticmethod]
    fn picture(
        path: PathBuf,
        world: &Bound<'_, World>,
        view: &Keys<'_>,
        size: Option<[u32; 2]>,
        fps: f64,
    ) -> Result<Self> {
        let view = to_scene(view)?.view;
        let grows =
            path.extension().is_some_and(|end| ["gif", "mp4"].iter().any(|film| end.eq_ignore_ascii_case(film)));
        world.get().detached(world.py(), |simulation| {
            Ok(Self { file: Some(federball_io::Export::picture(path, simulation.world()?, &view, size, fps)?), grows })
        })
    }

    fn record(&mut self, py: Python<'_>, world: &World) -> Result {
        let file =
            self.file.as_mut().ok_or_else(|| Raised::input("the recorder is closed: its `with` block has ended"))?;
        if self.grows { world.detached(py, |simulation| Ok(file.record(simulation.world()?)?)) } else { Ok(()) }
    }

    /// Completes the file with `world` as its last frame; without a world, discards it.
    fn close(&mut self, py: Python<'_>, world: Option<&World>) -> Result {
        let Some((file, world)) = self.file.take().zip(world) else { return Ok(()) };
        world.detached(py, |simulation| Ok(file.finish(simulation.world()?)?))
    }
}

#[pymethods]
impl World {
    /// The world as it looks in the view of the scene `view`.
    fn png(&self, py: Python<'_>, view: &Keys<'_>, size: Option<[u32; 2]>) -> Result<Vec<u8>> {
        let view = to_scene(view)?.view;
        self.detached(py, |simulation| {
            let world = simulation.world()?;
            let [width, height] = size.unwrap_or_else(|| picture_size(world, &view, SIDE));
            let (mut canvas, mut png) = (Canvas::new(width, height).map_err(Raised::input)?, Vec::new());
            canvas.draw(&DrawList::new(world, &view), &Camera::fit(world, &view, canvas.size()));
            canvas.write_png(&mut png).map_err(PyErr::from)?;
            Ok(png)
        })
    }
}
