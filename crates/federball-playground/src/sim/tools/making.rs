//! The tools that add things. Sizes follow the screen and forces follow the scene, so they suit any units.

use federball::{AnyWorld, Ball, BallId, Balloon, Jelly, Obstacle, Region, Rope, Shape, Spring};
use glam::Vec3;

use super::sight::indoors;
use super::{Grip, Outcome, Stroke};

/// Balls side by side in the stream.
const STREAM_WIDTH: u32 = 4;
/// The share of the scene's size by which a new spring stretches under its load.
const SAG: f32 = 0.04;
const ROPE_BALLS: f32 = 150.0;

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
        grip.wall_points.push(at);
        if grip.wall_points.len() < 2 {
            return Ok(false);
        }
        let wall = Obstacle::new(match world.dimensions() {
            2 => Shape::Polyline {
                points: grip.wall_points.iter().map(|&at| at.into()).collect(),
                radius: self.points(3.5),
            },
            _ => ribbon(&grip.wall_points, Vec3::from(self.first.facing) * 0.2 * self.extent * self.size),
        });
        match grip.wall {
            Some(id) => world.set_obstacle(id, wall)?,
            None => grip.wall = Some(world.add_obstacle(wall)?),
        }
        Ok(true)
    }

    pub(super) fn place_jelly(&self, world: &mut AnyWorld) -> Outcome<bool> {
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
        make_room(
            world,
            |at, radius| at.distance(at.clamp(min, max)) < radius + 0.75 * spacing,
            |world| {
                world
                    .add_jelly(Jelly::new(Region::Block { min: min.into(), max: max.into() }).spacing(spacing))
                    .map(drop)
            },
        )
    }

    pub(super) fn place_balloon(&self, world: &mut AnyWorld) -> Outcome<bool> {
        let (from, to) = (self.place(&self.first), self.place(&self.last));
        let radius = if self.is_tap() { self.points(38.0) } else { from.distance(to) };
        let center = indoors(world, from, 1.2 * radius);
        if center.distance(indoors(world, center + Vec3::X * radius, 0.0)) < 0.99 * radius {
            return Err("So large a balloon does not fit here.".into());
        }
        make_room(
            world,
            |at, other| at.distance(center) < 1.12 * radius + other,
            |world| world.add_balloon(Balloon::new(center.into(), radius)).map(drop),
        )
    }

    pub(super) fn place_rope(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome<bool> {
        if self.is_tap() {
            return Err("Drag to lay a rope from one place to another.".into());
        }
        let holds = [grip.ball, self.last.pick(world, self.reach())].map(|hold| world.ball(hold?.0).ok().zip(hold));
        let plane = holds.iter().flatten().next().map_or(self.center, |(ball, _)| ball.position.into());
        let [from, to] = [(holds[0], self.first), (holds[1], self.last)].map(|(hold, pointer)| {
            hold.map_or_else(
                || indoors(world, pointer.on_plane_through(plane), self.points(5.0)),
                |(ball, _)| ball.position.into(),
            )
        });
        let spacing = self.points(6.0).max(from.distance(to) / ROPE_BALLS);
        let clearance = holds.map(|hold| hold.map_or(0.0, |(ball, _)| ball.radius + spacing));
        if from.distance(to) < clearance[0] + clearance[1] + spacing {
            return Err("These two are too close for a rope.".into());
        }
        let along = (to - from).normalize();
        let rope = Rope::new((from + along * clearance[0]).into(), (to - along * clearance[1]).into()).spacing(spacing);
        // A rope as light as its looks could not hold what it is tied to.
        let load = holds.iter().flatten().map(|(_, (id, _))| load_of(world, *id)).fold(0.0, f32::max);
        let own_mass =
            world.material(rope.material)?.density * from.distance(to) * spacing.powi(world.dimensions() as i32 - 1);
        let rope = world.add_rope(rope.mass((2.0 * own_mass).max(0.3 * load)))?;
        let balls = &world.body(rope)?.balls;
        let ends = [balls[0], balls[balls.len() - 1]];
        let link = world.springs().map(|(_, spring)| spring).find(|spring| spring.balls.contains(&ends[0]));
        let stiffness = link.map_or(0.0, |link| link.stiffness);
        for (end, hold) in ends.into_iter().zip(holds) {
            match hold {
                Some((_, (ball, _))) => drop(world.add_spring(Spring::new([end, ball], stiffness).damping_ratio(1.0))?),
                None => world.pin(end, true)?,
            }
        }
        Ok(true)
    }

    pub(super) fn join(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome<bool> {
        let (one, at, other) = match (grip.ball, self.last.pick(world, self.reach())) {
            (Some((one, _)), Some((other, _))) if one != other => (one, Vec3::ZERO, Some(other)),
            (Some((one, at)), None) => (one, self.last.on_plane_through(at), None),
            (None, Some((one, at))) => (one, self.first.on_plane_through(at), None),
            _ => return Err("Drag from a ball to another, or to a spot to hang it from.".into()),
        };
        let ball = world.ball(one)?;
        let other = match other {
            Some(other) => other,
            None => world.add_ball(Ball::new(at.into(), 0.0).mass(ball.mass.unwrap_or(1.0)).pinned(true))?,
        };
        let load = [one, other].map(|id| load_of(world, id)).into_iter().filter(|&load| load > 0.0).reduce(f32::min);
        let stiffness = load.ok_or("Both of these are pinned.")? * self.gravity / (SAG * self.extent);
        world.add_spring(Spring::new([one, other], stiffness).damping_ratio(0.1))?;
        Ok(true)
    }
}

/// The mass that pulling on a ball moves: its whole body's, and none if it is pinned.
fn load_of(world: &AnyWorld, id: BallId) -> f32 {
    let Some(index) = world.ball_index(id).ok().filter(|_| world.ball(id).is_ok_and(|ball| !ball.pinned)) else {
        return 0.0;
    };
    let bodies = world.ball_bodies();
    match bodies[index] {
        None => world.masses()[index],
        body => world.masses().iter().zip(bodies).filter(|(_, other)| **other == body).map(|(mass, _)| mass).sum(),
    }
}

/// Adds a body in place of the free balls that it `covers`, each given by its centre and radius.
fn make_room(
    world: &mut AnyWorld,
    covers: impl Fn(Vec3, f32) -> bool,
    add: impl FnOnce(&mut AnyWorld) -> federball::Result<()>,
) -> Outcome<bool> {
    let covered =
        (0..world.radii().len()).filter(|&index| covers(world.positions()[index].into(), world.radii()[index]));
    let covered: Vec<usize> = covered.collect();
    if covered.iter().any(|&index| world.ball_bodies()[index].is_some()) {
        return Err("Another body is in the way.".into());
    }
    let covered: Vec<BallId> = covered.iter().map(|&index| world.ball_ids()[index]).collect();
    add(world)?;
    world.remove_balls(&covered)?;
    Ok(true)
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
