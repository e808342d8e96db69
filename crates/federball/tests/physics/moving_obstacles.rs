use std::f32::consts::{PI, TAU};

use crate::obstacles::walls_at_one;
use crate::support::*;

#[test]
fn every_shape_bats_a_ball_away() {
    for (dimensions, speed, e) in [(2, 2.0, 1.0), (3, 2.0, 0.5), (2, 150.0, 0.5), (3, 150.0, 1.0)] {
        for shape in walls_at_one(dimensions) {
            let mut world = space(dimensions, e);
            world.wall(Obstacle::new(shape.clone()).velocity([-speed, 0.0, 0.0]));
            let id = world.put(ball(Vec3::ZERO, 0.02));
            world.run(if speed < 10.0 { 1.0 } else { 0.1 });
            assert_close(world.v(id), -(1.0 + e) * speed * Vec3::X, 1e-3, (speed, &shape));
        }
    }
}

#[test]
fn a_paddle_strikes_with_the_speed_of_the_point_that_touches() {
    for (dimensions, rate) in [(2, 2.0), (3, 2.0), (2, 25.0)] {
        let mut world = space(dimensions, 0.8);
        let paddle = Shape::Segment { from: [0.0; 3], to: [0.0, -1.0, 0.0], radius: 0.0 };
        world.wall(Obstacle::new(paddle).pivot([0.0; 3]).angular_velocity([0.0, 0.0, rate]));
        let id = world.put(ball([0.7, 0.05, 0.0], 0.05));
        world.run(0.6 * PI / rate);
        assert_close(world.v(id), 1.8 * 0.7 * rate * Vec3::Y, 0.01, (dimensions, rate));
    }
}

#[test]
fn a_conveyor_sets_a_ball_rolling() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.5);
        world.wall(Obstacle::new(floor()).velocity([2.0, 0.0, 0.0]));
        let id = world.put(ball(0.1 * Vec3::Y, 0.1));
        world.run(1.5);
        assert_close(world.v(id), 2.0 * inertia(dimensions) / (1.0 + inertia(dimensions)) * Vec3::X, 0.01, dimensions);
    }
}

#[test]
fn a_ball_on_a_turntable_circles_at_two_sevenths_of_its_rate() {
    let mut world = earth(3, 0.0, 1.0);
    world.wall(Obstacle::new(floor()).angular_velocity([0.0, 7.0, 0.0]));
    let (id, mut track) = (world.put(ball([0.3, 0.1, 0.0], 0.1)), Vec::new());
    world.run(0.5);
    world.watch(10.0, |world| track.push((world.time(), world.v(id).x)));
    assert_close(period(&track), TAU / 2.0, 0.01, "period");
}

#[test]
fn a_pile_rides_in_a_lift() {
    for (dimensions, velocity) in [(2, vec3(0.0, 3.0, 0.0)), (3, vec3(20.0, -1.0, 5.0))] {
        let (mut world, size) = (earth(dimensions, 0.3, 0.3), vec3(0.7, 4.0, 0.7));
        let lift = world.wall(Obstacle::new(container(dimensions, Vec3::ZERO, size)).velocity(velocity.into()));
        let fill = Fill::new(block(dimensions, Vec3::ZERO, size), 1.0).radius([0.04, 0.06]).velocity(velocity.into());
        let ids = world.fill(fill.count(100)).unwrap();
        world.run(6.0);
        assert_near(world.obstacle_pose(lift).unwrap().translation, 6.0 * velocity, 1e-3, dimensions);
        assert_below(
            world.overlap().max(world.depth_in_box(6.0 * velocity, 6.0 * velocity + flat(dimensions, size))),
            0.02,
            dimensions,
        );
        assert_below(ids.iter().map(|&id| world.v(id).distance(velocity)).sum::<f32>() / 100.0, 0.01, dimensions);
    }
}

