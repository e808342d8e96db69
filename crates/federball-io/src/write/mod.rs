//! A world as scene text. What equals its default is left out.

mod contents;
mod document;
mod settings;

use federball::internals::State;

use crate::Scene;
use document::Document;

pub(crate) fn scene(scene: &Scene) -> String {
    let state = State::of(&scene.world);
    let mut out = Document { text: String::new(), dimensions: state.dimensions };
    settings::write(&mut out, scene, &state);
    contents::Writer { out: &mut out, world: &scene.world, state: &state }.write();
    out.text
}
