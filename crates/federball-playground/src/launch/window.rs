//! Lends the playground to eframe. The playground outlives its window, which is opened anew if the graphics are lost.

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui;

use crate::app::App;
use crate::platform::{Arrival, Platform};

#[derive(Clone, Default)]
pub struct Window(Rc<RefCell<Option<App>>>);

impl Window {
    /// Makes the playground on the `first` scene, or moves the one that there is into a new window.
    pub fn creator(&self, platform: Platform, first: Arrival, starts_on_gpu: bool) -> eframe::AppCreator<'static> {
        let window = self.clone();
        Box::new(move |creation| {
            let graphics = creation.wgpu_render_state.as_ref().ok_or("wgpu did not start")?;
            // The queue outlives the loss of its device: Chromium 156 freezes the page if it collects a queue before it
            // has answered that queue's last submission.
            #[cfg(target_arch = "wasm32")]
            std::mem::forget(graphics.queue.clone());
            match &mut *window.0.borrow_mut() {
                Some(app) => app.move_to(&creation.egui_ctx, graphics),
                none => {
                    let app = none.insert(App::new(&creation.egui_ctx, graphics, platform));
                    app.open(first);
                    if starts_on_gpu {
                        app.use_gpu(true);
                    }
                }
            }
            Ok(Box::new(window))
        })
    }

    /// `None` if there is no playground, or it is in the middle of a frame.
    pub fn with_app<T>(&self, action: impl FnOnce(&mut App) -> T) -> Option<T> {
        self.0.try_borrow_mut().ok()?.as_mut().map(action)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn close(&self) {
        self.0.take();
    }
}

impl eframe::App for Window {
    /// Also runs while the window is hidden, when `ui` does not and time therefore stands still.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let is_hidden = context.input(|input| input.viewport().visible()) == Some(false);
        self.with_app(|app| app.note_visibility(is_hidden));
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.with_app(|app| if app.lost_graphics().is_some() { app.platform.reopen() } else { app.frame(ui) });
    }
}
