use crate::obstacles::walls_at_one;
use crate::support::*;

#[test]
fn points_and_regions_find_the_balls_where_they_are_now() {
    let mut world = space(3, 0.0);
    let [small, large] = [(0.0, 0.1), (1.0, 0.5)].map(|(x, radius)| world.put(moving(x * Vec3::X, radius, Vec3::Y)));
    world.run(2.0);
    assert_eq!([0.0, 0.3, 0.6].map(|x| world.ball_at([x, 2.0, 0.05])), [Some(small), None, Some(large)]);
    assert_eq!(world.balls_near([0.3, 2.0, 0.0], 0.19), []);
    assert_eq!(world.balls_near([0.3, 2.0, 0.0], 0.21), [small, large]);
    assert_eq!(world.balls_in([0.05, 1.0, -1.0], [2.0, 3.0, 1.0]), [large]);
}

#[test]
fn a_ray_meets_the_first_ball() {
    let mut world = space(2, 0.0);
    let [_, near] = [5.0, 3.0].map(|x| world.put(ball(x * Vec3::X, 0.5)));
    let cast = |y, reach| world.raycast([0.0, y, 0.0], [2.0, 0.0, 0.0], reach);
    let hit = cast(0.3, f32::INFINITY).unwrap();
    assert_eq!(hit.collider, Collider::Ball(near));
    assert_near(hit.distance, 2.6, 1e-5, "distance");
    assert_near(hit.point, [2.6, 0.3, 0.0], 1e-5, "point");
    assert_near(hit.normal, [-0.8, 0.6, 0.0], 1e-5, "normal");
    assert_eq!((cast(0.3, 2.5), cast(0.51, 9.0)), (None, None));
}

#[test]
fn rays_and_points_meet_every_shape_where_it_has_moved_to() {
    for dimensions in BOTH {
        for shape in walls_at_one(dimensions) {
            let mut world = space(dimensions, 0.0);
            let id = world.wall(Obstacle::new(shape.clone()).velocity([0.5, 0.0, 0.0]));
            world.run(1.0);
            assert_eq!(
                [0.05, 0.15].map(|reach| world.obstacle_at([1.4, 0.0, 0.0], reach)),
                [None, Some(id)],
                "{shape:?}"
            );
            let hit = world.raycast([0.0; 3], [1.0, 0.0, 0.0], 10.0).unwrap_or_else(|| panic!("{shape:?} is missed"));
            assert_eq!(hit.collider, Collider::Obstacle(id));
            assert_near(hit.distance, 1.5, 1e-3, &shape);
            assert_near(hit.normal, -Vec3::X, 1e-3, &shape);
        }
    }
}

#[test]
fn a_turned_container_is_found_out_to_its_corners() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let turned = Obstacle::new(container(dimensions, -Vec3::ONE, Vec3::ONE));
        let id = world.wall(turned.rotation([0.0, 0.0, std::f32::consts::FRAC_PI_4]));
        assert_eq!([1.4, 1.5].map(|x| world.obstacle_at([x, 0.0, 0.0], 0.02)), [Some(id), None]);
        let hit = world.raycast([1.2, 5.0, 0.0], [0.0, -1.0, 0.0], 9.0).unwrap();
        assert_near(hit.point, [1.2, 1.2 - 2f32.sqrt(), 0.0], 1e-4, dimensions);
    }
}

#[test]
fn threads_can_share_a_world_for_queries() {
    let mut world = World2::new();
    let ids = world.fill(Fill::new(Region::Block { min: [0.0; 2], max: [4.0; 2] }, 0.05)).unwrap();
    let find_all = || assert!(ids.iter().zip(world.positions()).all(|(&id, &x)| world.ball_at(x) == Some(id)));
    std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(find_all)));
}
