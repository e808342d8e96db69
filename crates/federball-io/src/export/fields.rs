//! Coarse-grained fields as a VTK grid of rectangles or boxes.

use std::io;

use federball::{AnyDim, Fields};

use super::Out;
use super::vtk::{Cells, array, mesh};

/// The corners of a cell in VTK's order. A rectangle has the first four.
const CORNERS: [[usize; 3]; 8] =
    [[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]];

/// The places in a block of these `counts`, with x running fastest.
fn places([columns, rows, layers]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..layers).flat_map(move |z| (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y, z])))
}

pub(super) fn write(out: &mut Out, fields: &Fields<AnyDim>, dimensions: usize) -> io::Result<()> {
    let Fields { min, max, cells, .. } = *fields;
    let nodes = [0, 1, 2].map(|axis| cells[axis] + usize::from(axis < dimensions));
    let along = |axis: usize, node: usize| min[axis] + (max[axis] - min[axis]) * (node as f32 / cells[axis] as f32);
    let points = Vec::from_iter(places(nodes).map(|node| [0, 1, 2].map(|axis| along(axis, node[axis]))));
    let corners = places(cells).flat_map(|[x, y, z]| {
        CORNERS[..1 << dimensions].iter().map(move |[i, j, k]| (x + i + nodes[0] * (y + j + nodes[1] * (z + k))) as i64)
    });
    let kind = if dimensions == 2 { Cells::Rectangles } else { Cells::Boxes };
    mesh(out, &points, &Vec::from_iter(corners), kind, |out| {
        array(out, "density", &fields.density)?;
        array(out, "fraction", &fields.fraction)?;
        array(out, "velocity", &fields.velocity)?;
        array(out, "stress", &fields.stress)
    })
}
