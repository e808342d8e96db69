//! Measurements against a law, on linear or logarithmic axes.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;

use crate::figure::{Area, DIM, FINE, INK, PAPER, QUIET, RULE, font, stroke};

/// It runs from its first tick to its last.
#[derive(Clone)]
pub struct Axis {
    label: &'static str,
    ticks: Vec<f64>,
    scale: fn(f64) -> f64,
}

impl Axis {
    pub fn linear(label: &'static str, [low, high]: [f64; 2], step: f64) -> Self {
        let ticks = (0..=((high - low) / step).round() as u32).map(|tick| low + step * f64::from(tick)).collect();
        Self { label, ticks, scale: |value| value }
    }

    pub fn logarithmic(label: &'static str, ticks: &[f64]) -> Self {
        Self { label, ticks: ticks.into(), scale: f64::ln }
    }

    fn holds(&self, value: f64) -> bool {
        (self.range().start..=self.range().end).contains(&value)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let [low, high, at] = [self.range().start, self.range().end, *value].map(self.scale);
        first + (f64::from(last - first) * (at - low) / (high - low)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.ticks[0]..self.ticks[self.ticks.len() - 1]
    }
}

impl ValueFormatter<f64> for Axis {
    fn format(value: &f64) -> String {
        ((value * 1e6).round() / 1e6).to_string()
    }
}

#[derive(Clone, Copy)]
pub enum Mark {
    Line(RGBColor),
    Dots(RGBColor),
    Rings(RGBColor),
    /// With their width.
    Bars(RGBColor, f64),
}

pub struct Plot {
    title: String,
    axes: [Axis; 2],
    legend: SeriesLabelPosition,
    series: Vec<(String, Mark, Vec<[f64; 2]>)>,
}

impl Plot {
    pub fn new(title: &str, x: Axis, y: Axis, legend: SeriesLabelPosition) -> Self {
        Self { title: title[..1].to_uppercase() + &title[1..], axes: [x, y], legend, series: Vec::new() }
    }

    /// Points outside the axes are left out.
    pub fn with(mut self, label: &str, mark: Mark, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let shown = points.into_iter().filter(|&[x, y]| self.axes[0].holds(x) && self.axes[1].holds(y)).collect();
        self.series.push((label.into(), mark, shown));
        self
    }

    /// Adds a line across the whole plot.
    pub fn law(self, label: &str, color: RGBColor, law: impl Fn(f64) -> f64) -> Self {
        let Range { start, end } = self.axes[0].range();
        // Denser towards the left, which a logarithmic axis stretches.
        let xs = (0..=200).map(|step| start + (end - start) * (f64::from(step) / 200.0).powi(2));
        self.with(label, Mark::Line(color), xs.map(|x| [x, law(x)]))
    }

    pub fn draw(&self, area: &Area) -> Result<()> {
        let [x, y] = self.axes.clone();
        area.draw_text(&self.title, &font(14.0, INK), (62 * FINE, 6 * FINE))?;
        let mut chart = ChartBuilder::on(area)
            .margin_top(28 * FINE)
            .margin_left(12 * FINE)
            .margin_right(14 * FINE)
            .x_label_area_size(42 * FINE)
            .y_label_area_size(50 * FINE)
            .build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(x.label).y_desc(y.label).axis_desc_style(font(12.5, QUIET)).label_style(font(12.0, QUIET));
        mesh.bold_line_style(stroke(1.0, RULE)).light_line_style(TRANSPARENT).axis_style(stroke(1.0, DIM));
        mesh.set_all_tick_mark_size(4 * FINE).draw()?;

        for (label, mark, points) in &self.series {
            let points = points.iter().map(|&[x, y]| (x, y));
            let mut dots =
                |style| chart.draw_series(points.clone().map(|at| Circle::new(at, 4 * FINE, style))).map(drop);
            match *mark {
                Mark::Dots(color) => dots(color.filled())?,
                Mark::Rings(color) => dots(stroke(1.5, color))?,
                Mark::Line(color) => _ = chart.draw_series(LineSeries::new(points, stroke(1.6, color)))?,
                Mark::Bars(color, width) => {
                    let bar = |(x, y)| Rectangle::new([(x - 0.42 * width, 0.0), (x + 0.42 * width, y)], color.filled());
                    chart.draw_series(points.map(bar))?;
                }
            }
            if label.is_empty() {
                continue;
            }
            let (entry, size) = (chart.draw_series(LineSeries::new([], TRANSPARENT))?.label(label), 4 * FINE);
            let dot = |style| move |(x, y)| Circle::new((x + 2 * size, y), size, style);
            let dash = |style| move |(x, y)| PathElement::new([(x, y), (x + 4 * size, y)], style);
            match *mark {
                Mark::Dots(color) => entry.legend(dot(color.filled())),
                Mark::Rings(color) => entry.legend(dot(stroke(1.5, color))),
                Mark::Line(color) => entry.legend(dash(stroke(1.6, color))),
                Mark::Bars(color, _) => entry.legend(dash(stroke(8.0, color))),
            };
        }
        let mut legend = chart.configure_series_labels();
        legend.position(self.legend.clone()).margin(8 * FINE).legend_area_size(22 * FINE);
        Ok(legend.label_font(font(12.0, INK)).background_style(PAPER.mix(0.7)).draw()?)
    }
}
