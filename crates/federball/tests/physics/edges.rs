//! What is thin does not slip between the balls of a soft body.

use crate::support::*;

/// A level sheet of mass 1 at y = 1.1, about the y axis, with a spacing of 0.08.
fn towel(world: &mut AnyWorld) -> BodyId {
    world.set_air_drag(3.0).unwrap();
    world.add_cloth(Cloth::new([-0.6, 1.1, -0.32], [1.2, 0.0, 0.0], [0.0, 0.0, 0.64]).spacing(0.08).mass(1.0)).unwrap()
}

fn thin_rope(from: [f32; 3], to: [f32; 3]) -> Rope<AnyDim> {
    Rope::new(from, to).spacing(0.1).radius(0.003).mass(0.05)
}

fn height(world: &AnyWorld, body: BodyId) -> f32 {
    world.body_state(body).unwrap().center[1]
}

#[test]
fn a_thin_rail_or_blade_carries_the_weight_of_a_towel() {
    let [from, to] = [[0.0, 1.0, -1.0], [0.0, 1.0, 1.0]];
    for shape in [
        Shape::Segment { from, to, radius: 0.005 },
        Shape::Segment { from, to, radius: 0.0 },
        Shape::Block { min: [-0.002, 0.8, -1.0], max: [0.002, 1.0, 1.0] },
        Shape::Mesh { vertices: vec![from, to, [0.0, 0.5, 0.0]], triangles: vec![[0, 1, 2]] },
    ] {
        let mut world = earth(3, 0.0, 0.5);
        let (rail, body) = (world.wall(shape.clone()), towel(&mut world));
        world.run(3.0);
        assert_near(height(&world, body), 0.72, 0.06, &shape);
        assert_near(world.obstacle_load(rail).unwrap().force, -G * Vec3::Y, 0.05 * G, &shape);
        assert_close(world.contacts().iter().map(|contact| contact.force[1]).sum::<f32>(), G, 0.1, &shape);
    }
}

#[test]
fn a_towel_sleeps_on_a_rail_and_falls_when_that_is_gone() {
    let mut world = earth(3, 0.0, 0.5);
    world.configure(|settings| settings.sleep(true));
    let rail = world.wall(Shape::Segment { from: [0.0, 1.0, -1.0], to: [0.0, 1.0, 1.0], radius: 0.001 });
    let body = towel(&mut world);
    world.run(10.0);
    assert_eq!(world.report().sleeping, world.ball_ids().len());
    assert_close(world.obstacle_load(rail).unwrap().force[1], -G, 0.02, "the load of a sleeper");
    world.remove_obstacle(rail).unwrap();
    world.run(1.0);
    assert_below(height(&world, body), 0.0, "it falls");
}

#[test]
fn a_moving_pin_drags_a_thin_rope_along() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        world.set_air_drag(5.0).unwrap();
        let body = world.add_rope(thin_rope([-0.55, 0.0, 0.0], [0.55, 0.0, 0.0])).unwrap();
        let [from, to] = [-1.0, 1.0].map(|z| flat(dimensions, [0.0, -0.1, z]).into());
        let pin = if dimensions == 2 {
            Shape::Peg { center: from, radius: 0.002 }
        } else {
            Shape::Segment { from, to, radius: 0.002 }
        };
        world.wall(Obstacle::new(pin).velocity([0.0, 1.0, 0.0]));
        world.run(2.0);
        assert_near(height(&world, body), 1.9 - 0.275, 0.1, dimensions);
    }
}

#[test]
fn a_thin_rope_hangs_on_another() {
    for stiffness in [1e3, 1e12] {
        let mut world = earth(3, 0.0, 0.8);
        world.set_air_drag(3.0).unwrap();
        world.add_rope(thin_rope([-0.55, 1.0, 0.0], [0.55, 1.0, 0.0]).stiffness(stiffness).pin(Pin::Ends)).unwrap();
        let body = world.add_rope(thin_rope([0.0, 1.05, -0.45], [0.0, 1.05, 0.45]).stiffness(stiffness)).unwrap();
        world.run(3.0);
        // Its middle link lies across, and four hang on each side. A load `W` sags a string by `l/2·∛(W/EA)`.
        let sag = 0.55 * (0.06 * G / (0.1 * stiffness)).cbrt();
        assert_near(height(&world, body), 1.0 - 0.2 - sag, 0.02, stiffness);
    }
}

#[test]
fn thin_ropes_that_collide_keep_their_momenta() {
    let mut world = space(3, 0.0);
    let struck = world.add_rope(thin_rope([-0.55, 0.0, 0.0], [0.45, 0.0, 0.0])).unwrap();
    world.add_rope(thin_rope([0.0, 0.2, -0.45], [0.0, 0.2, 0.35]).velocity([0.0, -6.0, 0.0])).unwrap();
    let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
    world.watch(0.3, |world| assert_below(world.energy().total(), 1.001 * energy, world.frame()));
    assert_close(world.momentum(), momentum, 1e-4, "momentum");
    assert_near(world.angular_momentum(), turning, 1e-3, "angular momentum");
    assert_below(world.body_state(struck).unwrap().velocity[1], -1.0, "it is struck");
}

#[test]
fn a_small_ball_does_not_pass_between_the_balls_of_a_rope() {
    let mut world = space(3, 0.0);
    world.add_rope(thin_rope([-0.55, 0.0, 0.0], [0.55, 0.0, 0.0]).stiffness(1e3).pin(Pin::Ends)).unwrap();
    let shot = world.put(moving([0.0, 0.2, 0.0], 0.01, -3.0 * Vec3::Y).mass(0.01));
    world.run(1.0);
    assert_above(world.x(shot).y, -0.05, "it is stopped");
}

#[test]
fn a_pressed_jelly_gives_way_and_does_not_jam() {
    let mut world = space(2, 0.0);
    world.wall(floor());
    world.add_jelly(Jelly::new(Region::Ball { center: [0.0, 0.5, 0.0], radius: 0.4 }).stiffness(100.0)).unwrap();
    let press = world.wall(Obstacle::new(plane(Vec3::Y, -Vec3::Y)).velocity([0.0, -0.325, 0.0]));
    world.watch(2.0, |world| {
        assert_below(world.report().substeps, 40, world.frame());
        // Even squeezed to nothing, a row of 20 springs pushes with no more.
        assert_below(world.obstacle_load(press).unwrap().force[1], 20.0 * 100.0 * 0.1, world.frame());
    });
}
