//! Which rigid springs form trusses.

use super::member::Member;
use super::{Node, Truss};
use crate::Law;
use crate::math::{Factors, Pattern, Precise, UnionFind};
use crate::model::Model;
use crate::solver::bodies::ModelIndex;
use crate::solver::constraints::springs::link::Link;
use crate::solver::tuning::{TRUSS_LOOPS, TRUSS_WIDTH};

/// Gathers the links into trusses where they can be, and marks those.
pub(in super::super) fn find<const D: usize>(links: &mut [Link], model: &Model) -> Vec<Truss<D>> {
    if !links.iter().any(|link| link.wants_truss) {
        return Vec::new();
    }
    // Stabilization reads the forces of all springs at its ends from their batches.
    let mut is_stabilized = vec![false; model.balls.len()];
    for link in links.iter().filter(|link| link.joined(model).spring.stabilization > 0.0) {
        link.ends.iter().for_each(|end| is_stabilized[end.get()] = true);
    }
    let can_join = |link: &Link| {
        let spring = &link.joined(model).spring;
        let is_linear = spring.law == Law::Hooke && spring.yield_strain.is_none() && spring.length > Some(0.0);
        link.wants_truss && is_linear && !free_ends(link, model).any(|end| is_stabilized[end.get()])
    };
    let candidates = Vec::from_iter((0..links.len()).filter(|&number| can_join(&links[number])));
    let mut sets = UnionFind::default();
    sets.reset(model.balls.len());
    for link in candidates.iter().map(|&number| &links[number]).filter(|link| free_ends(link, model).count() == 2) {
        sets.join(link.ends[0].0, link.ends[1].0);
    }
    let mut root_of = |number: usize| free_ends(&links[number], model).next().map(|end| sets.root(end.0));
    let mut grouped = Vec::from_iter(candidates.into_iter().map(|number| (root_of(number), number)));
    grouped.sort_unstable();

    let mut places = vec![0; model.balls.len()];
    let gather = |group: &[(Option<u32>, usize)]| {
        let truss = Truss::of(&Vec::from_iter(group.iter().map(|&(_, number)| links[number])), &mut places, model)?;
        group.iter().for_each(|&(_, number)| (links[number].is_in_truss, links[number].is_rigid) = (true, true));
        Some(truss)
    };
    grouped.chunk_by(|a, b| a.0 == b.0).filter_map(gather).collect()
}

fn free_ends(link: &Link, model: &Model) -> impl Iterator<Item = ModelIndex> {
    link.ends.into_iter().filter(|end| !model.balls.table.items[end.get()].pinned)
}

impl<const D: usize> Truss<D> {
    /// There is none if it is too dear to factor. `places` is room for a number for each ball.
    fn of(links: &[Link], places: &mut [u32], model: &Model) -> Option<Self> {
        let mut balls = Vec::from_iter(links.iter().flat_map(|link| free_ends(link, model)));
        balls.sort_unstable();
        balls.dedup();
        if links.len() > balls.len() + TRUSS_LOOPS {
            return None;
        }
        // Every order follows from where the balls were made, so that the order of adding them changes no bit.
        let made_at = |ball: ModelIndex| model.balls.table.items[ball.get()].rest.0.map(f32::to_bits);
        balls.sort_by_key(|&ball| made_at(ball));
        (0..).zip(&balls).for_each(|(place, ball)| places[ball.get()] = place);
        let inner = links.iter().filter(|link| free_ends(link, model).count() == 2);
        let edges = inner.map(|link| link.ends.map(|end| places[end.get()]));
        let (pattern, numbers) = Pattern::find(balls.len(), edges, TRUSS_WIDTH)?;
        balls.iter().zip(numbers).for_each(|(ball, number)| places[ball.get()] = number);
        balls.sort_unstable_by_key(|ball| places[ball.get()]);

        let node_of = |end: ModelIndex| (!model.balls.table.items[end.get()].pinned).then(|| places[end.get()]);
        let mut members = Vec::from_iter(links.iter().map(|link| {
            let mut ends = link.ends;
            ends.sort_by_key(|&end| node_of(end));
            let nodes = ends.map(node_of);
            Member::new(link, ends, nodes, nodes[0].zip(nodes[1]).map_or(0, |(a, b)| pattern.entry(a, b)), model)
        }));
        members.sort_by_key(|member| (member.nodes, made_at(member.ends[0])));
        let node = |&ball: &ModelIndex| Node { ball, mass: model.balls.masses[ball.get()].into(), tautness: 0.0 };
        Some(Self {
            nodes: balls.iter().map(node).collect(),
            members,
            pattern,
            factors: Factors::default(),
            values: vec![Precise::ZERO; balls.len()],
            is_touched: false,
            rate: 0.0,
            softened: 0,
        })
    }
}
