//! A scene as plain data.

use serde::{Deserialize, Serialize};

use crate::Body;

/// A vector; z is 0 in 2D.
pub type Vector = [f32; 3];

/// A ball, or a bare mass point where the scene has a [`Lattice`].
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Ball {
    pub position: Vector,
    pub velocity: Vector,
    pub spin: Vector,
    pub radius: f32,
    pub pinned: bool,
    /// 1 if left out.
    pub density: Option<f32>,
}

/// Equal mass points joined by equal, undamped springs that start at their rest length.
#[derive(Clone, Deserialize, Serialize)]
pub struct Lattice {
    pub mass: f32,
    pub stiffness: f32,
    pub springs: Vec<[u32; 2]>,
}

/// A round obstacle, in 3D.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Fixture {
    /// Turns about the z axis, between slick ends at z = 0 and z = `length`.
    Drum { radius: f32, length: f32, angular_velocity: f32 },
    /// A cone about the y axis with its outlet at the origin. A ball is removed one outlet radius below that.
    Hopper { height: f32, top_radius: f32, outlet_radius: f32 },
    /// A solid ball.
    Peg { center: Vector, radius: f32 },
}

/// A set-up that every engine builds for itself.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Scene {
    pub dimensions: usize,
    /// The frames that run before the timed ones.
    pub warmup: u32,
    pub frames: u32,
    /// The timed frames from one judged state to the next. Left out, only the end is judged.
    pub sampling: Option<u32>,
    pub sleep: bool,
    /// Downwards, in m/s².
    pub gravity: f32,
    /// The rate at which everything slows, per second.
    pub air_drag: f32,
    pub restitution: f32,
    pub friction: f32,
    /// The far corner of a closed box that starts at the origin.
    pub container: Option<Vector>,
    pub fixture: Option<Fixture>,
    pub balls: Vec<Ball>,
    /// Balls that are added later, each with the number of frames that run before it, warm-up included.
    pub arrivals: Vec<(u32, Ball)>,
    pub lattice: Option<Lattice>,
    pub bodies: Vec<Body>,
}

impl Scene {
    /// With those that arrive, and without those of bodies.
    pub fn ball_count(&self) -> usize {
        self.balls.len() + self.arrivals.len()
    }

    /// The container as solid blocks a metre thick, each as its centre and half extents.
    pub fn walls(&self) -> Vec<(Vector, Vector)> {
        let Some(size) = self.container else { return Vec::new() };
        let wall = |axis: usize, at: f32| {
            let (mut center, mut half) = (size.map(|side| side / 2.0), size.map(|side| side / 2.0 + 1.0));
            (center[axis], half[axis]) = (at, 0.5);
            (center, half)
        };
        (0..self.dimensions).flat_map(|axis| [wall(axis, -0.5), wall(axis, size[axis] + 0.5)]).collect()
    }
}
