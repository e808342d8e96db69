//! One spring as the solver sees it: whether it rings or is rigid, and what it asks of the substeps.

use super::solve::Batch;
use crate::laws::spring;
use crate::math::{UnionFind, Vec3};
use crate::model::Model;
use crate::model::spring::{Joined, Rigid};
use crate::solver::bodies::ModelIndex;
use crate::solver::graph::Slot;
use crate::solver::tuning::*;
use crate::{Law, Settings};

/// The substeps a second beyond which springs are made rigid, in steps of `seconds`.
pub(crate) fn ringing_limit(settings: &Settings, seconds: f32) -> f32 {
    RINGING_RATE.min(settings.substeps.unwrap_or(settings.max_substeps) as f32 / seconds)
}

pub(super) fn per_mass(value: f32, mass: f32) -> f32 {
    (value / mass).min(1e30)
}

/// A spring with at least one free end.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// Its index in the model.
    pub spring: u32,
    pub ends: [ModelIndex; 2],
    /// The reduced mass.
    pub mass: f32,
    /// How much faster it vibrates among its neighbours than alone, squared.
    pub crowding: f32,
    pub is_rigid: bool,
    /// Whether it is rigid, or a string too stiff to rebound cleanly.
    pub wants_truss: bool,
    /// Whether a truss solves it, and no batch.
    pub is_in_truss: bool,
    /// The substeps a second that it needs for stability.
    pub rate: f32,
    /// How much heavier than its lighter end is the heaviest ball that rigid springs join it to.
    pub burden: f32,
    /// The index in the model of the jelly that it braces.
    pub braces: Option<u32>,
    /// What it keeps while the batches are rebuilt: its impulse on the first end, and the part along the spring.
    pub impulse: Vec3,
    pub tension: f32,
    pub slot: Slot,
    /// Whether its batch has the ends the other way round.
    pub is_reversed: bool,
}

/// What springs ask of the substeps, and how they fare.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Demand {
    /// Substeps a second that are needed at once, for stability.
    pub at_once: f32,
    /// Substeps a second that their loads call for in time.
    pub in_time: f32,
    pub rigid: usize,
    pub softened: usize,
}

