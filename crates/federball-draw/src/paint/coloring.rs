//! The colour of each ball.

use std::collections::BinaryHeap;

use glam::Vec3;

use super::Painter;
use crate::ColorBy;
use crate::palette::mix;

/// The time in which the top of the colour ramp follows a falling value, in seconds. It rises ten times as fast.
const SCALE_SECONDS: f64 = 1.5;

/// The value that nearly all are below, so that a few outliers do not wash out the rest.
pub(super) fn typical_top(values: &[f32]) -> f32 {
    let stride = values.len() / 2048 + 1;
    // The bits of numbers that are not negative are in the same order as they are.
    let mut sample: BinaryHeap<u32> = values.iter().step_by(stride).map(|value| value.abs().to_bits()).collect();
    let outliers = sample.len() / 50;
    std::iter::from_fn(|| sample.pop()).nth(outliers).map_or(0.0, f32::from_bits)
}

impl Painter<'_> {
    pub(super) fn choose_colors(&mut self) {
        let color_by = self.view.color_by;
        if let Some((values, least_top)) = self.measure() {
            let top = self.view.color_max.unwrap_or_else(|| self.follow(typical_top(&values).max(least_top)));
            self.list.color_max = top;
            self.colors.extend(values.iter().map(|value| color_by.ramp(value / top.max(f32::MIN_POSITIVE))));
        } else {
            self.list.color_max = 0.0;
            self.colors.extend(self.palette.ball_colors(self.world));
        }
        self.list.colored = (color_by, self.world.time());
        if self.view.forces {
            self.colors.iter_mut().for_each(|color| *color = mix(*color, self.palette.background, 0.55));
        }
    }

    /// Each ball's value, and the least top of the ramp: below that, the ramp would show only noise.
    fn measure(&self) -> Option<(Vec<f32>, f32)> {
        let world = self.world;
        match self.view.color_by {
            ColorBy::Ball => None,
            ColorBy::Speed => {
                let speeds = world.velocities().iter().map(|&velocity| Vec3::from(velocity).length()).collect();
                let falling_speed = (Vec3::from(world.gravity()).length() * typical_top(world.radii())).sqrt();
                Some((speeds, falling_speed))
            }
            ColorBy::Pressure => Some((world.pressures(), 0.0)),
            ColorBy::Strain => {
                let mut sums = vec![(0.0, 0.0_f32); world.radii().len()];
                for (link, end) in self.links.iter().flat_map(|link| link.ends.map(|end| (link, end))) {
                    sums[end] = (sums[end].0 + link.strain, sums[end].1 + 1.0);
                }
                Some((sums.iter().map(|(sum, count)| sum / count.max(1.0)).collect(), 1e-3))
            }
        }
    }

    /// Moves the top of the ramp towards `top`, or jumps there if this frame does not follow on the last.
    fn follow(&self, top: f32) -> f32 {
        let ((color_by, time), last) = (self.list.colored, self.list.color_max);
        let seconds = self.world.time() - time;
        if color_by != self.view.color_by || seconds < 0.0 || time == 0.0 || !last.is_normal() {
            return top;
        }
        let rate = if top > last { 10.0 } else { 1.0 } / SCALE_SECONDS;
        last + (top - last) * (rate * seconds).min(1.0) as f32
    }
}
