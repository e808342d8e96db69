//! From one simulation to another, by way of the interface.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Knob, SceneInfo};

/// A scene that has been read, so that opening it takes a bounded time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedScene {
    pub info: SceneInfo,
    pub snapshot: ByteBuf,
    /// Whether its cap on substeps is the playground's and not its own.
    pub has_live_cap: bool,
}

/// The present moment, on its way from the CPU's simulation to the GPU's or back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    pub start: PackedScene,
    /// A snapshot of each lane.
    pub lanes: Vec<ByteBuf>,
    pub run: u32,
    pub is_edited: bool,
    pub textbook_substeps: u32,
    pub knobs: Vec<Knob>,
}
