//! Animated GIF, written frame by frame.

use std::io::{self, Write};

use super::Canvas;
use super::quantize::{ColorTable, MAX_COLORS, squared_distance};
use crate::Rgba;

const TRANSPARENT: u8 = MAX_COLORS as u8;
/// A pixel that changed by less than this squared distance is left as it is, which keeps files small.
const UNNOTICED: u32 = 30;
/// The palette is chosen anew when the mean squared error of the changed pixels has grown by this much.
const PALETTE_SLACK: f32 = 25.0;

/// Writes an endlessly looping GIF. It holds one frame in memory, and stores only the pixels that change.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: [f32; 2],
    /// The colour that each pixel was last written for; `None` before the first frame.
    shown: Vec<Option<[u8; 3]>>,
    /// With its mean squared error when it was new.
    table: Option<(ColorTable, f32)>,
    /// Time not yet given to a frame, in hundredths of a second.
    lag: f64,
}

impl<W: Write> GifWriter<W> {
    /// Starts a GIF of the canvas's size.
    pub fn new(output: W, canvas: &Canvas) -> io::Result<Self> {
        let size = canvas.size();
        let mut encoder = gif::Encoder::new(output, size[0] as u16, size[1] as u16, &[]).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self { encoder, size, shown: vec![None; canvas.image.pixels.len()], table: None, lag: 0.0 })
    }

    /// Adds the canvas's picture, to be shown for `seconds`. The format counts in 0.01 s, and the rounding is carried
    /// over to the next frame. Browsers cannot show a frame for less than 0.02 s, so that is the least.
    pub fn add_frame(&mut self, canvas: &Canvas, seconds: f64) -> io::Result<()> {
        if canvas.size() != self.size {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "every frame of a GIF must have the same size"));
        }
        let pixels = &canvas.image.pixels;
        let changed = self.take_changes(pixels);
        let table = self.table_for(pixels, &changed);
        let mut indices = vec![TRANSPARENT; pixels.len()];
        for &pixel in &changed {
            indices[pixel] = table.index_of(pixels[pixel]);
        }
        let mut palette = table.colors.concat();
        palette.resize(3 * (MAX_COLORS + 1), 0);

        let width = canvas.image.width;
        let [top, bottom] = [changed.first(), changed.last()].map(|pixel| pixel.map_or(0, |pixel| pixel / width));
        let delay = (self.lag + 100.0 * seconds).round().max(2.0);
        self.lag = (self.lag + 100.0 * seconds - delay).max(-0.5);
        let frame = gif::Frame {
            delay: delay as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            top: top as u16,
            width: width as u16,
            height: (bottom + 1 - top) as u16,
            palette: Some(palette),
            buffer: indices[top * width..(bottom + 1) * width].into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io_error)
    }

    /// Ends the file, and gives the output back.
    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io_error)
    }

    /// The indices of the pixels that must be written.
    fn take_changes(&mut self, pixels: &[Rgba]) -> Vec<usize> {
        let mut changed = Vec::new();
        for (index, (shown, &pixel)) in self.shown.iter_mut().zip(pixels).enumerate() {
            if shown.is_none_or(|shown| squared_distance(shown, pixel) > UNNOTICED) {
                *shown = Some([pixel[0], pixel[1], pixel[2]]);
                changed.push(index);
            }
        }
        changed
    }

    /// Keeps the palette while it serves, since a change of palette makes colours flicker.
    fn table_for(&mut self, pixels: &[Rgba], changed: &[usize]) -> &mut ColorTable {
        let error = |table: &mut ColorTable| {
            let errors = changed.iter().map(|&pixel| {
                let index = table.index_of(pixels[pixel]);
                u64::from(squared_distance(table.colors[usize::from(index)], pixels[pixel]))
            });
            errors.sum::<u64>() as f32 / changed.len().max(1) as f32
        };
        self.table.take_if(|(table, first_error)| error(table) > *first_error + PALETTE_SLACK);
        let (table, _) = self.table.get_or_insert_with(|| {
            let mut table = ColorTable::for_picture(pixels);
            let first_error = error(&mut table);
            (table, first_error)
        });
        table
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
