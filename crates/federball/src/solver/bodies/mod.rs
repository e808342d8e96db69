//! The bodies that the solver moves: their storage and their integration. Each is one ball.

mod index;
mod integrate;
mod motion;
mod storage;

pub(super) use index::{BodyIndex, ModelIndex, PerBody};
pub(super) use motion::{Axis, Ends, Motion, RUN, Record};
pub(super) use storage::{ANCHOR_ROW, Properties, SURFACE_ROW, SolverBodies};
