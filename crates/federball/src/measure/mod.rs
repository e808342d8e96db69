//! What can be read off a world without changing it.

mod bodies;
mod fields;
mod packing;
mod pose;
mod queries;
mod stress;
mod totals;

pub use bodies::{BodyState, SpringState};
pub use fields::{Fields, Grid};
pub use packing::PackingState;
pub use queries::Hit;
pub(crate) use stress::{Moment, moment};
pub use totals::{Energy, Load};
