//! The radii of a fill.

use crate::support::*;

fn radii(dimensions: usize, change: impl FnOnce(Fill<AnyDim>) -> Fill<AnyDim>) -> Result<Vec<f32>> {
    let mut world = space(dimensions, 0.0);
    world.fill(change(Fill::new(block(dimensions, Vec3::ZERO, Vec3::ONE), 0.01)))?;
    Ok(world.radii().to_vec())
}

fn mean_and_deviation(values: impl Iterator<Item = f32> + Clone) -> [f32; 2] {
    let count = values.clone().count() as f32;
    let mean = values.clone().sum::<f32>() / count;
    [mean, (values.map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt()]
}

#[test]
fn a_random_fill_favours_no_size() {
    for (dimensions, low, least_filled) in [(2, 0.003, 0.45), (3, 0.015, 0.27)] {
        let radii = radii(dimensions, |fill| fill.radius([low, 3.0 * low]).arrangement(Arrangement::Random)).unwrap();
        let small = radii.iter().filter(|&&radius| radius < 2.0 * low).count();
        assert_near(small as f32 / radii.len() as f32, 0.5, 0.03, dimensions);
        let unit = if dimensions == 2 { 1.0 } else { 4.0 / 3.0 } * std::f32::consts::PI;
        assert_above(radii.iter().map(|radius| unit * radius.powi(dimensions as i32)).sum(), least_filled, dimensions);
    }
}

#[test]
fn radii_follow_a_normal_or_a_lognormal_curve() {
    let drawn = |distribution| radii(2, |fill| fill.radius([0.0005, 0.006]).distribution(distribution)).unwrap();
    let [mean, deviation] =
        mean_and_deviation(drawn(Distribution::Normal { mean: 0.003, deviation: 0.0005 }).into_iter());
    assert_close(mean, 0.003, 0.01, "mean");
    assert_close(deviation, 0.0005, 0.03, "deviation");
    let radii = drawn(Distribution::Lognormal { median: 0.002, deviation: 0.25 });
    let [mean, deviation] = mean_and_deviation(radii.iter().map(|radius| radius.ln()));
    assert_close(mean.exp(), 0.002, 0.01, "median");
    assert_close(deviation, 0.25, 0.03, "logarithm");
}

#[test]
fn sieving_a_fill_gives_its_sieve_curve_back() {
    let curve = vec![[0.016, 100.0], [0.008, 70.0], [0.006, 20.0], [0.004, 0.0]];
    for dimensions in BOTH {
        let sieved = |fill: Fill<AnyDim>| fill.distribution(Distribution::Sieve(curve.clone()));
        let radii = radii(dimensions, |fill| sieved(fill).arrangement(Arrangement::Random).count(12_000)).unwrap();
        let passing = |opening: f32| -> f32 {
            radii.iter().filter(|&&radius| 2.0 * radius <= opening).map(|radius| radius.powi(dimensions as i32)).sum()
        };
        for [opening, percent] in curve.iter().copied().chain([[0.008 * 2f32.sqrt(), 85.0]]) {
            assert_near(100.0 * passing(opening) / passing(1.0), percent, 2.0, (dimensions, opening));
        }
    }
}

#[test]
fn a_curve_that_is_none_is_refused() {
    for (distribution, key) in [
        (Distribution::Normal { mean: 0.01, deviation: 0.001 }, "mean"),
        (Distribution::Lognormal { median: 0.01, deviation: 0.0 }, "deviation"),
        (Distribution::Sieve(vec![]), "sieve"),
        (Distribution::Sieve(vec![[0.01, 0.1], [0.02, 1.0]]), "sieve"),
        (Distribution::Sieve(vec![[0.01, 0.0], [0.02, f32::NAN], [0.03, 1.0]]), "sieve"),
        (Distribution::Sieve(vec![[0.0, 0.0], [0.02, 1.0]]), "sieve"),
    ] {
        assert_refused(radii(2, |fill| fill.distribution(distribution)), key);
    }
}
