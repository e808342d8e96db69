//! The robust method.

mod workers;

use crate::collide::Scenery;
use crate::math::Vec3;
use crate::model::Model;
use crate::{AnyDim, Contact, Event, Result, StepReport};
pub(crate) use workers::Workers;

/// What a method is given to advance a world by one step.
pub(crate) struct Step<'a> {
    pub model: &'a mut Model,
    pub scenery: &'a mut Scenery,
    pub workers: &'a mut Workers,
    pub events: &'a mut Vec<Event<AnyDim>>,
    pub seconds: f64,
    /// Whether more than velocities has changed since the last step.
    pub edited: bool,
}

impl Step<'_> {
    /// Lets a spring break or yield, with its ends at `distance`.
    pub fn strain_spring(&mut self, index: usize, distance: f32, time: f64) {
        let joined = &mut self.model.springs.items[index];
        if !joined.broken {
            joined.strain_to(distance, time);
            if joined.broken {
                self.events
                    .push(Event::SpringBroke { spring: self.model.springs.ids[index], balls: joined.spring.balls });
            }
        }
    }
}

pub(crate) struct Pull;
impl Pull {
    pub fn impulse(&self, _: Vec3, _: Vec3, _: Vec3, _: f32) -> Vec3 {
        Vec3::ZERO
    }
}
pub(crate) fn grab_pull(_: &Model, _: usize) -> Pull {
    Pull
}

#[derive(Clone)]
pub(crate) struct Robust(crate::textbook::Textbook);

impl Robust {
    pub fn new(_: usize) -> Self {
        Self(Default::default())
    }
    pub fn step(&mut self, step: Step) -> Result<StepReport> {
        self.0.step(step)
    }
    pub fn contacts(&self, _: &Model) -> Vec<Contact<AnyDim>> {
        Vec::new()
    }
}

#[cfg(feature = "snapshots")]
impl crate::world::Core {
    pub fn solver_bytes(&self) -> Vec<u8> {
        Vec::new()
    }
    pub fn restore_solver(&mut self, _: &[u8]) -> bool {
        false
    }
}
