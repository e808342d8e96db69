use std::f32::consts::PI;

use crate::support::*;

const ARRANGEMENTS: [Arrangement; 3] = [Arrangement::Loose, Arrangement::Packed, Arrangement::Random];

fn cube(dimensions: usize) -> Region<AnyDim> {
    block(dimensions, Vec3::ZERO, Vec3::ONE)
}

#[test]
fn balls_lie_apart_and_inside_the_region() {
    for (dimensions, arrangement) in BOTH.into_iter().flat_map(|dimensions| ARRANGEMENTS.map(|one| (dimensions, one))) {
        let fill = |region| Fill::new(region, 1.0).radius([0.04, 0.06]).arrangement(arrangement);
        let (mut square, mut round) = (space(dimensions, 0.0), space(dimensions, 0.0));
        square.fill(fill(cube(dimensions))).unwrap();
        round.fill(fill(Region::Ball { center: [3.0, 0.0, 0.0], radius: 0.6 })).unwrap();
        let case = (dimensions, arrangement);
        assert_below(square.depth_in_box(Vec3::ZERO, flat(dimensions, Vec3::ONE)), 2e-3, case);
        assert!(round.all().iter().all(|ball| Vec3::from(ball.position).distance(3.0 * Vec3::X) + ball.radius < 0.601));
        for world in [square, round] {
            assert_above(world.ball_ids().len(), if dimensions == 2 { 45 } else { 250 }, case);
            assert_below(world.overlap(), 1e-4, case);
            assert!(world.radii().iter().all(|radius| (0.04..=0.06).contains(radius)));
        }
    }
}

#[test]
fn a_count_fills_from_the_bottom() {
    let mut world = space(2, 0.0);
    let ids = world.fill(Fill::new(block(2, Vec3::ZERO, [1.0, 1e9, 0.0]), 0.04).spacing(0.1).count(35)).unwrap();
    assert_eq!(ids, world.ball_ids());
    assert_eq!(ids.len(), 35);
    assert!(world.positions().iter().all(|center| center[1] < 0.4));
}

#[test]
fn a_close_packing_has_the_density_of_kepler() {
    for (dimensions, radius, density) in [(2, 0.005, PI / 12f32.sqrt()), (3, 0.02, PI / 18f32.sqrt())] {
        let mut world = space(dimensions, 0.0);
        world.fill(Fill::new(cube(dimensions), radius).arrangement(Arrangement::Packed)).unwrap();
        // The walls waste up to a diameter along each axis.
        assert!(
            (density * (1.0 - 2.0 * radius).powi(dimensions as i32)..density).contains(&world.mass()),
            "{}",
            world.mass()
        );
    }
}

#[test]
fn the_seed_decides_everything() {
    for arrangement in [Arrangement::Loose, Arrangement::Random] {
        let filled = |seed| {
            let mut world = space(3, 0.0);
            world.fill(Fill::new(cube(3), 0.05).arrangement(arrangement).count(100).speed(1.0).seed(seed)).unwrap();
            world.bits()
        };
        assert_eq!(filled(7), filled(7));
        assert_ne!(filled(7), filled(8));
    }
}

#[test]
fn what_is_there_already_is_avoided() {
    for (dimensions, arrangement) in BOTH.into_iter().flat_map(|dimensions| ARRANGEMENTS.map(|one| (dimensions, one))) {
        let mut world = space(dimensions, 0.0);
        let [boulder, peg, center] =
            [[0.2, 0.3, 0.5], [0.8, 0.3, 0.5], [0.5, 0.75, 0.5]].map(|at| flat(dimensions, at));
        world.put(ball(boulder, 0.15));
        world.wall(Shape::Peg { center: peg.into(), radius: 0.15 });
        world.wall(plane([0.0, 0.1, 0.0], Vec3::Y));
        world.add_balloon(Balloon::new(center.into(), 0.2)).unwrap();
        let ids = world.fill(Fill::new(cube(dimensions), 0.03).arrangement(arrangement)).unwrap();
        assert_above(ids.len(), 40, (dimensions, arrangement));
        for x in ids.into_iter().map(|id| world.x(id)) {
            let clearance = [x.distance(boulder) - 0.15, x.distance(peg) - 0.15, x.distance(center) - 0.2, x.y - 0.1];
            assert_above(clearance.into_iter().fold(1.0, f32::min), 0.0299, (dimensions, arrangement, x));
        }
    }
}

