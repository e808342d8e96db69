//! Worlds of many tiles, whose balls the device sorts.

use crate::support::*;

const COLUMNS: u32 = 600;
const HEIGHT: u32 = 4;

/// Stacks on a floor, whose balls are added in no order. Halfway comes a weight on a spring, which no sort may move.
fn scattered_stacks() -> (AnyWorld, BallId) {
    let mut world = scene("material.restitution = 0\nplane = [{ point = [0, 0], normal = [0, 1] }]");
    let count = COLUMNS * HEIGHT;
    let mut weight = BallId(0);
    for number in 0..count {
        if number == count / 2 {
            let pin = world.add_ball(Ball::new([-1.0, 3.0, 0.0], 0.1).pinned(true)).unwrap();
            weight = world.add_ball(Ball::new([-1.0, 1.0, 0.0], 0.1).mass(1.0)).unwrap();
            world.add_spring(Spring::new([pin, weight], G).length(1.0)).unwrap();
        }
        let cell = number * 1013 % count;
        let position = [0.25 * (cell / HEIGHT) as f32, 0.0625 + 0.125 * (cell % HEIGHT) as f32, 0.0];
        world.add_ball(Ball::new(position, 0.0625).mass(1.0 + (number % 3) as f32)).unwrap();
    }
    (world, weight)
}

#[test]
fn sorted_balls_keep_their_ids_their_springs_and_their_forces() {
    let Some(gpu) = gpu() else { return };
    let (start, weight) = scattered_stacks();
    let mut world = GpuWorld::new(gpu, start.clone()).unwrap();
    run(&mut world, 2);
    let after = world.world().unwrap();
    assert_near(after.positions(), start.positions(), 1e-4);
    assert!(top_speed(after) < 2e-3, "{}", top_speed(after));
    let (floor, _) = after.obstacles().next().unwrap();
    let load = G * (2 * COLUMNS * HEIGHT) as f32;
    assert!((after.obstacle_load(floor).unwrap().force[1] / load + 1.0).abs() < 0.01);
    assert_eq!(after.contacts().len(), (COLUMNS * HEIGHT) as usize);

    // Three times its weight lifts the top ball of a stack at 2·g.
    let top = start.positions().iter().rposition(|at| at[1] > 0.4).unwrap();
    assert!(top > weight.0 as usize);
    let force = [0.0, 3.0 * G * start.masses()[top], 0.0];
    world.world_mut().unwrap().apply_force(start.ball_ids()[top], force).unwrap();
    run(&mut world, 1);
    let mut expected = vec![[0.0; 3]; start.positions().len()];
    expected[top][1] = 2.0 * G / 60.0;
    assert_near(world.world().unwrap().velocities(), &expected, 0.03);
}
