//! From a scene to the record of the newest format.

use federball::internals::{BallRecord, BodyRecord, EmitterProgress, Listed, Placement, State};
use federball::{AnyDim, BodyKind, Color, Emitter, Groups, Law, Material, MaterialId, Method, Obstacle, Settings};
use federball::{Shape, Spring};
use federball_draw::View;

use super::v1;
use crate::Scene;

pub(super) fn record(scene: &Scene) -> v1::Record {
    let state = State::of(&scene.world);
    let material =
        |(name, it): (String, Material)| (name, [it.density, it.restitution, it.friction, it.rolling_friction]);
    v1::Record {
        title: scene.title.clone(),
        description: scene.description.clone(),
        seconds: scene.seconds,
        view: view(&scene.view),
        dimensions: state.dimensions as u8,
        time: state.time,
        frame: state.frame,
        gravity: state.gravity,
        air_drag: state.air_drag,
        settings: settings(state.settings),
        materials: state.materials.into_iter().map(material).collect(),
        balls: listed(state.balls, ball),
        springs: listed(state.springs, spring),
        bodies: listed(state.bodies, body),
        obstacles: listed(state.obstacles, obstacle),
        attractors: listed(state.attractors, |it| v1::Attractor {
            position: it.position,
            strength: it.strength,
            radius: it.radius,
        }),
        emitters: listed(state.emitters, emitter),
        sinks: listed(state.sinks, |(sink, balls, mass)| v1::Sink { min: sink.min, max: sink.max, balls, mass }),
        forces: state.forces.into_iter().map(|(ball, force)| (ball.0, force)).collect(),
        grab: state.grab.map(|(ball, target)| (ball.0, target)),
    }
}

fn listed<T, U>(list: Listed<T>, convert: impl Fn(T) -> U) -> v1::Listed<U> {
    (list.items.into_iter().map(|(id, item)| (id, convert(item))).collect(), list.next_id)
}

fn surface(material: MaterialId, groups: Groups, color: Option<Color>) -> v1::Surface {
    (material.0, groups.member_of, groups.collides_with, color)
}

fn view(view: &View) -> v1::View {
    let View { color_max, springs, forces, yaw, pitch, .. } = *view;
    let (color_by, theme) = (view.color_by.name().into(), view.theme.name().into());
    let bounds = view.bounds.map(|bounds| [bounds.min, bounds.max]);
    v1::View { color_by, color_max, theme, springs, forces, bounds, yaw, pitch }
}

fn settings(settings: Settings) -> v1::Settings {
    let Settings { method, overlap, substeps, max_substeps, sleep, impact_events, .. } = settings;
    v1::Settings { is_textbook: method == Method::Textbook, overlap, substeps, max_substeps, sleep, impact_events }
}

fn ball(BallRecord { ball, body, rest }: BallRecord) -> v1::Ball {
    v1::Ball {
        position: ball.position,
        velocity: ball.velocity,
        angular_velocity: ball.angular_velocity,
        radius: ball.radius,
        mass: ball.mass.unwrap_or_default(),
        pinned: ball.pinned,
        surface: surface(ball.material, ball.groups, ball.color),
        body: body.map(|body| body.0),
        rest,
    }
}

fn spring((spring, original_length): (Spring, f32)) -> v1::Spring {
    v1::Spring {
        balls: spring.balls.map(|ball| ball.0),
        stiffness: spring.stiffness,
        length: spring.length.unwrap_or_default(),
        original_length,
        is_quadratic: spring.law == Law::Quadratic,
        damping: spring.damping,
        drag: spring.drag,
        stabilization: spring.stabilization,
        pull_only: spring.pull_only,
        break_strain: spring.break_strain,
        yield_strain: spring.yield_strain,
        muscle: spring.muscle.map(|muscle| [muscle.amplitude, muscle.frequency, muscle.phase]),
    }
}

fn body(body: BodyRecord) -> v1::Body {
    v1::Body {
        kind: match body.kind {
            BodyKind::Rope => v1::BodyKind::Rope,
            BodyKind::Cloth => v1::BodyKind::Cloth,
            BodyKind::Balloon => v1::BodyKind::Balloon,
            _ => v1::BodyKind::Jelly,
        },
        balls: body.balls.iter().map(|ball| ball.0).collect(),
        skin: body.skin.iter().map(|face| face.map(|ball| ball.0)).collect(),
        cells: body.cells.iter().map(|cell| (cell.balls.map(|ball| ball.0), cell.rest_volume)).collect(),
        gas: body.gas,
        neighbor_distance: body.neighbor_distance,
        color: body.color,
    }
}

fn obstacle((obstacle, placement): (Obstacle<AnyDim>, Placement)) -> v1::Obstacle {
    v1::Obstacle {
        shape: match obstacle.shape {
            Shape::Container { min, max } => v1::Shape::Container(min, max),
            Shape::Bowl { center, radius } => v1::Shape::Bowl(center, radius),
            Shape::Plane { point, normal } => v1::Shape::Plane(point, normal),
            Shape::Segment { from, to, radius } => v1::Shape::Segment(from, to, radius),
            Shape::Polyline { points, radius } => v1::Shape::Polyline(points, radius),
            Shape::Polygon { points } => v1::Shape::Polygon(points),
            Shape::Block { min, max } => v1::Shape::Block(min, max),
            Shape::Peg { center, radius } => v1::Shape::Peg(center, radius),
            Shape::Mesh { vertices, triangles } => v1::Shape::Mesh(vertices, triangles),
            _ => unreachable!("the engine has no other shape"),
        },
        velocity: obstacle.velocity,
        angular_velocity: obstacle.angular_velocity,
        pivot: obstacle.pivot,
        shake: obstacle.shake.map(|shake| (shake.amplitude, shake.frequency)),
        surface: surface(obstacle.material, obstacle.groups, obstacle.color),
        offset: placement.offset,
        rotation: placement.rotation,
        since: placement.since,
        shaking_since: placement.shaking_since,
    }
}

fn emitter((emitter, progress): (Emitter<AnyDim>, EmitterProgress)) -> v1::Emitter {
    let Emitter { position, radius, rate, velocity, spread, count, seed, material, groups, color, .. } = emitter;
    let (surface, EmitterProgress { due, attempts, emitted }) = (surface(material, groups, color), progress);
    v1::Emitter { position, radius, rate, velocity, spread, count, seed, surface, due, attempts, emitted }
}
