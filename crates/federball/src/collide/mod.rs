//! Finding what is near what.

mod filter;
mod scenery;
mod strips;

pub(crate) use filter::Filter;
pub(crate) use scenery::{Scenery, Wall};
pub(crate) use strips::{Sphere, Strips};
