//! What is left alone comes to rest with true loads, at any scale and frame length.

use federball::internals::State;

use crate::support::*;

fn top_speed(world: &AnyWorld) -> f32 {
    world.velocities().iter().map(|&velocity| Vec3::from(velocity).length()).fold(0.0, f32::max)
}

#[test]
fn columns_and_grids_rest() {
    for (columns, rows, friction) in [(1, 50, 0.3), (1, 150, 0.0), (10, 60, 0.3)] {
        let mut world = earth(2, 0.3, friction);
        let walls = world.wall(container(2, Vec3::ZERO, [0.11 * columns as f32, 30.0, 0.0]));
        for k in 0..columns * rows {
            world.put(ball([0.055 + 0.11 * (k % columns) as f32, 0.05 + 0.11 * (k / columns) as f32, 0.0], 0.05));
        }
        world.run(10.0);
        world.watch(1.0, |world| assert_below(top_speed(world), 0.005, (columns, rows)));
        assert_close(-world.obstacle_load(walls).unwrap().force[1], G * world.mass(), 0.005, (columns, rows));
    }
}

#[test]
fn grains_land_as_firmly_as_boulders() {
    for scale in [20.0, 0.04, 0.002f32] {
        let pit = Pit { radius: [0.04 * scale, 0.06 * scale], columns: 10, restitution: 0.0, ..Pit::new(2, 500) };
        let mut world = pit.build();
        world.watch(3.0 * scale.sqrt(), |world| assert_below(pit.overlap(world), 0.2, (scale, world.time())));
        assert_below(pit.overlap(&world), 0.02, scale);
    }
}

#[test]
fn a_steady_flow_stays_within_twice_the_overlap_target() {
    for radius in [0.002, 0.5] {
        let (mut world, size) = (earth(2, 0.3, 0.5), 30.0 * radius);
        let rate = (G / size).sqrt();
        world.wall(Obstacle::new(Shape::Bowl { center: [0.0; 3], radius: size }).angular_velocity([
            0.0,
            0.0,
            0.25 * rate,
        ]));
        let region = Region::Ball { center: [0.0; 3], radius: 0.98 * size };
        world.fill(Fill::new(region, 1.0).radius([0.8 * radius, 1.2 * radius]).count(350)).unwrap();
        world.run(15.0 / rate);
        let mut overlaps = Vec::new();
        world.watch(15.0 / rate, |world| overlaps.push(world.overlap()));
        assert_below(overlaps.iter().sum::<f32>() / overlaps.len() as f32, 0.04, radius);
    }
}

#[test]
fn a_pile_rests_in_frames_of_any_length() {
    for fps in [0.5, 5.0, 2000.0] {
        let pit = Pit::new(2, 200);
        let mut world = pit.build();
        world.watch_at(8.0, fps, |_| {});
        assert!(!world.report().capped, "{fps}");
        assert_below(pit.overlap(&world), 0.02, fps);
        assert_below(world.rms_speed(), 0.01, fps);
    }
}

#[test]
fn a_pile_rests_through_frames_of_changing_length() {
    let pit = Pit::new(2, 400);
    let mut world = pit.build();
    world.run(8.0);
    for seconds in [1e-6, FRAME, 0.3, 1e-4, 0.005, 0.03].repeat(10) {
        world.step(seconds).unwrap();
        assert_below(world.rms_speed(), 0.005, seconds);
        assert_below(pit.overlap(&world), 0.02, seconds);
    }
}

#[test]
fn a_pile_without_its_forces_resumes_without_a_jolt() {
    let deep = Pit { columns: 12, ..Pit::new(2, 900) };
    for pit in [deep, Pit { friction: 0.0, ..deep }, Pit::new(3, 600)] {
        let mut world = pit.build();
        world.run(8.0);
        let mut resumed = State::of(&world).into_world().unwrap();
        resumed.watch(2.0, |resumed| {
            // Half the speed of a fall by a hundredth of a radius. A few balls at the limit of friction may slip.
            assert_below(resumed.rms_speed(), 0.05, (pit, resumed.time()));
            assert_below(pit.overlap(resumed), 0.04, (pit, resumed.time()));
        });
        let moved: f32 = world.ball_ids().iter().map(|&id| world.x(id).distance(resumed.x(id))).sum();
        assert_below(moved / pit.count as f32, 0.05 * pit.radius[0], pit);
    }
}

#[test]
fn an_overfull_container_is_reported() {
    let mut world = earth(2, 0.0, 0.3);
    world.configure(|settings| settings.max_substeps(100));
    world.wall(container(2, Vec3::ZERO, [0.1, 0.27, 0.0]));
    for y in [0.05, 0.135, 0.22] {
        world.put(ball([0.05, y, 0.0], 0.05));
    }
    world.run(10.0);
    assert!(world.report().capped);
    assert_above(world.report().overlap, 0.1, "overlap");
    assert_below(world.rms_speed(), 0.01, "speed");
}
