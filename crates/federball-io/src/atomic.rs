//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Result};

/// Collects its bytes in a draft beside the target, which it replaces on [`AtomicFile::commit`].
/// Dropped before that, it leaves the target as it was. Devices and pipes are written directly.
pub(crate) struct AtomicFile {
    out: BufWriter<File>,
    name: PathBuf,
    /// The draft and the file that it replaces.
    draft: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let (file, draft) = open(path).map_err(|cause| Error::write(path, cause))?;
        Ok(Self { out: BufWriter::with_capacity(1 << 16, file), name: path.to_owned(), draft })
    }

    pub(crate) fn append(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<()> {
        write(&mut self.out).map_err(|cause| self.error(cause))
    }

    pub(crate) fn error(&self, cause: io::Error) -> Error {
        Error::write(&self.name, cause)
    }

    /// A second way to the same file, for an encoder that has to own its output.
    #[cfg(feature = "pictures")]
    pub(crate) fn handle(&self) -> Result<BufWriter<File>> {
        self.out.get_ref().try_clone().map(BufWriter::new).map_err(|cause| self.error(cause))
    }

    /// Where the bytes go for now, for another program to write them.
    #[cfg(feature = "pictures")]
    pub(crate) fn draft_path(&self) -> &Path {
        self.draft.as_ref().map_or(&self.name, |(draft, _)| draft)
    }

    pub(crate) fn commit(mut self) -> Result<()> {
        let finish = || {
            self.out.flush()?;
            let Some((draft, target)) = self.draft else { return Ok(()) };
            // Without this, a power cut after the rename could leave an empty file.
            self.out.get_ref().sync_all()?;
            drop(self.out);
            draft.persist(target).map_err(io::Error::from)
        };
        finish().map_err(|cause| Error::write(&self.name, cause))
    }

    /// Writes a whole file at once.
    pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
        let mut file = Self::create(path)?;
        file.append(|out| out.write_all(bytes))?;
        file.commit()
    }
}

/// A draft that a kill leaves behind is in plain sight and says what it was to become: `run.csv.k3Xa9c.partial`.
pub(crate) fn drafts(prefix: &str) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).suffix(".partial");
    builder
}

pub(crate) fn draft_prefix(target: &Path) -> String {
    // Short enough for the whole name to stay within what file systems allow.
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!("{}.", &name[..name.floor_char_boundary(100)])
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let existing = fs::metadata(path).ok();
    let is_stream = path == Path::new("/dev/stdout") || path.starts_with("/dev/fd");
    if is_stream || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok((File::options().append(true).open(path)?, None));
    }
    // A link stays a link: the file that it points to is replaced.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Opened by hand, it gets the permissions of an ordinary file and not those of a private one.
    let draft = drafts(&draft_prefix(&target)).make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(existing.permissions());
    }
    let (file, draft) = draft.into_parts();
    Ok((file, Some((draft, target))))
}
