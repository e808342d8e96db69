//! The last frame of a LAMMPS dump or of an extended XYZ file, as a table whose cells are separated by spaces.

use std::ops::Range;

use super::columns::{Column, POSITION};
use crate::error::excerpt;
use crate::{Error, Result};

pub(super) struct Frame {
    /// The line that names the columns.
    pub header: Range<usize>,
    pub columns: Vec<Column>,
    /// Of all columns, known or not.
    pub names: Vec<String>,
    /// The cells in a row.
    pub width: usize,
    pub rows: Range<usize>,
}

/// Nothing for a text of another kind. Lines must end with `\n`.
pub(super) fn last(text: &str) -> Result<Option<Frame>> {
    let mut lines = Lines::new(text);
    let mut start = lines;
    let read_frame = match start.next_filled().map(|first| first.text) {
        Some(first) if first.starts_with("ITEM:") => dump_frame,
        Some(first) if first.parse::<u64>().is_ok() && start.next().and_then(|it| properties(it.text)).is_some() => {
            xyz_frame
        }
        _ => return Ok(None),
    };
    let mut frame = read_frame(&mut lines)?;
    while !text[lines.at..].trim_start().is_empty() {
        frame = read_frame(&mut lines)?;
    }
    Ok(Some(frame))
}

fn dump_frame(lines: &mut Lines<'_>) -> Result<Frame> {
    let mut count = None;
    let mut bounds = Vec::new();
    loop {
        let line = lines.next_filled().ok_or_else(cut_short)?;
        match line.text.strip_prefix("ITEM:").map(str::trim) {
            Some("NUMBER OF ATOMS") => count = Some(lines.number_of_balls()?),
            // A tilted box has a third number on each line, and is left without bounds.
            Some(item) if item.starts_with("BOX BOUNDS") => {
                bounds = lines.by_ref().take(3).map(|it| range(it.text)).collect()
            }
            Some(item) if item.starts_with("ATOMS") => {
                let names = Vec::from_iter(item.split_whitespace().skip(1));
                let mut columns =
                    Vec::from_iter(names.iter().enumerate().filter_map(|(place, name)| Column::named(name, place, 3)));
                for axis in 0..3 {
                    if !columns.iter().any(|column| column.quantity == POSITION + axis) {
                        columns.extend(other_coordinate(&names, axis, bounds.get(axis).copied().flatten()));
                    }
                }
                let count =
                    count.ok_or_else(|| lines.mistake(&line, "`ITEM: NUMBER OF ATOMS` must come before this"))?;
                let (width, names) = (names.len(), names.into_iter().map(String::from).collect());
                return Ok(Frame { header: line.span, columns, names, width, rows: lines.rows(count)? });
            }
            Some(_) => {}
            None if line.text.parse::<f64>().is_ok() || line.text.bytes().all(|byte| byte.is_ascii_alphabetic()) => {}
            None => return Err(lines.mistake(&line, "expected `ITEM:`; are there more rows than the number of atoms?")),
        }
    }
}

fn range(line: &str) -> Option<[f32; 2]> {
    line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// LAMMPS also writes coordinates unwrapped (`xu`), as a share of the box (`xs`), or both.
fn other_coordinate(names: &[&str], axis: usize, bounds: Option<[f32; 2]>) -> Option<Column> {
    let named = |endings: &[&str]| {
        let is_named = |name: &&str| name.strip_prefix(['x', 'y', 'z'][axis]).is_some_and(|end| endings.contains(&end));
        let place = names.iter().position(is_named)?;
        Some(Column { name: names[place].into(), place, quantity: POSITION + axis, factor: 1.0, offset: 0.0 })
    };
    let scaled = || {
        let [low, high] = bounds?;
        Some(Column { factor: high - low, offset: low, ..named(&["s", "su"])? })
    };
    named(&["u"]).or_else(scaled)
}

fn xyz_frame(lines: &mut Lines<'_>) -> Result<Frame> {
    let count = lines.number_of_balls()?;
    let line = lines.next().ok_or_else(cut_short)?;
    let malformed = || lines.mistake(&line, "expected `Properties=` and a name, a type and a width for each");
    let fields = Vec::from_iter(properties(line.text).ok_or_else(malformed)?.split(':'));
    let (properties, []) = fields.as_chunks() else { return Err(malformed()) };
    let (mut columns, mut names) = (Vec::new(), Vec::new());
    let mut width = 0;
    for [name, _, cells] in properties {
        let cells = usize::from(cells.parse::<u16>().map_err(|_| malformed())?);
        let endings: &[&str] = match cells {
            1 => &[""],
            3 => &["x", "y", "z"],
            _ => &[],
        };
        columns.extend(
            endings.iter().zip(width..).filter_map(|(end, place)| Column::named(&format!("{name}{end}"), place, 3)),
        );
        names.push(format!("{name}{}", endings.first().unwrap_or(&"")));
        width += cells;
    }
    Ok(Frame { header: line.span, columns, names, width, rows: lines.rows(count)? })
}

/// The value of `Properties` in a comment line.
fn properties(line: &str) -> Option<&str> {
    let is_key = |key: &str| key.eq_ignore_ascii_case("properties");
    let mut pairs = line.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| is_key(key)).map(|(_, value)| value.trim_matches('"'))
}

fn cut_short() -> Error {
    Error::input("the last frame is cut short; remove it")
}

pub(super) struct Line<'a> {
    /// Without the spaces around it.
    pub text: &'a str,
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let line = self.text[self.at..].split_inclusive('\n').next()?;
        let span = self.at..self.at + line.len();
        self.at = span.end;
        Some(Line { text: line.trim(), span })
    }
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn next_filled(&mut self) -> Option<Line<'a>> {
        self.find(|line| !line.text.is_empty())
    }

    fn number_of_balls(&mut self) -> Result<usize> {
        let line = self.next_filled().ok_or_else(cut_short)?;
        line.text
            .parse()
            .map_err(|_| self.mistake(&line, &format!("`{}` is not a number of balls", excerpt(line.text))))
    }

    fn rows(&mut self, count: usize) -> Result<Range<usize>> {
        let start = self.at;
        (0..count).try_for_each(|_| self.next_filled().map(drop)).ok_or_else(cut_short)?;
        Ok(start..self.at)
    }

    fn mistake(&self, line: &Line<'_>, problem: &str) -> Error {
        Error::at(self.text, line.span.clone(), problem)
    }
}
