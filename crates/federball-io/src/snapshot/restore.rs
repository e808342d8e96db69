//! From a record of format version 1 to a scene. The engine checks every value.

use federball::internals::{BallRecord, BodyRecord, EmitterProgress, Listed, Placement, State};
use federball::{AnyDim, Attractor, Ball, BallId, BodyId, BodyKind, Cell, Color, Emitter, Groups, Law, Material};
use federball::{MaterialId, Method, Muscle, Obstacle, Settings, Shake, Shape, Sink, Spring};
use federball_draw::{Bounds, View};

use super::v1;
use crate::Scene;
use crate::geometry::is_within_reach;

pub(super) fn scene(record: v1::Record) -> federball::Result<Scene> {
    let state = State {
        dimensions: record.dimensions.into(),
        time: record.time,
        frame: record.frame,
        gravity: record.gravity,
        air_drag: record.air_drag,
        settings: settings(&record.settings),
        materials: record.materials.into_iter().map(|(name, numbers)| (name, material(numbers))).collect(),
        balls: listed(record.balls, ball),
        springs: listed(record.springs, spring),
        bodies: listed(record.bodies, body),
        obstacles: listed(record.obstacles, obstacle),
        attractors: listed(record.attractors, |it| Attractor::new(it.position, it.strength, it.radius)),
        emitters: listed(record.emitters, emitter),
        sinks: listed(record.sinks, |sink| (Sink::new(sink.min, sink.max), sink.balls, sink.mass)),
        forces: record.forces.into_iter().map(|(ball, force)| (BallId(ball), force)).collect(),
        grab: record.grab.map(|(ball, target)| (BallId(ball), target)),
    };
    let mut scene = Scene::new(state.into_world()?);
    (scene.title, scene.description, scene.view) = (record.title, record.description, view(&record.view));
    scene.seconds = record.seconds.filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    Ok(scene)
}

fn listed<T, U>((items, next_id): v1::Listed<T>, convert: impl Fn(T) -> U) -> Listed<U> {
    Listed { items: items.into_iter().map(|(id, item)| (id, convert(item))).collect(), next_id }
}

fn surface((material, member_of, collides_with, color): v1::Surface) -> (MaterialId, Groups, Option<Color>) {
    (MaterialId(material), Groups { member_of, collides_with }, color)
}

/// A choice that makes no sense is left to its default, as it does not touch the physics.
fn view(stored: &v1::View) -> View {
    let finite = |number: Option<f32>| number.filter(|number| number.is_finite());
    let mut view = View::default();
    view.color_by = stored.color_by.parse().unwrap_or_default();
    view.theme = stored.theme.parse().unwrap_or_default();
    (view.springs, view.forces) = (stored.springs, stored.forces);
    (view.color_max, view.yaw, view.pitch) = (finite(stored.color_max), finite(stored.yaw), finite(stored.pitch));
    let bounds = stored.bounds.filter(|corners| corners.iter().all(|&corner| is_within_reach(corner)));
    view.bounds = bounds.map(|[min, max]| Bounds { min, max });
    view
}

fn settings(stored: &v1::Settings) -> Settings {
    let mut settings = Settings::default()
        .method(if stored.is_textbook { Method::Textbook } else { Method::Robust })
        .overlap(stored.overlap)
        .max_substeps(stored.max_substeps)
        .sleep(stored.sleep)
        .impact_events(stored.impact_events);
    settings.substeps = stored.substeps;
    settings
}

fn material([density, restitution, friction, rolling_friction]: [f32; 4]) -> Material {
    Material::default().density(density).restitution(restitution).friction(friction).rolling_friction(rolling_friction)
}

fn ball(stored: v1::Ball) -> BallRecord {
    let mut ball = Ball::new(stored.position, stored.radius)
        .velocity(stored.velocity)
        .angular_velocity(stored.angular_velocity)
        .mass(stored.mass)
        .pinned(stored.pinned);
    (ball.material, ball.groups, ball.color) = surface(stored.surface);
    BallRecord { ball, body: stored.body.map(BodyId), rest: stored.rest }
}

fn spring(stored: v1::Spring) -> (Spring, f32) {
    let mut spring = Spring::new(stored.balls.map(BallId), stored.stiffness)
        .length(stored.length)
        .law(if stored.is_quadratic { Law::Quadratic } else { Law::Hooke })
        .damping(stored.damping)
        .drag(stored.drag)
        .stabilization(stored.stabilization)
        .pull_only(stored.pull_only);
    (spring.break_strain, spring.yield_strain) = (stored.break_strain, stored.yield_strain);
    spring.muscle = stored.muscle.map(|[amplitude, frequency, phase]| Muscle { amplitude, frequency, phase });
    (spring, stored.original_length)
}

fn body(stored: v1::Body) -> BodyRecord {
    let cell = |&(balls, rest_volume): &([u32; 4], f32)| Cell { balls: balls.map(BallId), rest_volume };
    BodyRecord {
        kind: match stored.kind {
            v1::BodyKind::Rope => BodyKind::Rope,
            v1::BodyKind::Cloth => BodyKind::Cloth,
            v1::BodyKind::Jelly => BodyKind::Jelly,
            v1::BodyKind::Balloon => BodyKind::Balloon,
        },
        balls: stored.balls.into_iter().map(BallId).collect(),
        skin: stored.skin.iter().map(|face| face.map(BallId)).collect(),
        cells: stored.cells.iter().map(cell).collect(),
        gas: stored.gas,
        neighbor_distance: stored.neighbor_distance,
        color: stored.color,
    }
}

fn obstacle(stored: v1::Obstacle) -> (Obstacle<AnyDim>, Placement) {
    let v1::Obstacle { offset, rotation, since, shaking_since, .. } = stored;
    let shape = match stored.shape {
        v1::Shape::Container(min, max) => Shape::Container { min, max },
        v1::Shape::Bowl(center, radius) => Shape::Bowl { center, radius },
        v1::Shape::Plane(point, normal) => Shape::Plane { point, normal },
        v1::Shape::Segment(from, to, radius) => Shape::Segment { from, to, radius },
        v1::Shape::Polyline(points, radius) => Shape::Polyline { points, radius },
        v1::Shape::Polygon(points) => Shape::Polygon { points },
        v1::Shape::Block(min, max) => Shape::Block { min, max },
        v1::Shape::Peg(center, radius) => Shape::Peg { center, radius },
        v1::Shape::Mesh(vertices, triangles) => Shape::Mesh { vertices, triangles },
    };
    let mut obstacle = Obstacle::new(shape).velocity(stored.velocity).angular_velocity(stored.angular_velocity);
    obstacle.pivot = stored.pivot;
    obstacle.shake = stored.shake.map(|(amplitude, frequency)| Shake { amplitude, frequency });
    (obstacle.material, obstacle.groups, obstacle.color) = surface(stored.surface);
    (obstacle, Placement { offset, rotation, since, shaking_since })
}

fn emitter(stored: v1::Emitter) -> (Emitter<AnyDim>, EmitterProgress) {
    let mut emitter = Emitter::new(stored.position, 0.0, stored.rate)
        .radius(stored.radius)
        .velocity(stored.velocity)
        .spread(stored.spread)
        .seed(stored.seed);
    emitter.count = stored.count;
    (emitter.material, emitter.groups, emitter.color) = surface(stored.surface);
    (emitter, EmitterProgress { due: stored.due, attempts: stored.attempts, emitted: stored.emitted })
}
