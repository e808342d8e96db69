//! The bars above and below the picture.

use eframe::egui::{self, Align, Layout, RichText, Sense, Ui, Vec2, vec2};

use super::dialogs::Dialog;
use super::inspector::Tab;
use super::widgets::{self, Caption, IconButton};
use super::{icons, theme};
use crate::app::App;
use crate::platform::IS_BROWSER;
use crate::protocol::Command;

const SPEEDS: [(f32, &str); 4] = [(1.0, "1×"), (0.5, "1/2×"), (0.25, "1/4×"), (0.1, "1/10×")];

impl App {
    pub(super) fn show_top_bar(&mut self, ui: &mut Ui, is_compact: bool) {
        let caption = if ui.available_width() < 940.0 { Caption::Hidden } else { Caption::Beside };
        ui.horizontal(|ui| {
            ui.set_height(34.0);
            ui.spacing_mut().item_spacing.x = 3.0;
            if !is_compact {
                let (logo, _) = ui.allocate_exact_size(vec2(38.0, 34.0), Sense::hover());
                icons::paint_logo(ui.painter(), egui::Rect::from_center_size(logo.center(), Vec2::splat(24.0)));
                ui.label(RichText::new("Federball").size(19.0).color(egui::Color32::WHITE));
                ui.add_space(16.0);
            }
            let gallery = IconButton::new(icons::GALLERY, "Scenes", "Choose a scene from the gallery (O)");
            if ui.add(gallery.caption(Caption::Beside)).clicked() {
                self.dialog = Some(Dialog::Gallery);
            }
            let hint = "Run the textbook and the robust method side by side (V)";
            let compare = IconButton::new(icons::COMPARE, "Compare", hint).selected(self.is_comparing());
            if ui.add(compare.caption(Caption::Beside)).clicked() {
                self.toggle_compare();
            }
            let gpu = IconButton::new(icons::CHIP, "GPU", "Simulate on the graphics card (U)");
            if !is_compact && ui.add(gpu.selected(self.client.uses_gpu()).caption(Caption::Beside)).clicked() {
                self.use_gpu(!self.client.uses_gpu());
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.show_actions(ui, caption, is_compact));
        });
    }

    fn show_actions(&mut self, ui: &mut Ui, caption: Caption, is_compact: bool) {
        let panel = IconButton::new(icons::SLIDERS, "Panel", "Show or hide physics, view, plots and text");
        if ui.add(panel.selected(self.inspector.tab.is_some())).clicked() {
            self.inspector.tab = self.inspector.tab.xor(Some(Tab::Physics));
        }
        if !is_compact && ui.add(IconButton::new(icons::HELP, "Help", "Gestures and keys (H)")).clicked() {
            self.dialog = Some(Dialog::Help);
        }
        let share = IconButton::new(icons::SHARE, "Share", "Make a link to this scene");
        if IS_BROWSER && ui.add(share.caption(caption)).clicked() {
            self.client.push(Command::Share);
        }
        if ui.add(IconButton::new(icons::SAVE, "Save", "Save what you built (Ctrl+S)").caption(caption)).clicked() {
            self.ask_where_to_save();
        }
        let open = IconButton::new(icons::OPEN, "Open", "Open a scene file or a snapshot (Ctrl+O)");
        if ui.add(open.caption(caption)).clicked() {
            self.choose_file();
        }
    }

    /// The scene's title, and what to look for in it.
    pub(super) fn show_caption(&self, ui: &mut Ui) {
        let Some(scene) = &self.scene else { return };
        let mut job = widgets::wrapped(format!("{}   ", scene.title), 16.0, egui::Color32::WHITE, ui.available_width());
        job.append(&scene.description, 0.0, egui::TextFormat::simple(egui::FontId::proportional(14.0), theme::MUTED));
        job.wrap.max_rows = 3;
        ui.label(ui.painter().layout_job(job));
    }

