//! The experiments on grains that Federball and LAMMPS both run, over several seeds.

use anyhow::Result;
use bench::docs;
use federball_studies::drum::Drum;
use federball_studies::fit::{mean, standard_error};
use federball_studies::hopper::{Beverloo, Hopper, PUBLISHED_RIM};
use federball_studies::oedometer::Oedometer;
use federball_studies::shear::{Flow, Layer, Stage};
use federball_studies::silo::{self, Walls};
use plotters::prelude::SeriesLabelPosition::{LowerLeft, UpperLeft};

use crate::Findings;
use crate::figure::{AMBER, Figure, SKY};
use crate::plot::{Axis, Mark, Plot};
use crate::twins::Twins;

/// Two means agree if they differ by at most this many standard errors of their difference. With so few seeds, chance
/// alone passes it about once in twenty.
const AGREEMENT: f64 = 2.5;
const SEEDS: u64 = 4;

/// A mean, and its standard error.
#[derive(Clone, Copy)]
pub struct Estimate(f64, f64);

impl Estimate {
    fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        Self(mean(values.iter().copied()), standard_error(&values))
    }
}

/// A row of the table.
pub struct Comparison {
    quantity: String,
    own: Estimate,
    /// None where it is not installed.
    lammps: Option<Estimate>,
    decimals: usize,
}

impl Comparison {
    pub const HEADER: [&str; 4] = ["Quantity", "Federball", "LAMMPS", "Within the scatter"];

    pub fn cells(&self) -> Vec<String> {
        let cell = |Estimate(value, error)| format!("{value:.0$} ± {error:.0$}", self.decimals);
        let agrees = |Estimate(value, error)| (value - self.own.0).abs() <= AGREEMENT * error.hypot(self.own.1);
        let verdict = self.lammps.map_or("", |lammps| docs::verdict(agrees(lammps)));
        vec![self.quantity.clone(), cell(self.own), self.lammps.map(cell).unwrap_or_default(), verdict.into()]
    }
}

/// What each seed gives in both engines.
struct Runs<T> {
    own: Vec<T>,
    lammps: Option<Vec<T>>,
}

impl<T> Runs<T> {
    fn of(
        findings: &Findings,
        seeds: u64,
        own: impl Fn(u64) -> federball::Result<T>,
        lammps: impl Fn(Twins, u64) -> Result<T>,
    ) -> Result<Self> {
        let lammps = findings.twins.map(|twins| (0..seeds).map(|seed| lammps(twins, seed)).collect()).transpose()?;
        Ok(Self { own: (0..seeds).map(own).collect::<Result<_, _>>()?, lammps })
    }

    fn compare(&self, quantity: impl Into<String>, decimals: usize, value: impl Fn(&T) -> f64) -> Comparison {
        let estimate = |runs: &Vec<T>| Estimate::of(runs.iter().map(&value));
        Comparison {
            quantity: quantity.into(),
            own: estimate(&self.own),
            lammps: self.lammps.as_ref().map(estimate),
            decimals,
        }
    }
}

pub fn silo(findings: &mut Findings) -> Result<Option<Figure>> {
    let (width, widths, seconds) = (7.0, 4.0, 4.0);
    let own = |seed| silo::fill(3, width, widths, Walls::Rough, seconds, seed).map(|it| [it.poured_load, it.load]);
    let runs = Runs::of(findings, SEEDS, own, |twins: Twins, seed| twins.silo(width, widths, seconds, seed))?;
    findings.comparisons.extend([
        runs.compare("silo: share of the weight on the floor, as poured", 3, |loads| loads[0] / widths),
        runs.compare("the same while the floor sinks", 3, |loads| loads[1] / widths),
    ]);
    Ok(None)
}

pub fn oedometer(findings: &mut Findings) -> Result<Option<Figure>> {
    let cell = Oedometer { width: 8.0 };
    let runs = Runs::of(findings, SEEDS, |seed| cell.press(seed), |twins: Twins, seed| twins.oedometer(cell, seed))?;
    findings.comparisons.push(runs.compare("oedometer: `K₀`", 3, |&ratio| ratio));
    Ok(None)
}

