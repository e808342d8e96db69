//! The one ball that is followed, and where it has been.

use std::collections::VecDeque;

use federball::{AnyWorld, BallId};
use federball_draw::{DrawList, Line, Rgba};
use glam::Vec3;

use super::clock::FRAME;
use super::moment::Moment;
use crate::protocol::{TRACK_SECONDS, Track, TrackPoint};

/// As far back as the timeline reaches.
const KEPT_SECONDS: f64 = 75.0;
/// The time in which the trail fades.
const TRAIL_SECONDS: f64 = 5.0;
/// Half its width, as a share of the scene's size.
const TRAIL_RADIUS: f32 = 0.002;

#[derive(Default)]
pub struct Probe {
    is_on: bool,
    ball: Option<BallId>,
    run: u32,
    /// For each lane, in the order of time.
    points: [VecDeque<TrackPoint>; 2],
}

/// A lesson's bob is usually the last ball that can move.
fn last_free_ball(world: &AnyWorld) -> Option<BallId> {
    world.ball_ids().iter().rev().copied().find(|&id| world.ball(id).is_ok_and(|ball| !ball.pinned))
}

impl Probe {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Returns whether that is a change.
    pub fn switch(&mut self, is_on: bool) -> bool {
        if !is_on {
            self.points = Default::default();
        }
        std::mem::replace(&mut self.is_on, is_on) != is_on
    }

    pub fn choose(&mut self, ball: Option<BallId>) {
        if std::mem::replace(&mut self.ball, ball) != ball {
            self.points = Default::default();
        }
    }

    /// `has_stepped` tells a new future from a look along the timeline.
    pub fn record(&mut self, now: &Moment, has_stepped: bool) {
        if !self.is_on {
            return;
        }
        if self.ball.is_none_or(|ball| now.world().ball_index(ball).is_err()) {
            self.choose(last_free_ball(now.world()));
        }
        if std::mem::replace(&mut self.run, now.run) != now.run {
            self.points = Default::default();
        }
        for (points, lane) in self.points.iter_mut().zip(&now.lanes) {
            let time = lane.world.time();
            if has_stepped {
                points.retain(|point| (time - KEPT_SECONDS..time).contains(&point.time));
            }
            // Slow motion takes no more memory.
            let is_due = points.back().is_none_or(|last| time > last.time + 0.9 * FRAME);
            if let Some(ball) = self.ball.and_then(|ball| lane.world.ball(ball).ok()).filter(|_| is_due) {
                points.push_back(TrackPoint { time, position: ball.position, velocity: ball.velocity });
            }
        }
    }

    /// What a lane shows of it at `time`.
    pub fn track(&self, lane: usize, time: f64) -> Option<Track> {
        let shown = self.points[lane].iter().filter(|point| (time - TRACK_SECONDS..=time).contains(&point.time));
        self.ball.filter(|_| self.is_on).map(|ball| Track { ball: ball.0, points: shown.copied().collect() })
    }
}

/// Adds the end of a track to a picture of the `world`, in a scene of this `extent`.
pub fn draw_trail(list: &mut DrawList, track: &Track, world: &AnyWorld, extent: f32, [red, green, blue, _]: Rgba) {
    let half_period = world.periodic().map_or(Vec3::INFINITY, |it| 0.5 * (Vec3::from(it.max) - Vec3::from(it.min)));
    for [from, to] in track.points.array_windows() {
        let freshness = 1.0 - (world.time() - to.time) / TRAIL_SECONDS;
        let has_wrapped = (Vec3::from(to.position) - Vec3::from(from.position)).abs().cmpgt(half_period).any();
        if freshness > 0.0 && !has_wrapped {
            let color = [red, green, blue, (220.0 * freshness) as u8];
            list.overlay.lines.push(Line {
                from: from.position,
                to: to.position,
                radius: TRAIL_RADIUS * extent,
                color,
            });
        }
    }
}
