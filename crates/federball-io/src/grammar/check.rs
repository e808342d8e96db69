//! Holds a tree to the grammar, so that the reader meets no surprise.

use std::ops::Range;

use super::{FromValue, Key, Keys, Kind, all, color, keys};
use crate::Result;
use crate::error::{excerpt, suggestion};
use crate::tree::{Node, Origin, Table, Value};

/// Returns the scene's number of dimensions, which is `fixed` if it adds to a world.
pub(crate) fn check(root: &Table, origin: Origin<'_>, fixed: Option<usize>) -> Result<usize> {
    let dimensions = match root.get("dimensions").map(|node| (u32::from_value(&node.value), node.span.clone())) {
        None => fixed.unwrap_or(2),
        Some((Some(count @ (2 | 3)), _)) if fixed.is_none_or(|fixed| fixed == count as usize) => count as usize,
        Some((Some(2 | 3), span)) => return Err(origin.error(span, "`dimensions` differs from the world's")),
        Some((_, span)) => return Err(origin.error(span, "`dimensions` must be 2 or 3")),
    };
    Checker { origin, dimensions }.table(root, 0..0, "", keys::SCENE)?;
    Ok(dimensions)
}

struct Checker<'a> {
    origin: Origin<'a>,
    dimensions: usize,
}

impl Checker<'_> {
    fn table(&self, table: &Table, span: Range<usize>, name: &str, keys: Keys) -> Result<()> {
        for (index, field) in table.given().enumerate() {
            let mistake = |message| Err(self.origin.error(field.key_span.clone(), message));
            let Some(key) = all(keys).find(|key| key.name == field.key) else {
                return mistake(unknown_key(&field.key, name, keys));
            };
            // Text cannot do this, but two spellings of one key in an object can.
            if table.given().take(index).any(|earlier| earlier.key == key.name) {
                return mistake(format!("`{}` is given twice", key.name));
            }
            self.value(&field.node, key.name, &key.kind)?;
        }
        match all(keys).find(|key| key.required && table.get(key.name).is_none()) {
            Some(key) => Err(self.origin.error(span, format!("`{name}` needs the key `{}`", key.name))),
            None => Ok(()),
        }
    }

    fn value(&self, node: &Node, key: &str, kind: &Kind) -> Result<()> {
        let value = &node.value;
        let refuse = |what: &str| {
            Err(self.origin.error(node.span.clone(), format!("`{key}` must be {what}, not {}", self.found(node))))
        };
        let expect = |holds: bool, what: &str| if holds { Ok(()) } else { refuse(what) };
        let each = |items: &[Node], kind: &Kind| items.iter().try_for_each(|item| self.value(item, key, kind));
        let number = || f32::from_value(value).filter(|number| number.is_finite());
        match (*kind, value.as_list()) {
            (Kind::Number, _) => expect(number().is_some(), "a finite number"),
            (Kind::Positive, _) => expect(number().is_some_and(|number| number > 0.0), "a finite number above 0"),
            (Kind::Count, _) => {
                expect(u32::from_value(value).is_some(), "a whole number from 0 to the limit of 4294967295")
            }
            (Kind::Seed, _) => expect(u64::from_value(value).is_some(), "a whole number from 0"),
            (Kind::Flag, _) => expect(bool::from_value(value).is_some(), "true or false"),
            (Kind::Text, _) => expect(value.as_text().is_some(), "text in quotes"),
            (Kind::Color, _) => expect(value.as_text().and_then(color).is_some(), "a colour like \"#ff8800\""),
            (Kind::Choice(names), _) if value.as_text().is_some_and(|name| names.contains(&name)) => Ok(()),
            (Kind::Choice(names), _) => refuse(&format!("one of \"{}\"", names.join("\", \""))),
            (Kind::Spin, _) if self.dimensions == 2 => expect(number().is_some(), "one finite number in 2D"),
            (Kind::Spin, _) => self.value(node, key, &keys::VECTOR),
            (Kind::PerAxis(kind), Some(items)) if items.len() == self.dimensions => each(items, kind),
            (Kind::PerAxis(_), _) => refuse(&format!("a list of {0} numbers in a {0}D scene", self.dimensions)),
            (Kind::Tuple(length, kind), Some(items)) if items.len() == length => each(items, kind),
            (Kind::Tuple(length, _), _) => refuse(&format!("a list of {length}")),
            (Kind::List(kind), Some(items)) => each(items, kind),
            (Kind::List(_), None) => refuse("a list"),
            (Kind::OneOrList(_, kind), Some(_)) | (Kind::OneOrList(kind, _), None) => self.value(node, key, kind),
            (Kind::Tables(keys), Some(items)) => each(items, &Kind::Table(keys)),
            (Kind::Table(keys) | Kind::Tables(keys), _) if let Value::Table(table) = value => {
                self.table(table, node.span.clone(), key, keys)
            }
            (Kind::Table(_), _) => refuse("a table"),
            (Kind::Tables(_), _) => refuse(&format!("a table that starts with [[{key}]]")),
            (Kind::Named(keys), _) if let Value::Table(named) = value => named.given().try_for_each(|field| {
                self.value(&field.node, &format!("{key}.{}", excerpt(&field.key)), &Kind::Table(keys))
            }),
            (Kind::Named(_), _) => refuse(&format!("tables like [{key}.name]")),
        }
    }

    /// A wrong value as a message names it. A number appears as it was written.
    fn found(&self, node: &Node) -> String {
        match (&node.value, self.origin) {
            (Value::Whole(_) | Value::Single(_) | Value::Double(_), Origin::Text(text)) => {
                excerpt(&text[node.span.clone()])
            }
            (Value::Whole(whole), _) => whole.to_string(),
            (Value::Single(real), _) => format!("{real:?}"),
            (Value::Double(real), _) => format!("{real:?}").trim_end_matches(".0").into(),
            (Value::Flag(flag), _) => flag.to_string(),
            (Value::Text(text), _) => format!("the text \"{}\"", excerpt(text)),
            (Value::List(items) | Value::Array(items), _) => format!("a list of {}", items.len()),
            (Value::Table(_), _) => "a table".into(),
            (Value::Date, _) => "a date".into(),
            (Value::Absent, _) => "nothing".into(),
        }
    }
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
