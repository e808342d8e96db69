//! The boxes that open over the window.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, RichText, Ui};
use federball_io::SNAPSHOT_EXTENSION;

use super::action::{Action, Facts};
use super::gallery::Gallery;
use super::keys::KEYS;
use super::theme;
use super::tools::TOOLS;
use super::widgets::{self, button, dialog, heading, note};
use crate::IS_BROWSER;
use crate::protocol::{Command, Source};

pub enum Dialog {
    Gallery,
    Help,
    /// With the file's name or path.
    Save(String),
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
    /// Proposes a name after the scene's `title`.
    pub fn save(title: &str) -> Self {
        let title = title.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let name = format!("my-{}.toml", words.join("-"));
        let folder = std::env::current_dir().unwrap_or_default();
        Self::Save(folder.join(name).display().to_string())
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_folder(&mut self, folder: &Path) {
        if let Self::Save(name) = self {
            *name = folder.join(Path::new(name.trim()).file_name().unwrap_or_default()).display().to_string();
        }
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        context: &egui::Context,
        facts: Facts,
        gallery: &mut Gallery,
        actions: &mut Vec<Action>,
    ) -> bool {
        let mut answer = None;
        let stays = match self {
            Self::Gallery => dialog(context, "Scenes", 1140.0, |ui| {
                let current = facts.scene.and_then(|scene| scene.built_in.as_deref());
                answer = gallery.show(ui, current).map(|name| Action::Open(Source::BuiltIn(name.to_owned())));
            }),
            Self::Help => dialog(context, "How to play", 600.0, show_help),
            Self::Save(path) => dialog(context, "Save", 460.0, |ui| answer = show_save(ui, path, actions)),
            #[cfg(target_arch = "wasm32")]
            Self::Share(link) => dialog(context, "Share", 460.0, |ui| answer = show_share(ui, link)),
        };
        let is_answered = answer.is_some();
        actions.extend(answer);
        stays && !is_answered
    }
}

#[cfg_attr(target_arch = "wasm32", expect(unused_variables, clippy::ptr_arg, reason = "a page has no folders"))]
fn show_save(ui: &mut Ui, name: &mut String, actions: &mut Vec<Action>) -> Option<Action> {
    let is_text = Path::new(name).extension().is_some_and(|extension| extension == "toml");
    ui.horizontal(|ui| {
        for (kind, extension, is_chosen) in [("Scene", "toml", is_text), ("Snapshot", SNAPSHOT_EXTENSION, !is_text)] {
            if button(ui, kind, is_chosen) {
                *name = Path::new(name).with_extension(extension).display().to_string();
            }
        }
    });
    note(
        ui,
        match is_text {
            true => "The world as it stands, as text that you can edit.",
            false => "The world to the last bit, to be continued here or with the command, Python or JavaScript.",
        },
    );
    let field = ui.add(egui::TextEdit::singleline(name).margin(6).desired_width(f32::INFINITY));
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    // A phone's keyboard would cover the buttons.
    if !IS_BROWSER && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let path = PathBuf::from(name.trim());
    let exists = !IS_BROWSER && path.is_file();
    if exists {
        ui.colored_label(theme::WARNING, "This file exists and will be replaced.");
    }
    let row = ui.horizontal(|ui| {
        let is_clicked = button(ui, if exists { "Replace file" } else { "Save file" }, true);
        #[cfg(not(target_arch = "wasm32"))]
        if button(ui, "Choose a folder…", false) {
            actions.push(Action::ChooseFolder);
        }
        is_clicked
    });
    let should_save = (row.inner || is_entered) && path.file_name().is_some();
    should_save.then_some(Action::Send(Command::Save(path)))
}

#[cfg(target_arch = "wasm32")]
fn show_share(ui: &mut Ui, link: &str) -> Option<Action> {
    note(ui, "The link holds the whole scene, and nothing is uploaded. It is in the address bar too.");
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
