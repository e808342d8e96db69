//! Rigid bodies of balls.

use std::f32::consts::TAU;

use crate::support::*;

fn fuse(world: &mut AnyWorld, balls: impl IntoIterator<Item = AnyBall>) -> BodyId {
    let ids = Vec::from_iter(balls.into_iter().map(|ball| world.put(ball)));
    world.add_clump(&ids).unwrap()
}

fn crate_at(world: &mut AnyWorld, min: impl Into<Vec3>, size: impl Into<Vec3>, spacing: f32) -> BodyId {
    let (min, dimensions) = (min.into(), world.dimensions());
    world.add_jelly(Jelly::new(block(dimensions, min, min + size.into())).spacing(spacing).rigid(true)).unwrap()
}

fn center(world: &AnyWorld, body: BodyId) -> Vec3 {
    world.body_state(body).unwrap().center.into()
}

fn top_speed(world: &AnyWorld) -> f32 {
    world.velocities().iter().map(|&velocity| Vec3::from(velocity).length()).fold(0.0, f32::max)
}

#[test]
fn fusing_keeps_the_momenta_and_gives_each_ball_the_spin() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let a = world
            .put(moving([0.0, 0.0, 0.0], 0.3, flat(dimensions, [1.0, 2.0, 3.0])).angular_velocity([0.0, 0.0, 5.0]));
        let b = world.put(moving(0.4 * skew(dimensions), 0.2, [0.0, -3.0, 0.0]));
        let before = (world.momentum(), world.angular_momentum());
        let spin = world.add_clump(&[b, a]).and_then(|body| world.body_state(body)).unwrap().angular_velocity;
        assert_close(world.momentum(), before.0, 1e-5, dimensions);
        assert_close(world.angular_momentum(), before.1, 1e-5, dimensions);
        assert_close(world.spin(a), spin, 1e-5, dimensions);
        assert_close(world.v(b) - world.v(a), Vec3::from(spin).cross(world.x(b) - world.x(a)), 1e-5, dimensions);
    }
}

#[test]
fn a_free_body_keeps_its_form_its_energy_and_its_momenta() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let spin = if dimensions == 2 { [0.0, 0.0, 6.0] } else { [0.1, 6.0, 0.1] };
        let jelly = Jelly::new(block(dimensions, [0.0; 3], [0.6, 0.4, 0.2])).spacing(0.2).rigid(true);
        let body = world.add_jelly(jelly.velocity([0.01, 0.0, 0.0]).angular_velocity(spin)).unwrap();
        let start = world.clone();
        world.run(60.0);
        assert_close(world.energy().total(), start.energy().total(), 1e-4, dimensions);
        assert_close(world.angular_momentum(), start.angular_momentum(), 1e-4, dimensions);
        assert_close(world.momentum(), start.momentum(), 1e-3, dimensions);
        let pose = world.body_pose(body).unwrap();
        for ball in world.members(body) {
            assert_near(world.x(ball), pose.apply(start.x(ball).into()), 2e-5, (dimensions, ball));
        }
    }
}

#[test]
fn a_symmetric_top_precesses_at_the_rate_of_its_momentum_over_its_inertia() {
    let (mut world, radius, spin) = (space(3, 0.0), 0.2, vec3(3.0, 0.0, 20.0));
    let end = |z: f32| moving([0.0, 0.0, z], radius, spin.cross(z * Vec3::Z)).mass(1.0).angular_velocity(spin.into());
    fuse(&mut world, [end(-0.3), end(0.3)]);
    let momentum = Vec3::from(world.angular_momentum());
    world.run(2.0);
    let turn = glam::Quat::from_scaled_axis(momentum * 2.0 / (2.0 * (0.09 + 0.4 * radius * radius)));
    assert_near(world.x(BallId(1)), turn * (0.3 * Vec3::Z), 1e-3, "its end");
}

#[test]
fn a_blow_off_the_centre_meets_the_effective_mass() {
    for (dimensions, e) in [(2, 1.0), (3, 1.0), (2, 0.5), (3, 0.5)] {
        let mut world = space(dimensions, e);
        let body = fuse(&mut world, [1.0, -1.0].map(|y| ball([0.0, y, 0.0], 0.1).mass(1.0)));
        let bullet = world.put(moving([-0.5, 1.0, 0.0], 0.1, Vec3::X).mass(1.0));
        world.run(0.5);
        let inertia = 2.0 + 2.0 * inertia(dimensions) * 0.01;
        let impulse = (1.0 + e) / (1.5 + 1.0 / inertia);
        let state = world.body_state(body).unwrap();
        assert_near(world.v(bullet), Vec3::X * (1.0 - impulse), 1e-4, (dimensions, e));
        assert_near(state.velocity, Vec3::X * impulse / 2.0, 1e-4, (dimensions, e));
        assert_near(state.angular_velocity, Vec3::NEG_Z * impulse / inertia, 1e-4, (dimensions, e));
    }
}

