//! All clumps, and any ball as the party of a contact, whether it is part of one or not.

use super::clump::{Clump, Member};
use crate::math::{DVec3, Spin, Vec3, Vector};
use crate::model::Model;
use crate::model::ball::inertia_factor;
use crate::solver::bodies::{BodyIndex, ModelIndex, Motion, SolverBodies};
use crate::solver::substeps::falling_rate;
use crate::solver::tuning::SMOOTH_PHASE;

/// A ball's clump, and its place in that.
#[derive(Clone, Copy)]
struct Seat {
    clump: u32,
    member: u32,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Clumps {
    pub(super) all: Vec<Clump>,
    /// For each ball of the model, if there are any clumps.
    seats: Vec<Option<Seat>>,
}

impl Clumps {
    pub(super) fn load(&mut self, model: &Model) {
        let balls = &model.balls;
        self.all.clear();
        self.seats.clear();
        for body in model.bodies.items.iter().filter(|body| body.rigid) {
            let mut indices = Vec::from_iter(body.balls.iter().map(|&ball| model.index_of(ball)));
            // Sums must not depend on the order of the ids.
            indices.sort_unstable_by_key(|&index| {
                (
                    balls.table.items[index].rest.to_row(balls.radii[index]).map(f32::to_bits),
                    balls.masses[index].to_bits(),
                )
            });
            self.seats.resize(balls.len(), None);
            let members = (0..).zip(indices).map(|(member, index)| {
                self.seats[index] = Some(Seat { clump: self.all.len() as u32, member });
                let mass = f64::from(balls.masses[index]);
                let rim_inertia = mass * f64::from(inertia_factor(model.dimensions)) * f64::from(balls.radii[index]);
                Member { ball: ModelIndex::new(index), mass, rim_inertia, arm: DVec3::ZERO }
            });
            let clump = Clump::new(members.collect());
            self.all.push(clump);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Calls `act` for those that are awake.
    #[inline]
    pub(super) fn for_each<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        mut act: impl FnMut(&mut Clump, &mut SolverBodies<D>),
    ) {
        for clump in &mut self.all {
            if clump.is_awake(bodies) {
                act(clump, bodies);
            }
        }
    }

    /// Lets each take on whatever has changed its balls' velocities.
    pub fn gather<const D: usize>(&mut self, bodies: &mut SolverBodies<D>) {
        self.for_each(bodies, |clump, bodies| clump.gather(bodies));
    }

    /// Gives their balls their motion.
    pub fn scatter<const D: usize>(&mut self, bodies: &mut SolverBodies<D>) {
        self.for_each(bodies, |clump, bodies| {
            if clump.is_ahead {
                clump.scatter(bodies);
            }
        });
    }

    #[inline]
    fn seat<const D: usize>(&self, body: BodyIndex, bodies: &SolverBodies<D>) -> Option<Seat> {
        *self.seats.get(bodies.model_indices[body].get())?
    }

    /// The number of the clump that a body is part of.
    #[inline]
    pub fn of<const D: usize>(&self, body: BodyIndex, bodies: &SolverBodies<D>) -> Option<u32> {
        self.seat(body, bodies).map(|seat| seat.clump)
    }

    /// Whether a body is awake, and part of none.
    #[inline]
    pub(super) fn is_lone<const D: usize>(&self, body: BodyIndex, bodies: &SolverBodies<D>) -> bool {
        bodies.activity(body).is_awake() && self.seat(body, bodies).is_none()
    }

    /// Notes that a body's clump has been jolted in a round of the solve.
    pub(super) fn unsettle<const D: usize>(&mut self, body: BodyIndex, round: u32, bodies: &SolverBodies<D>) {
        if let Some(clump) = self.of(body, bodies).filter(|_| bodies.activity(body).is_awake()) {
            self.all[clump as usize].unsettled_until = round + 1;
        }
    }

    #[inline]
    pub(super) fn is_unsettled<const D: usize>(&self, body: BodyIndex, round: u32, bodies: &SolverBodies<D>) -> bool {
        self.of(body, bodies).is_some_and(|clump| self.all[clump as usize].unsettled_until >= round)
    }

    pub fn members(&self, clump: u32) -> impl Iterator<Item = ModelIndex> {
        self.all[clump as usize].members.iter().map(|member| member.ball)
    }

    /// The number of a body's clump, with the body's arm.
    #[inline]
    pub(super) fn arm<const D: usize>(&self, body: BodyIndex, bodies: &SolverBodies<D>) -> Option<(u32, DVec3)> {
        self.seat(body, bodies)
            .map(|Seat { clump, member }| (clump, self.all[clump as usize].members[member as usize].arm))
    }

    #[inline]
    fn with_arm<const D: usize>(&self, body: BodyIndex, bodies: &SolverBodies<D>) -> Option<(&Clump, DVec3)> {
        self.arm(body, bodies).map(|(clump, arm)| (&self.all[clump as usize], arm))
    }

    /// The speed that a body's centre gains along a unit vector, per impulse along it.
    pub fn mobility<const D: usize>(&self, body: BodyIndex, direction: Vec3, bodies: &SolverBodies<D>) -> f32 {
        let (own, direction) = (bodies.motion(body), DVec3::lifted(direction));
        match self.with_arm(body, bodies) {
            _ if !own.activity.is_awake() => 0.0,
            Some((clump, arm)) => clump.response::<D>(arm, direction).dot(direction) as f32,
            None => own.inverse_mass,
        }
    }

    /// A body's motion, which its clump may be ahead of. With a `bend` of half a substep, its velocity is along the
    /// chord of the arc that it will take.
    #[inline(always)]
    pub fn motion<const D: usize>(&self, body: BodyIndex, bend: f32, bodies: &SolverBodies<D>) -> Motion<f32, D> {
        let own = bodies.motion(body);
        let Some((clump, arm)) = self.with_arm(body, bodies).filter(|_| own.activity.is_awake()) else { return own };
        let [velocity, rim] =
            clump.motion_at(arm + clump.spin.turning::<D>(arm) * f64::from(bend), bodies.radius(body));
        Motion { velocity, rim, ..own }
    }

    /// How an impulse on a body's surface, in the direction `outward` from its centre, changes the velocity there.
    #[inline(always)]
    pub fn response<const D: usize>(
        &self,
        body: BodyIndex,
        outward: Vector<f32, D>,
        bodies: &SolverBodies<D>,
    ) -> impl Fn(DVec3) -> DVec3 + use<'_, D> {
        let (own, outward) = (bodies.motion(body), DVec3::lifted(outward));
        let clump =
            self.with_arm(body, bodies).map(|(clump, arm)| (clump, arm + outward * f64::from(bodies.radius(body))));
        #[inline(always)]
        move |impulse| match clump {
            _ if !own.activity.is_awake() => DVec3::ZERO,
            Some((clump, arm)) => clump.response::<D>(arm, impulse),
            None => {
                let across = impulse - outward * impulse.dot(outward);
                impulse * f64::from(own.inverse_mass) + across * f64::from(own.inverse_inertia)
            }
        }
    }

