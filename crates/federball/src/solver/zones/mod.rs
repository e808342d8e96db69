//! Cost follows what moves. Islands that cannot meet are stepped apart, each class with its own substeps, and sleepers
//! that nothing can reach are left out: they are dormant.
//!
//! A zone is one solver with an excerpt of the model. Its balls must stay in their territories. If one does not, the
//! step is taken again with wider ones, so parting the world never hides a collision.

mod archive;
mod cuts;
mod loads;
mod plan;
mod regroup;
#[cfg(feature = "snapshots")]
mod saved;
mod territory;
mod zone;

use self::archive::Archive;
use self::loads::RestingLoads;
use self::plan::{Dormant, Plan};
#[cfg(feature = "snapshots")]
pub(crate) use self::saved::Saved;
use self::territory::Territories;
use self::zone::{Lag, Zone};
use super::Solver;
use super::context::Scene;
use super::threads::{Executor, Workers};
use super::tuning::*;
use crate::math::{Bounds, Vec3};
use crate::measure::Moment;
use crate::model::Model;
use crate::{AnyDim, BallId, Contact, Event, Result, StepReport};

/// What became of the model since the last step, beyond the balls that it lists as changed.
#[derive(Clone, Copy)]
pub(crate) struct Changes {
    /// Whether more than velocities and sleep have changed.
    pub is_edited: bool,
    /// Whether balls may be concerned that are not listed.
    pub is_general: bool,
    /// Whether obstacles have been added, changed or removed. That is an edit.
    pub is_rearranged: bool,
}

#[derive(Clone)]
pub(crate) struct Zones<const D: usize> {
    zones: Vec<Zone<D>>,
    /// There are none while one zone has all balls.
    territories: Option<Vec<Bounds>>,
    dormant: Dormant,
    archive: Archive,
    /// The net forces on sleepers.
    imbalances: RestingLoads,
    /// The frame of the last edit.
    last_edit: u64,
    report: StepReport,
}

impl<const D: usize> Default for Zones<D> {
    fn default() -> Self {
        Self::around(Zone::default())
    }
}

impl<const D: usize> Zones<D> {
    fn around(whole: Zone<D>) -> Self {
        Self {
            zones: vec![whole],
            territories: None,
            dormant: Dormant::default(),
            archive: Archive::default(),
            imbalances: RestingLoads::default(),
            last_edit: 0,
            report: StepReport::default(),
        }
    }

    /// One zone of all balls, with a solver that has yet to read them.
    pub(super) fn whole(solver: Solver<D>, model: &Model) -> Self {
        Self::around(Zone::whole(solver, model))
    }

    pub fn step(&mut self, scene: &mut Scene, changes: Changes, workers: &mut Workers) -> Result<StepReport> {
        let is_changed = self.follow(scene.model, changes);
        if !is_changed && self.is_at_rest(scene) {
            return Ok(StepReport { substeps: 0, capped: false, ..self.report });
        }
        if self.needs_plan(scene, changes) {
            self.plan(scene, Some(&[]), workers.alone());
        }
        scene.model.balls.changed.clear();
        if let (None, Some(whole)) = (&self.territories, self.zones.first_mut())
            && changes.is_edited
        {
            whole.adopt(scene.model);
        }

        let mut trespasses = Vec::new();
        let mut retakes = 0;
        self.report = loop {
            let known = trespasses.len();
            let report = self.step_zones(scene, workers)?;
            let radii = TERRITORY_RADII * (1 << retakes) as f32;
            if let Some(territories) = &self.territories {
                self.zones.iter().for_each(|zone| zone.find_trespasses(territories, scene, radii, &mut trespasses));
            }
            if trespasses.len() == known {
                break report;
            }
            self.zones.iter_mut().for_each(Zone::undo);
            scene.events.clear();
            retakes += 1;
            self.plan(scene, (retakes <= MOST_RETAKES).then_some(&trespasses), workers.alone());
        };
        self.finish_step(scene);
        Ok(self.report)
    }

    /// Notes what has changed in the model, and returns whether anything has.
    fn follow(&mut self, model: &Model, changes: Changes) -> bool {
        let changed = &model.balls.changed;
        self.zones.iter_mut().for_each(|zone| zone.lag = zone.lag_after(changes, changed));
        for &ball in changed {
            self.imbalances.remove(ball);
            if model.balls.table.find(ball).is_none() {
                self.archive.remove(ball);
            }
        }
        if changes.is_general {
            self.imbalances.keep_sleepers(model);
        }
        if changes.is_edited {
            self.last_edit = model.frame;
        }
        changes.is_edited || changes.is_general || !changed.is_empty()
    }

    fn is_at_rest(&self, scene: &Scene) -> bool {
        let is_any_active = || scene.model.balls.table.items.iter().any(|ball| ball.is_active());
        self.zones.is_empty() || scene.scenery.moving.is_empty() && self.territories.is_none() && !is_any_active()
    }

