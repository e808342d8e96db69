//! A scene in Federball.

use std::f32::consts::TAU;

use anyhow::Result;
use bench_protocol::{self as protocol, Body, BodyKind, Fixture, Scene, Vector};
use federball::{
    AnyDim, AnyWorld, Ball, BallId, Cloth, Jelly, Material, MaterialId, Obstacle, Pin, Region, Rope, Settings, Shape,
    Sink, Spring,
};

/// The flat sides of a drum or a cone, for which Federball has no shape of their own.
const FACETS: u32 = 64;

/// At the default settings but for sleep. The container reaches down to `floor`.
pub fn world(scene: &Scene, floor: f32) -> Result<AnyWorld> {
    let mut world = AnyWorld::with_dimensions(scene.dimensions)?;
    world.set_settings(Settings::default().sleep(scene.sleep))?;
    world.set_gravity([0.0, -scene.gravity, 0.0])?;
    world.set_air_drag(scene.air_drag)?;
    world.set_material(MaterialId::DEFAULT, material(scene))?;
    if let Some(max) = scene.container {
        world.add_obstacle(Shape::Container { min: [0.0, floor, 0.0], max })?;
    }
    if let Some(fixture) = scene.fixture {
        add_fixture(&mut world, scene, fixture)?;
    }
    scene.balls.iter().try_for_each(|ball| add_ball(&mut world, scene, ball))?;
    if let Some(lattice) = &scene.lattice {
        for ends in &lattice.springs {
            world.add_spring(Spring::new(ends.map(BallId), lattice.stiffness))?;
        }
    }
    scene.bodies.iter().try_for_each(|body| add_body(&mut world, body))?;
    Ok(world)
}

fn material(scene: &Scene) -> Material {
    Material::default().restitution(scene.restitution).friction(scene.friction)
}

pub fn add_ball(world: &mut AnyWorld, scene: &Scene, given: &protocol::Ball) -> Result<()> {
    let mut ball = Ball::new(given.position, given.radius).velocity(given.velocity).pinned(given.pinned);
    ball.mass = scene.lattice.as_ref().map(|lattice| lattice.mass);
    if let Some(density) = given.density {
        let name = format!("of density {density}");
        ball.material = match world.material_named(&name) {
            Some(known) => known,
            None => world.add_material(&name, material(scene).density(density))?,
        };
    }
    world.add_ball(ball)?;
    Ok(())
}

fn add_fixture(world: &mut AnyWorld, scene: &Scene, fixture: Fixture) -> Result<()> {
    match fixture {
        Fixture::Drum { radius, length, angular_velocity } => {
            let wall = tube(|sine, cosine| [0.0, length].map(|z| [radius * cosine, radius * sine, z]));
            world.add_obstacle(Obstacle::new(wall).angular_velocity([0.0, 0.0, angular_velocity]).pivot([0.0; 3]))?;
            let slick = world.add_material("slick", material(scene).friction(0.0))?;
            for (z, inwards) in [(0.0, 1.0), (length, -1.0)] {
                let end = Shape::Plane { point: [0.0, 0.0, z], normal: [0.0, 0.0, inwards] };
                world.add_obstacle(Obstacle::new(end).material(slick))?;
            }
        }
        Fixture::Hopper { height, top_radius, outlet_radius } => {
            let rims = [(outlet_radius, 0.0), (top_radius, height)];
            world.add_obstacle(tube(|sine, cosine| rims.map(|(radius, y)| [radius * cosine, y, radius * sine])))?;
            world.add_sink(Sink::new([-height; 3], [height, -outlet_radius, height]))?;
        }
        Fixture::Peg { center, radius } => _ = world.add_obstacle(Shape::Peg { center, radius })?,
    }
    Ok(())
}

/// The wall between two rims, whose points `rims` gives from the sine and the cosine of their angle.
fn tube(rims: impl Fn(f32, f32) -> [Vector; 2]) -> Shape<AnyDim> {
    let angles = (0..FACETS).map(|facet| TAU * facet as f32 / FACETS as f32);
    let triangles = (0..2 * FACETS).map(|first| [0, 1, 2].map(|corner| (first + corner) % (2 * FACETS)));
    Shape::Mesh {
        vertices: angles.flat_map(|angle| rims(angle.sin(), angle.cos())).collect(),
        triangles: triangles.collect(),
    }
}

fn add_body(world: &mut AnyWorld, body: &Body) -> Result<()> {
    let (&Body { spacing, mass, stiffness, columns, .. }, points) = (body, &body.points);
    let [first, last] = body.ends();
    match body.kind {
        BodyKind::Jelly | BodyKind::Seesaw => {
            let pin =
                if body.kind == BodyKind::Seesaw { Pin::Points(vec![points[points.len() / 2]]) } else { Pin::None };
            let block = Jelly::new(Region::Block { min: first, max: last }).pin(pin);
            world.add_jelly(block.spacing(spacing).mass(mass).stiffness(stiffness))
        }
        BodyKind::Rope => {
            let rope = Rope::new(first, last).length(spacing * (columns - 1) as f32).pin(Pin::Ends);
            world.add_rope(rope.spacing(spacing).mass(mass).stiffness(stiffness))
        }
        BodyKind::Cloth => {
            let side = |end: usize| std::array::from_fn(|axis| points[end][axis] - first[axis]);
            let sheet = Cloth::new(first, side(columns - 1), side(points.len() - columns));
            let sheet = sheet.shear(Body::SHEAR).bending(Body::BENDING);
            world.add_cloth(sheet.spacing(spacing).mass(mass).stiffness(stiffness))
        }
    }?;
    Ok(())
}
