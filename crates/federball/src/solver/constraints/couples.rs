//! The couples of friction on soft bodies.
//!
//! Friction acts on a ball's surface, so besides a force on its centre it gives the couple `r·n × J`. The ball of a soft
//! body has no spin to take that. So it turns the *patch* of balls around it instead, as if that were rigid, which keeps
//! the angular momentum. In return the ball shows friction the spin of its patch, so that the couple does no work of its own.

use super::patches::Patches;
use crate::BodyKind;
use crate::collide::Filter;
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::{Across, Contacts, SkinLoad};
use crate::solver::graph::Slot;
use crate::solver::tuning::UNANSWERED_TURN;

#[derive(Clone, Default)]
pub(in crate::solver) struct Couples<const D: usize> {
    /// The pairs that have a ball of a soft body, and how many of the overflow have been looked at for that.
    pairs: Vec<Slot>,
    known_overflow: usize,
    patches: Patches<D>,
}

impl<const D: usize> Couples<D> {
    /// Reads the model anew, after an edit.
    pub fn load(&mut self, model: &Model) {
        self.patches = Patches::new(model);
    }

    /// Follows a new list of pairs.
    pub fn rebuild(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, model: &Model) {
        self.pairs.clear();
        self.known_overflow = contacts.pairs.overflow_slots.len();
        if self.patches.is_needed() {
            let soft = contacts.pairs.slots().filter(|&(_, pair)| has_soft(pair, bodies, model));
            self.pairs.extend(soft.map(|(slot, _)| slot));
        }
    }

    pub fn begin_step(&mut self) {
        self.patches.clear();
    }

    /// Applies `share` of the couples of the contacts' last impulses, and all of those of the impacts since.
    pub fn apply_forces(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &mut Contacts<D>,
        filter: &Filter,
        model: &Model,
        share: f32,
    ) {
        if !self.patches.is_needed() {
            return;
        }
        self.add_of_balls(bodies, contacts, filter, model);
        self.patches.all.iter_mut().for_each(|patch| patch.of_balls = std::mem::take(&mut patch.couple));
        self.add_of_walls(bodies, contacts, filter, model);
        for patch in &mut self.patches.all {
            patch.of_walls = patch.couple;
            patch.couple = (patch.of_balls + patch.of_walls) * share + std::mem::take(&mut patch.put_off);
        }
        for (ball, angular) in contacts.impact_couples.drain(..) {
            self.patches.add(bodies.at(ball), angular, 1.0, bodies, filter, model);
        }
        self.patches.turn(bodies);
        self.patches.lend_spins(bodies);
    }

    /// Applies what the solve of the pairs and the faces has changed of theirs. If that waited for the next substep, a
    /// taut rope under a heavy load would swing up.
    pub fn solve_balls(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &Contacts<D>,
        filter: &Filter,
        model: &Model,
    ) {
        if !self.patches.is_needed() {
            return;
        }
        self.patches.all.iter_mut().for_each(|patch| patch.couple = -patch.of_balls);
        self.add_of_balls(bodies, contacts, filter, model);
        self.patches.all.iter_mut().for_each(|patch| patch.of_balls += patch.couple);
        self.patches.turn(bodies);
    }

    /// The same for the edges and the obstacles. Nothing stops a ball after this, so the most of a blow is put off.
    pub fn solve_walls(
        &mut self,
        bodies: &mut SolverBodies<D>,
        contacts: &Contacts<D>,
        filter: &Filter,
        model: &Model,
        h: f32,
    ) {
        if !self.patches.is_needed() {
            return;
        }
        self.patches.all.iter_mut().for_each(|patch| patch.couple = -patch.of_walls);
        self.add_of_walls(bodies, contacts, filter, model);
        for patch in &mut self.patches.all {
            let most = UNANSWERED_TURN * bodies.radius(bodies.at(patch.ball)) / h;
            let now = patch.couple * (most / patch.rim(patch.couple).length()).min(1.0);
            patch.of_walls += patch.couple;
            patch.put_off += std::mem::replace(&mut patch.couple, now) - now;
        }
        self.patches.turn(bodies);
    }

    /// Adds those of the edges and the obstacles to the patches' couples. Against an obstacle, a rope or cloth is a thread
    /// without thickness, as in the capstan equation `T₁ = T₀·exp(μθ)`. With the couple, `μ` would shrink by `R/(R + r)`.
    fn add_of_walls(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, filter: &Filter, model: &Model) {
        let mut add = |body, angular, mass| self.patches.add(body, angular, mass, bodies, filter, model);
        let resting = contacts.obstacles.contacts.iter().filter(|contact| contact.surface.bounce == 0.0);
        for contact in resting.filter(|contact| !is_thread(contact.body, bodies, model)) {
            add(contact.body, contact.cached.impulse.angular, 1.0 / bodies.motion(contact.body).inverse_mass);
        }
        let edges = contacts.edges.loaded();
        let edges =
            edges.filter(|edge| matches!(edge.across, Across::Edge(_)) || !is_thread(edge.ends[0], bodies, model));
        for SkinLoad { levers, impulse, mass, .. } in edges.map(|contact| contact.load()) {
            levers.into_iter().for_each(|(party, lever)| add(party, impulse.angular * lever.abs(), mass));
        }
    }

    /// The same for the pairs and the faces.
    fn add_of_balls(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, filter: &Filter, model: &Model) {
        let Contacts { pairs, faces, .. } = contacts;
        let added = pairs.overflow_slots[self.known_overflow..].iter();
        self.pairs.extend(added.filter(|&&slot| has_soft(pairs.bodies(slot), bodies, model)));
        self.known_overflow = pairs.overflow_slots.len();

        let mut add = |body, angular, mass| self.patches.add(body, angular, mass, bodies, filter, model);
        for &slot in self.pairs.iter().filter(|&&slot| pairs.is_loaded(slot)) {
            let (angular, mass) = (pairs.impulse(slot).angular, pairs.batch(slot).mass.0[slot.lane()]);
            pairs.bodies(slot).into_iter().for_each(|body| add(body, angular, mass));
        }
        for contact in faces.loaded() {
            let weights = [1.0].into_iter().chain(contact.weights).take(D + 1);
            for (party, weight) in contact.parties().into_iter().zip(weights) {
                add(party, contact.cached.impulse.angular * weight, contact.mass);
            }
        }
    }
}

fn has_soft<const D: usize>(pair: [BodyIndex; 2], bodies: &SolverBodies<D>, model: &Model) -> bool {
    pair.into_iter().any(|body| model.balls.is_soft(bodies.model_indices[body].get()))
}

fn is_thread<const D: usize>(body: BodyIndex, bodies: &SolverBodies<D>, model: &Model) -> bool {
    let id = model.balls.bodies.get(bodies.model_indices[body].get()).copied().flatten();
    id.and_then(|id| model.bodies.get(id).ok())
        .is_some_and(|body| matches!(body.kind, BodyKind::Rope | BodyKind::Cloth))
}
