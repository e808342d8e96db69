//! Tables of balls, read as people save them.

use std::borrow::Cow;
use std::collections::HashSet;
use std::f32::consts::PI;
use std::ops::Range;

use federball::limits;

use super::columns::{Column, DENSITY, MASS, MOMENTUM, POSITION, QUANTITIES, RADIUS, SPIN, TIME, VELOCITY, lookalike};
use super::rows::{Rows, SPACES};
use super::{Input, frames, lammps_data};
use crate::error::excerpt;
use crate::{Error, Result};

const LENGTH_UNITS: [&str; 13] = ["m", "cm", "mm", "µm", "μm", "um", "nm", "km", "in", "ft", "px", "a.u.", "-"];
/// How the names of units end, the plural aside.
const LENGTH_WORDS: [&str; 5] = ["meter", "metre", "pixel", "inch", "inche"];
/// The share by which two columns for one quantity may differ, as both are rounded.
const ROUNDING: f32 = 1e-3;
/// How far down the header is looked for.
const TITLE_LINES: usize = 200;
/// Bytes of a line beyond which it is not taken for a header.
const HEADER_BYTES: usize = 1 << 16;

/// One ball of a table.
pub(crate) struct Row {
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    pub angular_velocity: [f32; 3],
    pub radius: f32,
    pub mass: Option<f32>,
}

impl Row {
    fn check_flat(&self, dimensions: usize) -> Result<(), String> {
        let Self { position: [.., z], velocity: [.., vz], angular_velocity: [wx, wy, _], .. } = *self;
        match [("z", z), ("vz", vz), ("wx", wx), ("wy", wy)]
            .into_iter()
            .find(|&(_, part)| dimensions == 2 && part != 0.0)
        {
            Some((name, _)) => Err(format!("`{name}` is not 0, but the scene is flat; set `dimensions = 3` in it")),
            None => Ok(()),
        }
    }
}

/// Hands each row to `take`, whose complaint is reported at that row. Lines must end with `\n`.
pub(crate) fn read(text: &str, dimensions: usize, mut take: impl FnMut(Row) -> Result<(), String>) -> Result<()> {
    let mut take = |row: Row| row.check_flat(dimensions).and_then(|()| take(row));
    if let Some(count) = lammps_data::count(text) {
        return lammps_data::read(text, count, take);
    }
    let (header, mut rows) = match frames::last(text)? {
        Some(frame) => {
            let header = Header { separator: SPACES, width: frame.width, columns: frame.columns };
            let names = frame.names.iter().map(String::as_str);
            header.check_columns(names, dimensions).map_err(|problem| Error::at(text, frame.header, problem))?;
            (header, Rows::new(&text[..frame.rows.end], SPACES, frame.rows.start))
        }
        None => Header::find(text, dimensions)?,
    };
    let mut numbers = Numbers::new(text);
    let mut first_time = None;
    let mut cells = Vec::new();
    while rows.next(&mut cells) {
        let Some(last) = cells.iter().rposition(|cell| !text[cell.clone()].trim().is_empty()) else { continue };
        let whole = cells[0].start..cells[last].end;
        let mistake = |message: String| Error::at(text, whole.clone(), message);
        header.check_shape(text, &cells[..=last]).map_err(mistake)?;

        let mut values = [None; QUANTITIES.len()];
        for column in &header.columns {
            let Some(cell) = cells.get(column.place) else { continue };
            let Some(value) = numbers.read(cell.clone(), &column.name)?.map(|number| column.value(number)) else {
                continue;
            };
            let first: f32 = *values[column.quantity].get_or_insert(value);
            if (first - value).abs() > ROUNDING * first.abs() {
                let [name, quantity] = [&column.name, QUANTITIES[column.quantity]];
                return Err(mistake(format!("`{name}` disagrees with another column for `{quantity}`; remove one")));
            }
        }
        if let (None, Some(density), Some(radius)) = (values[MASS], values[DENSITY], values[RADIUS]) {
            values[MASS] =
                Some(density * PI * radius * radius * if dimensions == 2 { 1.0 } else { 4.0 / 3.0 * radius });
        }
        for axis in 0..3 {
            if let (None, Some(momentum)) = (values[VELOCITY + axis], values[MOMENTUM + axis]) {
                let mass = values[MASS].ok_or_else(|| mistake("`momenta` need the `masses` beside them".into()))?;
                values[VELOCITY + axis] = Some(momentum / mass);
            }
        }
        if let Some(column) = required(dimensions).find(|&column| values[column].is_none()) {
            return Err(mistake(format!("this row has no value for `{}`", QUANTITIES[column])));
        }
        let number = |column: usize| values[column].unwrap_or(0.0);
        if *first_time.get_or_insert(values[TIME]) != values[TIME] {
            return Err(mistake("`time` changes here, so this is a trajectory; keep the rows of one time".into()));
        }
        let vector = |first: usize| [number(first), number(first + 1), number(first + 2)];
        let (position, velocity, angular_velocity) = (vector(POSITION), vector(VELOCITY), vector(SPIN));
        take(Row { position, velocity, angular_velocity, radius: number(RADIUS), mass: values[MASS] })
            .map_err(mistake)?;
    }
    numbers.finish(header.separator)
}

