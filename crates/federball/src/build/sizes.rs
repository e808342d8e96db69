//! The radii of a fill's balls.

use crate::Result;
use crate::limits::{MAGNITUDE, SIEVES, SMALLEST_RADIUS};
use crate::math::Random;
use crate::model::check;

/// How the radii of a [`Fill`](crate::Fill) are spread. Its `radius` cuts a normal or lognormal distribution off.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Distribution {
    /// As many balls of each radius.
    #[default]
    Even,
    /// The number of balls follows Gauss's curve in the radius.
    Normal {
        /// The radius at its peak.
        mean: f32,
        /// The standard deviation of the radius.
        deviation: f32,
    },
    /// The number of balls follows Gauss's curve in the logarithm of the radius.
    Lognormal {
        /// The radius at its peak.
        median: f32,
        /// The standard deviation of the radius's natural logarithm.
        deviation: f32,
    },
    /// A sieve curve, which takes the place of the fill's `radius`: openings, which are diameters, each with the share of
    /// the mass that passes it, from 0 to 1 or to 100. Between them the curve is straight on a logarithmic axis.
    Sieve(Vec<[f32; 2]>),
}

/// The classes of size into which a curve, or the stretch between two sieves, is cut.
const CLASSES: u16 = 256;
/// Standard deviations beyond which a curve has too few balls to matter.
const TAIL: f32 = 6.0;

/// A distribution that has been checked, as classes within which radii are spread evenly.
pub(super) struct Sizes {
    /// The smallest and the largest radius.
    pub range: [f32; 2],
    /// Each with its range, and the share of all balls that are in it or a class before it.
    classes: Vec<([f32; 2], f32)>,
}

impl Sizes {
    pub fn new(distribution: &Distribution, [low, high]: [f32; 2], dimensions: usize) -> Result<Self> {
        if let Distribution::Sieve(curve) = distribution {
            return Self::sieved(curve, dimensions);
        }
        check::between("radius", low, SMALLEST_RADIUS, MAGNITUDE)?;
        check::between("radius", high, low, MAGNITUDE)?;
        match *distribution {
            Distribution::Normal { mean, deviation } => {
                Self::bell("mean", mean, deviation, [low, high], [|radius| radius; 2])
            }
            Distribution::Lognormal { median, deviation } => {
                Self::bell("median", median, deviation, [low, high], [libm::logf, libm::expf])
            }
            _ => Ok(Self { range: [low, high], classes: vec![([low, high], 1.0)] }),
        }
    }

    /// Gauss's curve on a `scale` of the radius, whose `inverse` leads back.
    fn bell(
        key: &'static str,
        peak: f32,
        deviation: f32,
        [low, high]: [f32; 2],
        [scale, inverse]: [fn(f32) -> f32; 2],
    ) -> Result<Self> {
        check::positive("deviation", deviation, MAGNITUDE)?;
        if !(low < high && (low..=high).contains(&peak)) {
            return check::invalid(
                key,
                "must lie in the range `radius = [smallest, largest]`, which cuts the sizes off",
            );
        }
        let [first, last] = [low, high].map(|end| ((scale(end) - scale(peak)) / deviation).clamp(-TAIL, TAIL));
        let score = |class: f32| first + (last - first) * class / f32::from(CLASSES);
        let radius = |class: f32| inverse(scale(peak) + deviation * score(class)).clamp(low, high);
        let number = |class: f32| f64::from(libm::expf(-0.5 * score(class + 0.5) * score(class + 0.5)));
        Ok(Self::of((0..CLASSES).map(f32::from).map(|class| ([radius(class), radius(class + 1.0)], number(class)))))
    }

    fn sieved(curve: &[[f32; 2]], dimensions: usize) -> Result<Self> {
        if !(2..=SIEVES).contains(&curve.len()) {
            return check::invalid("sieve", format!("must hold 2 to {SIEVES} openings, but holds {}", curve.len()));
        }
        curve
            .iter()
            .try_for_each(|&[opening, _]| check::between("sieve", opening, 2.0 * SMALLEST_RADIUS, MAGNITUDE))?;
        let mut curve = curve.to_vec();
        curve.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
        let rises = curve.windows(2).all(|pair| pair[0][1] <= pair[1][1]);
        if !rises || curve[0][1] != 0.0 || ![1.0, 100.0].contains(&curve[curve.len() - 1][1]) {
            let rule = "must give the share of the mass that passes each opening, rising from 0 to 1 or to 100";
            return check::invalid("sieve", rule);
        }
        let classes = curve.windows(2).filter(|pair| pair[0][1] < pair[1][1]).flat_map(|pair| {
            let ([fine, below], [coarse, above]) = (pair[0], pair[1]);
            let radius = move |class: f32| 0.5 * fine * libm::powf(coarse / fine, class / f32::from(CLASSES));
            (0..CLASSES).map(f32::from).map(move |class| {
                let number = f64::from(above - below) / libm::pow(radius(class + 0.5).into(), dimensions as f64);
                ([radius(class), radius(class + 1.0)], number)
            })
        });
        Ok(Self::of(classes))
    }

    /// From ascending classes, each with a number in proportion to its balls.
    fn of(numbers: impl Iterator<Item = ([f32; 2], f64)> + Clone) -> Self {
        let (total, mut below) = (numbers.clone().map(|(_, number)| number).sum::<f64>(), 0.0);
        let classes = Vec::from_iter(numbers.map(|(range, number)| {
            below += number;
            (range, (below / total) as f32)
        }));
        Self { range: [classes[0].0[0], classes[classes.len() - 1].0[1]], classes }
    }

    pub fn draw(&self, random: &mut Random) -> f32 {
        let share = if self.classes.len() == 1 { 0.0 } else { random.between(0.0, 1.0) };
        let ([low, high], _) = self.classes[self.classes.partition_point(|&(_, below)| below <= share)];
        random.between(low, high)
    }

    /// The radius of a ball of the mean volume, by Simpson's rule in each class.
    pub fn typical(&self, dimensions: usize) -> f32 {
        let power = |radius: f32| libm::pow(radius.into(), dimensions as f64);
        let (mut mean, mut before) = (0.0, 0.0);
        for &([low, high], below) in &self.classes {
            mean += f64::from(below - before) * (power(low) + 4.0 * power(0.5 * (low + high)) + power(high)) / 6.0;
            before = below;
        }
        libm::pow(mean, 1.0 / dimensions as f64) as f32
    }
}
