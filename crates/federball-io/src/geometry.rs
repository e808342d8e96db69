//! Moving and turning obstacles, as scene files describe it.

use federball::{AnyDim, Obstacle, Shape, limits};

pub(crate) type Vector = [f32; 3];

pub(crate) fn length(vector: Vector) -> f64 {
    vector.iter().map(|&part| f64::from(part) * f64::from(part)).sum::<f64>().sqrt()
}

/// Whether a ball could be there.
pub(crate) fn is_within_reach(point: Vector) -> bool {
    point.iter().all(|part| part.abs() <= limits::MAGNITUDE)
}

pub(crate) fn shifted(point: Vector, offset: Vector) -> Vector {
    // Adding zero would turn -0 into 0, and a scene's numbers are kept to the bit.
    [0, 1, 2].map(|axis| if offset[axis] == 0.0 { point[axis] } else { point[axis] + offset[axis] })
}

pub(crate) fn shift(obstacle: &mut Obstacle<AnyDim>, offset: Vector) {
    let points: Vec<&mut Vector> = match &mut obstacle.shape {
        Shape::Container { min, max } | Shape::Block { min, max } => vec![min, max],
        Shape::Bowl { center, .. } | Shape::Peg { center, .. } | Shape::Plane { point: center, .. } => vec![center],
        Shape::Segment { from, to, .. } | Shape::Cylinder { from, to, .. } | Shape::Cone { from, to, .. } => {
            vec![from, to]
        }
        Shape::Polyline { points, .. } | Shape::Polygon { points } | Shape::Mesh { vertices: points, .. } => {
            points.iter_mut().collect()
        }
        _ => Vec::new(),
    };
    points.into_iter().chain(&mut obstacle.pivot).for_each(|point| *point = shifted(*point, offset));
}

pub(crate) fn axis_times_angle([x, y, z, w]: [f32; 4]) -> Vector {
    let sine = length([x, y, z]).max(f64::MIN_POSITIVE);
    let angle = 2.0 * libm::atan2(sine, w.into());
    [x, y, z].map(|part| (f64::from(part) / sine * angle) as f32)
}
