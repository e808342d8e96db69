//! What the commands share: `bench` and `bench-gpu` measure speed, and `validate` accuracy.

pub mod docs;
pub mod machine;
pub mod peers;
pub mod quality;
pub mod scenes;
pub mod setup;
