//! What the robust method needs beyond the model to continue to the same bits.
//!
//! The lists of contacts are a function of the plan, so they are made again from it and not stored. Nothing read here
//! is used as an index without a check.

use serde::{Deserialize, Serialize};

use super::memory::Memory;
use super::pace::Pace;
use super::plan::{Policy, Way};
use super::{Crew, Scene, Solver, Tick};
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::{Result, limits};

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    memory: Memory,
    pace: Pace,
    policy: Policy,
    /// Only if it outlasts the step.
    plan: Option<SavedPlan>,
}

/// Each ball's origin and first margin in the model's order, and the enlargements.
type SavedPlan = (Vec<[f32; 4]>, Vec<(u32, f32)>);

impl<const D: usize> Solver<D> {
    pub(super) fn save(&self, model: &Model, is_edited: bool, crew: Crew) -> Saved {
        let memory = self.current_memory(model, crew);
        let plan = (!is_edited && !self.plan.policy.is_brief).then(|| {
            let way = |&place: &u32| &self.plan.ways[place as usize];
            let mut ways: Vec<_> = self.swarm.places.iter().map(way).map(|way| way.origin.to_row(way.margin)).collect();
            let index = |place: u32| self.swarm.indices[place as usize];
            self.plan.enlarged.iter().rev().for_each(|&(place, before, _)| ways[index(place) as usize][3] = before);
            (ways, self.plan.enlarged.iter().map(|&(place, _, margin)| (index(place), margin)).collect())
        });
        Saved { memory, pace: self.pace, policy: self.plan.policy, plan }
    }

    pub(super) fn restore(&mut self, saved: Saved, scene: &mut Scene, crew: Crew) -> Result<bool> {
        let Saved { memory, pace, policy, plan } = saved;
        let count = scene.model.balls.len();
        let is_margin = |margin: f32| (0.0..=limits::MAGNITUDE).contains(&margin);
        let fits = |(ways, enlarged): &SavedPlan| {
            ways.len() == count
                && ways.iter().all(|&way| limits::holds(Vector(way)) && is_margin(way[3]))
                && enlarged.iter().all(|&(index, margin)| (index as usize) < count && is_margin(margin))
        };
        let is_memory_whole = !memory.pair_rows.is_empty()
            && memory.pairs.values().all(|&place| (place as usize) < memory.pair_rows.len());
        if !is_memory_whole || !plan.as_ref().is_none_or(fits) || !is_margin(policy.thickness) || !is_margin(pace.h) {
            return Ok(false);
        }
        (self.memory, self.pace, self.is_memory_current) = (memory, pace, plan.is_none());
        let tick = Tick { h: pace.h, ..Tick::new(scene.model, crew) };
        self.load(scene.model);
        scene.scenery.look_ahead(scene.model, 0.0);
        // Without a plan the next step makes its own. Until then these lists only serve to report contacts.
        let (ways, enlarged) = plan.unwrap_or_else(|| {
            let balls = &scene.model.balls;
            ((0..count).map(|index| balls.positions.get(index).to_row(0.05 * balls.radii[index])).collect(), Vec::new())
        });
        let way = |(row, &radius): ([f32; 4], &f32)| Way {
            origin: Vector::from_row(row),
            velocity: Vec3::ZERO.resize(),
            radius,
            margin: row[3],
        };
        self.plan.ways = ways.into_iter().zip(&scene.model.balls.radii).map(way).collect();
        self.list(scene, f32::INFINITY, tick)?;
        for (index, margin) in enlarged {
            self.enlarge(self.swarm.places[index as usize], margin, scene, tick)?;
        }
        if !self.is_memory_current {
            self.memory.clear();
        }
        self.plan.policy = policy;
        Ok(true)
    }
}
