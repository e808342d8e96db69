//! Changes between steps.

use crate::support::*;

#[test]
fn ids_are_never_reused_and_stale_ones_are_errors() {
    let mut world = space(2, 0.0);
    let [gone, kept] = [0.0, 1.0].map(|x| world.put(ball(x * Vec3::X, 0.1)));
    let (spring, wall) = (world.join(Spring::new([gone, kept], 1.0)), world.wall(plane(-Vec3::Y, Vec3::Y)));
    let body = world.add_rope(Rope::new([0.0, 5.0, 0.0], [1.0, 5.0, 0.0])).unwrap();
    world.grab(gone, [0.0; 3]).unwrap();
    world.run(0.1);
    world.remove_ball(gone).unwrap();
    world.remove_obstacle(wall).unwrap();
    world.remove_body(body).unwrap();
    assert_eq!((world.ball_ids(), world.springs().len(), world.grabbed()), (&[kept][..], 0, None));
    assert!(world.put(ball(Vec3::ZERO, 0.1)) > kept && world.wall(plane(-Vec3::Y, Vec3::Y)) != wall);
    for result in [
        world.ball(gone).map(drop),
        world.remove_ball(gone),
        world.remove_balls(&[kept, gone]),
        world.apply_force(gone, [0.0; 3]),
        world.grab(gone, [0.0; 3]),
        world.add_spring(Spring::new([gone, kept], 1.0)).map(drop),
        world.spring_state(spring).map(drop),
        world.obstacle_load(wall).map(drop),
        world.body_state(body).map(drop),
        world.remove_sink(SinkId(0)),
    ] {
        assert!(matches!(result, Err(Error::UnknownId { .. })), "{result:?}");
    }
    world.run(0.1);
    assert_near(world.x(kept), Vec3::X, 1e-6, "the other ball");
}

#[test]
fn a_changed_ball_goes_on_from_its_new_state() {
    let mut world = earth(3, 0.0, 0.3);
    world.wall(floor());
    let id = world.put(ball(0.1 * Vec3::Y, 0.1));
    world.run(1.0);
    world.set_ball(id, moving([5.0, 9.0, 1.0], 0.3, Vec3::Z)).unwrap();
    world.run(1.0);
    assert_near(world.x(id), [5.0, 9.0 - 0.5 * G, 2.0], 1e-3, "in flight");
    world.pin(id, true).unwrap();
    let held = world.x(id);
    world.run(1.0);
    assert_eq!(world.x(id), held);
    world.pin(id, false).unwrap();
    world.run(2.0);
    assert_near(world.x(id), [5.0, 0.3, 2.0], 0.006, "landed");
}

#[test]
fn edits_elsewhere_do_not_shake_a_pile() {
    let pit = Pit { columns: 10, ..Pit::new(2, 400) };
    let mut world = pit.build();
    world.run(8.0);
    for _ in 0..60 {
        let stranger = world.put(ball([-5.0, 0.0, 0.0], 0.01));
        let wall = world.wall(Shape::Peg { center: [-9.0, 0.0, 0.0], radius: 1.0 });
        world.step(FRAME).unwrap();
        world.remove_ball(stranger).unwrap();
        world.remove_obstacle(wall).unwrap();
        assert_below(world.rms_speed(), 0.01, world.time());
    }
    assert_below(pit.overlap(&world), 0.02, "overlap");
}

#[test]
fn a_pile_settles_again_after_rough_edits() {
    let pit = Pit::new(2, 300);
    let mut world = pit.build();
    world.run(3.0);
    let every_third: Vec<_> = world.ball_ids().iter().copied().step_by(3).collect();
    world.remove_balls(&every_third).unwrap();
    world.put(ball([1.0, 0.4, 0.0], 0.3));
    world.set_gravity([0.0, -3.0 * G, 0.0]).unwrap();
    world.watch(9.0, |world| assert_below(world.rms_speed(), 5.0, world.time()));
    assert_below(pit.overlap(&world), 0.02, "overlap");
    assert_below(world.rms_speed(), 0.02, "speed");
}

#[test]
fn a_changed_material_takes_effect_in_standing_contacts() {
    let mut world = earth(2, 0.0, 0.0);
    world.wall(floor());
    let id = world.put(moving(0.1 * Vec3::Y, 0.1, 3.0 * Vec3::X));
    world.run(1.0);
    world.set_material(MaterialId::DEFAULT, Material::default().friction(0.5)).unwrap();
    world.run(1.0);
    assert_close(world.v(id).x, 2.0, 0.01, "speed");
}

#[test]
fn a_grabbed_ball_follows_and_can_be_thrown() {
    for (dimensions, radius) in [(2, 0.05), (3, 0.5)] {
        let mut world = earth(dimensions, 0.3, 0.3);
        let id = world.put(ball(Vec3::ZERO, radius));
        world.grab(id, [1.0, 1.0, 0.0]).unwrap();
        world.run(1.0);
        assert_near(world.x(id), [1.0, 1.0, 0.0], 0.02, dimensions);
        for frame in 1..=60 {
            world.drag([1.0 + 3.0 * frame as f32 / 60.0, 1.0, 0.0]).unwrap();
            world.step(FRAME).unwrap();
        }
        world.release();
        world.run(0.5);
        assert_near(world.v(id), [3.0, -0.5 * G, 0.0], 0.5, dimensions);
    }
}

