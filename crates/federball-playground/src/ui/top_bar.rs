//! The bar above the picture.

use eframe::egui::{self, Align, Layout, RichText, Sense, Ui, Vec2, vec2};

use super::action::{Action, Facts};
use super::inspector::Tab;
use super::widgets::{self, Caption, Form, IconButton};
use super::{icons, theme};
use crate::IS_BROWSER;
use crate::protocol::{Command, SceneInfo};

/// `tab` is what the side panel shows, if it is open.
pub fn show(ui: &mut Ui, facts: Facts, form: Form, tab: Option<Tab>, actions: &mut Vec<Action>) {
    let width = ui.available_width();
    let caption_from = |least: f32| if width < least { Caption::Hidden } else { Caption::Beside };
    let caption = caption_from(940.0);
    let mut offer = |ui: &mut Ui, button: IconButton, action: Action| {
        if ui.add(button).clicked() {
            actions.push(action);
        }
    };
    ui.horizontal(|ui| {
        ui.set_height(34.0);
        ui.spacing_mut().item_spacing.x = if form == Form::Compact { 0.0 } else { 3.0 };
        if form == Form::Wide {
            show_logo(ui);
        }
        let gallery = IconButton::new(icons::GALLERY, "Scenes", "Choose a scene from the gallery (O)");
        offer(ui, gallery.caption(caption_from(385.0)), Action::ShowGallery);
        let is_comparing = facts.status.is_comparing();
        let hint = "Run the textbook and the robust method side by side (V)";
        let compare = IconButton::new(icons::COMPARE, "Compare", hint).selected(is_comparing);
        offer(ui, compare.caption(Caption::Beside), Action::Send(Command::Compare(!is_comparing)));
        if form == Form::Wide {
            let gpu = IconButton::new(icons::CHIP, "GPU", "Simulate on the graphics card (U)");
            offer(ui, gpu.selected(facts.uses_gpu).caption(Caption::Beside), Action::UseGpu(!facts.uses_gpu));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let panel = IconButton::new(icons::SLIDERS, "Panel", "Show or hide physics, view, plots and text");
            offer(ui, panel.selected(tab.is_some()), Action::TogglePanel);
            offer(ui, IconButton::new(icons::HELP, "Help", "Gestures and keys (H)"), Action::ShowHelp);
            if IS_BROWSER {
                let share = IconButton::new(icons::SHARE, "Share", "Make a link to this scene");
                offer(ui, share.caption(caption), Action::Send(Command::Share));
            }
            let save = IconButton::new(icons::SAVE, "Save", "Save what you built (Ctrl+S)");
            offer(ui, save.caption(caption), Action::AskWhereToSave);
            let open = IconButton::new(icons::OPEN, "Open", "Open a scene file or a snapshot (Ctrl+O)");
            offer(ui, open.caption(caption), Action::ChooseFile);
        });
    });
}

fn show_logo(ui: &mut Ui) {
    let (logo, _) = ui.allocate_exact_size(vec2(38.0, 34.0), Sense::hover());
    icons::paint_logo(ui.painter(), egui::Rect::from_center_size(logo.center(), Vec2::splat(24.0)));
    ui.label(RichText::new("Federball").size(19.0).color(egui::Color32::WHITE));
    ui.add_space(16.0);
}

/// The scene's title, and what to look for in it.
pub fn show_caption(ui: &mut Ui, scene: &SceneInfo) {
    let mut job = widgets::wrapped(format!("{}   ", scene.title), 16.0, egui::Color32::WHITE, ui.available_width());
    job.append(&scene.description, 0.0, egui::TextFormat::simple(egui::FontId::proportional(14.0), theme::MUTED));
    job.wrap.max_rows = 3;
    ui.label(ui.painter().layout_job(job));
}
