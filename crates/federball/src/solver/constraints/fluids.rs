//! The lift and the drag of fluids.

use crate::BodyKind;
use crate::math::{Real, Spin};
use crate::model::Model;
use crate::solver::bodies::SolverBodies;
use crate::solver::context::Substep;
use crate::solver::substeps::falling_rate;
use crate::solver::tuning::SMOOTH_PHASE;

#[derive(Clone, Default)]
pub(in crate::solver) struct Fluids {
    /// For each ball of the model, the volume that it displaces over its mass.
    bulkinesses: Vec<f32>,
    /// The substeps a second that the balls in them last needed.
    pub rate: f32,
}

impl Fluids {
    /// The balls of a jelly or a balloon share the volume inside its skin, and those of a cloth that of the sheet.
    pub fn begin_step(&mut self, model: &Model) {
        self.bulkinesses.clear();
        self.rate = 0.0;
        if model.fluids.is_empty() {
            return;
        }
        self.bulkinesses.extend((0..model.balls.len()).map(|index| model.bulkiness(index)));
        for body in &model.bodies.items {
            let volume = match body.kind {
                BodyKind::Jelly => model.rest_volume(body),
                BodyKind::Balloon if body.gas > 0.0 => model.volume(body),
                BodyKind::Cloth if model.dimensions == 3 => {
                    let area = |face: &[_; 3]| {
                        let [a, b, c] = face.map(|ball| model.position_of(ball));
                        0.5 * (b - a).cross(c - a).length()
                    };
                    2.0 * model.skin_thickness(body) * body.skin.iter().map(area).sum::<f32>()
                }
                _ => 0.0,
            };
            for index in body.balls.iter().filter(|_| volume > 0.0).map(|&ball| model.index_of(ball)) {
                self.bulkinesses[index] = volume / body.balls.len() as f32 / model.balls.masses[index];
            }
        }
    }

    /// Applies `share` of a substep of the lift, and sets the drag of the next. A fluid keeps the air off what it covers.
    pub fn apply_forces<const D: usize>(
        &mut self,
        bodies: &mut SolverBodies<D>,
        model: &Model,
        share: f32,
        substep: &Substep,
    ) {
        if model.fluids.is_empty() {
            return;
        }
        self.rate = 0.0;
        for body in bodies.indices() {
            let (motion, radius, center) = (bodies.motion(body), bodies.radius(body), bodies.position(body).resize());
            // It holds all that the ball passes in the next substep, so that a splash is seen coming.
            let reach = radius + motion.velocity.length() * substep.look_ahead();
            let is_near = |fluid: &crate::Fluid<_>| {
                let [min, max]: [[f32; 3]; 2] = [fluid.min, fluid.max];
                (0..D).all(|axis| min[axis] - reach <= center[axis] && center[axis] <= max[axis] + reach)
            };
            if !(motion.activity.is_awake() && model.fluids.items.iter().any(is_near)) {
                continue;
            }
            let index = bodies.model_indices[body].get();
            let (now, bulkiness) = (model.immersion(center, radius), self.bulkinesses[index]);
            let lift = model.ambient_field(index, center, now, bulkiness)
                - model.ambient_field(index, center, Default::default(), 0.0);
            bodies.add_velocity(body, lift.resize() * (share * substep.h), Spin::ZERO);
            bodies.add_drag(body, now.drag - now.share * model.air_drag_on(index));

            let ahead = model.immersion(center + motion.velocity.resize() * substep.look_ahead(), radius);
            let density = now.density.max(ahead.density);
            let field = bodies.field_strength(body).max(model.gravity.length());
            let pushing = (field * density * bulkiness / radius).only(radius > 0.0);
            // The lift changes over a radius, as the surface passes the ball.
            let crossing = ((ahead.share - now.share).abs() / substep.h).only(pushing > 0.0);
            let rate = falling_rate(pushing, model).max(now.drag.max(ahead.drag).max(crossing) / SMOOTH_PHASE);
            // The ball bobs at about `√(pushing/share)`, which must stay stable at any cost.
            let bobbing = (pushing / now.share.max(ahead.share)).sqrt().only(pushing > 0.0);
            self.rate = self.rate.max(rate.min(substep.step.accuracy_limit)).max(bobbing);
        }
    }
}
