//! What the user should know just now.

use eframe::egui::Color32;
use web_time::Instant;

use super::theme;

pub struct Notice {
    pub text: String,
    pub color: Color32,
    posted: Instant,
}

impl Notice {
    pub fn new(text: impl Into<String>, color: Color32) -> Self {
        Self { text: text.into(), color, posted: Instant::now() }
    }

    fn is_fresh(&self) -> bool {
        self.posted.elapsed().as_secs_f32() < if self.color == theme::ERROR { 15.0 } else { 6.0 }
    }
}

#[derive(Default)]
pub struct Notices {
    /// That the graphics were lost. It stands apart, since the simulation may have more to say about it.
    pub loss: Option<Notice>,
    pub latest: Option<Notice>,
    /// What the picture is waiting for, renewed in every frame.
    pub wait: Option<Notice>,
}

impl Notices {
    pub fn post(&mut self, text: impl Into<String>, color: Color32) {
        self.latest = Some(Notice::new(text, color));
    }

    pub fn current(&self) -> impl Iterator<Item = &Notice> {
        [&self.loss, &self.latest, &self.wait].into_iter().flatten().filter(|notice| notice.is_fresh())
    }
}
