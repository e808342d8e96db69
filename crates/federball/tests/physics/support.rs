//! Set-ups and measurements that do not rely on the engine's own figures.

use std::fmt::Debug;

pub use federball::*;
pub use glam::{Vec3, vec3};

pub const G: f32 = 9.81;
pub const FRAME: f64 = 1.0 / 60.0;
pub const BOTH: [usize; 2] = [2, 3];

pub type AnyBall = Ball<AnyDim>;
pub type AnyShape = Shape<AnyDim>;

/// Without gravity, friction or sleep.
pub fn space(dimensions: usize, restitution: f32) -> AnyWorld {
    let mut world = earth(dimensions, restitution, 0.0);
    world.set_gravity([0.0; 3]).unwrap();
    world
}

/// With gravity and without sleep, so that rest has to be earned.
pub fn earth(dimensions: usize, restitution: f32, friction: f32) -> AnyWorld {
    let mut world = AnyWorld::with_dimensions(dimensions).unwrap();
    world.set_material(MaterialId::DEFAULT, Material::default().restitution(restitution).friction(friction)).unwrap();
    world.configure(|settings| settings.sleep(false));
    world
}

/// Drops z in 2D.
pub fn flat(dimensions: usize, vector: impl Into<Vec3>) -> Vec3 {
    let vector = vector.into();
    if dimensions == 2 { vector.with_z(0.0) } else { vector }
}

/// A unit vector along no axis.
pub fn skew(dimensions: usize) -> Vec3 {
    flat(dimensions, [0.8, 0.35, -0.5]).normalize()
}

pub fn ball(position: impl Into<Vec3>, radius: f32) -> AnyBall {
    Ball::new(position.into().into(), radius)
}

pub fn moving(position: impl Into<Vec3>, radius: f32, velocity: impl Into<Vec3>) -> AnyBall {
    ball(position, radius).velocity(velocity.into().into())
}

pub fn point(position: impl Into<Vec3>, mass: f32) -> AnyBall {
    ball(position, 0.0).mass(mass)
}

pub fn plane(point: impl Into<Vec3>, normal: impl Into<Vec3>) -> AnyShape {
    Shape::Plane { point: point.into().into(), normal: normal.into().into() }
}

pub fn floor() -> AnyShape {
    plane(Vec3::ZERO, Vec3::Y)
}

pub fn container(dimensions: usize, min: impl Into<Vec3>, max: impl Into<Vec3>) -> AnyShape {
    Shape::Container { min: flat(dimensions, min).into(), max: flat(dimensions, max).into() }
}

pub fn block(dimensions: usize, min: impl Into<Vec3>, max: impl Into<Vec3>) -> Region<AnyDim> {
    Region::Block { min: flat(dimensions, min).into(), max: flat(dimensions, max).into() }
}

/// The corners and triangles of a surface that `place` gives for each point of a grid.
pub fn grid_mesh(columns: u32, rows: u32, place: impl Fn(f32, f32) -> Vec3) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let width = columns + 1;
    let vertex = |k: u32| place((k % width) as f32 / columns as f32, (k / width) as f32 / rows as f32).into();
    let squares = (0..width * rows).filter(|k| k % width < columns);
    let triangles = squares.flat_map(|k| [[k, k + 1, k + width + 1], [k, k + width + 1, k + width]]);
    ((0..width * (rows + 1)).map(vertex).collect(), triangles.collect())
}

/// Balls about to fall into a pile in a tall box, whose floor is at y = 0.
#[derive(Clone, Copy, Debug)]
pub struct Pit {
    pub dimensions: usize,
    pub count: u32,
    pub columns: u32,
    pub radius: [f32; 2],
    pub restitution: f32,
    pub friction: f32,
    pub gravity: f32,
    pub seed: u64,
}

impl Pit {
    pub fn new(dimensions: usize, count: u32) -> Self {
        let columns = if dimensions == 2 { 16 } else { 5 };
        Self { dimensions, count, columns, radius: [0.035, 0.06], restitution: 0.3, friction: 0.3, gravity: G, seed: 3 }
    }

    pub fn size(&self) -> Vec3 {
        let layers = self.count / self.columns.pow(self.dimensions as u32 - 1) + 40;
        flat(self.dimensions, [self.columns, layers, self.columns].map(|cells| cells as f32 * 2.101 * self.radius[1]))
    }

    pub fn build(&self) -> AnyWorld {
        let mut world = earth(self.dimensions, self.restitution, self.friction);
        world.set_gravity([0.0, -self.gravity, 0.0]).unwrap();
        world.wall(container(self.dimensions, Vec3::ZERO, self.size()));
        let fill = Fill::new(block(self.dimensions, Vec3::ZERO, self.size()), 1.0).radius(self.radius);
        world.fill(fill.count(self.count).seed(self.seed)).unwrap();
        world
    }

