//! The form that asks how and where to save.

use std::path::{Path, PathBuf};

use eframe::egui::{self, Key, Ui};
use federball_io::SNAPSHOT_EXTENSION;

use super::action::Action;
use super::theme;
use super::widgets::{button, mark, note};
use crate::IS_BROWSER;
use crate::protocol::Command;

#[derive(PartialEq)]
struct Format {
    name: &'static str,
    extension: &'static str,
    use_of_it: &'static str,
}

const FORMATS: [Format; 2] = [
    Format {
        name: "Scene",
        extension: "toml",
        use_of_it: "The world as text that you can edit. Where that would be long, what only time has changed starts over.",
    },
    Format {
        name: "Snapshot",
        extension: SNAPSHOT_EXTENSION,
        use_of_it: "The world to the last bit, to be continued here or with the command, Python or JavaScript.",
    },
];

pub struct SaveForm {
    /// The file's name or path, with or without its extension.
    name: String,
    format: &'static Format,
}

impl SaveForm {
    /// Proposes a name after the scene's `title`.
    pub fn new(title: &str) -> Self {
        let title = title.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(6).collect();
        let folder = std::env::current_dir().unwrap_or_default();
        Self { name: folder.join(format!("my-{}.toml", words.join("-"))).display().to_string(), format: &FORMATS[0] }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_folder(&mut self, folder: &Path) {
        self.name = folder.join(Path::new(self.name.trim()).file_name().unwrap_or_default()).display().to_string();
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> bool {
        self.format = self.typed_format().unwrap_or(self.format);
        ui.horizontal(|ui| {
            for format in &FORMATS {
                if button(ui, format.name, format == self.format) {
                    self.choose(format);
                }
            }
        });
        note(ui, self.format.use_of_it);
        let field = ui.add(egui::TextEdit::singleline(&mut self.name).margin(6).desired_width(f32::INFINITY));
        mark(ui, "File name", field.rect);
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        // A phone's keyboard would cover the buttons.
        if !IS_BROWSER && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let path = self.path();
        if let Some(name) = path.as_deref().and_then(Path::file_name).filter(|_| self.typed_format().is_none()) {
            note(ui, &format!("It will be called {}", name.display()));
        }
        let exists = !IS_BROWSER && path.as_deref().is_some_and(Path::is_file);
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
        let Some(path) = path.filter(|_| row.inner || is_entered) else { return true };
        actions.push(Action::Send(Command::Save(path)));
        false
    }

    fn choose(&mut self, format: &'static Format) {
        if self.typed_format().is_some() {
            self.name = Path::new(self.name.trim()).with_extension(format.extension).display().to_string();
        }
        self.format = format;
    }

    fn typed_format(&self) -> Option<&'static Format> {
        let extension = Path::new(self.name.trim()).extension()?;
        FORMATS.iter().find(|format| extension.eq_ignore_ascii_case(format.extension))
    }

    /// It always ends in a format's extension, by which the simulation and other programs know what the file holds.
    fn path(&self) -> Option<PathBuf> {
        let name = self.name.trim().trim_end_matches('.');
        let is_named = !name.is_empty() && !name.ends_with(std::path::is_separator);
        is_named.then(|| match self.typed_format() {
            Some(_) => name.into(),
            None => format!("{name}.{}", self.format.extension).into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gets_the_extension_of_the_chosen_format_and_loses_nothing() {
        for (typed, as_scene, as_snapshot) in [
            ("lesson 1", "lesson 1.toml", "lesson 1.federball"),
            (" lesson 1.2 ", "lesson 1.2.toml", "lesson 1.2.federball"),
            ("lesson.", "lesson.toml", "lesson.federball"),
            ("lesson.TOML", "lesson.TOML", "lesson.federball"),
            ("lesson.federball", "lesson.federball", "lesson.federball"),
        ] {
            let mut form = SaveForm { name: typed.into(), ..SaveForm::new("") };
            assert_eq!(form.path(), Some(as_scene.into()));
            form.choose(&FORMATS[1]);
            assert_eq!(form.path(), Some(as_snapshot.into()));
        }
        assert_eq!(SaveForm { name: "folder/".into(), ..SaveForm::new("") }.path(), None);
    }
}
