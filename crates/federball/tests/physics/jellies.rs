//! Jellies in motion.

use crate::support::*;

/// A unit square or cube of mass 1.
fn cube(dimensions: usize, corner: impl Into<Vec3>) -> Jelly<AnyDim> {
    let corner = corner.into();
    Jelly::new(block(dimensions, corner, corner + Vec3::ONE)).spacing(if dimensions == 2 { 0.125 } else { 0.25 })
}

#[test]
fn it_flies_and_turns_as_it_was_thrown() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let body = world
            .add_jelly(cube(dimensions, Vec3::ZERO).velocity([2.0, 5.0, 0.0]).angular_velocity([0.0, 0.0, 2.0]))
            .unwrap();
        world.run(1.0);
        let state = world.body_state(body).unwrap();
        assert_near(state.center, flat(dimensions, [2.5, 5.5 - 0.5 * G, 0.5]), 2e-3, dimensions);
        assert_near(state.velocity, [2.0, 5.0 - G, 0.0], 2e-3, dimensions);
        assert_close(state.angular_velocity, 2.0 * Vec3::Z, 0.02, dimensions);
    }
}

#[test]
fn a_hit_off_centre_sets_it_turning_with_both_momenta_kept() {
    for (dimensions, stiffness) in [(2, 200.0), (2, 1e9), (3, 1000.0)] {
        // Friction would turn the balls of the jelly, which do not spin.
        let mut world = space(dimensions, 0.4);
        let body = world.add_jelly(cube(dimensions, Vec3::splat(-0.5)).stiffness(stiffness)).unwrap();
        world.put(moving(flat(dimensions, [1.5, 0.4, 0.1]), 0.1, -5.0 * Vec3::X).mass(0.4));
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
        world.watch(1.5, |world| assert_below(world.energy().total(), 1.001 * energy, stiffness));
        assert_close(world.momentum(), momentum, 1e-3, stiffness);
        assert_close(world.angular_momentum(), turning, 1e-3, stiffness);
        assert_above(world.body_state(body).unwrap().angular_velocity[2], 1.0, stiffness);
    }
}

#[test]
fn a_hanging_bar_stretches_by_its_youngs_modulus() {
    // Pulled along its rows, a braced square lattice has a Poisson's ratio of 1/2 and a modulus of 3k/2. Each side's
    // row of springs counts in full, which adds one row's worth of k.
    let mut world = earth(2, 0.0, 0.0);
    world.set_air_drag(6.0).unwrap();
    let bar = Jelly::new(block(2, [0.0, -4.0, 0.0], [0.8, 0.0, 0.0])).spacing(0.1).stiffness(1500.0).pin(Pin::Top);
    world.add_jelly(bar).unwrap();
    world.run(2.5);
    let rigidity = 1500.0 * (1.5 * 0.8 + 0.1);
    assert_close(-4.0 - world.x(BallId(4)).y, G * world.mass() * 4.0 / (2.0 * rigidity), 0.05, "stretch");
}

#[test]
fn by_default_it_gives_a_few_percent_at_any_size() {
    for (dimensions, size) in [(2, 0.02), (2, 1.0), (3, 0.3)] {
        let mut world = earth(dimensions, 0.0, 0.5);
        let body = world.add_jelly(Jelly::new(block(dimensions, Vec3::ZERO, Vec3::splat(size)))).unwrap();
        let ground = world.wall(plane(-world.radii()[0] * Vec3::Y, Vec3::Y));
        world.run(2.5);
        assert!((0.005..0.06).contains(&worst_strain(&world)), "{size}: {}", worst_strain(&world));
        assert_close(
            world.obstacle_load(ground).unwrap().force[1],
            -G * world.body_state(body).unwrap().mass,
            0.02,
            size,
        );
    }
}

#[test]
fn it_unfolds_after_a_crash() {
    for (dimensions, stiffness, velocity) in
        [(2, 200.0, [9.0, -50.0, 0.0]), (2, 1500.0, [-30.0, -80.0, 0.0]), (3, 150.0, [5.0, -45.0, 8.0])]
    {
        let mut world = earth(dimensions, 0.0, 0.5);
        world.wall(container(dimensions, [-2.0, 0.0, -2.0], [3.0, 5.0, 3.0]));
        let body = world
            .add_jelly(
                cube(dimensions, Vec3::Y).stiffness(stiffness).velocity(velocity).angular_velocity([0.0, 0.0, 9.0]),
            )
            .unwrap();
        world.run(12.0);
        assert_below(worst_strain(&world), 0.1, velocity);
        assert_close(world.body_state(body).unwrap().volume, 1.0, 0.06, velocity);
        assert_below(world.rms_speed(), 0.05, velocity);
    }
}

#[test]
fn it_unfolds_after_a_press() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.2);
        world.wall(plane(-0.2 * Vec3::Y, Vec3::Y));
        let body = world.add_jelly(cube(dimensions, Vec3::ZERO)).unwrap();
        let press = world.wall(Obstacle::new(plane(1.3 * Vec3::Y, -Vec3::Y)).velocity([0.0, -0.9, 0.0]));
        world.run(1.0);
        world.remove_obstacle(press).unwrap();
        world.run(6.0);
        assert_below(worst_strain(&world), 0.15, dimensions);
        assert_close(world.body_state(body).unwrap().volume, 1.0, 0.06, dimensions);
    }
}

