//! The bodies that the solver moves: their storage and their integration. Each is one ball.

mod crossing;
mod index;
mod integrate;
mod motion;
mod relief;
mod storage;

pub(super) use crossing::Crossing;
pub(super) use index::{BodyIndex, ModelIndex, PerBody};
pub(super) use motion::{Activity, Axis, Ends, Motion, RUN, Record};
pub(super) use relief::Relief;
pub(super) use storage::{ANCHOR_ROW, Field, Properties, SURFACE_ROW, SolverBodies};