    /// The deepest overlap, with the box's walls included.
    pub fn overlap(&self, world: &AnyWorld) -> f32 {
        world.overlap().max(world.depth_in_box(Vec3::ZERO, self.size()))
    }
}

/// The world as a snapshot with its solver's section brings it back.
#[cfg(feature = "snapshots")]
pub fn from_snapshot(world: &AnyWorld) -> AnyWorld {
    let mut resumed = internals::State::of(world).into_world().unwrap();
    assert!(internals::restore_solver(&mut resumed, &internals::solver_bytes(world)));
    resumed
}

/// Shorthands that panic on an error.
pub trait Lab {
    fn configure(&mut self, change: impl FnOnce(Settings) -> Settings);
    fn put(&mut self, ball: AnyBall) -> BallId;
    fn join(&mut self, spring: Spring) -> SpringId;
    fn wall(&mut self, obstacle: impl Into<Obstacle<AnyDim>>) -> ObstacleId;
    /// Calls `look` after each frame.
    fn watch_at(&mut self, seconds: f32, fps: f32, look: impl FnMut(&AnyWorld));
    fn x(&self, ball: BallId) -> Vec3;
    fn v(&self, ball: BallId) -> Vec3;
    fn spin(&self, ball: BallId) -> Vec3;
    fn all(&self) -> Vec<AnyBall>;
    fn members(&self, body: BodyId) -> Vec<BallId>;

    fn watch(&mut self, seconds: f32, look: impl FnMut(&AnyWorld)) {
        self.watch_at(seconds, 60.0, look);
    }

    fn run(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    fn mass(&self) -> f32 {
        self.all().iter().filter_map(|ball| ball.mass).sum()
    }

    fn rms_speed(&self) -> f32 {
        let balls = self.all();
        (balls.iter().map(|ball| Vec3::from(ball.velocity).length_squared()).sum::<f32>() / balls.len() as f32).sqrt()
    }

    /// The deepest overlap of two balls, as a fraction of the smaller radius.
    fn overlap(&self) -> f32 {
        let mut balls = self.all();
        balls.sort_by(|a, b| (a.position[1] - a.radius).total_cmp(&(b.position[1] - b.radius)));
        let mut deepest = 0.0f32;
        for (index, a) in balls.iter().enumerate() {
            for b in balls[index + 1..].iter().take_while(|b| b.position[1] - b.radius < a.position[1] + a.radius) {
                let depth = a.radius + b.radius - Vec3::from(a.position).distance(b.position.into());
                deepest = deepest.max(depth / a.radius.min(b.radius));
            }
        }
        deepest
    }

    /// How deep any ball is in a box's walls, in radii.
    fn depth_in_box(&self, min: Vec3, max: Vec3) -> f32 {
        let depth = |ball: &AnyBall| {
            let gaps = (Vec3::from(ball.position) - min).min(max - Vec3::from(ball.position));
            1.0 - if min.z == max.z { gaps.truncate().min_element() } else { gaps.min_element() } / ball.radius
        };
        self.all().iter().map(depth).fold(0.0, f32::max)
    }

    /// Every bit of each ball's motion.
    fn bits(&self) -> Vec<[[u32; 3]; 3]> {
        let bits = |ball: &AnyBall| [ball.position, ball.velocity, ball.angular_velocity].map(|v| v.map(f32::to_bits));
        self.all().iter().map(bits).collect()
    }
}

impl Lab for AnyWorld {
    fn configure(&mut self, change: impl FnOnce(Settings) -> Settings) {
        self.set_settings(change(self.settings())).unwrap();
    }

    #[track_caller]
    fn put(&mut self, ball: AnyBall) -> BallId {
        self.add_ball(ball).unwrap()
    }

    #[track_caller]
    fn join(&mut self, spring: Spring) -> SpringId {
        self.add_spring(spring).unwrap()
    }

    #[track_caller]
    fn wall(&mut self, obstacle: impl Into<Obstacle<AnyDim>>) -> ObstacleId {
        self.add_obstacle(obstacle).unwrap()
    }

    fn watch_at(&mut self, seconds: f32, fps: f32, mut look: impl FnMut(&AnyWorld)) {
        for _ in 0..(seconds * fps).round() as u32 {
            self.step(1.0 / f64::from(fps)).unwrap();
            look(self);
        }
    }

    fn x(&self, ball: BallId) -> Vec3 {
        self.ball(ball).unwrap().position.into()
    }

    fn v(&self, ball: BallId) -> Vec3 {
        self.ball(ball).unwrap().velocity.into()
    }

    fn spin(&self, ball: BallId) -> Vec3 {
        self.ball(ball).unwrap().angular_velocity.into()
    }

    fn all(&self) -> Vec<AnyBall> {
        self.ball_ids().iter().map(|&id| self.ball(id).unwrap()).collect()
    }

