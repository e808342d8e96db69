//! The scene's text, checked as it is typed. Until something is typed, it follows what is built in the world.

use std::path::PathBuf;

use eframe::egui::{self, Align2, FontId, Key, Modifiers, Rect, RichText, Ui, pos2, vec2};
use web_time::Instant;

use super::action::Action;
use super::highlight::highlight;
use super::theme;
use super::widgets::{self, button, note};
use crate::protocol::{Command, MAX_EDITABLE_BYTES, Problem, Source, Subject};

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
    /// Whether the text has changes that were never run.
    has_changes: bool,
    /// Such texts that were replaced, the last at the end.
    drafts: Vec<String>,
    /// The scene's own text, which is that of design 0.
    written: Option<String>,
    /// The design of the world that the text holds.
    design: u32,
    /// The design whose text was last asked for in order to follow it.
    followed: u32,
    /// Whether the user is waiting for the world's text.
    wants_world: bool,
    /// A file or a link that was refused, whose text can be taken into the editor.
    refused: Option<Problem>,
    /// Why the last thing that the user asked of the editor was not done.
    complaint: Option<String>,
    should_reveal_problem: bool,
}

impl Editor {
    /// Takes the text of a scene that has been opened.
    pub fn load(&mut self, text: Option<String>, path: Option<PathBuf>) {
        self.replace(text.clone());
        let drafts = std::mem::take(&mut self.drafts);
        *self = Self { written: text.clone(), text, path, drafts, ..Self::default() };
    }

    /// Replaces the text with one that differs from the running scene's.
    pub fn propose(&mut self, text: String) {
        self.replace(Some(text));
        self.design = 0;
        self.changed();
    }

