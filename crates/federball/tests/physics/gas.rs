//! Many elastic balls.

use crate::support::*;

/// In a unit box of planes, whose ids count from 0.
fn gas(dimensions: usize, count: u32, radius: [f32; 2], speed: f32) -> AnyWorld {
    let mut world = space(dimensions, 1.0);
    for &axis in &Vec3::AXES[..dimensions] {
        world.wall(plane(Vec3::ZERO, axis));
        world.wall(plane(axis, -axis));
    }
    let fill = Fill::new(block(dimensions, Vec3::ZERO, Vec3::ONE), 1.0).radius(radius).arrangement(Arrangement::Random);
    world.fill(fill.count(count).speed(speed).seed(11)).unwrap();
    world
}

#[test]
fn it_keeps_its_energy_and_shares_it_evenly() {
    for (dimensions, radius, speed, fps) in [(2, [0.008, 0.022], 0.6, 60.0), (3, [0.025, 0.06], 1.5, 30.0)] {
        let mut world = gas(dimensions, 400, radius, speed);
        let (energy, mut shares) = (world.energy().total(), [0.0; 2]);
        world.watch_at(2.0, fps, |_| {});
        world.watch_at(6.0, fps, |world| {
            // A random fill puts the largest balls first.
            for (k, (mass, &velocity)) in world.masses().iter().zip(world.velocities()).enumerate() {
                shares[k / 200] += mass * Vec3::from(velocity).length_squared();
            }
        });
        assert_close(world.energy().total(), energy, 1e-4, dimensions);
        assert_close(shares[0], shares[1], 0.06, dimensions);
        assert_below(
            world.overlap().max(world.depth_in_box(Vec3::ZERO, flat(dimensions, Vec3::ONE))),
            0.02,
            dimensions,
        );
    }
}

#[test]
fn it_keeps_its_energy_under_gravity() {
    for (dimensions, radius) in [(2, [0.008, 0.015]), (3, [0.02, 0.04])] {
        let mut world = gas(dimensions, 120, radius, 3.0);
        world.set_gravity([0.0, -G, 0.0]).unwrap();
        let energy = world.energy().total();
        world.run(15.0);
        assert_close(world.energy().total(), energy, 1e-3, dimensions);
    }
}

#[test]
fn its_pressure_is_that_of_hard_discs_and_spheres() {
    // Z = PV/NkT from the fits of Kolafa and others. Balls crowd at walls, which the tolerance allows for.
    for (dimensions, count, fraction, z) in [(2, 500, 0.1, 1.2361), (2, 500, 0.3, 2.0633), (3, 800, 0.1, 1.5217)] {
        let unit_ball = std::f32::consts::PI * if dimensions == 2 { 1.0 } else { 4.0 / 3.0 };
        let radius = (fraction / (count as f32 * unit_ball)).powf(1.0 / dimensions as f32);
        let mut world = gas(dimensions, count, [radius; 2], 1.0);
        let (walls, mut force) = (2 * dimensions as u32, 0.0);
        world.watch(10.0, |world| {
            force +=
                (0..walls).map(|k| Vec3::from(world.obstacle_load(ObstacleId(k)).unwrap().force).length()).sum::<f32>();
        });
        let ideal = 2.0 * world.energy().kinetic as f32 / dimensions as f32;
        // The centres have the box less a radius on each side.
        let measured = force / (600.0 * walls as f32) * (1.0 - 2.0 * radius) / ideal;
        assert_close(measured, z, 0.07, (dimensions, fraction));
    }
}

#[test]
fn an_inelastic_gas_cools_by_haffs_law() {
    let mut world = gas(2, 600, [0.007; 2], 1.0);
    world.set_material(MaterialId::DEFAULT, Material::default().restitution(0.95).friction(0.0)).unwrap();
    let start = world.rms_speed();
    let slowness = [0; 2].map(|_| {
        world.run(2.0);
        start / world.rms_speed() - 1.0
    });
    assert_above(slowness[0], 0.4, "cooling");
    assert_close(slowness[1], 2.0 * slowness[0], 0.1, "1/v grows evenly");
}

#[test]
fn a_rough_cloud_keeps_both_momenta() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.5, 0.6);
        world.set_gravity([0.0; 3]).unwrap();
        let fill = Fill::new(Region::Ball { center: [0.0; 3], radius: 1.0 }, 1.0).radius([0.04, 0.1]);
        for id in world.fill(fill.speed(0.5)).unwrap() {
            let swirl = (Vec3::Z.cross(world.x(id)) - 2.0 * world.x(id)) * world.ball(id).unwrap().mass.unwrap();
            world.apply_impulse(id, swirl.into()).unwrap();
        }
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
        world.run(2.0);
        assert_near(world.momentum(), momentum, 1e-4 * world.mass(), dimensions);
        assert_close(world.angular_momentum(), turning, 5e-3, dimensions);
        assert_below(world.energy().total(), 0.6 * energy, dimensions);
    }
}
