//! A scene of beads in LAMMPS, which runs a script and writes its results to files.

mod script;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use bench_protocol::{Ball, Outcome, Scene, State, Timing, Tuning};

use crate::program::{in_target, output};

const PROGRAM: &str = "lmp";
pub const MISSING: &str = "LAMMPS is left out, since there is no `lmp` on the PATH (Debian's package `lammps` has it)";

pub fn is_installed() -> bool {
    Command::new(PROGRAM).arg("-help").output().is_ok()
}

/// Runs a script on one core, in a folder that holds the files which it reads and writes.
pub fn execute(folder: &Path, script: &str) -> Result<()> {
    fs::write(folder.join("in.lammps"), script)?;
    let mut lammps = Command::new(PROGRAM);
    lammps.args(["-in", "in.lammps", "-screen", "none"]).env("OMP_NUM_THREADS", "1").current_dir(folder);
    output(&mut lammps, &[]).map(drop).with_context(|| format!("see log.lammps in {}", folder.display()))
}

pub fn run(scene: &Scene, tuning: &Tuning) -> Result<Outcome> {
    let folder = in_target("lammps");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("beads.data"), script::beads(scene))?;
    execute(&folder, &script::commands(scene, tuning)?)?;
    let frames = timings(&fs::read_to_string(folder.join("log.lammps"))?).context("its log has no times")?;
    ensure!(frames.len() == scene.frames as usize, "its log has the times of {} frames", frames.len());
    Ok(Outcome { frames, states: states(&fs::read_to_string(folder.join("beads.dump"))?) })
}

/// The lines that hold just `N` numbers.
pub fn rows<const N: usize>(text: &str) -> impl Iterator<Item = [f64; N]> {
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    text.lines().filter_map(move |line| numbers(line)?.try_into().ok())
}

/// Of the last run. LAMMPS times by the clock, so what it spent on writing or off the processor is taken out evenly.
fn timings(log: &str) -> Option<Vec<Timing>> {
    let (clock, summary) = log.rsplit_once("Step CPU")?.1.split_once("Loop time")?;
    let percent = |word: &str| Some(word.trim().parse::<f64>().ok()? / 100.0);
    let running = percent(summary.split_once("% CPU use")?.0.lines().last()?)?;
    let writing = percent(summary.lines().find(|line| line.starts_with("Output"))?.rsplit('|').next()?)?;
    let seconds: Vec<_> = rows(clock).map(|[_step, seconds]| seconds).collect();
    let frames = seconds.windows(2).map(|pair| 1e3 * (pair[1] - pair[0]) * (1.0 - writing));
    Some(frames.map(|wall_ms| Timing { cpu_ms: running * wall_ms, wall_ms }).collect())
}

/// Without the dump's first state, which comes before the first timed frame.
fn states(dump: &str) -> Vec<State> {
    let ball = |[x, y, z, radius]: [f32; 4]| Ball { position: [x, y, z], radius, ..Ball::default() };
    let balls = |text| rows(text).map(|row| ball(row.map(|number| number as f32))).collect();
    dump.split("ITEM: ATOMS").skip(2).map(|text| State { balls: balls(text), bodies: Vec::new() }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn waiting_and_writing_are_not_counted() {
        let log = "Step CPU\n0 0\nLoop time\nStep CPU\n 100 0\n 200 0.5\n 300 1.5\nLoop time of 1.5\n\n\
            50.0% CPU use with 1 MPI tasks\nOutput  | 0.3 | 0.3 | 0.3 |   0.0 | 20.00\n";
        let ms: Vec<_> = super::timings(log).unwrap().iter().map(|frame| frame.cpu_ms.round()).collect();
        assert_eq!(ms, [200.0, 400.0]);
    }
}
