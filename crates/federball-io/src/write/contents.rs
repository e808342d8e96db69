//! The things in a world as the entries of a scene that starts now, the few before the many.

use federball::internals::{self, BodyRecord, EmitterProgress, Placement, State};
use federball::{AnyDim, AnyWorld, BallId, BodyKind, Emitter, Obstacle, ObstacleId, Spring};

use super::things;
use crate::geometry;
use crate::tree::{Document, Table, Value};

pub(super) struct Writer<'a> {
    pub world: &'a AnyWorld,
    pub state: &'a State,
    /// Ids count from 0 again in the text.
    pub new_id: &'a dyn Fn(BallId) -> u32,
}

impl Writer<'_> {
    pub(super) fn write(&self, out: &mut Document) {
        let (world, state) = (self.world, self.state);
        for (id, (obstacle, placement)) in &state.obstacles.items {
            let (kind, keys) = self.obstacle(ObstacleId(*id), obstacle.clone(), placement);
            out.entry(kind, &keys);
        }
        for (_, attractor) in &state.attractors.items {
            out.entry("attractor", &things::attractor(world, attractor));
        }
        for (_, (emitter, progress)) in &state.emitters.items {
            out.entry("emitter", &self.emitter(*emitter, progress));
        }
        for (_, (sink, ..)) in &state.sinks.items {
            out.entry("sink", &things::sink(world, sink));
        }
        for (_, fluid) in &state.fluids.items {
            out.entry("fluid", &things::fluid(world, fluid));
        }
        for (_, record) in &state.balls.items {
            out.entry("ball", &things::ball(world, &record.ball));
        }
        for (_, (spring, _)) in &state.springs.items {
            out.entry("spring", &self.spring(*spring));
        }
        for (_, mut tether) in world.tethers() {
            tether.ball = BallId((self.new_id)(tether.ball));
            tether.obstacle.0 = state.obstacles.items.partition_point(|&(id, _)| id < tether.obstacle.0) as u32;
            out.entry("spring", &things::tether(world, &tether));
        }
        for (_, body) in &state.bodies.items {
            out.entry("body", &self.body(body));
        }
        for (_, mut hinge) in world.hinges() {
            hinge.balls = hinge.balls.map(|ball| BallId((self.new_id)(ball)));
            out.entry("hinge", &things::hinge(world, &hinge));
        }
    }

    pub(super) fn obstacle(
        &self,
        id: ObstacleId,
        mut obstacle: Obstacle<AnyDim>,
        placement: &Placement,
    ) -> (&'static str, Table) {
        let dimensions = self.state.dimensions;
        let seconds = self.state.time - placement.since;
        let travelled = obstacle.velocity.map(|speed| (f64::from(speed) * seconds) as f32);
        geometry::shift(&mut obstacle, geometry::shifted(placement.offset, travelled));
        // Time counts from 0 again.
        obstacle.schedule.iter_mut().for_each(|cue| cue.time = (cue.time - self.state.time).max(0.0));
        let phase = internals::shake_phase(self.world, id).unwrap_or_default();
        let shake = obstacle.shake.map(|shake| things::shake(&shake, dimensions).with_default("phase", phase, 0.0));
        let (kind, keys) = things::obstacle_with_shake(self.world, &obstacle, shake);
        // A hinge's own `position` says how far it has turned.
        let pose = self.world.obstacle_pose(id).ok().filter(|_| obstacle.hinge.is_none());
        let rotation = geometry::axis_times_angle(pose.map_or(placement.rotation, |pose| pose.rotation));
        (kind, keys.with_spin("rotation", rotation, dimensions))
    }

    pub(super) fn emitter(&self, mut emitter: Emitter<AnyDim>, progress: &EmitterProgress) -> Table {
        emitter.count = emitter.count.map(|count| u64::from(count).saturating_sub(progress.emitted) as u32);
        // Rounding may leave the wait a hair below 0.
        let phase = progress.due.max(0.0);
        things::emitter(self.world, &emitter).with_default("phase", phase, 0.0).with_default(
            "skip",
            progress.attempts,
            0,
        )
    }

    pub(super) fn spring(&self, mut spring: Spring) -> Table {
        spring.balls = spring.balls.map(|ball| BallId((self.new_id)(ball)));
        if let Some(muscle) = &mut spring.muscle {
            // Time counts from 0 again, and the beat goes on where it is.
            muscle.phase = (f64::from(muscle.phase) + f64::from(muscle.frequency) * self.state.time).fract() as f32;
        }
        things::spring(&spring)
    }

    pub(super) fn body(&self, body: &BodyRecord) -> Table {
        let dimensions = self.state.dimensions;
        let ids = |balls: &[BallId]| Value::list(balls.iter().map(|&ball| (self.new_id)(ball)));
        let indices = body.balls.iter().filter_map(|&ball| self.world.ball_index(ball).ok());
        let rest = Vec::from_iter(indices.map(|index| self.state.balls.items[index].1.rest));
        let skin = Value::list(body.skin.iter().map(|face| ids(&face[..dimensions])));
        let cells = Value::list(body.cells.iter().map(|cell| ids(&cell.balls[..=dimensions])));
        let rest_volumes = Value::list(body.cells.iter().map(|cell| cell.rest_volume));
        let none = || Value::List(Vec::new());
        Table::default()
            .with("kind", things::body_kind(body.kind))
            .with_default("rigid", body.rigid, body.kind == BodyKind::Clump)
            .with("color", things::color(body.color))
            .with_default("gas", body.gas, 0.0)
            .with_default("bending_stiffness", body.bending_stiffness, 0.0)
            .with_default("neighbor_distance", body.neighbor_distance, 0.0)
            .with("balls", ids(&body.balls))
            .with("rest", things::points(&rest, dimensions))
            .with_default("skin", skin, none())
            .with_default("cells", cells, none())
            .with_default("rest_volumes", rest_volumes, none())
    }
}
