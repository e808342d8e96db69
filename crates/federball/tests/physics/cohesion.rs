//! What touches pulls.

use crate::support::*;

fn wet(dimensions: usize, cohesion: f32) -> AnyWorld {
    let mut world = earth(dimensions, 0.3, 0.5);
    world.configure(|settings| settings.sleep(true));
    world.set_material(MaterialId::DEFAULT, Material::default().friction(0.5).cohesion(cohesion)).unwrap();
    world
}

#[test]
fn a_ball_hangs_from_a_ceiling_or_a_ball_if_cohesion_exceeds_its_weight() {
    for (dimensions, radius) in [(2, 0.3), (3, 1e-3)] {
        for (bond, is_on_ball) in [(0.95, false), (1.05, false), (0.95, true), (1.05, true)] {
            // The reduced radius beside a ball three times as large is 3/4 of its own.
            let mut world = wet(dimensions, bond * 2.0 * G / radius / if is_on_ball { 0.75 } else { 1.0 });
            let ceiling = world.wall(plane(Vec3::Y * if is_on_ball { 9.0 } else { 0.0 }, -Vec3::Y));
            if is_on_ball {
                world.put(ball(3.0 * radius * Vec3::Y, 3.0 * radius).mass(1e3).pinned(true));
            }
            let id = world.put(ball(-radius * Vec3::Y, radius).mass(2.0));
            world.run(2.0);
            assert_eq!(world.x(id).y > -1.02 * radius, bond > 1.0, "{dimensions}D, {bond}, {is_on_ball}");
            if bond > 1.0 {
                assert_close(world.contacts()[0].force[1].abs(), 2.0 * G, 0.01, "the contact's net force");
                assert_near(
                    world.obstacle_load(ceiling).unwrap().force[1],
                    if is_on_ball { 0.0 } else { -2.0 * G },
                    0.2,
                    "load",
                );
            }
        }
    }
}

#[test]
fn cohesion_adds_to_friction() {
    // A disc that cannot roll stays on an upright wall if friction times the pull exceeds its weight.
    for (bond, holds) in [(1.8, false), (2.2, true)] {
        let mut world = wet(2, 0.0);
        let material = Material::default().friction(0.5).rolling_friction(2.0).cohesion(bond * G / 0.1);
        world.set_material(MaterialId::DEFAULT, material).unwrap();
        world.wall(plane(Vec3::ZERO, Vec3::X));
        let id = world.put(ball(0.1 * Vec3::X, 0.1).mass(1.0));
        world.run(0.1);
        let early = world.v(id).y;
        world.run(1.0);
        assert_near(world.v(id).y, if holds { 0.0 } else { early - G * (1.0 - 0.5 * bond) }, 0.01, bond);
    }
}

#[test]
fn slow_balls_stick_and_fast_ones_bounce_with_their_momentum_kept() {
    for (speed, sticks) in [(0.05, true), (5.0, false)] {
        let mut world = wet(3, 100.0);
        world.set_gravity([0.0; 3]).unwrap();
        let [a, b] =
            [moving(Vec3::ZERO, 0.1, speed * Vec3::X), ball(0.22 * Vec3::X, 0.1)].map(|one| world.put(one.mass(1.0)));
        world.run(2.0);
        assert_near(world.v(b).x - world.v(a).x, if sticks { 0.0 } else { 0.3 * speed }, 0.03 * speed, speed);
        assert_close(world.momentum(), speed * Vec3::X, 1e-4, speed);
    }
}

#[test]
fn a_wet_column_stands_where_a_dry_one_spreads() {
    let [dry, damp] = [0.0, 200.0].map(|bond| {
        let mut world = wet(2, 0.0);
        let cohesion = bond * std::f32::consts::PI * 0.05 * G;
        world
            .set_material(
                MaterialId::DEFAULT,
                Material::default().friction(0.5).rolling_friction(0.1).cohesion(cohesion),
            )
            .unwrap();
        let floor = world.wall(floor());
        world.fill(Fill::new(block(2, Vec3::ZERO, [1.0, 1.5, 0.0]), 0.05).arrangement(Arrangement::Packed)).unwrap();
        world.run(2.0);
        let mut load = 0.0;
        world.watch(1.0, |world| load += world.obstacle_load(floor).unwrap().force[1] / 60.0);
        if bond > 0.0 {
            assert_close(load, -G * world.mass(), 0.02, "weight");
            assert_below(world.overlap(), 0.021, "overlap");
        }
        world.positions().iter().map(|x| x[1]).fold(0.0, f32::max)
    });
    assert!(dry < 1.0 && damp > 1.3, "{dry}, {damp}");
}