#[test]
fn a_later_fill_avoids_what_has_moved_since_the_last() {
    for dimensions in BOTH {
        let (mut world, velocity) = (space(dimensions, 0.0), [0.0, -6.0, 0.0]);
        let [boulder, peg, center] =
            [[0.2, 0.3, 0.5], [0.8, 0.3, 0.5], [0.5, 0.75, 0.5]].map(|at| flat(dimensions, at));
        world.put(moving(boulder + 3.0 * Vec3::Y, 0.15, velocity));
        world.wall(Obstacle::new(Shape::Peg { center: (peg + 3.0 * Vec3::Y).into(), radius: 0.15 }).velocity(velocity));
        world.add_balloon(Balloon::new((center + 3.0 * Vec3::Y).into(), 0.2).velocity(velocity)).unwrap();
        for offset in [9.0, 7.0, 5.0].map(|x| x * Vec3::X) {
            world.fill(Fill::new(block(dimensions, offset, offset + 1.0), 0.05)).unwrap();
        }
        world.run(0.5);
        for id in world.fill(Fill::new(cube(dimensions), 0.03)).unwrap() {
            let clearance =
                [(boulder, 0.15), (peg, 0.15), (center, 0.2)].map(|(at, size)| world.x(id).distance(at) - size);
            assert_above(clearance.into_iter().fold(1.0, f32::min), 0.0299, (dimensions, id));
        }
    }
}

#[test]
fn an_outline_keeps_its_hole() {
    let square = |half: f32| vec![[-half, -half], [half, -half], [half, half], [-half, half]];
    let mut world = World2::new();
    world.fill(Fill::new(Region::Outline { rings: vec![square(1.0), square(0.5)] }, 0.04)).unwrap();
    assert_above(world.positions().len(), 300, "balls");
    assert!(world.positions().iter().all(|[x, y]| (0.539..0.961).contains(&x.abs().max(y.abs()))));
}

#[test]
fn random_velocities_follow_maxwell() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let fill = Fill::new(cube(dimensions), 0.002).count(8000).velocity([5.0, 0.0, 0.0]).speed(2.0);
        let ids = world.fill(fill).unwrap();
        let moment =
            |power| ids.iter().map(|&id| (world.v(id) - 5.0 * Vec3::X).length().powi(power)).sum::<f32>() / 8000.0;
        assert_close(moment(2), 4.0, 0.04, dimensions);
        assert_close(moment(4) / moment(2).powi(2), 1.0 + 2.0 / dimensions as f32, 0.04, dimensions);
    }
}

#[test]
fn a_fill_that_cannot_be_made_adds_nothing() {
    let mut world = space(2, 0.0);
    for arrangement in ARRANGEMENTS {
        let fill = |radius| Fill::new(cube(2), radius).arrangement(arrangement);
        assert_refused(world.fill(fill(0.1).count(40)), "count");
        assert_refused(world.fill(fill(0.6)), "radius");
        assert_refused(world.fill(fill(0.1).radius([0.2, 0.1])), "radius");
        assert_refused(world.fill(fill(0.1).spacing(0.1)), "spacing");
        assert_refused(world.fill(fill(0.1).speed(f32::NAN)), "speed");
        assert_refused(world.fill(fill(0.1).velocity([0.0, 0.0, 1.0])), "velocity");
        assert!(matches!(world.fill(fill(1e-8)), Err(Error::Limit { .. })));
        assert!(matches!(world.fill(fill(1e-8).count(u32::MAX)), Err(Error::Limit { .. })));
    }
    assert!(world.ball_ids().is_empty());
}
