//! The pointer's tools. A gesture acts alike on every lane.

mod changing;
mod making;
mod sight;

use federball::{AnyWorld, BallId, ObstacleId};
use glam::Vec3;

use super::Outcome;
use super::moment::Moment;
use crate::protocol::{Pointer, Tool};

/// The time in which the hand catches up with the pointer, which smooths the pointer's jumps into a speed.
const HAND_SECONDS: f32 = 0.025;

pub struct Gesture {
    /// What undoing it goes back to.
    pub before: Moment,
    stroke: Stroke,
    /// One for each lane.
    grips: Vec<Grip>,
    has_acted: bool,
}

/// The pointer's part in a gesture.
#[derive(Clone, Copy)]
struct Stroke {
    tool: Tool,
    size: f32,
    first: Pointer,
    last: Pointer,
    /// Trails `last` while time runs.
    hand: Pointer,
    /// The middle and the longest side of the scene.
    center: Vec3,
    extent: f32,
    gravity: f32,
}

/// A world's part in a gesture.
#[derive(Default)]
struct Grip {
    /// The ball under the press, and where it was.
    ball: Option<(BallId, Vec3)>,
    wall: Option<ObstacleId>,
    wall_points: Vec<Vec3>,
    /// The radius of the balls to pour, once it is chosen.
    radius: Option<f32>,
}

impl Gesture {
    /// `None` if there is nothing to grab.
    pub fn begin(now: &mut Moment, tool: Tool, size: f32, pointer: Pointer) -> Outcome<Option<Self>> {
        let grip = |world| Grip { ball: pointer.pick(world, tool.reach(size)), ..Grip::default() };
        let grips: Vec<Grip> = now.lanes.iter().map(|lane| grip(&lane.world)).collect();
        if tool == Tool::Grab && grips.iter().all(|grip| grip.ball.is_none()) {
            return Ok(None);
        }
        let info = &now.opened.info;
        let (min, max) = (Vec3::from(info.framing.min), Vec3::from(info.framing.max));
        let (center, extent, gravity) = (min.midpoint(max), info.framing.extent(), info.typical_gravity);
        let stroke = Stroke { tool, size, first: pointer, last: pointer, hand: pointer, center, extent, gravity };
        let mut gesture = Self { before: now.clone(), stroke, grips, has_acted: false };
        gesture.move_to(now, pointer)?;
        Ok(Some(gesture))
    }

    pub fn move_to(&mut self, now: &mut Moment, pointer: Pointer) -> Outcome {
        let from = std::mem::replace(&mut self.stroke.last, pointer);
        self.act(now, |stroke, world, grip| match stroke.tool {
            Tool::Wall => stroke.draw_wall(world, grip),
            Tool::Cut => stroke.cut(world, from),
            Tool::Erase => stroke.erase(world, from),
            _ => Ok(false),
        })
    }

    /// Acts for one step of this many `seconds`.
    pub fn hold(&mut self, now: &mut Moment, seconds: f32) -> Outcome {
        let from = self.stroke.hand;
        self.stroke.hand = from.towards(&self.stroke.last, 1.0 - (-seconds / HAND_SECONDS).exp());
        self.act(now, |stroke, world, grip| match stroke.tool {
            Tool::Grab => stroke.drag(world, grip),
            Tool::Pour => stroke.pour(world, grip),
            Tool::Stir => stroke.stir(world, from, seconds),
            _ => Ok(false),
        })
    }

    pub fn release(&mut self, now: &mut Moment) -> Outcome {
        self.act(now, |stroke, world, grip| match stroke.tool {
            Tool::Jelly => stroke.place_jelly(world),
            Tool::Balloon => stroke.place_balloon(world),
            Tool::Rope => stroke.place_rope(world, grip),
            Tool::Spring => stroke.join(world, grip),
            Tool::Pour => stroke.pour(world, grip),
            Tool::Pin => changing::toggle_pin(world, grip),
            _ => Ok(false),
        })
    }

    /// Whether time has to run for it even in a pause.
    pub fn needs_time(&self) -> bool {
        matches!(self.stroke.tool, Tool::Grab | Tool::Stir)
    }

    pub fn has_acted(&self) -> bool {
        self.has_acted
    }

    /// `action` returns whether it changed the world.
    fn act(
        &mut self,
        now: &mut Moment,
        action: impl Fn(&Stroke, &mut AnyWorld, &mut Grip) -> Outcome<bool>,
    ) -> Outcome {
        let mut outcome = Ok(());
        for (lane, grip) in now.lanes.iter_mut().zip(&mut self.grips).filter(|(lane, _)| lane.failure.is_none()) {
            match action(&self.stroke, &mut lane.world, grip) {
                Ok(has_acted) => self.has_acted |= has_acted,
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }
}

impl Stroke {
    /// Where a pointer is on the plane in which things are placed.
    fn place(&self, pointer: &Pointer) -> Vec3 {
        pointer.on_plane_through(self.center)
    }

    /// A length of this many points on the screen, times the tool's size.
    fn points(&self, points: f32) -> f32 {
        points * self.size * self.first.scale_at(self.center)
    }

    /// Whether the pointer has moved too little to count as a drag.
    fn is_tap(&self) -> bool {
        self.place(&self.first).distance(self.place(&self.last)) < 12.0 * self.first.scale_at(self.center)
    }

    fn reach(&self) -> f32 {
        self.tool.reach(self.size)
    }
}
