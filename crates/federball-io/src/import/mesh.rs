//! Triangle meshes from OBJ and STL.

use federball::limits::OBSTACLE_PIECES;

use super::{Input, obj, stl};
use crate::{Error, Result, text};

/// The triangles of a model, in the units of its file.
pub(crate) struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    /// Three places in `vertices` each.
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn read(input: Input<'_>, is_stl: bool) -> Result<Mesh> {
    // In OBJ and in STL as text, only the line of a face starts with an F.
    let is_face = |line: &[u8]| matches!(line.trim_ascii_start(), [b'f' | b'F', ..]);
    let is_too_large = match stl::binary_triangles(&input.start, input.size).filter(|_| is_stl) {
        Some(count) => count > OBSTACLE_PIECES as u64,
        None => input.has_more_lines(OBSTACLE_PIECES, is_face)?,
    };
    if is_too_large {
        return Err(Error::input(format!("the mesh has too many triangles: the limit is {OBSTACLE_PIECES}")));
    }
    let bytes = input.into_bytes()?;
    let mesh = if is_stl { stl::read(&bytes)? } else { obj::read(&text::with_plain_lines(&text::decode(&bytes)?))? };
    if mesh.triangles.is_empty() { Err(Error::input("the mesh has no triangles")) } else { Ok(mesh) }
}

/// The next three words as a point.
pub(super) fn vertex<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<[f32; 3]> {
    // Some programs write the decimal commas of their user's language.
    let mut number = || words.next()?.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite());
    Some([number()?, number()?, number()?])
}
