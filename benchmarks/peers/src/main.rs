//! Reads a job as JSON on standard input, runs it on one thread, and prints the outcome.
//!
//! A program of its own, because the peers are compiled for this very processor and Federball is not.

mod box2d;
mod rapier;

use std::io;

use anyhow::{Result, bail};
use bench_protocol::{Job, Peer};

fn main() -> Result<()> {
    let Job { peer, tuning, scene } = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let outcome = match (peer, scene.dimensions) {
        (Peer::Box2D, _) => box2d::run(&scene, &tuning),
        (Peer::Rapier, 2) => rapier::plane::run(&scene, &tuning),
        (Peer::Rapier, _) => rapier::space::run(&scene, &tuning),
        (Peer::Lammps, _) => bail!("LAMMPS is a program of its own"),
    }?;
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}
