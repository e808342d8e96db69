//! Emitters and sinks act at the end of each step.

use super::Core;
use crate::math::{Bounds, Placings, Random, SpatialIndex, Tree, Vec3, Vector};
use crate::model::balls::Balls;
use crate::{AnyDim, Ball, Emitter, Event, Groups};

/// Places tried for one ball. Each lies farther to the side than the last.
const TRIES: u32 = 24;
/// Balls in a row that found no room, after which an emitter counts as buried for this step.
const PATIENCE: u32 = 8;
/// The share of its radius that a new ball needs clear, so that it may touch whichever way the rounding goes.
const CLEARANCE: f32 = 0.999;

/// How far to the side of its position an emitter may put a ball on the given try.
fn sideways(emitter: &Emitter<AnyDim>, attempt: u32) -> f32 {
    emitter.spread + emitter.radius[1] * 0.4 * attempt.saturating_sub(if emitter.spread > 0.0 { 4 } else { 0 }) as f32
}

/// The direction across which an emitter spreads its balls.
fn heading(emitter: &Emitter<AnyDim>, gravity: Vec3) -> Vec3 {
    Vector(emitter.velocity).direction().or(gravity.direction()).unwrap_or_default()
}

/// The balls that may be in the way of new ones. They have an index of their own, as they are few beside a pile.
struct Crowd {
    /// Their places in the model.
    members: Vec<usize>,
    index: SpatialIndex,
}

impl Crowd {
    /// Whether a new ball would overlap one that it collides with.
    fn blocks(&self, balls: &Balls, position: Vec3, radius: f32, groups: Groups) -> bool {
        let boxes = self.index.over(self.members.len(), |member| balls.search_bounds(self.members[member]));
        boxes.any_in(Bounds::around(position, radius).padded(), |member| {
            let (index, size) = (self.members[member], balls.radii[self.members[member]]);
            size > 0.0
                && balls.table.items[index].groups.meets(groups)
                && (balls.positions.get(index) - position).length() < CLEARANCE * (radius + size)
        })
    }
}

impl Core {
    pub(super) fn drain_sinks(&mut self, seconds: f32) {
        if self.model.sinks.is_empty() {
            return;
        }
        let sunk = self.sink_among(0..self.model.balls.len(), seconds);
        let sunk: Vec<_> = sunk.into_iter().map(|index| self.model.balls.table.ids[index]).collect();
        if !sunk.is_empty() {
            self.remove_balls(&sunk).expect("the ids were just read");
        }
    }

    /// Counts and returns those of the balls at these places that sinks take.
    pub fn sink_among(&mut self, indices: impl Iterator<Item = usize>, seconds: f32) -> Vec<usize> {
        let sinks =
            Tree::of(self.model.sinks.items.iter().map(|(sink, _)| Bounds::of([sink.min, sink.max].map(Vector))));
        let (mut sunk, mut passed) = (Vec::new(), Vec::new());
        let mut sunk_bodies = Vec::new();
        for index in indices {
            let (position, velocity) = (self.model.balls.positions.get(index), self.model.balls.velocities.get(index));
            let center = Bounds::around(position, 0.0);
            let is_passed = |bounds: &Bounds| bounds.meets(&center) || bounds.is_crossed(position, -velocity, seconds);
            sinks.search(is_passed, |place| passed.push(place as usize));
            // A fast ball may have gone right through. One that has just bounced only seems to have.
            let took = |&place: &usize| {
                let (sink, _) = self.model.sinks.items[place];
                Bounds::of([sink.min, sink.max].map(Vector)).meets(&center)
                    || self.model.obstacle_hit(position, -velocity, seconds, &|_| true).is_none()
            };
            let Some(place) = passed.drain(..).filter(took).min() else { continue };
            // A rigid body goes whole.
            if self.model.balls.table.items[index].is_rigid {
                if sunk_bodies.contains(&self.model.balls.bodies[index]) {
                    continue;
                }
                sunk_bodies.push(self.model.balls.bodies[index]);
            }
            for index in self.model.rigid_fellows(index) {
                let ball = self.model.balls.table.ids[index];
                let flow = &mut self.model.sinks.items[place].1;
                flow.balls += 1;
                flow.mass += f64::from(self.model.balls.masses[index]);
                self.events.push(Event::Sunk { sink: self.model.sinks.ids[place], ball });
                sunk.push(index);
            }
        }
        sunk
    }

