//! The scene's text, checked as it is typed.

use std::path::PathBuf;

use eframe::egui::text::LayoutJob;
use eframe::egui::{self, Align2, Color32, FontId, Key, Modifiers, Rect, RichText, TextFormat, Ui, pos2, vec2};
use web_time::Instant;

use super::action::Action;
use super::theme;
use super::widgets::{self, button, note};
use crate::protocol::{Command, MAX_EDITABLE_BYTES, Problem, Source};

const CHECK_AFTER_SECONDS: f32 = 0.5;
const GUTTER: f32 = 32.0;

#[derive(Default)]
pub struct Editor {
    /// `None` where the scene has no text that can be edited.
    pub text: Option<String>,
    /// The file beside which the text's tables and meshes lie.
    path: Option<PathBuf>,
    pub problem: Option<Problem>,
    /// When the text last changed, until that change is checked.
    typed_at: Option<Instant>,
    /// The text from before the last replacement, if it had changes that were never run.
    draft: Option<String>,
    has_changes: bool,
    should_reveal_problem: bool,
}

impl Editor {
    pub fn load(&mut self, text: Option<String>, path: Option<PathBuf>) {
        let lost = self.text.take().filter(|old| self.has_changes && Some(old) != text.as_ref());
        *self = Self { text, path, draft: lost.or(self.draft.take()), ..Self::default() };
    }

    /// Replaces the text with one that differs from the running scene's.
    pub fn propose(&mut self, text: String) {
        self.load(Some(text), self.path.clone());
        self.changed();
    }

    pub fn show_refusal(&mut self, mut problem: Problem) {
        self.load(problem.text.take(), problem.path.clone());
        (self.problem, self.should_reveal_problem, self.has_changes) = (Some(problem), true, true);
    }

    /// The text, once the typing has paused.
    pub fn due_for_check(&mut self) -> Option<Source> {
        self.typed_at.take_if(|typed_at| typed_at.elapsed().as_secs_f32() > CHECK_AFTER_SECONDS)?;
        self.source()
    }

    fn changed(&mut self) {
        (self.typed_at, self.has_changes) = (Some(Instant::now()), true);
    }

    fn source(&self) -> Option<Source> {
        Some(Source::Text { text: self.text.clone()?, path: self.path.clone() })
    }

    fn show_text(&mut self, ui: &mut Ui) {
        let Some(text) = &mut self.text else {
            return note(ui, "This scene has no text to edit here: it is a snapshot, or longer than 100 kB.");
        };
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let mut job = highlight(text.as_str());
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let behind = ui.painter().add(egui::Shape::Noop);
        let margin = egui::Margin { left: GUTTER as i8 + 6, right: 8, top: 6, bottom: 6 };
        let output = egui::TextEdit::multiline(text)
            .code_editor()
            .frame(egui::Frame::new().inner_margin(margin))
            .char_limit(MAX_EDITABLE_BYTES)
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, ui.available_height()))
            .layouter(&mut layouter)
            .show(ui);
        if output.response.changed() {
            self.changed();
        }

        let (mut line, mut starts_line, mut faulty) = (0, true, Rect::NOTHING);
        for row in &output.galley.rows {
            line += usize::from(starts_line);
            let rect = Rect::from_x_y_ranges(
                ui.max_rect().x_range(),
                row.rect().translate(output.galley_pos.to_vec2()).y_range(),
            );
            let is_faulty = self.problem.as_ref().is_some_and(|problem| problem.line == Some(line));
            if is_faulty {
                faulty = faulty.union(rect);
            }
            if starts_line && ui.is_rect_visible(rect) {
                let color = if is_faulty { theme::ERROR } else { theme::MUTED.gamma_multiply(0.6) };
                let at = pos2(rect.left() + GUTTER - 4.0, rect.center().y);
                ui.painter().text(at, Align2::RIGHT_CENTER, line, FontId::monospace(11.0), color);
            }
            starts_line = row.ends_with_newline;
        }
        if faulty.is_positive() {
            ui.painter().set(behind, egui::Shape::rect_filled(faulty, 0, theme::ERROR.gamma_multiply(0.22)));
            if std::mem::take(&mut self.should_reveal_problem) {
                ui.scroll_to_rect(faulty, Some(egui::Align::Center));
            }
        }
    }

    fn show_verdict(&mut self, ui: &mut Ui) {
        match &self.problem {
            Some(problem) => {
                let place = problem.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
                let label = egui::Label::new(RichText::new(format!("{place}{}", problem.message)).color(theme::ERROR));
                self.should_reveal_problem |= ui.add(label.sense(egui::Sense::click())).clicked();
            }
            None if self.has_changes => note(ui, "Run (Ctrl+Enter) starts this text. Until then the world goes on."),
            None => note(ui, "Mistakes are shown as you type."),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let mut should_run = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        ui.horizontal_wrapped(|ui| {
            should_run |= button(ui, "Run", self.has_changes);
            if button(ui, "Text of the world now", false) {
                actions.push(Action::Send(Command::Describe));
            }
            if self.draft.is_some()
                && button(ui, "Restore my draft", false)
                && let Some(draft) = self.draft.take()
            {
                self.propose(draft);
            }
        });
        if let Some(source) = self.source().filter(|_| should_run) {
            actions.push(Action::Open(source));
        }
        if self.typed_at.is_some() {
            ui.ctx().request_repaint_after_secs(CHECK_AFTER_SECONDS);
        }
        let verdict = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() });
        egui::Panel::bottom("verdict").frame(verdict).show_separator_line(false).show(ui, |ui| self.show_verdict(ui));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 6, theme::NIGHT);
        widgets::mark(ui, "Editor", ui.available_rect_before_wrap());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_text(ui));
    }
}

/// Colours tables, keys, values and comments, line by line.
fn highlight(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut add =
        |part: &str, color: Color32| job.append(part, 0.0, TextFormat::simple(FontId::monospace(12.5), color));
    for line in text.split_inclusive('\n') {
        let mut is_quoted = false;
        let comment = line.find(|character| {
            is_quoted ^= character == '"';
            character == '#' && !is_quoted
        });
        let (code, comment) = line.split_at(comment.unwrap_or(line.len()));
        match code.find('=') {
            Some(equals) => {
                add(&code[..=equals], theme::TEXT);
                add(&code[equals + 1..], if code.contains('"') { theme::GOOD } else { theme::WARNING });
            }
            None => add(code, if code.starts_with('[') { theme::ACCENT } else { theme::WARNING }),
        }
        add(comment, theme::MUTED.gamma_multiply(0.8));
    }
    // An empty text needs a section too, for the height of its cursor.
    add("", theme::TEXT);
    job
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlighting_keeps_every_character() {
        let text = "# ä\r\n[[ball]]\ncolor = \"#ff0000\" # röt = 1\n\n=";
        assert_eq!(highlight(text).text, text);
    }

    #[test]
    fn text_that_was_never_run_survives_opening_another_scene() {
        let mut editor = Editor::default();
        editor.propose("mine".into());
        editor.load(Some("theirs".into()), None);
        assert_eq!(editor.draft.as_deref(), Some("mine"));
    }
}
