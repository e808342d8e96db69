//! The balls as a material: their stress, fields and packing.

use super::{Core, World};
use crate::math::Bounds;
use crate::measure::Moment;
use crate::model::inward;
use crate::{Dimension, Fields, Grid, PackingState, Result};

impl Core {
    fn surface_moments(&self) -> Vec<Moment> {
        self.model.surface_moments(&self.robust.contacts(&self.model), &self.robust.impact_moments(&self.model))
    }
}

impl<D: Dimension> World<D> {
    /// The stress in each ball, over its own area or volume: from its motion, its contacts, half of each of its springs,
    /// and its impacts during the last step. Compression is positive, and the rows and columns are x, y and z. Motion in
    /// a periodic box is relative to the flow. A mass point has none.
    pub fn stresses(&self) -> Vec<[[f32; 3]; 3]> {
        self.core.model.stresses(self.core.surface_moments())
    }

    /// Density, velocity and stress on a grid, each smoothed over about a cell. Only the balls whose centre is in the grid
    /// count. The stress is as in [`stresses`](Self::stresses), but with motion relative to the local velocity.
    ///
    /// ```
    /// use federball::{Ball, Grid, World2};
    ///
    /// let mut world = World2::new();
    /// world.add_ball(Ball::new([1.0, 1.0], 0.1).mass(8.0))?;
    /// let fields = world.fields(Grid::new().min([0.0, 0.0]).max([2.0, 2.0]).spacing([2.0, 1.0]))?;
    /// assert_eq!(fields.cells, [1, 2, 1]);
    /// assert!((fields.density[0] - 2.0).abs() < 1e-5);
    /// # Ok::<(), federball::Error>(())
    /// ```
    pub fn fields(&self, grid: Grid<D>) -> Result<Fields<D>> {
        self.core.model.fields(grid.cast(), &self.core.surface_moments()).map(Fields::cast)
    }

    /// The packing fraction and the coordination number in a box.
    pub fn packing(&self, min: D::Vector, max: D::Vector) -> Result<PackingState> {
        let region = Bounds { min: inward::<D>(min), max: inward::<D>(max) };
        self.core.model.packing(region, &self.core.robust.contacts(&self.core.model))
    }
}
