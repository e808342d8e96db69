//! The files that a run writes.

use std::path::{Path, PathBuf};

use federball_backend::Simulation;
use federball_io::{Export, Scene};

use crate::args::{Overlay, Run};
use crate::failure::{Failure, Outcome};

pub struct Outputs<'a> {
    args: &'a Run,
    exports: Vec<Export>,
}

impl<'a> Outputs<'a> {
    /// Opens everything before the run, so that no run is wasted on a path that cannot be written.
    pub fn open(args: &'a Run, scene: &Scene) -> Outcome<Self> {
        refuse_clashes(args, scene)?;
        let (results, pictures) = (&args.results, &args.pictures);
        let mut view = scene.view;
        pictures.color_by.into_iter().for_each(|color_by| view.set_color_by(color_by));
        view.theme = pictures.theme.unwrap_or(view.theme);
        view.springs |= pictures.show.contains(&Overlay::Springs);
        view.forces |= pictures.show.contains(&Overlay::Forces);
        let film_fps = args.fps / results.every.get() as f64;

        let exports = (results.state.iter().map(Export::state))
            .chain(results.contacts.iter().map(Export::contacts))
            .chain(results.springs.iter().map(Export::springs))
            .chain(results.trajectory.iter().map(Export::trajectory))
            .chain(results.series.iter().map(Export::series))
            .chain(pictures.out.iter().map(|path| Export::picture(path, &scene.world, &view, pictures.size, film_fps)))
            .collect::<Result<_, _>>()?;
        if let Some(path) = &results.save {
            Scene::check_writable(path)?;
        }
        Ok(Self { args, exports })
    }

    pub fn record(&mut self, frame: u64, simulation: &mut Simulation) -> Outcome {
        let results = &self.args.results;
        if frame % results.every == 0 && follows_the_run(self.args) {
            let world = simulation.world()?;
            self.exports.iter_mut().try_for_each(|export| export.record(world))?;
        }
        if let (Some(path), Some(interval)) = (&results.save, results.checkpoint_every)
            && frame > 0
            && frame % interval == 0
        {
            simulation.whole()?.save(path)?;
        }
        Ok(())
    }

    /// The snapshot comes first, as everything else can be made from it. One failed file does not cost the others.
    pub fn finish(self, scene: &Scene) -> Outcome {
        let saved = self.args.results.save.iter().try_for_each(|path| scene.save(path));
        Ok(self.exports.into_iter().map(|export| export.finish(&scene.world)).fold(saved, Result::and)?)
    }
}

/// Whether any output needs more than the last frame, for which a world on the GPU must be read back.
fn follows_the_run(args: &Run) -> bool {
    let is_still = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "png" || ending == "svg");
    args.results.trajectory.is_some() || args.results.series.is_some() || !args.pictures.out.iter().all(is_still)
}

pub fn paths(args: &Run) -> impl Iterator<Item = &PathBuf> {
    let results = &args.results;
    let named =
        [&results.state, &results.contacts, &results.springs, &results.trajectory, &results.series, &results.save];
    named.into_iter().flatten().chain(&args.pictures.out)
}

/// No output may take the place of another, or of something that a person wrote. A snapshot may replace its forerunner.
fn refuse_clashes(args: &Run, scene: &Scene) -> Outcome {
    let mut seen = Vec::new();
    let sources: Vec<_> = scene.sources().iter().map(|source| identity(source)).collect();
    for path in paths(args).filter(|path| path.is_file() || !path.exists()) {
        let file = identity(path);
        let is_save = args.results.save.as_ref() == Some(path);
        if sources.contains(&file) || (!is_save && args.scene.is_file() && file == identity(&args.scene)) {
            return Err(Failure::Input(format!("the scene is read from {}; write to another file", path.display())));
        } else if seen.contains(&file) {
            return Err(Failure::Input(format!("{} is named for two outputs", path.display())));
        }
        seen.push(file);
    }
    Ok(())
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("/dev/stdout") || path == Path::new("/dev/fd/1")
}
