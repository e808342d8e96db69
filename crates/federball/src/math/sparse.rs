//! Symmetric, positive definite equations on a graph, with a `D × D` block for each node and edge.
//!
//! They are factored as `L·D·Lᵀ` in the order of minimum degree (Tinney and Walker 1967). A chain or a tree then gains no
//! entries, and takes linear time (Baraff 1996).

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Precise;

#[derive(Clone, Copy)]
struct Block<const D: usize>([Precise<D>; D]);

impl<const D: usize> Block<D> {
    #[inline]
    fn diagonal(value: f64) -> Self {
        Self(from_fn(|row| Precise(from_fn(|column| if row == column { value } else { 0.0 }))))
    }

    #[inline]
    fn times(&self, vector: Precise<D>) -> Precise<D> {
        Precise(from_fn(|row| self.0[row].dot(vector)))
    }

    #[inline]
    fn transposed_times(&self, vector: Precise<D>) -> Precise<D> {
        (1..D).fold(self.0[0] * vector.0[0], |sum, row| sum + self.0[row] * vector.0[row])
    }

    /// Of a symmetric block, by Gauss-Jordan elimination.
    #[inline]
    fn inverse(mut self) -> Self {
        for pivot in 0..D {
            let scale = 1.0 / std::mem::replace(&mut self.0[pivot].0[pivot], 1.0);
            self.0[pivot] = self.0[pivot] * scale;
            for row in (0..D).filter(|&row| row != pivot) {
                let factor = std::mem::take(&mut self.0[row].0[pivot]);
                let part = self.0[pivot] * factor;
                self.0[row] -= part;
            }
        }
        self
    }
}

/// Where the factor has entries. Nodes are numbered in the order of their elimination.
#[derive(Clone, Default)]
pub(crate) struct Pattern {
    /// Where each node's column begins in `rows`, and where the last ends.
    starts: Vec<u32>,
    /// The later nodes that each is joined to once the earlier ones are gone, ascending.
    rows: Vec<u32>,
}

impl Pattern {
    /// Also returns each node's new number. Gives up if a node would be joined to more than `widest` later ones. Ties
    /// go to the lower number.
    pub fn find(count: usize, edges: impl Iterator<Item = [u32; 2]>, widest: usize) -> Option<(Self, Vec<u32>)> {
        let mut neighbors = vec![Vec::new(); count];
        for [a, b] in edges {
            neighbors[a as usize].push(b);
            neighbors[b as usize].push(a);
        }
        for own in &mut neighbors {
            own.sort_unstable();
            own.dedup();
        }
        const WAITING: u32 = u32::MAX;
        let mut numbers = vec![WAITING; count];
        let mut degrees = Vec::from_iter(neighbors.iter().map(Vec::len));
        let mut queue = BinaryHeap::from_iter(degrees.iter().copied().zip(0u32..).map(Reverse));
        let mut pattern = Self { starts: vec![0], rows: Vec::new() };
        while let Some(Reverse((degree, node))) = queue.pop() {
            if numbers[node as usize] != WAITING || degree != degrees[node as usize] {
                continue;
            }
            if degree > widest {
                return None;
            }
            numbers[node as usize] = pattern.starts.len() as u32 - 1;
            let mut front = std::mem::take(&mut neighbors[node as usize]);
            front.retain(|&other| numbers[other as usize] == WAITING);
            for &other in &front {
                let (theirs, degree) = (&mut neighbors[other as usize], &mut degrees[other as usize]);
                *degree -= 1;
                for &joined in front.iter().filter(|&&joined| joined != other) {
                    if let Err(place) = theirs.binary_search(&joined) {
                        theirs.insert(place, joined);
                        *degree += 1;
                    }
                }
                queue.push(Reverse((*degree, other)));
            }
            pattern.rows.extend(front);
            pattern.starts.push(pattern.rows.len() as u32);
        }
        pattern.rows.iter_mut().for_each(|row| *row = numbers[*row as usize]);
        for node in 0..count {
            let column = pattern.column(node);
            pattern.rows[column].sort_unstable();
        }
        Some((pattern, numbers))
    }

    #[inline]
    fn column(&self, node: usize) -> std::ops::Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    /// The entry of the edge between two nodes.
    pub fn entry(&self, a: u32, b: u32) -> u32 {
        let column = self.column(a.min(b) as usize);
        (column.start + self.rows[column].partition_point(|&row| row < a.max(b))) as u32
    }
}

/// What an edge adds to the equations: `along·n·nᵀ + across·(1 − n·nᵀ)`, with `n` its direction.
#[derive(Clone, Copy)]
pub(crate) struct Coupling<const D: usize> {
    pub direction: Precise<D>,
    pub along: f64,
    pub across: f64,
}

