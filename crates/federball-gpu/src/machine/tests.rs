//! What no caller can see or cause: the lists as they lie on the device, and submissions that are cut or dropped.

use std::collections::{HashMap, HashSet};

use federball::internals::handover::{lend, view};
use federball::{AnyWorld, Ball, Spring};

use super::*;
use crate::layout::{PAIRS, TILE_ROW};
use crate::transfer::Fault;
use crate::tuning::BATCH;
use crate::{Resident, tiling};

fn gpu() -> Option<Gpu> {
    match Gpu::new() {
        Err(cause) if std::env::var_os("CI").is_none() => {
            eprintln!("SKIPPED: {cause}");
            None
        }
        gpu => Some(gpu.unwrap()),
    }
}

#[test]
fn a_dropped_submission_is_an_error_and_never_a_step() {
    let Some(gpu) = gpu() else { return };
    for fault in [Fault::Dispatches, Fault::Everything] {
        let mut world = AnyWorld::with_dimensions(2).unwrap();
        world.add_ball(Ball::new([0.0; 3], 0.1)).unwrap();
        let mut resident = Resident::new(&gpu, &world).unwrap();
        let is_dropped = |error: Error| matches!(error, Error::Device(cause) if cause.contains("dropped"));

        // What has been read back survives, and the run can go on from there.
        resident.step(&mut world, 0.05).unwrap();
        resident.read(&mut world).unwrap();
        resident.machine.courier.fault = Some(fault);
        assert!(is_dropped(resident.step(&mut world, 0.05).unwrap_err()));
        resident.step(&mut world, 0.05).unwrap();
        resident.read(&mut world).unwrap();
        assert_eq!(world.frame(), 2);
        assert!((world.positions()[0][1] + 0.5 * 9.81 * 0.1 * 0.1).abs() < 1e-5, "{:?}", world.positions());

        // What has not is gone, and is never made up from stale buffers.
        resident.step(&mut world, 0.05).unwrap();
        resident.machine.courier.fault = Some(fault);
        assert!(is_dropped(resident.read(&mut world).unwrap_err()));
        assert!(is_dropped(resident.read(&mut world).unwrap_err()));
        assert!(is_dropped(resident.step(&mut world, 0.05).unwrap_err()));
    }
}

#[test]
fn a_dropped_batch_is_an_error_though_the_later_ones_ran() {
    let Some(gpu) = gpu() else { return };
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    world.set_settings(world.settings().substeps(BATCH)).unwrap();
    world.add_ball(Ball::new([0.0; 3], 0.1)).unwrap();
    let mut resident = Resident::new(&gpu, &world).unwrap();
    resident.step(&mut world, 0.05).unwrap();
    resident.machine.courier.fault = Some(Fault::FirstBatch);
    assert_eq!(resident.step(&mut world, 0.05), Err(dropped()));
}

#[test]
fn a_step_in_many_submissions_equals_a_step_in_one() {
    let Some(gpu) = gpu() else { return };
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    world.set_settings(world.settings().substeps(20)).unwrap();
    world.add_ball(Ball::new([0.0; 3], 0.1).velocity([30.0, 0.0, 0.0])).unwrap();
    let mut resident = Resident::new(&gpu, &world).unwrap();
    resident.machine.allowance.learn(1, 1, 1.0);
    resident.step(&mut world, 0.1).unwrap();
    assert!(resident.machine.courier.profile.submissions > 1);
    resident.read(&mut world).unwrap();
    let [x, y, _] = world.positions()[0];
    assert!((x - 3.0).abs() < 1e-5 && (y + 0.5 * 9.81 * 0.1 * 0.1).abs() < 1e-5, "{x}, {y}");
}

/// The lists after a step.
struct Lists {
    /// By the places of their balls.
    pairs: Vec<[u32; 2]>,
    /// For the tiles and for each layer of patches: for each of those, where its colours start, and the last ends.
    layers: Vec<Vec<Vec<u32>>>,
    stray_starts: Vec<u32>,
}

