//! What the two commands share: `bench` measures speed, and `validate` accuracy.

pub mod docs;
pub mod peers;
pub mod setup;
