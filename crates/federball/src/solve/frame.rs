//! One step of the robust method.
//!
//! A substep moves the balls, with impacts on the way, and then kicks them with all forces. The velocities in between
//! belong to the middle of a substep, so a step begins with half a kick and reports the mean around its last one.

use super::grab::Pull;
use super::pace::{Need, Pace};
use super::sleep::{restfulness, upright};
use super::swarm::{ANCHOR_ROW, ASLEEP, AWAKE, Motion, PINNED};
use super::{Crew, Scene, Solver, Tick};
use crate::math::{Real, Vec3, Vector};
use crate::model::ball::Sleep;
use crate::{BallId, Error, Result, StepReport, limits};

/// Balls that bounce at least this well have their landings resolved as impacts.
const BOUNCY: f32 = 0.9;
/// In very short substeps the changes to a fast ball's warm start are lost to rounding. Its force would then lag, which
/// adds energy, so the warm start is summed afresh now and then.
const MANY_SUBSTEPS: u32 = 128;
const RESUM_EVERY: u32 = 16;

impl<const D: usize> Solver<D> {
    pub(super) fn step(&mut self, scene: &mut Scene, is_edited: bool, crew: Crew) -> Result<StepReport> {
        if !is_edited && is_at_rest(scene) {
            return Ok(StepReport { substeps: 0, capped: false, ..self.report });
        }
        let mut tick = self.begin(scene, is_edited, crew)?;
        for substep in 1..=self.report.substeps {
            let is_last = substep == self.report.substeps;
            self.resolve_impacts(scene, tick)?;
            if is_last {
                self.swarm.note_velocities(tick);
            }
            tick.now = substep as f32 * tick.h;
            scene.scenery.move_to(scene.model, if is_last { scene.end } else { tick.time() });
            let is_outrun = self.swarm.drift(tick);
            if !is_last {
                self.keep_lists_whole(scene, is_outrun, tick)?;
            }
            if self.report.substeps > MANY_SUBSTEPS && substep % RESUM_EVERY == 0 && !is_last {
                self.warm_start(scene, None, tick);
            }
            self.apply_forces(scene, 1.0, tick);
            self.kick(scene, tick)?;
            if !is_last && self.wake_touched(scene, tick) {
                self.kick(scene, Tick { is_repeat: true, ..tick })?;
            }
        }
        self.finish(scene, tick)
    }

    fn begin(&mut self, scene: &mut Scene, is_edited: bool, crew: Crew) -> Result<Tick> {
        let (mut tick, settings) = (Tick::new(scene.model, crew), scene.model.settings);
        let limit = Pace::ringing_limit(&settings, scene.seconds);
        let is_edited = is_edited
            | (std::mem::replace(&mut self.pace.ringing_limit, limit) != limit && !scene.model.springs.is_empty());
        scene.model.obstacles.items.iter_mut().for_each(|placed| placed.load = [Vec3::ZERO; 2]);
        scene.scenery.move_to(scene.model, scene.model.time);
        if is_edited || scene.model.balls.is_touched {
            self.sleepers =
                scene.model.balls.table.items.iter().filter(|ball| ball.sleep != Sleep::Awake && !ball.pinned).count();
        }
        if std::mem::take(&mut scene.model.balls.is_touched) && !is_edited {
            self.swarm.read(scene.model);
        }
        if is_edited || self.is_plan_spent(scene.seconds) {
            self.plan.policy.learn(scene.model.balls.len(), false);
            self.search(scene, is_edited, scene.seconds, tick)?;
        } else {
            self.plan.publish(&mut self.swarm);
        }
        if is_edited {
            self.springs.mark_rigid(scene.model);
        }
        self.wake_roused(scene.model);
        self.grip = scene.model.grab.map(|grab| Pull::on(scene.model, scene.model.index_of(grab.ball)));

        (self.report.substeps, self.report.capped) = self.pace.choose(&settings, scene.seconds, self.need(scene));
        (tick.h, tick.has_drag) = (scene.seconds / self.report.substeps as f32, self.springs.has_drag);
        (tick.wedged_grip, tick.softness) = (self.pace.wedge.grip(), self.swarm.softness);
        tick.is_undisturbed = is_undisturbed(scene);
        let last = std::mem::replace(&mut self.pace.h, tick.h);
        self.springs.read(scene.model, tick);
        self.warm_start(scene, Some(if last > 0.0 { tick.h / last } else { 1.0 }), tick);

        self.keep_lists_whole(scene, true, tick)?;
        self.apply_forces(scene, 0.5, tick);
        self.kick(scene, Tick { is_repeat: true, ..tick })?;
        if self.wake_touched(scene, tick) {
            self.kick(scene, Tick { is_repeat: true, ..tick })?;
        }
        Ok(tick)
    }

