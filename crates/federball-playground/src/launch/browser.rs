//! What `web/page.js` calls.

use eframe::egui;
use wasm_bindgen::prelude::*;

use super::window::Window;
use crate::app::App;
use crate::platform::browser::{Host, arrive, context, wake};
use crate::platform::{Arrival, Platform};
use crate::protocol::Source;
use crate::ui::theme;
use crate::ui::widgets::Landmarks;
use crate::{OPENING_SCENE, gpu, keeper, link};

/// A file has to fit in memory several times over on its way to the simulation.
const MAX_FILE_MEGABYTES: f64 = 256.0;

thread_local! {
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
    static WINDOW: Window = Window::default();
}

/// Starts the playground on what was `kept` for the page or else on the address's fragment, or moves it to another canvas.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    host: Host,
    fragment: String,
    kept: Option<Vec<u8>>,
) -> Result<(), JsValue> {
    eframe::WebLogger::init(log::LevelFilter::Error).ok();
    let options = eframe::WebOptions { wgpu_options: gpu::configuration(), ..Default::default() };
    let creator = WINDOW.with(|window| window.creator(Platform::new(host), scene_at(&fragment, kept), false));
    RUNNER.with(Clone::clone).start(canvas, options, creator).await
}

/// Follows a change of the address.
#[wasm_bindgen(js_name = openAddress)]
pub fn open_address(fragment: &str, kept: Option<Vec<u8>>) {
    arrive(scene_at(fragment, kept));
}

/// Opens a scene file or a snapshot.
#[wasm_bindgen(js_name = openFile)]
pub async fn open_file(file: web_sys::Blob) {
    if file.size() > MAX_FILE_MEGABYTES * 1e6 {
        return arrive(Err(format!("This file is larger than the browser's limit of {MAX_FILE_MEGABYTES} MB.")));
    }
    let content = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
    let source = content.map(|buffer| Source::Bytes(js_sys::Uint8Array::new(&buffer).to_vec()).into());
    arrive(source.map_err(|_| "The browser cannot read this file.".to_owned()));
}

/// Shows a warning of the page's.
#[wasm_bindgen]
pub fn warn(text: &str) {
    WINDOW.with(|window| window.with_app(|app| app.interface.notices.post(text, theme::WARNING)));
    wake();
}

/// What the canvas shows and where its controls are, as JSON, for tests.
#[wasm_bindgen]
pub fn status() -> String {
    let described = context().and_then(|context| WINDOW.with(|window| window.with_app(|app| describe(app, &context))));
    described.unwrap_or_default().to_string()
}

fn describe(app: &App, context: &egui::Context) -> serde_json::Value {
    let landmarks: Landmarks = context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
    let corners = |(name, rect): (String, egui::Rect)| (name, [rect.min.x, rect.min.y, rect.max.x, rect.max.y].into());
    serde_json::json!({
        "frame": context.cumulative_frame_nr(),
        "graphics": app.renderer.interface(),
        "usesGpu": app.client.uses_gpu(),
        "controls": landmarks.0.into_iter().map(corners).collect::<serde_json::Map<_, _>>(),
        "gallery": app.interface.gallery.names(),
        "scene": app.scene,
        "status": app.status,
        "isSettled": app.client.is_settled(),
        "isIdle": app.client.is_idle(),
        "isPaused": app.interface.playback.is_paused,
        "isKept": app.is_work_kept(),
        "look": app.interface.look,
        "text": app.interface.inspector.editor.text,
        "problem": app.interface.inspector.editor.problem,
        "messages": app.interface.notices.current().map(|notice| &notice.text).collect::<Vec<_>>(),
        "camera": app.interface.stage.camera.map(|camera| [camera.height, camera.yaw]),
    })
}

fn scene_at(fragment: &str, kept: Option<Vec<u8>>) -> Arrival {
    if let Some(opening) = kept.and_then(|record| keeper::reopen(&record)) {
        return Ok(opening);
    }
    match fragment {
        "" => Ok(Source::BuiltIn(OPENING_SCENE.to_owned()).into()),
        _ => link::read(fragment).map_err(|error| error.to_string()),
    }
}
