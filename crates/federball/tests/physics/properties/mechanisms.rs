//! The same properties in worlds with rigid bodies, joints, tethers, fluids, schedules and sensors.

use federball::internals::State;

use super::dice::Dice;
use super::{assert_finite, edit_and_step, for_each_seed};
use crate::support::*;

impl Dice {
    fn add_clump(&mut self, world: &mut AnyWorld, center: Vec3) -> Result<BodyId> {
        let velocity = self.vector(3.0);
        if self.random.bool() {
            let solid = Jelly::new(block(self.dimensions, center - 0.1, center + 0.1)).spacing(0.1).rigid(true);
            return world.add_jelly(solid.velocity(velocity).angular_velocity(self.spin(10.0)));
        }
        let balls = [0; 3].map(|_| moving(center + Vec3::from(self.vector(0.08)), self.scale(0.04, 0.09), velocity));
        let ids = balls.into_iter().map(|ball| world.add_ball(ball)).collect::<Result<Vec<_>>>()?;
        world.add_clump(&ids)
    }

    /// Four rigid bodies among balls, between −1 and 1 and with nothing overlapping.
    fn furnish(&mut self, world: &mut AnyWorld) {
        for center in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
            self.add_clump(world, vec3(center[0], center[1], 0.0)).unwrap();
        }
        self.populate(world);
    }

    fn mechanism(&mut self) -> Obstacle<AnyDim> {
        let mut joint = Joint::new().damping(self.between(-1.0, 0.1).max(0.0)).limits([-self.scale(0.1, 9.0), 0.3]);
        joint.stiffness = if self.random.bool() { self.scale(1e-2, 1e9) } else { 0.0 };
        joint.motor = self.random.bool().then(|| Motor::new(self.between(-2.0, 2.0)).max_force(self.scale(0.01, 1.0)));
        let obstacle = Obstacle::new(self.shape()).mass(self.scale(0.003, 3.0));
        match self.random.u32(..3) {
            0 => obstacle.slider(joint.axis(self.vector(1.0)).limits([-0.3, 0.3])),
            1 if self.dimensions == 3 => obstacle.hinge(joint.axis(self.vector(1.0))),
            _ => obstacle.hinge(joint).surface_velocity(self.vector(1.0)),
        }
    }

    fn edit_mechanisms(&mut self, world: &mut AnyWorld) -> Result<()> {
        let (place, ball) = (self.vector(0.6), self.pick(world.ball_ids()).unwrap_or_default());
        let obstacle = ObstacleId(self.random.u32(..5));
        let other = self.pick(world.ball_ids()).unwrap_or_default();
        match self.random.u32(..18) {
            9 | 10 => {
                let mut joint = self.mechanism().hinge.unwrap_or_default();
                joint.motor =
                    self.random.bool().then(|| Motor::new(self.between(-9.0, 9.0)).max_force(self.scale(0.01, 1.0)));
                world.add_hinge(Hinge::new([ball, other]).point(place).joint(joint)).map(drop)
            }
            11 => {
                let own = world.ball(ball)?.gravity_scale(self.between(-2.0, 2.0)).drag(self.scale(0.1, 9.0));
                world.set_ball(ball, own.rotation(self.spin(3.0)))
            }
            12 => world.apply_torque(ball, self.spin(0.01)),
            13 => world.add_grab(ball, place),
            14 => {
                let cues = [0.03, 0.1].map(|wait| Cue::new(world.time() + wait).velocity(self.vector(0.5)));
                let obstacle = Obstacle::new(self.shape()).sensor(self.random.bool()).kick(self.between(0.0, 1.0));
                world.add_obstacle(obstacle.schedule(cues.into())).map(drop)
            }
            15 => {
                let shape = ClumpShape::new(&[([0.0; 3], 1.0), (self.vector(2.0), self.scale(0.5, 1.0))])?;
                world.add_emitter(Emitter::new(place, 0.08, 20.0).count(2).clump(shape)).map(drop)
            }
            16 => world.set_air_density(self.scale(0.01, 10.0)),
            17 => world.set_ball(ball, world.ball(ball)?.pinned(true).velocity(self.vector(0.5))),
            0 => world.add_clump(&world.balls_near(place, 0.3)).map(drop),
            1 => world.add_obstacle(self.mechanism()).map(drop),
            2 => world.set_motor(obstacle, Some(Motor::new(self.between(-2.0, 2.0)).max_force(self.scale(0.01, 1.0)))),
            3 | 4 => {
                let tether = Tether::new(ball, obstacle, place, self.scale(1e-2, 1e9)).pull_only(self.random.bool());
                world.add_tether(tether.damping(self.scale(1e-4, 1.0))).map(drop)
            }
            5 => {
                let fluid = Fluid::new(flat(self.dimensions, [-2.0; 3]).into(), place, self.scale(0.1, 3.0));
                world.add_fluid(fluid.drag(self.scale(0.1, 10.0))).map(drop)
            }
            6 => world.set_wind(self.vector(5.0)),
            7 => world.set_velocity(ball, self.vector(5.0)),
            _ => {
                let pair = MaterialPair::new([0; 2].map(|_| MaterialId(self.random.u32(..3))));
                world.set_material_pair(
                    pair.restitution(self.between(0.0, 1.0)).rolling_friction(self.between(0.0, 0.2)),
                )
            }
        }
    }

    fn boxed_world(&mut self) -> AnyWorld {
        let mut world = space(self.dimensions, 0.0);
        world.set_material(MaterialId::DEFAULT, self.material()).unwrap();
        world.set_gravity(self.vector(10.0)).unwrap();
        world.configure(|settings| settings.sleep(self.random.bool()));
        world.wall(container(self.dimensions, -Vec3::ONE, Vec3::ONE));
        self.furnish(&mut world);
        world
    }
}

