//! Judges the end of a run from the balls alone, in the same way for every engine.

use std::collections::HashMap;
use std::fmt;

use bench_protocol::{Ball, Scene, Vector};

use crate::scenes::LATTICE_SIDE;

const MOST_OVERLAP: f64 = 0.02;
const MOST_RMS_SPEED: f64 = 0.01;
const LATTICE_SAG: f64 = 0.289;
const MOST_SAG_ERROR: f64 = 0.02;
const MOST_ENERGY_DRIFT: f64 = 1e-4;

/// What must hold at the end of a scene.
#[derive(Clone, Copy)]
pub enum Check {
    AtRest,
    Sag,
    Energy,
    /// For a run that is cut short before its balls can rest, or too wide for `f32` to show their overlap.
    NoneLost,
}

#[derive(Clone)]
pub struct Quality {
    pub holds: bool,
    figures: String,
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.figures, if self.holds { "" } else { " (**missed**)" })
    }
}

impl Check {
    pub fn judge(self, scene: &Scene, balls: &[Ball]) -> Quality {
        let finite = |ball: &Ball| ball.position.iter().chain(&ball.velocity).all(|value| value.is_finite());
        if balls.len() != scene.balls.len() || !balls.iter().all(finite) {
            return Quality { holds: false, figures: "balls lost".into() };
        }
        let (holds, figures) = match self {
            Self::AtRest => {
                let overlap = wall_overlap(scene, balls).max(pair_overlap(balls));
                let speed = (balls.iter().map(|ball| square(ball.velocity)).sum::<f64>() / balls.len() as f64).sqrt();
                let holds = overlap <= MOST_OVERLAP && speed <= MOST_RMS_SPEED;
                (holds, format!("overlap {:.2}%, rms speed {speed:.4} m/s", 100.0 * overlap))
            }
            Self::NoneLost => {
                let inside = wall_overlap(scene, balls) < 1.0;
                (inside, if inside { "no ball lost" } else { "balls lost" }.into())
            }
            Self::Sag => {
                let bottom_row = scene.balls.iter().zip(balls).take(LATTICE_SIDE as usize);
                let drops = bottom_row.map(|(before, after)| f64::from(before.position[1] - after.position[1]));
                let sag = drops.sum::<f64>() / f64::from(LATTICE_SIDE);
                ((sag / LATTICE_SAG - 1.0).abs() <= MOST_SAG_ERROR, format!("sag {sag:.4} m"))
            }
            Self::Energy => {
                let drift = disc_energy(balls) / disc_energy(&scene.balls) - 1.0;
                (drift.abs() <= MOST_ENERGY_DRIFT, format!("energy {:+.4}%", 100.0 * drift))
            }
        };
        Quality { holds, figures }
    }
}

fn square(vector: Vector) -> f64 {
    vector.iter().map(|&component| f64::from(component).powi(2)).sum()
}

/// Kinetic energy with spin, up to a constant factor.
fn disc_energy(balls: &[Ball]) -> f64 {
    let energy = |ball: &Ball| {
        let area = f64::from(ball.radius).powi(2);
        area * (square(ball.velocity) + 0.5 * area * square(ball.spin))
    };
    balls.iter().map(energy).sum()
}

fn wall_overlap(scene: &Scene, balls: &[Ball]) -> f64 {
    let Some(size) = scene.container else { return 0.0 };
    let depth =
        |ball: &Ball, axis: usize| 1.0 - ball.position[axis].min(size[axis] - ball.position[axis]) / ball.radius;
    let depths = balls.iter().flat_map(|ball| (0..scene.dimensions).map(move |axis| depth(ball, axis)));
    depths.fold(0.0, f32::max).into()
}

/// The deepest overlap, as a fraction of the pair's smaller radius.
fn pair_overlap(balls: &[Ball]) -> f64 {
    let width = 2.0 * balls.iter().map(|ball| ball.radius).fold(0.0, f32::max);
    let mut grid: HashMap<[i64; 3], Vec<&Ball>> = HashMap::new();
    let mut deepest = 0.0_f64;
    for a in balls {
        let cell = a.position.map(|coordinate| (coordinate / width).floor() as i64);
        let around = (0..27).map(|n| [cell[0] + n % 3 - 1, cell[1] + n / 3 % 3 - 1, cell[2] + n / 9 - 1]);
        for b in around.filter_map(|cell| grid.get(&cell)).flatten() {
            let distance = square(std::array::from_fn(|axis| a.position[axis] - b.position[axis])).sqrt();
            deepest = deepest.max((f64::from(a.radius + b.radius) - distance) / f64::from(a.radius.min(b.radius)));
        }
        grid.entry(cell).or_default().push(a);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(check: Check, before: &[Ball], after: &[Ball]) -> Quality {
        let container = Some([10.0, 10.0, 0.0]);
        check.judge(&Scene { dimensions: 2, container, balls: before.to_vec(), ..Scene::default() }, after)
    }

    fn disc(x: f32, radius: f32) -> Ball {
        Ball { position: [x, 5.0, 0.0], radius, ..Ball::default() }
    }

    #[test]
    fn overlap_is_relative_to_the_smaller_ball() {
        let balls = [disc(3.0, 1.0), disc(4.45, 0.5)];
        let quality = judge(Check::AtRest, &balls, &balls);
        assert!(!quality.holds && quality.figures.starts_with("overlap 10.00%"), "{}", quality.figures);
    }

    #[test]
    fn a_pile_fails_when_a_ball_is_in_a_wall_moving_or_lost() {
        let resting = [disc(1.0, 1.0)];
        assert!(judge(Check::AtRest, &resting, &resting).holds);
        for ball in [disc(0.9, 1.0), disc(f32::NAN, 1.0), Ball { velocity: [0.02, 0.0, 0.0], ..resting[0] }] {
            assert!(!judge(Check::AtRest, &resting, &[ball]).holds);
        }
    }

    #[test]
    fn spin_counts_as_energy() {
        let sliding = Ball { velocity: [1.0, 0.0, 0.0], ..disc(5.0, 1.0) };
        let spinning = Ball { spin: [0.0, 0.0, 2.0_f32.sqrt()], ..disc(5.0, 1.0) };
        assert!(judge(Check::Energy, &[sliding], &[spinning]).holds);
        assert!(!judge(Check::Energy, &[sliding], &[disc(5.0, 1.0)]).holds);
    }
}
