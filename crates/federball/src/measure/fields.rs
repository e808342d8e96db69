//! Coarse-grained fields (Goldhirsch 2010). With a kernel `φ` whose integral is 1,
//!
//! ```text
//! ρ(x) = Σ m·φ(x − xᵢ)        ρ·V(x) = Σ m·v·φ(x − xᵢ)        σ(x) = Σ (m·u⊗u − Σ f⊗a)·φ(x − xᵢ),  u = v − V(xᵢ)
//! ```
//!
//! The kernel is the cubic B-spline of the grid, so the cells add up to the balls' mass, momentum and virial exactly.

use super::stress::{Moment, matrix, moment};
use crate::math::{Bounds, Vec3, Vector};
use crate::model::ball::ball_volume;
use crate::model::{Model, cast_vector, check, setters};
use crate::{AnyDim, Dimension, Error, Result, limits};

/// The most cells of a grid whose spacing is left out.
const DEFAULT_CELLS: f64 = 250_000.0;
/// The most points along a spring at which its stress is put.
const SPRING_POINTS: f32 = 256.0;

/// The cells for [`World::fields`](crate::World::fields). What is left out fits the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grid<D: Dimension> {
    /// The lowest corner; by default that of the balls, or along an axis that repeats, of the periodic box.
    pub min: Option<D::Vector>,
    /// The highest corner.
    pub max: Option<D::Vector>,
    /// About how wide a cell is along each axis; by default two mean diameters. One that is as wide as the grid averages
    /// along that axis.
    pub spacing: Option<D::Vector>,
}

impl<D: Dimension> Grid<D> {
    /// A grid that fits the world.
    pub fn new() -> Self {
        Self { min: None, max: None, spacing: None }
    }

    setters!(min?: D::Vector, max?: D::Vector, spacing?: D::Vector);

    pub(crate) fn cast(self) -> Grid<AnyDim> {
        let [min, max, spacing] = [self.min, self.max, self.spacing].map(|it| it.map(cast_vector::<D, AnyDim>));
        Grid { min, max, spacing }
    }
}

/// The balls as a continuum. Each list has a value for the middle of each cell, with x running fastest and z slowest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fields<D: Dimension> {
    /// The grid's lowest corner.
    pub min: D::Vector,
    /// Its highest corner.
    pub max: D::Vector,
    /// How many there are along x, y and z; in 2D the last is 1.
    pub cells: [usize; 3],
    /// Mass per area in 2D, per volume in 3D.
    pub density: Vec<f32>,
    /// The share of space that balls fill.
    pub fraction: Vec<f32>,
    /// The mean by mass; zero where there is none.
    pub velocity: Vec<D::Vector>,
    /// With rows and columns x, y and z. Compression is positive.
    pub stress: Vec<[[f32; 3]; 3]>,
}

impl Fields<AnyDim> {
    pub(crate) fn cast<E: Dimension>(self) -> Fields<E> {
        let (Self { min, max, cells, density, fraction, velocity, stress }, one) = (self, cast_vector::<AnyDim, E>);
        let velocity = velocity.into_iter().map(one).collect();
        Fields { min: one(min), max: one(max), cells, density, fraction, velocity, stress }
    }
}

/// A grid that has been checked and completed.
struct Cells<'a> {
    model: &'a Model,
    bounds: Bounds,
    counts: [usize; 3],
    /// Of a cell; in 2D its z is 1.
    size: Vec3,
    /// Whether a kernel that passes a side comes in by the other. If not it is mirrored, so that a wall does not thin out
    /// what lies next to it.
    wraps: [bool; 3],
}

