//! The sleepers that bear bodies which are awake. They stand still like pinned balls, and their other contacts keep
//! their forces, so they are left with a net force (Servin and Wang 2016, "Adaptive model reduction for nonsmooth
//! discrete element simulation"). They wake if it is more than a share of their load.

use crate::BallId;
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, SolverBodies};
use crate::solver::contacts::Contacts;
use crate::solver::tuning::BEARABLE_IMBALANCE;

#[derive(Clone, Default)]
pub(in crate::solver) struct Border {
    sleepers: Vec<BodyIndex>,
    /// The net force on each, at the end of the last step.
    pub imbalances: Vec<(BallId, Vec3)>,
    /// How many had too much.
    pub roused_count: usize,
}

impl Border {
    /// Rouses the sleepers that bear too much, after a substep of length `h`.
    pub fn weigh<const D: usize>(
        &mut self,
        bodies: &SolverBodies<D>,
        contacts: &mut Contacts<D>,
        model: &mut Model,
        h: f32,
    ) {
        self.imbalances.clear();
        self.sleepers.clear();
        self.roused_count = 0;
        let parties = contacts.pairs.bordering().flat_map(|slot| contacts.pairs.bodies(slot));
        self.sleepers.extend(parties.filter(|&body| bodies.activity(body).is_bearing()));
        if self.sleepers.is_empty() {
            return;
        }
        self.sleepers.sort_unstable();
        self.sleepers.dedup();
        contacts.adjacency.update(&contacts.pairs, bodies.len());
        for &body in &self.sleepers {
            // Accelerations, since the square of a force could leave the range of `f32`.
            let (index, center) = (bodies.model_indices[body].get(), bodies.position(body).resize());
            let immersion = model.immersion(center, bodies.radius(body));
            let mut net: Vector<f32, D> =
                model.ambient_field(index, center, immersion, model.bulkiness(index)).resize();
            let (mut all, mut largest) = (0.0, 0.0f32);
            for contact in contacts.of(body) {
                let acceleration = contacts.velocity_change(contact, bodies) * (1.0 / h);
                net += acceleration;
                all += acceleration.length();
                largest = largest.max(acceleration.length());
            }
            // One contact alone holds a ball against nothing new: a ball on a floor rolls at any push.
            if net.length() > BEARABLE_IMBALANCE * (all - largest + SLIGHT * largest) {
                model.balls.rouse(index);
                self.roused_count += 1;
            } else {
                self.imbalances.push((bodies.ids[body], net.resize() * model.balls.masses[index]));
            }
        }
    }
}

/// The share of a contact's force that covers what was left unsolved when a ball fell asleep.
const SLIGHT: f32 = 0.002;