#[test]
fn a_gas_of_elastic_clumps_keeps_its_energy() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 1.0);
        world.wall(container(dimensions, [0.0; 3], [3.0, 2.4, 0.8]));
        for k in 0..20 {
            let middle = flat(dimensions, [0.3 + 0.6 * (k % 5) as f32, 0.3 + 0.6 * (k / 5) as f32, 0.4]);
            let velocity = 2.0 * flat(dimensions, [(k as f32).sin(), (k as f32).cos(), (3.0 * k as f32).sin()]);
            fuse(&mut world, [-0.08, 0.08].map(|side| moving(middle + side * skew(dimensions), 0.1, velocity)));
        }
        let energy = world.energy().total();
        world.run(5.0);
        assert_close(world.energy().total(), energy, 0.01, dimensions);
    }
}

#[test]
fn a_crate_that_lands_flat_bounces_by_its_restitution_and_one_without_stays() {
    for (dimensions, e) in [(2, 0.6), (3, 0.6), (2, 0.0), (3, 0.0)] {
        let mut world = earth(dimensions, e, 0.3);
        world.wall(floor());
        let body = crate_at(&mut world, [0.0, 1.075, 0.0], [0.4; 3], 0.1);
        world.run(0.5);
        let mut highest = 0.0f32;
        world.watch(0.6, |world| highest = highest.max(center(world, body).y - 0.275));
        assert_near(highest, e * e, 0.004, (dimensions, e));
        assert_near(world.body_state(body).unwrap().angular_velocity, Vec3::ZERO, 0.02, (dimensions, e));
    }
}

#[test]
fn a_crate_on_a_slope_sticks_or_slides_as_coulomb_says() {
    for (dimensions, slope) in [(2, 0.35f32), (3, 0.35), (2, 0.6), (3, 0.6)] {
        let mut world = earth(dimensions, 0.0, 0.4);
        world.set_gravity([G * slope.sin(), -G * slope.cos(), 0.0]).unwrap();
        world.wall(floor());
        let body = crate_at(&mut world, [0.0, 0.075, 0.0], [0.6, 0.2, 0.3], 0.1);
        world.run(1.0);
        let expected = G * (slope.sin() - 0.4 * slope.cos()).max(0.0);
        assert_near(world.body_state(body).unwrap().velocity, Vec3::X * expected, 0.01, (dimensions, slope));
    }
}

#[test]
fn an_unbalanced_disc_rocks_with_its_period_and_keeps_its_swing() {
    // A mass point at the distance d below the centre of a disc of the same mass.
    let (mut world, radius, d, angle) = (earth(2, 0.0, 1.0), 0.5, 0.3, 0.05f32);
    world.wall(floor());
    let weight = vec3(d * angle.sin(), radius - d * angle.cos(), 0.0);
    fuse(&mut world, [ball([0.0, radius, 0.0], radius).mass(1.0), point(weight, 1.0)]);
    let mut track = Vec::new();
    world.watch(12.0, |world| track.push((world.time(), (world.x(BallId(1)) - world.x(BallId(0))).x)));
    let inertia = 1.5 * radius * radius + (radius - d) * (radius - d);
    assert_close(period(&track), TAU * (inertia / (G * d)).sqrt(), 0.005, "period");
    assert_close(track[480..].iter().map(|it| it.1).fold(0.0, f32::max), weight.x, 0.03, "amplitude");
}

#[test]
fn a_tower_comes_to_rest_on_a_floor_that_carries_its_weight() {
    for (dimensions, count, offset) in [(2, 8, 0.0), (2, 12, 0.1), (3, 5, 0.03)] {
        let mut world = earth(dimensions, 0.2, 0.6);
        let ground = world.wall(floor());
        let place = |k: u32| [offset * (k % 2) as f32, 0.16 + 0.72 * k as f32, 0.0];
        let crates = Vec::from_iter((0..count).map(|k| crate_at(&mut world, place(k), [1.0, 0.4, 0.8], 0.2)));
        world.run(8.0);
        let case = (dimensions, count);
        assert_below(top_speed(&world), 0.005, case);
        assert_near(center(&world, crates[count as usize - 1]).x, 0.5, 0.35, case);
        assert_below(world.report().overlap, 0.02, case);
        assert_close(world.obstacle_load(ground).unwrap().force[1], -G * world.mass(), 0.01, case);
    }
}

