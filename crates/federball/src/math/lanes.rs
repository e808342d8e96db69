//! SIMD lanes. Their number is fixed whatever the processor, so that results do not depend on it.
//!
//! Everything that touches lanes is `#[inline(always)]` and free of closures: only then is it compiled with the
//! instructions that `dispatch!` has found.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, mask32x8};

use super::{Real, Spin, Vector};

pub(crate) const LANES: usize = 8;

/// One number for each lane, in a register.
pub(crate) type Wide<S> = f32x8<S>;
/// Four numbers that are loaded together.
pub(crate) type Row = [f32; 4];
/// One bit for each lane.
pub(crate) type LaneBits = u8;

/// One index in a table for each lane. Knowing the largest, one check of bounds serves them all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LaneIndices {
    indices: [u32; LANES],
    largest: u32,
}

pub(crate) const IN_ORDER: LaneIndices = LaneIndices { indices: [0, 1, 2, 3, 4, 5, 6, 7], largest: 7 };

impl LaneIndices {
    #[inline(always)]
    pub fn new(indices: [u32; LANES]) -> Self {
        Self { indices, largest: indices.into_iter().fold(0, u32::max) }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, index: u32) {
        (self.indices[lane], self.largest) = (index, self.largest.max(index));
    }
}

impl std::ops::Deref for LaneIndices {
    type Target = [u32; LANES];

    #[inline(always)]
    fn deref(&self) -> &[u32; LANES] {
        &self.indices
    }
}

impl<S: Simd> Real for Wide<S> {
    type Mask = mask32x8<S>;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn below(self, other: Self) -> mask32x8<S> {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn select(mask: mask32x8<S>, then: Self, otherwise: Self) -> Self {
        mask.select(then, otherwise)
    }

    // On x86 these instructions treat signed zeros and NaN just as the portable versions do.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn at_most(self, limit: Self) -> Self {
        limit.min(self)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn at_least(self, limit: Self) -> Self {
        limit.max(self)
    }
}

#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask32x8<S>) -> LaneBits {
    mask.to_bitmask() as LaneBits
}

#[inline(always)]
pub(crate) fn mask<S: Simd>(simd: S, bits: LaneBits) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, bits.into())
}

pub(crate) fn lanes_of(mut bits: LaneBits) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = bits.trailing_zeros() as usize;
        bits &= bits.wrapping_sub(1);
        (lane < LANES).then_some(lane)
    })
}

/// One number for each lane, in memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Pack(pub [f32; LANES]);

impl Pack {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, value: Wide<S>) {
        value.store_array(&mut self.0);
    }

    /// Sets only the lanes of the mask.
    #[inline(always)]
    pub fn merge<S: Simd>(&mut self, lanes: mask32x8<S>, value: Wide<S>) {
        self.set(lanes.select(value, self.get(value.simd)));
    }

    pub fn largest(&self) -> f32 {
        self.0.into_iter().fold(0.0, f32::max)
    }
}

/// One vector for each lane, in memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packs<const D: usize>(pub [Pack; D]);

impl<const D: usize> Default for Packs<D> {
    fn default() -> Self {
        Self([Pack::default(); D])
    }
}

impl<const D: usize> Packs<D> {
    const SPIN: usize = if D == 2 { 1 } else { 3 };

