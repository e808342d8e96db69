//! The grid of one island, with multilinear weights, and the solve for the share `e` at its nodes.

use crate::math::Vector;
use crate::solver::tuning::{CYCLE, DAMPING_ROUNDS, DAMPING_SHARE, DAMPING_TOLERANCE};

/// What a body adds to the equation. Its size is left to the caller, and need only be the same in all terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms<const D: usize> {
    /// `λ·v`.
    pub power: f32,
    /// `|f|²/m`.
    pub own: f32,
    /// `|σ|²/m` along each axis, over the square of a cell's side.
    pub coupling: Vector<f32, D>,
}

#[derive(Clone, Copy, Default)]
struct Node<const D: usize> {
    /// The coupling is that to the next node along each axis.
    terms: Terms<D>,
    share: f64,
    // The vectors of conjugate gradients.
    inverse_diagonal: f64,
    residual: f64,
    direction: f64,
    product: f64,
}

/// Where a body lies: its cell's first node, and how far along each side.
#[derive(Clone, Copy)]
pub(super) struct Place<const D: usize> {
    node: u32,
    fractions: [f32; D],
}

#[derive(Clone)]
pub(super) struct Grid<const D: usize> {
    nodes: Vec<Node<D>>,
    strides: [usize; D],
    origin: Vector<f32, D>,
    /// Cells in a unit of length.
    pub density: f32,
}

impl<const D: usize> Default for Grid<D> {
    fn default() -> Self {
        Self { nodes: Vec::new(), strides: [0; D], origin: Vector::ZERO, density: 0.0 }
    }
}

impl<const D: usize> Grid<D> {
    /// Covers the box from `min` to `max` with cells of the side `cell`, or larger ones if a thin island of `count`
    /// bodies would leave most of them empty.
    pub fn cover(&mut self, [min, max]: [Vector<f32, D>; 2], cell: f32, count: usize) {
        self.origin = min;
        self.density = 1.0 / cell;
        let nodes_along = |density: f32| (max - min).0.map(|extent| (extent * density).min(1e6) as usize + 2);
        while nodes_along(self.density).iter().map(|&nodes| nodes as f32).product::<f32>() > (count + (1 << D)) as f32 {
            self.density *= 0.5;
        }
        let mut total = 1;
        for (stride, nodes) in self.strides.iter_mut().zip(nodes_along(self.density)) {
            *stride = total;
            total *= nodes;
        }
        self.nodes.clear();
        self.nodes.resize(total, Node::default());
    }

    #[inline]
    pub fn place(&self, position: Vector<f32, D>) -> Place<D> {
        let cells = (position - self.origin) * self.density;
        let node = (0..D).map(|axis| cells[axis] as u32 * self.strides[axis] as u32).sum();
        Place { node, fractions: cells.0.map(|cells| cells - cells as u32 as f32) }
    }

    /// The node and the weight of a cell's corner, whose bits say on which sides it lies.
    #[inline(always)]
    fn corner(&self, place: &Place<D>, corner: usize) -> (usize, f32) {
        (0..D).fold((place.node as usize, 1.0), |(node, weight), axis| match corner >> axis & 1 {
            0 => (node, weight * (1.0 - place.fractions[axis])),
            _ => (node + self.strides[axis], weight * place.fractions[axis]),
        })
    }

    #[inline]
    pub fn add(&mut self, place: &Place<D>, terms: Terms<D>) {
        for corner in 0..1 << D {
            let (node, weight) = self.corner(place, corner);
            self.nodes[node].terms.power += weight * terms.power;
            self.nodes[node].terms.own += weight * terms.own;
            for axis in 0..D {
                let edge = node - (corner >> axis & 1) * self.strides[axis];
                self.nodes[edge].terms.coupling[axis] += weight * terms.coupling[axis];
            }
        }
    }

    #[inline]
    pub fn share_at(&self, place: &Place<D>) -> f32 {
        let corners = (0..1 << D).map(|corner| self.corner(place, corner));
        corners.map(|(node, weight)| weight * self.nodes[node].share as f32).sum()
    }

    /// Calls `visit` with the two nodes of each edge that couples them, and the coupling.
    #[inline]
    fn for_each_edge(&mut self, visit: impl Fn(&mut Node<D>, &mut Node<D>, f64)) {
        for (axis, stride) in self.strides.into_iter().enumerate() {
            for first in 0..self.nodes.len() - stride {
                let (before, after) = self.nodes.split_at_mut(first + stride);
                let coupling = before[first].terms.coupling[axis];
                visit(&mut before[first], &mut after[0], coupling.into());
            }
        }
    }

    /// By conjugate gradients with a diagonal preconditioner.
    pub fn solve(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.product = node.terms.own.into());
        self.for_each_edge(|a, b, coupling| {
            a.product += coupling;
            b.product += coupling;
        });
        for node in &mut self.nodes {
            node.inverse_diagonal = if node.product > 0.0 { 1.0 / node.product } else { 0.0 };
            node.residual = f64::from(-DAMPING_SHARE * node.terms.power);
        }
        let mut first_error = 0.0f64;
        let mut last_error = f64::INFINITY;
        for _ in 0..DAMPING_ROUNDS {
            let error: f64 = self.nodes.iter().map(|node| node.residual * node.residual * node.inverse_diagonal).sum();
            first_error = first_error.max(error);
            if error <= f64::from(DAMPING_TOLERANCE) * first_error {
                break;
            }
            let turn = error / last_error;
            for node in &mut self.nodes {
                node.direction = node.residual * node.inverse_diagonal + node.direction * turn;
                node.product = f64::from(node.terms.own) * node.direction;
            }
            self.for_each_edge(|a, b, coupling| {
                let flow = coupling * (a.direction - b.direction);
                a.product += flow;
                b.product -= flow;
            });
            let curvature: f64 = self.nodes.iter().map(|node| node.direction * node.product).sum();
            let length = error / curvature;
            if !(length.is_finite() && length > 0.0) {
                break;
            }
            for node in &mut self.nodes {
                node.share += length * node.direction;
                node.residual -= length * node.product;
            }
            last_error = error;
        }
        // More than the impulses of a whole cycle would no longer be a correction.
        self.nodes.iter_mut().for_each(|node| node.share = node.share.clamp(-f64::from(CYCLE), f64::from(CYCLE)));
    }
}
