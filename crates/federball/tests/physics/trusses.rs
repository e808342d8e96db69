//! Stiff springs under jerks and blows, at any ratio of masses.

use crate::support::*;

/// A light rope between pins at x = ±`half`, which is `length` long at rest.
fn tightrope(half: f32, length: f32, mass: f32, stiffness: f32) -> Rope<AnyDim> {
    Rope::new([-half, 0.0, 0.0], [half, 0.0, 0.0]).length(length).mass(mass).stiffness(stiffness).pin(Pin::Ends)
}

#[test]
fn a_hundred_rods_swing_a_heavy_load_with_their_energy_and_length() {
    for (dimensions, stiffness) in [(2, 1e12), (3, 1e15)] {
        let (mut world, way) = (earth(dimensions, 0.0, 0.0), skew(dimensions).with_y(0.0).normalize());
        let pin = world.put(point(Vec3::ZERO, 1.0).pinned(true));
        let load = (1..=100).fold(pin, |last, k| {
            let next = world.put(point(0.02 * k as f32 * way, if k == 100 { 10.0 } else { 0.01 }));
            world.join(Spring::new([last, next], stiffness));
            next
        });
        let (available, mut lowest, mut substeps) = (G * 2.0 * 10.5, 0.0f32, 0);
        world.watch(6.0, |world| {
            assert_near(world.energy().total(), 0.0, 0.01 * available, (dimensions, world.frame()));
            assert_close(world.spring_states().map(|state| state.distance).sum::<f32>(), 2.0, 1e-3, dimensions);
            (lowest, substeps) = (lowest.min(world.x(load).y), substeps + world.report().substeps);
        });
        assert_below(lowest, -1.99, dimensions);
        assert_below(substeps / 360, 100, "substeps a frame");
    }
}

#[test]
fn a_double_pendulum_keeps_its_energy() {
    for stiffness in [1e6, 1e8, 1e12] {
        let mut world = earth(2, 0.0, 0.0);
        let ends = [Vec3::ZERO, Vec3::X, vec3(1.0, 0.7, 0.0)].map(|x| world.put(point(x, 2.0).pinned(x == Vec3::ZERO)));
        ends.windows(2).for_each(|pair| _ = world.join(Spring::new([pair[0], pair[1]], stiffness)));
        world.watch(30.0, |world| assert_close(world.energy().total(), 2.0 * G * 0.7, 5e-3, stiffness));
    }
}

#[test]
fn a_rod_forgets_a_whirl_in_the_wind_as_it_does_under_gravity() {
    let substeps_after_a_whirl = |gravity: f32, wind: f32| {
        let mut world = space(2, 0.0);
        world.set_gravity([0.0, -gravity, 0.0]).unwrap();
        world.set_air_drag(1.0).unwrap();
        world.set_wind([0.0, -wind, 0.0]).unwrap();
        world.configure(|settings| settings.sleep(false));
        let pin = world.put(point(Vec3::ZERO, 1.0).pinned(true));
        let bob = world.put(point(-Vec3::Y, 1.0).velocity([300.0, 0.0, 0.0]));
        world.join(Spring::new([pin, bob], 1e12));
        world.run(20.0);
        world.report().substeps
    };
    assert_eq!(substeps_after_a_whirl(0.0, G), substeps_after_a_whirl(G, 0.0));
}

#[test]
fn a_light_band_gives_a_heavy_ball_its_speed_back() {
    for (stiffness, band_mass) in [(1e3, 0.01), (5e3, 0.01), (5e3, 1e-3), (1e6, 0.01), (1e8, 0.01)] {
        let mut world = space(2, 0.0);
        world.add_rope(tightrope(0.5, 1.0, band_mass, stiffness).damping(0.0)).unwrap();
        let shot = world.put(moving([0.0, 0.2, 0.0], 0.06, -7.0 * Vec3::Y).mass(1.0));
        world.run(1.0);
        assert_close(world.v(shot), 7.0 * Vec3::Y, 0.05, (stiffness, band_mass));
    }
}

#[test]
fn a_ball_leaves_a_stiff_rope_with_no_more_energy_than_it_came_with() {
    for (length, stiffness) in [(2.0, 1e6), (2.0, 1e12), (1.9, 1e5), (1.9, 1e12), (2.3, 1e9)] {
        let mut world = earth(2, 0.0, 0.3);
        world.add_rope(tightrope(1.0, length, 0.03, stiffness)).unwrap();
        let weight = world.put(ball([0.1, 1.0, 0.0], 0.15).mass(8.0));
        world.watch(1.0, |world| {
            let reach = world.x(weight).y + world.v(weight).length_squared() / (2.0 * G);
            assert_below(reach, 1.02, (length, stiffness));
            assert_above(world.x(weight).y, -0.6, (length, stiffness));
        });
    }
}

