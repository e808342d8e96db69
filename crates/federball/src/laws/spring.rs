//! Springs, with `e` the distance of the ends minus the length at rest.

use crate::{Law, Spring};

/// `k·e` or `k·e·|e|`, positive when it pulls.
pub(crate) fn tension(spring: &Spring, elongation: f32) -> f32 {
    match spring.law {
        _ if spring.pull_only && elongation < 0.0 => 0.0,
        Law::Hooke => spring.stiffness * elongation,
        Law::Quadratic => spring.stiffness * elongation * elongation.abs(),
    }
}

/// The elongation at which the law gives `tension`.
pub(crate) fn elongation(spring: &Spring, tension: f32) -> f32 {
    match spring.law {
        _ if spring.stiffness == 0.0 => 0.0,
        Law::Hooke => tension / spring.stiffness,
        Law::Quadratic => (tension.abs() / spring.stiffness).sqrt().copysign(tension),
    }
}

/// `k·e²/2` or `k·|e|³/3`.
pub(crate) fn energy(spring: &Spring, elongation: f32) -> f64 {
    let work = f64::from(tension(spring, elongation)) * f64::from(elongation);
    work / if spring.law == Law::Hooke { 2.0 } else { 3.0 }
}

/// `min(s·|e|, 1)`: the share of an end's other elastic forces that stabilization takes away.
pub(crate) fn stabilized_share(spring: &Spring, elongation: f32) -> f32 {
    (spring.stabilization * elongation.abs()).min(1.0)
}
