//! The SVG reader for JavaScript. It is a module of its own, so that pages which need no drawing do not load it.

use js_sys::Array;
use wasm_bindgen::prelude::*;

/// The rings around what an SVG text paints.
#[wasm_bindgen]
pub fn rings(svg: &str) -> Result<Array, JsError> {
    let point = |[x, y]: [f32; 2]| Array::of2(&x.into(), &y.into());
    Ok(federball_io::svg_rings(svg)?.into_iter().map(|ring| ring.into_iter().map(point).collect::<Array>()).collect())
}
