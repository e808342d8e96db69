//! Reads a scene as JSON on standard input, runs it on one thread, and prints the outcome.
//!
//! The runner builds this program on the Federball of another revision.

use std::io;

use anyhow::Result;
use bench_engine::Federball;

fn main() -> Result<()> {
    let scene = &serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let mut world = bench_engine::world(scene, 0.0)?;
    world.set_threads(1)?;
    let outcome = bench_protocol::play(scene, &mut Federball { world, scene })?;
    println!("{}", serde_json::to_string(&outcome)?);
    Ok(())
}
