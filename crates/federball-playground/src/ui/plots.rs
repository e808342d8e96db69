//! Live plots of the energy, of the balls' speeds, and of one ball.

use std::collections::VecDeque;

use eframe::egui::{Color32, FontId, RichText, Ui};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Line, Plot};

use super::action::Facts;
use super::theme;
use super::widgets::{button, checkbox, heading, mark, note};
use crate::protocol::{ENERGY_KINDS, Speeds, Status, TRACK_SECONDS, Track};
use crate::words::number;

const SAMPLE_SECONDS: f64 = 0.025;
/// As far back as the timeline reaches.
const KEPT_SECONDS: f64 = 75.0;
const ENERGY_COLORS: [Color32; 5] = [Color32::WHITE, theme::ERROR, theme::WARNING, theme::ACCENT, theme::GOOD];
const AXES: [(&str, Color32); 3] = [("x", theme::ERROR), ("y", theme::GOOD), ("z", theme::ACCENT)];

#[derive(Default)]
pub struct Plots {
    /// Whether the followed ball's velocity is plotted, and not its position.
    shows_velocity: bool,
    run: u32,
    /// The time and the energies, for each lane.
    samples: [VecDeque<(f64, [f64; 5])>; 2],
}

impl Plots {
    /// `has_stepped` tells a new future from a look along the timeline.
    pub fn record(&mut self, status: &Status, has_stepped: bool) {
        if status.run != self.run {
            *self = Self { run: status.run, ..Self::default() };
        }
        for (samples, lane) in self.samples.iter_mut().zip(&status.lanes) {
            if has_stepped {
                samples.retain(|&(time, _)| (status.time - KEPT_SECONDS..=lane.read_at).contains(&time));
            }
            let is_due = samples.back().is_none_or(|&(time, _)| lane.read_at >= time + SAMPLE_SECONDS);
            if is_due && lane.failure.is_none() && lane.energy.iter().all(|energy| energy.is_finite()) {
                samples.push_back((lane.read_at, lane.energy));
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, Facts { status, scene, .. }: Facts, is_following: &mut bool) {
        checkbox(ui, "Follow a ball", is_following);
        for (index, lane) in status.lanes.iter().enumerate() {
            let method = match (status.lanes.len(), lane.is_textbook) {
                (1, _) => "",
                (_, true) => ", textbook",
                (_, false) => ", robust",
            };
            if let Some(track) = &lane.track {
                heading(ui, &format!("Ball {}{method}", track.ball));
                let dimensions = if scene.is_some_and(|scene| scene.framing.is_3d) { 3 } else { 2 };
                self.show_track(ui, index, track, &AXES[..dimensions]);
            }
            heading(ui, &format!("Energy{method}"));
            self.show_energy(ui, index, status.time);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().interact_size.y = 12.0;
                for (kind, color) in ENERGY_KINDS.into_iter().zip(ENERGY_COLORS) {
                    ui.label(RichText::new(kind).small().color(color));
                }
            });
            heading(ui, &format!("Speeds{method}"));
            show_speeds(ui, index, &lane.speeds);
        }
        note(ui, "The units are those of a scene in metres and kilograms.");
    }

    fn show_track(&mut self, ui: &mut Ui, lane: usize, track: &Track, axes: &[(&str, Color32)]) {
        let start = track.points.first().map_or(0.0, |point| point.time);
        let label = if self.shows_velocity { "velocity in m/s" } else { "position in m" };
        let plot = still_plot(["time in s", label], lane).include_x(start + 2.0);
        let response = plot.show(ui, |plot| {
            for (axis, &(name, color)) in axes.iter().enumerate() {
                let points = track.points.iter().map(|point| {
                    [point.time, f64::from(if self.shows_velocity { point.velocity } else { point.position }[axis])]
                });
                plot.line(Line::new(name, Vec::from_iter(points)).color(color).width(1.6));
            }
        });
        mark(ui, "Ball plot", response.response.rect);
        ui.horizontal(|ui| {
            for (name, is_velocity) in [("Position", false), ("Velocity", true)] {
                if button(ui, name, self.shows_velocity == is_velocity) {
                    self.shows_velocity = is_velocity;
                }
            }
            axes.iter().for_each(|&(name, color)| drop(ui.label(RichText::new(name).color(color))));
        });
        note(ui, "Tap another ball with Grab to follow that.");
    }

