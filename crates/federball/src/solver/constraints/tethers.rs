//! Springs between balls and obstacles. They are few, so each is solved on its own, with the true effective mass `m` of
//! its ends: `T = k·e + c·v`, where `v` is the speed at which they part once `T` has acted for the substep `h`.
//!
//! One that is too stiff to ring, with `k·h² > m`, gets the damping that makes it hold like a rod.

use crate::Law;
use crate::laws::spring::{swing, tension};
use crate::math::{DVec3, Real, Spin, Vec3, Vector};
use crate::model::tether::Tied;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::context::{Scene, Substep};
use crate::solver::rigid::RigidBodies;
use crate::solver::tuning::{SMOOTH_PHASE, TETHER_SETTLING};

/// A tether that acts in this substep.
struct Link {
    place: usize,
    body: BodyIndex,
    mechanism: Option<usize>,
    /// Its end on the obstacle, and the velocity of that if the obstacle keeps to a course.
    point: Vec3,
    velocity: Vec3,
    /// From the ball to the point.
    between: Vec3,
    /// The radians a second at which the obstacle turns or shakes.
    steering: f32,
}

#[derive(Clone, Default)]
pub(in crate::solver) struct Tethers {
    /// The substeps a second that they last needed.
    pub rate: f32,
}

impl Tethers {
    /// Applies `share` of a substep of their last forces, and then all of the change in those.
    pub fn apply_forces<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        rigid: &mut RigidBodies,
        scene: &mut Scene,
        share: f32,
        substep: &Substep,
    ) {
        self.rate = 0.0;
        if scene.model.tethers.is_empty() {
            return;
        }
        let tethers = scene.model.tethers.items.iter().enumerate();
        let mut links =
            Vec::from_iter(tethers.filter_map(|(place, tied)| Link::new(place, tied, bodies, rigid, scene, substep)));
        links.sort_unstable_by_key(Link::rank);
        rigid.clumps.gather(bodies);
        for link in &links {
            let Tied { tether, force } = scene.model.tethers.items[link.place];
            let law = link.law(bodies, rigid, scene, substep.h);
            // A new one has no last force. If it rings, its stretch tells it.
            let last = if law.is_stiff || force != [0.0; 3] { Vector(force) } else { law.direction * law.force(0.0) };
            scene.model.tethers.items[link.place].force = last.0;
            link.push(last * (share * substep.h), bodies, rigid, scene);
            bodies.add_drag(link.body, tether.drag * bodies.motion(link.body).inverse_mass);
        }
        for link in &links {
            let last = Vector(scene.model.tethers.items[link.place].force);
            let mut law = link.law(bodies, rigid, scene, substep.h);
            law.parting += last.dot(law.direction) * law.mobility * substep.h;
            let force = law.direction * law.force(substep.h);
            scene.model.tethers.items[link.place].force = force.0;
            link.push((force - last) * substep.h, bodies, rigid, scene);
            let swaying = (bodies.field_strength(link.body) / law.length).sqrt().only(law.length > 0.0);
            let ringing = law.ringing.only(law.ringing < substep.step.accuracy_limit);
            self.rate = self.rate.max(ringing.max(swaying).max(law.turning).max(link.steering) / SMOOTH_PHASE);
        }
        self.rate = self.rate.min(substep.step.accuracy_limit);
        rigid.clumps.scatter(bodies);
    }
}

/// A tether's law at one instant.
struct Pull {
    direction: Vec3,
    length: f32,
    elastic: f32,
    damping: f32,
    pull_only: bool,
    is_stiff: bool,
    /// `1/m`.
    mobility: f32,
    parting: f32,
    /// The fastest that it swings or dies down, and that it turns, in radians a second.
    ringing: f32,
    turning: f32,
}

impl Pull {
    /// Its tension, if that acts for `h`.
    fn force(&self, h: f32) -> f32 {
        let force = (self.elastic + self.damping * self.parting) / (1.0 + self.damping * self.mobility * h);
        force.only(force.is_finite() && (force > 0.0 || !self.pull_only))
    }
}

