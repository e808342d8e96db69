//! A bad value is named, and changes nothing.

use crate::support::*;

#[test]
fn bad_balls_and_springs() {
    let mut world = space(2, 0.0);
    let good = ball(Vec3::ZERO, 0.1);
    for (bad, field) in [
        (ball([f32::NAN, 0.0, 0.0], 0.1), "position"),
        (ball(Vec3::Z, 0.1), "position"),
        (ball(Vec3::ZERO, -0.1), "radius"),
        (ball(Vec3::ZERO, 0.0), "radius"),
        (good.mass(0.0), "mass"),
        (good.velocity([f32::INFINITY, 0.0, 0.0]), "velocity"),
        (good.angular_velocity([1.0, 0.0, 0.0]), "angular_velocity"),
    ] {
        assert_refused(world.add_ball(bad), field);
    }
    let ends = [world.put(good), world.put(ball(Vec3::X, 0.1))];
    assert_eq!(ends, [BallId(0), BallId(1)]);
    let spring = Spring::new(ends, 1.0);
    for (bad, field) in [
        (Spring::new(ends, -1.0), "stiffness"),
        (Spring::new([ends[0]; 2], 1.0), "balls"),
        (Spring::tuned(ends, 0.0, 1.0), "frequency"),
        (spring.length(-1.0), "length"),
        (spring.damping(f32::NAN), "damping"),
        (spring.break_strain(0.0), "break_strain"),
        (spring.length(0.0).yield_strain(0.1), "yield_strain"),
    ] {
        assert_refused(world.add_spring(bad), field);
    }
    assert_eq!(world.springs().len(), 0);
}

#[test]
fn bad_worlds_and_obstacles() {
    let mut world = space(2, 0.0);
    assert_refused(AnyWorld::with_dimensions(4), "dimensions");
    assert_refused(World3::try_from(world.clone()), "dimensions");
    [1e-12, -1.0, f64::NAN, f64::INFINITY]
        .into_iter()
        .for_each(|seconds| assert_refused(world.step(seconds), "seconds"));
    assert_refused(world.set_gravity([f32::NAN; 3]), "gravity");
    assert_refused(world.set_air_drag(-1.0), "air_drag");
    assert_refused(world.set_settings(Settings::default().overlap(0.0)), "overlap");
    assert_refused(world.set_settings(Settings::default().substeps(0)), "substeps");
    assert_refused(world.add_material("rubber", Material::default().restitution(1.5)), "restitution");
    assert_refused(world.add_material("default", Material::default()), "name");
    assert_refused(world.add_obstacle(plane(Vec3::ZERO, Vec3::ZERO)), "normal");
    assert_refused(world.add_obstacle(container(2, Vec3::ONE, Vec3::ZERO)), "max");
    assert_refused(world.add_obstacle(Shape::Polyline { points: vec![[0.0; 3]], radius: 0.0 }), "points");
    assert_refused(world.add_emitter(Emitter::new([0.0; 3], 0.1, -1.0)), "rate");
    assert_eq!((world.frame(), world.obstacles().len(), world.materials().len()), (0, 0, 1));
}

#[test]
fn bad_soft_bodies() {
    let mut world = space(3, 0.0);
    let jelly = || Jelly::new(block(3, Vec3::ZERO, Vec3::ONE));
    for (bad, field) in [
        (jelly().spacing(0.0), "spacing"),
        (jelly().spacing(f32::NAN), "spacing"),
        (jelly().stiffness(-1.0), "stiffness"),
        (jelly().mass(0.0), "mass"),
        (jelly().drag(-1.0), "drag"),
        (jelly().damping(1.0).damping_ratio(1.0), "damping_ratio"),
        (jelly().break_strain(-0.1), "break_strain"),
        (jelly().velocity([f32::NAN; 3]), "velocity"),
        (jelly().pin(Pin::Edges), "pin"),
        (jelly().pin(Pin::Points(vec![[f32::NAN; 3]])), "pin"),
        (Jelly::new(block(3, Vec3::ONE, Vec3::ZERO)), "max"),
        (Jelly::new(block(3, Vec3::splat(1e6), Vec3::splat(1e6 + 1.0))), "spacing"),
    ] {
        assert_refused(world.add_jelly(bad), field);
    }
    assert_refused(world.add_rope(Rope::new([1.0; 3], [1.0; 3])), "to");
    assert_refused(world.add_rope(Rope::new([0.0; 3], [1.0; 3]).length(0.0)), "length");
    assert_refused(world.add_cloth(Cloth::new([0.0; 3], [0.0; 3], [1.0; 3])), "u");
    assert_refused(world.add_cloth(Cloth::new([0.0; 3], [2.0; 3], [1.0; 3])), "v");
    assert_refused(world.add_balloon(Balloon::new([0.0; 3], 0.0)), "radius");
    assert_refused(world.add_balloon(Balloon::new([0.0; 3], 1.0).pressure(-1.0)), "pressure");
    assert!(matches!(world.add_jelly(jelly().material(MaterialId(9))), Err(Error::UnknownId { .. })));
    assert_eq!((world.ball_ids().len(), world.springs().len(), world.bodies().len()), (0, 0, 0));
}

#[test]
fn soft_bodies_past_the_limits() {
    for (dimensions, spacing) in [(2, 1e-8), (3, 1e-8), (2, 1e-40), (3, 1e-40)] {
        let mut world = space(dimensions, 0.0);
        for result in [
            world.add_jelly(Jelly::new(block(dimensions, Vec3::ZERO, Vec3::ONE)).spacing(spacing)),
            world.add_rope(Rope::new([0.0; 3], Vec3::X.into()).spacing(spacing)),
            world.add_cloth(Cloth::new([0.0; 3], Vec3::X.into(), Vec3::Y.into()).spacing(spacing)),
            world.add_balloon(Balloon::new([0.0; 3], 1.0).spacing(spacing)),
        ] {
            assert_eq!(result, Err(Error::Limit { what: "balls", limit: limits::BALLS }));
        }
    }
}

#[test]
fn balls_too_unlike_each_other() {
    let mut world = space(2, 0.0);
    let [small, large] = [1e-3, 1e3].map(|radius| world.put(ball(Vec3::ZERO, radius)));
    world.put(point(Vec3::ZERO, 1.0));
    assert_refused(world.add_ball(ball(Vec3::ZERO, 9e-4)), "radius");
    assert_refused(world.add_ball(point(Vec3::ZERO, 1e15)), "mass");
    assert_refused(world.set_ball(large, ball(Vec3::ZERO, 2e3)), "radius");
    assert_refused(world.add_emitter(Emitter::new([0.0; 3], 1e-4, 1.0)), "radius");
    assert_refused(world.add_rope(Rope::new([0.0; 3], [1e-3, 0.0, 0.0])), "radius");
    let far = block(2, Vec3::splat(1e4), Vec3::splat(1e5));
    assert_refused(world.fill(Fill::new(far, 1.0).radius([10.0, 1500.0]).count(100)), "radius");
    assert_eq!(world.ball_ids().len(), 3);

    // What has been changed or removed no longer counts.
    world.set_ball(large, ball(Vec3::ZERO, 1.0)).unwrap();
    world.set_ball(small, ball(Vec3::ZERO, 1e4)).unwrap();
    world.remove_ball(small).unwrap();
    world.put(ball(Vec3::ZERO, 1e-5));
}
