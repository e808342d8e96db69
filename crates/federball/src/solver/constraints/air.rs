//! The pressure of the air on cloth, and in 2D on ropes.

use crate::BodyKind;
use crate::laws::fields::plate_resistance;
use crate::laws::volume::face_push;
use crate::math::{Vec3, Vector};
use crate::model::Model;
use crate::solver::bodies::{ModelIndex, SolverBodies};
use crate::solver::context::Substep;
use crate::solver::tuning::SMOOTH_PHASE;

#[derive(Clone, Default)]
pub(in crate::solver) struct AirPressure {
    faces: Vec<[ModelIndex; 3]>,
    /// The substeps a second that they last needed.
    pub rate: f32,
}

impl AirPressure {
    pub fn begin_step(&mut self, model: &Model) {
        self.faces.clear();
        if model.air_density > 0.0 {
            let kind = if model.dimensions == 2 { BodyKind::Rope } else { BodyKind::Cloth };
            let faces = model.bodies.items.iter().filter(|body| body.kind == kind).flat_map(|body| &body.skin);
            self.faces.extend(faces.map(|face| face.map(|ball| ModelIndex::new(model.index_of(ball)))));
        }
    }

    /// Applies `share` of a substep of it. The step is implicit, so no face is blown past the wind.
    pub fn apply_forces<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        model: &Model,
        share: f32,
        substep: &Substep,
    ) {
        let (weight, mut fastest) = (1.0 / D as f32, 0.0f32);
        for face in &self.faces {
            let all = face.map(|ball| bodies.at(ball));
            let corners = &all[..D];
            if !corners.iter().any(|&corner| bodies.activity(corner).is_awake()) {
                continue;
            }
            let area = face_push(all.map(|corner| bodies.between(all[0], corner).resize()), D) * D as f32;
            let Some(normal) = area.direction() else { continue };
            let (mut flow, mut mobility, mut center) = (model.wind, 0.0, Vec3::ZERO);
            for &corner in corners {
                flow -= bodies.motion(corner).velocity.resize() * weight;
                mobility += bodies.motion(corner).inverse_mass * weight * weight;
                center += bodies.position(corner).resize() * weight;
            }
            let density = model.air_density * (1.0 - model.immersion(center, bodies.radius(all[0])).share);
            let resistance = plate_resistance(density, area.length(), flow.length());
            let force = flow.dot(normal) / (1.0 / resistance + mobility * substep.h);
            let impulse: Vector<f32, D> = normal.resize() * (force * weight * share * substep.h);
            corners.iter().for_each(|&corner| bodies.add_impulse(corner, impulse));
            fastest = fastest.max(resistance * mobility);
        }
        self.rate = (fastest / SMOOTH_PHASE).min(substep.step.accuracy_limit);
    }
}