    #[inline(always)]
    fn get_first<S: Simd>(&self, simd: S, count: usize) -> Vector<Wide<S>, D> {
        let mut vector = [Wide::splat(simd, 0.0); D];
        for axis in 0..count {
            vector[axis] = self.0[axis].get(simd);
        }
        Vector(vector)
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vector<Wide<S>, D> {
        self.get_first(simd, D)
    }

    #[inline(always)]
    pub fn get_spin<S: Simd>(&self, simd: S) -> Spin<Wide<S>, D> {
        self.get_first(simd, Self::SPIN)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: Vector<Wide<S>, D>) {
        for axis in 0..D {
            self.0[axis].set(vector[axis]);
        }
    }

    #[inline(always)]
    pub fn set_spin<S: Simd>(&mut self, spin: Spin<Wide<S>, D>) {
        for axis in 0..Self::SPIN {
            self.0[axis].set(spin[axis]);
        }
    }

    #[inline(always)]
    pub fn merge<S: Simd>(&mut self, lanes: mask32x8<S>, vector: Vector<Wide<S>, D>) {
        for axis in 0..D {
            self.0[axis].merge(lanes, vector[axis]);
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vector<f32, D> {
        Vector(std::array::from_fn(|axis| self.0[axis].0[lane]))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, vector: Vector<f32, D>) {
        for axis in 0..D {
            self.0[axis].0[lane] = vector[axis];
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Transposes the two 4×4 halves side by side, which the portable operations cannot express.
    #[inline]
    fn transpose_halves(avx2: Avx2, rows: [std::arch::x86_64::__m256; 4]) -> [std::arch::x86_64::__m256; 4] {
        use std::arch::x86_64::_mm256_shuffle_ps as shuffle;
        let [a, b, c, d] = rows;
        let (low_ab, high_ab) = (shuffle::<0x44>(a, b), shuffle::<0xee>(a, b));
        let (low_cd, high_cd) = (shuffle::<0x44>(c, d), shuffle::<0xee>(c, d));
        let (first, second) = (shuffle::<0x88>(low_ab, low_cd), shuffle::<0xdd>(low_ab, low_cd));
        [first, second, shuffle::<0x88>(high_ab, high_cd), shuffle::<0xdd>(high_ab, high_cd)]
    }
);

#[inline(always)]
fn transpose_four<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (low_ac, high_ac, low_bd, high_bd) = (a.zip_low(c), a.zip_high(c), b.zip_low(d), b.zip_high(d));
    [low_ac.zip_low(low_bd), low_ac.zip_high(low_bd), high_ac.zip_low(high_bd), high_ac.zip_high(high_bd)]
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, [a, b, c, d]: [Wide<S>; 4]) -> [Wide<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = transpose_halves(avx2, [a.into(), b.into(), c.into(), d.into()]);
        return [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)];
    }
    let (a, b, c, d) = (simd.split_f32x8(a), simd.split_f32x8(b), simd.split_f32x8(c), simd.split_f32x8(d));
    let (low, high) = (transpose_four([a.0, b.0, c.0, d.0]), transpose_four([a.1, b.1, c.1, d.1]));
    [low[0].combine(high[0]), low[1].combine(high[1]), low[2].combine(high[2]), low[3].combine(high[3])]
}

/// The four numbers of one row of the records at `indices`.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn gather<S: Simd, const N: usize>(
    simd: S,
    table: &[[Row; N]],
    indices: &LaneIndices,
    row: usize,
) -> [Wide<S>; 4] {
    assert!((indices.largest as usize) < table.len());
    let mut halves = [Wide::splat(simd, 0.0); 4];
    for lane in 0..4 {
        // SAFETY: no index is above `largest`, which is within the table.
        let (low, high) =
            unsafe { (table.get_unchecked(indices[lane] as usize), table.get_unchecked(indices[lane + 4] as usize)) };
        halves[lane] = f32x4::load_array_ref(simd, &low[row]).combine(f32x4::load_array_ref(simd, &high[row]));
    }
    transpose(simd, halves)
}

/// The reverse of [`gather`]. Of lanes with one index the lowest wins, so spare lanes may repeat the first.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn scatter<S: Simd, const N: usize>(
    table: &mut [[Row; N]],
    indices: &LaneIndices,
    row: usize,
    columns: [Wide<S>; 4],
) {
    let simd = columns[0].simd;
    assert!((indices.largest as usize) < table.len());
    let halves = transpose(simd, columns);
    for step in 0..LANES {
        let lane = LANES - 1 - step;
        let (low, high) = simd.split_f32x8(halves[lane % 4]);
        // SAFETY: no index is above `largest`, which is within the table.
        let record = unsafe { table.get_unchecked_mut(indices[lane] as usize) };
        (if lane < 4 { low } else { high }).store_array(&mut record[row]);
    }
}

/// Asks the cache for what lies some way after `item` in its list, which need not exist. The processor does not
/// foresee by itself what the passes over a large world read.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    for line in 0..size_of::<T>().div_ceil(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const AHEAD: usize = 16;
        let address = std::ptr::from_ref(item).wrapping_add(AHEAD).cast::<i8>().wrapping_add(64 * line);
        // SAFETY: every x86-64 has this instruction, and it is only a hint that any address may be given to.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}
