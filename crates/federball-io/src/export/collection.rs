//! A ParaView collection: a `.pvd` index, and beside it a folder with the grids of every frame.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use federball::AnyWorld;
use tempfile::TempDir;

use super::{Format, WriteFrame, vtk};
use crate::atomic::{AtomicFile, draft_prefix, drafts};
use crate::{Error, Result};

const PARTS: [(&str, WriteFrame); 3] = [("balls", vtk::balls), ("springs", vtk::springs), ("contacts", vtk::contacts)];

pub(super) struct Collection {
    index: AtomicFile,
    folder: PathBuf,
    /// Holds the folder `new` while it is written, and the one that it replaces until that is removed.
    draft: TempDir,
    frames: u64,
}

impl Collection {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let mut index = AtomicFile::create(path)?;
        let folder = path.with_extension("frames");
        let failure = |cause| Error::write(&folder, cause);
        check_replaceable(&folder).map_err(failure)?;
        let draft = drafts(&draft_prefix(&folder)).tempdir_in(folder.with_file_name("."));
        let draft =
            draft.and_then(|draft| fs::create_dir(draft.path().join("new")).map(|()| draft)).map_err(failure)?;
        index.append(|out| {
            writeln!(out, "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\"><Collection>")
        })?;
        Ok(Self { index, folder, draft, frames: 0 })
    }

    fn swap_folders(&self) -> io::Result<()> {
        let (new, old) = (self.draft.path().join("new"), self.draft.path().join("old"));
        check_replaceable(&self.folder)?;
        if self.folder.exists() {
            fs::rename(&self.folder, &old)?;
        }
        fs::rename(new, &self.folder).inspect_err(|_| drop(fs::rename(old, &self.folder)))
    }

    /// Leaves the index and the frames in the draft, under their own names as far as they can be had.
    fn keep(mut self, cause: io::Error) -> Error {
        let draft = self.draft.keep();
        let folder = draft.join(self.folder.file_name().unwrap_or_default());
        let _ = fs::rename(draft.join("new"), &folder);
        self.index.redirect(&folder.with_extension("pvd"));
        let _ = self.index.commit();
        Error::write(&self.folder, cause).keeping(draft)
    }
}

impl Format for Collection {
    fn record(&mut self, world: &AnyWorld) -> Result<()> {
        let (folder, time) = (escaped(&self.folder.file_name().unwrap_or_default().to_string_lossy()), world.time());
        for (part, (name, write)) in PARTS.into_iter().enumerate() {
            let file = format!("{name}-{:06}.vtu", self.frames);
            let write_part = || {
                let mut out = BufWriter::new(File::create(self.draft.path().join("new").join(&file))?);
                write(&mut out, world).and_then(|()| out.flush())
            };
            write_part().map_err(|cause| Error::write(&self.folder.join(&file), cause))?;
            self.index.append(|out| {
                writeln!(out, r#"<DataSet timestep="{time:?}" part="{part}" name="{name}" file="{folder}/{file}"/>"#)
            })?;
        }
        self.frames += 1;
        Ok(())
    }

    fn finish(mut self: Box<Self>, world: &AnyWorld) -> Result<()> {
        if self.frames == 0 {
            self.record(world)?;
        }
        self.index.append(|out| writeln!(out, "</Collection></VTKFile>").and_then(|()| out.flush()))?;
        match self.swap_folders() {
            Ok(()) => self.index.commit(),
            Err(cause) => Err(self.keep(cause)),
        }
    }
}

/// The folder is replaced whole, so it may hold nothing but the frames of an earlier run.
fn check_replaceable(folder: &Path) -> io::Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let frame_of = |part| name.strip_prefix(part)?.strip_prefix('-')?.strip_suffix(".vtu")?.parse::<u64>().ok();
        if name != ".DS_Store" && PARTS.iter().all(|(part, _)| frame_of(part).is_none()) {
            return Err(io::Error::other(format!("it holds {name}, which is not a frame and would be lost")));
        }
    }
    Ok(())
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
