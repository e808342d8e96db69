//! Springs as another back end takes and returns them.

use super::link::per_mass;
use super::list::Springs;
use crate::model::Model;
use crate::model::spring::Rigid;
use crate::{AnyDim, Event, Spring};

/// Stiffness, damping and forces are per reduced mass.
#[derive(Clone, Copy)]
pub struct SpringPart {
    /// Its place in the world, and those of its balls.
    pub place: u32,
    pub ends: [u32; 2],
    pub spring: Spring,
    pub original_length: f32,
    pub mass: f32,
    /// How much faster it vibrates among its neighbours than alone, squared.
    pub crowding: f32,
    pub is_rigid: bool,
    /// Whether it is part of a jelly that has cells.
    pub braces: bool,
    /// The weight that a rigid spring may come to carry.
    pub burden: f32,
    pub is_broken: bool,
    /// Of a rigid spring: its tension, and the size of that smoothed over time.
    pub tension: f32,
    pub load: f32,
}

impl SpringPart {
    pub(crate) fn write(&self, model: &mut Model, events: &mut Vec<Event<AnyDim>>) {
        let joined = &mut model.springs.items[self.place as usize];
        joined.spring.length = self.spring.length;
        joined.rigid = self.is_rigid.then_some(Rigid {
            tension: self.tension * self.mass,
            load: self.load * self.mass,
            elastic: None,
        });
        joined.broken = self.is_broken;
        if self.is_broken {
            let balls = joined.spring.balls;
            events.push(Event::SpringBroke { spring: model.springs.ids[self.place as usize], balls });
        }
    }
}

impl<const D: usize> Springs<D> {
    /// The springs, and each ball's drag.
    pub fn hand_over(&self, model: &Model) -> (Vec<SpringPart>, Vec<f32>) {
        let springs = self.links.iter().map(|link| {
            let joined = link.joined(model);
            let Rigid { tension, load, .. } = joined.rigid.unwrap_or_default();
            let stiffness = per_mass(joined.spring.stiffness, link.mass);
            let damping = per_mass(joined.spring.damping, link.mass).min(1e15);
            SpringPart {
                place: link.spring,
                ends: link.ends.map(|end| end.0),
                spring: Spring { stiffness, damping, ..joined.spring },
                original_length: joined.original_length,
                mass: link.mass,
                crowding: link.crowding,
                is_rigid: link.is_rigid,
                braces: link.braces.is_some(),
                burden: per_mass(link.burden * model.gravity.length(), link.mass),
                is_broken: false,
                tension: tension / link.mass,
                load: load / link.mass,
            }
        });
        (springs.collect(), self.drags.iter().map(|&drag| drag.min(1e30) as f32).collect())
    }
}
