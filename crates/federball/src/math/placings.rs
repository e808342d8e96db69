use rustc_hash::FxHashMap;

use super::Vec3;

/// The balls that one fill or emitter has placed so far. They are alike in size, so a grid finds them in constant time.
pub(crate) struct Placings {
    largest_radius: f32,
    dimensions: usize,
    /// The centres and radii in each cell, which is as wide as the largest ball.
    cells: FxHashMap<[i64; 3], Vec<(Vec3, f32)>>,
}

impl Placings {
    pub fn new(largest_radius: f32, dimensions: usize) -> Self {
        Self { largest_radius, dimensions, cells: FxHashMap::default() }
    }

    /// The cell of a point that is shifted by `offset` along every axis.
    fn cell(&self, point: Vec3, offset: f32) -> [i64; 3] {
        let along = |axis: usize| (f64::from(point[axis] + offset) / f64::from(2.0 * self.largest_radius)) as i64;
        [along(0), along(1), if self.dimensions == 2 { 0 } else { along(2) }]
    }

    pub fn add(&mut self, center: Vec3, radius: f32) {
        self.cells.entry(self.cell(center, 0.0)).or_default().push((center, radius));
    }

    /// Whether a ball there would be nearer to one of them than a `share` of the distance at which they touch.
    pub fn block(&self, center: Vec3, radius: f32, share: f32) -> bool {
        let reach = radius + self.largest_radius;
        let (low, high) = (self.cell(center, -reach), self.cell(center, reach));
        let [xs, ys, zs] = [0, 1, 2].map(|axis| low[axis]..=high[axis]);
        let is_too_near = |&(other, size): &(Vec3, f32)| (other - center).length() < share * (radius + size);
        let blocks = |cell: [i64; 3]| self.cells.get(&cell).is_some_and(|balls| balls.iter().any(is_too_near));
        zs.into_iter().any(|z| ys.clone().any(|y| xs.clone().any(|x| blocks([x, y, z]))))
    }
}
