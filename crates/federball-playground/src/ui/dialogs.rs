//! The boxes that open over the window.

use eframe::egui::{self, RichText, Ui};

use super::action::{Action, Facts};
use super::gallery::Gallery;
use super::keys::KEYS;
use super::save::SaveForm;
use super::theme;
use super::tools::TOOLS;
use super::widgets::{self, button, dialog, heading, note};
use crate::protocol::Source;

pub enum Dialog {
    Gallery,
    Help,
    Save(SaveForm),
    /// With the text that would replace the world.
    ConfirmRun(Source),
    /// With the link.
    #[cfg(target_arch = "wasm32")]
    Share(String),
}

const GESTURES: [(&str, &str); 4] = [
    ("Zoom", "Scroll, or pinch"),
    ("Pan", "Drag with Shift, the middle button or two fingers; in 2D also grab the background"),
    ("Orbit in 3D", "Drag with the right button, or grab the background"),
    ("Open", "Drop a scene file or a snapshot on the window"),
];

impl Dialog {
    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        context: &egui::Context,
        facts: Facts,
        gallery: &mut Gallery,
        actions: &mut Vec<Action>,
    ) -> bool {
        let mut answer = None;
        let mut is_done = false;
        let stays = match self {
            Self::Gallery => dialog(context, "Scenes", 1140.0, |ui| {
                let current = facts.scene.and_then(|scene| scene.built_in.as_deref());
                answer = gallery.show(ui, current).map(|name| Action::Open(Source::BuiltIn(name.to_owned())));
            }),
            Self::Help => dialog(context, "How to play", 600.0, show_help),
            Self::Save(form) => dialog(context, "Save", 460.0, |ui| is_done = !form.show(ui, actions)),
            Self::ConfirmRun(source) => dialog(context, "Run this text?", 460.0, |ui| match show_confirm_run(ui) {
                Some(true) => answer = Some(Action::Open(source.clone())),
                Some(false) => is_done = true,
                None => {}
            }),
            #[cfg(target_arch = "wasm32")]
            Self::Share(link) => dialog(context, "Share", 460.0, |ui| answer = show_share(ui, link)),
        };
        is_done |= answer.is_some();
        actions.extend(answer);
        stays && !is_done
    }
}

/// Returns whether to run the text, once that is answered.
fn show_confirm_run(ui: &mut Ui) -> Option<bool> {
    ui.label("This text lacks what you have done with tools or sliders, and running it leaves that out.");
    note(ui, "\"Text of the world now\" writes it into the editor, and keeps what you typed as a draft.");
    let row = ui.horizontal_wrapped(|ui| {
        [button(ui, "Keep the world", true).then_some(false), button(ui, "Run without it", false).then_some(true)]
    });
    row.inner.into_iter().flatten().next()
}

#[cfg(target_arch = "wasm32")]
fn show_share(ui: &mut Ui, link: &str) -> Option<Action> {
    note(
        ui,
        "The link holds the scene with what you built, Compare and the view, but not the timeline or text that you have not run.",
    );
    note(
        ui,
        "In a large world, what only time has changed starts over. Nothing is uploaded. The link is in the address bar too.",
    );
    let start: String = link.chars().take(200).collect();
    ui.add(egui::Label::new(RichText::new(start).monospace().color(theme::ACCENT)).truncate());
    if link.len() > 8000 {
        let size = link.len() / 1000;
        ui.colored_label(theme::WARNING, format!("It is {size} kB long, which some mail and chat programs cut short."));
    }
    button(ui, "Copy link", true).then(|| Action::CopyLink(link.to_owned()))
}

fn show_help(ui: &mut Ui) {
    let table = |ui: &mut Ui, title: &str, rows: &[(&str, &str)]| {
        heading(ui, title);
        for (what, how) in rows {
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(egui::vec2(110.0, 16.0), egui::Sense::hover());
                ui.painter().galley(
                    rect.min,
                    ui.painter().layout_job(widgets::wrapped(*what, 14.0, theme::TEXT, 110.0)),
                    theme::TEXT,
                );
                ui.add(egui::Label::new(RichText::new(*how).weak()).wrap());
            });
        }
    };
    ui.spacing_mut().interact_size.y = 16.0;
    let names = TOOLS.each_ref().map(|card| format!("{} ({})", card.name, card.key.name()));
    let tools: Vec<_> = names.iter().zip(&TOOLS).map(|(name, card)| (name.as_str(), card.hint)).collect();
    table(ui, "Tools", &tools);
    table(ui, "Camera and files", &GESTURES);
    table(ui, "Keys", &KEYS);
}
