//! Results in the formats of other tools.

mod collection;
mod csv;
mod fields;
#[cfg(feature = "pictures")]
mod picture;
mod series;
#[cfg(feature = "pictures")]
mod video;
mod vtk;
mod xyz;

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use federball::{AnyDim, AnyWorld, BallId, BodyId, Grid};

use crate::atomic::AtomicFile;
use crate::import::extension;
use crate::{Error, Result};

/// A file of results, in the format that its extension names.
///
/// It is opened at once, so that a bad path shows before a long run, and written as the run goes, so that memory does
/// not grow. It takes the place of an older file only in [`Export::finish`]; dropped before, it leaves no trace.
///
/// ```no_run
/// # use federball_io::{Export, Scene};
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// let mut world = Scene::open("hopper.toml")?.world;
/// let mut trajectory = Export::trajectory("hopper.xyz")?;
/// for _ in 0..600 {
///     world.step(1.0 / 60.0)?;
///     trajectory.record(&world)?;
/// }
/// trajectory.finish(&world)?;
/// # Ok(()) }
/// ```
pub struct Export(Box<dyn Format>);

impl fmt::Debug for Export {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Export").finish_non_exhaustive()
    }
}

trait Format: Send + Sync {
    fn record(&mut self, _world: &AnyWorld) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>, world: &AnyWorld) -> Result<()>;
}

type Out = BufWriter<File>;
type WriteFrame = fn(&mut Out, &AnyWorld) -> io::Result<()>;

impl Export {
    /// The balls of the last frame, as `.csv`, `.xyz` or `.vtu`.
    pub fn state(path: impl AsRef<Path>) -> Result<Self> {
        Self::last_frame(path.as_ref(), &[("csv", csv::state), ("xyz", xyz::state), ("vtu", vtk::balls)])
    }

    /// The contact forces of the last frame, as `.csv` or `.vtu`.
    pub fn contacts(path: impl AsRef<Path>) -> Result<Self> {
        Self::last_frame(path.as_ref(), &[("csv", csv::contacts), ("vtu", vtk::contacts)])
    }

    /// The springs of the last frame, as `.csv` or `.vtu`.
    pub fn springs(path: impl AsRef<Path>) -> Result<Self> {
        Self::last_frame(path.as_ref(), &[("csv", csv::springs), ("vtu", vtk::springs)])
    }

    /// The balls of every recorded frame, as `.csv` or `.xyz`; or as `.pvd`, with the springs and contacts too.
    pub fn trajectory(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match &*format_of(path) {
            "csv" | "xyz" => Self::balls_through_run(path, |world| (0..world.ball_ids().len()).collect()),
            "pvd" => Ok(Self(Box::new(collection::Collection::create(path)?))),
            _ => Err(unknown_format(path, &["csv", "xyz", "pvd"])),
        }
    }

    /// As [`Export::trajectory`] in `.csv` or `.xyz`, for some `balls` of a `world` alone. Each has a row while it exists,
    /// so with an emitter it may be one that is yet to come.
    pub fn trajectory_of(path: impl AsRef<Path>, world: &AnyWorld, balls: &[BallId]) -> Result<Self> {
        let (path, balls) = (path.as_ref(), BTreeSet::from_iter(balls.iter().copied()));
        if !["csv", "xyz"].contains(&&*format_of(path)) {
            return Err(unknown_format(path, &["csv", "xyz"]));
        }
        let may_come =
            |ball| world.emitters().next().is_some() && world.ball_ids().last().is_none_or(|&last| ball > last);
        if let Some(cause) =
            balls.iter().filter(|&&ball| !may_come(ball)).find_map(|&ball| world.ball_index(ball).err())
        {
            return Err(Error::input(cause.to_string()).in_file(path));
        }
        Self::balls_through_run(path, move |world| balls.iter().flat_map(|&ball| world.ball_index(ball)).collect())
    }

