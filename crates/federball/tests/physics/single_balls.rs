//! What a ball has of its own: its rotation, gravity and drag, torques, a pinned motion, and grabs.

use glam::Quat;

use crate::support::*;

#[test]
fn a_gravity_scale_and_a_drag_set_the_terminal_velocity() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.set_air_drag(1.0).unwrap();
        world.set_wind([2.0, 0.0, 0.0]).unwrap();
        let own = [(1.0, 0.0), (0.0, 0.0), (-0.5, 3.0), (2.0, 1.0)];
        let balls =
            own.map(|(scale, drag)| world.put(ball(Vec3::X * 100.0 * scale, 0.1).gravity_scale(scale).drag(drag)));
        world.run(12.0);
        for ((scale, drag), ball) in own.into_iter().zip(balls) {
            let expected = vec3(2.0, -G * scale / (1.0 + drag), 0.0);
            assert!(world.v(ball).distance(expected) < 0.01, "{scale}: {}", world.v(ball));
        }
    }
}

#[test]
fn an_elastic_ball_that_falls_upwards_keeps_its_energy() {
    let mut world = earth(2, 1.0, 0.0);
    world.wall(plane(Vec3::Y, -Vec3::Y));
    world.put(ball(Vec3::ZERO, 0.1).mass(1.0).gravity_scale(-2.0));
    world.watch(5.0, |world| assert!(world.energy().total().abs() < 1e-3 * f64::from(G), "{:?}", world.energy()));
    assert!(world.positions()[0][1] <= 0.9);
}

#[test]
fn a_torque_turns_a_ball_by_half_of_its_acceleration_times_the_time_squared() {
    for dimensions in BOTH {
        let (mut world, axis) = (space(dimensions, 0.0), if dimensions == 2 { Vec3::Z } else { skew(3) });
        let [turned, plain] = [ball(Vec3::ZERO, 0.5).mass(2.0).rotation([0.0, 0.0, 1.0]), ball(Vec3::X * 5.0, 0.5)]
            .map(|it| world.put(it));
        let acceleration = 1.5 / (2.0 * 0.25 * if dimensions == 2 { 0.5 } else { 0.4 });
        for _ in 0..120 {
            world.apply_torque(turned, (1.5 * axis).into()).unwrap();
            world.step(FRAME).unwrap();
        }
        assert!(world.spin(turned).distance(2.0 * acceleration * axis) < 1e-3);
        let expected = Quat::from_axis_angle(axis, 2.0 * acceleration) * Quat::from_rotation_z(1.0);
        let rotation = Quat::from_scaled_axis(world.ball(turned).unwrap().rotation.unwrap().into());
        assert!((rotation * skew(3)).distance(expected * skew(3)) < 1e-3);
        assert_eq!(world.ball(plain).unwrap().rotation, None);
    }
}

#[test]
fn a_torque_gives_a_clump_its_angular_impulse_and_a_soft_body_refuses_it() {
    let mut world = space(2, 0.0);
    let ends = [-1.0, 1.0].map(|x| world.put(ball(Vec3::X * x, 0.1).mass(1.0)));
    world.add_clump(&ends).unwrap();
    world.apply_torque(ends[0], [0.0, 0.0, 6.0]).unwrap();
    world.run(0.5);
    assert!((world.angular_momentum()[2] - 0.1).abs() < 1e-5 && Vec3::from(world.momentum()).length() < 1e-6);
    let rope = world.add_rope(Rope::new([0.0, 5.0, 0.0], [1.0, 5.0, 0.0])).unwrap();
    assert!(world.apply_torque(world.members(rope)[0], [0.0, 0.0, 1.0]).unwrap_err().to_string().contains("soft"));
}

