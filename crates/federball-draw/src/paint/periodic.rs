//! The sides of a periodic box.

use glam::Vec3;

use super::Painter;
use crate::palette::mix;

/// The dashes along each side.
const DASHES: u16 = 16;

impl Painter<'_> {
    /// Dashed, since nothing is stopped by them.
    pub(super) fn periodic_box(&mut self) {
        let Some(periodic) = self.world.periodic() else { return };
        let (min, max) = (Vec3::from(periodic.min), Vec3::from(periodic.max));
        let (color, dimensions) = (mix(self.palette.ink, self.palette.background, 0.4), self.world.dimensions());
        let corner = |number: usize| {
            Vec3::from([0, 1, 2].map(|axis| if number >> axis & 1 == 0 { min[axis] } else { max[axis] }))
        };
        let layer = if self.list.is_3d { &mut self.list.solids } else { &mut self.list.overlay };
        for number in 0..1 << dimensions {
            for axis in (0..dimensions).filter(|axis| number >> axis & 1 == 0) {
                let at =
                    |dashes: f32| corner(number).lerp(corner(number | 1 << axis), dashes / (f32::from(DASHES) - 0.4));
                (0..DASHES)
                    .map(f32::from)
                    .for_each(|dash| layer.line(at(dash), at(dash + 0.6), 0.0015 * self.stage, color));
            }
        }
    }
}
