use crate::model::Model;
use crate::{Body, BodyId, BodyKind};

/// A body, or a ball that is in none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Party {
    Body(BodyId),
    Ball(usize),
}

impl Party {
    fn of(index: usize, model: &Model) -> Self {
        model.balls.bodies[index].map_or(Self::Ball(index), Self::Body)
    }
}

/// Which balls may collide, by their index in the model.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    /// Where each ball's part of `partners` ends. Empty if no ball has any.
    ends: Vec<u32>,
    partners: Vec<u32>,
    /// See [`inner_balls`](Self::inner_balls).
    is_inner: Vec<bool>,
    /// The pairs of parties that a hinge joins, both ways round and ascending.
    hinged: Vec<[Party; 2]>,
    /// Whether a ball is free and tied to none, so that only its groups can keep it from another.
    is_single: Vec<bool>,
    has_groups: bool,
    /// Whether any two balls that have a radius collide.
    pub lets_all_pass: bool,
}

impl Filter {
    pub fn read(&mut self, model: &Model) {
        let details = &model.balls.table.items;
        self.ends.clear();
        let springs = || {
            let springs = model.springs.items.iter().map(|joined| joined.spring.balls);
            springs
                .chain(model.rigid_links())
                .chain(model.hinge_links())
                .map(|ends| ends.map(|ball| model.index_of(ball)))
        };
        self.partners.resize(2 * (model.springs.len() + model.rigid_links().count() + model.hinges.len()), 0);
        self.ends.resize(if self.partners.is_empty() { 0 } else { details.len() }, 0);
        springs().flatten().for_each(|end| self.ends[end] += 1);
        self.ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        for (end, partner) in springs().flat_map(|[a, b]| [(a, b), (b, a)]) {
            self.partners[self.ends[end] as usize] = partner as u32;
            self.ends[end] += 1;
        }
        self.is_inner = Self::inner_balls(model);
        let hinged = model.hinge_links().map(|ends| ends.map(|ball| Party::of(model.index_of(ball), model)));
        self.hinged = hinged.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        self.hinged.sort_unstable();
        let is_tied = |index: usize| model.balls.bodies[index].is_some() || !self.partners(index).is_empty();
        self.is_single = (0..details.len()).map(|index| !details[index].pinned && !is_tied(index)).collect();
        self.has_groups = details.iter().any(|ball| ball.groups != crate::Groups::default());
        self.lets_all_pass = !self.has_groups && self.is_single.iter().all(|&is_single| is_single);
    }

    /// For each ball, whether it is inside a jelly and has all the springs of its lattice; empty without jellies. Only
    /// a jelly's surface can meet itself. If its inner balls did too, a squeezed jelly would jam like a pile.
    pub fn inner_balls(model: &Model) -> Vec<bool> {
        let (balls, is_jelly) = (&model.balls, |body: &Body| body.kind == BodyKind::Jelly);
        if !model.bodies.items.iter().any(is_jelly) {
            return Vec::new();
        }
        let mut counts = vec![0; balls.len()];
        for [a, b] in model.springs.items.iter().map(|joined| joined.spring.balls.map(|ball| model.index_of(ball))) {
            if balls.bodies[a] == balls.bodies[b] {
                [a, b].into_iter().for_each(|end| counts[end] += 1);
            }
        }
        let all = if model.dimensions == 2 { 8 } else { 18 };
        let is_in_jelly =
            |index: usize| balls.bodies[index].is_some_and(|body| model.bodies.get(body).is_ok_and(is_jelly));
        (0..balls.len()).map(|index| counts[index] >= all && is_in_jelly(index)).collect()
    }

    /// The balls at the other ends of a ball's springs and hinges, and those before and after it in a rigid body.
    #[inline]
    pub fn partners(&self, ball: usize) -> &[u32] {
        let Some(&end) = self.ends.get(ball) else { return &[] };
        &self.partners[if ball == 0 { 0 } else { self.ends[ball - 1] as usize }..end as usize]
    }

    /// Whether two balls are of one rigid body, or were made as neighbours in a soft one.
    #[inline]
    pub fn are_neighbors(model: &Model, a: usize, b: usize) -> bool {
        let (bodies, details) = (&model.balls.bodies, &model.balls.table.items);
        let Some(body) = bodies[a].filter(|_| bodies[a] == bodies[b]) else { return false };
        if details[a].is_rigid {
            return true;
        }
        let reach = model.bodies.get(body).map_or(0.0, |body| body.neighbor_distance);
        (details[a].rest - details[b].rest).length_squared() < reach * reach
    }

    #[inline]
    pub fn passes(&self, model: &Model, a: usize, b: usize) -> bool {
        let details = &model.balls.table.items;
        self.lets_all_pass
            || (!self.has_groups || details[a].groups.meets(details[b].groups))
                && (self.is_single[a] || self.is_single[b] || !self.excludes(model, a, b))
    }

    /// Whether pins or ties keep two balls from colliding.
    fn excludes(&self, model: &Model, a: usize, b: usize) -> bool {
        let details = &model.balls.table.items;
        let are_joined = || {
            let (own, theirs) = (self.partners(a), self.partners(b));
            if own.len() <= theirs.len() { own.contains(&(b as u32)) } else { theirs.contains(&(a as u32)) }
        };
        let is_within = || {
            !self.is_inner.is_empty()
                && (self.is_inner[a] || self.is_inner[b])
                && model.balls.bodies[a] == model.balls.bodies[b]
        };
        let are_hinged = || self.hinged.binary_search(&[a, b].map(|ball| Party::of(ball, model))).is_ok();
        details[a].pinned && details[b].pinned
            || is_within()
            || Self::are_neighbors(model, a, b)
            || are_joined()
            || !self.hinged.is_empty() && are_hinged()
    }
}