impl<'a> Cells<'a> {
    fn new(model: &'a Model, grid: Grid<AnyDim>) -> Result<Self> {
        let (dimensions, radii) = (model.dimensions, &model.balls.radii);
        let diameter = (2.0 * radii.iter().copied().map(f64::from).sum::<f64>() / radii.len() as f64) as f32;
        let fitted = Self::fitted(model);
        let bounds = Bounds { min: grid.min.map_or(fitted.min, Vector), max: grid.max.map_or(fitted.max, Vector) };
        check::corners(bounds.min.0, bounds.max.0, dimensions)?;
        let sides = bounds.max - bounds.min;
        let counts_at =
            |spacing: [f32; 3]| [0, 1, 2].map(|axis| f64::from(sides[axis] / spacing[axis]).round().max(1.0));
        let counts = if let Some(spacing) = grid.spacing {
            spacing[..dimensions].iter().try_for_each(|&width| check::positive("spacing", width, limits::MAGNITUDE))?;
            counts_at(spacing)
        } else {
            let finest = if diameter > 0.0 { 2.0 * diameter } else { sides.length() / 16.0 };
            let coarser = std::iter::successors(Some(finest.max(limits::SMALLEST_RADIUS)), |width| Some(2.0 * width));
            let mut counts = coarser.map(|width| counts_at([width; 3]));
            counts.find(|counts| counts.iter().product::<f64>() <= DEFAULT_CELLS).unwrap_or([1.0; 3])
        };
        if counts.iter().product::<f64>() > limits::CELLS as f64 {
            return Err(Error::Limit { what: "cells of a grid", limit: limits::CELLS });
        }
        let spans = |axis: usize| {
            let period = model.periodic.filter(|periodic| periodic.axes[axis]).map(|periodic| periodic.size()[axis]);
            period.is_some_and(|period| (sides[axis] - period).abs() <= 1e-4 * period)
        };
        let is_slid = model.periodic.is_some_and(|periodic| periodic.shear_offset != 0.0);
        Ok(Self {
            model,
            bounds,
            counts: counts.map(|count| count as usize),
            size: Vector([0, 1, 2].map(|axis| if axis < dimensions { sides[axis] / counts[axis] as f32 } else { 1.0 })),
            wraps: [spans(0), spans(1) && (spans(0) || !is_slid), spans(2)],
        })
    }

    fn fitted(model: &Model) -> Bounds {
        let all = (0..model.balls.len()).map(|index| model.balls.bounds(index)).reduce(Bounds::with);
        let Bounds { mut min, mut max } = all.unwrap_or(Bounds::around(Vec3::ZERO, 0.0));
        for axis in 0..3 {
            [min[axis], max[axis]] = match model.periodic {
                _ if axis >= model.dimensions => [0.0; 2],
                Some(periodic) if periodic.axes[axis] => [periodic.min[axis], periodic.max[axis]],
                _ if min[axis] < max[axis] => [min[axis], max[axis]],
                // Mass points in a row have no width.
                _ => [-0.5, 0.5].map(|half| min[axis] + half * min[axis].abs().max(1.0)),
            };
        }
        Bounds { min, max }
    }

    /// The four cells that the kernel reaches along an axis: each with its weight, and the periods that it lies away.
    fn reach(&self, coordinate: f32, axis: usize) -> [(usize, f32, f32); 4] {
        let place = (coordinate - self.bounds.min[axis]) / self.size[axis] - 0.5;
        let (first, after, count) = (place.floor() as i64 - 1, place - place.floor(), self.counts[axis] as i64);
        let near = |gap: f32| 2.0 / 3.0 - gap * gap * (1.0 - 0.5 * gap);
        let far = |gap: f32| (1.0 - gap) * (1.0 - gap) * (1.0 - gap) / 6.0;
        let weights = [far(after), near(after), near(1.0 - after), far(1.0 - after)];
        [0, 1, 2, 3].map(|step| {
            let (laps, cell) = ((first + step).div_euclid(count), (first + step).rem_euclid(count));
            match self.wraps[axis] {
                true => (cell as usize, weights[step as usize], laps as f32),
                false => ((if laps % 2 == 0 { cell } else { count - 1 - cell }) as usize, weights[step as usize], 0.0),
            }
        })
    }

