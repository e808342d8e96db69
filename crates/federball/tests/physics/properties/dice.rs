//! Random worlds.

use crate::support::*;

#[derive(Clone)]
pub struct Dice {
    pub random: fastrand::Rng,
    pub dimensions: usize,
    /// Whether numbers are now and then absurd.
    pub is_wild: bool,
}

const ABSURD: [f32; 12] = [0.0, -0.0, -1.0, 1e-40, 1e-9, 1e-4, 1e3, 1e6, 1e12, 1e24, f32::INFINITY, f32::NAN];

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), dimensions: 2 + seed as usize % 2, is_wild: false }
    }

    fn or_absurd(&mut self, usual: f32) -> f32 {
        if self.is_wild && self.random.u32(..10) == 0 { ABSURD[self.random.usize(..ABSURD.len())] } else { usual }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let usual = low + (high - low) * self.random.f32();
        self.or_absurd(usual)
    }

    /// Evenly over the orders of magnitude.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        let usual = low * (high / low).powf(self.random.f32());
        self.or_absurd(usual)
    }

    pub fn vector(&mut self, size: f32) -> [f32; 3] {
        flat(self.dimensions, [0; 3].map(|_| self.between(-size, size))).into()
    }

    pub fn spin(&mut self, size: f32) -> [f32; 3] {
        let [x, y, z] = [0; 3].map(|_| self.between(-size, size));
        if self.dimensions == 2 { [0.0, 0.0, z] } else { [x, y, z] }
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.random.choice(items).copied()
    }

    pub fn material(&mut self) -> Material {
        let [e, friction, rolling] =
            [[0.0, 0.4, 0.9, 1.0], [0.0, 0.1, 0.5, 1.5], [0.0, 0.0, 0.0, 0.2]].map(|some| self.pick(&some).unwrap());
        Material::default().restitution(e).friction(friction).rolling_friction(rolling).density(self.scale(0.3, 3.0))
    }

    pub fn spring(&mut self, ends: [BallId; 2]) -> Spring {
        let spring = Spring::new(ends, self.scale(1e-2, 1e12)).damping_ratio(self.between(-1.0, 1.0).max(0.0));
        match self.random.u32(..6) {
            0 => spring.law(Law::Quadratic).damping_ratio(0.0),
            1 => spring.pull_only(true),
            2 => spring.break_strain(0.2),
            3 => spring.yield_strain(0.1),
            4 => spring.break_force(50.0),
            _ => spring,
        }
    }

    pub fn shape(&mut self) -> AnyShape {
        let [a, b, c] = [0; 3].map(|_| self.vector(0.9));
        match self.random.u32(..5) {
            0 => Shape::Peg { center: a, radius: self.between(0.02, 0.3) },
            1 => Shape::Polyline { points: vec![a, b, c], radius: self.between(-0.03, 0.03).max(0.0) },
            2 => Shape::Block { min: a, max: flat(self.dimensions, Vec3::from(a) + 0.3).into() },
            3 => Shape::Segment { from: a, to: b, radius: 0.0 },
            _ if self.dimensions == 2 => Shape::Polygon { points: vec![a, b, c] },
            _ => Shape::Mesh { vertices: vec![a, b, c], triangles: vec![[0, 1, 2]] },
        }
    }

    pub fn add_body(&mut self, world: &mut AnyWorld, center: Vec3) -> Result<BodyId> {
        let (velocity, corner) = (self.vector(3.0), center - 0.25 * Vec3::X);
        match self.random.u32(..4) {
            0 => world.add_jelly(
                Jelly::new(Region::Ball { center: center.into(), radius: 0.25 }).spacing(0.16).velocity(velocity),
            ),
            1 => world.add_balloon(Balloon::new(center.into(), 0.25).spacing(0.12).velocity(velocity)),
            2 => world
                .add_cloth(Cloth::new(corner.into(), [0.5, 0.0, 0.0], [0.0, 0.3, 0.0]).spacing(0.1).velocity(velocity)),
            _ => {
                let mut rope = Rope::new(corner.into(), (corner + 0.5 * Vec3::X).into()).spacing(0.07);
                (rope.radius, rope.stiffness) = (self.pick(&[0.01, 0.035]), self.pick(&[None, Some(1e9)]).flatten());
                world.add_rope(rope.bending_stiffness(self.pick(&[0.0, 1e-6]).unwrap()).velocity(velocity))
            }
        }
    }

    /// Two kinds of balls and a few springs between −1 and 1, with nothing overlapping.
    pub fn populate(&mut self, world: &mut AnyWorld) {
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

    /// Obstacle 0 is a box or a bowl around all that lies between −1 and 1.
    pub fn closed_world(&mut self) -> AnyWorld {
        let mut world = space(self.dimensions, 0.0);
        world.set_material(MaterialId::DEFAULT, self.material()).unwrap();
        world.set_gravity(self.vector(10.0)).unwrap();
        world.configure(|settings| settings.sleep(self.random.bool()));
        let bowl = Shape::Bowl { center: [0.0; 3], radius: (self.dimensions as f32).sqrt() };
        world.wall(if self.random.u32(..3) == 0 { bowl } else { container(self.dimensions, -Vec3::ONE, Vec3::ONE) });
        if self.random.bool() {
            self.add_body(&mut world, Vec3::ZERO).unwrap();
        } else {
            (0..3).for_each(|_| _ = world.wall(Obstacle::new(self.shape()).rotation(self.spin(1.0))));
        }
        self.populate(&mut world);
        world
    }
}
