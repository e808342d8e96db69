//! Obstacles whose motion changes at set times.

use crate::support::*;

fn shift(world: &AnyWorld, id: ObstacleId) -> Vec3 {
    world.obstacle_pose(id).unwrap().translation.into()
}

#[test]
fn a_lift_goes_as_far_as_its_schedule_says_at_any_frame_rate_and_wakes_its_load() {
    for (dimensions, fps) in [(2, 60.0), (2, 7.0), (3, 144.0)] {
        let mut world = earth(dimensions, 0.0, 0.5);
        world.configure(|settings| settings.sleep(true));
        let cues =
            vec![Cue::new(5.03).velocity([0.0, 0.5, 0.0]), Cue::new(6.0).velocity([0.0, 0.2, 0.0]), Cue::new(7.51)];
        let lift = world.wall(Obstacle::new(floor()).schedule(cues));
        let load = world.put(ball(Vec3::Y * 0.05, 0.05));
        world.watch_at(5.0, fps, |_| {});
        assert!(world.is_asleep(load).unwrap() && shift(&world, lift) == Vec3::ZERO);
        world.watch_at(4.0, fps, |_| {});
        let height = 0.97 * 0.5 + 1.51 * 0.2;
        assert!((shift(&world, lift).y - height).abs() < 1e-5 && (world.x(load).y - 0.05 - height).abs() < 2e-3);
        assert!(world.obstacle(lift).unwrap().schedule.is_empty());
    }
}

#[test]
fn a_shake_starts_and_stops_where_the_obstacle_is_and_a_motor_runs_for_its_time() {
    let mut world = space(2, 0.0);
    let shake = Shake { amplitude: [0.1, 0.0, 0.0], frequency: 1.0 };
    let table = world.wall(Obstacle::new(floor()).schedule(vec![Cue::new(0.4).shake(shake), Cue::new(1.65)]));
    let wheel = Obstacle::new(Shape::Peg { center: [0.0, 3.0, 0.0], radius: 1.0 }).mass(1.0).hinge(Joint::new());
    let cues = vec![Cue::new(1.0).motor(Motor::new(2.0)), Cue::new(1.5).motor(Motor::new(0.0))];
    let wheel = world.wall(wheel.schedule(cues));
    world.run(3.0);
    assert!(shift(&world, table).distance(Vec3::X * 0.1) < 1e-5, "{}", shift(&world, table));
    let turned = world.obstacle(wheel).unwrap().hinge.unwrap().position;
    assert!((turned - 1.0).abs() < 0.04, "{turned}");
}

#[test]
fn a_schedule_that_cannot_be_followed_is_refused() {
    let refusal = |cues| space(2, 0.0).add_obstacle(Obstacle::new(floor()).schedule(cues)).unwrap_err().to_string();
    assert!(refusal(vec![Cue::new(2.0), Cue::new(1.0)]).contains("order"));
    assert!(refusal(vec![Cue::new(f64::NAN)]).contains("time"));
    assert!(refusal(vec![Cue::new(1.0).motor(Motor::new(1.0))]).contains("hinge"));
}
