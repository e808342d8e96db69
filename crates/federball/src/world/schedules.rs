//! The cues of obstacles act between steps.

use std::sync::Arc;

use super::Core;
use crate::math::Vector;
use crate::{AnyDim, Cue};

/// The share of a step below which a cue is left to the next. It covers the rounding of the world's time.
const SLIVER: f64 = 1e-6;

/// An obstacle whose motion changes during a step.
pub(super) struct Cued {
    place: usize,
    before: Cue<AnyDim>,
    /// How many of its cues act.
    count: usize,
}

impl Core {
    /// Gives the obstacles that have a cue in the coming step their mean motion in it.
    pub(super) fn begin_cues(&mut self, seconds: f64) -> Vec<Cued> {
        let (time, mut cued) = (self.model.time, Vec::new());
        // The share of the step that comes after a time.
        let share_after = |then: f64| ((time + seconds - then) / seconds).min(1.0);
        if share_after(self.next_cue) <= SLIVER {
            return cued;
        }
        self.next_cue = f64::INFINITY;
        for place in 0..self.model.obstacles.len() {
            let obstacle = &self.model.obstacles.items[place].obstacle;
            let Some(first) = obstacle.schedule.first() else { continue };
            self.next_cue = self.next_cue.min(first.time);
            let count = obstacle.schedule.partition_point(|cue| share_after(cue.time) > SLIVER);
            let before = obstacle.present_cue(time);
            let (mut mean, mut last) = (before, before);
            for &cue in &obstacle.schedule[..count] {
                let share = share_after(cue.time) as f32;
                let add =
                    |mean: &mut [f32; 3], old, new| *mean = (Vector(*mean) + (Vector(new) - Vector(old)) * share).0;
                add(&mut mean.velocity, last.velocity, cue.velocity);
                add(&mut mean.angular_velocity, last.angular_velocity, cue.angular_velocity);
                add(&mut mean.surface_velocity, last.surface_velocity, cue.surface_velocity);
                if share >= 0.5 {
                    (mean.shake, mean.motor) = (cue.shake, cue.motor);
                }
                last = cue;
            }
            if count > 0 {
                self.follow_cue(place, &mean);
                cued.push(Cued { place, before, count });
            }
        }
        cued
    }

    /// Gives them the motion that they go on with, after the step.
    pub(super) fn end_cues(&mut self, cued: &[Cued]) {
        for &Cued { place, count, .. } in cued {
            let schedule = &mut Arc::make_mut(&mut self.model.obstacles.items[place].obstacle).schedule;
            let last = schedule[count - 1];
            schedule.drain(..count);
            self.follow_cue(place, &last);
        }
    }

    /// Gives them back their motion, after a step that has failed.
    pub(super) fn undo_cues(&mut self, cued: &[Cued]) {
        cued.iter().for_each(|it| self.follow_cue(it.place, &it.before));
    }

    fn follow_cue(&mut self, place: usize, cue: &Cue<AnyDim>) {
        let (time, placed) = (self.model.time, &mut self.model.obstacles.items[place]);
        if placed.obstacle.shake != cue.shake {
            let offset = placed.frame(time).shift.0;
            placed.placement = placed.placement.advanced(&placed.obstacle, time);
            (placed.placement.offset, placed.placement.shaking_since) = (offset, time);
        }
        self.steer(place, |obstacle| {
            obstacle.surface_velocity = cue.surface_velocity;
            match obstacle.hinge.as_mut().or(obstacle.slider.as_mut()) {
                Some(joint) => joint.motor = cue.motor,
                None => {
                    obstacle.velocity = cue.velocity;
                    obstacle.angular_velocity = cue.angular_velocity;
                    obstacle.shake = cue.shake;
                }
            }
        });
    }
}
