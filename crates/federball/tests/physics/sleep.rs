use crate::support::*;

fn sleepy(dimensions: usize) -> AnyWorld {
    let mut world = earth(dimensions, 0.3, 0.3);
    world.configure(|settings| settings.sleep(true));
    world
}

fn all_asleep(world: &AnyWorld) -> bool {
    world.all().iter().zip(world.ball_ids()).all(|(ball, &id)| ball.pinned || world.is_asleep(id).unwrap())
}

/// Three balls asleep on top of each other, on obstacle 0.
fn sleeping_stack(dimensions: usize) -> (AnyWorld, [BallId; 3]) {
    let mut world = sleepy(dimensions);
    world.wall(floor());
    let ids = [0.1, 0.3, 0.5].map(|y| world.put(ball(y * Vec3::Y, 0.1).mass(1.0)));
    world.run(4.0);
    assert!(all_asleep(&world));
    (world, ids)
}

fn sleeping_pile(pit: Pit) -> AnyWorld {
    let mut world = pit.build();
    world.configure(|settings| settings.sleep(true));
    world.run(11.0);
    assert!(all_asleep(&world), "{pit:?}");
    world
}

#[test]
fn a_pile_falls_asleep_and_keeps_its_forces() {
    for pit in [Pit::new(2, 400), Pit { friction: 0.0, ..Pit::new(2, 200) }, Pit::new(3, 200)] {
        let mut world = sleeping_pile(pit);
        let before = world.bits();
        world.run(1.0);
        assert!(world.bits() == before && world.rms_speed() == 0.0);
        assert_eq!((world.report().substeps, world.report().sleeping), (0, pit.count as usize));
        assert_below(pit.overlap(&world), 0.02, pit);
        let on_walls = world.contacts().into_iter().filter(|contact| matches!(contact.other, Collider::Obstacle(_)));
        assert_close(on_walls.map(|contact| contact.force[1]).sum::<f32>(), G * world.mass(), 0.01, pit);
        assert_close(world.obstacle_load(ObstacleId(0)).unwrap().force[1], -G * world.mass(), 0.01, pit);
    }
}

#[test]
fn loose_balls_in_their_cages_do_not_keep_a_pile_awake() {
    for seed in [1, 5, 6, 13] {
        let pit = Pit { seed, restitution: 0.0, radius: [0.04, 0.06], columns: 20, ..Pit::new(2, 400) };
        assert_eq!(sleeping_pile(pit).rms_speed(), 0.0);
    }
}

#[test]
fn a_woken_pile_does_not_sag() {
    let pit = Pit { columns: 10, ..Pit::new(2, 600) };
    let mut world = sleeping_pile(pit);
    world.run(30.0);
    world.configure(|settings| settings.sleep(false));
    world.watch(1.0, |world| {
        assert_below(world.rms_speed(), 0.01, world.time());
        assert_below(pit.overlap(world), 0.02, world.time());
    });
}

#[test]
fn a_sleeping_ball_is_struck_like_a_waking_one() {
    for speed in [1.0, 100.0] {
        let mut world = space(3, 1.0);
        world.configure(|settings| settings.sleep(true));
        let ids = [1.0, 1.5].map(|x| world.put(ball(x * Vec3::X, 0.1)));
        world.run(4.0);
        let striker = world.put(moving(Vec3::ZERO, 0.1, speed * Vec3::X));
        world.run(2.0);
        assert_near([striker, ids[0], ids[1]].map(|id| world.v(id).x), [0.0, 0.0, speed], 1e-3 * speed, speed);
    }
}

#[test]
fn a_pile_gives_way_to_a_boulder() {
    let pit = Pit::new(2, 300);
    let mut world = sleeping_pile(pit);
    let before = world.clone();
    world.put(moving([1.0, 3.0, 0.0], 0.2, -40.0 * Vec3::Y));
    world.run(10.0);
    assert_above(
        before.ball_ids().iter().filter(|&&id| world.x(id).distance(before.x(id)) > 0.05).count(),
        30,
        "moved",
    );
    assert_below(pit.overlap(&world), 0.02, "overlap");
}

