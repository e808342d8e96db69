//! The bar of tools.

use eframe::egui::{self, Align, Key, Layout, Ui, vec2};

use super::icons::{self, Icon};
use super::theme;
use super::widgets::{self, Caption, IconButton};
use crate::protocol::Tool;

pub struct ToolCard {
    pub tool: Tool,
    pub name: &'static str,
    pub key: Key,
    pub hint: &'static str,
    icon: Icon,
}

const fn card(tool: Tool, name: &'static str, icon: Icon, key: Key, hint: &'static str) -> ToolCard {
    ToolCard { tool, name, key, hint, icon }
}

pub const TOOLS: [ToolCard; 14] = [
    card(Tool::Grab, "Grab", icons::GRAB, Key::G, "Drag a ball or a body and let go to throw it"),
    card(Tool::Pour, "Pour", icons::POUR, Key::P, "Hold to pour balls"),
    card(Tool::Stir, "Stir", icons::STIR, Key::S, "Drag through the balls to stir them"),
    card(Tool::Wall, "Wall", icons::WALL, Key::W, "Drag to draw a wall"),
    card(Tool::Jelly, "Jelly", icons::JELLY, Key::J, "Tap to place a jelly, or drag out its size"),
    card(Tool::Rope, "Rope", icons::ROPE, Key::R, "Drag out a rope; it is tied to any ball at its ends"),
    card(Tool::Balloon, "Balloon", icons::BALLOON, Key::B, "Tap to place a balloon, or drag out its size"),
    card(Tool::Crate, "Crate", icons::CRATE, Key::K, "Tap to place a rigid crate, or drag out its size"),
    card(
        Tool::Wheel,
        "Wheel",
        icons::WHEEL,
        Key::D,
        "Tap a body to give it a driven wheel, or a free spot for a paddle wheel",
    ),
    card(Tool::Pool, "Pool", icons::POOL, Key::A, "Drag out a pool of water, or tap to flood up to there"),
    card(Tool::Spring, "Spring", icons::SPRING, Key::L, "Drag from a ball to another, or to a spot to hang it from"),
    card(Tool::Pin, "Pin", icons::PIN, Key::N, "Tap a ball to pin it or to free it"),
    card(Tool::Cut, "Cut", icons::CUT, Key::C, "Drag across springs, ropes and bodies to cut them"),
    card(
        Tool::Erase,
        "Erase",
        icons::ERASE,
        Key::E,
        "Drag over balls, springs, bodies, walls and pools to remove them",
    ),
];

#[derive(Clone, Copy)]
pub struct ToolChoice {
    pub tool: Tool,
    /// Scales what the tool makes or reaches.
    pub size: f32,
}

impl Default for ToolChoice {
    fn default() -> Self {
        Self { tool: Tool::Grab, size: 1.0 }
    }
}

impl ToolChoice {
    pub fn choose_by_key(&mut self, key: Key) {
        if let Some(card) = TOOLS.iter().find(|card| card.key == key) {
            self.tool = card.tool;
        }
    }

    /// A column of tools with their names, where there is the height for them.
    pub fn show_column(&mut self, ui: &mut Ui) {
        let height = (ui.available_height() / TOOLS.len() as f32 - 2.0).clamp(30.0, 52.0);
        let caption = if height >= 42.0 { Caption::Below } else { Caption::Hidden };
        ui.spacing_mut().item_spacing.y = 2.0;
        egui::ScrollArea::vertical().show(ui, |ui| self.show_buttons(ui, vec2(56.0, height), caption));
    }

    /// A row of tools that fills the width.
    pub fn show_row(&mut self, ui: &mut Ui) {
        let width = (ui.available_width() / TOOLS.len() as f32).floor();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            self.show_buttons(ui, vec2(width, 42.0), Caption::Hidden);
        });
    }

    /// How to use the chosen tool, and its size.
    pub fn show_options(&mut self, ui: &mut Ui) {
        let card = &TOOLS[self.tool as usize];
        ui.horizontal(|ui| {
            // There is always room for two lines, or the picture would jump when the tool changes.
            ui.set_height(30.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if !matches!(card.tool, Tool::Grab | Tool::Pool | Tool::Spring | Tool::Pin | Tool::Cut) {
                    ui.spacing_mut().slider_width = 84.0;
                    ui.spacing_mut().interact_size.y = 18.0;
                    let size = ui.add(egui::Slider::new(&mut self.size, 0.4..=3.0).logarithmic(true).show_value(false));
                    widgets::mark(ui, "Size", size.rect);
                    widgets::note(ui, "Size");
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let mut job =
                        widgets::wrapped(format!("{}  ", card.name), 12.0, theme::ACCENT, ui.available_width());
                    job.append(
                        card.hint,
                        0.0,
                        egui::TextFormat::simple(egui::FontId::proportional(12.0), theme::MUTED),
                    );
                    let rect = ui.label(ui.painter().layout_job(job)).rect;
                    widgets::mark(ui, "Hint", rect);
                });
            });
        });
    }

    fn show_buttons(&mut self, ui: &mut Ui, size: egui::Vec2, caption: Caption) {
        for card in &TOOLS {
            let hint = format!("{} ({})", card.hint, card.key.name());
            let button = IconButton::new(card.icon, card.name, &hint).size(size).caption(caption);
            if ui.add(button.selected(self.tool == card.tool)).clicked() {
                self.tool = card.tool;
            }
        }
    }
}
