//! One round trip to the device: dispatches go out, and parts of buffers come back.

use std::collections::HashMap;

use futures_channel::oneshot;
use web_time::Instant;

use crate::buffers::{Buffers, Slot};
use crate::kernels::Key;
use crate::launch::Call;
use crate::profile::{Profile, Stopwatch};
use crate::tuning::BATCH;
use crate::{Error, Gpu, Result};

/// The size of the staging buffers that are kept.
const SMALL: usize = 1 << 16;

/// A part of a buffer, in bytes.
#[derive(Clone)]
pub struct Span {
    pub slot: Slot,
    pub bytes: std::ops::Range<usize>,
}

#[derive(Default)]
pub struct Errand {
    pub clears: Vec<Span>,
    pub calls: Vec<Call>,
    pub reads: Vec<Span>,
}

impl Errand {
    /// The calls in at least one batch, each of which ends with an echo.
    pub fn batches(&self) -> impl Iterator<Item = Vec<Call>> {
        let batches = self.calls.chunks(BATCH as usize).chain(self.calls.is_empty().then_some(&[][..]));
        batches.map(|calls| [calls, &[Call::echo()]].concat())
    }
}

pub struct Courier {
    gpu: Gpu,
    bound: HashMap<Key, (wgpu::ComputePipeline, wgpu::BindGroup)>,
    /// Of the buffers that are bound.
    generation: u64,
    spare: Vec<wgpu::Buffer>,
    pub stopwatch: Option<Stopwatch>,
    pub profile: Profile,
    /// From the last submission to its results.
    pub seconds_waited: f32,
    #[cfg(test)]
    pub fault: Option<Fault>,
    #[cfg(test)]
    pub census: Option<crate::census::Census>,
}

/// What a test has the device drop of the next submission.
#[cfg(test)]
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    FirstBatch,
    Dispatches,
    Everything,
}

/// A staging buffer on its way back.
pub struct Parcel {
    buffer: wgpu::Buffer,
    bytes: usize,
    mapped: oneshot::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Courier {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            bound: HashMap::new(),
            generation: 0,
            spare: Vec::new(),
            stopwatch: None,
            profile: Profile::default(),
            seconds_waited: 0.0,
            #[cfg(test)]
            fault: None,
            #[cfg(test)]
            census: None,
        }
    }

    pub fn send(&mut self, buffers: &Buffers, errand: &Errand) -> Vec<Parcel> {
        let mut encoder = self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        for Span { slot, bytes } in errand.clears.iter().filter(|span| !span.bytes.is_empty()) {
            encoder.clear_buffer(buffers.get(*slot), bytes.start as u64, Some(bytes.len() as u64));
        }
        for (number, calls) in errand.batches().enumerate() {
            if number > 0 {
                #[cfg(test)]
                self.drop_if(Fault::FirstBatch, &mut encoder);
                let next = self.gpu.device.create_command_encoder(&Default::default());
                self.gpu.queue.submit([std::mem::replace(&mut encoder, next).finish()]);
            }
            self.dispatch(&mut encoder, buffers, &calls);
            self.profile.dispatches += calls.len() as u64;
        }
        #[cfg(test)]
        self.drop_if(Fault::Dispatches, &mut encoder);
        let mut reads: Vec<_> =
            errand.reads.iter().map(|span| (buffers.get(span.slot).clone(), span.bytes.clone())).collect();
        reads
            .extend(self.stopwatch.as_ref().map(|watch| watch.resolve(&mut encoder)).map(|(from, end)| (from, 0..end)));
        let staged = reads.into_iter().map(|(source, bytes)| {
            let buffer = self.staging(bytes.len());
            encoder.copy_buffer_to_buffer(&source, bytes.start as u64, &buffer, 0, bytes.len() as u64);
            (buffer, bytes.len())
        });
        let staged: Vec<_> = staged.collect();
        #[cfg(test)]
        self.drop_if(Fault::Everything, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        self.profile.submissions += 1;
        self.profile.bytes_held = buffers.bytes();
        let parcel = |(buffer, bytes): (wgpu::Buffer, usize)| {
            let (sender, mapped) = oneshot::channel();
            buffer.map_async(wgpu::MapMode::Read, ..bytes.max(8) as u64, |outcome| drop(sender.send(outcome)));
            Parcel { buffer, bytes, mapped }
        };
        staged.into_iter().map(parcel).collect()
    }

    #[cfg(test)]
    fn drop_if(&mut self, due: Fault, encoder: &mut wgpu::CommandEncoder) {
        if self.fault.take_if(|fault| *fault == due).is_some() {
            *encoder = self.gpu.device.create_command_encoder(&Default::default());
        }
    }

    /// The words of each span that was to be read.
    pub async fn receive(&mut self, parcels: Vec<Parcel>) -> Result<Vec<Vec<u32>>> {
        let start = Instant::now();
        self.gpu.wait()?;
        let mut contents = Vec::new();
        for Parcel { buffer, bytes, mapped } in parcels {
            let view = mapped
                .await
                .ok()
                .and_then(Result::ok)
                .and_then(|()| buffer.get_mapped_range(..bytes.max(8) as u64).ok());
            self.gpu.check_alive()?;
            let view = view.ok_or_else(|| Error::Device("it did not hand back its results".into()))?;
            contents.push(bytemuck::pod_collect_to_vec(&view[..bytes]));
            drop(view);
            buffer.unmap();
            self.spare.extend((bytes <= SMALL).then_some(buffer));
        }
        self.seconds_waited = start.elapsed().as_secs_f32();
        if let Some(stopwatch) = &mut self.stopwatch {
            let words = contents.pop().unwrap_or_default();
            stopwatch.add_up(&words, self.gpu.queue.get_timestamp_period(), &mut self.profile);
        }
        Ok(contents)
    }

    fn staging(&mut self, bytes: usize) -> wgpu::Buffer {
        self.spare.pop_if(|_| bytes <= SMALL).unwrap_or_else(|| {
            self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("staging"),
                size: bytes.max(SMALL) as u64,
                usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        })
    }

    fn dispatch(&mut self, encoder: &mut wgpu::CommandEncoder, buffers: &Buffers, calls: &[Call]) {
        #[cfg(test)]
        if let Some(census) = &mut self.census {
            return census.dispatch(encoder, buffers, calls);
        }
        if std::mem::replace(&mut self.generation, buffers.generation) != buffers.generation {
            self.bound.clear();
        }
        let is_timed = self.stopwatch.is_some();
        for calls in calls.chunk_by(|a, b| !is_timed || a.stage == b.stage) {
            let timestamp_writes = self.stopwatch.as_mut().map(|stopwatch| stopwatch.around(calls[0].stage));
            let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
            for calls in calls.chunk_by(|a, b| a.kernel.key() == b.kernel.key()) {
                let kernel = calls[0].kernel;
                let (pipeline, group) = self.bound.entry(kernel.key()).or_insert_with(|| {
                    let pipeline = self.gpu.library().pipeline(&self.gpu.device, buffers.dimensions, kernel);
                    (pipeline.compute, buffers.bind(kernel, &pipeline.layout))
                });
                pass.set_pipeline(pipeline);
                calls.iter().for_each(|call| call.record(&mut pass, group, buffers));
            }
        }
    }
}
