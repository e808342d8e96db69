//! What is written over the picture: figures, the colour scale, hints and notices.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Rect, TextFormat, Ui, pos2, vec2};
use federball_draw::ColorBy;

use super::icons;
use super::theme;
use super::widgets::{IconButton, count, number, plate, wrapped};
use crate::app::App;
use crate::protocol::LaneStatus;

const MARGIN: f32 = 8.0;
const DESCRIPTION_SECONDS: f32 = 12.0;
/// From this width on, the figures stand in one line with the colour scale beside them.
const WIDE_PANE: f32 = 760.0;
const LEGEND_SIZE: egui::Vec2 = vec2(180.0, 38.0);

/// The room that the figures take at the top of a pane of this size.
pub(super) fn header_height(pane: egui::Vec2) -> f32 {
    f32::min(if pane.x >= WIDE_PANE { 36.0 } else { 60.0 }, 0.15 * pane.y)
}

impl App {
    pub(super) fn show_overlay(&mut self, ui: &mut Ui, is_compact: bool) {
        let area = ui.max_rect().shrink(MARGIN);
        let color_by = ColorBy::ALL[self.look.color_by];
        let mut top = area.top();
        for (lane, pane) in self.status.lanes.iter().zip(&self.stage.panes) {
            let (is_wide, painter, pane) = (pane.width() >= WIDE_PANE, ui.painter_at(*pane), pane.shrink(MARGIN));
            let shortfall = self.pace.shortfall().filter(|_| !self.playback.is_paused);
            let figures = self.figures(lane, shortfall, if is_wide { " · " } else { "\n" });
            let mut below = plate(&painter, pane.left_top(), Align2::LEFT_TOP, figures).bottom();
            if color_by != ColorBy::Ball {
                let corner = match pane.width() > 400.0 {
                    true => pane.right_top() - vec2(LEGEND_SIZE.x, 0.0),
                    false => pos2(pane.left(), below + 6.0),
                };
                below = below.max(legend(&painter, corner, color_by, lane.color_max).bottom());
            }
            if pane.top() <= area.top() + 1.0 {
                top = top.max(below);
            }
            if let Some(failure) =
                lane.failure.as_deref().or(lane.is_exploding.then_some("Blowing up, in slow motion…"))
            {
                let text = wrapped(failure, 15.0, theme::ERROR, (pane.width() - 40.0).min(360.0));
                plate(&painter, pane.center_bottom(), Align2::CENTER_BOTTOM, text);
            }
        }

        let width = (area.width() - 20.0).min(560.0);
        for (text, color) in self.messages() {
            let at = pos2(area.center().x, top + 6.0);
            top = plate(ui.painter(), at, Align2::CENTER_TOP, wrapped(text, 14.0, color, width)).bottom();
        }
        let is_untouched = !self.is_comparing() && self.stage.camera.is_none() && !self.stage.is_using_tool();
        if is_compact && is_untouched && self.opened_at.elapsed().as_secs_f32() < DESCRIPTION_SECONDS {
            let description = self.scene.as_ref().map_or("", |scene| &scene.description);
            if !description.is_empty() {
                let text = wrapped(description, 13.0, theme::TEXT, width);
                plate(ui.painter(), area.center_bottom(), Align2::CENTER_BOTTOM, text);
                ui.ctx().request_repaint_after_secs(1.0);
            }
        }
        if self.stage.camera.is_some() {
            self.show_frame_button(ui, area);
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::SELECTED.gamma_multiply(0.4));
            plate(
                ui.painter(),
                area.center(),
                Align2::CENTER_CENTER,
                wrapped("Drop to open", 22.0, theme::TEXT, width),
            );
        }
    }

    /// What the user should know just now.
    pub fn messages(&self) -> Vec<(String, Color32)> {
        let wait = if self.client.is_gpu_starting() && !self.playback.is_paused {
            Some(("Starting the GPU…".to_owned(), theme::TEXT))
        } else {
            self.client.busy_seconds().map(|seconds| {
                let advice = "Wait, or open another scene.";
                (format!("This scene is very heavy: {seconds:.0} s without a new picture. {advice}"), theme::WARNING)
            })
        };
        let notices = self.loss_notice.iter().chain(&self.notice).filter(|notice| notice.is_fresh());
        notices.map(|notice| (notice.text.clone(), notice.color)).chain(wait).collect()
    }

    fn figures(&self, lane: &LaneStatus, shortfall: Option<f32>, gap: &str) -> egui::text::LayoutJob {
        let mut job = egui::text::LayoutJob::default();
        let mut add =
            |text: &str, size, color| job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), color));
        if lane.is_textbook {
            add("Textbook method\n", 16.0, theme::WARNING);
        } else if self.is_comparing() {
            add("Robust method\n", 16.0, theme::GOOD);
        }
        if self.client.uses_gpu() {
            add("GPU · ", 12.0, theme::GOOD);
        }
        add(&count(lane.balls, "ball"), 12.0, theme::TEXT);
        if lane.springs > 0 {
            add(&format!(" · {}", count(lane.springs, "spring")), 12.0, theme::TEXT);
        }
        let (color, cap) = if lane.is_capped { (theme::WARNING, " (capped)") } else { (theme::MUTED, "") };
        add(
            &format!("{gap}{}{cap} · overlap {}%", count(lane.substeps as usize, "substep"), percent(lane.overlap)),
            12.0,
            color,
        );
        add(
            &format!("{gap}step {:.1} ms · frame {:.0} ms", 1e3 * lane.step_seconds, 1e3 * self.pace.frame_seconds),
            12.0,
            theme::MUTED,
        );
        if let Some(share) = shortfall {
            add(&format!("\nToo heavy: slowed to {}% speed", percent(share)), 12.0, theme::WARNING);
        }
        job
    }

    fn show_frame_button(&mut self, ui: &Ui, area: Rect) {
        let corner =
            egui::Area::new(egui::Id::unique("frame")).pivot(Align2::RIGHT_BOTTOM).fixed_pos(area.right_bottom());
        corner.show(ui.ctx(), |ui| {
            egui::Frame::new().fill(theme::PANEL).corner_radius(8).show(ui, |ui| {
                if ui.add(IconButton::new(icons::FRAME, "Frame", "Show the whole scene (F)")).clicked() {
                    self.stage.camera = None;
                }
            });
        });
    }
}

