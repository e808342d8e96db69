//! Springs that are soft enough to ring.

use std::f32::consts::TAU;

use crate::support::*;

/// A unit mass at `stretch` on a spring of length 1, below a pin at the origin.
pub fn oscillator(
    world: &mut AnyWorld,
    stretch: f32,
    spring: impl FnOnce([BallId; 2]) -> Spring,
) -> (BallId, SpringId) {
    let ends = [world.put(point(Vec3::ZERO, 1.0).pinned(true)), world.put(point((-1.0 - stretch) * Vec3::Y, 1.0))];
    (ends[1], world.join(spring(ends).length(1.0)))
}

pub fn stretch(world: &AnyWorld, weight: BallId) -> f32 {
    -1.0 - world.x(weight).y
}

fn track(world: &mut AnyWorld, weight: BallId, seconds: f32, fps: f32) -> Vec<(f64, f32)> {
    let mut track = Vec::new();
    world.watch_at(seconds, fps, |world| track.push((world.time(), stretch(world, weight))));
    track
}

#[test]
fn an_undamped_spring_keeps_its_period_and_energy() {
    for (dimensions, hertz, fps) in [(2, 0.3, 60.0), (3, 2.0, 30.0), (2, 5.0, 60.0), (3, 12.0, 240.0)] {
        let mut world = space(dimensions, 0.0);
        let (weight, _) = oscillator(&mut world, 0.3, |ends| Spring::new(ends, (TAU * hertz).powi(2)));
        let energy = world.energy().total();
        assert_close(period(&track(&mut world, weight, 100.0 / hertz, fps)), 1.0 / hertz, 1e-3, hertz);
        assert_close(world.energy().total(), energy, 0.01, hertz);
        assert_eq!(world.report().rigid_springs, 0);
    }
}

#[test]
fn two_free_balls_ring_at_the_frequency_asked_for() {
    let mut world = space(3, 0.0);
    let ends = [(0.0, 0.3), (1.2, 5.0)].map(|(x, mass)| world.put(ball(x * skew(3), 0.7).mass(mass)));
    let (spring, mut track) = (world.join(Spring::tuned(ends, 1.5, 0.0).length(1.0)), Vec::new());
    world.watch(10.0, |world| track.push((world.time(), world.spring_state(spring).unwrap().strain)));
    assert_close(period(&track), 1.0 / 1.5, 1e-3, "period");
    assert_near(world.momentum(), Vec3::ZERO, 1e-4, "momentum");
}

#[test]
fn damping_and_drag_decay_as_the_damped_oscillator_does() {
    for (ratio, by_drag) in [(0.05, false), (0.3, true), (0.99, false), (3.0, true), (200.0, false), (200.0, true)] {
        let (mut world, omega) = (space(2, 0.0), 9.0);
        let coefficient = 2.0 * ratio * omega;
        let damped = |spring: Spring| if by_drag { spring.drag(coefficient) } else { spring.damping_ratio(ratio) };
        let (weight, _) = oscillator(&mut world, 0.2, |ends| damped(Spring::new(ends, omega * omega)));
        let (decay, rate) = (f64::from(ratio * omega), f64::from(omega) * f64::from(1.0 - ratio * ratio).abs().sqrt());
        for (t, stretch) in track(&mut world, weight, 3.0, 60.0) {
            let left = if ratio < 1.0 {
                (-decay * t).exp() * ((rate * t).cos() + decay / rate * (rate * t).sin())
            } else {
                0.5 * ((1.0 + decay / rate) * ((rate - decay) * t).exp()
                    + (1.0 - decay / rate) * (-(rate + decay) * t).exp())
            };
            assert_near(stretch, 0.2 * left, 2e-3, (ratio, by_drag, t));
        }
    }
}

#[test]
fn damping_keeps_momentum_and_spin_but_drag_does_not() {
    for (damping, drag) in [(3.0, 0.0), (0.0, 0.8)] {
        let mut world = space(3, 0.0);
        let ends = [-1.0, 1.0].map(|side| world.put(point(side * Vec3::X, 2.0).velocity([0.0, side, 1.0])));
        world.join(Spring::new(ends, 90.0).damping(damping).drag(drag));
        world.run(3.0);
        let left = (-3.0 * drag / 2.0f32).exp();
        assert_close(world.momentum(), 4.0 * left * Vec3::Z, 5e-3, drag);
        assert_close(world.angular_momentum(), 4.0 * left * Vec3::Z, 5e-3, drag);
    }
}

