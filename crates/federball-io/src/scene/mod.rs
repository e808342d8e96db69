//! A world, and what a scene file says about it besides.

#[cfg(feature = "files")]
mod on_disk;

use federball::AnyWorld;
use federball::limits::Capacity;
use federball_draw::View;
#[cfg(feature = "files")]
pub use on_disk::add_to_in;

use crate::read::{self, Files};
use crate::write::entries::{self, Motion};
use crate::{Result, snapshot, text, write};

/// A world with a title and a way to look at it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// Everything that is simulated.
    pub world: AnyWorld,
    /// Its name in galleries and windows; may be empty.
    pub title: String,
    /// What to look for; may be empty.
    pub description: String,
    /// How long it is meant to run, in seconds.
    pub seconds: Option<f64>,
    /// How pictures show it.
    pub view: View,
    /// Whether it comes from a snapshot of another release. It then continues with the same physical state, but
    /// contact forces build up afresh, so not to the same bits.
    pub lost_solver_state: bool,
    #[cfg(feature = "files")]
    sources: Vec<std::path::PathBuf>,
}

impl Scene {
    /// An untitled scene with the default view.
    pub fn new(world: AnyWorld) -> Self {
        Self {
            world,
            title: String::new(),
            description: String::new(),
            seconds: None,
            view: View::default(),
            lost_solver_state: false,
            #[cfg(feature = "files")]
            sources: Vec::new(),
        }
    }

    /// Builds a scene from TOML. It reads no file, so it suits text from anywhere; a `file` key is an error.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_within(text, Capacity::default())
    }

    /// As [`Scene::parse`] with lower limits, which stay on the world. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn parse_within(text: &str, capacity: Capacity) -> Result<Self> {
        read::from_text(text, |keys, origin| read::scene(keys, origin, &mut Files::default(), capacity))
    }

    /// Continues a snapshot.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self> {
        snapshot::read(bytes)
    }

    /// Reads the contents of a scene file or of a snapshot, whichever they are. It reads no other file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if snapshot::starts(bytes) { Self::from_snapshot(bytes) } else { Self::parse(&text::decode(bytes)?) }
    }

    /// Everything needed to continue to the same bits as a run that never stopped.
    pub fn to_snapshot(&self) -> Vec<u8> {
        snapshot::write(self)
    }

    /// A scene file that starts with the world as it is now, and names no other file.
    ///
    /// Unlike a snapshot it can be edited, but ids and time count from 0 again and contact forces build up afresh.
    pub fn to_text(&self) -> String {
        write::scene(self)
    }

    /// As [`Scene::to_text`] for a world that was built on the scene `original`: what is still as that made it is written
    /// as its entries. The world is the same but for its ids. It is outside the compatibility promise.
    #[doc(hidden)]
    pub fn to_text_after(&self, original: &str) -> String {
        entries::text(self, original, Motion::Kept).unwrap_or_else(|| self.to_text())
    }

    /// The same, but what only time has changed starts over, so that the text of a running world is short as well. What
    /// was added or edited stays as it is now, and so does what is tied to that or would start inside it.
    #[doc(hidden)]
    pub fn to_text_restarting(&self, original: &str) -> String {
        entries::text(self, original, Motion::Undone).unwrap_or_else(|| self.to_text())
    }
}

/// Adds what the scene `text` holds to a world, whose materials and balls it may name. It reads no file.
///
/// Settings and materials that the text gives replace the world's, key by key. A refused text changes nothing.
pub fn add_to(world: &mut AnyWorld, text: &str) -> Result<()> {
    read::from_text(text, |keys, origin| read::addition(world, keys, origin, &mut Files::default()))
}