impl Lists {
    fn read(machine: &mut Machine) -> Self {
        let (Params { balls, patches, tile_rows, .. }, dimensions) = (machine.params, machine.buffers.dimensions);
        let [listed, colors] = [machine.control.listed, machine.control.colors].map(|counts| counts[PAIRS as usize]);
        let rows = heap_byte(tile_rows)..heap_byte(tile_rows + tiling::row_words(balls, dimensions));
        let reads = vec![
            machine.span(Slot::Links, listed as usize),
            machine.span(Slot::Courses, balls as usize),
            Span { slot: Slot::Control, bytes: rows },
            Span { slot: Slot::Control, bytes: start_byte(PAIRS, 0)..start_byte(PAIRS, colors + 1) },
        ];
        let contents = pollster::block_on(machine.exchange(|_| Ok(Errand { reads, ..Errand::default() })));
        let [links, courses, rows, stray_starts] = contents.unwrap().try_into().unwrap();
        let place_word = if dimensions == 2 { 7 } else { 9 };
        let place = |index: u32| courses[index as usize * Slot::Courses.stride(dimensions) / 4 + place_word];
        let rows: Vec<_> = rows.chunks(TILE_ROW as usize).map(|row| row[..row.len() - 1].to_vec()).collect();
        let (of_patches, of_tiles) = rows.split_at(dimensions * patches as usize);
        Self {
            pairs: links.chunks(2).map(|link| [place(link[0]), place(link[1])]).collect(),
            layers: [of_tiles]
                .into_iter()
                .chain(of_patches.chunks(patches.max(1) as usize))
                .map(<[_]>::to_vec)
                .collect(),
            stray_starts,
        }
    }

    fn balls(&self, first: u32, end: u32) -> &[u32] {
        self.pairs[first as usize..end as usize].as_flattened()
    }

    /// Each touching pair is listed once and solved once, and no two threads ever have the same ball.
    fn check(&self, world: &AnyWorld) {
        let listed: HashSet<_> = self.pairs.iter().collect();
        assert_eq!(listed.len(), self.pairs.len());
        let (at, radii) = (world.positions(), world.radii());
        for (a, b) in (0..at.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let reach = radii[a] + radii[b];
            let touches = (at[a][0] - at[b][0]).abs() <= reach
                && (0..3).map(|axis| (at[a][axis] - at[b][axis]).powi(2)).sum::<f32>() <= reach * reach;
            assert!(!touches || listed.contains(&[a as u32, b as u32]), "{a} and {b} are not listed");
        }
        let mut solved = Vec::new();
        for starts in self.layers.iter().flatten().chain([&self.stray_starts]) {
            solved.extend(starts[0]..starts[starts.len() - 1]);
            for ends in starts.windows(2).take(COLORS as usize - 1) {
                let balls = self.balls(ends[0], ends[1]);
                assert_eq!(balls.iter().collect::<HashSet<_>>().len(), balls.len());
            }
        }
        solved.sort_unstable();
        assert!(solved.into_iter().eq(0..self.pairs.len() as u32));
        for layer in &self.layers {
            let mut owners = HashMap::new();
            for (own, starts) in layer.iter().enumerate() {
                let balls = self.balls(starts[0], starts[starts.len() - 1]);
                assert!(balls.iter().all(|ball| *owners.entry(ball).or_insert(own) == own));
            }
        }
    }
}

/// Numbers that fill the unit cube evenly, and in no order.
fn scattered(number: u32) -> [f32; 3] {
    [0.754_877_666, 0.569_840_291, 0.414_213_562].map(|step| (f64::from(number) * step).fract() as f32)
}

fn after_a_short_step(gpu: &Gpu, world: &mut AnyWorld) -> Machine {
    lend(world).find_first_forces(1e-4).unwrap();
    let mut machine = Machine::new(gpu, world.dimensions());
    pollster::block_on(machine.upload(view(world), 1e-4)).unwrap();
    pollster::block_on(machine.step(view(world), 1e-4)).unwrap();
    machine
}

