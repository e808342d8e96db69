//! The loaded contacts of faces and edges, as the coarse damping sees them.

use super::sums::{Correction, LoadRows, LoadSums};
use crate::laws::contact::ContactImpulse;
use crate::math::Vector;
use crate::math::lanes::Row;
use crate::solver::bodies::{BodyIndex, PerBody, SolverBodies};

#[derive(Clone, Copy)]
pub(in crate::solver) struct SkinLoad<const D: usize> {
    /// Each party with what its motion along the normal adds to the separation, which is zero for a spare place.
    pub levers: [(BodyIndex, f32); 4],
    pub impulse: ContactImpulse<f32, D>,
    /// The reduced mass that the impulse is given per.
    pub mass: f32,
    pub normal: Vector<f32, D>,
    pub distance: f32,
}

impl<const D: usize> SkinLoad<D> {
    pub fn parties<'a>(
        &self,
        bodies: &'a SolverBodies<D>,
    ) -> impl Iterator<Item = (BodyIndex, f32)> + Clone + use<'a, D> {
        self.levers.into_iter().filter(|&(party, lever)| lever != 0.0 && bodies.activity(party).is_awake())
    }

    /// Adds it to its parties' sums if it is steady, and returns whether it is.
    pub fn add_to(&self, sums: &mut PerBody<LoadRows<D>>, bodies: &SolverBodies<D>) -> bool {
        let parties = self.parties(bodies);
        let parting: f32 =
            parties.clone().map(|(party, lever)| lever * bodies.motion(party).velocity.dot(self.normal)).sum();
        let is_steady = self.impulse.is_closed && parting.abs() < self.impulse.normal;
        let (whole, pressing) = (self.whole_lever(bodies), self.impulse.normal * self.mass);
        for (party, lever) in parties.filter(|_| is_steady) {
            let mut own = LoadSums::from_rows(sums[party]);
            let [pressure, shear] = LoadSums::stress(self.normal, 0.5 * pressing * self.distance * lever.abs());
            own.force += self.impulse.linear * (self.mass * lever);
            own.power += pressing * parting * lever.abs() / whole;
            own.pressure += pressure;
            own.shear += shear;
            sums[party] = own.to_rows();
        }
        is_steady
    }

    fn whole_lever(&self, bodies: &SolverBodies<D>) -> f32 {
        self.parties(bodies).map(|(_, lever)| lever.abs()).sum()
    }

    /// Applies the share of its impulse once more that its parties' corrections say.
    pub fn correct(&self, bodies: &mut SolverBodies<D>, corrections: &PerBody<[Row; 1]>) {
        let extras =
            self.parties(bodies).map(|(party, lever)| Correction::from_row(corrections[party][0]).extra * lever.abs());
        let mass = self.mass * extras.sum::<f32>() / self.whole_lever(bodies);
        for (party, lever) in self.levers.into_iter().filter(|&(_, lever)| lever != 0.0) {
            let mut ball = bodies.motion(party);
            if ball.activity.is_awake() {
                ball.apply_impulse(self.impulse.linear * lever, self.impulse.angular * -lever.abs(), mass);
                bodies.set_motion(party, ball);
            }
        }
    }
}