    fn show_energy(&self, ui: &mut Ui, lane: usize, now: f64) {
        let start = (now - TRACK_SECONDS).max(0.0);
        let shown = || self.samples[lane].iter().filter(|(time, _)| (start..=now).contains(time));
        let plot = still_plot(["time in s", "energy in J"], lane).include_y(0.0);
        let plot = plot.include_x(start).include_x(now.max(start + 2.0));
        let response = plot.show(ui, |plot| {
            // The total lies wide beneath the rest, since it often equals one of them.
            for (kind, width) in [(0, 4.5), (4, 1.6), (3, 1.6), (2, 1.6), (1, 1.6)] {
                let points: Vec<[f64; 2]> = shown().map(|(time, energy)| [*time, energy[kind]]).collect();
                plot.line(Line::new(ENERGY_KINDS[kind], points).color(ENERGY_COLORS[kind]).width(width));
            }
        });
        mark(ui, "Energy plot", response.response.rect);
    }
}

fn show_speeds(ui: &mut Ui, lane: usize, speeds: &Speeds) {
    if speeds.measured.is_empty() {
        return note(ui, "No free ball is moving.");
    }
    let width = f64::from(speeds.bin_width);
    let points = |densities: &[f32]| -> Vec<[f64; 2]> {
        (0..).zip(densities).map(|(bin, &density)| [(f64::from(bin) + 0.5) * width, density.into()]).collect()
    };
    let bar = |[speed, density]: [f64; 2]| Bar::new(speed, density).width(0.85 * width).fill(theme::SELECTED);
    // Headroom tied to the curve keeps the axis from jumping with the noise in the bars.
    let peak = speeds.maxwell.iter().copied().fold(0.0, f32::max);
    let plot = still_plot(["speed in m/s", "share of balls per m/s"], lane)
        .include_x(0.0)
        .include_y(0.0)
        .include_y(1.5 * peak);
    plot.show(ui, |plot| {
        plot.bar_chart(
            BarChart::new("measured", points(&speeds.measured).into_iter().map(bar).collect()).color(theme::SELECTED),
        );
        plot.line(Line::new("Maxwell", points(&speeds.maxwell)).color(theme::WARNING).width(2.0));
    });
    note(ui, "Bars: the free balls. Line: Maxwell's distribution for the same kinetic energy.");
}

/// A plot that leaves dragging and scrolling to the panel.
fn still_plot([x_label, y_label]: [&'static str; 2], lane: usize) -> Plot<'static> {
    let labelled = |axis: AxisHints<'static>, label: &str| {
        axis.label(RichText::new(label).small())
            .label_spacing(8.0..=9.0)
            .tick_label_font(FontId::proportional(12.0))
            .tick_label_color(theme::MUTED)
            .formatter(|mark, _| tick_label(mark))
    };
    Plot::new((y_label, lane))
        .custom_x_axes(vec![labelled(AxisHints::new_x(), x_label)])
        .custom_y_axes(vec![labelled(AxisHints::new_y(), y_label).min_thickness(40.0)])
        .x_grid_spacer(ticks)
        .y_grid_spacer(ticks)
        .grid_spacing(4.0..=40.0)
        .height(175.0)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(theme::HOVERED)
}

/// Two to five round numbers, whatever the range.
fn ticks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = (high - low) / 5.0;
    let decade = 10f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * decade).into_iter().find(|&step| step > least);
    let Some(step_size) = step.filter(|step| step.is_normal()) else { return Vec::new() };
    let marks =
        (0..6).map(|index| GridMark { value: ((low / step_size).ceil() + f64::from(index)) * step_size, step_size });
    marks.take_while(|mark| mark.value <= high).collect()
}

/// With the digits that tell it from its neighbours.
fn tick_label(mark: GridMark) -> String {
    let decimals = -mark.step_size.log10().floor();
    if mark.value.abs() < 100.0 * mark.step_size {
        number(mark.value)
    } else {
        format!("{:.*}", decimals.max(0.0) as usize, mark.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_of_any_range_has_a_few_ticks_that_read_differently() {
        for size in (-120..120).map(|power| 1.27f64.powi(power)) {
            for start in [0.0, -0.4 * size, 1e3 * size] {
                let marks = ticks(GridInput { bounds: (start, start + size), base_step_size: size / 100.0 });
                let mut labels: Vec<String> = marks.iter().copied().map(tick_label).collect();
                labels.dedup();
                assert!((2..=5).contains(&marks.len()) && labels.len() == marks.len(), "{start} + {size}: {labels:?}");
            }
        }
    }
}
