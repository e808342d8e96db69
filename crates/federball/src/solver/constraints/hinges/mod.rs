//! Hinges between balls and bodies. Each gives the impulse after which its anchors will meet again at the end of the
//! substep (SHAKE: Ryckaert and others 1977), which keeps energy. Its last force is its warm start.

mod party;

use std::f64::consts::TAU;

use self::party::Party;
use crate::laws::hinge::{AXIAL, HingeMobility, Parts};
use crate::laws::joint::Drive;
use crate::math::{DVec3, Precise, Rotation, Vector};
use crate::model::Model;
use crate::model::hinge::Hinged;
use crate::solver::bodies::SolverBodies;
use crate::solver::context::Substep;
use crate::solver::tuning::{HINGE_PHASE, HINGE_ROUNDS, HINGE_SETTLING, LONGEST_HINGE_MISFIT, SMOOTH_PHASE};

#[derive(Clone)]
struct Link {
    /// Its place among the model's hinges.
    place: usize,
    parties: [Party; 2],
    /// From the parties' centres of mass to the hinge.
    arms: [DVec3; 2],
    /// The first party's frame; the last is the axis.
    axes: [DVec3; 3],
    /// The larger radius of its two balls, or a longer arm.
    size: f64,
    /// The second party's angle against the first, which may be a little beyond the limits.
    angle: f64,
    mobility: HingeMobility,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Hinges {
    links: Vec<Link>,
    /// The substeps a second that they last needed.
    pub rate: f32,
}

impl Hinges {
    pub fn begin_step<const D: usize>(&mut self, bodies: &SolverBodies<D>, model: &Model) {
        self.links.clear();
        self.links.extend(model.hinges.items.iter().enumerate().map(|(place, hinged)| {
            let radii = hinged.balls.map(|ball| model.balls.radii[model.index_of(ball)]);
            let size = radii.into_iter().chain(hinged.arms.map(|arm| Vector(arm).length())).fold(0.0, f32::max);
            let parties = [0, 1].map(|end| Party::new(hinged.balls[end], Rotation(hinged.frames[end]), bodies, model));
            let (arms, axes, mobility) = Default::default();
            Link { place, parties, arms, axes, size: size.into(), angle: hinged.joint.position, mobility }
        }));
    }

    /// Turns their frames on by a substep, before the bodies move.
    pub fn integrate<const D: usize>(&mut self, bodies: &SolverBodies<D>, h: f32) {
        for link in self.links.iter_mut().filter(|link| link.is_awake()) {
            let spins = link.parties.each_ref().map(|party| party.motion(bodies)[1]);
            link.angle += link.axes[2].dot(spins[1] - spins[0]) * f64::from(h);
            link.parties.iter_mut().zip(spins).for_each(|(party, spin)| party.turn(spin, h.into()));
        }
    }

    /// Applies `share` of a substep of their last forces, and then all of the change in those.
    pub fn apply_forces<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        model: &mut Model,
        share: f32,
        substep: &Substep,
    ) {
        let h = f64::from(substep.h);
        for link in &mut self.links {
            let is_awake = |ball| bodies.activity(bodies.with_id(ball, model)).is_awake();
            if link.is_awake() || model.hinges.items[link.place].balls.into_iter().any(is_awake) {
                let hinged = &mut model.hinges.items[link.place];
                link.follow(hinged, bodies);
                link.push(hinged.load.map(|load| DVec3::of(Vector(load)) * (f64::from(share) * h)), bodies);
            }
        }
        let awake = || self.links.iter().filter(|link| link.is_awake());
        for _ in 0..HINGE_ROUNDS {
            awake().for_each(|link| link.solve(&mut model.hinges.items[link.place], bodies, h));
        }
        let rate = awake().map(|link| link.rate(&model.hinges.items[link.place], bodies)).fold(0.0, f64::max);
        self.rate = (rate as f32).min(substep.step.accuracy_limit);
    }
}

impl Link {
    fn is_awake(&self) -> bool {
        self.parties.iter().any(|party| party.is_awake)
    }

