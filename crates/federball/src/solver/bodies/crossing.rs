//! The lanes of a batch whose second body is a copy, across a side of a periodic box.

use crate::math::Vector;
use crate::math::lanes::{LANES, LaneBits, Pack, Packs};
use crate::model::periodic::Images;

#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Crossing {
    pub lanes: LaneBits,
    /// What shear adds to the copy's velocity along x.
    pub speed: Pack,
}

impl Crossing {
    /// Makes each `offset` lead to the nearest copy of the body that lies `between` away.
    pub fn find<const D: usize>(offset: &mut Packs<D>, between: &Packs<D>, images: &Images) -> Self {
        let mut crossing = Self::default();
        for lane in 0..LANES {
            let image = images.nearest(between.lane(lane));
            if image.shift != Vector::ZERO {
                offset.set_lane(lane, offset.lane(lane) + image.shift);
                crossing.lanes |= 1 << lane;
                crossing.speed.0[lane] = image.speed;
            }
        }
        crossing
    }

    /// Moves the copies on by `seconds`.
    #[inline]
    pub fn slide<const D: usize>(&self, offset: &mut Packs<D>, seconds: f32) {
        for lane in crate::math::lanes::lanes_of(self.lanes) {
            offset.set_lane(lane, offset.lane(lane) + Vector::axis(0) * (self.speed.0[lane] * seconds));
        }
    }
}
