//! Wind, cohesion, tangential restitution and periodic boxes.

use crate::support::*;

#[test]
fn a_ball_takes_on_the_speed_of_the_wind() {
    let Some(gpu) = gpu() else { return };
    let text = "gravity = [0, 0]\nwind = [3, 0]\nair_drag = 2\nball = [{ position = [0, 0], radius = 0.1 }]";
    // v = w·(1 − e^(−γ·t))
    assert_near(on_gpu(gpu, scene(text), 30).velocities(), &[[3.0 * (1.0 - (-1f32).exp()), 0.0, 0.0]], 5e-3);
}

/// A ceiling pulls with `c·r`, and a ball of the same size with `c·r/2`.
#[test]
fn cohesion_holds_what_it_can_carry_and_no_more() {
    let Some(gpu) = gpu() else { return };
    let text = "material = { restitution = 0, cohesion = 98.1 }
        plane = [{ point = [0, 0], normal = [0, -1] }]
        ball = [
          { position = [0, -0.1], radius = 0.1, mass = 0.9 },
          { position = [1, -0.1], radius = 0.1, mass = 0.45 },
          { position = [1, -0.3], radius = 0.1, mass = 0.45 },
          { position = [2, -0.1], radius = 0.1, mass = 0.2 },
          { position = [2, -0.3], radius = 0.1, mass = 0.55 },
          { position = [3, -0.1], radius = 0.1, mass = 1.1 },
        ]";
    let (start, world) = (scene(text), on_gpu(gpu, scene(text), 40));
    assert_near(&world.positions()[..4], &start.positions()[..4], 2e-3);
    assert!(world.positions()[4..].iter().all(|at| at[1] < -0.8), "{:?}", world.positions());
    let (ceiling, _) = world.obstacles().next().unwrap();
    assert_near(&[world.obstacle_load(ceiling).unwrap().force], &[[0.0, -2.0 * G, 0.0]], 0.02 * G);
}

/// The slip `v + ω·r` of a disc comes back times −β. The impulse that takes is `m·(1 + β)·slip/3`.
#[test]
fn a_rough_bounce_reverses_the_slip() {
    let Some(gpu) = gpu() else { return };
    let text = "gravity = [0, 0]
        material = { restitution = 1, friction = 2, tangential_restitution = 0.5 }
        plane = [{ point = [0, 0], normal = [0, 1] }]
        ball = [{ position = [0, 0.15], radius = 0.1, velocity = [1, -2] }]";
    let world = on_gpu(gpu, scene(text), 4);
    assert_near(world.velocities(), &[[0.5, 2.0, 0.0]], 1e-4);
    assert_near(world.angular_velocities(), &[[0.0, 0.0, -10.0]], 1e-3);
}