#[test]
fn a_shaker_throws_a_ball_only_when_it_outruns_gravity() {
    for (strength, thrown) in [(0.8, false), (2.0, true)] {
        let (mut world, mut gap) = (earth(2, 0.0, 0.3), 0.0f32);
        let shake = Shake { amplitude: [0.0, strength * G / (TAU * 3.0).powi(2), 0.0], frequency: 3.0 };
        let table = world.wall(Obstacle::new(floor()).shake(shake));
        let id = world.put(ball(0.05 * Vec3::Y, 0.05));
        world.run(1.0);
        world.watch(2.0, |world| {
            gap = gap.max(world.x(id).y - 0.05 - world.obstacle_pose(table).unwrap().translation[1])
        });
        assert!(if thrown { gap > 0.01 } else { gap < 1e-3 }, "{strength} g: a gap of {gap}");
    }
}

#[test]
fn a_drum_lifts_its_load_and_feels_the_torque() {
    for (dimensions, rate, radius) in [(2, -1.5f32, [0.04, 0.06]), (3, 1.5, [0.1, 0.13])] {
        let mut world = earth(dimensions, 0.2, 0.7);
        let drum =
            world.wall(Obstacle::new(Shape::Bowl { center: [0.0; 3], radius: 1.0 }).angular_velocity([0.0, 0.0, rate]));
        world.fill(Fill::new(Region::Ball { center: [0.0; 3], radius: 1.0 }, 1.0).radius(radius).count(130)).unwrap();
        world.run(3.0);
        let (mut moment, mut torque) = (0.0, 0.0);
        world.watch(10.0, |world| {
            moment += world.positions().iter().zip(world.masses()).map(|(x, mass)| x[0] * mass).sum::<f32>() / 600.0;
            torque += world.obstacle_load(drum).unwrap().torque[2] / 600.0;
            assert!(world.positions().iter().zip(world.radii()).all(|(&x, r)| Vec3::from(x).length() + 0.9 * r < 1.0));
        });
        assert_above(moment / world.mass() * rate.signum(), 0.03, dimensions);
        assert_close(torque, -G * moment, 0.1, dimensions);
    }
}

#[test]
fn a_tumbling_box_lets_nothing_out() {
    for (dimensions, spin) in [(2, [0.0, 0.0, 6.0]), (3, [3.0, 1.0, -4.0])] {
        let mut world = earth(dimensions, 0.5, 0.3);
        let id = world.wall(Obstacle::new(container(dimensions, -Vec3::ONE, Vec3::ONE)).angular_velocity(spin));
        world.fill(Fill::new(block(dimensions, -Vec3::ONE, Vec3::ONE), 1.0).radius([0.03, 0.08]).count(80)).unwrap();
        world.watch(4.0, |world| {
            let back = glam::Quat::from_array(world.obstacle_pose(id).unwrap().rotation).inverse();
            for (&x, radius) in world.positions().iter().zip(world.radii()) {
                assert_below(
                    (back * Vec3::from(x)).abs().max_element() + 0.75 * radius,
                    1.0,
                    (dimensions, world.time()),
                );
            }
        });
    }
}

#[test]
fn a_slow_piston_heats_a_gas_adiabatically() {
    let mut world = space(2, 1.0);
    world.wall(container(2, Vec3::ZERO, [2.0, 1.0, 0.0]));
    world
        .fill(
            Fill::new(block(2, Vec3::ZERO, [2.0, 1.0, 0.0]), 0.005)
                .arrangement(Arrangement::Random)
                .count(200)
                .speed(2.0),
        )
        .unwrap();
    world.wall(Obstacle::new(plane(Vec3::ZERO, Vec3::X)).velocity([0.05, 0.0, 0.0]));
    let energy = world.energy().kinetic;
    world.run(20.0);
    // In 2D, temperature times area stays the same.
    assert_close(world.energy().kinetic, 2.0 * energy, 0.06, "energy");
}

#[test]
fn a_steered_obstacle_goes_on_from_where_it_is() {
    let mut world = earth(2, 0.0, 0.3);
    let lift = world.wall(floor());
    let id = world.put(ball(0.1 * Vec3::Y, 0.1));
    for frame in 0..240 {
        world.set_obstacle_motion(lift, [0.0, (PI * frame as f32 / 240.0).sin(), 0.0], [0.0; 3]).unwrap();
        world.step(FRAME).unwrap();
    }
    assert_near(world.obstacle_pose(lift).unwrap().translation[1], 8.0 / PI, 1e-3, "lift");
    assert_near(world.x(id).y, 8.0 / PI + 0.1, 3e-3, "ball");
}

