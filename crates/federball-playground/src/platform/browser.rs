//! The browser: a web worker for each simulation, files and the address. Its other half is `web/page.js`.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::Path;

use eframe::egui;
use wasm_bindgen::prelude::*;

use super::{Arrival, Crashed};
use crate::protocol::{Report, Request};
use crate::sim::Simulation;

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
    fn keep(this: &Host, record: Option<&[u8]>);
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
    context: Option<egui::Context>,
    arrivals: VecDeque<Arrival>,
}

thread_local!(static PAGE: RefCell<Page> = RefCell::default());

/// Asks for a frame.
#[wasm_bindgen]
pub fn wake() {
    if let Some(context) = context() {
        context.request_repaint();
    }
}

/// That of the present canvas.
pub fn context() -> Option<egui::Context> {
    PAGE.with_borrow(|page| page.context.clone())
}

/// Hands a scene to the next frame.
pub fn arrive(arrival: Arrival) {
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
    pub fn new(host: Host) -> Self {
        Self { host }
    }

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

    /// Stores the work on this page, or forgets it.
    pub fn keep(&self, record: Option<&[u8]>) {
        self.host.keep(record);
    }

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
