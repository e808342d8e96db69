//! Small controls that the panels share.

use std::collections::BTreeMap;

use eframe::egui::{self, Align2, Color32, FontId, Id, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use super::icons::{self, Icon};
use super::theme;

/// Where each named control is. A canvas has no elements by which a test could find them.
#[derive(Clone, Default)]
pub struct Landmarks(pub BTreeMap<String, Rect>);

pub fn mark(ui: &Ui, name: &str, rect: Rect) {
    if ui.is_rect_visible(rect) {
        ui.data_mut(|data| data.get_temp_mut_or_default::<Landmarks>(Id::NULL).0.insert(name.to_owned(), rect));
    }
}

/// The layout for a phone, or for a larger window.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Compact,
    Wide,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Caption {
    Hidden,
    Beside,
    Below,
}

pub struct IconButton<'a> {
    icon: Icon,
    name: &'a str,
    hint: &'a str,
    caption: Caption,
    size: Vec2,
    is_selected: bool,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str, hint: &'a str) -> Self {
        Self { icon, name, hint, caption: Caption::Hidden, size: Vec2::splat(34.0), is_selected: false }
    }

    pub fn caption(self, caption: Caption) -> Self {
        Self { caption, ..self }
    }

    pub fn size(self, size: Vec2) -> Self {
        Self { size, ..self }
    }

    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_selected, ..self }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = FontId::proportional(if self.caption == Caption::Below { 12.0 } else { 14.0 });
        let text = ui.painter().layout_no_wrap(self.name.to_owned(), font, Color32::PLACEHOLDER);
        let extra = if self.caption == Caption::Beside { text.size().x + 10.0 } else { 0.0 };
        let (rect, response) = ui.allocate_exact_size(self.size + vec2(extra, 0.0), Sense::click());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, ui.is_enabled(), self.name));
        mark(ui, self.name, rect);

        if self.is_selected || response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 8, if self.is_selected { theme::SELECTED } else { theme::RAISED });
        }
        let color = if self.is_selected { Color32::WHITE } else { theme::TEXT };
        let (middle, text_rect) = match self.caption {
            Caption::Hidden => (rect.center(), None),
            Caption::Beside => {
                let middle = rect.left_center() + vec2(0.5 * self.size.x + 1.0, 0.0);
                (middle, Some(Align2::LEFT_CENTER.anchor_size(middle + vec2(16.0, 0.0), text.size())))
            }
            Caption::Below => {
                let middle = rect.center() - vec2(0.0, 7.0);
                (middle, Some(Align2::CENTER_TOP.anchor_size(middle + vec2(0.0, 11.0), text.size())))
            }
        };
        icons::paint(ui.painter(), self.icon, Rect::from_center_size(middle, Vec2::splat(20.0)), color);
        if let Some(text_rect) = text_rect {
            ui.painter().galley(text_rect.min, text, color);
        }
        response.on_hover_text(self.hint)
    }
}

/// A text button that is lit while `is_selected`. Returns whether it was clicked.
pub fn button(ui: &mut Ui, name: &str, is_selected: bool) -> bool {
    let response = ui.add(egui::Button::new(name).selected(is_selected));
    mark(ui, name, response.rect);
    response.clicked()
}

/// Whether a button is held down and nothing else happens, so that a control under the pointer has nothing new to say.
pub fn is_held_still(ui: &Ui) -> bool {
    ui.input(|input| input.pointer.any_down() && input.events.is_empty())
}

pub fn checkbox(ui: &mut Ui, name: &str, value: &mut bool) {
    let rect = ui.checkbox(value, name).rect;
    mark(ui, name, rect);
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(title.to_uppercase()).small().extra_letter_spacing(1.2).color(theme::ACCENT));
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// Paints text on a dark plate, so that it reads over any scene, and returns the plate.
pub fn plate(painter: &egui::Painter, at: egui::Pos2, anchor: Align2, job: egui::text::LayoutJob) -> Rect {
    let text = painter.layout_job(job);
    let padding = vec2(10.0, 6.0);
    let rect = anchor.anchor_size(at, text.size() + 2.0 * padding);
    painter.rect_filled(rect, 8, theme::PANEL.gamma_multiply(0.88));
    painter.galley(rect.min + padding, text, theme::TEXT);
    rect
}

pub fn wrapped(text: impl Into<String>, size: f32, color: Color32, width: f32) -> egui::text::LayoutJob {
    egui::text::LayoutJob::simple(text.into(), FontId::proportional(size), color, width)
}

/// A box over the whole window, with a title and a way out. Returns false once it is to be closed.
pub fn dialog(context: &egui::Context, title: &str, width: f32, content: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(14).corner_radius(12);
    let room = context.content_rect().size() - vec2(46.0, 110.0);
    let modal = egui::Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(room.x));
        let close = IconButton::new(icons::CLOSE, "Close", "Close (Esc)");
        let sides = egui::Sides::new().height(34.0);
        let (_, is_closed) = sides.show(ui, |ui| ui.heading(title), |ui| ui.add(close).clicked());
        egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, content);
        is_closed
    });
    !(modal.inner || modal.should_close())
}
