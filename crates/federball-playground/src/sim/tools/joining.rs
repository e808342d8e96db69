//! The tools that tie things together. Forces follow the scene, so they suit any units.

use federball::{AnyWorld, Ball, BallId, Rope, Spring};
use glam::Vec3;

use super::room::{Room, check_no_wall, distance_to_segment, nearest_share};
use super::sight::indoors;
use super::{Grip, Outcome, Stroke};
use crate::protocol::{Outline, Recipe};

/// The share of the scene's size by which a new spring stretches under its load.
const SAG: f32 = 0.04;
const ROPE_BALLS: f32 = 150.0;
/// How many spacings an end of a rope may back away from the wall or the body that it hangs on.
const MOST_BACKING: u8 = 4;

/// Where a rope starts or ends.
#[derive(Clone, Copy)]
struct End {
    at: Vec3,
    /// The ball that it is tied to; without one it is pinned.
    tie: Option<BallId>,
}

impl Stroke {
    pub(super) fn place_rope(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome<Recipe> {
        if self.is_tap() {
            return Err("Drag to lay a rope from one place to another.".into());
        }
        let room = Room::of(world)?;
        let [start, end] = self.rope_ends(world, grip);
        let spacing = self.points(6.0).max(start.at.distance(end.at) / ROPE_BALLS);
        let ends = [start.on_skin_towards(end.at, &room), end.on_skin_towards(start.at, &room)];
        let from = ends[0].first_ball(ends[1].at, spacing, world, &room)?;
        let to = ends[1].first_ball(ends[0].at, spacing, world, &room)?;
        if (to - from).dot((end.at - start.at).normalize_or_zero()) < spacing {
            return Err("These two are too close for a rope.".into());
        }
        room.check(|at, reach| distance_to_segment([from, to], at) < reach + 0.5 * spacing)?;

        // A rope as light as its looks could not hold what it is tied to.
        let load = ends.iter().filter_map(|end| end.tie).map(|id| load_of(world, id)).fold(0.0, f32::max);
        let rope = Rope::new(from.into(), to.into()).spacing(spacing);
        let own_mass =
            world.material(rope.material)?.density * from.distance(to) * spacing.powi(world.dimensions() as i32 - 1);
        let rope = world.add_rope(rope.mass((2.0 * own_mass).max(0.3 * load)))?;
        let balls = world.body(rope)?.balls.clone();
        for &id in &balls {
            let ball = world.ball(id)?;
            check_no_wall(world, ball.position.into(), ball.radius)?;
        }
        let link = world.springs().map(|(_, spring)| spring).find(|spring| spring.balls.contains(&balls[0]));
        let stiffness = link.map_or(0.0, |link| link.stiffness);
        for (ball, end) in [balls[0], balls[balls.len() - 1]].into_iter().zip(ends) {
            match end.tie {
                Some(tie) => drop(world.add_spring(Spring::new([ball, tie], stiffness).damping_ratio(1.0))?),
                None => world.pin(ball, true)?,
            }
        }
        Ok(Recipe { body: rope.0, outline: Outline::Rope { from: from.into(), to: to.into(), spacing } })
    }

    fn rope_ends(&self, world: &AnyWorld, grip: &Grip) -> [End; 2] {
        // The first ball may have moved since it was pressed on.
        let tied = [grip.ball, self.last.pick(world, self.reach())].map(|picked| {
            let (id, _) = picked?;
            Some(End { at: world.ball(id).ok()?.position.into(), tie: Some(id) })
        });
        let plane = tied.iter().flatten().next().map_or(self.center, |end| end.at);
        [(tied[0], self.first), (tied[1], self.last)].map(|(tied, pointer)| {
            tied.unwrap_or_else(|| End {
                at: indoors(world, pointer.on_plane_through(plane), self.points(5.0)),
                tie: None,
            })
        })
    }

    pub(super) fn join(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome {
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
        Ok(())
    }
}

impl End {
    /// A rope that starts within a body is tied where it leaves that body for `other`.
    fn on_skin_towards(self, other: Vec3, room: &Room) -> Self {
        let tied = room.fixtures.iter().find(|fixture| Some(fixture.id) == self.tie);
        let Some(body) = tied.and_then(|fixture| fixture.body) else { return self };
        let line = [self.at, other];
        let crossed = room
            .fixtures
            .iter()
            .filter(|fixture| fixture.body == Some(body) && distance_to_segment(line, fixture.center) < fixture.reach);
        let last = crossed.max_by(|a, b| nearest_share(line, a.center).total_cmp(&nearest_share(line, b.center)));
        last.map_or(self, |fixture| Self { at: fixture.center, tie: Some(fixture.id) })
    }

    /// The first place on the way to `other` where a ball of the rope is clear of what this end hangs on.
    fn first_ball(self, other: Vec3, spacing: f32, world: &AnyWorld, room: &Room) -> Outcome<Vec3> {
        let along = (other - self.at).normalize_or_zero();
        let radius = self.tie.map(|tie| world.ball(tie)).transpose()?.map(|ball| ball.radius);
        let start = self.at + along * radius.map_or(0.0, |radius| radius + spacing);
        let stride = 0.25 * spacing.max(radius.unwrap_or(0.0));
        let is_clear = |&at: &Vec3| {
            let covers = |center: Vec3, reach: f32| center.distance(at) < reach + 0.75 * spacing;
            check_no_wall(world, at, 0.75 * spacing).is_ok() && room.check(covers).is_ok()
        };
        let mut places = (0..=4 * MOST_BACKING).map(|step| start + along * stride * f32::from(step));
        Ok(places.find(is_clear).unwrap_or(start))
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
