//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
#[cfg(unix)]
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Destination, Error, Result};

/// Collects its bytes in a draft beside the target, which it replaces on [`AtomicFile::commit`].
/// Dropped before that, it leaves the target as it was. Streams and devices are written directly.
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

    /// Fails as [`AtomicFile::create`] would. It does not open a named pipe, whose reader would take that for the end.
    pub(crate) fn check(path: &Path) -> Result<()> {
        match Destination::of(path) {
            Destination::Special(special) if !special.is_dir() => Ok(()),
            _ => Self::create(path).map(drop),
        }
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

    /// Where the bytes go for now, for another program to write them. A stream or a device has no draft.
    #[cfg(feature = "pictures")]
    pub(crate) fn draft_path(&self) -> Option<&Path> {
        self.draft.as_ref().map(|(draft, _)| &**draft)
    }

    /// If the complete file cannot take the target's place, it is kept beside it, and the error names it.
    pub(crate) fn commit(mut self) -> Result<()> {
        self.out.flush().map_err(|cause| self.error(cause))?;
        let Some((draft, target)) = self.draft else { return Ok(()) };
        // Without this, a power cut after the rename could leave an empty file.
        self.out.get_ref().sync_all().map_err(|cause| Error::write(&self.name, cause))?;
        drop(self.out);
        draft
            .persist(&target)
            .map_err(|failed| Error::write(&self.name, failed.error).keeping(keep(failed.path, &target)))
    }

    /// Gives the file another target in the same file system.
    #[cfg(feature = "export")]
    pub(crate) fn redirect(&mut self, path: &Path) {
        if let Some((_, target)) = &mut self.draft {
            path.clone_into(target);
        }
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

/// With the target's extension in the place of `.partial` if that can be had, so that programs open it.
fn keep(mut draft: TempPath, target: &Path) -> PathBuf {
    draft.disable_cleanup(true);
    let renamed = draft.with_extension(target.extension().unwrap_or("complete".as_ref()));
    draft.persist_noclobber(&renamed).map_or_else(|failed| failed.path.to_path_buf(), |()| renamed)
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    // A link stays a link: the file that it points to is replaced.
    let target = match Destination::of(path) {
        Destination::File(target) => target,
        // Opened anew, a file behind these would have a position of its own, and what is printed would overwrite it.
        #[cfg(unix)]
        Destination::Descriptor(1) => return Ok((io::stdout().as_fd().try_clone_to_owned()?.into(), None)),
        #[cfg(unix)]
        Destination::Descriptor(2) => return Ok((io::stderr().as_fd().try_clone_to_owned()?.into(), None)),
        _ => return Ok((File::options().append(true).open(path)?, None)),
    };
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    // Opened by hand, it gets the permissions of an ordinary file and not those of a private one.
    let draft = drafts(&draft_prefix(&target)).make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(&target) {
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(existing.permissions());
    }
    let (file, draft) = draft.into_parts();
    Ok((file, Some((draft, target))))
}
