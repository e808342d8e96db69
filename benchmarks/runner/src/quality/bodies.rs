//! The stretch of ropes and cloths, and a cloth's crossings.

use std::array;

use bench_protocol::{Body, Fixture, Scene, State, Vector};

use super::Quality;
use super::geometry::{Grid, distance};

const MOST_CLOTH_STRETCH: f64 = 0.02;

/// By what share of its length the most stretched row or column has grown.
pub fn stretch(body: &Body, points: &[Vector]) -> f64 {
    let rows = body.points.len() / body.columns;
    let mut lengths = vec![[0.0; 2]; rows + body.columns];
    for [from, to] in body.threads().map(|ends| ends.map(|end| end as usize)) {
        let line = if to == from + 1 { from / body.columns } else { rows + from % body.columns };
        lengths[line][0] += distance(body.points[from], body.points[to]);
        lengths[line][1] += distance(points[from], points[to]);
    }
    lengths.iter().filter(|[rest, _]| *rest > 0.0).map(|[rest, now]| now / rest - 1.0).fold(0.0, f64::max)
}

pub fn cloth(scene: &Scene, states: &[State]) -> Quality {
    let (sheet, shapes) = (&scene.bodies[0], || states.iter().map(|state| &state.bodies[0]));
    let is_in_an_obstacle = |&&point: &&Vector| match scene.fixture {
        Some(Fixture::Peg { center, radius }) if distance(point, center) < radius.into() => true,
        _ => point[1] < 0.0,
    };
    let crossings =
        |points: &Vec<Vector>| self_crossings(sheet, points) + points.iter().filter(is_in_an_obstacle).count();
    let crossings = shapes().map(crossings).max().unwrap_or(0);
    let stretch = shapes().map(|points| stretch(sheet, points)).fold(0.0, f64::max);
    let figures = format!("stretch {:.2}%, {crossings} crossings", 100.0 * stretch);
    Quality::new(stretch <= MOST_CLOTH_STRETCH && crossings == 0, figures)
}

/// The threads that pass through a triangle of their own sheet.
fn self_crossings(sheet: &Body, points: &[Vector]) -> usize {
    let at = |index: u32| points[index as usize];
    let mut grid = Grid::new(3.0 * sheet.spacing);
    sheet.triangles().for_each(|corners| grid.insert(at(corners[0]), corners));
    let crosses = |ends: &[u32; 2]| {
        let mut strangers = grid.near(at(ends[0])).filter(|corners| !ends.iter().any(|end| corners.contains(end)));
        strangers.any(|corners| pierces(ends.map(at), corners.map(at)))
    };
    sheet.threads().filter(crosses).count()
}

fn pierces([from, to]: [Vector; 2], [a, b, c]: [Vector; 3]) -> bool {
    let turns = || [[a, b], [b, c], [c, a]].into_iter().map(|[one, next]| signed_volume(from, [to, one, next]));
    signed_volume(from, [a, b, c]) * signed_volume(to, [a, b, c]) < 0.0
        && (turns().all(|turn| turn > 0.0) || turns().all(|turn| turn < 0.0))
}

fn signed_volume(apex: Vector, base: [Vector; 3]) -> f64 {
    let [u, v, w] =
        base.map(|corner| array::from_fn::<_, 3, _>(|axis| f64::from(corner[axis]) - f64::from(apex[axis])));
    (0..3).map(|i| u[i] * (v[(i + 1) % 3] * w[(i + 2) % 3] - v[(i + 2) % 3] * w[(i + 1) % 3])).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes;

    fn judge(change: impl Fn(&mut Vec<Vector>)) -> Quality {
        let scene = scenes::scrap(scenes::cloth());
        let mut points = scene.bodies[0].points.clone();
        change(&mut points);
        cloth(&scene, &[State { balls: Vec::new(), bodies: vec![points] }])
    }

    #[test]
    fn a_cloth_fails_when_it_is_stretched() {
        assert!(judge(|_| ()).holds);
        let wider = judge(|points| points.iter_mut().for_each(|point| point[0] *= 1.03));
        assert_eq!(wider.to_string(), "stretch 3.00%, 0 crossings (**missed**)");
    }

    #[test]
    fn a_cloth_fails_when_a_thread_passes_through_it() {
        let pierced = judge(|points| {
            let [x, y, z] = points[50];
            (points[0], points[1]) = ([x + 0.003, y + 0.01, z + 0.007], [x + 0.003, y - 0.01, z + 0.007]);
        });
        assert!(!pierced.figures.ends_with(" 0 crossings"), "{pierced}");
    }
}
