//! Hinges, schedules, sensors and what balls have of their own, in scenes and snapshots.

use federball::{BallId, HingeId, ObstacleId};
use federball_draw::Camera;
use federball_io::Scene;

use crate::{after, assert_names_mistake, assert_near, assert_resumes, step, world};

const GAME: &str = r##"
air_density = 0.01
solver = { touch_events = true }
view = { y_down = true }
ball = [
  { position = [0, 1], radius = 0.2, rotation = 0.5, gravity_scale = 0.5, drag = 0.2, user_data = 4294967297 },
  { position = [5, 1], radius = 0.1, pinned = true, velocity = [1, 0], angular_velocity = 2 },
]
jelly = [{ min = [-0.1, 1.1], max = [0.7, 1.3], spacing = 0.1, rigid = true }]
hinge = [{ balls = [[0, 1.2], 0], limits = [-1, 2], position = 0.3, motor = { speed = 2, max_force = 0.01 } }]
block = [{ min = [-1, 0], max = [1, 1], sensor = true }]
peg = [{ center = [2, 0], radius = 0.3, kick = 2, schedule = [{ time = 0.1, velocity = [1, 0] }, { time = 0.2 }] }]
emitter = [{ position = [8, 0], radius = 0.1, rate = 9, rotation = 1, clump = { centers = [[0, 0], [1, 0]], radii = [1, 0.5] } }]
"##;

#[test]
fn their_keys_are_read() {
    let Scene { world, view, .. } = Scene::parse(GAME).unwrap();
    let (ball, hinge) = (world.ball(BallId(0)).unwrap(), world.hinge(HingeId(0)).unwrap());
    assert_eq!((ball.rotation, ball.gravity_scale, ball.drag), (Some([0.0, 0.0, 0.5]), 0.5, 0.2));
    assert_eq!((ball.user_data, hinge.balls[1], hinge.joint.position), ((1 << 32) + 1, BallId(0), 0.3));
    assert_near(hinge.point.unwrap(), ball.position);
    let [sensor, bumper] = [0, 1].map(|id| world.obstacle(ObstacleId(id)).unwrap());
    assert_eq!((sensor.sensor, bumper.kick, bumper.schedule[1].time), (true, 2.0, 0.2));
    let pixel = |point| Camera::fit(&world, &view, [100.0; 2]).project(point, [100.0; 2]).unwrap();
    let [origin, beyond] = [[0.0; 3], [1.0, 1.0, 0.0]].map(pixel);
    assert!(beyond[0] > origin[0] && beyond[1] > origin[1]);
}

#[test]
fn a_snapshot_of_them_continues_to_the_same_bits() {
    assert_resumes(GAME, &[0, 1, 9, 40]);
}

#[test]
fn saved_as_text_they_go_on_as_they_were() {
    let mut old = after(GAME, 10);
    let mut new = world(&old.to_text());
    assert_eq!(new.ball(BallId(0)), old.world.ball(BallId(0)));
    step(&mut old.world, 6);
    step(&mut new, 6);
    assert_eq!(new.positions().len(), old.world.positions().len());
    new.positions().iter().zip(old.world.positions()).for_each(|(&new, &old)| assert_near(new, old));
    assert_near(new.obstacle_pose(ObstacleId(1)).unwrap().translation, [0.2 - 10.0 / 60.0, 0.0, 0.0]);
}

#[test]
fn a_mistake_in_them_names_its_key() {
    for (right, wrong, named) in [
        ("[[0, 1.2], 0]", "[0, 0]", "`balls`"),
        ("[[0, 1.2], 0]", "[0, 99]", "`balls`"),
        ("[[0, 1.2], 0]", "[0]", "`balls`"),
        ("position = 0.3", "position = 3", "`limits`"),
        ("time = 0.2", "time = 0.05", "`schedule`"),
        ("time = 0.2", "velocity = [0, 0]", "`time`"),
        ("kick = 2", "kick = -2", "`kick`"),
        ("drag = 0.2", "drag = -1", "`drag`"),
        ("radii = [1, 0.5]", "radii = [1]", "`radii`"),
        ("radii = [1, 0.5]", "radii = 0", "`radii`"),
        ("centers = [[0, 0], [1, 0]], radii = [1, 0.5]", "centers = [], radii = 1", "`clump`"),
        ("air_density = 0.01", "air_density = -1", "`air_density`"),
    ] {
        assert_names_mistake(&GAME.replace(right, wrong), named);
    }
}