/// Refuses a table that cannot fit beside the `present` balls, before it is loaded.
pub(super) fn check_length(input: &Input<'_>, present: usize) -> Result<()> {
    let is_row = |line: &[u8]| !line.starts_with(b"# ") && line.iter().any(u8::is_ascii_digit);
    if input.has_more_lines(limits::BALLS.saturating_sub(present) + TITLE_LINES, is_row)? {
        return Err(Error::input(format!("the table has too many rows: the limit is {} balls", limits::BALLS)));
    }
    Ok(())
}

fn required(dimensions: usize) -> impl Iterator<Item = usize> {
    (0..dimensions).chain([RADIUS])
}

fn wanted(dimensions: usize) -> &'static str {
    if dimensions == 2 { "x, y and radius" } else { "x, y, z and radius" }
}

struct Header {
    separator: u8,
    width: usize,
    columns: Vec<Column>,
}

impl Header {
    /// Takes the line and the separator that give the most known columns, and returns the rows below it.
    fn find(text: &str, dimensions: usize) -> Result<(Self, Rows<'_>)> {
        let mut best: Option<(Self, Range<usize>)> = None;
        let mut cells = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n').take(TITLE_LINES).take_while(|line| line.len() < HEADER_BYTES) {
            // NumPy writes its header as a comment.
            let names = line.trim_start_matches('#');
            for separator in [b'\t', b';', b',', b'|', SPACES] {
                Rows::new(names, separator, 0).next(&mut cells);
                let columns = cells
                    .iter()
                    .enumerate()
                    .filter_map(|(place, cell)| Column::named(&names[cell.clone()], place, dimensions));
                let header = Self { separator, width: cells.len(), columns: columns.collect() };
                // A later line wins a tie, since a title may mention the columns.
                let beats = |(best, line): &(Self, Range<usize>)| {
                    header.known() + usize::from(line.start < start) > best.known()
                };
                if header.known() > 0 && best.as_ref().is_none_or(beats) {
                    best = Some((header, start..start + line.len()));
                }
            }
            start += line.len();
        }
        let Some((header, line)) = best else {
            let found = if text.trim().is_empty() { "the table is empty" } else { "the table has no header" };
            return Err(Error::input(format!("{found}; it needs a row that names the columns {}", wanted(dimensions))));
        };
        let separator = header.separator;
        let mistake = |message: String| Error::at(text, line.clone(), message);
        let written = text[line.clone()].trim_start_matches('#');
        Rows::new(written, separator, 0).next(&mut cells);
        header.check_columns(cells.iter().map(|cell| &written[cell.clone()]), dimensions).map_err(mistake)?;
        one_unit(header.lengths(written, &cells).filter_map(bracketed)).map_err(mistake)?;
        let rows = header.skip_units(text, Rows::new(text, separator, line.end))?;
        Ok((header, rows))
    }

    fn tells(&self, quantity: usize) -> bool {
        self.columns.iter().any(|column| column.quantity == quantity)
    }

    fn known(&self) -> usize {
        (0..QUANTITIES.len()).filter(|&quantity| self.tells(quantity)).count()
    }

    /// The first column of a velocity, a spin or a mass that the table lacks.
    fn lacking(&self, quantity: usize, dimensions: usize) -> Option<usize> {
        match quantity {
            MASS => Some(MASS).filter(|_| !self.tells(MASS) && !self.tells(DENSITY)),
            SPIN => (if dimensions == 2 { SPIN + 2 } else { SPIN }..SPIN + 3).find(|&part| !self.tells(part)),
            _ => (0..dimensions)
                .find(|axis| !self.tells(VELOCITY + axis) && !self.tells(MOMENTUM + axis))
                .map(|axis| VELOCITY + axis),
        }
    }

    fn check_columns<'a>(&self, all: impl Iterator<Item = &'a str>, dimensions: usize) -> Result<(), String> {
        if let Some(missing) = required(dimensions).find(|&quantity| !self.tells(quantity)) {
            return Err(format!("there is no column `{}`; a table needs {}", QUANTITIES[missing], wanted(dimensions)));
        }
        for name in all.filter(|name| Column::named(name, 0, dimensions).is_none()) {
            if let Some(meant) = lookalike(name).and_then(|quantity| self.lacking(quantity, dimensions)) {
                let (name, meant) = (excerpt(name.trim()), QUANTITIES[meant]);
                return Err(format!(
                    "the column `{name}` would not be read, and the table has no `{meant}`; \
                     rename it, or call it `_{name}` to leave it out"
                ));
            }
        }
        let mut names = HashSet::new();
        match self.columns.iter().find(|column| !names.insert(&column.name)) {
            Some(twice) => Err(format!("two columns are called `{}`", twice.name)),
            None => Ok(()),
        }
    }

    /// Instruments and plotting programs put a row of units under the names.
    fn skip_units<'a>(&self, text: &str, rows: Rows<'a>) -> Result<Rows<'a>> {
        let (mut below, mut cells) = (rows, Vec::new());
        below.next(&mut cells);
        let units = Vec::from_iter(self.lengths(text, &cells).map(|cell| bracketed(cell).unwrap_or(cell)));
        if units.is_empty() || !units.iter().all(|unit| is_length_unit(unit)) {
            return Ok(rows);
        }
        one_unit(units.into_iter()).map(|()| below).map_err(|problem| Error::at(text, cells[0].clone(), problem))
    }

    /// A row's cells for the position and the radius.
    fn lengths<'a>(&self, text: &'a str, cells: &[Range<usize>]) -> impl Iterator<Item = &'a str> {
        let lengths = self.columns.iter().filter(|column| column.quantity < VELOCITY || column.quantity == RADIUS);
        lengths.filter_map(|column| Some(&text[cells.get(column.place)?.clone()]))
    }

    fn check_shape(&self, text: &str, cells: &[Range<usize>]) -> Result<(), String> {
        let counts = || format!("this row has {} cells, but the header has {}", cells.len(), self.width);
        let is_total = |cell: &Range<usize>| {
            let word = text[cell.clone()].trim_end_matches(':');
            ["total", "totals", "sum", "mean", "average"].iter().any(|label| word.eq_ignore_ascii_case(label))
        };
        if cells.iter().any(is_total) {
            Err("this row sums up the others and is no ball; remove it".into())
        } else if cells.len() > self.width && self.separator == b',' {
            Err(counts() + "; if its numbers have decimal commas, separate the cells with semicolons")
        } else if cells.len() > self.width {
            Err(counts())
        } else if cells.len() < self.width && self.separator == SPACES {
            Err(counts() + "; between spaces no cell can be empty, so fill it in or separate the cells with commas")
        } else {
            Ok(())
        }
    }
}

