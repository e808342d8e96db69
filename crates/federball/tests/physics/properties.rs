//! What must hold in any world, tried on seeded random ones. A failure names its seed.

use crate::support::*;

/// `FEDERBALL_SEEDS=16..1000 cargo test properties` searches further.
fn seeds() -> impl Iterator<Item = (u64, Dice)> {
    let range = std::env::var("FEDERBALL_SEEDS").unwrap_or("0..16".into());
    let (from, to) = range.split_once("..").expect("a range of seeds");
    let [from, to]: [u64; 2] = [from, to].map(|seed| seed.parse().expect("a whole number"));
    (from..to).map(|seed| (seed, Dice { random: fastrand::Rng::with_seed(seed), dimensions: 2 + seed as usize % 2 }))
}

struct Dice {
    random: fastrand::Rng,
    dimensions: usize,
}

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.random.f32()
    }

    /// Evenly over the orders of magnitude.
    fn scale(&mut self, low: f32, high: f32) -> f32 {
        low * (high / low).powf(self.random.f32())
    }

    fn vector(&mut self, size: f32) -> [f32; 3] {
        flat(self.dimensions, [0; 3].map(|_| self.between(-size, size))).into()
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.random.choice(items).copied()
    }

    fn material(&mut self) -> Material {
        let [e, friction, rolling] =
            [[0.0, 0.4, 0.9, 1.0], [0.0, 0.1, 0.5, 1.5], [0.0, 0.0, 0.0, 0.2]].map(|some| self.pick(&some).unwrap());
        Material::default().restitution(e).friction(friction).rolling_friction(rolling).density(self.scale(0.3, 3.0))
    }

    fn spring(&mut self, ends: [BallId; 2]) -> Spring {
        let spring = Spring::new(ends, self.scale(1e-2, 1e12)).damping_ratio(self.between(-1.0, 1.0).max(0.0));
        match self.random.u32(..6) {
            0 => spring.law(Law::Quadratic).damping_ratio(0.0),
            1 => spring.pull_only(true),
            2 => spring.break_strain(0.2),
            3 => spring.yield_strain(0.1),
            _ => spring,
        }
    }

    fn shape(&mut self) -> AnyShape {
        let [a, b, c] = [0; 3].map(|_| self.vector(0.9));
        match self.random.u32(..4) {
            0 => Shape::Peg { center: a, radius: self.between(0.02, 0.3) },
            1 => Shape::Polyline { points: vec![a, b, c], radius: self.between(-0.03, 0.03).max(0.0) },
            2 => Shape::Block { min: a, max: flat(self.dimensions, Vec3::from(a) + 0.3).into() },
            _ if self.dimensions == 2 => Shape::Segment { from: a, to: b, radius: 0.0 },
            _ => Shape::Mesh { vertices: vec![a, b, c], triangles: vec![[0, 1, 2]] },
        }
    }

    fn add_body(&mut self, world: &mut AnyWorld, center: Vec3) -> Result<BodyId> {
        let (velocity, corner) = (self.vector(3.0), center - 0.25 * Vec3::X);
        match self.random.u32(..4) {
            0 => world.add_jelly(
                Jelly::new(Region::Ball { center: center.into(), radius: 0.25 }).spacing(0.16).velocity(velocity),
            ),
            1 => world.add_balloon(Balloon::new(center.into(), 0.25).spacing(0.12).velocity(velocity)),
            2 => world
                .add_cloth(Cloth::new(corner.into(), [0.5, 0.0, 0.0], [0.0, 0.3, 0.0]).spacing(0.1).velocity(velocity)),
            _ => world
                .add_rope(Rope::new(corner.into(), (corner + 0.5 * Vec3::X).into()).spacing(0.07).velocity(velocity)),
        }
    }

    /// Two kinds of balls and a few springs between −1 and 1, with nothing overlapping.
    fn populate(&mut self, world: &mut AnyWorld) {
        for name in ["first", "second"] {
            let material = world.add_material(name, self.material()).unwrap();
            let radius = self.scale(0.03, 0.08);
            let fill = Fill::new(block(self.dimensions, -Vec3::ONE, Vec3::ONE), 1.0).radius([0.5 * radius, radius]);
            let fill = fill.arrangement(Arrangement::Random).count(25).speed(self.scale(0.3, 10.0)).material(material);
            let ids = world.fill(fill.seed(self.random.u64(..))).unwrap();
            ids.windows(2)
                .take(self.random.usize(..4))
                .for_each(|ends| _ = world.join(self.spring([ends[0], ends[1]])));
        }
    }

    fn boxed_world(&mut self) -> AnyWorld {
        let mut world = space(self.dimensions, 0.0);
        world.set_material(MaterialId::DEFAULT, self.material()).unwrap();
        world.set_gravity(self.vector(10.0)).unwrap();
        world.configure(|settings| settings.sleep(self.random.bool()));
        world.wall(container(self.dimensions, -Vec3::ONE, Vec3::ONE));
        if self.random.bool() {
            self.add_body(&mut world, Vec3::ZERO).unwrap();
        } else {
            (0..3).for_each(|_| _ = world.wall(self.shape()));
        }
        self.populate(&mut world);
        world
    }

    /// Some of these are refused, which is as good as their being done.
    fn edit(&mut self, world: &mut AnyWorld) -> Result<()> {
        let [a, b] = [0; 2].map(|_| self.pick(world.ball_ids()).unwrap_or_default());
        let place = self.vector(0.6);
        match self.random.u32(..17) {
            0 => world.add_ball(ball(place, self.scale(0.02, 0.2))).map(drop),
            1 => world.remove_ball(a),
            2 => world.set_ball(a, moving(place, self.scale(0.02, 0.1), self.vector(20.0))),
            3 => world.pin(a, self.random.bool()),
            4 => world.add_spring(self.spring([a, b])).map(drop),
            5 => world.cut(place, self.vector(1.0), 0.05).map(drop),
            6 => world.grab(a, self.vector(3.0)),
            7 => world.grabbed().map_or(Ok(()), |(id, _)| world.remove_ball(id)),
            8 => world.set_gravity(self.vector(20.0)),
            9 => world.add_obstacle(self.shape()).map(drop),
            10 => world.remove_obstacle(ObstacleId(self.random.u32(1..8))),
            11 => world.set_material(MaterialId(self.random.u32(..3)), self.material()),
            12 => self.add_body(world, place.into()).map(drop),
            13 => world.remove_body(BodyId(self.random.u32(..3))),
            14 => world.add_emitter(Emitter::new(place, 0.04, 30.0).count(10)).map(drop),
            15 => world.add_sink(Sink::new(place, flat(self.dimensions, Vec3::from(place) + 0.2).into())).map(drop),
            _ => world.set_settings(world.settings().sleep(self.random.bool()).impact_events(self.random.bool())),
        }
    }
}

