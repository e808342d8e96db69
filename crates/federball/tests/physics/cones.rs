//! Cylinders and cones, solid and hollow.

use std::f32::consts::TAU;

use crate::support::*;

fn cone(from: Vec3, to: Vec3, radius: [f32; 2], hollow: bool) -> AnyShape {
    Shape::Cone { from: from.into(), to: to.into(), radius, hollow }
}

fn cylinder(from: Vec3, to: Vec3, radius: f32, hollow: bool) -> AnyShape {
    Shape::Cylinder { from: from.into(), to: to.into(), radius, hollow }
}

#[test]
fn a_ball_plugs_a_funnel_where_it_touches_all_round() {
    for start in [vec3(0.0, 1.2, 0.0), vec3(0.25, 1.5, 0.1)] {
        let mut world = earth(3, 0.2, 0.0);
        world.set_air_drag(2.0).unwrap();
        // Its side leans by 30° and would meet the axis at the origin.
        let funnel = world.wall(cone(0.1 * Vec3::Y, 2.0 * Vec3::Y, [0.1, 2.0].map(|y| y / 3f32.sqrt()), true));
        let id = world.put(ball(start, 0.3));
        world.run(8.0);
        assert_near(world.x(id), [0.0, 0.6, 0.0], 0.02 * 0.6, start);
        assert_near(world.v(id), Vec3::ZERO, 1e-3, start);
        assert_close(-world.obstacle_load(funnel).unwrap().force[1], G * world.mass(), 0.01, start);
    }
}

#[test]
fn a_ball_keeps_its_orbit_in_a_funnel_and_its_speed_in_a_tube() {
    let mut world = earth(3, 0.0, 0.0);
    world.wall(cone(Vec3::ZERO, 2.0 * Vec3::Y, [0.0, 2.0], true));
    // At 45°, `v² = g·ρ`.
    let height = 1.0 + 0.05 * 2f32.sqrt();
    let id = world.put(moving([1.0, height, 0.0], 0.05, G.sqrt() * Vec3::Z));
    world.watch(10.0, |world| assert_near(world.x(id).y, height, 0.002, "funnel"));

    let (mut world, axis) = (space(3, 0.0), skew(3));
    let (out, along) = axis.any_orthonormal_pair();
    world.wall(cylinder(-axis, 9.0 * axis, 1.0, true));
    let id = world.put(moving(0.9 * out, 0.1, 5.0 * along + axis));
    world.run(5.0);
    assert_close(world.v(id).reject_from(axis).length(), 5.0, 0.01, "around");
    assert_near(world.v(id).dot(axis), 1.0, 1e-3, "along");
    assert_near(world.x(id).reject_from(axis).length(), 0.9, 0.003, "tube");
}

#[test]
fn a_ball_rolls_to_and_fro_in_a_tube_that_may_turn() {
    for turning in [0.0, 3.0] {
        let mut world = earth(3, 0.0, 1.0);
        world.wall(Obstacle::new(cylinder(-Vec3::Z, Vec3::Z, 1.0, true)).angular_velocity([0.0, 0.0, turning]));
        let start = 0.9 * vec3(0.1f32.sin(), -0.1f32.cos(), 0.0);
        let id = world.put(ball(start, 0.1).angular_velocity([0.0, 0.0, 10.0 * turning]));
        let mut track = Vec::new();
        world.watch(10.0, |world| track.push((world.time(), world.x(id).x)));
        assert_close(period(&track), TAU * (1.4 * 0.9 / G).sqrt(), 0.005, turning);
        assert_close(track[450..].iter().map(|point| point.1).fold(0.0, f32::max), start.x, 0.03, turning);
    }
}

#[test]
fn an_elastic_ball_keeps_its_angular_momentum_about_the_axis_at_any_speed() {
    for speed in [3.0, 300.0] {
        let mut world = space(3, 1.0);
        world.wall(cone(Vec3::ZERO, Vec3::Y, [1.0, 0.6], true));
        world.wall(floor());
        world.wall(plane(Vec3::Y, -Vec3::Y));
        let id = world.put(moving([0.3, 0.4, 0.1], 0.05, speed * vec3(0.48, 0.6, 0.64)));
        let before = world.angular_momentum()[1];
        world.watch(2.0, |world| assert_below(world.x(id).with_y(0.0).length(), 1.0 - 0.4 * world.x(id).y, speed));
        assert_close(world.angular_momentum()[1], before, 2e-3, speed);
        assert_close(world.v(id).length(), speed, 1e-3, speed);
    }
}

