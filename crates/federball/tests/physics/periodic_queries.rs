//! Searches and rays across the sides of a periodic box.

use crate::support::*;

fn cell(shear_offset: f64) -> AnyWorld {
    let mut world = space(2, 1.0);
    world.set_periodic(Some(Periodic::new([0.0; 3], [1.0, 1.0, 0.0]).shear_offset(shear_offset))).unwrap();
    world
}

#[test]
fn a_ray_goes_round_and_meets_copies() {
    // The shear, a ball's centre, the ray's origin and direction, and the distance and the point of the hit.
    for (offset, center, origin, direction, distance, point) in [
        (0.0, [0.3, 0.5], [0.6, 0.5], [1.0, 0.0], 0.6, [0.2, 0.5]),
        (0.0, [0.02, 0.5], [0.6, 0.5], [1.0, 0.0], 0.32, [0.92, 0.5]),
        (0.0, [0.3, 0.5], [-2.4, 7.5], [-1.0, 0.0], 0.2, [0.4, 0.5]),
        (0.3, [0.3, 0.5], [0.2, 0.5], [0.0, 1.0], 2.9, [0.3, 0.4]),
        (0.3, [0.3, 0.5], [0.7, 0.5], [0.0, -1.0], 1.9, [0.3, 0.6]),
    ] {
        let (mut world, lift) = (cell(offset), |[x, y]: [f32; 2]| [x, y, 0.0]);
        let id = world.put(ball(lift(center), 0.0999));
        let hit = world.raycast(lift(origin), lift(direction), f32::INFINITY).unwrap();
        assert_eq!(hit.collider, Collider::Ball(id));
        assert_near(hit.distance, distance, 1e-3, origin);
        assert_near(Vec3::from(hit.point), lift(point), 1e-3, origin);
        assert_eq!(world.raycast(lift(origin), lift(direction), distance - 0.01), None);
    }
}

#[test]
fn a_ray_goes_round_to_an_obstacle_or_ends_with_nothing() {
    let mut world = cell(0.0);
    let peg = world.wall(Shape::Peg { center: [0.3, 0.5, 0.0], radius: 0.1 });
    let hit = world.raycast([0.6, 0.5, 0.0], [1.0, 0.0, 0.0], 5.0).unwrap();
    assert_eq!(hit.collider, Collider::Obstacle(peg));
    assert_near(hit.distance, 0.6, 1e-4, "peg");
    assert_eq!(world.raycast([0.6, 0.9, 0.0], [1.0, 0.0, 0.0], f32::INFINITY), None);
}

#[test]
fn a_box_over_a_side_finds_the_balls_beyond_it() {
    let mut world = cell(0.3);
    let [left, _, low] = [[0.05, 0.5, 0.0], [0.5, 0.5, 0.0], [0.4, 0.05, 0.0]].map(|at| world.put(ball(at, 0.02)));
    assert_eq!(world.balls_in([0.9, 0.4, 0.0], [1.1, 0.6, 0.0]), [left]);
    assert_eq!(world.balls_in([0.65, 0.9, 0.0], [0.75, 1.1, 0.0]), [low]);
    assert_eq!(world.balls_in([f32::NEG_INFINITY; 3], [f32::INFINITY; 3]).len(), 3);
}
