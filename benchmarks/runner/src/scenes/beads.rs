//! Glass beads that flow.

use bench_protocol::{Ball, Fixture, Scene, Vector};

use super::{GRAVITY, Random};

/// The distance between neighbours at the start, in metres. Seven layers fill the drum's length.
const PITCH: f32 = 0.032 / 7.0;

/// Beads of 4 mm ± 10% on a loose lattice, from the bottom up, wherever `fits` allows a centre.
fn beads(count: usize, fixture: Fixture, fits: impl Fn(Vector) -> bool) -> Scene {
    let steps = || (-40..40i8).map(|step| PITCH * (f32::from(step) + 0.5));
    let sites = steps().flat_map(|y| steps().flat_map(move |x| steps().map(move |z| [x, y, z])));
    let mut random = Random::new();
    let balls = sites.filter(|&site| fits(site)).take(count).map(|site| Ball {
        position: site.map(|coordinate| coordinate + random.uniform(-5e-5, 5e-5) as f32),
        radius: random.uniform(0.0018, 0.0022) as f32,
        density: Some(2500.0),
        ..Ball::default()
    });
    Scene {
        dimensions: 3,
        gravity: GRAVITY,
        restitution: 0.5,
        friction: 0.5,
        fixture: Some(fixture),
        balls: balls.collect(),
        ..Scene::default()
    }
}

/// The timed frames begin once the avalanche is steady.
pub fn drum() -> Scene {
    let (radius, length) = (0.048, 0.032);
    let fits = |[x, y, z]: Vector| x.hypot(y) < radius - 0.6 * PITCH && (0.0..length).contains(&z);
    let fixture = Fixture::Drum { radius, length, angular_velocity: 3.0 };
    Scene { warmup: 60, frames: 120, sampling: Some(2), ..beads(1500, fixture, fits) }
}

pub fn hopper() -> Scene {
    let (height, top_radius, outlet_radius) = (0.144, 0.048, 0.012);
    let wall = |y: f32| outlet_radius + (top_radius - outlet_radius) * y / height;
    let fits = |[x, y, z]: Vector| y > 0.0 && x.hypot(z) < wall(y) - 0.6 * PITCH;
    Scene { frames: 48, sampling: Some(1), ..beads(2000, Fixture::Hopper { height, top_radius, outlet_radius }, fits) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_beads_find_room() {
        assert_eq!([super::drum(), super::hopper()].map(|scene| scene.balls.len()), [1500, 2000]);
    }
}
