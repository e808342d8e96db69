//! Each stage against the CPU's, in worlds of small experiments that lie apart and are not chaotic.

use crate::support::*;

fn assert_twins(text: &str, frames: u32, tolerance: f32) -> Option<[AnyWorld; 2]> {
    let (found, expected) = (on_gpu(gpu()?, scene(text), frames), on_cpu(scene(text), frames));
    assert_near(found.positions(), expected.positions(), tolerance);
    assert_near(found.velocities(), expected.velocities(), 10.0 * tolerance);
    assert_near(found.angular_velocities(), expected.angular_velocities(), 100.0 * tolerance);
    assert_eq!((found.time(), found.frame()), (expected.time(), expected.frame()));
    for (id, _) in expected.obstacles() {
        let [found, expected] = [&found, &expected].map(|world| world.obstacle_load(id).unwrap());
        assert_near(
            &[found.force, found.torque],
            &[expected.force, expected.torque],
            0.01 + 0.02 * size(expected.force),
        );
    }
    Some([found, expected])
}

#[test]
fn flight_drag_and_attractors() {
    let text = "air_drag = 0.3
        attractor = [{ position = [0, 0], strength = 20, radius = 0.5 }]
        ball = [
          { position = [2, 0], radius = 0.1, velocity = [0, 3], angular_velocity = 4 },
          { position = [0.1, 0.2], radius = 0, mass = 1 },
          { position = [900, 0], radius = 0.1, velocity = [0.001, 0] },
          { position = [-5, 0], radius = 0.1, pinned = true },
        ]";
    assert_twins(text, 30, 2e-4);
}

#[test]
fn every_flat_obstacle_still_and_moving() {
    let text = "solver.substeps = 16
        material = { restitution = 0.5, friction = 0.4, rolling_friction = 0.02 }
        plane = [{ point = [0, -9], normal = [0.2, 1] }]
        container = [{ min = [0, 0], max = [1, 1], velocity = [0.5, 0.2] }]
        bowl = [{ center = [4, 0], radius = 1, angular_velocity = 2 }]
        segment = [
          { from = [7, 0], to = [9, 0], radius = 0.05, shake = { amplitude = [0.02, 0.01], frequency = 2 } },
          { from = [30, 0], to = [32, 0], member_of = [3], collides_with = [3] },
        ]
        polyline = [{ points = [[10, 0], [10.3, 0], [10.6, 0], [11, 0], [13, 0.5]] }]
        polygon = [{ points = [[15, 0], [17, 0], [15, 1]] }]
        block = [{ min = [19, -1], max = [21, 0], rotation = 0.1 }, { min = [23, -1], max = [25, 0], angular_velocity = 0.3 }]
        peg = [{ center = [27, 0], radius = 0.5 }]
        ball = [
          { position = [0.5, 0.3], radius = 0.1 },
          { position = [4, -0.9], radius = 0.1 },
          { position = [8, 0.15], radius = 0.1 },
          { position = [10.1, 0.1], radius = 0.1, velocity = [2, 0] },
          { position = [15.5, 1.2], radius = 0.1 },
          { position = [20, 0.4], radius = 0.1, angular_velocity = 9 },
          { position = [24.5, 0.1], radius = 0.1 },
          { position = [27.1, 1], radius = 0.1 },
          { position = [31, 0.2], radius = 0.1 },
          { position = [-5, -7.5], radius = 0.1 },
        ]";
    assert_twins(text, 40, 3e-3);
}

#[test]
fn each_of_many_moving_obstacles_meets_its_ball_far_from_where_it_started() {
    let text = "gravity = [0, 0]
        solver.substeps = 16
        peg = [{ center = [0, 0], radius = 0.1, velocity = [0, 12], repeat = { count = [20, 1], step = [1, 0] } }]
        container = [{ min = [0, -9], max = [0.8, -7], velocity = [0, -3], repeat = { count = [20, 1], step = [1, 0] } }]
        ball = [
          { position = [0, 3], radius = 0.1, repeat = { count = [20, 1], step = [1, 0] } },
          { position = [0.4, -8], radius = 0.1, repeat = { count = [20, 1], step = [1, 0] } },
        ]";
    let Some([found, _]) = assert_twins(text, 30, 3e-3) else { return };
    // A wall at speed u sends a resting ball off at (1 + restitution)·u.
    assert_near(found.velocities(), &[[[0.0, 1.3 * 12.0, 0.0]; 20], [[0.0, 1.3 * -3.0, 0.0]; 20]].concat(), 0.01);
}

