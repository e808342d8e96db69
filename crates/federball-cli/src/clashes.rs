//! Refuses outputs that would spoil each other, or something that a person wrote.

use std::path::{Path, PathBuf};

use federball_io::{Destination, Scene};

use crate::args::Run;
use crate::failure::{Failure, Outcome};
use crate::outputs::{is_standard_output, paths};

pub fn refuse(args: &Run, scene: &Scene) -> Outcome {
    let outputs = Vec::from_iter(paths(args));
    for (place, &path) in outputs.iter().enumerate() {
        let is_save = |path: &PathBuf| args.results.save.as_ref().is_some_and(|save| std::ptr::eq(save, path));
        let file = file_behind(path);
        let is_written = |other: &PathBuf| file.is_some() && file == file_behind(other);
        // A snapshot may replace its forerunner.
        let replaces_snapshot = !is_save(path) && args.scene.is_file() && is_written(&args.scene);
        let clashes_with = |&other: &&PathBuf| match [path, other].map(|path| Destination::of(path)) {
            [Destination::File(_), _] | [_, Destination::File(_)] => is_written(other),
            // Tables may follow each other in a stream, but a snapshot with anything else in its stream does not open.
            [first, second] => first == second && (is_save(path) || is_save(other)) && path != Path::new("/dev/null"),
        };
        let problem = if replaces_snapshot || scene.sources().iter().any(is_written) {
            format!("the scene is read from {}; write to another file", path.display())
        } else if outputs[..place].iter().any(clashes_with) {
            format!("{} is named for two outputs", path.display())
        } else if is_save(path) && args.json && is_standard_output(path) {
            format!("`--json` would follow the snapshot into {}, which then would not open", path.display())
        } else if file.zip(frames_folder(args)).is_some_and(|(file, frames)| file.starts_with(frames)) {
            format!("{} lies where `--trajectory` puts its frames; write to another file", path.display())
        } else {
            continue;
        };
        return Err(Failure::Input(problem));
    }
    Ok(())
}

/// One name for each file, however its path is spelt. A stream may lead to a file too.
fn file_behind(path: &Path) -> Option<PathBuf> {
    match Destination::of(path) {
        Destination::File(file) => Some(file),
        Destination::Descriptor(_) => path.canonicalize().ok().filter(|file| file.is_file()),
        Destination::Special(_) => None,
    }
    .map(folded)
}

/// The folder that a `.pvd` trajectory replaces whole.
fn frames_folder(args: &Run) -> Option<PathBuf> {
    let is_collection = |path: &&PathBuf| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pvd"));
    match Destination::of(&args.results.trajectory.as_ref().filter(is_collection)?.with_extension("frames")) {
        Destination::File(folder) | Destination::Special(folder) => Some(folded(folder)),
        Destination::Descriptor(_) => None,
    }
}

/// The usual file systems of Windows and macOS ignore case.
fn folded(path: PathBuf) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) { path.to_string_lossy().to_lowercase().into() } else { path }
}
