//! Springs between balls and obstacles.

use std::f32::consts::TAU;

use crate::support::*;

fn hook() -> Obstacle<AnyDim> {
    Obstacle::new(Shape::Peg { center: [0.0; 3], radius: 0.01 })
}

#[test]
fn a_shaken_hook_drives_an_oscillator_to_its_amplitude() {
    for (dimensions, hertz) in [(2, 1.0), (3, 2.5)] {
        let mut world = space(dimensions, 0.0);
        let hook = world.wall(hook().shake(Shake { amplitude: [0.0, 0.02, 0.0], frequency: hertz }));
        let bob = world.put(ball(Vec3::NEG_Y, 0.01).mass(1.0));
        world.add_tether(Tether::new(bob, hook, [0.0; 3], 100.0).drag(2.0)).unwrap();
        world.run(10.0);
        let mut farthest = 0.0f32;
        world.watch_at(2.0, 240.0, |world| farthest = farthest.max(world.x(bob).y + 1.0));
        let rate = TAU * hertz;
        assert_close(farthest, 2.0 / (100.0 - rate * rate).hypot(2.0 * rate), 0.005, hertz);
    }
}

#[test]
fn a_weight_hangs_by_its_law_at_any_stiffness_and_loads_the_obstacle() {
    for (law, stiffness) in [(Law::Hooke, 200.0), (Law::Quadratic, 2000.0), (Law::Hooke, 1e12)] {
        let mut world = earth(2, 0.0, 0.0);
        world.configure(|settings| settings.sleep(true));
        let (hook, bob) = (world.wall(hook()), world.put(ball(Vec3::NEG_Y, 0.05).mass(2.0)));
        let id = world.add_tether(Tether::new(bob, hook, [0.0; 3], stiffness).law(law).damping(30.0)).unwrap();
        world.run(5.0);
        let stretch = (2.0 * G / stiffness).powf(if law == Law::Hooke { 1.0 } else { 0.5 });
        assert_near(world.x(bob).y, -1.0 - stretch, 2e-4, stiffness);
        assert_close(world.obstacle_load(hook).unwrap().force[1], -2.0 * G, 0.005, stiffness);
        assert!(world.is_asleep(bob).unwrap());
        world.remove_spring(id).unwrap();
        world.run(0.5);
        assert_close(world.v(bob).y, -0.5 * G, 0.001, stiffness);
    }
}

#[test]
fn a_pendulum_on_a_stiff_string_keeps_its_length_and_its_energy() {
    let mut world = earth(3, 0.0, 0.0);
    let (hook, bob) = (world.wall(hook()), world.put(ball([0.8, -0.6, 0.0], 0.05).mass(1.0)));
    world.add_tether(Tether::new(bob, hook, [0.0; 3], 1e12).pull_only(true)).unwrap();
    world.watch(10.0, |world| {
        assert_near(world.x(bob).length(), 1.0, 2e-4, world.frame());
        assert_near(world.energy().kinetic + world.energy().potential, -0.6 * G, 0.02 * 0.4 * G, world.frame());
    });
}

#[test]
fn a_ball_and_a_slider_on_one_spring_swing_by_their_reduced_mass() {
    let mut world = space(2, 0.0);
    let cart = world.wall(hook().mass(3.0).slider(Joint::new().axis([1.0, 0.0, 0.0])));
    let bob = world.put(ball(Vec3::X, 0.05).mass(1.0));
    world.add_tether(Tether::new(bob, cart, [0.0; 3], 75.0).length(0.9)).unwrap();
    let mut track = Vec::new();
    world.watch(5.0, |world| {
        assert_near(world.v(bob).x + 3.0 * world.obstacle(cart).unwrap().velocity[0], 0.0, 1e-4, "momentum");
        track.push((world.time(), world.v(bob).x));
    });
    assert_close(period(&track), TAU / 10.0, 0.001, "period");
}

#[test]
fn a_rope_and_a_crate_follow_a_hook_that_starts_to_move() {
    let mut world = earth(2, 0.0, 0.0);
    world.configure(|settings| settings.sleep(true));
    world.set_air_drag(2.0).unwrap();
    let hook = world.wall(hook().groups(Groups { member_of: 0, collides_with: 0 }));
    let rope = world.add_rope(Rope::new([0.0, -0.1, 0.0], [0.0, -1.1, 0.0]).spacing(0.1)).unwrap();
    let parcel = Jelly::new(block(2, [2.8, -0.5, 0.0], [3.2, -0.1, 0.0])).spacing(0.1).rigid(true);
    world.add_jelly(parcel).unwrap();
    let ends = [(world.members(rope)[0], 0.0), (world.ball_at([3.0, -0.05, 0.0]).unwrap(), 3.0)];
    ends.into_iter().for_each(|(ball, x)| _ = world.add_tether(Tether::new(ball, hook, [x, 0.0, 0.0], 1e9)).unwrap());
    world.run(8.0);
    world.set_obstacle_motion(hook, [0.0, 0.5, 0.0], [0.0; 3]).unwrap();
    world.run(4.0);
    ends.into_iter().for_each(|(ball, x)| assert_near(world.x(ball), [x, 1.9, 0.0], 1e-3, x));
    world.remove_obstacle(hook).unwrap();
    assert_eq!(world.tethers().len(), 0);
}
