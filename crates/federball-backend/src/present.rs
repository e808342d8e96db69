//! The GPU in a build that has it.

use federball::AnyWorld;
pub use federball_gpu::{Gpu, Resident};

use crate::{Error, Result};

/// Refuses a world that uses a feature which the GPU lacks.
pub fn check_for_gpu(world: &AnyWorld) -> Result {
    Ok(federball_gpu::check(world)?)
}

/// The process's GPU. Worlds share it, so that its shaders are compiled once; one that was lost is opened anew.
#[cfg(not(target_arch = "wasm32"))]
pub fn shared_gpu() -> Result<Gpu> {
    use std::sync::{Mutex, PoisonError};

    static OPEN: Mutex<Option<Gpu>> = Mutex::new(None);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    match &*open {
        Some(gpu) if gpu.lost().is_none() => Ok(gpu.clone()),
        _ => Ok(open.insert(Gpu::new()?).clone()),
    }
}

impl From<federball_gpu::Error> for Error {
    fn from(error: federball_gpu::Error) -> Self {
        match error {
            federball_gpu::Error::Engine(cause) => Self::Engine(cause),
            federball_gpu::Error::Unsupported { .. } => Self::Unsupported(error.to_string()),
            _ => Self::Device(error.to_string()),
        }
    }
}
