//! A picture of an experiment, to scale.

use anyhow::Result;
use federball::AnyWorld;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::figure::{Area, INK, font, stroke};

type Point = [f64; 2];

/// What lies between two corners.
#[derive(Default)]
pub struct Sketch {
    corners: [Point; 2],
    /// Each with its radius.
    pub discs: Vec<(Point, f64, ShapeStyle)>,
    /// Each with its width in pixels.
    pub lines: Vec<(Vec<Point>, f64, RGBColor)>,
    pub labels: Vec<(Point, String)>,
}

pub fn flat([x, y, _]: [f32; 3]) -> Point {
    [x.into(), y.into()]
}

pub fn blend(from: RGBColor, to: RGBColor, share: f64) -> RGBColor {
    let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * share.clamp(0.0, 1.0)) as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

impl Sketch {
    pub fn new(min: Point, max: Point) -> Self {
        Self { corners: [min, max], ..Self::default() }
    }

    /// Adds the balls whose centres it shows, each in the colour for its index.
    pub fn with_balls(mut self, world: &AnyWorld, color: impl Fn(usize) -> RGBColor) -> Self {
        let [min, max] = self.corners;
        for (index, (&center, &radius)) in world.positions().iter().zip(world.radii()).enumerate() {
            if (0..2).all(|axis| (min[axis]..max[axis]).contains(&flat(center)[axis])) {
                self.discs.push((flat(center), 0.96 * f64::from(radius), color(index).filled()));
            }
        }
        self
    }

    pub fn draw(&self, area: &Area) -> Result<()> {
        let ([min, max], (width, height)) = (self.corners, area.dim_in_pixel());
        let (width, height) = (f64::from(width), f64::from(height));
        let scale = (width / (max[0] - min[0])).min(height / (max[1] - min[1]));
        let pixel = |[x, y]: Point| {
            let [x, y] = [x - 0.5 * (min[0] + max[0]), y - 0.5 * (min[1] + max[1])];
            ((0.5 * width + scale * x) as i32, (0.5 * height - scale * y) as i32)
        };
        for &(center, radius, style) in &self.discs {
            area.draw(&Circle::new(pixel(center), (scale * radius).round() as i32, style))?;
        }
        for (points, width, color) in &self.lines {
            area.draw(&PathElement::new(points.iter().copied().map(pixel).collect::<Vec<_>>(), stroke(*width, color)))?;
        }
        let centered = font(13.0, INK).pos(Pos::new(HPos::Center, VPos::Center));
        self.labels.iter().try_for_each(|(at, words)| Ok(area.draw_text(words, &centered, pixel(*at))?))
    }
}
