//! The same bits, whatever runs them.

use federball::internals::{SimdLimit, State, limit_simd, threads_used};

use crate::support::*;

/// Hashes of [`scenes`] after two seconds. A change to the solver changes them; the failure prints the new line.
const GOLDEN: [u64; 4] = [8932290031326794505, 13475921012960704645, 17591363063472477749, 3797226268075673361];

/// Something of everything. Only arithmetic that is the same on every platform goes into it.
fn medley(dimensions: usize) -> AnyWorld {
    let mut world = earth(dimensions, 0.5, 0.4);
    let at = |x: f32, y: f32| flat(dimensions, [x, y, 1.0]).to_array();
    world.configure(|settings| settings.sleep(true));
    let sand = world.add_material("sand", Material::default().rolling_friction(0.1).density(2.0)).unwrap();
    world.wall(container(dimensions, Vec3::ZERO, [4.0, 9.0, 2.0]));
    world.wall(
        Obstacle::new(Shape::Segment { from: at(0.2, 0.8), to: at(1.4, 0.8), radius: 0.02 })
            .angular_velocity([0.0, 0.0, 2.0]),
    );
    world.add_jelly(Jelly::new(Region::Ball { center: at(2.2, 0.8), radius: 0.4 }).spacing(0.2)).unwrap();
    world.add_balloon(Balloon::new(at(3.3, 0.8), 0.4).spacing(0.15)).unwrap();
    world.add_rope(Rope::new(at(1.5, 1.8), at(3.5, 1.8)).spacing(0.15).stiffness(1e9).pin(Pin::Start)).unwrap();
    world.add_emitter(Emitter::new(at(0.8, 2.0), 0.05, 20.0).spread(0.3)).unwrap();
    world.add_sink(Sink::new([0.0; 3], at(0.3, 0.3))).unwrap();
    let fill = Fill::new(block(dimensions, [0.0, 2.5, 0.5], [4.0, 9.0, 1.5]), 1.0).radius([0.03, 0.09]);
    world.fill(fill.count(120).speed(1.0).material(sand)).unwrap();
    world
}

fn scenes() -> [AnyWorld; 4] {
    [Pit::new(2, 300).build(), Pit::new(3, 200).build(), medley(2), medley(3)]
}