fn edit_more_and_step(dice: &mut Dice, world: &mut AnyWorld) -> Result<StepReport> {
    let before = State::of(world);
    if let Err(error) = dice.edit_mechanisms(world) {
        assert!(State::of(world) == before, "an edit changed the world, although {error}");
    }
    edit_and_step(dice, world)
}

#[test]
fn free_rigid_bodies_keep_the_momenta_and_gain_no_energy() {
    for_each_seed(|mut dice| {
        let mut world = space(dice.dimensions, 0.0);
        world.set_material(MaterialId::DEFAULT, dice.material()).unwrap();
        dice.furnish(&mut world);
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
        let scale = (2.0 * energy as f32 * world.mass()).sqrt();
        world.watch(1.0, |world| assert_below(world.energy().total(), 1.01 * energy, world.frame()));
        assert_near(world.momentum(), momentum, 1e-4 * scale, "momentum");
        assert_near(world.angular_momentum(), turning, 5e-3 * scale, "angular momentum");
    });
}

#[test]
fn rigid_bodies_in_a_box_keep_their_form_and_gain_no_energy() {
    for_each_seed(|mut dice| {
        let mut world = dice.boxed_world();
        let (start, energy) = (world.clone(), world.energy());
        let available = energy.kinetic + f64::from(world.mass() * Vec3::from(world.gravity()).length());
        world.watch_at(2.0, dice.pick(&[30.0, 60.0, 144.0]).unwrap(), |world| {
            assert_eq!(world.report().rescued, 0, "frame {}: nothing crushes here", world.frame());
            assert_below(world.energy().total(), energy.total() + 0.01 * available, world.frame());
        });
        for (id, body) in world.bodies() {
            let pose = world.body_pose(id).unwrap();
            body.balls
                .iter()
                .for_each(|&ball| assert_near(world.x(ball), pose.apply(start.x(ball).into()), 1e-5, ball));
        }
    });
}

#[test]
fn hinges_with_any_springs_and_limits_add_no_energy() {
    for_each_seed(|mut dice| {
        let mut world = dice.boxed_world();
        world.configure(|settings| settings.max_substeps(100));
        for _ in 0..4 {
            let balls = [0; 2].map(|_| dice.pick(world.ball_ids()).unwrap());
            let mut joint = Joint::new().stiffness(if dice.random.bool() { dice.scale(1e-4, 1e9) } else { 0.0 });
            joint.limits = dice.random.bool().then(|| [-dice.scale(0.01, 2.0), 0.3]);
            joint.axis = (dice.dimensions == 3).then(|| dice.vector(1.0));
            _ = world.add_hinge(Hinge::new(balls).point(dice.vector(0.6)).joint(joint));
        }
        let energy = world.energy();
        let available = energy.kinetic + f64::from(world.mass() * Vec3::from(world.gravity()).length());
        world
            .watch(1.0, |world| assert_below(world.energy().total(), energy.total() + 0.01 * available, world.frame()));
    });
}

#[test]
fn no_sequence_of_edits_breaks_a_world_with_mechanisms() {
    for_each_seed(|mut dice| {
        let mut world = dice.boxed_world();
        world.configure(|settings| settings.max_substeps(100));
        for _ in 0..60 {
            edit_more_and_step(&mut dice, &mut world).unwrap();
            assert_finite(&world);
        }
    });
}

#[test]
fn absurd_mechanisms_end_in_an_error_and_never_in_a_panic_or_nan() {
    for_each_seed(|mut dice| {
        let mut world = super::small_world(dice.dimensions);
        dice.is_wild = true;
        for _ in 0..60 {
            if let Err(Error::Diverged { ball, .. }) = edit_more_and_step(&mut dice, &mut world) {
                world.remove_ball(ball).unwrap();
            }
            assert_finite(&world);
            State::of(&world).into_world().expect("a snapshot of it opens");
            world.configure(|settings| settings.method(Method::Robust));
            let is_surplus = |&(place, id): &(usize, BallId)| place >= 24 || world.v(id).length() > 1e4;
            let surplus = world.ball_ids().iter().copied().enumerate().filter(is_surplus).map(|(_, id)| id);
            world.remove_balls(&Vec::from_iter(surplus)).unwrap();
        }
    });
}

#[cfg(feature = "snapshots")]
#[test]
fn a_snapshot_with_mechanisms_continues_to_the_same_bits() {
    for_each_seed(|mut dice| {
        let mut world = dice.boxed_world();
        world.configure(|settings| settings.max_substeps(100).touch_events(true));
        for _ in 0..12 {
            let mut resumed = from_snapshot(&world);
            let is_left_alone = dice.random.bool();
            for (mut dice, world) in [(dice.clone(), &mut world), (dice.clone(), &mut resumed)] {
                for _ in 0..3 {
                    if is_left_alone { world.step(FRAME) } else { edit_more_and_step(&mut dice, world) }.unwrap();
                }
            }
            assert!(world.bits() == resumed.bits() && State::of(&world) == State::of(&resumed), "{}", world.frame());
            dice.random = dice.random.fork();
        }
    });
}