#[test]
fn balls_fall_when_their_support_goes() {
    let removals: [fn(&mut AnyWorld, BallId) -> Result<()>; 6] = [
        |world, _| world.remove_obstacle(ObstacleId(0)),
        |world, _| world.set_obstacle(ObstacleId(0), plane(-Vec3::Y, Vec3::Y)),
        |world, _| world.set_obstacle_motion(ObstacleId(0), [0.0, -9.0, 0.0], [0.0; 3]),
        |world, lowest| world.remove_ball(lowest),
        |world, lowest| world.set_ball(lowest, ball(Vec3::X + Vec3::Y, 0.1)),
        |world, lowest| world.set_ball(lowest, world.ball(lowest)?.groups(Groups { member_of: 0, collides_with: 0 })),
    ];
    for (case, remove) in removals.into_iter().enumerate() {
        let (mut world, ids) = sleeping_stack(2 + case % 2);
        remove(&mut world, ids[0]).unwrap();
        world.run(1.0 / 6.0);
        assert_close(world.v(ids[2]).y, -G / 6.0, 0.1, case);
    }
}

#[test]
fn balls_wake_when_they_are_pulled() {
    let pulls: [fn(&mut AnyWorld, BallId) -> Result<()>; 6] = [
        |world, _| world.set_gravity([0.0, G, 0.0]),
        |world, _| world.add_attractor(Attractor::new([0.0, 3.0, 0.0], 200.0, 1.0)).map(drop),
        |world, top| world.apply_impulse(top, [0.0, 2.0, 0.0]),
        |world, top| world.apply_force(top, [0.0, 200.0, 0.0]),
        |world, top| world.grab(top, [0.0, 1.0, 0.0]),
        |world, top| {
            let hook = world.add_ball(point(2.0 * Vec3::Y, 1.0).pinned(true))?;
            world.add_spring(Spring::new([hook, top], 50.0).length(0.5)).map(drop)
        },
    ];
    for (case, pull) in pulls.into_iter().enumerate() {
        let (mut world, ids) = sleeping_stack(2);
        pull(&mut world, ids[2]).unwrap();
        world.run(0.2);
        assert_above(world.x(ids[2]).y, 0.65, case);
    }
}

#[test]
fn an_obstacle_from_afar_wakes_what_it_meets() {
    for speed in [0.3, 30.0] {
        let mut world = sleepy(2);
        world.wall(floor());
        world.wall(Obstacle::new(plane(-5.0 * speed * Vec3::X, Vec3::X)).velocity([speed, 0.0, 0.0]));
        let id = world.put(ball(0.1 * Vec3::Y, 0.1));
        world.run(4.0);
        assert!(all_asleep(&world));
        world.watch(2.0, |world| assert_above(world.x(id).x, speed * (world.time() as f32 - 5.0) + 0.095, speed));
    }
}

#[test]
fn a_creeping_support_is_not_outslept() {
    for speed in [-5e-4, 1e-3] {
        let mut world = sleepy(3);
        world.wall(Obstacle::new(floor()).velocity([0.0, speed, 0.0]));
        let ids = [0.05, 0.15, 0.25].map(|y| world.put(ball(y * Vec3::Y, 0.05)));
        world.watch(25.0, |world| assert_near(world.x(ids[2]).y, 0.25 + speed * world.time() as f32, 0.003, speed));
    }
}

#[test]
fn slow_motion_is_not_taken_for_rest() {
    let mut drifting = sleepy(2);
    drifting.set_gravity([0.0; 3]).unwrap();
    let id = drifting.put(moving(Vec3::ZERO, 0.1, 1e-3 * Vec3::X));
    drifting.run(20.0);
    assert_close(drifting.x(id).x, 0.02, 1e-3, "adrift");

    let (mut tilted, normal) = (sleepy(2), vec3(0.003, 1.0, 0.0).normalize());
    tilted.wall(plane(Vec3::ZERO, normal));
    let id = tilted.put(ball(0.5 * normal, 0.5));
    tilted.run(10.0);
    assert_close(tilted.v(id).x, 10.0 * 0.003 * G / 1.5, 0.02, "on a slight slope");
}

#[test]
fn a_sphere_that_spins_on_the_spot_sleeps_and_keeps_its_spin() {
    let mut world = sleepy(3);
    world.wall(floor());
    let id = world.put(ball(0.1 * Vec3::Y, 0.1).angular_velocity([0.0, 5.0, 0.0]));
    world.run(4.0);
    assert!(all_asleep(&world));
    assert_close(world.spin(id), 5.0 * Vec3::Y, 1e-5, "spin");
}

