//! One elastic ball meets two that touch each other, and both at the same instant.

use federball::{Ball, Result};

use crate::lab;

const ROOT_3: f64 = 1.732_050_807_568_877_2;
/// Where the three start. The first moves along x at a speed of 1.
pub const STARTS: [[f64; 2]; 3] = [[-2.0, 0.0], [0.5 * ROOT_3, 0.5], [0.5 * ROOT_3, -0.5]];
/// Their velocities afterwards, as energy, momentum and symmetry demand.
pub const EXACT: [[f64; 2]; 3] = [[-0.2, 0.0], [0.6, 0.2 * ROOT_3], [0.6, -0.2 * ROOT_3]];

/// What the collision gives.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// In the order of [`STARTS`].
    pub velocities: [[f64; 2]; 3],
    /// The largest difference from [`EXACT`], over all six orders in which the balls can be added.
    pub error: f64,
}

/// Runs it in every order.
pub fn one_into_two(dimensions: usize) -> Result<Outcome> {
    let mut outcome = Outcome { velocities: [[0.0; 2]; 3], error: 0.0 };
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let mut world = lab::world(dimensions, 0.0, lab::material(1.0, 0.0))?;
        for ball in order {
            let ([x, y], speed) = (STARTS[ball], if ball == 0 { 1.0 } else { 0.0 });
            world.add_ball(Ball::new([x as f32, y as f32, 0.0], 0.5).velocity([speed, 0.0, 0.0]))?;
        }
        lab::run(&mut world, 3.0)?;
        for (ball, &[x, y, _]) in order.into_iter().zip(world.velocities()) {
            let [x, y] = [x, y].map(f64::from);
            outcome.velocities[ball] = [x, y];
            outcome.error = outcome.error.max((x - EXACT[ball][0]).hypot(y - EXACT[ball][1]));
        }
    }
    Ok(outcome)
}
