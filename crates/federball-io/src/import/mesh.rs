//! Triangle meshes from OBJ and STL.

use std::io::Cursor;

use federball::limits::OBSTACLE_PIECES;

use super::{Input, obj};
use crate::{Error, Result, text};

/// Bytes of a binary STL before its count of triangles, and of each triangle.
const STL_HEADER: usize = 80;
const STL_TRIANGLE: u64 = 50;

/// The triangles of a model, in the units of its file.
pub(crate) struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    /// Three places in `vertices` each.
    pub triangles: Vec<[u32; 3]>,
}

pub(super) fn read(input: Input<'_>, is_stl: bool) -> Result<Mesh> {
    // In OBJ and in STL as text, only the line of a face starts with an F.
    let is_face = |line: &[u8]| matches!(line.trim_ascii_start(), [b'f' | b'F', ..]);
    let is_too_large = match binary_triangles(&input.start, input.size).filter(|_| is_stl) {
        Some(count) => count > OBSTACLE_PIECES as u64,
        None => input.has_more_lines(OBSTACLE_PIECES, is_face)?,
    };
    if is_too_large {
        return Err(Error::input(format!("the mesh has too many triangles: the limit is {OBSTACLE_PIECES}")));
    }
    let bytes = input.into_bytes()?;
    let mesh = if is_stl { stl(bytes)? } else { obj::read(&text::with_plain_lines(&text::decode(&bytes)?))? };
    if mesh.triangles.is_empty() { Err(Error::input("the mesh has no triangles")) } else { Ok(mesh) }
}

/// The count in the header, if this is a binary STL. CAD programs start those with "solid" too, so the size tells.
fn binary_triangles(start: &[u8], size: u64) -> Option<u64> {
    let count = u64::from(u32::from_le_bytes(*start.get(STL_HEADER..)?.first_chunk()?));
    (STL_HEADER as u64 + 4 + STL_TRIANGLE * count <= size).then_some(count)
}

fn stl(mut bytes: Vec<u8>) -> Result<Mesh> {
    let invalid = |cause: &dyn std::fmt::Display| Error::input(format!("this is not a valid STL file: {cause}"));
    if binary_triangles(&bytes, bytes.len() as u64).is_some() {
        // The reader goes by the word "solid".
        bytes[..STL_HEADER].fill(0);
    } else {
        let decoded = text::decode(&bytes).map_err(|_| invalid(&"it is cut short"))?;
        let lines = text::with_plain_lines(&decoded).trim_start().to_lowercase();
        let name_and_facets = lines.strip_prefix("solid").ok_or_else(|| invalid(&"it does not start with `solid`"))?;
        bytes = format!("solid {name_and_facets}").into_bytes();
    }
    let mesh = stl_io::read_stl(&mut Cursor::new(bytes)).map_err(|cause| invalid(&cause))?;
    Ok(Mesh {
        vertices: mesh.vertices.iter().map(|vertex| vertex.0).collect(),
        triangles: mesh.faces.iter().map(|face| face.vertices.map(|at| at as u32)).collect(),
    })
}
