//! The engine for JavaScript. The comments on exported items become those of the package's TypeScript types.
//!
//! Whatever is added to a world goes through the scene reader, so its keys, checks and messages are those of a file.

mod arguments;
mod balls;
mod changes;
mod definitions;
mod grabs;
mod hinges;
mod measures;
mod obstacles;
mod picture;
mod queries;
mod readings;
mod settings;
mod sources;
mod springs;
mod world;

use wasm_bindgen::prelude::*;

pub use picture::{Picture, Stroke};
pub use world::{World, built_in_scene, built_in_scenes};

/// An error is thrown as a JavaScript `Error`.
type Result<T> = std::result::Result<T, JsError>;

#[wasm_bindgen(typescript_custom_section)]
const TYPE_IMPORTS: &str = r#"
import type {
  Attractor, Ball, BallArrays, BallChanges, BallHinge, Balloon, Box, Cloth, Clump, Emitter, Fill, Fluid, Jelly, Material,
  MaterialPair, Motion, Motor, ObstacleChanges, ObstacleKeys, Obstacles, Periodic, QueryFilter, Rope, Scene, Settings, Spin, Spring, SpringChanges,
  Vector, View,
} from "../definitions.js";
import type {
  BallState, BodyState, Contact, ContactArrays, Energy, Fields, Flow, Hit, Load, Packing, Pose, SettingsState,
  SpringState, StepReport,
  Parties, WorldEvent,
} from "../readings.js";
"#;
