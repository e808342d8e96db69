//! Rigid bodies: clumps of balls, and mechanisms, which are obstacles on a hinge or a slider.
//!
//! The balls of a clump stay bodies of the solver, so whatever acts on a ball acts on them. Their velocities are then
//! projected onto the rigid motion with the same momentum and angular momentum. That alone would leave a contact as soft
//! as one of the balls is light, so contacts and impacts are solved once more with the true effective mass.

mod bodies;
mod clump;
mod clumps;
mod contacts;
mod damping;
mod mechanism;
mod relief;

pub(super) use bodies::RigidBodies;
pub(super) use clumps::Clumps;
pub(super) use mechanism::Mechanism;
