//! Where a write to a path ends up, however the path is spelt.

use std::fs;
use std::path::{Path, PathBuf};

/// As on Linux. The write itself then reports a circle of links.
const MOST_LINKS: usize = 40;

/// Where a write to a path ends up. It is outside the compatibility promise.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A file to make or to replace, by its absolute path with no links.
    File(PathBuf),
    /// A stream that the process has open, such as 2 for `/dev/stderr`. It may lead to a file, which is not replaced.
    Descriptor(u32),
    /// A device, a named pipe, or whatever else is there and is no file.
    Special(PathBuf),
}

impl Destination {
    /// Follows links, also to a file that is not there yet.
    pub fn of(path: &Path) -> Self {
        // The pipes of other processes have links, too, but those lead to no path.
        let is_special = path.exists() && !path.is_file();
        let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        for _ in 0..MOST_LINKS {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            let (Some(folder), Some(name)) = (folder, path.file_name()) else { break };
            if lists_descriptors(&folder)
                && let Some(number) = name.to_str().and_then(|name| name.parse().ok())
            {
                return Self::Descriptor(number);
            }
            path = folder.join(name);
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder.join(target);
        }
        let path = path.canonicalize().unwrap_or(path);
        if is_special { Self::Special(path) } else { Self::File(path) }
    }
}

fn lists_descriptors(folder: &Path) -> bool {
    ["/dev/fd", "/proc/thread-self/fd"].iter().any(|list| fs::canonicalize(list).is_ok_and(|list| list == folder))
}