#[test]
fn a_sleeping_soft_body_wakes_to_a_small_ball() {
    for dimensions in BOTH {
        let mut world = sleepy(dimensions);
        world.set_air_drag(3.0).unwrap();
        world.wall(floor());
        let body = world.add_balloon(Balloon::new([0.0, 0.6, 0.0], 0.5).spacing(0.2)).unwrap();
        world.run(12.0);
        assert!(all_asleep(&world), "{dimensions}D");
        world.put(moving([0.07, 2.0, 0.0], 0.01, -30.0 * Vec3::Y).mass(0.005));
        world.run(0.2);
        assert_eq!((world.report().sleeping, intruders(&world, body)), (0, 0), "{dimensions}D");
    }
}

#[test]
fn groups_sleep_and_wake_on_their_own() {
    let (mut world, ids) = sleeping_stack(2);
    let roller = world.put(moving([5.0, 0.1, 0.0], 0.1, Vec3::X));
    world.watch(2.0, |world| assert_eq!(world.report().sleeping, 3));
    assert!(!world.is_asleep(roller).unwrap() && world.is_asleep(ids[0]).unwrap());
}

#[test]
fn a_hanging_weight_sleeps_and_falls_when_it_is_let_go() {
    let releases: [fn(&mut AnyWorld) -> Result<()>; 3] = [
        |world| world.remove_spring(SpringId(0)),
        |world| world.pin(BallId(0), false),
        |world| world.remove_ball(BallId(0)),
    ];
    for (case, release) in releases.into_iter().enumerate() {
        let mut world = sleepy(2);
        let ends = [world.put(ball(Vec3::ZERO, 0.05).pinned(true)), world.put(ball(-Vec3::Y, 0.05))];
        world.join(Spring::tuned(ends, 3.0, 1.0));
        world.run(6.0);
        assert!(all_asleep(&world));
        release(&mut world).unwrap();
        world.run(1.0);
        assert_close(world.v(ends[1]).y, -G, 0.02, case);
    }
}

#[test]
fn a_muscle_keeps_its_balls_awake() {
    let mut world = sleepy(2);
    let ends = [world.put(ball(Vec3::ZERO, 0.05).pinned(true)), world.put(ball(-Vec3::Y, 0.05))];
    world.join(Spring::tuned(ends, 10.0, 1.0).muscle(Muscle { amplitude: 0.02, frequency: 0.02, phase: 0.25 }));
    world.run(25.0);
    assert_near(world.x(ends[1]).y, -0.98 - G / (20.0 * std::f32::consts::PI).powi(2), 1e-3, "height");
}

#[test]
fn a_slow_pendulum_does_not_freeze_at_its_turning_point() {
    let (mut world, length, angle) = (sleepy(2), 2.0, 0.05f32);
    world.set_gravity([0.0, -0.1, 0.0]).unwrap();
    let bob = ball(length * vec3(angle.sin(), -angle.cos(), 0.0), 0.25).mass(1.0);
    let ends = [world.put(ball(Vec3::ZERO, 0.02).pinned(true)), world.put(bob)];
    world.join(Spring::new(ends, 1e9));
    world.watch(60.0, |world| assert_eq!(world.report().sleeping, 0, "at {}", world.time()));
}

#[test]
fn a_spin_that_is_being_braked_dies_down_as_without_sleep() {
    let [asleep, awake] = [true, false].map(|sleep| {
        let mut world = sleepy(3);
        world.configure(|settings| settings.sleep(sleep));
        world.set_material(MaterialId::DEFAULT, Material::default().rolling_friction(0.002)).unwrap();
        world.wall(floor());
        let id = world.put(ball(0.03 * Vec3::Y, 0.03).angular_velocity([0.0, 60.0, 0.0]));
        world.run(5.0);
        world.spin(id).y
    });
    assert_below(awake, 55.0, "it is braked");
    assert_near(asleep, awake, 1e-3, "spin");
}

#[test]
fn a_pinned_ball_that_is_put_into_a_sleeper_wakes_it() {
    for dimensions in BOTH {
        let (mut world, ids) = sleeping_stack(dimensions);
        world.put(ball([0.12, 0.5, 0.0], 0.1).pinned(true));
        world.run(1.0);
        assert_below(world.overlap(), 0.02, dimensions);
        assert_below(world.x(ids[2]).x, -0.05, dimensions);
    }
}
