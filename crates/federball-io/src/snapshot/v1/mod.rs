//! Reads the physical section in format version 1, which release 0.1.0 wrote.

mod record;

use federball::internals::{BallRecord, BodyRecord, EmitterProgress, Listed, Placement};
use federball::{AnyDim, Attractor, Ball, BallId, BodyId, BodyKind, Cell, Color, Emitter, Groups, Law, Material};
use federball::{MaterialId, Method, Muscle, Obstacle, Settings, Shake, Shape, Sink, Spring};
use federball_draw::{Bounds, View};

use super::{Contents, damaged};
use crate::Result;

pub(super) fn read(bytes: &[u8]) -> Result<Contents> {
    let stored: record::Record = postcard::from_bytes(bytes).map_err(damaged)?;
    let mut state = Contents::empty().state;
    state.dimensions = stored.dimensions.into();
    state.time = stored.time;
    state.frame = stored.frame;
    state.gravity = stored.gravity;
    state.air_drag = stored.air_drag;
    state.settings = settings(&stored.settings);
    state.materials = stored.materials.into_iter().map(|(name, numbers)| (name, material(numbers))).collect();
    state.balls = listed(stored.balls, ball);
    state.springs = listed(stored.springs, spring);
    state.bodies = listed(stored.bodies, body);
    state.obstacles = listed(stored.obstacles, obstacle);
    state.attractors = listed(stored.attractors, |it| Attractor::new(it.position, it.strength, it.radius));
    state.emitters = listed(stored.emitters, emitter);
    state.sinks = listed(stored.sinks, |sink| (Sink::new(sink.min, sink.max), sink.balls, sink.mass));
    state.forces = stored.forces.into_iter().map(|(ball, force)| (BallId(ball), force)).collect();
    state.grab = stored.grab.map(|(ball, target)| (BallId(ball), target));
    let view = view(&stored.view);
    Ok(Contents { title: stored.title, description: stored.description, seconds: stored.seconds, view, state })
}

fn listed<T, U>((items, next_id): record::Listed<T>, convert: impl Fn(T) -> U) -> Listed<U> {
    Listed { items: items.into_iter().map(|(id, item)| (id, convert(item))).collect(), next_id }
}

fn surface((material, member_of, collides_with, color): record::Surface) -> (MaterialId, Groups, Option<Color>) {
    (MaterialId(material), Groups { member_of, collides_with }, color)
}

fn view(stored: &record::View) -> View {
    let mut view = View::default();
    view.color_by = stored.color_by.parse().unwrap_or_default();
    view.color_max = stored.color_max;
    view.theme = stored.theme.parse().unwrap_or_default();
    view.springs = stored.springs;
    view.forces = stored.forces;
    view.bounds = stored.bounds.map(|[min, max]| Bounds { min, max });
    view.yaw = stored.yaw;
    view.pitch = stored.pitch;
    view
}

fn settings(stored: &record::Settings) -> Settings {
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

fn ball(stored: record::Ball) -> BallRecord {
    let mut ball = Ball::new(stored.position, stored.radius)
        .velocity(stored.velocity)
        .angular_velocity(stored.angular_velocity)
        .mass(stored.mass)
        .pinned(stored.pinned);
    (ball.material, ball.groups, ball.color) = surface(stored.surface);
    BallRecord { ball, body: stored.body.map(BodyId), rest: stored.rest }
}

fn spring(stored: record::Spring) -> (Spring, f32) {
    let mut spring = Spring::new(stored.balls.map(BallId), stored.stiffness)
        .length(stored.length)
        .law(if stored.is_quadratic { Law::Quadratic } else { Law::Hooke })
        .damping(stored.damping)
        .drag(stored.drag)
        .stabilization(stored.stabilization)
        .pull_only(stored.pull_only);
    spring.break_strain = stored.break_strain;
    spring.yield_strain = stored.yield_strain;
    spring.muscle = stored.muscle.map(|[amplitude, frequency, phase]| Muscle { amplitude, frequency, phase });
    (spring, stored.original_length)
}

fn body(stored: record::Body) -> BodyRecord {
    let cell = |&(balls, rest_volume): &([u32; 4], f32)| Cell { balls: balls.map(BallId), rest_volume };
    BodyRecord {
        kind: match stored.kind {
            record::BodyKind::Rope => BodyKind::Rope,
            record::BodyKind::Cloth => BodyKind::Cloth,
            record::BodyKind::Jelly => BodyKind::Jelly,
            record::BodyKind::Balloon => BodyKind::Balloon,
        },
        rigid: false,
        balls: stored.balls.into_iter().map(BallId).collect(),
        skin: stored.skin.iter().map(|face| face.map(BallId)).collect(),
        cells: stored.cells.iter().map(cell).collect(),
        gas: stored.gas,
        bending_stiffness: 0.0,
        neighbor_distance: stored.neighbor_distance,
        color: stored.color,
    }
}

fn obstacle(stored: record::Obstacle) -> (Obstacle<AnyDim>, Placement) {
    let record::Obstacle { offset, rotation, since, shaking_since, .. } = stored;
    let shape = match stored.shape {
        record::Shape::Container(min, max) => Shape::Container { min, max },
        record::Shape::Bowl(center, radius) => Shape::Bowl { center, radius },
        record::Shape::Plane(point, normal) => Shape::Plane { point, normal },
        record::Shape::Segment(from, to, radius) => Shape::Segment { from, to, radius },
        record::Shape::Polyline(points, radius) => Shape::Polyline { points, radius },
        record::Shape::Polygon(points) => Shape::Polygon { points },
        record::Shape::Block(min, max) => Shape::Block { min, max },
        record::Shape::Peg(center, radius) => Shape::Peg { center, radius },
        record::Shape::Mesh(vertices, triangles) => Shape::Mesh { vertices, triangles },
    };
    let mut obstacle = Obstacle::new(shape).velocity(stored.velocity).angular_velocity(stored.angular_velocity);
    obstacle.pivot = stored.pivot;
    obstacle.shake = stored.shake.map(|(amplitude, frequency)| Shake { amplitude, frequency });
    (obstacle.material, obstacle.groups, obstacle.color) = surface(stored.surface);
    (obstacle, Placement { offset, rotation, since, shaking_since })
}

fn emitter(stored: record::Emitter) -> (Emitter<AnyDim>, EmitterProgress) {
    let mut emitter = Emitter::new(stored.position, 0.0, stored.rate)
        .radius(stored.radius)
        .velocity(stored.velocity)
        .spread(stored.spread)
        .seed(stored.seed);
    emitter.count = stored.count;
    (emitter.material, emitter.groups, emitter.color) = surface(stored.surface);
    (emitter, EmitterProgress { due: stored.due, attempts: stored.attempts, emitted: stored.emitted })
}
