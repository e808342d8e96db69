//! The keyboard's shortcuts.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::action::{Action, Facts};
use super::tools::ToolChoice;
use super::transport;
use crate::protocol::{Command, Playback};

/// For the help, besides the tools' keys.
pub const KEYS: [(&str, &str); 11] = [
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

pub fn follow(ui: &Ui, facts: Facts, playback: &mut Playback, tool: &mut ToolChoice, actions: &mut Vec<Action>) {
    // Space belongs to a control that has the keyboard's focus.
    let is_space_free = ui.memory(|memory| memory.focused().is_none());
    for (key, modifiers) in presses(ui) {
        match (modifiers.command, key) {
            (true, Key::Z) => actions.push(Action::Send(if modifiers.shift { Command::Redo } else { Command::Undo })),
            (true, Key::Y) => actions.push(Action::Send(Command::Redo)),
            (true, Key::S) => actions.push(Action::AskWhereToSave),
            (true, Key::O) => actions.push(Action::ChooseFile),
            (true, _) => {}
            (_, Key::Space) => playback.is_paused ^= is_space_free,
            (_, Key::Period) => actions.push(transport::single_step(playback)),
            (_, Key::Backspace) => actions.push(Action::Send(Command::Reset)),
            (_, Key::M) => transport::next_speed(playback),
            (_, Key::V) => actions.push(Action::Send(Command::Compare(!facts.status.is_comparing()))),
            (_, Key::U) => actions.push(Action::UseGpu(!facts.uses_gpu)),
            (_, Key::F) => actions.push(Action::ShowWholeScene),
            (_, Key::O) => actions.push(Action::ShowGallery),
            (_, Key::H) => actions.push(Action::ShowHelp),
            (_, Key::T) => actions.push(Action::ShowText),
            _ => tool.choose_by_key(key),
        }
    }
}

/// A key that is held repeats only where that is of use.
fn presses(ui: &Ui) -> Vec<(Key, Modifiers)> {
    let press = |event: &egui::Event| match *event {
        egui::Event::Key { key, modifiers, pressed: true, repeat, .. }
            if !modifiers.alt && (!repeat || matches!(key, Key::Period | Key::Z | Key::Y)) =>
        {
            Some((key, modifiers))
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(press).collect())
}
