//! The built-in scenes as cards.

use std::collections::HashMap;

use eframe::egui::{self, Align2, Color32, Rect, Sense, TextureHandle, Ui, vec2};

use super::theme;
use super::widgets::{self, plate, wrapped};
use crate::protocol::THUMBNAIL_SIZE;

const GAP: f32 = 12.0;

struct Card {
    name: &'static str,
    title: String,
    description: String,
}

pub struct Gallery {
    cards: Vec<Card>,
    /// Each picture, and whether its scene is 3D.
    thumbnails: HashMap<String, (TextureHandle, bool)>,
    /// The first card on the screen that has no picture yet.
    pub wanted: Option<&'static str>,
}

impl Gallery {
    pub fn new(first: &str) -> Self {
        let card = |scene: &federball_io::BuiltInScene| Card {
            name: scene.name,
            title: scene.title().to_string(),
            description: scene.description().to_string(),
        };
        let mut cards: Vec<Card> = federball_io::built_in_scenes().iter().map(card).collect();
        cards.sort_by_key(|card| !card.name.starts_with(first));
        Self { cards, thumbnails: HashMap::new(), wanted: None }
    }

    pub fn add_thumbnail(&mut self, context: &egui::Context, name: String, is_3d: bool, rgba: &[u8]) {
        let image = egui::ColorImage::from_rgba_unmultiplied(THUMBNAIL_SIZE.map(|side| side as usize), rgba);
        let texture = context.load_texture(&name, image, egui::TextureOptions::LINEAR);
        self.thumbnails.insert(name, (texture, is_3d));
    }

    /// Returns the name of the scene that was chosen.
    pub fn show(&mut self, ui: &mut Ui, current: Option<&str>) -> Option<&'static str> {
        let room = ui.available_width() - 8.0;
        let columns = ((room + GAP) / 220.0).floor().max(2.0);
        let width = ((room + GAP) / columns - GAP).floor();
        let (mut chosen, mut wanted) = (None, None);
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        for row in self.cards.chunks(columns as usize) {
            let texts: Vec<_> = row.iter().map(|card| ui.painter().layout_job(card.text(width - 20.0))).collect();
            let picture_size = vec2(width, width * THUMBNAIL_SIZE[1] as f32 / THUMBNAIL_SIZE[0] as f32).floor();
            let height = picture_size.y + texts.iter().map(|text| text.size().y).fold(0.0, f32::max) + 18.0;
            ui.horizontal(|ui| {
                for (card, text) in row.iter().zip(texts) {
                    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
                    let is_lit = response.hovered() || response.has_focus();
                    ui.painter().rect_filled(rect, 10, if is_lit { theme::HOVERED } else { theme::RAISED });
                    let picture = Rect::from_min_size(rect.min, picture_size);
                    if !self.show_thumbnail(ui, card.name, picture.shrink(4.0)) && ui.is_rect_visible(picture) {
                        wanted = wanted.or(Some(card.name));
                    }
                    ui.painter().galley(picture.left_bottom() + vec2(10.0, 6.0), text, theme::TEXT);
                    if current == Some(card.name) {
                        ui.painter().rect_stroke(rect, 10, (2.0, theme::ACCENT), egui::StrokeKind::Inside);
                    }
                    widgets::mark(ui, card.name, rect.intersect(ui.clip_rect()));
                    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        chosen = Some(card.name);
                    }
                }
            });
        }
        self.wanted = wanted;
        chosen
    }

    /// Returns whether the picture has been drawn yet.
    fn show_thumbnail(&self, ui: &Ui, name: &str, rect: Rect) -> bool {
        ui.painter().rect_filled(rect, 7, theme::NIGHT);
        let Some((texture, is_3d)) = self.thumbnails.get(name) else { return false };
        egui::Image::new(texture).corner_radius(7).paint_at(ui, rect);
        if *is_3d {
            plate(
                ui.painter(),
                rect.right_top() + vec2(-5.0, 5.0),
                Align2::RIGHT_TOP,
                wrapped("3D", 11.0, theme::ACCENT, 40.0),
            );
        }
        true
    }

    #[cfg(target_arch = "wasm32")]
    pub fn names(&self) -> Vec<&'static str> {
        self.cards.iter().map(|card| card.name).collect()
    }
}

impl Card {
    fn text(&self, width: f32) -> egui::text::LayoutJob {
        let mut job = wrapped(format!("{}\n", self.title), 15.5, Color32::WHITE, width);
        job.append(&self.description, 0.0, egui::TextFormat::simple(egui::FontId::proportional(12.5), theme::MUTED));
        job
    }
}
