//! Rigid bodies, joints, tethers, wind and fluids in scenes and snapshots.

use federball::{BodyId, BodyKind, MaterialId, ObstacleId};

use crate::{after, assert_names_mistake, assert_near, assert_resumes, step, world};

const WORKS: &str = r##"
air_drag = 0.5
wind = [1, 0]
materials = { felt = {} }
material_pair = [{ materials = ["felt", "default"], friction = 0.9 }]
fluid = [{ min = [0, 0], max = [9, 1], density = 2, drag = 3, color = "#08f" }]
ball = [{ position = [1, 2], radius = 0.1 }, { position = [1.1, 2.1], radius = 0.1 }, { position = [5, 2], radius = 0.1 }]
clump = [{ balls = [0, 1] }]
jelly = [{ min = [2.2, 2], max = [2.6, 2.2], spacing = 0.1, rigid = true, angular_velocity = 1 }]
spring = [{ balls = [2], obstacle = 1, point = [5, 3], frequency = 2, damping_ratio = 0.1 }]

[[segment]]
from = [0, 1.6]
to = [3, 1.6]
rotation = 0.1
material = "felt"
surface_velocity = [0.5, 0]
mass = 0.5
hinge = { stiffness = 2, damping = 0.1, limits = [-0.5, 0.5], position = 0.05 }

[[block]]
min = [4.5, 3]
max = [5.5, 3.1]
mass = 1
slider = { axis = [1, 1], force = 0.5, motor = { speed = 0.3, max_force = 20 } }
"##;

#[test]
fn their_keys_are_read() {
    let world = world(WORKS);
    let kinds = Vec::from_iter(world.bodies().map(|(_, body)| (body.kind, body.rigid)));
    assert_eq!(kinds, [(BodyKind::Jelly, true), (BodyKind::Clump, true)]);
    let (hinge, slider) =
        (world.obstacle(ObstacleId(0)).unwrap().hinge.unwrap(), world.obstacle(ObstacleId(1)).unwrap().slider.unwrap());
    assert_eq!((hinge.stiffness, hinge.damping, hinge.limits, hinge.position), (2.0, 0.1, Some([-0.5, 0.5]), 0.05));
    assert_eq!((slider.force, slider.motor.unwrap().max_force), (0.5, Some(20.0)));
    let (pair, (_, tether)) = (world.material_pairs().next().unwrap(), world.tethers().next().unwrap());
    assert_eq!((pair.materials, pair.friction, pair.restitution), ([MaterialId(1), MaterialId(0)], Some(0.9), None));
    // k = m·ω² and c = 2·ζ·m·ω.
    let (mass, rate) = (world.masses()[2], 2.0 * std::f32::consts::TAU);
    assert_near(
        [tether.stiffness, tether.damping, tether.length.unwrap()],
        [mass * rate * rate, 0.2 * mass * rate, 1.0],
    );
}

#[test]
fn a_snapshot_of_them_continues_to_the_same_bits() {
    assert_resumes(WORKS, &[0, 1, 40]);
}

#[test]
fn saved_as_text_they_go_on_as_they_were() {
    let mut old = after(WORKS, 10);
    let mut new = world(&old.to_text());
    assert_eq!((new.positions(), new.angular_velocities()), (old.world.positions(), old.world.angular_velocities()));
    assert!(new.fluids().eq(old.world.fluids()) && new.material_pairs().eq(old.world.material_pairs()));
    step(&mut old.world, 3);
    step(&mut new, 3);
    new.positions().iter().zip(old.world.positions()).for_each(|(&new, &old)| assert_near(new, old));
    let pose = |world: &federball::AnyWorld, id| world.obstacle_pose(ObstacleId(id)).unwrap().apply([1.0; 3]);
    (0..2).for_each(|id| assert_near(pose(&new, id), pose(&old.world, id)));
    assert!(new.body(BodyId(0)).unwrap().rigid);
}

#[test]
fn a_mistake_in_them_names_its_key() {
    for (right, wrong, named) in [
        ("balls = [0, 1]", "balls = [0, 99]", "`balls`"),
        ("obstacle = 1, ", "", "`point`"),
        ("obstacle = 1", "obstacle = 7", "`obstacle`"),
        ("balls = [2]", "balls = [1, 2]", "`balls`"),
        ("frequency = 2", "frequency = 2, break_strain = 1", "`break_strain`"),
        ("mass = 0.5\n", "", "`mass`"),
        ("position = 0.05", "position = 5", "`limits`"),
        ("axis = [1, 1], ", "", "`axis`"),
        ("[\"felt\", ", "[\"feld\", ", "`felt`"),
        ("density = 2", "density = -2", "`density`"),
    ] {
        assert_names_mistake(&WORKS.replace(right, wrong), named);
    }
}
