//! All springs: their way from the model into batches, and back.

use super::link::{self, Demand, Link};
use super::solve::{Batch, Batches, SpringGraph};
use super::stabilization::Stabilization;
use super::truss::{self, Truss};
use crate::Law;
use crate::laws::spring;
use crate::math::lanes::{LANES, lanes_of};
use crate::model::Model;
use crate::model::spring::Rigid;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::context::{Iteration, Scene, Substep, WarmStart};
use crate::solver::graph::{Edge, Slot};
use crate::solver::stress::Virial;
use crate::solver::threads::Executor;
use crate::solver::tuning::SPRING_RATE;

#[derive(Clone, Default)]
pub(in crate::solver) struct Springs<const D: usize> {
    pub(super) links: Vec<Link>,
    pub trusses: Vec<Truss<D>>,
    /// The links that are in no truss.
    graph: SpringGraph<D>,
    /// The graph's edges in the order of their bodies, each tagged with its link.
    edges: Vec<Edge>,
    /// Rigid and quadratic links of the graph, which need a look each step.
    watched: Vec<u32>,
    /// Links that need a look each substep.
    muscles: Vec<u32>,
    is_any_guarded: bool,
    /// Only if any spring is stabilized.
    stabilization: Option<Stabilization<D>>,
    /// The substeps a second beyond which springs were made rigid.
    ringing_limit: f32,
    /// The substeps a second that they need for stability.
    rate: f32,
    /// For each ball of the model, the rate at which drag slows it.
    pub(super) drags: Vec<f64>,
    strongest_drag: f32,
    /// The bodies that the last solve may have sent out of their margins.
    pub jerked: Vec<BodyIndex>,
}

impl<const D: usize> Springs<D> {
    pub fn ringing_limit(&self) -> f32 {
        self.ringing_limit
    }

    /// Returns whether it has changed, in which case the springs must be loaded again.
    pub fn set_ringing_limit(&mut self, limit: f32) -> bool {
        std::mem::replace(&mut self.ringing_limit, limit) != limit
    }

    pub fn load(&mut self, model: &Model) {
        self.read_links(model);
        self.trusses = truss::find(&mut self.links, model);
        self.sort_out_links(model);
    }

    /// Loads them for a back end that solves no trusses.
    pub fn load_without_trusses(&mut self, model: &Model) {
        self.read_links(model);
        self.trusses.clear();
        self.sort_out_links(model);
    }

    fn read_links(&mut self, model: &Model) {
        let balls = &model.balls;
        let mut degrees = vec![0u32; if model.springs.is_empty() { 0 } else { balls.len() }];
        self.drags.clear();
        let air_drag = |index: usize| if balls.table.items[index].pinned { 0.0 } else { model.air_drag_on(index) };
        self.drags.extend((0..balls.len()).map(air_drag).map(f64::from));
        self.links.clear();
        for (spring, joined) in (0..).zip(&model.springs.items) {
            let ends = joined.spring.balls.map(|ball| model.index_of(ball));
            for end in ends {
                degrees[end] += 1;
                self.drags[end] += f64::from(joined.spring.drag) * f64::from(balls.inverse_mass(end));
            }
            let body = balls.bodies[ends[0]].and_then(|body| model.bodies.find(body));
            let braces = body.filter(|&index| !model.bodies.items[index].cells.is_empty()).map(|index| index as u32);
            let inverse_mass = balls.inverse_mass(ends[0]) + balls.inverse_mass(ends[1]);
            if inverse_mass > 0.0 {
                let ends = ends.map(ModelIndex::new);
                self.links.push(Link { spring, ends, mass: 1.0 / inverse_mass, braces, ..Link::default() });
            }
        }
        self.strongest_drag = self.drags.iter().copied().fold(0.0, f64::max) as f32;
        for link in &mut self.links {
            link.classify(link.ends.map(|end| degrees[end.get()]), self.ringing_limit, model);
        }
    }

    fn sort_out_links(&mut self, model: &Model) {
        self.rate = 0.0;
        self.watched.clear();
        self.muscles.clear();
        for (number, link) in (0..).zip(&mut self.links) {
            if link.is_in_truss {
                link.rate = link.rate.min(SPRING_RATE);
            }
            self.rate = self.rate.max(link.rate);
            let spring = &link.joined(model).spring;
            if link.is_rigid && !link.is_in_truss || spring.law != Law::Hooke {
                self.watched.push(number);
            }
            if spring.muscle.is_some() {
                self.muscles.push(number);
            }
        }
        self.is_any_guarded = self.links.iter().any(|link| !link.is_in_truss && link.is_guarded(model));
        link::weigh(&mut self.links, model);
        let is_stabilized = model.springs.items.iter().any(|joined| joined.spring.stabilization > 0.0);
        self.stabilization = is_stabilized.then(Stabilization::default);
    }

