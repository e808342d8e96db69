//! Springs, with `e` the distance of the ends minus the length at rest.

use crate::math::Real;
use crate::solver::tuning::{LARGEST_SWING, LOAD_SMOOTHING, NEGLIGIBLE, RIGID_DAMPING_RATIO, SOFTENED_DAMPING_RATIO};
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

/// A rigid spring's smoothed load after `seconds`: an implicit step of `d(load)/dt = rate·(|tension| − load)`.
pub(crate) fn smoothed_load(load: f32, tension: f32, seconds: f32) -> f32 {
    let load = load + (tension.abs() - load) * (LOAD_SMOOTHING * seconds / (1.0 + LOAD_SMOOTHING * seconds));
    load.only(load > NEGLIGIBLE)
}

/// `min(s·|e|, 1)`: the share of an end's other elastic forces that stabilization takes away.
pub(crate) fn stabilized_share(spring: &Spring, elongation: f32) -> f32 {
    (spring.stabilization * elongation.abs()).min(1.0)
}

/// The impulse of one substep, per reduced mass like everything here: `λ = h·(f + c·v)`, where `v` is the speed at
/// which the ends part once `λ` has acted. Before it has they part at `free`, so `v = free − λ`.
#[inline(always)]
pub(crate) fn impulse<T: Real>(force: T, damping: T, free: T, h: f32) -> T {
    (force + damping * free) * h / (damping * h + 1.0)
}

/// The damping that makes [`impulse`] an implicit Euler step (Baraff and Witkin 1998): `k·h` stands for the force's growth during the substep.
#[inline(always)]
pub(crate) fn implicit_damping<T: Real>(damping: T, stiffness: T, h: f32) -> T {
    let ratio = stiffness * (h * h * SOFTENED_DAMPING_RATIO) + RIGID_DAMPING_RATIO;
    damping.at_least(stiffness.root() * ratio * 2.0) + stiffness * h
}

/// What the ends' speed across a spring adds to the rate at which it lengthens during a substep: `v⊥²·h / 2l`.
/// That holds for a small turn only, and would feed on itself if it were not limited.
#[inline(always)]
pub(crate) fn swing<T: Real>(across_squared: T, length: T, per_length: T, h: f32) -> T {
    (across_squared * per_length * (0.5 * h)).at_most(length * (LARGEST_SWING / h))
}
