//! The physical section in format version 1, encoded with postcard.
//!
//! These types are the format: their fields, variants and order never change. They name no type of the engine, so
//! that the engine can.

use serde::Deserialize;

pub(super) type Vector = [f32; 3];
pub(super) type Color = [u8; 3];

#[derive(Deserialize)]
pub(super) struct Record {
    pub title: String,
    pub description: String,
    pub seconds: Option<f64>,
    pub view: View,
    pub dimensions: u8,
    pub time: f64,
    pub frame: u64,
    pub gravity: Vector,
    pub air_drag: f32,
    pub settings: Settings,
    /// Each name with its density, restitution, friction and rolling friction.
    pub materials: Vec<(String, [f32; 4])>,
    pub balls: Listed<Ball>,
    pub springs: Listed<Spring>,
    pub bodies: Listed<Body>,
    pub obstacles: Listed<Obstacle>,
    pub attractors: Listed<Attractor>,
    pub emitters: Listed<Emitter>,
    pub sinks: Listed<Sink>,
    /// Each ball with the force that acts on it in the next step.
    pub forces: Vec<(u32, Vector)>,
    /// The ball that is held, and its target.
    pub grab: Option<(u32, Vector)>,
}

/// Things with their ids, and the id that the next will get.
pub(super) type Listed<T> = (Vec<(u32, T)>, u32);

/// The material's number, the groups that it is a member of and collides with, and its colour.
pub(super) type Surface = (u32, u32, u32, Option<Color>);

#[derive(Deserialize)]
pub(super) struct View {
    pub color_by: String,
    pub color_max: Option<f32>,
    pub theme: String,
    pub springs: bool,
    pub forces: bool,
    pub bounds: Option<[Vector; 2]>,
    pub yaw: Option<f32>,
    pub pitch: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct Settings {
    pub is_textbook: bool,
    pub overlap: f32,
    pub substeps: Option<u32>,
    pub max_substeps: u32,
    pub sleep: bool,
    pub impact_events: bool,
}

#[derive(Deserialize)]
pub(super) struct Ball {
    pub position: Vector,
    pub velocity: Vector,
    pub angular_velocity: Vector,
    pub radius: f32,
    pub mass: f32,
    pub pinned: bool,
    pub surface: Surface,
    pub body: Option<u32>,
    /// Where it lay when it was made.
    pub rest: Vector,
}

#[derive(Deserialize)]
pub(super) struct Spring {
    pub balls: [u32; 2],
    pub stiffness: f32,
    pub length: f32,
    pub original_length: f32,
    pub is_quadratic: bool,
    pub damping: f32,
    pub drag: f32,
    pub stabilization: f32,
    pub pull_only: bool,
    pub break_strain: Option<f32>,
    pub yield_strain: Option<f32>,
    /// Amplitude, frequency and phase.
    pub muscle: Option<[f32; 3]>,
}

#[derive(Deserialize)]
pub(super) enum BodyKind {
    Rope,
    Cloth,
    Jelly,
    Balloon,
}

#[derive(Deserialize)]
pub(super) struct Body {
    pub kind: BodyKind,
    pub balls: Vec<u32>,
    pub skin: Vec<[u32; 3]>,
    /// Each with its signed area or volume at rest.
    pub cells: Vec<([u32; 4], f32)>,
    pub gas: f32,
    pub neighbor_distance: f32,
    pub color: Option<Color>,
}

/// The values are in the order of the keys of a scene file.
#[derive(Deserialize)]
pub(super) enum Shape {
    Container(Vector, Vector),
    Bowl(Vector, f32),
    Plane(Vector, Vector),
    Segment(Vector, Vector, f32),
    Polyline(Vec<Vector>, f32),
    Polygon(Vec<Vector>),
    Block(Vector, Vector),
    Peg(Vector, f32),
    Mesh(Vec<Vector>, Vec<[u32; 3]>),
}

#[derive(Deserialize)]
pub(super) struct Obstacle {
    pub shape: Shape,
    pub velocity: Vector,
    pub angular_velocity: Vector,
    pub pivot: Option<Vector>,
    /// Amplitude and frequency.
    pub shake: Option<(Vector, f32)>,
    pub surface: Surface,
    /// How far it had moved, and its turn as a quaternion, at the time `since`.
    pub offset: Vector,
    pub rotation: [f32; 4],
    pub since: f64,
    pub shaking_since: f64,
}

#[derive(Deserialize)]
pub(super) struct Attractor {
    pub position: Vector,
    pub strength: f32,
    pub radius: f32,
}

#[derive(Deserialize)]
pub(super) struct Emitter {
    pub position: Vector,
    pub radius: [f32; 2],
    pub rate: f32,
    pub velocity: Vector,
    pub spread: f32,
    pub count: Option<u32>,
    pub seed: u64,
    pub surface: Surface,
    /// The part of the wait for its next ball that has passed.
    pub due: f64,
    pub attempts: u64,
    pub emitted: u64,
}

#[derive(Deserialize)]
pub(super) struct Sink {
    pub min: Vector,
    pub max: Vector,
    /// The number and the mass of the balls that it has removed.
    pub balls: u64,
    pub mass: f64,
}
