//! A scene to open, and how to show it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Look;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    BuiltIn(String),
    /// A scene file or a snapshot on disk.
    #[cfg(not(target_arch = "wasm32"))]
    File(PathBuf),
    /// Scene text. It can read other files only where it has a `path`.
    Text {
        text: String,
        path: Option<PathBuf>,
    },
    /// The content of a scene file or a snapshot.
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Kept(Box<KeptWorld>),
}

/// A world as the browser keeps it between visits. Every release has to read it, so its fields never change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptWorld {
    pub snapshot: ByteBuf,
    /// The release that can read `handover`. Any other opens the snapshot, to which Reset then goes back.
    pub release: String,
    pub handover: ByteBuf,
}

/// How a scene is shown, as far as its text does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Setup {
    /// While the methods are compared, the substeps of the textbook's.
    pub compare: Option<u32>,
    pub look: Option<Look>,
    pub camera: Option<Viewpoint>,
    /// Of slow motion, in simulated seconds per second.
    pub speed: Option<f32>,
    pub is_paused: bool,
}

/// The fields of a `Camera` that the user moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    pub center: [f32; 3],
    pub height: f32,
    pub yaw: f32,
    pub pitch: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub source: Source,
    pub setup: Setup,
    /// Text for the editor that has not been run.
    pub draft: Option<String>,
}

impl From<Source> for Opening {
    fn from(source: Source) -> Self {
        Self { source, setup: Setup::default(), draft: None }
    }
}
