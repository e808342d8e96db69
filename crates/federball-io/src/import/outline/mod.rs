//! The outline of what a viewer paints for an SVG file.

mod area;
mod paint;
mod stack;

use std::collections::HashMap;
use std::fmt::Display;

use area::Area;
use federball::limits::MAGNITUDE;
use usvg::roxmltree::{Document, ParsingOptions};

use crate::error::excerpt;
use crate::{Error, Result, limits, text};

/// Rings that do not cross, of which one inside another is a hole, in the drawing's own units but with y up.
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
    let painted = stack::solid(paint::coats(&tree)?)?;
    if painted.is_empty() {
        return Err(Error::input("the drawing has no shape that shows; convert its text to paths"));
    }
    let shown = if has_page(&document) { painted.intersection(&page(&tree)?)? } else { painted };
    if shown.is_empty() {
        return Err(Error::input("all of the drawing lies outside its page; fit the page to the drawing"));
    }
    let upright = |ring: &Vec<[f64; 2]>| ring.iter().map(|&[x, y]| [x as f32, -y as f32]).collect();
    Ok(shown.rings().iter().map(upright).collect())
}

/// Without a `viewBox` or a size of its own, how much of a drawing shows depends on the viewer's window.
fn has_page(document: &Document<'_>) -> bool {
    let root = document.root_element();
    let is_given = |side| root.attribute(side).is_some_and(|length: &str| !length.contains('%'));
    root.has_attribute("viewBox") || (is_given("width") && is_given("height"))
}

fn page(tree: &usvg::Tree) -> Result<Area> {
    let [width, height] = [tree.size().width(), tree.size().height()].map(f64::from);
    Area::new(&[vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]], usvg::FillRule::NonZero)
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
