//! Federball's playground: one program for a desktop window and a web page.
//!
//! On the desktop, [`run`] opens it. `cargo xtask playground` builds the browser version.

mod app;
mod client;
mod gpu;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a browser follows links"))]
mod link;
mod platform;
mod protocol;
mod render;
mod sim;
mod ui;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use platform::{Error, run, run_on_gpu};
