use std::f32::consts::TAU;

use crate::support::*;

#[test]
fn a_rope_has_its_length_from_the_start() {
    for (dimensions, to, length) in
        [(2, Vec3::X, 1.0), (2, Vec3::X, 2.5), (3, skew(3), 1.2), (3, -Vec3::Y, 3.0), (2, Vec3::ZERO, 2.0)]
    {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.add_rope(Rope::new([0.0; 3], to.into()).length(length).spacing(0.1).mass(3.0)).unwrap();
        assert_eq!(world.springs().len(), (10.0 * length).round() as usize);
        world.springs().for_each(|(_, spring)| assert_close(spring.length.unwrap(), 0.1, 1e-4, (to, length)));
        assert_eq!([world.positions()[0], *world.positions().last().unwrap()], [[0.0; 3], to.into()]);
        assert_close(world.mass(), 3.0, 1e-5, length);
        assert_below(world.positions().iter().map(|x| x[1] - to.y / 2.0).sum::<f32>(), 1e-4, (to, length));
    }
}

#[test]
fn a_chain_hangs_as_a_catenary() {
    // y = cosh(x) from −1 to 1 is 2·sinh(1) long, and its level tension is the weight of a length of 1.
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.set_air_drag(4.0).unwrap();
        let (height, length) = (1f32.cosh(), 2.0 * 1f32.sinh());
        let rope = Rope::new([-1.0, height, 0.0], [1.0, height, 0.0]).length(length).spacing(length / 31.0);
        world.add_rope(rope.mass(32.0).stiffness(1e8).pin(Pin::Ends)).unwrap();
        world.run(5.0);
        world.positions().iter().for_each(|&[x, y, _]| assert_near(y, x.cosh(), 3e-3, (dimensions, x)));
        assert_close(world.spring_state(SpringId(15)).unwrap().force, G * 31.0 / length, 0.01, dimensions);
    }
}

#[test]
fn a_taut_string_sounds_its_fundamental() {
    let (mut world, mut track) = (space(3, 0.0), Vec::new());
    let rope = Rope::new([0.0; 3], [2.0, 0.0, 0.0]).length(1.6).spacing(0.08).stiffness(500.0).mass(21.0);
    let body = world.add_rope(rope.pin(Pin::Ends)).unwrap();
    for id in world.members(body) {
        world.apply_impulse(id, [0.0, 0.0, 0.01 * (TAU * world.x(id).x / 4.0).sin()]).unwrap();
    }
    world.watch(14.0, |world| track.push((world.time(), world.x(BallId(10)).z)));
    // A tension of 10 and a mass of 10 a length carry waves at a speed of 1.
    assert_close(period(&track), 4.0, 0.005, "period");
}

#[test]
fn a_chain_slides_over_a_smooth_peg_as_its_longer_end_pulls() {
    for (friction, slides) in [(0.0, true), (0.6, false)] {
        let mut world = earth(2, 0.0, friction);
        world.wall(Shape::Peg { center: [0.0; 3], radius: 0.3 });
        let body = world.add_rope(Rope::new([-1.6, 0.33, 0.0], [1.3, 0.33, 0.0]).spacing(0.06).drag(0.003)).unwrap();
        world.run(4.0);
        assert_eq!(world.body_state(body).unwrap().center[1] < -2.0, slides, "friction {friction}");
    }
}

#[test]
fn bending_springs_hold_a_rope_straighter() {
    let [chain, rod] = [0.0, 1.0].map(|bending| {
        let mut world = earth(2, 0.0, 0.0);
        world.set_air_drag(3.0).unwrap();
        let clamp = Pin::Points(vec![[0.0; 3], [0.1, 0.0, 0.0]]);
        let body = world
            .add_rope(Rope::new([0.0; 3], [0.6, 0.0, 0.0]).spacing(0.1).stiffness(1e3).bending(bending).pin(clamp))
            .unwrap();
        world.run(4.0);
        world.body_state(body).unwrap().center[0] - 0.1
    });
    assert_below(chain, 0.0, "a chain hangs straight down");
    assert_above(rod, 0.05, "a rope stands out");
}

#[test]
fn a_bridge_holds_small_balls_and_breaks_under_a_heavy_one() {
    let mut world = earth(2, 0.3, 0.3);
    let rope = Rope::new([0.0; 3], [2.0, 0.0, 0.0]).length(2.2).spacing(0.1).stiffness(400.0).break_strain(0.3);
    world.add_rope(rope.pin(Pin::Ends)).unwrap();
    world.wall(container(2, [0.0, -9.0, 0.0], [2.0, 9.0, 0.0]));
    let fill = Fill::new(block(2, [0.2, 0.3, 0.0], [1.8, 2.0, 0.0]), 1.0).radius([0.008, 0.04]);
    let grains = world.fill(fill.count(60).velocity([0.0, -3.0, 0.0])).unwrap();
    world.run(3.0);
    assert!(grains.iter().all(|&id| world.x(id).y > -0.7) && world.springs().len() == 22);
    let boulder = world.put(ball([1.0, 1.0, 0.0], 0.3).mass(5.0));
    world.run(2.0);
    assert_below(world.x(boulder).y, -5.0, "the boulder falls through");
    assert!(world.springs().len() < 22);
}

#[test]
fn a_yanked_rope_stays_in_its_box() {
    for (dimensions, stiffness) in [(2, 1e3), (3, 1e2), (3, 1e9)] {
        let mut world = space(dimensions, 0.0);
        world.wall(container(dimensions, -Vec3::ONE, Vec3::ONE));
        let rope = Rope::new([0.4, 0.9, 0.0], [0.9, 0.9, 0.0]).spacing(0.05).stiffness(stiffness);
        world.add_rope(rope.damping(0.0)).unwrap();
        world.set_ball(BallId(5), ball(flat(dimensions, [-0.9; 3]), 0.1).mass(1.0)).unwrap();
        world.watch(1.0, |world| {
            assert_below(world.depth_in_box(flat(dimensions, -Vec3::ONE), flat(dimensions, Vec3::ONE)), 0.6, stiffness)
        });
    }
}

#[test]
fn a_dropped_chain_piles_up_on_itself() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.4);
        world.wall(container(dimensions, [-0.2, 0.0, -0.2], [0.2, 9.0, 0.2]));
        world
            .add_rope(Rope::new([-0.1, 0.1, 0.0], flat(dimensions, [0.1, 4.0, 0.1]).into()).spacing(0.1).radius(0.045))
            .unwrap();
        world.run(6.0);
        assert_below(world.overlap(), 0.03, dimensions);
        assert_below(world.positions().iter().map(|x| x[1]).fold(0.0, f32::max), 2.0, dimensions);
    }
}
