//! Pictures of Federball worlds.
//!
//! A world becomes a [`DrawList`] of dots, lines, areas and triangles, which any renderer can show through a
//! [`Camera`]. A [`View`] holds the choices of what to show.

mod camera;
mod fit;
mod list;
mod paint;
mod palette;
#[cfg(feature = "pixels")]
mod pixels;
mod view;

pub use camera::{Bounds, Camera};
pub use fit::picture_size;
pub use list::{Area, Dot, DrawList, Layer, Line, MIN_RADIUS_PIXELS, Rgba, Surface, Vertex};
pub use palette::Palette;
#[cfg(feature = "pixels")]
pub use pixels::{Canvas, GifWriter, MAX_PICTURE_SIDE, PictureError, write_svg};
pub use view::{ColorBy, Theme, UnknownChoice, View};
