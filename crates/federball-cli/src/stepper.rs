//! Steps a scene's world on the back end that was asked for.

use federball::{AnyWorld, StepReport};
use federball_io::Scene;

use crate::args::Backend;
use crate::failure::{Failure, Outcome};

pub struct Stepper {
    scene: Scene,
    /// While it is set, the scene's own world is out of date.
    #[cfg(feature = "gpu")]
    on_gpu: Option<(federball_gpu::GpuWorld<federball::AnyDim>, String)>,
}

#[cfg(not(feature = "gpu"))]
impl Stepper {
    pub fn new(scene: Scene, backend: Backend) -> Outcome<Self> {
        match backend {
            Backend::Cpu => Ok(Self { scene }),
            Backend::Gpu => Err(without_gpu()),
        }
    }

    pub fn step(&mut self, seconds: f64) -> Outcome<StepReport> {
        self.scene.world.step(seconds).map_err(|cause| Failure::Other(cause.to_string()))
    }

    pub fn world(&mut self) -> Outcome<&AnyWorld> {
        Ok(&self.scene.world)
    }

    pub fn scene(&mut self) -> Outcome<&Scene> {
        Ok(&self.scene)
    }

    pub fn ball_count(&self) -> usize {
        self.scene.world.ball_ids().len()
    }

    pub fn gpu_name(&self) -> Option<&str> {
        None
    }
}

#[cfg(not(feature = "gpu"))]
pub fn without_gpu() -> Failure {
    Failure::Input("this build has no GPU back end: it was made without the cargo feature `gpu`".into())
}

#[cfg(feature = "gpu")]
impl Stepper {
    pub fn new(mut scene: Scene, backend: Backend) -> Outcome<Self> {
        use crate::failure::note;

        if backend == Backend::Cpu {
            return Ok(Self { scene, on_gpu: None });
        }
        federball_gpu::check(&scene.world)?;
        let gpu = federball_gpu::Gpu::new()?;
        if gpu.is_software() {
            note(&format!("note: {} only imitates a GPU, and is far slower than `--backend cpu`", gpu.name()));
        }
        if scene.world.settings().sleep {
            note("note: the GPU has no `sleep`, so every ball stays awake");
        }
        let stand_in = AnyWorld::with_dimensions(scene.world.dimensions()).map_err(federball_gpu::Error::from)?;
        let world = federball_gpu::GpuWorld::new(&gpu, std::mem::replace(&mut scene.world, stand_in))?;
        Ok(Self { scene, on_gpu: Some((world, gpu.name())) })
    }

    pub fn step(&mut self, seconds: f64) -> Outcome<StepReport> {
        let outcome = match &mut self.on_gpu {
            Some((world, _)) => world.step(seconds).map_err(|cause| cause.to_string()),
            None => self.scene.world.step(seconds).map_err(|cause| cause.to_string()),
        };
        outcome.map_err(Failure::Other)
    }

    pub fn world(&mut self) -> Outcome<&AnyWorld> {
        match &mut self.on_gpu {
            Some((world, _)) => Ok(world.world()?),
            None => Ok(&self.scene.world),
        }
    }

    pub fn scene(&mut self) -> Outcome<&Scene> {
        if let Some((world, _)) = &mut self.on_gpu {
            self.scene.world.clone_from(world.world()?);
        }
        Ok(&self.scene)
    }

    pub fn ball_count(&self) -> usize {
        self.on_gpu.as_ref().map_or(self.scene.world.ball_ids().len(), |(world, _)| world.ball_count())
    }

    pub fn gpu_name(&self) -> Option<&str> {
        self.on_gpu.as_ref().map(|(_, name)| name.as_str())
    }
}

#[cfg(feature = "gpu")]
impl From<federball_gpu::Error> for Failure {
    fn from(error: federball_gpu::Error) -> Self {
        match error {
            federball_gpu::Error::Unsupported { .. } => Self::Input(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}
