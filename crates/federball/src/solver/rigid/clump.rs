//! One rigid body of balls. Its form and its motion are read from them at the start of each step, so the model holds
//! all that there is to know of it.

use crate::laws::rigid::{Inertia, free_rotation};
use crate::math::{DMat3, DVec3, Precise, Spin, Vec3, Vector};
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub ball: ModelIndex,
    pub mass: f64,
    /// Its own moment of inertia over its radius, so that a rim speed gives its angular momentum.
    pub rim_inertia: f64,
    /// From the centre of mass.
    pub arm: DVec3,
}

/// The motion of balls as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Bulk {
    pub center: DVec3,
    pub velocity: DVec3,
    /// About the centre.
    pub angular_momentum: DVec3,
}

#[derive(Clone, Default)]
pub(super) struct Clump {
    pub members: Vec<Member>,
    pub inverse_mass: f64,
    pub inverse_inertia: DMat3,
    pub bulk: Bulk,
    pub spin: DVec3,
    /// The longest arm of a ball over its radius.
    pub reach: f32,
    /// The seconds into the substep that it has been moved on by for its impacts.
    clock: f32,
    /// Whether its balls have yet to get its velocity.
    pub is_ahead: bool,
    /// The last round of this solve that its contacts are due in.
    pub unsettled_until: u32,
}

impl Clump {
    pub fn new(members: Vec<Member>) -> Self {
        let inverse_mass = 1.0 / members.iter().map(|member| member.mass).sum::<f64>();
        Self { members, inverse_mass, ..Self::default() }
    }

    /// Its balls wake, sleep and are pinned together.
    #[inline]
    pub fn is_awake<const D: usize>(&self, bodies: &SolverBodies<D>) -> bool {
        bodies.activity(bodies.at(self.members[0].ball)).is_awake()
    }

