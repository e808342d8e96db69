//! The fills and strokes of a drawing as areas, in the order in which a viewer paints them.

use federball::limits::{MAGNITUDE, OBSTACLE_PIECES};
use usvg::tiny_skia_path::{self, PathBuilder, PathSegment, PathStroker, Point};
use usvg::{ClipPath, FillRule, Group, Mask, MaskType, Node, Paint, PaintOrder, Path, Stroke, Transform, Tree};

use super::area::{Area, Ring};
use super::stack::{Layer, flatten};
use crate::{Error, Result};

/// Straight pieces for each curve; a lattice is much coarser than that.
const PIECES: u8 = 12;
/// The same for the border of a stroke, which comes in much shorter curves.
const STROKE_PIECES: u8 = 3;
/// Paint of less opacity does not show. Icons have frames of 0.01, to keep editors from dropping them.
const FAINT: f32 = 0.05;
/// How closely a stroke follows its curve: to a quarter of the path's size over this.
const STROKE_RESOLUTION: f32 = 1000.0;

/// One fill or one stroke, as far as its clips and masks let it show.
pub(super) struct Coat {
    pub area: Area,
    pub paint: Paint,
    opacity: f32,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// A fill, or a stroke that stands alone.
    Shape,
    /// The unpainted inside of a closed stroke, whose paint it is given.
    Outline,
    /// The stroke around an outline, or around a fill of another paint.
    Border,
}

pub(super) fn coats(tree: &Tree) -> Result<Vec<Coat>> {
    Painter { pieces_left: OBSTACLE_PIECES }.group(tree.root(), Pen { transform: Transform::identity(), opacity: 1.0 })
}

/// What the groups around a shape do to it.
#[derive(Clone, Copy)]
struct Pen {
    transform: Transform,
    opacity: f32,
}

struct Painter {
    /// Dashes, markers, clips and masks can make any number of edges from a small file.
    pieces_left: usize,
}

impl Painter {
    fn group(&mut self, group: &Group, outer: Pen) -> Result<Vec<Coat>> {
        self.spend(1)?;
        let transform = outer.transform.pre_concat(group.transform());
        let pen = Pen { transform, opacity: outer.opacity * group.opacity().get() };
        let mut coats = Vec::new();
        for node in group.children() {
            match node {
                Node::Group(inner) => coats.extend(self.group(inner, pen)?),
                Node::Path(path) if path.is_visible() => coats.extend(self.path(path, pen)?),
                _ => {}
            }
        }
        let clip = group.clip_path().map(|clip| self.clip(clip, transform)).transpose()?;
        let mask = group.mask().map(|mask| self.mask(mask, transform)).transpose()?;
        for window in clip.into_iter().chain(mask) {
            for coat in &mut coats {
                coat.area = coat.area.intersection(&window)?;
            }
        }
        coats.retain(|coat| !coat.area.is_empty());
        Ok(coats)
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform) -> Result<Area> {
        let coats = self.group(clip.root(), Pen { transform: transform.pre_concat(clip.transform()), opacity: 1.0 })?;
        let window = flatten(coats.into_iter().map(|coat| Layer::new(coat.area, true)).collect())?;
        match clip.clip_path() {
            Some(outer) => window.intersection(&self.clip(outer, transform)?),
            None => Ok(window),
        }
    }

    /// Where the mask lets enough through to show.
    fn mask(&mut self, mask: &Mask, transform: Transform) -> Result<Area> {
        let layer = |coat: Coat| {
            let passes = if mask.kind() == MaskType::Alpha { 1.0 } else { brightness(&coat.paint) };
            let is_open = passes * coat.opacity >= FAINT;
            let is_opaque = coat.opacity > 1.0 - FAINT;
            (coat.role != Role::Outline && (is_open || is_opaque)).then(|| Layer::new(coat.area, is_open))
        };
        let coats = self.group(mask.root(), Pen { transform, opacity: 1.0 })?;
        let frame = self.rings(&PathBuilder::from_rect(mask.rect().to_rect()), transform, PIECES)?;
        let window = flatten(coats.into_iter().filter_map(layer).collect())?;
        let window = window.intersection(&Area::new(&frame, FillRule::NonZero)?)?;
        match mask.mask() {
            Some(outer) => window.intersection(&self.mask(outer, transform)?),
            None => Ok(window),
        }
    }

    fn path(&mut self, path: &Path, pen: Pen) -> Result<Vec<Coat>> {
        let blank_coat = |paint: &Paint, own: usvg::Opacity| {
            let opacity = pen.opacity * own.get() * greatest_opacity(paint);
            (opacity >= FAINT).then(|| Coat { area: Area::empty(), paint: paint.clone(), opacity, role: Role::Shape })
        };
        let mut inside = None;
        if let Some(fill) = path.fill()
            && let Some(coat) = blank_coat(fill.paint(), fill.opacity())
        {
            inside =
                Some(Coat { area: Area::new(&self.rings(path.data(), pen.transform, PIECES)?, fill.rule())?, ..coat });
        }
        let Some((stroke, mut line)) = path.stroke().and_then(|it| Some((it, blank_coat(it.paint(), it.opacity())?)))
        else {
            return Ok(Vec::from_iter(inside));
        };
        line.area = self.stroke(path.data(), stroke, pen.transform)?;
        let inside = match inside {
            Some(fill) if fill.paint == line.paint => {
                return Ok(vec![Coat { area: fill.area.union(&line.area)?, ..fill }]);
            }
            Some(fill) => fill,
            None => {
                let area = self.inside_of_outline(path.data(), stroke, pen.transform)?;
                Coat { area, paint: line.paint.clone(), opacity: line.opacity, role: Role::Outline }
            }
        };
        if !inside.area.is_empty() {
            line.role = Role::Border;
        }
        let is_line_below = inside.role == Role::Shape && path.paint_order() == PaintOrder::StrokeAndFill;
        Ok(if is_line_below { vec![line, inside] } else { vec![inside, line] })
    }

