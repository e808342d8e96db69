//! A scene, with its world on the CPU or on the GPU.

use std::borrow::Cow;

use federball::{AnyWorld, StepReport};
use federball_io::Scene;

use crate::error::Result;
#[cfg(feature = "gpu")]
use crate::gpu::OnGpu;

pub struct Simulation {
    /// While the world is on the GPU, an empty one of its dimensions stands here.
    pub scene: Scene,
    #[cfg(feature = "gpu")]
    on_gpu: Option<OnGpu>,
}

/// Returns `$value` if the world is on the GPU.
macro_rules! if_on_gpu {
    ($on_gpu:expr, |$name:ident| $value:expr) => {
        #[cfg(feature = "gpu")]
        if let Some($name) = $on_gpu {
            return $value;
        }
    };
}

impl Simulation {
    pub fn new(scene: Scene) -> Self {
        Self {
            scene,
            #[cfg(feature = "gpu")]
            on_gpu: None,
        }
    }

    /// The name of the GPU that the world is on.
    pub fn adapter(&self) -> Option<String> {
        if_on_gpu!(&self.on_gpu, |on_gpu| Some(on_gpu.gpu.name()));
        None
    }

    /// Returns whether the CPU only imitates that GPU.
    #[cfg(feature = "gpu")]
    pub fn move_to_gpu(&mut self) -> Result<bool> {
        if_on_gpu!(&self.on_gpu, |on_gpu| Ok(on_gpu.gpu.is_software()));
        let on_gpu = OnGpu::new(&self.scene.world)?;
        self.scene.world = AnyWorld::with_dimensions(self.scene.world.dimensions())?;
        Ok(self.on_gpu.insert(on_gpu).gpu.is_software())
    }

    #[cfg(not(feature = "gpu"))]
    pub fn move_to_gpu(&mut self) -> Result<bool> {
        Err(crate::error::Raised::gpu("this build has no GPU back end: it was made without the cargo feature `gpu`"))
    }

    pub fn move_to_cpu(&mut self) -> Result {
        if self.adapter().is_some() {
            *self = Self::new(self.whole()?.into_owned());
        }
        Ok(())
    }

    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        if_on_gpu!(&mut self.on_gpu, |on_gpu| Ok(on_gpu.live()?.step(seconds)?));
        Ok(self.scene.world.step(seconds)?)
    }

    pub fn time(&self) -> f64 {
        if_on_gpu!(&self.on_gpu, |on_gpu| on_gpu.world.time());
        self.scene.world.time()
    }

    pub fn frame(&self) -> u64 {
        if_on_gpu!(&self.on_gpu, |on_gpu| on_gpu.world.frame());
        self.scene.world.frame()
    }

    pub fn report(&self) -> StepReport {
        if_on_gpu!(&self.on_gpu, |on_gpu| on_gpu.world.report());
        self.scene.world.report()
    }

    pub fn ball_count(&self) -> usize {
        if_on_gpu!(&self.on_gpu, |on_gpu| on_gpu.world.ball_count());
        self.scene.world.ball_ids().len()
    }

    /// Reads the world back, if the GPU has stepped since.
    pub fn world(&mut self) -> Result<&AnyWorld> {
        if_on_gpu!(&mut self.on_gpu, |on_gpu| Ok(on_gpu.live()?.world()?));
        Ok(&self.scene.world)
    }

    /// The same, and the next step uploads it again.
    pub fn world_mut(&mut self) -> Result<&mut AnyWorld> {
        if_on_gpu!(&mut self.on_gpu, |on_gpu| Ok(on_gpu.live()?.world_mut()?));
        Ok(&mut self.scene.world)
    }

    /// The scene with its world in it.
    pub fn whole(&mut self) -> Result<Cow<'_, Scene>> {
        if self.adapter().is_none() {
            return Ok(Cow::Borrowed(&self.scene));
        }
        let mut scene = self.scene.clone();
        scene.world = self.world()?.clone();
        Ok(Cow::Owned(scene))
    }
}