#[test]
fn a_stack_sleeps_and_wakes_whole() {
    let mut world = earth(2, 0.3, 0.5);
    world.configure(|settings| settings.sleep(true));
    world.wall(floor());
    let crates = [0.08, 0.55].map(|y| crate_at(&mut world, [0.0, y, 0.0], [0.5, 0.3, 0.0], 0.1));
    world.run(6.0);
    assert_eq!(world.report().sleeping, world.ball_ids().len());
    let (before, kicked) = (world.clone(), world.members(crates[1])[7]);
    world.apply_impulse(kicked, [0.0, 3.0 * world.body_state(crates[1]).unwrap().mass, 0.0]).unwrap();
    world.run(0.1);
    assert_near(center(&world, crates[1]).y - center(&before, crates[1]).y, 0.3 - 0.005 * G, 0.005, "its rise");
    for ball in world.members(crates[1]) {
        assert_near(world.x(ball).distance(world.x(kicked)), before.x(ball).distance(before.x(kicked)), 1e-5, ball);
    }
}

#[test]
fn a_crate_hangs_from_a_spring_and_from_the_grab() {
    let mut world = earth(2, 0.0, 0.0);
    world.set_air_drag(3.0).unwrap();
    let crates = [0.0, 5.0].map(|x| crate_at(&mut world, [x, 0.0, 0.0], [0.4; 3], 0.1));
    let tops = [0.2, 5.2].map(|x| world.ball_at([x, 0.45, 0.0]).unwrap());
    let hook = world.put(point([0.2, 1.4, 0.0], 1.0).pinned(true));
    world.join(Spring::new([hook, tops[0]], 20.0));
    world.grab(tops[1], [6.0, 2.0, 0.0]).unwrap();
    world.run(8.0);
    assert_near(world.x(tops[0]).y, 0.4 - G * world.body_state(crates[0]).unwrap().mass / 20.0, 1e-3, "spring");
    assert_near(world.x(tops[1]), [6.0, 2.0, 0.0], 0.01, "grab");
}

#[test]
fn the_order_of_its_ids_changes_no_bit() {
    let [forwards, backwards] = [false, true].map(|is_reversed| {
        let mut world = earth(3, 0.4, 0.4);
        world.wall(floor());
        let mut balls = Vec::from_iter((0..12).map(|k| {
            let turn = k as f32;
            ball([0.1 * turn.sin(), 0.3 + 0.5 * (k / 4) as f32 + 0.1 * turn.cos(), 0.03 * (k % 4) as f32], 0.1)
        }));
        if is_reversed {
            balls.reverse();
        }
        let ids = Vec::from_iter(balls.into_iter().map(|ball| world.put(ball)));
        ids.chunks(4).for_each(|clump| _ = world.add_clump(clump).unwrap());
        world.run(2.0);
        let mut bits = world.bits();
        bits.sort_unstable();
        bits
    });
    assert!(forwards == backwards);
}

#[test]
fn it_is_pinned_moved_and_sunk_as_one() {
    let mut world = earth(2, 0.0, 0.0);
    let body = crate_at(&mut world, [0.0; 3], [0.4; 3], 0.2);
    let corner = world.members(body)[0];
    world.pin(corner, true).unwrap();
    world.run(0.5);
    world.set_position(corner, [1.0, 1.0, 0.0]).unwrap();
    assert_near(center(&world, body), [1.2, 1.2, 0.0], 1e-6, "moved");
    world.pin(corner, false).unwrap();
    world.set_velocity(corner, [2.0, 0.0, 0.0]).unwrap();
    assert_near(world.body_state(body).unwrap().velocity, [2.0, 0.0, 0.0], 1e-6, "thrown");
    let sink = world.add_sink(Sink::new([-9.0, -9.0, 0.0], [9.0, 0.0, 0.0])).unwrap();
    world.watch(1.0, |world| assert!([0, 9].contains(&world.ball_ids().len())));
    assert_eq!((world.sink_flow(sink).unwrap().balls, world.bodies().len()), (9, 0));
}

#[test]
fn a_sleeping_table_falls_when_it_loses_a_leg() {
    let mut world = earth(2, 0.0, 0.5);
    world.configure(|settings| settings.sleep(true));
    world.wall(floor());
    fuse(&mut world, [[-1.0, 0.1], [1.0, 0.1], [0.0, 1.0]].map(|[x, y]| ball([x, y, 0.0], 0.1)));
    world.run(3.0);
    assert_eq!(world.report().sleeping, 3);
    world.remove_ball(BallId(1)).unwrap();
    world.run(2.0);
    assert_near(world.x(BallId(2)).y, 0.1, 0.002, "its top");
}

