//! A world as keys, and as scene text.

mod contents;
pub(crate) mod entries;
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
    let world = &scene.world;
    let new_id = &|ball| world.ball_index(ball).expect("springs and bodies hold only balls of their world") as u32;
    contents::Writer { world, state: &State::of(world), new_id }.write(&mut out);
    out.text
}
