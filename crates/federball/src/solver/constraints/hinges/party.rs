//! The balls that one side of a hinge holds, seen as a rigid body.

use crate::laws::rigid::Inertia;
use crate::math::{DMat3, DVec3, Rotation, Spin, Vector};
use crate::model::Model;
use crate::model::ball::inertia_factor;
use crate::solver::bodies::{ModelIndex, SolverBodies};
use crate::solver::rigid::Clumps;
use crate::solver::tuning::LONGEST_HINGE_RELIEF;
use crate::{AnyDim, BallId};

/// The share of their trace below which the least moment of inertia of centres makes them a row.
const THIN: f64 = 1e-3;

#[derive(Clone)]
struct Member {
    ball: ModelIndex,
    mass: f64,
    /// Its own moment of inertia over its radius; zero if it does not spin.
    rim_inertia: f64,
    /// From the centre of mass: now, and at rest in the party's frame.
    arm: DVec3,
    rest_arm: DVec3,
}

#[derive(Clone)]
pub(super) struct Party {
    members: Vec<Member>,
    mass: f64,
    is_soft: bool,
    inverse_inertia: DMat3,
    /// If it is not, it takes any impulse and keeps its motion.
    pub is_awake: bool,
    pub center: DVec3,
    pub frame: Rotation,
}

impl Party {
    pub fn new<const D: usize>(ball: BallId, frame: Rotation, bodies: &SolverBodies<D>, model: &Model) -> Self {
        let (ids, balls) = (model.hinge_party(ball), &model.balls);
        let members = Vec::from_iter(ids.iter().map(|&id| model.index_of(id)).map(|index| {
            let mass = f64::from(balls.masses[index]);
            let radius = if balls.can_spin(index) { f64::from(balls.radii[index]) } else { 0.0 };
            let rest_arm = DVec3::of(balls.table.items[index].rest);
            let rim_inertia = mass * f64::from(inertia_factor(D)) * radius;
            Member { ball: ModelIndex::new(index), mass, rim_inertia, arm: DVec3::ZERO, rest_arm }
        }));
        let (mass, is_soft) = (members.iter().map(|member| member.mass).sum(), balls.is_soft(model.index_of(ball)));
        let (inverse_inertia, center) = Default::default();
        let mut party = Self { members, mass, is_soft, inverse_inertia, is_awake: false, center, frame };
        party.locate(bodies);
        // A soft one is fitted to the form that it was made with, so that the hinge cannot wander in it.
        let fit = is_soft.then(|| Rotation(model.pose_of::<AnyDim>(&ids).rotation));
        let rest_center = party.mean(|member| member.rest_arm);
        for member in &mut party.members {
            let arm = fit.map_or(member.arm.rounded(), |fit| fit.apply((member.rest_arm - rest_center).rounded()));
            member.rest_arm = DVec3::of(frame.inverse().apply(arm));
        }
        party
    }

    fn mean(&self, of: impl Fn(&Member) -> DVec3) -> DVec3 {
        self.members.iter().fold(DVec3::ZERO, |sum, member| sum + of(member) * member.mass) * (1.0 / self.mass)
    }

    /// Takes its form from its balls, and turns its frame by what fits them best.
    pub fn follow<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        let of_centers = self.locate(bodies);
        let misfit = self.mean(|member| DVec3::of(self.frame.apply(member.rest_arm.rounded())).cross(member.arm));
        self.turn(of_centers.apply(misfit * self.mass), 1.0);
    }

    /// Returns the inverse inertia of its balls' centres.
    fn locate<const D: usize>(&mut self, bodies: &SolverBodies<D>) -> DMat3 {
        for member in &mut self.members {
            member.arm = bodies.precise_position(bodies.at(member.ball));
        }
        self.center = self.mean(|member| member.arm);
        let [mut whole, mut centers] = [Inertia::default(); 2];
        for member in &mut self.members {
            member.arm -= self.center;
            whole.add(member.mass, member.rim_inertia * f64::from(bodies.radius(bodies.at(member.ball))), member.arm);
            centers.add(member.mass, 0.0, member.arm);
        }
        let of_centers = centers.inverse_across(THIN * centers.trace(), D);
        self.inverse_inertia = if self.is_soft { of_centers } else { whole.inverse() };
        of_centers
    }

    pub fn note_waking<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        self.is_awake = self.members.iter().any(|member| bodies.activity(bodies.at(member.ball)).is_awake());
    }

    pub fn turn(&mut self, spin: DVec3, seconds: f64) {
        self.frame = Rotation::after(spin.rounded(), seconds).following(self.frame);
    }

    /// A shift and a turn over the longest that a relief may make.
    pub fn excess<const D: usize>(&self, [shift, turn]: [DVec3; 2], bodies: &SolverBodies<D>) -> f64 {
        let of_members = self.members.iter().filter_map(|member| {
            let longest = f64::from(LONGEST_HINGE_RELIEF * bodies.radius(bodies.at(member.ball)));
            (longest > 0.0).then(|| (shift + turn.cross(member.arm)).length() / longest)
        });
        of_members.fold(turn.length() / f64::from(LONGEST_HINGE_RELIEF), f64::max)
    }

    /// Shifts and turns it, and leaves its balls their velocities.
    pub fn displace<const D: usize>(
        &mut self,
        [shift, turn]: [DVec3; 2],
        bodies: &mut SolverBodies<D>,
        clumps: &mut Clumps,
    ) {
        self.turn(turn, 1.0);
        if let Some(clump) = clumps.of(bodies.at(self.members[0].ball), bodies).filter(|_| self.is_awake) {
            return clumps.displace(clump, [shift, turn], bodies);
        }
        for member in &self.members {
            let body = bodies.at(member.ball);
            let mut motion = bodies.motion(body);
            motion.shift += (shift + turn.cross(member.arm)).rounded().resize().only(motion.activity.is_awake());
            bodies.set_motion(body, motion);
        }
    }

    /// Its velocity and its spin.
    pub fn motion<const D: usize>(&self, bodies: &SolverBodies<D>) -> [DVec3; 2] {
        let [mut momentum, mut turning] = [DVec3::ZERO; 2];
        for member in &self.members {
            let motion = bodies.motion(bodies.at(member.ball));
            let own = DVec3::lifted(motion.velocity) * member.mass;
            momentum += own;
            turning += member.arm.cross(own) + DVec3::of(motion.rim.axial()) * member.rim_inertia;
        }
        [momentum * (1.0 / self.mass), self.inverse_inertia.apply(turning)]
    }

    /// What an impulse at `arm` and an angular one add to those.
    pub fn response(&self, arm: DVec3, [linear, angular]: [DVec3; 2]) -> [DVec3; 2] {
        if !self.is_awake {
            return [DVec3::ZERO; 2];
        }
        [linear * (1.0 / self.mass), self.inverse_inertia.apply(arm.cross(linear) + angular)]
    }

    pub fn push<const D: usize>(&self, arm: DVec3, impulses: [DVec3; 2], bodies: &mut SolverBodies<D>) {
        let [velocity, spin] = self.response(arm, impulses);
        for member in &self.members {
            let body = bodies.at(member.ball);
            let rim = if self.is_soft { Vector::ZERO } else { Spin::from_axial(spin.rounded()) * bodies.radius(body) };
            bodies.add_velocity(body, (velocity + spin.cross(member.arm)).rounded().resize(), rim);
        }
    }
}
