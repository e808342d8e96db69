use super::{cast_vector, check, setters};
use crate::{AnyDim, Color, Dimension, Result, limits};

/// A box of still liquid, with its surface on top. It lifts and slows balls and bodies, and they do not stir it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fluid<D: Dimension> {
    /// The lowest corner.
    pub min: D::Vector,
    /// The highest corner.
    pub max: D::Vector,
    /// Mass per area in 2D, per volume in 3D. The lift is the weight of what is displaced.
    pub density: f32,
    /// The rate at which a ball slows that is all under the surface, per second; 0 by default.
    pub drag: f32,
    /// Left out, pictures choose one.
    pub color: Option<Color>,
}

impl<D: Dimension> Fluid<D> {
    /// A liquid without drag.
    pub fn new(min: D::Vector, max: D::Vector, density: f32) -> Self {
        Self { min, max, density, drag: 0.0, color: None }
    }

    setters!(drag: f32, color?: Color);

    pub(crate) fn cast<E: Dimension>(self) -> Fluid<E> {
        let Self { min, max, density, drag, color } = self;
        Fluid { min: cast_vector::<D, E>(min), max: cast_vector::<D, E>(max), density, drag, color }
    }
}

impl Fluid<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        check::corners(self.min, self.max, dimensions)?;
        check::between("density", self.density, 0.0, limits::STRENGTH)?;
        check::not_negative("drag", self.drag)
    }
}