    fn needs_plan(&self, scene: &mut Scene, changes: Changes) -> bool {
        let (model, seconds) = (&*scene.model, scene.seconds);
        let is_due = model.frame.is_multiple_of(ZONING_INTERVAL);
        let Some(territories) = &self.territories else {
            let is_worth_it = model.balls.len().saturating_mul(self.report.substeps as usize) > ZONE_COST / 2;
            // If balls were only added, a plan may spare the others from being read anew.
            let is_spared = self.zones.iter().all(|zone| zone.lag < Lag::Structure || zone.ids.is_empty());
            let is_stirring = self.report.sleeping >= FEWEST_DORMANT.max(model.balls.len() / 10 * 9);
            return is_due && is_worth_it || changes.is_edited && is_spared || is_stirring;
        };
        let is_dormant = |&ball| !self.zones.iter().any(|zone| zone.has(ball));
        if is_due || changes.is_edited || changes.is_general || model.balls.changed.iter().any(is_dormant) {
            return true;
        }
        scene.scenery.move_to(model, model.time);
        scene.scenery.look_ahead(model, seconds);
        !self.zones.iter().all(|zone| zone.has_leeway(territories, model, scene.scenery, seconds))
    }

    /// Parts the world anew, with territories that hold the `extra` boxes. Without those, one zone gets all balls.
    fn plan(&mut self, scene: &mut Scene, extra: Option<&[Bounds]>, executor: Executor) {
        let (model, seconds) = (&*scene.model, scene.seconds);
        let is_being_edited = model.frame > 0 && model.frame.saturating_sub(self.last_edit) < ZONING_INTERVAL;
        let found = extra.and_then(|extra| Territories::find(model, scene.scenery, seconds, extra));
        let plan = found.and_then(|found| Plan::of::<D>(found, model, seconds, is_being_edited));
        if plan.is_none() && self.territories.is_none() {
            return;
        }
        self.dormant = plan.as_ref().map_or_else(Dormant::default, |plan| plan.dormant);
        let (territories, rosters) = plan.map(|plan| (plan.territories, plan.rosters)).unzip();
        self.territories = territories;
        regroup::regroup(&mut self.zones, rosters, &mut self.archive, model, seconds, executor);
    }

    fn step_zones(&mut self, scene: &mut Scene, workers: &mut Workers) -> Result<StepReport> {
        scene.model.obstacles.items.iter_mut().for_each(|placed| placed.load = [Vec3::ZERO; 2]);
        let Dormant { sleepers: sleeping, rigid_springs } = self.dormant;
        let mut all = StepReport { overlap: self.archive.overlap(), sleeping, rigid_springs, ..StepReport::default() };
        for zone in &mut self.zones {
            let own = zone.step(scene, workers)?;
            all.substeps = all.substeps.max(own.substeps);
            all.overlap = all.overlap.max(own.overlap);
            all.capped |= own.capped;
            all.rigid_springs += own.rigid_springs;
            all.softened_springs += own.softened_springs;
            all.sleeping += own.sleeping;
        }
        Ok(all)
    }

    /// Writes the zones to the model, and adds what no solver has counted.
    fn finish_step(&mut self, scene: &mut Scene) {
        for zone in &mut self.zones {
            if let Some(excerpt) = &mut zone.excerpt {
                excerpt.write(scene.model);
            }
            let islands = &mut zone.solver.islands;
            islands.woken.drain(..).for_each(|ball| _ = self.imbalances.remove(ball));
            islands
                .border
                .imbalances
                .drain(..)
                .for_each(|(ball, force)| self.imbalances.pass_on(ball, force, scene.model));
        }
        // What a step rouses is no edit.
        scene.model.balls.changed.clear();
        self.archive.loads.report(scene.model);
        self.imbalances.report(scene.model);
        scene.model.report_tether_loads(scene.end);
        scene.scenery.move_to(scene.model, scene.end);
        if self.zones.len() > 1 {
            let time =
                |event: &Event<AnyDim>| if let Event::Impact { time, .. } = *event { time } else { f64::INFINITY };
            scene.events.sort_by(|a, b| time(a).total_cmp(&time(b)));
        }
    }

    /// The contacts that carry load.
    pub fn contacts(&self, model: &Model) -> Vec<Contact<AnyDim>> {
        let of_zones = self.zones.iter().flat_map(|Zone { solver, .. }| {
            solver.contacts.loaded(&solver.bodies, model, solver.substeps.h.unwrap_or(f32::INFINITY))
        });
        of_zones.chain(self.archive.contacts(model)).collect()
    }

    pub fn impact_moments(&self, model: &Model) -> Vec<(BallId, Moment)> {
        self.zones.iter().flat_map(|zone| zone.solver.contacts.impact_moments.means(model)).collect()
    }

    /// A solver that has the contacts of all zones in its cache, and the substep of the finest.
    pub(super) fn merged(&self, seconds: f32, executor: Executor) -> Solver<D> {
        let mut merged = Solver::default();
        let finest = self.zones.iter().map(|zone| zone.solver.substeps).max_by(|a, b| a.rate.total_cmp(&b.rate));
        merged.substeps.h = Some(seconds);
        merged.substeps = finest.unwrap_or(merged.substeps);
        merged.contacts.is_cached = true;
        let (cache, h) = (&mut merged.contacts.cache, merged.substeps.h.unwrap_or(seconds));
        for Zone { solver, .. } in &self.zones {
            let stretch = h / solver.substeps.h.unwrap_or(h);
            let own = solver.contacts.to_cache(&solver.bodies, executor);
            own.entries().for_each(|entry| cache.insert(entry.stretched(stretch)));
        }
        self.archive.entries().for_each(|entry| cache.insert(entry.stretched(h)));
        merged
    }

    pub fn has_stepped(&self) -> bool {
        self.zones.iter().all(|zone| zone.solver.substeps.h.is_some())
    }
}
