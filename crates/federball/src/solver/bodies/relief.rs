//! The shifts by which a relief moves bodies, with no force and no change of velocity.
//!
//! A relief treats all masses as equal. A body in a pile keeps most of its last relief, so that a correction crosses the
//! pile in about as many passes as it is deep, and not their square.

use fearless_simd::{Simd, mask32x8};

use super::index::BodyIndex;
use super::motion::{Axis, Ends};
use super::storage::SolverBodies;
use crate::math::lanes::{self, Row, Wide};
use crate::math::{Real, Vector};
use crate::solver::tuning::{LONGEST_RELIEF, NEGLIGIBLE_RELIEF, RELIEF_RETENTION};

#[derive(Clone, Copy)]
pub(in crate::solver) struct Relief<T: Real, const D: usize> {
    pub shift: Vector<T, D>,
    /// One of the [`Confinement`]s.
    confinement: T,
}

/// How closely other bodies confine a body, as a number that only rises during a pass.
struct Confinement;

impl Confinement {
    /// It keeps nothing of its relief, or it would glide on.
    const FREE: f32 = 0.0;
    /// It has a loaded contact with a free body.
    const HELD: f32 = 1.0;
    /// It was squeezed in the last pass.
    const SQUEEZED_BEFORE: f32 = 2.0;
    /// One of its loaded contacts overlaps by enough to start a relief.
    const SQUEEZED: f32 = 3.0;
}

impl<T: Real, const D: usize> Relief<T, D> {
    #[inline(always)]
    fn from_row(row: [T; 4]) -> Self {
        Self { shift: Vector::from_row(row), confinement: row[3] }
    }

    #[inline(always)]
    fn to_row(self) -> [T; 4] {
        self.shift.to_row(self.confinement)
    }

    #[inline(always)]
    pub fn is_squeezed(&self) -> T::Mask {
        self.confinement.constant(Confinement::HELD).below(self.confinement)
    }

    #[inline(always)]
    fn confine(&mut self, confinement: f32, mask: T::Mask) {
        self.confinement = self.confinement.at_least(self.confinement.constant(confinement).only(mask));
    }

    /// Notes that it is squeezed, where `mask` holds.
    #[inline(always)]
    pub fn squeeze(&mut self, mask: T::Mask) {
        self.confine(Confinement::SQUEEZED, mask);
    }

    #[inline(always)]
    pub fn is_stirred(&self) -> T::Mask {
        self.shift.length_squared().positive()
    }
}

impl<const D: usize> Relief<f32, D> {
    pub fn more_confined(self, other: Self) -> Self {
        if other.confinement > self.confinement { other } else { self }
    }
}

impl<S: Simd, const D: usize> Relief<Wide<S>, D> {
    #[inline(always)]
    pub fn gather_pair(simd: S, reliefs: &[[Row; 1]], ends: &Ends) -> [Self; 2] {
        [
            Self::from_row(lanes::gather(simd, reliefs, &ends.a, 0)),
            Self::from_row(lanes::gather(simd, reliefs, &ends.b, 0)),
        ]
    }

    /// Parts the two bodies of each lane by `change`, which those that are awake share.
    #[inline(always)]
    pub fn scatter_pair(
        [mut a, mut b]: [Self; 2],
        change: Wide<S>,
        holds: mask32x8<S>,
        axis: &Axis<S, D>,
        reliefs: &mut [[Row; 1]],
        ends: &Ends,
    ) {
        let [activity_a, activity_b] = axis.activities();
        let (a_moves, b_moves) = (activity_a.is_awake(), activity_b.is_awake());
        let push = axis.direction * Wide::select(a_moves & b_moves, change * 0.5, change);
        a.shift -= push.only(a_moves);
        b.shift += push.only(b_moves);
        a.confine(Confinement::HELD, holds & b_moves);
        b.confine(Confinement::HELD, holds & a_moves);
        lanes::scatter(reliefs, &ends.a, 0, a.to_row());
        lanes::scatter(reliefs, &ends.b, 0, b.to_row());
    }
}

impl<const D: usize> SolverBodies<D> {
    #[inline(always)]
    pub fn relief(&self, body: BodyIndex) -> Relief<f32, D> {
        Relief::from_row(self.reliefs[body][0])
    }

    #[inline(always)]
    pub fn set_relief(&mut self, body: BodyIndex, relief: Relief<f32, D>) {
        self.reliefs[body] = [relief.to_row()];
    }

    /// Adds to the relief of a body, if it is awake.
    #[inline]
    pub fn add_relief(&mut self, body: BodyIndex, shift: Vector<f32, D>) {
        if self.activity(body).is_awake() {
            let own = self.relief(body);
            self.set_relief(body, Relief { shift: own.shift + shift, ..own });
        }
    }

    /// Moves the bodies by their reliefs, and leaves each what it keeps for the next pass.
    pub fn apply_reliefs(&mut self) {
        for body in self.indices() {
            if self.reliefs[body] == [[0.0; 4]] {
                continue;
            }
            let Relief { mut shift, confinement } = self.relief(body);
            let (size_squared, radius) = (shift.length_squared(), self.radius(body));
            if size_squared > LONGEST_RELIEF * LONGEST_RELIEF * radius * radius && radius > 0.0 {
                shift = shift.limited(LONGEST_RELIEF * radius);
            }
            let mut motion = self.motion(body);
            motion.shift += shift;
            self.set_motion(body, motion);
            let keeps = (confinement != Confinement::FREE)
                & (size_squared > NEGLIGIBLE_RELIEF * NEGLIGIBLE_RELIEF * radius * radius);
            let confinement =
                if confinement == Confinement::SQUEEZED { Confinement::SQUEEZED_BEFORE } else { Confinement::FREE };
            self.set_relief(body, Relief { shift: (shift * RELIEF_RETENTION).only(keeps), confinement });
        }
    }

    pub fn forget_relief(&mut self, body: BodyIndex) {
        self.set_relief(body, Relief { shift: Vector::ZERO, ..self.relief(body) });
    }

    pub fn forget_reliefs(&mut self) {
        self.reliefs.fill([[0.0; 4]]);
    }
}
