//! The world: its making, stepping and saving.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use federball_backend::{Gpu, Simulation};
use federball_io::Scene;
use parking_lot::{Mutex, MutexGuard};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::convert::{Object, Space, Vector};
use crate::error::{Raised, Result};
use crate::forks::Permit;
use crate::keys::{Keys, to_scene};

/// How long stepping goes on before Python may handle Ctrl-C, and its other threads may read the world.
const TURN: Duration = Duration::from_millis(50);

/// The lock makes a thread wait for another's step, where a borrow would fail. It is fair, so a long run starves no one.
#[pyclass(frozen, module = "federball._core")]
pub struct World(Mutex<Simulation>);

/// A world in one thread's hands.
pub struct Locked<'a> {
    simulation: MutexGuard<'a, Simulation>,
    /// Last, so that it outlives the lock.
    _permit: Permit,
}

impl Deref for Locked<'_> {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.simulation
    }
}

impl DerefMut for Locked<'_> {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }
}

impl World {
    fn new(scene: Scene) -> Self {
        Self(Simulation::new(scene).into())
    }

    pub fn lock(&self, py: Python<'_>) -> Locked<'_> {
        let permit = Permit::take(py);
        Locked { simulation: self.0.lock_py_attached(py), _permit: permit }
    }

    /// The same, once a world on the GPU has been read back, during which Python's other threads run.
    pub fn fetch(&self, py: Python<'_>) -> Result<Locked<'_>> {
        let mut guard = self.lock(py);
        let simulation = &mut *guard;
        if simulation.gpu().is_some() {
            py.detach(|| simulation.world().map(drop))?;
        }
        Ok(guard)
    }

    /// Lets Python's other threads run during `work`.
    pub fn detached<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut Simulation) -> T + Send) -> T {
        let _permit = Permit::take(py);
        py.detach(|| work(&mut self.0.lock()))
    }

    fn load(py: Python<'_>, read: impl FnOnce() -> federball_io::Result<Scene> + Send) -> Result<Self> {
        Ok(Self::new(py.detach(read)?))
    }
}

/// Calls `each` for every row, and names the one that it refuses.
pub fn by_row<T>(rows: usize, mut each: impl FnMut(usize) -> federball::Result<T>) -> Result<Vec<T>> {
    (0..rows).map(|row| each(row).map_err(|error| Raised::in_row(error, row, rows))).collect()
}

pub fn check_room(total: usize, what: &'static str, limit: usize) -> Result {
    if total > limit { Err(federball::Error::Limit { what, limit }.into()) } else { Ok(()) }
}

#[pymethods]
impl World {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> Result<Self> {
        Self::load(py, || Scene::open(path))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> Result<Self> {
        Self::load(py, || Scene::parse(text))
    }

    #[staticmethod]
    fn from_keys(scene: &Keys<'_>) -> Result<Self> {
        Ok(Self::new(to_scene(scene)?))
    }

    #[staticmethod]
    fn from_snapshot(py: Python<'_>, snapshot: &[u8]) -> Result<Self> {
        Self::load(py, || Scene::from_snapshot(snapshot))
    }

    /// The copy is on the CPU.
    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.detached(py, |simulation| Ok(Self::new(simulation.whole()?.clone())))
    }

    fn to_snapshot(&self, py: Python<'_>) -> Result<Vec<u8>> {
        self.detached(py, |simulation| Ok(simulation.whole()?.to_snapshot()))
    }

    fn to_text(&self, py: Python<'_>) -> Result<String> {
        self.detached(py, |simulation| Ok(simulation.whole()?.to_text()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result {
        self.detached(py, |simulation| Ok(simulation.whole()?.save(path)?))
    }

    fn sources(&self, py: Python<'_>) -> Vec<PathBuf> {
        self.lock(py).scene.sources().to_vec()
    }

    /// Returns whether the CPU only imitates that GPU.
    fn move_to_gpu(&self, py: Python<'_>) -> Result<bool> {
        self.detached(py, |simulation| {
            if simulation.gpu().is_none() {
                federball_backend::check_for_gpu(simulation.world()?)?;
                simulation.move_to_gpu(&federball_backend::shared_gpu()?)?;
            }
            Ok(simulation.gpu().is_some_and(Gpu::is_software))
        })
    }

    fn move_to_cpu(&self, py: Python<'_>) -> Result {
        Ok(self.detached(py, Simulation::move_to_cpu)?)
    }

    fn adapter(&self, py: Python<'_>) -> Option<String> {
        self.lock(py).gpu().map(Gpu::name)
    }

    fn ball_count(&self, py: Python<'_>) -> usize {
        self.lock(py).ball_count()
    }

    /// Takes at least one step and at most `frames`, and returns how many.
    fn advance(&self, py: Python<'_>, seconds: f64, frames: u64) -> Result<u64> {
        self.detached(py, |simulation| {
            let start = Instant::now();
            for taken in 1..=frames {
                simulation.step(seconds)?;
                if start.elapsed() > TURN {
                    return Ok(taken);
                }
            }
            Ok(frames)
        })
    }

    fn seconds(&self, py: Python<'_>) -> Option<f64> {
        self.lock(py).scene.seconds
    }

    fn dimensions(&self, py: Python<'_>) -> usize {
        self.lock(py).scene.world.dimensions()
    }

    fn time(&self, py: Python<'_>) -> f64 {
        self.lock(py).scene.world.time()
    }

    fn frame(&self, py: Python<'_>) -> u64 {
        self.lock(py).scene.world.frame()
    }

    fn gravity<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        Ok(Space::of(py, world).vector(world.gravity()))
    }

    fn set_gravity(&self, py: Python<'_>, gravity: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_gravity(gravity)?)
    }

    fn air_drag(&self, py: Python<'_>) -> Result<f64> {
        Ok(crate::convert::plain(self.fetch(py)?.world()?.air_drag()))
    }

    fn set_air_drag(&self, py: Python<'_>, air_drag: f32) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_air_drag(air_drag)?)
    }

    fn wind<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        Ok(Space::of(py, world).vector(world.wind()))
    }

    fn set_wind(&self, py: Python<'_>, wind: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_wind(wind)?)
    }

    fn air_density(&self, py: Python<'_>) -> Result<f64> {
        Ok(crate::convert::plain(self.fetch(py)?.world()?.air_density()))
    }

    fn set_air_density(&self, py: Python<'_>, air_density: f32) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_air_density(air_density)?)
    }

    fn threads(&self, py: Python<'_>) -> Result<usize> {
        Ok(self.fetch(py)?.world()?.threads())
    }

    fn set_threads(&self, py: Python<'_>, threads: i64) -> Result {
        let threads = usize::try_from(threads).map_err(|_| Raised::input("`threads` must not be negative"))?;
        Ok(self.fetch(py)?.world_mut()?.set_threads(threads)?)
    }

    /// Replaces all settings by those of a scene.
    fn set_settings(&self, py: Python<'_>, scene: &Keys<'_>) -> Result {
        let settings = to_scene(scene)?.world.settings();
        Ok(self.fetch(py)?.world_mut()?.set_settings(settings)?)
    }

    /// Replaces the view by that of a scene.
    fn set_view(&self, py: Python<'_>, scene: &Keys<'_>) -> Result {
        self.lock(py).scene.view = to_scene(scene)?.view;
        Ok(())
    }
}
