//! Boxes whose opposite sides are joined, and the stress in them.

use std::f32::consts::PI;

use crate::support::*;

fn cell(dimensions: usize, size: f32, shear_rate: f32, restitution: f32) -> AnyWorld {
    let mut world = space(dimensions, restitution);
    let max = flat(dimensions, Vec3::splat(size)).into();
    world.set_periodic(Some(Periodic::new([0.0; 3], max).shear_rate(shear_rate))).unwrap();
    world
}

fn fill(world: &mut AnyWorld, fill: impl FnOnce(Fill<AnyDim>) -> Fill<AnyDim>) {
    let Periodic { min, max, .. } = world.periodic().unwrap();
    world.fill(fill(Fill::new(block(world.dimensions(), min, max), 0.05))).unwrap();
}

fn mean_stress(world: &mut AnyWorld, seconds: f32) -> glam::Mat3 {
    let mut sum = glam::Mat3::ZERO;
    world.watch(seconds, |world| sum += glam::Mat3::from_cols_array_2d(&world.stress().unwrap()));
    sum / (60.0 * seconds)
}

/// The deepest overlap with any copy, in radii.
fn overlap(world: &AnyWorld) -> f32 {
    let (balls, Periodic { max, shear_offset, .. }) = (world.all(), world.periodic().unwrap());
    let depth = |a: &AnyBall, b: &AnyBall| {
        let mut way = Vec3::from(b.position) - Vec3::from(a.position);
        way.x -= (way.y / max[1]).round() * shear_offset as f32;
        (0..world.dimensions()).for_each(|axis| way[axis] -= (way[axis] / max[axis]).round() * max[axis]);
        (a.radius + b.radius - way.length()) / a.radius.min(b.radius)
    };
    (0..balls.len())
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| depth(&balls[a], &balls[b]))
        .fold(0.0, f32::max)
}

#[test]
fn balls_meet_across_a_side_and_a_corner() {
    for (dimensions, way) in [(2, Vec3::X), (2, vec3(1.0, 1.0, 0.0)), (3, Vec3::Z), (3, Vec3::ONE)] {
        let (mut world, middle) = (cell(dimensions, 1.0, 0.0, 1.0), flat(dimensions, Vec3::splat(0.5)));
        let [a, b] = [moving(middle - 0.3 * way, 0.05, -way), ball(middle + 0.3 * way, 0.05)].map(|one| world.put(one));
        world.run(0.5);
        assert_near(world.v(a), Vec3::ZERO, 1e-4, way);
        assert_near(world.v(b), -way, 1e-4, way);
        assert_near(world.x(a), middle + 0.3 * way + 0.1 * way.normalize(), 1e-4, way);
        assert_eq!(world.ball_at((world.x(a) - way).into()), Some(a));
    }
}

#[test]
fn a_ball_that_leaves_a_sheared_box_comes_back_as_its_copy() {
    let mut world = cell(2, 2.0, 0.3, 1.0);
    let id = world.put(moving([1.0, 1.5, 0.0], 0.05, Vec3::Y));
    world.run(1.0);
    assert_near(world.x(id), [1.0 - 0.6, 0.5, 0.0], 1e-4, "position");
    assert_near(world.v(id), [-0.6, 1.0, 0.0], 1e-5, "velocity");
}

#[test]
fn a_copy_that_shear_carries_along_strikes_a_ball_at_rest() {
    let mut world = cell(2, 1.0, 2.0, 1.0);
    // The copy of the second passes 0.06 above the first, so they meet along (0.8, −0.6).
    let [a, b] = [[0.5, 0.97, 0.0], [0.2, 0.03, 0.0]].map(|x| world.put(ball(x, 0.05)));
    world.run(0.125);
    assert_near(world.v(a), [1.28, -0.96, 0.0], 1e-3, "struck");
    assert_near(world.v(b), [-1.28, 0.96, 0.0], 1e-3, "striking");
}

#[test]
fn a_gas_has_the_published_pressure() {
    // Henderson's equation of state for discs, and Carnahan and Starling's for spheres.
    let [disc, sphere] =
        [|x: f32| (1.0 + x * x / 8.0) / (1.0 - x).powi(2), |x: f32| (1.0 + x + x * x - x * x * x) / (1.0 - x).powi(3)];
    for (dimensions, fraction, law) in [(2, 0.4, disc), (3, 0.3, sphere)] {
        let volume =
            500.0 * if dimensions == 2 { PI * 0.05 * 0.05 } else { 4.0 / 3.0 * PI * 0.05f32.powi(3) } / fraction;
        let mut world = cell(dimensions, volume.powf(1.0 / dimensions as f32), 0.0, 1.0);
        fill(&mut world, |fill| fill.count(500).arrangement(Arrangement::Packed).speed(2.0));
        world.run(5.0);
        let energy = world.energy().kinetic;
        let stress = mean_stress(&mut world, 20.0);
        let trace = stress.x_axis.x + stress.y_axis.y + stress.z_axis.z;
        assert_close(trace * volume / (2.0 * energy as f32), law(fraction), 0.01, dimensions);
        assert_close(world.energy().kinetic, energy, 1e-3, dimensions);
        assert_below(overlap(&world), 0.01, dimensions);
    }
}

