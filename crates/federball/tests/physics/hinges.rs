//! Hinges between balls and bodies.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::support::*;

/// Five overlapping balls of mass 1 in a row.
fn bar(world: &mut AnyWorld, from: Vec3, to: Vec3) -> Vec<BallId> {
    let balls = Vec::from_iter((0..5).map(|k| world.put(ball(from.lerp(to, k as f32 / 4.0), 0.05).mass(1.0))));
    world.add_clump(&balls).unwrap();
    balls
}

fn hinge(world: &mut AnyWorld, balls: [BallId; 2], point: Vec3, joint: Joint<AnyDim>) -> HingeId {
    world.add_hinge(Hinge::new(balls).point(point.into()).joint(joint)).unwrap()
}

fn angle(world: &AnyWorld, id: HingeId) -> f32 {
    world.hinge(id).unwrap().joint.position as f32
}

fn inertia(dimensions: usize, mass: f32, radius: f32) -> f32 {
    mass * radius * radius * if dimensions == 2 { 0.5 } else { 0.4 }
}

#[test]
fn a_bar_on_a_pinned_ball_swings_with_the_period_of_a_physical_pendulum() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let post = world.put(ball(Vec3::ZERO, 0.02).pinned(true));
        let down = vec3(0.05f32.sin(), -0.05f32.cos(), 0.0);
        let balls = bar(&mut world, 0.2 * down, down);
        hinge(&mut world, [post, balls[0]], Vec3::ZERO, Joint::new());
        let moment: f32 = (1..=5).map(|k| (0.2 * k as f32).powi(2) + inertia(dimensions, 1.0, 0.05)).sum();
        let period = TAU * (moment / (5.0 * G * 0.6)).sqrt();
        let quarters = 21.0 * 0.25 * period;
        world.watch_at(quarters, 600.0 / quarters, |_| {});
        assert!(world.x(balls[4]).x.abs() < 0.05 * 0.02, "{dimensions}D: {}", world.x(balls[4]));
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy_and_stays_joined() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let post = world.put(point(Vec3::ZERO, 1.0).pinned(true));
        let [upper, lower] = [0.0, 1.0].map(|x| bar(&mut world, Vec3::X * x, Vec3::X * (x + 1.0)));
        hinge(&mut world, [post, upper[0]], Vec3::ZERO, Joint::new());
        // In 3D the lower bar swings out of the plane.
        let joint = if dimensions == 3 { Joint::new().axis([0.0, 0.6, 0.8]) } else { Joint::new() };
        hinge(&mut world, [upper[4], lower[0]], Vec3::X, joint);
        let (start, scale) = (world.energy().total(), f64::from(10.0 * G));
        world.watch(10.0, |world| {
            let error = (world.energy().total() - start) / scale;
            assert!(error.abs() < 0.01, "{dimensions}D at {}: {error}", world.time());
            assert!(world.x(upper[4]).distance(world.x(lower[0])) < 1e-3 && world.x(upper[0]).length() < 1e-3);
        });
    }
}

#[test]
fn a_chain_of_twenty_links_carries_a_load_of_thirty_and_gains_no_energy() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let apart = Groups { member_of: 1, collides_with: 0 };
        let mut joints = Vec::new();
        let mut last = world.put(point(Vec3::ZERO, 1.0).pinned(true));
        for link in 0..20 {
            let ends = [0, 1].map(|end| Vec3::X * 0.2 * (link + end) as f32);
            let balls =
                ends.map(|end| world.put(ball(end, 0.05).mass(if link == 19 { 15.0 } else { 0.5 }).groups(apart)));
            world.add_clump(&balls).unwrap();
            hinge(&mut world, [last, balls[0]], ends[0], Joint::new());
            joints.push([std::mem::replace(&mut last, balls[1]), balls[0]]);
        }
        let scale = f64::from(world.mass() * G * 4.0);
        world.watch(3.0, |world| {
            let stretch: f32 = joints.iter().map(|&[a, b]| world.x(a).distance(world.x(b))).sum();
            let gain = world.energy().total() / scale;
            assert!(stretch < 0.01 * 4.0 && (-0.05..0.005).contains(&gain), "{}: {stretch}, {gain}", world.time());
        });
    }
}

#[test]
fn balls_on_long_arms_that_jam_in_a_pile_gain_no_energy() {
    for dimensions in BOTH {
        let mut world = Pit::new(dimensions, 80).build();
        for pair in 0..8 {
            let balls = [pair, 79 - 3 * pair].map(BallId);
            let point = world.x(balls[0]).midpoint(world.x(balls[1])) + Vec3::X * 0.2;
            hinge(&mut world, balls, point, Joint::new());
        }
        let start = world.energy().total();
        world.watch(2.0, |world| assert_below(world.energy().total(), 1.01 * start, world.frame()));
    }
}