    fn members(&self, body: BodyId) -> Vec<BallId> {
        self.body(body).unwrap().balls.clone()
    }
}

/// The moment of inertia of a solid ball, over m·r².
pub fn inertia(dimensions: usize) -> f32 {
    if dimensions == 2 { 0.5 } else { 0.4 }
}

/// The height that a ball's centre can reach with its upward speed.
pub fn reach(world: &AnyWorld, ball: BallId) -> f32 {
    world.x(ball).y + world.v(ball).y.powi(2) / (-2.0 * world.gravity()[1])
}

/// Runs until a falling ball rises.
pub fn run_to_rebound(world: &mut AnyWorld, ball: BallId, fps: f32) {
    while world.v(ball).y <= 0.0 {
        assert!(world.time() < 5.0, "it never rebounds");
        world.step(1.0 / f64::from(fps)).unwrap();
    }
}

/// The mean time between a signal's downward crossings of zero.
pub fn period(track: &[(f64, f32)]) -> f32 {
    let crossings = track.windows(2).filter(|pair| pair[0].1 > 0.0 && pair[1].1 <= 0.0);
    let time =
        |pair: &[(f64, f32)]| pair[0].0 + (pair[1].0 - pair[0].0) * f64::from(pair[0].1 / (pair[0].1 - pair[1].1));
    let times: Vec<f64> = crossings.map(time).collect();
    assert!(times.len() > 1, "it does not swing");
    (times[times.len() - 1] - times[0]) as f32 / (times.len() - 1) as f32
}

/// How many times a body's skin winds around a point: 1 inside, 0 outside.
pub fn winding(world: &AnyWorld, body: BodyId, point: Vec3) -> f32 {
    let angle = |face: &[BallId; 3]| {
        let [a, b, c] = face.map(|corner| (world.x(corner) - point).normalize());
        match world.dimensions() {
            2 => a.cross(b).z.atan2(a.dot(b)),
            _ => a.cross(b).dot(c).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a)),
        }
    };
    world.body(body).unwrap().skin.iter().map(angle).sum::<f32>() / std::f32::consts::TAU
}

/// How many centres of other balls lie inside a body's skin.
pub fn intruders(world: &AnyWorld, body: BodyId) -> usize {
    let corners = || world.members(body).into_iter().map(|ball| world.x(ball));
    let (min, max) = (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max));
    let others = world.positions().iter().zip(world.ball_bodies()).filter(|(_, owner)| **owner != Some(body));
    let near = others.map(|(&center, _)| Vec3::from(center)).filter(|center| center.clamp(min, max) == *center);
    near.filter(|&center| winding(world, body, center) > 0.5).count()
}

pub fn worst_strain(world: &AnyWorld) -> f32 {
    let strain =
        |spring: &Spring| world.x(spring.balls[0]).distance(world.x(spring.balls[1])) / spring.length.unwrap() - 1.0;
    world.springs().map(|(_, spring)| strain(spring).abs()).fold(0.0, f32::max)
}

pub trait Quantity: Copy + Debug {
    fn vector(self) -> Vec3;
}

impl Quantity for f32 {
    fn vector(self) -> Vec3 {
        Vec3::X * self
    }
}

impl Quantity for f64 {
    fn vector(self) -> Vec3 {
        (self as f32).vector()
    }
}

impl Quantity for Vec3 {
    fn vector(self) -> Vec3 {
        self
    }
}

impl Quantity for [f32; 3] {
    fn vector(self) -> Vec3 {
        self.into()
    }
}

/// `case` says which of a test's cases this is.
#[track_caller]
pub fn assert_near(actual: impl Quantity, expected: impl Quantity, tolerance: f32, case: impl Debug) {
    let error = actual.vector().distance(expected.vector());
    assert!(error <= tolerance, "{case:?}: {actual:?} is not within {tolerance} of {expected:?}");
}

/// As [`assert_near`], with the tolerance a fraction of the expected size.
#[track_caller]
pub fn assert_close(actual: impl Quantity, expected: impl Quantity, fraction: f32, case: impl Debug) {
    assert_near(actual, expected, fraction * expected.vector().length(), case);
}

#[track_caller]
pub fn assert_below<T: PartialOrd + Debug>(actual: T, limit: T, case: impl Debug) {
    assert!(actual <= limit, "{case:?}: {actual:?} is above {limit:?}");
}

#[track_caller]
pub fn assert_above<T: PartialOrd + Debug>(actual: T, limit: T, case: impl Debug) {
    assert!(actual >= limit, "{case:?}: {actual:?} is below {limit:?}");
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T>, expected: &str) {
    assert!(
        matches!(result, Err(Error::Invalid { field, .. }) if field == expected),
        "{result:?} does not name {expected}"
    );
}