#[test]
fn a_tether_breaks_if_it_cannot_store_the_energy_of_its_load() {
    for (stiffness, gap) in [(1e4, 0.004), (1e7, 0.004), (1e8, 0.0), (1e9, 0.002), (1e10, 0.0)] {
        for share in [0.8, 1.25] {
            let mut world = space(2, 0.0);
            // k·x²/2 = m·v²/2
            let speed = share * 0.01 * f32::sqrt(stiffness / 2.0);
            let ends =
                [point(Vec3::ZERO, 1.0).pinned(true), moving((1.0 - gap) * Vec3::X, 0.02, speed * Vec3::X).mass(2.0)];
            let ends = ends.map(|end| world.put(end));
            world.join(Spring::new(ends, stiffness).length(1.0).pull_only(true).break_strain(0.01));
            world.run(0.1);
            assert_eq!(world.springs().len(), usize::from(share < 1.0), "{stiffness} at {share}");
        }
    }
}

#[test]
fn a_stiff_beam_is_stiff_from_its_first_frame() {
    for dimensions in BOTH {
        let mut world = earth(dimensions, 0.0, 0.0);
        let beam = Jelly::new(block(dimensions, Vec3::ZERO, [3.0, 0.2, 0.2])).spacing(0.1).stiffness(1e12);
        world.add_jelly(beam.mass(2.0).pin(Pin::Left)).unwrap();
        world.watch(0.5, |world| assert!(world.positions().iter().all(|x| x[1] > -1e-3), "{dimensions}D"));
        assert_below(world.report().substeps, 32, dimensions);
    }
}

#[test]
fn a_stiff_block_bounces_alike_at_any_frame_rate() {
    let [slow, usual, fast] = [30.0, 60.0, 1000.0].map(|fps| {
        let mut world = space(2, 0.0);
        world.wall(floor());
        let jelly = Jelly::new(block(2, [0.0, 0.1, 0.0], [0.4, 0.5, 0.0])).spacing(0.05).stiffness(1e5);
        let body = world.add_jelly(jelly.velocity([0.0, -3.0, 0.0])).unwrap();
        world.watch_at(0.1, fps, |_| {});
        world.body_state(body).unwrap().velocity[1]
    });
    assert!(usual > 0.0 && usual < 3.0, "{usual}");
    [slow, fast].into_iter().for_each(|speed| assert_close(speed, usual, 0.03, "rebound"));
}

#[test]
fn a_stiff_rope_that_is_too_short_for_its_pins_is_taut_until_it_is_let_go() {
    for (stiffness, is_lawful) in [(1e6, true), (1e13, false)] {
        let mut world = space(2, 0.0);
        world.add_rope(tightrope(1.0, 1.98, 0.1, stiffness)).unwrap();
        world.run(0.2);
        let (force, report) = (world.spring_state(SpringId(5)).unwrap().force, world.report());
        if is_lawful {
            assert_close(force, stiffness * 0.02 / 24.0, 0.01, stiffness);
        }
        assert!(force > 0.0 && report.substeps < 128, "{force}, {report:?}");
        assert_eq!((report.rigid_springs, report.softened_springs), (24, if is_lawful { 0 } else { 24 }));
        world.pin(BallId(0), false).unwrap();
        world.watch_at(0.01, 1000.0, |_| {});
        assert_below(world.spring_states().map(|state| state.distance).sum(), 1.99, stiffness);
    }
}

#[test]
fn a_boulder_comes_to_rest_in_a_light_stiff_rope() {
    for (stiffness, friction, mass) in [(1e8, 0.3, 50.0), (1e12, 0.0, 50.0), (1e10, 0.5, 1e3)] {
        let mut world = earth(2, 0.0, friction);
        world.set_air_drag(2.0).unwrap();
        world.add_rope(tightrope(1.0, 2.3, 0.5, stiffness).spacing(0.06)).unwrap();
        world.put(ball([0.0, -0.2, 0.0], 0.2).mass(mass));
        world.run(7.0);
        assert_below(world.rms_speed(), 0.01, (stiffness, mass));
        let lift = |id: SpringId| {
            let ([a, b], state) =
                (world.spring(id).unwrap().balls.map(|ball| world.x(ball)), world.spring_state(id).unwrap());
            state.force * (a.y - b.y).abs() / state.distance
        };
        assert_close(lift(SpringId(0)) + lift(SpringId(37)), G * (mass + 0.5), 0.01, (stiffness, mass));
    }
}