fn is_length_unit(cell: &str) -> bool {
    let word = cell.to_lowercase();
    LENGTH_UNITS.contains(&cell) || LENGTH_WORDS.iter().any(|ending| word.trim_end_matches('s').ends_with(ending))
}

fn bracketed(cell: &str) -> Option<&str> {
    cell.split(['(', '[', ')', ']']).nth(1).map(str::trim)
}

fn one_unit<'a>(mut units: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let first = units.next().unwrap_or_default();
    match units.find(|&unit| unit != first).map(excerpt) {
        Some(other) => {
            Err(format!("some lengths are in `{}` and some in `{other}`; give all in one unit", excerpt(first)))
        }
        None => Ok(()),
    }
}

/// Reads numbers, and watches that the table keeps to one decimal mark: otherwise one of them separates thousands.
struct Numbers<'a> {
    text: &'a str,
    with_point: Option<Range<usize>>,
    with_comma: Option<Range<usize>>,
    comma_is_decimal: bool,
}

impl<'a> Numbers<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, with_point: None, with_comma: None, comma_is_decimal: false }
    }

    fn read(&mut self, span: Range<usize>, column: &str) -> Result<Option<f32>> {
        let cell = self.text[span.clone()].trim();
        if cell.is_empty() {
            return Ok(None);
        }
        let mistake = |problem: &str| {
            Error::at(self.text, span.clone(), format!("`{}` in column `{column}` {problem}", excerpt(cell)))
        };
        let plain: Cow<'_, str> =
            if cell.contains([',', '−']) { cell.replace(',', ".").replace('−', "-").into() } else { cell.into() };
        let Ok(value) = plain.parse::<f32>() else {
            let grouped = plain.replace(['.', '\'', ' ', '\u{a0}', '\u{202f}'], "").parse::<f32>().is_ok();
            return Err(mistake(if grouped { "has a thousands separator; remove it" } else { "is not a number" }));
        };
        if !value.is_finite() {
            return Err(mistake("is not a finite number"));
        }
        if let Some((whole, fraction)) = cell.split_once(',') {
            let whole = whole.trim_start_matches(['-', '−', '+']);
            self.comma_is_decimal |= fraction.len() != 3 || !(1..=3).contains(&whole.len()) || whole.starts_with('0');
            self.with_comma.get_or_insert(span.clone());
        } else if cell.contains('.') {
            self.with_point.get_or_insert(span.clone());
        }
        if let (Some(point), Some(comma)) = (&self.with_point, &self.with_comma) {
            let other = excerpt(&self.text[if *point == span { comma.clone() } else { point.clone() }]);
            return Err(mistake(&format!(
                "and `{other}` before it use different marks; keep to one decimal mark, with no thousands separators"
            )));
        }
        Ok(Some(value))
    }

    /// Semicolons go with decimal commas; elsewhere `1,250` alone could be either.
    fn finish(self, separator: u8) -> Result<()> {
        match self.with_comma {
            Some(span) if !self.comma_is_decimal && separator != b';' => {
                let cell = &self.text[span.clone()];
                let (decimal, whole) = (cell.replace(',', "."), cell.replace(',', ""));
                Err(Error::at(self.text, span, format!("`{cell}` is ambiguous; write {decimal} or {whole}")))
            }
            _ => Ok(()),
        }
    }
}
