//! JavaScript objects as scene text, and the reader's complaints in JavaScript's spelling.

use federball_io::Scene;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::arguments::{entries, is_list, mistake};

/// Deeper than any scene; it stops objects that contain themselves.
const DEEPEST: usize = 8;

/// Builds a scene from an object.
pub(crate) fn parsed(scene: &JsValue) -> Result<Scene> {
    Scene::parse(&scene_text(scene)?).map_err(complaint)
}

fn scene_text(scene: &JsValue) -> Result<String> {
    let mut text = String::new();
    for (key, value) in entries(scene)? {
        write_pair(&mut text, &snake_case(&key), &value, 0)?;
        text.push('\n');
    }
    Ok(text)
}

/// The TOML of one `[[kind]]`.
pub(crate) fn table_text(kind: &str, definition: &JsValue) -> Result<String> {
    Ok(format!("[[{kind}]]\n{}", scene_text(definition)?))
}

/// The TOML of one named material.
pub(crate) fn material_text(name: &str, keys: &JsValue) -> Result<String> {
    let mut text = String::from("[materials.");
    write_string(&mut text, name);
    Ok(text + "]\n" + &scene_text(keys)?)
}

/// Leaves out the line, which would be one of a text that the caller never saw.
pub(crate) fn complaint(error: federball_io::Error) -> JsError {
    let quotes = error.message().split('`').enumerate();
    let parts: Vec<_> =
        quotes.map(|(index, part)| if index % 2 == 1 { camel_case(part) } else { part.to_owned() }).collect();
    JsError::new(&parts.join("`"))
}

fn write_pair(text: &mut String, key: &str, value: &JsValue, depth: usize) -> Result<()> {
    write_string(text, key);
    text.push('=');
    write_value(text, key, value, depth)
}

fn write_value(text: &mut String, key: &str, value: &JsValue, depth: usize) -> Result<()> {
    if depth > DEEPEST {
        return mistake(&camel_case(key), "is nested too deeply");
    } else if let Some(number) = value.as_f64() {
        let whole = number.fract() == 0.0 && number.abs() < 1e15;
        text.push_str(&if whole { format!("{number}") } else { format!("{number:?}").to_ascii_lowercase() });
    } else if let Some(flag) = value.as_bool() {
        text.push_str(if flag { "true" } else { "false" });
    } else if let Some(string) = value.as_string() {
        write_string(text, &string);
    } else if is_list(value) {
        text.push('[');
        for item in Array::from(value) {
            write_value(text, key, &item, depth + 1)?;
            text.push(',');
        }
        text.push(']');
    } else if value.is_object() {
        text.push('{');
        for (inner_key, item) in entries(value)? {
            // The names of materials are the caller's own.
            let inner_key = if key == "materials" && depth == 0 { inner_key } else { snake_case(&inner_key) };
            write_pair(text, &inner_key, &item, depth + 1)?;
            text.push(',');
        }
        text.truncate(text.trim_end_matches(',').len());
        text.push('}');
    } else {
        return mistake(&camel_case(key), "must be a number, a boolean, a string, an array or an object");
    }
    Ok(())
}

fn write_string(text: &mut String, string: &str) {
    text.push('"');
    for character in string.chars() {
        if character.is_control() || matches!(character, '"' | '\\') {
            text.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            text.push(character);
        }
    }
    text.push('"');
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
