use std::f32::consts::PI;

use crate::laws::{fields, spring};
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::model::ball::inertia_factor;
use crate::{AnyDim, Collider, Contact, Dimension};

/// A world's energy by kind, in mass · length² a second².
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of the balls' centres.
    pub kinetic: f64,
    /// Of the balls' spin.
    pub rotational: f64,
    /// In gravity, zero at the origin, and near attractors, zero far from them.
    pub potential: f64,
    /// In springs and hinges, in bending, and in the gas of balloons, zero at their starting size.
    pub elastic: f64,
}

impl Energy {
    /// The sum of all kinds.
    pub fn total(&self) -> f64 {
        self.kinetic + self.rotational + self.potential + self.elastic
    }
}

/// What balls do to an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load<D: Dimension> {
    /// The sum of their forces, in mass · length a second².
    pub force: D::Vector,
    /// Their torque about its pivot, as force · length.
    pub torque: D::Spin,
}

/// A sum of vectors that does not lose its small terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum([f64; 3]);

impl Sum {
    pub fn add(&mut self, vector: Vec3, weight: f32) {
        (0..3).for_each(|axis| self.0[axis] += f64::from(vector[axis]) * f64::from(weight));
    }

    pub fn over(self, divisor: f64) -> Vec3 {
        Vector(self.0.map(|part| (part / divisor) as f32))
    }
}

fn wide_dot(a: Vec3, b: Vec3) -> f64 {
    (0..3).map(|axis| f64::from(a[axis]) * f64::from(b[axis])).sum()
}

impl Model {
    pub fn energy(&self) -> Energy {
        let (balls, mut energy) = (&self.balls, Energy::default());
        for index in 0..balls.len() {
            let (mass, position) = (f64::from(balls.masses[index]), balls.positions.get(index));
            let (velocity, rim) = (balls.velocities.get(index), balls.spins.get(index) * balls.radii[index]);
            let attracted: f64 = self.attractors.items.iter().map(|one| fields::potential(one, position)).sum();
            energy.kinetic += 0.5 * mass * wide_dot(velocity, velocity);
            energy.rotational += 0.5 * mass * f64::from(inertia_factor(self.dimensions)) * wide_dot(rim, rim);
            energy.potential +=
                mass * f64::from(balls.extras(index).gravity_scale) * (attracted - wide_dot(self.gravity, position));
        }
        for joined in &self.springs.items {
            let elongation = match joined.rigid {
                Some(rigid) => {
                    spring::elongation(&joined.spring, rigid.elastic.map_or(rigid.tension, |own| own.stretch))
                }
                None => self.spring_state(joined).distance - joined.rest_length(self.time),
            };
            energy.elastic += spring::energy(&joined.spring, elongation);
        }
        energy.elastic += self.bends().iter().map(|bend| bend.energy(self)).sum::<f64>();
        for joint in self.hinges.items.iter().map(|hinged| hinged.joint) {
            energy.elastic += 0.5 * f64::from(joint.stiffness) * joint.position * joint.position;
        }
        for tied in &self.tethers.items {
            let (law, between) =
                (tied.tether.spring(), self.tether_point(tied, self.time) - self.position_of(tied.tether.ball));
            energy.elastic += spring::energy(&law, between.length() - law.length.unwrap_or(0.0));
        }
        for body in self.bodies.items.iter().filter(|body| body.gas > 0.0) {
            let swelling = f64::from(self.volume(body)) / f64::from(self.rest_volume(body));
            energy.elastic -= f64::from(body.gas) * libm::log(swelling.max(0.05));
        }
        energy
    }

    /// The momentum, and the angular momentum about the origin.
    pub fn momenta(&self) -> [Vec3; 2] {
        let (balls, [mut linear, mut angular]) = (&self.balls, [Sum::default(); 2]);
        for index in 0..balls.len() {
            let (mass, radius, velocity) = (balls.masses[index], balls.radii[index], balls.velocities.get(index));
            linear.add(velocity, mass);
            angular.add(balls.positions.get(index).cross(velocity), mass);
            angular.add(balls.spins.get(index) * (inertia_factor(self.dimensions) * radius * radius), mass);
        }
        [linear.over(1.0), angular.over(1.0)]
    }

    pub fn pressures(&self, contacts: &[Contact<AnyDim>]) -> Vec<f32> {
        let mut pressures = vec![0.0; self.balls.len()];
        for contact in contacts {
            let other = if let Collider::Ball(other) = contact.other { Some(other) } else { None };
            for index in other.into_iter().chain([contact.ball]).filter_map(|ball| self.balls.table.find(ball)) {
                let radius = self.balls.radii[index];
                let surface = 2.0 * PI * radius * if self.dimensions == 2 { 1.0 } else { 2.0 * radius };
                if surface > 0.0 {
                    pressures[index] -= Vector(contact.force).dot(Vector(contact.normal)) / surface;
                }
            }
        }
        pressures
    }
}
