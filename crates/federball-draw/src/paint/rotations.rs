//! The marks that show how a ball is turned.

use glam::{Quat, Vec3};

use super::Painter;
use crate::Dot;
use crate::palette::mix;

impl Painter<'_> {
    /// In 2D a spoke, and in 3D a spot at both ends of each axis, of which those along x are dark.
    pub(super) fn rotations(&mut self) {
        for (index, &id) in self.world.ball_ids().iter().enumerate() {
            let Some(rotation) = self.world.ball(id).ok().and_then(|ball| ball.rotation) else { continue };
            let (center, radius, turn) =
                (self.position(index), self.world.radii()[index], Quat::from_scaled_axis(rotation.into()));
            let [dark, light] = [[20, 16, 60, 255], [255; 4]].map(|tint| mix(self.colors[index], tint, 0.7));
            if !self.list.is_3d {
                let spoke = turn * Vec3::X * radius;
                self.list.glass.line(center + 0.2 * spoke, center + 0.8 * spoke, 0.09 * radius, dark);
                continue;
            }
            for (axis, color) in Vec3::AXES.into_iter().zip([dark, light, light]) {
                // A smaller ball that just stands out of the surface.
                let spot = |sign: f32| (center + turn * axis * (0.42 * sign * radius)).into();
                self.list.solids.dots.extend([1.0, -1.0].map(|sign| Dot {
                    center: spot(sign),
                    radius: 0.61 * radius,
                    color,
                }));
            }
        }
    }
}
