//! The relief of rigid bodies. Each moves by the mean of what its contacts ask for, since their sum would overshoot.

use super::RigidBodies;
use super::clump::Clump;
use crate::math::DVec3;
use crate::solver::bodies::SolverBodies;
use crate::solver::contacts::Contacts;
use crate::solver::context::{Scene, Substep};
use crate::solver::tuning::{LONGEST_RELIEF, RELIEF_BAND};

/// A small rigid displacement.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Displacement {
    shift: DVec3,
    turn: DVec3,
}

impl Displacement {
    fn at(self, arm: DVec3) -> DVec3 {
        self.shift + self.turn.cross(arm)
    }

    /// Adds what an impulse at `arm` would add to the clump's velocity.
    fn add(&mut self, clump: &Clump, arm: DVec3, impulse: DVec3) {
        self.shift += impulse * clump.inverse_mass;
        self.turn += clump.inverse_inertia.apply(arm.cross(impulse));
    }

    /// Makes it the relief of the clump's balls, all as confined as the most confined.
    fn give_to<const D: usize>(self, clump: &Clump, bodies: &mut SolverBodies<D>) {
        let own = |member: &super::clump::Member| bodies.relief(bodies.at(member.ball));
        let Some(mut relief) = clump.members.iter().map(own).reduce(|a, b| a.more_confined(b)) else { return };
        for member in &clump.members {
            relief.shift = self.at(member.arm).rounded().resize();
            bodies.set_relief(bodies.at(member.ball), relief);
        }
    }
}

impl RigidBodies {
    /// Makes what the balls of each clump have kept of their last relief a rigid displacement, and returns those.
    pub fn begin_relief<const D: usize>(&mut self, bodies: &mut SolverBodies<D>) -> Vec<Displacement> {
        let mut displacements = Vec::new();
        self.clumps.for_each(bodies, |clump, bodies| {
            let mut kept = Displacement::default();
            for member in &clump.members {
                kept.add(clump, member.arm, DVec3::lifted(bodies.relief(bodies.at(member.ball)).shift) * member.mass);
            }
            kept.give_to(clump, bodies);
            displacements.push(kept);
        });
        displacements
    }

    /// Adds what the contacts have asked of the clumps' balls since, and moves all bodies.
    pub fn apply_reliefs<const D: usize>(
        &mut self,
        mut displacements: Vec<Displacement>,
        bodies: &mut SolverBodies<D>,
    ) {
        let mut each = displacements.iter_mut();
        self.clumps.for_each(bodies, |clump, bodies| {
            let Some(kept) = each.next() else { return };
            *kept = corrected(*kept, clump, bodies);
            kept.give_to(clump, bodies);
        });
        bodies.apply_reliefs();
        let mut each = displacements.into_iter();
        self.clumps.for_each(bodies, |clump, bodies| {
            let Displacement { shift, turn } = each.next().unwrap_or_default();
            clump.displace([shift, turn], bodies);
        });
    }

    /// Moves each mechanism by what makes room for the reliefs of the balls that press on it. If it stood still, a pile
    /// under a piston could never swell.
    pub fn relieve_mechanisms<const D: usize>(
        &mut self,
        bodies: &SolverBodies<D>,
        contacts: &mut Contacts<D>,
        scene: &mut Scene,
        substep: &Substep,
    ) {
        if self.mechanisms.is_empty() {
            return;
        }
        // The sums of a fit by least squares.
        let mut fits = vec![[0.0; 2]; self.mechanisms.len()];
        for contact in contacts.obstacles.contacts.iter_mut().filter(|contact| contact.cached.impulse.is_loaded()) {
            let Some(place) = self.mechanism_of(contact.wall.obstacle) else { continue };
            contact.locate(bodies.motion(contact.body).shift + bodies.relief(contact.body).shift, bodies, scene);
            let radius = bodies.radius(contact.body);
            let excess = (1.0 - RELIEF_BAND * substep.step.overlap_target) * radius - contact.distance;
            if excess > 0.0 {
                let lever = self.mechanisms[place].lever(DVec3::lifted(bodies.position(contact.body)));
                fits[place][0] +=
                    lever.dot(DVec3::lifted(contact.normal)) * f64::from(excess.min(LONGEST_RELIEF * radius));
                fits[place][1] += lever.dot(lever);
            }
        }
        for (mechanism, [wanted, weight]) in self.mechanisms.iter_mut().zip(fits) {
            if wanted != 0.0 && mechanism.gives_way() {
                mechanism.shift(wanted / weight);
                mechanism.publish(scene);
            }
        }
    }
}

fn corrected<const D: usize>(kept: Displacement, clump: &Clump, bodies: &SolverBodies<D>) -> Displacement {
    let (mut sum, mut count) = (Displacement::default(), 0.0f64);
    for member in &clump.members {
        let asked = bodies.relief(bodies.at(member.ball)).shift - kept.at(member.arm).rounded().resize();
        let asked = DVec3::lifted(asked);
        if asked != DVec3::ZERO {
            let mobility = asked.dot(clump.response::<D>(member.arm, asked));
            sum.add(clump, member.arm, asked * (asked.dot(asked) / mobility));
            count += 1.0;
        }
    }
    let share = 1.0 / count.max(1.0);
    let all = Displacement { shift: kept.shift + sum.shift * share, turn: kept.turn + sum.turn * share };
    let excess = clump.members.iter().filter_map(|member| {
        let longest = f64::from(LONGEST_RELIEF * bodies.radius(bodies.at(member.ball)));
        (longest > 0.0).then(|| all.at(member.arm).length() / longest)
    });
    let share = 1.0 / excess.fold(1.0, f64::max);
    Displacement { shift: all.shift * share, turn: all.turn * share }
}
