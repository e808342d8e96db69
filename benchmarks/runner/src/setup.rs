//! A scene in Federball.

use anyhow::Result;
use bench_protocol::{self as protocol, Scene};
use federball::{AnyWorld, Ball, BallId, Material, MaterialId, Settings, Shape, Spring};

/// At the default settings but for sleep. The container reaches down to `floor`.
pub fn world(scene: &Scene, floor: f32) -> Result<AnyWorld> {
    let mut world = AnyWorld::with_dimensions(scene.dimensions)?;
    world.set_settings(Settings::default().sleep(false))?;
    world.set_gravity([0.0, -scene.gravity, 0.0])?;
    let material = Material::default().restitution(scene.restitution).friction(scene.friction);
    world.set_material(MaterialId::DEFAULT, material)?;
    if let Some(max) = scene.container {
        world.add_obstacle(Shape::Container { min: [0.0, floor, 0.0], max })?;
    }
    for (number, given) in scene.balls.iter().enumerate() {
        let mut ball = Ball::new(given.position, given.radius).velocity(given.velocity).pinned(given.pinned);
        ball.mass = scene.lattice.as_ref().map(|lattice| lattice.mass);
        if let Some(density) = given.density {
            ball.material = world.add_material(&format!("of ball {number}"), material.density(density))?;
        }
        world.add_ball(ball)?;
    }
    if let Some(lattice) = &scene.lattice {
        world.set_air_drag(lattice.air_drag)?;
        for ends in &lattice.springs {
            world.add_spring(Spring::new(ends.map(BallId), lattice.stiffness))?;
        }
    }
    Ok(world)
}

/// The scene's own balls as they are now. They were added first, so they come first.
pub fn balls_of(world: &AnyWorld, scene: &Scene) -> Vec<protocol::Ball> {
    let motions = world.positions().iter().zip(world.velocities()).zip(world.angular_velocities());
    let balls = scene.balls.iter().zip(motions);
    balls.map(|(ball, ((&position, &velocity), &spin))| protocol::Ball { position, velocity, spin, ..*ball }).collect()
}
