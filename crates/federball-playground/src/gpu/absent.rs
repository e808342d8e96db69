//! The names of `federball_gpu` in a build without it. No value of these types can exist.

use std::convert::Infallible;
use std::marker::PhantomData;

use federball::{AnyWorld, BallId, StepReport};

#[derive(Debug, thiserror::Error)]
#[error("this build was made without the cargo feature `gpu`")]
pub struct Absent;

pub fn check(_: &AnyWorld) -> Result<(), Absent> {
    Err(Absent)
}

#[derive(Clone)]
pub struct Gpu(Infallible);

impl Gpu {
    pub fn descriptor(_: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor::default()
    }

    pub fn from_device(_: &wgpu::Adapter, _: wgpu::Device, _: wgpu::Queue) -> Result<Self, Absent> {
        Err(Absent)
    }

    pub fn is_software(&self) -> bool {
        match self.0 {}
    }

    pub fn lost(&self) -> Option<String> {
        match self.0 {}
    }
}

pub struct GpuWorld<D>(Infallible, PhantomData<D>);

impl<D> GpuWorld<D> {
    pub fn new(_: &Gpu, _: AnyWorld) -> Result<Self, Absent> {
        Err(Absent)
    }

    pub async fn step_async(&mut self, _: f64) -> Result<StepReport, Absent> {
        match self.0 {}
    }

    pub async fn read_async(&mut self) -> Result<(), Absent> {
        match self.0 {}
    }

    pub fn world(&mut self) -> Result<&AnyWorld, Absent> {
        match self.0 {}
    }

    pub fn world_mut(&mut self) -> Result<&mut AnyWorld, Absent> {
        match self.0 {}
    }

    pub fn ball_count(&self) -> usize {
        match self.0 {}
    }

    pub fn buffer_ids(&self) -> &[BallId] {
        match self.0 {}
    }

    pub fn ball_buffer(&self) -> &wgpu::Buffer {
        match self.0 {}
    }
}
