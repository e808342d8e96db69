use crate::support::*;

#[test]
fn a_collision_follows_newtons_rule_in_any_units() {
    for dimensions in BOTH {
        for (mass, e, unit) in [(1.0, 1.0, 1.0), (4.0, 0.5, 1e-3), (0.01, 0.8, 300.0), (1e3, 0.2, 1.0), (2.0, 0.0, 1.0)]
        {
            let (mut world, line) = (space(dimensions, e), skew(dimensions) * unit);
            let a = world.put(moving(Vec3::ZERO, 0.1 * unit, 3.0 * line).mass(mass));
            let b = world.put(moving(0.93 * line, 0.04 * unit, -line).mass(1.0));
            world.run(0.5);
            let (common, parting) = ((3.0 * mass - 1.0) / (mass + 1.0), 4.0 * e / (mass + 1.0));
            let tolerance = unit * if e > 0.0 { 2e-4 } else { 0.02 };
            assert_near(world.v(a), (common - parting) * line, tolerance, (dimensions, mass, e));
            assert_near(world.v(b), (common + parting * mass) * line, tolerance, (dimensions, mass, e));
        }
    }
}

#[test]
fn a_glancing_blow_acts_along_the_line_of_centres_at_the_touch() {
    for (dimensions, speed, sine) in [(2, 0.5, 0.3), (2, 40.0, 0.97), (3, 6.0, 0.7), (3, 150.0, 0.5)] {
        let (mut world, aside) = (space(dimensions, 1.0), flat(dimensions, [0.0, 0.6, 0.8]).normalize());
        let a = world.put(moving(-0.377 * Vec3::X, 0.03, speed * Vec3::X));
        let b = world.put(ball(0.06 * sine * aside, 0.03));
        world.run(1.0);
        let normal = (1.0f32 - sine * sine).sqrt() * Vec3::X + sine * aside;
        assert_near(world.v(b), speed * normal.x * normal, 1e-3 * speed, (dimensions, speed));
        assert_near(world.v(a), speed * (Vec3::X - normal.x * normal), 1e-3 * speed, (dimensions, speed));
    }
}

#[test]
fn a_near_miss_changes_nothing() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let a = world.put(moving(-Vec3::X, 0.1, 9.0 * Vec3::X));
        let b = world.put(ball(0.203 * Vec3::Y, 0.1));
        world.run(0.3);
        assert_eq!((world.v(a), world.v(b)), (9.0 * Vec3::X, Vec3::ZERO));
    }
}

#[test]
fn a_bounce_keeps_the_square_of_the_restitution_of_its_height() {
    for (dimensions, e, drop, radius, fps) in
        [(2, 0.9, 1.0, 0.05, 60.0), (3, 0.5, 3.0, 0.2, 30.0), (2, 0.3, 2.0, 0.01, 240.0), (3, 0.7, 0.1, 0.002, 60.0)]
    {
        let mut world = earth(dimensions, e, 0.3);
        world.wall(floor());
        let id = world.put(ball((drop + radius) * Vec3::Y, radius));
        run_to_rebound(&mut world, id, fps);
        assert_close(reach(&world, id) - radius, e * e * drop, 0.005, (e, fps));
    }
}

#[test]
fn an_elastic_ball_keeps_bouncing_as_high() {
    for (dimensions, drop, fps) in [(2, 0.1, 60.0), (2, 0.77, 30.0), (3, 2.1, 60.0)] {
        let mut world = earth(dimensions, 1.0, 0.0);
        world.wall(floor());
        let id = world.put(ball((drop + 0.04) * Vec3::Y, 0.04));
        world.watch_at(100.0, fps, |_| {});
        assert_close(reach(&world, id) - 0.04, drop, 0.002, drop);
    }
}

#[test]
fn bouncing_ends_when_the_geometric_series_does() {
    for e in [0.5, 0.8, 0.95] {
        let mut world = earth(2, e, 0.3);
        world.wall(floor());
        let id = world.put(ball(0.55 * Vec3::Y, 0.05));
        let (end, mut last_hop) = ((1.0 / G).sqrt() * (1.0 + e) / (1.0 - e), 0.0);
        world.watch(end + 1.0, |world| {
            last_hop = if world.v(id).length() > 1e-3 { world.time() as f32 } else { last_hop }
        });
        assert!((0.75 * end..end + 0.2).contains(&last_hop), "{e}: it rests after {last_hop} s, not {end} s");
        assert_near(world.x(id).y, 0.05, 1e-3, e);
    }
}

