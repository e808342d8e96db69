//! Springs that are as good as rods.

use std::f32::consts::TAU;

use crate::springs::{oscillator, stretch};
use crate::support::*;

/// Links of length 0.2 from a pin at the origin. Its balls have mass 1, but for the last, which it returns.
pub fn chain(world: &mut AnyWorld, way: Vec3, links: u32, tip: f32, spring: impl Fn([BallId; 2]) -> Spring) -> BallId {
    (1..=links).fold(world.put(point(Vec3::ZERO, 1.0).pinned(true)), |last, k| {
        let next = world.put(ball(0.2 * k as f32 * way, 0.02).mass(if k == links { tip } else { 1.0 }));
        world.join(spring([last, next]));
        next
    })
}

#[test]
fn a_hanging_chain_stretches_as_hooke_says_at_any_stiffness() {
    for (dimensions, tip) in [(2, 1.0), (3, 100.0)] {
        for stiffness in [2e4, 1e6, 3e7, 1e9, 1e15] {
            let mut world = earth(dimensions, 0.0, 0.0);
            world.set_air_drag(5.0).unwrap();
            let last = chain(&mut world, -Vec3::Y, 30, tip, |ends| Spring::new(ends, stiffness));
            world.run(10.0);
            let expected = G * (30.0 * tip + 435.0) / stiffness;
            assert_near(-6.0 - world.x(last).y, expected, 0.01 * expected + 1.3e-3, (stiffness, tip));
            assert_close(world.spring_state(SpringId(0)).unwrap().force, G * (29.0 + tip), 0.01, (stiffness, tip));
        }
    }
}

#[test]
fn a_whipping_chain_gains_no_energy_and_keeps_its_length() {
    for (dimensions, stiffness, tip, fps) in [
        (2, 1e5, 1.0, 60.0),
        (3, 1e5, 100.0, 60.0),
        (2, 1e6, 1000.0, 60.0),
        (2, 1e7, 100.0, 60.0),
        (2, 1e15, 100.0, 30.0),
        (3, 1e10, 0.01, 144.0),
        (3, 1e15, 1.0, 60.0),
    ] {
        let (mut world, mut lowest) = (earth(dimensions, 0.0, 0.0), 0.0f32);
        let last =
            chain(&mut world, skew(dimensions).with_y(0.0).normalize(), 25, tip, |ends| Spring::new(ends, stiffness));
        let available = f64::from(G * (60.0 + 5.0 * tip));
        world.watch_at(10.0, fps, |world| {
            lowest = lowest.min(world.x(last).y);
            assert_below(world.energy().total(), 0.01 * available, (stiffness, tip));
            let length: f32 = world.spring_states().map(|state| state.distance).sum();
            assert!(stiffness < 1e9 || length < 5.005, "{stiffness}, {tip}: it is {length} long");
        });
        assert_below(lowest, -4.0, (stiffness, tip));
    }
}

#[test]
fn a_heavy_ball_that_falls_into_a_slack_chain_is_caught() {
    for stiffness in [1e6, 1e9, 1e15] {
        let mut world = earth(2, 0.0, 0.0);
        chain(&mut world, vec3(0.6, 0.8, 0.0), 30, 100.0, |ends| Spring::new(ends, stiffness));
        let energy = world.energy().total();
        // As far as the energy of a fall through twice its length would stretch it.
        let lawful = (2.0 * 115.0 * G * 12.0 * 30.0 / stiffness).sqrt();
        world.watch(5.0, |world| {
            assert_below(world.energy().total(), 1.005 * energy, stiffness);
            assert_below(world.spring_states().map(|state| state.distance).sum(), 6.0 * 1.001 + lawful, stiffness);
        });
    }
}

