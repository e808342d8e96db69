//! Checks of the numbers that callers pass in.

use crate::limits::MAGNITUDE;
use crate::{Error, Result};

pub(crate) fn invalid<T>(field: &'static str, problem: impl Into<String>) -> Result<T> {
    Err(Error::Invalid { field, problem: problem.into() })
}

/// A number as people write it: with an exponent only when it is very large or very small.
pub(crate) fn readable(value: f32) -> String {
    if value == 0.0 || (1e-4..1e7).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}

pub(crate) fn between(field: &'static str, value: f32, low: f32, high: f32) -> Result<()> {
    let rule = if !value.is_finite() {
        "a finite number".to_string()
    } else if value < low {
        format!("at least {}", readable(low))
    } else if value > high {
        format!("at most {}, the limit", readable(high))
    } else {
        return Ok(());
    };
    invalid(field, format!("must be {rule}, but is {}", readable(value)))
}

pub(crate) fn finite(field: &'static str, value: f32) -> Result<()> {
    between(field, value, -MAGNITUDE, MAGNITUDE)
}

pub(crate) fn not_negative(field: &'static str, value: f32) -> Result<()> {
    between(field, value, 0.0, MAGNITUDE)
}

pub(crate) fn positive(field: &'static str, value: f32, high: f32) -> Result<()> {
    if value <= 0.0 {
        return invalid(field, format!("must be above 0, but is {}", readable(value)));
    }
    between(field, value, 0.0, high)
}

pub(crate) fn vector_within(field: &'static str, vector: [f32; 3], dimensions: usize, limit: f32) -> Result<()> {
    vector.iter().try_for_each(|&part| between(field, part, -limit, limit))?;
    if dimensions == 2 && vector[2] != 0.0 { invalid(field, "must have z = 0 in a 2D world") } else { Ok(()) }
}

pub(crate) fn vector(field: &'static str, vector: [f32; 3], dimensions: usize) -> Result<()> {
    vector_within(field, vector, dimensions, MAGNITUDE)
}

pub(crate) fn spin(field: &'static str, spin: [f32; 3], dimensions: usize) -> Result<()> {
    spin_within(field, spin, dimensions, MAGNITUDE)
}

pub(crate) fn spin_within(field: &'static str, spin: [f32; 3], dimensions: usize, limit: f32) -> Result<()> {
    vector_within(field, spin, 3, limit)?;
    if dimensions == 2 && spin[..2] != [0.0; 2] { invalid(field, "must be about z in a 2D world") } else { Ok(()) }
}

/// The corners of a box, under the names `min` and `max`.
pub(crate) fn corners(min: [f32; 3], max: [f32; 3], dimensions: usize) -> Result<()> {
    vector("min", min, dimensions)?;
    vector("max", max, dimensions)?;
    match (0..dimensions).find(|&axis| max[axis] <= min[axis]) {
        Some(axis) => invalid("max", format!("must be above `min` along {}", ["x", "y", "z"][axis])),
        None => Ok(()),
    }
}
