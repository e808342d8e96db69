//! The tools that add balls, walls and bodies. Sizes follow the screen, so they suit any units.

use federball::{AnyWorld, Ball, Balloon, Jelly, Obstacle, Region, Shape};
use glam::Vec3;

use super::room::{JELLY_CORE, Room, check_no_wall, distance_to_segment};
use super::sight::indoors;
use super::{Grip, Outcome, Stroke};
use crate::protocol::{Outline, Recipe};

/// Balls side by side in the stream.
const STREAM_WIDTH: u32 = 4;
/// In points on the screen.
const WALL_RADIUS: f32 = 3.5;

impl Stroke {
    pub(super) fn pour(&self, world: &mut AnyWorld, grip: &mut Grip) -> Outcome<bool> {
        let typical = *grip.radius.get_or_insert_with(|| self.typical_radius(world));
        let (right, mut has_poured) = (Vec3::Y.cross(self.first.facing.into()), false);
        let ahead = if world.dimensions() == 3 { self.first.facing.into() } else { Vec3::ZERO };
        let mouth = indoors(world, self.place(&self.last), 1.5 * typical);
        // Fast enough to clear the mouth however weak gravity is.
        let velocity = Vec3::from(world.gravity()).normalize_or(Vec3::NEG_Y) * 40.0 * typical;
        for place in 0..STREAM_WIDTH {
            let seed = world.frame() as u32 ^ (world.radii().len() as u32) << 12 ^ place << 28;
            let [across, deep, high, size] = [0, 1, 2, 3].map(|part| scatter(seed, part));
            let radius = typical * (1.0 + 0.2 * size);
            let offset = (right * across + ahead * deep) * STREAM_WIDTH as f32 + Vec3::Y * high;
            let position = indoors(world, mouth + typical * offset, 1.01 * radius).into();
            if world.balls_near(position, 1.1 * radius).is_empty() && world.obstacle_at(position, radius).is_none() {
                world.add_ball(Ball::new(position, radius).velocity(velocity.into()))?;
                has_poured = true;
            }
        }
        Ok(has_poured)
    }

    /// That of the scene's free balls, as long as it is neither lost on the screen nor huge.
    fn typical_radius(&self, world: &AnyWorld) -> f32 {
        let free =
            world.radii().iter().zip(world.ball_bodies()).filter(|(radius, body)| body.is_none() && **radius > 0.0);
        let mut radii: Vec<f32> = free.map(|(&radius, _)| radius * self.size).take(1000).collect();
        radii.sort_by(f32::total_cmp);
        radii.get(radii.len() / 2).map_or(self.points(7.0), |radius| radius.clamp(self.points(2.5), self.points(12.0)))
    }

    pub(super) fn draw_wall(&self, world: &mut AnyWorld, grip: &mut Grip) -> Outcome<bool> {
        let at = self.place(&self.last);
        if grip.wall_points.last().is_some_and(|last| last.distance(at) < self.points(8.0) / self.size) {
            return Ok(false);
        }
        let half_width = Vec3::from(self.first.facing) * 0.2 * self.extent * self.size;
        if let Some(&last) = grip.wall_points.last()
            && self.crosses_body(world, [last, at], half_width)?
        {
            // The wall leaves a gap, and goes on as another behind the body.
            grip.wall_points.clear();
            grip.wall = None;
        }
        grip.wall_points.push(at);
        if grip.wall_points.len() < 2 {
            return Ok(false);
        }
        let wall = Obstacle::new(match world.dimensions() {
            2 => Shape::Polyline {
                points: grip.wall_points.iter().map(|&at| at.into()).collect(),
                radius: self.points(WALL_RADIUS),
            },
            _ => ribbon(&grip.wall_points, half_width),
        });
        match grip.wall {
            Some(id) => world.set_obstacle(id, wall)?,
            None => grip.wall = Some(world.add_obstacle(wall)?),
        }
        Ok(true)
    }