    /// Marks in the model which springs are rigid.
    pub fn mark_rigid(&self, model: &mut Model) {
        for link in &self.links {
            let rigid = &mut model.springs.items[link.spring as usize].rigid;
            *rigid = link.is_rigid.then(|| rigid.unwrap_or_default());
        }
    }

    pub fn store(&mut self) {
        for link in self.links.iter_mut().filter(|link| !link.is_in_truss) {
            let impulse = self.graph.batch(link.slot).impulse.lane(link.slot.lane()).resize();
            link.impulse = if link.is_reversed { -impulse } else { impulse };
            link.tension = self.graph.tension(link.slot);
        }
    }

    /// Puts the springs into batches, in an order that depends only on where their bodies are.
    pub fn rebuild(
        &mut self,
        bodies: &mut SolverBodies<D>,
        block: usize,
        model: &Model,
        time: f64,
        executor: Executor,
    ) {
        bodies.set_drags(&self.drags);
        self.edges.clear();
        self.edges.extend(self.links.iter().zip(0..).filter(|(link, _)| !link.is_in_truss).map(|(link, tag)| {
            let [a, b] = link.ends.map(|end| bodies.at(end));
            Edge { a: a.min(b), b: a.max(b), tag }
        }));
        self.graph.clear(if self.edges.is_empty() { 0 } else { bodies.len() }, block);
        self.edges.sort_unstable_by_key(|edge| ((u64::from(edge.a.0) << 32) | u64::from(edge.b.0), edge.tag));
        self.edges.iter().for_each(|&edge| self.graph.assign(edge));
        self.graph.color(executor);

        let mut spare = Batch::default();
        spare.bounds[1].0 = [f32::INFINITY; LANES];
        for (number, region) in (0..).zip(&mut self.graph.regions) {
            region.contents.flagged.clear();
            region.contents.batches.clear();
            region.contents.batches.resize(region.ends.len(), spare);
            for ((batch, label), contents) in (0..).zip(&region.labels).zip(&mut region.contents.batches) {
                for lane in lanes_of(label.used) {
                    let link = &mut self.links[label.tags[lane] as usize];
                    link.slot = Slot { region: number, batch, lane: lane as u8 };
                    link.is_reversed = bodies.at(link.ends[0]) > bodies.at(link.ends[1]);
                    let impulse = if link.is_reversed { -link.impulse } else { link.impulse };
                    contents.impulse.set_lane(lane, impulse.resize());
                    contents.tension.0[lane] = link.tension;
                    link.fill(contents, model, time);
                }
            }
        }
    }

    /// Takes the rigid springs' tension from the model.
    pub fn begin_step(&mut self, model: &Model, substep: &Substep) {
        for link in self.watched.iter().map(|&number| &self.links[number as usize]) {
            let tension = link.joined(model).rigid.map_or(0.0, |rigid| rigid.tension);
            self.graph.batch_mut(link.slot).tension.0[link.slot.lane()] = tension / link.mass * substep.h;
        }
        self.trusses.iter_mut().for_each(|truss| truss.begin_step(model));
        self.flex_muscles(model, substep.time());
    }

    fn flex_muscles(&mut self, model: &Model, time: f64) {
        for link in self.muscles.iter().map(|&number| &self.links[number as usize]).filter(|link| !link.is_in_truss) {
            link.fill(self.graph.batch_mut(link.slot), model, time);
        }
    }

