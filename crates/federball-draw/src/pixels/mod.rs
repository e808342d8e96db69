//! The draw list as pixels and as files, with no GPU.

mod animation;
mod depth;
mod flat;
mod lens;
mod lighting;
mod quantize;
mod raster;
mod svg;

use std::io::{self, Write};

pub use animation::GifWriter;
pub use svg::write_svg;

use crate::{Camera, DrawList, Rgba};
use lens::Lens;

/// The largest width or height of a picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 8192;

/// A picture size that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture's sides must be from 1 to {MAX_PICTURE_SIDE} pixels, not {width}x{height}")]
pub struct PictureError {
    width: u32,
    height: u32,
}

/// Pixels to draw on, frame after frame.
#[derive(Clone)]
pub struct Canvas {
    image: Image,
    buffers: depth::Buffers,
}

impl Canvas {
    /// A black canvas; each side may be from 1 to [`MAX_PICTURE_SIDE`] pixels.
    pub fn new(width: u32, height: u32) -> Result<Self, PictureError> {
        if ![width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side)) {
            return Err(PictureError { width, height });
        }
        let (width, height) = (width as usize, height as usize);
        let image = Image { width, height, pixels: vec![[0, 0, 0, 255]; width * height] };
        Ok(Self { image, buffers: depth::Buffers::default() })
    }

    /// Its width and height in pixels, as a [`Camera`] takes them.
    pub fn size(&self) -> [f32; 2] {
        [self.image.width as f32, self.image.height as f32]
    }

    /// Replaces the picture: anti-aliased, and in 3D lit, with shadows and ambient occlusion.
    pub fn draw(&mut self, list: &DrawList, camera: &Camera) {
        self.image.pixels.fill(list.background);
        let lens = Lens::of_camera(camera, self.size());
        if list.is_3d {
            self.buffers.draw(&mut self.image, list, camera);
        } else {
            flat::draw(&mut self.image, &list.backdrop, &lens, false);
            flat::draw(&mut self.image, &list.solids, &lens, true);
            flat::draw(&mut self.image, &list.glass, &lens, false);
        }
        flat::draw(&mut self.image, &list.overlay, &lens, false);
    }

    /// The picture as opaque sRGB pixels of four bytes (red, green, blue, alpha), row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        self.image.pixels.as_flattened()
    }

    /// Writes the picture as a PNG file.
    pub fn write_png(&self, output: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(output, self.image.width as u32, self.image.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let rgb: Vec<u8> = self.image.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        Ok(writer.finish()?)
    }
}

#[derive(Clone)]
struct Image {
    width: usize,
    height: usize,
    pixels: Vec<Rgba>,
}

impl Image {
    /// Paints over a pixel with `color`, its opacity scaled by `coverage`.
    fn blend(&mut self, x: usize, y: usize, color: Rgba, coverage: f32) {
        let weight = (coverage * f32::from(color[3]) * (256.5 / 255.0)) as u32;
        for (under, over) in self.pixels[y * self.width + x][..3].iter_mut().zip(color) {
            *under = ((u32::from(*under) * (256 - weight) + u32::from(over) * weight + 128) >> 8) as u8;
        }
    }
}
