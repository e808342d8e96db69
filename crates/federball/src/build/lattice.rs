//! The squares or cubes of a jelly. Corner `c` of one lies at its far side along each axis whose bit is set in `c`.

use super::net::Link;
use crate::math::{Vec3, Vector};
use crate::{BallId, Cell};

const ABSENT: u32 = u32::MAX;

pub(super) struct Lattice {
    pub nodes: Vec<Vec3>,
    /// How many cubes have their middle inside.
    pub kept: usize,
    dimensions: usize,
    step: Vec3,
    /// How far apart neighbouring sites are numbered, along each axis. A margin of empty sites surrounds the rest.
    strides: [usize; 3],
    /// Whether there is a cube whose first corner is at each site.
    filled: Vec<bool>,
    node_at: Vec<u32>,
    site_of: Vec<usize>,
}

impl Lattice {
    /// Cuts a box into `counts` cubes along each axis (none along z in 2D), and keeps those whose middle is inside.
    pub fn new(min: Vec3, max: Vec3, counts: [usize; 3], inside: impl Fn(Vec3) -> bool) -> Self {
        let dimensions = if counts[2] == 0 { 2 } else { 3 };
        let widths = counts.map(|count| if count == 0 { 1 } else { count + 3 });
        let strides = [1, widths[0], widths[0] * widths[1]];
        let indices = |site: usize| [0, 1, 2].map(|axis| (site / strides[axis] % widths[axis]).wrapping_sub(1));
        let place = |site: usize, offset: f32| {
            let (mut point, indices) = (min, indices(site));
            for axis in 0..dimensions {
                let fraction = (indices[axis] as f32 + offset) / counts[axis] as f32;
                point[axis] = min[axis] * (1.0 - fraction) + max[axis] * fraction;
            }
            point
        };
        let in_box = |site: usize| (0..dimensions).all(|axis| indices(site)[axis] < counts[axis]);
        let filled: Vec<_> = (0..strides[2] * widths[2]).map(|site| in_box(site) && inside(place(site, 0.5))).collect();
        let step = Vector([0, 1, 2].map(|axis| (max[axis] - min[axis]) / counts[axis].max(1) as f32));
        let node_at = vec![ABSENT; filled.len()];
        let kept = filled.iter().filter(|&&is_filled| is_filled).count();
        let mut lattice =
            Self { nodes: Vec::new(), kept, dimensions, step, strides, filled, node_at, site_of: Vec::new() };
        lattice.thicken_hinges();
        lattice.site_of = (0..lattice.filled.len()).filter(|&site| lattice.cubes_at(site).next().is_some()).collect();
        for (node, &site) in lattice.site_of.iter().enumerate() {
            lattice.node_at[site] = node as u32;
            lattice.nodes.push(place(site, 0.0));
        }
        lattice
    }

    /// Scales it about a point.
    pub fn scale(&mut self, center: Vec3, factor: f32) {
        self.nodes.iter_mut().for_each(|node| *node = center + (*node - center) * factor);
        self.step = self.step * factor;
    }

    pub fn longest_step(&self) -> f32 {
        self.step.0.into_iter().fold(0.0, f32::max)
    }

    fn corners(&self) -> std::ops::Range<usize> {
        0..1 << self.dimensions
    }

    fn offset(&self, corner: usize) -> usize {
        (0..3).map(|axis| (corner >> axis & 1) * self.strides[axis]).sum()
    }

    fn cubes(&self) -> impl Iterator<Item = usize> {
        (0..self.filled.len()).filter(|&site| self.filled[site])
    }

    /// The cubes that have a corner at `site`.
    fn cubes_at(&self, site: usize) -> impl Iterator<Item = usize> {
        self.corners().filter_map(move |corner| site.checked_sub(self.offset(corner))).filter(|&cube| self.filled[cube])
    }

    fn node(&self, cube: usize, corner: usize) -> usize {
        self.node_at[cube + self.offset(corner)] as usize
    }

    fn on_surface(&self, node: usize) -> bool {
        self.cubes_at(self.site_of[node]).count() < self.corners().len()
    }

