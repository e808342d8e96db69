//! A tree as TOML text. It is printed table by table, so that a large world is never a tree all at once.

use std::fmt::{self, Write};

use super::{Field, Table, Value};

/// A long list wraps once its line has passed this many bytes.
const LINE_WIDTH: usize = 110;

#[derive(Default)]
pub(crate) struct Document {
    pub text: String,
}

impl Document {
    /// Prints `key = value` lines, without the keys that have their default.
    pub(crate) fn keys(&mut self, table: &Table) {
        for field in written(table) {
            let mut line_start = self.text.len();
            self.push(format_args!("{} = ", Name(&field.key)));
            let Some(items) = field.node.value.as_list() else {
                self.push(format_args!("{}\n", Inline(&field.node.value)));
                continue;
            };
            self.text.push('[');
            for (index, item) in items.iter().enumerate() {
                if index > 0 && self.text.len() - line_start > LINE_WIDTH {
                    line_start = self.text.len();
                    self.text += ",\n  ";
                } else if index > 0 {
                    self.text += ", ";
                }
                self.push(format_args!("{}", Inline(&item.value)));
            }
            self.text += "]\n";
        }
    }

    /// Prints `[a.b]` and its keys, unless all have their default.
    pub(crate) fn section(&mut self, path: &[&str], table: &Table) {
        if written(table).next().is_some() {
            let path = Vec::from_iter(path.iter().map(|name| Name(name).to_string())).join(".");
            self.push(format_args!("\n[{path}]\n"));
            self.keys(table);
        }
    }

    /// Prints one more `[[kind]]`.
    pub(crate) fn entry(&mut self, kind: &str, table: &Table) {
        self.push(format_args!("\n[[{kind}]]\n"));
        self.keys(table);
    }

    fn push(&mut self, text: fmt::Arguments<'_>) {
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(text);
    }
}

fn written(table: &Table) -> impl Iterator<Item = &Field> {
    table.fields.iter().filter(|field| !field.is_default)
}

/// A value on one line.
struct Inline<'a>(&'a Value);

impl fmt::Display for Inline<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { ", " };
        match self.0 {
            Value::Flag(flag) => write!(out, "{flag}"),
            Value::Whole(whole) => write!(out, "{whole}"),
            // `Debug` writes the shortest digits that read back to the bit.
            Value::Single(real) => write!(out, "{real:?}"),
            Value::Double(real) => write!(out, "{real:?}"),
            Value::Text(text) => quote(out, text),
            Value::List(_) | Value::Array(_) => {
                out.write_char('[')?;
                for (index, item) in self.0.items().enumerate() {
                    write!(out, "{}{}", comma(index), Inline(item))?;
                }
                out.write_char(']')
            }
            Value::Table(table) => {
                out.write_str("{ ")?;
                for (index, field) in written(table).enumerate() {
                    write!(out, "{}{} = {}", comma(index), Name(&field.key), Inline(&field.node.value))?;
                }
                out.write_str(" }")
            }
            Value::Absent | Value::Date => unreachable!("an absent key is left out, and the grammar refuses dates"),
        }
    }
}

/// A key, in quotes if it needs them.
struct Name<'a>(&'a str);

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = !self.0.is_empty() && self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_bare { out.write_str(self.0) } else { quote(out, self.0) }
    }
}

fn quote(out: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}")?,
            '\n' => out.write_str("\\n")?,
            _ if character.is_control() => write!(out, "\\u{:04X}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}
