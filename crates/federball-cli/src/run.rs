//! `federball run`: steps a scene and hands each frame to the outputs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use federball::limits;
use federball_backend::{Gpu, Simulation};
use federball_io::Scene;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::args::{Backend, Run};
use crate::failure::{Failure, Outcome, note, print};
use crate::outputs::{self, Outputs};
use crate::summary::Summary;

const DEFAULT_SECONDS: f64 = 10.0;

pub fn run(args: &Run) -> Outcome {
    let [fewest, most] = [limits::STEP[1], limits::STEP[0]].map(|seconds| 1.0 / seconds);
    if !(fewest..=most).contains(&args.fps) {
        return Err(Failure::Input(format!("`--fps` must lie within the limits of {fewest} and {most:.0e}")));
    }
    let mut scene = Scene::open(&args.scene)?;
    if scene.lost_solver_state {
        note("note: the snapshot is from another release, so the run continues but not to the same bits");
    }
    if let Some(threads) = args.threads {
        scene.world.set_threads(threads.get()).map_err(|cause| Failure::Input(cause.to_string()))?;
    }
    let seconds = args.seconds.or(scene.seconds).unwrap_or(DEFAULT_SECONDS);
    let frames = args.frames.unwrap_or((seconds * args.fps).round() as u64);
    if let Some(path) = &args.results.save {
        scene.check_size_after(frames as f64 / args.fps, path)?;
    }

    let interrupted = listen_for_interruption();
    let mut outputs = Outputs::open(args, &scene)?;
    let mut simulation = Simulation::new(scene);
    if args.backend == Backend::Gpu {
        move_to_gpu(&mut simulation)?;
    }
    let summary = advance(&mut simulation, frames, args.fps, &mut outputs, &interrupted)?;
    if summary.frames < frames {
        note("Finishing the files; Ctrl-C again gives them up.");
    }
    let scene = simulation.whole()?;
    outputs.finish(scene)?;

    if args.json {
        print(&summary.json(&scene.world))?;
    } else if outputs::paths(args).any(|path| outputs::is_standard_output(path)) {
        note(summary.text(scene, args).trim_end());
    } else {
        print(&summary.text(scene, args))?;
    }
    if summary.frames < frames {
        let next = match &args.results.save {
            Some(path) => format!(
                "; `federball run {} --frames {} --fps {}` goes on",
                path.display(),
                frames - summary.frames,
                args.fps
            ),
            None => String::new(),
        };
        return Err(Failure::Other(format!("interrupted after {} of {frames} frames{next}", summary.frames)));
    }
    Ok(())
}

fn move_to_gpu(simulation: &mut Simulation) -> Outcome {
    federball_backend::check_for_gpu(simulation.world()?)?;
    let gpu = federball_backend::shared_gpu()?;
    if gpu.is_software() {
        note(&format!("note: {} only imitates a GPU, and is far slower than `--backend cpu`", gpu.name()));
    }
    if simulation.world()?.settings().sleep {
        note("note: the GPU has no `sleep`, so every ball stays awake");
    }
    Ok(simulation.move_to_gpu(&gpu)?)
}

fn advance(
    simulation: &mut Simulation,
    frames: u64,
    fps: f64,
    outputs: &mut Outputs<'_>,
    interrupted: &AtomicBool,
) -> Outcome<Summary> {
    let progress = progress_bar(frames);
    let mut summary = Summary::on(simulation.gpu().map(Gpu::name).as_deref());
    outputs.record(0, simulation)?;
    while summary.frames < frames && !interrupted.load(Ordering::Relaxed) {
        let start = Instant::now();
        let report = simulation.step(1.0 / fps).map_err(|cause| {
            Failure::Other(format!("{cause}\n`--frames {}` writes the results up to there.", summary.frames))
        })?;
        summary.add(&report, start.elapsed());
        outputs.record(summary.frames, simulation)?;
        if !progress.is_hidden() {
            progress.set_message(format!("{} balls, {} substeps", simulation.ball_count(), report.substeps));
            progress.set_position(summary.frames);
        }
    }
    Ok(summary)
}

/// Shows only on a terminal, and clears itself however the run ends.
fn progress_bar(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30.cyan/blue} frame {pos}/{len}, {eta} left  {wide_msg}")
        .map_or_else(|_| ProgressStyle::default_bar(), |style| style.progress_chars("━╸─"));
    ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The first Ctrl-C or request to terminate ends the run after this frame, with its files complete. The second ends it
/// at once. A hangup is left alone, so that `nohup` works.
fn listen_for_interruption() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let listening = flag::register_conditional_shutdown(signal, 1, interrupted.clone())
            .and_then(|_| flag::register(signal, interrupted.clone()));
        if let Err(cause) = listening {
            note(&format!("warning: Ctrl-C will end the run without finishing its files: {cause}"));
        }
    }
    interrupted
}
