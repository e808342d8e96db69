use crate::support::*;

const ELASTIC: &str = "gravity = [0, 0]\nmaterial = { restitution = 1, friction = 0 }\n";

fn velocities_after(balls: &str, frames: u32) -> Option<Vec<[f32; 3]>> {
    Some(on_gpu(gpu()?, scene(&format!("{ELASTIC}{balls}")), frames).velocities().to_vec())
}

#[test]
fn a_cradle_passes_on_all_of_a_blow() {
    let row = "ball = [
          { position = [-0.3, 0], radius = 0.125, velocity = [1, 0] },
          { position = [0, 0], radius = 0.125 },
          { position = [0.25, 0], radius = 0.125 },
          { position = [0.5, 0], radius = 0.125 },
        ]";
    let Some(found) = velocities_after(row, 10) else { return };
    assert_near(&found, &[[0.0; 3], [0.0; 3], [0.0; 3], [1.0, 0.0, 0.0]], 1e-4);
}

#[test]
fn one_ball_into_two_is_symmetric() {
    let balls = "ball = [
          { position = [0, 0.125], radius = 0.125 },
          { position = [-0.3, 0], radius = 0.125, velocity = [1, 0] },
          { position = [0, -0.125], radius = 0.125 },
        ]";
    let (Some(found), side) = (velocities_after(balls, 10), 3f32.sqrt() / 5.0) else { return };
    assert_near(&found, &[[0.6, side, 0.0], [-0.2, 0.0, 0.0], [0.6, -side, 0.0]], 1e-4);
}

#[test]
fn a_ball_struck_by_a_bullet_meets_a_wall_beyond_its_margin_in_the_same_substep() {
    let range = "plane = [{ point = [1, 0], normal = [-1, 0] }]
        ball = [{ position = [0, 0], radius = 0.01, velocity = [200, 0] }, { position = [0.9, 0], radius = 0.01 }]";
    let Some(found) = velocities_after(range, 2) else { return };
    assert_near(&found, &[[-200.0, 0.0, 0.0], [0.0; 3]], 0.01);
}

#[test]
fn a_gas_keeps_its_energy_when_rounds_are_too_busy_for_one_group() {
    let Some(gpu) = gpu() else { return };
    let text = "solver.substeps = 1
        container = [{ min = [0, 0], max = [6, 6] }]
        fill = [{ min = [0, 0], max = [6, 6], radius = [0.04, 0.05], spacing = 0.11, speed = 1 }]";
    let before = scene(&format!("{ELASTIC}{text}"));
    let after = on_gpu(gpu, before.clone(), 8);
    assert!((after.energy().total() / before.energy().total() - 1.0).abs() < 1e-4);
    assert!(deepest_overlap(&after) < 0.02);
    let pairs = after.velocities().iter().zip(before.velocities());
    assert!(pairs.filter(|(after, before)| after != before).count() > before.ball_ids().len() * 9 / 10);
}

/// The substep must shrink within the step for this, as the bat comes near.
#[test]
fn a_turning_bat_sends_a_ball_off_square_to_itself() {
    let (turn, restitution, distance, angle) = (45.0, 0.5, 0.045, 0.5f32);
    let (sine, cosine) = angle.sin_cos();
    let [x, y] = [distance * cosine - 0.02 * sine, distance * sine + 0.02 * cosine];
    let text = format!(
        "gravity = [0, 0]
         material = {{ restitution = {restitution}, friction = 0 }}
         segment = [{{ from = [0, 0], to = [0.08, 0], radius = 0.006, pivot = [0, 0], angular_velocity = {turn} }}]
         ball = [{{ position = [{x}, {y}], radius = 0.014 }}]"
    );
    let Some(gpu) = gpu() else { return };
    let speed = (1.0 + restitution) * turn * distance;
    assert_near(on_gpu(gpu, scene(&text), 1).velocities(), &[[-speed * sine, speed * cosine, 0.0]], 0.02 * speed);
}

#[test]
fn a_far_attractor_leaves_a_bounce_alone() {
    let Some(gpu) = gpu() else { return };
    let world = scene(
        "material.restitution = 0.8
         plane = [{ point = [0, 0], normal = [0, 1] }]
         attractor = [{ position = [0, 1000], strength = 1, radius = 0.01 }]
         ball = [{ position = [0, 0.1], radius = 0.05 }]",
    );
    let after = on_gpu(gpu, world, 9);
    let height = after.positions()[0][1] - 0.05 + after.velocities()[0][1].powi(2) / (2.0 * G);
    assert!((height / 0.05 - 0.8 * 0.8).abs() < 0.01, "{height}");
}
