use std::f32::consts::PI;

use crate::support::*;

fn balloon(center: Vec3) -> Balloon<AnyDim> {
    Balloon::new(center.into(), 0.5).mass(1.0)
}

fn volume(world: &AnyWorld, body: BodyId) -> f32 {
    world.body_state(body).unwrap().volume
}

#[test]
fn it_starts_round_and_in_balance() {
    for (dimensions, whole, law) in
        [(2, PI / 4.0, Law::Hooke), (2, PI / 4.0, Law::Quadratic), (3, PI / 6.0, Law::Hooke)]
    {
        let mut world = space(dimensions, 0.0);
        let body = world.add_balloon(balloon(Vec3::ZERO).pressure(200.0).law(law)).unwrap();
        let start = volume(&world, body);
        assert_close(start, whole, 0.03, dimensions);
        assert_near(winding(&world, body, Vec3::ZERO), 1.0, 1e-4, dimensions);
        assert_close(world.body(body).unwrap().gas, 200.0 * start, 1e-4, dimensions);
        world.run(1.5);
        assert_close(volume(&world, body), start, 0.005, (dimensions, law));
        world.positions().iter().for_each(|&x| assert_close(Vec3::from(x).length(), 0.5, 0.02, (dimensions, law)));
        assert_near(world.momentum(), Vec3::ZERO, 1e-3, dimensions);
    }
}

#[test]
fn a_soft_skin_swells_until_boyle_and_laplace_agree() {
    let mut world = space(2, 0.0);
    let body = world.add_balloon(balloon(Vec3::ZERO).spacing(0.05).stiffness(400.0).pressure(100.0).drag(0.1)).unwrap();
    let start = volume(&world, body);
    world.run(3.0);
    let (radius, pressure) = (world.x(BallId(0)).length(), 100.0 * start / volume(&world, body));
    assert_above(radius, 0.6, "radius");
    world.spring_states().for_each(|state| assert_close(state.force, pressure * radius, 0.01, "tension"));
}

#[test]
fn squeezed_between_plates_it_pushes_back_with_its_pressure() {
    let mut world = space(2, 0.0);
    world.set_air_drag(3.0).unwrap();
    let body = world.add_balloon(balloon(Vec3::ZERO).spacing(0.025).pressure(100.0)).unwrap();
    let gas = 100.0 * volume(&world, body);
    let plates = [-1.0, 1.0].map(|side| {
        world.wall(Obstacle::new(plane(0.52 * side * Vec3::Y, -side * Vec3::Y)).velocity([0.0, -0.25 * side, 0.0]))
    });
    world.run(1.0);
    plates.into_iter().for_each(|plate| world.set_obstacle_motion(plate, [0.0; 3], [0.0; 3]).unwrap());
    world.run(1.5);
    // It is a rectangle between two half discs, and the plates feel the pressure over the rectangle's width.
    let (area, radius) = (volume(&world, body), 0.27 - world.radii()[0]);
    assert_above(gas / area, 110.0, "pressure");
    let width = (area - PI * radius * radius) / (2.0 * radius);
    assert_close(world.obstacle_load(plates[1]).unwrap().force[1], gas / area * width, 0.03, "force");
}

#[test]
fn it_bounces_and_gains_no_energy() {
    for dimensions in BOTH {
        let (mut world, mut fastest) = (earth(dimensions, 0.0, 0.3), 0.0f32);
        world.wall(floor());
        let body = world.add_balloon(balloon(1.5 * Vec3::Y)).unwrap();
        let (energy, start) = (world.energy().total(), volume(&world, body));
        world.watch(2.0, |world| {
            fastest = fastest.max(world.momentum()[1]);
            assert_below(world.energy().total(), 1.005 * energy, dimensions);
        });
        assert_above(fastest, 1.5, dimensions);
        assert_close(volume(&world, body), start, 0.15, dimensions);
    }
}

#[test]
fn a_hail_of_small_balls_stays_outside() {
    for (dimensions, count) in [(2, 250), (3, 150)] {
        let mut world = earth(dimensions, 0.3, 0.3);
        world.wall(container(dimensions, [-0.7, 0.0, -0.7], [0.7, 9.0, 0.7]));
        let body = world.add_balloon(balloon(0.6 * Vec3::Y)).unwrap();
        let hail =
            Fill::new(block(dimensions, [-0.6, 2.0, -0.6], [0.6, 8.0, 0.6]), 1.0).radius([0.004, 0.03]).spacing(0.12);
        world.fill(hail.count(count).velocity([0.0, -20.0, 0.0])).unwrap();
        for _ in 0..5 {
            world.run(0.4);
            assert_eq!(intruders(&world, body), 0, "{dimensions}D at {}", world.time());
        }
    }
}

#[test]
fn balloons_do_not_enter_each_other() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let bodies = [-1.0, 1.0].map(|side| {
            world.add_balloon(balloon(side * vec3(0.7, 0.06, 0.0)).velocity([-6.0 * side, 0.0, 0.0])).unwrap()
        });
        world.run(0.7);
        assert_eq!(bodies.map(|body| intruders(&world, body)), [0, 0]);
        assert_above(world.body_state(bodies[1]).unwrap().velocity[0], 1.0, dimensions);
        assert_near(world.momentum(), Vec3::ZERO, 0.01, dimensions);
    }
}

#[test]
fn a_cut_lets_the_gas_out() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.3);
        world.wall(floor());
        let body = world.add_balloon(balloon(0.55 * Vec3::Y).drag(0.005)).unwrap();
        world.run(0.5);
        assert_above(world.cut([0.0, 0.5, 0.0], [0.0, 2.0, 0.0], 0.1).unwrap(), 1, dimensions);
        assert_eq!(world.body(body).unwrap().gas, 0.0);
        world.run(3.0);
        // A closed shell of triangles is stiff by itself, so only a ring must collapse.
        assert_below(world.body_state(body).unwrap().center[1], if dimensions == 2 { 0.15 } else { 0.49 }, dimensions);
    }
}
