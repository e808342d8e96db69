//! Attractors: `a = s/r²` outside their radius `R`, and `a = s·r/R³` inside it, as for a uniform planet.

use crate::math::{Vec3, Vector};
use crate::{AnyDim, Attractor};

#[inline]
pub(crate) fn attraction(attractor: &Attractor<AnyDim>, position: Vec3) -> Vec3 {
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
