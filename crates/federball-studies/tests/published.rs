//! Small versions of the studies. Their tolerances allow for the noise of so few balls.

use federball_studies::drum::Drum;
use federball_studies::gas::{self, DISCS, SPHERES};
use federball_studies::hopper::{self, Beverloo, Hopper};
use federball_studies::oedometer::Oedometer;
use federball_studies::shear::{Layer, Stage};
use federball_studies::silo::{self, Walls};
use federball_studies::{collision, packing};

#[track_caller]
fn assert_within(measured: f64, published: f64, tolerance: f64) {
    assert!((measured - published).abs() <= tolerance, "{measured} is not within {tolerance} of {published}");
}

#[test]
fn hard_discs_and_spheres_have_the_published_pressure() {
    for (state, row, seconds) in [(DISCS[1], 24, 12.0), (DISCS[3], 24, 4.0), (SPHERES[1], 9, 4.0)] {
        assert_within(gas::pressure(state, row, seconds).unwrap().z / state.z, 1.0, 0.01);
    }
}

#[test]
fn speeds_spread_as_maxwell_says() {
    for (state, row) in [(DISCS[1], 24), (SPHERES[0], 8)] {
        assert_within(gas::speeds(state, row, 20).unwrap().distance, 0.0, 0.016);
    }
}

#[test]
fn a_gas_cools_as_haff_says() {
    for (state, row) in [(DISCS[0], 32), (SPHERES[0], 10)] {
        let cooling = gas::cooling(state, row, 0.95).unwrap();
        assert_within(cooling.fitted_time / cooling.predicted_time, 1.0, 0.05);
    }
}

#[test]
fn hoppers_drain_as_beverloo_says() {
    // Spheres jam now and then in an opening of less than 5 diameters.
    for (dimensions, openings, rim) in [(2, [(9.0, 6), (20.0, 2)], 2.0), (3, [(5.2, 3), (8.0, 1)], 1.5)] {
        let discharges =
            openings.map(|(opening, fillings)| Hopper { dimensions, opening }.discharge(fillings).unwrap());
        assert_within(Beverloo::with_rim(&hopper::flows(&discharges), rim).exponent, dimensions as f64 - 0.5, 0.2);
    }
}

#[test]
fn rough_walls_carry_a_deep_bed_as_janssen_says() {
    for (dimensions, width, widths) in [(2, 7.0, 8.0), (3, 4.5, 4.0)] {
        // Arches make the load under one narrow bed of discs scatter by a fifth.
        let beds = if dimensions == 2 { 6 } else { 1 };
        let [deep, deeper] = [widths, 2.0 * widths].map(|widths| {
            let fill =
                |bed| silo::fill(dimensions, width + 0.02 * f64::from(bed), widths, Walls::Rough, 6.0, 1).unwrap();
            let sums = (0..beds).map(fill).fold([0.0; 2], |sums, bed| [sums[0] + bed.load, sums[1] + bed.poured_load]);
            sums.map(|sum| sum / f64::from(beds))
        });
        assert_within(deeper[0] / deep[0], 1.0, 0.25);
        assert_within(deeper[1] / deep[1], 1.0, 0.35);
        assert!(deeper[0] < 0.2 * 2.0 * widths && deeper[1] < 0.25 * 2.0 * widths, "{deeper:?}");
        let slick = silo::fill(dimensions, width, widths, Walls::Slick, 3.0, 1).unwrap();
        assert_within(slick.load / slick.weight, 1.0, 0.02);
    }
}

#[test]
fn smooth_balls_pack_as_densely_as_published() {
    for (dimensions, width) in [(2, 28.0), (3, 11.0)] {
        assert_within(packing::settle(dimensions, width, 3.0).unwrap().fraction, packing::published(dimensions), 0.015);
    }
}

#[test]
fn a_glancing_ball_spins_as_kharaz_measured() {
    assert_within(collision::spin_after_glance(20.0).unwrap() / collision::SPIN_AT_20_DEGREES, 1.0, 0.1);
    assert_within(collision::spin_after_glance(60.0).unwrap() / collision::sliding_spin(60.0), 1.0, 0.01);
}

#[test]
fn grains_press_sideways_and_hold_a_slope_as_their_friction_allows() {
    // Jaky's `K₀ = 1 − sin φ` and the slope `φ` itself, for the inner friction of spheres, which is 20° to 30°.
    // One bed's ratio scatters by 0.05, which is 3°.
    let ratio = (1..=4).map(|seed| Oedometer { width: 8.0 }.press(seed).unwrap()).sum::<f64>() / 4.0;
    assert_within((1.0 - ratio).asin().to_degrees(), 25.0, 7.0);
    assert_within(Drum { radius: 7.0 }.turn(2.0, 1).unwrap().0, 25.0, 5.0);
}

#[test]
fn a_sheared_layer_swells_and_resists_more_when_it_is_fast() {
    let stages = [(0.2, 10.0), (0.02, 4.0)].map(|(inertial_number, strain)| Stage { inertial_number, strain });
    let [fast, slow] = Layer { width: 12.0 }.shear(&stages, 1).unwrap().0[..] else { panic!("one flow a stage") };
    assert!(fast.friction > slow.friction && fast.fraction < slow.fraction, "{fast:?} against {slow:?}");
    // For discs, da Cruz and others (2005) found `μ ≈ 0.25 + 1.1·I`.
    assert_within(slow.friction, 0.25 + 1.1 * 0.02, 0.05);
}

#[test]
fn one_ball_into_two_returns_at_a_fifth_of_its_speed() {
    for dimensions in [2, 3] {
        assert_within(collision::one_into_two(dimensions).unwrap().error, 0.0, 1e-5);
    }
}
