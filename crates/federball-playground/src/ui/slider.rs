//! The sliders of the physics.

use std::ops::RangeInclusive;

use eframe::egui::{self, Align2, FontId, Sense, Ui, vec2};

use super::theme;
use super::widgets::mark;
use crate::words::number;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    Logarithmic,
}

/// A row with a name, a slider and a number that can be typed. Returns whether the value changed.
pub fn slider(ui: &mut Ui, name: &str, hint: &str, value: &mut f32, range: RangeInclusive<f32>, scale: Scale) -> bool {
    const NAME_WIDTH: f32 = 98.0;
    const NUMBER_WIDTH: f32 = 60.0;
    let before = *value;
    ui.horizontal(|ui| {
        let (rect, label) = ui.allocate_exact_size(vec2(NAME_WIDTH, 24.0), Sense::hover());
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(14.0), theme::TEXT);
        label.on_hover_text(hint);
        ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - 8.0;
        ui.spacing_mut().interact_size = vec2(NUMBER_WIDTH, 20.0);
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        let smallest = f64::from(*range.end()) * 1e-4;
        let slider = egui::Slider::new(value, range)
            .logarithmic(scale == Scale::Logarithmic)
            .smallest_positive(smallest)
            .clamping(egui::SliderClamping::Never)
            .update_while_editing(false)
            .custom_formatter(|value, _| number(value));
        let rect = ui.add(slider).rect;
        mark(ui, name, rect.with_max_x(rect.min.x + ui.spacing().slider_width));
    });
    *value != before
}

/// A range of `factor` to either side of `center`, which moves to the value once that is let go near an end.
pub fn range_around(ui: &Ui, center: &mut f32, value: f32, factor: f32) -> std::ops::RangeInclusive<f32> {
    let is_well_inside = (value / *center).max(*center / value) < 0.5 * factor;
    if !is_well_inside && !ui.input(|input| input.pointer.any_down()) {
        *center = value.max(f32::MIN_POSITIVE);
    }
    *center / factor..=*center * factor
}
