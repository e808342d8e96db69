//! Steps [Federball](federball) worlds on the GPU, with Vulkan, Metal, DirectX 12 or WebGPU.
//!
//! ```no_run
//! use federball::{Ball, Shape, World2};
//! use federball_gpu::{Gpu, GpuWorld};
//!
//! let mut world = World2::new();
//! world.add_obstacle(Shape::Container { min: [0.0, 0.0], max: [1.0, 3.0] })?;
//! let ball = world.add_ball(Ball::new([0.5, 2.0], 0.1))?;
//!
//! let mut on_gpu = GpuWorld::new(&Gpu::new()?, world)?;
//! for _ in 0..180 {
//!     on_gpu.step(1.0 / 60.0)?;
//! }
//! assert!((on_gpu.world()?.ball(ball)?.position[1] - 0.1).abs() < 0.002);
//! # Ok::<(), federball_gpu::Error>(())
//! ```
//!
//! The physics is that of the CPU, within tolerances. Runs do not repeat to the bit, and no ball sleeps.

mod buffers;
#[cfg(test)]
mod census;
mod coloring;
mod error;
mod gpu;
mod kernels;
mod launch;
mod layout;
mod machine;
mod materials;
#[doc(hidden)]
pub mod profile;
mod program;
mod records;
mod resident;
mod scenery;
mod tiling;
mod transfer;
mod tuning;
mod watchdog;
mod world;

pub use error::{Error, Result};
pub use gpu::Gpu;
#[doc(hidden)]
pub use resident::Resident;
pub use world::{GpuWorld, Refused, check};
