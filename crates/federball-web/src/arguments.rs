//! Checks of what JavaScript hands over. Left to itself, it would turn `undefined` into ball 0.

use js_sys::{Array, ArrayBuffer, Float32Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
extern "C" {
    /// Should be an id.
    #[wasm_bindgen(typescript_type = "number")]
    pub type Id;
    /// Should be a vector.
    #[wasm_bindgen(typescript_type = "Vector")]
    pub type Vector;
    /// Should be the keys of a query's filter.
    #[wasm_bindgen(typescript_type = "QueryFilter")]
    pub type Filter;
    /// Should be the keys of a grid.
    #[wasm_bindgen(typescript_type = "{ min?: Vector; max?: Vector; spacing?: Vector }")]
    pub type GridKeys;
}

pub(crate) fn mistake<T>(name: &str, problem: &str) -> Result<T> {
    Err(JsError::new(&format!("`{name}` {problem}")))
}

impl Id {
    pub(crate) fn get(&self) -> Result<u32> {
        id("id", self)
    }
}

pub(crate) fn id(name: &str, value: &JsValue) -> Result<u32> {
    match value.as_f64() {
        Some(number) if f64::from(number as u32) == number => Ok(number as u32),
        _ => mistake(name, "must be a whole number from 0"),
    }
}

/// A whole number that JavaScript holds exactly.
pub(crate) fn natural(name: &str, value: &JsValue) -> Result<u64> {
    match value.as_f64() {
        Some(number) if js_sys::Number::is_safe_integer(value) && number >= 0.0 => Ok(number as u64),
        _ => mistake(name, "must be a whole number from 0"),
    }
}

pub(crate) fn group_bits(name: &str, value: &JsValue) -> Result<u32> {
    numbers(name, value)?.into_iter().try_fold(0, |bits, group| match group as u32 {
        whole @ 0..32 if whole as f32 == group => Ok(bits | 1 << whole),
        _ => mistake(name, "must hold groups from 0 to 31"),
    })
}

pub(crate) fn is_list(value: &JsValue) -> bool {
    Array::is_array(value) || ArrayBuffer::is_view(value)
}

pub(crate) fn number(name: &str, value: &JsValue) -> Result<f32> {
    value.as_f64().map_or_else(|| mistake(name, "must be a number"), |number| Ok(number as f32))
}

pub(crate) fn flag(name: &str, value: &JsValue) -> Result<bool> {
    value.as_bool().map_or_else(|| mistake(name, "must be true or false"), Ok)
}

pub(crate) fn text(name: &str, value: &JsValue) -> Result<String> {
    value.as_string().map_or_else(|| mistake(name, "must be a string"), Ok)
}

pub(crate) fn numbers(name: &str, value: &JsValue) -> Result<Vec<f32>> {
    let typed = ArrayBuffer::is_view(value);
    if typed || Array::is_array(value) && value.unchecked_ref::<Array>().iter().all(|item| item.as_f64().is_some()) {
        Ok(Float32Array::new(value).to_vec())
    } else {
        mistake(name, "must be an array of numbers")
    }
}

pub(crate) fn vector(name: &str, value: &JsValue, dimensions: usize) -> Result<[f32; 3]> {
    let parts = numbers(name, value)?;
    if parts.len() != dimensions || !parts.iter().all(|part| part.is_finite()) {
        return mistake(name, &format!("must hold {dimensions} finite numbers"));
    }
    Ok(padded(&parts))
}

pub(crate) fn padded(parts: &[f32]) -> [f32; 3] {
    std::array::from_fn(|axis| parts.get(axis).copied().unwrap_or(0.0))
}

pub(crate) fn spin(name: &str, value: &JsValue, dimensions: usize) -> Result<[f32; 3]> {
    if dimensions == 2 { Ok([0.0, 0.0, number(name, value)?]) } else { vector(name, value, dimensions) }
}

/// An object's keys and values, without those that are `undefined`.
pub(crate) fn entries(object: &JsValue) -> Result<Vec<(String, JsValue)>> {
    if !object.is_object() || is_list(object) {
        return Err(JsError::new("expected an object with keys and values"));
    }
    let keys = Object::keys(object.unchecked_ref::<Object>());
    let pairs = keys.iter().filter_map(|key| Some((key.as_string()?, Reflect::get(object, &key).ok()?)));
    Ok(pairs.filter(|(_, value)| !value.is_undefined()).collect())
}

/// An object that has no keys but the known ones.
pub(crate) struct Fields(Vec<(String, JsValue)>);

impl Fields {
    pub(crate) fn of(object: &JsValue, known: &[&str]) -> Result<Self> {
        let entries = entries(object)?;
        match entries.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => mistake(key, &format!("is not one of {}", known.join(", "))),
            None => Ok(Self(entries)),
        }
    }

    pub(crate) fn get<T>(&self, name: &str, read: impl FnOnce(&str, &JsValue) -> Result<T>) -> Result<Option<T>> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| read(name, value)).transpose()
    }

    /// Overwrites `field` if the key is there.
    pub(crate) fn update<T>(
        &self,
        name: &str,
        field: &mut T,
        read: impl FnOnce(&str, &JsValue) -> Result<T>,
    ) -> Result<()> {
        if let Some(value) = self.get(name, read)? {
            *field = value;
        }
        Ok(())
    }
}