#[test]
fn balls_and_rays_meet_the_side_the_ends_and_the_rims() {
    let slant = vec3(1.0, 1.0, 0.0).normalize();
    // Whether it is hollow, a point of the surface, and the normal there.
    for (hollow, point, normal) in [
        (false, vec3(1.5, 0.5, 0.0), slant),
        (false, vec3(0.3, 1.0, 0.4), Vec3::Y),
        (false, vec3(1.5, 0.0, 0.4), -Vec3::Y),
        (true, vec3(1.5, 0.5, 0.0), slant),
        (true, vec3(0.0, 0.5, 1.5), vec3(0.0, -1.0, -1.0).normalize()),
        (false, vec3(0.0, 0.0, 2.0), vec3(0.0, -0.6, 0.8)),
        (true, vec3(1.0, 1.0, 0.0), vec3(-0.6, 0.8, 0.0)),
    ] {
        let (mut world, case) = (space(3, 1.0), (hollow, point));
        world.wall(cone(Vec3::ZERO, Vec3::Y, [2.0, 1.0], hollow));
        let way = 0.2 * normal.any_orthonormal_vector() - normal;
        if ![1.0, 2.0].contains(&point.with_y(0.0).length()) {
            let hit = world.raycast((point - 0.4 * way).into(), way.into(), f32::INFINITY).unwrap();
            assert_near(Vec3::from(hit.point), point, 1e-4, case);
            assert_near(Vec3::from(hit.normal), normal, 1e-3, case);
        }
        let id = world.put(moving(point + 0.1 * normal - 0.3 * way, 0.1, way));
        world.run(0.5);
        assert_near(world.v(id), way + 2.0 * normal, 0.01, case);
    }
    let mut world = space(3, 1.0);
    world.wall(cylinder(Vec3::ZERO, Vec3::Y, 1.0, true));
    assert_eq!(world.raycast([0.2, -1.0, 0.0], [0.1, 1.0, 0.0], f32::INFINITY), None);
}

#[test]
fn their_inertia_is_that_of_the_tables() {
    let (low, high) = (Vec3::ZERO, 2.0 * Vec3::Z);
    for (shape, axis, gyration) in [
        (cylinder(low, high, 1.0, false), Vec3::Z, 0.5),
        (cylinder(low, high, 1.0, true), Vec3::Z, 1.0),
        (cone(low, high, [1.0, 0.0], false), Vec3::Z, 0.3),
        (cylinder(low, high, 1.0, false), Vec3::X, 0.25 + 4.0 / 12.0),
    ] {
        let mut world = space(3, 0.0);
        let id = world.wall(Obstacle::new(shape).mass(1.0).hinge(Joint::new().axis(axis.into()).force(1.0)));
        world.run(0.5);
        assert_close(
            Vec3::from(world.obstacle(id).unwrap().angular_velocity).dot(axis),
            0.5 / gyration,
            1e-3,
            gyration,
        );
    }
}

#[test]
fn grains_that_fill_a_funnel_leave_by_its_outlet_alone() {
    let (mut world, ends, radius) = (earth(3, 0.3, 0.3), [Vec3::ZERO, Vec3::Y], [0.2, 0.5]);
    world.wall(cone(ends[0], ends[1], radius, true));
    let count = world.fill(Fill::new(Region::Cone { ends: ends.map(Vec3::into), radius }, 0.04)).unwrap().len();
    // Loose rows give each ball a cube of 1.05 diameters, within the cone that is a radius smaller all round.
    assert_close(count as f32, std::f32::consts::PI * 0.093 / 0.084f32.powi(3), 0.1, "count");
    let sink = world.add_sink(Sink::new([-0.25, -0.2, -0.25], [0.25, -0.05, 0.25])).unwrap();
    world.run(5.0);
    assert_eq!(world.sink_flow(sink).unwrap().balls as usize, count);
}

#[test]
fn those_that_have_no_form_are_refused() {
    assert_refused(space(2, 0.0).add_obstacle(cylinder(Vec3::ZERO, Vec3::X, 1.0, true)), "cylinder");
    assert_refused(space(3, 0.0).add_obstacle(cylinder(Vec3::X, Vec3::X, 1.0, true)), "to");
    for radius in [[0.0, 0.0], [-1.0, 1.0], [1.0, f32::NAN]] {
        assert_refused(space(3, 0.0).add_obstacle(cone(Vec3::ZERO, Vec3::X, radius, false)), "radius");
    }
}
