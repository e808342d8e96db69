//! Periodic boxes and cohesion in scenes and snapshots.

use crate::{after, assert_names_mistake, assert_resumes, world};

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
    assert_resumes(CELL, &[0, 1, 50]);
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
        assert_names_mistake(&CELL.replace(right, wrong), named);
    }
}