#[test]
fn friction_holds_it_on_a_slope_or_lets_it_slide_by_coulombs_law() {
    for (dimensions, friction) in [(2, 0.5f32), (2, 0.1), (3, 0.5), (3, 0.2)] {
        let mut world = earth(dimensions, 0.0, friction);
        world.set_gravity([3.0, -9.0, 0.0]).unwrap();
        let body = world.add_jelly(cube(dimensions, Vec3::ZERO)).unwrap();
        world.wall(plane(-world.radii()[0] * Vec3::Y, Vec3::Y));
        world.run(2.0);
        assert_near(
            world.body_state(body).unwrap().velocity[0],
            2.0 * (3.0 - 9.0 * friction).max(0.0),
            0.04,
            (dimensions, friction),
        );
    }
}

#[test]
fn small_fast_balls_stay_outside() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.3);
        let body = world.add_jelly(cube(dimensions, Vec3::splat(-0.5))).unwrap();
        let region = Region::Ball { center: [0.0; 3], radius: 2.0 };
        for id in world
            .fill(Fill::new(region, 1.0).radius([0.003, 0.02]).arrangement(Arrangement::Random).count(150))
            .unwrap()
        {
            let aimed = world.ball(id).unwrap().velocity((-40.0 * world.x(id)).into());
            world.set_ball(id, aimed).unwrap();
        }
        world.watch(0.3, |world| assert_eq!(intruders(world, body), 0, "{dimensions}D at {}", world.time()));
    }
}

#[test]
fn jellies_settle_on_each_other_among_balls() {
    for (dimensions, width, grains) in [(2, 2.6, 250), (3, 1.8, 60)] {
        let (mut world, size) = (earth(dimensions, 0.3, 0.3), vec3(width, 20.0, width));
        world.wall(container(dimensions, Vec3::ZERO, size));
        let place = |k: usize| vec3(0.25 + 0.3 * (k % 2) as f32, 0.4 + 1.6 * k as f32, 0.3);
        let bodies: Vec<_> =
            (0..8 - 2 * dimensions).map(|k| world.add_jelly(cube(dimensions, place(k))).unwrap()).collect();
        let rain = Fill::new(block(dimensions, [0.0, 7.0, 0.0], size), 1.0).radius([0.015, 0.06]);
        world.fill(rain.count(grains)).unwrap();
        for _ in 0..if dimensions == 2 { 10 } else { 3 } {
            world.run(0.8);
            assert!(bodies.iter().all(|&body| intruders(&world, body) == 0), "{dimensions}D at {}", world.time());
        }
        assert!(dimensions == 3 || world.rms_speed() < 0.05, "{}", world.rms_speed());
    }
}

#[test]
fn its_arms_do_not_pass_through_each_other() {
    let mut world = earth(2, 0.0, 0.0);
    world.set_air_drag(2.0).unwrap();
    let corners = [(0.0, 0.0), (2.5, 0.0), (2.5, 0.2), (0.3, 0.2), (0.3, 0.6), (2.0, 0.6), (2.0, 0.8), (0.0, 0.8)];
    let clamp = Region::Outline { rings: vec![corners.map(|(x, y)| [x, y, 0.0]).into()] };
    world.add_jelly(Jelly::new(clamp).spacing(0.1).stiffness(100.0).pin(Pin::Bottom)).unwrap();
    let tip = world.ball_at([2.0, 0.6, 0.0]).unwrap();
    world.run(4.0);
    assert_near(world.x(tip).y, 0.34, 0.03, "the upper arm's tip");
}

#[test]
fn cut_in_two_its_halves_part() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let body = world.add_jelly(cube(dimensions, Vec3::ZERO).angular_velocity([0.0, 0.0, 3.0])).unwrap();
        for z in (0..if dimensions == 2 { 1 } else { 21 }).map(|k| 0.05 * k as f32) {
            world.cut([0.56, -1.0, z], [0.56, 2.0, z], 0.04).unwrap();
        }
        world.run(2.0);
        let ids = world.members(body);
        assert_above(world.x(ids[0]).distance(world.x(ids[ids.len() - 1])), 2.0, dimensions);
        assert_below(worst_strain(&world), 0.05, dimensions);
        assert_near(world.momentum(), Vec3::ZERO, 1e-3, dimensions);
    }
}

#[test]
fn clay_keeps_a_dent_and_a_brittle_jelly_shatters() {
    let dropped = |jelly: Jelly<AnyDim>| {
        let mut world = earth(2, 0.0, 0.3);
        world.wall(container(2, [-4.0, 0.0, 0.0], [5.0, 9.0, 0.0]));
        world.add_jelly(jelly.stiffness(500.0).velocity([0.0, -9.0, 0.0])).unwrap();
        world.run(4.0);
        (world.positions().iter().map(|x| x[1]).fold(0.0, f32::max), world.springs().len())
    };
    let jelly = || cube(2, Vec3::Y);
    let [elastic, clay, brittle] = [jelly(), jelly().yield_strain(0.03), jelly().break_strain(0.04)].map(dropped);
    assert_near(elastic.0, 1.09, 0.03, "elastic");
    assert_below(clay.0, 0.95, "clay");
    assert!(clay.1 == elastic.1 && brittle.1 + 10 < elastic.1, "{elastic:?} {clay:?} {brittle:?}");
}
