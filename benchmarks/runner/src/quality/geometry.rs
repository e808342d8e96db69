//! Distances and neighbours.

use std::array;
use std::collections::HashMap;

use bench_protocol::{Ball, Scene, Vector};

pub fn square(vector: Vector) -> f64 {
    vector.iter().map(|&component| f64::from(component).powi(2)).sum()
}

pub fn distance(a: Vector, b: Vector) -> f64 {
    square(array::from_fn(|axis| a[axis] - b[axis])).sqrt()
}

/// Finds the things that may lie within `width` of a point.
pub struct Grid<T> {
    width: f32,
    cells: HashMap<[i64; 3], Vec<T>>,
}

impl<T> Grid<T> {
    pub fn new(width: f32) -> Self {
        Self { width, cells: HashMap::new() }
    }

    fn cell(&self, point: Vector) -> [i64; 3] {
        point.map(|coordinate| (coordinate / self.width).floor() as i64)
    }

    pub fn insert(&mut self, point: Vector, thing: T) {
        self.cells.entry(self.cell(point)).or_default().push(thing);
    }

    pub fn near(&self, point: Vector) -> impl Iterator<Item = &T> {
        let [x, y, z] = self.cell(point);
        (0..27).filter_map(move |n| self.cells.get(&[x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1])).flatten()
    }
}

/// The deepest overlap with the container, as a fraction of the ball's radius.
pub fn wall_overlap(scene: &Scene, balls: &[Ball]) -> f64 {
    let Some(size) = scene.container else { return 0.0 };
    let depth =
        |ball: &Ball, axis: usize| 1.0 - ball.position[axis].min(size[axis] - ball.position[axis]) / ball.radius;
    let depths = balls.iter().flat_map(|ball| (0..scene.dimensions).map(move |axis| depth(ball, axis)));
    depths.fold(0.0, f32::max).into()
}

/// The deepest overlap, as a fraction of the pair's smaller radius.
pub fn pair_overlap(balls: &[Ball]) -> f64 {
    let mut grid: Grid<&Ball> = Grid::new(2.0 * balls.iter().map(|ball| ball.radius).fold(0.0, f32::max));
    let mut deepest = 0.0_f64;
    for a in balls {
        for b in grid.near(a.position) {
            let depth = f64::from(a.radius + b.radius) - distance(a.position, b.position);
            deepest = deepest.max(depth / f64::from(a.radius.min(b.radius)));
        }
        grid.insert(a.position, a);
    }
    deepest
}
