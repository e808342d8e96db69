//! What must hold of any pile.

use super::{Dice, for_each_seed};
use crate::support::*;

/// Balls about to fall in obstacle 0, and the time that one takes to fall its radius.
fn random_pile(dice: &mut Dice) -> (AnyWorld, f32) {
    let dimensions = dice.dimensions;
    let (radius, friction) = (dice.scale(2e-4, 2.0), dice.pick(&[0.0, 0.05, 0.3, 0.6, 1.0]).unwrap());
    let mut world = earth(dimensions, dice.pick(&[0.0, 0.3, 0.6]).unwrap(), friction);
    let width = radius * dice.scale(2.2, if dimensions == 2 { 40.0 } else { 12.0 });
    let corner = vec3(width, 2000.0 * radius, width);
    world.wall(container(dimensions, Vec3::ZERO, corner));
    let smallest = radius * dice.pick(&[1.0, 0.7, 0.4]).unwrap();
    let across = (width / (2.0 * radius)).floor().powi(dimensions as i32 - 1);
    let count = (across * dice.scale(3.0, 60.0)).min(400.0) as u32;
    let fill = Fill::new(block(dimensions, Vec3::ZERO, corner), 1.0).radius([smallest, radius]);
    world.fill(fill.count(count).seed(dice.random.u64(..))).unwrap();
    (world, (radius / G).sqrt())
}

#[test]
fn any_pile_rests_within_the_target_and_its_container_carries_its_weight() {
    for_each_seed(|mut dice| {
        let (mut world, time) = random_pile(&mut dice);
        let fps = dice.scale(0.5, 20.0) / time;
        world.watch_at(200.0 * time, fps, |world| assert_eq!(world.report().rescued, 0));
        assert!(!world.report().capped, "{:?}", world.report());
        assert_below(world.overlap().max(world.report().overlap), 0.02, "overlap");
        assert_below(world.rms_speed(), 0.013 * G * time, "speed");
        assert_close(-world.obstacle_load(ObstacleId(0)).unwrap().force[1], G * world.mass(), 0.01, "load");
    });
}

/// Until an island first sleeps the two worlds are the same to the bit, and from then on it must have stayed put.
#[test]
fn sleep_changes_no_outcome() {
    for_each_seed(|mut dice| {
        let (mut awake, time) = random_pile(&mut dice);
        let rolling_friction = dice.pick(&[0.0, 0.02]).unwrap();
        let material = awake.material(MaterialId::DEFAULT).unwrap().rolling_friction(rolling_friction);
        awake.set_material(MaterialId::DEFAULT, material).unwrap();
        let mut sleepy = awake.clone();
        sleepy.configure(|settings| settings.sleep(true));
        for world in [&mut awake, &mut sleepy] {
            world.watch_at(250.0 * time, 4.0 / time, |_| {});
        }
        let distances = awake.ball_ids().iter().map(|&id| awake.x(id).distance(sleepy.x(id)));
        assert_below(distances.sum::<f32>() / awake.ball_ids().len() as f32, 0.02 * G * time * time, "distance");
        let [with, without] = [&sleepy, &awake].map(|world| world.obstacle_load(ObstacleId(0)).unwrap().force);
        assert_close(with, without, 0.01, "load");
    });
}
