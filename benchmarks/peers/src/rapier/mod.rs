//! A scene in Rapier. Its 2D and 3D crates share their names and no types, hence the macro.

/// Needs `spin` and `add_body` beside it.
macro_rules! engine {
    () => {
        use anyhow::Result;
        use bench_protocol::{
            self as protocol, Body, FRAME, Fixture, Lattice, Outcome, Scene, Simulation, State, Tuning,
        };

        /// Reads where the points of a body are.
        type Points = Box<dyn Fn(&PhysicsWorld) -> Vec<Vector>>;

        struct Rapier<'a> {
            world: PhysicsWorld,
            scene: &'a Scene,
            tuning: &'a Tuning,
            /// Each with its radius.
            balls: Vec<(RigidBodyHandle, f32)>,
            /// Takes the place of the balls.
            lattice: Option<SoftBodyHandle>,
            bodies: Vec<Points>,
        }

        pub fn run(scene: &Scene, tuning: &Tuning) -> Result<Outcome> {
            let mut world = PhysicsWorld::new();
            world.gravity = vector([0.0, -scene.gravity, 0.0]);
            tune(&mut world.integration_parameters, tuning);
            let mut rapier = Rapier { world, scene, tuning, balls: Vec::new(), lattice: None, bodies: Vec::new() };
            rapier.add_obstacles()?;
            match &scene.lattice {
                Some(lattice) if tuning.joints == Some(true) => rapier.add_joints(lattice),
                Some(lattice) => rapier.add_lattice(lattice),
                None => scene.balls.iter().try_for_each(|ball| rapier.add(ball))?,
            }
            rapier.bodies = scene.bodies.iter().map(|body| rapier.add_body(body)).collect::<Result<_>>()?;
            protocol::play(scene, &mut rapier)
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
            solver.warmstart_joints = tuning.warm_joints.unwrap_or(solver.warmstart_joints);
            let soft = &mut solver.soft_bodies;
            soft.max_extra_substeps = tuning.soft_substeps.map_or(soft.max_extra_substeps, |count| count as usize);
            soft.contact_stiffening = tuning.soft_stiffening.unwrap_or(soft.contact_stiffening);
            if let Some(is_on) = tuning.untangling {
                soft.recovery.inverted_cell_detection = is_on;
                soft.recovery.self_crossing_detection = is_on;
                soft.recovery.cross_body_detection = is_on;
                soft.recovery.overlap_constraints = is_on;
            }
        }

        /// The frequency of a spring between two equal masses.
        fn hertz(stiffness: f32, mass: f32) -> f32 {
            (2.0 * stiffness / mass).sqrt() / std::f32::consts::TAU
        }

        impl Rapier<'_> {
            fn solid(&self, shape: ColliderBuilder) -> ColliderBuilder {
                shape.friction(self.scene.friction).restitution(self.scene.restitution)
            }

            fn rigid(&self, ball: &protocol::Ball) -> RigidBodyBuilder {
                let body = if ball.pinned { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
                let body = body.linear_damping(self.scene.air_drag).can_sleep(self.scene.sleep);
                body.translation(vector(ball.position)).linvel(vector(ball.velocity))
            }

            fn soft(&self, points: impl Iterator<Item = protocol::Vector>) -> SoftBodyBuilder {
                let body = SoftBodyBuilder::new(points.map(vector).collect());
                let body = body.linear_damping(self.scene.air_drag).can_sleep(self.scene.sleep);
                match self.tuning.soft_passes {
                    Some(passes) => body.additional_pgs_iterations(passes as usize),
                    None => body,
                }
            }

            /// For the springs of a body that have this share of its stiffness and its damping.
            fn softness(&self, body: &Body, share: f32) -> SpringCoefficients<f32> {
                let hertz = hertz(share * body.stiffness, body.mass / body.points.len() as f32);
                SpringCoefficients::new(hertz.min(self.tuning.spring_hertz.unwrap_or(hertz)), share.sqrt())
            }

            /// A body's points and threads.
            fn net(&self, body: &Body) -> SoftBodyBuilder {
                self.soft(body.points.iter().copied())
                    .mass(body.mass)
                    .edges(body.threads().collect())
                    .softness(self.softness(body, 1.0))
                    .particle_radius(body.radius())
                    .surface_collider(self.solid(ColliderBuilder::ball(body.radius())))
            }

            fn add_net(&mut self, net: SoftBodyBuilder) -> Points {
                let (count, handle) = (net.positions.len(), self.world.insert_soft_body(net));
                Box::new(move |world| {
                    (0..count).map(|index| world.soft_bodies[handle].particle_position(index)).collect()
                })
            }

            fn add_obstacles(&mut self) -> Result<()> {
                let block = |half_extents| ColliderBuilder::new(SharedShape::new(Cuboid::new(vector(half_extents))));
                let mut shapes: Vec<_> = self.scene.walls().into_iter().map(|(at, half)| (at, block(half))).collect();
                match self.scene.fixture {
                    Some(Fixture::Peg { center, radius }) => shapes.push((center, ColliderBuilder::ball(radius))),
                    Some(_) => anyhow::bail!("Rapier is not set up for a drum or a hopper"),
                    None => {}
                }
                for (center, shape) in shapes {
                    self.world.insert_collider(self.solid(shape).translation(vector(center)), None);
                }
                Ok(())
            }

            fn add_joints(&mut self, lattice: &Lattice) {
                let balls = &self.scene.balls;
                for ball in balls {
                    let point = self.rigid(ball).additional_mass(lattice.mass);
                    self.balls.push((self.world.insert_body(point), ball.radius));
                }
                for ends in &lattice.springs {
                    let [a, b] = ends.map(|end| end as usize);
                    let length = vector(balls[a].position).distance(vector(balls[b].position));
                    let spring = SpringJointBuilder::new(length, lattice.stiffness, 0.0);
                    self.world.insert_impulse_joint(self.balls[a].0, self.balls[b].0, spring);
                }
            }

            /// As a soft body: Rapier's spring joints are slower.
            fn add_lattice(&mut self, lattice: &Lattice) {
                let balls = &self.scene.balls;
                let pinned = (0..).zip(balls).filter(|(_, ball)| ball.pinned).map(|(index, _)| index);
                let body = self
                    .soft(balls.iter().map(|ball| ball.position))
                    .particle_mass(lattice.mass)
                    .pinned_particles(pinned)
                    .edges(lattice.springs.clone())
                    .softness(SpringCoefficients::new(hertz(lattice.stiffness, lattice.mass), 0.0))
                    .no_surface_collider();
                let handle = *self.lattice.insert(self.world.insert_soft_body(body));
                for (index, ball) in balls.iter().enumerate().filter(|(_, ball)| ball.velocity != [0.0; 3]) {
                    self.world.soft_bodies[handle].set_particle_velocity(index, vector(ball.velocity));
                }
            }
        }

        impl Simulation for Rapier<'_> {
            fn add(&mut self, ball: &protocol::Ball) -> Result<()> {
                let shape = self.solid(ColliderBuilder::ball(ball.radius)).density(ball.density.unwrap_or(1.0));
                self.balls.push((self.world.insert(self.rigid(ball), shape).0, ball.radius));
                Ok(())
            }

            fn step(&mut self) -> Result<()> {
                self.world.step();
                Ok(())
            }

            fn state(&self) -> State {
                let ball = |position, velocity| protocol::Ball {
                    position: read(position),
                    velocity: read(velocity),
                    ..Default::default()
                };
                let rigid = |&(handle, radius): &(RigidBodyHandle, f32)| {
                    let body = &self.world.bodies[handle];
                    protocol::Ball { spin: spin(body), radius, ..ball(body.translation(), body.linvel()) }
                };
                let balls = match self.lattice.map(|handle| &self.world.soft_bodies[handle]) {
                    Some(body) => (0..self.scene.balls.len())
                        .map(|index| ball(body.particle_position(index), body.particle_velocity(index)))
                        .collect(),
                    None => self.balls.iter().map(rigid).collect(),
                };
                let bodies = self.bodies.iter().map(|points| points(&self.world).into_iter().map(read).collect());
                State { balls, bodies: bodies.collect() }
            }
        }
    };
}

pub mod plane;
pub mod space;
