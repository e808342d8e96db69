//! `--save` and its checkpoints.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use federball_io::{Destination, SNAPSHOT_EXTENSION, Scene};

use crate::failure::{Failure, Outcome, note};

pub struct Saver<'a> {
    path: &'a Path,
    /// As opposed to a stream, in which nothing can be replaced.
    is_file: bool,
    interval: Option<NonZeroU64>,
    /// The newest save, if it could not take its name.
    stray: Option<PathBuf>,
    /// Of the last checkpoint, so that a full disk is not reported at each.
    warning: Option<String>,
}

impl<'a> Saver<'a> {
    pub fn new(path: &'a Path, interval: Option<NonZeroU64>) -> Outcome<Self> {
        Scene::check_writable(path)?;
        let is_file = matches!(Destination::of(path), Destination::File(_));
        if !is_file && interval.is_some() {
            note(&format!("note: {} is not a file, so only the last frame is saved", path.display()));
        }
        Ok(Self { path, is_file, interval, stray: None, warning: None })
    }

    pub fn is_due(&self, frame: u64) -> bool {
        self.is_file && frame > 0 && self.interval.is_some_and(|interval| frame % interval == 0)
    }

    /// A failure does not end the run, since a later save may work.
    pub fn checkpoint(&mut self, scene: &Scene) {
        let warning = self.save(scene).err().map(|failure| format!("warning: a checkpoint failed: {failure}"));
        if let Some(warning) = warning.as_ref().filter(|_| warning != self.warning) {
            note(warning);
        }
        self.warning = warning;
    }

    /// What cannot be saved as asked is kept under another name if at all possible.
    pub fn save(&mut self, scene: &Scene) -> Outcome {
        let Err(error) = scene.save(self.path) else {
            self.replace_stray(None);
            return Ok(());
        };
        if let Some(kept) = error.kept() {
            self.replace_stray(Some(kept.to_owned()));
        } else if let Some(spare) = self.spare_name().filter(|spare| scene.save(spare).is_ok()) {
            let message = format!("{error}; a snapshot is kept as {}", spare.display());
            self.replace_stray(Some(spare));
            return Err(Failure::Other(message));
        }
        Err(error.into())
    }

    fn spare_name(&self) -> Option<PathBuf> {
        let mut names =
            (1..).map(|number: u32| self.path.with_added_extension(format!("{number}.{SNAPSHOT_EXTENSION}")));
        self.is_file.then(|| names.find(|name| !name.exists()))?
    }

    fn replace_stray(&mut self, newer: Option<PathBuf>) {
        if let Some(outdated) = std::mem::replace(&mut self.stray, newer) {
            // One that cannot be removed only takes room.
            let _ = std::fs::remove_file(outdated);
        }
    }
}