    /// In 3D, the piece of wall reaches `half_width` to either side.
    fn crosses_body(&self, world: &AnyWorld, ends: [Vec3; 2], half_width: Vec3) -> Outcome<bool> {
        Ok(Room::of(world)?.fixtures.iter().filter(|fixture| fixture.body.is_some()).any(|fixture| {
            let depth = ((fixture.center - ends[0]).dot(half_width) / half_width.length_squared()).clamp(-1.0, 1.0);
            distance_to_segment(ends, fixture.center - depth * half_width) < fixture.reach + self.points(WALL_RADIUS)
        }))
    }

    pub(super) fn place_jelly(&self, world: &mut AnyWorld) -> Outcome<Recipe> {
        self.place_block(world, false)
    }

    pub(super) fn place_crate(&self, world: &mut AnyWorld) -> Outcome {
        self.place_block(world, true).map(drop)
    }

    fn place_block(&self, world: &mut AnyWorld, is_rigid: bool) -> Outcome<Recipe> {
        let (from, to) = (self.place(&self.first), self.place(&self.last));
        let dragged = 0.5 * (to - from).abs();
        let [width, height] = match self.is_tap() {
            true => [self.points(if world.dimensions() == 3 { 22.0 } else { 34.0 }); 2],
            false => [dragged.with_y(0.0).length(), dragged.y].map(|half| half.max(0.1 * dragged.length())),
        };
        let is_3d = world.dimensions() == 3;
        let half = Vec3::new(width, height, if is_3d { width } else { 0.0 });
        let spacing = if is_3d { (width * width * height).cbrt() / 2.0 } else { (width * height).sqrt() / 3.0 };
        let center = indoors(world, from.midpoint(to), width.min(height) + spacing);
        let corners = [-half, half].map(|corner| indoors(world, center + corner, spacing));
        let (min, max) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
        Room::of(world)?.clear(world, |at, radius| at.distance(at.clamp(min, max)) < radius + 0.75 * spacing)?;
        let jelly = world.add_jelly(
            Jelly::new(Region::Block { min: min.into(), max: max.into() }).spacing(spacing).rigid(is_rigid),
        )?;
        for &id in &world.body(jelly)?.balls {
            let ball = world.ball(id)?;
            check_no_wall(world, ball.position.into(), JELLY_CORE * ball.radius)?;
        }
        Ok(Recipe { body: jelly.0, outline: Outline::Jelly { min: min.into(), max: max.into(), spacing } })
    }

    pub(super) fn place_balloon(&self, world: &mut AnyWorld) -> Outcome<Recipe> {
        let (from, to) = (self.place(&self.first), self.place(&self.last));
        let radius = if self.is_tap() { self.points(38.0) } else { from.distance(to) };
        let center = indoors(world, from, 1.2 * radius);
        if center.distance(indoors(world, center + Vec3::X * radius, 0.0)) < 0.99 * radius {
            return Err("So large a balloon does not fit here.".into());
        }
        check_no_wall(world, center, radius)?;
        Room::of(world)?.clear(world, |at, other| at.distance(center) < 1.12 * radius + other)?;
        let balloon = world.add_balloon(Balloon::new(center.into(), radius))?;
        Ok(Recipe { body: balloon.0, outline: Outline::Balloon { center: center.into(), radius } })
    }
}

/// A strip along `points` that reaches `half_width` to either side.
fn ribbon(points: &[Vec3], half_width: Vec3) -> Shape<federball::AnyDim> {
    let vertices = points.iter().flat_map(|&at| [(at - half_width).into(), (at + half_width).into()]).collect();
    let quads = (0..points.len() as u32 - 1).map(|piece| 2 * piece);
    Shape::Mesh { vertices, triangles: quads.flat_map(|at| [[at, at + 1, at + 2], [at + 2, at + 1, at + 3]]).collect() }
}

/// A number from −1 to 1 that looks random.
fn scatter(seed: u32, part: u32) -> f32 {
    let hash = (seed ^ part.wrapping_mul(0x9e37_79b9)).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 15).wrapping_mul(0xc2b2_ae35);
    (hash ^ hash >> 16) as i32 as f32 / i32::MAX as f32
}
