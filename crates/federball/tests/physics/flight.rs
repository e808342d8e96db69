//! Balls that touch nothing.

use std::f32::consts::TAU;

use crate::support::*;

#[test]
fn a_throw_is_a_parabola_at_any_frame_rate() {
    for (dimensions, fps) in [(2, 10.0), (2, 60.0), (3, 24.0), (3, 500.0)] {
        let (mut world, launch) = (earth(dimensions, 0.3, 0.3), 7.0 * skew(dimensions));
        let id = world.put(moving(Vec3::ZERO, 0.1, launch).angular_velocity([0.0, 0.0, 3.0]));
        world.watch_at(2.0, fps, |world| {
            let t = world.time() as f32;
            assert_near(world.x(id), (launch - 0.5 * G * t * Vec3::Y) * t, 1e-3, fps);
            assert_near(world.v(id), launch - G * t * Vec3::Y, 1e-3, fps);
        });
        assert_eq!(world.spin(id), 3.0 * Vec3::Z);
    }
}

#[test]
fn steps_of_changing_length_stay_on_the_parabola() {
    let mut world = earth(2, 0.3, 0.3);
    let id = world.put(ball(Vec3::ZERO, 0.1));
    for seconds in [0.01, 0.1, 0.001, 0.03, 0.25].repeat(4) {
        world.step(seconds).unwrap();
    }
    assert_close(world.x(id).y, -0.5 * G * (world.time() as f32).powi(2), 1e-4, "height");
}

#[test]
fn slow_motion_far_from_the_origin_is_not_lost() {
    let mut world = space(2, 0.0);
    let id = world.put(moving([4096.0, 0.0, 0.0], 0.5, [0.005, 0.0, 0.0]));
    world.run(10.0);
    assert_near(world.x(id).x, 4096.05, 1e-3, "x");
}

#[test]
fn air_drag_decays_speed_towards_the_terminal_one() {
    for drag in [0.5, 6.0, 40.0] {
        let mut world = earth(3, 0.0, 0.0);
        world.set_air_drag(drag).unwrap();
        let id = world.put(moving(Vec3::ZERO, 0.1, [2.0, 0.0, 0.0]).mass(17.0));
        world.run(1.0);
        let left = (-drag).exp();
        assert_close(world.v(id), vec3(2.0 * left, -G / drag * (1.0 - left), 0.0), 0.005, drag);
    }
}

#[test]
fn in_a_very_thick_medium_a_ball_still_sinks_at_its_terminal_speed() {
    let mut world = earth(2, 0.0, 0.0);
    world.set_air_drag(5000.0).unwrap();
    let id = world.put(ball(Vec3::ZERO, 0.1));
    world.run(1.0);
    assert_close(world.x(id).y, -G / 5000.0, 0.005, "depth");
}

#[test]
fn a_force_lasts_one_step_and_an_impulse_acts_at_once() {
    let mut world = space(3, 0.0);
    let id = world.put(ball(Vec3::ZERO, 0.1).mass(2.0));
    for _ in 0..60 {
        world.apply_force(id, [1.0, 0.0, 0.0]).unwrap();
        world.apply_force(id, [3.0, 0.0, 2.0]).unwrap();
        world.step(FRAME).unwrap();
    }
    assert_close(world.x(id), [1.0, 0.0, 0.5], 2e-3, "place");
    world.run(1.0);
    assert_close(world.v(id), [2.0, 0.0, 1.0], 1e-4, "velocity");
    world.apply_impulse(id, [0.0, 6.0, 0.0]).unwrap();
    assert_close(world.v(id), [2.0, 3.0, 1.0], 1e-4, "at once");
    world.run(1.0);
    assert_close(world.v(id), [2.0, 3.0, 1.0], 1e-4, "later");
}

#[test]
fn an_orbit_follows_keplers_laws() {
    for dimensions in BOTH {
        let (mut world, strength, speed) = (space(dimensions, 0.0), 20.0, 3.5f32);
        world.add_attractor(Attractor::new([0.0; 3], strength, 0.1)).unwrap();
        let id = world.put(moving(Vec3::X, 0.01, speed * flat(dimensions, [0.0, 1.0, 1.0]).normalize()));
        let (energy, turning, mut track) = (world.energy().total(), world.angular_momentum(), Vec::new());
        world.watch(10.0, |world| track.push((world.time(), world.x(id).y)));
        let axis = 1.0 / (2.0 - speed * speed / strength);
        assert_close(period(&track), TAU * (axis.powi(3) / strength).sqrt(), 2e-3, dimensions);
        assert_close(world.energy().total(), energy, 2e-3, dimensions);
        assert_close(world.angular_momentum(), turning, 1e-3, dimensions);
    }
}

#[test]
fn inside_an_attractor_a_ball_swings_harmonically() {
    let mut world = space(2, 0.0);
    world.add_attractor(Attractor::new([0.0; 3], 80.0, 2.0)).unwrap();
    let (id, mut track) = (world.put(ball(Vec3::X, 0.01)), Vec::new());
    world.watch(8.0, |world| track.push((world.time(), world.x(id).x)));
    assert_close(period(&track), TAU / 10f32.sqrt(), 1e-3, "period");
}
