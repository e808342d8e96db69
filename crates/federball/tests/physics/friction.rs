use crate::support::*;

fn rough(dimensions: usize, friction: f32, rolling: f32) -> AnyWorld {
    let mut world = earth(dimensions, 0.0, 0.0);
    let material = Material::default().restitution(0.0).friction(friction).rolling_friction(rolling);
    world.set_material(MaterialId::DEFAULT, material).unwrap();
    world
}

/// Returns a ball at rest on a slope, and the way downhill.
fn on_slope(world: &mut AnyWorld, angle: f32, radius: f32) -> (BallId, Vec3) {
    let level = flat(world.dimensions(), [0.6, 0.0, 0.8]).normalize();
    let normal = angle.sin() * level + angle.cos() * Vec3::Y;
    world.wall(plane(Vec3::ZERO, normal));
    (world.put(ball(radius * normal, radius)), angle.cos() * level - angle.sin() * Vec3::Y)
}

#[test]
fn a_ball_rolls_down_a_slope_without_slipping() {
    for (dimensions, angle, radius) in [(2, 0.1, 0.3), (2, 0.7, 0.02), (3, 0.2, 0.05), (3, 0.9, 1.0)] {
        let mut world = rough(dimensions, 0.5, 0.0);
        let (id, downhill) = on_slope(&mut world, angle, radius);
        world.run(1.5);
        let speed = 1.5 * G * angle.sin() / (1.0 + inertia(dimensions));
        assert_close(world.v(id), speed * downhill, 0.005, (dimensions, angle));
        assert_close(world.spin(id), Vec3::Y.cross(downhill).normalize() * speed / radius, 0.01, (dimensions, angle));
    }
}

#[test]
fn on_a_steep_slope_it_slips_by_coulombs_law() {
    for (dimensions, friction) in [(2, 0.0), (2, 0.2), (3, 0.15)] {
        let (mut world, angle) = (rough(dimensions, friction, 0.0), 0.9f32);
        let (id, downhill) = on_slope(&mut world, angle, 0.1);
        world.run(1.0);
        let drag = friction * G * angle.cos();
        assert_close(world.v(id), (G * angle.sin() - drag) * downhill, 0.005, (dimensions, friction));
        assert_close(world.spin(id).length(), drag / (0.1 * inertia(dimensions)), 0.01, (dimensions, friction));
    }
}

#[test]
fn a_sliding_ball_ends_up_rolling_with_its_angular_momentum_about_the_floor() {
    for (dimensions, backspin) in [(2, 0.0), (3, 0.0), (2, 90.0), (3, 20.0)] {
        let mut world = rough(dimensions, 0.4, 0.0);
        world.wall(floor());
        let id = world.put(moving(0.1 * Vec3::Y, 0.1, 3.0 * Vec3::X).angular_velocity([0.0, 0.0, backspin]));
        world.run(2.0);
        let speed = (3.0 - inertia(dimensions) * 0.1 * backspin) / (1.0 + inertia(dimensions));
        assert_near(world.v(id), speed * Vec3::X, 0.01, (dimensions, backspin));
        assert_near(world.spin(id), -speed / 0.1 * Vec3::Z, 0.1, (dimensions, backspin));
    }
}

#[test]
fn rolling_friction_brakes_evenly_to_a_stop() {
    for (dimensions, radius, rolling) in [(2, 0.05, 0.1), (3, 0.4, 0.04)] {
        let mut world = rough(dimensions, 0.8, rolling);
        world.wall(floor());
        let id = world.put(moving(radius * Vec3::Y, radius, Vec3::X).angular_velocity([0.0, 0.0, -1.0 / radius]));
        let braking = rolling * G / (1.0 + inertia(dimensions));
        world.watch(5.0, |world| {
            assert_near(world.v(id).x, (1.0 - braking * world.time() as f32).max(0.0), 0.01, dimensions)
        });
        assert_close(world.x(id).x, 0.5 / braking, 0.02, dimensions);
        assert_below(world.v(id).length(), 1e-4, dimensions);
    }
}

#[test]
fn rolling_friction_holds_a_ball_on_a_gentle_slope_only() {
    for dimensions in BOTH {
        for angle in [0.17f32, 0.3] {
            let mut world = rough(dimensions, 0.8, 0.2);
            let (id, downhill) = on_slope(&mut world, angle, 0.1);
            world.run(4.0);
            let acceleration = (G * (angle.sin() - 0.2 * angle.cos()) / (1.0 + inertia(dimensions))).max(0.0);
            assert_near(
                world.x(id).dot(downhill),
                8.0 * acceleration,
                0.002 + 0.16 * acceleration,
                (dimensions, angle),
            );
        }
    }
}

