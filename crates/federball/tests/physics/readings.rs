//! Events, forces and totals.

use std::f32::consts::PI;

use crate::support::*;

#[test]
fn energy_and_momentum_follow_their_definitions() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let id = world.put(moving([1.0, 2.0, 0.0], 0.5, [3.0, 4.0, 0.0]).mass(2.0).angular_velocity([0.0, 0.0, 6.0]));
        let hook = world.put(point([1.0, 0.0, 0.0], 1.0).pinned(true));
        world.join(Spring::new([id, hook], 10.0).length(1.5));
        let (energy, moment) = (world.energy(), 0.5 * inertia(dimensions));
        let kinds = [energy.kinetic, energy.rotational, energy.potential, energy.elastic];
        kinds
            .into_iter()
            .zip([25.0, 18.0 * moment, 4.0 * G, 1.25])
            .for_each(|(is, ought)| assert_close(is, ought, 1e-6, kinds));
        assert_eq!(world.momentum(), [6.0, 8.0, 0.0]);
        assert_close(world.angular_momentum(), [0.0, 0.0, -4.0 + 6.0 * moment], 1e-6, dimensions);
    }
}

#[test]
fn an_impact_is_reported_with_its_time_place_and_impulse() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.5);
        world.configure(|settings| settings.impact_events(true));
        let wall = world.wall(plane(3.0 * Vec3::X, -Vec3::X));
        let struck = world.put(ball(1.31 * Vec3::X, 0.1).mass(1.0));
        let striker = world.put(moving(Vec3::ZERO, 0.2, 2.0 * Vec3::X).mass(3.0));
        let mut events = Vec::new();
        world.watch(1.3, |world| events.extend(world.events()));
        let expected = [
            (0.505, Collider::Ball(striker), 1.21, -1.0, 2.25),
            (0.505 + 1.59 / 2.25, Collider::Obstacle(wall), 3.0, 1.0, 3.375),
        ];
        assert_eq!(events.len(), 2, "{events:?}");
        for (event, (when, whom, x, way, size)) in events.into_iter().zip(expected) {
            let Event::Impact { time, ball, other, point, normal, impulse, .. } = event else { panic!("{event:?}") };
            assert_eq!((ball, other), (struck, whom));
            assert_near([time as f32, impulse, 0.0], [when, size, 0.0], 1e-4, event);
            assert_near(point, x * Vec3::X, 1e-4, event);
            assert_near(normal, way * Vec3::X, 1e-5, event);
        }
    }
}

#[test]
fn a_dead_stop_is_an_impact_too_but_resting_is_not() {
    let mut world = earth(2, 0.0, 0.3);
    world.configure(|settings| settings.impact_events(true));
    world.wall(floor());
    world.put(ball(0.6 * Vec3::Y, 0.1).mass(2.0));
    let mut total = 0.0;
    world.watch(3.0, |world| {
        for event in world.events() {
            let Event::Impact { time, impulse, .. } = event else { panic!("{event:?}") };
            assert_near(time, (1.0 / G).sqrt(), 0.02, event);
            total += impulse;
        }
    });
    assert_close(total, 2.0 * G.sqrt(), 0.05, "impulse");
}

#[test]
fn listening_does_not_change_the_motion() {
    let [quiet, loud] = [false, true].map(|listen| {
        let mut world = Pit::new(2, 150).build();
        world.configure(|settings| settings.impact_events(listen));
        world.watch(1.5, |world| {
            let _ = listen.then(|| (world.contacts(), world.pressures(), world.energy()));
            assert!(listen || world.events().len() == 0);
        });
        world.bits()
    });
    assert!(quiet == loud);
}

#[test]
fn each_contact_of_a_stack_carries_what_is_above_it() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.3, 0.3);
        let ground = world.wall(plane(-2.0 * Vec3::X, Vec3::Y));
        let [low, high] = [(0.1, 1.0), (0.3, 3.0)].map(|(y, mass)| world.put(ball(y * Vec3::Y, 0.1).mass(mass)));
        world.run(3.0);
        let expected = [(Collider::Ball(high), 0.2, 1.0, -3.0), (Collider::Obstacle(ground), 0.0, -1.0, 4.0)];
        assert_eq!(world.contacts().len(), 2);
        for (contact, (other, y, way, mass)) in world.contacts().into_iter().zip(expected) {
            assert_eq!((contact.ball, contact.other), (low, other));
            assert_near(contact.point, y * Vec3::Y, 3e-3, contact);
            assert_near(contact.normal, way * Vec3::Y, 1e-5, contact);
            assert_close(contact.force, mass * G * Vec3::Y, 2e-3, contact);
        }
        assert_close(world.obstacle_load(ground).unwrap().torque, -8.0 * G * Vec3::Z, 2e-3, "torque");
        let surface = if dimensions == 2 { 0.2 * PI } else { 0.04 * PI };
        assert_close(world.pressures()[0], 7.0 * G / surface, 2e-3, "pressure");
    }
}

#[test]
fn in_a_pile_every_ball_is_in_balance_within_the_friction_cone() {
    for pit in [Pit::new(2, 300), Pit::new(3, 200)] {
        let mut world = pit.build();
        world.run(10.0);
        let mut sums: Vec<_> = world.masses().iter().map(|mass| -G * mass * Vec3::Y).collect();
        for contact in world.contacts() {
            let (force, normal) = (Vec3::from(contact.force), Vec3::from(contact.normal));
            assert_below(force.reject_from(normal).length(), -1.02 * pit.friction * force.dot(normal) + 1e-7, contact);
            sums[contact.ball.0 as usize] += force;
            if let Collider::Ball(other) = contact.other {
                sums[other.0 as usize] -= force;
            }
        }
        assert_below(sums.iter().map(|sum| sum.length()).sum::<f32>(), 0.03 * G * world.mass(), pit);
    }
}

#[test]
fn obstacle_loads_account_for_all_momentum() {
    for pit in [Pit { restitution: 0.7, ..Pit::new(2, 200) }, Pit::new(3, 150)] {
        let (mut world, mut passed) = (pit.build(), Vec3::ZERO);
        world.watch(2.0, |world| passed += Vec3::from(world.obstacle_load(ObstacleId(0)).unwrap().force) / 60.0);
        assert_close(passed + Vec3::from(world.momentum()), -2.0 * G * world.mass() * Vec3::Y, 0.01, pit);
    }
}
