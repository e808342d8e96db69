//! What must hold in any world, tried on seeded random ones.

mod dice;
mod edits;
mod mechanisms;
mod nets;
mod piles;
mod queries;

use dice::Dice;
use federball::internals::State;

use crate::support::*;

/// Names all seeds that fail. `FEDERBALL_SEEDS=16..1000 cargo test properties` searches further.
fn for_each_seed(property: fn(Dice)) {
    let range = std::env::var("FEDERBALL_SEEDS").unwrap_or("0..16".into());
    let (from, to) = range.split_once("..").expect("a range of seeds");
    let [from, to]: [u64; 2] = [from, to].map(|seed| seed.parse().expect("a whole number"));
    let fails = |&seed: &u64| std::panic::catch_unwind(|| property(Dice::new(seed))).is_err();
    let failed = Vec::from_iter((from..to).filter(fails));
    assert!(failed.is_empty(), "the seeds {failed:?} fail");
}

/// In obstacle 0, wherever that has moved to.
fn assert_inside(world: &AnyWorld) {
    let (shape, pose) = (world.obstacle(ObstacleId(0)).unwrap().shape, world.obstacle_pose(ObstacleId(0)).unwrap());
    for (id, &x) in world.ball_ids().iter().zip(world.positions()) {
        let x = glam::Quat::from_array(pose.rotation).inverse() * (Vec3::from(x) - Vec3::from(pose.translation));
        let depth =
            if let Shape::Bowl { radius, .. } = shape { radius - x.length() } else { 1.0 - x.abs().max_element() };
        assert!(depth > 0.0, "frame {}: ball {id} is at {x}", world.frame());
    }
}

fn assert_finite(world: &AnyWorld) {
    let vectors = [world.positions(), world.velocities(), world.angular_velocities()].concat();
    assert!(vectors.as_flattened().iter().all(|part| part.is_finite()), "frame {}", world.frame());
    assert!(world.energy().total().is_finite() && world.report().overlap.is_finite(), "frame {}", world.frame());
    assert!(world.contacts().iter().all(|contact| !Vec3::from(contact.force).is_nan()), "frame {}", world.frame());
}

/// A world to edit, whose steps stay cheap whatever is done to it.
fn workbench(dice: &mut Dice) -> AnyWorld {
    let mut world = dice.closed_world();
    world.configure(|settings| settings.max_substeps(200));
    world
}

/// The same with a pile asleep and a weight on a light rod, both far away, so that it is stepped in several zones.
#[cfg(feature = "snapshots")]
fn scattered_workbench(dice: &mut Dice) -> AnyWorld {
    let (mut world, dimensions) = (workbench(dice), dice.dimensions);
    world.configure(|settings| settings.sleep(true));
    world.set_gravity([0.0, -G, 0.0]).unwrap();
    let material = world.add_material("sand", Material::default().rolling_friction(0.2)).unwrap();
    let corners = [vec3(20.0, 0.0, 0.0), vec3(30.0, 0.5, 0.2)];
    world.wall(container(dimensions, corners[0], corners[1]));
    world.fill(Fill::new(block(dimensions, corners[0], corners[1]), 0.05).material(material).count(250)).unwrap();
    let ends = [(0.0, 1.0), (0.1, 1e-2), (0.2, 1.0)].map(|(x, mass)| world.put(point([x - 20.0, 0.0, 0.0], mass)));
    world.pin(ends[0], true).unwrap();
    ends.windows(2).for_each(|pair| _ = world.join(Spring::new([pair[0], pair[1]], 1e9)));
    world.run(1.5);
    world
}

/// Twelve balls in a box, with few substeps.
fn small_world(dimensions: usize) -> AnyWorld {
    let mut world = earth(dimensions, 0.5, 0.5);
    world.configure(|settings| settings.max_substeps(4));
    world.wall(container(dimensions, -Vec3::ONE, Vec3::ONE));
    world.fill(Fill::new(block(dimensions, -Vec3::ONE, Vec3::ONE), 0.1).count(12)).unwrap();
    world
}

fn edit_and_step(dice: &mut Dice, world: &mut AnyWorld) -> Result<StepReport> {
    let (before, frame) = (State::of(world), world.frame());
    if let Err(error) = dice.edit(world) {
        assert!(State::of(world) == before, "an edit changed the world, although {error}");
    }
    let seconds = f64::from(dice.scale(0.004, 0.03));
    let outcome = world.step(seconds);
    assert_eq!(world.frame(), frame + u64::from(outcome.is_ok() && seconds != 0.0));
    outcome
}

