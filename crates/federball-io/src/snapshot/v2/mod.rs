//! The physical section in format version 2: tables whose columns are tagged and optional.
//!
//! A new field is one line here, and a material's new key is none. A file without the field gets its value from the
//! `blank`, so that value must behave as the release before did. A tag and its type are for ever: a field that changes
//! its type or its meaning takes a new tag.

mod table;
mod value;

use federball::internals::{BallRecord, BodyRecord, EmitterProgress, Hinged, Placement, Tied};
use federball::{
    AnyDim, Attractor, Ball, BallId, BodyKind, Emitter, Joint, Material, Motor, Obstacle, Settings, Shape, Sink, Spring,
};
use federball::{Cue, Fluid, MaterialId, MaterialPair, ObstacleId, Periodic, Tether};
use federball_draw::View;
use table::{Field, Record, record};
use value::Value;

use super::{Contents, damaged};
use crate::Result;
use crate::grammar::MATERIAL_KEYS;

const ORIGIN: [f32; 3] = [0.0; 3];

pub(super) fn write(contents: &Contents, out: &mut Vec<u8>) {
    contents.write(out);
}

pub(super) fn read(mut bytes: &[u8]) -> Result<Contents> {
    let contents = Contents::read(&mut bytes)?;
    if bytes.is_empty() { Ok(contents) } else { Err(damaged("bytes follow its last table")) }
}

record! {
    Contents, blank: Contents::empty(),
    "title" => title,
    "description" => description,
    "seconds" => seconds,
    "view" => view,
    "dimensions" => state.dimensions,
    "time" => state.time,
    "frame" => state.frame,
    "gravity" => state.gravity,
    "air_drag" => state.air_drag,
    "air_density" => state.air_density,
    "wind" => state.wind,
    "periodic" => state.periodic,
    "settings" => state.settings,
    "material_pairs" => state.material_pairs,
    "tethers" => state.tethers,
    "hinges" => state.hinges,
    "fluids" => state.fluids,
    "materials" => state.materials,
    "balls" => state.balls,
    "springs" => state.springs,
    "bodies" => state.bodies,
    "obstacles" => state.obstacles,
    "attractors" => state.attractors,
    "emitters" => state.emitters,
    "sinks" => state.sinks,
    "forces" => state.forces,
    "torques" => state.torques,
    "grab" => state.grab,
    "later_grabs" => state.later_grabs,
    "touches" => state.touches,
}

record! {
    View, blank: View::default(),
    "color_by" => color_by,
    "color_max" => color_max,
    "theme" => theme,
    "springs" => springs,
    "forces" => forces,
    "bounds" => bounds,
    "y_down" => y_down,
    "yaw" => yaw,
    "pitch" => pitch,
}

record! {
    Settings, blank: Settings::default(),
    "method" => method,
    "overlap" => overlap,
    "substeps" => substeps,
    "max_substeps" => max_substeps,
    "sleep" => sleep,
    "impact_events" => impact_events,
    "touch_events" => touch_events,
}

impl Record for Material {
    fn blank() -> Self {
        Self::default()
    }

    fn fields() -> Vec<Field<Self>> {
        let fields = MATERIAL_KEYS.iter().map(|key| Field::<Self> {
            tag: key.name(),
            write: Box::new(|material, out| key.get(*material).write(out)),
            read: Box::new(|material, input| Value::read(input).map(|value| key.set(material, value))),
        });
        fields.collect()
    }
}

record! {
    BallRecord, blank: BallRecord { ball: Ball::new(ORIGIN, 0.0), body: None, rest: ORIGIN },
    "position" => ball.position,
    "velocity" => ball.velocity,
    "angular_velocity" => ball.angular_velocity,
    "radius" => ball.radius,
    "mass" => ball.mass,
    "rotation" => ball.rotation,
    "pinned" => ball.pinned,
    "gravity_scale" => ball.gravity_scale,
    "drag" => ball.drag,
    "user_data" => ball.user_data,
    "material" => ball.material,
    "groups" => ball.groups,
    "color" => ball.color,
    "body" => body,
    "rest" => rest,
}

record! {
    (Spring, f32), blank: (Spring::new([BallId(0); 2], 0.0), 0.0),
    "balls" => 0.balls,
    "stiffness" => 0.stiffness,
    "length" => 0.length,
    "law" => 0.law,
    "damping" => 0.damping,
    "drag" => 0.drag,
    "stabilization" => 0.stabilization,
    "pull_only" => 0.pull_only,
    "break_strain" => 0.break_strain,
    "break_force" => 0.break_force,
    "yield_strain" => 0.yield_strain,
    "muscle" => 0.muscle,
    "original_length" => 1,
}

