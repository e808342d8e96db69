//! Contacts between two balls, a batch of lanes at a time.

mod batch;
mod cohere;
mod damp;
mod periodic;
mod prepare;
mod relieve;
mod solve;

pub(in crate::solver) use batch::BallBall;
