//! The corners and faces of an OBJ file.
//!
//! The `tobj` crate names no line in its errors, and can panic on a bad index of a normal, which is not needed here.

use super::mesh::{Mesh, vertex};
use super::polygon::triangulate;
use crate::error::excerpt;
use crate::{Error, Result};

/// Lines must end with `\n`.
pub(super) fn read(text: &str) -> Result<Mesh> {
    // Two spaces keep the places of the mistakes.
    let joined = text.replace("\\\n", "  ");
    let (mut all, mut triangles, mut start) = (Vec::new(), Vec::new(), 0);
    for line in joined.split_inclusive('\n') {
        let mistake = |problem: String| Error::at(text, start..start + line.len(), format!("invalid OBJ: {problem}"));
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        match words.next() {
            Some("v") => all.push(vertex(words).ok_or_else(|| mistake("a vertex needs three finite numbers".into()))?),
            Some("f") => {
                let corners =
                    words.map(|word| corner(word, all.len())).collect::<Result<Vec<_>, _>>().map_err(mistake)?;
                triangulate(&corners, &all, &mut triangles);
            }
            _ => {}
        }
        start += line.len();
    }
    Ok(without_strays(&all, triangles))
}

/// Vertices count from 1, or backwards from -1.
fn corner(word: &str, count: usize) -> Result<u32, String> {
    let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
    let place = number.map(|number| if number < 0 { number + count as i64 } else { number - 1 });
    let found = place.filter(|place| (0..count as i64).contains(place)).map(|place| place as u32);
    found.ok_or_else(|| format!("`{}` names none of the {count} vertices above it", excerpt(word)))
}

/// Vertices of no face would count towards the mesh's size.
fn without_strays(all: &[[f32; 3]], mut triangles: Vec<[u32; 3]>) -> Mesh {
    let (mut vertices, mut places) = (Vec::new(), vec![None; all.len()]);
    for corner in triangles.as_flattened_mut() {
        *corner = *places[*corner as usize].get_or_insert_with(|| {
            vertices.push(all[*corner as usize]);
            vertices.len() as u32 - 1
        });
    }
    Mesh { vertices, triangles }
}
