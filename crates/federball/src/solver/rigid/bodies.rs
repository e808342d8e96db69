//! Clumps and mechanisms together, and their part in each stage of a step.

use super::mechanism::Loads;
use super::{Clumps, Mechanism};
use crate::laws::contact::CachedContact;
use crate::math::Spin;
use crate::model::Model;
use crate::solver::bodies::SolverBodies;
use crate::solver::contacts::{ContactStats, Contacts, ObstacleContact};
use crate::solver::context::{Scene, Substep};
use crate::solver::graph::Slot;

#[derive(Clone, Default)]
pub(in crate::solver) struct RigidBodies {
    pub clumps: Clumps,
    /// In the order of their obstacles.
    pub mechanisms: Vec<Mechanism>,
    /// The pairs that have a ball of a clump.
    pub(super) pairs: Vec<Slot>,
    /// Those of them that were loaded in this solve, and have no lone ball that is awake.
    pub(super) stacked: Vec<Slot>,
    /// How many pairs of the overflow have been looked at for that.
    pub(super) known_overflow: usize,
    /// The worst of the last solve.
    pub stats: ContactStats,
}

impl RigidBodies {
    pub fn is_empty(&self) -> bool {
        self.clumps.is_empty() && self.mechanisms.is_empty()
    }

    /// Reads the model anew, after an edit.
    pub fn load(&mut self, model: &Model) {
        self.clumps.load(model);
    }

    /// Follows a new list of pairs.
    pub fn rebuild<const D: usize>(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>) {
        self.pairs.clear();
        self.known_overflow = contacts.pairs.overflow_slots.len();
        if !self.clumps.is_empty() {
            let has_member =
                |(_, pair): &(Slot, [_; 2])| pair.iter().any(|&body| self.clumps.of(body, bodies).is_some());
            self.pairs.extend(contacts.pairs.slots().filter(has_member).map(|(slot, _)| slot));
        }
    }

    pub fn begin_step<const D: usize>(&mut self, bodies: &SolverBodies<D>, scene: &Scene) {
        self.stats = ContactStats::default();
        self.clumps.all.iter_mut().for_each(|clump| clump.read(bodies));
        self.mechanisms.clear();
        self.mechanisms.extend(scene.scenery.moving.iter().filter_map(|&number| Mechanism::new(number, scene.model)));
    }

    /// The place among the mechanisms of the obstacle at a place.
    #[inline]
    pub fn mechanism_of(&self, obstacle: u32) -> Option<usize> {
        self.mechanisms.binary_search_by_key(&obstacle, |mechanism| mechanism.obstacle).ok()
    }

    /// Follows a warm start that has given the bodies `share` of a substep's impulses.
    pub fn warm_start<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &Contacts<D>,
        scene: &mut Scene,
        share: f32,
        substep: &Substep,
    ) {
        self.clumps.gather(bodies);
        self.clumps.scatter(bodies);
        self.begin_substep(bodies, contacts, scene, share, substep);
    }

    /// Follows the bodies, which have been moved on by a substep.
    pub fn integrate<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &Contacts<D>,
        scene: &mut Scene,
        ends_step: bool,
        substep: &Substep,
    ) {
        self.clumps.for_each(bodies, |clump, bodies| clump.integrate(bodies, substep.h, ends_step));
        for mechanism in &mut self.mechanisms {
            mechanism.shift(mechanism.speed * f64::from(substep.h));
            mechanism.publish(scene);
        }
        self.begin_substep(bodies, contacts, scene, 1.0, substep);
    }

    fn begin_substep<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &Contacts<D>,
        scene: &mut Scene,
        share: f32,
        substep: &Substep,
    ) {
        if !self.clumps.is_empty() {
            bodies.check_margins(substep);
        }
        if self.mechanisms.is_empty() {
            return;
        }
        let mut loads = vec![Loads::default(); self.mechanisms.len()];
        for contact in contacts.obstacles.contacts.iter().filter(|contact| contact.cached.impulse.is_loaded()) {
            if let Some(place) = self.mechanism_of(contact.wall.obstacle) {
                let per_mass = self.mechanisms[place].share_of(&contact.cached, contact.body, bodies);
                let ball = bodies.motion(contact.body);
                let impulse = per_mass / f64::from(ball.inverse_mass);
                loads[place].warm_start += impulse;
                loads[place].of_sleepers += if ball.activity.is_asleep() { impulse.abs() } else { 0.0 };
            }
        }
        for (mechanism, loads) in self.mechanisms.iter_mut().zip(loads) {
            mechanism.begin_substep(loads, share, substep.h, scene);
            mechanism.publish(scene);
        }
    }

    /// Tells the coarse damping what it would do to the mechanisms. Contacts that give one the impulses `e·p` give it no
    /// more energy than `Σ e²·|p| · Σ|p| / 2m`, by the inequality of Cauchy and Schwarz.
    pub fn weigh_recoils<const D: usize>(&self, bodies: &SolverBodies<D>, contacts: &mut Contacts<D>) {
        if self.mechanisms.is_empty() {
            return;
        }
        let mut sums = vec![0.0; self.mechanisms.len()];
        let size = |contact: &ObstacleContact<D>| {
            let place = self.mechanism_of(contact.wall.obstacle)?;
            Some((place, self.mechanisms[place].share_of(&contact.cached, contact.body, bodies).abs()))
        };
        for contact in &contacts.obstacles.contacts {
            if let Some((place, per_mass)) = size(contact) {
                sums[place] += per_mass / f64::from(bodies.motion(contact.body).inverse_mass);
            }
        }
        for contact in &mut contacts.obstacles.contacts {
            if let Some((place, per_mass)) = size(contact) {
                contact.recoil = (per_mass * sums[place] * self.mechanisms[place].mobility()).sqrt() as f32;
                contact.extra = 0.0;
            }
        }
    }

    /// Gives the mechanisms the opposite of what the coarse damping has given to their balls.
    pub fn recoil<const D: usize>(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, scene: &mut Scene) {
        if self.mechanisms.is_empty() {
            return;
        }
        for contact in contacts.obstacles.contacts.iter().filter(|contact| contact.extra != 0.0) {
            if let Some(mechanism) = self.mechanism_of(contact.wall.obstacle).map(|place| &mut self.mechanisms[place]) {
                let own = CachedContact { rolling: Spin::ZERO, ..contact.cached };
                let mass = f64::from(contact.extra / bodies.motion(contact.body).inverse_mass);
                mechanism.push(mechanism.share_of(&own, contact.body, bodies) * mass, scene);
            }
        }
    }

    /// Makes searches cover where the mechanisms will be within `ahead` seconds. Returns whether they had to widen.
    pub fn widen_courses(&self, ahead: f32, scene: &mut Scene) -> bool {
        self.mechanisms.iter().fold(false, |has_widened, mechanism| {
            let way = [0.0, ahead].map(|seconds| mechanism.position_after(seconds));
            scene.scenery.cover(scene.model, mechanism.obstacle, way, scene.seconds) | has_widened
        })
    }

    pub fn finish_step(&mut self, scene: &mut Scene) {
        self.mechanisms.iter_mut().for_each(|mechanism| mechanism.finish_step(scene));
    }
}
