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
