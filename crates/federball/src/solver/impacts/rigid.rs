//! The impact of a cluster that has clumps or mechanisms in it: the same reflection, with their effective masses.

use super::cluster::{Cluster, Impact};
use crate::Event;
use crate::math::{DVec3, Real, Vector};
use crate::solver::bodies::SolverBodies;
use crate::solver::context::{Scene, Substep};
use crate::solver::rigid::RigidBodies;
use crate::solver::upkeep::Upkeep;

/// A mechanism as the second party of an impact.
#[derive(Clone, Copy)]
struct Struck {
    place: usize,
    lever: DVec3,
    mobility: f64,
    /// That which the impact's wall velocity was found with.
    speed: f64,
}

/// An impact, with what its parties are.
struct Blow<const D: usize> {
    impact: Impact<D>,
    mechanism: Option<Struck>,
}

impl<const D: usize> Blow<D> {
    fn new(impact: Impact<D>, time: f32, upkeep: &Upkeep<D>) -> Self {
        let (body, normal) = (impact.contact.body, impact.at.normal);
        let mechanism = upkeep.mechanism_at(impact.contact).map(|place| {
            let (mechanism, bodies) = (&upkeep.rigid.mechanisms[place], &*upkeep.bodies);
            let point = bodies.position(body) + bodies.motion(body).velocity * time + normal * bodies.radius(body);
            let lever = mechanism.lever(DVec3::lifted(point));
            let mobility = mechanism.impact_mobility(lever.dot(DVec3::lifted(normal)));
            Struck { place, lever, mobility, speed: mechanism.speed }
        });
        Self { impact, mechanism }
    }

    /// The change of the relative velocity along a unit vector, per impulse along it.
    fn mobility(&self, direction: Vector<f32, D>, rigid: &RigidBodies, bodies: &SolverBodies<D>) -> f64 {
        let (direction, normal) = (DVec3::lifted(direction), self.impact.at.normal);
        let balls = self.impact.contact.bodies().zip([normal, -normal]);
        let of_balls =
            balls.map(|(body, outward)| rigid.clumps.response(body, outward, bodies)(direction).dot(direction));
        let of_mechanism = |Struck { lever, mobility, .. }| mobility * lever.dot(direction) * lever.dot(direction);
        of_balls.sum::<f64>() + self.mechanism.map_or(0.0, of_mechanism)
    }

    /// Of the second party's surface relative to the first's, `late` seconds after the middle of the substep.
    fn velocity(&self, late: f32, rigid: &RigidBodies, bodies: &SolverBodies<D>, scene: &Scene) -> Vector<f32, D> {
        let Impact { contact, at, .. } = self.impact;
        let surface = |body, outward| {
            let motion = rigid.clumps.motion(body, 0.0, bodies);
            let field = scene.model.weight_field(bodies.model_indices[body].get(), bodies.position(body).resize());
            motion.velocity + field.resize() * late.only(motion.activity.is_awake()) + motion.rim.turning(outward)
        };
        let gained = self.mechanism.map_or(DVec3::ZERO, |Struck { place, lever, speed, .. }| {
            let mechanism = &rigid.mechanisms[place];
            lever * (mechanism.speed - speed + mechanism.acceleration * f64::from(late))
        });
        let wall = at.wall_velocity + gained.rounded().resize();
        contact.other_body().map_or(wall, |other| bodies.with_sliding(surface(other, -at.normal), contact.body, other))
            - surface(contact.body, at.normal)
    }

    /// Applies an impulse to the second party, and its opposite to the first.
    fn apply(&self, impulse: Vector<f32, D>, cluster: &Cluster<D>, upkeep: &mut Upkeep<D>) {
        let angular = -self.impact.at.normal.cross(impulse);
        for (body, linear) in self.impact.contact.bodies().zip([-impulse, impulse]) {
            if !upkeep.rigid.clumps.push(body, [linear, angular], 1.0, upkeep.bodies) {
                let ball = upkeep.bodies.motion(body);
                cluster.deflect(body, linear * ball.inverse_mass, angular * ball.inverse_inertia, upkeep.bodies);
            }
        }
        if let Some(Struck { place, lever, mobility, .. }) = self.mechanism {
            upkeep.rigid.mechanisms[place].deflect(mobility * lever.dot(DVec3::lifted(impulse)), cluster.time);
        }
    }
}

