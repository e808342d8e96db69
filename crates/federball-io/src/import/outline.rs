//! The outline of a drawing in an SVG file.

use std::collections::HashMap;
use std::fmt::Display;

use federball::limits::MAGNITUDE;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{PathSegment, Point};

use crate::error::excerpt;
use crate::{Error, Result, limits, text};

/// Straight pieces for each curve; a lattice is much coarser than that.
const PIECES: u8 = 12;

/// The closed loops of every shape in the drawing, in its own units but with y up.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Vec<[f32; 2]>>> {
    let mut resolvers = usvg::Resolvers::default();
    // A drawing may link to pictures on disk, which are no part of an outline.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    let invalid = |cause: &dyn Display| Error::input(format!("this is not a valid SVG file: {cause}"));
    let (text, options) = (text::decode(bytes)?, ParsingOptions { allow_dtd: true, ..Default::default() });
    // XML allows nothing before its declaration, but editors leave empty lines there.
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|cause| invalid(&cause))?;
    check_expanded_size(&document)?;
    check_sizes(&document)?;
    let tree =
        usvg::Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(|cause| invalid(&cause))?;
    let mut loops = Vec::new();
    collect(tree.root(), &mut loops);
    loops.retain(|corners| corners.len() >= 3);
    if loops.is_empty() { Err(Error::input("the drawing has no shape; convert its text to paths")) } else { Ok(loops) }
}

/// A small file can use a long path many times over.
fn check_expanded_size(document: &Document<'_>) -> Result<()> {
    let named: HashMap<_, _> = document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let (mut pending, mut bytes) = (vec![document.root_element()], document.input_text().len() as u64);
    while let Some(part) = pending.pop() {
        let uses = part.descendants().filter(|node| node.has_tag_name("use"));
        let links = uses.flat_map(|node| node.attributes()).filter(|attribute| attribute.name() == "href");
        for &target in links.filter_map(|link| named.get(link.value().trim().strip_prefix('#')?)) {
            bytes += target.range().len() as u64;
            limits::check(bytes, limits::OUTLINE_BYTES, "with each <use> written out, the drawing")?;
            pending.push(target);
        }
    }
    Ok(())
}

/// An arc is cut into ever more curves as it grows, and a vast one takes hours.
fn check_sizes(document: &Document<'_>) -> Result<()> {
    let is_size = |name| matches!(name, "d" | "r" | "rx" | "ry" | "width" | "height" | "stroke-width");
    let sizes = document.descendants().flat_map(|node| node.attributes()).filter(|size| is_size(size.name()));
    let mut words =
        sizes.flat_map(|size| size.value().split(|sign| !matches!(sign, '0'..='9' | '.' | 'e' | 'E' | '+')));
    match words.find(|word| word.parse().is_ok_and(|number: f32| number > MAGNITUDE)) {
        Some(word) => Err(Error::input(format!("the size {} is above the limit of {MAGNITUDE:e}", excerpt(word)))),
        None => Ok(()),
    }
}

fn collect(group: &usvg::Group, loops: &mut Vec<Vec<[f32; 2]>>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => collect(inner, loops),
            usvg::Node::Path(path) if path.is_visible() => {
                let placed = path.data().clone().transform(path.abs_transform());
                placed.iter().flat_map(|path| path.segments()).for_each(|segment| follow(segment, loops));
            }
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