/// FNV-1a.
fn hash(world: &AnyWorld) -> u64 {
    let bytes = world.bits().into_iter().flatten().flatten().flat_map(u32::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn after(mut world: AnyWorld, seconds: f32) -> u64 {
    world.run(seconds);
    hash(&world)
}

#[test]
fn every_platform_gives_the_golden_hashes() {
    let hashes = scenes().map(|world| after(world, 2.0));
    assert!(hashes == GOLDEN, "if the change is meant, write:\nconst GOLDEN: [u64; 4] = {hashes:?};");
}

#[test]
fn the_simd_level_changes_no_bit() {
    let [native, avx2, baseline] = [SimdLimit::Native, SimdLimit::Avx2, SimdLimit::Baseline].map(|limit| {
        scenes().map(|mut world| {
            limit_simd(&mut world, limit);
            after(world, 1.0)
        })
    });
    assert_eq!([avx2, baseline], [native; 2]);
}

#[test]
fn the_thread_count_changes_no_bit() {
    // Large enough for the engine to use its threads.
    for (dimensions, count, columns) in [(2, 10_000, 500), (3, 9_000, 40)] {
        let mut start = Pit { columns, restitution: 0.5, ..Pit::new(dimensions, count) }.build();
        start
            .add_jelly(Jelly::new(block(dimensions, [1.0, 2.8, 1.0], [2.0, 3.3, 2.0])).velocity([0.0, -5.0, 0.0]))
            .unwrap();
        let [one, two, three] = [1, 2, 3].map(|threads| {
            let mut world = start.clone();
            world.set_threads(threads).unwrap();
            let mut most_used = 0;
            world.watch(0.25, |world| most_used = most_used.max(threads_used(world)));
            assert_eq!(most_used, if cfg!(feature = "threads") { threads } else { 1 }, "threads that ran");
            hash(&world)
        });
        assert_eq!([two, three], [one; 2], "{dimensions}D");
    }
}

#[test]
fn the_order_of_insertion_changes_no_bit() {
    for (dimensions, sleep, stiffness) in [(2, false, 5.0), (3, false, 1e9), (2, true, 1e9)] {
        let pit = Pit { restitution: 0.6, ..Pit::new(dimensions, 211) };
        let balls = pit.build().all();
        let [in_order, shuffled] = [1, 97].map(|stride| {
            let mut world = pit.build();
            world.remove_balls(world.clone().ball_ids()).unwrap();
            world.configure(|settings| settings.sleep(sleep));
            let (order, mut ids) = ((0..211).map(|k| k * stride % 211), [BallId(0); 211]);
            order.clone().for_each(|k| ids[k] = world.put(balls[k]));
            for k in order.filter(|k| k % 16 < 2) {
                world.join(Spring::new(
                    if stride == 1 { [ids[k], ids[k + 1]] } else { [ids[k + 1], ids[k]] },
                    stiffness,
                ));
            }
            world.run(if sleep { 8.0 } else { 2.0 });
            ids.map(|id| world.ball(id).unwrap())
        });
        assert!(in_order == shuffled, "{dimensions}D, asleep {sleep}");
    }
}

#[test]
fn a_clone_continues_to_the_same_bits() {
    for mut world in scenes() {
        world.run(0.7);
        assert_eq!(after(world.clone(), 0.5), after(world, 0.5));
    }
}

#[cfg(feature = "snapshots")]
#[test]
fn a_snapshot_continues_to_the_same_bits() {
    let mut drowsy = Pit::new(2, 60).build();
    drowsy.configure(|settings| settings.sleep(true));
    drowsy.run(8.0);
    drowsy.put(ball([1.0, 3.0, 0.0], 0.1));
    let mut catching = earth(3, 0.3, 0.3);
    let glass = catching.add_material("glass", Material::default().density(60.0)).unwrap();
    let sheet =
        Cloth::new([-0.9, 1.2, -0.9], [1.8, 0.0, 0.0], [0.0, 0.0, 1.8]).spacing(0.09).stiffness(150.0).mass(2.0);
    catching.add_cloth(sheet.pin(Pin::Edges).break_strain(0.25)).unwrap();
    let emitter = Emitter::new([0.0, 1.95, 0.0], 1.0, 30.0).radius([0.06, 0.08]).velocity([0.0, -1.0, 0.0]);
    catching.add_emitter(emitter.spread(0.3).material(glass)).unwrap();
    for (case, mut world) in scenes().into_iter().chain([drowsy, catching]).enumerate() {
        for _ in 0..60 {
            let restored = from_snapshot(&world);
            world.step(FRAME).unwrap();
            assert_eq!(after(restored, 1.0 / 60.0), hash(&world), "scene {case} in frame {}", world.frame());
        }
    }
}

#[test]
fn a_pile_rebuilt_from_its_physical_state_alone_settles_where_it_was() {
    let pit = Pit::new(2, 400);
    let mut world = pit.build();
    world.run(8.0);
    let mut rebuilt = State::of(&world).into_world().unwrap();
    assert_eq!(hash(&rebuilt), hash(&world));
    rebuilt.run(5.0);
    let moved: f32 = world.ball_ids().iter().map(|&id| world.x(id).distance(rebuilt.x(id))).sum();
    assert_below(moved / 400.0, 0.5 * pit.radius[0], "mean displacement");
    assert_below(pit.overlap(&rebuilt), 0.02, "overlap");
}

#[test]
fn units_that_differ_by_powers_of_two_give_the_same_motion() {
    // With 100 balls or more, the order of solving depends on a sample that is drawn by the bits of their positions.
    for dimensions in BOTH {
        let [small, large] = [1.0 / 256.0, 64.0].map(|unit: f32| {
            let mut world =
                Pit { radius: [0.04 * unit, 0.06 * unit], gravity: G * unit, ..Pit::new(dimensions, 99) }.build();
            world.run(1.0);
            world.positions().iter().map(|x| x.map(|part| part / unit)).collect::<Vec<_>>()
        });
        assert!(small == large, "{dimensions}D: some constant is an absolute length, speed or mass");
    }
}
