use federball::internals::State;
use federball::{BallId, BodyKind, ObstacleId, SinkId};
use federball_io::Scene;

use crate::{EVERYTHING, after, assert_near, step};

/// The two scenes of `EVERYTHING` after 30 frames. They are never written anew: every later release must open them.
const VERSION_1: [&[u8]; 2] = [include_bytes!("../data/v1-2d.federball"), include_bytes!("../data/v1-3d.federball")];

fn refusal(bytes: &[u8]) -> String {
    let error = Scene::from_snapshot(bytes).expect_err("it was accepted");
    assert!(error.is_bad_input());
    error.to_string()
}

fn physical_section(bytes: &[u8]) -> &[u8] {
    &bytes[28..][..u64::from_le_bytes(bytes[12..20].try_into().unwrap()) as usize]
}

/// Frames the sections as the manual describes it.
fn framed(version: u32, physical: &[u8], solver: &[u8]) -> Vec<u8> {
    let lengths = [physical, solver].map(|section| (section.len() as u64).to_le_bytes());
    let bytes = [b"\x89FDB\r\n\x1a\n", &version.to_le_bytes()[..], lengths.as_flattened(), physical, solver].concat();
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

#[test]
fn a_snapshot_continues_to_the_same_bits() {
    for (text, frames) in EVERYTHING.into_iter().flat_map(|text| [(text, 0), (text, 1), (text, 25)]) {
        let mut scene = after(text, frames);
        scene.world.apply_force(BallId(1), [1.0, 2.0, 0.0]).unwrap();
        scene.world.grab(BallId(0), [0.75, 0.5, 0.0]).unwrap();
        let mut resumed = Scene::from_bytes(&scene.to_snapshot()).unwrap();
        assert!(!resumed.lost_solver_state);
        assert_eq!((&resumed.title, resumed.seconds, resumed.view), (&scene.title, scene.seconds, scene.view));
        step(&mut scene.world, 20);
        step(&mut resumed.world, 20);
        assert!(State::of(&resumed.world) == State::of(&scene.world), "saved after {frames} frames");
    }
}

#[test]
fn sleeping_balls_sleep_on_and_wake_alike() {
    let mut scene = after(
        "container = [{ min = [0, 0], max = [1, 9] }]\nball = [{ position = [0.5, 0.1], radius = 0.1, repeat = { count = [1, 3], step = [0, 0.2] } }]",
        240,
    );
    let mut resumed = Scene::from_snapshot(&scene.to_snapshot()).unwrap();
    for world in [&mut scene.world, &mut resumed.world] {
        assert!(world.is_asleep(BallId(0)).unwrap());
        world.apply_impulse(BallId(2), [0.01, 0.0, 0.0]).unwrap();
        step(world, 30);
    }
    assert_eq!(State::of(&resumed.world), State::of(&scene.world));
}

#[test]
fn version_1_opens_whole() {
    let [flat, deep] = VERSION_1.map(|bytes| Scene::from_snapshot(bytes).unwrap());
    for (scene, bytes) in [&flat, &deep].into_iter().zip(VERSION_1) {
        assert!(physical_section(&scene.to_snapshot()) == physical_section(bytes), "nothing is lost in reading");
        step(&mut scene.world.clone(), 1);
    }
    let world = &flat.world;
    assert_eq!((&*flat.title, world.frame()), ("Everything \"flat\" <&>", 30));
    // Half a second of free flight.
    assert_near(world.ball(BallId(1)).unwrap().position, [1.0, 1.75, 0.0]);
    assert_near(deep.world.ball(BallId(1)).unwrap().velocity, [1.0, -5.0, -0.5]);
    assert_near(world.obstacle_pose(ObstacleId(5)).unwrap().apply([8.5, 4.125, 0.0]), [8.25, 4.125, 0.0]);
    assert_eq!(world.sink_flow(SinkId(0)).unwrap().balls, 1);
    let kinds = [BodyKind::Jelly, BodyKind::Cloth, BodyKind::Balloon, BodyKind::Rope];
    assert_eq!(Vec::from_iter(world.bodies().map(|(_, body)| body.kind)), kinds);
}

#[test]
fn the_solver_section_of_another_release_is_discarded() {
    let scene = after(EVERYTHING[0], 10);
    let resumed = Scene::from_snapshot(&framed(1, physical_section(&scene.to_snapshot()), b"unknown")).unwrap();
    assert!(resumed.lost_solver_state);
    assert_eq!(State::of(&resumed.world), State::of(&scene.world));
}

#[test]
fn cut_damaged_and_newer_snapshots_are_refused() {
    let bytes = after(EVERYTHING[0], 5).to_snapshot();
    for place in (0..40).chain((40..bytes.len()).step_by(97)).chain([bytes.len() - 1]) {
        assert!(refusal(&bytes[..place]).contains("cut short"));
        let mut flipped = bytes.clone();
        flipped[place] ^= 0x10;
        assert!(refusal(&flipped).contains("snapshot"));
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("damaged"));
    assert!(refusal(&framed(2, physical_section(&bytes), b"")).contains("newer"));
    assert!(refusal(EVERYTHING[0].as_bytes()).contains("not a Federball snapshot"));
}

#[test]
fn nonsense_under_a_good_checksum_does_not_panic() {
    let bytes = after(EVERYTHING[0], 5).to_snapshot();
    let (physical, mut refused) = (physical_section(&bytes), 0);
    for place in (0..physical.len()).step_by(13) {
        let mut changed = physical.to_vec();
        changed[place] = 0xff;
        refused += usize::from(Scene::from_snapshot(&framed(1, &changed, b"")).is_err());
    }
    assert!(refused > 0);
}
