//! Coefficients that two materials have together.

use crate::support::*;

#[test]
fn a_pair_has_its_own_bounce_and_leaves_others_theirs() {
    let mut world = space(3, 0.9);
    let [ivory, felt] =
        ["ivory", "felt"].map(|name| world.add_material(name, Material::default().restitution(0.9)).unwrap());
    world.set_material_pair(MaterialPair::new([felt, ivory]).restitution(0.5)).unwrap();
    world.wall(Obstacle::new(floor()).material(felt));
    let mut shot = |x: f32, material| world.put(moving([x, 0.5, 0.0], 0.1, Vec3::NEG_Y).material(material));
    let [paired, plain] = [shot(0.0, ivory), shot(1.0, felt)];
    let cue = world.put(moving([0.0, 5.0, 0.0], 0.1, Vec3::X).material(ivory));
    world.put(ball([0.5, 5.0, 0.0], 0.1).material(felt));
    world.run(1.0);
    assert_near([world.v(paired).y, world.v(plain).y, world.v(cue).x], [0.5, 0.9, 0.25], 1e-5, "speeds");
}

#[test]
fn a_pair_has_its_own_friction_until_it_is_taken_back() {
    let mut world = earth(2, 0.0, 0.5);
    let same = MaterialPair::new([MaterialId::DEFAULT; 2]);
    world.set_material_pair(same.friction(0.1)).unwrap();
    world.wall(floor());
    let disc = world.put(moving([0.0, 0.1, 0.0], 0.1, 20.0 * Vec3::X));
    world.run(0.5);
    assert_near(world.v(disc).x, 20.0 - 0.05 * G, 0.01, "paired");
    world.set_material_pair(same).unwrap();
    world.run(0.5);
    assert_near(world.v(disc).x, 20.0 - 0.3 * G, 0.03, "mixed");
    assert_refused(world.set_material_pair(same.restitution(1.5)), "restitution");
    assert_eq!(world.material_pairs().len(), 0);
}
