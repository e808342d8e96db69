//! Large piles sleep in parts, and what cannot meet is stepped apart. Neither may hide a touch or a load.

use crate::support::*;

const BED: Pit = Pit {
    dimensions: 2,
    count: 3000,
    columns: 300,
    radius: [0.04, 0.06],
    restitution: 0.3,
    friction: 0.3,
    gravity: G,
    seed: 3,
};

/// A wide, shallow pile asleep in obstacle 0.
fn sleeping_bed() -> AnyWorld {
    static BUILT: std::sync::OnceLock<AnyWorld> = std::sync::OnceLock::new();
    let build = || {
        let mut world = BED.build();
        world.configure(|settings| settings.sleep(true));
        world.run(10.0);
        assert_eq!(awake(&world), 0);
        world
    };
    BUILT.get_or_init(build).clone()
}

fn awake(world: &AnyWorld) -> usize {
    let count = world.ball_ids().iter().filter(|&&id| !world.is_asleep(id).unwrap()).count();
    assert_eq!(count, world.ball_ids().len() - world.report().sleeping);
    count
}

fn stiff_beam(dimensions: usize, x: f32) -> Jelly<AnyDim> {
    let region = block(dimensions, [x, 1.0, 0.0], [x + 0.8, 1.1, 0.1]);
    Jelly::new(region).spacing(0.1).stiffness(1e12).mass(2.0).velocity([0.0, 1.0, 0.0])
}

/// It needs so many substeps that it gets a zone of its own.
fn hang_far_load(world: &mut AnyWorld) {
    let hook = world.put(point([-50.0, 0.0, 0.0], 1e-3).pinned(true));
    let [link, load] = [(0.1, 1e-3), (0.2, 100.0)].map(|(y, mass)| world.put(point([-50.0, -y, 0.0], mass)));
    [[hook, link], [link, load]].into_iter().for_each(|ends| _ = world.join(Spring::new(ends, 1e12)));
}

#[test]
fn a_pile_has_its_own_substeps_beside_a_stiff_body() {
    for dimensions in BOTH {
        let mut alone = Pit::new(dimensions, 600).build();
        let mut beside = alone.clone();
        hang_far_load(&mut beside);
        alone.run(1.0);
        beside.run(1.0);
        assert_above(beside.report().substeps, 10 * alone.report().substeps, dimensions);
        assert!(beside.bits()[..600] == alone.bits(), "{dimensions}D");
    }
}

#[test]
fn edits_far_away_leave_a_pile_as_it_was() {
    let mut alone = Pit { columns: 60, ..Pit::new(2, 1500) }.build();
    alone.run(2.0);
    let mut edited = alone.clone();
    for frame in 0..40 {
        let id = edited.put(ball([-50.0, 0.0, 0.0], 0.05));
        let peg = edited.wall(Shape::Peg { center: [50.0, 0.0, 0.0], radius: 0.1 });
        edited.run(1.0 / 60.0);
        edited.remove_obstacle(peg).unwrap();
        edited.apply_impulse(id, [0.0, 1e-3, 0.0]).unwrap();
        edited.run(1.0 / 60.0);
        edited.remove_ball(id).unwrap();
        alone.run(2.0 / 60.0);
        assert!(edited.bits() == alone.bits(), "{frame}");
    }
}

#[test]
fn a_dropped_ball_wakes_its_surroundings_and_adds_its_weight() {
    let mut world = sleeping_bed();
    let load = |world: &AnyWorld| world.obstacle_load(ObstacleId(0)).unwrap();
    let (before, mass) = (load(&world), 0.005 * world.mass());
    let id = world.put(ball([5.0, 1.6, 0.0], 0.15).mass(mass));
    let mut most_awake = 0;
    world.watch(10.0, |world| most_awake = most_awake.max(awake(world)));
    assert!((20..1000).contains(&most_awake) && awake(&world) == 0, "{most_awake}, then {}", awake(&world));
    assert_below(world.x(id).y, 1.3, "it has landed");
    assert_below(world.report().overlap.max(BED.overlap(&world)), 0.02, "overlap");
    assert_above(world.report().overlap, 0.99 * BED.overlap(&world), "the sleepers' overlap is reported");
    assert_close(before.force[1] - load(&world).force[1], G * mass, 0.1, "its weight");
    let on_walls = world.contacts().into_iter().filter(|contact| matches!(contact.other, Collider::Obstacle(_)));
    assert_close(on_walls.map(|contact| contact.force[1]).sum::<f32>(), G * world.mass(), 0.01, "contacts");
}

