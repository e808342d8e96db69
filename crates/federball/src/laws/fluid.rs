//! Still liquids. By Archimedes' principle, a ball is lifted by the weight of the liquid that it displaces.

use std::f32::consts::PI;

use crate::math::Vec3;
use crate::model::Model;
use crate::model::ball::ball_volume;
use crate::{AnyDim, Fluid};

/// The share of a ball that lies below a plane `height` radii above its centre: a segment of a disc,
/// `1/2 + (asin t + t·√(1 − t²))/π`, or a cap of a sphere, `1/2 + t·(3 − t²)/4`.
#[inline]
fn share_below(height: f32, dimensions: usize) -> f32 {
    match height {
        1.0.. => 1.0,
        t if t > -1.0 && dimensions == 2 => 0.5 + (libm::asinf(t) + t * (1.0 - t * t).sqrt()) / PI,
        t if t > -1.0 => 0.5 + 0.25 * t * (3.0 - t * t),
        _ => 0.0,
    }
}

/// The share of a ball that is in the box. It is exact unless the ball is on an edge of the box.
#[inline]
fn share_inside(fluid: &Fluid<AnyDim>, center: Vec3, radius: f32, dimensions: usize) -> f32 {
    let below = |plane: f32, axis: usize| share_below((plane - center[axis]) / radius, dimensions);
    (0..dimensions).map(|axis| (below(fluid.max[axis], axis) - below(fluid.min[axis], axis)).max(0.0)).product()
}

/// What the fluids are to one ball. The density and the drag are means over all of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Immersion {
    pub share: f32,
    pub density: f32,
    pub drag: f32,
}

impl Model {
    /// Where fluids overlap, they add up.
    #[inline]
    pub fn immersion(&self, center: Vec3, radius: f32) -> Immersion {
        self.fluids.items.iter().fold(Immersion::default(), |sum, fluid| {
            let share = share_inside(fluid, center, radius, self.dimensions);
            let (density, drag) = (sum.density + share * fluid.density, sum.drag + share * fluid.drag);
            Immersion { share: (sum.share + share).min(1.0), density, drag }
        })
    }

    /// The acceleration of a ball at rest by gravity, attractors, the wind and the lift. It has this volume per mass.
    #[inline]
    pub fn ambient_field(&self, index: usize, center: Vec3, immersion: Immersion, bulkiness: f32) -> Vec3 {
        let (field, scale) = (self.gravity + self.attraction(center), self.balls.extras(index).gravity_scale);
        if immersion.share == 0.0 && self.wind == Vec3::ZERO {
            return field * scale;
        }
        field * (scale - immersion.density * bulkiness)
            + self.wind * (self.air_drag_on(index) * (1.0 - immersion.share))
    }

    /// The volume of a ball over its mass.
    pub fn bulkiness(&self, index: usize) -> f32 {
        ball_volume(self.balls.radii[index], self.dimensions) / self.balls.masses[index]
    }
}
