//! The colours of scene text.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, TextFormat};

use super::theme;

/// Colours tables, keys, values and comments, line by line.
pub fn highlight(text: &str) -> LayoutJob {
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
}
