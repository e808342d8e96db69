use federball::{BallId, Dimension, Method, StepReport, World};

use crate::profile::Profile;
use crate::tuning::LONGEST_SERIAL;
use crate::{Error, Gpu, Resident, Result};

/// The keys that the GPU has among those that only the robust method has. It refuses all others.
const SUPPORTED: [&str; 4] = ["`wind`", "`cohesion`", "`tangential_restitution`", "`periodic`"];

/// Refuses a world that uses a feature which the GPU lacks, by the feature's name.
pub fn check<D: Dimension>(world: &World<D>) -> Result<()> {
    let settings = world.settings();
    if settings.method != Method::Robust {
        Err(Error::Unsupported { feature: "`method = \"textbook\"`" })
    } else if settings.impact_events {
        Err(Error::Unsupported { feature: "`impact_events`" })
    } else if world.springs().any(|(_, spring)| spring.break_force.is_some()) {
        Err(Error::Unsupported { feature: "`break_force`" })
    } else {
        let lacking = federball::internals::robust_only_keys(world).find(|key| !SUPPORTED.contains(key));
        lacking.map_or(Ok(()), |feature| Err(Error::Unsupported { feature }))
    }
}

pub(crate) fn tangled() -> Error {
    let what = "contacts or springs at balls that have over a thousand, on the GPU";
    federball::Error::Limit { what, limit: LONGEST_SERIAL as usize }.into()
}

/// A world that the GPU did not take, and why.
#[derive(thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Refused<D: Dimension> {
    /// As it was given.
    pub world: World<D>,
    /// What [`GpuWorld::new`] would have returned.
    pub error: Error,
}

impl<D: Dimension> std::fmt::Debug for Refused<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Refused").field("error", &self.error).finish_non_exhaustive()
    }
}

/// A [`World`] that is stepped on a [`Gpu`].
///
/// Its state stays on the device until [`world`](Self::world), [`world_mut`](Self::world_mut) or
/// [`into_world`](Self::into_world) asks for it. A browser cannot wait for that, so call
/// [`read_async`](Self::read_async) first there.
pub struct GpuWorld<D: Dimension> {
    world: World<D>,
    resident: Resident,
}

impl<D: Dimension> std::fmt::Debug for GpuWorld<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("GpuWorld");
        fields.field("gpu", self.resident.gpu()).field("time", &self.time()).field("balls", &self.ball_count()).finish()
    }
}

impl<D: Dimension> GpuWorld<D> {
    /// Takes over a world, which goes to the device with the first step. One that is refused is dropped, unlike with
    /// [`try_new`](Self::try_new).
    pub fn new(gpu: &Gpu, world: World<D>) -> Result<Self> {
        Self::try_new(gpu, world).map_err(|refused| refused.error)
    }

    /// As [`new`](Self::new), but a world that is refused comes back with the error, to go on on the CPU.
    pub fn try_new(gpu: &Gpu, world: World<D>) -> Result<Self, Box<Refused<D>>> {
        match Resident::new(gpu, &world) {
            Ok(resident) => Ok(Self { world, resident }),
            Err(error) => Err(Box::new(Refused { world, error })),
        }
    }

    /// Advances the world by `seconds`, and blocks until the device is done. If it fails, the balls stay as they were.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        self.resident.step(&mut self.world, seconds)
    }

    /// Advances the world by `seconds`, for a browser. Elsewhere it still blocks while the device works.
    pub async fn step_async(&mut self, seconds: f64) -> Result<StepReport> {
        self.resident.step_async(&mut self.world, seconds).await
    }

    /// Brings the state back from the device, if it has changed. Until the next step, nothing else then has to wait.
    pub async fn read_async(&mut self) -> Result<()> {
        self.resident.read_async(&mut self.world).await
    }

    /// The world as it is now, for reading.
    pub fn world(&mut self) -> Result<&World<D>> {
        self.resident.read(&mut self.world).map(|()| &self.world)
    }

    /// The world as it is now, for editing. The next step uploads it anew, and its contacts keep their forces.
    pub fn world_mut(&mut self) -> Result<&mut World<D>> {
        self.resident.read_for_edit(&mut self.world).map(|()| &mut self.world)
    }

    /// Hands the world back, to go on on the CPU.
    pub fn into_world(mut self) -> Result<World<D>> {
        self.resident.read(&mut self.world).map(|()| self.world)
    }

    /// The seconds simulated so far.
    pub fn time(&self) -> f64 {
        self.world.time()
    }

    /// The steps taken so far.
    pub fn frame(&self) -> u64 {
        self.world.frame()
    }

    /// How the last step went.
    pub fn report(&self) -> StepReport {
        self.world.report()
    }

    /// The balls in the world.
    pub fn ball_count(&self) -> usize {
        self.resident.ball_count(&self.world)
    }

    /// The balls after the last step, to draw from as a vertex or storage buffer. It may be another buffer after a step.
    ///
    /// Each is eight `f32`: x, y, z, radius, the velocity's x, y, z, and the pressure by balls and obstacles.
    pub fn ball_buffer(&self) -> &wgpu::Buffer {
        self.resident.ball_buffer()
    }

    /// The ids of the entries of [`ball_buffer`](Self::ball_buffer), ascending. There are none before the first step. A
    /// ball that a sink has taken may stay among them for a while, with a radius of 0.
    pub fn buffer_ids(&self) -> &[BallId] {
        self.resident.buffer_ids()
    }

    /// Returns the sums since the last call, and turns timestamp queries on or off, where the device has them.
    #[doc(hidden)]
    pub fn take_profile(&mut self, is_timed: bool) -> Profile {
        self.resident.take_profile(is_timed)
    }
}
