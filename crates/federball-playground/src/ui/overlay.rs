//! What is written over the picture: figures, the colour scale, hints and notices.

use eframe::egui::{self, Align2, Color32, FontId, Painter, Rect, TextFormat, Ui, pos2, vec2};
use federball_draw::ColorBy;
use web_time::Instant;

use super::action::{Action, Facts};
use super::notices::Notices;
use super::widgets::{IconButton, mark, plate, wrapped};
use super::{icons, theme};
use crate::protocol::{LaneStatus, Look, Playback};
use crate::words::{count, number};

const MARGIN: f32 = 8.0;
const DESCRIPTION_SECONDS: f32 = 12.0;
/// From this width on, the figures stand in one line with the colour scale beside them.
const WIDE_PANE: f32 = 760.0;
/// Below this height, a pane gets only the figures that matter most, in one line.
const LOW_PANE: f32 = 400.0;
const LEGEND_SIZE: egui::Vec2 = vec2(164.0, 36.0);

/// The room that the figures take at the top of a pane of this size.
pub(super) fn header_height(pane: egui::Vec2) -> f32 {
    f32::min(if pane.x >= WIDE_PANE || pane.y < LOW_PANE { 36.0 } else { 60.0 }, 0.25 * pane.y)
}

pub struct Overlay {
    opened_at: Instant,
}

impl Overlay {
    /// For a scene that has just been opened.
    pub fn new() -> Self {
        Self { opened_at: Instant::now() }
    }

    /// Where there is no room for a caption, the description lies over the picture for a while.
    pub fn show_description(&self, ui: &Ui, facts: Facts) {
        let description = facts.scene.map_or("", |scene| &scene.description);
        let is_due = self.opened_at.elapsed().as_secs_f32() < DESCRIPTION_SECONDS && !facts.status.is_comparing();
        if is_due && !description.is_empty() {
            let text = wrapped(description, 13.0, theme::TEXT, text_width(ui));
            plate(ui.painter(), ui.max_rect().shrink(MARGIN).center_bottom(), Align2::CENTER_BOTTOM, text);
            ui.ctx().request_repaint_after_secs(1.0);
        }
    }
}

/// Returns where the figures at the top end.
pub fn show_figures(ui: &Ui, facts: Facts, panes: &[Rect], look: Look, playback: Playback) -> f32 {
    let area = ui.max_rect().shrink(MARGIN);
    let color_by = ColorBy::ALL[look.color_by];
    let mut top = area.top();
    for (index, (lane, whole_pane)) in facts.status.lanes.iter().zip(panes).enumerate() {
        let painter = ui.painter_at(*whole_pane);
        let pane = whole_pane.shrink(MARGIN);
        let shortfall = facts.pace.shortfall().filter(|_| !playback.is_paused);
        let figures = match whole_pane.size() {
            size if size.y < LOW_PANE => brief_figures(facts, lane, shortfall),
            size => figures(facts, lane, shortfall, if size.x >= WIDE_PANE { " · " } else { "\n" }),
        };
        let figures = plate(&painter, pane.left_top(), Align2::LEFT_TOP, figures);
        mark(ui, &format!("Figures {index}"), figures);
        let mut below = figures.bottom();
        if color_by != ColorBy::Ball {
            let corner = match figures.width() + LEGEND_SIZE.x < pane.width() {
                true => pane.right_top() - vec2(LEGEND_SIZE.x, 0.0),
                false => pos2(pane.left(), below + 6.0),
            };
            below = below.max(legend(&painter, corner, color_by, lane.color_max).bottom());
        }
        if pane.top() <= area.top() + 1.0 {
            top = top.max(below);
        }
        if let Some(failure) = lane.failure.as_deref().or(lane.is_exploding.then_some("Blowing up, in slow motion…"))
        {
            let text = wrapped(failure, 15.0, theme::ERROR, (pane.width() - 40.0).min(360.0));
            plate(&painter, pane.center_bottom(), Align2::CENTER_BOTTOM, text);
        }
    }
    top
}

