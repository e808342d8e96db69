//! Obstacles on hinges and sliders, and conveyors.

use std::f32::consts::{PI, TAU};

use crate::support::*;

fn bar(from: f32, to: f32) -> Obstacle<AnyDim> {
    Obstacle::new(Shape::Segment { from: [from, 0.0, 0.0], to: [to, 0.0, 0.0], radius: 0.0 })
}

fn lift() -> Joint<AnyDim> {
    Joint::new().axis([0.0, 2.0, 0.0])
}

fn position(world: &AnyWorld, id: ObstacleId) -> f32 {
    let obstacle = world.obstacle(id).unwrap();
    obstacle.hinge.or(obstacle.slider).unwrap().position as f32
}

#[test]
fn a_torque_turns_each_shape_by_its_moment_of_inertia() {
    let (origin, corner) = ([0.0; 3], [2.0, 1.0, 0.0]);
    let square = vec![origin, [2.0, 0.0, 0.0], corner, [0.0, 1.0, 0.0]];
    let shapes = [
        (2, Shape::Segment { from: origin, to: [2.0, 0.0, 0.0], radius: 0.0 }, 1.0 / 3.0),
        (2, Shape::Peg { center: origin, radius: 2.0 }, 2.0),
        (3, Shape::Peg { center: origin, radius: 2.0 }, 1.6),
        (2, Shape::Bowl { center: origin, radius: 2.0 }, 4.0),
        (3, Shape::Bowl { center: origin, radius: 2.0 }, 8.0 / 3.0),
        (2, Shape::Block { min: origin, max: corner }, 5.0 / 12.0),
        (2, Shape::Polygon { points: square.clone() }, 5.0 / 12.0),
        (3, Shape::Mesh { vertices: square, triangles: vec![[0, 1, 2], [0, 2, 3]] }, 5.0 / 12.0),
        (2, Shape::Container { min: origin, max: [2.0, 2.0, 0.0] }, 4.0 / 3.0),
        (3, Shape::Container { min: origin, max: [2.0; 3] }, 10.0 / 9.0),
        // A square of side 2, and two half discs whose centres of mass lie 4/3π beyond its sides.
        (2, Shape::Segment { from: origin, to: [2.0, 0.0, 0.0], radius: 1.0 }, (16.0 / 3.0 + 1.5 * PI) / (4.0 + PI)),
    ];
    for (dimensions, shape, gyration) in shapes {
        let mut world = space(dimensions, 0.0);
        let id = world.wall(Obstacle::new(shape.clone()).mass(3.0).hinge(Joint::new().force(1.5)));
        world.run(1.0);
        assert_close(world.obstacle(id).unwrap().angular_velocity[2], 0.5 / gyration, 1e-4, &shape);
        assert_close(position(&world, id), 0.25 / gyration, 1e-4, &shape);
    }
}

#[test]
fn a_hanging_bar_and_a_sprung_slider_swing_with_their_periods() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let rod = bar(0.0, 1.5).pivot([0.0; 3]).rotation([0.0, 0.0, -PI / 2.0]).mass(2.0);
        let pendulum = world.wall(rod.hinge(Joint::new().position(0.05)));
        let plate = world.wall(bar(5.0, 6.0).mass(2.0).slider(lift().stiffness(200.0).force(2.0 * G).position(0.05)));
        let mut tracks = [Vec::new(), Vec::new()];
        world.watch(20.0, |world| {
            tracks
                .iter_mut()
                .zip([pendulum, plate])
                .for_each(|(track, id)| track.push((world.time(), position(world, id))));
        });
        for (track, expected) in tracks.iter().zip([TAU / G.sqrt(), TAU / 10.0]) {
            assert_close(period(track), expected, 1e-3, dimensions);
            assert_close(track[900..].iter().map(|it| it.1).fold(0.0, f32::max), 0.05, 0.005, dimensions);
        }
    }
}

#[test]
fn a_blow_on_a_hinged_bar_meets_its_effective_mass() {
    for (dimensions, e, mass) in [(2, 1.0, 3.0), (3, 0.5, 3.0), (2, 0.5, 30.0), (2, 0.0, 3.0)] {
        let mut world = space(dimensions, e);
        let id = world.wall(bar(-1.0, 1.0).mass(mass).hinge(Joint::new()));
        let bullet = world.put(moving([0.8, 0.3, 0.0], 0.05, Vec3::NEG_Y).mass(1.0));
        world.run(0.3);
        let impulse = (1.0 + e) / (1.0 + 0.64 * 3.0 / mass);
        assert_near(world.v(bullet).y, impulse - 1.0, 2e-3, (dimensions, e, mass));
        assert_near(
            world.obstacle(id).unwrap().angular_velocity[2],
            -impulse * 2.4 / mass,
            3e-3,
            (dimensions, e, mass),
        );
    }
}

