//! The pointer's tools. A gesture acts alike on every lane.

mod changing;
mod joining;
mod machines;
mod making;
mod room;
mod sight;

use federball::{AnyWorld, BallId, ObstacleId};
use glam::Vec3;

use super::moment::Moment;
use super::{Outcome, knobs};
use crate::protocol::{Pointer, Recipe, Tool};
pub use room::JELLY_CORE;
pub use sight::indoors;

/// The time in which the hand catches up with the pointer, which smooths the pointer's jumps into a speed.
const HAND_SECONDS: f32 = 0.025;
/// In points on the screen: how far a click may wobble, and the least size that is dragged out.
const WOBBLE: f32 = 4.0;
const LEAST_DRAG: f32 = 12.0;

pub struct Gesture {
    stroke: Stroke,
    /// One for each lane.
    grips: Vec<Grip>,
    /// How often it has changed a world.
    acts: u32,
    builds: bool,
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
    /// Whether the pointer has ever been further from `first` than a click wobbles.
    has_moved: bool,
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
    pub fn begin(now: &Moment, tool: Tool, size: f32, pointer: Pointer) -> Option<Self> {
        let grip = |world| Grip { ball: pointer.pick(world, tool.reach(size)), ..Grip::default() };
        let grips: Vec<Grip> = now.lanes.iter().map(|lane| grip(&lane.world)).collect();
        if tool == Tool::Grab && grips.iter().all(|grip| grip.ball.is_none()) {
            return None;
        }
        let info = &now.opened.info;
        let (min, max) = (Vec3::from(info.framing.min), Vec3::from(info.framing.max));
        let (center, extent, gravity) = (min.midpoint(max), info.framing.extent(), info.typical_gravity);
        let stroke = Stroke {
            tool,
            size,
            first: pointer,
            last: pointer,
            hand: pointer,
            has_moved: false,
            center,
            extent,
            gravity,
        };
        let is_pinned = |(id, _): (BallId, Vec3)| now.world().ball(id).is_ok_and(|ball| ball.pinned);
        let builds = match tool {
            Tool::Grab => grips[grips.len() - 1].ball.is_some_and(is_pinned),
            Tool::Stir => false,
            _ => true,
        };
        Some(Self { stroke, grips, acts: 0, builds })
    }

    pub fn move_to(&mut self, now: &mut Moment, pointer: Pointer) -> Outcome {
        let from = std::mem::replace(&mut self.stroke.last, pointer);
        // The wobble of a click cuts nothing, so the first cut makes up for it.
        let cut_from = if self.stroke.has_moved { from } else { self.stroke.first };
        self.stroke.has_moved |= self.stroke.span() > WOBBLE;
        self.act(now, |stroke, world, grip| match stroke.tool {
            Tool::Wall => stroke.draw_wall(world, grip),
            Tool::Cut if stroke.has_moved => stroke.cut(world, cut_from),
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

    /// Acts for one frame while time stands still.
    pub fn hold_in_pause(&mut self, now: &mut Moment) -> Outcome {
        self.act(
            now,
            |stroke, world, grip| if stroke.tool == Tool::Pour { stroke.pour(world, grip) } else { Ok(false) },
        )
    }

    pub fn release(&mut self, now: &mut Moment) -> Outcome {
        match self.stroke.tool {
            Tool::Jelly => self.make(now, |stroke, world, _| stroke.place_jelly(world).map(Some)),
            Tool::Crate => self.make(now, |stroke, world, _| stroke.place_crate(world).map(|()| None)),
            Tool::Wheel => self.make(now, |stroke, world, grip| stroke.place_wheel(world, grip).map(|()| None)),
            Tool::Pool => self.make(now, |stroke, world, _| stroke.place_pool(world).map(|()| None)),
            Tool::Balloon => self.make(now, |stroke, world, _| stroke.place_balloon(world).map(Some)),
            Tool::Rope => self.make(now, |stroke, world, grip| stroke.place_rope(world, grip).map(Some)),
            Tool::Spring => self.make(now, |stroke, world, grip| stroke.join(world, grip).map(|()| None)),
            Tool::Pour => self.act(now, Stroke::pour),
            Tool::Pin => self.act(now, |_, world, grip| changing::toggle_pin(world, grip)),
            _ => Ok(()),
        }
    }

    /// Whether time has to run for it even in a pause. A mere click leaves time alone.
    pub fn needs_time(&self) -> bool {
        matches!(self.stroke.tool, Tool::Grab | Tool::Stir) && self.stroke.has_moved
    }

    pub fn acts(&self) -> u32 {
        self.acts
    }

    /// Whether it does more than push balls around.
    pub fn builds(&self) -> bool {
        self.builds
    }

    /// Adds a thing to every lane, or to none.
    fn make(
        &mut self,
        now: &mut Moment,
        add: impl Fn(&Stroke, &mut AnyWorld, &Grip) -> Outcome<Option<Recipe>>,
    ) -> Outcome {
        let mut lanes = now.lanes.clone();
        let mut made = Vec::new();
        for (lane, grip) in lanes.iter_mut().zip(&self.grips).filter(|(lane, _)| lane.failure.is_none()) {
            made.push(knobs::adopting(&mut lane.world, &now.edits.knobs, |world| add(&self.stroke, world, grip))?);
        }
        now.lanes = lanes;
        self.acts += u32::from(!made.is_empty());
        now.edits.recipes.extend(made.pop().flatten());
        Ok(())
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
                Ok(has_acted) => self.acts += u32::from(has_acted),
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
        self.span() < LEAST_DRAG
    }

    /// How far the pointer is from where it was pressed, in points on the screen.
    fn span(&self) -> f32 {
        self.place(&self.first).distance(self.place(&self.last)) / self.first.scale_at(self.center)
    }

    fn reach(&self) -> f32 {
        self.tool.reach(self.size)
    }
}
