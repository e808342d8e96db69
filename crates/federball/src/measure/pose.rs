//! How a body has moved since it was made: the rigid motion that fits its balls best, by the method of Horn (1987,
//! "Closed-form solution of absolute orientation using unit quaternions").

use crate::math::{DVec3, Rotation, Vector};
use crate::model::{Model, outward};
use crate::{BallId, Dimension, Pose};

/// The unit eigenvector of a symmetric matrix that has no negative eigenvalue, for its largest. Each squaring squares the
/// ratios of the others to that. Of several, it is the nearest to one of the axes.
fn main_axis(mut matrix: [[f64; 4]; 4]) -> [f64; 4] {
    const SQUARINGS: usize = 24;
    for _ in 0..SQUARINGS {
        let trace: f64 = (0..4).map(|axis| matrix[axis][axis]).sum();
        let rows = matrix.map(|row| row.map(|part| part / trace));
        matrix = rows.map(|row| rows.map(|other| (0..4).map(|axis| row[axis] * other[axis]).sum()));
    }
    let longest = (0..4).max_by(|&a, &b| matrix[a][a].total_cmp(&matrix[b][b])).unwrap_or(0);
    let length = matrix[longest].iter().map(|part| part * part).sum::<f64>().sqrt();
    matrix[longest].map(|part| part / length)
}

impl Model {
    /// For some or all of the balls of a body.
    pub fn pose_of<D: Dimension>(&self, ids: &[BallId]) -> Pose<D> {
        let balls = ids.iter().map(|&ball| self.index_of(ball)).map(|index| {
            let details = &self.balls.table.items[index];
            (
                DVec3::lifted(details.rest),
                DVec3::lifted(self.balls.positions.get(index)) + DVec3::lifted(details.residual),
            )
        });
        let share = 1.0 / ids.len() as f64;
        let (was_at, is_at) = balls
            .clone()
            .fold(Default::default(), |(a, b): (DVec3, DVec3), (then, now)| (a + then * share, b + now * share));
        let (mut matrix, mut size) = ([[0.0; 4]; 4], 0.0);
        for (then, now) in balls.map(|(then, now)| (then - was_at, now - is_at)) {
            let (along, across) = (then.dot(now), then.cross(now).0);
            for row in 0..3 {
                (0..3).for_each(|column| {
                    matrix[row][column] += then.0[row] * now.0[column] + then.0[column] * now.0[row]
                });
                matrix[row][row] -= along;
                matrix[row][3] += across[row];
                matrix[3][row] += across[row];
            }
            matrix[3][3] += along;
            size += then.length() * now.length();
        }
        let rotation = if size == 0.0 {
            Rotation::NONE
        } else if self.dimensions == 2 {
            Rotation::after(Vector([0.0, 0.0, 1.0]), libm::atan2(matrix[2][3], matrix[3][3]))
        } else {
            (0..4).for_each(|axis| matrix[axis][axis] += size);
            Rotation(main_axis(matrix).map(|part| part as f32))
        };
        Pose { rotation: rotation.0, translation: outward::<D>(is_at.rounded() - rotation.apply(was_at.rounded())) }
    }
}
