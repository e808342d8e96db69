//! Where the playground starts: in a window, or on a page.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod rescue;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{run, run_on_gpu};

/// Why the playground did not open.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scene cannot be read. No window was opened.
    #[error(transparent)]
    Scene(#[from] federball_io::Error),
    /// There is no display, or nothing to draw on it with.
    #[error("no display to open the playground on: {0}")]
    NoDisplay(String),
    /// The window failed for another reason.
    #[error("the playground's window failed: {0}")]
    Window(String),
}
