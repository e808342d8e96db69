//! Pictures of Federball worlds.
//!
//! A world becomes a [`DrawList`] of dots, lines, areas and triangles, which any renderer can show through a
//! [`Camera`]. A [`View`] holds the choices of what to show. With the feature `pixels`, a `Canvas` draws the list with
//! no GPU and writes it as PNG, a `GifWriter` films it, and `write_svg` writes it as SVG.
//!
//! ```
//! use federball::{AnyWorld, Ball};
//! use federball_draw::{Camera, DrawList, View};
//!
//! let mut world = AnyWorld::with_dimensions(2)?;
//! world.add_ball(Ball::new([3.0, 4.0, 0.0], 0.5))?;
//!
//! let (view, size) = (View::default(), [640.0, 480.0]);
//! let dot = DrawList::new(&world, &view).solids.dots[0];
//! assert_eq!(Camera::fit(&world, &view, size).project(dot.center, size), Some([320.0, 240.0]));
//! # Ok::<(), federball::Error>(())
//! ```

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