#[test]
fn a_free_world_keeps_its_momenta_and_gains_no_energy() {
    for_each_seed(|mut dice| {
        let mut world = space(dice.dimensions, 0.0);
        dice.add_body(&mut world, Vec3::ZERO).unwrap();
        dice.populate(&mut world);
        let (momentum, turning, energy) = (world.momentum(), world.angular_momentum(), world.energy().total());
        let scale = (2.0 * energy as f32 * world.mass()).sqrt();
        world.watch(1.0, |world| assert_below(world.energy().total(), 1.01 * energy, world.frame()));
        assert_near(world.momentum(), momentum, 1e-4 * scale, "momentum");
        assert_near(world.angular_momentum(), turning, 5e-3 * scale, "angular momentum");
    });
}

#[test]
fn a_closed_container_loses_no_ball_and_gains_no_energy() {
    for_each_seed(|mut dice| {
        let mut world = dice.closed_world();
        let energy = world.energy();
        let available =
            energy.kinetic + energy.elastic + f64::from(world.mass() * Vec3::from(world.gravity()).length());
        world.watch_at(2.0, dice.pick(&[30.0, 60.0, 144.0]).unwrap(), |world| {
            assert_inside(world);
            assert_eq!(world.report().rescued, 0, "frame {}: nothing crushes here", world.frame());
            assert_below(world.energy().total(), energy.total() + 0.01 * available, world.frame());
        });
    });
}

#[test]
fn a_container_that_is_thrown_about_loses_no_ball() {
    for_each_seed(|mut dice| {
        let mut world = workbench(&mut dice);
        (1..4).for_each(|id| _ = world.remove_obstacle(ObstacleId(id)));
        let shake = Shake { amplitude: dice.vector(0.05), frequency: dice.scale(1.0, 30.0) };
        world.set_obstacle(ObstacleId(0), world.obstacle(ObstacleId(0)).unwrap().shake(shake)).unwrap();
        for _ in 0..4 {
            world.set_obstacle_motion(ObstacleId(0), dice.vector(10.0), dice.spin(10.0)).unwrap();
            world.watch(0.2, |world| {
                assert_inside(world);
                assert_eq!(world.report().rescued, 0, "frame {}: nothing crushes here", world.frame());
            });
        }
    });
}

#[test]
fn no_sequence_of_edits_breaks_a_world() {
    for_each_seed(|mut dice| {
        let mut world = workbench(&mut dice);
        for _ in 0..80 {
            edit_and_step(&mut dice, &mut world).unwrap();
            assert_inside(&world);
            assert_finite(&world);
        }
    });
}

#[test]
fn absurd_values_end_in_an_error_and_never_in_a_panic_or_nan() {
    for_each_seed(|mut dice| {
        // An explosion brings every ball near every other, so this world is kept small and rid of its debris.
        let mut world = small_world(dice.dimensions);
        dice.is_wild = true;
        for _ in 0..100 {
            let outcome = edit_and_step(&mut dice, &mut world);
            assert_finite(&world);
            State::of(&world).into_world().expect("a snapshot of it opens");
            if let Err(Error::Diverged { ball, .. }) = outcome {
                world.remove_ball(ball).unwrap();
            }
            let is_surplus = |&(place, id): &(usize, BallId)| place >= 24 || world.v(id).length() > 1e4;
            let surplus = world.ball_ids().iter().copied().enumerate().filter(is_surplus).map(|(_, id)| id);
            world.remove_balls(&Vec::from_iter(surplus)).unwrap();
        }
    });
}

/// The workspace's `cargo test` has this feature.
#[cfg(feature = "snapshots")]
#[test]
fn a_snapshot_continues_to_the_same_bits_through_further_edits() {
    fn check(mut world: AnyWorld, mut dice: Dice) {
        for _ in 0..12 {
            if dice.random.bool() {
                _ = dice.edit(&mut world);
            }
            let mut resumed = from_snapshot(&world);
            let is_left_alone = dice.random.bool();
            for (mut dice, world) in [(dice.clone(), &mut world), (dice.clone(), &mut resumed)] {
                for _ in 0..4 {
                    if is_left_alone { world.step(FRAME) } else { edit_and_step(&mut dice, world) }.unwrap();
                }
            }
            assert!(world.bits() == resumed.bits() && State::of(&world) == State::of(&resumed), "{}", world.frame());
            dice.random = dice.random.fork();
        }
    }
    for_each_seed(|mut dice| check(workbench(&mut dice), dice));
    for_each_seed(|mut dice| check(scattered_workbench(&mut dice), dice));
}
