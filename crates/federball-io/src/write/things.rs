//! One thing of a world as the keys that would add it.

use federball::{AnyDim, AnyWorld, Attractor, Ball, Color, Emitter, Groups, Law, MaterialId, Obstacle, Shake, Shape};
use federball::{BodyKind, ClumpShape, Cue, Fluid, Hinge, Joint, Motor, Sink, Spring, Tether};

use crate::geometry::Vector;
use crate::tree::{Table, Value};

pub(super) fn vector(vector: Vector, dimensions: usize) -> Value {
    Value::array(vector.into_iter().take(dimensions))
}

pub(super) fn points(points: &[Vector], dimensions: usize) -> Value {
    Value::array(points.iter().map(|&point| vector(point, dimensions)))
}

pub(super) fn color(color: Option<Color>) -> Value {
    color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")).into()
}

/// An angular velocity or a rotation: about z in 2D.
fn spin(spin: Vector, dimensions: usize) -> Value {
    if dimensions == 2 { spin[2].into() } else { vector(spin, dimensions) }
}

impl Table {
    fn with_velocity(self, velocity: Vector, dimensions: usize) -> Self {
        self.with_default("velocity", vector(velocity, dimensions), vector([0.0; 3], dimensions))
    }

    pub(super) fn with_spin(self, key: &'static str, value: Vector, dimensions: usize) -> Self {
        self.with_default(key, spin(value, dimensions), spin([0.0; 3], dimensions))
    }

    fn with_conveying(self, velocity: Vector, dimensions: usize) -> Self {
        self.with_default("surface_velocity", vector(velocity, dimensions), vector([0.0; 3], dimensions))
    }

    fn with_joint(self, joint: &Joint<AnyDim>, dimensions: usize) -> Self {
        self.with("axis", joint.axis.map(|axis| vector(axis, dimensions)))
            .with_default("force", joint.force, 0.0)
            .with_default("stiffness", joint.stiffness, 0.0)
            .with_default("damping", joint.damping, 0.0)
            .with("limits", joint.limits.map(Value::list))
            .with("motor", joint.motor.map(motor))
            .with_default("position", joint.position, 0.0)
    }

    fn with_surface(self, world: &AnyWorld, material: MaterialId, groups: Groups, own_color: Option<Color>) -> Self {
        let name = |id: MaterialId| world.materials().nth(id.0 as usize).map(|(_, name, _)| name);
        let numbers = |bits: u32| Value::list((0..u32::BITS).filter(|group| bits >> group & 1 == 1));
        let usual = Groups::default();
        self.with_default("material", name(material), name(MaterialId::DEFAULT))
            .with("color", color(own_color))
            .with_default("member_of", numbers(groups.member_of), numbers(usual.member_of))
            .with_default("collides_with", numbers(groups.collides_with), numbers(usual.collides_with))
    }
}

/// The keys of a `[[ball]]`.
pub fn ball(world: &AnyWorld, ball: &Ball<AnyDim>) -> Table {
    let dimensions = world.dimensions();
    Table::default()
        .with("position", vector(ball.position, dimensions))
        .with("radius", ball.radius)
        .with("mass", ball.mass)
        .with_velocity(ball.velocity, dimensions)
        .with_spin("angular_velocity", ball.angular_velocity, dimensions)
        .with("rotation", ball.rotation.map(|rotation| spin(rotation, dimensions)))
        .with_default("pinned", ball.pinned, false)
        .with_default("gravity_scale", ball.gravity_scale, 1.0)
        .with_default("drag", ball.drag, 0.0)
        .with_default("user_data", ball.user_data, 0)
        .with_surface(world, ball.material, ball.groups, ball.color)
}

/// The `kind` of a `[[body]]`.
pub fn body_kind(kind: BodyKind) -> &'static str {
    match kind {
        BodyKind::Rope => "rope",
        BodyKind::Cloth => "cloth",
        BodyKind::Balloon => "balloon",
        BodyKind::Clump => "clump",
        _ => "jelly",
    }
}