#[test]
fn a_pinned_ball_keeps_its_velocity_and_strikes_a_sleeper_like_a_wall() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.5);
        world.configure(|settings| settings.sleep(true));
        let sleeper = world.put(ball(Vec3::X * 3.0, 0.1));
        let bat = world.put(moving(Vec3::ZERO, 0.1, Vec3::X * 2.0).pinned(true));
        world.run(1.0);
        assert!(world.is_asleep(sleeper).unwrap());
        world.run(1.0);
        assert!(world.x(bat).distance(Vec3::X * 4.0) < 1e-4 && world.v(bat) == Vec3::X * 2.0, "{}", world.x(bat));
        assert!(world.v(sleeper).distance(Vec3::X * 3.0) < 1e-4, "{}", world.v(sleeper));
    }
}

#[test]
fn a_pinned_ball_tows_what_hangs_from_it_at_any_stiffness() {
    for (dimensions, stiffness) in [(2, 200.0), (2, 1e9), (3, 1e9)] {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.configure(|settings| settings.sleep(true));
        world.set_air_drag(2.0).unwrap();
        let [hook, load] =
            [ball(Vec3::ZERO, 0.05).pinned(true), ball(-Vec3::Y, 0.05).mass(1.0)].map(|it| world.put(it));
        world.join(Spring::new([hook, load], stiffness));
        world.run(15.0);
        assert!(world.is_asleep(load).unwrap());
        world.set_velocity(hook, [3.0, 0.0, 0.0]).unwrap();
        world.run(10.0);
        let pull = vec3(-2.0 * 3.0, -G, 0.0);
        let expected = Vec3::X * 30.0 + pull.normalize() * (1.0 + pull.length() / stiffness);
        assert!(world.x(load).distance(expected) < 5e-3, "{stiffness}: {}", world.x(load));
    }
}

#[test]
fn pinning_stops_a_ball_and_a_thrown_rope_keeps_its_pin_still() {
    let mut world = earth(2, 0.0, 0.0);
    let id = world.put(moving(Vec3::Y * 5.0, 0.1, Vec3::X).angular_velocity([0.0, 0.0, 3.0]));
    world.pin(id, true).unwrap();
    let rope = world.add_rope(Rope::new([0.0; 3], [1.0, 0.0, 0.0]).pin(Pin::Start).velocity([0.0, 1.0, 0.0])).unwrap();
    world.run(0.2);
    assert_eq!([world.x(id), world.spin(id), world.x(world.members(rope)[0])], [Vec3::Y * 5.0, Vec3::ZERO, Vec3::ZERO]);
}

#[test]
fn two_grabs_hold_a_bar_level_and_one_lets_go_alone() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let balls = [-0.5, 0.0, 0.5].map(|x| world.put(ball(Vec3::X * x, 0.1)));
        world.add_clump(&balls).unwrap();
        let targets = [-0.5, 0.5].map(|x| vec3(x, 1.0, 0.0));
        world.add_grab(balls[0], targets[0].into()).unwrap();
        world.add_grab(balls[2], targets[1].into()).unwrap();
        world.run(2.0);
        assert!(world.x(balls[0]).distance(targets[0]) < 5e-3 && world.x(balls[2]).distance(targets[1]) < 5e-3);
        world.remove_grab(balls[2]);
        world.run(0.4);
        assert!(world.x(balls[0]).distance(targets[0]) < 0.1 && world.x(balls[2]).y < 0.5);
    }
}

#[test]
fn a_step_of_zero_changes_nothing_and_user_data_stays_with_its_ball() {
    let mut world = Pit::new(2, 50).build();
    world.set_ball(BallId(7), world.ball(BallId(7)).unwrap().user_data(u64::MAX)).unwrap();
    world.remove_ball(BallId(3)).unwrap();
    let mut paused = world.clone();
    for _ in 0..20 {
        world.step(FRAME).unwrap();
        [0.0, FRAME, 0.0].into_iter().for_each(|seconds| _ = paused.step(seconds).unwrap());
    }
    assert_eq!((paused.bits(), paused.frame(), paused.time()), (world.bits(), 20, world.time()));
    let data = |id| world.ball(BallId(id)).unwrap().user_data;
    assert_eq!([data(6), data(7), data(8)], [0, u64::MAX, 0]);
}
