//! A world's copy on the device. What the host reads and writes of a ball is at its place in the world.

mod download;
mod step;
#[cfg(test)]
mod tests;
mod upload;

use federball::internals::handover::SpringPart;

use crate::buffers::{Buffers, Slot};
use crate::layout::{Control, Params, START_COUNT, VIRIALS};
use crate::materials::Materials;
use crate::program::Forecast;
use crate::records::Names;
use crate::scenery::Obstacles;
use crate::tiling::Tiling;
use crate::transfer::{Courier, Errand, Span};
use crate::tuning::COLORS;
use crate::watchdog::Allowance;
use crate::{Error, Gpu, Result};

/// The last grows last, so its room is that of all. The links have twice as much, in fewer bytes.
const PER_PAIR: [Slot; 3] = [Slot::Impulses, Slot::Rollings, Slot::Found];

pub struct Machine {
    gpu: Gpu,
    pub buffers: Buffers,
    pub courier: Courier,
    params: Params,
    /// As it was last read.
    control: Control,
    /// What the last step took.
    usual: Forecast,
    /// For how many more steps impacts are expected.
    bouncy_steps: u32,
    tiling: Tiling,
    allowance: Allowance,
    /// The number of the last submission.
    serial: u32,
    /// Whether the device has dropped a submission since the last upload, so that its buffers may hold anything.
    is_spoiled: bool,
    loaded: Loaded,
}

/// What the host must know of the world that was uploaded.
#[derive(Default)]
struct Loaded {
    obstacles: Obstacles,
    materials: Materials,
    /// In the device's order.
    springs: Vec<SpringPart>,
    faces: Vec<[u32; 3]>,
    /// For each ball, whether it has a spring or a soft body.
    is_attached: Vec<bool>,
    ball_room: usize,
    rigid_springs: usize,
    traits: u32,
    /// The substeps a second beyond which springs were made rigid.
    ringing_limit: f32,
}

impl Machine {
    pub fn new(gpu: &Gpu, dimensions: usize) -> Self {
        Self {
            gpu: gpu.clone(),
            buffers: Buffers::new(gpu, dimensions),
            courier: Courier::new(gpu),
            params: Params::default(),
            control: Control::default(),
            usual: Forecast::default(),
            bouncy_steps: 0,
            tiling: Tiling::default(),
            allowance: Allowance::default(),
            serial: 0,
            is_spoiled: false,
            loaded: Loaded::default(),
        }
    }

    pub fn ball_count(&self) -> usize {
        self.params.balls as usize
    }

    /// Writes to the buffers and lists an errand, then has that done and returns what it reads.
    ///
    /// Metal reports a submission that its watchdog has ended as a success. So the last dispatch of each batch
    /// echoes the submission's number, and the last copy brings the sum back.
    async fn exchange(&mut self, prepare: impl FnOnce(&mut Self) -> Result<Errand>) -> Result<Vec<Vec<u32>>> {
        self.gpu.check_alive()?;
        if self.is_spoiled {
            return Err(dropped());
        }
        let guard = self.gpu.guard();
        self.serial = self.serial.wrapping_add(1);
        let mut expected = 0;
        let parcels = prepare(self).map(|mut errand| {
            let echo = std::mem::offset_of!(Control, echoes);
            expected = self.serial.wrapping_mul(errand.batches().count() as u32);
            errand.reads.push(Span { slot: Slot::Control, bytes: echo..echo + 4 });
            self.params.serial = self.serial;
            self.control.echoes = 0;
            self.buffers.write(Slot::Params, 0, &[self.params]);
            self.buffers.write(Slot::Control, 0, &[self.control]);
            self.courier.send(&self.buffers, &errand)
        });
        let complaints = guard.complaints();
        let contents = match parcels {
            Ok(parcels) => self.courier.receive(parcels).await,
            Err(cause) => Err(cause),
        };
        let mut contents = complaints.await.and(contents)?;
        self.is_spoiled = contents.pop() != Some(vec![expected]);
        if self.is_spoiled { Err(dropped()) } else { Ok(contents) }
    }

    /// The first `count` items of a buffer.
    fn span(&self, slot: Slot, count: usize) -> Span {
        Span { slot, bytes: 0..count * slot.stride(self.buffers.dimensions) }
    }

    fn control_span() -> Span {
        Span { slot: Slot::Control, bytes: 0..size_of::<Control>() }
    }

    /// What a step sums up: the stripes of the virial, and then the obstacles' loads.
    fn sums_span(&self) -> Span {
        Span { slot: Slot::Control, bytes: heap_byte(VIRIALS)..heap_byte(self.params.queue) }
    }

    fn names(&self) -> Names<'_> {
        Names { dimensions: self.buffers.dimensions, obstacles: &self.loaded.obstacles, faces: &self.loaded.faces }
    }

    fn note_rooms(&mut self) {
        let room = |slot| self.buffers.room(slot) as u32;
        (self.params.cache_room, self.params.found_room) = (room(Slot::Cache), room(Slot::Found));
        (self.params.skin_room, self.params.wall_room) = (room(Slot::Skins), room(Slot::Walls));
        self.params.sighting_room = room(Slot::Sightings);
    }

    /// The buffer that is the first to be too small for the pairs.
    fn fullest_for_pairs(&self) -> Slot {
        PER_PAIR.into_iter().min_by_key(|&slot| self.buffers.most(slot)).unwrap_or(Slot::Found)
    }

    fn reserve_pairs(&mut self, wanted: usize) -> Result<()> {
        let count = wanted.min(self.buffers.most(self.fullest_for_pairs()));
        self.buffers.reserve(Slot::Links, 2 * count, 2 * count)?;
        PER_PAIR.into_iter().try_for_each(|slot| self.buffers.reserve(slot, count, count))
    }
}

fn dropped() -> Error {
    Error::Device("it dropped its work, as systems make it do when a GPU is busy for too long".into())
}

fn start_byte(kind: u32, color: u32) -> usize {
    size_of::<Control>() + 4 * (kind * (COLORS + 1) + color) as usize
}

fn heap_byte(place: u32) -> usize {
    size_of::<Control>() + 4 * (START_COUNT + place) as usize
}
