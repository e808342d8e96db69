//! The tools that move, pin and remove what is there.

use std::collections::BTreeSet;

use federball::{AnyDim, AnyWorld, BallId, Fluid, ObstacleId, Shape};
use glam::Vec3;

use super::{Grip, Outcome, Stroke};
use crate::protocol::Pointer;

/// How quickly stirred balls take on the hand's velocity, per second.
const STIR_RATE: f32 = 30.0;

impl Stroke {
    pub(super) fn drag(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome<bool> {
        // A sink may have taken the ball.
        let Some((id, start, mut ball)) = grip.ball.and_then(|(id, start)| Some((id, start, world.ball(id).ok()?)))
        else {
            return Ok(false);
        };
        let target = (start + self.hand.on_plane_through(start) - self.first.on_plane_through(start)).into();
        if ball.pinned {
            ball.position = target;
            world.set_ball(id, ball)?;
        } else if world.grabbed().is_some() {
            world.drag(target)?;
        } else {
            world.grab(id, target)?;
        }
        // Holding a ball for the length of a click is nothing to undo.
        Ok(self.has_moved)
    }

    /// `from` is where the hand was `seconds` ago.
    pub(super) fn stir(&self, world: &mut AnyWorld, from: Pointer, seconds: f32) -> Outcome<bool> {
        let velocity = ((self.place(&self.hand) - self.place(&from)) / seconds).clamp_length_max(4.0 * self.extent);
        if velocity.length() < self.points(5.0) {
            return Ok(false);
        }
        let balls: Vec<_> = self.hand.balls_within(world, self.reach()).collect();
        for &(index, gap) in &balls {
            let share = (1.0 - (-STIR_RATE * seconds).exp()) * (1.0 - (gap.max(0.0) / self.reach()).powi(2));
            let impulse = (velocity - Vec3::from(world.velocities()[index])) * share * world.masses()[index];
            world.apply_impulse(world.ball_ids()[index], impulse.into())?;
        }
        Ok(!balls.is_empty())
    }

    pub(super) fn cut(&self, world: &mut AnyWorld, from: Pointer) -> Outcome<bool> {
        let position = |id: BallId| world.ball(id).map_or(Vec3::NAN, |ball| ball.position.into());
        let crossed = world.springs().filter(|(_, spring)| from.crosses(&self.last, spring.balls.map(position)));
        let crossed: Vec<_> = crossed.map(|(id, _)| id).collect();
        if !crossed.is_empty() {
            world.remove_springs(&crossed)?;
        }
        Ok(!crossed.is_empty())
    }

    pub(super) fn erase(&self, world: &mut AnyWorld, from: Pointer) -> Outcome<bool> {
        let mut has_erased = false;
        for pointer in from.stroke_to(self.last, self.center, self.reach()) {
            has_erased |= self.erase_springs(world, &pointer)?;
            let touched = pointer.balls_within(world, self.reach());
            let touched: Vec<_> =
                touched.map(|(index, _)| (world.ball_ids()[index], world.ball_bodies()[index])).collect();
            let free: Vec<_> = touched.iter().filter(|(_, body)| body.is_none()).map(|&(ball, _)| ball).collect();
            if !free.is_empty() {
                world.remove_balls(&free)?;
            }
            for body in touched.iter().filter_map(|&(_, body)| body) {
                if world.body(body).is_ok() {
                    world.remove_body(body)?;
                }
            }
            let wall = self.wall_under(world, &pointer);
            if let Some(wall) = wall {
                world.remove_obstacle(wall)?;
            }
            has_erased |= wall.is_some() || !touched.is_empty();
        }
        Ok(has_erased || self.erase_pool(world)?)
    }

    /// Only at the rim of its surface, so that things can be erased under water.
    fn erase_pool(&self, world: &mut AnyWorld) -> Outcome<bool> {
        let is_at_surface = |fluid: &Fluid<AnyDim>| {
            let top = if world.gravity()[1] > 0.0 { fluid.min[1] } else { fluid.max[1] };
            let ([left, _, back], [right, _, front]) = (fluid.min, fluid.max);
            let rim = [[left, back], [right, back], [right, front], [left, front]].map(|[x, z]| Vec3::new(x, top, z));
            (0..4).any(|side| self.last.gap_to_line([rim[side], rim[(side + 1) % 4]]) < self.reach())
        };
        let Some((pool, _)) = world.fluids().find(|(_, fluid)| is_at_surface(fluid)) else { return Ok(false) };
        world.remove_fluid(pool)?;
        Ok(true)
    }

    /// A spring of a body takes the body with it, and any other the bare anchors that only it hung on.
    fn erase_springs(&self, world: &mut AnyWorld, pointer: &Pointer) -> Outcome<bool> {
        let mut bodies = BTreeSet::new();
        let mut springs = Vec::new();
        let mut anchors = BTreeSet::new();
        for (id, spring) in world.springs() {
            let ends = [world.ball_index(spring.balls[0])?, world.ball_index(spring.balls[1])?];
            if pointer.gap_to_line(ends.map(|end| world.positions()[end].into())) > self.reach() {
                continue;
            }
            match ends.map(|end| world.ball_bodies()[end]) {
                [Some(body), Some(other)] if body == other => drop(bodies.insert(body)),
                _ => {
                    springs.push(id);
                    anchors.extend(spring.balls.into_iter().filter(|&ball| is_anchor(world, ball)));
                }
            }
        }
        if !springs.is_empty() {
            world.remove_springs(&springs)?;
            anchors.retain(|anchor| world.springs().all(|(_, spring)| !spring.balls.contains(anchor)));
            world.remove_balls(&Vec::from_iter(anchors))?;
        }
        bodies.iter().try_for_each(|&body| world.remove_body(body))?;
        Ok(!springs.is_empty() || !bodies.is_empty())
    }

    /// Containers and floors are spared: without them everything would be gone at a touch.
    fn wall_under(&self, world: &AnyWorld, pointer: &Pointer) -> Option<ObstacleId> {
        let (place, reach) = (self.place(pointer), 0.5 * self.reach() * pointer.scale_at(self.center));
        let steps = if world.dimensions() == 2 { 0 } else { (self.extent / reach).min(200.0) as i16 };
        let along_sight = (-steps..=steps).map(|step| place + Vec3::from(pointer.direction) * reach * f32::from(step));
        along_sight.filter_map(|point| world.obstacle_at(point.into(), reach)).find(|&id| {
            let is_spared =
                |shape: &_| matches!(shape, Shape::Container { .. } | Shape::Bowl { .. } | Shape::Plane { .. });
            world.obstacle(id).is_ok_and(|obstacle| !is_spared(&obstacle.shape))
        })
    }
}

fn is_anchor(world: &AnyWorld, id: BallId) -> bool {
    world.ball(id).is_ok_and(|ball| ball.pinned && ball.radius == 0.0)
}

pub(super) fn toggle_pin(world: &mut AnyWorld, grip: &Grip) -> Outcome<bool> {
    let (id, _) = grip.ball.ok_or("Tap on a ball or a body to pin it.")?;
    world.pin(id, !world.ball(id)?.pinned)?;
    Ok(true)
}