    /// Takes its form from its balls, and writes its frames and its position.
    fn follow<const D: usize>(&mut self, hinged: &mut Hinged, bodies: &SolverBodies<D>) {
        self.parties.iter_mut().for_each(|party| party.follow(bodies));
        let frames = self.parties.each_ref().map(|party| party.frame);
        self.arms = [0, 1].map(|end| DVec3::of(frames[end].apply(Vector(hinged.arms[end]))));
        self.axes = [0, 1, 2].map(|axis| DVec3::of(frames[0].apply(Vector::axis(axis))));
        let [.., z, w] = frames[0].inverse().following(frames[1]).0.map(f64::from);
        self.angle += libm::remainder(2.0 * libm::atan2(z, w) - self.angle, TAU);
        self.mobility = HingeMobility::new(|part| {
            let impulses = self.to_vectors(std::array::from_fn(|own| f64::from(own == part)));
            self.to_speeds([0, 1].map(|end| self.parties[end].response(self.arms[end], signed(end, impulses))))
        });
        let [low, high] = hinged.joint.range();
        hinged.joint.position = self.angle.max(low).min(high);
        hinged.frames = frames.map(|frame| frame.0);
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

    fn solve<const D: usize>(&self, hinged: &mut Hinged, bodies: &mut SolverBodies<D>, h: f64) {
        let motions = self.parties.each_ref().map(|party| party.motion(bodies));
        let (axis, settling) = (self.axes[2], 1.0 / (f64::from(HINGE_SETTLING) * h));
        // The anchors and the axes move on arcs, whose chords the speeds must follow.
        let bend = |end: usize| {
            let spin = motions[end][1];
            [spin.cross(spin.cross(self.arms[end])), axis.cross(spin) * spin.dot(axis)]
        };
        let gap = (self.parties[1].center - self.parties[0].center) + (self.arms[1] - self.arms[0]);
        let tilt = axis.cross(DVec3::of(self.parties[1].frame.apply(Vector::axis(2))));
        let misfits = [shortened(gap, self.size), shortened(tilt, 1.0)];
        let added = self.to_parts([0, 1].map(|it| (bend(1)[it] - bend(0)[it]) * (0.5 * h) + misfits[it] * settling));
        let mut speeds = self.to_speeds(motions);
        (0..AXIAL).for_each(|part| speeds[part] += added[part]);

        let load = hinged.load.map(|load| DVec3::of(Vector(load)));
        let change = self.to_vectors(self.mobility.solve(speeds, |speed| {
            self.mobility.inertia().map_or(0.0, |inertia| {
                let momentum = inertia * speed - load[1].dot(axis) * h;
                let driven = Drive::new(&hinged.joint, inertia, 0.0, h).speed(momentum);
                let back = shortened(axis * (hinged.joint.position - self.angle), 1.0).dot(axis) * settling;
                inertia * (if back * driven < back * back { back } else { driven } - speed)
            })
        }));
        self.push(change, bodies);
        hinged.load = [0, 1].map(|part| (load[part] + change[part] * (1.0 / h)).rounded().0);
    }

    /// The substeps a second that follow its turning and its spring, and that keep a party from shaking under its load.
    fn rate<const D: usize>(&self, hinged: &Hinged, bodies: &SolverBodies<D>) -> f64 {
        let force = DVec3::of(Vector(hinged.load[0]));
        let of_party = |(party, arm): (&Party, DVec3)| {
            let spins = DVec3::AXES[if D == 2 { 2 } else { 0 }..]
                .iter()
                .map(|&axis| party.response(arm, [DVec3::ZERO, axis])[1]);
            let shaking = (force.length() * arm.length() * spins.map(DVec3::length).fold(0.0, f64::max)).sqrt();
            (party.motion(bodies)[1].length() / f64::from(SMOOTH_PHASE)).max(shaking / f64::from(HINGE_PHASE))
        };
        let (stiffness, damping) = (f64::from(hinged.joint.stiffness), f64::from(hinged.joint.damping));
        let ringing =
            self.mobility.inertia().map_or(0.0, |inertia| (stiffness / inertia).sqrt().max(damping / inertia));
        self.parties.iter().zip(self.arms).map(of_party).fold(ringing / f64::from(SMOOTH_PHASE), f64::max)
    }
}

/// What the party at an end gets of impulses on the second.
fn signed(end: usize, impulses: [DVec3; 2]) -> [DVec3; 2] {
    if end == 0 { impulses.map(|impulse| -impulse) } else { impulses }
}

/// As much of a misfit as is made up at once, on a scale of `size`.
fn shortened(misfit: DVec3, size: f64) -> DVec3 {
    misfit.unit() * misfit.length().min(f64::from(LONGEST_HINGE_MISFIT) * size)
}
