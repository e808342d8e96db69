//! The time that each stage takes on the device, for the benchmark. It is outside the compatibility promise.

use crate::buffers::Slot;
use crate::layout::{Control, PAIRS, Params, SPRINGS};

/// A part of the step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Stage {
    Search,
    Coloring,
    Opening,
    Integration,
    Springs,
    Contacts,
    Walls,
    Damping,
    Impacts,
    Closing,
}

impl Stage {
    /// In the order of [`Profile::seconds`].
    pub const ALL: [Self; 10] = {
        use Stage::*;
        [Search, Coloring, Opening, Integration, Springs, Contacts, Walls, Damping, Impacts, Closing]
    };
}

/// Sums over the steps of a world.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    /// By timestamp queries, while they are on.
    pub seconds: [f64; Stage::ALL.len()],
    /// How often the host waited for the device.
    pub submissions: u64,
    /// Those offered, due or not.
    pub dispatches: u64,
    /// How often the lists were made anew.
    pub searches: u64,
    /// The least that the substeps must move: each reads every ball, pair and spring, and writes every base, once.
    pub bytes_moved: u64,
    /// The size of all buffers now.
    pub bytes_held: u64,
}

impl Profile {
    pub(crate) fn count_step(&mut self, params: &Params, control: &Control, dimensions: usize) {
        let bytes = |count: u32, slots: &[Slot]| {
            u64::from(count) * slots.iter().map(|slot| slot.stride(dimensions) as u64).sum::<u64>()
        };
        let substep = bytes(params.balls, &[Slot::Balls, Slot::Bases, Slot::Bases])
            + bytes(control.listed[PAIRS as usize], &[Slot::Links, Slot::Impulses])
            + bytes(control.listed[SPRINGS as usize], &[Slot::Springs]);
        self.bytes_moved += u64::from(control.substeps) * substep;
        self.searches += u64::from(control.searches);
    }
}

/// Timestamp queries around the passes of one submission.
pub(crate) struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    stages: Vec<Stage>,
}

impl Stopwatch {
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let (label, count) = (Some("stopwatch"), wgpu::QUERY_SET_MAX_QUERIES);
            let queries = wgpu::QuerySetDescriptor { label, ty: wgpu::QueryType::Timestamp, count };
            let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
            let resolved =
                wgpu::BufferDescriptor { label, size: 8 * u64::from(count), usage, mapped_at_creation: false };
            Self {
                queries: device.create_query_set(&queries),
                resolved: device.create_buffer(&resolved),
                stages: vec![],
            }
        })
    }

    pub fn around(&mut self, stage: Stage) -> wgpu::ComputePassTimestampWrites<'_> {
        let first = 2 * self.stages.len() as u32;
        self.stages.push(stage);
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        }
    }

    /// Returns the buffer to read, and how many bytes of it.
    pub fn resolve(&self, encoder: &mut wgpu::CommandEncoder) -> (wgpu::Buffer, usize) {
        encoder.resolve_query_set(&self.queries, 0..2 * self.stages.len() as u32, &self.resolved, 0);
        (self.resolved.clone(), 16 * self.stages.len())
    }

    pub fn add_up(&mut self, words: &[u32], nanoseconds_a_tick: f32, profile: &mut Profile) {
        for (stage, words) in self.stages.drain(..).zip(words.chunks_exact(4)) {
            let [start, end] = [0, 2].map(|low| u64::from(words[low]) | u64::from(words[low + 1]) << 32);
            profile.seconds[stage as usize] += end.saturating_sub(start) as f64 * f64::from(nanoseconds_a_tick) * 1e-9;
        }
    }
}
