//! The robust method: its parts, and the step that calls them.
//!
//! A substep moves the bodies, with impacts on the way, and then solves all constraints once at the new positions. The
//! velocities in between belong to the middle of a substep (leapfrog), so a step begins with half a substep's impulses
//! and reports the mean around its last solve.

mod bodies;
mod broad_phase;
mod cohesion;
mod constraints;
mod contacts;
mod context;
mod damping;
#[cfg(feature = "threads")]
mod governor;
mod graph;
mod impacts;
mod islands;
mod rigid;
mod robust;
mod statics;
mod stress;
mod substeps;
mod threads;
mod transfer;
pub(crate) mod tuning;
mod upkeep;
mod zones;

use self::bodies::SolverBodies;
use self::broad_phase::{BroadPhase, Horizon, RebuildCause};
pub(crate) use self::constraints::GrabSpring;
use self::constraints::{AirPressure, Constraints, Couples, Fluids, Hinges, Tethers};
use self::contacts::{ContactStats, Contacts};
pub(crate) use self::context::Scene;
use self::context::{Edits, Iteration, StepContext, Substep, WarmStart};
use self::damping::CoarseDamping;
use self::impacts::Impacts;
use self::islands::Islands;
use self::rigid::RigidBodies;
pub(crate) use self::robust::Robust;
use self::stress::Virial;
use self::substeps::{Demand, Schedule, SubstepController};
use self::threads::Executor;
pub use self::threads::SimdLimit;
pub(crate) use self::threads::Workers;
pub(crate) use self::transfer::handover;
use self::tuning::{MANY_SUBSTEPS, RELIEF_ONSET, RESUM_INTERVAL, ZONING_INTERVAL};
use self::upkeep::Upkeep;
pub(crate) use self::zones::Changes;
#[cfg(feature = "snapshots")]
pub(crate) use self::zones::Saved;
use crate::{Error, Result, StepReport};

/// How far a step has come.
struct Pace {
    schedule: Schedule,
    substep: Substep,
    demand: Demand,
    /// The worst of the last solve.
    stats: ContactStats,
    /// Whether the settings have stood in the way of the substeps that were needed.
    is_capped: bool,
}

#[derive(Clone, Default)]
struct Solver<const D: usize> {
    bodies: SolverBodies<D>,
    broad_phase: BroadPhase<D>,
    contacts: Contacts<D>,
    constraints: Constraints<D>,
    rigid: RigidBodies,
    couples: Couples<D>,
    fluids: Fluids,
    air: AirPressure,
    hinges: Hinges,
    tethers: Tethers,
    impacts: Impacts<D>,
    damping: CoarseDamping<D>,
    islands: Islands,
    substeps: SubstepController,
}

impl<const D: usize> Solver<D> {
    /// Adds to the obstacles' loads.
    fn step(&mut self, scene: &mut Scene, edits: Edits, executor: Executor) -> Result<StepReport> {
        let step = StepContext::new(scene.model, scene.seconds, executor);
        self.read_model(scene, edits, &step)?;
        let mut pace = self.begin_substeps(scene, step)?;
        while pace.schedule.left() > 0 {
            let (mut upkeep, impacts) = self.split();
            impacts.resolve(&mut upkeep, scene, &pace.substep)?;
            self.integrate(scene, &mut pace);
            self.relieve_overlap(scene, &pace);
            if pace.schedule.left() > 0 {
                self.update_lists(scene, &pace.substep)?;
            }
            self.apply_forces(scene, 1.0, &pace.substep);
            if self.substeps.advance() {
                self.end_cycle(scene, &mut pace);
            }
            self.solve_constraints(scene, Iteration::First, &pace.substep)?;
            self.prepare_next_substep(scene, &mut pace)?;
        }
        self.write_model(scene, &pace)
    }

