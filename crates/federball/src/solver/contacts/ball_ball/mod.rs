//! Contacts between two balls, a batch of lanes at a time.

mod batch;
mod prepare;
mod solve;

pub(in crate::solver) use batch::BallBall;
