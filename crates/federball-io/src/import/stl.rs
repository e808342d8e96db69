//! The triangles of an STL file, binary or text. Normals are not read, since programs fill them with anything.
//!
//! The `stl_io` crate stops after the first solid of a text, and refuses a normal that is not a number.

use std::collections::HashMap;

use super::mesh::{Mesh, vertex};
use super::polygon::triangulate;
use crate::error::excerpt;
use crate::{Error, Result, text};

/// Bytes of a binary file before its count of triangles, and of each triangle.
const TITLE_BYTES: usize = 80;
const TRIANGLE_BYTES: usize = 50;

/// The count in the header, if this is a binary STL. CAD programs start those with "solid" too, so the size tells.
pub(super) fn binary_triangles(start: &[u8], size: u64) -> Option<u64> {
    let count = u64::from(u32::from_le_bytes(*start.get(TITLE_BYTES..)?.first_chunk()?));
    (TITLE_BYTES as u64 + 4 + TRIANGLE_BYTES as u64 * count <= size).then_some(count)
}

pub(super) fn read(bytes: &[u8]) -> Result<Mesh> {
    match binary_triangles(bytes, bytes.len() as u64) {
        Some(count) => Ok(binary(&bytes[TITLE_BYTES + 4..].as_chunks().0[..count as usize])),
        None => solids(&text::with_plain_lines(&text::decode(bytes).map_err(|_| cut_short())?)),
    }
}

fn cut_short() -> Error {
    Error::input("this is not a valid STL file: it is cut short")
}

fn binary(records: &[[u8; TRIANGLE_BYTES]]) -> Mesh {
    let mut corners = Corners::default();
    let triangle = |record: &[u8; TRIANGLE_BYTES]| {
        let numbers = record.as_chunks().0;
        // The normal comes first.
        [3, 6, 9].map(|x| corners.place_of([x, x + 1, x + 2].map(|at| f32::from_le_bytes(numbers[at]))))
    };
    let triangles = records.iter().map(triangle).collect();
    Mesh { vertices: corners.vertices, triangles }
}

/// Lines must end with `\n`.
fn solids(text: &str) -> Result<Mesh> {
    if !starts_with(text.trim_start(), "solid") {
        return Err(Error::input("this is not a valid STL file: it does not start with `solid`"));
    }
    let mut corners = Corners::default();
    let mut triangles = Vec::new();
    let mut facet = Vec::new();
    let mut is_in_solid = false;
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let span = start..start + line.len();
        start = span.end;
        let mistake = |problem: &str| Error::at(text, span.clone(), format!("invalid STL: {problem}"));
        let mut words = line.split_whitespace();
        let Some(word) = words.next() else { continue };
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
        if is("vertex") {
            let point = vertex(words).ok_or_else(|| mistake("a vertex needs three finite numbers"))?;
            facet.push(corners.place_of(point));
        } else if is("endloop") {
            if facet.len() < 3 {
                return Err(mistake("a facet needs three vertices"));
            }
            triangulate(&facet, &corners.vertices, &mut triangles);
            facet.clear();
        } else if !facet.is_empty() {
            return Err(mistake("expected `vertex` or `endloop`"));
        } else if starts_with(word, "solid") || is("facet") {
            is_in_solid = true;
        } else if starts_with(word, "endsolid") {
            is_in_solid = false;
        } else if is_in_solid && !(is("outer") || is("endfacet") || is("color")) {
            return Err(mistake(&format!("unknown word `{}`", excerpt(word))));
        }
    }
    if is_in_solid { Err(cut_short()) } else { Ok(Mesh { vertices: corners.vertices, triangles }) }
}

fn starts_with(text: &str, keyword: &str) -> bool {
    text.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

/// The file repeats a corner for each of its triangles; this keeps it once.
#[derive(Default)]
struct Corners {
    vertices: Vec<[f32; 3]>,
    places: HashMap<[u32; 3], u32>,
}

impl Corners {
    fn place_of(&mut self, point: [f32; 3]) -> u32 {
        *self.places.entry(point.map(f32::to_bits)).or_insert_with(|| {
            self.vertices.push(point);
            self.vertices.len() as u32 - 1
        })
    }
}