/// Equal balls swap their velocities, and the copy above moves on at the shear's speed of 1.
#[test]
fn balls_meet_across_the_sides_of_a_sheared_box() {
    let Some(gpu) = gpu() else { return };
    let text = "gravity = [0, 0]
        material = { restitution = 1, friction = 0 }
        periodic = { min = [0, 0], max = [2, 2], shear_rate = 0.5 }
        ball = [
          { position = [0.2, 1], radius = 0.05, velocity = [-1, 0] },
          { position = [1.8, 1], radius = 0.05 },
          { position = [1, 1.7], radius = 0.05, velocity = [1, 1] },
          { position = [1, 0.05], radius = 0.05 },
          { position = [0.3, 1.8], radius = 0.05, velocity = [0, 1] },
        ]";
    let world = on_gpu(gpu, scene(text), 30);
    let velocities = [[0.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    assert_near(world.velocities(), &velocities, 1e-4);
    let positions = [[1.9, 1.0, 0.0], [1.6, 1.0, 0.0], [1.5, 1.95, 0.0], [1.0, 0.3, 0.0], [1.8, 0.3, 0.0]];
    assert_near(world.positions(), &positions, 1e-4);
    assert!((world.periodic().unwrap().shear_offset - 0.5).abs() < 1e-6);
}

/// In the small boxes a ball's sweep is too long for the grid.
#[test]
fn a_periodic_gas_keeps_its_energy_and_its_balls_apart() {
    let Some(gpu) = gpu() else { return };
    for (dimensions, side, count) in [(2, 0.32, 4), (2, 1.0, 50), (3, 0.5, 60)] {
        let (min, max) = (vec![0.0; dimensions], vec![side; dimensions]);
        let start = scene(&format!(
            "dimensions = {dimensions}
             gravity = {min:?}
             material = {{ restitution = 1, friction = 0 }}
             periodic = {{ min = {min:?}, max = {max:?} }}
             fill = [{{ min = {min:?}, max = {max:?}, radius = 0.05, count = {count}, spacing = 0.12, speed = 1.5 }}]"
        ));
        let mut world = GpuWorld::new(gpu, start.clone()).unwrap();
        for _ in 0..20 {
            run(&mut world, 1);
            let at = world.world().unwrap().positions();
            assert!(at.as_flattened().iter().all(|part| (0.0..=side).contains(part)));
            for (a, b) in (0..at.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let way = [0, 1, 2].map(|axis| (at[a][axis] - at[b][axis] + 1.5 * side) % side - 0.5 * side);
                assert!(size(way) > 0.099, "{a} and {b} of {count} are {} apart", size(way));
            }
        }
        let energy = world.world().unwrap().energy().total();
        assert!((energy / start.energy().total() - 1.0).abs() < 1e-3, "{energy} among {count}");
    }
}

/// The stress is `Σ J⊗d / (t·A)`, and `Σ m·u⊗u / A` from motion.
#[test]
fn the_stress_counts_springs_impacts_and_motion() {
    let Some(gpu) = gpu() else { return };
    let common = "gravity = [0, 0]\nmaterial.restitution = 1\nperiodic = { min = [0, 0], max = [3, 2] }";
    // A ring of three springs around the box, each with a tension of 5.
    let ring = "ball = [{ position = [0.5, 1], radius = 0.1, mass = 1, repeat = { count = [3, 1], step = [1, 0] } }]
        spring = [
          { balls = [0, 1], length = 0.5, stiffness = 10 },
          { balls = [1, 2], length = 0.5, stiffness = 10 },
          { balls = [2, 0], length = 0.5, stiffness = 10 },
        ]";
    let stress = on_gpu(gpu, scene(&format!("{common}\n{ring}")), 3).stress().unwrap();
    assert_near(&stress, &[[-5.0 * 3.0 / 6.0, 0.0, 0.0], [0.0; 3], [0.0; 3]], 1e-3);

    let blow = "ball = [
          { position = [1, 1.89], radius = 0.1, mass = 1, velocity = [0, 1] },
          { position = [1, 0.11], radius = 0.1, mass = 1, velocity = [0, -1] },
        ]";
    let stress = on_gpu(gpu, scene(&format!("{common}\n{blow}")), 1).stress().unwrap();
    assert_near(&stress, &[[0.0; 3], [0.0, (2.0 * 0.2 * 60.0 + 2.0) / 6.0, 0.0], [0.0; 3]], 1e-3);
}

/// Each contact of a column carries the weight above it, and cohesion adds nothing at rest.
#[test]
fn the_stress_counts_lasting_contacts() {
    let Some(gpu) = gpu() else { return };
    let text = "material = { restitution = 0, cohesion = 100 }
        periodic = { min = [0, 0], max = [1, 1], axes = ['x'] }
        plane = [{ point = [0, 0], normal = [0, 1] }]
        ball = [{ position = [0, 0.1], radius = 0.1, mass = 1, repeat = { count = [1, 3], step = [0, 0.2] } }]";
    let stress = on_gpu(gpu, scene(text), 30).stress().unwrap();
    assert_near(&stress, &[[0.0; 3], [0.0, (1.0 + 2.0) * G * 0.2, 0.0], [0.0; 3]], 0.05);
}

#[test]
fn a_box_that_is_too_small_for_its_balls_is_refused() {
    let Some(gpu) = gpu() else { return };
    let mut world = scene("periodic = { min = [0, 0], max = [1, 1] }");
    world.add_ball(Ball::new([0.5, 0.5, 0.0], 0.2)).unwrap();
    let refusal = GpuWorld::new(gpu, world.clone()).unwrap().step(FRAME).unwrap_err();
    assert_eq!(refusal, world.step(FRAME).unwrap_err().into());
}