/// The keys of a `[[spring]]`.
pub fn spring(spring: &Spring) -> Table {
    let muscle = spring.muscle.map(|muscle| {
        Table::default()
            .with("amplitude", muscle.amplitude)
            .with("frequency", muscle.frequency)
            .with("phase", muscle.phase)
    });
    Table::default()
        .with("balls", Value::list(spring.balls.map(|ball| ball.0)))
        .with("stiffness", spring.stiffness)
        .with("length", spring.length)
        .with_default("law", if spring.law == Law::Quadratic { "quadratic" } else { "hooke" }, "hooke")
        .with_default("damping", spring.damping, 0.0)
        .with_default("drag", spring.drag, 0.0)
        .with_default("stabilization", spring.stabilization, 0.0)
        .with_default("pull_only", spring.pull_only, false)
        .with("break_strain", spring.break_strain)
        .with("break_force", spring.break_force)
        .with("yield_strain", spring.yield_strain)
        .with("muscle", muscle)
}

/// The name of an obstacle's table, such as `peg`, and its keys. How far it has turned is no part of them.
pub fn obstacle(world: &AnyWorld, obstacle: &Obstacle<AnyDim>) -> (&'static str, Table) {
    obstacle_with_shake(world, obstacle, obstacle.shake.map(|it| shake(&it, world.dimensions())))
}

pub(super) fn shake(shake: &Shake<AnyDim>, dimensions: usize) -> Table {
    Table::default().with("amplitude", vector(shake.amplitude, dimensions)).with("frequency", shake.frequency)
}

pub(super) fn obstacle_with_shake(
    world: &AnyWorld,
    obstacle: &Obstacle<AnyDim>,
    shake: Option<Table>,
) -> (&'static str, Table) {
    let dimensions = world.dimensions();
    let (kind, keys) = shape(&obstacle.shape, dimensions);
    let keys = keys
        .with_velocity(obstacle.velocity, dimensions)
        .with_spin("angular_velocity", obstacle.angular_velocity, dimensions)
        .with("pivot", obstacle.pivot.map(|pivot| vector(pivot, dimensions)))
        .with("shake", shake)
        .with_conveying(obstacle.surface_velocity, dimensions)
        .with("mass", obstacle.mass)
        .with("hinge", obstacle.hinge.map(|hinge| Table::default().with_joint(&hinge, dimensions)))
        .with("slider", obstacle.slider.map(|slider| Table::default().with_joint(&slider, dimensions)))
        .with_default(
            "schedule",
            Value::list(obstacle.schedule.iter().map(|it| cue(it, dimensions))),
            Value::List(Vec::new()),
        )
        .with_default("kick", obstacle.kick, 0.0)
        .with_default("sensor", obstacle.sensor, false)
        .with_surface(world, obstacle.material, obstacle.groups, obstacle.color);
    (kind, keys)
}

fn motor(motor: Motor) -> Table {
    Table::default().with("speed", motor.speed).with("max_force", motor.max_force)
}

fn cue(cue: &Cue<AnyDim>, dimensions: usize) -> Table {
    Table::default()
        .with("time", cue.time)
        .with_velocity(cue.velocity, dimensions)
        .with_spin("angular_velocity", cue.angular_velocity, dimensions)
        .with_conveying(cue.surface_velocity, dimensions)
        .with("shake", cue.shake.map(|it| shake(&it, dimensions)))
        .with("motor", cue.motor.map(motor))
}

/// The keys of a `[[hinge]]`.
pub fn hinge(world: &AnyWorld, hinge: &Hinge<AnyDim>) -> Table {
    Table::default()
        .with("balls", Value::list(hinge.balls.map(|ball| ball.0)))
        .with("point", hinge.point.map(|point| vector(point, world.dimensions())))
        .with_joint(&hinge.joint, world.dimensions())
}

fn clump_shape(clump: &ClumpShape<AnyDim>, dimensions: usize) -> Table {
    let (centers, radii): (Vec<_>, Vec<_>) = clump.balls().iter().copied().unzip();
    Table::default().with("centers", points(&centers, dimensions)).with("radii", Value::list(radii))
}