    /// Brings the bodies and the lists up to date with the model.
    fn read_model(&mut self, scene: &mut Scene, mut edits: Edits, step: &StepContext) -> Result<()> {
        let ringing_limit = constraints::ringing_limit(&scene.model.settings, scene.seconds);
        if self.constraints.springs.set_ringing_limit(ringing_limit) && !scene.model.springs.is_empty() {
            edits = Edits::Structure;
        }
        scene.scenery.move_to(scene.model, scene.model.time);
        self.bodies.images = step.images;
        self.contacts.virial = Virial::default();
        self.contacts.impact_moments.begin_step(scene);
        let is_touched = std::mem::take(&mut scene.model.balls.is_touched);
        if is_touched || edits == Edits::Structure {
            self.islands.count_sleepers(scene.model);
        }
        if is_touched && edits != Edits::Structure {
            self.bodies.read(scene.model);
        }

        let batches = self.contacts.pairs.batch_count();
        let do_walls_move = !scene.scenery.moving.is_empty();
        let is_stale = edits == Edits::Structure
            || self.broad_phase.list.policy.ends_with_step
            || scene.scenery.moves_a_container(scene.model);
        // The old obstacles must have no say in whether the list holds, since a snapshot has only the new ones.
        if edits == Edits::Obstacles && !is_stale && !do_walls_move {
            self.relist_obstacles(scene);
        }
        if is_stale || self.broad_phase.needs_rebuild(&self.bodies, batches, do_walls_move, scene.seconds) {
            self.broad_phase.list.policy.adapt(scene.model.balls.len(), RebuildCause::Expired);
            let horizon =
                Horizon::of(scene.seconds, 0.0, self.substeps.expected_substep(&scene.model.settings, scene.seconds));
            self.upkeep().rebuild(scene, edits, horizon, step)?;
        } else {
            self.broad_phase.list.publish(&mut self.bodies);
            self.bodies.measure_field(scene.model);
            if do_walls_move {
                self.relist_obstacles(scene);
            } else {
                self.contacts.obstacles.sort();
            }
        }
        if edits == Edits::Structure {
            self.constraints.springs.mark_rigid(scene.model);
        }
        self.upkeep().wake_roused(scene.model);
        Ok(())
    }

    fn relist_obstacles(&mut self, scene: &mut Scene) {
        scene.scenery.look_ahead(scene.model, scene.seconds);
        self.contacts.relist_obstacles(&self.bodies, &mut self.broad_phase, scene);
    }

    /// Chooses the substep, and brings the velocities to its middle.
    fn begin_substeps(&mut self, scene: &mut Scene, step: StepContext) -> Result<Pace> {
        let mut demand = Demand::of(&self.bodies, &self.constraints, scene.model, &step);
        if self.islands.sleeper_count > 0 || !self.islands.woken.is_empty() {
            demand.at_once = demand.at_once.max(substeps::sleepers_rate(scene.model));
        }
        self.substeps.springs.follow(demand, &scene.model.settings, scene.seconds);
        let last = self.substeps.h.unwrap_or_else(|| self.find_first_forces(scene, step, demand));
        let schedule = self.substeps.begin(demand, &scene.model.settings, scene.seconds);
        let substep = Substep { firmness: self.substeps.firmness(schedule.h), ..Substep::new(step, schedule.h) };
        let mut pace = Pace { schedule, substep, demand, stats: ContactStats::default(), is_capped: false };
        self.constraints.begin_step(scene.model, &substep);
        self.rigid.begin_step(&self.bodies, scene);
        self.couples.begin_step();
        self.fluids.begin_step(scene.model);
        self.air.begin_step(scene.model);
        self.hinges.begin_step(&self.bodies, scene.model);
        self.start_substeps(scene, WarmStart::Step { stretch: substep.h / last }, &substep)?;
        self.prepare_next_substep(scene, &mut pace)?;
        Ok(pace)
    }

    /// Gives a world without forces those of rest, and the rate that they need. Returns the substep of their impulses.
    fn find_first_forces(&mut self, scene: &Scene, step: StepContext, demand: Demand) -> f32 {
        let Self { bodies, contacts, broad_phase, damping, substeps, .. } = self;
        let schedule = substeps.begin(demand, &scene.model.settings, scene.seconds);
        let h = statics::find_forces(bodies, contacts, &broad_phase.has_neighbors, damping, scene, step, schedule.h);
        let loads = ContactStats { load: contacts.stats().load, ..ContactStats::default() };
        substeps.observe(loads, demand, &scene.model.settings, scene.seconds, h);
        h
    }

