//! Contacts of four kinds: a ball's with balls, with obstacles and with the faces of skins, and those of edges.
//!
//! Each kind has `warm_start`, `solve`, `relieve` and `store`, and [`Contacts`] calls them in turn.

mod adjacency;
mod ball_ball;
mod ball_face;
mod ball_obstacle;
pub(super) mod cache;
mod edges;
mod lists;
mod readout;
mod reference;
mod skin_loads;
mod stats;
mod sums;

pub(super) use ball_ball::BallBall;
pub(super) use ball_face::FaceSearch;
pub(super) use ball_obstacle::{ObstacleContact, covering};
pub(super) use edges::Across;
pub(super) use lists::Contacts;
pub(super) use reference::{ContactRef, Other};
pub(super) use skin_loads::SkinLoad;
pub(super) use stats::ContactStats;
pub(super) use sums::{Correction, LoadRows, LoadSums};