#[test]
fn a_rod_swings_as_a_pendulum() {
    for (dimensions, stiffness) in [(2, 1e8), (3, 1e15)] {
        let (mut world, mut track) = (earth(dimensions, 0.0, 0.0), Vec::new());
        let ends = [world.put(point(Vec3::ZERO, 1.0).pinned(true)), world.put(point(2.0 * Vec3::X, 3.0))];
        world.join(Spring::new(ends, stiffness));
        world.watch(15.0, |world| track.push((world.time(), world.x(ends[1]).x)));
        // From the horizontal, it takes 1.18034 times as long as a small swing.
        assert_close(period(&track), 1.18034 * TAU * (2.0 / G).sqrt(), 0.01, stiffness);
        assert_near(world.energy().total(), 0.0, 1e-3 * 6.0 * G, stiffness);
        assert_eq!(world.report().rigid_springs, 1);
    }
}

#[test]
fn a_stiff_quadratic_spring_stretches_by_its_law() {
    for stiffness in [1e5, 1e7, 1e9] {
        let mut world = earth(2, 0.0, 0.0);
        let (weight, _) =
            oscillator(&mut world, 0.0, |ends| Spring::new(ends, stiffness).law(Law::Quadratic).drag(10.0));
        world.run(5.0);
        assert_close(stretch(&world, weight), (G / stiffness).sqrt(), 0.05, stiffness);
    }
}

#[test]
fn a_stiff_spring_that_starts_far_from_its_length_stays_in_hand() {
    for (law, start) in [(Law::Hooke, 2.0), (Law::Hooke, -0.7), (Law::Quadratic, 2.0)] {
        let mut world = space(3, 0.0);
        let (weight, _) = oscillator(&mut world, start, |ends| Spring::new(ends, 1e14).law(law));
        world.watch(3.0, |world| assert_below(world.x(weight).length(), 3.01, (law, start)));
        assert_near(world.x(weight).length(), 1.0, 1e-3, (law, start));
    }
}

#[test]
fn a_rigid_lattice_spins_on() {
    for dimensions in BOTH {
        let mut world = space(dimensions, 0.0);
        let jelly = Jelly::new(block(dimensions, -Vec3::ONE, Vec3::ONE)).spacing(0.5).stiffness(1e13);
        world.add_jelly(jelly.angular_velocity([0.0, 0.0, 3.0])).unwrap();
        let (turning, energy) = (world.angular_momentum(), world.energy().kinetic);
        world.run(3.0);
        assert_close(world.angular_momentum(), turning, 0.01, dimensions);
        assert_close(world.energy().kinetic, energy, 0.02, dimensions);
        assert_below(worst_strain(&world), 1e-3, dimensions);
    }
}

#[test]
fn the_report_says_when_springs_are_softer_than_asked() {
    for (cap, softened) in [(2048, false), (8, false), (1, true)] {
        let mut world = earth(2, 0.0, 0.0);
        world.configure(|settings| settings.max_substeps(cap));
        world.set_air_drag(5.0).unwrap();
        let last = chain(&mut world, -Vec3::Y, 40, 1000.0, |ends| Spring::new(ends, 1e12));
        world.run(6.0);
        let report = world.report();
        assert_eq!((report.rigid_springs, report.softened_springs > 0, report.capped), (40, softened, softened));
        assert_near(world.x(last).y, -8.0, if softened { 0.01 } else { 2e-3 }, cap);
    }
}

#[test]
fn newtons_cradle_on_strings_sends_off_the_last_ball() {
    for stiffness in [2e4, 1e12] {
        let (mut world, mut highest) = (earth(2, 1.0, 0.0), [0.0f32; 5]);
        let ids = [0, 1, 2, 3, 4].map(|k| {
            let hook = vec3(0.2 * k as f32, 1.0, 0.0);
            let swing = if k == 0 { vec3(-0.6, -0.8, 0.0) } else { -Vec3::Y };
            let ends = [world.put(point(hook, 1.0).pinned(true)), world.put(ball(hook + swing, 0.1).mass(1.0))];
            world.join(Spring::new(ends, stiffness).pull_only(true));
            ends[1]
        });
        world.run(0.55);
        world.watch(0.9, |world| highest = std::array::from_fn(|k| highest[k].max(world.x(ids[k]).y)));
        assert_close(highest[4], 0.2, 0.03, (stiffness, highest));
        assert!(highest[..4].iter().all(|&height| height < 0.004), "{stiffness}: {highest:?}");
    }
}