#[test]
fn a_search_lists_every_touching_pair_once_and_no_colour_has_a_ball_twice() {
    let Some(gpu) = gpu() else { return };
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    for number in 0..4000 {
        let [x, y, size] = scattered(number);
        let radius = if number % 800 == 0 { 1.0 } else { 0.003 * 40f32.powf(size) };
        world.add_ball(Ball::new([4.0 * x - 1002.0, 4.0 * y - 2.0, 0.0], radius)).unwrap();
    }
    let lists = Lists::read(&mut after_a_short_step(&gpu, &mut world));
    lists.check(&world);
    assert!(lists.stray_starts.len() > 100, "the boulders should take many colours, not {}", lists.stray_starts.len());
}

/// Touching balls on a lattice, which are added in no order.
fn shuffled_lattice(dimensions: usize, side: u32) -> AnyWorld {
    let mut world = AnyWorld::with_dimensions(dimensions).unwrap();
    let mut order = Vec::from_iter(0..side.pow(dimensions as u32));
    order.sort_by_key(|number| (number * number).wrapping_mul(0x9e37_79b1));
    for number in order {
        let cell = [number % side, number / side % side, number / (side * side)];
        world.add_ball(Ball::new(cell.map(|at| 0.125 * at as f32), 0.0625)).unwrap();
    }
    world
}

/// Of the pairs of a lattice, 1 in 23 leaves a square of 512 balls, and 1 in 6 a cube of 256. Tiles are less regular
/// than that, but without a sort nearly all pairs would leave them.
#[test]
fn a_sort_puts_most_pairs_into_tiles_and_the_rest_into_patches() {
    let Some(gpu) = gpu() else { return };
    for (dimensions, side, most_between) in [(2, 60, 0.12), (3, 14, 0.4)] {
        let mut world = shuffled_lattice(dimensions, side);
        let mut machine = after_a_short_step(&gpu, &mut world);
        let lists = Lists::read(&mut machine);
        lists.check(&world);
        let between = 1.0 - machine.control.within_tiles as f32 / lists.pairs.len() as f32;
        assert!(between < most_between, "{between} of the pairs are between tiles in {dimensions}D");
        assert_eq!(machine.control.tiled as usize, lists.pairs.len());
    }
}

#[test]
fn balls_that_springs_keep_from_being_sorted_get_wide_colours() {
    let Some(gpu) = gpu() else { return };
    let mut world = shuffled_lattice(2, 44);
    let balls = world.ball_ids().to_vec();
    let hook = world.add_ball(Ball::new([-9.0, 0.0, 0.0], 0.1).pinned(true)).unwrap();
    for ball in balls {
        world.add_spring(Spring::new([hook, ball], 1e-3)).unwrap();
    }
    let mut machine = after_a_short_step(&gpu, &mut world);
    Lists::read(&mut machine).check(&world);
    assert!(machine.control.wide[PAIRS as usize] > 0, "some colours should be wide");
}

/// Rows slide along each other without touching, which frays the tiles.
#[test]
fn balls_are_sorted_anew_once_they_have_mixed() {
    let Some(gpu) = gpu() else { return };
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    world.set_gravity([0.0; 3]).unwrap();
    for (column, row) in (0..40).flat_map(|column| (0..40).map(move |row| (column, row))) {
        let position = [0.125 * column as f32, 0.13 * row as f32, 0.0];
        world
            .add_ball(Ball::new(position, 0.0625).velocity([if row % 2 == 0 { 5.0 } else { -5.0 }, 0.0, 0.0]))
            .unwrap();
    }
    let mut resident = Resident::new(&gpu, &world).unwrap();
    let step = |_| {
        resident.step(&mut world, 1.0 / 60.0).unwrap();
        resident.machine.control.has_sorted
    };
    let sorts: u32 = (0..8).map(step).sum();
    assert!((2..=4).contains(&sorts), "{sorts} sorts");
    resident.read(&mut world).unwrap();
    for (place, at) in world.positions().iter().enumerate() {
        let x = 0.125 * (place / 40) as f32 + if place % 2 == 0 { 5.0 } else { -5.0 } * 8.0 / 60.0;
        assert!((at[0] - x).abs() < 1e-4, "{place} is at {at:?}");
    }
}
