//! Finds what in a world its scene's entries no longer make.

use std::collections::{HashMap, HashSet};

use federball::internals::{self, EmitterProgress, State};
use federball::{AnyDim, AnyWorld, Ball, BallId, BodyId, Emitter, EmitterId, ObstacleId, Spring, SpringId};

use super::original::Original;
use super::{Motion, bodies};
use crate::geometry::length;
use crate::tree::Table;

/// Masses and stiffnesses that differ by less than this share are the same but for rounding.
const ROUNDING: f32 = 1e-5;

/// An emitter's balls after so many are listed, as if they had been added by hand, since telling them takes time.
const MOST_EMITTED: u64 = 100_000;

/// Compares things as entries make them with the same things now.
#[derive(Clone, Copy)]
pub(super) struct Present<'a> {
    pub world: &'a AnyWorld,
    motion: Motion,
    /// Whether sinks account for every ball that is gone.
    has_lost_only_to_sinks: bool,
}

impl Present<'_> {
    pub(super) fn has_ball(&self, id: BallId, made: Ball<AnyDim>) -> bool {
        let Ok(mut now) = self.world.ball(id) else {
            return self.motion == Motion::Undone && self.has_lost_only_to_sinks;
        };
        if self.motion == Motion::Undone {
            now.position = made.position;
            now.velocity = made.velocity;
            now.angular_velocity = made.angular_velocity;
            now.rotation = made.rotation;
        }
        let weighs_the_same = is_near(now.mass.unwrap_or(0.0), made.mass.unwrap_or(0.0));
        now.mass = made.mass;
        weighs_the_same && now == made
    }

    pub(super) fn has_spring(&self, id: SpringId, made: Spring) -> bool {
        let starts_over = self.motion == Motion::Undone;
        let Ok(mut now) = self.world.spring(id) else {
            let has_lost_an_end = made.balls.iter().any(|&ball| self.world.ball(ball).is_err());
            return starts_over && (made.break_strain.or(made.break_force).is_some() || has_lost_an_end);
        };
        if starts_over && made.yield_strain.is_some() {
            now.length = made.length;
        }
        let is_as_strong = is_near(now.stiffness, made.stiffness) && is_near(now.damping, made.damping);
        now.stiffness = made.stiffness;
        now.damping = made.damping;
        is_as_strong && now == made && (made.muscle.is_none() || self.is_at_start())
    }

    fn is_at_start(&self) -> bool {
        self.motion == Motion::Undone || self.world.time() == 0.0
    }
}

fn is_near(one: f32, other: f32) -> bool {
    (one - other).abs() <= ROUNDING * one.abs()
}

pub(super) struct Touched<'a> {
    original: &'a Original,
    present: Present<'a>,
    state: &'a State,
    /// These are listed as they are now, if they are still there.
    balls: HashSet<BallId>,
    /// The entry that makes each of the scene's soft bodies as it is now, if one does.
    bodies: Vec<Option<Table>>,
    /// The other ends of each ball's springs and hinges.
    partners: HashMap<BallId, Vec<BallId>>,
    pub keeps_fills: bool,
}

impl<'a> Touched<'a> {
    pub(super) fn find(original: &'a Original, world: &'a AnyWorld, state: &'a State, motion: Motion) -> Self {
        let lost = u64::from(state.balls.next_id) - state.balls.items.len() as u64;
        let sunk: u64 = state.sinks.items.iter().map(|(_, (_, balls, _))| balls).sum();
        let present = Present { world, motion, has_lost_only_to_sinks: lost <= sunk };
        let mut partners = HashMap::<_, Vec<_>>::new();
        let springs = world.springs().chain(original.world.springs()).map(|(_, spring)| spring.balls);
        for [one, other] in springs.chain(world.hinges().map(|(_, hinge)| hinge.balls)) {
            partners.entry(one).or_default().push(other);
            partners.entry(other).or_default().push(one);
        }
        let bodies = original.bodies.iter().map(|made| bodies::entry(made, original, present)).collect();
        let mut touched = Self { original, present, state, balls: HashSet::new(), bodies, partners, keeps_fills: true };
        touched.include([touched.changed(), touched.added(), touched.in_new_obstacles()].concat());

        // A fill is laid afresh, so a hole in it does not count until most of it is gone.
        let has = |&id: &u32| original.world.ball(BallId(id)).is_ok_and(|made| present.has_ball(BallId(id), made));
        let (left, all) = (original.fill_balls.clone().filter(has).count(), original.fill_balls.len());
        if left < all && (motion == Motion::Kept || 2 * left < all) {
            touched.include_fills();
        }
        touched
    }