#[test]
fn a_motor_in_space_turns_both_parties_and_keeps_the_momenta() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let frame = bar(&mut world, -Vec3::X, Vec3::X);
        let wheel = world.put(ball(Vec3::X, 0.3).mass(2.0));
        let id = hinge(&mut world, [frame[4], wheel], Vec3::X, Joint::new().motor(Motor::new(8.0)));
        world.run(2.0);
        assert!((world.spin(wheel).z - world.spin(frame[0]).z - 8.0).abs() < 1e-3);
        assert!((angle(&world, id) - 16.0).abs() < 0.01, "{}", angle(&world, id));
        let of_wheel = 8.0 * inertia(dimensions, 2.0, 0.3);
        assert!(Vec3::from(world.angular_momentum()).length() < 1e-3 * of_wheel);
        assert!(Vec3::from(world.momentum()).length() < 1e-4 && world.spin(frame[0]).z < 0.0);
    }
}

/// A chassis on two wheels of radius 0.2 and mass 1, whose motors turn them clockwise.
fn car(dimensions: usize, is_soft: bool, motor: Motor) -> (AnyWorld, [BallId; 2], [HingeId; 2]) {
    let mut world = earth(dimensions, 0.0, 1.0);
    world.wall(floor());
    let chassis = Jelly::new(block(dimensions, [-0.6, 0.2, -0.1], [0.6, 0.4, 0.1])).spacing(0.1).mass(8.0);
    let chassis = world.add_jelly(if is_soft { chassis.stiffness(3e4) } else { chassis.rigid(true) }).unwrap();
    let hubs = [-0.5, 0.5].map(|x| vec3(x, 0.2, 0.0));
    let nearest = |hub: Vec3| {
        world
            .members(chassis)
            .into_iter()
            .min_by(|&a, &b| world.x(a).distance(hub).total_cmp(&world.x(b).distance(hub)))
    };
    let mounts = hubs.map(|hub| nearest(hub).unwrap());
    let wheels = hubs.map(|hub| world.put(ball(hub, 0.2).mass(1.0)));
    let hinges = [0, 1].map(|k| hinge(&mut world, [mounts[k], wheels[k]], hubs[k], Joint::new().motor(motor)));
    (world, wheels, hinges)
}

#[test]
fn wheels_drive_a_rigid_or_a_soft_chassis_by_their_torque() {
    for (dimensions, is_soft) in [(2, false), (2, true), (3, false), (3, true)] {
        let (mut world, wheels, _) = car(dimensions, is_soft, Motor::new(-100.0).max_force(1.0));
        world.run(1.5);
        let acceleration = 2.0 * 1.0 / 0.2 / (10.0 + 2.0 * inertia(dimensions, 1.0, 0.2) / 0.04);
        let speed = world.momentum()[0] / 10.0;
        assert!((speed / (1.5 * acceleration) - 1.0).abs() < 0.02, "{dimensions}D, soft {is_soft}: {speed}");
        assert!((world.x(wheels[0]).distance(world.x(wheels[1])) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_braked_car_sleeps_and_its_motor_wakes_it() {
    let (mut world, wheels, hinges) = car(2, false, Motor::new(0.0).max_force(50.0));
    world.configure(|settings| settings.sleep(true));
    world.run(10.0);
    assert_eq!(world.report().sleeping, world.ball_ids().len());
    hinges.into_iter().for_each(|id| world.set_hinge_motor(id, Some(Motor::new(-5.0).max_force(5.0))).unwrap());
    world.run(2.0);
    assert!((world.v(wheels[0]).x - 1.0).abs() < 0.01, "{}", world.v(wheels[0]));
}

#[test]
fn limits_stop_a_hinge_and_its_spring_balances_a_load() {
    for dimensions in BOTH {
        let swing = |joint| {
            let mut world = earth(dimensions, 0.0, 0.0);
            let post = world.put(ball(Vec3::ZERO, 0.02).pinned(true));
            let balls = bar(&mut world, Vec3::ZERO, Vec3::X);
            let id = hinge(&mut world, [post, balls[0]], Vec3::ZERO, joint);
            world.run(4.0);
            let tip = world.x(balls[4]);
            assert!((angle(&world, id) - tip.y.atan2(tip.x)).abs() < 2e-3);
            angle(&world, id)
        };
        assert!((swing(Joint::new().limits([-0.5, FRAC_PI_2])) + 0.5).abs() < 1e-3);
        let sag = swing(Joint::new().stiffness(100.0).damping(20.0));
        assert!((-100.0 * sag / (5.0 * G * 0.5 * sag.cos()) - 1.0).abs() < 0.01, "{sag}");
    }
}

#[test]
fn a_hinge_stays_where_it_is_when_its_body_loses_a_ball_and_goes_with_its_own() {
    let mut world = space(2, 0.0);
    let frame = bar(&mut world, -Vec3::X, Vec3::X);
    let wheel = world.put(ball(Vec3::X, 0.3));
    let id = hinge(&mut world, [wheel, frame[4]], Vec3::X, Joint::new());
    world.remove_ball(frame[0]).unwrap();
    world.run(0.5);
    assert!(Vec3::from(world.hinge(id).unwrap().point.unwrap()).distance(Vec3::X) < 1e-5);
    assert!(world.rms_speed() < 1e-4);
    assert!(world.add_hinge(Hinge::new([frame[1], frame[2]])).unwrap_err().to_string().contains("one body"));
    world.remove_ball(wheel).unwrap();
    assert_eq!(world.hinges().len(), 0);
}
