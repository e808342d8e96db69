//! The peers' tunings, and the way to each peer.

use std::path::Path;

use anyhow::{Context, Result};
use bench_protocol::Peer::{Box2D, Lammps, Rapier};
use bench_protocol::{Job, Outcome, Peer, Tuning};

use crate::lammps;
use crate::program::{self, Build, WORKSPACE};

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

fn hooke(stiffness: f32, contact_steps: f32, skin: f32) -> Tuning {
    Tuning { stiffness: Some(stiffness), contact_steps: Some(contact_steps), skin: Some(skin), ..Tuning::default() }
}

/// Soft bodies take Rapier twice as long here, since they press the discs around them into each other.
fn jointed_toys() -> Tuning {
    Tuning {
        joints: Some(true),
        warm_joints: Some(true),
        relaxations: Some(0),
        ..stiff_contacts(20, 400.0, 30.0, 0.0003)
    }
}

fn taut_cloth() -> Tuning {
    Tuning {
        soft_passes: Some(4),
        soft_substeps: Some(0),
        untangling: Some(false),
        continuous: Some(false),
        length_unit: Some(0.1),
        ..substeps(20)
    }
}

/// A scene's peers, each with the cheapest settings found that hold its quality.
pub fn tunings(scene: &str) -> Vec<(Peer, Tuning)> {
    let rapier_pit = |substeps| (Rapier, stiff_contacts(substeps, 510.0, 110.0, 0.0003));
    let box2d_pit = stiff_contacts(68, 510.0, 30.0, 0.0);
    match scene {
        "pit2d" => vec![rapier_pit(24), (Box2D, box2d_pit)],
        "wide" => vec![rapier_pit(24)],
        "bouncy" => vec![rapier_pit(22), (Box2D, Tuning { continuous: None, ..box2d_pit })],
        "pit3d" => vec![(Rapier, stiff_contacts(6, 500.0, 200.0, 0.0003))],
        "drum" => vec![(Lammps, hooke(1400.0, 3.5, 0.0008))],
        "hopper" => vec![(Lammps, hooke(1700.0, 3.5, 0.0012))],
        "corner" => {
            vec![(Rapier, stiff_contacts(15, 330.0, 50.0, 0.0003)), (Box2D, stiff_contacts(40, 300.0, 30.0, 0.0))]
        }
        "toys" => vec![(Rapier, jointed_toys())],
        "cloth" => vec![(Rapier, taut_cloth())],
        "lattice" => vec![(Rapier, substeps(8)), (Box2D, substeps(4))],
        _ => vec![(Rapier, Tuning::default()), (Box2D, Tuning::default())],
    }
}

/// Builds Rapier and Box2D. The fastest build is for this very processor, with Box2D's assertions off.
pub fn build(build: Build) -> Result<()> {
    let mut cargo = program::cargo_build(Path::new(WORKSPACE), "bench-peers");
    cargo.arg("--locked");
    if build == Build::Fastest {
        cargo.args(["--profile", "peers"]);
        cargo.env("RUSTFLAGS", "-Ctarget-cpu=native").env("CFLAGS", "-O3 -DNDEBUG -march=native");
    }
    let built = program::output(&mut cargo, &[]);
    built.map(drop).context("the peers did not build (Box2D needs a C compiler); --no-peers leaves them out")
}

pub fn run(job: &Job, build: Build) -> Result<Outcome> {
    let path = if build == Build::Fastest { "peers/bench-peers" } else { "debug/bench-peers" };
    let outcome = match job.peer {
        Lammps => lammps::run(&job.scene, &job.tuning),
        Rapier | Box2D => program::call(&program::in_target(path), job),
    };
    outcome.context(job.peer.name())
}
