//! A box whose opposite sides are joined.

use super::{Model, cast_vector, check, setters};
use crate::math::{Vec3, Vector};
use crate::{AnyDim, Dimension, Result};

/// A box that repeats itself: a ball that leaves by one side comes in by the other, and balls meet across the sides.
///
/// ```
/// use federball::{Ball, Periodic, World2};
///
/// let mut world = World2::new();
/// world.set_gravity([0.0, 0.0])?;
/// world.set_periodic(Some(Periodic::new([0.0, 0.0], [1.0, 1.0])))?;
/// let ball = world.add_ball(Ball::new([0.9, 0.5], 0.05).velocity([2.0, 0.0]))?;
/// world.step(0.1)?;
/// assert!((world.ball(ball)?.position[0] - 0.1).abs() < 1e-5);
/// # Ok::<(), federball::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Periodic<D: Dimension> {
    /// The lowest corner.
    pub min: D::Vector,
    /// The highest corner.
    pub max: D::Vector,
    /// Whether it repeats along x, y and z; along all by default. In 2D the last is not used.
    pub axes: [bool; 3],
    /// Per second: the image above moves along x at this rate times the box's height (Lees and Edwards 1972).
    pub shear_rate: f32,
    /// The length by which the image above has moved so far.
    pub shear_offset: f64,
}

impl<D: Dimension> Periodic<D> {
    /// A box that repeats along every axis, without shear.
    pub fn new(min: D::Vector, max: D::Vector) -> Self {
        Self { min, max, axes: [true; 3], shear_rate: 0.0, shear_offset: 0.0 }
    }

    setters!(axes: [bool; 3], shear_rate: f32, shear_offset: f64);

    pub(crate) fn cast<E: Dimension>(self) -> Periodic<E> {
        let Self { min, max, axes, shear_rate, shear_offset } = self;
        Periodic { min: cast_vector::<D, E>(min), max: cast_vector::<D, E>(max), axes, shear_rate, shear_offset }
    }
}

impl Periodic<AnyDim> {
    pub(crate) fn check(&self, dimensions: usize) -> Result<()> {
        check::corners(self.min, self.max, dimensions)?;
        check::finite("shear_rate", self.shear_rate)?;
        check::finite("shear_offset", self.shear_offset as f32)?;
        check::finite("shear_rate", self.shear_rate * self.size()[1])?;
        if !self.axes[..dimensions].contains(&true) {
            return check::invalid("axes", "must name at least one axis");
        }
        match (self.shear_rate != 0.0, self.shear_offset != 0.0) {
            _ if self.axes[0] && self.axes[1] => Ok(()),
            (true, _) => check::invalid("shear_rate", "needs both x and y among the `axes`"),
            (_, true) => check::invalid("shear_offset", "needs both x and y among the `axes`"),
            _ => Ok(()),
        }
    }

    pub(crate) fn size(&self) -> Vec3 {
        Vector(self.max) - Vector(self.min)
    }

    /// Lets `seconds` pass.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let [width, height, _] = self.size().0.map(f64::from);
        self.shear_offset = (self.shear_offset + f64::from(self.shear_rate) * height * seconds).rem_euclid(width);
    }

    pub(crate) fn images(&self) -> Images {
        let size = self.size();
        Images {
            periods: Vector([0, 1, 2].map(|axis| if self.axes[axis] { size[axis] } else { 0.0 })),
            offset: self.shear_offset.rem_euclid(size[0].into()) as f32,
            speed: self.shear_rate * size[1],
        }
    }

    /// How far it is from a point inside to a side that repeats, along a unit vector, and where one comes in again.
    pub(crate) fn way_out(&self, point: Vec3, direction: Vec3) -> (f32, Option<Vec3>) {
        let sides = |axis: usize| if direction[axis] > 0.0 { [self.max, self.min] } else { [self.min, self.max] };
        let way = |axis: usize| (((sides(axis)[0][axis] - point[axis]) / direction[axis]).max(0.0), axis);
        let ways = (0..3).filter(|&axis| self.axes[axis] && direction[axis] != 0.0).map(way);
        let Some((length, axis)) = ways.min_by(|a, b| a.0.total_cmp(&b.0)) else { return (f32::INFINITY, None) };
        let mut entry = point + direction * length;
        entry[axis] = sides(axis)[1][axis];
        if axis == 1 && self.shear_offset != 0.0 {
            let slid = entry[0] - direction[1].signum() * self.images().offset;
            entry[0] = self.min[0] + (slid - self.min[0]).rem_euclid(self.size()[0]);
        }
        (length, Some(entry).filter(|_| length.is_finite()))
    }

    /// The image of a point that lies in the box.
    pub(crate) fn image_inside(&self, point: Vec3) -> Image<3> {
        self.images().nearest(point - (Vector(self.min) + Vector(self.max)) * 0.5)
    }
}

