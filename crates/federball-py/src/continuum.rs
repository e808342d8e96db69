//! Stress, fields and packing.

use federball::{AnyDim, Grid};
use pyo3::prelude::*;

use crate::convert::{Dict, Object, Space, Vector, column, dict, plain};
use crate::error::Result;
use crate::world::World;

/// Its `min`, `max` and `spacing`.
pub type GridKeys = [Option<Vector>; 3];

pub fn grid(keys: GridKeys) -> Grid<AnyDim> {
    let mut grid = Grid::new();
    [grid.min, grid.max, grid.spacing] = keys;
    grid
}

#[pymethods]
impl World {
    /// The rows of all matrices, one below the other.
    fn stresses<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        Ok(Space::of(py, world).vectors(world.stresses().as_flattened()))
    }

    fn fields<'py>(&self, py: Python<'py>, keys: GridKeys) -> Result<Dict<'py>> {
        let fields = self.detached(py, |simulation| -> Result<_> { Ok(simulation.world()?.fields(grid(keys))?) })?;
        let space = Space::of(py, &self.lock(py).scene.world);
        Ok(dict!(py,
            min: space.vector(fields.min),
            max: space.vector(fields.max),
            cells: fields.cells,
            density: column(py, fields.density),
            fraction: column(py, fields.fraction),
            velocity: space.vectors(&fields.velocity),
            stress: space.vectors(fields.stress.as_flattened()),
        ))
    }

    fn packing<'py>(&self, py: Python<'py>, min: Vector, max: Vector) -> Result<Dict<'py>> {
        let packing = self.fetch(py)?.world()?.packing(min, max)?;
        Ok(
            dict!(py, balls: packing.balls, fraction: plain(packing.fraction), coordination: plain(packing.coordination)),
        )
    }
}
