//! From a source to a scene that is ready to run.

use std::path::{Path, PathBuf};

use federball::limits::Capacity;
use federball::{AnyWorld, Settings, Shape};
use federball_draw::Bounds;
use federball_io::{BuiltInScene, Scene};
use glam::Vec3;

use super::Outcome;
use crate::protocol::{Framing, Look, MAX_EDITABLE_BYTES, PackedScene, Problem, SceneInfo, Source};
use crate::words::{count, shortened};
use crate::{IS_BROWSER, link};

/// The cap on substeps for a scene that sets none, so that one hard knock cannot stall the picture.
const LIVE_SUBSTEPS: u32 = 256;
pub const MAX_BALLS: usize = if IS_BROWSER { 1_000_000 } else { 4_000_000 };
const MAX_SPRINGS: usize = 2_000_000;
const MAX_OBSTACLE_PIECES: usize = if IS_BROWSER { 200_000 } else { 1_000_000 };

pub struct Opened {
    pub info: SceneInfo,
    /// As it was read, with the playground's cap on substeps.
    pub scene: Scene,
    has_live_cap: bool,
}

/// A scene, or the mistake in it, and where it came from.
struct Reading {
    scene: federball_io::Result<Scene>,
    text: Option<String>,
    path: Option<PathBuf>,
}

impl Opened {
    pub fn from(source: Source) -> Result<Self, Problem> {
        let built_in = if let Source::BuiltIn(name) = &source { Some(name.clone()) } else { None };
        let Reading { scene, text, path } = read(source);
        let editable = text.clone().filter(|text| text.len() <= MAX_EDITABLE_BYTES);
        let problem = |message: String, line| Problem {
            message: shortened(&message, 600),
            line,
            text: editable.clone(),
            path: path.clone(),
        };
        let mut scene =
            scene.map_err(|error| match error.file().filter(|&file| Some(Path::new(file)) != path.as_deref()) {
                Some(table) => {
                    let line = error.line().map(|line| format!(", line {line}")).unwrap_or_default();
                    problem(format!("{table}{line}: {}", error.message()), None)
                }
                None => problem(error.message().to_owned(), error.line()),
            })?;
        check_size(&scene.world).map_err(|message| problem(message, None))?;
        let bounds = *scene.view.bounds.get_or_insert_with(|| Bounds::of(&scene.world));

        let settings = scene.world.settings();
        let has_live_cap = settings.max_substeps == Settings::default().max_substeps
            && scene.world.set_settings(settings.max_substeps(LIVE_SUBSTEPS)).is_ok();
        let file_name = || Some(path.as_deref()?.file_stem()?.to_string_lossy().into_owned());
        let title = Some(scene.title.clone()).filter(|title| !title.is_empty()).or_else(file_name);
        let federball_draw::View { y_down, yaw, pitch, .. } = scene.view;
        let framing =
            Framing { is_3d: scene.world.dimensions() == 3, min: bounds.min, max: bounds.max, y_down, yaw, pitch };
        let gravity = Vec3::from(scene.world.gravity()).length();
        let info = SceneInfo {
            title: shortened(title.as_deref().unwrap_or("Scene"), 80),
            description: shortened(&scene.description, 400),
            fragment: match (&built_in, &text) {
                (Some(name), _) => link::to_built_in(name),
                (None, Some(text)) if IS_BROWSER => link::to_text(text).unwrap_or_default(),
                _ => String::new(),
            },
            built_in,
            path,
            text: editable,
            look: Look::of(&scene.view),
            framing,
            typical_gravity: if gravity > 0.0 { gravity } else { framing.extent() },
        };
        Ok(Self { info, scene, has_live_cap })
    }

    pub fn pack(&self) -> PackedScene {
        let snapshot = self.scene.to_snapshot().into();
        PackedScene { info: self.info.clone(), snapshot, has_live_cap: self.has_live_cap }
    }

    pub fn unpack(packed: &PackedScene) -> Outcome<Self> {
        let scene = Scene::from_snapshot(&packed.snapshot)?;
        Ok(Self { info: packed.info.clone(), scene, has_live_cap: packed.has_live_cap })
    }

    /// This scene with another world and look, as it is to be saved.
    pub fn with(&self, world: &AnyWorld, look: Look) -> federball::Result<Scene> {
        let mut scene = self.scene.clone();
        (scene.world, scene.view) = (world.clone(), look.applied_to(scene.view));
        scene.world.release();
        if self.has_live_cap && world.settings().max_substeps == LIVE_SUBSTEPS {
            scene.world.set_settings(world.settings().max_substeps(Settings::default().max_substeps))?;
        }
        Ok(scene)
    }
}

fn read(source: Source) -> Reading {
    match source {
        Source::BuiltIn(name) => match BuiltInScene::named(&name) {
            Ok(scene) => read(Source::Text { text: scene.text.to_owned(), path: None }),
            Err(error) => Reading { scene: Err(error), text: None, path: None },
        },
        Source::Kept(kept) => Reading { scene: Scene::from_snapshot(&kept.snapshot), text: None, path: None },
        Source::Bytes(bytes) => Reading { scene: Scene::from_bytes(&bytes), text: as_text(bytes), path: None },
        #[cfg(not(target_arch = "wasm32"))]
        Source::File(path) => {
            let is_short = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_EDITABLE_BYTES as u64);
            let text = is_short.then(|| as_text(std::fs::read(&path).ok()?)).flatten();
            Reading { scene: Scene::open(&path), text, path: Some(path) }
        }
        #[cfg(not(target_arch = "wasm32"))]
        Source::Text { text, path: Some(path) } => {
            Reading { scene: Scene::parse_at(&text, &path), text: Some(text), path: Some(path) }
        }
        Source::Text { text, .. } => Reading { scene: parse_within_limits(&text), text: Some(text), path: None },
    }
}

/// A short text from a link may ask for gigabytes, so it is refused before it is built.
fn parse_within_limits(text: &str) -> federball_io::Result<Scene> {
    let capacity = Capacity { balls: MAX_BALLS, springs: MAX_SPRINGS, pieces: MAX_OBSTACLE_PIECES };
    let mut scene = Scene::parse_within(text, capacity)?;
    // From here on `check_size` applies, which unlike a full world says why it stops.
    scene.world.set_capacity(Capacity::default());
    Ok(scene)
}

/// `None` for a snapshot and for other encodings than UTF-8.
fn as_text(bytes: Vec<u8>) -> Option<String> {
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))?;
    Some(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn check_size(world: &AnyWorld) -> Result<(), String> {
    let sizes = [
        (world.radii().len(), MAX_BALLS, "ball"),
        (world.springs().len(), MAX_SPRINGS, "spring"),
        (obstacle_pieces(world), MAX_OBSTACLE_PIECES, "obstacle piece"),
    ];
    sizes.into_iter().find(|(size, limit, _)| size > limit).map_or(Ok(()), |(_, limit, what)| {
        Err(format!("The playground's limit is {}; `federball run` takes more.", count(limit, what)))
    })
}

fn obstacle_pieces(world: &AnyWorld) -> usize {
    let pieces = world.obstacles().map(|(_, obstacle)| match &obstacle.shape {
        Shape::Polyline { points, .. } | Shape::Polygon { points } => points.len(),
        Shape::Mesh { triangles, .. } => triangles.len(),
        _ => 1,
    });
    pieces.sum()
}
