//! The zones in a snapshot. Nothing read here is used as an index without a check.

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::loads::RestingLoads;
use super::plan::Dormant;
use super::zone::{Lag, Zone};
use super::{Changes, Zones};
use crate::math::{Bounds, Vector};
use crate::model::Model;
use crate::model::excerpt::Excerpt;
use crate::solver::context::Scene;
use crate::solver::threads::Executor;
use crate::solver::transfer::snapshot;
use crate::{BallId, StepReport};

#[derive(Serialize, Deserialize)]
struct SavedZone {
    ids: Vec<u32>,
    homes: Vec<u32>,
    obstacles: Vec<(u32, u32)>,
    lag: Lag,
    solver: snapshot::Saved,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Saved {
    zones: Vec<SavedZone>,
    territories: Option<Vec<[[f32; 3]; 2]>>,
    dormant: Dormant,
    archive: Archive,
    imbalances: RestingLoads,
    last_edit: u64,
}

impl SavedZone {
    /// An edit is followed by a new plan, so only without one must its places fit the model.
    fn fits(&self, territories: Option<usize>, model: &Model, is_edited: bool) -> bool {
        let is_present = |&id: &u32| model.balls.table.find(BallId(id)).is_some();
        let is_housed = |count: usize| {
            let is_place =
                |&(number, home): &(u32, u32)| (number as usize) < model.obstacles.len() && (home as usize) < count;
            self.homes.len() == self.ids.len()
                && self.homes.iter().all(|&home| (home as usize) < count)
                && self.obstacles.iter().all(is_place)
        };
        let is_placed = territories.map_or(self.ids.len() == model.balls.len(), is_housed);
        self.ids.is_sorted_by(|a, b| a < b)
            && (is_edited && self.lag == Lag::Structure || self.ids.iter().all(is_present))
            && (is_edited || is_placed)
    }

    fn restore<const D: usize>(self, is_whole: bool, scene: &mut Scene, executor: Executor) -> Option<Zone<D>> {
        let Self { ids, homes, mut obstacles, lag, solver: saved } = self;
        obstacles.retain(|&(number, _)| (number as usize) < scene.model.obstacles.len());
        let mut zone = Zone::default();
        zone.ids = ids.into_iter().map(BallId).collect();
        zone.homes = homes;
        // An obstacle that has begun to move is in no zone until the next plan, and its contacts must be kept.
        let all_moving = scene.scenery.moving.iter().map(|&number| (number, 0));
        zone.obstacles = if lag == Lag::Obstacles { all_moving.collect() } else { obstacles.clone() };
        zone.lag = lag;
        // Balls that were added since are not yet in the zone that has all.
        if !is_whole || lag < Lag::Structure && zone.ids != scene.model.balls.table.ids {
            let indices = zone.ids.iter().filter_map(|&id| Some(scene.model.balls.table.find(id)? as u32));
            let mut excerpt = Box::new(Excerpt::new(D));
            excerpt.choose(indices.collect(), scene.model);
            excerpt.read(scene.model);
            zone.excerpt = Some(excerpt);
        }
        let fits = zone.within(scene, |solver, scene| snapshot::restore(solver, saved, scene, executor));
        zone.obstacles = obstacles;
        zone.excerpt.take_if(|_| is_whole);
        fits.unwrap_or(false).then_some(zone)
    }
}

impl<const D: usize> Zones<D> {
    pub fn save(&self, model: &Model, changes: Changes, executor: Executor) -> Saved {
        let zones = self.zones.iter().map(|zone| {
            let lag = zone.lag_after(changes, &model.balls.changed);
            SavedZone {
                ids: zone.ids.iter().map(|id| id.0).collect(),
                homes: zone.homes.clone(),
                obstacles: zone.obstacles.clone(),
                lag,
                solver: snapshot::save(&zone.solver, lag.edits(), executor),
            }
        });
        let corners =
            |territories: &Vec<Bounds>| territories.iter().map(|bounds| [bounds.min.0, bounds.max.0]).collect();
        Saved {
            zones: zones.collect(),
            territories: self.territories.as_ref().map(corners),
            dormant: self.dormant,
            archive: self.archive.clone(),
            imbalances: self.imbalances.clone(),
            last_edit: self.last_edit,
        }
    }

    /// There are none if what was saved does not fit the model.
    pub fn restore(
        Saved { zones, territories, dormant, archive, imbalances, last_edit }: Saved,
        report: StepReport,
        is_edited: bool,
        scene: &mut Scene,
        executor: Executor,
    ) -> Option<Self> {
        let (count, model) = (territories.as_ref().map(Vec::len), &*scene.model);
        let fits = (count.is_some() || zones.len() == 1)
            && zones.iter().map(|zone| zone.ids.len()).sum::<usize>() <= model.balls.table.next as usize
            && zones.iter().all(|zone| zone.fits(count, model, is_edited))
            && dormant.sleepers.max(dormant.rigid_springs) <= u32::MAX as usize / 2;
        if !fits {
            return None;
        }
        let zones =
            zones.into_iter().map(|zone| zone.restore(count.is_none(), scene, executor)).collect::<Option<_>>()?;
        let bounds = |corners: [[f32; 3]; 2]| Bounds::of(corners.map(Vector));
        let territories = territories.map(|corners| corners.into_iter().map(bounds).collect());
        Some(Self { zones, territories, dormant, archive, imbalances, last_edit, report })
    }
}
