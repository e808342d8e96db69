//! Things as dictionaries with the keys of a scene file.

use federball::{AnyDim, AnyWorld, AttractorId, BallId, Color, EmitterId, Groups, Law, MaterialId, Method};
use federball::{Obstacle, ObstacleId, Shape, SinkId, Spring, SpringId};
use pyo3::prelude::*;

use crate::convert::{Dict, Space, dict, plain};
use crate::error::Result;
use crate::things::unknown_kind;
use crate::world::World;

fn with_surface<'py>(
    keys: Dict<'py>,
    world: &AnyWorld,
    surface: (MaterialId, Groups, Option<Color>),
) -> Result<Dict<'py>> {
    let (material, groups, color) = surface;
    let list = |bits: u32| Vec::from_iter((0..u32::BITS).filter(|group| bits >> group & 1 == 1));
    keys.set_item("material", world.materials().find(|(id, ..)| *id == material).map(|(_, name, _)| name))?;
    keys.set_item("color", color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")))?;
    keys.set_item("member_of", list(groups.member_of))?;
    keys.set_item("collides_with", list(groups.collides_with))?;
    Ok(keys)
}

fn shape<'py>(space: Space<'py>, shape: &Shape<AnyDim>) -> Result<Dict<'py>> {
    let (py, one) = (space.py, |vector: &[f32; 3]| space.vector(*vector));
    Ok(match shape {
        Shape::Container { min, max } => dict!(py, shape: "container", min: one(min), max: one(max)),
        Shape::Block { min, max } => dict!(py, shape: "block", min: one(min), max: one(max)),
        Shape::Bowl { center, radius } => dict!(py, shape: "bowl", center: one(center), radius: plain(*radius)),
        Shape::Peg { center, radius } => dict!(py, shape: "peg", center: one(center), radius: plain(*radius)),
        Shape::Plane { point, normal } => dict!(py, shape: "plane", point: one(point), normal: one(normal)),
        Shape::Segment { from, to, radius } => {
            dict!(py, shape: "segment", from_: one(from), to: one(to), radius: plain(*radius))
        }
        Shape::Polyline { points, radius } => {
            dict!(py, shape: "polyline", points: space.vectors(points), radius: plain(*radius))
        }
        Shape::Polygon { points } => dict!(py, shape: "polygon", points: space.vectors(points)),
        Shape::Mesh { vertices, triangles } => {
            dict!(py, shape: "mesh", vertices: space.vectors(vertices), triangles: crate::convert::table(py, triangles, 3))
        }
        _ => return Err(unknown_kind("shape")),
    })
}

fn obstacle<'py>(space: Space<'py>, world: &AnyWorld, obstacle: &Obstacle<AnyDim>) -> Result<Dict<'py>> {
    let keys = shape(space, &obstacle.shape)?;
    let shake = obstacle.shake.map(|shake| {
        PyResult::Ok(dict!(space.py, amplitude: space.vector(shake.amplitude), frequency: plain(shake.frequency)))
    });
    keys.set_item("velocity", space.vector(obstacle.velocity))?;
    keys.set_item("angular_velocity", space.spin(obstacle.angular_velocity))?;
    keys.set_item("pivot", obstacle.pivot.map(|pivot| space.vector(pivot)))?;
    keys.set_item("shake", shake.transpose()?)?;
    with_surface(keys, world, (obstacle.material, obstacle.groups, obstacle.color))
}

fn spring<'py>(py: Python<'py>, spring: &Spring) -> Result<Dict<'py>> {
    let muscle = spring.muscle.map(|muscle| {
        let [amplitude, frequency, phase] = [muscle.amplitude, muscle.frequency, muscle.phase].map(plain);
        PyResult::Ok(dict!(py, amplitude: amplitude, frequency: frequency, phase: phase))
    });
    Ok(dict!(py,
        balls: spring.balls.map(|ball| ball.0),
        stiffness: plain(spring.stiffness),
        length: spring.length.map(plain),
        law: if spring.law == Law::Quadratic { "quadratic" } else { "hooke" },
        damping: plain(spring.damping),
        drag: plain(spring.drag),
        stabilization: plain(spring.stabilization),
        pull_only: spring.pull_only,
        break_strain: spring.break_strain.map(plain),
        yield_strain: spring.yield_strain.map(plain),
        muscle: muscle.transpose()?,
    ))
}

#[pymethods]
impl World {
    fn definition<'py>(&self, py: Python<'py>, kind: &str, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let space = Space::of(py, world);
        match kind {
            "ball" => {
                let ball = world.ball(BallId(id))?;
                let keys = dict!(py,
                    position: space.vector(ball.position),
                    radius: plain(ball.radius),
                    velocity: space.vector(ball.velocity),
                    angular_velocity: space.spin(ball.angular_velocity),
                    mass: ball.mass.map(plain),
                    pinned: ball.pinned,
                );
                with_surface(keys, world, (ball.material, ball.groups, ball.color))
            }
            "emitter" => {
                let emitter = world.emitter(EmitterId(id))?;
                let keys = dict!(py,
                    position: space.vector(emitter.position),
                    radius: emitter.radius.map(plain),
                    rate: plain(emitter.rate),
                    velocity: space.vector(emitter.velocity),
                    spread: plain(emitter.spread),
                    count: emitter.count,
                    seed: emitter.seed,
                );
                with_surface(keys, world, (emitter.material, emitter.groups, emitter.color))
            }
            "attractor" => {
                let attractor = world.attractor(AttractorId(id))?;
                let (strength, radius) = (plain(attractor.strength), plain(attractor.radius));
                Ok(dict!(py, position: space.vector(attractor.position), strength: strength, radius: radius))
            }
            "sink" => {
                let sink = world.sink(SinkId(id))?;
                Ok(dict!(py, min: space.vector(sink.min), max: space.vector(sink.max)))
            }
            "spring" => spring(py, &world.spring(SpringId(id))?),
            "obstacle" => obstacle(space, world, &world.obstacle(ObstacleId(id))?),
            _ => Err(unknown_kind(kind)),
        }
    }

    fn materials<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let all = pyo3::types::PyDict::new(py);
        for (_, name, material) in self.fetch(py)?.world()?.materials() {
            let keys = dict!(py,
                density: plain(material.density),
                restitution: plain(material.restitution),
                friction: plain(material.friction),
                rolling_friction: plain(material.rolling_friction),
            );
            all.set_item(name, keys)?;
        }
        Ok(all)
    }

    fn settings<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let settings = self.fetch(py)?.world()?.settings();
        Ok(dict!(py,
            method: if settings.method == Method::Textbook { "textbook" } else { "robust" },
            overlap: plain(settings.overlap),
            substeps: settings.substeps,
            max_substeps: settings.max_substeps,
            sleep: settings.sleep,
            impact_events: settings.impact_events,
        ))
    }

    fn view<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let scene = &self.lock(py).scene;
        let (view, space) = (scene.view, Space::of(py, &scene.world));
        Ok(dict!(py,
            color_by: view.color_by.name(),
            color_max: view.color_max.map(plain),
            theme: view.theme.name(),
            springs: view.springs,
            forces: view.forces,
            min: view.bounds.map(|bounds| space.vector(bounds.min)),
            max: view.bounds.map(|bounds| space.vector(bounds.max)),
            yaw: view.yaw.map(plain),
            pitch: view.pitch.map(plain),
        ))
    }
}
