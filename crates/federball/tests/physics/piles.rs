//! Resting contact, with the default settings.

use crate::support::*;

#[track_caller]
fn assert_settles(pit: Pit, seconds: f32) -> AnyWorld {
    let mut world = pit.build();
    let energy = world.energy().total();
    world.watch(seconds, |world| assert_below(world.energy().total(), 1.001 * energy, pit));
    assert_below(pit.overlap(&world), 0.02, pit);
    assert_below(world.rms_speed(), 0.013 * (pit.gravity * pit.radius[1]).sqrt(), pit);
    assert!(!world.report().capped);
    world
}

#[test]
fn discs_come_to_rest() {
    assert_settles(Pit { columns: 30, ..Pit::new(2, 1500) }, 8.0);
}

#[test]
fn spheres_come_to_rest() {
    assert_settles(Pit { columns: 7, ..Pit::new(3, 1000) }, 8.0);
}

#[test]
fn bouncy_balls_come_to_rest() {
    assert_settles(Pit { restitution: 0.85, ..Pit::new(2, 500) }, 10.0);
    assert_settles(Pit { restitution: 0.7, ..Pit::new(3, 300) }, 10.0);
}

#[test]
fn a_deep_slippery_pile_comes_to_rest() {
    assert_settles(Pit { columns: 6, friction: 0.0, restitution: 0.0, ..Pit::new(2, 600) }, 15.0);
}

#[test]
fn a_very_rough_pile_comes_to_rest() {
    assert_settles(Pit { friction: 2.0, ..Pit::new(2, 400) }, 8.0);
}

#[test]
fn equal_balls_come_to_rest() {
    assert_settles(Pit { radius: [0.05; 2], ..Pit::new(2, 400) }, 8.0);
}

#[test]
fn sand_and_boulders_come_to_rest() {
    assert_settles(Pit { radius: [0.008, 0.2], columns: 12, restitution: 0.0, ..Pit::new(2, 300) }, 12.0);
}

#[test]
fn small_grains_come_to_rest() {
    assert_settles(Pit { radius: [4e-4, 6e-4], ..Pit::new(2, 300) }, 5.0);
}

#[test]
fn units_of_length_do_not_matter() {
    for (dimensions, unit) in [(2, 1e-4), (2, 1000.0), (3, 1e-3), (3, 100.0)] {
        assert_settles(Pit { radius: [0.04 * unit, 0.06 * unit], gravity: G * unit, ..Pit::new(dimensions, 200) }, 8.0);
    }
}

#[test]
fn the_frame_rate_does_not_matter() {
    for fps in [15.0, 240.0] {
        let pit = Pit::new(2, 400);
        let mut world = pit.build();
        world.watch_at(8.0, fps, |_| {});
        assert_below(pit.overlap(&world), 0.02, fps);
        assert_below(world.rms_speed(), 0.01, fps);
    }
}

#[test]
fn a_pile_rests_far_from_the_origin() {
    let (mut world, min) = (earth(2, 0.3, 0.3), vec3(1000.0, -500.0, 0.0));
    let max = min + vec3(2.0, 10.0, 0.0);
    world.wall(container(2, min, max));
    world.fill(Fill::new(block(2, min, max), 1.0).radius([0.04, 0.06]).count(300)).unwrap();
    world.run(8.0);
    assert_below(world.overlap().max(world.depth_in_box(min, max)), 0.02, "overlap");
    assert_below(world.rms_speed(), 0.01, "speed");
}

#[test]
fn a_pile_stays_firm_while_it_lands() {
    for pit in [Pit { columns: 10, restitution: 0.0, ..Pit::new(2, 800) }, Pit { columns: 4, ..Pit::new(3, 600) }] {
        pit.build().watch(2.0, |world| assert_below(pit.overlap(world), 0.2, (pit.dimensions, world.time())));
    }
}

