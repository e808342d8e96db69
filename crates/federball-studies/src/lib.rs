//! Classic experiments on gases and grains, run through Federball's public interface at its default settings.
//!
//! Each takes its size as an argument: this crate's tests run small ones, and the `validate` command in `benchmarks/`
//! runs those of docs/validation.md. Lengths are in ball diameters, and times in seconds.

pub mod collision;
pub mod drum;
pub mod fit;
pub mod gas;
pub mod hopper;
mod lab;
pub mod oedometer;
pub mod packing;
pub mod shear;
pub mod silo;

pub use lab::{FRAME, FRICTION, GRAVITY, RESTITUTION, frames};
