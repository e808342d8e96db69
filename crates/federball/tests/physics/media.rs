//! Wind and fluids.

use std::f32::consts::{PI, TAU};

use crate::support::*;

fn sea(world: &mut AnyWorld, density: f32, drag: f32) -> FluidId {
    let [min, max] = [[-50.0; 3], [50.0, 0.0, 50.0]].map(|corner| flat(world.dimensions(), corner).into());
    world.add_fluid(Fluid::new(min, max, density).drag(drag)).unwrap()
}

#[test]
fn wind_brings_a_ball_to_its_own_velocity_and_wakes_one_that_rests() {
    for dimensions in BOTH {
        let (mut world, wind) = (space(dimensions, 0.0), 3.0 * skew(dimensions));
        world.configure(|settings| settings.sleep(true));
        world.set_air_drag(2.0).unwrap();
        let ball = world.put(ball(Vec3::ZERO, 0.1));
        world.run(6.0);
        assert!(world.is_asleep(ball).unwrap());
        world.set_wind(wind.into()).unwrap();
        world.run(1.0);
        let gained = 1.0 - (-2.0f32).exp();
        assert_close(world.v(ball), wind * gained, 1e-3, dimensions);
        assert_close(world.x(ball), wind * (1.0 - gained / 2.0), 1e-3, dimensions);
    }
}

#[test]
fn a_ball_floats_with_its_weight_displaced_and_sleeps() {
    for (dimensions, share) in [(2, 0.25), (3, 0.25), (2, 0.8), (3, 0.01)] {
        let mut world = earth(dimensions, 0.0, 0.0);
        world.configure(|settings| settings.sleep(true));
        sea(&mut world, 1.0 / share, 2.0 / share);
        let ball = world.put(ball([0.0, 0.3, 0.0], 0.1));
        world.run(20.0);
        let t = -world.x(ball).y / 0.1;
        let sunk = if dimensions == 2 {
            0.5 + (t.asin() + t * (1.0 - t * t).sqrt()) / PI
        } else {
            (1.0 + t).powi(2) * (2.0 - t) / 4.0
        };
        assert_close(sunk, share, 0.005, (dimensions, share));
        assert!(world.is_asleep(ball).unwrap(), "{dimensions} {share}");
    }
}

#[test]
fn a_float_bobs_with_its_period_and_keeps_its_swing() {
    let mut world = earth(3, 0.0, 0.0);
    sea(&mut world, 2.0, 0.0);
    let ball = world.put(ball([0.0, 0.005, 0.0], 0.1));
    let mut track = Vec::new();
    world.watch(10.0, |world| track.push((world.time(), world.x(ball).y)));
    assert_close(period(&track), TAU * (2.0 * 0.1 / (3.0 * G)).sqrt(), 0.002, "period");
    assert_close(track[400..].iter().map(|it| it.1).fold(0.0, f32::max), 0.005, 0.01, "amplitude");
}

#[test]
fn a_stone_sinks_to_its_terminal_speed_out_of_the_wind() {
    let mut world = earth(3, 0.0, 0.0);
    world.set_air_drag(1.0).and(world.set_wind([5.0, 0.0, 0.0])).unwrap();
    sea(&mut world, 0.4, 6.0);
    let stone = world.put(ball(Vec3::NEG_Y, 0.1));
    world.run(0.5);
    assert_close(world.v(stone), Vec3::NEG_Y * 0.6 * G / 6.0 * (1.0 - (-3.0f32).exp()), 0.002, "velocity");
}

#[test]
fn a_body_displaces_its_own_volume_and_a_raft_rights_itself() {
    for (dimensions, is_rigid) in [(2, true), (3, true), (2, false)] {
        let mut world = earth(dimensions, 0.0, 0.0);
        sea(&mut world, 2.0, 4.0);
        let raft = Jelly::new(block(dimensions, [0.0, 0.2, 0.0], [1.2, 0.4, 0.8])).spacing(0.1).rigid(is_rigid);
        let raft = world.add_jelly(raft.angular_velocity([0.0, 0.0, 1.5])).unwrap();
        world.run(10.0);
        assert_near(world.body_state(raft).unwrap().center[1], 0.0, 0.002, (dimensions, is_rigid));
        assert_near(world.body_pose(raft).unwrap().rotate([0.0, 1.0, 0.0]), Vec3::Y, 0.005, (dimensions, is_rigid));
    }
}

#[test]
fn the_floor_of_a_tank_carries_a_pile_less_its_lift() {
    let pit = Pit::new(2, 100);
    let mut world = pit.build();
    let water = world.add_fluid(Fluid::new([-1.0, -1.0, 0.0], [9.0, 9.0, 0.0], 0.75).drag(1.0)).unwrap();
    world.run(8.0);
    assert_close(world.obstacle_load(ObstacleId(0)).unwrap().force[1], -0.25 * G * world.mass(), 0.01, "wet");
    world.remove_fluid(water).unwrap();
    world.run(4.0);
    assert_close(world.obstacle_load(ObstacleId(0)).unwrap().force[1], -G * world.mass(), 0.01, "dry");
}

#[test]
fn a_sheet_falls_flat_at_the_speed_of_a_plate_and_edge_on_as_in_a_vacuum() {
    for dimensions in BOTH {
        let fall = |across: Vec3| {
            let mut world = earth(dimensions, 0.0, 0.0);
            world.set_air_density(1.2).unwrap();
            match dimensions {
                2 => world.add_rope(
                    Rope::new([0.0; 3], across.into()).spacing(0.1).mass(0.1).stiffness(1e3).bending_stiffness(0.2),
                ),
                _ => world.add_cloth(
                    Cloth::new([0.0; 3], across.into(), [0.0, 0.0, 1.0])
                        .spacing(0.1)
                        .mass(0.1)
                        .stiffness(1e3)
                        .bending_stiffness(0.2),
                ),
            }
            .unwrap();
            world.run(0.4);
            -world.momentum()[1] / 0.1
        };
        let terminal = (2.0 * 0.1 * G / (1.2 * 1.2)).sqrt();
        let expected = terminal * (G * 0.4 / terminal).tanh();
        assert!((fall(Vec3::X) / expected - 1.0).abs() < 0.05, "{dimensions}D: {}", fall(Vec3::X));
        assert!((fall(Vec3::Y) / (0.4 * G) - 1.0).abs() < 1e-3);
    }
}
