//! Scenes and snapshots as files.

use std::path::{Path, PathBuf};

use federball::AnyWorld;
use federball::limits::Capacity;

use super::Scene;
use crate::atomic::AtomicFile;
use crate::read::{self, Files};
use crate::{Error, Result, import, limits, snapshot, text, write};

const AS_TEXT: &str = "as a scene file and not a snapshot, this world";

impl Scene {
    /// Reads a scene file or a snapshot. Where there is no such file, `path` may be the name of a built-in scene.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        #[cfg(feature = "built-in")]
        if let Some(name) = path.to_str().filter(|name| !name.contains(['.', '/', '\\']))
            && (path.is_dir() || !path.exists())
        {
            let scene = crate::BuiltInScene::named(name).map_err(|_| {
                let advice = crate::built_in::advice_on(name);
                let message =
                    format!("`{}` is neither a file nor a built-in scene{advice}", crate::error::excerpt(name));
                Error::input(message).of_kind(std::io::ErrorKind::NotFound)
            })?;
            return Self::parse(scene.text);
        }
        let extension = import::extension(path);
        let bytes = import::Input::open(path, |start| match snapshot::starts(start) {
            true => Ok((limits::SNAPSHOT_BYTES, "the snapshot")),
            false => Ok((limits::SCENE_BYTES, "the scene")),
        })?
        .into_bytes()?;
        let scene = if bytes.is_empty() {
            Err(Error::input("the file is empty"))
        } else if extension == snapshot::SNAPSHOT_EXTENSION || snapshot::starts(&bytes) {
            Self::from_snapshot(&bytes)
        } else if let Some(table) = table_for(&extension) {
            Err(Error::input(format!("this is not a scene; write one that names it as the `file` of a [[{table}]]")))
        } else {
            text::decode(&bytes).and_then(|text| Self::parse_at(&text, path))
        };
        scene.map_err(|error| error.in_file(path))
    }

    /// Builds a scene from TOML as if it stood in the file `path`, beside which it may name tables and meshes.
    pub fn parse_at(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut files = Files::within(path.parent().unwrap_or(path));
        let mut scene =
            read::from_text(text, |keys, origin| read::scene(keys, origin, &mut files, Capacity::default()))
                .map_err(|error| error.in_file(path))?;
        scene.sources = [vec![path.to_owned()], files.into_paths()].concat();
        Ok(scene)
    }

    /// The scene file that this was built from, and the files that it names. A snapshot has none.
    pub fn sources(&self) -> &[PathBuf] {
        &self.sources
    }

    /// Writes a snapshot, or scene text if the extension is `.toml`. An older file is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if import::extension(path) != "toml" {
            return AtomicFile::write(path, &self.to_snapshot());
        }
        Self::save_text(&self.to_text(), path)
    }

    /// Writes scene text as [`Scene::save`] does. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn save_text(text: &str, path: &Path) -> Result<()> {
        limits::check(text.len() as u64, limits::SCENE_BYTES, AS_TEXT)?;
        AtomicFile::write(path, text.as_bytes())
    }

    /// Fails if `path` names a scene file, and after a run of `seconds` this world will be too large for one. It is an
    /// estimate that takes little time, and is outside the compatibility promise.
    #[doc(hidden)]
    pub fn check_size_after(&self, seconds: f64, path: impl AsRef<Path>) -> Result<()> {
        if import::extension(path.as_ref()) != "toml" {
            return Ok(());
        }
        limits::check(write::bytes_after(&self.world, seconds), limits::SCENE_BYTES, AS_TEXT)
    }

    /// Fails if [`Scene::save`] could not create `path`, so that this shows before a long run. It changes no file.
    pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
        AtomicFile::check(path.as_ref())
    }
}

/// The table of a scene that reads files of this kind.
fn table_for(extension: &str) -> Option<&'static str> {
    match extension {
        "csv" | "tsv" | "dump" | "lammpstrj" | "data" | "xyz" | "extxyz" => Some("balls"),
        "obj" | "stl" => Some("mesh"),
        "svg" => Some("jelly"),
        _ => None,
    }
}

/// Like [`add_to`](crate::add_to), but the text may name tables and meshes, relative to `folder`.
pub fn add_to_in(world: &mut AnyWorld, text: &str, folder: impl AsRef<Path>) -> Result<()> {
    read::from_text(text, |keys, origin| read::addition(world, keys, origin, &mut Files::within(folder.as_ref())))
}
