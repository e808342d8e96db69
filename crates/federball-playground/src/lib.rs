//! Federball's playground: one program for a desktop window and a web page.
//!
//! On the desktop, [`run`] opens it. `cargo xtask playground` builds the browser version.

// Each module uses only those that come before it in this order:
// words, protocol, link, gpu, render, sim, platform, client, ui, helper, keeper, app, launch.
mod app;
mod client;
mod gpu;
mod helper;
mod keeper;
mod launch;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only a browser follows links"))]
mod link;
mod platform;
mod protocol;
mod render;
mod sim;
mod ui;
mod words;

#[cfg(not(target_arch = "wasm32"))]
pub use launch::{Error, run, run_on_gpu};

const IS_BROWSER: bool = cfg!(target_arch = "wasm32");
const OPENING_SCENE: &str = "jellies";
