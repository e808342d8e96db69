//! What only the robust method on the CPU can do, so that the others can refuse it by name.

use super::Model;
use crate::BodyKind;
use crate::math::Vec3;

impl Model {
    /// The scene keys of such things in it.
    pub fn robust_only_keys(&self) -> impl Iterator<Item = &'static str> {
        let of_bodies = self.bodies.items.iter().filter(|body| body.rigid);
        let of_bodies = of_bodies.map(|body| if body.kind == BodyKind::Clump { "`clump`" } else { "`rigid`" });
        let of_obstacles = self.obstacles.items.iter().filter_map(|placed| match &*placed.obstacle {
            obstacle if obstacle.hinge.is_some() => Some("`hinge`"),
            obstacle if obstacle.kick > 0.0 => Some("`kick`"),
            obstacle if obstacle.schedule.iter().any(|cue| cue.surface_velocity != [0.0; 3]) => {
                Some("`surface_velocity`")
            }
            obstacle if obstacle.slider.is_some() => Some("`slider`"),
            obstacle => (obstacle.surface_velocity != [0.0; 3]).then_some("`surface_velocity`"),
        });
        let others = [
            ("`bending_stiffness`", self.bodies.items.iter().any(|body| body.bending_stiffness > 0.0)),
            ("`periodic`", self.periodic.is_some()),
            ("`cohesion`", self.has_cohesion()),
            ("`tangential_restitution`", self.materials.iter().any(|material| material.tangential_restitution > 0.0)),
            ("`wind`", self.wind != Vec3::ZERO),
            ("`air_density`", self.air_density > 0.0),
            ("a `hinge` between balls", !self.hinges.is_empty()),
            ("a ball's `gravity_scale` or `drag`", self.balls.has_own_fields()),
            ("a torque", !self.torques.is_empty()),
            ("`touch_events`", self.settings.touch_events),
            ("`clump`", self.emitters.items.iter().any(|(emitter, _)| emitter.clump.is_some())),
            ("`fluid`", !self.fluids.is_empty()),
            ("`material_pair`", !self.material_pairs.0.is_empty()),
            ("a `spring` to an `obstacle`", !self.tethers.is_empty()),
        ];
        let others = others.into_iter().filter_map(|(key, is_used)| is_used.then_some(key));
        others.chain(of_bodies).chain(of_obstacles)
    }

    /// Those, and what both methods on the CPU can do but another back end may not.
    pub fn cpu_only_keys(&self) -> impl Iterator<Item = &'static str> {
        let obstacles = || self.obstacles.items.iter().map(|placed| &*placed.obstacle);
        let others = [
            ("a ball's `rotation`", self.balls.extras.iter().any(|own| own.rotation.is_some())),
            ("`rotation`", self.emitters.items.iter().any(|(emitter, _)| emitter.rotation.is_some())),
            ("a `pinned` ball that moves", self.balls.driven().next().is_some()),
            ("more than one grab", self.grabs.len() > 1),
            ("`sensor`", obstacles().any(|obstacle| obstacle.sensor)),
            ("`schedule`", obstacles().any(|obstacle| !obstacle.schedule.is_empty())),
        ];
        self.robust_only_keys().chain(others.into_iter().filter_map(|(key, is_used)| is_used.then_some(key)))
    }
}
