//! Steps a scene on the CPU or on the GPU, for Federball's own front ends. It is outside the compatibility promise.
//!
//! Without the feature `gpu` the names stay, but no [`Gpu`] can exist, so callers need no conditional code.

#[cfg(not(feature = "gpu"))]
mod absent;
#[cfg(feature = "gpu")]
mod present;
mod simulation;

#[cfg(not(feature = "gpu"))]
use absent as device;
#[cfg(not(target_arch = "wasm32"))]
pub use device::shared_gpu;
pub use device::{Gpu, check_for_gpu};
#[cfg(feature = "gpu")]
use present as device;
pub use simulation::Simulation;

/// Why a back end could not be chosen, or failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What either back end would have refused.
    #[error(transparent)]
    Engine(#[from] federball::Error),
    /// The GPU was left out of the build.
    #[error("this build has no GPU back end: it was made without the cargo feature `gpu`")]
    NotBuilt,
    /// The world uses a feature that only the CPU has.
    #[error("{0}")]
    Unsupported(String),
    /// There is no GPU, it is too small, or it failed.
    #[error("{0}")]
    Device(String),
}

/// The result of anything done on a back end.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;
