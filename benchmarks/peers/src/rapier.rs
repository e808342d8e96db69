//! A scene in Rapier. Its 2D and 3D crates share their names and no types, hence the macro.

macro_rules! engine {
    () => {
        use bench_protocol::{self as protocol, FRAME, Lattice, Outcome, Scene, Timing, Tuning};

        pub fn run(scene: &Scene, tuning: &Tuning) -> Outcome {
            let mut world = PhysicsWorld::new();
            world.gravity = vector([0.0, -scene.gravity, 0.0]);
            tune(&mut world.integration_parameters, tuning);
            match &scene.lattice {
                Some(lattice) if tuning.joints == Some(true) => run_joints(world, scene, lattice),
                Some(lattice) => run_lattice(world, scene, lattice),
                None => run_balls(world, scene),
            }
        }

        fn vector(components: protocol::Vector) -> Vector {
            Vector::from_slice(&components)
        }

        fn read(vector: Vector) -> protocol::Vector {
            std::array::from_fn(|axis| vector.to_array().get(axis).copied().unwrap_or(0.0))
        }

        fn tune(solver: &mut IntegrationParameters, tuning: &Tuning) {
            solver.dt = FRAME;
            solver.length_unit = tuning.length_unit.unwrap_or(solver.length_unit);
            for (setting, count) in [
                (&mut solver.num_solver_iterations, tuning.substeps),
                (&mut solver.num_internal_pgs_iterations, tuning.passes),
                (&mut solver.num_internal_stabilization_iterations, tuning.relaxations),
                (&mut solver.max_ccd_substeps, tuning.continuous.map(u32::from)),
            ] {
                *setting = count.map_or(*setting, |count| count as usize);
            }
            for (softness, factor) in [(&mut solver.contact_softness, 1.0), (&mut solver.static_contact_softness, 2.0)]
            {
                let frequency = tuning.contact_hertz.map(|hertz| factor * hertz);
                softness.natural_frequency = frequency.unwrap_or(softness.natural_frequency);
                softness.damping_ratio = tuning.damping_ratio.unwrap_or(softness.damping_ratio);
            }
            if let Some(distance) = tuning.recycling {
                solver.contact_recycling = distance > 0.0;
                solver.normalized_contact_recycle_distance = distance / solver.length_unit;
            }
        }

        fn run_balls(mut world: PhysicsWorld, scene: &Scene) -> Outcome {
            let solid = |shape: ColliderBuilder| shape.friction(scene.friction).restitution(scene.restitution);
            for (center, half_extents) in scene.walls() {
                let block = ColliderBuilder::new(SharedShape::new(Cuboid::new(vector(half_extents))));
                world.insert_collider(solid(block).translation(vector(center)), None);
            }
            let mut handles = Vec::new();
            for ball in &scene.balls {
                let shape = solid(ColliderBuilder::ball(ball.radius)).density(ball.density.unwrap_or(1.0));
                handles.push(world.insert(body(ball), shape).0);
            }
            run_bodies(world, scene, &handles)
        }

        fn body(ball: &protocol::Ball) -> RigidBodyBuilder {
            let body = if ball.pinned { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
            body.translation(vector(ball.position)).linvel(vector(ball.velocity)).can_sleep(false)
        }

        fn run_joints(mut world: PhysicsWorld, scene: &Scene, lattice: &Lattice) -> Outcome {
            let point = |ball| body(ball).additional_mass(lattice.mass).linear_damping(lattice.air_drag);
            let handles: Vec<_> = scene.balls.iter().map(|ball| world.insert_body(point(ball))).collect();
            for ends in &lattice.springs {
                let [a, b] = ends.map(|end| end as usize);
                let length = vector(scene.balls[a].position).distance(vector(scene.balls[b].position));
                let spring = SpringJointBuilder::new(length, lattice.stiffness, 0.0);
                world.insert_impulse_joint(handles[a], handles[b], spring);
            }
            run_bodies(world, scene, &handles)
        }

        fn run_bodies(mut world: PhysicsWorld, scene: &Scene, handles: &[RigidBodyHandle]) -> Outcome {
            let timing = Timing::of(scene.frames, || world.step());
            let balls = handles.iter().zip(&scene.balls).map(|(&handle, ball)| {
                let body = &world.bodies[handle];
                let (position, velocity) = (read(body.translation()), read(body.linvel()));
                protocol::Ball { position, velocity, spin: spin(body), ..*ball }
            });
            Outcome { timing, balls: balls.collect() }
        }

        /// As a soft body: Rapier's spring joints are slower.
        fn run_lattice(mut world: PhysicsWorld, scene: &Scene, lattice: &Lattice) -> Outcome {
            let hertz = (2.0 * lattice.stiffness / lattice.mass).sqrt() / std::f32::consts::TAU;
            let pinned = (0..).zip(&scene.balls).filter(|(_, ball)| ball.pinned).map(|(index, _)| index);
            let body = SoftBodyBuilder::new(scene.balls.iter().map(|ball| vector(ball.position)).collect())
                .particle_mass(lattice.mass)
                .pinned_particles(pinned)
                .edges(lattice.springs.clone())
                .softness(SpringCoefficients::new(hertz, 0.0))
                .linear_damping(lattice.air_drag)
                .no_surface_collider()
                .can_sleep(false);
            let handle = world.insert_soft_body(body);
            for (index, ball) in scene.balls.iter().enumerate().filter(|(_, ball)| ball.velocity != [0.0; 3]) {
                world.soft_bodies[handle].set_particle_velocity(index, vector(ball.velocity));
            }
            let timing = Timing::of(scene.frames, || world.step());
            let body = &world.soft_bodies[handle];
            let balls = scene.balls.iter().enumerate().map(|(index, ball)| protocol::Ball {
                position: read(body.particle_position(index)),
                velocity: read(body.particle_velocity(index)),
                ..*ball
            });
            Outcome { timing, balls: balls.collect() }
        }
    };
}

pub mod plane {
    use rapier2d::prelude::*;

    engine!();

    fn spin(body: &RigidBody) -> protocol::Vector {
        [0.0, 0.0, body.angvel()]
    }
}

pub mod space {
    use rapier3d::prelude::*;

    engine!();

    fn spin(body: &RigidBody) -> protocol::Vector {
        read(body.angvel())
    }
}
