//! Obstacles that stand still.

use std::f32::consts::{PI, TAU};

use crate::support::*;

/// Every kind of shape, each with a surface at x = 1 that faces the origin.
pub fn walls_at_one(dimensions: usize) -> Vec<AnyShape> {
    let (min, max) = (flat(dimensions, [1.0, -1.0, -1.0]).into(), flat(dimensions, [1.2, 1.0, 1.0]).into());
    let outline = vec![[1.0, -1.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [3.0, 0.0, 0.0]];
    let (vertices, triangles) = grid_mesh(4, 4, |u, v| vec3(1.0, u - 0.5, v - 0.5));
    vec![
        plane(Vec3::X, -3.0 * Vec3::X),
        container(dimensions, Vec3::splat(-1e3), [1.0, 1.0, 1.0]),
        Shape::Bowl { center: [-99.0, 0.0, 0.0], radius: 100.0 },
        Shape::Segment { from: [1.0, -1.0, 0.0], to: [1.0, 2.0, 0.0], radius: 0.0 },
        Shape::Segment { from: [1.25, 0.0, 0.0], to: [4.0, 0.0, 0.0], radius: 0.25 },
        Shape::Polyline { points: outline.clone(), radius: 0.0 },
        Shape::Block { min, max },
        Shape::Peg { center: [1.5, 0.0, 0.0], radius: 0.5 },
        if dimensions == 2 { Shape::Polygon { points: outline } } else { Shape::Mesh { vertices, triangles } },
    ]
}

#[test]
fn every_shape_bounces_slow_and_fast_balls_alike() {
    for (dimensions, speed) in [(2, 2.0), (3, 2.0), (2, 500.0), (3, 500.0)] {
        for shape in walls_at_one(dimensions) {
            let mut world = space(dimensions, 0.5);
            world.wall(shape.clone());
            let id = world.put(moving(Vec3::ZERO, 0.02, speed * Vec3::X));
            world.run(if speed < 10.0 { 1.0 } else { 0.1 });
            let travel = speed * world.time() as f32;
            assert_close(world.v(id), -0.5 * speed * Vec3::X, 1e-3, (speed, &shape));
            assert_near(world.x(id).x, 0.98 - 0.5 * (travel - 0.98), 1e-3 * travel, (speed, &shape));
        }
    }
}

#[test]
fn every_shape_bears_a_resting_ball() {
    for dimensions in BOTH {
        for shape in walls_at_one(dimensions) {
            let mut world = earth(dimensions, 0.3, 0.3);
            world.set_gravity([G, 0.0, 0.0]).unwrap();
            let wall = world.wall(shape.clone());
            let id = world.put(ball(0.7 * Vec3::X, 0.1).mass(2.0));
            world.run(1.5);
            assert_near(world.x(id), 0.9 * Vec3::X, 2e-3, &shape);
            assert_close(world.obstacle_load(wall).unwrap().force, 2.0 * G * Vec3::X, 0.01, &shape);
        }
    }
}

#[test]
fn a_corner_deflects_along_the_line_to_the_centre() {
    for dimensions in BOTH {
        let (min, max) = (flat(dimensions, [0.0, -1.0, -1.0]).into(), flat(dimensions, [1.0, 0.0, 1.0]).into());
        for shape in [Shape::Block { min, max }, Shape::Segment { from: [0.0; 3], to: [1.0, -1.0, 0.0], radius: 0.0 }] {
            let mut world = space(dimensions, 1.0);
            world.wall(shape.clone());
            let id = world.put(moving([-1.0, 0.06, 0.0], 0.1, 3.0 * Vec3::X));
            world.run(1.0);
            assert_near(world.v(id), (3.0 * Vec3::X).reflect(vec3(-0.8, 0.6, 0.0)), 5e-3, &shape);
        }
    }
}

#[test]
fn seams_cause_no_bumps() {
    let points: Vec<_> = (-10..1000).map(|k| [0.013 * k as f32, 0.0, 0.0]).collect();
    let pieces = points.windows(2).map(|ends| Shape::Segment { from: ends[0], to: ends[1], radius: 0.0 });
    let outline = points.iter().copied().chain([[5.0, -1.0, 0.0]]).collect();
    let tile = |k: i32| Shape::Block { min: [0.3 * k as f32, -1.0, -9.0], max: [0.3 * (k + 1) as f32, 0.0, 9.0] };
    let (vertices, triangles) = grid_mesh(70, 70, |u, v| vec3(14.0 * u - 1.0, 0.0, 14.0 * v - 7.0));
    let floors = [
        (2, pieces.collect()),
        (2, vec![Shape::Polyline { points, radius: 0.0 }]),
        (2, vec![Shape::Polygon { points: outline }]),
        (3, (-1..50).map(tile).collect()),
        (3, vec![Shape::Mesh { vertices, triangles }]),
    ];
    for (case, (dimensions, shapes)) in floors.into_iter().enumerate() {
        for (velocity, friction) in [([6.0, 0.0, -2.3], 0.0), ([0.4, 0.0, 0.0], 0.0), ([3.0, 0.0, 3.0], 0.5)] {
            let (mut world, velocity) = (earth(dimensions, 0.8, friction), flat(dimensions, velocity));
            shapes.iter().for_each(|shape| _ = world.wall(shape.clone()));
            let rolling = Vec3::Y.cross(velocity) / 0.08;
            let id = world.put(moving(0.08 * Vec3::Y, 0.08, velocity).angular_velocity(rolling.into()));
            world.watch(2.0, |world| assert_below(world.x(id).y, 0.0801, (case, velocity)));
            assert_close(world.v(id), velocity, 2e-3, (case, velocity));
        }
    }
}

#[test]
fn a_ball_swings_in_a_bowl_like_a_pendulum() {
    for (dimensions, friction) in [(2, 0.0), (2, 0.5), (3, 0.0), (3, 0.5)] {
        let mut world = earth(dimensions, 0.3, friction);
        world.wall(Shape::Bowl { center: [0.0; 3], radius: 1.0 });
        let (id, mut track) = (world.put(ball(0.8 * vec3(0.1f32.sin(), -(0.1f32.cos()), 0.0), 0.2)), Vec::new());
        world.watch(10.0, |world| track.push((world.time(), world.x(id).x)));
        let sluggishness = if friction > 0.0 { 1.0 + inertia(dimensions) } else { 1.0 };
        assert_close(period(&track), TAU * (0.8 * sluggishness / G).sqrt(), 0.005, (dimensions, friction));
        assert_close(track[450..].iter().fold(0.0f32, |most, at| most.max(at.1)), 0.08, 0.03, (dimensions, friction));
    }
}

#[test]
fn a_ball_leaves_a_smooth_dome_at_two_thirds_of_its_height() {
    let mut world = earth(2, 0.0, 0.0);
    world.wall(Shape::Peg { center: [0.0; 3], radius: 2.9 });
    let id = world.put(moving(3.0 * Vec3::Y, 0.1, 0.1 * Vec3::X));
    world.run(3.0);
    assert_close(world.v(id).x, 2.0 / 3.0 * (2.0 * G).sqrt(), 0.005, "level speed");
}

#[test]
fn a_ball_runs_through_a_curve_of_many_pieces_with_its_energy() {
    let mut world = earth(2, 0.0, 0.0);
    let points = (0..=400).map(|k| (-glam::Vec2::from_angle(PI * k as f32 / 400.0)).extend(0.0).into()).collect();
    world.wall(Shape::Polyline { points, radius: 0.0 });
    let (id, mut highest) = (world.put(ball(0.9 * vec3(-0.8, -0.6, 0.0), 0.1)), -1.0f32);
    world.watch(1.3, |world| highest = highest.max(if world.x(id).x > 0.0 { world.x(id).y } else { -1.0 }));
    assert_near(highest, -0.54, 0.012, "height");
}

#[test]
fn a_ball_rests_in_a_narrow_wedge() {
    for dimensions in BOTH {
        let (mut world, angle) = (earth(dimensions, 0.5, 0.0), 0.1f32);
        [-1.0, 1.0]
            .into_iter()
            .for_each(|side| _ = world.wall(plane(Vec3::ZERO, [side * angle.cos(), angle.sin(), 0.0])));
        let id = world.put(ball([0.01, 2.0, 0.0], 0.1));
        world.run(5.0);
        assert_near(world.x(id).y, 0.1 / angle.sin(), 0.002 / angle.sin(), dimensions);
        assert_below(world.rms_speed(), 1e-3, dimensions);
    }
}

#[test]
fn a_thin_mesh_holds_a_storm_of_balls() {
    let mut world = earth(3, 0.9, 0.2);
    let sphere =
        |u: f32, v: f32| vec3((TAU * u).cos() * (PI * v).sin(), (PI * v).cos(), (TAU * u).sin() * (PI * v).sin());
    let (vertices, triangles) = grid_mesh(16, 8, sphere);
    world.wall(Shape::Mesh { vertices, triangles });
    let fill = Fill::new(Region::Ball { center: [0.0; 3], radius: 0.8 }, 1.0).radius([0.01, 0.08]);
    world.fill(fill.count(150).speed(40.0)).unwrap();
    world.watch(3.0, |world| {
        assert!(world.positions().iter().all(|&x| Vec3::from(x).length() < 1.0), "{}", world.time())
    });
}

#[test]
fn a_bullet_does_not_drive_resting_balls_through_a_thin_floor() {
    let rows = [(2, 0.0, 1), (3, 0.0, 3), (2, 0.5, 8), (3, 1.0, 6)];
    for (speed, (dimensions, e, resting)) in rows.into_iter().flat_map(|row| [(40.0, row), (400.0, row)]) {
        let mut world = earth(dimensions, e, 0.0);
        world.wall(Shape::Segment { from: [-9.0, 0.0, 0.0], to: [9.0, 0.0, 0.0], radius: 0.0 });
        (0..resting).for_each(|k| _ = world.put(ball((0.02 + 0.04 * k as f32) * Vec3::Y, 0.02).mass(1.0)));
        world.run(1.0);
        world.put(moving(3.0 * Vec3::Y, 0.02, -speed * Vec3::Y).mass(5.0));
        world.run(0.2);
        assert!(world.positions().iter().all(|x| x[1] > 0.0), "{e}, {resting}: {:?}", world.positions());
        // At ten radii a substep, the balls of a long row can squeeze past each other.
        assert!(
            speed > 100.0 && resting > 3 || world.positions().is_sorted_by_key(|x| x[1]),
            "{e}, {resting}: {:?}",
            world.positions()
        );
    }
}

#[test]
fn a_thin_floor_holds_a_deep_pile() {
    let mut world = earth(2, 0.3, 0.3);
    let points = vec![[0.0, 20.0, 0.0], [0.0, 1.0, 0.0], [0.5, 0.0, 0.0], [1.0, 1.0, 0.0], [1.0, 20.0, 0.0]];
    world.wall(Shape::Polyline { points, radius: 0.0 });
    world.fill(Fill::new(block(2, [0.0, 5.0, 0.0], [1.0, 20.0, 0.0]), 1.0).radius([0.02, 0.06]).count(400)).unwrap();
    world.run(6.0);
    assert!(world.positions().iter().all(|&[x, y, _]| (0.0..1.0).contains(&x) && y > 2.0 * (x - 0.5).abs()));
    assert_below(world.overlap(), 0.02, "overlap");
}

#[test]
fn a_ball_made_inside_a_solid_eases_out() {
    for shape in [
        floor(),
        Shape::Block { min: [-1.0; 3], max: [1.0, 0.0, 1.0] },
        Shape::Peg { center: [0.0, -5.0, 0.0], radius: 5.0 },
    ] {
        let mut world = earth(3, 0.5, 0.3);
        world.wall(shape.clone());
        let id = world.put(ball(-0.15 * Vec3::Y, 0.1));
        world.watch(3.0, |world| assert_below(world.x(id).y, 0.15, &shape));
        assert_near(world.x(id).y, 0.1, 0.002, &shape);
    }
}
