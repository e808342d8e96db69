//! Measures Federball beside its peers and prints the tables of docs/performance.md.

mod allocator;
mod chart;
mod engine;
mod measures;
mod races;
mod report;

use anyhow::{Result, bail, ensure};
use argh::FromArgs;
use bench::docs;
use bench::peers::{self, Build};
use bench_protocol::Tuning;

use crate::engine::Runs;
use crate::measures::MEASURES;
use crate::races::{RACES, Standings};

/// Measures Federball beside tuned Rapier and Box2D, and prints the results as Markdown.
#[derive(FromArgs)]
struct Options {
    /// the rows to measure, all if none is named: pit2d, pit3d, bouncy, lattice, gas, avx2, jellies, threads, 100k,
    /// million, memory, asleep, radii, far, walls
    #[argh(positional)]
    rows: Vec<String>,
    /// neither build nor run the peers
    #[argh(switch)]
    no_peers: bool,
    /// run the pit of 1,000,000 to its end, however long it takes
    #[argh(switch)]
    full: bool,
    /// put the results into docs/performance.md, and their chart into docs/images/speed.svg
    #[argh(switch)]
    write_docs: bool,
    /// give up on a run of Federball after this many seconds of processor time; 150 by default
    #[argh(option, default = "150.0")]
    patience: f64,
    /// run a scrap of each scene, only to show that all of this works
    #[argh(switch)]
    smoke: bool,
    /// run nothing but Rapier, with this tuning: JSON with the fields of `Tuning`
    #[argh(option, from_str_fn(tuning))]
    rapier: Option<Tuning>,
    /// run nothing but Box2D, likewise
    #[argh(option, from_str_fn(tuning))]
    box2d: Option<Tuning>,
}

fn tuning(json: &str) -> Result<Tuning, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn main() -> Result<()> {
    let options: Options = argh::from_env();
    ensure!(options.smoke || !cfg!(debug_assertions), "a debug build measures nothing: add --release");
    ensure!(
        !(options.write_docs && (options.smoke || options.no_peers)),
        "the docs take only a real run with the peers"
    );
    let known: Vec<_> = RACES.iter().map(|race| race.name).chain(MEASURES.map(|(name, _)| name)).collect();
    if let Some(unknown) = options.rows.iter().find(|row| !known.contains(&row.as_str())) {
        bail!("there is no row `{unknown}`; the rows are {}", known.join(", "));
    }
    let wanted = |name: &str| options.rows.is_empty() || options.rows.iter().any(|row| row == name);
    let races: Vec<_> = RACES.iter().filter(|race| wanted(race.name)).collect();
    if !options.no_peers && !options.smoke && !races.is_empty() {
        peers::build(Build::Fastest)?;
    }
    if options.rapier.or(options.box2d).is_some() {
        return races.iter().try_for_each(|race| race.run_peers(&options).map(drop));
    }

    // One failure must not cost the minutes spent on the other rows.
    let (mut runs, mut rows, mut standings, mut failures) = (Runs::new(&options), Vec::new(), Vec::new(), 0);
    let mut failed = |name: &str, error: anyhow::Error| {
        failures += 1;
        vec![measures::failed(name, &error)]
    };
    for race in races {
        match race.run(&mut runs) {
            Ok(result) => {
                rows.push(measures::race_row(&result));
                standings.push(result);
            }
            Err(error) => rows.extend(failed(race.name, error)),
        }
    }
    for (name, measure) in MEASURES.into_iter().filter(|(name, _)| wanted(name)) {
        rows.extend(measure(&mut runs, &standings).unwrap_or_else(|error| failed(name, error)));
    }
    let results = report::markdown(&rows, &standings, &runs);
    print!("{results}");
    if options.write_docs {
        write_docs(&results, &standings)?;
    }
    ensure!(failures == 0, "{failures} of the rows could not be measured");
    Ok(())
}

fn write_docs(results: &str, standings: &[Standings]) -> Result<()> {
    docs::write_results("performance.md", "results", results)?;
    let mut svg = String::new();
    chart::draw(&mut svg, standings)?;
    docs::write_image("speed.svg", &svg)
}
