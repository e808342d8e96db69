//! A hinge between two rigid parties. Its impulse `λ` has six parts: three that keep the anchors together, two that keep
//! the axes in line, and one about the axis. They change the six speeds by `K·λ`, with `K = J·M⁻¹·Jᵀ` (Baraff 1996,
//! "Linear-Time Dynamics using Lagrange Multipliers"). Once the first five are eliminated, the last is a joint of one
//! coordinate.

/// The places of the six parts: the anchors' x, y and z, two angles across the axis, and that about it.
pub(crate) type Parts = [f64; 6];
pub(crate) const AXIAL: usize = 5;

/// `K` after Gaussian elimination: the factors below its diagonal, and what is left on and above it.
#[derive(Clone, Copy, Default)]
pub(crate) struct HingeMobility([Parts; 6]);

impl HingeMobility {
    /// `response` gives a column of `K`.
    pub fn new(response: impl Fn(usize) -> Parts) -> Self {
        /// A part whose mobility falls below this share of itself is held by the others, or by nothing that moves.
        const REDUNDANT: f64 = 1e-12;
        let mut rows: [Parts; 6] = std::array::from_fn(response);
        let diagonal: Parts = std::array::from_fn(|part| rows[part][part]);
        for pivot in 0..=AXIAL {
            if rows[pivot][pivot] <= REDUNDANT * diagonal[pivot] {
                rows[pivot][pivot] = f64::INFINITY;
            }
            let above = rows[pivot];
            for row in &mut rows[pivot + 1..] {
                row[pivot] /= above[pivot];
                (pivot + 1..=AXIAL).for_each(|column| row[column] -= row[pivot] * above[column]);
            }
        }
        Self(rows)
    }

    /// The moment of inertia about the axis, if anything can turn about it.
    pub fn inertia(&self) -> Option<f64> {
        Some(1.0 / self.0[AXIAL][AXIAL]).filter(|&inertia| inertia > 0.0)
    }

    /// The impulse that takes the first five `speeds` to zero. `axial` gives its last part, from the speed about the axis
    /// that the others leave.
    pub fn solve(&self, mut speeds: Parts, axial: impl FnOnce(f64) -> f64) -> Parts {
        for row in 1..=AXIAL {
            speeds[row] -= (0..row).map(|column| self.0[row][column] * speeds[column]).sum::<f64>();
        }
        let mut impulse = [0.0; 6];
        impulse[AXIAL] = axial(speeds[AXIAL]);
        for row in (0..AXIAL).rev() {
            let by_others: f64 = (row + 1..=AXIAL).map(|column| self.0[row][column] * impulse[column]).sum();
            impulse[row] = -(speeds[row] + by_others) / self.0[row][row];
        }
        impulse
    }
}
