//! Scene files, tables, meshes, snapshots and exports for the Federball physics engine.
//!
//! A [`Scene`] is a world with a title and a way to look at it. It is read from TOML text or from a snapshot, and can
//! be written as either.
//!
//! ```
//! use federball_io::Scene;
//!
//! let mut scene = Scene::parse("[[ball]]\nposition = [0, 10]\nradius = 0.1")?;
//! scene.world.step(1.0 / 60.0)?;
//! assert!(scene.world.positions()[0][1] < 10.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `built-in` (default) | the gallery of scenes |
//! | `files` (default) | scenes and snapshots on disk, and the tables, meshes and outlines that scenes name |
//! | `export` | CSV, extended XYZ, VTK and time series |
//! | `pictures` | PNG, SVG, GIF and MP4 |
//! | `schema` | the JSON Schema of scene files |

#[cfg(feature = "files")]
mod atomic;
#[cfg(feature = "built-in")]
mod built_in;
#[cfg(feature = "files")]
mod destination;
mod error;
#[cfg(feature = "export")]
mod export;
mod geometry;
mod grammar;
#[cfg(feature = "files")]
mod import;
pub mod limits;
mod read;
mod scene;
mod snapshot;
mod text;
#[doc(hidden)]
pub mod tree;
mod write;

#[cfg(feature = "built-in")]
pub use built_in::{BuiltInScene, built_in_scenes};
#[cfg(feature = "files")]
#[doc(hidden)]
pub use destination::Destination;
pub use error::{Error, Result};
#[cfg(feature = "export")]
pub use export::Export;
#[cfg(feature = "schema")]
pub use grammar::json_schema;
#[cfg(feature = "files")]
pub use import::svg_rings;
#[cfg(feature = "files")]
pub use scene::add_to_in;
pub use scene::{Scene, add_to};
pub use snapshot::SNAPSHOT_EXTENSION;
