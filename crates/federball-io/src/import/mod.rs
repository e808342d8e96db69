//! The files that a scene names: tables of balls, meshes and outlines.

mod mesh;
mod outline;
mod rows;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use federball::{AnyDim, AnyWorld, Ball};
use mesh::Mesh;

use crate::{Error, Result, limits, text};

/// Reads the triangles of an OBJ or STL file, as its extension says.
pub(crate) fn read_mesh(path: &Path) -> Result<Mesh> {
    let bytes = read(path, |_| Ok((limits::DATA_BYTES, "the mesh")))?;
    mesh::read(bytes, &extension(path)).map_err(|error| error.in_file(path))
}

/// Reads the closed loops of every shape in an SVG file, in the drawing's units but with y up.
pub(crate) fn read_outline(path: &Path) -> Result<Vec<Vec<[f32; 2]>>> {
    outline::read(&read(path, |_| Ok((limits::OUTLINE_BYTES, "the drawing")))?).map_err(|error| error.in_file(path))
}

/// Adds a ball for each row of a table. What a table does not tell is taken from `ball`.
pub(crate) fn add_table(path: &Path, mut ball: Ball<AnyDim>, world: &mut AnyWorld) -> Result<()> {
    let bytes = read(path, |start| text::decode(start).map(|_| (limits::DATA_BYTES, "the table")))?;
    let mut add_rows = || {
        table::read(&text::with_plain_lines(&text::decode(&bytes)?), world.dimensions(), |row| {
            (ball.position, ball.radius, ball.mass) = (row.position, row.radius, row.mass);
            (ball.velocity, ball.angular_velocity) = (row.velocity, row.angular_velocity);
            world.add_ball(ball).map(drop).map_err(|cause| cause.to_string())
        })
    };
    add_rows().map_err(|error| error.in_file(path))
}

/// Reads a whole file, whose first bytes tell `limit` how large it may be, or to refuse it. This holds for pipes too.
pub(crate) fn read(path: &Path, limit: impl Fn(&[u8]) -> Result<(u64, &'static str)>) -> Result<Vec<u8>> {
    let unreadable =
        |cause: std::io::Error| Error::input(format!("cannot read {}: {cause}", path.display())).of_kind(cause.kind());
    let mut file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    file.by_ref().take(64).read_to_end(&mut bytes).map_err(unreadable)?;
    let (most, what) = limit(&bytes).map_err(|error| error.in_file(path))?;
    let check = |size: u64| limits::check(size, most, what).map_err(|error| error.in_file(path));
    check(file.metadata().map_err(unreadable)?.len())?;
    file.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
    check(bytes.len() as u64)?;
    Ok(bytes)
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
