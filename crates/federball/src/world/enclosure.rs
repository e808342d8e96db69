//! A container has the last word. The solver can lose a ball that a moving obstacle crushes against its wall, or one
//! that grazes a bowl at several radii a substep, and such a ball is put back at the end of the step.

use super::Core;
use crate::math::{Bounds, Tree, Vec3, Vector};
use crate::model::Placed;
use crate::model::balls::Balls;
use crate::model::obstacle::Frame;
use crate::{Body, Method, Shape};

/// A quick look that settles nearly every step.
fn holds_all<const WIDTH: usize>(placed: &Placed, frame: &Frame, positions: &[f32]) -> bool {
    fn all<const WIDTH: usize>(positions: &[f32], is_inside: impl Fn(Vec3) -> bool) -> bool {
        positions.as_chunks::<WIDTH>().0.iter().fold(true, |all, &point| all & is_inside(Vector(point).resize()))
    }
    match placed.obstacle.shape {
        Shape::Container { min, max } if !frame.displaced => all::<WIDTH>(positions, |point| {
            (0..WIDTH).fold(true, |inside, axis| inside & (min[axis] <= point[axis]) & (point[axis] <= max[axis]))
        }),
        _ => all::<WIDTH>(positions, |point| placed.solid.acts_on(frame.point_to_shape(point), 0.0)),
    }
}

impl Core {
    /// Their places among the obstacles.
    fn containers(&mut self) -> &[usize] {
        let obstacles = &self.model.obstacles.items;
        let is_container = |&place: &usize| obstacles[place].solid.enclosure.is_some();
        self.containers.get_or_insert_with(|| (0..obstacles.len()).filter(is_container).collect())
    }

    /// Notes where the balls start out, and returns whether any obstacle will have to keep them in.
    pub(super) fn note_starts(&mut self) -> bool {
        let is_enclosed = self.model.settings.method == Method::Robust && !self.containers().is_empty();
        if is_enclosed || self.may_have_sensors() {
            self.starts.copy_from(&self.model.balls.positions);
        }
        is_enclosed
    }

    /// Returns how many balls it put back after the step from the model's time to `end`.
    pub(super) fn return_escapees(&mut self, end: f64) -> usize {
        let (obstacles, balls, time) = (&self.model.obstacles.items, &mut self.model.balls, self.model.time);
        let containers = self.containers.iter().flatten().map(|&place| &obstacles[place]);
        let holds_all = if balls.positions.width == 2 { holds_all::<2> } else { holds_all::<3> };
        if containers.clone().all(|placed| holds_all(placed, &placed.frame(end), &balls.positions.numbers)) {
            return 0;
        }
        let tree = Tree::of(containers.clone().map(|placed| placed.bounds(time)));
        let containers = Vec::from_iter(containers.map(|placed| (placed, placed.frame(time), placed.frame(end))));
        let (mut rescued, mut around) = (0, Vec::new());
        for index in 0..balls.len() {
            let start = Bounds::around(self.starts.get(index), 0.0);
            tree.search(|bounds| bounds.meets(&start), |number| around.push(number as usize));
            around.sort_unstable();
            for (placed, before, now) in around.drain(..).map(|number| &containers[number]) {
                let (point, details) = (now.point_to_shape(balls.positions.get(index)), balls.table.items[index]);
                let has_escaped = !placed.solid.acts_on(point, 0.0)
                    && placed.solid.acts_on(before.point_to_shape(self.starts.get(index)), 0.0);
                let is_kept = !details.pinned && balls.radii[index] > 0.0 && placed.obstacle.stops(details.groups);
                if has_escaped && is_kept {
                    let (position, velocity) =
                        put_back(placed, now, point, balls.velocities.get(index), balls.radii[index]);
                    let moved = [position - balls.positions.get(index), velocity - balls.velocities.get(index)];
                    if details.is_rigid {
                        let body = balls.bodies[index].and_then(|body| self.model.bodies.get(body).ok());
                        body.into_iter().for_each(|body| move_body(body, moved, balls));
                    } else {
                        balls.positions.set(index, position);
                        balls.velocities.set(index, velocity);
                        balls.table.items[index].residual = Vec3::ZERO;
                    }
                    balls.rouse(index);
                    self.edited = true;
                    rescued += 1;
                }
            }
        }
        rescued
    }
}

/// Adds to the positions and velocities of all its balls, so that it keeps its form.
fn move_body(body: &Body, [shift, velocity]: [Vec3; 2], balls: &mut Balls) {
    for &ball in &body.balls {
        let Some(index) = balls.table.find(ball) else { continue };
        balls.positions.set(index, balls.positions.get(index) + shift);
        balls.velocities.set(index, balls.velocities.get(index) + velocity);
    }
}

/// The position half a radius inside, for a point of the shape, and the velocity without its outward part.
fn put_back(placed: &Placed, frame: &Frame, mut point: Vec3, mut velocity: Vec3, radius: f32) -> (Vec3, Vec3) {
    let (pieces, middle) = (&placed.solid.pieces, placed.obstacle.shape.center());
    let depth = 0.5 * pieces.iter().map(|piece| piece.touch(middle, Vec3::ZERO).distance).fold(radius, f32::min);
    for piece in pieces {
        let touch = piece.touch(point, Vec3::ZERO);
        if touch.distance < 0.0 {
            point += touch.normal * (touch.distance - depth);
            let (outward, wall) = (frame.vector_to_world(touch.normal), frame.velocity_at(frame.point_to_world(point)));
            velocity -= outward * (velocity - wall).dot(outward).max(0.0);
        }
    }
    (frame.point_to_world(point), velocity)
}