#[test]
fn two_frictions_mix_by_their_geometric_mean() {
    let mut world = rough(2, 0.8, 0.0);
    let ice = world.add_material("ice", Material::default().friction(0.05)).unwrap();
    world.wall(Obstacle::new(floor()).material(ice));
    let id = world.put(moving(0.1 * Vec3::Y, 0.1, 10.0 * Vec3::X));
    world.run(1.0);
    assert_close(10.0 - world.v(id).x, 0.2 * G, 0.01, "speed lost");
}

#[test]
fn a_skidding_bounce_loses_speed_in_proportion_to_its_impulse() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.7, 0.1);
        world.set_gravity([0.0; 3]).unwrap();
        world.wall(floor());
        let id = world.put(moving(0.5 * Vec3::Y, 0.1, [5.0, -2.0, 0.0]));
        world.run(0.5);
        let lost = 0.1 * 1.7 * 2.0;
        assert_near(world.v(id), [5.0 - lost, 1.4, 0.0], 1e-3, dimensions);
        assert_close(world.spin(id), -lost / (0.1 * inertia(dimensions)) * Vec3::Z, 0.005, dimensions);
    }
}

#[test]
fn a_gripping_bounce_leaves_the_ball_rolling() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.7, 1.0);
        world.set_gravity([0.0; 3]).unwrap();
        world.wall(floor());
        let id = world.put(moving(0.5 * Vec3::Y, 0.1, [1.0, -4.0, 0.0]));
        world.run(0.5);
        let speed = 1.0 / (1.0 + inertia(dimensions));
        assert_near(world.v(id), [speed, 2.8, 0.0], 2e-3, dimensions);
        assert_close(world.spin(id).z, -speed / 0.1, 0.005, dimensions);
    }
}

#[test]
fn three_discs_stand_as_a_pyramid_only_with_enough_friction() {
    // Statics asks for a friction of at least 2 − √3 between them.
    for (friction, stands) in [(0.35, true), (0.2, false)] {
        let mut world = rough(2, friction, 0.0);
        world.wall(floor());
        let height = 0.1 + 0.1 * 3f32.sqrt();
        let ids = [[-0.1, 0.1, 0.0], [0.1, 0.1, 0.0], [0.0, height, 0.0]].map(|at| world.put(ball(at, 0.1)));
        world.run(10.0);
        assert_near(world.x(ids[2]).y, if stands { height } else { 0.1 }, 0.004, friction);
    }
}

#[test]
fn rough_walls_carry_most_of_a_deep_pile() {
    let share_on_floor = |friction| {
        let mut world = Pit { columns: 6, friction, restitution: 0.0, ..Pit::new(2, 500) }.build();
        world.run(8.0);
        let on_floor = world.contacts().into_iter().filter(|contact| contact.point[1] < 0.01);
        on_floor.map(|contact| contact.force[1]).sum::<f32>() / (G * world.mass())
    };
    assert_close(share_on_floor(0.0), 1.0, 0.02, "smooth");
    assert_below(share_on_floor(0.6), 0.6, "rough");
}

#[test]
fn a_glancing_ball_leaves_with_its_slip_reversed_unless_it_slides_throughout() {
    for (dimensions, friction, reversal) in [(3, 0.5, 0.43), (2, 0.5, 1.0), (3, 0.01, 0.43)] {
        let mut world = space(dimensions, 0.0);
        let material = Material::default().restitution(1.0).friction(friction).tangential_restitution(reversal);
        world.set_material(MaterialId::DEFAULT, material).unwrap();
        world.wall(floor());
        let id = world.put(moving(0.2 * Vec3::Y, 0.1, [1.0, -3.0, 0.0]));
        world.run(0.1);
        // Walton's law: an impulse `J` per mass changes the slip by `J·(1 + m·r²/I)`.
        let impulse = ((1.0 + reversal) / (1.0 + 1.0 / inertia(dimensions))).min(friction * 6.0);
        assert_near(world.v(id), [1.0 - impulse, 3.0, 0.0], 1e-4, (dimensions, friction));
        assert_close(world.spin(id).z, -impulse / inertia(dimensions) / 0.1, 1e-4, (dimensions, friction));
    }
}