pub fn drum(findings: &mut Findings) -> Result<Option<Figure>> {
    let (drum, seconds) = (Drum { radius: 10.0 }, 8.0);
    let own = |seed| Ok(drum.turn(seconds, seed)?.0);
    let runs = Runs::of(findings, SEEDS, own, |twins: Twins, seed| twins.drum(drum, seconds, seed))?;
    findings.comparisons.push(runs.compare("drum: slope in degrees", 2, |&slope| slope));
    Ok(None)
}

/// Drains the same hoppers as gave the `own` openings and rates, and returns LAMMPS's.
pub fn hoppers(findings: &mut Findings, own: &[[f64; 2]]) -> Result<Vec<[f64; 2]>> {
    let mut theirs = Vec::new();
    for fillings in own.chunk_by(|a, b| a[0] == b[0]) {
        let (opening, seeds) = (fillings[0][0], fillings.len() as u64);
        let lammps = |twins: Twins, seed| twins.hopper(Hopper { dimensions: 3, opening }, seed);
        let runs = Runs::of(findings, seeds, |seed| Ok(fillings[seed as usize][1]), lammps)?;
        if seeds > 2 {
            let quantity = format!("hopper: spheres through an opening of {opening} `d` in a time `√(d/g)`");
            findings.comparisons.push(runs.compare(quantity, 1, |&rate| rate));
        }
        theirs.extend(runs.lammps.into_iter().flatten().map(|rate| [opening, rate]));
    }
    let exponent = |flows: &[[f64; 2]]| {
        let law = Beverloo::with_rim(flows, PUBLISHED_RIM);
        let free = Beverloo::fit(flows);
        eprintln!("  {flows:.1?}: exponent {:.2} if k is fitted too, as {:.1}", free.exponent, free.rim);
        Estimate(law.exponent, law.error)
    };
    let (quantity, lammps) = ("Beverloo's exponent for spheres".into(), findings.twins.map(|_| exponent(&theirs)));
    findings.comparisons.push(Comparison { quantity, own: exponent(own), lammps, decimals: 2 });
    Ok(theirs)
}

pub fn shear(findings: &mut Findings) -> Result<Option<Figure>> {
    let stages = [(0.3, 20.0), (0.1, 15.0), (0.03, 10.0), (0.003, 3.0), (0.0003, 0.8)];
    let (layer, stages) =
        (Layer { width: 20.0 }, stages.map(|(inertial_number, strain)| Stage { inertial_number, strain }));
    let own = |seed| Ok(layer.shear(&stages, seed)?.0);
    let runs = Runs::of(findings, SEEDS, own, |twins: Twins, seed| twins.shear(layer, &stages, seed))?;
    let x = Axis::logarithmic("inertial number I", &[0.0001, 0.001, 0.01, 0.1, 1.0]);
    let plot = |title, y, legend, value: fn(&Flow) -> f64| {
        let points = |runs: &[Vec<Flow>]| {
            let point = |at: usize| [stages[at].inertial_number, mean(runs.iter().map(|flows| value(&flows[at])))];
            Vec::from_iter((0..stages.len()).map(point))
        };
        let plot = Plot::new(title, x.clone(), y, legend).with("", Mark::Line(AMBER), points(&runs.own));
        let plot = plot.with("Federball", Mark::Dots(AMBER), points(&runs.own));
        runs.lammps.iter().fold(plot, |plot, lammps| plot.with("LAMMPS", Mark::Rings(SKY), points(lammps)))
    };
    let plots = vec![
        plot("friction", Axis::linear("μ = τ / P", [0.2, 0.6], 0.1), UpperLeft, |flow| flow.friction),
        plot("dilatancy", Axis::linear("share of space filled", [0.66, 0.82], 0.04), LowerLeft, |flow| flow.fraction),
    ];
    for (at, stage) in stages.iter().enumerate().rev() {
        let quantity = format!("sheared layer: `μ` at `I` = {}", stage.inertial_number);
        findings.comparisons.push(runs.compare(quantity, 3, |flows| flows[at].friction));
    }
    let note = "A layer of discs is sheared at a fixed pressure. The faster it goes, the more it resists and swells.";
    Ok(Some(Figure { title: "The friction of flowing grains", note, sketch: None, plots }))
}
