//! The most that a world accepts. Anything larger is refused with [`Error::Limit`](crate::Error::Limit) or
//! [`Error::Invalid`](crate::Error::Invalid) before memory is set aside for it.

/// Balls in a world, those of soft bodies included.
pub const BALLS: usize = 20_000_000;
/// Springs in a world.
pub const SPRINGS: usize = 50_000_000;
/// Obstacles in a world. Each takes about 800 bytes, so many segments are better off in one polyline.
pub const OBSTACLES: usize = 1_000_000;
/// Segments and triangles in all obstacles together.
pub const OBSTACLE_PIECES: usize = 10_000_000;
/// Materials in a world.
pub const MATERIALS: usize = 65_535;
/// Fluids in a world. Each ball looks at all of them.
pub const FLUIDS: usize = 1024;
/// Hinges between balls in a world.
pub const HINGES: usize = 1_000_000;
/// Cues in the schedule of an obstacle, and in all of a scene file.
pub const CUES: usize = 1_000_000;
/// Balls in the clump that a fill or an emitter copies.
pub const CLUMP_SHAPE_BALLS: usize = 16;
/// The size of a ball's gravity scale.
pub const GRAVITY_SCALE: f32 = 1e6;
/// Substeps in one step.
pub const SUBSTEPS: u32 = 65_536;
/// Threads of one world.
pub const THREADS: usize = 1024;
/// Balls a second from one emitter.
pub const EMITTER_RATE: f32 = 1e6;
/// The size of any coordinate, length, speed or acceleration, so that its square fits an `f32`.
pub const MAGNITUDE: f32 = 1e12;
/// The smallest radius other than zero.
pub const SMALLEST_RADIUS: f32 = 1e-9;
/// The smallest and the largest mass of a ball.
pub const MASS: [f32; 2] = [1e-24, 1e24];
/// The largest radius in a world over the smallest, mass points aside. Beyond it, rounding on the surface of the large
/// ball exceeds the default overlap of the small one.
pub const RADIUS_RATIO: f32 = 1e6;
/// The largest mass in a world over the smallest.
pub const MASS_RATIO: f32 = 1e20;
/// The largest stiffness, damping, force or pressure.
pub const STRENGTH: f32 = 1e24;
/// The shortest step other than zero and the longest, in seconds.
pub const STEP: [f64; 2] = [1e-9, 1e3];
/// Pairs of balls near enough to touch, per ball, beyond a first million. Only balls heaped on one spot reach it.
pub const NEIGHBORS: usize = 100;

/// See [`World::set_capacity`](crate::World::set_capacity).
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub balls: usize,
    pub springs: usize,
    pub pieces: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { balls: BALLS, springs: SPRINGS, pieces: OBSTACLE_PIECES }
    }
}

pub(crate) fn most_pairs(balls: usize) -> usize {
    balls.saturating_mul(NEIGHBORS).saturating_add(1_000_000)
}

pub(crate) fn crowded(limit: usize) -> crate::Error {
    crate::Error::Limit { what: "pairs of balls that overlap or are about to", limit }
}

/// Whether a position or velocity is finite and within [`MAGNITUDE`].
#[inline]
pub(crate) fn holds<const D: usize>(vector: crate::math::Vector<f32, D>) -> bool {
    vector.0.iter().fold(true, |holds, part| holds & (part.abs() <= MAGNITUDE))
}
