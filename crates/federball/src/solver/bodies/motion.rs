//! What the hot loops read and write of a body, and how they fetch it for a batch of lanes.

use fearless_simd::Simd;

use crate::math::lanes::{self, LaneIndices, Packs, Row, Wide};
use crate::math::{Real, Spin, Vector};

/// Whether a body is awake, pinned or asleep, as a number so that SIMD lanes can hold it.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Activity<T>(T);

impl Activity<f32> {
    pub const AWAKE: Self = Self(1.0);
    pub const PINNED: Self = Self(0.0);
    /// It wakes at any touch.
    pub const ASLEEP: Self = Self(-1.0);
    /// It sleeps, and bears what rests on it as a pinned body would.
    pub const BEARING: Self = Self(-0.5);

    #[inline(always)]
    pub fn is_pinned(self) -> bool {
        self.0 == Self::PINNED.0
    }

    #[inline(always)]
    pub fn is_bearing(self) -> bool {
        self.0 == Self::BEARING.0
    }
}

impl<T: Real> Activity<T> {
    #[inline(always)]
    pub fn is_awake(self) -> T::Mask {
        self.0.positive()
    }

    #[inline(always)]
    pub fn is_asleep(self) -> T::Mask {
        self.0.negative()
    }

    /// Whether a constraint between the two is solved: one is awake, and the other is awake, pinned or bearing.
    #[inline(always)]
    pub fn is_solved_with(self, other: Self) -> T::Mask {
        (self.0 + other.0).positive()
    }

    /// Whether one is awake and the other asleep.
    #[inline(always)]
    pub fn may_wake(self, other: Self) -> T::Mask {
        (self.0 * other.0).negative()
    }
}

/// A [`Motion`] in memory.
pub(in crate::solver) type Record<const D: usize> = [Row; D];

const SHIFT_ROW: usize = 1;

/// The state of one body, or of one in each lane.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Motion<T, const D: usize> {
    pub velocity: Vector<T, D>,
    /// Angular velocity times radius.
    pub rim: Spin<T, D>,
    /// The position less the anchor. A small number keeps the digits that a position would lose.
    pub shift: Vector<T, D>,
    pub inverse_mass: T,
    /// `r²/I`; zero for a ball that does not spin.
    pub inverse_inertia: T,
    pub activity: Activity<T>,
}

impl<T: Real, const D: usize> Motion<T, D> {
    #[inline(always)]
    pub fn from_rows(rows: [[T; 4]; D]) -> Self {
        let (first, second, last) = (rows[0], rows[SHIFT_ROW], rows[D - 1]);
        let zero = first[0].zero();
        Self {
            velocity: Vector::from_row(first),
            rim: Vector::from_row(if D == 2 { [first[2], zero, zero, zero] } else { last }),
            shift: Vector::from_row(second),
            inverse_mass: first[3],
            inverse_inertia: if D == 2 { second[2] } else { last[3] },
            activity: Activity(second[3]),
        }
    }

    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; D] {
        let mut rows = [self.velocity.to_row(self.inverse_mass); D];
        rows[SHIFT_ROW] = self.shift.to_row(self.activity.0);
        if D == 2 {
            rows[0][2] = self.rim[0];
            rows[SHIFT_ROW][2] = self.inverse_inertia;
        } else {
            rows[D - 1] = self.rim.to_row(self.inverse_inertia);
        }
        rows
    }

    /// Applies an impulse and an angular impulse over the radius, both given per `mass`.
    #[inline(always)]
    pub fn apply_impulse(&mut self, linear: Vector<T, D>, angular: Spin<T, D>, mass: T) {
        self.velocity += linear * (mass * self.inverse_mass);
        self.rim += angular * (mass * self.inverse_inertia);
    }
}

impl<S: Simd, const D: usize> Motion<Wide<S>, D> {
    #[inline(always)]
    pub fn gather(simd: S, records: &[Record<D>], bodies: &LaneIndices) -> Self {
        Self::gather_around(simd, records, bodies, lanes::gather(simd, records, bodies, SHIFT_ROW))
    }

