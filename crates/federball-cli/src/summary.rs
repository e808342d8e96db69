//! What the command says about a run.

use std::time::Duration;

use federball::{AnyWorld, Method, StepReport};
use federball_io::Scene;
use serde_json::json;

use crate::args::Run;
use crate::outputs;

#[derive(Default)]
pub struct Summary {
    pub frames: u64,
    gpu: Option<String>,
    stepping: Duration,
    substeps: u64,
    capped_frames: u64,
    rescued: usize,
    peak_overlap: f32,
    last: StepReport,
}

impl Summary {
    pub fn on(gpu: Option<&str>) -> Self {
        Self { gpu: gpu.map(Into::into), ..Self::default() }
    }

    pub fn add(&mut self, report: &StepReport, took: Duration) {
        self.frames += 1;
        self.stepping += took;
        self.substeps += u64::from(report.substeps);
        self.capped_frames += u64::from(report.capped);
        self.rescued += report.rescued;
        self.peak_overlap = self.peak_overlap.max(report.overlap);
        self.last = *report;
    }

    fn mean_substeps(&self) -> f64 {
        self.substeps as f64 / self.frames.max(1) as f64
    }

    pub fn json(&self, world: &AnyWorld) -> String {
        let summary = json!({
            "dimensions": world.dimensions(),
            "balls": world.ball_ids().len(),
            "springs": world.springs().count(),
            "bodies": world.bodies().count(),
            "backend": if self.gpu.is_some() { "gpu" } else { "cpu" },
            "frames": self.frames,
            "time": world.time(),
            "step_seconds": self.stepping.as_secs_f64(),
            "substeps": self.mean_substeps(),
            "capped_frames": self.capped_frames,
            "overlap": self.last.overlap,
            "peak_overlap": self.peak_overlap,
            "sleeping": self.last.sleeping,
            "rescued": self.rescued,
            "rigid_springs": self.last.rigid_springs,
            "softened_springs": self.last.softened_springs,
        });
        format!("{summary}\n")
    }

    pub fn text(&self, scene: &Scene, args: &Run) -> String {
        let name = if scene.title.is_empty() { args.scene.display().to_string() } else { scene.title.clone() };
        let mut lines = vec![format!("{}: {}", name.replace(char::is_control, " "), contents(&scene.world))];
        if self.frames > 0 {
            let (simulated, stepping) = (self.frames as f64 / args.fps, self.stepping.as_secs_f64());
            let (frames, speed) = (counted(self.frames as usize, "frame", "frames"), simulated / stepping.max(1e-9));
            let [simulated, stepping, speed] = [simulated, stepping, speed].map(rounded);
            let place = self.gpu.as_ref().map(|gpu| format!(" on {gpu}")).unwrap_or_default();
            lines.push(format!(
                "Ran {simulated} s ({frames}) in {stepping} s of stepping{place}, {speed} times real time"
            ));
            let [last, peak] = [self.last.overlap, self.peak_overlap].map(|overlap| 100.0 * overlap);
            let substeps = rounded(self.mean_substeps());
            lines.push(format!("Substeps a frame: {substeps}. Overlap: {last:.1}% at the end, {peak:.1}% at most"));
            lines.extend(self.remarks(&scene.world));
        }
        let written = outputs::paths(args).map(|path| std::path::absolute(path).unwrap_or_else(|_| path.clone()));
        lines.extend(written.map(|path| format!("Wrote {}", path.display())));
        if outputs::paths(args).next().is_none() {
            lines.push("Add `--out film.gif` to see it, or `--state balls.csv` for the numbers".into());
        }
        lines.join("\n") + "\n"
    }

    fn remarks(&self, world: &AnyWorld) -> impl Iterator<Item = String> {
        let settings = world.settings();
        let cap = if settings.substeps.is_some() { "substeps" } else { "max_substeps" };
        let capped = if settings.method == Method::Robust { self.capped_frames as usize } else { 0 };
        let remarks = [
            (self.last.sleeping, "Balls asleep".to_owned()),
            (self.rescued, "Times that a ball was crushed out of its container and put back".to_owned()),
            (self.last.rigid_springs, "Springs too stiff to ring, which hold like rods".to_owned()),
            (self.last.softened_springs, format!("Springs softer than asked (raise `{cap}`)")),
            (capped, format!("Frames that needed more substeps (raise `{cap}`)")),
        ];
        remarks.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what}: {}", grouped(count)))
    }
}

/// Such as "2D, 1,200 balls, 1 obstacle".
pub fn contents(world: &AnyWorld) -> String {
    let others = [
        (world.springs().count(), "spring", "springs"),
        (world.bodies().filter(|(_, body)| !body.rigid).count(), "soft body", "soft bodies"),
        (world.bodies().filter(|(_, body)| body.rigid).count(), "rigid body", "rigid bodies"),
        (world.obstacles().count(), "obstacle", "obstacles"),
        (world.emitters().count(), "emitter", "emitters"),
        (world.sinks().count(), "sink", "sinks"),
        (world.fluids().count(), "fluid", "fluids"),
    ];
    let mut parts = vec![format!("{}D", world.dimensions()), counted(world.ball_ids().len(), "ball", "balls")];
    parts.extend(others.iter().filter(|other| other.0 > 0).map(|&(count, one, many)| counted(count, one, many)));
    parts.join(", ")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

/// Three significant digits, or the whole number if it has more.
fn rounded(value: f64) -> String {
    let decimals = (2.0 - value.max(1e-6).log10().floor()).max(0.0) as usize;
    let digits = format!("{value:.decimals$}");
    if decimals == 0 { digits } else { digits.trim_end_matches('0').trim_end_matches('.').to_owned() }
}
