//! The interface's colours, type sizes and spacing.

use eframe::egui::{self, Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};

pub const NIGHT: Color32 = Color32::from_rgb(0x0e, 0x11, 0x20);
pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x1a, 0x2e);
pub const RAISED: Color32 = Color32::from_rgb(0x23, 0x2a, 0x47);
pub const HOVERED: Color32 = Color32::from_rgb(0x31, 0x3a, 0x60);
pub const SELECTED: Color32 = Color32::from_rgb(0x2b, 0x62, 0xc4);
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xc4, 0xff);
pub const TEXT: Color32 = Color32::from_rgb(0xe4, 0xe8, 0xf6);
pub const MUTED: Color32 = Color32::from_rgb(0xa3, 0xad, 0xcc);
pub const GOOD: Color32 = Color32::from_rgb(0x3d, 0xdb, 0xb0);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc8, 0x5e);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x85, 0x85);

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Heading, FontId::proportional(20.0)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.icon_width = 18.0;
        style.spacing.icon_width_inner = 10.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, NIGHT);
        (visuals.warn_fg_color, visuals.error_fg_color, visuals.weak_text_color) = (WARNING, ERROR, Some(MUTED));
        visuals.window_stroke = Stroke::new(1.0, HOVERED);
        visuals.menu_corner_radius = CornerRadius::same(8);
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        for (state, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, HOVERED),
            (&mut widgets.active, SELECTED),
            (&mut widgets.open, HOVERED),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
            state.fg_stroke = Stroke::new(1.5, TEXT);
            state.corner_radius = CornerRadius::same(6);
        }
        widgets.inactive.bg_fill = HOVERED;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RAISED);
    });
}
