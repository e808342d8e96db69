//! Emitters and sinks act at the end of each step.

use super::Core;
use crate::math::{Bounds, Random, Vec3, Vector};
use crate::{AnyDim, Ball, Emitter, Event};

/// Places tried for one ball. Each lies farther to the side than the last.
const TRIES: u32 = 24;
/// Balls in a row that found no room, after which an emitter counts as buried for this step.
const PATIENCE: u32 = 8;

/// How far to the side of its position an emitter may put a ball on the given try.
fn sideways(emitter: &Emitter<AnyDim>, attempt: u32) -> f32 {
    emitter.spread + emitter.radius[1] * 0.4 * attempt.saturating_sub(if emitter.spread > 0.0 { 4 } else { 0 }) as f32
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
        let mut sunk = Vec::new();
        for index in indices {
            let ball = self.model.balls.table.ids[index];
            let (position, velocity) = (self.model.balls.positions.get(index), self.model.balls.velocities.get(index));
            // A fast ball may have gone right through. One that has just bounced only seems to have.
            let took = |bounds: Bounds| {
                bounds.meets(&Bounds::around(position, 0.0))
                    || bounds.is_crossed(position, -velocity, seconds)
                        && self.model.obstacle_hit(position, -velocity, seconds, None).is_none()
            };
            let sinks = &self.model.sinks.items;
            if let Some(place) = sinks.iter().position(|(sink, _)| took(Bounds::of([sink.min, sink.max].map(Vector)))) {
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
    pub fn run_emitters(&mut self, seconds: f64, mut near: Option<Vec<usize>>) {
        for place in 0..self.model.emitters.len() {
            let (emitter, mut progress) = self.model.emitters.items[place];
            let is_spent = |emitted: u64| emitter.count.is_some_and(|count| emitted >= u64::from(count));
            if is_spent(progress.emitted) {
                continue;
            }
            // The allowance keeps rounding from delaying a ball that is due at the very end of the step.
            progress.due += f64::from(emitter.rate) * seconds;
            let due = (progress.due + 1e-9) as u64;
            let mut taken =
                if due > 0 { self.balls_near_mouth(&emitter, seconds as f32, near.as_deref()) } else { Vec::new() };
            let mut failures = 0;
            for number in 1..=due {
                if failures == PATIENCE || is_spent(progress.emitted) {
                    break;
                }
                let age = ((progress.due - number as f64).max(0.0) / f64::from(emitter.rate)) as f32;
                let random = Random::new(emitter.seed, progress.attempts.wrapping_add(number));
                let added = self
                    .find_room(&emitter, age, random, &taken)
                    .and_then(|ball| Some((self.add_ball(&ball).ok()?, ball)));
                failures = if added.is_some() { 0 } else { failures + 1 };
                if let Some((id, ball)) = added {
                    taken.push((Vector(ball.position), ball.radius));
                    near.iter_mut().for_each(|near| near.push(self.model.balls.len() - 1));
                    progress.emitted = progress.emitted.saturating_add(1);
                    self.events.push(Event::Emitted { emitter: self.model.emitters.ids[place], ball: id });
                }
            }
            progress.due -= due as f64;
            progress.attempts = progress.attempts.wrapping_add(due);
            self.model.emitters.items[place].1 = progress;
        }
    }

    /// How far from its position an emitter may put a ball's surface in a step of `seconds`.
    pub fn mouth_reach(&self, emitter: &Emitter<AnyDim>, seconds: f32) -> f32 {
        let flight = (Vector(emitter.velocity).length() + 0.5 * self.model.gravity.length() * seconds) * seconds;
        sideways(emitter, TRIES) + flight + emitter.radius[1]
    }

    fn balls_near_mouth(&self, emitter: &Emitter<AnyDim>, seconds: f32, near: Option<&[usize]>) -> Vec<(Vec3, f32)> {
        let balls = &self.model.balls;
        let search = || self.model.balls_near(Vector(emitter.position), self.mouth_reach(emitter, seconds)).collect();
        let near = near.map_or_else(search, <[usize]>::to_vec).into_iter();
        let met =
            near.filter(|&index| balls.radii[index] > 0.0 && balls.table.items[index].groups.meets(emitter.groups));
        met.map(|index| (balls.positions.get(index), balls.radii[index])).collect()
    }

    /// A ball that left the mouth `age` seconds ago, and overlaps nothing.
    fn find_room(
        &self,
        emitter: &Emitter<AnyDim>,
        age: f32,
        mut random: Random,
        taken: &[(Vec3, f32)],
    ) -> Option<Ball<AnyDim>> {
        let (mouth, launch, gravity) = (Vector(emitter.position), Vector(emitter.velocity), self.model.gravity);
        let radius = random.between(emitter.radius[0], emitter.radius[1]);
        let heading = launch.direction().or(gravity.direction()).unwrap_or_default();
        let position = (0..TRIES).find_map(|attempt| {
            let aside = random.in_unit_ball(self.model.dimensions).across(heading) * sideways(emitter, attempt);
            let travel = aside + (launch + gravity * (0.5 * age)) * age;
            let position = mouth + travel;
            let is_free = taken.iter().all(|&(other, size)| (other - position).length() >= 0.999 * (radius + size))
                && self.model.obstacle_near(position, 0.999 * radius, Some(emitter.groups)).is_none()
                && self.model.obstacle_hit(mouth, travel, 1.0, Some(emitter.groups)).is_none();
            is_free.then_some(position)
        })?;
        let ball = Ball::new(position.0, radius).velocity((launch + gravity * age).0);
        Some(Ball { color: emitter.color, ..ball.material(emitter.material).groups(emitter.groups) })
    }
}