    /// Gathers all rows but that of the shift, which is given.
    #[inline(always)]
    fn gather_around(simd: S, records: &[Record<D>], bodies: &LaneIndices, shift_row: [Wide<S>; 4]) -> Self {
        let mut rows = [lanes::gather(simd, records, bodies, 0); D];
        rows[SHIFT_ROW] = shift_row;
        if D == 3 {
            rows[D - 1] = lanes::gather(simd, records, bodies, D - 1);
        }
        Self::from_rows(rows)
    }

    #[inline(always)]
    pub fn scatter_velocity(self, records: &mut [Record<D>], bodies: &LaneIndices) {
        lanes::scatter(records, bodies, 0, self.to_rows()[0]);
    }

    #[inline(always)]
    pub fn scatter_velocity_and_rim(self, records: &mut [Record<D>], bodies: &LaneIndices) {
        self.scatter_velocity(records, bodies);
        if D == 3 {
            lanes::scatter(records, bodies, D - 1, self.to_rows()[D - 1]);
        }
    }

    #[inline(always)]
    pub fn scatter_shift(self, records: &mut [Record<D>], bodies: &LaneIndices) {
        lanes::scatter(records, bodies, SHIFT_ROW, self.to_rows()[SHIFT_ROW]);
    }
}

/// The two bodies in each lane of a batch, counted from the start of its region. Spare lanes repeat the first.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Ends {
    pub a: LaneIndices,
    pub b: LaneIndices,
}

/// Batches whose [`Axis`] is worked out together. One long loop would keep the processor waiting for each root and
/// division; two short ones let it overlap several batches.
pub(in crate::solver) const RUN: usize = 16;

/// The line from the first body of each lane to the second.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Axis<S: Simd, const D: usize> {
    pub direction: Vector<Wide<S>, D>,
    pub distance: Wide<S>,
    pub inverse_distance: Wide<S>,
    /// The last two numbers of each body's row of the shift, so that [`bodies`](Self::bodies) need not read it again.
    row_ends: [[Wide<S>; 2]; 2],
}

impl<S: Simd, const D: usize> Axis<S, D> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let zero = simd.splat_f32x8(0.0);
        Self { direction: Vector([zero; D]), distance: zero, inverse_distance: zero, row_ends: [[zero; 2]; 2] }
    }

    /// `offset` leads from the first body's anchor to the second's.
    #[inline(always)]
    pub fn gather(simd: S, records: &[Record<D>], ends: &Ends, offset: &Packs<D>) -> Self {
        let a = lanes::gather(simd, records, &ends.a, SHIFT_ROW);
        let b = lanes::gather(simd, records, &ends.b, SHIFT_ROW);
        let between = offset.get(simd) + (Vector::from_row(b) - Vector::from_row(a));
        let distance = between.length();
        let inverse_distance = distance.constant(1.0) / distance.at_least(distance.constant(1e-30));
        Self {
            direction: between * inverse_distance,
            distance,
            inverse_distance,
            row_ends: [[a[2], a[3]], [b[2], b[3]]],
        }
    }

    /// Copies only what will be read, which leaves out the bodies' activity unless it is wanted.
    #[inline(always)]
    pub fn store<const WITH_ACTIVITY: bool>(&mut self, axis: Self) {
        self.direction = axis.direction;
        self.distance = axis.distance;
        self.inverse_distance = axis.inverse_distance;
        for end in 0..2 {
            if D == 2 {
                self.row_ends[end][0] = axis.row_ends[end][0];
            }
            if WITH_ACTIVITY {
                self.row_ends[end][1] = axis.row_ends[end][1];
            }
        }
    }

    #[inline(always)]
    pub fn activities(&self) -> [Activity<Wide<S>>; 2] {
        [Activity(self.row_ends[0][1]), Activity(self.row_ends[1][1])]
    }

    /// The bodies at both ends, without their shifts.
    #[inline(always)]
    pub fn bodies(&self, simd: S, records: &[Record<D>], ends: &Ends) -> [Motion<Wide<S>, D>; 2] {
        let (zero, [a, b]) = (self.distance.zero(), self.row_ends);
        [
            Motion::gather_around(simd, records, &ends.a, [zero, zero, a[0], a[1]]),
            Motion::gather_around(simd, records, &ends.b, [zero, zero, b[0], b[1]]),
        ]
    }
}
