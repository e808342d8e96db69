//! Cloth from a mesh, bending, breaking forces, trusses and the contacts of edges, in scenes and snapshots.

use crate::{after, assert_names_mistake, assert_resumes, world};

const LAUNDRY: &str = r#"
dimensions = 3
air_drag = 2
segment = [{ from = [0.02, 0.95, -1], to = [0.02, 0.95, 0.45], radius = 0.002 }]

[[cloth]]
vertices = [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]]
triangles = [[0, 1, 2], [0, 2, 3]]
size = 0.8
position = [0, 1, 0]
spacing = 0.1
bending_stiffness = 1e-5
break_force = 90

[[rope]]
from = [-0.55, 1, 2]
to = [0.55, 1, 2]
length = 1.09
radius = 0.004
spacing = 0.1
stiffness = 1e12
pin = "ends"

[[rope]]
from = [0, 1.02, 1.55]
to = [0, 1.02, 2.45]
radius = 0.004
spacing = 0.1
bending_stiffness = 1e-9
"#;

#[test]
fn their_keys_are_read_and_written() {
    for world in [world(LAUNDRY), world(&after(LAUNDRY, 5).to_text())] {
        let bodies = Vec::from_iter(world.bodies().map(|(_, body)| (body.balls.len(), body.bending_stiffness)));
        assert_eq!(bodies, [(81, 1e-5), (12, 0.0), (10, 1e-9)]);
        assert_eq!(world.springs().next().unwrap().1.break_force, Some(90.0));
    }
}

#[test]
fn a_snapshot_of_them_continues_to_the_same_bits() {
    assert_resumes(LAUNDRY, &[0, 1, 30, 300]);
}

#[test]
fn a_mistake_in_them_names_its_key() {
    for (right, wrong, named) in [
        ("size = 0.8", "size = 0.8\nu = [1, 0, 0]", "`u`"),
        ("size = 0.8", "size = 0.8\ncorner = [1, 0, 0]", "`corner`"),
        ("triangles = [[0, 1, 2], [0, 2, 3]]", "", "`triangles`"),
        ("[0, 2, 3]]", "[0, 2, 9]]", "`triangles`"),
        ("break_force = 90", "break_force = 0", "`break_force`"),
        ("1e-9", "-1", "`bending_stiffness`"),
    ] {
        assert_names_mistake(&LAUNDRY.replace(right, wrong), named);
    }
}