    /// If the places of the balls `near` their mouths are given, the emitters look at no others.
    pub fn run_emitters(&mut self, seconds: f64, near: Option<Vec<usize>>) {
        let mut crowd = near.map(|members| Crowd { members, index: SpatialIndex::default() });
        for place in 0..self.model.emitters.len() {
            let (emitter, mut progress) = self.model.emitters.items[place];
            let is_spent = |emitted: u64| emitter.count.is_some_and(|count| emitted >= u64::from(count));
            if is_spent(progress.emitted) {
                continue;
            }
            // The allowance keeps rounding from delaying a ball that is due at the very end of the step.
            progress.due += f64::from(emitter.rate) * seconds;
            let due = (progress.due + 1e-9) as u64;
            let (first_own, mut own) =
                (self.model.balls.len(), Placings::new(emitter.radius[1], self.model.dimensions));
            let mut failures = 0;
            for number in 1..=due {
                if failures == PATIENCE || is_spent(progress.emitted) {
                    break;
                }
                let age = ((progress.due - number as f64).max(0.0) / f64::from(emitter.rate)) as f32;
                let mut random = Random::new(emitter.seed, progress.attempts.wrapping_add(number));
                let crowd = crowd.get_or_insert_with(|| self.crowd_at_mouths(seconds as f32));
                let is_taken = |position, radius| {
                    own.block(position, radius, CLEARANCE)
                        || crowd.blocks(&self.model.balls, position, radius, emitter.groups)
                };
                let added = self.find_room(&emitter, age, &mut random, is_taken).and_then(|ball| {
                    let ids = match emitter.clump {
                        Some(clump) => self.add_fused(&clump.in_place_of(ball, &mut random, self.model.dimensions)),
                        None => self.add_ball(&ball).map(|id| vec![id]),
                    };
                    Some((ids.ok()?, ball))
                });
                failures = if added.is_some() { 0 } else { failures + 1 };
                if let Some((ids, ball)) = added {
                    own.add(Vector(ball.position), ball.radius);
                    progress.emitted = progress.emitted.saturating_add(1);
                    let emitter = self.model.emitters.ids[place];
                    self.events.extend(ids.into_iter().map(|ball| Event::Emitted { emitter, ball }));
                }
            }
            if let Some(crowd) = &mut crowd {
                crowd.members.extend(first_own..self.model.balls.len());
            }
            progress.due -= due as f64;
            progress.attempts = progress.attempts.wrapping_add(due);
            self.model.emitters.items[place].1 = progress;
        }
    }

    /// For each emitter, the box around the balls that it may add in a step of `seconds`.
    pub fn mouths(&self, seconds: f32) -> impl Iterator<Item = Bounds> {
        let gravity = self.model.gravity;
        self.model.emitters.items.iter().map(move |(emitter, _)| {
            let flight = (Vector(emitter.velocity).length() + 0.5 * gravity.length() * seconds) * seconds;
            let (mouth, heading) = (Vector(emitter.position), heading(emitter, gravity));
            let aside =
                Vector([0, 1, 2].map(|axis| Vec3::axis(axis).across(heading).length())) * sideways(emitter, TRIES);
            Bounds { min: mouth - aside, max: mouth + aside }.widened(flight + emitter.radius[1]).padded()
        })
    }

    fn crowd_at_mouths(&self, seconds: f32) -> Crowd {
        let (mouths, balls) = (Tree::of(self.mouths(seconds)), &self.model.balls);
        let members = (0..balls.len()).filter(|&index| mouths.meets(&balls.search_bounds(index))).collect();
        Crowd { members, index: SpatialIndex::default() }
    }

    /// A ball that left the mouth `age` seconds ago, and overlaps nothing.
    fn find_room(
        &self,
        emitter: &Emitter<AnyDim>,
        age: f32,
        random: &mut Random,
        is_taken: impl Fn(Vec3, f32) -> bool,
    ) -> Option<Ball<AnyDim>> {
        let (mouth, launch, gravity) = (Vector(emitter.position), Vector(emitter.velocity), self.model.gravity);
        let radius = random.between(emitter.radius[0], emitter.radius[1]);
        let heading = heading(emitter, gravity);
        let collides = |groups: Groups| groups.meets(emitter.groups);
        let position = (0..TRIES).find_map(|attempt| {
            let aside = random.in_unit_ball(self.model.dimensions).across(heading) * sideways(emitter, attempt);
            let travel = aside + (launch + gravity * (0.5 * age)) * age;
            let position = mouth + travel;
            let is_free = !is_taken(position, radius)
                && self.model.obstacle_near(position, CLEARANCE * radius, &collides).is_none()
                && self.model.obstacle_hit(mouth, travel, 1.0, &collides).is_none();
            is_free.then_some(position)
        })?;
        let ball = Ball::new(position.0, radius).velocity((launch + gravity * age).0);
        Some(Ball {
            color: emitter.color,
            rotation: emitter.rotation,
            ..ball.material(emitter.material).groups(emitter.groups)
        })
    }
}
