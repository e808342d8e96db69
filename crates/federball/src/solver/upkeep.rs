//! The changes that span several parts of the solver: rebuilding the lists, growing a margin, waking sleepers, and
//! the warm start that must follow. A stage that is given an [`Upkeep`] may cause any of them, and no other stage can.

use super::bodies::{BodyIndex, SolverBodies};
use super::broad_phase::{BroadPhase, Horizon};
use super::constraints::{Constraints, Couples};
use super::contacts::{ContactRef, Contacts, Other};
use super::context::{Edits, Scene, StepContext, Substep, WarmStart};
use super::islands::{Islands, Links};
use super::rigid::RigidBodies;
use crate::Result;
use crate::model::Model;

pub(super) struct Upkeep<'a, const D: usize> {
    pub bodies: &'a mut SolverBodies<D>,
    pub broad_phase: &'a mut BroadPhase<D>,
    pub contacts: &'a mut Contacts<D>,
    pub constraints: &'a mut Constraints<D>,
    pub couples: &'a mut Couples<D>,
    pub rigid: &'a mut RigidBodies,
    pub islands: &'a mut Islands,
}

impl<const D: usize> Upkeep<'_, D> {
    /// Reads all of the model anew. The lists must be built next.
    pub fn load(&mut self, model: &Model) {
        self.bodies.load(model);
        self.broad_phase.filter.read(model);
        self.contacts.faces.search.load(model, model.rope_links());
        self.contacts.edges.search.load(model);
        self.constraints.load(model);
        self.couples.load(model);
        self.rigid.load(model);
    }

    /// Makes a new neighbour list, and new lists of contacts that take over the impulses. A warm start must follow.
    pub fn rebuild(&mut self, scene: &mut Scene, edits: Edits, horizon: Horizon, step: &StepContext) -> Result<()> {
        self.contacts.report_loads(self.bodies, scene);
        self.contacts.store(self.bodies, step.executor);
        if edits == Edits::Structure {
            self.contacts.handed_over = Vec::new();
            self.load(scene.model);
        } else {
            self.constraints.store();
        }
        self.bodies.measure_field(scene.model);
        self.broad_phase.list.predict(self.bodies, horizon);
        self.broad_phase.list.policy.ends_with_step |= scene.scenery.moves_a_container(scene.model);
        scene.scenery.look_ahead(scene.model, horizon.remaining);
        self.build_lists(scene, step.start + f64::from(horizon.now), step)?;
        if edits == Edits::Structure && self.islands.sleeper_count > 0 {
            let misfits = self.contacts.misfits(self.bodies, step.overlap_target).map(|body| self.bodies.ids[body]);
            for ball in self.contacts.lost_supports().chain(misfits) {
                if let Some(index) = scene.model.balls.table.find(ball) {
                    scene.model.balls.rouse(index);
                }
            }
        }
        self.contacts.cache.clear();
        Ok(())
    }

    /// Sorts the bodies, and lists what their swept spheres bring together, at the world's `time`.
    pub fn build_lists(&mut self, scene: &Scene, time: f64, step: &StepContext) -> Result<()> {
        self.broad_phase.sort(self.bodies, scene.model);
        self.contacts.rebuild(self.bodies, self.broad_phase, scene, step.executor)?;
        self.constraints.rebuild(self.bodies, self.broad_phase.block(), scene.model, time, step.executor);
        self.couples.rebuild(self.bodies, self.contacts, scene.model);
        self.rigid.rebuild(self.bodies, self.contacts);
        Ok(())
    }

    /// Sums the impulses of all contacts and constraints afresh, to be applied again with each substep.
    pub fn warm_start(&mut self, scene: &Scene, kind: WarmStart, substep: &Substep) {
        self.constraints.prepare(self.bodies, kind, substep);
        self.bodies.begin_warm_start(substep);
        self.constraints.warm_start(self.bodies, substep);
        self.contacts.warm_start(self.bodies, scene, kind.stretch(), substep);
        self.bodies.end_warm_start(kind.share(), substep);
    }

    /// Moves overlapping bodies apart.
    pub fn relieve(&mut self, scene: &mut Scene, substep: &Substep) {
        let kept = self.rigid.begin_relief(self.bodies);
        self.constraints.relieve(self.bodies, substep);
        self.contacts.relieve(self.bodies, scene, substep);
        self.rigid.relieve_mechanisms(self.bodies, self.contacts, scene, substep);
        self.contacts.obstacles.relieve(self.bodies, scene, substep);
        self.rigid.apply_reliefs(kept, self.bodies);
        self.bodies.check_margins(substep);
    }

    /// Grows the margins that the last pass over the bodies found too small.
    pub fn grow_exceeded_margins(&mut self, scene: &Scene, substep: &Substep) -> Result<()> {
        for block in 0..self.bodies.blocks.len() {
            for body in self.bodies.take_exceeding_margins(block) {
                self.keep_within_margin(body, substep.look_ahead(), scene, substep)?;
            }
        }
        Ok(())
    }

    /// Grows a body's margin if it would exceed it within `ahead` seconds.
    pub fn keep_within_margin(&mut self, body: BodyIndex, ahead: f32, scene: &Scene, substep: &Substep) -> Result<()> {
        match self.broad_phase.margin_needed(body, ahead, self.bodies, scene.seconds, substep) {
            Some(margin) => self.contacts.grow_margin((body, margin), self.bodies, self.broad_phase, scene, substep),
            None => Ok(()),
        }
    }

    /// Lists the contacts that the mechanisms may reach within `ahead` seconds.
    pub fn keep_mechanisms_listed(&mut self, ahead: f32, scene: &mut Scene, substep: &Substep) {
        if self.rigid.widen_courses(ahead, scene) {
            let Contacts { obstacles, cache, .. } = self.contacts;
            for body in self.bodies.indices() {
                obstacles.extend(body, self.bodies, self.broad_phase, scene, cache, substep);
            }
        }
    }

    /// The place of the mechanism that a contact is with.
    pub fn mechanism_at(&self, contact: ContactRef) -> Option<usize> {
        let Other::Obstacle(ordinal) = contact.other else { return None };
        self.rigid.mechanism_of(self.contacts.with_obstacle(contact.body, ordinal).wall.obstacle)
    }

    /// Wakes these sleepers and those around them, within a step.
    pub fn wake(&mut self, touched: &[BodyIndex], scene: &Scene, substep: &Substep) {
        self.with_links(|islands, bodies, links| islands.wake(touched, bodies, links));
        self.warm_start(scene, WarmStart::Again, substep);
    }

    /// Wakes what edits and loads have disturbed, at the start of a step.
    pub fn wake_roused(&mut self, model: &Model) {
        let roused = self.islands.roused(self.bodies, model);
        if !roused.is_empty() {
            self.with_links(|islands, bodies, links| islands.wake(&roused, bodies, links));
        }
    }

    /// Lets balls sleep and be roused in the model, at the end of a step of so many substeps of length `h`.
    pub fn update_sleep(&mut self, model: &mut Model, substeps: u32, h: f32) {
        self.islands.border.weigh(self.bodies, self.contacts, model, h);
        if Islands::is_due(model, substeps) {
            self.with_links(|islands, bodies, links| islands.fall_asleep(bodies, links, model));
        }
    }

    fn with_links(&mut self, act: impl FnOnce(&mut Islands, &mut SolverBodies<D>, Links<D>)) {
        self.contacts.adjacency.update(&self.contacts.pairs, self.bodies.len());
        let links = Links { contacts: self.contacts, constraints: self.constraints, filter: &self.broad_phase.filter };
        act(self.islands, self.bodies, links);
    }

    /// Wakes the sleepers that the last solve found disturbed, and returns whether there were any.
    pub fn wake_touched(&mut self, scene: &Scene, substep: &Substep) -> bool {
        if self.islands.sleeper_count == 0 {
            return false;
        }
        let flagged = self.contacts.flagged().flat_map(|contact| contact.bodies());
        let flagged = flagged.chain(self.contacts.faces.touched_sleepers.iter().copied());
        let flagged = flagged.chain(self.contacts.edges.touched_sleepers.iter().copied());
        let touched = Vec::from_iter(flagged.filter(|&body| self.bodies.activity(body).is_asleep()));
        if !touched.is_empty() {
            self.wake(&touched, scene, substep);
        }
        !touched.is_empty()
    }
}