fn shape(shape: &Shape<AnyDim>, dimensions: usize) -> (&'static str, Table) {
    let keys = Table::default();
    let one = |point: &Vector| vector(*point, dimensions);
    let many = |corners: &[Vector]| points(corners, dimensions);
    match shape {
        Shape::Container { min, max } => ("container", keys.with("min", one(min)).with("max", one(max))),
        Shape::Block { min, max } => ("block", keys.with("min", one(min)).with("max", one(max))),
        Shape::Bowl { center, radius } => ("bowl", keys.with("center", one(center)).with("radius", *radius)),
        Shape::Peg { center, radius } => ("peg", keys.with("center", one(center)).with("radius", *radius)),
        Shape::Plane { point, normal } => ("plane", keys.with("point", one(point)).with("normal", one(normal))),
        Shape::Segment { from, to, radius } => {
            ("segment", keys.with("from", one(from)).with("to", one(to)).with_default("radius", *radius, 0.0))
        }
        Shape::Polyline { points, radius } => {
            ("polyline", keys.with("points", many(points)).with_default("radius", *radius, 0.0))
        }
        Shape::Polygon { points } => ("polygon", keys.with("points", many(points))),
        Shape::Mesh { vertices, triangles } => {
            let triangles = Value::array(triangles.iter().map(|&corners| Value::array(corners)));
            ("mesh", keys.with("vertices", many(vertices)).with("triangles", triangles))
        }
        _ => unreachable!("the engine has no other shape"),
    }
}

/// The keys of an `[[emitter]]`. How far it has come is no part of them.
pub fn emitter(world: &AnyWorld, emitter: &Emitter<AnyDim>) -> Table {
    Table::default()
        .with("position", vector(emitter.position, world.dimensions()))
        .with("radius", Value::list(emitter.radius))
        .with("rate", emitter.rate)
        .with_velocity(emitter.velocity, world.dimensions())
        .with_default("spread", emitter.spread, 0.0)
        .with("count", emitter.count)
        .with_default("seed", emitter.seed, 0)
        .with("clump", emitter.clump.map(|clump| clump_shape(&clump, world.dimensions())))
        .with("rotation", emitter.rotation.map(|rotation| spin(rotation, world.dimensions())))
        .with_surface(world, emitter.material, emitter.groups, emitter.color)
}

/// The keys of an `[[attractor]]`.
pub fn attractor(world: &AnyWorld, attractor: &Attractor<AnyDim>) -> Table {
    Table::default()
        .with("position", vector(attractor.position, world.dimensions()))
        .with("strength", attractor.strength)
        .with("radius", attractor.radius)
}

/// The keys of a `[[sink]]`.
pub fn sink(world: &AnyWorld, sink: &Sink<AnyDim>) -> Table {
    let dimensions = world.dimensions();
    Table::default().with("min", vector(sink.min, dimensions)).with("max", vector(sink.max, dimensions))
}

/// The keys of a `[[fluid]]`.
pub fn fluid(world: &AnyWorld, fluid: &Fluid<AnyDim>) -> Table {
    Table::default()
        .with("min", vector(fluid.min, world.dimensions()))
        .with("max", vector(fluid.max, world.dimensions()))
        .with("density", fluid.density)
        .with_default("drag", fluid.drag, 0.0)
        .with("color", color(fluid.color))
}

/// The keys of a `[[spring]]` to an obstacle.
pub fn tether(world: &AnyWorld, tether: &Tether<AnyDim>) -> Table {
    Table::default()
        .with("balls", Value::list([tether.ball.0]))
        .with("obstacle", tether.obstacle.0)
        .with("point", vector(tether.point, world.dimensions()))
        .with("stiffness", tether.stiffness)
        .with("length", tether.length)
        .with_default("law", if tether.law == Law::Quadratic { "quadratic" } else { "hooke" }, "hooke")
        .with_default("damping", tether.damping, 0.0)
        .with_default("drag", tether.drag, 0.0)
        .with_default("pull_only", tether.pull_only, false)
}