    fn is_plan_spent(&self, seconds: f32) -> bool {
        let is_fast = |place: u32| {
            let (way, travel) = (&self.plan.ways[place as usize], self.swarm.motion(place).velocity * seconds);
            self.has_company[place as usize]
                && (travel.length_squared() > 4.0 * way.radius * way.radius || way.is_vast())
        };
        let policy = &self.plan.policy;
        policy.is_brief || policy.is_loose() || self.is_worn(0, 1) || (0..self.swarm.len() as u32).any(is_fast)
    }

    fn need(&self, scene: &Scene) -> Need {
        let (mut speed_squared, mut smallest) = (0.0f32, f32::INFINITY);
        for place in (0..self.swarm.len() as u32).filter(|&place| self.has_company[place as usize]) {
            let (motion, radius) = (self.swarm.motion(place), self.swarm.radius(place));
            if self.swarm.surface(place).restitution < BOUNCY && motion.state != PINNED {
                speed_squared = speed_squared.at_least(motion.velocity.length_squared() / (radius * radius));
                smallest = smallest.at_most(radius);
            }
        }
        let moving_walls =
            self.walls.contacts.iter().filter(|contact| contact.is_moving && contact.surface.restitution < BOUNCY);
        let pushing = moving_walls.map(|contact| {
            contact.velocity(&self.swarm, scene, 0.0).dot(contact.normal).abs() / self.swarm.radius(contact.ball)
        });
        let springs = self.springs.demand(scene.model, self.pace.h);
        let (at_once, speed) = (
            springs.at_once.max(self.soft.rate.min(self.pace.ringing_limit)),
            pushing.fold(speed_squared.sqrt(), f32::max),
        );
        Need { at_once, in_time: springs.in_time, speed, own_sag: scene.model.gravity.length() / smallest }
    }

    /// Sums the impulses of all contacts and springs afresh, to be applied again with each substep. At the start of a
    /// step it is given how much longer the substep has become, and adds half a kick.
    pub(super) fn warm_start(&mut self, scene: &Scene, start: Option<f32>, tick: Tick) {
        let stretch = start.unwrap_or(1.0);
        self.springs.prepare(&self.swarm, start.is_some(), tick);
        self.swarm.set_velocities_aside(tick);
        self.springs.warm_start(&mut self.swarm, tick);
        self.pairs.warm_start(&mut self.swarm, stretch, tick);
        self.skins.warm_start(&mut self.swarm, stretch);
        self.walls.warm_start(&mut self.swarm, scene, stretch, tick);
        self.swarm.recombine(tick, if start.is_some() { 0.5 } else { 0.0 });
    }

    /// Makes sure that the lists hold whatever may touch in the next substep.
    fn keep_lists_whole(&mut self, scene: &mut Scene, is_outrun: bool, tick: Tick) -> Result<()> {
        let is_fresh = tick.now == 0.0 && self.plan.policy.age == 0;
        let is_overrun = is_outrun && !is_fresh && self.is_overrun(tick);
        if is_overrun || self.plan.runs_out(tick) {
            self.check_finite(scene)?;
            self.plan.policy.learn(self.swarm.len(), is_overrun && self.plan.policy.age < 4);
            self.search(scene, false, scene.seconds - tick.now, tick)?;
            self.warm_start(scene, None, tick);
        }
        if is_outrun { self.enlarge_outrunners(scene, tick) } else { Ok(()) }
    }

    /// Applies the `share` of a kick of all that is not gravity, a spring or a contact.
    fn apply_forces(&mut self, scene: &Scene, share: f32, tick: Tick) {
        let (model, swarm, seconds) = (&*scene.model, &mut self.swarm, share * tick.h);
        for place in (0..swarm.len() as u32).take_while(|_| !model.attractors.is_empty()) {
            swarm.jolt(place, model.attraction(swarm.position(place).resize()).resize() * seconds, Vector::ZERO);
        }
        for &(ball, force) in &model.forces {
            swarm.push(swarm.places[model.index_of(ball)], force.resize() * seconds);
        }
        self.soft.inflate(swarm, model, seconds);
        self.springs.stabilize(swarm, model, seconds, tick);
        if let Some((grab, pull)) = model.grab.zip(self.grip) {
            let place = swarm.places[model.index_of(grab.ball)];
            let (motion, away) = (swarm.motion(place), swarm.anchor(place) - grab.target.resize());
            swarm.push(place, pull.impulse(away + motion.shift, motion.velocity, tick.h) * share);
        }
    }

