//! Friction on soft bodies keeps angular momentum.

use crate::support::*;

fn round_body(world: &mut AnyWorld, is_jelly: bool, center: Vec3, velocity: Vec3, spin: f32) {
    let (center, velocity, spin) = (center.into(), velocity.into(), [0.0, 0.0, spin]);
    if is_jelly {
        let jelly = Jelly::new(Region::Ball { center, radius: 0.3 }).spacing(0.1).mass(1.0).stiffness(2e3);
        world.add_jelly(jelly.velocity(velocity).angular_velocity(spin))
    } else {
        let balloon = Balloon::new(center, 0.3).spacing(0.15).mass(1.0).stiffness(2e3).pressure(200.0);
        world.add_balloon(balloon.velocity(velocity).angular_velocity(spin))
    }
    .unwrap();
}

#[test]
fn when_a_spinning_body_meets_a_ball_or_another_body() {
    for dimensions in BOTH {
        for (is_jelly, meets_ball) in [(true, true), (true, false), (false, true), (false, false)] {
            let mut world = earth(dimensions, 0.0, 1.0);
            world.set_gravity([0.0; 3]).unwrap();
            round_body(&mut world, is_jelly, -Vec3::X * 0.5, Vec3::X, 8.0);
            if meets_ball {
                world.put(moving(Vec3::X * 0.5, 0.25, -Vec3::X).mass(1.0));
            } else {
                round_body(&mut world, is_jelly, Vec3::X * 0.5, -Vec3::X, 8.0);
            }
            let before = world.angular_momentum()[2];
            let velocity = first_velocity(&world);
            world.run(0.7);
            let exchanged = (first_velocity(&world) - velocity).y.abs();
            assert!(exchanged > 0.1, "friction must have acted");
            // Friction on the centres would lose that times a radius or two.
            let lost = (world.angular_momentum()[2] - before).abs() / (exchanged * world.radii()[0]);
            assert!(lost < 0.1, "{dimensions}D, jelly {is_jelly}, ball {meets_ball}: {lost}");
        }
    }
}

fn first_velocity(world: &AnyWorld) -> Vec3 {
    world.body_state(BodyId(0)).unwrap().velocity.into()
}

#[test]
fn about_the_floor_that_a_body_starts_to_roll_on() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 1.0);
        world.set_gravity([0.0; 3]).unwrap();
        world.wall(floor());
        round_body(&mut world, true, Vec3::Y * 0.45, vec3(1.0, -1.0, 0.0), 6.0);
        let (before, mut pressing) = (world.angular_momentum()[2], 0.0);
        // The floor's push has a moment about the origin too, and its friction has none.
        world.watch_at(0.3, 2400.0, |world| {
            pressing += world.contacts().iter().map(|it| it.point[0] * it.force[1]).sum::<f32>() / 2400.0;
        });
        let exchanged = 1.0 - first_velocity(&world).x;
        let lost = (world.angular_momentum()[2] - before - pressing).abs() / (exchanged * world.radii()[0]);
        assert!(exchanged > 0.3 && lost < 0.15, "{dimensions}D: {exchanged}, {lost}");
    }
}

#[test]
fn a_stiff_rope_with_heavy_ends_comes_to_rest_on_a_thin_peg() {
    let mut world = earth(2, 0.0, 0.6);
    world.set_air_drag(2.0).unwrap();
    world.wall(Shape::Peg { center: [0.0, -0.06, 0.0], radius: 0.02 });
    let rope = Rope::new([-1.2, 0.0, 0.0], [1.2, 0.0, 0.0]).spacing(0.06).mass(0.5).stiffness(1e8);
    let rope = world.add_rope(rope).unwrap();
    let balls = world.members(rope);
    for (end, mass) in [(balls[0], 30.0), (balls[balls.len() - 1], 24.0)] {
        world.set_ball(end, world.ball(end).unwrap().mass(mass)).unwrap();
    }
    world.run(8.0);
    assert_below(world.rms_speed(), 0.01, "the speed");
}

#[test]
fn a_rope_slips_round_a_post_as_the_capstan_equation_says() {
    use std::f32::consts::PI;
    let (friction, bend, arc, leg) = (0.3, 0.21, 32, 40);
    let (spacing, grip) = (2.0 * bend * (0.5 * PI / arc as f32).sin(), (friction * PI).exp());
    let mut world = earth(2, 0.0, friction);
    world.wall(Shape::Peg { center: [0.0; 3], radius: 0.2 });
    let rope = Rope::new([0.0, 1.0, 0.0], [(arc + 2 * leg) as f32 * spacing, 1.0, 0.0]).spacing(spacing).radius(0.01);
    let rope = world.add_rope(rope.mass(0.05).stiffness(1e9).damping_ratio(1.0)).unwrap();
    let balls = world.members(rope);
    for (&ball, place) in balls.iter().zip(-leg..=arc + leg) {
        let on_post: i32 = i32::clamp(place, 0, arc);
        let (sin, cos) = (PI * on_post as f32 / arc as f32).sin_cos();
        world.set_position(ball, [-bend * cos, bend * sin - (place - on_post).abs() as f32 * spacing, 0.0]).unwrap();
    }
    let heavy = balls[balls.len() - 1];
    for (end, mass) in [(balls[0], 1.0), (heavy, 1.6 * grip)] {
        world.set_ball(end, world.ball(end).unwrap().mass(mass)).unwrap();
    }
    let [early, late] = [0.2, 0.3].map(|seconds| {
        world.run(seconds);
        world.ball(heavy).unwrap().velocity[1]
    });
    let expected = 9.81 * 0.6 * grip / (2.6 * grip + 0.05);
    assert_below(((early - late) / 0.3 / expected - 1.0).abs(), 0.05, "the error of the acceleration");
}