#[test]
fn a_row_of_touching_balls_passes_on_as_many_as_strike_it() {
    for (dimensions, line, radius, strikers) in
        [(2, Vec3::X, 0.25, 1), (2, Vec3::Y, 0.05, 3), (3, Vec3::Z, 0.013, 2), (2, skew(2), 0.1, 1)]
    {
        let mut world = space(dimensions, 1.0);
        let place = |k: usize| line * radius * (2.0 * k as f32 - if k < strikers { 1.3 } else { 0.0 });
        let ids: Vec<_> = (0..7).map(|k| world.put(moving(place(k), radius, line * f32::from(k < strikers)))).collect();
        world.run(0.5);
        for (k, id) in ids.into_iter().enumerate() {
            assert_near(world.v(id), line * f32::from(k >= 7 - strikers), 2e-3, (radius, strikers, k));
        }
    }
}

#[test]
fn one_ball_into_a_touching_ring_shares_its_momentum_evenly() {
    // Each of n balls leaves along its normal at 2c/(1 + n·c²) of the speed, with c the cosine of that normal.
    for (dimensions, count, radius, speed) in [(2, 2, 0.25, 1.0), (2, 2, 0.03, 7.0), (3, 2, 0.1, 2.0), (3, 3, 0.1, 2.0)]
    {
        let (mut world, turn) = (space(dimensions, 1.0), std::f32::consts::TAU / count as f32);
        let sine = 0.5 / (0.5 * turn).sin();
        let cosine = (1.0 - sine * sine).sqrt();
        let normal =
            |k: u32| flat(dimensions, [cosine, sine * (turn * k as f32).cos(), sine * (turn * k as f32).sin()]);
        let ring: Vec<_> = (0..count).map(|k| (world.put(ball(2.0 * radius * normal(k), radius)), normal(k))).collect();
        let striker = world.put(moving(-1.7 * radius * Vec3::X, radius, speed * Vec3::X));
        world.run(1.0);
        let (share, case) = (2.0 * cosine / (1.0 + count as f32 * cosine * cosine), (dimensions, count, radius));
        assert_near(world.v(striker), speed * (1.0 - count as f32 * share * cosine) * Vec3::X, 2e-3 * speed, case);
        ring.into_iter().for_each(|(id, normal)| assert_near(world.v(id), speed * share * normal, 2e-3 * speed, case));
    }
}

#[test]
fn collisions_between_a_wall_and_a_heavy_ball_count_the_digits_of_pi() {
    for (mass, collisions) in [(1.0, 3), (100.0, 31), (10_000.0, 314)] {
        let mut world = space(2, 1.0);
        world.configure(|settings| settings.impact_events(true));
        world.wall(plane(Vec3::ZERO, Vec3::X));
        world.put(ball(2.0 * Vec3::X, 0.1).mass(1.0));
        world.put(moving(2.5 * Vec3::X, 0.1, -0.5 * Vec3::X).mass(mass));
        let (energy, mut count) = (world.energy().total(), 0);
        world.watch(30.0, |world| count += world.events().len());
        assert_eq!(count, collisions);
        assert_close(world.energy().total(), energy, 1e-4, mass);
    }
}

#[test]
fn a_light_ball_on_a_heavy_one_is_shot_up_at_nearly_three_times_their_speed() {
    let mut world = earth(3, 1.0, 0.0);
    world.wall(floor());
    world.put(ball(1.2 * Vec3::Y, 0.2).mass(50.0));
    let light = world.put(ball(1.421 * Vec3::Y, 0.02).mass(1.0));
    run_to_rebound(&mut world, light, 60.0);
    assert_close(reach(&world, light) - 0.42, (149.0f32 / 51.0).powi(2), 0.005, "height");
}

#[test]
fn a_pinned_ball_is_a_wall() {
    let mut world = space(2, 0.6);
    let post = world.put(ball(Vec3::X, 0.1).pinned(true));
    let id = world.put(moving(Vec3::ZERO, 0.2, 2.0 * Vec3::X).mass(1e6));
    world.run(1.0);
    assert_near(world.v(id), -1.2 * Vec3::X, 1e-4, "rebound");
    assert_eq!((world.x(post), world.v(post)), (Vec3::X, Vec3::ZERO));
}