    pub(super) fn has(&self, ball: BallId) -> bool {
        self.balls.contains(&ball)
    }

    pub(super) fn kept_bodies(&self) -> impl Iterator<Item = (&'static str, &Table)> {
        let made = self.original.bodies.iter().zip(&self.original.state.bodies.items).zip(&self.bodies);
        made.filter_map(|((made, (_, body)), keys)| {
            Some((made.kind, keys.as_ref().filter(|_| !self.has(body.balls[0]))?))
        })
    }

    /// Whether an entry makes it: its own, or that of its soft body.
    pub(super) fn keeps_spring(&self, id: SpringId) -> bool {
        let Ok(made) = self.original.world.spring(id) else { return false };
        let is_part_of_a_body = self.original.springs.first().is_none_or(|first| id.0 < first.ids.start);
        !made.balls.iter().any(|&ball| self.has(ball)) && (is_part_of_a_body || self.present.has_spring(id, made))
    }

    pub(super) fn keeps_obstacle(&self, id: ObstacleId) -> bool {
        let (Ok(made), Ok(mut now)) = (self.original.world.obstacle(id), self.present.world.obstacle(id)) else {
            return false;
        };
        if now.mass.is_some() && self.present.motion == Motion::Undone {
            now.velocity = made.velocity;
            now.angular_velocity = made.angular_velocity;
            for (now, made) in now.hinge.iter_mut().zip(made.hinge).chain(now.slider.iter_mut().zip(made.slider)) {
                now.position = made.position;
            }
        }
        if self.present.motion == Motion::Undone && !made.schedule.is_empty() && made.schedule.ends_with(&now.schedule)
        {
            now.schedule.clone_from(&made.schedule);
            now.velocity = made.velocity;
            now.angular_velocity = made.angular_velocity;
            now.surface_velocity = made.surface_velocity;
            now.shake = made.shake;
            for (now, made) in now.hinge.iter_mut().zip(made.hinge).chain(now.slider.iter_mut().zip(made.slider)) {
                now.motor = made.motor;
            }
        }
        let stands_still = now.mass.is_none()
            && made.schedule.is_empty()
            && now.velocity == [0.0; 3]
            && now.angular_velocity == [0.0; 3]
            && now.shake.is_none();
        let is_in_place = self.original.world.obstacle_pose(id) == self.present.world.obstacle_pose(id);
        made == now && if stands_still { is_in_place } else { self.present.is_at_start() }
    }

    pub(super) fn keeps_emitter(&self, id: EmitterId) -> bool {
        let is_the_same = self.original.world.emitter(id).is_ok_and(|made| self.present.world.emitter(id) == Ok(made));
        is_the_same && self.present.is_at_start()
    }

    pub(super) fn include_fills(&mut self) {
        self.keeps_fills = false;
        self.include(self.original.fill_balls.clone().map(BallId).collect());
    }

    /// Adds balls, and all that cannot start over without them: what was made with them, is tied to them, or would
    /// start where they now are.
    fn include(&mut self, mut pending: Vec<BallId>) {
        let start = &self.original.world;
        let mut has_siblings_in = HashSet::new();
        while let Some(id) = pending.pop() {
            if !self.balls.insert(id) {
                continue;
            }
            if !has_siblings_in.contains(&id) {
                let siblings = self.original.siblings(id);
                has_siblings_in.extend(siblings.iter().copied());
                pending.extend(siblings);
            }
            pending.extend(self.partners.get(&id).into_iter().flatten());
            if let (Motion::Undone, Ok(now)) = (self.present.motion, self.present.world.ball(id)) {
                let overlaps = |&index: &usize| {
                    let apart = [0, 1, 2].map(|axis| start.positions()[index][axis] - now.position[axis]);
                    length(apart) < f64::from(start.radii()[index] + now.radius)
                };
                let in_the_way = (0..self.original.fill_balls.start as usize).filter(overlaps);
                pending.extend(in_the_way.map(|index| start.ball_ids()[index]));
            }
        }
    }