#[test]
fn the_work_of_the_shear_stress_heats_an_elastic_gas() {
    for (dimensions, size) in [(2, 2.5f32), (3, 0.9)] {
        let mut world = cell(dimensions, size, 0.5, 1.0);
        fill(&mut world, |fill| fill.count(350).arrangement(Arrangement::Packed).speed(1.0));
        world.run(5.0);
        let heat = |world: &AnyWorld| -> f32 {
            let own = |ball: &AnyBall| Vec3::from(ball.velocity) - Vec3::X * 0.5 * (ball.position[1] - 0.5 * size);
            let drift = world.all().iter().map(own).sum::<Vec3>() / 350.0;
            world.all().iter().map(|ball| 0.5 * ball.mass.unwrap() * (own(ball) - drift).length_squared()).sum()
        };
        let (before, stress) = (heat(&world), mean_stress(&mut world, 20.0));
        assert_close(
            heat(&world) - before,
            -stress.x_axis.y * 0.5 * size.powi(dimensions as i32) * 20.0,
            0.05,
            dimensions,
        );
    }
}

#[test]
fn dense_rough_grains_flow_with_the_shear_and_keep_apart() {
    let mut world = cell(2, 2.0, 1.0, 0.3);
    world.set_material(MaterialId::DEFAULT, Material::default().friction(0.5)).unwrap();
    fill(&mut world, |fill| fill.radius([0.04, 0.05]).arrangement(Arrangement::Packed).speed(0.2));
    world.run(12.0);
    let (mut moment, mut spread) = (0.0, 0.0);
    world.watch(5.0, |world| {
        assert_below(overlap(world), 0.16, world.frame());
        for ball in world.all() {
            moment += (ball.position[1] - 1.0) * ball.velocity[0];
            spread += (ball.position[1] - 1.0).powi(2);
        }
    });
    assert_close(moment / spread, 1.0, 0.15, "slope");
    let stress = mean_stress(&mut world, 5.0);
    assert!((0.2..0.8).contains(&(-stress.x_axis.y / stress.y_axis.y)), "{stress}");
}

#[test]
fn a_ring_of_springs_round_the_box_has_its_tension_as_stress() {
    for stiffness in [1e2, 1e8] {
        let mut world = cell(2, 1.0, 0.0, 0.0);
        let ids =
            Vec::from_iter((0..8).map(|k| world.put(moving([0.125 * k as f32, 0.5, 0.0], 0.02, Vec3::X).mass(0.1))));
        (0..8).for_each(|k| {
            _ = world.join(Spring::new([ids[k], ids[(k + 1) % 8]], stiffness).length(0.124).damping(1.0))
        });
        world.run(0.5);
        assert_close(mean_stress(&mut world, 0.5).x_axis.x, -stiffness * 0.001, 0.01, stiffness);
        assert_near(world.v(ids[3]), Vec3::X, 1e-3, stiffness);
    }
}

#[test]
fn a_bed_without_side_walls_rests_with_its_weight_on_the_floor() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.3, 0.4);
        world.configure(|settings| settings.sleep(true));
        let max = flat(dimensions, [0.7, 2.0, 0.5]);
        world.set_periodic(Some(Periodic::new([0.0; 3], max.into()).axes([true, false, true]))).unwrap();
        let floor = world.wall(floor());
        world.set_material(MaterialId::DEFAULT, Material::default().rolling_friction(0.05)).unwrap();
        fill(&mut world, |fill| fill.radius([0.035, 0.05]));
        world.run(8.0);
        assert_eq!(world.report().sleeping, world.ball_ids().len());
        assert_below(overlap(&world), 0.021, dimensions);
        assert_close(world.obstacle_load(floor).unwrap().force[1], -G * world.mass(), 0.02, dimensions);
    }
}

#[test]
fn what_a_periodic_box_cannot_hold_is_refused() {
    let refusal = |change: fn(&mut AnyWorld) -> Result<()>| {
        let mut world = cell(2, 1.0, 0.0, 0.0);
        change(&mut world).and_then(|()| world.step(FRAME)).unwrap_err().to_string()
    };
    assert!(refusal(|world| world.add_ball(ball(Vec3::ZERO, 0.2)).map(drop)).contains("3 times as wide"));
    assert!(refusal(|world| world.add_rope(Rope::new([0.0; 3], [0.5, 0.0, 0.0])).map(drop)).contains("bodies"));
    assert!(refusal(|world| world.set_periodic(world.periodic().map(|it| it.axes([false; 3])))).contains("`axes`"));
    let sheared = |world: &mut AnyWorld| {
        world.set_periodic(world.periodic().map(|it| it.axes([true, false, false]).shear_rate(1.0)))
    };
    assert!(refusal(sheared).contains("`shear_rate`"));
}
