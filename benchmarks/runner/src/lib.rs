//! What the commands share: `bench` and `bench-gpu` measure speed, and `validate` accuracy.

pub mod docs;
pub mod lammps;
pub mod machine;
pub mod peers;
pub mod program;
pub mod quality;
pub mod revision;
pub mod scenes;