#[test]
fn two_balls_that_strike_a_plate_at_once_rebound_alike() {
    let mut world = space(2, 1.0);
    world.wall(bar(-1.0, 1.0).mass(6.0).slider(lift()));
    let balls = [-0.5, 0.5].map(|x| world.put(moving([x, 0.3, 0.0], 0.1, Vec3::NEG_Y).mass(1.0)));
    world.run(0.5);
    balls.into_iter().for_each(|ball| assert_near(world.v(ball).y, (6.0 - 2.0) / (6.0 + 2.0), 1e-5, ball));
}

#[test]
fn a_free_drum_and_its_grains_keep_their_angular_momentum() {
    let mut world = earth(2, 0.3, 0.5);
    world.set_gravity([0.0; 3]).unwrap();
    let drum = Obstacle::new(container(2, [-1.0; 3], [1.0; 3])).mass(0.5).hinge(Joint::new());
    let drum = world.wall(drum.angular_velocity([0.0, 0.0, 4.0]));
    world.fill(Fill::new(block(2, [-1.0; 3], [1.0; 3]), 0.08).count(60).speed(1.0)).unwrap();
    let total =
        |world: &AnyWorld| world.angular_momentum()[2] + world.obstacle(drum).unwrap().angular_velocity[2] * 2.0 / 3.0;
    let before = total(&world);
    world.run(4.0);
    assert_above(world.angular_momentum()[2], 0.4 * before, "the grains' share");
    assert_close(total(&world), before, 0.005, "angular momentum");
}

#[test]
fn a_scale_sinks_by_the_weight_over_its_stiffness_however_light_or_stiff() {
    for (mass, stiffness) in [(1.0, 500.0), (0.01, 500.0), (1.0, 1e9)] {
        let mut world = earth(2, 0.0, 0.3);
        let plate = world.wall(bar(-1.0, 1.0).mass(mass).slider(lift().stiffness(stiffness).damping(40.0)));
        let load = world.put(ball([0.0, 0.1, 0.0], 0.1).mass(2.0));
        world.run(3.0);
        assert_close(position(&world, plate), -(mass + 2.0) * G / stiffness, 0.002, (mass, stiffness));
        assert_near(world.x(load).y - position(&world, plate), 0.1, 0.002, (mass, stiffness));
        assert_close(world.obstacle_load(plate).unwrap().force[1], -2.0 * G, 0.002, (mass, stiffness));
    }
}

#[test]
fn a_motor_keeps_its_speed_within_its_strength_and_a_limit_stops_it() {
    for (load, expected) in [(1.0, 0.1), (2.0, 15.0 / 2.5 - G)] {
        let mut world = earth(2, 0.0, 0.0);
        let joint = lift().motor(Motor::new(0.1).max_force(15.0)).limits([-3.0, 0.15]);
        let plate = world.wall(bar(-1.0, 1.0).mass(0.5).slider(joint));
        let ball = world.put(ball([0.0, 0.1, 0.0], 0.1).mass(load));
        world.run(1.0);
        assert_close(world.v(ball).y, expected, 0.002, load);
        world.run(2.0);
        assert_near(position(&world, plate), if expected > 0.0 { 0.15 } else { -3.0 }, 1e-6, load);
        assert_near(world.v(ball), Vec3::ZERO, 1e-4, load);
        world.set_motor(plate, Some(Motor::new(-expected))).unwrap();
        world.run(0.25);
        assert_close(world.v(ball).y, -expected, 0.002, load);
    }
}

#[test]
fn an_obstacle_at_its_limit_is_a_wall() {
    let mut world = space(2, 0.8);
    world.wall(bar(-1.0, 1.0).mass(0.01).slider(lift().limits([0.0, 1.0])));
    let ball = world.put(moving([0.0, 0.3, 0.0], 0.1, Vec3::NEG_Y).mass(1.0));
    world.run(0.5);
    assert_near(world.v(ball).y, 0.8, 1e-5, "rebound");
}

#[test]
fn a_struck_plate_passes_the_blow_on_to_a_ball_that_was_out_of_its_reach() {
    let mut world = space(2, 1.0);
    world.wall(bar(-1.0, 1.0).mass(1.0).slider(lift()));
    world.put(moving([-0.5, 0.1, 0.0], 0.05, -50.0 * Vec3::Y).mass(1.0));
    let far = world.put(ball([0.5, -0.3, 0.0], 0.05).mass(1.0));
    world.run(0.1);
    assert_near(world.v(far).y, -50.0, 1e-3, "equal masses pass all on");
}

