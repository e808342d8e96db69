//! What acts on a ball without touching it.

use crate::math::{Real, Vec3, Vector};
use crate::{AnyDim, Attractor};

/// Under `dv/dt = −γ·v`, the distance covered in `h` per speed, `(1 − e^−γh)/γ`, and the share of speed left, `e^−γh`.
#[inline(always)]
pub(crate) fn glide<T: Real>(rate: T, h: f32) -> (T, T) {
    let decay = (rate * h).at_most(rate.constant(1e9));
    let half_more = decay * 0.5 + 1.0;
    let left = rate.constant(1.0) / (decay * half_more + 1.0);
    (half_more * left * h, left)
}

/// The force on a flat plate per speed of the air across it, in a flow of a `speed`: `F = ρ·C·A·|u|·(u·n)/2`. The
/// coefficient is that of a plate that faces the flow (Hoerner 1965, "Fluid-Dynamic Drag").
#[inline]
pub(crate) fn plate_resistance(density: f32, area: f32, speed: f32) -> f32 {
    const COEFFICIENT: f32 = 1.2;
    0.5 * density * COEFFICIENT * area * speed
}

impl crate::model::Model {
    /// The acceleration of a ball at a position by gravity and attractors.
    #[inline]
    pub fn weight_field(&self, index: usize, position: Vec3) -> Vec3 {
        (self.gravity + self.attraction(position)) * self.balls.extras(index).gravity_scale
    }

    /// The rate at which the air slows a ball.
    #[inline]
    pub fn air_drag_on(&self, index: usize) -> f32 {
        self.air_drag + self.balls.extras(index).drag
    }

    /// The acceleration by all attractors.
    #[inline]
    pub fn attraction(&self, position: Vec3) -> Vec3 {
        self.attractors.items.iter().fold(Vec3::ZERO, |sum, attractor| sum + attraction(attractor, position))
    }

    /// The size of the [`weight_field`](Self::weight_field), which sets the scale of slow speeds there.
    #[inline]
    pub fn field_strength(&self, index: usize, position: Vec3) -> f32 {
        self.weight_field(index, position).length().min(crate::limits::MAGNITUDE)
    }

    /// The angular velocity of a circular orbit there, `√(s/r³)`, summed over the attractors in squares.
    pub fn orbital_rate(&self, position: Vec3) -> f32 {
        let squared = |attractor: &Attractor<AnyDim>| {
            let distance = (Vector(attractor.position) - position).length().max(attractor.radius);
            attractor.strength.abs() / distance / distance / distance
        };
        self.attractors.items.iter().map(squared).sum::<f32>().sqrt()
    }
}

/// `a = s/r²` outside the attractor's radius `R`, and `a = s·r/R³` inside it, as for a uniform planet.
#[inline]
fn attraction(attractor: &Attractor<AnyDim>, position: Vec3) -> Vec3 {
    let towards = Vector(attractor.position) - position;
    let distance = towards.length().max(attractor.radius);
    towards * (1.0 / distance) * (attractor.strength / distance / distance)
}

/// Energy per mass, zero far away.
pub(crate) fn potential(attractor: &Attractor<AnyDim>, position: Vec3) -> f64 {
    let distance = f64::from((Vector(attractor.position) - position).length());
    let (strength, radius) = (f64::from(attractor.strength), f64::from(attractor.radius));
    if distance >= radius {
        -strength / distance
    } else {
        strength * ((distance / radius).powi(2) - 3.0) / (2.0 * radius)
    }
}