impl<const D: usize> Cluster<D> {
    /// Applies the impact. Clumps are moved on to its time, so their balls' ways change even if nothing is exchanged.
    pub fn reflect_rigid(&mut self, upkeep: &mut Upkeep<D>, scene: &mut Scene, substep: &Substep) {
        let late = self.time - 0.5 * substep.h;
        let mut blows = Vec::from_iter(self.impacts.iter().map(|&impact| Blow::new(impact, self.time, upkeep)));
        self.clumps.iter().for_each(|&clump| upkeep.rigid.clumps.advance_to::<D>(clump, self.time));
        let approach = |blow: &Blow<D>, upkeep: &Upkeep<D>, scene: &Scene| {
            -f64::from(blow.velocity(late, upkeep.rigid, upkeep.bodies, scene).dot(blow.impact.at.normal))
        };

        // The square of the common change, `Σ M·Δ²`, is `Σ J·Δu`, so it is found by applying the impulses.
        let (mut work, mut norm) = (0.0, 0.0);
        for blow in &mut blows {
            let (before, surface) =
                (approach(blow, upkeep, scene), upkeep.contacts.surface(blow.impact.contact, upkeep.bodies));
            let kick = upkeep.contacts.kick(blow.impact.contact).only(before > 0.0);
            let change = f64::from(1.0 + surface.restitution) * before.max(0.0) + f64::from(kick);
            let mobility = blow.mobility(blow.impact.at.normal, upkeep.rigid, upkeep.bodies);
            blow.impact.impulse = if mobility > 0.0 { (change / mobility) as f32 } else { 0.0 };
            work += f64::from(blow.impact.impulse) * change;
            norm += f64::from(blow.impact.impulse) * before;
        }
        blows.iter().for_each(|blow| blow.apply(blow.impact.at.normal * blow.impact.impulse, self, upkeep));
        let mut scale = 1.0;
        if blows.len() > 1 {
            blows.iter().for_each(|blow| norm -= f64::from(blow.impact.impulse) * approach(blow, upkeep, scene));
            scale = if norm > 0.0 { (work / norm) as f32 } else { 0.0 };
            let rest = |blow: &Blow<D>| blow.impact.at.normal * ((scale - 1.0) * blow.impact.impulse);
            blows.iter().for_each(|blow| blow.apply(rest(blow), self, upkeep));
        }

        let frictions = self.find_frictions(&blows, scale, upkeep, scene, late);
        for (blow, friction) in blows.iter().zip(frictions) {
            let (contact, normal, impulse) = (blow.impact.contact, blow.impact.at.normal, blow.impact.impulse * scale);
            upkeep.contacts.add_to_load(contact, normal * impulse + friction, normal, upkeep.bodies);
            if substep.step.reports_impacts && impulse > 0.0 {
                let touch = upkeep.contacts.describe(contact, normal, self.time, upkeep.bodies);
                scene.events.push(Event::impact(substep.time() + f64::from(self.time), touch, impulse));
            }
        }
        self.clumps.iter().for_each(|&clump| upkeep.rigid.clumps.deflect(clump, upkeep.bodies));
        for &place in &self.mechanisms {
            upkeep.rigid.mechanisms[place].keep_within_limits(self.time, substep.h);
            upkeep.rigid.mechanisms[place].publish(scene);
        }
    }

    /// Coulomb friction: applies at each contact the impulse against its slip that takes most energy, within what its
    /// normal impulse allows. Returns those on the second parties.
    fn find_frictions(
        &self,
        blows: &[Blow<D>],
        scale: f32,
        upkeep: &mut Upkeep<D>,
        scene: &Scene,
        late: f32,
    ) -> Vec<Vector<f32, D>> {
        let frictions = blows.iter().map(|blow| {
            let limit =
                upkeep.contacts.surface(blow.impact.contact, upkeep.bodies).friction * blow.impact.impulse * scale;
            let slip = blow.velocity(late, upkeep.rigid, upkeep.bodies, scene).across(blow.impact.at.normal);
            let Some(direction) = slip.direction().filter(|_| limit > 0.0) else { return Vector::ZERO };
            let stopping = f64::from(slip.dot(direction)) / blow.mobility(direction, upkeep.rigid, upkeep.bodies);
            let reversal = upkeep.contacts.reversal(blow.impact.contact, upkeep.bodies, scene.model);
            let friction = direction * -(stopping as f32 * reversal).min(limit);
            blow.apply(friction, self, upkeep);
            friction
        });
        frictions.collect()
    }
}