#[test]
fn a_fast_flipper_strikes_square_to_where_it_has_turned_to() {
    let (turn, restitution, angle, reach) = (45.0, 0.5, 0.5f32, 0.006 + 0.0135);
    let (along, normal) = (vec3(angle.cos(), angle.sin(), 0.0), vec3(-angle.sin(), angle.cos(), 0.0));
    for (distance, fps) in [(0.02, 60.0), (0.07, 60.0), (0.045, 200.0)] {
        let mut world = space(2, restitution);
        let bat = Shape::Segment { from: [0.0; 3], to: [0.08, 0.0, 0.0], radius: 0.006 };
        world.wall(Obstacle::new(bat).pivot([0.0; 3]).angular_velocity([0.0, 0.0, turn]));
        let id = world.put(ball(distance * along + reach * normal, 0.0135));
        world.watch_at(1.0 / 60.0, fps, |_| {});
        assert_close(world.v(id), (1.0 + restitution) * turn * distance * normal, 0.005, distance);
    }
}

#[test]
fn a_fast_shaker_throws_a_dead_grain_on_a_parabola() {
    for (frequency, strength, radius) in [(30.0, 2.5f32, 0.002), (100.0, 3.0, 0.05)] {
        let (mut world, rate) = (earth(2, 0.0, 0.0), TAU * frequency);
        let amplitude = strength * G / (rate * rate);
        world.wall(Obstacle::new(floor()).shake(Shake { amplitude: [0.0, amplitude, 0.0], frequency }));
        let id = world.put(ball(radius * Vec3::Y, radius));
        // The grain leaves when the plate falls faster than gravity.
        let phase = (1.0 / strength).asin();
        let expected = amplitude * phase.sin() + (amplitude * rate * phase.cos()).powi(2) / (2.0 * G);
        let mut top = 0.0f32;
        world.watch_at(1.0, 59.0, |world| top = top.max(world.x(id).y - radius));
        assert_close(top, expected, 0.02, frequency);
    }
}

#[test]
fn a_ball_on_a_fast_turntable_keeps_its_speed() {
    let (mut world, turn, radius) = (earth(3, 0.0, 2.0), 60.0, 0.03);
    world.wall(Obstacle::new(floor()).pivot([0.0; 3]).angular_velocity([0.0, turn, 0.0]));
    let rolling = [(turn * 0.1 - 0.2) / radius, 0.0, 0.0];
    let id = world.put(moving([0.1, radius, 0.0], radius, -0.2 * Vec3::Z).angular_velocity(rolling));
    world.watch(10.0, |world| assert_close(world.v(id).length(), 0.2, 0.01, world.time()));
}

#[test]
fn a_ball_that_is_crushed_out_of_its_container_is_put_back_and_counted() {
    let mut world = earth(2, 0.0, 0.3);
    world.configure(|settings| settings.max_substeps(16));
    world.wall(container(2, Vec3::ZERO, Vec3::ONE));
    world.wall(Obstacle::new(plane(0.3 * Vec3::Y, -Vec3::Y)).velocity([0.0, -3.0, 0.0]));
    let id = world.put(ball([0.5, 0.1, 0.0], 0.1));
    let mut rescued = 0;
    world.watch(0.5, |world| {
        assert_above(world.x(id).y, 0.0, world.time());
        rescued += world.report().rescued;
    });
    assert_above(rescued, 1, "rescues");
}

#[test]
fn each_of_many_containers_keeps_its_own_crushed_ball() {
    let mut world = space(3, 0.0);
    world.wall(Obstacle::new(plane(0.3 * Vec3::Y, -Vec3::Y)).velocity([0.0, -3.0, 0.0]));
    let corners = Vec::from_iter((0..12u8).map(|k| vec3(f32::from(k % 4), 0.0, f32::from(k / 4)) * 1.5));
    for &corner in &corners {
        world.wall(container(3, corner, corner + 1.0));
        world.put(ball(corner + vec3(0.5, 0.1, 0.5), 0.1));
    }
    world.watch(0.5, |world| {
        for (&x, &corner) in world.positions().iter().zip(&corners) {
            assert!(Vec3::from(x).cmpgt(corner).all() && Vec3::from(x).cmplt(corner + 1.0).all(), "{x:?}");
        }
    });
}
