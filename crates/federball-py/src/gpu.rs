//! The process's GPU, and a world on it.

use federball::{AnyDim, AnyWorld};
use federball_gpu::{Error, Gpu, GpuWorld};
use parking_lot::Mutex;

use crate::error::{Raised, Result};

/// All worlds share one device, so that its shaders are compiled once. With it stands the process that opened it.
static OPEN: Mutex<Option<(Gpu, u32)>> = Mutex::new(None);

pub struct OnGpu {
    pub world: GpuWorld<AnyDim>,
    pub gpu: Gpu,
    process: u32,
}

impl OnGpu {
    /// Takes a copy, so that the world is not lost if this fails.
    pub fn new(world: &AnyWorld) -> Result<Self> {
        federball_gpu::check(world)?;
        let (gpu, process) = open()?;
        Ok(Self { world: GpuWorld::new(&gpu, world.clone())?, gpu, process })
    }

    /// The world, for anything that may use the device.
    pub fn live(&mut self) -> Result<&mut GpuWorld<AnyDim>> {
        refuse_forks(self.process).map(|()| &mut self.world)
    }
}

fn open() -> Result<(Gpu, u32)> {
    let mut open = OPEN.lock();
    if let Some((gpu, process)) = &*open {
        refuse_forks(*process)?;
        if gpu.lost().is_none() {
            return Ok((gpu.clone(), *process));
        }
    }
    Ok(open.insert((Gpu::new()?, std::process::id())).clone())
}

/// A forked process lacks the driver's threads, and would wait for them for ever.
fn refuse_forks(process: u32) -> Result {
    if process == std::process::id() {
        return Ok(());
    }
    Err(Raised::gpu("the GPU was opened before this process was forked; start processes with the method \"spawn\""))
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        match error {
            Error::Engine(cause) => cause.into(),
            Error::Unsupported { .. } => Self::input(error),
            _ => Self::gpu(error),
        }
    }
}
