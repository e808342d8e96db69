//! Builds a world from the tree of a scene.

mod balls;
mod bodies;
mod clumps;
mod files;
mod joints;
mod listed_bodies;
mod model;
mod obstacles;
mod repeat;
mod settings;
mod sources;
mod springs;
mod surface;
mod tally;
mod tethers;

use federball::AnyWorld;
use federball::limits::Capacity;
pub(crate) use files::Files;
pub(crate) use obstacles::entries as obstacle_entries;
pub(crate) use repeat::Repeat;

use crate::geometry::Vector;
use crate::grammar::{self, Entry};
use crate::tree::{self, Origin, Table};
use crate::{Result, Scene, limits, text};

pub(crate) fn scene(keys: &Table, origin: Origin<'_>, files: &mut Files, capacity: Capacity) -> Result<Scene> {
    let dimensions = grammar::check(keys, origin, None)?;
    let root = &Entry::root(keys, origin);
    let mut scene = Scene::new(root.check(AnyWorld::with_dimensions(dimensions))?);
    scene.world.set_capacity(capacity);
    settings::read_presentation(root, &mut scene)?;
    Reader { world: &mut scene.world, files }.add_all(root)?;
    Ok(scene)
}

pub(crate) fn addition(world: &mut AnyWorld, keys: &Table, origin: Origin<'_>, files: &mut Files) -> Result<()> {
    grammar::check(keys, origin, Some(world.dimensions()))?;
    let root = &Entry::root(keys, origin);
    // The engine refuses one edit whole, and copying the world for each would make many small additions slow.
    if root.is_one_edit() {
        return Reader { world, files }.add_all(root);
    }
    let mut draft = world.clone();
    Reader { world: &mut draft, files }.add_all(root)?;
    *world = draft;
    Ok(())
}

/// Hands the tree of a scene text to `read`.
pub(crate) fn from_text<T>(text: &str, read: impl FnOnce(&Table, Origin<'_>) -> Result<T>) -> Result<T> {
    limits::check(text.len() as u64, limits::SCENE_BYTES, "the scene")?;
    let text = text::with_plain_lines(text);
    read(&tree::parse(&text)?, Origin::Text(&text))
}

struct Reader<'a> {
    world: &'a mut AnyWorld,
    files: &'a mut Files,
}

impl Reader<'_> {
    /// The order fixes the ids. Fills come late so that they leave room for the rest, and springs may join any ball.
    fn add_all(&mut self, root: &Entry<'_>) -> Result<()> {
        self.check_totals(root)?;
        self.apply_settings(root)?;
        self.add_obstacles(root)?;
        self.add_balls(root)?;
        self.add_bodies(root)?;
        self.add_fills(root)?;
        self.add_springs(root)?;
        self.add_listed_bodies(root)?;
        self.add_clumps(root)?;
        self.add_hinges(root)?;
        self.add_sources(root)
    }
}
