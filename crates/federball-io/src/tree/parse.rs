//! TOML text as a tree.

use toml::Spanned;
use toml::de::{DeInteger, DeTable, DeValue};

use super::{Field, Node, Table, Value};
use crate::error::excerpt;
use crate::{Error, Result};

pub(crate) fn parse(text: &str) -> Result<Table> {
    let root = DeTable::parse(text).map_err(|cause| syntax_error(text, &cause))?;
    Ok(table(root.into_inner()))
}

fn table(parsed: DeTable<'_>) -> Table {
    let fields = parsed.into_iter().map(|(key, value)| Field {
        key_span: key.span(),
        key: key.into_inner().into_owned().into(),
        node: node(value),
        is_default: false,
    });
    // The parser sorts them by name.
    let mut fields: Vec<_> = fields.collect();
    fields.sort_unstable_by_key(|field| field.key_span.start);
    Table { fields }
}

fn node(parsed: Spanned<DeValue<'_>>) -> Node {
    let span = parsed.span();
    let value = match parsed.into_inner() {
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Integer(digits) => whole(&digits),
        DeValue::Float(digits) => real(digits.as_str()),
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Datetime(_) => Value::Date,
        DeValue::Array(items) => Value::List(items.into_iter().map(node).collect()),
        DeValue::Table(inner) => Value::Table(table(inner)),
    };
    Node { value, span }
}

fn whole(digits: &DeInteger<'_>) -> Value {
    match u64::from_str_radix(digits.as_str(), digits.radix()) {
        Ok(whole) => Value::Whole(whole),
        Err(_) if digits.radix() == 10 => real(digits.as_str()),
        Err(_) => Value::Double(f64::INFINITY),
    }
}

/// Rounding to double and then to single precision misses the nearest single for a few numbers, such as 7.038531e-26.
/// Those are kept as singles, so that a saved world reads back to the bit.
fn real(digits: &str) -> Value {
    let double = digits.parse().unwrap_or(f64::NAN);
    match digits.parse::<f32>() {
        Ok(single) if single != double as f32 => Value::Single(single),
        _ => Value::Double(double),
    }
}

fn syntax_error(text: &str, cause: &toml::de::Error) -> Error {
    let span = cause.span().unwrap_or(0..0);
    let before = &text[..text.floor_char_boundary(span.start)];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or("");
    if cause.message() == "duplicate key" {
        let key = text.get(span.clone()).unwrap_or_default();
        return Error::at(text, span, duplicate_key(&text[..line_start], line, key));
    }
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

/// Says what `key` on `line` collides with in the text `above` it, and what to do.
fn duplicate_key(above: &str, line: &str, key: &str) -> String {
    let (line, key) = (line.trim_start(), excerpt(key));
    let Some(header) = line.strip_prefix('[') else {
        return format!("duplicate key `{key}`: this table already has it; keep one of the two");
    };
    let path = header.trim_start_matches('[').split(']').next().unwrap_or_default();
    let earlier = parse(above).ok().and_then(|root| {
        let mut names = path.split('.').map(|name| name.trim().trim_matches(['"', '\'']));
        let first = root.get(names.next()?)?;
        names.try_fold(first, |node, name| node.value.as_table()?.get(name)).map(|node| node.span.start)
    });
    let Some(start) = earlier else { return format!("duplicate key `{key}`: it is already given above") };
    let number = above[..start].matches('\n').count() + 1;
    let earlier_line = above.lines().nth(number - 1).unwrap_or_default().trim_start();
    let advice = if earlier_line.starts_with("[[") {
        format!("starts a list of [[{key}]], so this header needs double brackets too")
    } else if !header.starts_with('[') {
        "already starts that table, so move these keys there".into()
    } else if above[start..].starts_with('[') && !earlier_line.starts_with('[') {
        format!("has the list `{key} = [...]`, which [[{key}]] cannot extend; add the entry to that list as {{ ... }}")
    } else {
        format!("has a single `{key}`; write that one as [[{key}]] too")
    };
    format!("duplicate key `{key}`: line {number} {advice}")
}
