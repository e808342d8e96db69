//! The results as Markdown.

use anyhow::Result;
use bench::docs::table;
use bench::machine::{cores, processor};
use federball_gpu::Gpu;
use federball_gpu::profile::Stage;

use crate::pits::{Measured, Pit};

pub fn markdown(gpu: &Gpu, bandwidth: f64, rows: &[(&Pit, Result<Measured>)]) -> String {
    let (name, gigabytes) = (gpu.name(), bandwidth / 1e9);
    let mut page = format!("Measured on {name}, which copies {gigabytes:.0} GB/s, ");
    page += &format!("beside {} cores of {}.\n", cores(), processor());
    if gpu.is_software() {
        page += "This adapter only imitates a GPU, so its times say nothing about a real one.\n";
    }
    let measured = || rows.iter().filter_map(|(pit, row)| Some((*pit, row.as_ref().ok()?)));
    page += &table(
        &["Pit", "Balls", "Frames", "ms a frame", "Quality at the end", "Against the CPU"],
        measured().map(|(pit, row)| speed(pit, row)),
    );
    page += &table(
        &["A mean frame", "Substeps", "Searches", "Dispatches", "Waits", "Share of the bandwidth", "MB held"],
        measured().map(|(pit, row)| work(pit, row, bandwidth)),
    );
    if measured().any(|(pit, row)| stages(pit, row).is_some()) {
        let names = Stage::ALL.map(|stage| format!("{stage:?}"));
        let header: Vec<_> = ["ms a frame"].into_iter().chain(names.iter().map(String::as_str)).collect();
        page += &table(&header, measured().filter_map(|(pit, row)| stages(pit, row)));
    }
    for (pit, error) in rows.iter().filter_map(|(pit, row)| Some((pit, row.as_ref().err()?))) {
        page += &format!("\n`{}` **failed**: {error}\n", pit.name);
    }
    page
}

fn speed(pit: &Pit, Measured { balls, frames, is_whole, on_gpu, on_cpu, .. }: &Measured) -> Vec<String> {
    let against = on_cpu
        .as_ref()
        .map(|cpu| format!("{:.2} times as fast as its {:.1} ms ({})", cpu.ms / on_gpu.ms, cpu.ms, cpu.quality));
    vec![
        pit.name.into(),
        balls.to_string(),
        if *is_whole { frames.to_string() } else { format!("{frames}, cut short") },
        format!("{:.2}", on_gpu.ms),
        on_gpu.quality.to_string(),
        against.unwrap_or_default(),
    ]
}

fn work(pit: &Pit, Measured { frames, on_gpu, profile, .. }: &Measured, bandwidth: f64) -> Vec<String> {
    let mean = |sum: u64| sum as f64 / f64::from(*frames);
    vec![
        pit.name.into(),
        format!("{:.1}", on_gpu.substeps),
        format!("{:.2}", mean(profile.searches)),
        format!("{:.0}", mean(profile.dispatches)),
        format!("{:.2}", mean(profile.submissions)),
        format!("{:.1}%", 100.0 * mean(profile.bytes_moved) / (on_gpu.ms / 1e3) / bandwidth),
        format!("{:.0}", profile.bytes_held as f64 / 1e6),
    ]
}

/// Nothing where the device has no timestamp queries.
fn stages(pit: &Pit, row: &Measured) -> Option<Vec<String>> {
    let seconds = row.timed.seconds;
    let cells = seconds.map(|sum| format!("{:.2}", 1e3 * sum / f64::from(row.frames)));
    seconds.iter().any(|&sum| sum > 0.0).then(|| [pit.name.into()].into_iter().chain(cells).collect())
}
