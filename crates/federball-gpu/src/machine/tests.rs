//! What no caller can see or cause: the lists as they lie on the device, and submissions that are cut or dropped.

use std::collections::HashSet;

use federball::internals::handover::{lend, view};
use federball::{AnyWorld, Ball};

use super::*;
use crate::Resident;
use crate::layout::PAIRS;
use crate::transfer::Fault;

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
    for fault in [Fault::DropsDispatches, Fault::DropsAll] {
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

#[test]
fn a_search_lists_every_touching_pair_once_and_no_colour_has_a_ball_twice() {
    let Some(gpu) = gpu() else { return };
    let mut world = AnyWorld::with_dimensions(2).unwrap();
    for number in 0..4000 {
        let [x, y, size] =
            [0.754_877_666, 0.569_840_291, 0.414_213_562].map(|step| (f64::from(number) * step).fract() as f32);
        let radius = if number % 800 == 0 { 1.0 } else { 0.003 * 40f32.powf(size) };
        world.add_ball(Ball::new([4.0 * x - 1002.0, 4.0 * y - 2.0, 0.0], radius)).unwrap();
    }
    lend(&mut world).find_first_forces(1e-4).unwrap();
    let mut machine = Machine::new(&gpu, 2);
    let contents = pollster::block_on(async {
        machine.upload(view(&world), 1e-4).await?;
        machine.step(view(&world), 1e-4).await?;
        let [listed, colors] = [machine.control.listed, machine.control.colors].map(|counts| counts[PAIRS as usize]);
        let starts = Span { slot: Slot::Control, bytes: start_byte(PAIRS, 0)..start_byte(PAIRS, colors + 1) };
        let reads = vec![machine.span(Slot::Links, listed as usize), starts];
        machine.exchange(|_| Ok(Errand { reads, ..Errand::default() })).await
    });
    let [links, starts] = &contents.unwrap()[..] else { panic!("two spans were read") };
    let pairs: Vec<[u32; 2]> = links.chunks(Slot::Links.stride(2) / 4).map(|link| [link[0], link[1]]).collect();
    let listed: HashSet<_> = pairs.iter().collect();
    assert_eq!(listed.len(), pairs.len());

    let (at, radii) = (world.positions(), world.radii());
    for (a, b) in (0..at.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let touches = (at[a][0] - at[b][0]).hypot(at[a][1] - at[b][1]) <= radii[a] + radii[b];
        assert!(!touches || listed.contains(&[a as u32, b as u32]), "{a} and {b} are not listed");
    }
    assert!(starts.len() > 100, "the boulders should take many colours, not {}", starts.len());
    assert!(machine.control.wide[PAIRS as usize] > 0, "some colours should be wide");
    for ends in starts.windows(2).take(COLORS as usize - 1) {
        let balls = pairs[ends[0] as usize..ends[1] as usize].as_flattened();
        assert_eq!(balls.iter().collect::<HashSet<_>>().len(), balls.len());
    }
}
