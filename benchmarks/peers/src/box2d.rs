//! A scene in Box2D.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use bench_protocol::{Ball, FRAME, Lattice, Outcome, Scene, Simulation, State, Tuning, Vector};
use boxdd_sys::ffi::*;

const DEFAULT_SUBSTEPS: u32 = 4;

struct Box2D<'a> {
    world: b2WorldId,
    scene: &'a Scene,
    substeps: i32,
    /// Each with its radius.
    balls: Vec<(b2BodyId, f32)>,
}

pub fn run(scene: &Scene, tuning: &Tuning) -> Result<Outcome> {
    ensure!(scene.dimensions == 2 && scene.bodies.is_empty(), "Box2D has two dimensions and no soft bodies");
    // SAFETY: one thread; every definition starts from Box2D's default, and every id is of this live world.
    let world = unsafe { create_world(scene, tuning) };
    let substeps = tuning.substeps.unwrap_or(DEFAULT_SUBSTEPS) as i32;
    let mut box2d = Box2D { world, scene, substeps, balls: Vec::new() };
    scene.balls.iter().try_for_each(|ball| box2d.add(ball))?;
    if let Some(lattice) = &scene.lattice {
        // SAFETY: as above.
        unsafe { add_springs(world, &scene.balls, &box2d.balls, lattice) };
    }
    bench_protocol::play(scene, &mut box2d)
}

impl Simulation for Box2D<'_> {
    fn add(&mut self, ball: &Ball) -> Result<()> {
        // SAFETY: as in `run`.
        self.balls.push((unsafe { add_ball(self.world, self.scene, ball) }, ball.radius));
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        // SAFETY: as in `run`.
        unsafe { b2World_Step(self.world, FRAME, self.substeps) };
        Ok(())
    }

    fn state(&self) -> State {
        // SAFETY: as in `run`.
        let balls = self.balls.iter().map(|&(body, radius)| unsafe {
            Ball {
                position: read(b2Body_GetPosition(body)),
                velocity: read(b2Body_GetLinearVelocity(body)),
                spin: [0.0, 0.0, b2Body_GetAngularVelocity(body)],
                radius,
                ..Ball::default()
            }
        });
        State { balls: balls.collect(), bodies: Vec::new() }
    }
}

fn vector([x, y, _]: Vector) -> b2Vec2 {
    b2Vec2 { x, y }
}

fn read(b2Vec2 { x, y }: b2Vec2) -> Vector {
    [x, y, 0.0]
}

fn material(scene: &Scene) -> b2ShapeDef {
    // SAFETY: returns a plain struct.
    let mut shape = unsafe { b2DefaultShapeDef() };
    shape.material.friction = scene.friction;
    shape.material.restitution = scene.restitution;
    shape
}

unsafe fn create_world(scene: &Scene, tuning: &Tuning) -> b2WorldId {
    // SAFETY: as in `run`.
    unsafe {
        b2SetLengthUnitsPerMeter(tuning.length_unit.unwrap_or(1.0));
        let mut definition = b2DefaultWorldDef();
        definition.gravity = vector([0.0, -scene.gravity, 0.0]);
        definition.enableSleep = scene.sleep;
        definition.contactHertz = tuning.contact_hertz.unwrap_or(definition.contactHertz);
        definition.contactDampingRatio = tuning.damping_ratio.unwrap_or(definition.contactDampingRatio);
        definition.enableContinuous = tuning.continuous.unwrap_or(definition.enableContinuous);
        let world = b2CreateWorld(&definition);
        if let Some(distance) = tuning.recycling {
            b2World_SetContactRecycleDistance(world, distance);
        }
        let ground = b2CreateBody(world, &b2DefaultBodyDef());
        for (center, [half_width, half_height, _]) in scene.walls() {
            let wall = b2MakeOffsetBox(half_width, half_height, vector(center), b2Rot { c: 1.0, s: 0.0 });
            b2CreatePolygonShape(ground, &material(scene), &wall);
        }
        world
    }
}

unsafe fn add_ball(world: b2WorldId, scene: &Scene, ball: &Ball) -> b2BodyId {
    // SAFETY: as in `run`.
    unsafe {
        let mut definition = b2DefaultBodyDef();
        definition.type_ = if ball.pinned { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody };
        definition.position = vector(ball.position);
        definition.linearVelocity = vector(ball.velocity);
        definition.linearDamping = scene.air_drag;
        definition.allowFastRotation = true;
        let body = b2CreateBody(world, &definition);
        let center = vector([0.0; 3]);
        match &scene.lattice {
            None => {
                let shape = b2ShapeDef { density: ball.density.unwrap_or(1.0), ..material(scene) };
                b2CreateCircleShape(body, &shape, &b2Circle { center, radius: ball.radius });
            }
            Some(_) if ball.pinned => {}
            Some(lattice) => {
                b2Body_SetMassData(body, b2MassData { mass: lattice.mass, center, rotationalInertia: 0.0 })
            }
        }
        body
    }
}

unsafe fn add_springs(world: b2WorldId, balls: &[Ball], bodies: &[(b2BodyId, f32)], lattice: &Lattice) {
    for ends in &lattice.springs {
        let [a, b] = ends.map(|end| end as usize);
        let free_ends = f32::from(u8::from(!balls[a].pinned) + u8::from(!balls[b].pinned));
        let ([ax, ay, _], [bx, by, _]) = (balls[a].position, balls[b].position);
        // SAFETY: as in `run`.
        unsafe {
            let mut joint = b2DefaultDistanceJointDef();
            (joint.base.bodyIdA, joint.base.bodyIdB) = (bodies[a].0, bodies[b].0);
            joint.length = (bx - ax).hypot(by - ay);
            joint.enableSpring = true;
            joint.hertz = (lattice.stiffness * free_ends / lattice.mass).sqrt() / TAU;
            joint.dampingRatio = 0.0;
            b2CreateDistanceJoint(world, &joint);
        }
    }
}