#[track_caller]
fn assert_inside(world: &AnyWorld, seed: u64) {
    for (id, x) in world.ball_ids().iter().zip(world.positions()) {
        assert!(x.iter().all(|part| part.abs() < 1.0), "seed {seed}, frame {}: ball {id} is at {x:?}", world.frame());
    }
}

#[test]
fn a_free_world_keeps_its_momenta_and_gains_no_energy() {
    for (seed, mut dice) in seeds() {
        let mut world = space(dice.dimensions, 0.0);
        dice.add_body(&mut world, Vec3::ZERO).unwrap();
        dice.populate(&mut world);
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
        let scale = (2.0 * energy as f32 * world.mass()).sqrt();
        world.watch(1.0, |world| assert_below(world.energy().total(), 1.01 * energy, (seed, world.frame())));
        assert_near(world.momentum(), momentum, 1e-4 * scale, seed);
        assert_near(world.angular_momentum(), turning, 5e-3 * scale, seed);
    }
}

#[test]
fn a_closed_box_loses_no_ball_and_gains_no_energy() {
    for (seed, mut dice) in seeds() {
        let mut world = dice.boxed_world();
        let energy = world.energy();
        let available =
            energy.kinetic + energy.elastic + f64::from(world.mass() * Vec3::from(world.gravity()).length());
        world.watch_at(2.0, dice.pick(&[30.0, 60.0, 144.0]).unwrap(), |world| {
            assert_inside(world, seed);
            assert_below(world.energy().total(), energy.total() + 0.01 * available, (seed, world.frame()));
        });
    }
}

#[test]
fn no_sequence_of_edits_breaks_a_world() {
    for (seed, mut dice) in seeds() {
        let mut world = dice.boxed_world();
        world.configure(|settings| settings.max_substeps(200));
        for _ in 0..80 {
            if let Err(error) = dice.edit(&mut world) {
                assert!(matches!(error, Error::UnknownId { .. } | Error::Invalid { .. }), "seed {seed}: {error}");
            }
            let report =
                world.step(f64::from(dice.scale(0.004, 0.03))).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
            assert_inside(&world, seed);
            assert!(world.energy().total().is_finite() && report.overlap.is_finite(), "seed {seed}");
            assert!(world.contacts().iter().all(|contact| Vec3::from(contact.force).is_finite()), "seed {seed}");
        }
    }
}
