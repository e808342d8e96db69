//! The things in a world, the few before the many.

use federball::internals::{BodyRecord, EmitterProgress, Placement, State};
use federball::{AnyDim, AnyWorld, Ball, BallId, BodyKind, Color, Emitter, Groups, Law, MaterialId, Muscle, Obstacle};
use federball::{ObstacleId, Shape, Spring};

use super::document::{Document, Quoted};
use crate::geometry::{self, Vector};

pub(super) struct Writer<'a> {
    pub out: &'a mut Document,
    pub world: &'a AnyWorld,
    pub state: &'a State,
}

impl Writer<'_> {
    pub(super) fn write(&mut self) {
        let state = self.state;
        for (id, (obstacle, placement)) in &state.obstacles.items {
            self.obstacle(ObstacleId(*id), obstacle.clone(), placement);
        }
        for (_, attractor) in &state.attractors.items {
            self.out.entry("attractor");
            self.out.vector("position", attractor.position);
            self.out.value("strength", attractor.strength);
            self.out.value("radius", attractor.radius);
        }
        state.emitters.items.iter().for_each(|(_, (emitter, progress))| self.emitter(emitter, progress));
        for (_, (sink, ..)) in &state.sinks.items {
            self.ends("sink", [("min", sink.min), ("max", sink.max)]);
        }
        state.balls.items.iter().for_each(|(_, record)| self.ball(&record.ball));
        state.springs.items.iter().for_each(|(_, (spring, _))| self.spring(spring));
        state.bodies.items.iter().for_each(|(_, body)| self.body(body));
    }

    /// Ids count from 0 again in the text.
    fn renumbered(&self, balls: &[BallId]) -> Vec<usize> {
        balls.iter().filter_map(|&ball| self.world.ball_index(ball).ok()).collect()
    }

    fn surface(&mut self, material: MaterialId, groups: Groups, color: Option<Color>) {
        let (numbers, usual) = (|bits: u32| Vec::from_iter((0..32).filter(|k| bits >> k & 1 == 1)), Groups::default());
        if material != MaterialId::DEFAULT {
            self.out.value("material", Quoted(&self.state.materials[material.0 as usize].0));
        }
        if groups != usual {
            self.out.unless("member_of", numbers(groups.member_of), numbers(usual.member_of));
            self.out.unless("collides_with", numbers(groups.collides_with), numbers(usual.collides_with));
        }
        self.out.color(color);
    }

    fn ends<const N: usize>(&mut self, name: &str, vectors: [(&str, Vector); N]) {
        self.out.entry(name);
        vectors.into_iter().for_each(|(key, vector)| self.out.vector(key, vector));
    }

    fn obstacle(&mut self, id: ObstacleId, mut obstacle: Obstacle<AnyDim>, placement: &Placement) {
        let seconds = self.state.time - placement.since;
        let travelled = obstacle.velocity.map(|speed| (f64::from(speed) * seconds) as f32);
        geometry::shift(&mut obstacle, geometry::shifted(placement.offset, travelled));
        self.shape(&obstacle.shape);
        if let Ok(pose) = self.world.obstacle_pose(id) {
            self.out.spin("rotation", geometry::axis_times_angle(pose.rotation));
        }
        self.out.vector_unless_zero("velocity", obstacle.velocity);
        self.out.spin("angular_velocity", obstacle.angular_velocity);
        obstacle.pivot.into_iter().for_each(|pivot| self.out.vector("pivot", pivot));
        if let Some(shake) = obstacle.shake {
            let (amplitude, frequency) = (&shake.amplitude[..self.state.dimensions], shake.frequency);
            self.out.line(format_args!("shake = {{ amplitude = {amplitude:?}, frequency = {frequency:?} }}"));
        }
        self.surface(obstacle.material, obstacle.groups, obstacle.color);
    }

    fn shape(&mut self, shape: &Shape<AnyDim>) {
        match *shape {
            Shape::Container { min, max } => self.ends("container", [("min", min), ("max", max)]),
            Shape::Block { min, max } => self.ends("block", [("min", min), ("max", max)]),
            Shape::Bowl { center, .. } => self.ends("bowl", [("center", center)]),
            Shape::Peg { center, .. } => self.ends("peg", [("center", center)]),
            Shape::Plane { point, normal } => self.ends("plane", [("point", point), ("normal", normal)]),
            Shape::Segment { from, to, .. } => self.ends("segment", [("from", from), ("to", to)]),
            Shape::Polyline { .. } => self.out.entry("polyline"),
            Shape::Polygon { .. } => self.out.entry("polygon"),
            Shape::Mesh { ref vertices, ref triangles } => {
                self.out.entry("mesh");
                self.out.points("vertices", vertices);
                self.out.list("triangles", triangles);
            }
            _ => unreachable!("the engine has no other shape"),
        }
        if let Shape::Polyline { points, .. } | Shape::Polygon { points } = shape {
            self.out.points("points", points);
        }
        if let Shape::Bowl { radius, .. }
        | Shape::Peg { radius, .. }
        | Shape::Segment { radius, .. }
        | Shape::Polyline { radius, .. } = *shape
        {
            self.out.unless("radius", radius, 0.0);
        }
    }

    fn emitter(&mut self, emitter: &Emitter<AnyDim>, progress: &EmitterProgress) {
        self.ends("emitter", [("position", emitter.position)]);
        match emitter.radius {
            [smallest, largest] if smallest == largest => self.out.value("radius", smallest),
            range => self.out.value("radius", range),
        }
        self.out.value("rate", emitter.rate);
        self.out.vector_unless_zero("velocity", emitter.velocity);
        self.out.unless("spread", emitter.spread, 0.0);
        self.out.optional("count", emitter.count.map(|count| u64::from(count).saturating_sub(progress.emitted)));
        self.out.unless("seed", emitter.seed, 0);
        self.surface(emitter.material, emitter.groups, emitter.color);
    }

    fn ball(&mut self, ball: &Ball<AnyDim>) {
        self.ends("ball", [("position", ball.position)]);
        self.out.value("radius", ball.radius);
        self.out.optional("mass", ball.mass);
        self.out.vector_unless_zero("velocity", ball.velocity);
        self.out.spin("angular_velocity", ball.angular_velocity);
        self.out.unless("pinned", ball.pinned, false);
        self.surface(ball.material, ball.groups, ball.color);
    }

    fn spring(&mut self, spring: &Spring) {
        let balls = self.renumbered(&spring.balls);
        let out = &mut *self.out;
        out.entry("spring");
        out.value("balls", balls);
        out.value("stiffness", spring.stiffness);
        out.optional("length", spring.length);
        out.optional("law", (spring.law == Law::Quadratic).then_some("quadratic"));
        out.unless("damping", spring.damping, 0.0);
        out.unless("drag", spring.drag, 0.0);
        out.unless("stabilization", spring.stabilization, 0.0);
        out.unless("pull_only", spring.pull_only, false);
        out.optional("break_strain", spring.break_strain);
        out.optional("yield_strain", spring.yield_strain);
        if let Some(Muscle { amplitude, frequency, phase }) = spring.muscle {
            // Time counts from 0 again, and the beat goes on where it is.
            let phase = (f64::from(phase) + f64::from(frequency) * self.state.time).fract() as f32;
            out.line(format_args!(
                "muscle = {{ amplitude = {amplitude:?}, frequency = {frequency:?}, phase = {phase:?} }}"
            ));
        }
    }

    fn body(&mut self, body: &BodyRecord) {
        let (dimensions, balls) = (self.state.dimensions, self.renumbered(&body.balls));
        let rest = Vec::from_iter(balls.iter().map(|&index| self.state.balls.items[index].1.rest));
        let skin = Vec::from_iter(body.skin.iter().map(|face| self.renumbered(&face[..dimensions])));
        let cells = Vec::from_iter(body.cells.iter().map(|cell| self.renumbered(&cell.balls[..=dimensions])));
        let kind = match body.kind {
            BodyKind::Rope => "rope",
            BodyKind::Cloth => "cloth",
            BodyKind::Balloon => "balloon",
            _ => "jelly",
        };
        let out = &mut *self.out;
        out.entry("body");
        out.value("kind", kind);
        out.color(body.color);
        out.unless("gas", body.gas, 0.0);
        out.unless("neighbor_distance", body.neighbor_distance, 0.0);
        out.list("balls", balls);
        out.points("rest", &rest);
        out.list("skin", skin);
        out.list("cells", cells);
        out.list("rest_volumes", body.cells.iter().map(|cell| cell.rest_volume));
    }
}