    fn stroke(&mut self, path: &tiny_skia_path::Path, stroke: &Stroke, transform: Transform) -> Result<Area> {
        let style = stroke.to_tiny_skia();
        let resolution = STROKE_RESOLUTION / path.bounds().width().max(path.bounds().height()).max(style.width);
        let dashes = style.dash.as_ref().and_then(|dash| path.dash(dash, resolution));
        match PathStroker::new().stroke(dashes.as_ref().unwrap_or(path), &style, resolution) {
            Some(border) => Area::new(&self.rings(&border, transform, STROKE_PIECES)?, FillRule::NonZero),
            None => Ok(Area::empty()),
        }
    }

    /// What the closed parts of a path enclose. A part is closed, too, where its ends meet within the stroke's width.
    fn inside_of_outline(
        &mut self,
        path: &tiny_skia_path::Path,
        stroke: &Stroke,
        transform: Transform,
    ) -> Result<Area> {
        let (scale_x, scale_y) = transform.get_scale();
        let width = f64::from(stroke.width().get() * scale_x.min(scale_y));
        let mut rings = self.rings(path, transform, PIECES)?;
        rings.retain(|ring| {
            let [start, end] = [ring[0], ring[ring.len() - 1]];
            libm::hypot(end[0] - start[0], end[1] - start[1]) <= width
        });
        Area::new(&rings, FillRule::EvenOdd)
    }

    /// The corners of each part of a path. One that is closed ends with its first.
    fn rings(&mut self, path: &tiny_skia_path::Path, transform: Transform, curve_pieces: u8) -> Result<Vec<Ring>> {
        let Transform { sx, kx, ky, sy, tx, ty } = transform;
        let placed = |Point { x, y }| {
            [[sx, kx, tx], [ky, sy, ty]]
                .map(|row| row.map(f64::from))
                .map(|[a, b, c]| a * f64::from(x) + b * f64::from(y) + c)
        };
        let mut rings = Vec::<Ring>::new();
        for segment in path.segments() {
            let controls: &[Point] = match segment {
                PathSegment::MoveTo(start) => {
                    rings.push(vec![placed(start)]);
                    continue;
                }
                PathSegment::LineTo(end) => &[end],
                PathSegment::QuadTo(control, end) => &[control, end],
                PathSegment::CubicTo(first, second, end) => &[first, second, end],
                PathSegment::Close => &[],
            };
            let Some(ring) = rings.last_mut() else { continue };
            let pieces = if controls.len() > 1 { curve_pieces } else { 1 };
            self.spend(pieces.into())?;
            let start = if controls.is_empty() { ring[0] } else { ring[ring.len() - 1] };
            let curve = Vec::from_iter([start].into_iter().chain(controls.iter().copied().map(placed)));
            ring.extend((1..=pieces).map(|piece| bezier(curve.clone(), f64::from(piece) / f64::from(pieces))));
        }
        if !rings.iter().flatten().flatten().all(|number| number.abs() <= f64::from(MAGNITUDE)) {
            return Err(Error::input(format!("a shape reaches beyond the limit of {MAGNITUDE:e}")));
        }
        rings.retain(|ring| ring.len() >= 3);
        Ok(rings)
    }

    fn spend(&mut self, pieces: usize) -> Result<()> {
        let too_many = || Error::input(format!("the drawing has too many edges: the limit is {OBSTACLE_PIECES}"));
        self.pieces_left = self.pieces_left.checked_sub(pieces).ok_or_else(too_many)?;
        Ok(())
    }
}

/// De Casteljau's construction.
fn bezier(mut points: Vec<[f64; 2]>, t: f64) -> [f64; 2] {
    while points.len() > 1 {
        points = points.windows(2).map(|ends| [0, 1].map(|k| (1.0 - t) * ends[0][k] + t * ends[1][k])).collect();
    }
    points[0]
}

fn greatest_opacity(paint: &Paint) -> f32 {
    let stops = match paint {
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
        Paint::Color(_) | Paint::Pattern(_) => return 1.0,
    };
    stops.iter().map(|stop| stop.opacity().get()).fold(0.0, f32::max)
}

/// From 0 to 1, with the weights of SVG's luminance masks. A gradient or a pattern counts as white.
fn brightness(paint: &Paint) -> f32 {
    let Paint::Color(color) = paint else { return 1.0 };
    (0.2125 * f32::from(color.red) + 0.7154 * f32::from(color.green) + 0.0721 * f32::from(color.blue)) / 255.0
}