#[test]
fn a_weight_hangs_where_each_law_says_and_the_spring_tells() {
    for (law, load) in [(Law::Hooke, G), (Law::Hooke, -G), (Law::Quadratic, G), (Law::Quadratic, -G)] {
        let mut world = space(2, 0.0);
        world.set_gravity([0.0, -load, 0.0]).unwrap();
        let (weight, spring) = oscillator(&mut world, 0.0, |ends| Spring::new(ends, 250.0).law(law).drag(10.0));
        world.run(4.0);
        let (expected, power) =
            if law == Law::Hooke { (load / 250.0, 2.0) } else { ((G / 250.0).sqrt().copysign(load), 3.0) };
        let state = world.spring_state(spring).unwrap();
        assert_close([stretch(&world, weight), state.strain, state.distance - 1.0], [expected; 3], 2e-3, (law, load));
        assert_close(state.force, load, 2e-3, (law, load));
        assert_close(world.energy().elastic, load * expected / power, 5e-3, (law, load));
    }
}

#[test]
fn a_quadratic_spring_rings_faster_the_farther_it_swings() {
    for amplitude in [0.05f32, 0.4] {
        let mut world = space(2, 0.0);
        let (weight, _) = oscillator(&mut world, amplitude, |ends| Spring::new(ends, 600.0).law(Law::Quadratic));
        let energy = world.energy().total();
        // 1.40218 is the integral of 1/√(1 − x³) from 0 to 1.
        let expected = 4.0 * 1.40218 * (1.5 / (600.0 * amplitude)).sqrt();
        assert_close(period(&track(&mut world, weight, 20.0, 60.0)), expected, 3e-3, amplitude);
        assert_close(world.energy().total(), energy, 0.01, amplitude);
    }
}

#[test]
fn a_spring_of_no_length_swings_through_its_anchor() {
    for dimensions in BOTH {
        let (mut world, launch) = (space(dimensions, 0.0), skew(dimensions));
        let ends =
            [world.put(ball(Vec3::ZERO, 0.1).pinned(true)), world.put(moving(Vec3::ZERO, 0.1, 4.0 * launch).mass(1.0))];
        world.join(Spring::new(ends, 16.0));
        world.watch(5.0, |world| {
            assert_near(world.x(ends[1]), (4.0 * world.time() as f32).sin() * launch, 2e-3, dimensions)
        });
    }
}

#[test]
fn coincident_ends_are_pushed_to_their_length() {
    for (dimensions, stiffness) in [(2, 50.0), (3, 50.0), (2, 1e12)] {
        let mut world = space(dimensions, 0.0);
        let ends = [0; 2].map(|_| world.put(point(Vec3::Y, 1.0)));
        world.join(Spring::new(ends, stiffness).length(0.5).damping_ratio(1.0));
        world.run(3.0);
        assert_close(world.x(ends[0]).distance(world.x(ends[1])), 0.5, 1e-3, stiffness);
        assert_near(world.momentum(), Vec3::ZERO, 1e-3, stiffness);
    }
}

#[test]
fn stabilization_shifts_the_balance_by_its_formula() {
    // Between pins 3 apart, on springs of length 1: e₁·(1 − s·e₂) = e₂ and e₁ + e₂ = 1, so e₂ = 1/3 for s = 3/2.
    let mut world = space(2, 0.0);
    let [left, middle, right] = [0.0, 1.5, 3.0].map(|x| world.put(point(x * Vec3::X, 1.0).pinned(x != 1.5)));
    world.join(Spring::new([left, middle], 40.0).length(1.0).drag(8.0));
    world.join(Spring::new([middle, right], 40.0).length(1.0).stabilization(1.5));
    world.run(5.0);
    assert_near(world.x(middle).x, 5.0 / 3.0, 1e-3, "place");
}

#[test]
fn a_lattice_sags_as_its_rows_of_springs_say() {
    // Without diagonals each column is a chain, whose n-th spring from the bottom carries n balls.
    let mut world = earth(2, 0.0, 0.0);
    world.set_air_drag(8.0).unwrap();
    let net =
        Cloth::new([0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]).spacing(0.05).stiffness(300.0).mass(4.41).damping(0.0);
    let body = world.add_cloth(net.pin(Pin::Start)).unwrap();
    world.run(3.0);
    for &id in &world.members(body)[420..] {
        assert_close(-1.0 - world.x(id).y, 210.0 * 0.01 * G / 300.0, 5e-3, id);
    }
}
