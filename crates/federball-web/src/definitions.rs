//! JavaScript objects to and from the grammar's trees, and the reader's complaints in JavaScript's spelling.

use federball_io::Scene;
use federball_io::tree::{self, Table, Value};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::{entries, is_list, mistake};
use crate::readings::object_of;

/// Builds a scene from an object.
pub(crate) fn parsed(scene: &JsValue) -> Result<Scene> {
    tree::scene(&to_tree(scene)?).map_err(complaint)
}

/// The keys of an object, spelled as in a scene file.
pub(crate) fn to_tree(object: &JsValue) -> Result<Table> {
    table("", object, 0)
}

fn table(name: &str, object: &JsValue, depth: usize) -> Result<Table> {
    entries(object)?.into_iter().try_fold(Table::default(), |table, (key, item)| {
        // The names of materials are the caller's own.
        let spelled = if name == "materials" && depth == 1 { key.clone() } else { snake_case(&key) };
        Ok(table.with(spelled, value(&key, &item, depth + 1)?))
    })
}

fn value(key: &str, given: &JsValue, depth: usize) -> Result<Value> {
    if depth > tree::DEEPEST {
        mistake(key, "is nested too deeply")
    } else if let Some(number) = given.as_f64() {
        let is_whole = number.is_sign_positive() && number.fract() == 0.0 && number <= js_sys::Number::MAX_SAFE_INTEGER;
        Ok(if is_whole { Value::Whole(number as u64) } else { Value::Double(number) })
    } else if let Some(flag) = given.as_bool() {
        Ok(flag.into())
    } else if let Some(text) = given.as_string() {
        Ok(text.into())
    } else if is_list(given) {
        let items = Array::from(given).into_iter().map(|item| value(key, &item, depth + 1));
        items.collect::<Result<Vec<_>>>().map(Value::list)
    } else if given.is_object() {
        table(key, given, depth).map(Value::Table)
    } else {
        mistake(key, "must be a number, a boolean, a string, an array or an object")
    }
}

/// An object with these keys, but for those that are left out.
pub(crate) fn from_tree(table: &Table) -> JsValue {
    object_of(&Vec::from_iter(table.iter().map(|(key, value)| (camel_case(key), javascript(value)))))
}

fn javascript(value: &Value) -> JsValue {
    match value {
        Value::Absent | Value::Date => JsValue::UNDEFINED,
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole as f64).into(),
        Value::Single(real) => (*real).into(),
        Value::Double(real) => (*real).into(),
        Value::Text(text) => text.into(),
        Value::List(_) | Value::Array(_) => value.items().map(javascript).collect::<Array>().into(),
        Value::Table(table) => from_tree(table),
    }
}

/// Spells the keys that a message names as JavaScript does.
pub(crate) fn complaint(error: federball_io::Error) -> JsError {
    let quotes = error.message().split('`').enumerate();
    let parts: Vec<_> =
        quotes.map(|(index, part)| if index % 2 == 1 { camel_case(part) } else { part.to_owned() }).collect();
    JsError::new(&parts.join("`"))
}

fn snake_case(name: &str) -> String {
    let spelled =
        |letter: char| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter.to_ascii_lowercase()]);
    name.chars().flat_map(spelled).collect()
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut joined = words.next().unwrap_or_default().to_owned();
    for word in words {
        let mut letters = word.chars();
        joined.extend(letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters));
    }
    joined
}
