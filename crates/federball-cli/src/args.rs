//! The command line.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use federball_draw::{ColorBy, Theme};

/// Balls and springs in 2D and 3D. With no command it opens the playground, or draws a ball pit as a GIF.
#[derive(Parser)]
#[command(name = "federball", bin_name = "federball", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Simulate a scene and write the results
    Run(Box<Run>),
    /// Open the playground
    Play {
        /// A TOML file, a snapshot, or the name of a built-in scene
        scene: Option<PathBuf>,
        /// What to step on at first
        #[arg(long, value_enum, default_value = "cpu")]
        backend: Backend,
    },
    /// List the built-in scenes, or print one as a starting point
    Scenes {
        /// The scene to print
        name: Option<String>,
    },
    /// Load scenes and report their mistakes, without running them
    Check {
        /// TOML files, snapshots, or names of built-in scenes
        #[arg(required = true)]
        scenes: Vec<PathBuf>,
    },
    /// Print the JSON Schema of scene files, for editors
    Schema,
}

#[derive(Parser)]
#[command(allow_negative_numbers = true)]
pub struct Run {
    /// A TOML file, a snapshot, or the name of a built-in scene
    pub scene: PathBuf,
    /// Simulated time [default: the scene's `seconds`, or 10]
    #[arg(long, value_name = "T", value_parser = not_negative, conflicts_with = "frames")]
    pub seconds: Option<f64>,
    /// Frames to run; 0 writes the starting state
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Frames in a simulated second
    #[arg(long, value_name = "F", default_value = "60", value_parser = positive)]
    pub fps: f64,
    /// Threads to step on; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// What to step on
    #[arg(long, value_enum, default_value = "cpu")]
    pub backend: Backend,
    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Results (the extension chooses the format)")]
    pub results: Results,
    #[command(flatten, next_help_heading = "Pictures")]
    pub pictures: Pictures,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Backend {
    Cpu,
    Gpu,
}

#[derive(Args)]
pub struct Results {
    /// The balls of the last frame: .csv, .xyz or .vtu
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// The contact forces of the last frame: .csv or .vtu
    #[arg(long, value_name = "FILE")]
    pub contacts: Option<PathBuf>,
    /// The springs of the last frame: .csv or .vtu
    #[arg(long, value_name = "FILE")]
    pub springs: Option<PathBuf>,
    /// Density, velocity and stress of the last frame on a grid: .vtu
    #[arg(long, value_name = "FILE")]
    pub fields: Option<PathBuf>,
    /// The width of that grid's cells, or one for each axis, such as 1,0.05 [default: two mean diameters]
    #[arg(long, value_name = "WIDTH", requires = "fields", value_delimiter = ',', value_parser = positive)]
    pub spacing: Vec<f64>,
    /// The balls through the run: .csv or .xyz, or .pvd with springs and contacts too
    #[arg(long, value_name = "FILE")]
    pub trajectory: Option<PathBuf>,
    /// Only the balls with these ids in the trajectory, such as 0,7
    #[arg(long, value_name = "IDS", requires = "trajectory", value_delimiter = ',')]
    pub balls: Vec<u32>,
    /// Energy, momentum, overlap, forces on obstacles and flow through sinks through the run: .csv
    #[arg(long, value_name = "FILE")]
    pub series: Option<PathBuf>,
    /// Record frame 0 and then every K-th, in a trajectory, a series or a film
    #[arg(long, value_name = "K", default_value = "1")]
    pub every: NonZeroU64,
    /// A snapshot of the last frame, from which `run` continues; .toml writes a scene instead
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Also save after every K-th frame
    #[arg(long, value_name = "K", requires = "save")]
    pub checkpoint_every: Option<NonZeroU64>,
}

#[derive(Args)]
pub struct Pictures {
    /// The last frame as .png or .svg, or the run as .gif or .mp4; may be given several times
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// In pixels, such as 1280x720 [default: follows the scene's shape]
    #[arg(long, value_name = "WxH", value_parser = size, requires = "out")]
    pub size: Option<[u32; 2]>,
    /// What the colours show [default: the scene's]
    #[arg(long, value_name = "WHAT", requires = "out", value_parser = choice(ColorBy::ALL, ColorBy::name))]
    pub color_by: Option<ColorBy>,
    /// The palette [default: the scene's]
    #[arg(long, requires = "out", value_parser = choice(Theme::ALL, Theme::name))]
    pub theme: Option<Theme>,
    /// Also draw springs coloured by strain, force chains, or both
    #[arg(long, value_name = "WHAT", requires = "out", value_enum, value_delimiter = ',')]
    pub show: Vec<Overlay>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Overlay {
    Springs,
    Forces,
}

fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number)).ok_or("expected a number, 0 or more")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    not_negative(text).ok().filter(|&number| number > 0.0).ok_or("expected a number above 0")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let parse = |(width, height): (&str, &str)| Some([width.parse().ok()?, height.parse().ok()?]);
    text.split_once(['x', 'X', '×']).and_then(parse).ok_or("expected a width and a height, such as 1280x720")
}

fn choice<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr<Err: std::error::Error + Send + Sync> + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(|&choice| name(choice))).try_map(|name| name.parse())
}
