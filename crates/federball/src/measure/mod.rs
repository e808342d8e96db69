//! What can be read off a world without changing it.

mod bodies;
mod pose;
mod queries;
mod totals;

pub use bodies::{BodyState, SpringState};
pub use queries::Hit;
pub use totals::{Energy, Load};