/// A matrix while it is summed, and then its factors.
#[derive(Clone, Default)]
pub(crate) struct Factors<const D: usize> {
    diagonal: Vec<Block<D>>,
    below: Vec<Block<D>>,
}

impl<const D: usize> Factors<D> {
    /// Begins with a multiple of the identity for each node.
    pub fn reset(&mut self, pattern: &Pattern, weights: impl Iterator<Item = f64>) {
        self.diagonal.clear();
        self.diagonal.extend(weights.map(Block::diagonal));
        self.below.clear();
        self.below.resize(pattern.rows.len(), Block::diagonal(0.0));
    }

    /// Couples two nodes, whose edge has that `entry`, or one node to the ground.
    #[inline]
    pub fn couple(&mut self, nodes: [Option<u32>; 2], entry: u32, Coupling { direction, along, across }: Coupling<D>) {
        let mut block = Block::<D>::diagonal(across);
        (0..D).for_each(|row| block.0[row] += direction * (direction.0[row] * (along - across)));
        for node in nodes.into_iter().flatten() {
            (0..D).for_each(|row| self.diagonal[node as usize].0[row] += block.0[row]);
        }
        if let [Some(_), Some(_)] = nodes {
            (0..D).for_each(|row| self.below[entry as usize].0[row] -= block.0[row]);
        }
    }

    pub fn factor(&mut self, pattern: &Pattern) {
        for node in 0..self.diagonal.len() {
            let inverse = self.diagonal[node].inverse();
            self.diagonal[node] = inverse;
            let column = pattern.column(node);
            for entry in column.clone() {
                let (own, row) = (self.below[entry], pattern.rows[entry] as usize);
                let lower = Block(own.0.map(|part| inverse.times(part)));
                (0..D).for_each(|part| self.diagonal[row].0[part] -= lower.times(own.0[part]));
                let mut target = pattern.starts[row] as usize;
                for later in entry + 1..column.end {
                    while pattern.rows[target] != pattern.rows[later] {
                        target += 1;
                    }
                    let theirs = self.below[later];
                    (0..D).for_each(|part| self.below[target].0[part] -= lower.times(theirs.0[part]));
                }
                self.below[entry] = lower;
            }
        }
    }

    /// Turns the right side into the solution.
    pub fn solve(&self, pattern: &Pattern, values: &mut [Precise<D>]) {
        for node in 0..values.len() {
            let own = values[node];
            for entry in pattern.column(node) {
                values[pattern.rows[entry] as usize] -= self.below[entry].times(own);
            }
        }
        for node in (0..values.len()).rev() {
            let later = |entry: usize| self.below[entry].transposed_times(values[pattern.rows[entry] as usize]);
            values[node] =
                pattern.column(node).fold(self.diagonal[node].times(values[node]), |sum, at| sum - later(at));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(side: u32) -> Vec<[u32; 2]> {
        let nodes = 0..side * side;
        let rows = nodes.clone().filter(|node| node % side > 0).map(|node| [node - 1, node]);
        rows.chain(nodes.skip(side as usize).map(|node| [node - side, node])).collect()
    }

    #[test]
    fn a_tree_gains_no_entries_and_a_wide_grid_is_refused() {
        let (pattern, _) = Pattern::find(1000, (1..1000).map(|node| [node / 3, node]), 1).unwrap();
        assert_eq!(pattern.rows.len(), 999);
        assert!(Pattern::find(400, grid(20).into_iter(), 10).is_none());
    }

    #[test]
    fn the_solution_meets_the_equations() {
        let (pattern, numbers) = Pattern::find(49, grid(7).into_iter(), 49).unwrap();
        let wanted = Vec::from_iter((0..49).map(|node| Precise([1.0, -2.0, 0.3].map(|k| libm::sin(k * node as f64)))));
        let (mut factors, mut values) = (Factors::default(), Vec::from_iter(wanted.iter().map(|&part| part * 2.0)));
        factors.reset(&pattern, [2.0; 49].into_iter());
        for [a, b] in grid(7).into_iter().map(|edge| edge.map(|node| numbers[node as usize])) {
            let direction = Precise([1.0, f64::from(a % 3), f64::from(b % 5)]);
            let direction = direction * (1.0 / direction.length());
            factors.couple([Some(a), Some(b)], pattern.entry(a, b), Coupling { direction, along: 1e4, across: 3.0 });
            let apart = wanted[a as usize] - wanted[b as usize];
            let force = direction * (1e4 * apart.dot(direction)) + apart.across(direction) * 3.0;
            values[a as usize] += force;
            values[b as usize] -= force;
        }
        factors.factor(&pattern);
        factors.solve(&pattern, &mut values);
        assert!(values.iter().zip(wanted).all(|(&found, wanted)| (found - wanted).length() < 1e-9));
    }
}
