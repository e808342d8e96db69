//! The colours.

use federball::{AnyWorld, Color};

use crate::{ColorBy, Rgba, Theme};

const fn rgb(hex: u32) -> Rgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, 255]
}

const BALLS: [Rgba; 6] = [rgb(0xff6b6b), rgb(0xffa94d), rgb(0xffd95e), rgb(0x3ddbb0), rgb(0x45b4f5), rgb(0x8f87ff)];
const BODIES: [Rgba; 5] = [rgb(0xff6fb5), rgb(0x8fe05a), rgb(0x4fd8f0), rgb(0xffc247), rgb(0xb98bff)];
const HEAT: [Rgba; 6] = [rgb(0x35449c), rgb(0x7a4fd0), rgb(0xd4509f), rgb(0xff7a5c), rgb(0xffbb4d), rgb(0xfff0a0)];
const STRAIN: [Rgba; 5] = [rgb(0x2079ff), rgb(0x62b8f5), rgb(0xb9c0cf), rgb(0xffac5e), rgb(0xff3d47)];

/// The colours that a [`Theme`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Palette {
    /// Behind everything.
    pub background: Rgba,
    /// The inside of a container in 2D.
    pub interior: Rgba,
    /// Floors and walls in 3D.
    pub floor: Rgba,
    /// Obstacles without a colour of their own.
    pub obstacle: Rgba,
    /// Springs and pins.
    pub ink: Rgba,
    /// Force chains.
    pub force: Rgba,
    /// Emitters without a colour of their own.
    pub emitter: Rgba,
    /// Sinks.
    pub sink: Rgba,
}

impl Theme {
    /// Its colours.
    pub fn palette(self) -> Palette {
        let (emitter, sink) = (rgb(0x3ddbb0), rgb(0xff6b6b));
        let [background, interior, floor, obstacle, ink, force] = match self {
            Self::Dark => [0x0e1120, 0x181d33, 0x343c5e, 0x7482ab, 0xd5dbee, 0xfff3c4],
            Self::Light => [0xffffff, 0xf1f3f9, 0xeef0f7, 0x66718f, 0x39405a, 0x1c2033],
        }
        .map(rgb);
        Palette { background, interior, floor, obstacle, ink, force, emitter, sink }
    }
}

impl Palette {
    /// Each ball's colour: its own, its soft body's, or one of the palette.
    pub fn ball_colors(self, world: &AnyWorld) -> impl Iterator<Item = Rgba> {
        let balls = world.ball_ids().iter().zip(world.colors()).zip(world.ball_bodies());
        balls.map(move |((id, color), body)| match (*color, *body) {
            (Some(color), _) => opaque(color),
            (None, Some(id)) => world.body(id).ok().and_then(|body| body.color).map_or(self.body(id.0), opaque),
            (None, None) => self.ball(id.0),
        })
    }

    /// The colour of the ball with this id, if it has none of its own.
    pub fn ball(&self, id: u32) -> Rgba {
        // Scrambled, or balls filled in rows would form stripes.
        let hash = id.wrapping_mul(0x9e37_79b9);
        let hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 16;
        let index = if (id as usize) < BALLS.len() { id * 4 + id / 3 } else { hash };
        BALLS[index as usize % BALLS.len()]
    }

    /// The colour of the soft body with this id, if it has none of its own.
    pub(crate) fn body(&self, id: u32) -> Rgba {
        BODIES[id as usize % BODIES.len()]
    }
}

impl ColorBy {
    /// The colour of a value, given as a fraction of the ramp's top: from 0 to 1, or from −1 to 1 for strain.
    pub fn ramp(self, fraction: f32) -> Rgba {
        let (stops, along): (&[Rgba], f32) =
            if self == Self::Strain { (&STRAIN, 0.5 + 0.5 * fraction) } else { (&HEAT, fraction) };
        let place = along.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let below = (place as usize).min(stops.len() - 2);
        mix(stops[below], stops[below + 1], place - below as f32)
    }
}

/// The colour `amount` of the way from one to the other.
pub(crate) fn mix(from: Rgba, to: Rgba, amount: f32) -> Rgba {
    std::array::from_fn(|i| (f32::from(from[i]) + (f32::from(to[i]) - f32::from(from[i])) * amount + 0.5) as u8)
}

pub(crate) fn opaque([red, green, blue]: Color) -> Rgba {
    [red, green, blue, 255]
}
