//! The free balls' speeds, against Maxwell's distribution.

use std::f32::consts::PI;

use federball::AnyWorld;
use glam::Vec3;

use crate::protocol::Speeds;

const BINS: usize = 28;
const SAMPLED_BALLS: usize = 5000;
const SAMPLED_MASSES: usize = 64;
/// The weight of the newest histogram in the running mean.
const FRESHNESS: f32 = 0.15;

/// `last` is the result for the frame before, whose noise is averaged out, and `is_later` whether time has passed.
pub fn measure(world: &AnyWorld, last: &Speeds, is_later: bool) -> Speeds {
    let stride = world.radii().len() / SAMPLED_BALLS + 1;
    let balls = world.ball_ids().iter().zip(world.ball_bodies()).step_by(stride).filter(|(_, body)| body.is_none());
    let free = balls.filter_map(|(&id, _)| world.ball(id).ok().filter(|ball| !ball.pinned));
    let balls: Vec<(f32, f32)> =
        free.filter_map(|ball| Some((ball.mass?, Vec3::from(ball.velocity).length()))).collect();
    let mean = |value: fn(&(f32, f32)) -> f32| balls.iter().map(value).sum::<f32>() / balls.len() as f32;
    // Equipartition: each direction holds kT/2.
    let temperature = mean(|(mass, speed)| mass * speed * speed) / world.dimensions() as f32;
    let wanted_width = 3.0 * mean(|(_, speed)| speed * speed).sqrt() / BINS as f32;
    if !(temperature.is_normal() && wanted_width.is_normal()) {
        return Speeds::default();
    }
    let keeps_bins = (0.75..1.3).contains(&(wanted_width / last.bin_width));
    let bin_width = if keeps_bins { last.bin_width } else { wanted_width };

    let mut measured = vec![0.0; BINS];
    for (_, speed) in &balls {
        if let Some(bin) = measured.get_mut((speed / bin_width) as usize) {
            *bin += 1.0 / (balls.len() as f32 * bin_width);
        }
    }
    if keeps_bins && is_later {
        measured.iter_mut().zip(&last.measured).for_each(|(new, old)| *new = old + FRESHNESS * (*new - old));
    }
    let masses = || balls.iter().step_by(balls.len() / SAMPLED_MASSES + 1).map(|(mass, _)| mass);
    let expected = |bin: usize| {
        let speed = (bin as f32 + 0.5) * bin_width;
        masses().map(|mass| maxwell(speed, temperature / mass, world.dimensions())).sum::<f32>() / masses().len() as f32
    };
    Speeds { bin_width, measured, maxwell: (0..BINS).map(expected).collect() }
}

/// The probability density of `speed` where each component of the velocity has this `variance`, kT/m.
fn maxwell(speed: f32, variance: f32, dimensions: usize) -> f32 {
    let planar = speed / variance * (-0.5 * speed * speed / variance).exp();
    if dimensions == 2 { planar } else { planar * speed * (2.0 / (PI * variance)).sqrt() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maxwells_distribution_sums_to_one_and_has_the_energy_of_equipartition() {
        for dimensions in [2, 3] {
            let moment = |power| {
                let speeds = (0..2000).map(|step| 0.01 * (step as f32 + 0.5));
                speeds.map(|speed| 0.01 * speed.powi(power) * maxwell(speed, 4.0, dimensions)).sum::<f32>()
            };
            assert!((moment(0) - 1.0).abs() < 1e-3);
            assert!((moment(2) - 4.0 * dimensions as f32).abs() < 1e-2);
        }
    }
}
