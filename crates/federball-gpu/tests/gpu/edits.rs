//! What passes between the host and the device.

use crate::support::*;

#[test]
fn a_resting_pile_moves_between_the_back_ends_without_a_jolt() {
    let Some(gpu) = gpu() else { return };
    let mut world = on_cpu(pit(2), 600);
    let allowed = 2.0 * top_speed(&world) + 1e-3;
    for _ in 0..3 {
        world = on_gpu(gpu, world, 2);
        assert!(top_speed(&world) < allowed);
        world = on_cpu(world, 2);
        assert!(top_speed(&world) < allowed);
    }
}

#[test]
fn edits_take_effect_and_a_force_lasts_one_step() {
    let Some(gpu) = gpu() else { return };
    let mut world = GpuWorld::new(gpu, scene("gravity = [0, 0]")).unwrap();
    run(&mut world, 1);
    let edited = world.world_mut().unwrap();
    let [pushed, held] = [0.0, 5.0].map(|x| edited.add_ball(Ball::new([x, 0.0, 0.0], 0.1).mass(2.0)).unwrap());
    edited.apply_force(pushed, [0.0, 120.0, 0.0]).unwrap();
    edited.grab(held, [6.0, 1.0, 0.0]).unwrap();
    run(&mut world, 40);
    assert_near(&[world.world().unwrap().ball(pushed).unwrap().velocity], &[[0.0, 1.0, 0.0]], 1e-4);
    assert_near(&[world.world().unwrap().ball(held).unwrap().position], &[[6.0, 1.0, 0.0]], 0.01);
    world.world_mut().unwrap().remove_ball(pushed).unwrap();
    run(&mut world, 1);
    assert_eq!((world.buffer_ids(), world.frame()), (&[held][..], 42));
}

#[test]
fn emitters_and_sinks_act_as_on_the_cpu_without_a_read_back() {
    let Some(gpu) = gpu() else { return };
    let start = scene(
        "gravity = [0, 0]
         emitter = [{ position = [0, 0], velocity = [6, 0], radius = 0.02, rate = 90 }]
         sink = [{ min = [2.01, -1], max = [2.02, 1] }]",
    );
    let (mut found, expected) = (GpuWorld::new(gpu, start.clone()).unwrap(), on_cpu(start, 40));
    run(&mut found, 40);
    assert_eq!(found.ball_count(), expected.ball_ids().len());
    assert!(found.buffer_ids().len() > found.ball_count() + 20);
    let (found, (sink, _)) = (found.into_world().unwrap(), expected.sinks().next().unwrap());
    assert_eq!((found.ball_ids(), found.sink_flow(sink)), (expected.ball_ids(), expected.sink_flow(sink)));
    assert_near(found.positions(), expected.positions(), 1e-4);
}

#[test]
fn a_calm_step_waits_for_the_device_once() {
    let Some(gpu) = gpu() else { return };
    let mut world = GpuWorld::new(gpu, on_cpu(pit(2), 600)).unwrap();
    run(&mut world, 3);
    world.take_profile(false);
    run(&mut world, 10);
    assert!(world.take_profile(false).submissions <= 12);
}
