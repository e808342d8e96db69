//! What is far away changes nothing.

use crate::support::*;

/// A deep, narrow bed between rough walls. Obstacle 0 is its floor.
fn silo() -> AnyWorld {
    let mut world = earth(2, 0.3, 0.3);
    world.wall(floor());
    for x in [0.0, 1.0] {
        world.wall(Shape::Segment { from: [x, 0.0, 0.0], to: [x, 30.0, 0.0], radius: 0.0 });
    }
    world.fill(Fill::new(block(2, Vec3::ZERO, [1.0, 30.0, 0.0]), 1.0).radius([0.04, 0.06]).count(700)).unwrap();
    world
}

fn floor_load(world: &AnyWorld) -> f32 {
    -world.obstacle_load(ObstacleId(0)).unwrap().force[1]
}

/// Things that go on 50 m away, and that ask for more substeps or for a relief. They put no load on obstacle 0.
const ELSEWHERE: [fn(&mut AnyWorld); 4] = [
    |world| {
        _ = world
            .wall(Obstacle::new(Shape::Peg { center: [50.0, 1.0, 0.0], radius: 0.1 }).angular_velocity([0.0, 0.0, 1.0]))
    },
    |world| _ = world.add_attractor(Attractor::new([0.0, 1000.0, 0.0], 1.0, 0.01)).unwrap(),
    |world| {
        world.wall(container(2, [50.0, 1.0, 0.0], [50.02, 2.0, 0.0]));
        world.fill(Fill::new(block(2, [50.0, 1.0, 0.0], [50.02, 2.0, 0.0]), 5e-4).count(200)).unwrap();
    },
    |world| {
        world.wall(container(2, [50.0, 1.0, 0.0], [52.0, 3.0, 0.0]));
        (0..20).for_each(|_| _ = world.put(ball([51.0, 2.0, 0.0], 0.05)));
        world.put(moving([50.2, 2.0, 0.0], 0.05, 200.0 * Vec3::X));
    },
];

#[test]
fn a_resting_bed_keeps_its_place_and_its_loads() {
    let mut rested = silo();
    rested.run(10.0);
    for (case, disturb) in ELSEWHERE.into_iter().enumerate() {
        let mut world = rested.clone();
        disturb(&mut world);
        world.run(3.0);
        assert_close(floor_load(&world), floor_load(&rested), 0.01, case);
        let moved: f32 = rested.ball_ids().iter().map(|&id| world.x(id).distance(rested.x(id))).sum();
        assert_below(moved / 700.0, 1e-4, case);
    }
}

#[test]
fn rough_walls_carry_most_of_a_bed_whatever_goes_on_while_it_lands() {
    for (case, disturb) in ELSEWHERE.into_iter().enumerate() {
        let mut world = silo();
        let weight = G * world.mass();
        disturb(&mut world);
        world.run(4.0);
        assert_below(floor_load(&world), 0.7 * weight, case);
    }
}

#[test]
fn a_far_attractor_with_a_strong_core_stops_no_bounce_and_no_roll() {
    let mut world = earth(2, 0.8, 0.3);
    world.configure(|settings| settings.sleep(true));
    world.wall(floor());
    world.add_attractor(Attractor::new([0.0, 1000.0, 0.0], 1.0, 0.01)).unwrap();
    let dropped = world.put(ball([-1.0, 1.05, 0.0], 0.05));
    let roller = world.put(moving(0.05 * Vec3::Y, 0.05, 0.2 * Vec3::X).angular_velocity([0.0, 0.0, -4.0]));
    run_to_rebound(&mut world, dropped, 60.0);
    assert_near(reach(&world, dropped), 0.05 + 0.8 * 0.8, 1e-3, "bounce");
    world.run(5.0);
    assert_close(world.x(roller).x, 0.2 * world.time() as f32, 1e-3, "roll");
}