    /// The scene's own balls that have been edited, and those of its fills that a spring holds.
    fn changed(&self) -> Vec<BallId> {
        let Self { original, present, .. } = *self;
        let changed = original.state.balls.items.iter().filter(|(id, record)| match record.body {
            Some(BodyId(body)) => self.bodies.get(body as usize).is_none_or(Option::is_none),
            None if *id < original.fill_balls.start => !present.has_ball(BallId(*id), record.ball),
            None if present.world.ball(BallId(*id)).is_err() => false,
            None => self.partners.contains_key(&BallId(*id)) || !present.has_ball(BallId(*id), record.ball),
        });
        changed.map(|(id, _)| BallId(*id)).collect()
    }

    /// New balls, but for those that an emitter will add again, the ends of new springs and hinges, and the balls of new clumps.
    fn added(&self) -> Vec<BallId> {
        let mut emitted = HashSet::new();
        for (id, (emitter, progress)) in
            self.state.emitters.items.iter().filter(|(id, _)| self.keeps_emitter(EmitterId(*id)))
        {
            let (_, (_, start)) = self.original.state.emitters.items[*id as usize];
            emitted.extend(radii(*emitter, start.attempts, progress.attempts).into_iter().flatten().map(f32::to_bits));
        }
        let is_emitted = |ball: &Ball<AnyDim>| !ball.pinned && emitted.contains(&ball.radius.to_bits());
        let balls = self.state.balls.items.iter().filter(|(id, _)| *id >= self.original.state.balls.next_id);
        let balls = balls.filter(|(_, record)| record.body.is_some() || !is_emitted(&record.ball));
        let springs = self.state.springs.items.iter().filter(|(id, _)| *id >= self.original.state.springs.next_id);
        let bodies = self.state.bodies.items.iter().filter(|(id, _)| *id >= self.original.state.bodies.next_id);
        let fused = bodies.flat_map(|(_, body)| body.balls.iter().copied());
        let hinges = self.state.hinges.items.iter().filter(|(id, _)| *id >= self.original.state.hinges.next_id);
        let fused = fused.chain(hinges.flat_map(|(_, hinged)| hinged.balls));
        balls.map(|(id, _)| BallId(*id)).chain(springs.flat_map(|(_, (spring, _))| spring.balls)).chain(fused).collect()
    }

    /// The scene's own balls that would start inside an obstacle that it did not have.
    fn in_new_obstacles(&self) -> Vec<BallId> {
        let mut walls = self.original.empty.clone();
        for (_, obstacle) in self.present.world.obstacles().filter(|(id, _)| !self.keeps_obstacle(*id)) {
            // Each is in a world with these materials already.
            let _ = walls.add_obstacle(obstacle.clone());
        }
        let own = &self.original.state.balls.items[..self.original.fill_balls.start as usize];
        let is_inside = |ball: &Ball<AnyDim>| walls.obstacle_at(ball.position, ball.radius).is_some();
        let inside = own.iter().filter(|(_, record)| self.present.motion == Motion::Undone && is_inside(&record.ball));
        inside.map(|(id, _)| BallId(*id)).collect()
    }
}

/// The radii that an emitter has drawn between two counts of its attempts. They tell its balls from others.
fn radii(emitter: Emitter<AnyDim>, first: u64, last: u64) -> federball::Result<Vec<f32>> {
    let mut world = AnyWorld::with_dimensions(2)?;
    let twin = world.add_emitter(Emitter::new([0.0; 3], 0.0, 1.0).radius(emitter.radius).seed(emitter.seed))?;
    internals::set_emitter_progress(&mut world, twin, EmitterProgress { attempts: first, ..Default::default() })?;
    let mut radii = Vec::new();
    for _ in 0..last.wrapping_sub(first).min(MOST_EMITTED) {
        world.step(1.0)?;
        if let (&[ball], &[radius]) = (world.ball_ids(), world.radii()) {
            radii.push(radius);
            world.remove_ball(ball)?;
        }
    }
    Ok(radii)
}