#[test]
fn what_cannot_be_rigid_is_refused() {
    let mut world = space(2, 0.0);
    let [a, b] = [0.0, 1.0].map(|x| world.put(ball([x, 0.0, 0.0], 0.1)));
    assert_refused(world.add_clump(&[]), "balls");
    assert_refused(world.add_clump(&[a, a]), "balls");
    assert!(matches!(world.add_clump(&[a, BallId(7)]), Err(Error::UnknownId { .. })));
    assert_refused(world.add_jelly(Jelly::new(block(2, [0.0; 3], [1.0; 3])).rigid(true).stiffness(5.0)), "stiffness");
    world.add_clump(&[a]).unwrap();
    assert_refused(world.add_clump(&[a, b]), "balls");
    world.configure(|settings| settings.method(Method::Textbook));
    assert!(world.step(FRAME).unwrap_err().to_string().contains("`clump`"));
}

#[test]
fn units_that_differ_by_powers_of_two_give_the_same_motion() {
    for dimensions in BOTH {
        let [small, large] = [1.0 / 256.0, 64.0].map(|unit: f32| {
            let mut world = earth(dimensions, 0.3, 0.5);
            world.set_gravity([0.0, -G * unit, 0.0]).unwrap();
            world.wall(floor());
            let plank = Shape::Segment { from: [-unit, 0.3 * unit, 0.0], to: [unit, 0.3 * unit, 0.0], radius: 0.0 };
            world.wall(
                Obstacle::new(plank).mass(0.1 * unit.powi(dimensions as i32)).hinge(Joint::new().limits([-0.2, 0.2])),
            );
            for y in [0.5, 1.1] {
                crate_at(&mut world, unit * vec3(0.3 * y, y, -0.1), Vec3::splat(0.25 * unit), 0.125 * unit);
            }
            world.run(1.0);
            Vec::from_iter(world.positions().iter().map(|&x| Vec3::from(x) / unit))
        });
        small.into_iter().zip(large).for_each(|(small, large)| assert_near(small, large, 1e-4, dimensions));
    }
}

#[test]
fn they_float_hang_and_land_beside_a_dormant_pile_as_they_do_alone() {
    let [alone, beside] = [false, true].map(|has_pile| {
        let mut world = earth(2, 0.3, 0.5);
        world.configure(|settings| settings.sleep(true));
        let ground = world.wall(floor());
        if has_pile {
            world.fill(Fill::new(block(2, [50.0, 0.0, 0.0], [150.0, 0.11, 0.0]), 0.05).count(400)).unwrap();
        }
        world.run(3.0);
        world.add_fluid(Fluid::new([9.0, 0.0, 0.0], [12.0, 1.0, 0.0], 2.0).drag(5.0)).unwrap();
        let crates = [0.0, 10.0, 20.0].map(|x| crate_at(&mut world, [x, 1.5, 0.0], [0.6, 0.2, 0.0], 0.1));
        let eye = world.ball_at([20.3, 1.75, 0.0]).unwrap();
        world.add_tether(Tether::new(eye, ground, [20.3, 3.0, 0.0], 5.0).damping(1.0)).unwrap();
        world.run(6.0);
        crates.map(|body| center(&world, body))
    });
    let hanging = 1.6 - 0.12 * G / 5.0;
    for (place, expected) in [[0.3, 0.175, 0.0], [10.3, 1.0, 0.0], [20.3, hanging, 0.0]].into_iter().enumerate() {
        [alone, beside].into_iter().for_each(|centers| assert_near(centers[place], expected, 0.01, place));
    }
}

#[test]
fn a_fill_and_an_emitter_add_turned_copies_of_a_clump_that_overlap_nothing() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.2, 0.4);
        world.wall(container(dimensions, Vec3::ZERO, [1.0, 3.0, 1.0]));
        let peanut = ClumpShape::new(&[([0.0; 3], 1.0), ([2.0, 0.0, 0.0], 1.0)]).unwrap();
        let fill = Fill::new(block(dimensions, Vec3::ZERO, [1.0, 2.0, 1.0]), 0.1).count(20).clump(peanut);
        assert_eq!(world.fill(fill).unwrap().len(), 40);
        assert!(world.overlap() < 1e-3);
        world
            .add_emitter(Emitter::new(flat(dimensions, [0.5, 2.5, 0.5]).into(), 0.1, 5.0).count(5).clump(peanut))
            .unwrap();
        let axes = |world: &AnyWorld| {
            Vec::from_iter(world.bodies().map(|(_, it)| world.x(it.balls[1]) - world.x(it.balls[0])))
        };
        assert!(axes(&world).into_iter().sum::<Vec3>().length() < 0.5 * 20.0 * 0.1, "they point all ways");
        world.run(3.0);
        assert_eq!((world.bodies().len(), world.ball_ids().len()), (25, 50));
        assert!(world.radii().iter().all(|radius| (radius - 0.05).abs() < 1e-6) && world.overlap() < 0.05);
        assert!(axes(&world).iter().all(|axis| (axis.length() - 0.1).abs() < 1e-4));
    }
}
