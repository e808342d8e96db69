//! The bar below the picture, which controls time.

use eframe::egui::{self, Align, Layout, Sense, Ui, vec2};

use super::action::Action;
use super::widgets::{self, Form, IconButton};
use super::{icons, theme};
use crate::protocol::{Command, Playback, Status};

const SPEEDS: [(f32, &str); 4] = [(1.0, "1×"), (0.5, "1/2×"), (0.25, "1/4×"), (0.1, "1/10×")];

pub fn show(ui: &mut Ui, status: &Status, form: Form, playback: &mut Playback, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.spacing_mut().item_spacing.x = if form == Form::Compact { 0.0 } else { 3.0 };
        if ui.add(IconButton::new(icons::RESET, "Reset", "Back to the start (Backspace)")).clicked() {
            actions.push(Action::Send(Command::Reset));
        }
        let play = match playback.is_paused {
            true => IconButton::new(icons::PLAY, "Play", "Play (Space)").selected(true),
            false => IconButton::new(icons::PAUSE, "Pause", "Pause (Space)"),
        };
        playback.is_paused ^= ui.add(play).clicked();
        if ui.add(IconButton::new(icons::STEP, "Step", "One step (Full stop)")).clicked() {
            actions.push(single_step(playback));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(status.can_redo, IconButton::new(icons::REDO, "Redo", "Redo (Ctrl+Shift+Z)")).clicked() {
                actions.push(Action::Send(Command::Redo));
            }
            if ui.add_enabled(status.can_undo, IconButton::new(icons::UNDO, "Undo", "Undo (Ctrl+Z)")).clicked() {
                actions.push(Action::Send(Command::Undo));
            }
            show_speed(ui, playback);
            if form == Form::Wide {
                ui.add_sized([64.0, 24.0], egui::Label::new(format!("{:.1} s", status.time)));
            }
            if let Some(time) = show_timeline(ui, status) {
                playback.is_paused = true;
                actions.push(Action::Send(Command::Seek(time)));
            }
        });
    });
}

pub fn single_step(playback: &mut Playback) -> Action {
    playback.is_paused = true;
    Action::Send(Command::Step)
}

pub fn next_speed(playback: &mut Playback) {
    let slower = SPEEDS.iter().map(|&(speed, _)| speed).find(|&speed| speed < playback.speed);
    playback.speed = slower.unwrap_or(1.0);
}

fn show_speed(ui: &mut Ui, playback: &mut Playback) {
    let index = SPEEDS.iter().position(|&(speed, _)| speed == playback.speed).unwrap_or(0);
    ui.spacing_mut().button_padding.x = 4.0;
    let button = ui.add_sized([48.0, 28.0], egui::Button::new(SPEEDS[index].1).selected(index > 0));
    widgets::mark(ui, "Speed", button.rect);
    if button.on_hover_text("Slow motion (M)").clicked() {
        next_speed(playback);
    }
}

/// Returns the time that the pointer asks for.
fn show_timeline(ui: &mut Ui, status: &Status) -> Option<f64> {
    let [start, end] = status.timeline;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::click_and_drag());
    let rail = egui::Rect::from_center_size(rect.center(), vec2((rect.width() - 24.0).max(1.0), 5.0));
    widgets::mark(ui, "Timeline", rail);
    let sought = response.interact_pointer_pos().map(|pointer| egui::remap_clamp(pointer.x, rail.x_range(), 0.0..=1.0));
    let share = sought.unwrap_or(if end > start { ((status.time - start) / (end - start)) as f32 } else { 1.0 });
    let handle = rail.lerp_inside([share.clamp(0.0, 1.0), 0.5]);
    ui.painter().rect_filled(rail, 3, theme::HOVERED);
    ui.painter().rect_filled(rail.with_max_x(handle.x), 3, theme::SELECTED);
    ui.painter().circle_filled(handle, if response.hovered() { 8.0 } else { 6.5 }, theme::TEXT);
    response.on_hover_text("Drag to go back in time");
    sought.filter(|_| !widgets::is_held_still(ui)).map(|share| start + f64::from(share) * (end - start))
}
