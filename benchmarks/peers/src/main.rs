//! Reads a job as JSON on standard input, runs it on one thread with sleeping off, and prints the outcome.
//!
//! A program of its own, because the peers are compiled for this very processor and Federball is not.

mod box2d;
mod rapier;

use std::error::Error;
use std::io;

use bench_protocol::{Job, Peer};

fn main() -> Result<(), Box<dyn Error>> {
    let Job { peer, tuning, scene } = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let outcome = match (peer, scene.dimensions) {
        (Peer::Box2D, 2) => box2d::run(&scene, &tuning),
        (Peer::Box2D, _) => return Err("Box2D has two dimensions".into()),
        (Peer::Rapier, 2) => rapier::plane::run(&scene, &tuning),
        (Peer::Rapier, _) => rapier::space::run(&scene, &tuning),
    };
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}
