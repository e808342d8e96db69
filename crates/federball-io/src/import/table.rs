//! Tables of balls, read as people save them.

use std::borrow::Cow;
use std::ops::Range;

use federball::limits;

use super::Input;
use super::rows::{Rows, SPACES};
use crate::error::excerpt;
use crate::{Error, Result};

const COLUMNS: [&str; 12] = ["x", "y", "z", "vx", "vy", "vz", "wx", "wy", "wz", "radius", "mass", "time"];
const RADIUS: usize = 9;
const MASS: usize = 10;
const TIME: usize = 11;
/// `z`, `vz`, `wx` and `wy`.
const ONLY_IN_3D: [usize; 4] = [2, 5, 6, 7];
const LENGTH_UNITS: [&str; 13] = ["m", "cm", "mm", "µm", "μm", "um", "nm", "km", "in", "ft", "px", "a.u.", "-"];
/// How the names of units end, the plural aside.
const LENGTH_WORDS: [&str; 5] = ["meter", "metre", "pixel", "inch", "inche"];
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

/// Hands each row to `take`, whose complaint is reported at that row. Lines must end with `\n`.
pub(crate) fn read(text: &str, dimensions: usize, mut take: impl FnMut(Row) -> Result<(), String>) -> Result<()> {
    let (header, mut rows) = Header::find(text, dimensions)?;
    let mut numbers = Numbers::new(text);
    let mut first_time = None;
    let mut cells = Vec::new();
    while rows.next(&mut cells) {
        let Some(last) = cells.iter().rposition(|cell| !text[cell.clone()].trim().is_empty()) else { continue };
        let whole = cells[0].start..cells[last].end;
        let mistake = |message: String| Error::at(text, whole.clone(), message);
        header.check_shape(text, &cells[..=last]).map_err(mistake)?;

        let mut values = [None; COLUMNS.len()];
        for (column, value) in values.iter_mut().enumerate() {
            if let Some(cell) = header.places[column].and_then(|place| cells.get(place)) {
                *value = numbers.read(cell.clone(), COLUMNS[column])?;
            }
        }
        if let Some(column) = required(dimensions).find(|&column| values[column].is_none()) {
            return Err(mistake(format!("this row has no value for `{}`", COLUMNS[column])));
        }
        let number = |column: usize| values[column].unwrap_or(0.0);
        if let Some(&column) = ONLY_IN_3D.iter().find(|&&column| dimensions == 2 && number(column) != 0.0) {
            let name = COLUMNS[column];
            return Err(mistake(format!("`{name}` is not 0, but the scene is flat; set `dimensions = 3` in it")));
        }
        if *first_time.get_or_insert(values[TIME]) != values[TIME] {
            return Err(mistake("`time` changes here, so this is a trajectory; keep the rows of one time".into()));
        }
        let vector = |first: usize| [number(first), number(first + 1), number(first + 2)];
        let (position, velocity, angular_velocity) = (vector(0), vector(3), vector(6));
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

struct Header {
    separator: u8,
    width: usize,
    /// Where each of `COLUMNS` stands in a row.
    places: [Option<usize>; COLUMNS.len()],
}

impl Header {
    /// Takes the line and the separator that give the most known columns, and returns the rows below it.
    fn find(text: &str, dimensions: usize) -> Result<(Self, Rows<'_>)> {
        let mut best: Option<(usize, u8, Range<usize>, Vec<String>)> = None;
        let mut cells = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive('\n').take(TITLE_LINES).take_while(|line| line.len() < HEADER_BYTES) {
            // NumPy writes its header as a comment.
            let names = line.trim_start_matches('#');
            for separator in [b'\t', b';', b',', b'|', SPACES] {
                Rows::new(names, separator, 0).next(&mut cells);
                let names: Vec<_> = cells.iter().map(|cell| column_name(&names[cell.clone()])).collect();
                let known = COLUMNS.iter().filter(|&column| names.iter().any(|name| name == column)).count();
                // A later line wins a tie, since a title may mention the columns.
                if known > 0 && best.as_ref().is_none_or(|best| known + usize::from(best.2.start < start) > best.0) {
                    best = Some((known, separator, start..start + line.len(), names));
                }
            }
            start += line.len();
        }
        let wanted = if dimensions == 2 { "x, y and radius" } else { "x, y, z and radius" };
        let Some((_, separator, line, names)) = best else {
            let found = if text.trim().is_empty() { "the table is empty" } else { "the table has no header" };
            return Err(Error::input(format!("{found}; it needs a row that names the columns {wanted}")));
        };
        let mistake = |message: String| Error::at(text, line.clone(), message);
        let places = COLUMNS.map(|column| names.iter().position(|name| name == column));
        if let Some(missing) = required(dimensions).find(|&column| places[column].is_none()) {
            return Err(mistake(format!("there is no column `{}`; a table needs {wanted}", COLUMNS[missing])));
        }
        if let Some(twice) = COLUMNS.iter().find(|&column| names.iter().filter(|&name| name == column).count() > 1) {
            return Err(mistake(format!("two columns are called `{twice}`")));
        }
        let header = Self { separator, width: names.len(), places };
        let written = text[line.clone()].trim_start_matches('#');
        Rows::new(written, separator, 0).next(&mut cells);
        one_unit(header.lengths(written, &cells).filter_map(bracketed)).map_err(mistake)?;
        let rows = header.skip_units(text, Rows::new(text, separator, line.end))?;
        Ok((header, rows))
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
        [0, 1, 2, RADIUS].into_iter().filter_map(|column| Some(&text[cells.get(self.places[column]?)?.clone()]))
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

/// `Radius (m)` and `radius [mm]` both name `radius`, and `V_x` names `vx`.
fn column_name(cell: &str) -> String {
    let name = cell.split(['(', '[']).next().unwrap_or(cell).trim().to_lowercase();
    match *name.as_bytes() {
        [quantity @ (b'v' | b'w'), b'_' | b' ', axis] => String::from_iter([quantity, axis].map(char::from)),
        _ => name,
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