#[test]
fn meshes_and_blocks_in_space() {
    let text = "dimensions = 3
        solver.substeps = 16
        material = { restitution = 0.5, friction = 0.4, rolling_friction = 0.02 }
        mesh = [{ vertices = [[0, 0, 0], [3, 0, 0], [3, 0, 3], [0, 0, 3]], triangles = [[0, 1, 2], [0, 2, 3]] }]
        block = [{ min = [5, -1, 0], max = [7, 0, 2], angular_velocity = [0.1, 1, 0] }]
        bowl = [{ center = [10, 0, 0], radius = 1 }]
        ball = [
          { position = [0.5, 0.1, 1], radius = 0.1, velocity = [2, 0, 0] },
          { position = [2.5, 0.5, 0.5], radius = 0.1, angular_velocity = [3, 5, 0] },
          { position = [6.4, 0.2, 1], radius = 0.1 },
          { position = [10, -0.9, 0], radius = 0.1, velocity = [1, 0, 1] },
        ]";
    assert_twins(text, 40, 3e-3);
}

#[test]
fn every_kind_of_spring() {
    let kinds = [
        "stiffness = 50",
        "stiffness = 200, law = 'quadratic', damping = 1",
        "stiffness = 50, drag = 0.5, pull_only = true",
        "stiffness = 1e9",
        "stiffness = 1e9, pull_only = true, length = 1.2",
        "stiffness = 100, muscle = { amplitude = 0.2, frequency = 1.5, phase = 0.25 }",
        "stiffness = 30, yield_strain = 0.1",
        "stiffness = 10, break_strain = 0.3",
        "stiffness = 80, stabilization = 2",
    ];
    let (mut balls, mut springs) = (String::new(), String::new());
    for (number, kind) in kinds.iter().enumerate() {
        let (x, [pin, bob, tip]) = (5 * number, [0, 1, 2].map(|ball| 3 * number + ball));
        balls += &format!(
            "{{ position = [{x}, 0], radius = 0.05, pinned = true }},
             {{ position = [{x}.6, -0.8], radius = 0.05, mass = 1 }},
             {{ position = [{x}.6, -1.3], radius = 0, mass = 0.2 }},"
        );
        springs += &format!("{{ balls = [{pin}, {bob}], {kind} }}, {{ balls = [{bob}, {tip}], stiffness = 40 }},");
    }
    let text = format!("solver.substeps = 16\nball = [{balls}]\nspring = [{springs}]");
    let Some([found, expected]) = assert_twins(&text, 45, 5e-3) else { return };
    assert_eq!((found.springs().len(), found.report().rigid_springs), (2 * kinds.len() - 1, 2));
    for ((id, spring), (expected_id, expected_spring)) in found.springs().zip(expected.springs()) {
        assert_eq!(id, expected_id);
        assert!((spring.length.unwrap() - expected_spring.length.unwrap()).abs() < 5e-3);
        let [force, expected_force] = [&found, &expected].map(|world| world.spring_state(id).unwrap().force);
        assert!((force - expected_force).abs() < 0.3 + 0.02 * expected_force.abs(), "{id}: {force}, {expected_force}");
    }
}

#[test]
fn the_choice_of_substeps() {
    let Some(gpu) = gpu() else { return };
    let mut expected = scene(
        "material.restitution = 0
         container = [{ min = [-0.051, 0], max = [0.051, 1] }]
         ball = [{ position = [0, 0.05], radius = 0.05, mass = 1 }, { position = [0, 0.15], radius = 0.05, mass = 1000 }]",
    );
    let mut found = GpuWorld::new(gpu, expected.clone()).unwrap();
    for frame in 0..60 {
        let (found, expected) = (found.step(FRAME).unwrap().substeps, expected.step(FRAME).unwrap().substeps);
        assert!(found.abs_diff(expected) <= 1 + expected / 20, "frame {frame}: {found} for {expected}");
    }
    // The load alone asks for √(1000·g / (r/2)) = 626 a second.
    assert!(expected.report().substeps > 10);
}

#[test]
fn the_contacts_of_a_resting_pile_and_their_forces() {
    let Some(gpu) = gpu() else { return };
    for dimensions in [2, 3] {
        let rested = on_cpu(pit(dimensions), 400);
        let (found, expected) = (on_gpu(gpu, rested.clone(), 3), on_cpu(rested, 3));
        let (contacts, weight) = (found.contacts(), G * found.masses()[0]);
        for contact in expected.contacts().iter().filter(|contact| size(contact.force) > weight) {
            let twin = |other: &&Contact<AnyDim>| {
                (other.ball, other.other) == (contact.ball, contact.other) && apart(other.point, contact.point) < 1e-3
            };
            let twin = contacts.iter().find(twin).unwrap_or_else(|| panic!("{contact:?} is lost"));
            assert_near(&[twin.force], &[contact.force], 0.1 * size(contact.force));
        }
        assert_near(found.positions(), expected.positions(), 1e-4);
    }
}