    /// Readies all for substeps of a new length, with a solve at the present positions.
    fn start_substeps(&mut self, scene: &mut Scene, kind: WarmStart, substep: &Substep) -> Result<()> {
        self.substeps.h = Some(substep.h);
        self.upkeep().warm_start(scene, kind, substep);
        self.rigid.warm_start(&mut self.bodies, &self.contacts, scene, kind.share(), substep);
        self.update_lists(scene, substep)?;
        self.apply_forces(scene, kind.share(), substep);
        self.solve_constraints(scene, Iteration::Repeat, substep)
    }

    /// Acts on what a solve has shown, before the bodies move: wakes what is about to be touched, and changes the
    /// substep if that is needed.
    fn prepare_next_substep(&mut self, scene: &mut Scene, pace: &mut Pace) -> Result<()> {
        loop {
            while pace.schedule.left() > 0 && self.upkeep().wake_touched(scene, &pace.substep) {
                pace.demand.at_once = pace.demand.at_once.max(substeps::field_rate(&self.bodies, scene.model));
                self.solve_constraints(scene, Iteration::Repeat, &pace.substep)?;
            }
            let settings = &scene.model.settings;
            pace.stats = self.contacts.stats().with(self.rigid.stats);
            let rates = [self.fluids.rate, self.air.rate, self.tethers.rate, self.hinges.rate];
            let truss_rates = self.constraints.springs.truss_rates().map(|(_, rate)| rate);
            pace.stats.motion_rate = truss_rates.chain(rates).fold(pace.stats.motion_rate, f32::max);
            pace.is_capped |= self.substeps.observe(pace.stats, pace.demand, settings, scene.seconds, pace.substep.h);
            let Some(schedule) = self.substeps.revise(&pace.schedule, settings, scene.seconds) else { return Ok(()) };
            let stretch = schedule.h / pace.substep.h;
            pace.schedule = schedule;
            pace.substep.h = schedule.h;
            pace.substep.firmness = 1.0;
            self.start_substeps(scene, WarmStart::Resize { stretch }, &pace.substep)?;
        }
    }

    /// Moves the bodies and the obstacles on by a substep.
    fn integrate(&mut self, scene: &mut Scene, Pace { schedule, substep, .. }: &mut Pace) {
        if self.bodies.images.is_some() {
            let Contacts { pairs, virial, .. } = &mut self.contacts;
            pairs.add_virial(&self.bodies, virial, substep);
            self.constraints.springs.add_virial(&self.bodies, virial);
        }
        schedule.advance();
        substep.now = schedule.now();
        self.bodies.images = substep.images();
        if substep.is_sheared() {
            self.contacts.pairs.slide(substep.h);
            self.constraints.springs.slide(substep.h);
        }
        if schedule.left() == 0 {
            self.bodies.note_velocities(substep);
        }
        scene.scenery.move_to(scene.model, if schedule.left() == 0 { scene.end } else { substep.time() });
        self.hinges.integrate(&self.bodies, substep.h);
        self.bodies.integrate(substep);
        self.rigid.integrate(&mut self.bodies, &self.contacts, scene, schedule.left() == 0, substep);
        if schedule.taken + schedule.left() > MANY_SUBSTEPS && schedule.taken.is_multiple_of(RESUM_INTERVAL) {
            self.upkeep().warm_start(scene, WarmStart::Again, substep);
        }
    }

    fn relieve_overlap(&mut self, scene: &mut Scene, Pace { stats, substep, .. }: &Pace) {
        self.hinges.relieve(&mut self.bodies, &mut self.rigid.clumps, substep);
        if stats.misfit > RELIEF_ONSET * substep.step.overlap_target || self.constraints.needs_relief() {
            self.upkeep().relieve(scene, substep);
            self.substeps.has_relieved = true;
        }
    }