    /// Two cubes that touch only diagonally would swing freely, so a third is put beside them.
    fn thicken_hinges(&mut self) {
        let planes = &[(0, 1), (0, 2), (1, 2)][..if self.dimensions == 2 { 1 } else { 3 }];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (a, b) in planes.iter().map(|&(first, second)| (self.strides[first], self.strides[second])) {
                for site in 0..self.filled.len() - a - b {
                    let gap = match [site, site + a, site + b, site + a + b].map(|cube| self.filled[cube]) {
                        [true, false, false, true] => site + a,
                        [false, true, true, false] => site,
                        _ => continue,
                    };
                    (self.filled[gap], changed) = (true, true);
                }
            }
        }
    }

    /// A cube's corner and its neighbours, in the order that encloses a positive volume.
    fn cell(&self, cube: usize, corner: usize) -> [usize; 4] {
        let [first, second] = if corner.count_ones().is_multiple_of(2) { [1, 2] } else { [2, 1] };
        let last = if self.dimensions == 2 { second } else { 4 };
        [0, first, second, last].map(|flip| self.node(cube, corner ^ flip))
    }

    /// A cell's volume, as a fraction of what it is in an undistorted cube.
    fn fullness(&self, cell: [usize; 4]) -> f32 {
        let edge = |corner: usize| {
            let edge = self.nodes[cell[corner]] - self.nodes[cell[0]];
            Vector([0, 1, 2].map(|axis| if axis < self.dimensions { edge[axis] / self.step[axis] } else { 0.0 }))
        };
        edge(1).cross(edge(2)).dot(if self.dimensions == 2 { Vec3::axis(2) } else { edge(3) })
    }

    /// Whether a cube still has some volume, no short edge and no corner that is more than flat.
    fn is_sound(&self, cube: usize) -> bool {
        let shortest = 0.4 * self.step.0[..self.dimensions].iter().copied().fold(f32::MAX, f32::min);
        let mut total = 0.0;
        self.corners().map(|corner| self.cell(cube, corner)).all(|cell| {
            let fullness = self.fullness(cell);
            total += fullness;
            fullness > -0.1 && cell[1..].iter().all(|&end| (self.nodes[end] - self.nodes[cell[0]]).length() > shortest)
        }) && total > 0.25 * self.corners().len() as f32
    }

    /// Draws the outer nodes from their staircase onto a surface, and spreads out the others to match.
    pub fn fit(&mut self, nearest_on_surface: impl Fn(Vec3) -> Option<Vec3>) {
        let outer: Vec<_> = (0..self.nodes.len()).map(|node| self.on_surface(node)).collect();
        // What lies on the surface from the start stays, which keeps square corners square.
        let in_place =
            |point: Vec3| nearest_on_surface(point).is_some_and(|on| (on - point).length() < 1e-3 * self.step[0]);
        let loose: Vec<_> = (0..outer.len()).filter(|&node| !(outer[node] && in_place(self.nodes[node]))).collect();
        for round in 0..8 {
            for &node in &loose {
                let start = self.nodes[node];
                let evened = start + self.pull_of_neighbors(node, &outer) * if round < 6 { 0.5 } else { 0.1 };
                let target = if outer[node] { nearest_on_surface(evened).unwrap_or(start) } else { evened };
                if (target - start).length() < 1e-3 * self.step[0] {
                    continue;
                }
                for fraction in [1.0, 0.5, 0.25, 0.0] {
                    self.nodes[node] = start + (target - start) * fraction;
                    if self.cubes_at(self.site_of[node]).all(|cube| self.is_sound(cube)) {
                        break;
                    }
                }
            }
        }
    }

    /// The way to the middle of a node's neighbours; for an outer node, of the outer ones.
    fn pull_of_neighbors(&self, node: usize, outer: &[bool]) -> Vec3 {
        let site = self.site_of[node];
        let sites = self.strides[..self.dimensions].iter().flat_map(|stride| [site - stride, site + stride]);
        let neighbors = sites.map(|site| self.node_at[site]).filter(|&other| other != ABSENT);
        let (sum, count) = neighbors
            .filter(|&other| outer[other as usize] || !outer[node])
            .fold((Vec3::ZERO, 0.0f32), |(sum, count), other| {
                (sum + (self.nodes[other as usize] - self.nodes[node]), count + 1.0)
            });
        sum * (1.0 / count.max(1.0))
    }

    /// Every edge and face diagonal. Once fitted, a cube's free corner lies flat among its neighbours, and needs the
    /// diagonal through the cube to hold it out.
    pub fn links(&self, fitted: bool) -> Vec<Link> {
        let is_free = |node: usize| self.cubes_at(self.site_of[node]).count() == 1;
        let mut pairs = Vec::new();
        for cube in self.cubes() {
            for (a, b) in self.corners().flat_map(|b| (0..b).map(move |a| (a, b))) {
                let [from, to] = [a, b].map(|corner| self.node(cube, corner));
                if a ^ b != 7 || fitted && (is_free(from) || is_free(to)) {
                    pairs.push([from as u32, to as u32]);
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().map(|[from, to]| Link::new(from as usize, to as usize, 1.0)).collect()
    }

    /// One at each corner of each cube, but for those that fitting has flattened.
    pub fn cells(&self) -> Vec<Cell> {
        let whole = self.step[0] * self.step[1] * if self.dimensions == 2 { 0.5 } else { self.step[2] / 6.0 };
        let cells = self.cubes().flat_map(|cube| self.corners().map(move |corner| self.cell(cube, corner)));
        let measured = cells.map(|cell| (cell, self.fullness(cell))).filter(|&(_, fullness)| fullness > 0.25);
        measured
            .map(|(cell, full)| Cell { balls: cell.map(|node| BallId(node as u32)), rest_volume: full * whole })
            .collect()
    }

    /// The sides that no other cube covers.
    pub fn skin(&self) -> Vec<[usize; 3]> {
        let mut skin = Vec::new();
        for cube in self.cubes() {
            for (axis, far) in (0..self.dimensions).flat_map(|axis| [(axis, false), (axis, true)]) {
                if !self.filled[if far { cube + self.strides[axis] } else { cube - self.strides[axis] }] {
                    self.cover(cube, axis, far, &mut skin);
                }
            }
        }
        skin
    }

    fn cover(&self, cube: usize, axis: usize, far: bool, skin: &mut Vec<[usize; 3]>) {
        let node = |corner: usize| self.node(cube, corner | usize::from(far) << axis);
        let [u, v] = [1, 2].map(|turn| 1 << ((axis + turn) % self.dimensions));
        if self.dimensions == 2 {
            skin.push(if far == (axis == 0) { [0, u, u] } else { [u, 0, 0] }.map(node));
            return;
        }
        let [a, b, c, d] = if far { [0, u, u | v, v] } else { [0, v, u | v, u] }.map(node);
        let length = |from: usize, to: usize| (self.nodes[to] - self.nodes[from]).length();
        // Through the widest corner, so that neither triangle is a sliver.
        skin.extend(if length(a, c) <= length(b, d) { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
    }
}
