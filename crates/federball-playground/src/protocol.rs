//! What the interface and the simulation say to each other. They share no memory: the simulation runs on a thread or
//! in a web worker, so that no scene can freeze the window.

use std::path::PathBuf;

use federball_draw::{Bounds, Camera, ColorBy, Theme, View};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Carry out `commands`, let time pass, and answer with a [`Report`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub commands: Vec<Command>,
    /// Wall time since the last request.
    pub seconds: f32,
    /// The wall time after which no further step is begun.
    pub budget: f32,
    pub playback: Playback,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    pub is_paused: bool,
    /// Simulated seconds per second.
    pub speed: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0 }
    }
}

/// The choices of a [`View`] that the interface offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// An index into `ColorBy::ALL`.
    pub color_by: usize,
    pub is_light: bool,
    pub springs: bool,
    pub forces: bool,
}

impl Look {
    pub fn of(view: &View) -> Self {
        let color_by = ColorBy::ALL.iter().position(|&choice| choice == view.color_by).unwrap_or(0);
        Self { color_by, is_light: view.theme == Theme::Light, springs: view.springs, forces: view.forces }
    }

    pub fn applied_to(self, mut view: View) -> View {
        let color_by = ColorBy::ALL[self.color_by];
        // The scene's fixed scale is in the units of the scene's own colouring.
        view.color_max = view.color_max.filter(|_| view.color_by == color_by);
        view.color_by = color_by;
        view.theme = if self.is_light { Theme::Light } else { Theme::Dark };
        (view.springs, view.forces) = (self.springs, self.forces);
        view
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    BuiltIn(String),
    /// A scene file or a snapshot on disk.
    #[cfg(not(target_arch = "wasm32"))]
    File(PathBuf),
    /// Scene text. It can read other files only where it has a `path`.
    Text {
        text: String,
        path: Option<PathBuf>,
    },
    /// The content of a scene file or a snapshot.
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Open(Source),
    /// Looks for mistakes in a scene without opening it.
    Check(Source),
    /// Draws the gallery's picture of a built-in scene.
    Thumbnail(String),
    /// Saves as scene text if the name ends in `.toml`, and otherwise as a snapshot.
    Save(PathBuf),
    Share,
    /// Asks for the world as it stands as scene text.
    Describe,
    Reset,
    Undo,
    Redo,
    Step,
    Seek(f64),
    Compare(bool),
    Set(Knob),
    Press {
        gesture: u32,
        tool: Tool,
        size: f32,
        pointer: Pointer,
    },
    Move(Pointer),
    Release,
    /// Ends a gesture that turned out to be the start of a pinch.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tool {
    Grab,
    Pour,
    Stir,
    Wall,
    Jelly,
    Rope,
    Balloon,
    Spring,
    Pin,
    Cut,
    Erase,
}

impl Tool {
    /// The radius around the pointer within which the tool acts, in points on the screen.
    pub fn reach(self, size: f32) -> f32 {
        match self {
            Self::Stir => 56.0 * size,
            Self::Erase => 22.0 * size,
            _ => 14.0,
        }
    }
}

/// The pointer as a line of sight through the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub origin: [f32; 3],
    /// Of unit length.
    pub direction: [f32; 3],
    /// The level unit vector from the scene to the camera.
    pub facing: [f32; 3],
    /// World units per point on the screen: at the origin, and their growth per distance from it.
    pub scale: [f32; 2],
}

impl Pointer {
    /// `at` counts from the top left corner of a picture of this `size`.
    pub fn new(camera: &Camera, at: [f32; 2], size: [f32; 2]) -> Self {
        let (origin, direction) = camera.ray(at, size);
        let (at_center, distance) = (camera.height / size[1], Vec3::from(camera.eye()).distance(camera.center.into()));
        let scale = if camera.is_3d { [0.0, at_center / distance] } else { [at_center, 0.0] };
        Self { origin, direction, facing: [camera.yaw.sin(), 0.0, camera.yaw.cos()], scale }
    }
}

/// A live change of the physics.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Knob {
    Gravity([f32; 3]),
    AirDrag(f32),
    Textbook(bool),
    TextbookSubsteps(u32),
    MaxSubsteps(u32),
    Material(usize, MaterialValues),
    Quadratic(bool),
    Stiffness(f32),
    DampingRatio(f32),
    SpringDrag(f32),
    Stabilization(f32),
}

impl Knob {
    /// Whether both set the same thing.
    pub fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Material(one, _), Self::Material(another, _)) => one == another,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MaterialValues {
    pub density: f32,
    pub restitution: f32,
    pub friction: f32,
    pub rolling_friction: f32,
}

/// Means over all springs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpringValues {
    /// The share of springs under the quadratic law.
    pub quadratic: f32,
    pub stiffness: f32,
    pub damping_ratio: f32,
    pub drag: f32,
    pub stabilization: f32,
}

/// Where the knobs stand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Physics {
    pub gravity: [f32; 3],
    pub air_drag: f32,
    pub max_substeps: u32,
    pub textbook_substeps: u32,
    pub materials: Vec<(String, MaterialValues)>,
    pub springs: Option<SpringValues>,
}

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
    Described(Option<String>),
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
        camera.frame(self.bounds(), size);
        camera
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Status {
    /// Changes when the past is replaced by another: on opening, resetting or comparing.
    pub run: u32,
    pub time: f64,
    /// The earliest and the latest time that the timeline holds.
    pub timeline: [f64; 2],
    pub can_undo: bool,
    pub can_redo: bool,
    pub physics: Physics,
    /// One world, or the textbook's and the robust one.
    pub lanes: Vec<LaneStatus>,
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
