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
            let [momentum, _] = first_body(&world);
            world.run(0.7);
            let exchanged = (first_body(&world)[0] - momentum).y.abs();
            assert!(exchanged > 0.1, "friction must have acted");
            // Friction on the centres would lose that times a radius or two.
            let lost = (world.angular_momentum()[2] - before).abs() / (exchanged * world.radii()[0]);
            assert!(lost < 0.1, "{dimensions}D, jelly {is_jelly}, ball {meets_ball}: {lost}");
        }
    }
}

/// Its velocity and its centre.
fn first_body(world: &AnyWorld) -> [Vec3; 2] {
    let state = world.body_state(BodyId(0)).unwrap();
    [state.velocity.into(), state.center.into()]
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
            pressing -= world.contacts().iter().map(|it| -it.point[0] * it.force[1]).sum::<f32>() / 2400.0;
        });
        let exchanged = 1.0 - first_body(&world)[0].x;
        let lost = (world.angular_momentum()[2] - before - pressing).abs() / (exchanged * world.radii()[0]);
        assert!(exchanged > 0.3 && lost < 0.15, "{dimensions}D: {exchanged}, {lost}");
    }
}
