//! The names of `present` in a build without the GPU. No value of these types can exist.

#![allow(missing_docs, reason = "`federball_gpu` documents them")]

use federball::{AnyWorld, StepReport};

use crate::{Error, Result};

pub fn check_for_gpu(_: &AnyWorld) -> Result {
    Err(Error::NotBuilt)
}

#[cfg(not(target_arch = "wasm32"))]
pub fn shared_gpu() -> Result<Gpu> {
    Err(Error::NotBuilt)
}

#[derive(Clone)]
pub enum Gpu {}

impl Gpu {
    pub fn name(&self) -> String {
        match *self {}
    }

    pub fn is_software(&self) -> bool {
        match *self {}
    }

    pub fn lost(&self) -> Option<String> {
        match *self {}
    }
}

pub struct Resident(Gpu);

impl Resident {
    pub fn new(gpu: &Gpu, _: &AnyWorld) -> Result<Self> {
        match *gpu {}
    }

    pub fn gpu(&self) -> &Gpu {
        &self.0
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn step(&mut self, _: &mut AnyWorld, _: f64) -> Result<StepReport> {
        match self.0 {}
    }

    pub async fn step_async(&mut self, _: &mut AnyWorld, _: f64) -> Result<StepReport> {
        match self.0 {}
    }

    pub fn read(&mut self, _: &mut AnyWorld) -> Result {
        match self.0 {}
    }

    pub async fn read_async(&mut self, _: &mut AnyWorld) -> Result {
        match self.0 {}
    }

    pub fn read_for_edit(&mut self, _: &mut AnyWorld) -> Result {
        match self.0 {}
    }

    pub fn ball_count(&self, _: &AnyWorld) -> usize {
        match self.0 {}
    }
}
