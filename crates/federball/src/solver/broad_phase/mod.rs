//! The broad phase: which bodies may touch before the neighbour list is next rebuilt.

mod neighbor_list;
mod seams;
mod search;

#[cfg(feature = "snapshots")]
pub(super) use neighbor_list::MarginPolicy;
pub(super) use neighbor_list::{Horizon, RebuildCause, SweptSphere};
pub(super) use search::BroadPhase;
