//! Files that earlier releases saved. They are never written anew: every later release must open them whole.
//!
//! Release 0.1.0 ran each `NAME-start.toml` for 30 frames, and saved that moment as `NAME.federball`, `NAME.toml` and
//! `NAME.csv`. Release 0.1.1 opened each of those snapshots and saved it in format version 2.

use federball::internals::{EmitterProgress, State};
use federball::{BallId, BodyKind, Method, ObstacleId, SinkId};
use federball_io::Scene;

use crate::{assert_near, step};

const NAMES: [&str; 3] = ["2d", "3d", "textbook"];
const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data");

fn open(release: &str, file: &str) -> Scene {
    Scene::open(format!("{DATA}/release-{release}/{file}")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_same_presentation(found: &Scene, expected: &Scene) {
    assert_eq!((&found.title, &found.description), (&expected.title, &expected.description));
    assert_eq!((found.seconds, found.view), (expected.seconds, expected.view));
}

#[test]
fn a_snapshot_a_scene_and_a_table_hold_the_same_balls() {
    for name in NAMES {
        let snapshot = open("0.1.0", &format!("{name}.federball")).world;
        let text = format!("dimensions = {}\nballs = [{{ file = '{name}.csv' }}]", snapshot.dimensions());
        let table = Scene::parse_at(&text, format!("{DATA}/release-0.1.0/table.toml")).unwrap().world;
        assert!(!table.ball_ids().is_empty());
        for world in [snapshot, open("0.1.0", &format!("{name}.toml")).world] {
            assert_eq!((world.positions(), world.velocities()), (table.positions(), table.velocities()), "{name}");
            assert_eq!(world.angular_velocities(), table.angular_velocities(), "{name}");
            assert_eq!((world.radii(), world.masses()), (table.radii(), table.masses()), "{name}");
        }
    }
}

#[test]
fn a_snapshot_and_a_scene_hold_the_same_world() {
    // The scenes of 0.1.0 do not tell how far an emitter or a shaking had got.
    let without_progress = |scene: &Scene| {
        let mut state = State::of(&scene.world);
        state.emitters.items.iter_mut().for_each(|(_, (_, progress))| *progress = EmitterProgress::default());
        state.obstacles.items.iter_mut().for_each(|(_, (_, placement))| placement.shaking_since = 0.0);
        state
    };
    for name in NAMES {
        let [snapshot, saved, start] =
            [".federball", ".toml", "-start.toml"].map(|ending| open("0.1.0", &format!("{name}{ending}")));
        // As text its ids and its clock count from 0, as those of the saved scene do.
        let restarted = Scene::parse(&snapshot.to_text()).unwrap();
        assert_eq!(without_progress(&restarted), without_progress(&saved), "{name}");
        for mut scene in [snapshot, saved] {
            assert_same_presentation(&scene, &start);
            assert!(scene.world.materials().eq(start.world.materials()), "{name}");
            step(&mut scene.world, 5);
        }
    }
}

#[test]
fn a_snapshot_keeps_its_clock_ids_and_counts() {
    let [flat, deep, textbook] = NAMES.map(|name| open("0.1.0", &format!("{name}.federball")));
    let world = &flat.world;
    assert_eq!((&*flat.title, world.frame()), ("Everything \"flat\" <&>", 30));
    assert!((world.time() - 0.5).abs() < 1e-9);
    // Half a second of free flight.
    assert_near(world.ball(BallId(1)).unwrap().position, [1.0, 1.75, 0.0]);
    assert_near(deep.world.ball(BallId(1)).unwrap().velocity, [1.0, -5.0, -0.5]);
    assert_near(world.obstacle_pose(ObstacleId(5)).unwrap().apply([8.5, 4.125, 0.0]), [8.25, 4.125, 0.0]);
    // Ball 5 has fallen into the sink, and the emitter makes 10 balls a second.
    assert!(world.sink_flow(SinkId(0)).unwrap().balls == 1 && world.ball(BallId(5)).is_err());
    let (_, (_, progress)) = State::of(world).emitters.items[0];
    assert!((4..=6).contains(&progress.emitted) && progress.attempts >= progress.emitted, "{progress:?}");
    let kinds = [BodyKind::Jelly, BodyKind::Cloth, BodyKind::Balloon, BodyKind::Rope];
    assert_eq!(Vec::from_iter(world.bodies().map(|(_, body)| body.kind)), kinds);
    let settings = textbook.world.settings();
    assert_eq!((settings.method, settings.substeps), (Method::Textbook, Some(3)));
}

#[test]
fn every_version_of_a_snapshot_holds_the_same() {
    for file in NAMES.map(|name| format!("{name}.federball")) {
        let first = open("0.1.0", &file);
        for later in [open("0.1.1", &file), Scene::from_snapshot(&first.to_snapshot()).unwrap()] {
            assert_eq!(State::of(&later.world), State::of(&first.world), "{file}");
            assert_same_presentation(&later, &first);
        }
    }
}
