use crate::support::*;

#[test]
fn a_jelly_that_is_slammed_into_the_floor_regains_its_area() {
    let Some(gpu) = gpu() else { return };
    let start = scene(
        "container = [{ min = [-3, 0], max = [4, 6] }]
         jelly = [{ min = [0, 0.3], max = [0.5, 0.8], spacing = 0.1, stiffness = 100, velocity = [3, -25] }]",
    );
    let (end, (jelly, _)) = (on_gpu(gpu, start.clone(), 50), start.bodies().next().unwrap());
    assert!((end.body_state(jelly).unwrap().volume / 0.25 - 1.0).abs() < 0.1);
}

#[test]
fn a_balloon_swells_as_on_the_cpu_and_lets_no_grain_in() {
    let Some(gpu) = gpu() else { return };
    let start = scene(
        "gravity = [0, 0]
         balloon = [{ center = [0, 0], radius = 0.5, spacing = 0.1, stiffness = 500, mass = 1, pressure = 60 }]
         fill = [{ min = [-0.3, 0.9], max = [0.3, 1], radius = 0.008, spacing = 0.04, velocity = [0, -4] }]",
    );
    let (found, expected) = (on_gpu(gpu, start.clone(), 25), on_cpu(start.clone(), 25));
    let (balloon, _) = start.bodies().next().unwrap();
    let [before, after, twin] = [&start, &found, &expected].map(|world| world.body_state(balloon).unwrap());
    assert!(after.volume > 1.05 * before.volume, "{before:?} became {after:?}");
    assert!((after.volume / twin.volume - 1.0).abs() < 0.01, "{after:?} for {twin:?}");
    let grains = found.positions().iter().zip(found.ball_bodies()).filter(|(_, body)| body.is_none());
    assert!(grains.into_iter().all(|(&grain, _)| apart(grain, after.center) > 0.5));
    assert_near(&[found.momentum()], &[start.momentum()], 0.01 * size(start.momentum()));
}

#[test]
fn a_cloth_holds_a_grain_between_its_balls_through_a_move_to_the_cpu_and_back() {
    let Some(gpu) = gpu() else { return };
    let start = scene(
        "dimensions = 3
         air_drag = 3
         ball = [{ position = [0.52, 0.1, 0.46], radius = 0.005, mass = 0.05 }]
         cloth = [{ corner = [0, 0, 0], u = [1, 0, 0], v = [0, 0, 1], spacing = 0.2, stiffness = 20, mass = 0.3, pin = 'edges' }]",
    );
    let found = on_gpu(gpu, on_cpu(on_gpu(gpu, start.clone(), 25), 5), 10);
    assert!((found.positions()[0][1] - on_cpu(start, 40).positions()[0][1]).abs() < 0.01);
    assert!(found.contacts().iter().any(|contact| contact.ball == BallId(0)));
}
