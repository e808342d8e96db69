//! The robust method: its parts, and the step that calls them.
//!
//! A substep moves the bodies, with impacts on the way, and then solves all constraints once at the new positions. The
//! velocities in between belong to the middle of a substep (leapfrog), so a step begins with half a substep's impulses
//! and reports the mean around its last solve.

mod bodies;
mod broad_phase;
mod constraints;
mod contacts;
mod context;
#[cfg(feature = "threads")]
mod governor;
mod graph;
mod impacts;
mod islands;
mod robust;
mod substeps;
mod threads;
mod transfer;
pub(crate) mod tuning;
mod upkeep;
mod wedge;

use self::bodies::SolverBodies;
use self::broad_phase::{BroadPhase, Horizon, RebuildCause};
use self::constraints::Constraints;
pub(crate) use self::constraints::GrabSpring;
use self::contacts::Contacts;
pub(crate) use self::context::{Edits, Scene};
use self::context::{Iteration, StepContext, Substep, WarmStart};
use self::impacts::Impacts;
use self::islands::{Islands, Links};
pub(crate) use self::robust::Robust;
use self::substeps::{Need, SubstepController};
use self::threads::Executor;
pub use self::threads::SimdLimit;
pub(crate) use self::threads::Workers;
pub(crate) use self::transfer::handover;
#[cfg(feature = "snapshots")]
pub(crate) use self::transfer::snapshot::Saved;
use self::tuning::{MANY_SUBSTEPS, RESUM_INTERVAL};
use self::upkeep::Upkeep;
use crate::math::Vec3;
use crate::model::ball::Sleep;
use crate::{Error, Result, StepReport};

#[derive(Clone, Default)]
pub(crate) struct Solver<const D: usize> {
    bodies: SolverBodies<D>,
    broad_phase: BroadPhase<D>,
    contacts: Contacts<D>,
    constraints: Constraints<D>,
    impacts: Impacts<D>,
    islands: Islands,
    substeps: SubstepController,
    report: StepReport,
}

impl<const D: usize> Solver<D> {
    fn step(&mut self, scene: &mut Scene, edits: Edits, executor: Executor) -> Result<StepReport> {
        if edits == Edits::Motion && is_all_asleep(scene) {
            return Ok(StepReport { substeps: 0, capped: false, ..self.report });
        }
        let step = StepContext::new(scene.model, executor);
        self.read_model(scene, edits, &step)?;
        let mut substep = self.begin_substeps(scene, step)?;
        let count = self.report.substeps;
        for number in 1..=count {
            let is_last = number == count;
            let (mut upkeep, impacts) = self.split();
            impacts.resolve(&mut upkeep, scene, &substep)?;

            if is_last {
                self.bodies.note_velocities(&substep);
            }
            substep.now = number as f32 * substep.h;
            scene.scenery.move_to(scene.model, if is_last { scene.end } else { substep.time() });
            self.bodies.integrate(&substep);

            if !is_last {
                self.update_lists(scene, &substep)?;
                if count > MANY_SUBSTEPS && number % RESUM_INTERVAL == 0 {
                    self.upkeep().warm_start(scene, WarmStart::Again, &substep);
                }
            }

            self.constraints.apply_forces(&mut self.bodies, scene.model, 1.0, &substep);
            self.solve_constraints(scene, Iteration::First, &substep)?;
            if !is_last && self.upkeep().wake_touched(scene, &substep) {
                self.solve_constraints(scene, Iteration::Repeat, &substep)?;
            }
        }
        self.write_model(scene, &substep)
    }

    /// Brings the bodies and the lists up to date with the model.
    fn read_model(&mut self, scene: &mut Scene, mut edits: Edits, step: &StepContext) -> Result<()> {
        let ringing_limit = constraints::ringing_limit(&scene.model.settings, scene.seconds);
        if self.constraints.springs.set_ringing_limit(ringing_limit) && !scene.model.springs.is_empty() {
            edits = Edits::Structure;
        }
        scene.model.obstacles.items.iter_mut().for_each(|placed| placed.load = [Vec3::ZERO; 2]);
        scene.scenery.move_to(scene.model, scene.model.time);
        let is_touched = std::mem::take(&mut scene.model.balls.is_touched);
        if is_touched || edits == Edits::Structure {
            self.islands.count_sleepers(scene.model);
        }
        if is_touched && edits == Edits::Motion {
            self.bodies.read(scene.model);
        }

        let batches = self.contacts.pairs.batch_count();
        if edits == Edits::Structure || self.broad_phase.needs_rebuild(&self.bodies, batches, scene.seconds) {
            self.broad_phase.list.policy.adapt(scene.model.balls.len(), RebuildCause::Expired);
            let horizon = self.horizon(scene, 0.0);
            self.upkeep().rebuild(scene, edits, horizon, step)?;
        } else {
            self.broad_phase.list.publish(&mut self.bodies);
        }
        if edits == Edits::Structure {
            self.constraints.springs.mark_rigid(scene.model);
        }
        let links = Links { contacts: &self.contacts, constraints: &self.constraints, model: scene.model };
        self.islands.wake_roused(&mut self.bodies, links);
        Ok(())
    }