#[test]
fn an_impact_passes_through_resting_balls() {
    for (dimensions, resting, sleep) in [(2, 1, false), (3, 1, true), (2, 2, false)] {
        let mut world = earth(dimensions, 0.9, 0.0);
        world.configure(|settings| settings.sleep(sleep));
        world.wall(floor());
        (0..resting).for_each(|k| _ = world.put(ball((0.08 + 0.16 * k as f32) * Vec3::Y, 0.08)));
        world.run(2.0);
        let top = 0.08 + 0.16 * resting as f32;
        let id = world.put(ball((top + 1.5) * Vec3::Y, 0.08));
        run_to_rebound(&mut world, id, 60.0);
        // Taken one after another, each of the collisions between balls passes on (1 + e)/2 of the speed.
        let in_turn = (0.9 * 0.95f32.powi(2 * resting)).powi(2);
        let share = (reach(&world, id) - top) / 1.5;
        assert!((0.85 * in_turn..0.83).contains(&share), "{resting} below, asleep {sleep}: it regains {share}");
    }
}

#[test]
fn the_livelier_of_two_materials_decides_the_bounce() {
    let mut world = space(2, 0.2);
    let rubber = world.add_material("rubber", Material::default().restitution(0.8).density(3.0)).unwrap();
    world.wall(floor());
    world.wall(Obstacle::new(plane(Vec3::ZERO, Vec3::X)).material(rubber));
    let dull = world.put(moving([5.0, 0.5, 0.0], 0.1, -Vec3::Y));
    let lively = world.put(moving([6.0, 0.5, 0.0], 0.1, -Vec3::Y).material(rubber));
    let off_rubber = world.put(moving([0.5, 5.0, 0.0], 0.1, -Vec3::X));
    world.run(1.0);
    assert_near([world.v(dull).y, world.v(lively).y, world.v(off_rubber).x], [0.2, 0.8, 0.8], 1e-4, "speeds");
    assert_close(world.masses()[1], 3.0 * world.masses()[0], 1e-6, "mass");
}

#[test]
fn bullets_hit_other_balls() {
    for (dimensions, speed, radius) in [(2, 300.0, 0.005), (3, 1000.0, 0.01), (2, 2e4, 0.1)] {
        let (mut world, line) = (space(dimensions, 1.0), Vec3::X);
        let ids = [(0.0, speed), (1.1, 0.0), (1.9, 0.0)].map(|(x, v)| world.put(moving(x * line, radius, v * line)));
        world.run(0.1);
        assert_near(ids.map(|id| world.v(id).x), [0.0, 0.0, speed], 1e-3 * speed, speed);
    }
}

#[test]
fn groups_and_bare_points_pass_through() {
    let mut world = space(3, 1.0);
    let ghost = Groups { member_of: 2, collides_with: 2 };
    world.wall(plane(2.0 * Vec3::X, -Vec3::X));
    world.wall(Obstacle::new(plane(3.0 * Vec3::X, -Vec3::X)).groups(ghost));
    let bystander = world.put(ball(Vec3::X, 0.3));
    let phantom = world.put(moving(Vec3::ZERO, 0.1, 4.0 * Vec3::X).groups(ghost));
    let bare = world.put(point(0.1 * Vec3::Y, 1.0).velocity([4.0, 0.0, 0.0]));
    world.run(1.0);
    assert_near([bystander, phantom, bare].map(|id| world.x(id).x), [1.0, 1.8, 4.0], 1e-3, "places");
}

#[test]
fn balls_made_on_one_spot_ease_apart_in_every_direction() {
    for (dimensions, count, radius) in [(2, 30, 0.05), (3, 30, 0.05), (2, 2, 4.0), (3, 8, 1e-3)] {
        let mut world = space(dimensions, 0.9);
        (0..count).for_each(|_| _ = world.put(ball(Vec3::ZERO, radius)));
        world.run(4.0);
        assert_below(world.overlap(), 0.02, (dimensions, count));
        assert_below(world.rms_speed(), 12.0 * radius, (dimensions, count));
        let spread = world.positions().iter().fold(Vec3::ZERO, |spread, &x| spread.max(Vec3::from(x).abs()));
        assert!(count == 2 || spread.to_array()[..dimensions].iter().all(|&side| side > 0.5 * radius), "{spread}");
    }
}
