//! Reruns the published values and the accuracy table of docs/validation.md, and draws its figures.

mod accuracy;
mod figure;
mod gases;
mod grains;
mod plot;
mod sketch;

use anyhow::{Result, bail, ensure};
use argh::FromArgs;
use bench::docs;
use bench::peers;
use bench::program::Build;

use crate::figure::Figure;

/// Sets Federball against published physics and beside its peers, and prints the results as Markdown.
#[derive(FromArgs)]
struct Options {
    /// the studies to run, all if none is named: pressure, maxwell, haff, beverloo, janssen, packing, collision,
    /// accuracy
    #[argh(positional)]
    studies: Vec<String>,
    /// neither build nor run the peers
    #[argh(switch)]
    no_peers: bool,
    /// put the figures into docs/images, and the tables of a whole run into docs/validation.md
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

/// A study adds its rows, and returns its figure.
type Study = fn(&mut Vec<Row>) -> Result<Figure>;

const STUDIES: [(&str, Study); 7] = [
    ("pressure", gases::pressure),
    ("maxwell", gases::maxwell),
    ("haff", gases::haff),
    ("beverloo", grains::beverloo),
    ("janssen", grains::janssen),
    ("packing", grains::packing),
    ("collision", gases::collision),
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
    let known: Vec<_> = STUDIES.iter().map(|(name, _)| *name).chain(["accuracy"]).collect();
    if let Some(unknown) = options.studies.iter().find(|study| !known.contains(&study.as_str())) {
        bail!("there is no study `{unknown}`; the studies are {}", known.join(", "));
    }
    let wanted = |name: &str| options.studies.is_empty() || options.studies.iter().any(|study| study == name);
    if wanted("accuracy") && !options.no_peers && !options.smoke {
        peers::build(Build::Plain)?;
    }

    let (mut rows, mut results) = (Vec::new(), String::new());
    for (name, study) in STUDIES.into_iter().filter(|(name, _)| wanted(name)) {
        eprintln!("{name}");
        let svg = study(&mut rows)?.svg()?;
        if options.write_docs {
            docs::write_image(&format!("{name}.svg"), &svg)?;
        }
    }
    if !rows.is_empty() {
        let header = ["Quantity", "Expected", "Federball", "Tolerance", "Agrees"];
        results += &docs::table(&header, rows.iter().map(Row::cells));
    }
    if wanted("accuracy") {
        eprintln!("accuracy");
        results += &accuracy::table(&options)?;
    }
    print!("{results}");
    if options.write_docs && options.studies.is_empty() {
        docs::write_results("validation.md", "results", &(results + "\n"))?;
    }
    let misses = rows.iter().filter(|row| !row.agrees()).count();
    ensure!(misses == 0, "{misses} of the values disagree");
    Ok(())
}
