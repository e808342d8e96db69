//! The bar of tools.

use eframe::egui::{Key, Ui, vec2};

use super::icons::{self, Icon};
use super::widgets::{Caption, IconButton};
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

pub const TOOLS: [ToolCard; 11] = [
    card(Tool::Grab, "Grab", icons::GRAB, Key::G, "Drag a ball or a body and let go to throw it"),
    card(Tool::Pour, "Pour", icons::POUR, Key::P, "Hold to pour balls"),
    card(Tool::Stir, "Stir", icons::STIR, Key::S, "Drag through the balls to stir them"),
    card(Tool::Wall, "Wall", icons::WALL, Key::W, "Drag to draw a wall"),
    card(Tool::Jelly, "Jelly", icons::JELLY, Key::J, "Tap to place a jelly, or drag out its size"),
    card(Tool::Rope, "Rope", icons::ROPE, Key::R, "Drag out a rope; it is tied to any ball at its ends"),
    card(Tool::Balloon, "Balloon", icons::BALLOON, Key::B, "Tap to place a balloon, or drag out its size"),
    card(Tool::Spring, "Spring", icons::SPRING, Key::L, "Drag from a ball to another, or to a spot to hang it from"),
    card(Tool::Pin, "Pin", icons::PIN, Key::N, "Tap a ball to pin it or to free it"),
    card(Tool::Cut, "Cut", icons::CUT, Key::C, "Drag across springs, ropes and bodies to cut them"),
    card(Tool::Erase, "Erase", icons::ERASE, Key::E, "Drag over balls, bodies and walls to remove them"),
];

impl Tool {
    pub fn card(self) -> &'static ToolCard {
        &TOOLS[self as usize]
    }

    pub fn has_size(self) -> bool {
        !matches!(self, Self::Grab | Self::Spring | Self::Pin | Self::Cut)
    }
}

/// A column of tools with their names, where there is the height for them.
pub fn column(ui: &mut Ui, chosen: &mut Tool) {
    let height = (ui.available_height() / TOOLS.len() as f32 - 2.0).clamp(30.0, 52.0);
    let caption = if height >= 42.0 { Caption::Below } else { Caption::Hidden };
    ui.spacing_mut().item_spacing.y = 2.0;
    eframe::egui::ScrollArea::vertical().show(ui, |ui| buttons(ui, chosen, [56.0, height], caption));
}

/// A row of tools that fills the width.
pub fn row(ui: &mut Ui, chosen: &mut Tool) {
    let width = (ui.available_width() / TOOLS.len() as f32).floor();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        buttons(ui, chosen, [width, 42.0], Caption::Hidden);
    });
}

fn buttons(ui: &mut Ui, chosen: &mut Tool, [width, height]: [f32; 2], caption: Caption) {
    for card in &TOOLS {
        let hint = format!("{} ({})", card.hint, card.key.name());
        let button = IconButton::new(card.icon, card.name, &hint).size(vec2(width, height)).caption(caption);
        if ui.add(button.selected(*chosen == card.tool)).clicked() {
            *chosen = card.tool;
        }
    }
}
