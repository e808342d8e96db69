//! Ropes as beams, and sheets as plates.

use std::f32::consts::TAU;

use crate::support::*;

/// From x = −0.05 to 1, clamped by its first two balls. It weighs 1 a length, and its last ball stands for half a link more.
fn cantilever(bending_stiffness: f32) -> Rope<AnyDim> {
    let clamp = Pin::Points(vec![[-0.05, 0.0, 0.0], [0.0; 3]]);
    let rope = Rope::new([-0.05, 0.0, 0.0], [1.0, 0.0, 0.0]).spacing(0.05).mass(1.1).stiffness(1e9);
    rope.bending_stiffness(bending_stiffness).pin(clamp)
}

/// The sag at `x` of a beam of length `l` and weight `w` a length, from a clamp at 0.
fn sag(x: f32, l: f32, w: f32, stiffness: f32) -> f32 {
    w * x * x * (6.0 * l * l - 4.0 * l * x + x * x) / (24.0 * stiffness)
}

#[test]
fn a_rope_sags_as_a_beam() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.set_gravity([0.0, -0.2, 0.0]).unwrap();
        world.set_air_drag(7.0).unwrap();
        world.add_rope(cantilever(1.0)).unwrap();
        world.run(4.0);
        // The clamp acts between its two balls.
        assert_close(world.x(BallId(21)).y, -sag(1.025, 1.05, 0.2, 1.0), 0.02, dimensions);
        assert_close(world.energy().elastic, 0.2 * 0.2 * 1.05f32.powi(5) / 40.0, 0.03, dimensions);
    }
}

#[test]
fn a_clamped_rope_rings_at_the_frequency_of_a_beam() {
    let (mut world, mut track) = (space(2, 0.0), Vec::new());
    let body = world.add_rope(cantilever(2.0)).unwrap();
    for id in world.members(body) {
        world.apply_impulse(id, [0.0, 0.01 * sag(world.x(id).x.max(0.0), 1.05, 1.0, 1.0), 0.0]).unwrap();
    }
    world.watch(8.0, |world| track.push((world.time(), world.x(BallId(21)).y)));
    assert_close(period(&track), TAU * 1.05 * 1.05 / (3.516 * 2f32.sqrt()), 0.02, "period");
}

#[test]
fn a_sheet_sags_as_a_plate() {
    let mut world = earth(3, 0.0, 0.0);
    world.set_gravity([0.0, -0.2, 0.0]).unwrap();
    world.set_air_drag(7.0).unwrap();
    let clamp = [-0.1, 0.0].into_iter().flat_map(|x| (0..7).map(move |row| [x, 0.0, 0.1 * row as f32]));
    let sheet = Cloth::new([-0.1, 0.0, 0.0], [1.1, 0.0, 0.0], [0.0, 0.0, 0.6]).spacing(0.1).mass(0.72).stiffness(3e3);
    world.add_cloth(sheet.bending(0.0).bending_stiffness(1.0).pin(Pin::Points(clamp.collect()))).unwrap();
    world.run(4.0);
    // The squares also fold along their diagonals, which makes a grid a little softer than a plate.
    assert_close(world.x(BallId(47)).y, -sag(1.05, 1.1, 0.2, 1.0), 0.2, "sag");
}

#[test]
fn bending_keeps_the_momenta_and_adds_no_energy_at_any_stiffness() {
    for (is_rope, stiffness) in [(true, 1e-3), (true, 1e6), (false, 1e-3), (false, 1e6)] {
        let mut world = space(3, 0.0);
        let [from, u, v] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 0.5]];
        if is_rope {
            world.add_rope(Rope::new(from, u).spacing(0.1).mass(1.0).bending_stiffness(stiffness)).unwrap();
        } else {
            world.add_cloth(Cloth::new(from, u, v).spacing(0.1).mass(1.0).bending_stiffness(stiffness)).unwrap();
        }
        world.apply_impulse(BallId(3), [0.0, 0.1, 0.03]).unwrap();
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().kinetic);
        world.watch(1.0, |world| assert_below(world.energy().kinetic, energy, (is_rope, stiffness)));
        assert_close(world.momentum(), momentum, 1e-3, (is_rope, stiffness));
        assert_close(world.angular_momentum(), turning, 2e-3, (is_rope, stiffness));
        assert_eq!(world.report().softened_springs > 0, stiffness > 1.0);
    }
}

#[test]
fn a_cut_rope_no_longer_resists_bending_there() {
    let mut world = earth(2, 0.0, 0.0);
    world.add_rope(cantilever(1.0)).unwrap();
    assert_eq!(world.cut([0.52, -1.0, 0.0], [0.52, 1.0, 0.0], 0.0).unwrap(), 1);
    world.run(0.5);
    assert_close(world.v(BallId(21)).y, -0.5 * G, 0.05, "it falls freely");
}