fn percent(share: f32) -> String {
    let percent = 100.0 * f64::from(share);
    if percent >= 9.95 { format!("{percent:.0}") } else { format!("{percent:.1}") }
}

fn legend(painter: &Painter, corner: egui::Pos2, color_by: ColorBy, color_max: f32) -> Rect {
    const STEPS: u8 = 32;
    let rect = Rect::from_min_size(corner, LEGEND_SIZE);
    painter.rect_filled(rect, 8, theme::PANEL.gamma_multiply(0.88));
    let bar = Rect::from_min_size(corner + vec2(10.0, 8.0), vec2(160.0, 7.0));
    let lowest = if color_by == ColorBy::Strain { -1.0 } else { 0.0 };
    let mut mesh = egui::Mesh::default();
    for step in 0..STEPS {
        let [left, right] = [step, step + 1].map(|edge| f32::from(edge) / f32::from(STEPS));
        let [red, green, blue, _] = color_by.ramp(egui::lerp(lowest..=1.0, left.midpoint(right)));
        let piece = Rect::from_min_max(bar.lerp_inside([left, 0.0]), bar.lerp_inside([right, 1.0]));
        mesh.add_colored_rect(piece, Color32::from_rgb(red, green, blue));
    }
    painter.add(mesh);
    let [low, high] = [lowest * color_max, color_max].map(|value| number(value.into()));
    for (text, anchor) in
        [(low, Align2::LEFT_TOP), (color_by.to_string(), Align2::CENTER_TOP), (high, Align2::RIGHT_TOP)]
    {
        let at = pos2(anchor.pos_in_rect(&bar).x, bar.bottom() + 3.0);
        painter.text(at, anchor, text, FontId::proportional(12.0), theme::TEXT);
    }
    rect
}