#[test]
fn edits_wake_what_they_touch_and_no_more() {
    let edits: [fn(&mut AnyWorld, BallId) -> Result<()>; 6] = [
        |world, low| world.remove_balls(&world.balls_near(world.x(low).into(), 0.2)),
        |world, low| world.set_ball(low, ball([5.0, 2.0, 0.0], 0.05)),
        |world, low| world.apply_impulse(low, [0.0, 0.2, 0.0]),
        |world, low| world.add_ball(ball(world.x(low) + 0.02 * Vec3::X, 0.05).pinned(true)).map(drop),
        |world, low| {
            world.add_obstacle(Shape::Peg { center: (world.x(low) + 0.02 * Vec3::X).into(), radius: 0.05 }).map(drop)
        },
        |world, _| {
            let plough = Obstacle::new(Shape::Peg { center: [5.0, 2.0, 0.0], radius: 0.2 }).velocity([0.0, -1.0, 0.0]);
            let id = world.add_obstacle(plough)?;
            world.run(1.4);
            world.remove_obstacle(id)
        },
    ];
    for (case, edit) in edits.into_iter().enumerate() {
        let (mut world, before) = (sleeping_bed(), sleeping_bed());
        edit(&mut world, before.balls_near([5.0, 0.4, 0.0], 0.1)[0]).unwrap();
        world.watch(3.0, |world| assert_below(world.ball_ids().len() - world.report().sleeping, 1500, case));
        let kept = before.ball_ids().iter().copied().filter(|&id| world.ball(id).is_ok());
        let moved = Vec::from_iter(kept.filter(|&id| world.x(id).distance(before.x(id)) > 0.002));
        assert!(!moved.is_empty() && moved.iter().all(|&id| world.x(id).x < 20.0), "{case}: {}", moved.len());
        assert_below(world.report().overlap.max(BED.overlap(&world)), 0.02, case);
        let free = world.all().into_iter().filter(|ball| !ball.pinned).count();
        let held: std::collections::HashSet<_> =
            world.contacts().into_iter().flat_map(|contact| [Collider::Ball(contact.ball), contact.other]).collect();
        assert_above(held.len(), free, (case, "every ball rests on something"));
    }
}

#[test]
fn sleepers_fall_when_a_shelf_goes_and_those_beside_it_sleep_on() {
    let mut world = earth(2, 0.0, 0.3);
    world.configure(|settings| settings.sleep(true));
    let shelves = [0.0, 40.0].map(|x| {
        let ids = Vec::from_iter((0..200).map(|k| world.put(ball([x + 0.11 * k as f32, 0.05, 0.0], 0.05))));
        (world.wall(Shape::Segment { from: [x - 1.0, 0.0, 0.0], to: [x + 30.0, 0.0, 0.0], radius: 0.0 }), ids)
    });
    world.run(2.0);
    world.remove_obstacle(shelves[0].0).unwrap();
    world.run(0.5);
    shelves[0].1.iter().for_each(|&id| assert_close(world.v(id).y, -0.5 * G, 1e-3, id));
    assert_eq!(awake(&world), 200);
    assert_close(-world.obstacle_load(shelves[1].0).unwrap().force[1], 0.5 * G * world.mass(), 1e-3, "load");
}

#[test]
fn an_impact_passes_through_a_long_row_of_sleepers_at_once() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 1.0);
        world.configure(|settings| settings.sleep(true));
        let row = Vec::from_iter((0..300).map(|k| world.put(ball((1.0 + 0.125 * k as f32) * Vec3::X, 0.0625))));
        world.run(1.0);
        let striker = world.put(moving(Vec3::ZERO, 0.0625, Vec3::X));
        world.run(1.0);
        assert_near(world.v(row[299]).x, 1.0, 1e-4, dimensions);
        assert_near(world.x(row[299]).x, 1.0 + 0.125 * 300.0, 1e-3, dimensions);
        assert_near(world.v(striker).x, 0.0, 1e-4, dimensions);
    }
}