    /// Applies `share` of a substep of the forces that have no warm start.
    fn apply_forces(&mut self, scene: &mut Scene, share: f32, substep: &Substep) {
        self.bodies.reset_drags();
        self.constraints.apply_forces(&mut self.bodies, scene.model, share, substep);
        if substep.step.has_cohesion {
            cohesion::apply_forces(&mut self.bodies, &mut self.contacts, &mut self.rigid, scene, share, substep);
        }
        self.fluids.apply_forces(&mut self.bodies, scene.model, share, substep);
        self.air.apply_forces(&mut self.bodies, scene.model, share, substep);
        self.couples.apply_forces(&mut self.bodies, &mut self.contacts, &self.broad_phase.filter, scene.model, share);
        self.tethers.apply_forces(&mut self.bodies, &mut self.rigid, scene, share, substep);
        self.hinges.apply_forces(&mut self.bodies, share, substep);
    }

    /// Damps the long waves, and lets the rate of substeps follow slow changes.
    fn end_cycle(&mut self, scene: &mut Scene, pace: &mut Pace) {
        self.rigid.damp(&mut self.bodies, &mut self.contacts, scene, &pace.substep);
        self.rigid.weigh_recoils(&self.bodies, &mut self.contacts);
        let trusses = &mut self.constraints.springs.trusses;
        if self.damping.apply(&mut self.bodies, &mut self.contacts, trusses, scene, &pace.substep).has_released {
            self.upkeep().warm_start(scene, WarmStart::Again, &pace.substep);
        }
        self.rigid.recoil(&self.bodies, &self.contacts, scene);
        if !std::mem::take(&mut self.substeps.has_relieved) {
            self.bodies.forget_reliefs();
        }
        if !scene.model.attractors.is_empty() {
            self.bodies.measure_field(scene.model);
            pace.demand = Demand::of(&self.bodies, &self.constraints, scene.model, &pace.substep.step);
        }
        self.substeps.end_cycle(pace.stats, &scene.model.settings);
    }

    /// Makes sure that the lists hold whatever may touch in the next substep.
    fn update_lists(&mut self, scene: &mut Scene, substep: &Substep) -> Result<()> {
        let is_fresh = substep.now == 0.0 && self.broad_phase.list.policy.age == 0;
        let is_overrun = self.bodies.is_any_margin_exceeded()
            && !is_fresh
            && self.broad_phase.is_overrun(&self.bodies, self.contacts.pairs.batch_count(), substep);
        if is_overrun || self.broad_phase.list.runs_out(substep) {
            self.check_finite(scene)?;
            let cause = if is_overrun { RebuildCause::Overrun } else { RebuildCause::Expired };
            self.broad_phase.list.policy.adapt(self.bodies.len(), cause);
            let horizon = Horizon::of(scene.seconds, substep.now, substep.h);
            self.upkeep().rebuild(scene, Edits::Motion, horizon, &substep.step)?;
            self.upkeep().warm_start(scene, WarmStart::Again, substep);
        }
        if self.bodies.is_any_margin_exceeded() {
            self.upkeep().grow_exceeded_margins(scene, substep)?;
        }
        self.upkeep().keep_mechanisms_listed(substep.look_ahead(), scene, substep);
        Ok(())
    }

