//! Periodic boxes and cohesion in scenes and snapshots.

use federball::internals::State;
use federball_io::Scene;

use crate::{after, step, world};

const CELL: &str = r#"
gravity = [0, 0]
periodic = { min = [0, 0], max = [1, 0.8], axes = ["y", "x"], shear_rate = 2 }
material = { cohesion = 0.05, tangential_restitution = 0.3 }
fill = [{ min = [0, 0], max = [1, 0.8], radius = [0.04, 0.05], arrangement = "packed", speed = 0.5 }]
spring = [{ balls = [0, 8], frequency = 3, damping_ratio = 0.5 }]
"#;

#[test]
fn saved_as_text_a_sheared_box_is_where_it_was() {
    let old = after(CELL, 15);
    let new = world(&old.to_text());
    assert_eq!((new.periodic(), new.positions()), (old.world.periodic(), old.world.positions()));
    assert!((new.periodic().unwrap().shear_offset - 2.0 * 0.8 * 0.25).abs() < 1e-6);
    assert!(new.materials().eq(old.world.materials()));
}

#[test]
fn a_snapshot_of_one_continues_to_the_same_bits() {
    for frames in [0, 1, 50] {
        let mut scene = after(CELL, frames);
        let mut resumed = Scene::from_snapshot(&scene.to_snapshot()).unwrap();
        assert!(!resumed.lost_solver_state);
        step(&mut scene.world, 20);
        step(&mut resumed.world, 20);
        assert!(State::of(&resumed.world) == State::of(&scene.world), "saved after {frames} frames");
    }
}

#[test]
fn a_mistake_in_one_names_its_key() {
    for (right, wrong, named) in [
        ("[\"y\", \"x\"]", "[\"x\"]", "`shear_rate`"),
        ("[\"y\", \"x\"]", "[\"x\", \"y\", \"z\"]", "`axes`"),
        ("[\"y\", \"x\"]", "[\"w\"]", "axes"),
        ("max = [1, 0.8], axes", "max = [1, 0], axes", "`max`"),
        ("cohesion = 0.05", "cohesion = -1", "`cohesion`"),
    ] {
        let error = Scene::parse(&CELL.replace(right, wrong)).expect_err(wrong);
        assert!(error.is_bad_input() && error.message().contains(named), "{error}");
    }
}
