//! A figure: a title over a row of plots and sketches, as SVG.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::plot::Plot;
use crate::sketch::Sketch;

/// Plotters rounds to whole pixels, so all is drawn this many times as large as it is shown.
pub const FINE: i32 = 8;
const SIZE: [i32; 2] = [880, 390];
const HEADING: i32 = 72;
const MARGIN: i32 = 24;

pub const PAPER: RGBColor = RGBColor(0x16, 0x1a, 0x24);
pub const RULE: RGBColor = RGBColor(0x2a, 0x31, 0x42);
pub const DIM: RGBColor = RGBColor(0x56, 0x61, 0x80);
pub const QUIET: RGBColor = RGBColor(0x98, 0xa2, 0xb8);
pub const INK: RGBColor = RGBColor(0xe8, 0xeb, 0xf2);
pub const AMBER: RGBColor = RGBColor(0xff, 0xb5, 0x47);
pub const SKY: RGBColor = RGBColor(0x5c, 0xb8, 0xff);

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub struct Figure {
    pub title: &'static str,
    pub note: &'static str,
    /// On the left, with its width in pixels.
    pub sketch: Option<(Sketch, i32)>,
    pub plots: Vec<Plot>,
}

pub fn font(pixels: f64, color: RGBColor) -> TextStyle<'static> {
    // Plotters takes the height of a line.
    ("system-ui, Segoe UI, Helvetica, Arial, sans-serif", 1.24 * pixels * f64::from(FINE)).into_font().color(&color)
}

pub fn stroke(pixels: f64, color: impl Color) -> ShapeStyle {
    color.stroke_width((pixels * f64::from(FINE)) as u32)
}

impl Figure {
    pub fn svg(&self) -> Result<String> {
        let (mut svg, [width, height]) = (String::new(), SIZE.map(|side| (side * FINE) as u32));
        self.draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())?;
        let shown =
            format!(r#"width="{}" style="background:#161a24;border-radius:12px" stroke-linejoin="round""#, SIZE[0]);
        let svg = svg.replacen(&format!(r#"width="{width}" height="{height}""#), &shown, 1);
        Ok(svg.replace(r#" opacity="1""#, "").replace(r#" stroke="none" stroke-width="1""#, ""))
    }

    fn draw(&self, page: Area) -> Result<()> {
        page.draw_text(self.title, &font(19.0, INK), (MARGIN * FINE, 20 * FINE))?;
        page.draw_text(self.note, &font(13.0, QUIET), (MARGIN * FINE, 47 * FINE))?;
        let mut rest = page.margin(HEADING * FINE, 14 * FINE, 12 * FINE, 12 * FINE);
        if let Some((sketch, width)) = &self.sketch {
            let (left, right) = rest.split_horizontally(width * FINE);
            sketch.draw(&left.margin(6 * FINE, 8 * FINE, 12 * FINE, 12 * FINE))?;
            rest = right;
        }
        for (plot, area) in self.plots.iter().zip(rest.split_evenly((1, self.plots.len().max(1)))) {
            plot.draw(&area)?;
        }
        Ok(page.present()?)
    }
}