    /// How to use the chosen tool, and its size.
    pub(super) fn show_tool_options(&mut self, ui: &mut Ui) {
        let card = self.stage.tool.card();
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if card.tool.has_size() {
                    ui.spacing_mut().slider_width = 84.0;
                    ui.spacing_mut().interact_size.y = 18.0;
                    let size =
                        ui.add(egui::Slider::new(&mut self.stage.size, 0.4..=3.0).logarithmic(true).show_value(false));
                    widgets::mark(ui, "Size", size.rect);
                    widgets::note(ui, "Size");
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(RichText::new(card.name).small().color(theme::ACCENT));
                    ui.add(egui::Label::new(RichText::new(card.hint).small().weak()).truncate());
                });
            });
        });
    }

    pub(super) fn show_transport(&mut self, ui: &mut Ui, is_compact: bool) {
        ui.horizontal(|ui| {
            ui.set_height(34.0);
            ui.spacing_mut().item_spacing.x = if is_compact { 0.0 } else { 3.0 };
            if ui.add(IconButton::new(icons::RESET, "Reset", "Back to the start (Backspace)")).clicked() {
                self.client.push(Command::Reset);
            }
            let (icon, name, hint) = match self.playback.is_paused {
                true => (icons::PLAY, "Play", "Play (Space)"),
                false => (icons::PAUSE, "Pause", "Pause (Space)"),
            };
            self.playback.is_paused ^=
                ui.add(IconButton::new(icon, name, hint).selected(self.playback.is_paused)).clicked();
            if ui.add(IconButton::new(icons::STEP, "Step", "One step (Full stop)")).clicked() {
                self.single_step();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (icon, name, hint, is_possible, command) in [
                    (icons::REDO, "Redo", "Redo (Ctrl+Shift+Z)", self.status.can_redo, Command::Redo),
                    (icons::UNDO, "Undo", "Undo (Ctrl+Z)", self.status.can_undo, Command::Undo),
                ] {
                    if ui.add_enabled(is_possible, IconButton::new(icon, name, hint)).clicked() {
                        self.client.push(command);
                    }
                }
                self.show_speed(ui);
                if !is_compact {
                    ui.add_sized([64.0, 24.0], egui::Label::new(format!("{:.1} s", self.status.time)));
                }
                self.show_timeline(ui);
            });
        });
    }

    fn show_speed(&mut self, ui: &mut Ui) {
        let index = SPEEDS.iter().position(|&(speed, _)| speed == self.playback.speed).unwrap_or(0);
        ui.spacing_mut().button_padding.x = 4.0;
        let button = ui.add_sized([48.0, 28.0], egui::Button::new(SPEEDS[index].1).selected(index > 0));
        widgets::mark(ui, "Speed", button.rect);
        if button.on_hover_text("Slow motion (M)").clicked() {
            self.next_speed();
        }
    }

    pub(super) fn next_speed(&mut self) {
        let slower = SPEEDS.iter().map(|&(speed, _)| speed).find(|&speed| speed < self.playback.speed);
        self.playback.speed = slower.unwrap_or(1.0);
    }

    fn show_timeline(&mut self, ui: &mut Ui) {
        let [start, end] = self.status.timeline;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click_and_drag());
        let rail = egui::Rect::from_center_size(rect.center(), vec2((rect.width() - 24.0).max(1.0), 5.0));
        widgets::mark(ui, "Timeline", rail);
        let mut share = if end > start { ((self.status.time - start) / (end - start)) as f32 } else { 1.0 };
        if let Some(pointer) = response.interact_pointer_pos() {
            share = egui::remap_clamp(pointer.x, rail.x_range(), 0.0..=1.0);
            self.playback.is_paused = true;
            self.client.push(Command::Seek(start + f64::from(share) * (end - start)));
        }
        let handle = rail.lerp_inside([share.clamp(0.0, 1.0), 0.5]);
        ui.painter().rect_filled(rail, 3, theme::HOVERED);
        ui.painter().rect_filled(rail.with_max_x(handle.x), 3, theme::SELECTED);
        ui.painter().circle_filled(handle, if response.hovered() { 8.0 } else { 6.5 }, theme::TEXT);
        response.on_hover_text("Drag to go back in time");
    }
}
