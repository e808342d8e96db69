//! Bytes as text, however they were saved.

use std::borrow::Cow;

use crate::{Error, Result};

/// Reads UTF-8, UTF-16 or Windows-1252.
#[cfg(feature = "files")]
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let unmarked = match bytes {
        [1..=255, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, ..] => encoding_rs::UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let (text, ..) = unmarked.decode(bytes);
    if bytes.starts_with(b"PK\x03\x04") {
        Err(Error::input("this is a workbook or an archive, not text; save it as CSV"))
    } else if text.contains('\0') {
        Err(Error::input("this is not a text file"))
    } else {
        Ok(text)
    }
}

/// Reads UTF-8; the tables of other encodings are too heavy for a web page.
#[cfg(not(feature = "files"))]
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| Error::input("this is neither a snapshot nor UTF-8 text"))
}

/// Drops a byte-order mark and ends every line with `\n`.
pub(crate) fn with_plain_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
