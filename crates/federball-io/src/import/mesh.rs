//! Triangle meshes from OBJ and STL.

use std::io::Cursor;

use crate::{Error, Result, text};

/// The triangles of a model, in the units of its file.
#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<[f32; 3]>,
    /// Three places in `vertices` each.
    pub triangles: Vec<[u32; 3]>,
}

pub(crate) fn read(bytes: Vec<u8>, extension: &str) -> Result<Mesh> {
    let mesh = match extension {
        "obj" => obj(&bytes)?,
        "stl" => stl(bytes)?,
        _ => return Err(Error::input("a mesh must be an .obj or an .stl file")),
    };
    if mesh.triangles.is_empty() { Err(Error::input("the mesh has no triangles")) } else { Ok(mesh) }
}

fn obj(bytes: &[u8]) -> Result<Mesh> {
    let decoded = text::decode(bytes)?;
    let options = tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, single_index: false };
    let no_materials = |_: &std::path::Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut text::with_plain_lines(&decoded).as_bytes(), &options, no_materials)
        .map_err(|cause| Error::input(format!("this is not a valid OBJ file: {cause}")))?;
    let mut mesh = Mesh::default();
    for model in models {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(model.mesh.positions.as_chunks().0);
        mesh.triangles.extend(model.mesh.indices.as_chunks::<3>().0.iter().map(|face| face.map(|at| first + at)));
    }
    Ok(mesh)
}

fn stl(mut bytes: Vec<u8>) -> Result<Mesh> {
    const HEADER: usize = 80;
    const TRIANGLE: u64 = 50;
    let invalid = |cause: &dyn std::fmt::Display| Error::input(format!("this is not a valid STL file: {cause}"));
    // The reader goes by the word "solid", with which CAD programs start binary files too. The length tells.
    let count = bytes.get(HEADER..).and_then(|rest| rest.first_chunk()).map(|&count| u32::from_le_bytes(count));
    if count.is_some_and(|count| HEADER as u64 + 4 + TRIANGLE * u64::from(count) <= bytes.len() as u64) {
        bytes[..HEADER].fill(0);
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