#[test]
fn a_ball_that_is_shot_off_within_a_step_hits_what_is_far_away() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 1.0);
        world.configure(|settings| settings.sleep(true).impact_events(true));
        let far = Vec::from_iter((0..200).map(|k| world.put(ball([20.0, 0.3 * k as f32, 0.0], 0.1).mass(1.0))));
        world.add_jelly(stiff_beam(dimensions, -50.0)).unwrap();
        let bullet = world.put(moving(Vec3::ZERO, 0.1, 1e-3 * Vec3::X).mass(1.0));
        world.run(0.5);
        world.apply_force(bullet, [2e5, 0.0, 0.0]).unwrap();
        world.step(FRAME).unwrap();
        assert_eq!(world.events().len(), 1, "{dimensions}D");
        assert_close(world.v(far[0]).x, (2.0f32 * 2e5 * 19.8).sqrt(), 0.02, dimensions);
        assert_close(world.v(far[0]).x + world.v(bullet).x, 2e5 / 60.0, 1e-3, dimensions);
    }
}

#[test]
fn the_order_of_insertion_changes_no_bit_of_a_pile_that_sleeps_in_parts() {
    let balls = Pit { count: 2999, columns: 300, ..BED }.build().all();
    let [in_order, shuffled] = [1, 97].map(|stride| {
        let mut world = Pit { count: 2999, columns: 300, ..BED }.build();
        world.remove_balls(world.clone().ball_ids()).unwrap();
        world.configure(|settings| settings.sleep(true));
        world.wall(
            Obstacle::new(Shape::Segment { from: [0.5, 0.5, 0.0], to: [1.0, 0.5, 0.0], radius: 0.0 })
                .angular_velocity([0.0, 0.0, 2.0]),
        );
        let mut ids = [BallId(0); 2999];
        (0..2999).map(|k| k * stride % 2999).for_each(|k| ids[k] = world.put(balls[k]));
        world.run(5.0);
        assert!((50..2000).contains(&awake(&world)), "{}", awake(&world));
        Vec::from_iter(ids.iter().map(|&id| world.ball(id).unwrap()))
    });
    assert!(in_order == shuffled);
}

/// The workspace's `cargo test` has this feature.
#[cfg(feature = "snapshots")]
fn assert_resumes_to_the_same_bits(mut world: AnyWorld) {
    let mut resumed = from_snapshot(&world);
    [&mut world, &mut resumed].into_iter().for_each(|world| world.run(0.1));
    assert!(world.bits() == resumed.bits());
}

#[cfg(feature = "snapshots")]
#[test]
fn a_snapshot_keeps_the_forces_on_a_floor_that_has_just_begun_to_move() {
    let mut world = Pit::new(2, 600).build();
    world.configure(|settings| settings.sleep(false));
    hang_far_load(&mut world);
    world.run(3.0);
    world.set_obstacle_motion(ObstacleId(0), [0.0, 0.01, 0.0], [0.0; 3]).unwrap();
    assert_resumes_to_the_same_bits(world);
}

#[cfg(feature = "snapshots")]
#[test]
fn a_snapshot_continues_to_the_same_bits_after_a_peg_is_put_beside_a_fast_ball() {
    let mut world = Pit::new(2, 100).build();
    world.configure(|settings| settings.sleep(false));
    world.run(3.0);
    let shot = world.put(moving([1.0, 3.0, 0.0], 0.05, 7.0 * Vec3::Y));
    for _ in 0..8 {
        world.run(1.0 / 60.0);
        let mut beside = world.clone();
        beside.wall(Shape::Peg { center: (world.x(shot) + 0.105 * Vec3::X).into(), radius: 0.05 });
        assert_resumes_to_the_same_bits(beside);
    }
}
