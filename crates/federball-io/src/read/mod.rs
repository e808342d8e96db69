//! Builds a world from checked scene text.

mod balls;
mod bodies;
mod files;
mod listed_bodies;
mod model;
mod nearest;
mod obstacles;
mod repeat;
mod settings;
mod sources;
mod springs;
mod surface;
mod tally;

use federball::AnyWorld;
use federball::limits::Capacity;
pub(crate) use files::Files;

use crate::geometry::Vector;
use crate::grammar::{self, Entry};
use crate::{Result, Scene, limits, text};

pub(crate) fn scene(text: &str, files: &mut Files, capacity: Capacity) -> Result<Scene> {
    with_root(text, None, |root, dimensions| {
        let mut scene = Scene::new(root.check(AnyWorld::with_dimensions(dimensions))?);
        scene.world.set_capacity(capacity);
        settings::read_presentation(root, &mut scene)?;
        Reader { world: &mut scene.world, files }.add_all(root)?;
        Ok(scene)
    })
}

pub(crate) fn addition(world: &mut AnyWorld, text: &str, files: &mut Files) -> Result<()> {
    with_root(text, Some(world.dimensions()), |root, _| {
        // The engine refuses one edit whole, and copying the world for each would make many small additions slow.
        if root.is_one_edit() {
            return Reader { world, files }.add_all(root);
        }
        let mut draft = world.clone();
        Reader { world: &mut draft, files }.add_all(root)?;
        *world = draft;
        Ok(())
    })
}

fn with_root<T>(text: &str, dimensions: Option<usize>, read: impl FnOnce(&Entry<'_>, usize) -> Result<T>) -> Result<T> {
    limits::check(text.len() as u64, limits::SCENE_BYTES, "the scene")?;
    let text = text::with_plain_lines(text);
    let (table, dimensions) = grammar::parse(&text, dimensions)?;
    read(&Entry::root(&text, &table), dimensions)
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
        self.add_sources(root)
    }
}
