//! Splits a table into rows and cells.
//!
//! The `csv` crate knows neither runs of spaces as a separator nor quotes after a space, and people write both.

use std::ops::Range;

/// Stands for any run of spaces and tabs.
pub(super) const SPACES: u8 = b' ';

/// More than any header has. A longer row is cut down to it, with its last filled cell at the end.
const MOST_CELLS: usize = 1 << 17;

/// A cursor over the rows of a text whose lines end with `\n`.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    text: &'a str,
    separator: u8,
    at: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str, separator: u8, at: usize) -> Self {
        Self { text, separator, at }
    }

    /// Fills `cells` with the spans of the next row's cells, without their quotes. False at the end of the text.
    pub(super) fn next(&mut self, cells: &mut Vec<Range<usize>>) -> bool {
        cells.clear();
        if self.at >= self.text.len() {
            return false;
        }
        self.skip_blanks();
        if self.text[self.at..].starts_with("```") || self.text[self.at..].starts_with("# ") {
            self.skip_while(|byte| byte != b'\n');
        }
        loop {
            let cell = self.cell();
            if cells.len() < MOST_CELLS {
                cells.push(cell);
            } else if !cell.is_empty() {
                cells[MOST_CELLS - 1] = cell;
            }
            self.skip_blanks();
            match self.text.as_bytes().get(self.at) {
                None | Some(b'\n') => break,
                Some(_) if self.separator == SPACES => {}
                Some(_) => self.at += 1,
            }
        }
        self.at += 1;
        true
    }

    fn cell(&mut self) -> Range<usize> {
        self.skip_blanks();
        if let Some(quoted) = self.quoted_cell() {
            return quoted;
        }
        let (start, rows) = (self.at, *self);
        self.skip_while(|byte| !rows.ends_cell(byte));
        start..start + self.text[start..self.at].trim_end().len()
    }

    /// A quote that does not close at the end of a cell is ordinary text, so that it cannot swallow the rows below.
    fn quoted_cell(&mut self) -> Option<Range<usize>> {
        let start = self.at + 1;
        let mut rest = self.text[self.at..].strip_prefix('"')?;
        loop {
            rest = &rest[rest.find('"')? + 1..];
            match rest.strip_prefix('"') {
                Some(after_doubled) => rest = after_doubled,
                None => break,
            }
        }
        let end = self.text.len() - rest.len();
        let next = rest.bytes().find(|&byte| byte != b' ' || self.separator == SPACES);
        next.is_none_or(|byte| self.ends_cell(byte)).then(|| {
            self.at = end;
            start..end - 1
        })
    }

    fn ends_cell(&self, byte: u8) -> bool {
        byte == b'\n' || byte == self.separator || (byte == b'\t' && self.separator == SPACES)
    }

    fn skip_blanks(&mut self) {
        let tabs_separate = self.separator == b'\t';
        self.skip_while(|byte| byte == b' ' || (byte == b'\t' && !tabs_separate));
    }

    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| skip(byte)).count();
    }
}
