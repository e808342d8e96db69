//! What only the robust method on the CPU can do, so that the others can refuse it by name.

use super::Model;
use crate::math::Vec3;
use crate::{BodyKind, Shape};

impl Model {
    /// The scene keys of such things in it.
    pub fn robust_only_keys(&self) -> impl Iterator<Item = &'static str> {
        let of_bodies = self.bodies.items.iter().filter(|body| body.rigid);
        let of_bodies = of_bodies.map(|body| if body.kind == BodyKind::Clump { "`clump`" } else { "`rigid`" });
        let of_obstacles = self.obstacles.items.iter().filter_map(|placed| match &*placed.obstacle {
            obstacle if obstacle.hinge.is_some() => Some("`hinge`"),
            obstacle if obstacle.slider.is_some() => Some("`slider`"),
            obstacle => (obstacle.surface_velocity != [0.0; 3]).then_some("`surface_velocity`"),
        });
        let of_shapes = self.obstacles.items.iter().filter_map(|placed| match placed.obstacle.shape {
            Shape::Cylinder { .. } => Some("`cylinder`"),
            Shape::Cone { .. } => Some("`cone`"),
            _ => None,
        });
        let others = [
            ("`bending_stiffness`", self.bodies.items.iter().any(|body| body.bending_stiffness > 0.0)),
            ("`periodic`", self.periodic.is_some()),
            ("`cohesion`", self.has_cohesion()),
            ("`tangential_restitution`", self.materials.iter().any(|material| material.tangential_restitution > 0.0)),
            ("`wind`", self.wind != Vec3::ZERO),
            ("`fluid`", !self.fluids.is_empty()),
            ("`material_pair`", !self.material_pairs.0.is_empty()),
            ("a `spring` to an `obstacle`", !self.tethers.is_empty()),
        ];
        let others = others.into_iter().filter_map(|(key, is_used)| is_used.then_some(key));
        others.chain(of_bodies).chain(of_obstacles).chain(of_shapes)
    }
}
