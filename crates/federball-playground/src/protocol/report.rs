//! From the simulation to the interface.

use std::path::PathBuf;
use std::sync::Arc;

use federball_draw::{Bounds, Camera, ColorBy, Rgba};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Handover, KeptWorld, Look, PackedScene, Physics};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub events: Vec<Event>,
    /// `None` while nothing has changed.
    pub status: Option<Status>,
    /// One for each lane of the status.
    pub pictures: Vec<Picture>,
    /// The simulated time that passed, and the part that was due but skipped for lack of wall time.
    pub simulated: f32,
    pub skipped: f32,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    Opened(SceneInfo),
    /// The scene could not be opened, and the world is as it was.
    Refused(Problem),
    Checked(Option<Problem>),
    Prepared(Box<PackedScene>),
    HandedOver(Box<Handover>),
    Thumbnail {
        name: String,
        is_3d: bool,
        #[serde(with = "serde_bytes")]
        rgba: Vec<u8>,
    },
    Saved(PathBuf),
    Download {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// The fragment of a link to the scene.
    Shared(String),
    Kept(Box<KeptWorld>),
    /// The world of this [`Status::design`] as text, if that is short enough to edit.
    Described {
        design: u32,
        text: Option<String>,
    },
    /// The gesture with this number found nothing to grab.
    Missed(u32),
    Notice(String),
}

/// A mistake in a scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The scene's text, where it is short enough to edit.
    pub text: Option<String>,
    pub path: Option<PathBuf>,
}

/// The longest text that the editor lays out without slowing the window.
pub const MAX_EDITABLE_BYTES: usize = 100_000;
pub const THUMBNAIL_SIZE: [u32; 2] = [420, 280];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneInfo {
    pub title: String,
    pub description: String,
    pub built_in: Option<String>,
    /// What follows the `#` in a link to it; empty where there can be none.
    pub fragment: String,
    pub path: Option<PathBuf>,
    /// `None` for a snapshot, and for text too long to edit.
    pub text: Option<String>,
    pub look: Look,
    pub framing: Framing,
    /// A strength of gravity that suits the scene's units.
    pub typical_gravity: f32,
}

/// Where the camera starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Framing {
    pub is_3d: bool,
    pub min: [f32; 3],
    pub max: [f32; 3],
    pub y_down: bool,
    pub yaw: Option<f32>,
    pub pitch: Option<f32>,
}

impl Framing {
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.min, max: self.max }
    }

    /// The longest side.
    pub fn extent(&self) -> f32 {
        (Vec3::from(self.max) - Vec3::from(self.min)).max_element()
    }

    /// The camera that shows it all in a picture of this `size`.
    pub fn camera(&self, size: [f32; 2]) -> Camera {
        let mut camera = Camera::showing(self.bounds(), self.is_3d, size);
        camera
            .orbit(self.yaw.map_or(0.0, |yaw| yaw - camera.yaw), self.pitch.map_or(0.0, |pitch| pitch - camera.pitch));
        camera.y_down = self.y_down;
        camera.frame(self.bounds(), size);
        camera
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    /// Changes when the past is replaced by another: on opening, resetting or comparing.
    pub run: u32,
    /// As in [`Edits`](super::Edits).
    pub revision: u32,
    pub design: u32,
    pub time: f64,
    /// The earliest and the latest time that the timeline holds.
    pub timeline: [f64; 2],
    pub can_undo: bool,
    pub can_redo: bool,
    pub physics: Physics,
    /// One world, or the textbook's and the robust one.
    pub lanes: Vec<LaneStatus>,
}

impl Status {
    pub fn is_comparing(&self) -> bool {
        self.lanes.len() > 1
    }
}

pub const ENERGY_KINDS: [&str; 5] = ["total", "kinetic", "rotational", "potential", "elastic"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LaneStatus {
    pub is_textbook: bool,
    pub balls: usize,
    pub springs: usize,
    pub obstacles: usize,
    pub substeps: u32,
    /// As a fraction of the smaller radius.
    pub overlap: f32,
    pub is_capped: bool,
    /// The wall time of one step.
    pub step_seconds: f32,
    /// Whether its springs are blowing up, which is shown in slow motion.
    pub is_exploding: bool,
    /// Why the world has stopped.
    pub failure: Option<String>,
    /// The time of the readings below. On the GPU they are taken only now and then.
    pub read_at: f64,
    /// In the order of [`ENERGY_KINDS`].
    pub energy: [f64; 5],
    pub speeds: Speeds,
    /// The value at the top of the colour ramp.
    pub color_max: f32,
}

/// Probability densities of the free balls' speeds, in bins of equal width from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Speeds {
    pub bin_width: f32,
    pub measured: Vec<f32>,
    /// What a gas of these balls with the same kinetic energy would give.
    pub maxwell: Vec<f32>,
}

/// A draw list as the bytes that the graphics card reads.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Picture {
    pub background: [u8; 4],
    pub layers: [PackedLayer; 4],
    /// Never in a report that crosses from a web worker.
    #[serde(skip)]
    pub live_balls: Option<LiveBalls>,
}

/// Balls that are drawn from where the GPU simulates them, with the picture's solids.
#[derive(Clone, Debug)]
pub struct LiveBalls {
    /// Eight floats a ball: its position, radius, velocity and pressure.
    pub buffer: wgpu::Buffer,
    /// One for each ball.
    pub colors: Arc<[Rgba]>,
    pub color_by: ColorBy,
    pub color_max: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PackedLayer {
    #[serde(with = "serde_bytes")]
    pub vertices: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub indices: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub lines: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub dots: Vec<u8>,
}
