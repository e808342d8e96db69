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

/// The present moment, on its way from the CPU's simulation to the GPU's, back, or to the browser's storage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handover {
    pub start: PackedScene,
    /// A snapshot of each lane.
    pub lanes: Vec<ByteBuf>,
    pub run: u32,
    pub edits: Edits,
    /// The last number that was given to a run or an edit.
    pub serial: u32,
}

/// What the user has done to a scene. Its numbers are never given twice, and are 0 for the scene as it was written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Edits {
    /// The number of the last edit.
    pub revision: u32,
    /// The number of the last edit that did more than push balls around.
    pub design: u32,
    /// Whether a tool has added, changed or removed a thing.
    pub is_built: bool,
    /// The world's own method, which it has again after a comparison.
    pub is_textbook: bool,
    pub textbook_substeps: u32,
    /// What has been set, in order. It outlasts a reset.
    pub knobs: Vec<Knob>,
    pub recipes: Vec<Recipe>,
}

/// How a tool made a body, so that scene text can say the same and need not list its balls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// Its id in the only world, or in the robust one of two.
    pub body: u32,
    pub outline: Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outline {
    Jelly { min: [f32; 3], max: [f32; 3], spacing: f32 },
    Balloon { center: [f32; 3], radius: f32 },
    Rope { from: [f32; 3], to: [f32; 3], spacing: f32 },
}
