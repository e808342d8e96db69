//! The crate's one error, which points at the place of a mistake.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Characters of a long line that are quoted on either side of a mistake.
const QUOTED_AROUND: usize = 60;

/// Bad input or a failed write.
///
/// It displays as `file:line:column: message`, followed by the line with the mistake underlined.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    bad_input: bool,
    io_kind: Option<io::ErrorKind>,
    file: Option<String>,
    place: Option<Place>,
    kept: Option<PathBuf>,
}

#[derive(Clone, Debug)]
struct Place {
    line: usize,
    column: usize,
    quote: String,
    underline: Range<usize>,
}

impl Error {
    /// What is wrong, without the file, the line or the quotation.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file with the mistake. It may be a table or a mesh that the scene names.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line of the mistake, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The character of that line at which the mistake starts, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.column)
    }

    /// Whether the input is at fault, as opposed to a write that failed.
    pub fn is_bad_input(&self) -> bool {
        self.0.bad_input
    }

    /// What the operating system said, if a file could not be read or written.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// Where a complete result lies that could not take its name. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn kept(&self) -> Option<&Path> {
        self.0.kept.as_deref()
    }

    #[cfg(feature = "files")]
    pub(crate) fn keeping(mut self, path: PathBuf) -> Self {
        self.0.message.extend(format!("; the result is kept as {}", path.display()).chars().map(printable));
        self.0.kept = Some(path);
        self
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        let message = message.into().chars().map(printable).collect();
        Self(Box::new(Details { message, bad_input: true, io_kind: None, file: None, place: None, kept: None }))
    }

    #[cfg(feature = "files")]
    pub(crate) fn write(path: &Path, cause: io::Error) -> Self {
        let mut error = Self::input(format!("cannot write {}: {cause}", path.display()));
        error.0.bad_input = false;
        error.of_kind(cause.kind())
    }

    #[cfg(feature = "files")]
    pub(crate) fn of_kind(mut self, kind: io::ErrorKind) -> Self {
        self.0.io_kind = Some(kind);
        self
    }

    /// Bad input at the bytes `span` of `text`.
    pub(crate) fn at(text: &str, span: Range<usize>, message: impl Into<String>) -> Self {
        let mut error = Self::input(message);
        error.0.place = Some(Place::new(text, span));
        error
    }

    /// Names the file, unless the mistake is already known to lie in another.
    #[cfg(feature = "files")]
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file.get_or_insert_with(|| path.to_string_lossy().chars().map(printable).collect());
        self
    }
}

impl Place {
    fn new(text: &str, span: Range<usize>) -> Self {
        let (before, after) = text.split_at(text.floor_char_boundary(span.start));
        let head = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        let tail = after.lines().next().unwrap_or("");
        let column = head.chars().count();
        let skipped = column.saturating_sub(QUOTED_AROUND);
        let marked = tail[..tail.floor_char_boundary(span.len())].chars().count().clamp(1, QUOTED_AROUND);
        let quoted = head.chars().skip(skipped).chain(tail.chars().take(marked + QUOTED_AROUND));
        Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            quote: quoted.map(printable).collect(),
            underline: column - skipped..column - skipped + marked,
        }
    }
}

/// Keeps a file's control characters from steering the terminal.
fn printable(character: char) -> char {
    if character.is_control() { ' ' } else { character }
}

/// The user's text as it appears in a message, cut short.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(QUOTED_AROUND).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// `"; did you mean …?"` if one of `known` is close to `word`.
pub(crate) fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let word = excerpt(word).to_ascii_lowercase();
    let distances = known.map(|name| (strsim::osa_distance(&word, name), name));
    let (_, nearest) = distances
        .filter(|&(distance, name)| 2 * distance <= name.len() || name.contains(&word) || word.contains(name))
        .min_by_key(|&(distance, _)| distance)?;
    Some(format!("; did you mean `{}`?", excerpt(nearest)))
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, place, .. } = &*self.0;
        let Some(Place { line, column, quote, underline }) = place else {
            return match file {
                Some(file) => write!(out, "{file}: {message}"),
                None => write!(out, "{message}"),
            };
        };
        match file {
            Some(file) => writeln!(out, "{file}:{line}:{column}: {message}")?,
            None => writeln!(out, "line {line}: {message}")?,
        }
        writeln!(out, "{line:>5} | {}", quote.trim_end())?;
        let margin = " ".repeat(line.to_string().len().max(5));
        write!(out, "{margin} | {}{}", " ".repeat(underline.start), "^".repeat(underline.len()))
    }
}

impl std::error::Error for Error {}