impl Link {
    /// An order that follows from positions.
    fn rank(&self) -> (BodyIndex, [u32; 3], usize) {
        (self.body, self.point.0.map(f32::to_bits), self.place)
    }

    /// There is none if its ball is in another zone, or neither end can move.
    fn new<const D: usize>(
        place: usize,
        tied: &Tied,
        bodies: &SolverBodies<D>,
        rigid: &RigidBodies,
        scene: &Scene,
        substep: &Substep,
    ) -> Option<Self> {
        let body = bodies.at(ModelIndex::new(scene.model.balls.table.find(tied.tether.ball)?));
        let mechanism = rigid.mechanism_of(scene.model.obstacles.find(tied.tether.obstacle)? as u32);
        let (placed, own) = (scene.model.holder(tied), Vector(tied.tether.point));
        let point = scene.model.tether_point(tied, scene.scenery.time);
        let midway = placed.frame(scene.scenery.time + f64::from(0.5 * substep.h));
        (bodies.activity(body).is_awake() || mechanism.is_some()).then(|| Self {
            place,
            body,
            mechanism,
            point,
            velocity: midway.velocity_at(midway.point_to_world(own)),
            between: (point - bodies.anchor(body).resize()) - bodies.motion(body).shift.resize(),
            steering: midway.spin.length().max(placed.obstacle.shake_rate()),
        })
    }

    fn law<const D: usize>(&self, bodies: &SolverBodies<D>, rigid: &RigidBodies, scene: &Scene, h: f32) -> Pull {
        let spring = scene.model.tethers.items[self.place].tether.spring();
        let (distance, direction) = (self.between.length(), self.between.direction().unwrap_or_default());
        let (mut mobility, mut velocity) = (rigid.clumps.mobility(self.body, direction, bodies), self.velocity);
        if let Some(mechanism) = self.mechanism.map(|place| &rigid.mechanisms[place]) {
            let lever = mechanism.lever(DVec3::lifted(self.point));
            let along = lever.dot(DVec3::lifted(direction));
            mobility += (along * along * mechanism.mobility()) as f32;
            velocity = (lever * mechanism.speed).rounded();
        }
        velocity -= rigid.clumps.motion(self.body, 0.5 * h, bodies).velocity.resize();

        let (length, across) = (spring.length.unwrap_or(0.0), velocity.across(direction).length());
        let elongation = distance - length;
        let stiffness = spring.stiffness * if spring.law == Law::Hooke { 1.0 } else { 2.0 * elongation.abs() };
        let excess = (stiffness * h - 1.0 / (mobility * h)).max(0.0);
        let is_slack = spring.pull_only && elongation < 0.0;
        let curving = swing(across * across, distance, 1.0 / distance, h).only(length > 0.0 && distance > 0.0);
        Pull {
            direction,
            length,
            elastic: tension(&spring.pull_only(false), elongation),
            damping: spring.damping.only(!is_slack) + TETHER_SETTLING * excess,
            pull_only: spring.pull_only,
            is_stiff: excess > 0.0 || spring.damping * mobility * h > 1.0,
            mobility,
            parting: velocity.dot(direction) + curving,
            ringing: (stiffness * mobility).sqrt().max((spring.damping + spring.drag) * mobility),
            turning: (across / length).only(length > 0.0),
        }
    }

    /// Gives the ball an impulse, and the obstacle its opposite.
    fn push<const D: usize>(
        &self,
        impulse: Vec3,
        bodies: &mut SolverBodies<D>,
        rigid: &mut RigidBodies,
        scene: &mut Scene,
    ) {
        if !rigid.clumps.push(self.body, [impulse.resize(), Spin::ZERO], 1.0, bodies) {
            bodies.add_impulse(self.body, impulse.resize());
        }
        if let Some(mechanism) = self.mechanism.map(|place| &mut rigid.mechanisms[place]) {
            mechanism.push(-mechanism.lever(DVec3::lifted(self.point)).dot(DVec3::lifted(impulse)), scene);
        }
    }
}
