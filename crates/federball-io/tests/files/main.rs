//! Reading and writing, through the crate's public interface.

mod built_on;
mod drawings;
mod exports;
mod games;
mod mechanisms;
mod mistakes;
mod models;
mod periodic;
mod released;
mod scenes;
mod snapshots;
mod soft_bodies;
mod tables;

use federball::AnyWorld;
use federball::internals::State;
use federball_io::{Result, Scene};

const EVERYTHING: [&str; 2] = [include_str!("../data/everything-2d.toml"), include_str!("../data/everything-3d.toml")];

fn world(text: &str) -> AnyWorld {
    Scene::parse(text).unwrap_or_else(|error| panic!("{error}")).world
}

fn step(world: &mut AnyWorld, frames: usize) {
    for _ in 0..frames {
        world.step(1.0 / 60.0).unwrap();
    }
}

fn after(text: &str, frames: usize) -> Scene {
    let mut scene = Scene::parse(text).unwrap_or_else(|error| panic!("{error}"));
    step(&mut scene.world, frames);
    scene
}

/// Opens a scene file that has one other file beside it.
fn open_beside(text: &str, name: &str, contents: &[u8]) -> Result<AnyWorld> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    std::fs::write(folder.path().join("scene.toml"), text).unwrap();
    Scene::open(folder.path().join("scene.toml")).map(|scene| scene.world)
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[track_caller]
fn assert_near(found: [f32; 3], expected: [f32; 3]) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-4), "{found:?} is not {expected:?}");
}

/// A snapshot after each of so many frames must go on to the same bits as the scene itself.
fn assert_resumes(text: &str, frames: &[usize]) {
    for &frames in frames {
        let mut scene = after(text, frames);
        let mut resumed = Scene::from_snapshot(&scene.to_snapshot()).unwrap();
        assert!(!resumed.lost_solver_state);
        step(&mut scene.world, 20);
        step(&mut resumed.world, 20);
        assert!(State::of(&resumed.world) == State::of(&scene.world), "saved after {frames} frames");
    }
}

#[track_caller]
fn assert_names_mistake(text: &str, named: &str) {
    let error = Scene::parse(text).expect_err(named);
    assert!(error.is_bad_input() && error.message().contains(named), "{error}");
}
