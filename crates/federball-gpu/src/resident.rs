//! Keeps a world and its copy on the device in step, and moves the state between them only when it must.

use federball::internals::handover::{lend, view};
use federball::{BallId, Dimension, StepReport, World};

use crate::buffers::Slot;
use crate::machine::Machine;
use crate::profile::{Profile, Stopwatch};
use crate::{Error, Gpu, Result, check};

/// Which side has the present state.
#[derive(Clone, Copy, PartialEq)]
enum Present {
    Host,
    Both,
    Device,
    /// The device, but only its balls: a step has failed or was dropped halfway.
    DeviceBalls,
}

/// The device's half of a [`GpuWorld`](crate::GpuWorld), for a caller that owns the world.
///
/// Every call must be given the same world, and it may be edited only after [`read_for_edit`](Self::read_for_edit).
pub struct Resident {
    gpu: Gpu,
    pub(crate) machine: Machine,
    present: Present,
    /// The ids of the balls on the device, and the places of those that sinks have taken since the last read-back.
    ids: Vec<BallId>,
    sunk: Vec<u32>,
}

impl Resident {
    /// The world goes to the device with the first step.
    pub fn new<D: Dimension>(gpu: &Gpu, world: &World<D>) -> Result<Self> {
        check(world)?;
        gpu.check_alive()?;
        let machine = Machine::new(gpu, world.dimensions());
        Ok(Self { gpu: gpu.clone(), machine, present: Present::Host, ids: Vec::new(), sunk: Vec::new() })
    }

    /// The device that it is on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// See [`GpuWorld::step`](crate::GpuWorld::step).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn step<D: Dimension>(&mut self, world: &mut World<D>, seconds: f64) -> Result<StepReport> {
        pollster::block_on(self.step_async(world, seconds))
    }

    /// See [`GpuWorld::step_async`](crate::GpuWorld::step_async).
    pub async fn step_async<D: Dimension>(&mut self, world: &mut World<D>, seconds: f64) -> Result<StepReport> {
        check(world)?;
        if seconds == 0.0 {
            return Ok(world.step(seconds)?);
        }
        lend(world).check_step(seconds)?;
        if self.present == Present::Host || view(world).has_emitters() {
            lend(world).check_periodic()?;
        }
        if self.present == Present::DeviceBalls || !self.machine.suits(view(world), seconds as f32) {
            self.read_async(world).await?;
            self.present = Present::Host;
        }
        if world.ball_ids().is_empty() {
            self.present = Present::Host;
            self.ids.clear();
            lend(world).end_step(seconds, StepReport::default(), &mut []);
            return Ok(world.report());
        }
        if self.present == Present::Host {
            self.ids.clear();
            self.machine.check_room(world.ball_ids().len())?;
            lend(world).wrap_balls();
            lend(world).find_first_forces(seconds)?;
            self.machine.upload(view(world), seconds as f32).await?;
            self.ids.extend(world.ball_ids());
        }
        self.present = if self.is_stale() { Present::DeviceBalls } else { Present::Host };
        let mut stepped = self.machine.step(view(world), seconds as f32).await?;
        self.present = Present::Device;

        let sunk = lend(world).end_step(seconds, stepped.report, &mut stepped.sighted);
        self.sunk.extend(&sunk);
        let is_followed = self.machine.follow_flow(view(world), &sunk);
        self.ids.extend(&world.ball_ids()[self.ids.len()..self.machine.ball_count()]);
        if !is_followed || stepped.has_broken_springs || 2 * self.sunk.len() > self.ids.len() + 1024 {
            self.read_async(world).await?;
            self.present = Present::Host;
        }
        Ok(stepped.report)
    }

    /// Brings the state back from the device, if it has changed.
    pub async fn read_async<D: Dimension>(&mut self, world: &mut World<D>) -> Result<()> {
        let mut returned = match self.present {
            Present::Host | Present::Both => return Ok(()),
            Present::Device => self.machine.download().await?,
            Present::DeviceBalls => self.machine.download_balls().await?,
        };
        let is_same = self.present == Present::Device && self.sunk.is_empty();
        returned.sunk = std::mem::take(&mut self.sunk);
        lend(world).take_back(returned);
        self.present = if is_same { Present::Both } else { Present::Host };
        Ok(())
    }

    /// Blocks until the state is back. In a browser it fails, unless [`read_async`](Self::read_async) came first.
    #[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
    pub fn read<D: Dimension>(&mut self, world: &mut World<D>) -> Result<()> {
        #[cfg(not(target_arch = "wasm32"))]
        pollster::block_on(self.read_async(world))?;
        if self.is_stale() {
            return Err(Error::Device("a browser cannot wait for it, so `read_async` must come first".into()));
        }
        Ok(())
    }

    /// As [`read`](Self::read), and the next step uploads the world anew.
    pub fn read_for_edit<D: Dimension>(&mut self, world: &mut World<D>) -> Result<()> {
        self.read(world)?;
        self.present = Present::Host;
        Ok(())
    }

    fn is_stale(&self) -> bool {
        matches!(self.present, Present::Device | Present::DeviceBalls)
    }

    /// The world's balls, less those that sinks have taken since the last read-back.
    pub fn ball_count<D: Dimension>(&self, world: &World<D>) -> usize {
        world.ball_ids().len() - self.sunk.len()
    }

    /// See [`GpuWorld::ball_buffer`](crate::GpuWorld::ball_buffer).
    pub fn ball_buffer(&self) -> &wgpu::Buffer {
        self.machine.buffers.get(Slot::Shown)
    }

    /// See [`GpuWorld::buffer_ids`](crate::GpuWorld::buffer_ids).
    pub fn buffer_ids(&self) -> &[BallId] {
        &self.ids
    }

    pub(crate) fn take_profile(&mut self, is_timed: bool) -> Profile {
        self.machine.courier.stopwatch = Stopwatch::new(&self.gpu.device).filter(|_| is_timed);
        std::mem::take(&mut self.machine.courier.profile)
    }
}
