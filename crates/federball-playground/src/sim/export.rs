//! A moment as a file, a link, text, or what the browser keeps.

use std::path::{Path, PathBuf};

use federball_io::Scene;

use super::moment::Moment;
use super::{Outcome, recipes};
use crate::link;
use crate::protocol::{Event, Handover, KeptWorld, Look, MAX_EDITABLE_BYTES, Subject};

const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The world with its own method, also during a comparison.
fn scene(now: &Moment, look: Look) -> Outcome<Scene> {
    let mut alone = now.clone();
    alone.compare(false)?;
    Ok(now.opened.with(alone.world(), look)?)
}

/// The world as it stands if that is short enough to edit, and else its design, if that is.
fn text(now: &Moment, look: Look) -> Outcome<String> {
    let scene = scene(now, look)?;
    let exact = now.opened.info.text.as_ref().map_or_else(|| scene.to_text(), |original| scene.to_text_after(original));
    if is_editable(&exact) {
        return Ok(exact);
    }
    Ok(design(now, &scene).filter(|text| is_editable(text)).unwrap_or(exact))
}

/// The world as text in which what only time has changed starts over. That takes the scene's own text.
fn design(now: &Moment, scene: &Scene) -> Option<String> {
    Some(recipes::text(scene, now.opened.info.text.as_ref()?, &now.edits.recipes))
}

fn is_editable(text: &str) -> bool {
    text.len() <= MAX_EDITABLE_BYTES
}

fn is_for_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn save(now: &Moment, look: Look, path: PathBuf) -> Outcome<Event> {
    if is_for_text(&path) {
        Scene::save_text(&text(now, look)?, &path)?;
    } else {
        scene(now, look)?.save(&path)?;
    }
    Ok(Event::Saved(path))
}

#[cfg(target_arch = "wasm32")]
pub fn save(now: &Moment, look: Look, path: PathBuf) -> Outcome<Event> {
    let bytes = if is_for_text(&path) { text(now, look)?.into_bytes() } else { scene(now, look)?.to_snapshot() };
    Ok(Event::Download { name: path.display().to_string(), bytes })
}

/// A scene that is as it was written is shared as written, which makes a much shorter link.
pub fn share(now: &Moment, look: Look) -> Outcome<Event> {
    let written = &now.opened.info.fragment;
    let is_as_written = now.edits.revision == 0 && !written.is_empty();
    Ok(Event::Shared(if is_as_written { written.clone() } else { link::to_text(&text(now, look)?)? }))
}

pub fn describe(now: &Moment, look: Look, subject: Subject) -> Outcome<Event> {
    let design = if subject == Subject::Design { design(now, &scene(now, look)?) } else { None };
    let text = design.map_or_else(|| text(now, look), Ok)?;
    Ok(Event::Described { design: now.edits.design, text: Some(text).filter(|text| is_editable(text)) })
}

pub fn keep(now: &Moment, look: Look, serial: u32) -> Outcome<Event> {
    let snapshot = scene(now, look)?.to_snapshot().into();
    let handover = postcard::to_allocvec(&now.pack(serial)).map_err(|error| error.to_string())?.into();
    Ok(Event::Kept(Box::new(KeptWorld { snapshot, release: RELEASE.to_owned(), handover })))
}

/// `None` if only the snapshot is of use.
pub fn resume(kept: &KeptWorld) -> Option<Handover> {
    (kept.release == RELEASE).then(|| postcard::from_bytes(&kept.handover).ok())?
}
