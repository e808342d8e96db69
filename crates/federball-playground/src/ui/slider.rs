//! The sliders of the physics.

use std::ops::RangeInclusive;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::{self, Align2, Event, FontId, Pos2, Sense, TouchPhase, Ui, vec2};

use super::theme;
use super::widgets::{is_held_still, mark, note};
use crate::words::number;

const NAME_WIDTH: f32 = 98.0;
const NUMBER_WIDTH: f32 = 60.0;
/// How far a finger moves, in points, before its direction counts.
const SLOP: f32 = 8.0;
/// How far a slider with a relative range reaches to either side.
const RELATIVE_FACTOR: f32 = 100.0;

pub enum Span {
    Linear(RangeInclusive<f32>),
    Logarithmic(RangeInclusive<f32>),
}

/// The value in the middle of a slider with a relative range.
#[derive(Default)]
pub struct Center(f32);

impl Center {
    /// It moves only for a value that the slider cannot have given, so the range never changes under the pointer.
    pub fn span(&mut self, value: f32) -> Span {
        if !(0.99 * self.0 / RELATIVE_FACTOR..1.01 * self.0 * RELATIVE_FACTOR).contains(&value) {
            self.0 = value.max(f32::MIN_POSITIVE);
        }
        Span::Logarithmic(self.0 / RELATIVE_FACTOR..=self.0 * RELATIVE_FACTOR)
    }
}

/// What the last press is for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Press {
    /// It is not yet known to be a finger's: a browser tells of that a frame later.
    Fresh,
    FingerAt(Pos2),
    Scrolls,
    #[default]
    Slides,
}

impl Press {
    fn after(self, event: &Event) -> Self {
        match (self, event) {
            (_, &Event::Touch { phase: TouchPhase::Start, pos, .. }) => Self::FingerAt(pos),
            (Self::FingerAt(start), &Event::Touch { phase, pos, .. }) => {
                let moved = (pos - start).abs();
                if phase == TouchPhase::Cancel || moved.y > moved.x.max(SLOP) {
                    Self::Scrolls
                } else if moved.x > SLOP {
                    Self::Slides
                } else {
                    self
                }
            }
            (Self::Scrolls | Self::Slides, Event::PointerButton { pressed: true, .. }) => Self::Fresh,
            (Self::Fresh | Self::FingerAt(_), Event::PointerButton { pressed: false, .. })
            | (Self::Fresh, Event::PointerMoved(_))
            | (_, Event::Key { .. }) => Self::Slides,
            _ => self,
        }
    }
}

/// What the sliders of one panel share.
#[derive(Default)]
pub struct Sliders {
    /// Counts presses, so that all that one press changes is undone as one.
    pub stroke: u32,
    press: Press,
    /// The slider whose number is being typed. A press elsewhere enters that, whatever else it is for.
    typed_in: Option<&'static str>,
    /// The slider whose hint is written out. A finger cannot hover.
    explained: Option<&'static str>,
}

impl Sliders {
    /// Call it once in every frame, before the sliders.
    pub fn follow_input(&mut self, ui: &Ui) {
        ui.input(|input| {
            for event in &input.events {
                self.press = self.press.after(event);
                if let Event::PointerButton { pressed: true, .. } | Event::Key { pressed: true, repeat: false, .. } =
                    event
                {
                    self.stroke += 1;
                }
            }
        });
    }

    /// A row with a name, a slider and a number that can be typed. Returns whether the value changed.
    pub fn show(&mut self, ui: &mut Ui, name: &'static str, hint: &str, value: &mut f32, span: Span) -> bool {
        let before = *value;
        let is_logarithmic = matches!(span, Span::Logarithmic(_));
        let (Span::Linear(range) | Span::Logarithmic(range)) = span;
        let [low, high] = [*range.start(), *range.end()].map(f64::from);
        let may_change = self.typed_in == Some(name) || (self.press == Press::Slides && !is_held_still(ui));
        let access = |new: Option<f64>| {
            *value = new.filter(|_| may_change).map_or(*value, |new| new as f32);
            f64::from(*value)
        };
        let slider = egui::Slider::from_get_set(low..=high, access)
            .logarithmic(is_logarithmic)
            .smallest_positive(1e-4 * high)
            .clamping(egui::SliderClamping::Never)
            .update_while_editing(false)
            .custom_formatter(|value, _| number(value));
        let row = ui.horizontal(|ui| {
            self.show_name(ui, name, hint);
            ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - 8.0;
            ui.spacing_mut().interact_size = vec2(NUMBER_WIDTH, 20.0);
            ui.spacing_mut().button_padding = vec2(2.0, 2.0);
            let response = ui.add(slider);
            mark(ui, name, response.rect.with_max_x(response.rect.min.x + ui.spacing().slider_width));
            response
        });
        if row.inner.has_focus() {
            self.typed_in = Some(name);
        } else if !row.inner.lost_focus() {
            self.typed_in.take_if(|typed_in| *typed_in == name);
        }
        // The slider has taken the drag from the panel.
        if row.inner.dragged() && self.press == Press::Scrolls {
            ui.scroll_with_delta_animation(vec2(0.0, row.inner.drag_delta().y), ScrollAnimation::none());
        }
        if self.explained == Some(name) {
            note(ui, hint);
        }
        *value != before
    }

    fn show_name(&mut self, ui: &mut Ui, name: &'static str, hint: &str) {
        let (rect, label) = ui.allocate_exact_size(vec2(NAME_WIDTH, 24.0), Sense::CLICK);
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, FontId::proportional(14.0), theme::TEXT);
        if label.on_hover_text(hint).clicked() {
            self.explained = (self.explained != Some(name)).then_some(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_range_stays_for_its_own_ends_and_follows_a_typed_value() {
        let mut center = Center::default();
        for (value, middle) in [(30.0, 30.0), (3000.0, 30.0), (0.3, 30.0), (1e6, 1e6)] {
            center.span(value);
            assert_eq!(center.0, middle);
        }
    }
}
