//! Icons, drawn as lines and circles on a grid of 24 by 24.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use Part::{Disc, Fill, Loop, Path, Ring};

pub enum Part {
    /// The x and y of each point in turn.
    Path(&'static [f32]),
    Loop(&'static [f32]),
    /// A convex shape, clockwise.
    Fill(&'static [f32]),
    /// A centre and a radius.
    Ring(f32, f32, f32),
    Disc(f32, f32, f32),
}

pub type Icon = &'static [Part];

pub const GRAB: Icon = &[Loop(&[6., 3., 19., 12., 13., 13.5, 16., 20., 13.5, 21., 10.5, 14.7, 6., 19.])];
pub const POUR: Icon = &[
    Path(&[4., 3., 10., 9., 10., 11.]),
    Path(&[20., 3., 14., 9., 14., 11.]),
    Disc(12., 14.5, 2.),
    Disc(8.5, 20., 2.),
    Disc(15.5, 20., 2.),
];
pub const STIR: Icon = &[Path(&[
    12., 12., 14., 11.5, 14.8, 13.5, 13.5, 15.7, 10.7, 16., 8.3, 14., 8., 10.7, 10., 7.8, 13.5, 7., 17., 8.6, 18.8,
    12., 18.3, 16., 15.5, 19.2, 11.3, 20.2, 7., 18.6, 4.2, 15., 3.8, 10.3, 6., 6., 10., 3.4,
])];
pub const WALL: Icon = &[Path(&[3., 10., 10., 18., 21., 20.]), Path(&[3., 13., 9., 20.]), Ring(13., 11., 3.5)];
pub const JELLY: Icon = &[
    Loop(&[8., 5., 19., 5., 21., 7., 19., 12., 19., 18., 17., 20., 5., 20., 3., 18., 4., 12., 6., 7.]),
    Path(&[10., 9., 9., 12.]),
];
pub const ROPE: Icon = &[
    Path(&[4., 6., 5., 12., 7.5, 17., 12., 19., 16.5, 17., 19., 12., 20., 6.]),
    Disc(4., 6., 2.4),
    Disc(20., 6., 2.4),
];
pub const BALLOON: Icon = &[Ring(12., 9.5, 6.5), Path(&[12., 16., 10.5, 18., 13., 19.5, 11.5, 22.])];
pub const CRATE: Icon =
    &[Loop(&[4., 4., 20., 4., 20., 20., 4., 20.]), Path(&[4., 4., 20., 20.]), Path(&[20., 4., 4., 20.])];
pub const WHEEL: Icon =
    &[Ring(12., 12., 8.5), Path(&[3.5, 12., 20.5, 12.]), Path(&[12., 3.5, 12., 20.5]), Disc(12., 12., 2.4)];
pub const POOL: Icon =
    &[Path(&[3., 6., 3., 20., 21., 20., 21., 6.]), Path(&[3., 12., 7.5, 10., 12., 12., 16.5, 10., 21., 12.])];
pub const SPRING: Icon = &[
    Path(&[3., 12., 6., 12., 7.5, 7., 10.5, 17., 13.5, 7., 16.5, 17., 18., 12., 21., 12.]),
    Disc(2.5, 12., 2.),
    Disc(21.5, 12., 2.),
];
pub const PIN: Icon = &[Loop(&[8., 3., 16., 3., 15., 10., 18., 14., 6., 14., 9., 10.]), Path(&[12., 14., 12., 22.])];
pub const CUT: Icon = &[Ring(6., 7., 3.), Ring(6., 17., 3.), Path(&[8.5, 8.7, 21., 18.]), Path(&[8.5, 15.3, 21., 6.])];
pub const ERASE: Icon =
    &[Path(&[12., 20., 21., 11., 14., 4., 3., 15., 8., 20., 21., 20.]), Path(&[8.5, 9.5, 15.5, 16.5])];
pub const PLAY: Icon = &[Fill(&[7., 4., 20., 12., 7., 20.])];
pub const PAUSE: Icon = &[Fill(&[6., 5., 10., 5., 10., 19., 6., 19.]), Fill(&[14., 5., 18., 5., 18., 19., 14., 19.])];
pub const STEP: Icon = &[Loop(&[6., 6., 15., 12., 6., 18.]), Path(&[18.5, 5., 18.5, 19.])];
pub const RESET: Icon = &[Loop(&[18., 6., 9., 12., 18., 18.]), Path(&[5.5, 5., 5.5, 19.])];
pub const UNDO: Icon =
    &[Path(&[9., 4., 4., 9., 9., 14.]), Path(&[4., 9., 15., 9., 18.5, 10.5, 20., 14., 18.5, 17.5, 15., 19., 9., 19.])];
pub const REDO: Icon =
    &[Path(&[15., 4., 20., 9., 15., 14.]), Path(&[20., 9., 9., 9., 5.5, 10.5, 4., 14., 5.5, 17.5, 9., 19., 15., 19.])];
pub const GALLERY: Icon = &[Ring(7., 7., 3.3), Ring(17., 7., 3.3), Ring(7., 17., 3.3), Ring(17., 17., 3.3)];
pub const COMPARE: Icon = &[Loop(&[3., 5., 21., 5., 21., 19., 3., 19.]), Path(&[12., 2., 12., 22.])];
pub const CHIP: Icon = &[
    Loop(&[6., 6., 18., 6., 18., 18., 6., 18.]),
    Fill(&[10., 10., 14., 10., 14., 14., 10., 14.]),
    Path(&[9.5, 2., 9.5, 6., 14.5, 6., 14.5, 2.]),
    Path(&[9.5, 22., 9.5, 18., 14.5, 18., 14.5, 22.]),
    Path(&[2., 9.5, 6., 9.5, 6., 14.5, 2., 14.5]),
    Path(&[22., 9.5, 18., 9.5, 18., 14.5, 22., 14.5]),
];
pub const OPEN: Icon = &[Loop(&[3., 5., 9., 5., 11., 8., 21., 8., 21., 19., 3., 19.])];
pub const SAVE: Icon =
    &[Path(&[12., 3., 12., 15.]), Path(&[7., 10., 12., 15., 17., 10.]), Path(&[4., 15., 4., 20., 20., 20., 20., 15.])];
pub const SHARE: Icon = &[
    Ring(6., 12., 2.7),
    Ring(18., 6., 2.7),
    Ring(18., 18., 2.7),
    Path(&[8.4, 10.8, 15.6, 7.2]),
    Path(&[8.4, 13.2, 15.6, 16.8]),
];
pub const SLIDERS: Icon = &[Path(&[3., 7., 21., 7.]), Path(&[3., 17., 21., 17.]), Disc(9., 7., 3.), Disc(15., 17., 3.)];
pub const FRAME: Icon = &[
    Path(&[4., 9., 4., 4., 9., 4.]),
    Path(&[15., 4., 20., 4., 20., 9.]),
    Path(&[20., 15., 20., 20., 15., 20.]),
    Path(&[9., 20., 4., 20., 4., 15.]),
];
pub const HELP: Icon = &[
    Ring(12., 12., 9.5),
    Path(&[9., 9.5, 10., 7.5, 12., 6.8, 14.2, 7.6, 15., 9.6, 13.8, 11.4, 12., 12.5, 12., 14.]),
    Disc(12., 17., 1.2),
];
pub const CLOSE: Icon = &[Path(&[6., 6., 18., 18.]), Path(&[18., 6., 6., 18.])];

const LOGO_RADIUS: f32 = 5.4;
const LOGO: [(f32, f32, Color32); 3] = [
    (6.4, 17.0, Color32::from_rgb(0xff, 0x6b, 0x6b)),
    (17.6, 17.0, Color32::from_rgb(0x45, 0xb4, 0xf5)),
    (12.0, 7.3, Color32::from_rgb(0xff, 0xd9, 0x5e)),
];

pub fn paint(painter: &Painter, icon: Icon, square: Rect, color: Color32) {
    let scale = square.width() / 24.0;
    let at = |x: f32, y: f32| square.min + scale * vec2(x, y);
    let points = |numbers: &[f32]| numbers.as_chunks().0.iter().map(|&[x, y]| at(x, y)).collect::<Vec<Pos2>>();
    let stroke = Stroke::new(1.7 * scale, color);
    painter.extend(icon.iter().map(|part| match *part {
        Path(numbers) => Shape::line(points(numbers), stroke),
        Loop(numbers) => Shape::closed_line(points(numbers), stroke),
        Fill(numbers) => Shape::convex_polygon(points(numbers), color, Stroke::NONE),
        Ring(x, y, radius) => Shape::circle_stroke(at(x, y), radius * scale - 0.5 * stroke.width, stroke),
        Disc(x, y, radius) => Shape::circle_filled(at(x, y), radius * scale, color),
    }));
}

pub fn paint_logo(painter: &Painter, square: Rect) {
    let scale = square.width() / 24.0;
    for (x, y, color) in LOGO {
        painter.circle_filled(square.min + scale * vec2(x, y), scale * LOGO_RADIUS, color);
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub fn window_icon() -> eframe::egui::IconData {
    const SIDE: u32 = 96;
    let scale = SIDE as f32 / 24.0;
    let pixel = |index: u32| {
        let at = vec2((index % SIDE) as f32 + 0.5, (index / SIDE) as f32 + 0.5);
        let discs = LOGO.map(|(x, y, color)| (scale * LOGO_RADIUS + 0.5 - (at - scale * vec2(x, y)).length(), color));
        let covering = discs.into_iter().find(|&(coverage, _)| coverage > 0.0);
        covering.map_or([0; 4], |(coverage, color)| [color.r(), color.g(), color.b(), (255.0 * coverage) as u8])
    };
    eframe::egui::IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