#[test]
fn a_light_ball_carries_a_heavy_one() {
    for (dimensions, ratio) in [(2, 5000.0), (3, 300.0)] {
        let (mut world, corner) = (earth(dimensions, 0.3, 0.0), vec3(0.101, 1.0, 0.101));
        world.wall(container(dimensions, -corner.with_y(0.0), corner));
        world.put(ball(0.1 * Vec3::Y, 0.1).mass(1.0));
        world.put(ball(0.3 * Vec3::Y, 0.1).mass(ratio));
        world.run(8.0);
        assert_near([world.positions()[0][1], world.positions()[1][1], 0.0], [0.1, 0.3, 0.0], 0.004, ratio);
        assert_below(world.overlap(), 0.02, ratio);
        assert_below(world.rms_speed(), 0.01, ratio);
    }
}

#[test]
fn a_tighter_overlap_target_is_met() {
    let pit = Pit::new(2, 300);
    let mut world = pit.build();
    world.configure(|settings| settings.overlap(0.002));
    world.run(8.0);
    assert_below(pit.overlap(&world), 0.002, "overlap");
    assert_near(world.report().overlap, pit.overlap(&world), 3e-4, "report");
}

#[test]
fn the_report_says_when_the_cap_stands_in_the_way() {
    let pit = Pit { columns: 8, friction: 0.0, ..Pit::new(2, 600) };
    let mut world = pit.build();
    world.configure(|settings| settings.max_substeps(8));
    world.watch(6.0, |world| assert_below(world.report().substeps, 8, "substeps"));
    assert!(world.report().capped);
    assert_above(pit.overlap(&world), 0.02, "overlap");
    assert_close(world.report().overlap, pit.overlap(&world), 0.1, "report");
    world.configure(|settings| settings.substeps(37));
    assert_eq!(world.step(FRAME).unwrap().substeps, 37);
}

#[test]
fn the_floor_of_a_narrow_silo_carries_less_than_the_weight() {
    for (dimensions, count, columns, friction) in
        [(2, 200, 2, 0.5), (2, 700, 8, 0.5), (2, 400, 4, 1.0), (3, 700, 4, 0.5)]
    {
        let pit = Pit { columns, friction, ..Pit::new(dimensions, count) };
        let world = assert_settles(pit, 8.0);
        let on_floor = world.contacts().into_iter().filter(|contact| contact.normal[1] == -1.0);
        let load: f32 = on_floor.map(|contact| contact.force[1]).sum();
        assert_below(load, 0.7 * G * world.mass(), pit);
    }
}

#[test]
fn rough_balls_between_slick_walls_come_to_rest_on_the_floor() {
    let (mut world, size) = (earth(2, 0.3, 0.5), vec3(1.25, 13.0, 0.0));
    let ice = world.add_material("ice", Material::default().friction(0.0)).unwrap();
    let walls = world.wall(Obstacle::new(container(2, -Vec3::Y, size)).material(ice));
    let floor = world.wall(floor());
    let fill = Fill::new(block(2, Vec3::ZERO, size), 1.0).radius([0.04, 0.06]).arrangement(Arrangement::Random);
    world.fill(fill.count(860).seed(1)).unwrap();
    world.run(10.0);
    assert_below(world.rms_speed(), 0.01, "speed");
    assert_close(-world.obstacle_load(floor).unwrap().force[1], G * world.mass(), 0.01, "floor");
    assert_eq!(world.obstacle_load(walls).unwrap().force[1], 0.0);
}

#[test]
fn a_pile_rests_while_its_world_grows_large_and_shrinks_again() {
    let pit = Pit::new(2, 400);
    let mut world = assert_settles(pit, 6.0);
    let far = |k: u32| point([-1.0 - k as f32, 0.0, 0.0], 1.0).pinned(true);
    (pit.count..12_000).for_each(|k| _ = world.put(far(k)));
    let energy = world.energy().total();
    let calm = 0.5 * f64::from(world.masses()[..400].iter().sum::<f32>()) * 0.03f64.powi(2);
    for seconds in [3.0, 0.1, 0.1, 0.1, 0.5] {
        let last = world.put(far(12_000));
        world.watch(seconds, |world| assert_below(world.energy().kinetic, calm, ("large", seconds)));
        assert_below(world.report().overlap, 0.025, ("large", seconds));
        world.remove_ball(last).unwrap();
        world.watch(seconds, |world| assert_below(world.energy().kinetic, calm, ("small", seconds)));
    }
    assert_below(world.report().overlap, 0.02, "overlap");
    assert_below(world.energy().total(), 1.002 * energy, "energy");
}
