//! Measures the GPU back end beside the CPU's, and prints the tables of docs/performance.md.

mod device;
mod pits;
mod report;

use anyhow::{Result, bail, ensure};
use argh::FromArgs;

use crate::device::Device;
use crate::pits::PITS;

/// Measures pits of millions of balls on the GPU and on all cores of the CPU, and prints the results as Markdown.
#[derive(FromArgs)]
struct Options {
    /// the rows to measure, all if none is named: discs, spheres, ten-million
    #[argh(positional)]
    rows: Vec<String>,
    /// stop after this many frames instead of 600, before the pile rests
    #[argh(option)]
    frames: Option<u32>,
    /// leave out the runs on the CPU
    #[argh(switch)]
    no_cpu: bool,
    /// put the results into docs/performance.md
    #[argh(switch)]
    write_docs: bool,
    /// run a scrap of each pit, only to show that all of this works
    #[argh(switch)]
    smoke: bool,
}

fn main() -> Result<()> {
    let options: Options = argh::from_env();
    ensure!(options.smoke || !cfg!(debug_assertions), "a debug build measures nothing: add --release");
    ensure!(options.frames != Some(0), "--frames must be at least 1");
    let known = PITS.map(|pit| pit.name);
    if let Some(unknown) = options.rows.iter().find(|row| !known.contains(&row.as_str())) {
        bail!("there is no row `{unknown}`; the rows are {}", known.join(", "));
    }
    let device = Device::open()?;
    let is_real = !(options.smoke || options.frames.is_some() || options.no_cpu || device.gpu.is_software());
    ensure!(is_real || !options.write_docs, "the docs take only a whole run on a real GPU, beside the CPU");

    let bandwidth = device.copy_bandwidth(if options.smoke { 1 << 20 } else { 1 << 30 })?;
    let wanted = PITS.iter().filter(|pit| options.rows.is_empty() || options.rows.iter().any(|row| row == pit.name));
    // One failure must not cost the minutes spent on the other rows.
    let rows: Vec<_> = wanted.map(|pit| (pit, pit.measure(&device.gpu, &options))).collect();
    let results = report::markdown(&device.gpu, bandwidth, &rows);
    print!("{results}");
    if options.write_docs {
        bench::docs::write_results("performance.md", "GPU results", &results)?;
    }
    ensure!(rows.iter().all(|(_, measured)| measured.is_ok()), "some of the rows could not be measured");
    Ok(())
}
