//! Events at the start and the end of a touch, sensors and bumpers.

use crate::support::*;

/// The time, whether it began, and the parties.
fn log(world: &mut AnyWorld, seconds: f32) -> Vec<(f32, bool, BallId, Collider)> {
    let mut all = Vec::new();
    world.watch(seconds, |world| {
        all.extend(world.events().map(|event| match event {
            Event::TouchBegan { ball, other, .. } => (world.time() as f32, true, ball, other),
            Event::TouchEnded { ball, other, .. } => (world.time() as f32, false, ball, other),
            other => panic!("{other:?}"),
        }));
    });
    all
}

#[test]
fn a_sensor_reports_when_a_ball_enters_and_leaves_and_stops_nothing() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 1.0);
        let shape = Shape::Peg { center: [3.0, 0.0, 0.0], radius: 0.5 };
        let sensor = Collider::Obstacle(world.wall(Obstacle::new(shape).sensor(true)));
        let slow = world.put(moving(Vec3::ZERO, 0.1, Vec3::X));
        let bullet = world.put(moving([3.0, -15.0, 0.0], 0.01, Vec3::Y * 600.0));
        let stranger = Groups { member_of: 2, collides_with: 2 };
        world.put(moving(Vec3::ZERO, 0.1, Vec3::X).groups(stranger));
        let mut events = log(&mut world, 3.0);
        assert_eq!(world.touches(), [(slow, sensor)]);
        events.extend(log(&mut world, 1.0));
        let expected = [(0.025, true, bullet), (0.025, false, bullet), (2.4, true, slow), (3.6, false, slow)];
        assert_eq!(events.len(), expected.len(), "{events:?}");
        for (event, (time, began, ball)) in events.into_iter().zip(expected) {
            assert!((event.0 - time).abs() < 0.02 && (event.1, event.2, event.3) == (began, ball, sensor), "{event:?}");
        }
        assert_eq!(world.v(slow), Vec3::X);
    }
}

#[test]
fn each_bounce_begins_and_ends_and_the_last_touch_lasts_through_sleep() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.5, 0.3);
        world.configure(|settings| settings.sleep(true).touch_events(true));
        let ground = Collider::Obstacle(world.wall(floor()));
        let id = world.put(ball(Vec3::Y * 1.1, 0.1));
        let events = log(&mut world, 8.0);
        let fall = (2.0 / G).sqrt();
        for (event, time) in events.iter().zip([fall, fall, 2.0 * fall, 2.0 * fall]) {
            assert!((event.0 - time).abs() < 0.04, "{events:?}");
        }
        assert!(events.len() % 2 == 1 && events.iter().zip(0..).all(|(event, number)| event.1 == (number % 2 == 0)));
        assert!(world.is_asleep(id).unwrap() && world.touches() == [(id, ground)]);
        world.remove_ball(id).unwrap();
        assert!(matches!(log(&mut world, 0.1)[..], [(_, false, ball, other)] if (ball, other) == (id, ground)));
    }
}

#[test]
fn touch_events_leave_the_motion_alone_and_a_pile_at_rest_makes_next_to_none() {
    let mut plain = Pit::new(2, 200).build();
    let mut world = plain.clone();
    world.configure(|settings| settings.touch_events(true));
    plain.run(4.0);
    log(&mut world, 4.0);
    assert_eq!(world.bits(), plain.bits());
    assert!(world.touches().len() >= world.contacts().len() && log(&mut world, 1.0).len() < 5);
}

#[test]
fn the_contacts_of_one_ball_carry_its_weight() {
    let mut world = Pit::new(2, 60).build();
    world.run(4.0);
    for &id in world.ball_ids() {
        let (contacts, weight) = (world.ball_contacts(id).unwrap(), G * world.ball(id).unwrap().mass.unwrap());
        let sum: Vec3 = contacts.iter().map(|contact| Vec3::from(contact.force)).sum();
        assert!(contacts.iter().all(|contact| contact.ball == id) && sum.distance(Vec3::Y * weight) < 0.05 * weight);
    }
}

#[test]
fn a_bumper_adds_its_kick_to_the_rebound_of_a_ball_or_a_clump_however_slow() {
    for (dimensions, restitution, speed, is_clump) in [(2, 0.5, 2.0, false), (3, 0.0, 0.01, false), (2, 0.5, 2.0, true)]
    {
        let mut world = space(dimensions, restitution);
        world.wall(Obstacle::new(Shape::Peg { center: [0.0; 3], radius: 0.5 }).kick(3.0));
        let id = world.put(moving(Vec3::X * (0.6 + 0.25 * speed), 0.1, -Vec3::X * speed));
        if is_clump {
            let tail = world.put(moving(world.x(id) + Vec3::X * 0.15, 0.1, world.v(id)));
            world.add_clump(&[id, tail]).unwrap();
        }
        world.run(0.5);
        assert!(world.v(id).distance(Vec3::X * (restitution * speed + 3.0)) < 1e-4, "{}", world.v(id));
    }
}
