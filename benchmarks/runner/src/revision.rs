//! Federball as it was at a revision of this repository.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::program::{Build, WORKSPACE, cargo_build, in_target, output};

/// The packages of today's benchmarks that are built on the revision's crates.
const MEMBERS: [&str; 2] = ["engine", "protocol"];

fn git(arguments: &[&str]) -> Result<Vec<u8>> {
    output(Command::new("git").args(arguments).current_dir(Path::new(WORKSPACE).join("..")), &[])
}

fn unpack(archive: &[u8], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    output(Command::new("tar").args(["-xf", "-"]).current_dir(folder), archive).map(drop)
}

/// Builds `bench-engine` on the revision's Federball, and gives the path of that program.
pub fn build(revision: &str, build: Build) -> Result<PathBuf> {
    let commit = git(&["rev-parse", "--quiet", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
    let commit = String::from_utf8(commit.with_context(|| format!("the repository has no revision `{revision}`"))?)?;
    let root = in_target("revisions").join(commit.trim());
    let workspace = root.join("benchmarks");
    // An archive keeps the files' times, so unpacking it again makes cargo build nothing anew.
    unpack(&git(&["archive", commit.trim(), "Cargo.toml", "crates"])?, &root)?;
    let ours = output(Command::new("tar").args(["-cf", "-", "Cargo.lock"]).args(MEMBERS).current_dir(WORKSPACE), &[])?;
    unpack(&ours, &workspace)?;

    let shared = include_str!("../../Cargo.toml").lines().take_while(|line| !line.starts_with("[profile.dev.package"));
    let manifest = shared.map(|line| match line.split_once(" = ") {
        Some((key @ ("members" | "default-members"), _)) => format!("{key} = {MEMBERS:?}\n"),
        _ => format!("{line}\n"),
    });
    fs::write(workspace.join("Cargo.toml"), manifest.collect::<String>())?;
    let (profile, folder) = if build == Build::Fastest { ("release", "release") } else { ("dev", "debug") };
    output(cargo_build(&workspace, "bench-engine").args(["--profile", profile]), &[])
        .with_context(|| format!("the benchmark does not build on `{revision}`"))?;
    Ok(workspace.join("target").join(folder).join("bench-engine"))
}
