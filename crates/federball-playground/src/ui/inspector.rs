//! The side panel: physics, view, plots and text.

use eframe::egui::{self, Ui};
use federball_draw::ColorBy;

use super::action::{Action, Facts};
use super::editor::Editor;
use super::physics::PhysicsPanel;
use super::plots::Plots;
use super::widgets::{button, checkbox, heading, note};
use crate::protocol::{Look, Playback};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Physics,
    View,
    Plots,
    Text,
}

#[derive(Default)]
pub struct Inspector {
    /// `None` while the panel is hidden.
    pub tab: Option<Tab>,
    pub physics: PhysicsPanel,
    pub plots: Plots,
    pub editor: Editor,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Physics, "Physics"), (Tab::View, "View"), (Tab::Plots, "Plots"), (Tab::Text, "Text")];

impl Inspector {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        facts: Facts,
        look: &mut Look,
        playback: &mut Playback,
        actions: &mut Vec<Action>,
    ) {
        let Some(tab) = self.tab else { return };
        ui.horizontal(|ui| {
            for (choice, name) in TABS {
                if button(ui, name, tab == choice) {
                    self.tab = Some(choice);
                }
            }
        });
        let scroll = egui::ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false);
        match tab {
            Tab::Physics => drop(scroll.show(ui, |ui| self.physics.show(ui, facts, actions))),
            Tab::View => drop(scroll.show(ui, |ui| show_view(ui, look, facts.graphics))),
            Tab::Plots => drop(scroll.show(ui, |ui| self.plots.show(ui, facts, &mut playback.is_following))),
            Tab::Text => self.editor.show(ui, facts.status.design, actions),
        }
    }
}

fn show_view(ui: &mut Ui, look: &mut Look, graphics: &str) {
    heading(ui, "Colour by");
    ui.horizontal_wrapped(|ui| {
        for (index, choice) in ColorBy::ALL.iter().enumerate() {
            if button(ui, choice.name(), look.color_by == index) {
                look.color_by = index;
            }
        }
    });
    heading(ui, "Show");
    checkbox(ui, "Force chains", &mut look.forces);
    note(ui, "A line for each contact, as thick as its force.");
    checkbox(ui, "Springs", &mut look.springs);
    note(ui, "Inside bodies too: blue when squeezed, red when stretched.");
    checkbox(ui, "Light background", &mut look.is_light);
    heading(ui, "Graphics");
    note(ui, &format!("Drawn with {graphics}."));
}
