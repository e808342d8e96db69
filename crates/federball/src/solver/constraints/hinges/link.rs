//! One hinge during a step.

use std::f64::consts::TAU;

use super::party::Party;
use crate::laws::hinge::{AXIAL, HingeMobility, Parts};
use crate::laws::joint::Drive;
use crate::math::{DVec3, Precise, Rotation, Vector};
use crate::model::Model;
use crate::model::hinge::Hinged;
use crate::solver::bodies::SolverBodies;
use crate::solver::rigid::Clumps;
use crate::solver::tuning::*;

#[derive(Clone)]
pub(super) struct Link {
    pub hinged: Hinged,
    parties: [Party; 2],
    /// The parties' spins in the last substep.
    spins: [DVec3; 2],
    /// From their centres of mass to the hinge.
    arms: [DVec3; 2],
    /// The first party's frame; the last is the axis.
    axes: [DVec3; 3],
    /// The larger radius of its two balls, or a longer arm.
    size: f64,
    /// The second party's angle against the first, which may be a little off its joint's position.
    angle: f64,
    /// The rate of that, as its own last solve left it.
    speed: f64,
    mobility: HingeMobility,
}

impl Link {
    pub fn new<const D: usize>(hinged: Hinged, bodies: &SolverBodies<D>, model: &Model) -> Self {
        let radii = hinged.balls.map(|ball| model.balls.radii[model.index_of(ball)]);
        let size = radii.into_iter().chain(hinged.arms.map(|arm| Vector(arm).length())).fold(0.0, f32::max);
        let parties = [0, 1].map(|end| Party::new(hinged.balls[end], Rotation(hinged.frames[end]), bodies, model));
        let spins = parties.each_ref().map(|party| party.motion(bodies)[1]);
        let (arms, axes, mobility) = Default::default();
        Self {
            hinged,
            parties,
            spins,
            arms,
            axes,
            size: size.into(),
            angle: hinged.joint.position,
            speed: 0.0,
            mobility,
        }
    }

