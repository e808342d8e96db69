use super::{Vec3, Vector};

/// SplitMix64. It is written out because a seed must give the same scene in every release and on every platform.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(u64);

impl Random {
    /// One of many independent sequences for a seed.
    pub fn new(seed: u64, sequence: u64) -> Self {
        Self(Self(seed).bits() ^ Self(!sequence).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
    }

    /// A point spread evenly over the unit disc or ball.
    pub fn in_unit_ball(&mut self, dimensions: usize) -> Vec3 {
        loop {
            let point = Vector([0, 1, 2].map(|axis| if axis < dimensions { self.between(-1.0, 1.0) } else { 0.0 }));
            if point.length_squared() <= 1.0 {
                return point;
            }
        }
    }
}
