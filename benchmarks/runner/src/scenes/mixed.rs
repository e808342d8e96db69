//! The scenes with bodies.

use bench_protocol::{Ball, Body, BodyKind, Fixture, Scene, Vector};

use super::{GRAVITY, PIT_PITCH, pit, pit2d};

/// The distance between the points of a body in 2D, in metres.
const SPACING: f32 = 0.1;
const RIGID: f32 = 1e12;

fn grid([columns, rows]: [usize; 2], place: impl Fn(f32, f32) -> Vector) -> Vec<Vector> {
    let from_middle = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    let point = |index| place(from_middle(index % columns, columns), from_middle(index / columns, rows));
    (0..columns * rows).map(point).collect()
}

/// As dense as the discs.
fn block(kind: BodyKind, [x, y]: [f32; 2], [columns, rows]: [usize; 2], stiffness: f32) -> Body {
    let points = grid([columns, rows], |column, row| [x + SPACING * column, y + SPACING * row, 0.0]);
    let mass = ((columns - 1) * (rows - 1)) as f32 * SPACING * SPACING;
    Body { kind, points, columns, spacing: SPACING, mass, stiffness }
}

fn jelly(center: [f32; 2]) -> Body {
    block(BodyKind::Jelly, center, [6, 6], 500.0)
}

/// A rope of 3 m that curves upwards from its lowest point.
fn hammock([x, y]: [f32; 2]) -> Body {
    let (columns, turn) = (31, 0.06_f32);
    let radius = SPACING / (2.0 * (turn / 2.0).sin());
    let place = |link: f32, _| [x + radius * (link * turn).sin(), y + radius * (1.0 - (link * turn).cos()), 0.0];
    let points = grid([columns, 1], place);
    Body { kind: BodyKind::Rope, points, columns, spacing: SPACING, mass: 0.25, stiffness: RIGID }
}

/// `pit2d` with 20 jellies of 36 balls, from its floor to its top, each in the place of 36 discs.
pub fn pit_with_jellies() -> Scene {
    let center = |index: u8| {
        let (column, row) = (f32::from(index % 5), f32::from(index / 5));
        [1.0 + 2.375 * column + row % 2.0, 1.5 + 3.0 * row]
    };
    among(pit2d(), (0..20).map(center).map(jelly).collect())
}

/// Takes out the balls that are in the way of the bodies.
fn among(mut scene: Scene, bodies: Vec<Body>) -> Scene {
    let is_clear = |ball: &Ball| {
        let apart = |point: &Vector| (0..2).any(|axis| (ball.position[axis] - point[axis]).abs() >= PIT_PITCH);
        bodies.iter().flat_map(|body| &body.points).all(apart)
    };
    scene.balls.retain(is_clear);
    Scene { bodies, ..scene }
}

/// 2,000 discs bury a seesaw and six jellies, and load a rope.
pub fn toys() -> Scene {
    let jellies = [[1.0, 1.0], [2.5, 2.0], [3.5, 0.75], [4.75, 3.0], [6.0, 4.0], [7.0, 2.5]].map(jelly);
    let rigid = [hammock([2.0, 3.25]), block(BodyKind::Seesaw, [6.0, 1.5], [31, 3], RIGID)];
    let mut scene = among(pit(2560, 64, 2), jellies.into_iter().chain(rigid).collect());
    scene.balls.truncate(2000);
    scene
}

/// A sheet of 100 × 100 points falls over a ball that is fixed above a floor, and folds under it.
pub fn cloth() -> Scene {
    let (columns, spacing, radius) = (100, 0.02, 0.3);
    // Off the ball's axis, so that the folds do not depend on rounding alone.
    let points = grid([columns; 2], |column, row| [2.03 + spacing * column, 1.05, 2.01 + spacing * row]);
    Scene {
        dimensions: 3,
        frames: 75,
        sampling: Some(3),
        gravity: GRAVITY,
        air_drag: 6.0,
        friction: 0.3,
        container: Some([4.0, 2.0, 4.0]),
        fixture: Some(Fixture::Peg { center: [2.0, 1.0 - radius, 2.0], radius }),
        bodies: vec![Body { kind: BodyKind::Cloth, points, columns, spacing, mass: 0.8, stiffness: 600.0 }],
        ..Scene::default()
    }
}

#[cfg(test)]
mod tests {
    use bench_protocol::Simulation;

    use super::*;

    #[test]
    fn bodies_leave_the_stated_number_of_discs() {
        assert_eq!([pit_with_jellies(), toys()].map(|scene| scene.balls.len()), [10_000 - 20 * 36, 2000]);
    }

    #[test]
    fn federball_builds_the_points_that_the_peers_get() {
        for scene in &[toys(), cloth()] {
            let world = bench_engine::world(scene, 0.0).unwrap();
            let built = bench_engine::Federball { world, scene }.state().bodies.concat().concat();
            let given: Vec<_> = scene.bodies.iter().flat_map(|body| body.points.concat()).collect();
            assert_eq!(built.len(), given.len());
            assert!(built.iter().zip(given).all(|(built, given)| (built - given).abs() < 1e-4));
        }
    }
}
