//! The textbook method follows its formulas to the letter, flaws included.

use crate::stiff_springs::chain;
use crate::support::*;

fn textbook(mut world: AnyWorld) -> AnyWorld {
    world.configure(|settings| settings.method(Method::Textbook));
    world
}

#[test]
fn positions_move_with_the_old_velocity() {
    for (dimensions, substeps) in [(2, 1), (3, 4)] {
        let mut world = textbook(earth(dimensions, 0.0, 0.0));
        world.configure(|settings| settings.substeps(substeps));
        let id = world.put(moving(Vec3::ZERO, 0.1, 2.0 * Vec3::X));
        world.run(1.0);
        assert_near(world.x(id), [2.0, -0.5 * G * (1.0 - 1.0 / (60 * substeps) as f32), 0.0], 1e-4, substeps);
        assert_near(world.v(id), [2.0, -G, 0.0], 1e-4, substeps);
    }
}

#[test]
fn a_spring_gains_energy_by_a_fixed_factor_each_step() {
    let mut world = textbook(space(2, 0.0));
    let ends = [world.put(point(Vec3::ZERO, 1.0).pinned(true)), world.put(point(1.1 * Vec3::X, 2.0))];
    world.join(Spring::new(ends, 72.0).length(1.0));
    let energy = world.energy().total();
    world.run(1.0);
    assert_close(world.energy().total(), energy * 1.01f64.powi(60), 1e-4, "energy");
}

#[test]
fn momentum_is_mirrored_in_the_frame_of_the_centre_of_mass() {
    for (dimensions, e) in [(2, 1.0), (3, 0.5)] {
        let mut world = textbook(space(dimensions, e));
        let ids = [(0.0, 1.0, 9.0), (0.53, 0.0, 1.0)]
            .map(|(x, v, mass)| world.put(moving(x * Vec3::X, 0.1, v * Vec3::X).mass(mass)));
        world.run(1.0);
        assert_near(world.v(ids[0]), (0.9 - 0.1 * e) * Vec3::X, 1e-5, e);
        assert_near(world.v(ids[1]), (0.9 + 0.9 * e) * Vec3::X, 1e-5, e);
    }
}

#[test]
fn a_new_overlap_is_mirrored_even_if_it_is_parting_and_only_once() {
    let mut world = textbook(space(2, 1.0));
    let ids = [-1.0, 1.0].map(|side| world.put(moving(0.5 * side * Vec3::X, 1.0, 0.1 * side * Vec3::X)));
    world.watch(1.0, |world| assert_near(world.v(ids[1]), -0.1 * Vec3::X, 1e-6, world.time()));
}

#[test]
fn three_balls_at_once_depend_on_their_order() {
    let [first, second] = [1.0, -1.0].map(|side| {
        let mut world = textbook(space(2, 1.0));
        let striker = world.put(moving(-0.5 * Vec3::X, 0.1, Vec3::X));
        [side, -side].into_iter().for_each(|side| _ = world.put(ball(0.101 * side * Vec3::Y, 0.1)));
        world.run(1.0);
        world.v(striker).y
    });
    assert_above(first.abs(), 0.1, "sideways");
    assert_near(first, -second, 1e-5, "mirrored");
}

#[test]
fn a_wall_puts_a_ball_back_and_has_no_friction_and_a_bullet_tunnels() {
    let mut world = textbook(earth(2, 0.5, 1.0));
    world.set_gravity([0.0; 3]).unwrap();
    world.wall(Shape::Segment { from: [-9.0, 0.0, 0.0], to: [9.0, 0.0, 0.0], radius: 0.0 });
    let slow = world.put(moving(0.11 * Vec3::Y, 0.1, [3.0, -3.0, 0.0]));
    let bullet = world.put(moving([5.0, 1.0, 0.0], 0.1, -120.0 * Vec3::Y));
    world.step(FRAME).unwrap();
    assert_near(world.x(slow), [0.05, 0.1, 0.0], 1e-6, "place");
    assert_near(world.v(slow), [3.0, 1.5, 0.0], 1e-6, "velocity");
    assert_near(world.x(bullet).y, -1.0, 1e-5, "bullet");
}

#[test]
fn a_pile_sinks_into_itself_and_the_robust_method_raises_it_again() {
    let pit = Pit::new(2, 300);
    let mut world = textbook(pit.build());
    world.run(6.0);
    assert_above(world.overlap(), 0.5, "textbook");
    world.configure(|settings| settings.method(Method::Robust));
    world.run(12.0);
    assert_below(pit.overlap(&world), 0.02, "robust");
}

#[test]
fn every_spring_term_gives_its_force() {
    let mut world = textbook(space(3, 0.0));
    let id = world.put(point(Vec3::ZERO, 2.0).velocity([1.0, 0.0, 4.0]));
    let [left, above] = [-2.0 * Vec3::X, 0.5 * Vec3::Y].map(|at| world.put(point(at, 1.0).pinned(true)));
    world.join(Spring::new([left, id], 10.0).length(1.0).damping(3.0).stabilization(0.25));
    world.join(Spring::new([id, above], 8.0).length(1.0).law(Law::Quadratic).drag(0.5).stabilization(4.0));
    world.step(FRAME).unwrap();
    // Stabilization takes all of the first spring's pull, and a quarter of the second's push.
    let force = vec3(-3.0 - 0.5, -2.0 * 0.75, -2.0);
    assert_near((world.v(id) - vec3(1.0, 0.0, 4.0)) * 120.0, force, 1e-3, "force");
}

#[test]
fn a_stiff_chain_diverges_with_an_error_and_stays_finite() {
    let mut world = textbook(earth(2, 0.0, 0.0));
    chain(&mut world, Vec3::X, 8, 1.0, |ends| Spring::new(ends, 1e8));
    let error = (0..600).find_map(|_| world.step(FRAME).err());
    assert!(matches!(error, Some(Error::Diverged { frame, .. }) if frame == world.frame() + 1), "{error:?}");
    assert!(world.positions().iter().chain(world.velocities()).flatten().all(|part| part.is_finite()));
}
