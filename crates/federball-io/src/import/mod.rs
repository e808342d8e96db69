//! The files that a scene names: tables of balls, meshes and outlines.

mod columns;
mod frames;
mod input;
mod mesh;
mod obj;
mod outline;
mod polygon;
mod rows;
mod stl;
mod table;

use std::path::Path;

use federball::{AnyDim, AnyWorld, Ball};
pub(crate) use input::Input;
use mesh::Mesh;

use crate::{Error, Result, limits, text};

/// Reads the triangles of an OBJ or STL file, as its extension says.
pub(crate) fn read_mesh(path: &Path) -> Result<Mesh> {
    let extension = extension(path);
    let input = Input::open(path, |_| match &*extension {
        "obj" | "stl" => Ok((limits::DATA_BYTES, "the mesh")),
        _ => Err(Error::input("a mesh must be an .obj or an .stl file")),
    })?;
    mesh::read(input, extension == "stl").map_err(|error| error.in_file(path))
}

/// Reads the rings around what an SVG file paints, in the drawing's units but with y up.
pub(crate) fn read_outline(path: &Path) -> Result<Vec<Vec<[f32; 2]>>> {
    let bytes = Input::open(path, |_| Ok((limits::OUTLINE_BYTES, "the drawing")))?.into_bytes()?;
    outline::read(&bytes).map_err(|error| error.in_file(path))
}

/// The same for the text of a drawing. It is outside the compatibility promise.
#[doc(hidden)]
pub fn svg_rings(svg: &str) -> Result<Vec<Vec<[f32; 2]>>> {
    limits::check(svg.len() as u64, limits::OUTLINE_BYTES, "the drawing")?;
    outline::read(svg.as_bytes())
}

/// Adds a ball for each row of a table. What a table does not tell is taken from `ball`.
pub(crate) fn add_table(path: &Path, mut ball: Ball<AnyDim>, world: &mut AnyWorld) -> Result<()> {
    let input = Input::open(path, |start| text::decode(start).map(|_| (limits::DATA_BYTES, "the table")))?;
    let add_rows = || {
        table::check_length(&input, world.ball_ids().len())?;
        table::read(&text::with_plain_lines(&text::decode(&input.into_bytes()?)?), world.dimensions(), |row| {
            (ball.position, ball.radius, ball.mass) = (row.position, row.radius, row.mass);
            // Pinning a table freezes it.
            if !ball.pinned {
                (ball.velocity, ball.angular_velocity) = (row.velocity, row.angular_velocity);
            }
            world.add_ball(ball).map(drop).map_err(|cause| cause.to_string())
        })
    };
    add_rows().map_err(|error| error.in_file(path))
}

/// The extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
