//! The browser: a canvas, a web worker for each simulation, and links. Its other half is `web/page.js`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;

use eframe::egui;
use wasm_bindgen::prelude::*;

use super::Arrival;
use crate::app::{App, OPENING_SCENE};
use crate::client::Crashed;
use crate::protocol::{Report, Request, Source};
use crate::sim::Simulation;
use crate::ui::widgets::Landmarks;
use crate::window::Window;
use crate::{gpu, link};

/// A file has to fit in memory several times over on its way to the simulation.
const MAX_FILE_MEGABYTES: f64 = 256.0;

#[wasm_bindgen]
extern "C" {
    pub type Host;
    #[wasm_bindgen(method)]
    fn spawn(this: &Host) -> Channel;
    #[wasm_bindgen(method, js_name = chooseFile)]
    fn choose_file(this: &Host);
    #[wasm_bindgen(method)]
    fn download(this: &Host, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = setFragment)]
    fn set_fragment(this: &Host, fragment: &str) -> String;
    #[wasm_bindgen(method, js_name = setTitle)]
    fn set_title(this: &Host, title: &str);
    #[wasm_bindgen(method)]
    fn restart(this: &Host);

    type Channel;
    #[wasm_bindgen(method)]
    fn send(this: &Channel, request: &[u8]);
    #[wasm_bindgen(method)]
    fn receive(this: &Channel) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = hasFailed)]
    fn has_failed(this: &Channel) -> bool;
    #[wasm_bindgen(method)]
    fn close(this: &Channel);
}

/// What the page's calls reach between frames.
#[derive(Default)]
struct Page {
    runner: Option<eframe::WebRunner>,
    context: Option<egui::Context>,
    window: Window,
    arrivals: VecDeque<Arrival>,
}

thread_local!(static PAGE: RefCell<Page> = RefCell::default());

/// Starts the playground on the scene in the address's fragment, or moves it to another canvas.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, host: Host, fragment: String) -> Result<(), JsValue> {
    eframe::WebLogger::init(log::LevelFilter::Error).ok();
    let (runner, window) = PAGE
        .with_borrow_mut(|page| (page.runner.get_or_insert_with(eframe::WebRunner::new).clone(), page.window.clone()));
    let options = eframe::WebOptions { wgpu_options: gpu::configuration(), ..Default::default() };
    runner.start(canvas, options, window.creator(Platform { host }, linked_scene(&fragment), false)).await
}

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    if let Some(context) = PAGE.with_borrow(|page| page.context.clone()) {
        context.request_repaint();
    }
}

/// Opens the scene in an address's fragment.
#[wasm_bindgen(js_name = openLink)]
pub fn open_link(fragment: &str) {
    arrive(linked_scene(fragment));
}

/// Opens a scene file or a snapshot.
#[wasm_bindgen(js_name = openFile)]
pub async fn open_file(file: web_sys::Blob) {
    if file.size() > MAX_FILE_MEGABYTES * 1e6 {
        return arrive(Err(format!("This file is larger than the browser's limit of {MAX_FILE_MEGABYTES} MB.")));
    }
    let content = wasm_bindgen_futures::JsFuture::from(file.array_buffer()).await;
    let source = content.map(|buffer| Source::Bytes(js_sys::Uint8Array::new(&buffer).to_vec()));
    arrive(source.map_err(|_| "The browser cannot read this file.".to_owned()));
}

/// What the canvas shows and where its controls are, as JSON, for tests.
#[wasm_bindgen]
pub fn status() -> String {
    let (context, window) = PAGE.with_borrow(|page| (page.context.clone(), page.window.clone()));
    context.and_then(|context| window.with_app(|app| describe(app, &context))).unwrap_or_default().to_string()
}

fn describe(app: &App, context: &egui::Context) -> serde_json::Value {
    let landmarks: Landmarks = context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default();
    let corners = |(name, rect): (String, egui::Rect)| (name, [rect.min.x, rect.min.y, rect.max.x, rect.max.y].into());
    serde_json::json!({
        "frame": context.cumulative_frame_nr(),
        "graphics": app.renderer.interface(),
        "usesGpu": app.client.uses_gpu(),
        "controls": landmarks.0.into_iter().map(corners).collect::<serde_json::Map<_, _>>(),
        "gallery": app.gallery.names(),
        "scene": app.scene,
        "status": app.status,
        "isSettled": app.client.is_settled(),
        "isIdle": app.client.is_idle(),
        "isPaused": app.playback.is_paused,
        "problem": app.editor.problem,
        "messages": app.messages().into_iter().map(|(text, _)| text).collect::<Vec<_>>(),
        "camera": app.stage.camera.map(|camera| [camera.height, camera.yaw]),
    })
}

fn linked_scene(fragment: &str) -> Arrival {
    match fragment {
        "" => Ok(Source::BuiltIn(OPENING_SCENE.to_owned())),
        _ => link::read(fragment).map_err(|error| error.to_string()),
    }
}

fn arrive(arrival: Arrival) {
    PAGE.with_borrow_mut(|page| page.arrivals.push_back(arrival));
    wake();
}

/// The simulation inside a web worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct WorkerSimulation(Simulation);

#[wasm_bindgen]
impl WorkerSimulation {
    /// A simulation with no scene yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers an encoded request with an encoded report.
    pub fn answer(&mut self, request: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&pollster::block_on(self.0.answer(postcard::from_bytes(request)?)))?)
    }
}

/// A simulation in its own web worker, which is stopped at once when this is dropped.
pub struct Worker(Channel);

impl Worker {
    pub fn send(&self, request: Request) {
        self.0.send(&postcard::to_allocvec(&request).expect("a request is plain data"));
    }

    pub fn receive(&self) -> Result<Option<Report>, Crashed> {
        if self.0.has_failed() {
            return Err(Crashed);
        }
        self.0.receive().map(|bytes| postcard::from_bytes(&bytes).map_err(|_| Crashed)).transpose()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.close();
    }
}

pub struct Platform {
    host: Host,
}

impl Platform {
    pub fn attach(&self, context: &egui::Context) {
        PAGE.with_borrow_mut(|page| page.context = Some(context.clone()));
    }

    /// Replaces the canvas and its device.
    pub fn reopen(&self) {
        self.host.restart();
    }

    /// Does `work` between frames, and then asks for one.
    pub fn run(&self, work: impl Future<Output = ()> + 'static) {
        wasm_bindgen_futures::spawn_local(async {
            work.await;
            wake();
        });
    }

    pub fn worker(&self) -> Worker {
        Worker(self.host.spawn())
    }

    /// A link that was followed, or a file that was chosen or dropped on the page.
    pub fn arrival(&mut self) -> Option<Arrival> {
        PAGE.with_borrow_mut(|page| page.arrivals.pop_front())
    }

    /// Returns whether a file may follow.
    pub fn choose_file(&mut self) -> bool {
        self.host.choose_file();
        true
    }

    /// A page cannot follow changes to a file.
    pub fn watch(&mut self, _path: Option<&Path>) {}

    pub fn set_title(&self, title: &str) {
        self.host.set_title(title);
    }

    pub fn download(&self, name: &str, bytes: &[u8]) {
        self.host.download(name, bytes);
    }

    /// Puts a fragment in the address bar and returns the whole address.
    pub fn set_fragment(&self, fragment: &str) -> String {
        self.host.set_fragment(fragment)
    }
}
