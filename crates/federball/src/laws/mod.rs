//! The physics as pure formulas. Those in the hot loops are generic, and serve one number or all SIMD lanes.

pub(crate) mod bending;
pub(crate) mod contact;
pub(crate) mod fields;
mod fluid;
pub(crate) mod hinge;
pub(crate) mod joint;
pub(crate) mod rigid;
pub(crate) mod spring;
pub(crate) mod volume;
