use federball::internals::State;
use federball::{BallId, Material, MaterialId, Settings};
use federball_io::Scene;

use crate::{EVERYTHING, after, step};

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

/// A table of one row as the manual describes it, short enough for each length to take one byte.
fn table(columns: &[(&str, &[u8])]) -> Vec<u8> {
    let column =
        |(tag, value): &(&str, &[u8])| [&[tag.len() as u8], tag.as_bytes(), &[0, value.len() as u8], value].concat();
    [columns.len() as u8].into_iter().chain(columns.iter().flat_map(column)).collect()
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
fn a_field_that_a_file_lacks_has_its_default() {
    let material = table(&[("friction", &0.75f32.to_le_bytes())]);
    let materials = [b"\x01\x07default", &material[..]].concat();
    let ball = table(&[("radius", &2f32.to_le_bytes())]);
    // One id, which is 4, and 9 comes next.
    let balls = [&[1, 4, 9], &ball[..]].concat();
    let bytes = framed(2, &table(&[("balls", &balls), ("materials", &materials)]), b"");
    let world = Scene::from_snapshot(&bytes).unwrap().world;
    assert_eq!(world.material(MaterialId::DEFAULT).unwrap(), Material::default().friction(0.75));
    assert_eq!((world.ball_ids(), world.radii()), (&[BallId(4)][..], &[2.0][..]));
    assert_eq!(world.settings(), Settings::default());
}

#[test]
fn a_field_of_a_later_release_is_named_and_not_dropped() {
    let settings = table(&[("magnetism", &[1])]);
    let message = refusal(&framed(2, &table(&[("settings", &settings)]), b""));
    assert!(message.contains("`magnetism`") && message.contains("newer"), "{message}");
}

#[test]
fn what_all_balls_share_is_stored_once() {
    let size = |count: usize| {
        let text = format!("fill = [{{ min = [0, 0], max = [9, 9], radius = 0.1, count = {count}, color = '#123' }}]");
        physical_section(&after(&text, 0).to_snapshot()).len()
    };
    // An id, a position, and the place where it was made.
    assert_eq!((size(1200) - size(200)) / 1000, 1 + 12 + 12);
}

#[test]
fn the_solver_section_of_another_release_is_discarded() {
    let scene = after(EVERYTHING[0], 10);
    let resumed = Scene::from_snapshot(&framed(2, physical_section(&scene.to_snapshot()), b"unknown")).unwrap();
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
    assert!(refusal(&framed(3, physical_section(&bytes), b"")).contains("newer"));
    assert!(refusal(EVERYTHING[0].as_bytes()).contains("not a Federball snapshot"));
}

#[test]
fn nonsense_under_a_good_checksum_does_not_panic() {
    let newest = after(EVERYTHING[0], 5).to_snapshot();
    for (version, bytes) in [(1, &include_bytes!("../data/release-0.1.0/2d.federball")[..]), (2, &newest)] {
        let (physical, mut refused) = (physical_section(bytes), 0);
        for place in (0..physical.len()).step_by(13) {
            let mut changed = physical.to_vec();
            changed[place] = 0xff;
            refused += usize::from(Scene::from_snapshot(&framed(version, &changed, b"")).is_err());
        }
        assert!(refused > 0);
    }
}