    /// Calls `add` with each cell's share of a point. One that lies outside the grid has none.
    fn spread(&self, point: Vec3, mut add: impl FnMut(usize, f32)) {
        let middle = self.bounds.center();
        let point = point + self.model.images().map_or(Vec3::ZERO, |images| images.nearest(point - middle).shift);
        let Bounds { min, max } = self.bounds;
        if !(0..3).all(|axis| self.wraps[axis] || (min[axis]..=max[axis]).contains(&point[axis])) {
            return;
        }
        let slid = self.model.periodic.map_or(0.0, |periodic| periodic.shear_offset as f32);
        let layers = if self.model.dimensions == 2 { &[(0, 1.0, 0.0)][..] } else { &self.reach(point[2], 2) };
        for (y, y_weight, laps) in self.reach(point[1], 1) {
            for (x, x_weight, _) in self.reach(point[0] - laps * slid, 0) {
                for &(z, z_weight, _) in layers {
                    add(x + self.counts[0] * (y + self.counts[1] * z), x_weight * y_weight * z_weight);
                }
            }
        }
    }

    /// What each cell gets of some amounts at points, per volume.
    fn gather<const N: usize>(&self, amounts: impl Iterator<Item = (Vec3, [f32; N])>) -> Vec<[f32; N]> {
        let mut sums = vec![[0.0; N]; self.counts.iter().product()];
        for (point, amount) in amounts {
            self.spread(point, |cell, share| {
                (0..N).for_each(|part| sums[cell][part] += f64::from(share * amount[part]))
            });
        }
        let volume: f64 = self.size.0.map(f64::from).iter().product();
        sums.into_iter().map(|sum| sum.map(|part| (part / volume) as f32)).collect()
    }

    fn height(&self, cell: usize) -> f32 {
        self.bounds.min[1] + ((cell / self.counts[0] % self.counts[1]) as f32 + 0.5) * self.size[1]
    }
}

impl Model {
    /// From the [`surface_moments`](Self::surface_moments). The shear of a periodic box is taken out while velocities are
    /// averaged, since they jump at its sides.
    pub fn fields(&self, grid: Grid<AnyDim>, moments: &[Moment]) -> Result<Fields<AnyDim>> {
        let (cells, balls) = (Cells::new(self, grid)?, &self.balls);
        let matter = cells.gather((0..balls.len()).map(|index| {
            let (mass, Vector([x, y, z])) = (balls.masses[index], self.unsheared(index) * balls.masses[index]);
            (balls.positions.get(index), [mass, ball_volume(balls.radii[index], self.dimensions), x, y, z])
        }));
        let flow = |cell: usize| match matter[cell] {
            [density, _, momentum @ ..] if density > 0.0 => Some(Vector(momentum.map(|part| part / density))),
            _ => None,
        };
        let of_balls = (0..balls.len()).map(|index| {
            let (center, mut own) = (balls.positions.get(index), self.unsheared(index));
            cells.spread(center, |cell, share| own -= flow(cell).unwrap_or_default() * share);
            (center, (moments[index] + moment(own * balls.masses[index], own)).0)
        });
        // A spring may be longer than a cell, and its stress lies all along it.
        let of_springs = self.spring_moments().flat_map(|([first, _], way, moment)| {
            let crossed = (0..3).map(|axis| way[axis].abs() / cells.size[axis]).sum::<f32>();
            let points = (4.0 * crossed).ceil().clamp(1.0, SPRING_POINTS);
            let at = move |point: u16| balls.positions.get(first) + way * ((f32::from(point) + 0.5) / points);
            (0..points as u16).map(move |point| (at(point), (moment * (1.0 / points)).0))
        });
        let stress = cells.gather(of_balls.chain(of_springs));
        let sheared = |cell: usize| flow(cell).map(|own| own + self.flow_at(Vec3::axis(1) * cells.height(cell)));
        Ok(Fields {
            min: cells.bounds.min.0,
            max: cells.bounds.max.0,
            cells: cells.counts,
            density: matter.iter().map(|cell| cell[0]).collect(),
            fraction: matter.iter().map(|cell| cell[1]).collect(),
            velocity: (0..matter.len()).map(|cell| sheared(cell).unwrap_or_default().0).collect(),
            stress: stress.into_iter().map(|cell| matrix(Vector(cell))).collect(),
        })
    }
}
