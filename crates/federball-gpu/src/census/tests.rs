use federball::{AnyWorld, Ball, MaterialId, Shape};

use super::*;
use crate::Resident;

const FRAME: f64 = 1.0 / 60.0;
const ROWS: usize = 100;

/// A slice of the benchmark's pit of a million discs, which is as deep and 10,000 columns wide.
fn pit(columns: usize) -> AnyWorld {
    const PITCH: f32 = 0.125;
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    world.set_settings(world.settings().sleep(false)).unwrap();
    world.set_material(MaterialId::DEFAULT, federball::Material::default().restitution(0.0)).unwrap();
    let max = [columns as f32 * PITCH, 2.0 * ROWS as f32 * PITCH, 0.0];
    world.add_obstacle(Shape::Container { min: [0.0; 3], max }).unwrap();
    let mut state = 1u64;
    let mut within = |reach: f32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        reach * ((state >> 40) as f32 / (1 << 23) as f32 - 1.0)
    };
    for index in 0..columns * ROWS {
        let [x, y] = [index % columns, index / columns].map(|cell| (cell as f32 + 0.5) * PITCH + within(0.002));
        world.add_ball(Ball::new([x, y, 0.0], 0.05 + within(0.01))).unwrap();
    }
    world
}

/// The table of docs/performance.md. The CPU takes the frames between those that are counted.
#[test]
#[ignore = "it takes minutes on a software adapter"]
fn a_frame_of_the_pit() {
    const COLUMNS: usize = 400;
    const UNCOUNTED: u32 = 3;
    const COUNTED: u32 = 2;
    let (gpu, mut on_cpu) = (Gpu::new().unwrap(), pit(COLUMNS));
    for frame in [30, 90, 300] {
        while on_cpu.frame() < frame {
            on_cpu.step(FRAME).unwrap();
        }
        let mut world = on_cpu.clone();
        let mut resident = Resident::new(&gpu, &world).unwrap();
        for _ in 0..UNCOUNTED {
            resident.step(&mut world, FRAME).unwrap();
        }
        resident.take_profile(false);
        resident.machine.courier.census = Some(Census::new(&gpu, 2));
        let substeps: u32 = (0..COUNTED).map(|_| resident.step(&mut world, FRAME).unwrap().substeps).sum();
        let (counts, profile) =
            (resident.machine.courier.census.take().unwrap().counts(), resident.take_profile(false));

        let mean = |sum: u64| sum as f64 / f64::from(COUNTED);
        println!("frame {frame}: {} substeps, {} searches", mean(substeps.into()), mean(profile.searches));
        println!("{:28} {:>8} {:>8} {:>12}", "", "recorded", "launched", "bytes a disc");
        let sum = |part: fn(&Count) -> u64| counts.values().map(part).sum();
        let all =
            Count { recorded: sum(|one| one.recorded), launched: sum(|one| one.launched), bytes: sum(|one| one.bytes) };
        for (name, count) in counts.iter().map(|(name, count)| (name.as_str(), count)).chain([("all", &all)]) {
            let bytes = mean(count.bytes) / (COLUMNS * ROWS) as f64;
            println!("{name:28} {:8.1} {:8.1} {bytes:12.0}", mean(count.recorded), mean(count.launched));
        }
        assert_eq!(all.recorded, profile.dispatches);
        assert!(all.bytes > profile.bytes_moved, "less was counted than the substeps must move");
    }
}
