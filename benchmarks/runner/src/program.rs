//! The building and calling of an engine that runs in a program of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bench_protocol::Outcome;
use serde::Serialize;

pub const WORKSPACE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// How a program is compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Fastest,
    /// Without optimisation, which is quick and enough where no time is measured.
    Plain,
}

/// A path in the benchmarks' build folder.
pub fn in_target(path: &str) -> PathBuf {
    Path::new(WORKSPACE).join("target").join(path)
}

/// The command that builds a package into its workspace's own `target`.
pub fn cargo_build(workspace: &Path, package: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--package", package, "--target-dir", "target"]).current_dir(workspace);
    cargo
}

/// Runs a command to its end, and gives what it printed.
pub fn output(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let name = command.get_program().display().to_string();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot start {name}"))?;
    child.stdin.take().context("the program takes no input")?.write_all(input)?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{name} failed: {}", output.status);
    Ok(output.stdout)
}

pub fn call(program: &Path, request: &impl Serialize) -> Result<Outcome> {
    let reply = output(&mut Command::new(program), &serde_json::to_vec(request)?)?;
    serde_json::from_slice(&reply).context("the run ended on numbers that are not finite")
}
