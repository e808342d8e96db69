//! How densely balls fill a box, and how many contacts they have.

use crate::math::{Bounds, Vec3};
use crate::model::ball::ball_volume;
use crate::model::{Model, check};
use crate::{AnyDim, Collider, Contact, Result};

/// The slices in which a sphere that a box cuts is measured.
const SLICES: u8 = 12;

/// The packing of the balls in a box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackingState {
    /// How many have their centre in it.
    pub balls: usize,
    /// The share of it that balls fill, with those that its sides cut counted in part.
    pub fraction: f32,
    /// The mean number of [`contacts`](crate::World::contacts) of those balls, with obstacles too; 0 if there are none.
    pub coordination: f32,
}

/// The area of a disc around the origin that lies between the axes and a corner, with the sign of `x·y`.
fn quadrant(radius: f64, [x, y]: [f64; 2]) -> f64 {
    let [width, height] = [x, y].map(|side| side.abs().min(radius));
    let chord = |at: f64| (radius * radius - at * at).max(0.0).sqrt();
    let under_rim = |at: f64| 0.5 * (at * chord(at) + radius * radius * libm::atan2(at, chord(at)));
    let inside = width.min(chord(height));
    (inside * height + under_rim(width) - under_rim(inside)).copysign(x * y)
}

/// The area or volume of a ball that lies in a box.
fn part_inside(center: Vec3, radius: f32, region: Bounds, dimensions: usize) -> f64 {
    let (own, [low, high]) = (Bounds::around(center, radius), [region.min, region.max].map(|corner| corner - center));
    if !region.meets(&own) {
        return 0.0;
    } else if (0..dimensions).all(|axis| low[axis] <= -radius && radius <= high[axis]) {
        return ball_volume(radius, dimensions).into();
    }
    let ([left, bottom, back], [right, top, front]) = (low.0.map(f64::from), high.0.map(f64::from));
    let (radius, corners) = (f64::from(radius), [[right, top], [left, top], [right, bottom], [left, bottom]]);
    let area =
        |disc: f64| corners.iter().zip([1.0, -1.0, -1.0, 1.0]).map(|(&at, sign)| sign * quadrant(disc, at)).sum();
    if dimensions == 2 {
        return area(radius);
    }
    // Gauss's rule of two points in each slice.
    let (first, thickness) = (back.max(-radius), (front.min(radius) - back.max(-radius)) / f64::from(SLICES));
    let nodes = (0..SLICES).flat_map(|slice| [-1.0, 1.0].map(|side| f64::from(slice) + 0.5 + side / 12f64.sqrt()));
    let depths = nodes.map(|node| first + node * thickness);
    0.5 * thickness * depths.map(|z| -> f64 { area((radius * radius - z * z).max(0.0).sqrt()) }).sum::<f64>()
}

impl Model {
    pub fn packing(&self, region: Bounds, contacts: &[Contact<AnyDim>]) -> Result<PackingState> {
        check::corners(region.min.0, region.max.0, self.dimensions)?;
        let (sides, middle) = (region.max - region.min, region.center());
        if let Some(periodic) = self.periodic
            && (0..self.dimensions).any(|axis| periodic.axes[axis] && sides[axis] > 1.0001 * periodic.size()[axis])
        {
            return check::invalid("max", "must be within one period of `min` along each axis that repeats");
        }
        let copies: Vec<Vec3> = match self.images() {
            Some(images) => images.around().map(|image| image.shift).collect(),
            None => vec![Vec3::ZERO],
        };
        let about_middle = Bounds { min: region.min - middle, max: region.max - middle };
        let filled = (0..self.balls.len()).flat_map(|index| {
            let (center, radius) = (self.shortest(self.balls.positions.get(index) - middle), self.balls.radii[index]);
            copies.iter().map(move |&shift| part_inside(center + shift, radius, about_middle, self.dimensions))
        });
        let volume: f64 = sides.0[..self.dimensions].iter().copied().map(f64::from).product();

        let inside = Vec::from_iter(self.balls_in(region).into_iter().map(|index| self.balls.table.ids[index]));
        let parties = contacts.iter().flat_map(|contact| [Collider::Ball(contact.ball), contact.other]);
        let touches =
            parties.filter(|party| matches!(party, Collider::Ball(ball) if inside.binary_search(ball).is_ok()));
        Ok(PackingState {
            balls: inside.len(),
            fraction: (filled.sum::<f64>() / volume) as f32,
            coordination: touches.count() as f32 / inside.len().max(1) as f32,
        })
    }
}