pub fn show_notices(ui: &Ui, notices: &Notices, mut top: f32) {
    for notice in notices.current() {
        let text = wrapped(&notice.text, 14.0, notice.color, text_width(ui));
        top = plate(ui.painter(), pos2(ui.max_rect().center().x, top + 6.0), Align2::CENTER_TOP, text).bottom();
    }
}

pub fn show_drop_target(ui: &Ui) {
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::SELECTED.gamma_multiply(0.4));
        let text = wrapped("Drop to open", 22.0, theme::TEXT, text_width(ui));
        plate(ui.painter(), ui.max_rect().center(), Align2::CENTER_CENTER, text);
    }
}

pub fn frame_button(ui: &Ui) -> Option<Action> {
    let corner = ui.max_rect().shrink(MARGIN).right_bottom();
    let area = egui::Area::new(egui::Id::unique("frame")).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner);
    let button = IconButton::new(icons::FRAME, "Frame", "Show the whole scene (F)");
    let frame = egui::Frame::new().fill(theme::PANEL).corner_radius(8);
    let response = area.show(ui.ctx(), |ui| frame.show(ui, |ui| ui.add(button)).inner).inner;
    response.clicked().then_some(Action::ShowWholeScene)
}

fn text_width(ui: &Ui) -> f32 {
    (ui.max_rect().width() - 2.0 * MARGIN - 20.0).min(560.0)
}

fn brief_figures(facts: Facts, lane: &LaneStatus, shortfall: Option<f32>) -> egui::text::LayoutJob {
    let (name, color) = match lane.is_textbook {
        true => ("Textbook".to_owned(), theme::WARNING),
        false if facts.status.is_comparing() => ("Robust".to_owned(), theme::GOOD),
        false if facts.uses_gpu => (format!("GPU · {}", count(lane.balls, "ball")), theme::TEXT),
        false => (count(lane.balls, "ball"), theme::TEXT),
    };
    let mut job = wrapped(name, 12.0, color, f32::INFINITY);
    let mut add = |text: &str, color| job.append(text, 0.0, TextFormat::simple(FontId::proportional(12.0), color));
    add(&format!(" · overlap {}%", percent(lane.overlap)), theme::MUTED);
    if lane.is_capped {
        add(" · capped", theme::WARNING);
    }
    if let Some(share) = shortfall {
        add(&format!(" · {}% speed", percent(share)), theme::WARNING);
    }
    job
}

fn figures(facts: Facts, lane: &LaneStatus, shortfall: Option<f32>, gap: &str) -> egui::text::LayoutJob {
    let mut job = egui::text::LayoutJob::default();
    let mut add =
        |text: &str, size, color| job.append(text, 0.0, TextFormat::simple(FontId::proportional(size), color));
    if lane.is_textbook {
        add("Textbook method\n", 16.0, theme::WARNING);
    } else if facts.status.is_comparing() {
        add("Robust method\n", 16.0, theme::GOOD);
    }
    if facts.uses_gpu {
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
        &format!("{gap}step {:.1} ms · frame {:.0} ms", 1e3 * lane.step_seconds, 1e3 * facts.pace.frame_seconds),
        12.0,
        theme::MUTED,
    );
    if let Some(share) = shortfall {
        add(&format!("\nToo heavy: slowed to {}% speed", percent(share)), 12.0, theme::WARNING);
    }
    job
}

fn percent(share: f32) -> String {
    let percent = 100.0 * f64::from(share);
    if percent >= 9.95 { format!("{percent:.0}") } else { format!("{percent:.1}") }
}

fn legend(painter: &Painter, corner: egui::Pos2, color_by: ColorBy, color_max: f32) -> Rect {
    const STEPS: u8 = 32;
    let rect = Rect::from_min_size(corner, LEGEND_SIZE);
    painter.rect_filled(rect, 8, theme::PANEL.gamma_multiply(0.88));
    let bar = Rect::from_min_size(corner + vec2(10.0, 8.0), vec2(LEGEND_SIZE.x - 20.0, 7.0));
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
