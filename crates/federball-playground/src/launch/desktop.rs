//! Opens the desktop's window.

use std::path::Path;

use eframe::egui;

use super::{Error, rescue};
use crate::OPENING_SCENE;
use crate::platform::Platform;
use crate::protocol::Source;
use crate::ui::icons;

/// Opens the playground and returns when its window is closed. Call it once, on the main thread.
///
/// `scene` is a scene file, a snapshot or the name of a built-in scene. `None` opens a ball pit with jellies.
pub fn run(scene: Option<&Path>) -> Result<(), Error> {
    open(scene, false)
}

/// Like [`run`], with the GPU switched on. Where the GPU cannot take the scene, the window says why and uses the CPU.
pub fn run_on_gpu(scene: Option<&Path>) -> Result<(), Error> {
    open(scene, true)
}

fn open(scene: Option<&Path>, starts_on_gpu: bool) -> Result<(), Error> {
    let source = match scene {
        None => Source::BuiltIn(OPENING_SCENE.to_owned()),
        Some(path) => {
            federball_io::Scene::open(path)?;
            if path.is_file() { Source::File(path.to_owned()) } else { Source::BuiltIn(path.display().to_string()) }
        }
    };
    check_display()?;
    rescue::outlast_lost_devices(|window| {
        show(window.creator(Platform::default(), Ok(source.clone().into()), starts_on_gpu))
    })
}

fn show(creator: eframe::AppCreator<'_>) -> Result<(), Error> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("federball")
        .with_icon(icons::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([340.0, 480.0]);
    let wgpu_options = crate::gpu::configuration();
    let options = eframe::NativeOptions { viewport, wgpu_options, centered: true, ..Default::default() };
    eframe::run_native("Federball", options, creator).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay("the display does not answer".to_owned()),
        eframe::Error::Wgpu(cause) => Error::NoDisplay(format!("no graphics driver works ({cause})")),
        other => Error::Window(other.to_string()),
    })
}

fn check_display() -> Result<(), Error> {
    let uses_x11 = cfg!(all(unix, not(target_vendor = "apple")));
    if uses_x11 && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(Error::NoDisplay("DISPLAY is not set".to_owned()));
    }
    Ok(())
}
