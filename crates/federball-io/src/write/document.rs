//! TOML text, a key at a time.

use std::fmt::{self, Debug, Display, Write};

use federball::Color;

use crate::geometry::Vector;

const LINE_WIDTH: usize = 110;

pub(super) struct Document {
    pub text: String,
    pub dimensions: usize,
}

impl Document {
    pub(super) fn header(&mut self, header: impl Display) {
        self.line(format_args!("\n[{header}]"));
    }

    /// Starts one more `[[name]]`.
    pub(super) fn entry(&mut self, name: &str) {
        self.header(format_args!("[{name}]"));
    }

    /// `Debug` writes numbers, flags and lists of them as TOML does, and numbers so that they read back to the bit.
    pub(super) fn value(&mut self, key: &str, value: impl Debug) {
        self.line(format_args!("{key} = {value:?}"));
    }

    pub(super) fn unless<T: Debug + PartialEq>(&mut self, key: &str, value: T, default: T) {
        self.optional(key, (value != default).then_some(value));
    }

    pub(super) fn optional(&mut self, key: &str, value: Option<impl Debug>) {
        if let Some(value) = value {
            self.value(key, value);
        }
    }

    pub(super) fn vector(&mut self, key: &str, vector: Vector) {
        self.value(key, &vector[..self.dimensions]);
    }

    pub(super) fn vector_unless_zero(&mut self, key: &str, vector: Vector) {
        self.unless(key, &vector[..self.dimensions], &[0.0; 3][..self.dimensions]);
    }

    pub(super) fn spin(&mut self, key: &str, spin: Vector) {
        if self.dimensions == 2 { self.unless(key, spin[2], 0.0) } else { self.vector_unless_zero(key, spin) }
    }

    pub(super) fn color(&mut self, color: Option<Color>) {
        self.optional("color", color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")));
    }

    pub(super) fn points(&mut self, key: &str, points: &[Vector]) {
        let dimensions = self.dimensions;
        self.list(key, points.iter().map(|point| &point[..dimensions]));
    }

    /// A long list, wrapped. An empty one is left out.
    pub(super) fn list(&mut self, key: &str, items: impl IntoIterator<Item: Debug>) {
        let (start, mut line_start) = (self.text.len(), self.text.len());
        for item in items {
            if self.text.len() == start {
                self.text += key;
                self.text += " = [";
            } else if self.text.len() - line_start > LINE_WIDTH {
                line_start = self.text.len();
                self.text += ",\n  ";
            } else {
                self.text += ", ";
            }
            self.push(format_args!("{item:?}"));
        }
        if self.text.len() > start {
            self.text += "]\n";
        }
    }

    pub(super) fn line(&mut self, line: fmt::Arguments<'_>) {
        self.push(format_args!("{line}\n"));
    }

    fn push(&mut self, text: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(text);
    }
}

/// A user's text as a TOML string or key.
#[derive(PartialEq)]
pub(super) struct Quoted<'a>(pub &'a str);

impl Debug for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(out, "\\{character}")?,
                '\n' => out.write_str("\\n")?,
                _ if character.is_control() => write!(out, "\\u{:04X}", u32::from(character))?,
                _ => out.write_char(character)?,
            }
        }
        out.write_char('"')
    }
}
