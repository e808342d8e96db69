//! Judges a run from positions and velocities alone, in the same way for every engine.

mod bodies;
mod flow;
mod geometry;

use std::fmt;

use bench_protocol::{Ball, BodyKind, Scene, State};
use serde::{Deserialize, Serialize};

use self::geometry::{pair_overlap, square, wall_overlap};
use crate::scenes::LATTICE_SIDE;

const MOST_OVERLAP: f64 = 0.02;
const MOST_RMS_SPEED: f64 = 0.01;
const LATTICE_SAG: f64 = 0.289;
const MOST_SAG_ERROR: f64 = 0.02;
const MOST_ENERGY_DRIFT: f64 = 1e-4;
const MOST_ROPE_STRETCH: f64 = 0.01;
/// How far from the wall, in metres, a trickle may keep balls moving.
const CORNER_WIDTH: f32 = 10.0;

/// What must hold in a scene.
#[derive(Clone, Copy)]
pub enum Check {
    AtRest,
    AtRestBeyondCorner,
    Sag,
    Energy,
    /// For a run that is cut short before its balls can rest, or too wide for `f32` to show their overlap.
    NoneLost,
    Drum,
    Hopper,
    Toys,
    Cloth,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Quality {
    pub holds: bool,
    figures: String,
    #[serde(skip)]
    agreement: Option<Agreement>,
}

/// A figure that no law gives, and that must match the peer's.
#[derive(Clone, Copy)]
struct Agreement {
    value: f64,
    tolerance: f64,
}

impl Quality {
    fn new(holds: bool, figures: String) -> Self {
        Self { holds, figures, agreement: None }
    }

    fn missed(reason: &str) -> Self {
        Self::new(false, reason.into())
    }

    /// Holds only if it also agrees with the peer's, where the scene asks for that.
    pub fn beside(self, peer: &Self) -> Self {
        let both = self.agreement.zip(peer.agreement);
        let agrees = both.is_none_or(|(own, peers)| (own.value - peers.value).abs() <= peers.tolerance);
        Self { holds: self.holds && agrees, ..self }
    }
}

impl fmt::Display for Quality {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.figures, if self.holds { "" } else { " (**missed**)" })
    }
}

impl Check {
    /// The last of the states is the end of the run.
    pub fn judge(self, scene: &Scene, states: &[State]) -> Quality {
        let Some(end) = states.last().filter(|end| self.is_whole(scene, end)) else {
            return Quality::missed("balls lost");
        };
        let balls = &end.balls;
        match self {
            Self::AtRest => at_rest(scene, balls),
            Self::AtRestBeyondCorner => {
                let beyond: Vec<_> = balls.iter().filter(|ball| ball.position[0] > CORNER_WIDTH).copied().collect();
                at_rest(scene, &beyond)
            }
            Self::NoneLost if wall_overlap(scene, balls) < 1.0 => Quality::new(true, "no ball lost".into()),
            Self::NoneLost => Quality::missed("balls lost"),
            Self::Sag => {
                let bottom_row = scene.balls.iter().zip(balls).take(LATTICE_SIDE as usize);
                let drops = bottom_row.map(|(before, after)| f64::from(before.position[1] - after.position[1]));
                let sag = drops.sum::<f64>() / f64::from(LATTICE_SIDE);
                Quality::new((sag / LATTICE_SAG - 1.0).abs() <= MOST_SAG_ERROR, format!("sag {sag:.4} m"))
            }
            Self::Energy => {
                let drift = disc_energy(balls) / disc_energy(&scene.balls) - 1.0;
                Quality::new(drift.abs() <= MOST_ENERGY_DRIFT, format!("energy {:+.4}%", 100.0 * drift))
            }
            Self::Drum => flow::drum(scene, states),
            Self::Hopper => flow::hopper(scene, states),
            Self::Toys => toys(scene, end),
            Self::Cloth => bodies::cloth(scene, states),
        }
    }

    fn is_whole(self, scene: &Scene, state: &State) -> bool {
        let motions = state.balls.iter().flat_map(|ball| [&ball.position, &ball.velocity]);
        (matches!(self, Self::Hopper) || state.balls.len() == scene.ball_count())
            && state.bodies.iter().map(Vec::len).eq(scene.bodies.iter().map(|body| body.points.len()))
            && motions.chain(state.bodies.iter().flatten()).flatten().all(|value| value.is_finite())
    }
}

fn overlap(scene: &Scene, balls: &[Ball]) -> f64 {
    wall_overlap(scene, balls).max(pair_overlap(balls))
}

fn at_rest(scene: &Scene, balls: &[Ball]) -> Quality {
    let overlap = overlap(scene, balls);
    let speed = (balls.iter().map(|ball| square(ball.velocity)).sum::<f64>() / balls.len() as f64).sqrt();
    let holds = overlap <= MOST_OVERLAP && speed <= MOST_RMS_SPEED;
    Quality::new(holds, format!("overlap {:.2}%, rms speed {speed:.4} m/s", 100.0 * overlap))
}

fn toys(scene: &Scene, end: &State) -> Quality {
    let ropes = scene.bodies.iter().zip(&end.bodies).filter(|(body, _)| body.kind == BodyKind::Rope);
    let stretch = ropes.map(|(rope, points)| bodies::stretch(rope, points)).fold(0.0, f64::max);
    let overlap = overlap(scene, &end.balls);
    let holds = overlap <= MOST_OVERLAP && stretch <= MOST_ROPE_STRETCH;
    Quality::new(holds, format!("overlap {:.2}%, rope stretch {:.2}%", 100.0 * overlap, 100.0 * stretch))
}

/// Kinetic energy with spin, up to a constant factor.
fn disc_energy(balls: &[Ball]) -> f64 {
    let energy = |ball: &Ball| {
        let area = f64::from(ball.radius).powi(2);
        area * (square(ball.velocity) + 0.5 * area * square(ball.spin))
    };
    balls.iter().map(energy).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(check: Check, before: &[Ball], after: &[Ball]) -> Quality {
        let container = Some([10.0, 10.0, 0.0]);
        let scene = Scene { dimensions: 2, container, balls: before.to_vec(), ..Scene::default() };
        check.judge(&scene, &[State { balls: after.to_vec(), bodies: Vec::new() }])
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
