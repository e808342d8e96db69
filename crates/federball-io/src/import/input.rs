//! A file that is looked at before it is loaded, so that one past a limit takes no memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use crate::{Error, Result, limits};

/// Enough to tell a file's kind, and for the header of a binary STL.
const START_BYTES: u64 = 84;
/// No line that stands for a ball or a triangle is shorter.
const SHORTEST_LINE: u64 = 6;

pub(crate) struct Input<'a> {
    path: &'a Path,
    file: File,
    /// Its first bytes.
    pub start: Vec<u8>,
    /// In bytes; 0 for a pipe.
    pub size: u64,
    /// The most bytes that it may have, and what a message calls it.
    limit: (u64, &'static str),
}

impl<'a> Input<'a> {
    /// The first bytes tell `limit` how large the file may be, or to refuse it.
    pub(crate) fn open(path: &'a Path, limit: impl Fn(&[u8]) -> Result<(u64, &'static str)>) -> Result<Self> {
        let (mut file, mut start) = (File::open(path).map_err(unreadable(path))?, Vec::new());
        file.by_ref().take(START_BYTES).read_to_end(&mut start).map_err(unreadable(path))?;
        let size = file.metadata().map_err(unreadable(path))?.len();
        let limit = limit(&start).map_err(|error| error.in_file(path))?;
        let input = Self { path, file, start, size, limit };
        input.check_size(size).map(|()| input)
    }

    /// Whether more than `most` of its lines pass the test.
    pub(super) fn has_more_lines(&self, most: usize, counts: fn(&[u8]) -> bool) -> Result<bool> {
        if self.size / SHORTEST_LINE <= most as u64 {
            return Ok(false);
        }
        let count = || {
            let (mut reader, mut line, mut found) = (BufReader::new(File::open(self.path)?), Vec::new(), 0);
            while found <= most && reader.by_ref().take(1 << 16).read_until(b'\n', &mut line)? > 0 {
                found += line.split(|&byte| byte == b'\r').filter(|line| counts(line)).count();
                line.clear();
            }
            Ok(found > most)
        };
        count().map_err(unreadable(self.path))
    }

    pub(crate) fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = std::mem::take(&mut self.start);
        self.file.by_ref().take(self.limit.0).read_to_end(&mut bytes).map_err(unreadable(self.path))?;
        self.check_size(bytes.len() as u64).map(|()| bytes)
    }

    fn check_size(&self, size: u64) -> Result<()> {
        limits::check(size, self.limit.0, self.limit.1).map_err(|error| error.in_file(self.path))
    }
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::input(format!("cannot read {}: {cause}", path.display())).of_kind(cause.kind())
}
