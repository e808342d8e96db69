//! Federball's playground: one program for a desktop window and a web page.
//!
//! On the desktop, [`run`] opens it. `cargo xtask playground` builds the browser version.

mod app;
mod client;
mod link;
mod platform;
mod protocol;
mod render;
mod sim;
mod ui;

#[cfg(not(target_arch = "wasm32"))]
pub use platform::{Error, run};