    pub fn note_waking<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        self.parties.iter_mut().for_each(|party| party.note_waking(bodies));
    }

    pub fn integrate<const D: usize>(&mut self, bodies: &SolverBodies<D>, h: f64) {
        self.spins = self.parties.each_ref().map(|party| party.motion(bodies)[1]);
        self.angle += self.axes[2].dot(self.spins[1] - self.spins[0]) * h;
        self.hinged.joint.position += self.speed * h;
        self.parties.iter_mut().zip(self.spins).for_each(|(party, spin)| party.turn(spin, h));
    }

    fn load(&self) -> [DVec3; 2] {
        self.hinged.load.map(|load| DVec3::of(Vector(load)))
    }

    fn set_load(&mut self, load: [DVec3; 2]) {
        let most = f64::from(f32::MAX);
        self.hinged.load = load.map(|load| load.0.map(|part| part.clamp(-most, most) as f32));
    }

    pub fn warm_start<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, share: f64, h: f64) {
        let spin = self.spins[0].length().max(self.spins[1].length());
        let kept = followed(self.shaking_rate::<D>().max(spin), h);
        self.set_load(self.load().map(|load| load * kept));
        self.push(self.load().map(|load| load * (share * h)), bodies);
    }

    pub fn is_awake(&self) -> bool {
        self.parties.iter().any(|party| party.is_awake)
    }

    /// Takes its form from its balls, and writes its frames and its position.
    pub fn follow<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        self.parties.iter_mut().for_each(|party| party.follow(bodies));
        let frames = self.parties.each_ref().map(|party| party.frame);
        self.arms = [0, 1].map(|end| DVec3::of(frames[end].apply(Vector(self.hinged.arms[end]))));
        self.axes = [0, 1, 2].map(|axis| DVec3::of(frames[0].apply(Vector::axis(axis))));
        let [.., z, w] = frames[0].inverse().following(frames[1]).0.map(f64::from);
        self.angle += libm::remainder(2.0 * libm::atan2(z, w) - self.angle, TAU);
        self.mobility = HingeMobility::new(|part| {
            let impulses = self.to_vectors(std::array::from_fn(|own| f64::from(own == part)));
            self.to_speeds([0, 1].map(|end| self.parties[end].response(self.arms[end], signed(end, impulses))))
        });
        let [low, high] = self.hinged.joint.range();
        // A contact turns a small ball far more easily than the hinge's spring does, so it must not wind that up.
        let joint = &mut self.hinged.joint;
        joint.position = if joint.stiffness > 0.0 { joint.position } else { self.angle }.max(low).min(high);
        self.hinged.frames = frames.map(|frame| frame.0);
    }

    fn to_vectors(&self, [x, y, z, first, second, axial]: Parts) -> [DVec3; 2] {
        [Precise([x, y, z]), self.axes[0] * first + self.axes[1] * second + self.axes[2] * axial]
    }

    fn to_parts(&self, [Precise([x, y, z]), angular]: [DVec3; 2]) -> Parts {
        let [first, second, axial] = self.axes.map(|axis| axis.dot(angular));
        [x, y, z, first, second, axial]
    }

    /// From each party's velocity and spin.
    fn to_speeds(&self, [a, b]: [[DVec3; 2]; 2]) -> Parts {
        self.to_parts([b[0] + b[1].cross(self.arms[1]) - a[0] - a[1].cross(self.arms[0]), b[1] - a[1]])
    }

    /// Gives the second party an impulse and an angular one, and the first their opposites.
    fn push<const D: usize>(&self, impulses: [DVec3; 2], bodies: &mut SolverBodies<D>) {
        (0..2).for_each(|end| self.parties[end].push(self.arms[end], signed(end, impulses), bodies));
    }

    /// Returns whether it has changed anything, which after the first round it does only if that is worth it.
    pub fn solve<const D: usize>(&mut self, round: u32, bodies: &mut SolverBodies<D>, h: f64) -> bool {
        let (motions, axis) = (self.parties.each_ref().map(|party| party.motion(bodies)), self.axes[2]);
        // The anchors and the axes move on arcs, whose chords the speeds must follow. Before the first round, the
        // spins still hold what is wrong with the warm start.
        let bend = |end: usize| {
            let spin = if round == 0 { self.spins[end] } else { motions[end][1] };
            let spin = spin * followed(spin.length(), h);
            [spin.cross(spin.cross(self.arms[end])), axis.cross(spin) * spin.dot(axis)]
        };
        let bends = self.to_parts([0, 1].map(|part| (bend(1)[part] - bend(0)[part]) * (0.5 * h)));
        let mut speeds = self.to_speeds(motions);
        (0..AXIAL).for_each(|part| speeds[part] += bends[part]);

        let (load, mut errors) = (self.load(), speeds);
        errors[AXIAL] = 0.0;
        self.speed = speeds[AXIAL];
        let change = self.mobility.solve(speeds, |speed| {
            let Some(inertia) = self.mobility.inertia() else { return 0.0 };
            let momentum = inertia * speed - load[1].dot(axis) * h;
            self.speed = Drive::new(&self.hinged.joint, inertia, 0.0, h).speed(momentum);
            errors[AXIAL] = self.speed - speed;
            inertia * errors[AXIAL]
        });
        let change = self.to_vectors(change);
        let ([linear, angular], least) = (self.to_vectors(errors), f64::from(HINGE_JOLT) / h);
        let is_worth_it = round == 0 || linear.length() > least * self.size || angular.length() > least;
        if is_worth_it {
            self.push(change, bodies);
            self.set_load([0, 1].map(|part| load[part] + change[part] * (1.0 / h)));
        }
        is_worth_it
    }

    /// Moves its parties by what closes its misfit, or by as much of that as a relief may. Like that, it gives them no
    /// speed: a hinge that contacts keep open would gain energy without end.
    pub fn relieve<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, clumps: &mut Clumps) {
        let axis = self.axes[2];
        let gap = (self.parties[1].center - self.parties[0].center) + (self.arms[1] - self.arms[0]);
        let tilt = axis.cross(DVec3::of(self.parties[1].frame.apply(Vector::axis(2))));
        let excess = axis * (self.angle - self.hinged.joint.position);
        let least = f64::from(HINGE_MISFIT);
        if gap.length() <= least * self.size && (tilt + excess).length() <= least {
            return;
        }
        let inertia = self.mobility.inertia().filter(|_| excess != DVec3::ZERO).unwrap_or(0.0);
        let pushes =
            self.to_vectors(self.mobility.solve(self.to_parts([gap, tilt + excess]), |angle| -inertia * angle));
        let ways = [0, 1].map(|end| self.parties[end].response(self.arms[end], signed(end, pushes)));
        let share = 1.0 / (0..2).map(|end| self.parties[end].excess(ways[end], bodies)).fold(1.0, f64::max);
        (0..2).for_each(|end| self.parties[end].displace(ways[end].map(|way| way * share), bodies, clumps));
    }

    /// The radians a second at which its load could shake a party about its centre of mass.
    fn shaking_rate<const D: usize>(&self) -> f64 {
        let of_party = |(party, arm): (&Party, DVec3)| {
            let axes = DVec3::AXES[if D == 2 { 2 } else { 0 }..].iter();
            // Only a turn across the arm moves the anchor.
            let turns = axes.map(|axis| party.response(arm, [DVec3::ZERO, axis.across(arm.unit())])[1].cross(arm));
            turns.map(DVec3::length).fold(0.0, f64::max)
        };
        (self.load()[0].length() * self.parties.iter().zip(self.arms).map(of_party).fold(0.0, f64::max)).sqrt()
    }

    /// The substeps a second that follow its turning and its spring, and that keep it from shaking or parting under load.
    pub fn rate<const D: usize>(&self, bodies: &SolverBodies<D>) -> f64 {
        let (joint, [force, _]) = (&self.hinged.joint, self.load());
        let (stiffness, damping) = (f64::from(joint.stiffness), f64::from(joint.damping));
        let ringing =
            self.mobility.inertia().map_or(0.0, |inertia| (stiffness / inertia).sqrt().max(damping / inertia));
        let turning = self.parties.iter().map(|party| party.motion(bodies)[1].length()).fold(ringing, f64::max);
        let pulls = self.parties.iter().map(|party| party.response(DVec3::ZERO, [force, DVec3::ZERO])[0].length());
        let stretch = f64::from(HINGE_STRETCH) * self.size;
        let parting = if stretch > 0.0 { (pulls.fold(0.0, f64::max) / stretch).sqrt() } else { 0.0 };
        // Twice as fine as what it can just follow, since its load may rise.
        let shaking = 2.0 * self.shaking_rate::<D>() / f64::from(HINGE_PHASE);
        (turning / f64::from(SMOOTH_PHASE)).max(parting).max(shaking)
    }
}

/// 1 if substeps of length `h` can follow a motion at this rate, and else ever less.
fn followed(rate: f64, h: f64) -> f64 {
    let share = (f64::from(HINGE_PHASE) / (rate * h)).min(1.0);
    share * share
}

/// What the party at an end gets of impulses on the second.
fn signed(end: usize, impulses: [DVec3; 2]) -> [DVec3; 2] {
    if end == 0 { impulses.map(|impulse| -impulse) } else { impulses }
}