#[test]
fn a_grabbed_ball_is_not_pulled_through_a_wall() {
    for (dimensions, target) in [(2, 1.5), (2, 1e4), (3, 30.0)] {
        let mut world = space(dimensions, 0.3);
        world.wall(Shape::Segment { from: [1.0, -9.0, 0.0], to: [1.0, 9.0, 0.0], radius: 0.0 });
        let id = world.put(ball(Vec3::ZERO, 0.03));
        world.grab(id, [target, 0.0, 0.0]).unwrap();
        world.watch(3.0, |world| assert_below(world.x(id).x, 0.98, target));
        assert_near(world.x(id).x, 0.97, 0.002, target);
    }
}

#[test]
fn a_grabbed_ball_stirs_a_pile_and_lifts_a_jelly() {
    let pit = Pit::new(2, 200);
    let mut world = pit.build();
    world.run(2.0);
    world.grab(BallId(0), [1.5, 3.0, 0.0]).unwrap();
    world.watch(2.0, |world| assert_below(pit.overlap(world), 0.3, world.time()));
    assert_near(world.x(BallId(0)), [1.5, 3.0, 0.0], 0.05, "out of the pile");

    let mut world = earth(2, 0.3, 0.3);
    let body = world.add_jelly(Jelly::new(block(2, Vec3::ZERO, Vec3::ONE))).unwrap();
    world.grab(BallId(0), [0.0, 2.0, 0.0]).unwrap();
    world.run(3.0);
    assert_near(world.x(BallId(0)), [0.0, 2.0, 0.0], 0.3, "the jelly's corner");
    assert_close(world.body_state(body).unwrap().volume, 1.0, 0.15, "the jelly's area");
}

#[test]
fn a_world_keeps_its_state_between_its_typed_forms() {
    let mut typed = World2::new();
    let id = typed.add_ball(Ball::new([1.0, 2.0], 0.1).velocity([3.0, 0.0]).angular_velocity(4.0)).unwrap();
    let mut any = AnyWorld::from(typed.clone());
    typed.step(FRAME).unwrap();
    any.step(FRAME).unwrap();
    assert_eq!(any.angular_velocities(), [[0.0, 0.0, 4.0]]);
    assert_eq!(World2::try_from(any).unwrap().ball(id), typed.ball(id));
}

#[test]
fn an_obstacle_starts_out_turned_and_stays_so_when_it_is_edited() {
    let mut world = World2::new();
    let beam = Obstacle::new(Shape::Segment { from: [0.0, 0.0], to: [2.0, 0.0], radius: 0.0 }).pivot([0.0, 0.0]);
    let id = world.add_obstacle(beam.clone().rotation(std::f32::consts::FRAC_PI_2)).unwrap();
    let tip = |world: &World2| glam::Vec2::from(world.obstacle_pose(id).unwrap().apply([2.0, 0.0])).extend(0.0);
    world.set_obstacle(id, world.obstacle(id).unwrap().color([9; 3])).unwrap();
    assert_near(tip(&world), 2.0 * Vec3::Y, 1e-6, "recoloured");
    world.set_obstacle(id, beam.clone().rotation(std::f32::consts::PI)).unwrap();
    assert_near(tip(&world), -2.0 * Vec3::X, 1e-6, "turned anew");
    assert_refused(world.add_obstacle(beam.rotation(f32::NAN)), "rotation");
}

#[test]
fn a_piston_presses_no_ball_out_of_a_container() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.3, 0.5);
        world.wall(container(dimensions, -Vec3::ONE, Vec3::ONE));
        let corner = flat(dimensions, [2.0, 0.1, 2.0]);
        world
            .wall(Obstacle::new(Shape::Block { min: (-corner).into(), max: corner.into() }).velocity([0.0, -1.0, 0.0]));
        let id = world.put(ball(-0.95 * Vec3::Y, 0.05));
        world.watch(1.5, |world| assert_below(world.x(id).abs().max_element(), 1.0, world.time()));
    }
}

#[test]
fn a_bullet_that_grazes_a_bowl_stays_in_it() {
    for (dimensions, speed) in [(2, 300.0), (3, 300.0), (2, 1e4), (3, 1e4)] {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.wall(Shape::Bowl { center: [0.0; 3], radius: 1.0 });
        let id = world.put(moving(-0.98 * Vec3::Y, 0.02, speed * Vec3::X));
        world.watch(1.0, |world| assert_below(world.x(id).length(), 1.0, (speed, world.time())));
    }
}

#[test]
fn a_heavy_ball_swings_on_a_light_rigid_chain_without_gaining_energy() {
    for (links, tip, gain) in [(3, 300.0, 0.001), (10, 300.0, 0.001), (10, 3000.0, 0.02)] {
        let mut world = earth(2, 0.0, 0.0);
        let link = |k: u32| point(0.1 * k as f32 * Vec3::X, if k == links { tip } else { 1.0 }).pinned(k == 0);
        let ids = Vec::from_iter((0..=links).map(|k| world.put(link(k))));
        ids.windows(2).for_each(|ends| _ = world.join(Spring::new([ends[0], ends[1]], 1e12)));
        let fall = f64::from(tip * G * 0.1 * links as f32);
        world.watch(3.0, |world| assert_below(world.energy().total(), gain * fall, (links, tip)));
    }
}