impl Link {
    #[inline]
    pub fn joined<'a>(&self, model: &'a Model) -> &'a Joined {
        &model.springs.items[self.spring as usize]
    }

    /// Whether a relief must keep its length.
    pub fn is_guarded(&self, model: &Model) -> bool {
        let joined = self.joined(model);
        self.is_rigid || joined.can_break() || joined.spring.yield_strain.is_some()
    }

    /// Decides whether it is rigid, and its rate. `degrees` are its ends' springs.
    pub fn classify(&mut self, degrees: [u32; 2], ringing_limit: f32, model: &Model) {
        let spring = &self.joined(model).spring;
        // Springs beyond a ball's first two mostly point other ways. Even if they do not, `ω·h` stays below 2.
        let aligned = |degree: f32| degree.min((degree + 4.0) / 3.0);
        let [a, b] = [0, 1].map(|end| aligned(degrees[end] as f32) * model.balls.inverse_mass(self.ends[end].get()));
        self.crowding = (a + b) * self.mass;
        let stiffness = self.joined(model).typical_stiffness();
        let frequency = (per_mass(stiffness, self.mass) * self.crowding).sqrt();
        self.is_rigid = frequency / RINGING_PHASE > ringing_limit;
        let is_alone = self.crowding < 1.01 && spring.damping == 0.0 && spring.drag == 0.0;
        let is_lively = spring.damping < LIVELY_DAMPING_RATIO * 2.0 * stiffness.sqrt() * self.mass.sqrt();
        let phase = if spring.pull_only && is_lively { STRING_PHASE } else { RINGING_PHASE };
        self.wants_truss = frequency / phase > ringing_limit;
        let phase = if is_alone { CLEAN_RINGING_PHASE } else { phase };
        self.rate = if self.is_rigid { RIGID_RATE } else { (frequency / phase).max(SPRING_RATE) }.min(ringing_limit);
    }

    /// Adds what a rigid or quadratic spring needs now, and how it fares with substeps of length `h`.
    pub fn add_demand(&self, demand: &mut Demand, model: &Model, h: f32) {
        let (joined, ends) = (self.joined(model), self.ends.map(ModelIndex::get));
        let Some(Rigid { load, .. }) = joined.rigid.or(self.is_rigid.then(Rigid::default)) else {
            let elongation = (model.separation(ends).length() - joined.rest_length(model.time)).abs();
            let stiffness = per_mass(2.0 * joined.spring.stiffness * elongation, self.mass);
            demand.in_time = demand.in_time.max((stiffness * self.crowding).sqrt() / RINGING_PHASE);
            return;
        };
        let size = joined.original_length.max(model.balls.radii[ends[0]] + model.balls.radii[ends[1]]);
        if size > 0.0 {
            let foreseen = load.max(self.burden * model.gravity.length());
            let allowed = spring::elongation(&joined.spring, foreseen) + RIGID_STRETCH * size;
            demand.in_time = demand.in_time.max((foreseen / self.mass / allowed).sqrt());
        }
        let visible = 1.1 * spring::elongation(&joined.spring, load) + 10.0 * RIGID_STRETCH * size;
        demand.rigid += 1;
        demand.softened += usize::from(load / self.mass * h * h > visible);
    }

    /// Fills its lane from the model's spring as it is at `time`.
    pub fn fill<const D: usize>(&self, batch: &mut Batch<D>, model: &Model, time: f64) {
        let (joined, lane) = (self.joined(model), self.slot.lane());
        let (spring, is_whole) = (&joined.spring, !joined.broken);
        let contraction = spring.contraction(time);
        let (length, original) = (spring.length.unwrap_or(0.0) * contraction, joined.original_length * contraction);
        let mut leeway = spring.yield_strain.map_or(f32::INFINITY, |strain| strain * original);
        batch.yield_elongation.0[lane] = if self.is_rigid { f32::INFINITY } else { leeway };
        batch.growth.0[lane] =
            if self.is_rigid { spring.length.unwrap_or(0.0) * spring.contraction_rate(time) } else { 0.0 };
        if self.braces.is_some() {
            leeway = leeway.min((FOLDING_STRAIN * original - (length - original).abs()).max(0.0));
        }
        let breaking = spring.break_strain.map_or(f32::INFINITY, |strain| original * (1.0 + strain));
        let breaking =
            spring.break_force.map_or(breaking, |force| breaking.min(length + spring::elongation(spring, force)));
        [batch.bounds[0].0[lane], batch.bounds[1].0[lane]] =
            if is_whole { [length - leeway, breaking.min(length + leeway)] } else { [0.0, f32::INFINITY] };
        let radii = self.ends.map(|end| model.balls.radii[end.get()]).into_iter().filter(|&radius| radius > 0.0);
        let jerk = JERK * radii.fold(f32::INFINITY, f32::min);
        batch.jerk.0[lane] = jerk;
        batch.length.0[lane] = length;
        batch.mass.0[lane] = self.mass;
        batch.stiffness.0[lane] = if is_whole { per_mass(spring.stiffness, self.mass) } else { 0.0 };
        batch.damping.0[lane] = if is_whole { per_mass(spring.damping, self.mass).min(1e15) } else { 0.0 };
        batch.cap.0[lane] = match spring.law {
            _ if self.is_rigid => 1.0,
            Law::Hooke => 4.0,
            Law::Quadratic => 1.0 / self.crowding,
        };
        for (lanes, is_set) in [
            (&mut batch.quadratic, spring.law != Law::Hooke),
            (&mut batch.pull_only, spring.pull_only),
            (&mut batch.rigid, self.is_rigid),
            (&mut batch.yielding, spring.yield_strain.is_some()),
            (&mut batch.guarded, self.is_guarded(model)),
            (&mut batch.bounded, breaking.min(leeway).is_finite()),
            (&mut batch.solid, jerk.is_finite()),
            (&mut batch.damped, spring.damping > 0.0),
        ] {
            *lanes = *lanes & !(1 << lane) | u8::from(is_set && is_whole) << lane;
        }
    }
}

/// Sets the `burden` of each rigid link: the weight that it may come to carry. Substeps that rose only once a heavy ball
/// had stretched a light chain would stiffen it under load, which adds energy. A pinned ball passes no weight on.
pub(super) fn weigh(links: &mut [Link], model: &Model) {
    if !links.iter().any(|link| link.is_rigid) {
        return;
    }
    let balls = &model.balls;
    let is_free = |end: &ModelIndex| !balls.table.items[end.get()].pinned;
    let mut sets = UnionFind::default();
    sets.reset(balls.len());
    for link in links.iter().filter(|link| link.is_rigid && link.ends.iter().all(is_free)) {
        sets.join(link.ends[0].0, link.ends[1].0);
    }
    let mut heaviest = balls.masses.clone();
    for (index, &mass) in (0..).zip(&balls.masses) {
        let root = sets.root(index) as usize;
        heaviest[root] = heaviest[root].max(mass);
    }
    for link in links.iter_mut().filter(|link| link.is_rigid) {
        for end in link.ends.into_iter().filter(is_free) {
            link.burden = link.burden.max(heaviest[sets.root(end.0) as usize] - balls.masses[end.get()]);
        }
    }
}

/// How far apart a rigid spring's ends would be if it were as stiff as asked: what it breaks and yields by. A gross
/// strain counts as it is, since the tension lags far behind it.
pub(super) fn lawful_distance(joined: &Joined, length: f32, distance: f32, tension: f32) -> f32 {
    let (elongation, doubt) = (distance - length, GROSS_STRAIN * joined.original_length);
    let (least, most) = ((elongation - doubt).max(elongation.min(0.0)), (elongation + doubt).min(elongation.max(0.0)));
    length + spring::elongation(&joined.spring, tension).max(least).min(most)
}
