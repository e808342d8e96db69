use federball::{AnyWorld, StepReport};
use federball_io::Scene;

use crate::Result;
use crate::device::{Gpu, Resident};

/// A scene, with the back end that steps its world.
pub struct Simulation {
    /// While the world is on the GPU, only its clock, its last report and what no step changes are current here. Reach
    /// the rest through [`world`](Self::world) and [`world_mut`](Self::world_mut).
    pub scene: Scene,
    on_gpu: Option<Resident>,
}

impl Simulation {
    /// On the CPU.
    pub fn new(scene: Scene) -> Self {
        Self { scene, on_gpu: None }
    }

    /// Has `gpu` take the next steps. If it is refused, the world stays where it was.
    pub fn move_to_gpu(&mut self, gpu: &Gpu) -> Result {
        self.on_gpu = Some(Resident::new(gpu, self.world()?)?);
        Ok(())
    }

    /// Reads the world back, and has the CPU take the next steps.
    pub fn move_to_cpu(&mut self) -> Result {
        self.world()?;
        self.on_gpu = None;
        Ok(())
    }

    /// The GPU that steps the world, unless the CPU does.
    pub fn gpu(&self) -> Option<&Gpu> {
        self.on_gpu.as_ref().map(Resident::gpu)
    }

    /// Advances the world by `seconds`, and blocks until that is done.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        Ok(match &mut self.on_gpu {
            Some(resident) => resident.step(&mut self.scene.world, seconds)?,
            None => self.scene.world.step(seconds)?,
        })
    }

    /// Advances the world by `seconds`, for a browser.
    pub async fn step_async(&mut self, seconds: f64) -> Result<StepReport> {
        Ok(match &mut self.on_gpu {
            Some(resident) => resident.step_async(&mut self.scene.world, seconds).await?,
            None => self.scene.world.step(seconds)?,
        })
    }

    /// Reads the world back ahead of [`world`](Self::world), which cannot wait for the GPU in a browser.
    pub async fn read_async(&mut self) -> Result {
        if let Some(resident) = &mut self.on_gpu {
            resident.read_async(&mut self.scene.world).await?;
        }
        Ok(())
    }

    /// The scene with its world as it is now.
    pub fn whole(&mut self) -> Result<&Scene> {
        if let Some(resident) = &mut self.on_gpu {
            resident.read(&mut self.scene.world)?;
        }
        Ok(&self.scene)
    }

    /// The world as it is now, for reading.
    pub fn world(&mut self) -> Result<&AnyWorld> {
        Ok(&self.whole()?.world)
    }

    /// The world as it is now, for editing. The GPU's next step uploads it anew.
    pub fn world_mut(&mut self) -> Result<&mut AnyWorld> {
        if let Some(resident) = &mut self.on_gpu {
            resident.read_for_edit(&mut self.scene.world)?;
        }
        Ok(&mut self.scene.world)
    }

    /// The balls in the world, without a read-back.
    pub fn ball_count(&self) -> usize {
        let world = &self.scene.world;
        self.on_gpu.as_ref().map_or(world.ball_ids().len(), |resident| resident.ball_count(world))
    }

    /// The world's copy on the GPU, to draw from.
    #[cfg(feature = "gpu")]
    pub fn resident(&self) -> Option<&Resident> {
        self.on_gpu.as_ref()
    }
}
