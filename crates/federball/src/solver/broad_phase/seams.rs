//! Finds the pairs that meet across the sides of a periodic box.

use super::neighbor_list::{NeighborList, SweptSphere};
use crate::collide::Strips;
use crate::math::{Bounds, Vector};
use crate::model::periodic::{Image, Images};
use crate::solver::bodies::BodyIndex;

impl<const D: usize> SweptSphere<D> {
    fn copy(&self, image: Image<D>) -> Self {
        Self { origin: self.origin + image.shift, velocity: self.velocity + image.velocity(), ..*self }
    }
}

#[derive(Clone)]
pub(super) struct Seams<const D: usize> {
    /// When the list was built.
    images: Images,
    /// Those of them that are not the box itself.
    copies: Vec<Image<D>>,
    /// Around all swept spheres.
    pub bounds: Bounds,
}

impl<const D: usize> Seams<D> {
    pub fn new(images: Images, bounds: Bounds) -> Self {
        Self { images, copies: images.around().filter(|image| image.shift != Vector::ZERO).collect(), bounds }
    }

    /// Calls `found` for the bodies that a copy of one may meet, some more than once.
    pub fn near(
        &self,
        own: &SweptSphere<D>,
        list: &NeighborList<D>,
        strips: &Strips<D>,
        mut found: impl FnMut(BodyIndex),
    ) {
        for sphere in self.copies.iter().map(|&image| list.bounding_sphere(&own.copy(image))) {
            if sphere.radius > 0.0 && Bounds::around(sphere.center.resize(), sphere.radius).meets(&self.bounds) {
                strips.near(sphere, |index| found(BodyIndex(index)));
            }
        }
    }

    /// Whether two spheres meet as they lie, and whether the first meets the nearest copy of the second.
    pub fn meet(&self, [a, b]: [&SweptSphere<D>; 2], list: &NeighborList<D>) -> [bool; 2] {
        let reach = a.reach() + b.reach();
        [*b, b.copy(self.images.nearest(b.origin - a.origin))].map(|b| list.closest_squared(a, &b) < reach * reach)
    }
}
