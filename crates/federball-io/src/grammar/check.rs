//! Parses scene text and holds it to the grammar, so that the reader meets no surprise.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{FromValue, Key, Keys, Kind, Value, all, color, keys};
use crate::error::{excerpt, suggestion};
use crate::{Error, Result};

/// The checked document and its number of dimensions, which is `fixed` if it adds to a world.
pub(crate) fn parse(text: &str, fixed: Option<usize>) -> Result<(DeTable<'_>, usize)> {
    let root = DeTable::parse(text).map_err(|cause| syntax_error(text, &cause))?.into_inner();
    let dimensions = match root.get("dimensions").map(|value| (u32::from_value(value), value.span())) {
        None => fixed.unwrap_or(2),
        Some((Some(count @ (2 | 3)), _)) if fixed.is_none_or(|fixed| fixed == count as usize) => count as usize,
        Some((Some(2 | 3), span)) => return Err(Error::at(text, span, "`dimensions` differs from the world's")),
        Some((_, span)) => return Err(Error::at(text, span, "`dimensions` must be 2 or 3")),
    };
    Checker { text, dimensions }.table(&root, 0..0, "", keys::SCENE)?;
    Ok((root, dimensions))
}

fn syntax_error(text: &str, cause: &toml::de::Error) -> Error {
    let span = cause.span().unwrap_or(0..0);
    let before = &text[..text.floor_char_boundary(span.start)];
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or("");
    let hint = if line.starts_with("```") {
        "; remove the code fence around the scene"
    } else if line.contains(['“', '”', '‘', '’', '„']) {
        "; use straight quotes"
    } else if line.contains(['\u{a0}', '\u{200b}']) {
        "; this line has a non-breaking or invisible space, so type it again"
    } else if line.contains('\\') {
        "; put a path with backslashes in single quotes"
    } else if text[before.len()..].trim_start_matches(char::is_numeric).starts_with(',')
        && !line.contains(['[', '{'])
        && line.contains('=')
    {
        "; write a decimal point, and a vector in square brackets"
    } else if line.contains("= #") {
        "; put a colour in quotes"
    } else {
        ""
    };
    let key = line.split_once('=').map_or(String::new(), |(key, _)| format!(" at `{}`", excerpt(key.trim())));
    Error::at(text, span, format!("invalid TOML{key}: {}{hint}", cause.message()))
}

struct Checker<'a> {
    text: &'a str,
    dimensions: usize,
}

impl Checker<'_> {
    fn table(&self, table: &DeTable<'_>, span: Range<usize>, name: &str, keys: Keys) -> Result<()> {
        // The table is sorted by name, and people fix mistakes from the top.
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_unstable_by_key(|(key, _)| key.span().start);
        for (written, value) in pairs {
            let Some(key) = all(keys).find(|key| key.name == written.get_ref()) else {
                return Err(Error::at(self.text, written.span(), unknown_key(written.get_ref(), name, keys)));
            };
            self.value(value, key.name, &key.kind)?;
        }
        match all(keys).find(|key| key.required && !table.contains_key(key.name)) {
            Some(key) => Err(Error::at(self.text, span, format!("`{name}` needs the key `{}`", key.name))),
            None => Ok(()),
        }
    }

    fn value(&self, value: &Value<'_>, key: &str, kind: &Kind) -> Result<()> {
        let mistake = |problem: String| Error::at(self.text, value.span(), format!("`{key}` {problem}"));
        let expect = |holds: bool, what: &str| if holds { Ok(()) } else { Err(mistake(must_be(what, value))) };
        let each = |items: &[Value<'_>], kind: &Kind| items.iter().try_for_each(|item| self.value(item, key, kind));
        let number = || f32::from_value(value).filter(|number| number.is_finite());
        match (*kind, value.get_ref()) {
            (Kind::Number, _) => expect(number().is_some(), "a finite number"),
            (Kind::Positive, _) => expect(number().is_some_and(|number| number > 0.0), "a finite number above 0"),
            (Kind::Count, _) => {
                expect(u32::from_value(value).is_some(), "a whole number from 0 to the limit of 4294967295")
            }
            (Kind::Seed, _) => expect(u64::from_value(value).is_some(), "a whole number from 0"),
            (Kind::Flag, found) => expect(found.is_bool(), "true or false"),
            (Kind::Text, found) => expect(found.is_str(), "text in quotes"),
            (Kind::Color, found) => expect(found.as_str().and_then(color).is_some(), "a colour like \"#ff8800\""),
            (Kind::Choice(names), found) if found.as_str().is_some_and(|name| names.contains(&name)) => Ok(()),
            (Kind::Choice(names), _) => expect(false, &format!("one of \"{}\"", names.join("\", \""))),
            (Kind::Spin, _) if self.dimensions == 2 => expect(number().is_some(), "one finite number in 2D"),
            (Kind::Spin, _) => self.value(value, key, &keys::VECTOR),
            (Kind::PerAxis(kind), DeValue::Array(items)) if items.len() == self.dimensions => each(items, kind),
            (Kind::PerAxis(_), _) => expect(false, &format!("a list of {0} numbers in a {0}D scene", self.dimensions)),
            (Kind::Tuple(length, kind), DeValue::Array(items)) if items.len() == length => each(items, kind),
            (Kind::Tuple(length, _), _) => expect(false, &format!("a list of {length}")),
            (Kind::List(kind), DeValue::Array(items)) => each(items, kind),
            (Kind::List(_), _) => expect(false, "a list"),
            (Kind::OneOrList(_, kind), DeValue::Array(_)) | (Kind::OneOrList(kind, _), _) => {
                self.value(value, key, kind)
            }
            (Kind::Tables(keys), DeValue::Array(items)) => each(items, &Kind::Table(keys)),
            (Kind::Table(keys) | Kind::Tables(keys), DeValue::Table(table)) => {
                self.table(table, value.span(), key, keys)
            }
            (Kind::Table(_), _) => expect(false, "a table"),
            (Kind::Tables(_), _) => expect(false, &format!("a table that starts with [[{key}]]")),
            (Kind::Named(keys), DeValue::Table(named)) => named.iter().try_for_each(|(name, table)| {
                self.value(table, &format!("{key}.{}", excerpt(name.get_ref())), &Kind::Table(keys))
            }),
            (Kind::Named(_), _) => expect(false, &format!("tables like [{key}.name]")),
        }
    }
}

fn must_be(what: &str, found: &Spanned<DeValue<'_>>) -> String {
    let found = match found.get_ref() {
        DeValue::String(text) => format!("the text \"{}\"", excerpt(text)),
        DeValue::Integer(whole) => excerpt(whole.as_str()),
        DeValue::Float(real) => excerpt(real.as_str()),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(_) => "a date".into(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".into(),
    };
    format!("must be {what}, not {found}")
}

fn unknown_key(written: &str, table: &str, known: Keys) -> String {
    let names = || all(known).map(|key| key.name);
    let is_setting = |key: &Key| key.name == written && !matches!(key.kind, Kind::Table(_) | Kind::Tables(_));
    let advice = if all(keys::SCENE).any(is_setting) {
        "; it belongs at the top of the scene, above the first table".into()
    } else {
        suggestion(written, names()).unwrap_or_else(|| format!("; the keys are {}", Vec::from_iter(names()).join(", ")))
    };
    let place = if table.is_empty() { String::new() } else { format!(" in `{table}`") };
    format!("unknown key `{}`{place}{advice}", excerpt(written))
}