    /// Takes its form and its motion from its balls.
    pub fn read<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        self.bulk.center = bodies.precise_position(bodies.at(self.members[0].ball));
        self.bulk = self.measure(bodies);
        let mut inertia = Inertia::default();
        self.reach = 0.0;
        for member in &mut self.members {
            let body = bodies.at(member.ball);
            let radius = bodies.radius(body);
            member.arm = bodies.precise_position(body) - self.bulk.center;
            inertia.add(member.mass, member.rim_inertia * f64::from(radius), member.arm);
            if radius > 0.0 {
                self.reach = self.reach.max(member.arm.length() as f32 / radius);
            }
        }
        self.inverse_inertia = inertia.inverse();
        self.clock = 0.0;
        self.set_motion(self.bulk);
    }

    fn measure<const D: usize>(&self, bodies: &SolverBodies<D>) -> Bulk {
        self.measure_with(bodies, |body| [bodies.motion(body).velocity, bodies.motion(body).rim])
    }

    /// `motion` gives a ball's velocity and rim speed.
    #[inline(always)]
    fn measure_with<const D: usize>(
        &self,
        bodies: &SolverBodies<D>,
        motion: impl Fn(BodyIndex) -> [Vector<f32, D>; 2],
    ) -> Bulk {
        let [mut moment, mut momentum, mut turning] = [DVec3::ZERO; 3];
        for member in &self.members {
            let body = bodies.at(member.ball);
            let (arm, [velocity, rim]) = (bodies.precise_position(body) - self.bulk.center, motion(body));
            let own = DVec3::lifted(velocity) * member.mass;
            moment += arm * member.mass;
            momentum += own;
            turning += arm.moment::<D>(own) + DVec3::lifted(rim.axial()) * member.rim_inertia;
        }
        let velocity = momentum * self.inverse_mass;
        let center = self.bulk.center + moment * self.inverse_mass;
        Bulk { center, velocity, angular_momentum: turning - moment.cross(velocity) }
    }

    fn set_motion(&mut self, Bulk { velocity, angular_momentum, .. }: Bulk) {
        self.bulk = Bulk { velocity, angular_momentum, ..self.bulk };
        self.spin = self.inverse_inertia.apply(angular_momentum);
        self.is_ahead = true;
    }

    /// Takes on whatever has changed its balls' velocities.
    pub fn gather<const D: usize>(&mut self, bodies: &SolverBodies<D>) {
        self.set_motion(self.measure(bodies));
    }

    /// The velocity and the rim speed of one of its balls.
    #[inline(always)]
    pub fn motion_at<const D: usize>(&self, arm: DVec3, radius: f32) -> [Vector<f32, D>; 2] {
        let rim: Vec3 = (self.spin * f64::from(radius)).rounded();
        [(self.bulk.velocity + self.spin.turning::<D>(arm)).rounded().resize(), Spin::from_axial(rim)]
    }

    /// Gives its balls its motion. Their warm starts stay the impulses on each, so that their torque follows the arms.
    pub fn scatter<const D: usize>(&mut self, bodies: &mut SolverBodies<D>) {
        for member in &self.members {
            let body = bodies.at(member.ball);
            let (own, [velocity, rim]) = (bodies.motion(body), self.motion_at(member.arm, bodies.radius(body)));
            bodies.add_velocity(body, velocity - own.velocity, rim - own.rim);
        }
        self.is_ahead = false;
    }

    /// Puts its balls where their straight flight from the start of the substep agrees with its pose.
    pub fn place<const D: usize>(&self, bodies: &mut SolverBodies<D>) {
        for member in &self.members {
            let body = bodies.at(member.ball);
            let mut motion = bodies.motion(body);
            let start = self.bulk.center + member.arm - DVec3::lifted(motion.velocity) * f64::from(self.clock);
            motion.shift = (start - DVec3::lifted(bodies.anchor(body))).rounded().resize();
            bodies.set_motion(body, motion);
        }
    }

    /// Shifts and turns it with its balls, which keep its momenta.
    pub fn displace<const D: usize>(&mut self, [shift, turn]: [DVec3; 2], bodies: &mut SolverBodies<D>) {
        self.bulk.center += shift;
        self.rotate(&DMat3::rotation(turn));
        self.scatter(bodies);
        self.place(bodies);
    }

    fn rotate(&mut self, rotation: &DMat3) {
        self.members.iter_mut().for_each(|member| member.arm = rotation.apply(member.arm));
        self.inverse_inertia = self.inverse_inertia.rotated(rotation);
        self.set_motion(self.bulk);
    }

    /// Lets it fly until `time` into the substep.
    pub fn advance_to(&mut self, time: f32, dimensions: usize) {
        let seconds = f64::from(time) - f64::from(std::mem::replace(&mut self.clock, time));
        self.bulk.center += self.bulk.velocity * seconds;
        self.rotate(&free_rotation(&self.inverse_inertia, self.bulk.angular_momentum, seconds, dimensions));
    }

    /// Follows a substep in which its balls have flown straight, which has kept their angular momentum.
    pub fn integrate<const D: usize>(&mut self, bodies: &mut SolverBodies<D>, h: f32, ends_step: bool) {
        let after = self.measure(bodies);
        let before = ends_step.then(|| self.measure_with(bodies, |body| bodies.before_last_solve[body]));
        self.advance_to(h, D);
        self.clock = 0.0;
        // The step reports the mean of two velocities, which is a rigid motion only if both have the same arms.
        if let Some(before) = before {
            self.set_motion(before);
            for member in &self.members {
                let body = bodies.at(member.ball);
                bodies.before_last_solve[body] = self.motion_at(member.arm, bodies.radius(body));
            }
        }
        self.bulk.center = after.center;
        self.set_motion(after);
        self.scatter(bodies);
        self.place(bodies);
    }

    /// The change of the velocity at `arm` by an impulse there.
    #[inline(always)]
    pub fn response<const D: usize>(&self, arm: DVec3, impulse: DVec3) -> DVec3 {
        impulse * self.inverse_mass + self.spin_of::<D>(arm.moment::<D>(impulse)).turning::<D>(arm)
    }

    #[inline(always)]
    fn spin_of<const D: usize>(&self, angular_momentum: DVec3) -> DVec3 {
        let about_z = Precise([0.0, 0.0, self.inverse_inertia.0[2].0[2] * angular_momentum.0[2]]);
        if D == 2 { about_z } else { self.inverse_inertia.apply(angular_momentum) }
    }

    /// Applies an impulse, and an angular impulse about the centre of mass.
    #[inline(always)]
    pub fn push<const D: usize>(&mut self, linear: DVec3, angular: DVec3) {
        self.bulk.velocity += linear * self.inverse_mass;
        self.bulk.angular_momentum += angular;
        self.spin = self.spin_of::<D>(self.bulk.angular_momentum);
        self.is_ahead = true;
    }
}