    /// One pass over springs and contacts. Walls come last, so that nothing can push a ball through them.
    fn kick(&mut self, scene: &mut Scene, tick: Tick) -> Result<()> {
        self.springs.kick(&mut self.swarm, scene, tick, |body| self.soft.mark_strained(body));
        self.soft.unfold(&mut self.swarm, tick.h);
        let goes_on = tick.now + 0.5 * tick.h < scene.seconds;
        for number in (0..self.springs.jerked.len()).filter(|_| goes_on) {
            self.keep_within_margin(self.springs.jerked[number], tick.look_ahead(), scene, tick)?;
        }
        self.pairs.kick(&mut self.swarm.records, tick);
        let is_violent = self.skins.kick(&mut self.swarm, tick) || !self.springs.jerked.is_empty();
        // Contacts may have passed a jerk on to any ball, and the walls in its way must be listed.
        if is_violent && goes_on && self.swarm.watch_margins(tick) {
            self.enlarge_outrunners(scene, tick)?;
        }
        self.walls.kick(&mut self.swarm, scene, tick);
        if tick.notes_landings {
            self.report_landings(scene, tick);
        }
        Ok(())
    }

    fn check_finite(&self, scene: &Scene) -> Result<()> {
        let is_lost = |&place: &u32| {
            !limits::holds(self.swarm.position(place))
                || !limits::holds(self.swarm.motion(place).velocity + self.swarm.motion(place).rim)
        };
        match (0..self.swarm.len() as u32).filter(is_lost).map(|place| self.swarm.ids[place as usize]).min() {
            Some(id) => Err(Error::Diverged { frame: scene.model.frame + 1, ball: BallId(id) }),
            None => Ok(()),
        }
    }

    fn finish(&mut self, scene: &mut Scene, tick: Tick) -> Result<StepReport> {
        self.check_finite(scene)?;
        let survey = self.pairs.survey(scene.seconds, tick).with(self.walls.survey(&self.swarm, scene, tick));
        let survey = survey.with(self.skins.survey(&self.swarm, scene.seconds, tick));
        self.walls.hand_over_loads(&self.swarm, scene);
        self.springs.write(&self.swarm, scene, tick.h);
        self.write_balls(scene, tick);
        self.fall_asleep(scene.model, scene.end);
        (self.pace.sag, self.pace.overlap) = (survey.sag, survey.overlap);
        self.plan.policy.age = self.plan.policy.age.saturating_add(1);
        let springs = self.springs.demand(scene.model, tick.h);
        let (rigid_springs, softened_springs) = (springs.rigid, springs.softened);
        self.report = StepReport {
            overlap: survey.overlap,
            rigid_springs,
            softened_springs,
            sleeping: self.sleepers,
            ..self.report
        };
        Ok(self.report)
    }

    /// Writes the balls to the model, and leaves them here as [`Swarm::read`](super::swarm::Swarm::read) would find them.
    fn write_balls(&mut self, scene: &mut Scene, tick: Tick) {
        // What has decayed to nothing becomes zero, since subnormal numbers are slow.
        let flushed = |vector: Vector<f32, D>| Vector(vector.0.map(|part| part.only(part.abs() > 1e-18)));
        let (balls, upright) = (&mut scene.model.balls, upright(tick.gravity));
        for place in 0..self.swarm.len() as u32 {
            let (index, motion, radius) =
                (self.swarm.indices[place as usize] as usize, self.swarm.motion(place), self.swarm.radius(place));
            let details = &mut balls.table.items[index];
            if motion.state != AWAKE {
                details.sleep = if motion.state == ASLEEP { Sleep::Asleep } else { Sleep::Awake };
                continue;
            }
            let ([velocity, rim], anchor) = (self.swarm.before[place as usize], self.swarm.anchor(place));
            let (velocity, rim) = (flushed((velocity + motion.velocity) * 0.5), flushed((rim + motion.rim) * 0.5));
            let position = anchor + motion.shift;
            if scene.model.settings.sleep {
                let rolling = rim.axial().across(upright).length_squared();
                let speeds = [balls.velocities.get(index).length_squared(), velocity.length_squared()];
                let rest = restfulness(speeds, rolling, radius, tick.pull, scene.seconds);
                details.quiet_seconds =
                    (details.quiet_seconds + rest * scene.seconds).only(rest > 0.0 && details.sleep == Sleep::Awake);
            }
            let (shift, spin) = (flushed(motion.shift - (position - anchor)), rim * (1.0 / radius).only(radius > 0.0));
            (details.sleep, details.residual) = (Sleep::Awake, shift.resize());
            balls.positions.set(index, position.resize());
            balls.velocities.set(index, velocity.resize());
            balls.spins.set(index, spin.axial());
            self.swarm.set_motion(place, Motion { velocity, rim: spin * radius, shift, ..motion });
            self.swarm.facts[place as usize][ANCHOR_ROW] = position.to_row(radius);
        }
    }
}

fn is_undisturbed(Scene { model, scenery, .. }: &Scene) -> bool {
    scenery.moving.is_empty() && model.grab.is_none() && model.attractors.is_empty() && model.forces.is_empty()
}

fn is_at_rest(scene: &Scene) -> bool {
    scene.scenery.moving.is_empty()
        && scene.model.balls.table.items.iter().all(|ball| ball.pinned || ball.sleep == Sleep::Asleep)
}
