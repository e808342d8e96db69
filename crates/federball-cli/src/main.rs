//! The `federball` command.

mod args;
mod clashes;
mod failure;
mod outputs;
mod play;
mod run;
mod saver;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use federball_io::{BuiltInScene, Scene};

use args::{Cli, Command};
use failure::{Failure, Outcome, print};

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => play::or_draw_the_ball_pit(),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Play { scene, backend }) => play::play(scene.as_deref(), backend),
        Some(Command::Scenes { name: None }) => list_scenes(),
        Some(Command::Scenes { name: Some(name) }) => print_scene(&name),
        Some(Command::Check { scenes }) => return check(&scenes),
        Some(Command::Schema) => print(&federball_io::json_schema()),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn list_scenes() -> Outcome {
    let scenes = federball_io::built_in_scenes();
    let width = scenes.iter().map(|scene| scene.name.len()).max().unwrap_or(0);
    for scene in scenes {
        print(&format!("{:width$}  {}\n", scene.name, scene.title()))?;
    }
    print(
        "\nRun one with `federball run NAME --out NAME.gif`, or start from it with `federball scenes NAME > mine.toml`.\n",
    )
}

fn print_scene(name: &str) -> Outcome {
    print(BuiltInScene::named(name)?.text)
}

/// Goes on after a bad scene, so that one call reports them all.
fn check(scenes: &[PathBuf]) -> ExitCode {
    let check_one = |path: &PathBuf| {
        let scene = Scene::open(path)?;
        print(&format!("{} is valid: {}\n", path.display(), summary::contents(&scene.world)))
    };
    let failures = scenes.iter().filter_map(|path| check_one(path).err());
    failures.fold(ExitCode::SUCCESS, |_, failure| failure.report())
}
