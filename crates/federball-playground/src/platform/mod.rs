//! What differs between the desktop and the browser, behind the same names.

#[cfg(target_arch = "wasm32")]
pub mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(target_arch = "wasm32")]
pub use browser::{Platform, Worker};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Platform, Worker};

use crate::protocol::Opening;

/// A scene that came from outside the window, or the reason why it cannot be read.
pub type Arrival = Result<Opening, String>;

/// The simulation ran out of memory or hit a bug, and its world is gone.
pub struct Crashed;
