//! Strings, muscles, and springs that break or yield.

use std::f32::consts::{PI, TAU};

use crate::springs::{oscillator, stretch};
use crate::support::*;

#[test]
fn a_string_lets_its_weight_fall_freely_and_then_holds_it() {
    for stiffness in [500.0, 1e12] {
        let mut world = earth(2, 0.0, 0.0);
        let (weight, spring) =
            oscillator(&mut world, -0.8, |ends| Spring::new(ends, stiffness).pull_only(true).damping_ratio(0.7));
        world.run(1.0 / 3.0);
        assert_near(stretch(&world, weight), -0.8 + G / 18.0, 1e-3, stiffness);
        assert_eq!((world.spring_state(spring).unwrap().force, world.energy().elastic), (0.0, 0.0));
        world.run(4.0);
        assert_near(stretch(&world, weight), G / stiffness, 5e-4, stiffness);
    }
}

#[test]
fn a_spring_breaks_just_past_its_strain_with_an_event() {
    // A weight let go on a relaxed spring reaches twice the stretch at which it would hang.
    for (margin, breaks) in [(1.03, false), (0.97, true)] {
        let (mut world, mut events) = (earth(3, 0.0, 0.0), Vec::new());
        let (weight, id) =
            oscillator(&mut world, 0.0, |ends| Spring::new(ends, 100.0).break_strain(margin * 2.0 * G / 100.0));
        world.watch(2.0, |world| events.extend(world.events()));
        assert_eq!(
            (events.len(), world.spring(id).is_err(), stretch(&world, weight) > 5.0),
            (breaks.into(), breaks, breaks)
        );
        assert!(events.iter().all(
            |event| matches!(event, Event::SpringBroke { spring, balls, .. } if *spring == id && balls[1] == weight)
        ));
    }
}

#[test]
fn a_stiff_spring_breaks_at_the_force_that_its_strain_stands_for() {
    for (strength, breaks) in [(3e3, false), (0.8e3, true)] {
        let mut world = space(2, 0.0);
        world.set_gravity([0.0, -1e3, 0.0]).unwrap();
        let (_, id) = oscillator(&mut world, 0.0, |ends| Spring::new(ends, 1e8).break_strain(strength / 1e8));
        world.run(2.0);
        assert_eq!(world.spring(id).is_err(), breaks, "a strength of {strength}");
    }
}

#[test]
fn a_yielding_spring_takes_up_energy_as_length() {
    for speed in [2.0f32, -1.5] {
        let mut world = space(2, 0.0);
        let (weight, id) = oscillator(&mut world, 0.0, |ends| Spring::new(ends, 200.0).yield_strain(0.05));
        world.apply_impulse(weight, [0.0, -speed, 0.0]).unwrap();
        world.run(2.0);
        // It gives at a force of 10, and keeps the 0.25 of energy that it had stored by then.
        let gained = ((0.5 * speed * speed - 0.25) / 10.0).copysign(speed);
        assert_close(world.spring(id).unwrap().length.unwrap() - 1.0, gained, 0.02, speed);
        assert_close(world.energy().total(), 0.25, 0.03, speed);
    }
}

#[test]
fn a_muscle_sets_the_length_over_time() {
    for stiffness in [1e5, 1e12] {
        let mut world = space(3, 0.0);
        let muscle = Muscle { amplitude: 0.3, frequency: 0.5, phase: 0.25 };
        let (weight, _) =
            oscillator(&mut world, 0.3, |ends| Spring::new(ends, stiffness).damping(100.0).muscle(muscle));
        world.watch(4.0, |world| {
            assert_near(stretch(world, weight), 0.3 * (PI * world.time() as f32).cos(), 5e-3, stiffness)
        });
    }
}

#[test]
fn a_muscle_at_resonance_swings_by_the_quality_factor() {
    let (mut world, mut widest) = (space(2, 0.0), 0.0f32);
    let muscle = Muscle { amplitude: 0.02, frequency: 1.0, phase: 0.0 };
    let (weight, _) = oscillator(&mut world, 0.0, |ends| Spring::new(ends, TAU * TAU).drag(TAU / 5.0).muscle(muscle));
    world.watch(15.0, |world| widest = widest.max(stretch(world, weight)));
    assert_close(widest, 5.0 * 0.02, 0.01, "amplitude");
}

#[test]
fn a_changed_spring_acts_by_its_new_law() {
    let mut world = earth(2, 0.0, 0.0);
    let (weight, id) = oscillator(&mut world, 0.0, |ends| Spring::new(ends, 100.0).drag(12.0));
    for stiffness in [100.0, 1e10, 50.0] {
        let mut spring = world.spring(id).unwrap();
        spring.stiffness = stiffness;
        world.set_spring(id, spring).unwrap();
        world.run(3.0);
        assert_near(stretch(&world, weight), G / stiffness, 5e-4, stiffness);
    }
}

#[test]
fn balls_collide_again_once_their_spring_is_cut() {
    let mut world = space(2, 1.0);
    let ends = [world.put(moving(Vec3::ZERO, 0.1, Vec3::X)), world.put(ball(Vec3::X, 0.1))];
    world.join(Spring::new(ends, 0.0));
    let mut joined = world.clone();
    assert_eq!(world.cut([2.0, -1.0, 0.0], [2.0, 1.0, 0.0], 0.0), Ok(0));
    assert_eq!(world.cut([0.5, -1.0, 0.0], [0.5, 1.0, 0.0], 0.0), Ok(1));
    world.run(2.0);
    joined.run(2.0);
    assert_near([world.v(ends[0]).x, joined.v(ends[0]).x, 0.0], [0.0, 1.0, 0.0], 1e-4, "speeds");
}

#[test]
fn a_spring_breaks_at_its_force_whatever_its_stiffness() {
    for (law, stiffness) in
        [(Law::Hooke, 1e3), (Law::Hooke, 1e8), (Law::Hooke, 1e15), (Law::Quadratic, 1e5), (Law::Quadratic, 1e15)]
    {
        let mut world = space(2, 0.0);
        let ends = [world.put(point(Vec3::ZERO, 1.0).pinned(true)), world.put(point(Vec3::X, 0.2))];
        world.join(Spring::new(ends, stiffness).law(law).drag(2.0).break_force(30.0));
        let broke_at = (0..400).map(|frame| 0.1 * frame as f32).find(|&pull| {
            world.apply_force(ends[1], [pull, 0.0, 0.0]).unwrap();
            world.step(FRAME).unwrap();
            world.springs().len() == 0
        });
        assert_close(broke_at.unwrap(), 30.0, 0.02, (law, stiffness));
    }
}
