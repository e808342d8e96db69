//! Reruns the published values and the accuracy table of docs/validation.md, and draws its figures.

mod accuracy;
mod beside;
mod figure;
mod gases;
mod grains;
mod lammps;
mod plot;
mod sketch;
mod twins;

use anyhow::{Result, bail, ensure};
use argh::FromArgs;
use bench::docs;
use bench::peers;
use bench::program::Build;

use crate::beside::Comparison;
use crate::figure::Figure;
use crate::twins::Twins;

/// Sets Federball against published physics and beside its peers, and prints the results as Markdown.
#[derive(FromArgs)]
struct Options {
    /// the studies to run, all if none is named: pressure, maxwell, haff, janssen, packing, collision, kharaz,
    /// silo, oedometer, drum, shear, beverloo, accuracy
    #[argh(positional)]
    studies: Vec<String>,
    /// neither build nor run the peers, LAMMPS included
    #[argh(switch)]
    no_peers: bool,
    /// how many times stiffer LAMMPS's grains are to be
    #[argh(option, default = "1.0")]
    stiffening: f64,
    /// put the figures into docs/images, and each table that is complete into docs/validation.md
    #[argh(switch)]
    write_docs: bool,
    /// run only the collision and a scrap of each accuracy test, on the peers' program as it is built
    #[argh(switch)]
    smoke: bool,
}

/// A row of the table of published values.
struct Row {
    quantity: String,
    published: f64,
    measured: f64,
    tolerance: f64,
    decimals: usize,
}

impl Row {
    fn agrees(&self) -> bool {
        (self.measured - self.published).abs() <= self.tolerance
    }

    fn cells(&self) -> Vec<String> {
        let [published, measured, tolerance] =
            [self.published, self.measured, self.tolerance].map(|value| format!("{value:.*}", self.decimals));
        let verdict = docs::verdict(self.agrees());
        vec![self.quantity.clone(), published, measured, format!("±{tolerance}"), verdict.into()]
    }
}

/// What the studies have found so far.
struct Findings {
    rows: Vec<Row>,
    comparisons: Vec<Comparison>,
    /// If LAMMPS runs beside Federball.
    twins: Option<Twins>,
}

/// A study adds its findings, and may have a figure.
type Study = fn(&mut Findings) -> Result<Option<Figure>>;

const STUDIES: [(&str, Study); 12] = [
    ("pressure", gases::pressure),
    ("maxwell", gases::maxwell),
    ("haff", gases::haff),
    ("janssen", grains::janssen),
    ("packing", grains::packing),
    ("collision", gases::collision),
    ("kharaz", gases::kharaz),
    ("silo", beside::silo),
    ("oedometer", beside::oedometer),
    ("drum", beside::drum),
    ("shear", beside::shear),
    ("beverloo", grains::beverloo),
];

fn balls(dimensions: usize) -> &'static str {
    if dimensions == 2 { "discs" } else { "spheres" }
}

fn main() -> Result<()> {
    let mut options: Options = argh::from_env();
    if options.smoke {
        options.studies = vec!["collision".into(), "accuracy".into()];
    }
    ensure!(options.smoke || !cfg!(debug_assertions), "a debug build would take hours: add --release");
    ensure!(!(options.write_docs && (options.smoke || options.no_peers)), "the docs take only a run with the peers");
    ensure!(options.stiffening.is_normal() && options.stiffening > 0.0, "`--stiffening` must be above 0");
    ensure!(options.stiffening == 1.0 || !options.write_docs, "the docs take only a run without `--stiffening`");
    let known: Vec<_> = STUDIES.iter().map(|(name, _)| *name).chain(["accuracy"]).collect();
    if let Some(unknown) = options.studies.iter().find(|study| !known.contains(&study.as_str())) {
        bail!("there is no study `{unknown}`; the studies are {}", known.join(", "));
    }
    let wanted = |name: &str| options.studies.is_empty() || options.studies.iter().any(|study| study == name);
    if wanted("accuracy") && !options.no_peers && !options.smoke {
        peers::build(Build::Plain)?;
    }
    let has_lammps = !options.no_peers && bench::lammps::is_installed();
    ensure!(has_lammps || !options.write_docs, "the docs take only a run with the peers. {}", bench::lammps::MISSING);
    if !has_lammps && !options.no_peers {
        eprintln!("{}", bench::lammps::MISSING);
    }

    let twins = has_lammps.then_some(Twins { stiffening: options.stiffening });
    let mut findings = Findings { rows: Vec::new(), comparisons: Vec::new(), twins };
    for (name, study) in STUDIES.into_iter().filter(|(name, _)| wanted(name)) {
        eprintln!("{name}");
        let svg = study(&mut findings)?.as_ref().map(Figure::svg).transpose()?;
        if let Some(svg) = svg.filter(|_| options.write_docs) {
            docs::write_image(&format!("{name}.svg"), &svg)?;
        }
    }
    let report = |name: &str, table: String, is_complete: bool| {
        print!("{table}");
        if options.write_docs && is_complete {
            docs::write_results("validation.md", name, &(table + "\n"))
        } else {
            Ok(())
        }
    };
    let (Findings { rows, comparisons, .. }, is_complete) = (findings, STUDIES.iter().all(|(name, _)| wanted(name)));
    if !rows.is_empty() {
        let header = ["Quantity", "Expected", "Federball", "Tolerance", "Agrees"];
        report("results", docs::table(&header, rows.iter().map(Row::cells)), is_complete)?;
    }
    if !comparisons.is_empty() {
        report("LAMMPS", docs::table(&Comparison::HEADER, comparisons.iter().map(Comparison::cells)), is_complete)?;
    }
    if wanted("accuracy") {
        eprintln!("accuracy");
        report("peers", accuracy::table(&options)?, true)?;
    }
    let misses = rows.iter().filter(|row| !row.agrees()).count();
    ensure!(misses == 0, "{misses} of the values disagree");
    Ok(())
}