    /// Chooses the substep, and brings the velocities to its middle.
    fn begin_substeps(&mut self, scene: &mut Scene, step: StepContext) -> Result<Substep> {
        let need = Need::of(&self.bodies, &self.broad_phase, &self.contacts, &self.constraints, scene, self.substeps.h);
        (self.report.substeps, self.report.capped) = self.substeps.choose(&scene.model.settings, scene.seconds, need);
        let Scene { model, scenery, .. } = scene;
        let substep = Substep {
            step,
            h: scene.seconds / self.report.substeps as f32,
            now: 0.0,
            wedged_grip: self.substeps.wedge.grip(),
            softness: self.bodies.softness,
            is_undisturbed: scenery.moving.is_empty()
                && model.grab.is_none()
                && model.attractors.is_empty()
                && model.forces.is_empty(),
        };
        let last = std::mem::replace(&mut self.substeps.h, substep.h);
        let start = WarmStart::Step { stretch: if last > 0.0 { substep.h / last } else { 1.0 } };
        self.constraints.begin_step(scene.model, &substep);
        self.upkeep().warm_start(scene, start, &substep);

        self.update_lists(scene, &substep)?;
        self.constraints.apply_forces(&mut self.bodies, scene.model, start.share(), &substep);
        self.solve_constraints(scene, Iteration::Repeat, &substep)?;
        if self.upkeep().wake_touched(scene, &substep) {
            self.solve_constraints(scene, Iteration::Repeat, &substep)?;
        }
        Ok(substep)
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
            let horizon = self.horizon(scene, substep.now);
            self.upkeep().rebuild(scene, Edits::Motion, horizon, &substep.step)?;
            self.upkeep().warm_start(scene, WarmStart::Again, substep);
        }
        if self.bodies.is_any_margin_exceeded() {
            self.upkeep().grow_exceeded_margins(scene, substep)?;
        }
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
        // Contacts may have passed a jerk on to any ball, and the obstacles in its way must be listed.
        if goes_on && (self.contacts.faces.has_jerked || !self.constraints.springs.jerked.is_empty()) {
            self.bodies.check_margins(substep);
            self.upkeep().grow_exceeded_margins(scene, substep)?;
        }
        self.contacts.obstacles.solve(&mut self.bodies, scene, iteration, substep);
        if substep.step.reports_impacts {
            self.contacts.report_landings(&self.bodies, scene, substep);
        }
        Ok(())
    }

    /// Writes the step's results to the model, and lets quiet islands sleep.
    fn write_model(&mut self, scene: &mut Scene, substep: &Substep) -> Result<StepReport> {
        self.check_finite(scene)?;
        // This check is a second search, so it looks at one step in many.
        debug_assert!(
            scene.model.frame % 16 != 1
                || self.broad_phase.is_complete(&self.contacts.pairs, &self.bodies, scene.model, substep),
            "the neighbour list holds every pair that overlaps"
        );
        let stats = self.contacts.finish_step(&self.bodies, scene, substep);
        self.constraints.finish_step(&self.bodies, scene, substep.h);
        islands::write_bodies(&mut self.bodies, scene, &substep.step);
        self.islands.fall_asleep(&self.bodies, &self.contacts, &self.constraints, scene);
        self.substeps.sag = stats.sag;
        self.substeps.overlap = stats.overlap;
        self.broad_phase.list.policy.age = self.broad_phase.list.policy.age.saturating_add(1);

        let springs = self.constraints.springs.demand(scene.model, substep.h);
        self.report.overlap = stats.overlap;
        self.report.rigid_springs = springs.rigid;
        self.report.softened_springs = springs.softened;
        self.report.sleeping = self.islands.sleeper_count;
        Ok(self.report)
    }

    fn check_finite(&self, scene: &Scene) -> Result<()> {
        self.bodies.first_diverged().map_or(Ok(()), |ball| Err(Error::Diverged { frame: scene.model.frame + 1, ball }))
    }

    /// The rest of the step, from `now` on.
    fn horizon(&self, scene: &Scene, now: f32) -> Horizon {
        let remaining = scene.seconds - now;
        let longest_substep = self.substeps.longest_substep(&scene.model.settings, scene.seconds).min(remaining);
        Horizon { now, remaining, longest_substep }
    }

    fn split(&mut self) -> (Upkeep<'_, D>, &mut Impacts<D>) {
        let Self { bodies, broad_phase, contacts, constraints, islands, impacts, .. } = self;
        (Upkeep { bodies, broad_phase, contacts, constraints, islands }, impacts)
    }

    fn upkeep(&mut self) -> Upkeep<'_, D> {
        self.split().0
    }
}

fn is_all_asleep(scene: &Scene) -> bool {
    scene.scenery.moving.is_empty()
        && scene.model.balls.table.items.iter().all(|ball| ball.pinned || ball.sleep == Sleep::Asleep)
}
