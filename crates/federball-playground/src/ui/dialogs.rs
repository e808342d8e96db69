//! The boxes that open over the window.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, RichText, Ui};
use federball_io::SNAPSHOT_EXTENSION;

use super::theme;
use super::tools::TOOLS;
use super::widgets::{self, button, dialog, heading, note};
use crate::app::App;
use crate::platform::IS_BROWSER;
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

const KEYS: [(&str, &str); 11] = [
    ("Space", "Pause or play"),
    ("Full stop", "One step"),
    ("M", "Slow motion"),
    ("Backspace", "Back to the start"),
    ("Ctrl+Z", "Undo; with Shift, redo"),
    ("V", "Compare the textbook and the robust method"),
    ("U", "Simulate on the GPU, or on the CPU again"),
    ("F", "Show the whole scene"),
    ("O", "The gallery of scenes"),
    ("T", "The scene's text; Ctrl+Enter runs it"),
    ("Ctrl+O, Ctrl+S", "Open, save"),
];

impl App {
    pub(super) fn ask_where_to_save(&mut self) {
        let title = self.scene.as_ref().map_or("", |scene| &scene.title).to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let name = format!("my-{}.toml", words.join("-"));
        let folder = std::env::current_dir().unwrap_or_default();
        self.dialog = Some(Dialog::Save(folder.join(name).display().to_string()));
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) {
        let Some(mut open) = self.dialog.take() else { return };
        let mut is_done = false;
        let stays = match &mut open {
            Dialog::Gallery => dialog(context, "Scenes", 1140.0, |ui| {
                let current = self.scene.as_ref().and_then(|scene| scene.built_in.as_deref());
                if let Some(name) = self.gallery.show(ui, current) {
                    self.open(Ok(Source::BuiltIn(name.to_owned())));
                    is_done = true;
                }
            }),
            Dialog::Help => dialog(context, "How to play", 600.0, show_help),
            Dialog::Save(path) => dialog(context, "Save", 460.0, |ui| is_done = self.show_save(ui, path)),
            #[cfg(target_arch = "wasm32")]
            Dialog::Share(link) => dialog(context, "Share", 460.0, |ui| is_done = self.show_share(ui, link)),
        };
        if stays && !is_done {
            self.dialog = Some(open);
        }
    }

    /// Returns whether the file is on its way.
    fn show_save(&mut self, ui: &mut Ui, name: &mut String) -> bool {
        let is_text = Path::new(name).extension().is_some_and(|extension| extension == "toml");
        ui.horizontal(|ui| {
            for (kind, extension, is_chosen) in [("Scene", "toml", is_text), ("Snapshot", SNAPSHOT_EXTENSION, !is_text)]
            {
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
            if button(ui, "Choose a folder…", false)
                && let Some(folder) = self.platform.choose_folder()
            {
                *name = folder.join(path.file_name().unwrap_or_default()).display().to_string();
            }
            is_clicked
        });
        let should_save = (row.inner || is_entered) && path.file_name().is_some();
        if should_save {
            self.client.push(Command::Save(path));
        }
        should_save
    }

    #[cfg(target_arch = "wasm32")]
    fn show_share(&mut self, ui: &mut Ui, link: &str) -> bool {
        note(ui, "The link holds the whole scene, and nothing is uploaded. It is in the address bar too.");
        let start: String = link.chars().take(200).collect();
        ui.add(egui::Label::new(RichText::new(start).monospace().color(theme::ACCENT)).truncate());
        if link.len() > 8000 {
            let size = link.len() / 1000;
            ui.colored_label(
                theme::WARNING,
                format!("It is {size} kB long, which some mail and chat programs cut short."),
            );
        }
        let is_copied = button(ui, "Copy link", true);
        if is_copied {
            ui.ctx().copy_text(link.to_owned());
            self.notify("Link copied.", theme::GOOD);
        }
        is_copied
    }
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
