//! Cohesion: a constant pull between what touches, as of a film of water. The contact bears it like any other load, so it
//! adds to the friction too (Derjaguin, Muller and Toporov 1975).

use super::bodies::SolverBodies;
use super::contacts::{Contacts, covering};
use super::context::{Scene, Substep};
use super::rigid::RigidBodies;
use crate::laws::contact::is_cohering;
use crate::math::DVec3;

/// Lets it act for `share` of a substep.
pub(super) fn apply_forces<const D: usize>(
    bodies: &mut SolverBodies<D>,
    contacts: &mut Contacts<D>,
    rigid: &mut RigidBodies,
    scene: &mut Scene,
    share: f32,
    substep: &Substep,
) {
    let seconds = share * substep.h;
    bodies.change_once(substep, |bodies| contacts.pairs.cohere(bodies, seconds, substep));
    for own in contacts.obstacles.contacts.chunk_by_mut(|a, b| a.body == b.body) {
        let (body, ball) = (own[0].body, bodies.motion(own[0].body));
        let (index, radius) = (bodies.model_indices[body].get(), bodies.radius(body));
        if !ball.activity.is_awake() || scene.model.ball_material(index).cohesion == 0.0 {
            continue;
        }
        own.iter_mut().for_each(|contact| contact.locate(ball.shift, bodies, scene));
        for place in 0..own.len() {
            let is_touching = is_cohering(own[place].distance - radius, radius, own[place].cached.impulse.is_closed);
            if !is_touching || covering(own, place, radius).is_some() {
                continue;
            }
            let contact = &mut own[place];
            let impulse = contact.normal * (scene.model.wall_pull(index, contact.wall.obstacle as usize) * seconds);
            bodies.add_impulse(body, impulse);
            // Like a contact's own impulse, it counts towards the load with each whole substep.
            if share == 1.0 {
                contact.unreported -= impulse * ball.inverse_mass;
            }
            if let Some(mechanism) = rigid.mechanism_of(contact.wall.obstacle).map(|at| &mut rigid.mechanisms[at]) {
                mechanism
                    .push(-mechanism.lever(DVec3::lifted(bodies.position(body))).dot(DVec3::lifted(impulse)), scene);
            }
        }
    }
}