    /// Passes an impulse on a body's centre and an angular one over its radius, both per `mass`, to its clump. Returns
    /// whether it has one.
    #[inline]
    pub fn push<const D: usize>(
        &mut self,
        body: BodyIndex,
        [linear, angular]: [Vector<f32, D>; 2],
        mass: f32,
        bodies: &SolverBodies<D>,
    ) -> bool {
        let Some(Seat { clump, member }) = self.seat(body, bodies) else { return false };
        if bodies.activity(body).is_awake() {
            let (clump, mass) = (&mut self.all[clump as usize], f64::from(mass));
            let (linear, own) = (DVec3::lifted(linear) * mass, DVec3::lifted(Spin::axial(angular)) * mass);
            let about_center = clump.members[member as usize].arm.moment::<D>(linear);
            clump.push::<D>(linear, about_center + own * f64::from(bodies.radius(body)));
        }
        true
    }

    /// Shifts and turns a clump whose balls have its motion.
    pub fn displace<const D: usize>(&mut self, clump: u32, way: [DVec3; 2], bodies: &mut SolverBodies<D>) {
        self.all[clump as usize].displace(way, bodies);
    }

    /// Moves a clump on to an impact, `time` into the substep.
    pub fn advance_to<const D: usize>(&mut self, clump: u32, time: f32) {
        self.all[clump as usize].advance_to(time, D);
    }

    /// Sends a clump's balls on their new ways, after an impact.
    pub fn deflect<const D: usize>(&mut self, clump: u32, bodies: &mut SolverBodies<D>) {
        self.all[clump as usize].scatter(bodies);
        self.all[clump as usize].place(bodies);
    }

    /// The substeps a second at which no clump turns too far in one, and no ball's arc strays from its straight flight by
    /// more than a ball may fall.
    pub(super) fn rate<const D: usize>(&self, bodies: &SolverBodies<D>, model: &Model) -> f32 {
        let rate = |clump: &Clump| {
            let spin = clump.spin.length() as f32;
            spin * falling_rate(clump.reach, model).max(1.0 / SMOOTH_PHASE)
        };
        self.all.iter().filter(|clump| clump.is_awake(bodies)).map(rate).fold(0.0, f32::max)
    }
}
