//! The outline of a drawing in an SVG file.

use usvg::tiny_skia_path::{PathSegment, Point};

use crate::{Error, Result, limits, text};

/// Straight pieces for each curve; a lattice is much coarser than that.
const PIECES: u8 = 12;

/// The closed loops of every shape in the drawing, in its own units but with y up.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Vec<[f32; 2]>>> {
    let mut resolvers = usvg::Resolvers::default();
    // A drawing may link to pictures on disk, which are no part of an outline.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    let tree = usvg::Tree::from_str(&text::decode(bytes)?, &usvg::Options::default(), &resolvers)
        .map_err(|cause| Error::input(format!("this is not a valid SVG file: {cause}")))?;
    let mut loops = Vec::new();
    let mut paths = Vec::new();
    collect(tree.root(), &mut paths);
    // A small file can use one long path many times.
    if paths.iter().map(|path| path.data().len()).sum::<usize>() > limits::OUTLINE_SEGMENTS {
        let limit = limits::OUTLINE_SEGMENTS;
        return Err(Error::input(format!("the drawing has too many lines and curves: the limit is {limit}")));
    }
    for placed in paths.iter().filter_map(|path| path.data().clone().transform(path.abs_transform())) {
        placed.segments().for_each(|segment| follow(segment, &mut loops));
    }
    loops.retain(|corners| corners.len() >= 3);
    if loops.is_empty() { Err(Error::input("the drawing has no shape; convert its text to paths")) } else { Ok(loops) }
}

fn collect<'a>(group: &'a usvg::Group, paths: &mut Vec<&'a usvg::Path>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => collect(inner, paths),
            usvg::Node::Path(path) if path.is_visible() => paths.push(path),
            _ => {}
        }
    }
}

fn follow(segment: PathSegment, loops: &mut Vec<Vec<[f32; 2]>>) {
    let upright = |point: Point| [point.x, -point.y];
    let controls: &[Point] = match segment {
        PathSegment::MoveTo(start) => return loops.push(vec![upright(start)]),
        PathSegment::LineTo(end) => &[end],
        PathSegment::QuadTo(control, end) => &[control, end],
        PathSegment::CubicTo(first, second, end) => &[first, second, end],
        PathSegment::Close => return,
    };
    let Some(corners) = loops.last_mut() else { return };
    let curve: Vec<_> = corners.last().copied().into_iter().chain(controls.iter().copied().map(upright)).collect();
    let pieces = if controls.len() == 1 { 1 } else { PIECES };
    corners.extend((1..=pieces).map(|piece| bezier(curve.clone(), f32::from(piece) / f32::from(pieces))));
}

/// De Casteljau's construction.
fn bezier(mut points: Vec<[f32; 2]>, t: f32) -> [f32; 2] {
    while points.len() > 1 {
        points = points.windows(2).map(|ends| [0, 1].map(|k| (1.0 - t) * ends[0][k] + t * ends[1][k])).collect();
    }
    points[0]
}