    /// The [fields](federball::World::fields) of the last frame, as `.vtu`. The `grid` is tried on the `world` at once.
    pub fn fields(path: impl AsRef<Path>, world: &AnyWorld, grid: Grid<AnyDim>) -> Result<Self> {
        let path = path.as_ref();
        if format_of(path) != "vtu" {
            return Err(unknown_format(path, &["vtu"]));
        }
        world.fields(grid).map_err(|cause| Error::input(cause.to_string()).in_file(path))?;
        let write = move |out: &mut Out, world: &AnyWorld| {
            fields::write(out, &world.fields(grid).map_err(io::Error::other)?, world.dimensions())
        };
        Ok(Self(Box::new(LastFrame { file: AtomicFile::create(path)?, write })))
    }

    /// One `.csv` row for every recorded frame: energy, momentum, overlap, the force on each obstacle and the flow
    /// through each sink. The obstacles and sinks are those of the first frame.
    pub fn series(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if format_of(path) != "csv" {
            return Err(unknown_format(path, &["csv"]));
        }
        let mut series = series::Series::default();
        Self::stream(path, move |out, world, first| series.row(out, world, first))
    }

    /// Adds the world as a frame. Exports of the last frame ignore it.
    pub fn record(&mut self, world: &AnyWorld) -> Result<()> {
        self.0.record(world)
    }

    /// Completes the file and puts it in place. `world` is the last frame, and the only one if none was recorded.
    ///
    /// If the complete file cannot take its name, it is kept under another, which the error gives.
    pub fn finish(self, world: &AnyWorld) -> Result<()> {
        self.0.finish(world)
    }

    fn last_frame(path: &Path, formats: &[(&str, WriteFrame)]) -> Result<Self> {
        let (_, write) = *formats
            .iter()
            .find(|(name, _)| *name == format_of(path))
            .ok_or_else(|| unknown_format(path, &Vec::from_iter(formats.iter().map(|format| format.0))))?;
        Ok(Self(Box::new(LastFrame { file: AtomicFile::create(path)?, write })))
    }

    /// `chosen` gives the places of the balls to write.
    fn balls_through_run(
        path: &Path,
        chosen: impl Fn(&AnyWorld) -> Vec<usize> + Send + Sync + 'static,
    ) -> Result<Self> {
        match &*format_of(path) {
            "xyz" => Self::stream(path, move |out, world, _| xyz::frame(out, world, &chosen(world))),
            _ => Self::stream(path, move |out, world, is_first| csv::trajectory(out, world, &chosen(world), is_first)),
        }
    }

    fn stream(
        path: &Path,
        write: impl FnMut(&mut Out, &AnyWorld, bool) -> io::Result<()> + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(Self(Box::new(Stream { file: AtomicFile::create(path)?, write, is_empty: true })))
    }
}

/// Formats that have no empty value give a free ball -1.
fn body_number(body: Option<BodyId>) -> i64 {
    body.map_or(-1, |body| body.0.into())
}

fn format_of(path: &Path) -> String {
    let extension = extension(path);
    match &*extension {
        "" | "txt" | "dat" => "csv".into(),
        "extxyz" => "xyz".into(),
        _ => extension,
    }
}

fn unknown_format(path: &Path, known: &[&str]) -> Error {
    Error::input(format!("the extension chooses the format, and here it must be one of .{}", known.join(", .")))
        .in_file(path)
}

struct LastFrame<F> {
    file: AtomicFile,
    write: F,
}

impl<F: FnOnce(&mut Out, &AnyWorld) -> io::Result<()> + Send + Sync> Format for LastFrame<F> {
    fn finish(self: Box<Self>, world: &AnyWorld) -> Result<()> {
        let Self { mut file, write } = *self;
        file.append(|out| write(out, world))?;
        file.commit()
    }
}

/// `write` is told whether its frame is the first.
struct Stream<F> {
    file: AtomicFile,
    write: F,
    is_empty: bool,
}

impl<F: FnMut(&mut Out, &AnyWorld, bool) -> io::Result<()> + Send + Sync> Format for Stream<F> {
    fn record(&mut self, world: &AnyWorld) -> Result<()> {
        let first = std::mem::take(&mut self.is_empty);
        self.file.append(|out| (self.write)(out, world, first))
    }

    fn finish(mut self: Box<Self>, world: &AnyWorld) -> Result<()> {
        if self.is_empty {
            self.record(world)?;
        }
        self.file.commit()
    }
}
