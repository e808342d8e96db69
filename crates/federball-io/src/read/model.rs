//! Meshes and outlines, scaled and moved to where the scene wants them.

use super::{Reader, Vector};
use crate::Result;
use crate::grammar::Entry;

/// Corners, and three places among them for each triangle.
pub(super) type Triangles = (Vec<Vector>, Vec<[u32; 3]>);

impl Reader<'_> {
    pub(super) fn mesh(&mut self, entry: &Entry<'_>) -> Result<Triangles> {
        entry.only_with("vertices", &["triangles"])?;
        let (mut vertices, triangles) = match entry.at_most_one(&["file", "vertices"])? {
            Some("vertices") => (entry.or_zero("vertices"), entry.need("triangles")?),
            Some(_) => self.files.mesh(entry)?,
            None => return Err(entry.error("file", "a mesh needs a `file`, or `vertices` and `triangles`")),
        };
        place(entry, std::slice::from_mut(&mut vertices))?;
        Ok((vertices, triangles))
    }

    /// The loops of an SVG file, or those of `points` or `rings`.
    pub(super) fn outline(&mut self, entry: &Entry<'_>) -> Result<Vec<Vec<Vector>>> {
        let lifted = |corners: Vec<[f32; 2]>| corners.into_iter().map(|[x, y]| [x, y, 0.0]).collect();
        let mut loops: Vec<Vec<Vector>> = match entry.get("rings").or_else(|| Some(vec![entry.get("points")?])) {
            Some(rings) => rings,
            None => self.files.outline(entry)?.into_iter().map(lifted).collect(),
        };
        place(entry, &mut loops)?;
        Ok(loops)
    }
}

/// Applies `scale` or `size`, and `position`, to all the points together.
fn place(entry: &Entry<'_>, lists: &mut [Vec<Vector>]) -> Result<()> {
    let (mut min, mut max) = ([f32::INFINITY; 3], [f32::NEG_INFINITY; 3]);
    for point in lists.iter().flatten() {
        min = [0, 1, 2].map(|axis| min[axis].min(point[axis]));
        max = [0, 1, 2].map(|axis| max[axis].max(point[axis]));
    }
    let longest_side = (0..3).map(|axis| max[axis] - min[axis]).fold(f32::MIN_POSITIVE, f32::max);
    let scale = match entry.at_most_one(&["scale", "size"])? {
        Some("size") => entry.or_zero::<f32>("size") / longest_side,
        _ => entry.get("scale").unwrap_or(1.0),
    };
    let position: Option<Vector> = entry.get("position");
    for point in lists.iter_mut().flatten() {
        *point = [0, 1, 2].map(|axis| match position {
            Some(position) => position[axis] + scale * (point[axis] - min[axis].midpoint(max[axis])),
            None => scale * point[axis],
        });
    }
    Ok(())
}
