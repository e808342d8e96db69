//! Contacts of the edges between a soft body's balls: with each other, and with what is thin or sharp on an obstacle.

mod contact;
mod list;
mod search;

pub(in crate::solver) use contact::{Across, Place};
pub(in crate::solver) use list::Edges;
