//! The way from a scene's `file` keys to the disk, which text from elsewhere does not have.

#[cfg(feature = "files")]
use std::path::{Path, PathBuf};

use federball::{AnyDim, AnyWorld, Ball};

use super::model::Triangles;
use crate::grammar::Entry;
#[cfg(feature = "files")]
use crate::import;
use crate::{Error, Result};

/// By default it reads nothing.
#[derive(Default)]
pub(crate) struct Files {
    #[cfg(feature = "files")]
    folder: Option<PathBuf>,
    /// Those that have been read.
    #[cfg(feature = "files")]
    paths: Vec<PathBuf>,
}

fn refusal(entry: &Entry<'_>) -> Error {
    entry.error("file", "`file` works only in a scene that is opened from disk; write its contents into the scene")
}

#[cfg(feature = "files")]
impl Files {
    pub(crate) fn within(folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), paths: Vec::new() }
    }

    pub(crate) fn into_paths(self) -> Vec<PathBuf> {
        self.paths
    }

    pub(super) fn add_table(&mut self, entry: &Entry<'_>, template: Ball<AnyDim>, world: &mut AnyWorld) -> Result<()> {
        self.load(entry, |path| import::add_table(path, template, world))
    }

    pub(super) fn mesh(&mut self, entry: &Entry<'_>) -> Result<Triangles> {
        self.load(entry, import::read_mesh).map(|mesh| (mesh.vertices, mesh.triangles))
    }

    pub(super) fn outline(&mut self, entry: &Entry<'_>) -> Result<Vec<Vec<[f32; 2]>>> {
        self.load(entry, import::read_outline)
    }

    fn load<T>(&mut self, entry: &Entry<'_>, load: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let folder = self.folder.as_ref().ok_or_else(|| refusal(entry))?;
        // A scene that was written on Windows works elsewhere too.
        let path = folder.join(entry.or_zero::<&str>("file").replace('\\', "/"));
        let loaded = load(&path).map_err(|error| match error.io_kind() {
            Some(kind) => entry.error("file", format!("`file`: {}", error.message())).of_kind(kind),
            None => error,
        });
        self.paths.push(path);
        loaded
    }
}

#[cfg(not(feature = "files"))]
impl Files {
    pub(super) fn add_table(&mut self, entry: &Entry<'_>, _: Ball<AnyDim>, _: &mut AnyWorld) -> Result<()> {
        Err(refusal(entry))
    }

    pub(super) fn mesh(&mut self, entry: &Entry<'_>) -> Result<Triangles> {
        Err(refusal(entry))
    }

    pub(super) fn outline(&mut self, entry: &Entry<'_>) -> Result<Vec<Vec<[f32; 2]>>> {
        Err(refusal(entry))
    }
}
