//! The tools that add wheels and pools.

use std::f32::consts::TAU;

use federball::{AnyDim, AnyWorld, Ball, BallId, Fluid, Hinge, Joint, MaterialId, Motor, Obstacle, Shape};
use glam::{Quat, Vec3};

use super::room::{Room, distance_to_segment};
use super::sight::indoors;
use super::{Grip, Outcome, Stroke};

const PADDLES: u32 = 6;
/// A pool's density over that of the default material, so that what is made of that floats.
const BUOYANCY: f32 = 1.6;

impl Stroke {
    /// A driven wheel on the body under the press, or else a paddle wheel that turns freely.
    pub(super) fn place_wheel(&self, world: &mut AnyWorld, grip: &Grip) -> Outcome {
        let dragged = (!self.is_tap()).then(|| self.place(&self.first).distance(self.place(&self.last)));
        let is_of_body =
            |&(id, _): &(BallId, Vec3)| world.ball_index(id).is_ok_and(|at| world.ball_bodies()[at].is_some());
        match grip.ball.filter(is_of_body) {
            Some((ball, _)) => self.mount_wheel(world, ball, dragged.unwrap_or(self.points(22.0))),
            None => self.place_paddles(world, dragged.unwrap_or(self.points(60.0))),
        }
    }

    /// A free joint about the line of sight.
    fn joint(&self, world: &AnyWorld) -> Joint<AnyDim> {
        if world.dimensions() == 3 { Joint::new().axis(self.first.facing) } else { Joint::new() }
    }

    fn mount_wheel(&self, world: &mut AnyWorld, ball: BallId, radius: f32) -> Outcome {
        let index = world.ball_index(ball)?;
        // A wheel that reaches into the floor is eased out of it, and so jacks the body up.
        let (body, center) = (world.ball_bodies()[index], Vec3::from(world.positions()[index]));
        let mut room = Room::of(world)?;
        room.fixtures.retain(|fixture| fixture.body != body);
        room.clear(world, |at, other| at.distance(center) < radius + other)?;
        let carried = body.map_or(Ok(0.0), |body| world.body_state(body).map(|state| state.mass))?;
        let wheel = Ball::new(center.into(), radius).velocity(world.ball(ball)?.velocity).mass(0.2 * carried);
        let wheel = world.add_ball(wheel.rotation([0.0; 3]))?;
        // About as fast as a fall by its radius, and strong enough for a slope.
        let motor = Motor::new(-(self.gravity / radius).sqrt()).max_force(0.3 * carried * self.gravity * radius);
        world.add_hinge(Hinge::new([ball, wheel]).joint(self.joint(world).motor(motor)))?;
        Ok(())
    }

    fn place_paddles(&self, world: &mut AnyWorld, radius: f32) -> Outcome {
        let (center, axis) = (indoors(world, self.place(&self.first), 1.05 * radius), Vec3::from(self.first.facing));
        let tip =
            |paddle: u32| center + Quat::from_axis_angle(axis, TAU * paddle as f32 / PADDLES as f32) * Vec3::Y * radius;
        let (thickness, half_width) = (0.04 * radius, if world.dimensions() == 3 { 0.5 * radius } else { 0.0 });
        Room::of(world)?.clear(world, |at, other| {
            let flat = at - axis * (at - center).dot(axis).clamp(-half_width, half_width);
            (0..PADDLES).any(|paddle| distance_to_segment([center, tip(paddle)], flat) < other + thickness)
        })?;
        let shape = if world.dimensions() == 2 {
            let points = (0..PADDLES).flat_map(|paddle| [center, tip(paddle)].map(Into::into)).collect();
            Shape::Polyline { points, radius: thickness }
        } else {
            let ends = [center].into_iter().chain((0..PADDLES).map(tip));
            let vertices =
                ends.flat_map(|end| [-half_width, half_width].map(|side| (end + axis * side).into())).collect();
            let triangles = (1..=PADDLES).flat_map(|paddle| [[0, 1, 2 * paddle], [1, 2 * paddle + 1, 2 * paddle]]);
            Shape::Mesh { vertices, triangles: triangles.collect() }
        };
        let mass = 0.5 * world.material(MaterialId::DEFAULT)?.density * radius.powi(world.dimensions() as i32);
        let damping = 0.01 * mass * radius * radius * (self.gravity / radius).sqrt();
        world.add_obstacle(
            Obstacle::new(shape).pivot(center.into()).mass(mass).hinge(self.joint(world).damping(damping)),
        )?;
        Ok(())
    }

    pub(super) fn place_pool(&self, world: &mut AnyWorld) -> Outcome {
        let (from, to) = (self.place(&self.first), self.place(&self.last));
        let reach = Vec3::splat(self.extent).with_z(if world.dimensions() == 3 { self.extent } else { 0.0 });
        let corners = if self.is_tap() {
            let down = if world.gravity()[1] > 0.0 { 1.0 } else { -1.0 };
            [(self.center - reach).with_y(from.y), (self.center + reach).with_y(self.center.y + down * self.extent)]
        } else {
            // In 3D it goes right through the scene, along the axis that is nearest to the line of sight.
            let [x, _, z] = self.first.facing;
            let depth = reach * if x.abs() > z.abs() { Vec3::X } else { Vec3::Z };
            [from - depth, to + depth]
        };
        let [a, b] = corners.map(|corner| corner.clamp(self.center - reach, self.center + reach));
        let [a, b] = [a, b].map(|corner| indoors(world, corner, 0.0));
        if (a - b).abs().to_array()[..world.dimensions()].contains(&0.0) {
            return Err("Drag out both the width and the depth of a pool.".into());
        }
        let density = BUOYANCY * world.material(MaterialId::DEFAULT)?.density;
        let drag = 2.0 * (self.gravity / self.extent).sqrt();
        world.add_fluid(Fluid::new(a.min(b).into(), a.max(b).into(), density).drag(drag))?;
        Ok(())
    }
}
