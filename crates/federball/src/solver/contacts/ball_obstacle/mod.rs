//! Contacts between balls and obstacles. They are few beside the pairs and of many forms, so they are solved one by one.

mod contact;
mod list;

pub(in crate::solver) use contact::{ObstacleContact, covering};
pub(in crate::solver) use list::BallObstacle;
