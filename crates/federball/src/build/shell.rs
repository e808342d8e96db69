//! Jellies of shapes that are thinner than their lattice, such as a shell or a drawn line.
//!
//! A lattice fine enough for a wall of a hundredth of the size would have 100,000 balls, so the wall is thickened.

use super::lattice::Lattice;
use super::region::Solid;
use super::steps;
use crate::Result;
use crate::math::{Bounds, Random, Vec3, Vector};
use crate::model::check;

/// A thin shape holds less than this share of the cubes that it touches, and is under two thirds of a step thick.
const THIN: f32 = 0.4;
/// In steps, on either side of the surface. It is over half a cube's diagonal, so no outer node starts on the far side.
const PADDING: f32 = 0.9;

/// Random points in the box, and how many of them must be inside to tell the volume within a fifth.
const SAMPLES: usize = 250_000;
const FEWEST_HITS: usize = 25;

/// `lattice` has `counts` cubes along each axis of the solid's box.
pub(super) fn is_thin(solid: &Solid, lattice: &Lattice, counts: [usize; 3]) -> bool {
    if !matches!(solid, Solid::Outline(_) | Solid::Mesh(_)) {
        return false;
    }
    let Bounds { min, max } = solid.bounds();
    // A little over half a step, so that a wall between two layers of cubes touches one of them.
    let touched = Lattice::new(min, max, counts, |point| is_near(solid, point, 0.55 * lattice.longest_step()));
    lattice.kept == 0 || (lattice.kept as f32) < THIN * touched.kept as f32
}

/// A fitted lattice of all that is near the solid, shrunk back to the solid's size.
pub(super) fn thickened(solid: &Solid, step: f32, dimensions: usize) -> Lattice {
    let Bounds { mut min, mut max } = solid.bounds();
    let size = (max - min).0.into_iter().fold(0.0, f32::max);
    // So that the cubes have their `step` after shrinking.
    let factor = 1.0 - 2.0 * PADDING * step / size;
    let padding = PADDING * step / factor;
    let mut counts = [0; 3];
    for axis in 0..dimensions {
        min[axis] -= padding;
        max[axis] += padding;
        counts[axis] = steps(max[axis] - min[axis], step / factor) as usize;
    }
    let mut lattice = Lattice::new(min, max, counts, |point| is_near(solid, point, padding));
    lattice.fit(|point| {
        let nearest = solid.nearest_on_surface(point, padding + 1.5 * step).filter(|_| !solid.contains(point))?;
        Some(nearest + (point - nearest).direction()? * padding)
    });
    lattice.scale(solid.bounds().center(), factor);
    lattice
}

/// The solid's own area or volume, from the share of random points that it contains.
pub(super) fn volume(solid: &Solid, dimensions: usize) -> Result<f32> {
    let Bounds { min, max } = solid.bounds();
    let mut random = Random::new(0, 0);
    let points = (0..SAMPLES).map(|_| Vector([0, 1, 2].map(|axis| random.between(min[axis], max[axis]))));
    let hits = points.filter(|&point| solid.contains(point)).count();
    if hits < FEWEST_HITS {
        let problem = format!("must enclose some space: at least 1/{} of the box around them", SAMPLES / FEWEST_HITS);
        return check::invalid(if dimensions == 2 { "points" } else { "triangles" }, problem);
    }
    Ok(hits as f32 / SAMPLES as f32 * (max - min).0[..dimensions].iter().product::<f32>())
}

fn is_near(solid: &Solid, point: Vec3, reach: f32) -> bool {
    solid.contains(point) || solid.nearest_on_surface(point, reach).is_some()
}
