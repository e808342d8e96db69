//! The window's layout and its keys.

mod bars;
pub mod dialogs;
pub mod editor;
pub mod gallery;
pub mod icons;
pub mod inspector;
mod overlay;
pub mod plots;
pub mod stage;
pub mod theme;
mod tools;
pub mod widgets;

use eframe::egui::{self, Frame, Key, Margin, Modifiers, Panel, Ui};

use crate::app::App;
use crate::protocol::Command;
use dialogs::Dialog;
use inspector::Tab;

/// Narrower windows get the phone's layout.
const COMPACT_WIDTH: f32 = 660.0;
/// Wider windows start with the side panel open.
const ROOMY_WIDTH: f32 = 1000.0;

impl App {
    pub fn show(&mut self, ui: &mut Ui) {
        let window = ui.max_rect().size();
        let is_compact = window.x < COMPACT_WIDTH;
        if ui.ctx().cumulative_pass_nr() == 0 && window.x >= ROOMY_WIDTH {
            self.inspector.tab = Some(Tab::Physics);
        }
        ui.data_mut(|data| data.remove::<widgets::Landmarks>(egui::Id::NULL));
        if self.dialog.is_none() && !ui.ctx().text_edit_focused() {
            self.follow_keys(ui);
        }

        let bar = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(if is_compact { 6 } else { 10 }, 6));
        Panel::top("top").frame(bar).show(ui, |ui| self.show_top_bar(ui, is_compact));
        Panel::bottom("transport").frame(bar).show(ui, |ui| self.show_transport(ui, is_compact));
        if !is_compact {
            Panel::left("tools").frame(bar.inner_margin(6)).resizable(false).exact_size(68.0).show(ui, |ui| {
                tools::column(ui, &mut self.stage.tool);
            });
        }
        if let Some(tab) = self.inspector.tab {
            let panel = match is_compact {
                true => Panel::bottom("sheet").exact_size(0.42 * window.y),
                false => Panel::right("side").exact_size(if tab == Tab::Text {
                    460.0_f32.min(0.5 * window.x)
                } else {
                    320.0
                }),
            };
            panel.frame(bar.inner_margin(12)).resizable(false).show(ui, |ui| self.show_inspector(ui, tab));
        }
        if is_compact && self.inspector.tab.is_none() {
            Panel::bottom("tool row").frame(bar).show(ui, |ui| {
                self.show_tool_options(ui);
                tools::row(ui, &mut self.stage.tool);
            });
        } else if !is_compact {
            let strip = bar.fill(theme::NIGHT);
            if window.y > 480.0 {
                Panel::top("caption").frame(strip).show_separator_line(false).show(ui, |ui| self.show_caption(ui));
            }
            let strip = strip.inner_margin(Margin::symmetric(10, 2));
            Panel::bottom("hint").frame(strip).show_separator_line(false).show(ui, |ui| self.show_tool_options(ui));
        }
        egui::CentralPanel::no_frame().frame(Frame::new().fill(theme::HOVERED)).show(ui, |ui| {
            match &self.scene {
                Some(scene) => {
                    let lanes = self.status.lanes.len();
                    self.stage.show(ui, &mut self.renderer, &mut self.client, &scene.framing, lanes);
                }
                None => drop(ui.painter().rect_filled(ui.max_rect(), 0, theme::NIGHT)),
            }
            self.show_overlay(ui, is_compact);
        });
        self.show_dialog(&ui.ctx().clone());
    }

    fn follow_keys(&mut self, ui: &Ui) {
        let presses: Vec<(Key, Modifiers)> = ui.input(|input| {
            let press = |event: &egui::Event| match *event {
                egui::Event::Key { key, modifiers, pressed: true, repeat, .. }
                    if !repeat || matches!(key, Key::Period | Key::Z | Key::Y) =>
                {
                    Some((key, modifiers))
                }
                _ => None,
            };
            input.events.iter().filter_map(press).collect()
        });
        // Space belongs to a control that has the keyboard's focus.
        let is_space_free = ui.memory(|memory| memory.focused().is_none());
        for (key, modifiers) in presses.into_iter().filter(|(_, modifiers)| !modifiers.alt) {
            match (modifiers.command, key) {
                (true, Key::Z) => self.client.push(if modifiers.shift { Command::Redo } else { Command::Undo }),
                (true, Key::Y) => self.client.push(Command::Redo),
                (true, Key::S) => self.ask_where_to_save(),
                (true, Key::O) => self.choose_file(),
                (true, _) => {}
                (_, Key::Space) => self.playback.is_paused ^= is_space_free,
                (_, Key::Period) => self.single_step(),
                (_, Key::Backspace) => self.client.push(Command::Reset),
                (_, Key::M) => self.next_speed(),
                (_, Key::V) => self.toggle_compare(),
                (_, Key::U) => self.use_gpu(!self.client.uses_gpu()),
                (_, Key::F) => self.stage.camera = None,
                (_, Key::O) => self.dialog = Some(Dialog::Gallery),
                (_, Key::H) => self.dialog = Some(Dialog::Help),
                (_, Key::T) => self.inspector.tab = Some(Tab::Text),
                _ => {
                    self.stage.tool =
                        tools::TOOLS.iter().find(|card| card.key == key).map_or(self.stage.tool, |card| card.tool)
                }
            }
        }
    }

    fn is_comparing(&self) -> bool {
        self.status.lanes.len() > 1
    }

    fn toggle_compare(&mut self) {
        self.client.push(Command::Compare(!self.is_comparing()));
    }

    fn single_step(&mut self) {
        self.playback.is_paused = true;
        self.client.push(Command::Step);
    }

    fn choose_file(&mut self) {
        if !self.platform.choose_file() {
            self.notify("No file was chosen. You can also drop one on the window.", theme::TEXT);
        }
    }
}