record! {
    BodyRecord,
    blank: BodyRecord {
        kind: BodyKind::Jelly,
        rigid: false,
        balls: Vec::new(),
        skin: Vec::new(),
        cells: Vec::new(),
        gas: 0.0,
        bending_stiffness: 0.0,
        neighbor_distance: 0.0,
        color: None,
    },
    "kind" => kind,
    "rigid" => rigid,
    "balls" => balls,
    "skin" => skin,
    "cells" => cells,
    "gas" => gas,
    "bending_stiffness" => bending_stiffness,
    "neighbor_distance" => neighbor_distance,
    "color" => color,
}

record! {
    (Obstacle<AnyDim>, Placement),
    blank: (
        Obstacle::new(Shape::Peg { center: ORIGIN, radius: 0.0 }),
        Placement { offset: ORIGIN, rotation: [0.0, 0.0, 0.0, 1.0], since: 0.0, shaking_since: 0.0 },
    ),
    "shape" => 0.shape,
    "velocity" => 0.velocity,
    "angular_velocity" => 0.angular_velocity,
    "pivot" => 0.pivot,
    "shake" => 0.shake,
    "surface_velocity" => 0.surface_velocity,
    "mass" => 0.mass,
    "hinge" => 0.hinge,
    "slider" => 0.slider,
    "schedule" => 0.schedule,
    "kick" => 0.kick,
    "sensor" => 0.sensor,
    "material" => 0.material,
    "groups" => 0.groups,
    "color" => 0.color,
    "offset" => 1.offset,
    "rotation" => 1.rotation,
    "since" => 1.since,
    "shaking_since" => 1.shaking_since,
}

record! {
    Joint<AnyDim>, blank: Joint::new(),
    "axis" => axis,
    "force" => force,
    "stiffness" => stiffness,
    "damping" => damping,
    "limits" => limits,
    "motor" => motor,
    "position" => position,
}

record! {
    Cue<AnyDim>, blank: Cue::new(0.0),
    "time" => time,
    "velocity" => velocity,
    "angular_velocity" => angular_velocity,
    "surface_velocity" => surface_velocity,
    "shake" => shake,
    "motor" => motor,
}

record! {
    Hinged,
    blank: Hinged {
        balls: [BallId(0); 2],
        joint: Joint::new(),
        frames: [[0.0, 0.0, 0.0, 1.0]; 2],
        arms: [ORIGIN; 2],
        load: [ORIGIN; 2],
    },
    "balls" => balls,
    "joint" => joint,
    "frames" => frames,
    "arms" => arms,
    "load" => load,
}

record! {
    Periodic<AnyDim>, blank: Periodic::new(ORIGIN, ORIGIN),
    "min" => min,
    "max" => max,
    "axes" => axes,
    "shear_rate" => shear_rate,
    "shear_offset" => shear_offset,
}

record! {
    Motor, blank: Motor::new(0.0),
    "speed" => speed,
    "max_force" => max_force,
}

record! {
    MaterialPair, blank: MaterialPair::new([MaterialId::DEFAULT; 2]),
    "materials" => materials,
    "restitution" => restitution,
    "friction" => friction,
    "rolling_friction" => rolling_friction,
}

record! {
    Tied, blank: Tied { tether: Tether::new(BallId(0), ObstacleId(0), ORIGIN, 0.0), force: ORIGIN },
    "ball" => tether.ball,
    "obstacle" => tether.obstacle,
    "point" => tether.point,
    "stiffness" => tether.stiffness,
    "length" => tether.length,
    "law" => tether.law,
    "damping" => tether.damping,
    "drag" => tether.drag,
    "pull_only" => tether.pull_only,
    "force" => force,
}

record! {
    Fluid<AnyDim>, blank: Fluid::new(ORIGIN, ORIGIN, 0.0),
    "min" => min,
    "max" => max,
    "density" => density,
    "drag" => drag,
    "color" => color,
}

record! {
    Attractor<AnyDim>, blank: Attractor::new(ORIGIN, 0.0, 0.0),
    "position" => position,
    "strength" => strength,
    "radius" => radius,
}

record! {
    (Emitter<AnyDim>, EmitterProgress), blank: (Emitter::new(ORIGIN, 0.0, 0.0), EmitterProgress::default()),
    "position" => 0.position,
    "radius" => 0.radius,
    "rate" => 0.rate,
    "velocity" => 0.velocity,
    "spread" => 0.spread,
    "count" => 0.count,
    "seed" => 0.seed,
    "clump" => 0.clump,
    "rotation" => 0.rotation,
    "material" => 0.material,
    "groups" => 0.groups,
    "color" => 0.color,
    "due" => 1.due,
    "attempts" => 1.attempts,
    "emitted" => 1.emitted,
}

record! {
    (Sink<AnyDim>, u64, f64), blank: (Sink::new(ORIGIN, ORIGIN), 0, 0.0),
    "min" => 0.min,
    "max" => 0.max,
    "balls" => 1,
    "mass" => 2,
}
