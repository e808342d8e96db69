//! What differs between the desktop and the browser, behind the same names.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod rescue;

#[cfg(target_arch = "wasm32")]
pub use browser::{Platform, Worker};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{Error, Platform, Worker, run, run_on_gpu};

use crate::protocol::Source;

pub const IS_BROWSER: bool = cfg!(target_arch = "wasm32");

/// A scene that came from outside the window, or the reason why it cannot be read.
pub type Arrival = Result<Source, String>;
