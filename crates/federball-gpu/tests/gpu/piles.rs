use crate::support::*;

#[test]
fn a_pile_comes_to_rest_on_a_floor_that_carries_its_weight() {
    let Some(gpu) = gpu() else { return };
    let world = on_gpu(gpu, pit(2), 240);
    let weight = G * world.masses().iter().sum::<f32>();
    let (container, _) = world.obstacles().next().unwrap();
    assert!((world.obstacle_load(container).unwrap().force[1] / weight + 1.0).abs() < 0.01);
    assert!(deepest_overlap(&world) < 0.02);
    assert!(world.energy().total() < 0.9 * pit(2).energy().total());
    assert!(world.velocities().iter().filter(|&&velocity| size(velocity) > 0.02).count() < 15);
}

/// A boulder has more contacts than there are masked colours, and the grains lie in a finer grid than it does.
#[test]
fn a_boulder_pushes_hundreds_of_grains_and_keeps_the_momentum() {
    let Some(gpu) = gpu() else { return };
    let mut world = scene("gravity = [0, 0]\nmaterial.restitution = 0");
    world.add_ball(Ball::new([0.0; 3], 1.0).velocity([0.0, 1.0, 0.0])).unwrap();
    for number in 0..600 {
        let (sine, cosine) = (number as f32 * std::f32::consts::TAU / 600.0).sin_cos();
        world.add_ball(Ball::new([1.005 * cosine, 1.005 * sine, 0.0], 0.005)).unwrap();
    }
    let after = on_gpu(gpu, world.clone(), 2);
    assert_near(&[after.momentum()], &[world.momentum()], 1e-4 * size(world.momentum()));
    assert!(deepest_overlap(&after) < 0.25);
    assert!(after.velocities()[150][1] > 0.9);
}

#[test]
fn balls_on_one_spot_overflow_the_buffers_and_all_ease_apart() {
    let Some(gpu) = gpu() else { return };
    let mut world = scene("gravity = [0, 0]");
    for _ in 0..24 {
        world.add_ball(Ball::new([0.0; 3], 0.05)).unwrap();
    }
    let world = on_gpu(gpu, world, 90);
    assert!(deepest_overlap(&world) < 0.02);
    assert!(top_speed(&world) < 1.0);
}

#[test]
fn a_container_keeps_a_ball_that_a_block_crushes_against_it() {
    let Some(gpu) = gpu() else { return };
    let world = scene(
        "solver.max_substeps = 16
         container = [{ min = [0, 0], max = [1, 1] }]
         block = [{ min = [-1, 0.2], max = [2, 3], velocity = [0, -1] }]
         ball = [{ position = [0.5, 0.05], radius = 0.05 }]",
    );
    let mut world = GpuWorld::new(gpu, world).unwrap();
    for _ in 0..30 {
        world.step(FRAME).unwrap();
    }
    let [x, y, _] = world.world().unwrap().positions()[0];
    assert!((0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y), "{x}, {y}");
}

/// It would have thousands of impacts in a substep, and so runs out of them and through the wall.
#[test]
fn a_bullet_that_grazes_a_bowl_is_put_back_and_counted() {
    let Some(gpu) = gpu() else { return };
    let world = scene(
        "solver.substeps = 1
         material = { restitution = 1, friction = 0 }
         bowl = [{ center = [0, 0], radius = 1 }]
         ball = [{ position = [0, -0.979], radius = 0.02, velocity = [1e4, 0] }, { position = [0, 0], radius = 0.02 }]",
    );
    let mut world = GpuWorld::new(gpu, world).unwrap();
    assert_eq!(world.step(FRAME).unwrap().rescued, 1);
    assert!(size(world.world().unwrap().positions()[0]) < 1.0);
    world.world_mut().unwrap().remove_ball(BallId(0)).unwrap();
    run(&mut world, 1);
}

/// There a position is rounded to an eighth of a millimetre, and the ball moves a hundredth of that in a substep.
#[test]
fn slow_motion_far_from_the_origin_is_not_rounded_away() {
    let Some(gpu) = gpu() else { return };
    let text = "gravity = [0, 0]\nball = [{ position = [1200, 0], radius = 0.05, velocity = [0.001, 0] }]";
    assert_near(on_gpu(gpu, scene(text), 60).positions(), &[[1200.001, 0.0, 0.0]], 1.3e-4);
}

/// A column between slick walls, in which nothing but the coarse damping stills the longest wave, and pairs far away.
fn shaken_column(pairs: u32) -> AnyWorld {
    let mut world =
        scene("material = { restitution = 0, friction = 0 }\nplane = [{ point = [0, 0], normal = [0, 1] }]");
    world.set_settings(world.settings().substeps(12)).unwrap();
    let column = (0..60).map(|number| (0.0, number));
    for (x, number) in column.chain((1..=pairs).flat_map(|x| [(x as f32, 0), (x as f32, 1)])) {
        let height = 0.0625 + 0.125 * number as f32;
        world.add_ball(Ball::new([x, height, 0.0], 0.0625).velocity([0.0, -0.002 * height, 0.0])).unwrap();
    }
    world
}

/// With the pairs the damping has too many nodes for one workgroup.
#[test]
fn a_column_rests_under_its_weight_however_many_islands_lie_beside_it() {
    let Some(gpu) = gpu() else { return };
    for pairs in [0, 140] {
        let world = on_gpu(gpu, shaken_column(pairs), 20);
        assert!(top_speed(&world) < 1e-3, "{} beside {pairs} pairs", top_speed(&world));
        let (floor, _) = world.obstacles().next().unwrap();
        let weight = G * world.masses().iter().sum::<f32>();
        assert!((world.obstacle_load(floor).unwrap().force[1] / weight + 1.0).abs() < 0.01);
    }
}

#[test]
fn a_sudden_short_step_does_not_jolt_a_pile() {
    let Some(gpu) = gpu() else { return };
    let mut world = GpuWorld::new(gpu, on_cpu(pit(2), 400)).unwrap();
    run(&mut world, 3);
    for _ in 0..3 {
        world.step(1e-6).unwrap();
        run(&mut world, 1);
    }
    let jolt = top_speed(world.world().unwrap()) / (G * 0.05).sqrt();
    assert!(jolt < 0.01, "{jolt}");
}
