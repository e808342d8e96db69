//! The peers' tunings, and the building and calling of their program.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bench_protocol::{Job, Outcome, Tuning};

pub const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn stiff_contacts(substeps: u32, hertz: f32, damping_ratio: f32, recycling: f32) -> Tuning {
    Tuning {
        substeps: Some(substeps),
        contact_hertz: Some(hertz),
        damping_ratio: Some(damping_ratio),
        length_unit: Some(0.1),
        recycling: Some(recycling),
        continuous: Some(false),
        ..Tuning::default()
    }
}

fn substeps(count: u32) -> Tuning {
    Tuning { substeps: Some(count), ..Tuning::default() }
}

/// The cheapest settings found that hold a scene's quality, for Rapier and for Box2D.
pub fn tunings(scene: &str) -> [Tuning; 2] {
    match scene {
        "pit2d" => [stiff_contacts(24, 510.0, 110.0, 0.0003), stiff_contacts(68, 510.0, 30.0, 0.0)],
        "bouncy" => [
            stiff_contacts(22, 510.0, 110.0, 0.0003),
            Tuning { continuous: None, ..stiff_contacts(68, 510.0, 30.0, 0.0) },
        ],
        "pit3d" => [stiff_contacts(6, 500.0, 200.0, 0.0003), Tuning::default()],
        "lattice" => [substeps(8), substeps(4)],
        _ => [Tuning::default(); 2],
    }
}

/// How the peers' program is compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// For this very processor, with Box2D's assertions off.
    Fastest,
    /// Without optimisation, which is quick and enough where no time is measured.
    Plain,
}

pub fn build(build: Build) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--package", "bench-peers", "--target-dir", "target"]).current_dir(WORKSPACE);
    if build == Build::Fastest {
        cargo.args(["--profile", "peers"]);
        cargo.env("RUSTFLAGS", "-Ctarget-cpu=native").env("CFLAGS", "-O3 -DNDEBUG -march=native");
    }
    let status = cargo.status().context("cannot start cargo to build the peers")?;
    ensure!(status.success(), "the peers did not build (Box2D needs a C compiler); --no-peers leaves them out");
    Ok(())
}

pub fn run(job: &Job, build: Build) -> Result<Outcome> {
    let profile = if build == Build::Fastest { "peers" } else { "debug" };
    let program = Path::new(WORKSPACE).join("target").join(profile).join("bench-peers");
    let child = Command::new(&program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {}", program.display()))?;
    child.stdin.take().context("the peer takes no input")?.write_all(&serde_json::to_vec(job)?)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{:?} failed: {}", job.peer, output.status);
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("{:?} ended on numbers that are not finite", job.peer))
}
