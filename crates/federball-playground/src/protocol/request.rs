//! From the interface to the simulation.

use std::path::PathBuf;

use federball_draw::{Camera, ColorBy, Theme, View};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Handover, Knob, PackedScene, Source};

/// Carry out `commands`, let time pass, and answer with a [`Report`](super::Report).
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
    /// Whether the plots are on show, which is a reason to read the world back from the GPU.
    pub is_plotting: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { is_paused: false, speed: 1.0, is_plotting: false }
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
        view.set_color_by(ColorBy::ALL[self.color_by]);
        view.theme = if self.is_light { Theme::Light } else { Theme::Dark };
        (view.springs, view.forces) = (self.springs, self.forces);
        view
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Open(Source),
    /// Reads a scene for the GPU's simulation, which shares the interface's thread and must not be held up.
    Prepare(Source),
    OpenPrepared(Box<PackedScene>),
    /// Hands the world over to the other simulation, unless this one is of the kind asked for.
    UseGpu(bool),
    TakeOver(Box<Handover>),
    /// Looks for mistakes in a scene without opening it.
    Check(Source),
    /// Draws the gallery's picture of a built-in scene.
    Thumbnail(String),
    /// Saves as scene text if the name ends in `.toml`, and otherwise as a snapshot.
    Save(PathBuf),
    Share,
    /// Asks for the world in the form that the browser keeps.
    Keep,
    /// Asks for the world as scene text.
    Describe(Subject),
    Reset,
    Undo,
    Redo,
    Step,
    Seek(f64),
    Compare(bool),
    /// The changes of a knob that have the same `stroke` are undone as one.
    Set {
        knob: Knob,
        stroke: u32,
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// The world as it stands, as far as that is short enough to edit.
    Present,
    /// The scene with the edits. What only time has changed starts over.
    Design,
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
    Crate,
    Wheel,
    Pool,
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