    /// The text, if it has changes that were never run.
    pub fn draft(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| self.has_changes)
    }

    /// Whether it is this text or its file that was refused.
    pub fn is_about(&self, problem: &Problem) -> bool {
        problem.text == self.text || (problem.path.is_some() && problem.path == self.path)
    }

    pub fn show_refusal(&mut self, mut problem: Problem) {
        if problem.text != self.text {
            self.design = 0;
        }
        self.replace(problem.text.take());
        self.path = problem.path.clone();
        self.problem = Some(problem);
        self.should_reveal_problem = true;
        self.has_changes = true;
    }

    /// Leaves the text as it is, and offers the refused one.
    pub fn offer(&mut self, problem: Problem) {
        self.refused = Some(problem).filter(|problem| problem.text.is_some());
    }

    /// Takes the answer to [`Command::Describe`].
    pub fn described(&mut self, design: u32, text: Option<String>) {
        let was_wanted = std::mem::take(&mut self.wants_world);
        if text.is_none() {
            self.complaint = Some("The world's text is too long to edit here. Save it instead.".to_owned());
        } else if was_wanted || !self.has_changes {
            self.replace(text);
            self.design = design;
        }
    }

    /// Brings an untouched text up to the world's `design`, or returns the question that will.
    fn follow(&mut self, design: u32) -> Option<Command> {
        if self.has_changes || design == self.design {
            return None;
        }
        let is_new = std::mem::replace(&mut self.followed, design) != design;
        if design == 0 {
            self.replace(self.written.clone());
            self.design = 0;
        }
        (is_new && design != 0).then_some(Command::Describe(Subject::Design))
    }

    /// Nothing that was typed is lost by this.
    fn replace(&mut self, text: Option<String>) {
        let old = std::mem::replace(&mut self.text, text);
        self.drafts.extend(old.filter(|old| self.has_changes && Some(old) != self.text.as_ref()));
        self.has_changes = false;
        self.typed_at = None;
        self.problem = None;
        self.complaint = None;
    }

    /// Goes through the drafts in a ring, the last first.
    fn restore_draft(&mut self) {
        let Some(draft) = self.drafts.pop() else { return };
        let others = self.drafts.len();
        self.propose(draft);
        let set_aside = self.drafts.len() - others;
        self.drafts.rotate_right(set_aside);
    }

    /// The text, once the typing has paused.
    pub fn due_for_check(&mut self) -> Option<Source> {
        self.typed_at.take_if(|typed_at| typed_at.elapsed().as_secs_f32() > CHECK_AFTER_SECONDS)?;
        self.source()
    }

    fn changed(&mut self) {
        self.typed_at = Some(Instant::now());
        self.has_changes = true;
        self.complaint = None;
    }

    fn source(&self) -> Option<Source> {
        Some(Source::Text { text: self.text.clone()?, path: self.path.clone() })
    }

    fn show_text(&mut self, ui: &mut Ui) {
        let Some(text) = &mut self.text else {
            return note(ui, "This scene has no text to edit here: it is a snapshot, or longer than 100 kB.");
        };
        let before = text.clone();
        // Laying out a huge paste would freeze the window, even for the one frame until it is taken back.
        let is_huge =
            |event: &mut egui::Event| matches!(event, egui::Event::Paste(pasted) if pasted.len() > MAX_EDITABLE_BYTES);
        if let Some(egui::Event::Paste(pasted)) = ui.input_mut(|input| input.events.extract_if(.., is_huge).last()) {
            self.complaint = Some(too_long(pasted.len()));
        }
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
            .desired_width(f32::INFINITY)
            .min_size(vec2(0.0, ui.available_height()))
            .layouter(&mut layouter)
            .show(ui);
        if text.len() > MAX_EDITABLE_BYTES.max(before.len()) {
            self.complaint = Some(too_long(std::mem::replace(text, before).len()));
        } else if output.response.changed() {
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

    fn show_verdict(&mut self, ui: &mut Ui, design: u32) {
        if let Some(complaint) = &self.complaint {
            let rect = ui.colored_label(theme::WARNING, complaint).rect;
            widgets::mark(ui, "Complaint", rect);
        }
        match &self.problem {
            Some(problem) => {
                let place = problem.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
                let label = egui::Label::new(RichText::new(format!("{place}{}", problem.message)).color(theme::ERROR));
                self.should_reveal_problem |= ui.add(label.sense(egui::Sense::click())).clicked();
            }
            None if self.has_changes && design != self.design => {
                ui.colored_label(theme::WARNING, "This text lacks what you have since done with tools or sliders.");
            }
            None if self.has_changes => note(ui, "Run (Ctrl+Enter) starts this text. Until then the world goes on."),
            None => note(ui, "Mistakes are shown as you type."),
        }
    }

    /// `design` is the world's.
    pub fn show(&mut self, ui: &mut Ui, design: u32, actions: &mut Vec<Action>) {
        if !ui.input(|input| input.pointer.any_down()) {
            actions.extend(self.follow(design).map(Action::Send));
        }
        let mut should_run = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        ui.horizontal_wrapped(|ui| {
            should_run |= button(ui, "Run", self.has_changes);
            if button(ui, "Text of the world now", false) {
                self.wants_world = true;
                actions.push(Action::Send(Command::Describe(Subject::Present)));
            }
            if !self.drafts.is_empty() && button(ui, "Restore my draft", false) {
                self.restore_draft();
            }
            if let Some(problem) = self.refused.take_if(|_| button(ui, "Edit the refused text", false)) {
                self.show_refusal(problem);
            }
        });
        if let Some(source) = self.source().filter(|_| should_run) {
            let lacks_edits = design != self.design && design != 0;
            actions.push(if lacks_edits { Action::ConfirmRun(source) } else { Action::Open(source) });
        }
        if self.typed_at.is_some() {
            ui.ctx().request_repaint_after_secs(CHECK_AFTER_SECONDS);
        }
        let verdict = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..Default::default() });
        egui::Panel::bottom("verdict")
            .frame(verdict)
            .show_separator_line(false)
            .show(ui, |ui| self.show_verdict(ui, design));
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 6, theme::NIGHT);
        widgets::mark(ui, "Editor", ui.available_rect_before_wrap());
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_text(ui));
    }
}

fn too_long(bytes: usize) -> String {
    let [size, limit] = [bytes, MAX_EDITABLE_BYTES].map(|bytes| bytes.div_ceil(1000));
    format!("Nothing was changed: that makes {size} kB, and the editor holds {limit}. Open longer text as a file.")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn editor_of(text: &str) -> Editor {
        let mut editor = Editor::default();
        editor.load(Some(text.into()), None);
        editor
    }

    #[test]
    fn every_text_that_was_never_run_survives_opening_another_scene() {
        let mut editor = Editor::default();
        for draft in ["first", "second"] {
            editor.propose(draft.into());
            editor.load(Some("theirs".into()), None);
        }
        for draft in ["second", "first", "second"] {
            editor.restore_draft();
            assert_eq!(editor.draft(), Some(draft));
        }
    }

    #[test]
    fn untouched_text_follows_what_is_built_and_undone() {
        let mut editor = editor_of("written");
        assert_eq!([editor.follow(3), editor.follow(3)], [Some(Command::Describe(Subject::Design)), None]);
        editor.described(3, Some("built".into()));
        assert_eq!(editor.text.as_deref(), Some("built"));
        assert_eq!((editor.follow(0), editor.text.as_deref()), (None, Some("written")));
        assert_eq!(editor.follow(3), Some(Command::Describe(Subject::Design)));
    }

    #[test]
    fn typed_text_does_not_follow() {
        let mut editor = editor_of("written");
        editor.follow(3);
        editor.propose("typed".into());
        editor.described(3, Some("built".into()));
        assert_eq!((editor.follow(4), editor.draft()), (None, Some("typed")));
    }
}
