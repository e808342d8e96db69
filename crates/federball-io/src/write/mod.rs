//! A world as keys, and as scene text.

mod contents;
pub(crate) mod settings;
#[cfg(feature = "files")]
mod size;
pub(crate) mod things;

use federball::internals::State;
#[cfg(feature = "files")]
pub(crate) use size::bytes_after;

use crate::Scene;
use crate::tree::Document;

pub(crate) fn scene(scene: &Scene) -> String {
    let mut out = Document::default();
    settings::write(&mut out, scene);
    contents::Writer { out: &mut out, world: &scene.world, state: &State::of(&scene.world) }.write();
    out.text
}
