//! A scene as a tree of values, which is what the grammar takes and gives. TOML text is one way to make or print it;
//! Python's and JavaScript's objects are others. This module is outside the compatibility promise.

mod change;
mod parse;
mod print;
mod value;

pub use change::{definition, rehearsal, replace};
use federball::AnyWorld;
use federball::limits::Capacity;
pub(crate) use parse::parse;
pub(crate) use print::Document;
pub(crate) use value::{Field, Node, Origin};
pub use value::{Table, Value};

use crate::read::{self, Files};
pub use crate::write::settings::{material, periodic, solver, view};
pub use crate::write::things::{attractor, ball, body_kind, emitter, fluid, obstacle, sink, spring, tether};
use crate::{Result, Scene};

/// No scene is nested as deeply as this. Front ends stop here, since an object may contain itself.
pub const DEEPEST: usize = 8;

/// Builds a scene. It reads no file.
pub fn scene(keys: &Table) -> Result<Scene> {
    read::scene(keys, Origin::Tree, &mut Files::default(), Capacity::default())
}

/// As [`add_to`](crate::add_to).
pub fn add_to(world: &mut AnyWorld, keys: &Table) -> Result<()> {
    read::addition(world, keys, Origin::Tree, &mut Files::default())
}

/// As [`add_to_in`](crate::add_to_in) with the working folder. It returns the files that it has read.
#[cfg(feature = "files")]
pub fn add_with_files(world: &mut AnyWorld, keys: &Table) -> Result<Vec<std::path::PathBuf>> {
    let mut files = Files::within("".as_ref());
    read::addition(world, keys, Origin::Tree, &mut files)?;
    Ok(files.into_paths())
}