#[test]
fn a_heavy_piston_rests_on_a_pile() {
    let pit = Pit::new(2, 150);
    let (mut world, mass) = (pit.build(), 20.0);
    world.run(2.0);
    world.wall(Obstacle::new(plane([0.0, 1.2, 0.0], Vec3::NEG_Y)).mass(mass).slider(lift()));
    world.run(5.0);
    assert_below(pit.overlap(&world), 0.02, "overlap");
    assert_below(world.rms_speed(), 0.005, "speed");
    assert_close(world.obstacle_load(ObstacleId(1)).unwrap().force[1], mass * G, 0.01, "its weight");
}

#[test]
fn a_seesaw_balances_a_crate_by_the_law_of_the_lever() {
    let mut world = earth(2, 0.0, 1.0);
    let seesaw = world.wall(bar(-2.0, 2.0).mass(1.0).hinge(Joint::new().stiffness(2000.0).damping(100.0)));
    let weight = Jelly::new(block(2, [0.8, 0.075, 0.0], [1.2, 0.275, 0.0])).spacing(0.1).rigid(true).mass(4.0);
    world.add_jelly(weight).unwrap();
    world.run(3.0);
    assert_close(position(&world, seesaw), -4.0 * G / 2000.0, 0.01, "its tilt");
}

#[test]
fn a_conveyor_carries_a_crate_and_spins_a_ball() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.5);
        world.wall(Obstacle::new(floor()).surface_velocity([2.0, 7.0, 0.0]));
        let ball = world.put(ball([-5.0, 0.1, 0.0], 0.1));
        let parcel = Jelly::new(block(dimensions, [0.0, 0.075, 0.0], [0.5, 0.175, 0.2])).spacing(0.1).rigid(true);
        let parcel = world.add_jelly(parcel).unwrap();
        world.run(1.0);
        let share = inertia(dimensions) / (1.0 + inertia(dimensions));
        assert_near(world.v(ball), 2.0 * share * Vec3::X, 1e-3, dimensions);
        assert_near(world.body_state(parcel).unwrap().velocity, 2.0 * Vec3::X, 1e-3, dimensions);
    }
}

#[test]
fn a_joint_that_makes_no_sense_is_refused() {
    let mut world = space(2, 0.0);
    let heavy = || bar(0.0, 1.0).mass(1.0);
    let cases = [
        (heavy(), "mass"),
        (bar(0.0, 1.0).hinge(Joint::new()), "mass"),
        (heavy().hinge(Joint::new()).slider(lift()), "slider"),
        (heavy().slider(Joint::new()), "axis"),
        (heavy().hinge(lift()), "axis"),
        (heavy().slider(lift().limits([1.0, 2.0])), "limits"),
        (heavy().slider(lift()).velocity([1.0, 0.0, 0.0]), "velocity"),
        (heavy().slider(lift().motor(Motor::new(1.0).max_force(-1.0))), "max_force"),
        (Obstacle::new(floor()).mass(1.0).hinge(Joint::new()), "hinge"),
        (bar(0.0, 0.0).mass(1.0).hinge(Joint::new()), "hinge"),
    ];
    cases.into_iter().for_each(|(obstacle, key)| assert_refused(world.add_obstacle(obstacle), key));
    assert_eq!(world.obstacles().len(), 0);
}

#[test]
fn balls_sleep_on_a_scale_until_it_moves() {
    let mut world = earth(2, 0.0, 0.3);
    world.configure(|settings| settings.sleep(true));
    let plate = world.wall(bar(-1.0, 1.0).mass(1.0).slider(lift().stiffness(500.0).damping(40.0)));
    let sleeper = world.put(ball([-0.5, 0.1, 0.0], 0.1).mass(2.0));
    world.run(4.0);
    assert!(world.is_asleep(sleeper).unwrap());
    world.put(ball([0.5, 0.1, 0.0], 0.1).mass(1.0));
    world.run(4.0);
    assert_eq!(world.report().sleeping, 2);
    assert_near(world.x(sleeper).y, 0.1 - 4.0 * G / 500.0, 0.002, "under both");
    world.set_motor(plate, Some(Motor::new(-0.1))).unwrap();
    world.run(1.0);
    assert_near(world.v(sleeper).y, -0.1, 1e-4, "lowered");
}

#[test]
fn a_catapult_passes_a_blow_on_to_the_ball_that_rests_on_it() {
    // The bar has the effective mass of a ball, so each passes all of its speed on.
    let mut world = earth(2, 1.0, 0.0);
    world.wall(bar(-1.0, 1.0).mass(3.0 * 0.64).hinge(Joint::new().limits([-1.0, 0.0])));
    let shot = world.put(ball([-0.8, 0.05, 0.0], 0.05).mass(1.0));
    world.run(0.5);
    world.put(moving([0.8, 0.06, 0.0], 0.05, -5.0 * Vec3::Y).mass(1.0));
    world.run(0.1);
    assert_close(reach(&world, shot), 0.06 + 25.0 / (2.0 * G), 0.02, "its height");
}