    /// One Gauss-Seidel pass. Obstacles come last, so that nothing can push a ball through them.
    fn solve_constraints(&mut self, scene: &mut Scene, iteration: Iteration, substep: &Substep) -> Result<()> {
        debug_assert!(self.bodies.is_warm(), "a warm start must follow a rebuild or a waking");
        let goes_on = substep.now + 0.5 * substep.h < scene.seconds;
        self.constraints.solve(&mut self.bodies, scene, substep);
        if goes_on {
            for number in 0..self.constraints.springs.jerked.len() {
                let body = self.constraints.springs.jerked[number];
                self.upkeep().keep_within_margin(body, substep.look_ahead(), scene, substep)?;
            }
        }
        self.contacts.pairs.solve(&mut self.bodies, substep);
        self.contacts.faces.solve(&mut self.bodies, substep);
        self.couples.solve_balls(&mut self.bodies, &self.contacts, &self.broad_phase.filter, scene.model);
        self.constraints.solve_trusses(&mut self.bodies, scene, iteration, substep);
        self.contacts.edges.solve(&mut self.bodies, scene, iteration, substep);
        self.rigid.solve_pairs(&mut self.bodies, &mut self.contacts, substep);
        // Contacts may have passed a jerk on to any ball, and the obstacles in its way must be listed.
        let has_jerked = self.contacts.faces.has_jerked || self.contacts.edges.has_jerked;
        if goes_on && (has_jerked || !self.constraints.springs.jerked.is_empty()) {
            self.bodies.check_margins(substep);
            self.upkeep().grow_exceeded_margins(scene, substep)?;
        }
        self.contacts.obstacles.solve(&mut self.bodies, &self.broad_phase.has_neighbors, scene, iteration, substep);
        self.rigid.solve_obstacles(&mut self.bodies, &mut self.contacts, scene, substep);
        self.couples.solve_walls(&mut self.bodies, &self.contacts, &self.broad_phase.filter, scene.model, substep.h);
        self.constraints.springs.answer_contacts(&self.bodies, substep);
        if substep.step.reports_impacts {
            self.contacts.report_landings(&self.bodies, scene, substep);
        }
        Ok(())
    }

    /// Writes the step's results to the model, and lets what is quiet sleep.
    fn write_model(
        &mut self,
        scene: &mut Scene,
        Pace { schedule, substep, stats, is_capped, .. }: &Pace,
    ) -> Result<StepReport> {
        self.check_finite(scene)?;
        // This check is a second search, so it looks at one step in many.
        debug_assert!(
            scene.model.frame % 16 != 1
                || self.broad_phase.is_complete(&self.contacts.pairs, &self.bodies, scene.model, substep),
            "the neighbour list holds every pair that overlaps"
        );
        self.contacts.report_loads(&self.bodies, scene);
        self.constraints.finish_step(&self.bodies, scene, substep.h);
        self.rigid.finish_step(scene);
        self.hinges.finish_step(scene.model);
        islands::write_bodies(&mut self.bodies, scene);
        self.contacts.virial.report(scene.model, scene.seconds);
        if (scene.model.frame + 1).is_multiple_of(ZONING_INTERVAL) || Islands::is_due(scene.model, schedule.taken) {
            substeps::note_contact_rates(&self.bodies, &self.contacts, &self.constraints, scene.model, substep.h);
        }
        self.upkeep().update_sleep(scene.model, schedule.taken, substep.h);
        self.broad_phase.list.policy.age = self.broad_phase.list.policy.age.saturating_add(1);

        let springs = self.constraints.springs.demand(scene.model, substep.h);
        let most = substeps::most(&scene.model.settings);
        let mut truss_rates = self.constraints.springs.truss_rates();
        let is_overloaded =
            springs.softened > 0 && truss_rates.any(|(_, rate)| substeps::count(rate, scene.seconds) > most);
        Ok(StepReport {
            substeps: schedule.taken,
            overlap: stats.overlap,
            capped: *is_capped || is_overloaded,
            rigid_springs: springs.rigid,
            softened_springs: springs.softened + self.constraints.bends.softened(substep.h),
            sleeping: self.islands.sleeper_count - self.islands.border.roused_count,
            rescued: 0,
        })
    }

    fn check_finite(&self, scene: &Scene) -> Result<()> {
        self.bodies.first_diverged().map_or(Ok(()), |ball| Err(Error::Diverged { frame: scene.model.frame + 1, ball }))
    }

    fn split(&mut self) -> (Upkeep<'_, D>, &mut Impacts<D>) {
        let Self { bodies, broad_phase, contacts, constraints, couples, rigid, islands, impacts, .. } = self;
        (Upkeep { bodies, broad_phase, contacts, constraints, couples, rigid, islands }, impacts)
    }

    fn upkeep(&mut self) -> Upkeep<'_, D> {
        self.split().0
    }
}
