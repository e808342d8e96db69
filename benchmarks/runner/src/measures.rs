//! The rows that set Federball against itself: size, threads, memory, sleep and awkward scenes.

use anyhow::Result;
use bench::machine::cores;
use bench::quality::{Check, Quality};
use bench::scenes;
use bench_protocol::Scene;

use crate::Options;
use crate::engine::{Case, Run, Runs, STEADY_FRAMES, Twist};
use crate::races::{PIT2D, PIT3D};
use crate::results::{Row, Standings};

/// The fall and the landing, which is all that the largest pit runs unless asked for more.
const OPENING_FRAMES: u32 = 60;
const MANY_CORES: usize = 16;

impl Row {
    fn new(measure: impl Into<String>, result: String) -> Self {
        Self { measure: measure.into(), result }
    }

    /// Speed counts only where the quality holds.
    fn given(self, quality: &Quality) -> Self {
        if quality.holds { self } else { Self { result: self.result + ", but misses the quality", ..self } }
    }
}

pub type Measure = fn(&mut Runs, &[Standings]) -> Result<Vec<Row>>;

pub const MEASURES: [(&str, Measure); 10] = [
    ("avx2", avx2),
    ("jellies", jellies),
    ("threads", threads),
    ("100k", hundred_thousand),
    ("million", million),
    ("memory", memory),
    ("asleep", asleep),
    ("radii", radii),
    ("far", far),
    ("walls", walls),
];

pub fn failed(name: &str, error: &anyhow::Error) -> Row {
    Row::new(name, format!("failed: {error:#}"))
}

fn pit_100k() -> Case {
    Case::new("pit of 100,000", || scenes::pit(100_000, 1_000, 2), Check::AtRest)
}

fn opening(case: Case, options: &Options) -> Case {
    if options.full { case } else { Case { frames: Some(OPENING_FRAMES), check: Check::NoneLost, ..case } }
}

fn pit_million(options: &Options) -> Case {
    opening(Case::new("pit of 1,000,000", || scenes::pit(1_000_000, 10_000, 2), Check::AtRest), options)
}

fn twisted(name: &'static str, twist: Twist) -> Case {
    Case { name, twist, ..PIT2D.case() }
}

fn avx2(runs: &mut Runs, races: &[Standings]) -> Result<Vec<Row>> {
    let (widest, run) = (runs.get(PIT2D.case())?, runs.get(twisted("pit2d within AVX2", Twist::Avx2))?);
    let mut result = format!("{:.2} times the time of `pit2d`", run.timing.cpu_ms / widest.timing.cpu_ms);
    if let Some(rival) = races.iter().find(|standings| standings.scene == PIT2D.name).and_then(Standings::rival) {
        result += &format!("; {:.1} times as fast as {}", rival.ms / run.timing.cpu_ms, rival.name);
    }
    Ok(vec![Row::new("`pit2d` limited to AVX2", result)])
}

fn jellies(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let case = Case::new("pit2d with jellies", scenes::pit_with_jellies, Check::AtRest);
    let (plain, run) = (runs.get(PIT2D.case())?, runs.get(case)?);
    let ratio = run.timing.cpu_ms / plain.timing.cpu_ms;
    let result = format!("{ratio:.2} times the time of `pit2d`");
    Ok(vec![Row::new("`pit2d` with 20 jellies", result).given(&run.record.entry.quality)])
}

fn threads(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let options = runs.options;
    let mut speedup = |case: Case, threads: usize, measure: &str| -> Result<Row> {
        let (one, many) = (runs.get(case)?, runs.get(Case { threads, ..case })?);
        let ratio = one.timing.wall_ms / many.timing.wall_ms;
        let measure = format!("{threads} threads against one, {measure}");
        Ok(Row::new(measure, format!("{ratio:.2} times as fast")))
    };
    let mut rows = vec![
        speedup(pit_100k(), 2, "100,000 balls")?,
        speedup(PIT2D.case(), 4 * cores(), &format!("`pit2d`, on {} cores", cores()))?,
    ];
    if cores() >= MANY_CORES {
        rows.push(speedup(pit_million(options), MANY_CORES, "1,000,000 balls")?);
    }
    Ok(rows)
}

fn per_ball(measure: &str, small: &Run, large: &Run) -> Vec<Row> {
    let cost = |run: &Run| run.timing.cpu_ms / run.balls as f64;
    let ratio = cost(large) / cost(small);
    let result = format!("{ratio:.2} times that at 10,000, over {} frames", large.record.frames);
    vec![Row::new(measure, result).given(&large.record.entry.quality)]
}

fn hundred_thousand(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    Ok(per_ball("time per ball at 100,000", &*runs.get(PIT2D.case())?, &*runs.get(pit_100k())?))
}

fn million(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let options = runs.options;
    let (small, large) = (runs.get(opening(PIT2D.case(), options))?, runs.get(pit_million(options))?);
    Ok(per_ball("time per ball at 1,000,000", &small, &large))
}

fn memory(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for race in [PIT2D, PIT3D] {
        let run = runs.get(race.case())?;
        let bytes = run.record.peak_bytes / run.balls;
        let measure = format!("peak memory, `{}`", race.name);
        rows.push(Row::new(measure, format!("{bytes} bytes a ball")));
        let measure = format!("allocations in the last {STEADY_FRAMES} frames of `{}`", race.name);
        rows.push(Row::new(measure, run.steady_allocations.to_string()));
    }
    Ok(rows)
}

fn asleep(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let sleeping =
        Case::new("pit2d with sleep", || Scene { frames: 1200, sleep: true, ..scenes::pit2d() }, Check::AtRest);
    let share = runs.get(sleeping)?.steady_ms / runs.get(PIT2D.case())?.steady_ms;
    let result = format!("{:.2}% of its cost awake", 100.0 * share);
    Ok(vec![Row::new("the pile of `pit2d` asleep", result)])
}

fn cliff(runs: &mut Runs, measure: &str, case: Case) -> Result<Vec<Row>> {
    let (plain, run) = (runs.get(PIT2D.case())?, runs.get(case)?);
    let (time, memory) =
        (run.timing.cpu_ms / plain.timing.cpu_ms, run.record.peak_bytes as f64 / plain.record.peak_bytes as f64);
    let result = format!("{time:.2} times the time of `pit2d`, {memory:.2} times its memory");
    Ok(vec![Row::new(measure, result).given(&run.record.entry.quality)])
}

fn radii(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    cliff(runs, "radii 1 to 100 mixed", Case::new("mixed radii", scenes::mixed_radii, Check::AtRest))
}

fn far(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    cliff(runs, "one ball a million radii away", twisted("pit2d with a far ball", Twist::FarBall))
}

fn walls(runs: &mut Runs, _: &[Standings]) -> Result<Vec<Row>> {
    let mut rows = cliff(runs, "100,000 wall pieces in one polyline", twisted("pit2d on a polyline", Twist::Polyline))?;
    rows.extend(cliff(runs, "100,000 separate wall pieces", twisted("pit2d on segments", Twist::Segments))?);
    Ok(rows)
}