    pub fn prepare(&mut self, bodies: &SolverBodies<D>, kind: WarmStart, substep: &Substep) {
        self.graph.prepare(bodies, kind, substep);
        self.trusses.iter_mut().for_each(|truss| truss.prepare(bodies, kind, substep));
    }

    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        self.graph.warm_start(bodies, substep);
        self.trusses.iter_mut().for_each(|truss| truss.warm_start(bodies));
    }

    pub fn apply_forces(&mut self, bodies: &mut SolverBodies<D>, model: &Model, seconds: f32, substep: &Substep) {
        if let Some(stabilization) = &mut self.stabilization {
            let links = self.edges.iter().map(|edge| &self.links[edge.tag as usize]);
            stabilization.apply(links, &self.graph, bodies, model, seconds, substep);
        }
    }

    /// Solves the springs, lets them break or yield, and calls `strained` for the jellies that may be folding.
    pub fn solve(
        &mut self,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        substep: &Substep,
        mut strained: impl FnMut(u32),
    ) {
        self.flex_muscles(scene.model, substep.time());
        self.graph.solve(bodies, substep);
        self.jerked.clear();
        for region in &mut self.graph.regions {
            for &(batch, lanes) in &region.contents.jerked {
                self.jerked.extend(lanes_of(lanes).flat_map(|lane| region.bodies(batch as usize, lane)));
            }
            let Batches { batches, flagged, .. } = &mut region.contents;
            for &(number, lanes) in flagged.iter() {
                let (batch, label) = (&mut batches[number as usize], &region.labels[number as usize]);
                for link in lanes_of(lanes).map(|lane| &self.links[label.tags[lane] as usize]) {
                    if let Some(jelly) = link.braces {
                        strained(jelly);
                    }
                    break_or_yield(link, batch, bodies, scene, substep);
                }
            }
        }
    }

    /// The same for the springs of trusses.
    pub fn solve_trusses(
        &mut self,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        iteration: Iteration,
        substep: &Substep,
        mut strained: impl FnMut(u32),
    ) {
        for truss in &mut self.trusses {
            truss.solve(bodies, scene, (iteration, substep), &mut self.jerked, &mut strained);
        }
    }

    pub fn slide(&mut self, seconds: f32) {
        self.graph.slide(seconds);
    }

    /// Adds the impulses of the coming substep.
    pub fn add_virial(&self, bodies: &SolverBodies<D>, virial: &mut Virial) {
        for (slot, [a, b]) in self.graph.slots() {
            let batch = self.graph.batch(slot);
            virial.add(batch.impulse.lane(slot.lane()) * -batch.mass.0[slot.lane()], bodies.between(a, b));
        }
        self.trusses.iter().for_each(|truss| truss.add_virial(virial));
    }

    /// Lets the trusses see what the contacts have done to their balls.
    pub fn answer_contacts(&mut self, bodies: &SolverBodies<D>, substep: &Substep) {
        self.trusses.iter_mut().for_each(|truss| truss.answer_contacts(bodies, substep));
    }

    /// A ball of each truss, and the substeps a second that its last solve called for.
    pub fn truss_rates(&self) -> impl Iterator<Item = (ModelIndex, f32)> {
        self.trusses.iter().map(|truss| (truss.any_ball(), truss.rate))
    }

    /// Corrects the bodies' reliefs so that they stretch no spring that is rigid, or could break or yield.
    pub fn relieve(&mut self, bodies: &mut SolverBodies<D>, substep: &Substep) {
        if self.is_any_guarded {
            self.graph.relieve(bodies, substep);
        }
        self.trusses.iter().for_each(|truss| truss.relieve(bodies));
    }

    /// Writes what the rigid springs carry to the model.
    pub fn finish_step(&mut self, bodies: &SolverBodies<D>, scene: &mut Scene, h: f32) {
        for link in self.watched.iter().map(|&number| &self.links[number as usize]) {
            let tension = self.graph.tension(link.slot) * link.mass / h;
            let is_awake = link.ends.iter().any(|&end| bodies.activity(bodies.at(end)).is_awake());
            if is_awake && let Some(rigid) = &mut scene.model.springs.items[link.spring as usize].rigid {
                let load = spring::smoothed_load(rigid.load, tension, scene.seconds);
                *rigid = Rigid { tension, load, elastic: None };
            }
        }
        self.trusses.iter().for_each(|truss| truss.finish_step(bodies, scene.model));
    }

    /// The highest rate at which drag slows a ball.
    pub fn strongest_drag(&self) -> f32 {
        self.strongest_drag
    }

    /// What the springs need now, and how they fare with substeps of length `h`.
    pub fn demand(&self, model: &Model, h: f32) -> Demand {
        let mut demand = Demand { at_once: self.rate, ..Demand::default() };
        self.watched.iter().for_each(|&number| self.links[number as usize].add_demand(&mut demand, model, h));
        for truss in &self.trusses {
            demand.rigid += truss.member_count();
            demand.softened += truss.softened;
        }
        demand
    }

    /// Calls `found` with an end of each spring and a rate that the spring needs, maybe more than once.
    pub fn for_each_need(&self, model: &Model, mut found: impl FnMut(ModelIndex, f32)) {
        self.links.iter().for_each(|link| found(link.ends[0], link.rate));
        for link in self.watched.iter().map(|&number| &self.links[number as usize]) {
            let mut demand = Demand::default();
            link.add_demand(&mut demand, model, 0.0);
            found(link.ends[0], demand.in_time);
        }
    }

    pub fn ends(&self) -> impl Iterator<Item = [ModelIndex; 2]> {
        self.links.iter().map(|link| link.ends)
    }

    pub fn muscle_ends(&self) -> impl Iterator<Item = [ModelIndex; 2]> {
        self.muscles.iter().map(|&number| self.links[number as usize].ends)
    }
}

fn break_or_yield<const D: usize>(
    link: &Link,
    batch: &mut Batch<D>,
    bodies: &SolverBodies<D>,
    scene: &mut Scene,
    substep: &Substep,
) {
    let (joined, lane) = (link.joined(scene.model), link.slot.lane());
    if !joined.can_break() && joined.spring.yield_strain.is_none() {
        return;
    }
    let mut distance = bodies.between(bodies.at(link.ends[0]), bodies.at(link.ends[1])).length();
    let tension = link.is_rigid.then(|| batch.tension.0[lane] * link.mass / substep.h);
    if let Some(tension) = tension {
        distance = link::lawful_distance(joined, batch.length.0[lane], distance, tension);
    }
    scene.model.strain_spring(link.spring as usize, distance, tension, substep.time(), scene.events);
    link.fill(batch, scene.model, substep.time());
}
