//! The physics as pure formulas. Those in the hot loops are generic, and serve one number or all SIMD lanes.

pub(crate) mod bending;
pub(crate) mod contact;
pub(crate) mod fields;
pub(crate) mod spring;
pub(crate) mod volume;
