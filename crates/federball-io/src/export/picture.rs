//! Stills and films of a world.

use std::io;
use std::path::Path;

use federball::AnyWorld;
use federball_draw::{Camera, Canvas, DrawList, GifWriter, View, picture_size, write_svg};

use super::video::Video;
use super::{Export, Format, LastFrame, Out, unknown_format};
use crate::atomic::AtomicFile;
use crate::import::extension;
use crate::{Error, Result};

/// The longer side of a picture in pixels, where no size is given.
const SIDE: u32 = 1280;
const GIF_SIDE: u32 = 720;
/// Browsers slow down a GIF with more frames a second than this.
const GIF_FPS: f64 = 50.0;

impl Export {
    /// The last frame as `.png` or `.svg`, or the recorded frames as `.gif` or `.mp4` (which needs `ffmpeg`).
    ///
    /// The camera is set on `world` as it is now. `size` is in pixels; `None` follows the shape of the world.
    /// `fps` is how many recorded frames make a second of film. A GIF leaves out frames to stay at or below 50.
    pub fn picture(
        path: impl AsRef<Path>,
        world: &AnyWorld,
        view: &View,
        size: Option<[u32; 2]>,
        fps: f64,
    ) -> Result<Self> {
        let path = path.as_ref();
        let format = extension(path);
        if !(fps > 0.0 && fps.is_finite()) {
            return Err(Error::input(format!("`fps` must be a finite number above 0, not {fps}")));
        }
        let [width, height] =
            size.unwrap_or_else(|| picture_size(world, view, if format == "gif" { GIF_SIDE } else { SIDE }));
        let canvas = Canvas::new(width, height).map_err(|cause| Error::input(cause.to_string()))?;
        let camera = Camera::fit(world, view, canvas.size());
        let mut studio = Studio { view: *view, camera, list: DrawList::default(), canvas };
        Ok(Self(match &*format {
            "png" => {
                let write = move |out: &mut Out, world: &AnyWorld| studio.draw(world).write_png(out);
                Box::new(LastFrame { file: AtomicFile::create(path)?, write })
            }
            "svg" => {
                let write = move |out: &mut Out, world: &AnyWorld| {
                    write_svg(out, &DrawList::new(world, &studio.view), &studio.camera, studio.canvas.size())
                };
                Box::new(LastFrame { file: AtomicFile::create(path)?, write })
            }
            "gif" => {
                let (file, stride) = (AtomicFile::create(path)?, (fps / GIF_FPS).ceil());
                let writer = GifWriter::new(file.handle()?, &studio.canvas).map_err(|cause| file.error(cause))?;
                let encoder = Gif { writer, seconds_shown: stride / fps };
                Box::new(Film { studio, encoder, file, stride: stride as u64, recorded: 0 })
            }
            "mp4" => {
                let file = AtomicFile::create(path)?;
                let needs_file = || Error::input("an MP4 needs a file, and cannot go into a pipe").in_file(path);
                let draft = file.draft_path().ok_or_else(needs_file)?;
                let encoder = Video::start(draft, [width, height], fps).map_err(|cause| file.error(cause))?;
                Box::new(Film { studio, encoder, file, stride: 1, recorded: 0 })
            }
            _ => return Err(unknown_format(path, &["png", "svg", "gif", "mp4"])),
        }))
    }
}

struct Studio {
    view: View,
    camera: Camera,
    list: DrawList,
    canvas: Canvas,
}

impl Studio {
    fn draw(&mut self, world: &AnyWorld) -> &Canvas {
        self.list.update(world, &self.view);
        self.canvas.draw(&self.list, &self.camera);
        &self.canvas
    }
}

pub(super) trait Encoder: Send + Sync {
    fn add(&mut self, frame: &Canvas) -> io::Result<()>;
    fn finish(self) -> io::Result<()>;
}

struct Gif {
    writer: GifWriter<Out>,
    seconds_shown: f64,
}

impl Encoder for Gif {
    fn add(&mut self, frame: &Canvas) -> io::Result<()> {
        self.writer.add_frame(frame, self.seconds_shown)
    }

    fn finish(self) -> io::Result<()> {
        io::Write::flush(&mut self.writer.finish()?)
    }
}

struct Film<E> {
    studio: Studio,
    // Before the file, so that it has stopped writing by the time an unfinished file is removed.
    encoder: E,
    file: AtomicFile,
    stride: u64,
    recorded: u64,
}

impl<E: Encoder> Format for Film<E> {
    fn record(&mut self, world: &AnyWorld) -> Result<()> {
        if self.recorded.is_multiple_of(self.stride) {
            self.encoder.add(self.studio.draw(world)).map_err(|cause| self.file.error(cause))?;
        }
        self.recorded += 1;
        Ok(())
    }

    fn finish(mut self: Box<Self>, world: &AnyWorld) -> Result<()> {
        if self.recorded == 0 {
            self.record(world)?;
        }
        self.encoder.finish().map_err(|cause| self.file.error(cause))?;
        self.file.commit()
    }
}
