//! Single collisions: one ball that meets two at the same instant, and one that glances off a plate.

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

/// One elastic ball meets two that touch each other, in every order of adding them.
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

/// Kharaz, Gorham and Salman (2001) dropped balls of alumina on glass. This is their radius in metres.
const ALUMINA_RADIUS: f64 = 0.0025;
/// In metres a second.
const ALUMINA_SPEED: f64 = 3.9;
const ALUMINA_RESTITUTION: f64 = 0.98;
const ALUMINA_FRICTION: f64 = 0.092;
/// A value that is usual for hard, smooth balls.
const TANGENTIAL_RESTITUTION: f32 = 0.43;
/// In radians a second, as they measured it near that angle from the normal.
pub const SPIN_AT_20_DEGREES: f64 = 577.0;

/// Of a rigid ball that slides throughout, as theirs did beyond 30°: `ω = 5/2·μ·(1 + e)·vₙ/r`.
pub fn sliding_spin(degrees: f64) -> f64 {
    2.5 * ALUMINA_FRICTION * (1.0 + ALUMINA_RESTITUTION) * ALUMINA_SPEED * degrees.to_radians().cos() / ALUMINA_RADIUS
}

/// In radians a second, of their ball that comes in at so many `degrees` from the normal.
pub fn spin_after_glance(degrees: f64) -> Result<f64> {
    let material = lab::material(ALUMINA_RESTITUTION, ALUMINA_FRICTION).tangential_restitution(TANGENTIAL_RESTITUTION);
    let (mut world, (sine, cosine)) = (lab::world(3, 0.0, material)?, degrees.to_radians().sin_cos());
    world.add_obstacle(lab::plane(1, 0.0, 1.0))?;
    let velocity = [sine, -cosine, 0.0].map(|part| (ALUMINA_SPEED * part) as f32);
    world.add_ball(Ball::new([0.0, 2.0 * ALUMINA_RADIUS as f32, 0.0], ALUMINA_RADIUS as f32).velocity(velocity))?;
    world.step(lab::FRAME)?;
    Ok(lab::length(world.angular_velocities()[0]))
}
