//! Where a new thing may go. A body that starts within a wall or another body can never get out, and stalls the world.

use std::collections::BTreeSet;

use federball::{AnyWorld, BallId, BodyId};
use glam::Vec3;

use super::Outcome;

/// The share of a skin's longest edge around each corner that covers the skin: of a line, and of a triangle.
const SKIN_COVER: [f32; 2] = [0.5, 0.6];

/// At this share of their radius the balls of a jelly's lattice just touch, so that nothing slips between them.
pub const JELLY_CORE: f32 = 0.7;

/// A ball that cannot give way: one of a body, pinned, or on a spring.
pub struct Fixture {
    pub id: BallId,
    pub body: Option<BodyId>,
    pub center: Vec3,
    /// Its radius, or more where that leaves gaps in its body's skin.
    pub reach: f32,
}

pub struct Room {
    pub fixtures: Vec<Fixture>,
    /// The balls that can give way, with their centres and radii.
    loose: Vec<(BallId, Vec3, f32)>,
}

impl Room {
    pub fn of(world: &AnyWorld) -> federball::Result<Self> {
        let center = |index: usize| Vec3::from(world.positions()[index]);
        let mut reaches = world.radii().to_vec();
        for face in world.bodies().flat_map(|(_, body)| &body.skin) {
            let corners = [world.ball_index(face[0])?, world.ball_index(face[1])?, world.ball_index(face[2])?];
            let [a, b, c] = corners.map(center);
            let cover = SKIN_COVER[world.dimensions() - 2] * a.distance(b).max(b.distance(c)).max(c.distance(a));
            corners.into_iter().for_each(|corner| reaches[corner] = reaches[corner].max(cover));
        }
        let tied: BTreeSet<BallId> = world.springs().flat_map(|(_, spring)| spring.balls).collect();
        let mut room = Self { fixtures: Vec::new(), loose: Vec::new() };
        // A mass point touches nothing.
        for (index, (&id, reach)) in
            world.ball_ids().iter().zip(reaches).enumerate().filter(|(_, (_, reach))| *reach > 0.0)
        {
            let body = world.ball_bodies()[index];
            if body.is_some() || tied.contains(&id) || world.ball(id)?.pinned {
                room.fixtures.push(Fixture { id, body, center: center(index), reach });
            } else {
                room.loose.push((id, center(index), reach));
            }
        }
        Ok(room)
    }

    /// Fails if a new thing `covers` a fixture, which is given by its centre and reach.
    pub fn check(&self, covers: impl Fn(Vec3, f32) -> bool) -> Outcome {
        match self.fixtures.iter().find(|fixture| covers(fixture.center, fixture.reach)) {
            Some(Fixture { body: Some(_), .. }) => Err("Another body is in the way.".into()),
            Some(_) => Err("A ball that is pinned or on a spring is in the way.".into()),
            None => Ok(()),
        }
    }

    /// As [`Room::check`], and removes the loose balls that the thing covers.
    pub fn clear(&self, world: &mut AnyWorld, covers: impl Fn(Vec3, f32) -> bool) -> Outcome {
        self.check(&covers)?;
        let covered = self.loose.iter().filter(|&&(_, center, radius)| covers(center, radius));
        Ok(world.remove_balls(&covered.map(|&(id, ..)| id).collect::<Vec<_>>())?)
    }
}

pub fn check_no_wall(world: &AnyWorld, center: Vec3, reach: f32) -> Outcome {
    if world.obstacle_at(center.into(), reach).is_some() { Err("A wall is in the way.".into()) } else { Ok(()) }
}

/// The point of a segment that is nearest to `point`, as a share of the way along it.
pub fn nearest_share([from, to]: [Vec3; 2], point: Vec3) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

pub fn distance_to_segment(ends: [Vec3; 2], point: Vec3) -> f32 {
    point.distance(ends[0].lerp(ends[1], nearest_share(ends, point)))
}
