//! The couples of friction on soft bodies.
//!
//! Friction acts on a ball's surface, so besides a force on its centre it gives the couple `r·n × J`. The ball of a soft
//! body has no spin to take that. So it turns the *patch* of balls around it instead, as if that were rigid, which keeps
//! the angular momentum. In return the ball shows friction the spin of its patch, so that the couple does no work of its own.

use std::ops::Range;

use crate::collide::Filter;
use crate::laws::rigid::Inertia;
use crate::math::{DMat3, DVec3, Spin, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::contacts::Contacts;
use crate::solver::graph::Slot;
use crate::solver::tuning::{FEWEST_IN_A_PATCH, THINNEST_PATCH};

/// It keeps the form that it had when a step first needed it.
#[derive(Clone)]
struct Patch<const D: usize> {
    ball: ModelIndex,
    members: Range<usize>,
    /// In units of the ball's mass and radius.
    inverse_inertia: [Spin<f32, D>; 3],
    /// The angular impulse that it has yet to get, over the ball's mass and radius.
    couple: Spin<f32, D>,
}

#[derive(Clone, Copy)]
struct Member<const D: usize> {
    ball: ModelIndex,
    /// From the patch's centre of mass. Both are in the patch's units.
    arm: Vector<f32, D>,
    mass: f32,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Couples<const D: usize> {
    /// The pairs that have a ball of a soft body, and how many of the overflow have been looked at for that.
    pairs: Vec<Slot>,
    known_overflow: usize,
    patches: Patches<D>,
}

#[derive(Clone, Default)]
struct Patches<const D: usize> {
    all: Vec<Patch<D>>,
    members: Vec<Member<D>>,
    /// For each ball of the model, if any is of a soft body.
    places: Vec<Option<u32>>,
}

impl<const D: usize> Couples<D> {
    /// Reads the model anew, after an edit.
    pub fn load(&mut self, model: &Model) {
        let has_soft = model.bodies.items.iter().any(|body| !body.rigid);
        self.patches =
            Patches { places: vec![None; if has_soft { model.balls.len() } else { 0 }], ..Patches::default() };
    }

    /// Follows a new list of pairs.
    pub fn rebuild(&mut self, bodies: &SolverBodies<D>, contacts: &Contacts<D>, model: &Model) {
        self.pairs.clear();
        self.known_overflow = contacts.pairs.overflow_slots.len();
        if !self.patches.places.is_empty() {
            let soft = contacts.pairs.slots().filter(|&(_, pair)| has_soft(pair, bodies, model));
            self.pairs.extend(soft.map(|(slot, _)| slot));
        }
    }

    pub fn begin_step(&mut self) {
        let Patches { all, members, places } = &mut self.patches;
        all.drain(..).for_each(|patch| places[patch.ball.get()] = None);
        members.clear();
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
        if self.patches.places.is_empty() {
            return;
        }
        let Contacts { pairs, obstacles, faces, edges, impact_couples, .. } = contacts;
        let added = pairs.overflow_slots[self.known_overflow..].iter();
        self.pairs.extend(added.filter(|&&slot| has_soft(pairs.bodies(slot), bodies, model)));
        self.known_overflow = pairs.overflow_slots.len();

        let mut add = |body: BodyIndex, angular: Spin<f32, D>, mass: f32| {
            let (own, ball) = (bodies.motion(body), bodies.model_indices[body]);
            if angular != Spin::ZERO
                && own.activity.is_awake()
                && own.inverse_inertia == 0.0
                && bodies.radius(body) > 0.0
            {
                self.patches.around(ball, bodies, filter, model).couple -= angular * (mass * own.inverse_mass);
            }
        };
        for &slot in self.pairs.iter().filter(|&&slot| pairs.is_loaded(slot)) {
            let (angular, mass) = (pairs.impulse(slot).angular, pairs.batch(slot).mass.0[slot.lane()]);
            pairs.bodies(slot).into_iter().for_each(|body| add(body, angular, share * mass));
        }
        for contact in &obstacles.contacts {
            add(contact.body, contact.cached.impulse.angular, share / bodies.motion(contact.body).inverse_mass);
        }
        for contact in faces.loaded() {
            let weights = [1.0].into_iter().chain(contact.weights).take(D + 1);
            for (party, weight) in contact.parties().into_iter().zip(weights) {
                add(party, contact.cached.impulse.angular * weight, share * contact.mass);
            }
        }
        for load in edges.loaded().map(|contact| contact.load()) {
            load.levers
                .into_iter()
                .for_each(|(party, lever)| add(party, load.impulse.angular * lever.abs(), share * load.mass));
        }
        impact_couples.drain(..).for_each(|(ball, angular)| add(bodies.at(ball), angular, 1.0));
        self.patches.turn(bodies);
    }
}

fn has_soft<const D: usize>(pair: [BodyIndex; 2], bodies: &SolverBodies<D>, model: &Model) -> bool {
    pair.into_iter().any(|body| model.balls.is_soft(bodies.model_indices[body].get()))
}

impl<const D: usize> Patches<D> {
    #[inline]
    fn around(&mut self, ball: ModelIndex, bodies: &SolverBodies<D>, filter: &Filter, model: &Model) -> &mut Patch<D> {
        let place = self.places[ball.get()].unwrap_or_else(|| self.add(ball, bodies, filter, model));
        &mut self.all[place as usize]
    }

    /// Takes in whole rings of the balls that springs join, until there are enough.
    fn add(&mut self, ball: ModelIndex, bodies: &SolverBodies<D>, filter: &Filter, model: &Model) -> u32 {
        let (first, body, balls) = (self.members.len(), bodies.at(ball), &model.balls);
        let member = |other: ModelIndex| Member {
            ball: other,
            arm: bodies.between(body, bodies.at(other)) * (1.0 / bodies.radius(body)),
            mass: balls.masses[other.get()] / balls.masses[ball.get()],
        };
        self.members.push(member(ball));
        let mut ring = first..first + 1;
        while !ring.is_empty() && ring.end - first < FEWEST_IN_A_PATCH as usize {
            for place in ring.clone() {
                for other in filter.partners(self.members[place].ball.get()).iter().copied().map(ModelIndex) {
                    let is_known = self.members[first..].iter().any(|known| known.ball == other);
                    if balls.bodies[other.get()] == balls.bodies[ball.get()] && !is_known {
                        self.members.push(member(other));
                    }
                }
            }
            ring = ring.end..self.members.len();
        }
        let members = &mut self.members[first..];
        let mass: f32 = members.iter().map(|member| member.mass).sum();
        let center = members.iter().fold(Vector::ZERO, |sum, member| sum + member.arm * (member.mass / mass));
        let mut inertia = Inertia::default();
        for member in members {
            member.arm -= center;
            inertia.add(member.mass.into(), 0.0, DVec3::lifted(member.arm));
        }
        let least = f64::from(THINNEST_PATCH);
        let inverse = if 0.5 * inertia.trace() > least { inertia.inverse_across(least, D) } else { DMat3::default() };
        let inverse_inertia = inverse.0.map(|column| Spin::from_axial(column.rounded()));
        self.all.push(Patch { ball, members: first..self.members.len(), inverse_inertia, couple: Spin::ZERO });
        *self.places[ball.get()].insert(self.all.len() as u32 - 1)
    }

    /// Gives each its couple, and its ball its spin.
    fn turn(&mut self, bodies: &mut SolverBodies<D>) {
        for patch in &mut self.all {
            let (members, [x, y, z]) = (&self.members[patch.members.clone()], patch.inverse_inertia);
            let to_rim = |angular: Spin<f32, D>| {
                let Vector(axial) = angular.axial();
                x * axial[0] + y * axial[1] + z * axial[2]
            };
            let (added, mut angular) = (to_rim(std::mem::take(&mut patch.couple)), Spin::ZERO);
            for member in members {
                let body = bodies.at(member.ball);
                bodies.add_velocity(body, added.turning(member.arm), Spin::ZERO);
                angular += member.arm.cross(bodies.motion(body).velocity) * member.mass;
            }
            let body = bodies.at(patch.ball);
            bodies.add_velocity(body, Vector::ZERO, to_rim(angular) - bodies.motion(body).rim);
        }
    }
}
