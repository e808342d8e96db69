//! The files that a run writes.

use std::path::{Path, PathBuf};

use federball::{AnyDim, BallId, Grid};
use federball_backend::Simulation;
use federball_io::{Destination, Export, Scene};

use crate::args::{Overlay, Run};
use crate::clashes;
use crate::failure::{Failure, Outcome, note};
use crate::saver::Saver;

pub struct Outputs<'a> {
    args: &'a Run,
    exports: Vec<Export>,
    saver: Option<Saver<'a>>,
    /// Those of the files that have been given up.
    failures: Vec<Failure>,
}

impl<'a> Outputs<'a> {
    /// Opens everything before the run, so that no run is wasted on a path that cannot be written.
    pub fn open(args: &'a Run, scene: &Scene) -> Outcome<Self> {
        clashes::refuse(args, scene)?;
        let (results, pictures) = (&args.results, &args.pictures);
        let mut view = scene.view;
        pictures.color_by.into_iter().for_each(|color_by| view.set_color_by(color_by));
        view.theme = pictures.theme.unwrap_or(view.theme);
        view.springs |= pictures.show.contains(&Overlay::Springs);
        view.forces |= pictures.show.contains(&Overlay::Forces);
        let film_fps = args.fps / results.every.get() as f64;
        let grid = grid(&results.spacing, scene.world.dimensions())?;
        let trajectory = |path| match &Vec::from_iter(results.balls.iter().copied().map(BallId))[..] {
            [] => Export::trajectory(path),
            balls => Export::trajectory_of(path, &scene.world, balls),
        };

        let exports = (results.state.iter().map(Export::state))
            .chain(results.contacts.iter().map(Export::contacts))
            .chain(results.springs.iter().map(Export::springs))
            .chain(results.fields.iter().map(|path| Export::fields(path, &scene.world, grid)))
            .chain(results.trajectory.iter().map(trajectory))
            .chain(results.series.iter().map(Export::series))
            .chain(pictures.out.iter().map(|path| Export::picture(path, &scene.world, &view, pictures.size, film_fps)))
            .collect::<Result<_, _>>()?;
        let saver = results.save.as_ref().map(|path| Saver::new(path, results.checkpoint_every)).transpose()?;
        Ok(Self { args, exports, saver, failures: Vec::new() })
    }

    /// A file that fails is given up, and the run goes on as long as it has another to write.
    pub fn record(&mut self, frame: u64, simulation: &mut Simulation) -> Outcome {
        if frame % self.args.results.every == 0 && follows_the_run(self.args) {
            let world = simulation.world()?;
            let known = self.failures.len();
            self.exports
                .retain_mut(|export| export.record(world).map_err(|error| self.failures.push(error.into())).is_ok());
            if self.exports.is_empty() && self.saver.is_none() {
                return all_of(std::mem::take(&mut self.failures));
            }
            self.failures[known..].iter().for_each(|failure| note(&format!("warning: {failure}; the run goes on")));
        }
        if let Some(saver) = self.saver.as_mut().filter(|saver| saver.is_due(frame)) {
            saver.checkpoint(simulation.whole()?);
        }
        Ok(())
    }

    /// The snapshot comes first, as everything else can be made from it. One failed file does not cost the others.
    pub fn finish(mut self, scene: &Scene) -> Outcome {
        self.failures.extend(self.saver.and_then(|mut saver| saver.save(scene).err()));
        self.failures
            .extend(self.exports.into_iter().filter_map(|export| export.finish(&scene.world).err()).map(Failure::from));
        all_of(self.failures)
    }
}

fn grid(spacing: &[f64], dimensions: usize) -> Outcome<Grid<AnyDim>> {
    match spacing.len() {
        0 => Ok(Grid::new()),
        count if count == 1 || count == dimensions => {
            Ok(Grid::new().spacing([0, 1, 2].map(|axis| spacing[axis % count] as f32)))
        }
        _ => Err(Failure::Input(format!("`--spacing` takes one width, or {dimensions} in this scene"))),
    }
}

/// Every failure is told, since each may say where a result has been kept.
fn all_of(failures: Vec<Failure>) -> Outcome {
    failures
        .into_iter()
        .reduce(|earlier, later| Failure::Other(format!("{earlier}\nerror: {later}")))
        .map_or(Ok(()), Err)
}

/// Whether any output needs more than the last frame, for which a world on the GPU must be read back.
fn follows_the_run(args: &Run) -> bool {
    let is_still = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "png" || ending == "svg");
    args.results.trajectory.is_some() || args.results.series.is_some() || !args.pictures.out.iter().all(is_still)
}

pub fn paths(args: &Run) -> impl Iterator<Item = &PathBuf> {
    let results = &args.results;
    let named = [
        &results.state,
        &results.contacts,
        &results.springs,
        &results.fields,
        &results.trajectory,
        &results.series,
        &results.save,
    ];
    named.into_iter().flatten().chain(&args.pictures.out)
}

pub fn is_standard_output(path: &Path) -> bool {
    Destination::of(path) == Destination::Descriptor(1)
}
