//! Measures Federball beside its peers and prints the tables of docs/performance.md.

mod allocator;
mod chart;
mod engine;
mod measures;
mod races;
mod report;
mod results;

use anyhow::{Result, bail, ensure};
use argh::FromArgs;
use bench::program::Build;
use bench::{docs, machine, peers, revision};
use bench_protocol::{Peer, Tuning};

use crate::engine::Runs;
use crate::measures::MEASURES;
use crate::races::RACES;
use crate::results::Results;

/// Measures Federball beside tuned Rapier, Box2D and LAMMPS, and prints the results as Markdown.
#[derive(FromArgs)]
struct Options {
    /// the rows to measure, all if none is named: pit2d, bouncy, wide, pit3d, drum, hopper, corner, gas, toys, cloth,
    /// lattice, avx2, jellies, threads, 100k, million, memory, asleep, radii, far, walls
    #[argh(positional)]
    rows: Vec<String>,
    /// also run the scenes on Federball as it was at this git revision
    #[argh(option)]
    against: Option<String>,
    /// neither build nor run the peers
    #[argh(switch)]
    no_peers: bool,
    /// run the pit of 1,000,000 to its end, however long it takes
    #[argh(switch)]
    full: bool,
    /// put the results into docs/performance.md, and their chart into docs/images/speed.svg; rows that are not
    /// named stay as they are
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
    /// run nothing but LAMMPS, likewise
    #[argh(option, from_str_fn(tuning))]
    lammps: Option<Tuning>,
}

impl Options {
    fn wants(&self, row: &str) -> bool {
        self.rows.is_empty() || self.rows.iter().any(|wanted| wanted == row)
    }

    /// The tunings to try in place of a run.
    fn trials(&self) -> Vec<(Peer, Tuning)> {
        let given = [(Peer::Rapier, self.rapier), (Peer::Box2D, self.box2d), (Peer::Lammps, self.lammps)];
        given.into_iter().filter_map(|(peer, tuning)| Some((peer, tuning?))).collect()
    }

    fn build(&self) -> Build {
        if self.smoke { Build::Plain } else { Build::Fastest }
    }
}

fn tuning(json: &str) -> Result<Tuning, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

fn row_names() -> impl Iterator<Item = &'static str> {
    RACES.iter().map(|race| race.name).chain(MEASURES.map(|(name, _)| name))
}

fn main() -> Result<()> {
    let options: Options = argh::from_env();
    ensure!(options.smoke || !cfg!(debug_assertions), "a debug build measures nothing: add --release");
    ensure!(
        !(options.write_docs && (options.smoke || options.no_peers)),
        "the docs take only a real run with the peers"
    );
    if let Some(unknown) = options.rows.iter().find(|&row| !row_names().any(|name| name == row)) {
        bail!("there is no row `{unknown}`; the rows are {}", row_names().collect::<Vec<_>>().join(", "));
    }
    let mut races = RACES.iter().filter(|race| options.wants(race.name));
    if !options.no_peers && !options.smoke && races.clone().next().is_some() {
        peers::build(Build::Fastest)?;
    }
    if !options.trials().is_empty() {
        return races.try_for_each(|race| race.run_peers(&options).map(drop));
    }

    let mut results =
        Results { machine: machine::description(), revision: options.against.clone(), ..Results::default() };
    let kept = if options.write_docs && !options.rows.is_empty() { results.load_alike()? } else { None };
    let failures = measure(&options, &mut results)?;
    print!("{}", report::markdown(&results));
    if options.write_docs {
        write_docs(&match kept {
            Some(kept) => kept.renewed(results),
            None => results,
        })?;
    }
    ensure!(failures == 0, "{failures} of the rows could not be measured");
    Ok(())
}

/// Counts the rows that fail and goes on, since one failure must not cost the minutes spent on the others.
fn measure(options: &Options, results: &mut Results) -> Result<usize> {
    let revision = options.against.as_ref().map(|name| revision::build(name, options.build())).transpose()?;
    let (mut runs, mut failures) = (Runs::new(options), 0);
    let mut keep = |results: &mut Results, name: &str, rows: Result<_>| {
        failures += usize::from(rows.is_err());
        results.measures.insert(name.into(), rows.unwrap_or_else(|error| vec![measures::failed(name, &error)]));
    };
    for race in RACES.iter().filter(|race| options.wants(race.name)) {
        let ran = race.run(&mut runs, revision.as_deref()).map(|standings| results.races.push(standings));
        keep(results, race.name, ran.map(|()| Vec::new()));
    }
    for (name, measure) in MEASURES.into_iter().filter(|(name, _)| options.wants(name)) {
        keep(results, name, measure(&mut runs, &results.races));
    }
    results.records.extend(runs.records());
    Ok(failures)
}

fn write_docs(results: &Results) -> Result<()> {
    results.save()?;
    docs::write_results("performance.md", "results", &report::markdown(results))?;
    let mut svg = String::new();
    chart::draw(&mut svg, results)?;
    docs::write_image("speed.svg", &svg)
}