/// The copies of a periodic box at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Images {
    /// Zero along an axis on which it does not repeat.
    periods: Vec3,
    /// How far along x the image above is, and how fast it moves.
    offset: f32,
    pub speed: f32,
}

/// What is to be added to a position, and to the x of a velocity, to get those of a copy.
#[derive(Clone, Copy, Default)]
pub(crate) struct Image<const D: usize> {
    pub shift: Vector<f32, D>,
    pub speed: f32,
}

impl<const D: usize> Image<D> {
    #[inline]
    pub fn velocity(self) -> Vector<f32, D> {
        Vector::axis(0) * self.speed
    }
}

impl Images {
    pub fn after(self, seconds: f32) -> Self {
        Self { offset: self.offset + self.speed * seconds, ..self }
    }

    pub fn shortest_period(&self) -> f32 {
        self.periods.0.into_iter().filter(|&period| period > 0.0).fold(f32::INFINITY, f32::min)
    }

    /// The periods in a `way` along an axis, to the nearest whole number.
    #[inline]
    fn count(&self, way: f32, axis: usize) -> f32 {
        let period = self.periods[axis];
        if period > 0.0 && way.abs() > 0.5 * period { libm::roundf(way / period) } else { 0.0 }
    }

    /// The nearest copy of what lies `between` away.
    #[inline]
    pub fn nearest<const D: usize>(&self, between: Vector<f32, D>) -> Image<D> {
        let rows = self.count(between[1], 1);
        let mut shift = Vector::<f32, D>::axis(0) * (-rows * self.offset);
        for axis in 0..D {
            shift[axis] -= self.count(between[axis] + shift[axis], axis) * self.periods[axis];
        }
        Image { shift, speed: -rows * self.speed }
    }

    /// The copies next to the box, and the box itself. They cover what lies within half a period of it.
    pub fn around<const D: usize>(self) -> impl Iterator<Item = Image<D>> {
        let steps =
            move |axis: usize, most: i8| if axis < D && self.periods[axis] > 0.0 { -most..=most } else { 0..=0 };
        steps(1, 1).map(f32::from).flat_map(move |row| {
            let slid = row * self.offset - self.count(row * self.offset, 0) * self.periods[0];
            steps(0, if slid == 0.0 { 1 } else { 2 }).flat_map(move |column| {
                steps(2, 1).map(move |layer| {
                    let [x, y, z] = self.periods.0;
                    let shift = Vector([slid + f32::from(column) * x, row * y, f32::from(layer) * z]).resize();
                    Image { shift, speed: row * self.speed }
                })
            })
        })
    }
}

impl Model {
    #[inline]
    pub fn images(&self) -> Option<Images> {
        self.periodic.as_ref().map(Periodic::images)
    }

    pub fn is_sheared(&self) -> bool {
        self.periodic.is_some_and(|periodic| periodic.shear_rate != 0.0)
    }

    /// The velocity of the shear at a point, which is zero in the middle of the box.
    pub fn flow_at(&self, point: Vec3) -> Vec3 {
        let speed = |it: Periodic<AnyDim>| it.shear_rate * (point[1] - 0.5 * (it.min[1] + it.max[1]));
        Vec3::axis(0) * self.periodic.map_or(0.0, speed)
    }

    /// The shortest way to any copy of what lies `between` away.
    #[inline]
    pub fn shortest(&self, between: Vec3) -> Vec3 {
        self.images().map_or(between, |images| between + images.nearest(between).shift)
    }
}
