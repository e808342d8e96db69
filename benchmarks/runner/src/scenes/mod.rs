//! The scenes, as plain data that knows no engine.

mod beads;
mod mixed;

use bench_protocol::{Ball, BodyKind, Lattice, Scene};
use rand_mt::Mt;

pub use beads::{drum, hopper};
pub use mixed::{cloth, pit_with_jellies, toys};

const GRAVITY: f32 = 9.81;
/// The distance between neighbours at the start of a pit, in metres.
const PIT_PITCH: f32 = 0.125;
pub const LATTICE_SIDE: u32 = 100;

/// The numbers of Python's `random.Random(1)`, so that a script can build the very same scenes.
struct Random(Mt);

impl Random {
    fn new() -> Self {
        Self(Mt::new_with_key([1]))
    }

    fn uniform(&mut self, low: f64, high: f64) -> f64 {
        let bits = u64::from(self.0.next_u32() >> 5) << 26 | u64::from(self.0.next_u32() >> 6);
        low + (high - low) * (bits as f64 / (1u64 << 53) as f64)
    }
}

/// Balls on a loose lattice in a tall box, about to fall into a pile.
pub fn pit(count: usize, columns: usize, dimensions: usize) -> Scene {
    let (mut random, pitch) = (Random::new(), f64::from(PIT_PITCH));
    let per_layer = columns.pow(dimensions as u32 - 1);
    let balls = (0..count).map(|index| {
        let cell = [index % columns, index / per_layer, index / columns % columns];
        let mut position = [0.0; 3];
        for axis in 0..dimensions {
            position[axis] = ((cell[axis] as f64 + 0.5) * pitch + random.uniform(-0.002, 0.002)) as f32;
        }
        Ball { position, radius: random.uniform(0.04, 0.06) as f32, ..Ball::default() }
    });
    let (width, height) = (columns as f32 * PIT_PITCH, (count as f32 / per_layer as f32 + 20.0) * PIT_PITCH);
    Scene {
        dimensions,
        frames: 600,
        gravity: GRAVITY,
        friction: 0.3,
        container: Some([width, height, if dimensions == 3 { width } else { 0.0 }]),
        balls: balls.collect(),
        ..Scene::default()
    }
}

pub fn pit2d() -> Scene {
    pit(10_000, 100, 2)
}

pub fn pit3d() -> Scene {
    pit(10_000, 16, 3)
}

/// `pit2d` in Federball's default material.
pub fn bouncy() -> Scene {
    Scene { restitution: 0.3, ..pit2d() }
}

/// `pit2d` three times as wide.
pub fn wide() -> Scene {
    pit(30_000, 300, 2)
}

/// A shallow pit, 60 m wide, in one corner of which five balls a second land. Only its rest is timed.
pub fn corner() -> Scene {
    let (warmup, frames, mut random) = (600, 180, Random::new());
    let arrivals = (0..warmup + frames).step_by(12).map(|frame| {
        let position = [random.uniform(0.7, 1.3) as f32, 7.0, 0.0];
        (frame, Ball { position, radius: 0.05, ..Ball::default() })
    });
    Scene { warmup, frames, sleep: true, restitution: 0.3, arrivals: arrivals.collect(), ..pit(20_000, 480, 2) }
}

/// 10,000 elastic discs without gravity or friction.
pub fn gas() -> Scene {
    const SIDE: usize = 100;
    const PITCH: f64 = 0.15;
    let mut random = Random::new();
    let balls = (0..SIDE * SIDE).map(|index| {
        let [x, y] = [index / SIDE, index % SIDE].map(|cell| ((cell as f64 + 0.5) * PITCH) as f32);
        let [vx, vy] = [(); 2].map(|()| random.uniform(-2.0, 2.0) as f32);
        let radius = random.uniform(0.03, 0.06) as f32;
        Ball { position: [x, y, 0.0], velocity: [vx, vy, 0.0], radius, ..Ball::default() }
    });
    let width = (SIDE as f64 * PITCH) as f32;
    let container = Some([width, width, 0.0]);
    Scene { dimensions: 2, frames: 600, restitution: 1.0, container, balls: balls.collect(), ..Scene::default() }
}

/// A braced square of mass points that hangs from its top row. The bottom row comes first.
pub fn lattice() -> Scene {
    const PITCH: f32 = 0.05;
    let side = LATTICE_SIDE;
    let cells = || (0..side).flat_map(|row| (0..side).map(move |column| (row, column)));
    let balls = cells().map(|(row, column)| Ball {
        position: [column as f32 * PITCH, row as f32 * PITCH, 0.0],
        pinned: row == side - 1,
        ..Ball::default()
    });
    let mut springs = Vec::new();
    for (row, column) in cells().filter(|&(row, _)| row < side - 1) {
        let here = row * side + column;
        springs.push([here, here + side]);
        if column < side - 1 {
            springs.extend([[here, here + 1], [here, here + side + 1], [here + 1, here + side]]);
        }
    }
    Scene {
        dimensions: 2,
        frames: 200,
        gravity: GRAVITY,
        air_drag: 4.0,
        balls: balls.collect(),
        lattice: Some(Lattice { mass: 0.01, stiffness: 1000.0, springs }),
        ..Scene::default()
    }
}

/// 10,000 discs with radii from 0.04 to 4 m and the same area in each octave, scattered over a wide box.
pub fn mixed_radii() -> Scene {
    let (size, mut random) = ([50.0, 22.0], Random::new());
    let mut balls: Vec<Ball> = Vec::new();
    while balls.len() < 10_000 {
        let radius = 4.0 / (balls.len() as f32 + 1.0).sqrt();
        let [x, y] = size.map(|side: f32| random.uniform(radius.into(), (side - radius).into()) as f32);
        let clear = |other: &Ball| {
            (other.position[0] - x).powi(2) + (other.position[1] - y).powi(2) > (other.radius + radius).powi(2)
        };
        if balls.iter().all(clear) {
            balls.push(Ball { position: [x, y, 0.0], radius, ..Ball::default() });
        }
    }
    Scene { container: Some([size[0], size[1], 0.0]), balls, ..pit(0, 1, 2) }
}

/// A scrap of a scene, enough to show that every engine runs it.
pub fn scrap(mut scene: Scene) -> Scene {
    const BALLS: u32 = 300;
    (scene.warmup, scene.frames) = (scene.warmup.min(1), 5);
    scene.arrivals.truncate(1);
    for sheet in scene.bodies.iter_mut().filter(|body| body.kind == BodyKind::Cloth) {
        sheet.points.truncate(BALLS as usize);
    }
    scene.balls.truncate(BALLS as usize);
    if let Some(lattice) = &mut scene.lattice {
        lattice.springs.retain(|ends| ends.iter().all(|&end| end < BALLS));
    }
    scene
}

#[cfg(test)]
mod tests {
    #[test]
    fn random_numbers_are_pythons() {
        assert_eq!(super::Random::new().uniform(0.0, 1.0), 0.134_364_244_112_401_22);
    }
}
