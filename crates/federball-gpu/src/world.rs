use federball::internals::handover::{lend, view};
use federball::{BallId, Dimension, Method, StepReport, World};

use crate::layout::LONGEST_SERIAL;
use crate::machine::Machine;
use crate::profile::{Profile, Stopwatch};
use crate::{Error, Gpu, Result};

/// Refuses a world that uses a feature which the GPU lacks, by the feature's name.
pub fn check<D: Dimension>(world: &World<D>) -> Result<()> {
    let settings = world.settings();
    if settings.method != Method::Robust {
        Err(Error::Unsupported { feature: "`method = \"textbook\"`" })
    } else if settings.impact_events {
        Err(Error::Unsupported { feature: "`impact_events`" })
    } else {
        Ok(())
    }
}

pub(crate) fn tangled() -> Error {
    let what = "contacts or springs at balls that have over a thousand, on the GPU";
    federball::Error::Limit { what, limit: LONGEST_SERIAL as usize }.into()
}

/// Which side has the present state.
#[derive(Clone, Copy, PartialEq)]
enum Present {
    Host,
    Both,
    Device,
    /// The device, but only its balls: a step has failed or was dropped halfway.
    DeviceBalls,
}

/// A [`World`] that is stepped on a [`Gpu`].
///
/// Its state stays on the device until [`world`](Self::world), [`world_mut`](Self::world_mut) or
/// [`into_world`](Self::into_world) asks for it. A browser cannot wait for that, so call
/// [`read_async`](Self::read_async) first there.
pub struct GpuWorld<D: Dimension> {
    gpu: Gpu,
    world: World<D>,
    machine: Machine,
    present: Present,
    /// The ids of the balls on the device, and the places of those that sinks have taken since the last read-back.
    ids: Vec<BallId>,
    sunk: Vec<u32>,
}

impl<D: Dimension> std::fmt::Debug for GpuWorld<D> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("GpuWorld");
        fields.field("gpu", &self.gpu).field("time", &self.time()).field("balls", &self.ball_count()).finish()
    }
}

impl<D: Dimension> GpuWorld<D> {
    /// Takes over a world, which goes to the device with the first step. [`check`] tells beforehand if it is refused.
    pub fn new(gpu: &Gpu, world: World<D>) -> Result<Self> {
        check(&world)?;
        gpu.check_alive()?;
        let machine = Machine::new(gpu, world.dimensions());
        Ok(Self { gpu: gpu.clone(), world, machine, present: Present::Host, ids: Vec::new(), sunk: Vec::new() })
    }

    /// Advances the world by `seconds`, and blocks until the device is done. If it fails, the balls stay as they were.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step(&mut self, seconds: f64) -> Result<StepReport> {
        pollster::block_on(self.step_async(seconds))
    }

    /// Advances the world by `seconds`, for a browser. Elsewhere it still blocks while the device works.
    pub async fn step_async(&mut self, seconds: f64) -> Result<StepReport> {
        check(&self.world)?;
        lend(&mut self.world).check_step(seconds)?;
        if self.present == Present::DeviceBalls || !self.machine.suits(view(&self.world), seconds as f32) {
            self.read_async().await?;
            self.present = Present::Host;
        }
        if self.world.ball_ids().is_empty() {
            self.present = Present::Host;
            self.ids.clear();
            lend(&mut self.world).end_step(seconds, StepReport::default(), &mut []);
            return Ok(self.report());
        }
        if self.present == Present::Host {
            self.ids.clear();
            self.machine.upload(view(&self.world), seconds as f32).await?;
            self.ids.extend(self.world.ball_ids());
        }
        self.present = if self.is_stale() { Present::DeviceBalls } else { Present::Host };
        let mut stepped = self.machine.step(view(&self.world), seconds as f32).await?;
        self.present = Present::Device;

        let sunk = lend(&mut self.world).end_step(seconds, stepped.report, &mut stepped.sighted);
        self.sunk.extend(&sunk);
        let is_followed = self.machine.follow_flow(view(&self.world), &sunk);
        self.ids.extend(&self.world.ball_ids()[self.ids.len()..self.machine.ball_count()]);
        if !is_followed || stepped.has_broken_springs || 2 * self.sunk.len() > self.ids.len() + 1024 {
            self.read_async().await?;
            self.present = Present::Host;
        }
        Ok(stepped.report)
    }

    /// Brings the state back from the device, if it has changed. Until the next step, nothing else then has to wait.
    pub async fn read_async(&mut self) -> Result<()> {
        let mut returned = match self.present {
            Present::Host | Present::Both => return Ok(()),
            Present::Device => self.machine.download().await?,
            Present::DeviceBalls => self.machine.download_balls().await?,
        };
        let is_same = self.present == Present::Device && self.sunk.is_empty();
        returned.sunk = std::mem::take(&mut self.sunk);
        lend(&mut self.world).take_back(returned);
        self.present = if is_same { Present::Both } else { Present::Host };
        Ok(())
    }

    fn is_stale(&self) -> bool {
        matches!(self.present, Present::Device | Present::DeviceBalls)
    }

    fn read(&mut self) -> Result<()> {
        #[cfg(not(target_arch = "wasm32"))]
        pollster::block_on(self.read_async())?;
        if self.is_stale() {
            return Err(Error::Device("a browser cannot wait for it, so `read_async` must come first".into()));
        }
        Ok(())
    }

    /// The world as it is now, for reading.
    pub fn world(&mut self) -> Result<&World<D>> {
        self.read().map(|()| &self.world)
    }

    /// The world as it is now, for editing. The next step uploads it anew, and its contacts keep their forces.
    pub fn world_mut(&mut self) -> Result<&mut World<D>> {
        self.read()?;
        self.present = Present::Host;
        Ok(&mut self.world)
    }

    /// Hands the world back, to go on on the CPU.
    pub fn into_world(mut self) -> Result<World<D>> {
        self.read().map(|()| self.world)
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
        self.world.ball_ids().len() - self.sunk.len()
    }

    /// The balls after the last step, to draw from as a vertex or storage buffer. It may be another buffer after a step.
    ///
    /// Each is eight `f32`: x, y, z, radius, the velocity's x, y, z, and the pressure by balls and obstacles.
    pub fn ball_buffer(&self) -> &wgpu::Buffer {
        self.machine.buffers.get(crate::buffers::Slot::Shown)
    }

    /// The ids of the entries of [`ball_buffer`](Self::ball_buffer), ascending. There are none before the first step. A
    /// ball that a sink has taken may stay among them for a while, with a radius of 0.
    pub fn buffer_ids(&self) -> &[BallId] {
        &self.ids
    }

    /// Returns the sums since the last call, and turns timestamp queries on or off, where the device has them.
    #[doc(hidden)]
    pub fn take_profile(&mut self, is_timed: bool) -> Profile {
        self.machine.courier.stopwatch = Stopwatch::new(&self.gpu.device).filter(|_| is_timed);
        std::mem::take(&mut self.machine.courier.profile)
    }
}
