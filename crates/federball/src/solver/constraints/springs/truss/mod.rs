//! Trusses: rigid springs that are joined through free balls, solved together and exactly.
//!
//! One pass over a chain carries a jerk by one link. One sparse solve carries it all the way, at any ratio of masses.

mod damp;
mod demand;
mod find;
mod member;
mod realign;
mod solve;

use self::member::Member;
use crate::math::{Factors, Pattern, Precise};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::context::{Iteration, Scene, Substep, WarmStart};
use crate::solver::stress::Virial;
use crate::solver::tuning::JERK;

pub(super) use find::find;

/// A free ball of a truss.
#[derive(Clone, Copy)]
struct Node {
    ball: ModelIndex,
    mass: f64,
    /// The sum of its members' tensions over their lengths, over its mass: about half its `ω²` across them.
    tautness: f64,
}

#[derive(Clone)]
pub(in crate::solver) struct Truss<const D: usize> {
    /// In the order of the pattern.
    nodes: Vec<Node>,
    members: Vec<Member<D>>,
    pattern: Pattern,
    factors: Factors<D>,
    /// For each node: a right side, and then its solution.
    values: Vec<Precise<D>>,
    /// Whether the coarse damping has found a steady contact on it.
    is_touched: bool,
    /// The substeps a second that the last solve called for.
    pub rate: f32,
    /// How many of its members the last solve could not treat as their law says.
    pub softened: usize,
}

impl<const D: usize> Truss<D> {
    pub fn any_ball(&self) -> ModelIndex {
        self.nodes[0].ball
    }

    pub fn balls(&self) -> impl Iterator<Item = ModelIndex> {
        self.nodes.iter().map(|node| node.ball)
    }

    pub fn member_count(&self) -> usize {
        self.members.len()
    }

    /// A truss sleeps as a whole.
    fn is_awake(&self, bodies: &SolverBodies<D>) -> bool {
        bodies.activity(bodies.at(self.any_ball())).is_awake()
    }

    pub fn begin_step(&mut self, model: &Model) {
        self.members.iter_mut().for_each(|member| member.read(model));
        (self.rate, self.softened) = (0.0, 0);
    }

    pub fn prepare(&mut self, bodies: &SolverBodies<D>, kind: WarmStart, substep: &Substep) {
        if kind != WarmStart::Again {
            self.members.iter_mut().for_each(|member| member.prepare(bodies, kind, substep.h.into()));
        }
    }

    pub fn warm_start(&mut self, bodies: &mut SolverBodies<D>) {
        self.sum(|member| member.impulse);
        self.apply_impulses(bodies);
    }

    /// Gives the nodes the values as impulses.
    fn apply_impulses(&mut self, bodies: &mut SolverBodies<D>) {
        self.nodes.iter().zip(&mut self.values).for_each(|(node, value)| *value = *value * (1.0 / node.mass));
        self.add_to_velocities(bodies);
    }

    /// Adds to `jerked` the bodies that it may have sent out of their margins, and calls `strained` for the jellies that
    /// may be folding.
    pub fn solve(
        &mut self,
        bodies: &mut SolverBodies<D>,
        scene: &mut Scene,
        (iteration, substep): (Iteration, &Substep),
        jerked: &mut Vec<BodyIndex>,
        strained: &mut impl FnMut(u32),
    ) {
        if !self.is_awake(bodies) {
            return;
        }
        for member in &mut self.members {
            member.measure(bodies, scene.model, substep);
            if iteration == Iteration::First {
                member.advance(scene, substep);
            }
            member.linearize(substep.h.into());
            member.folding_jelly().into_iter().for_each(&mut *strained);
        }
        if iteration == Iteration::First {
            self.realign(bodies, scene, substep, jerked);
        }
        self.find_impulses(substep.h.into());
        self.add_to_velocities(bodies);
        self.note_jerks(bodies, substep.h.into(), jerked);
        self.assess(bodies, substep);
    }

    /// Its balls keep nothing of their last relief, which would pull it apart faster than it is realigned.
    pub fn relieve(&self, bodies: &mut SolverBodies<D>) {
        self.nodes.iter().for_each(|node| bodies.forget_relief(bodies.at(node.ball)));
    }

    pub fn add_virial(&self, virial: &mut Virial) {
        for Member { impulse, now, .. } in &self.members {
            virial.add(-impulse.rounded(), (now.direction * now.distance).rounded());
        }
    }

    pub fn finish_step(&self, bodies: &SolverBodies<D>, model: &mut Model) {
        if self.is_awake(bodies) {
            self.members.iter().for_each(|member| member.write(model));
        }
    }

    /// Sets the values to the sums of what `pull` gives for the first end of each member.
    #[inline]
    fn sum(&mut self, mut pull: impl FnMut(&mut Member<D>) -> Precise<D>) {
        self.values.fill(Precise::ZERO);
        for member in &mut self.members {
            let pull = pull(member);
            if let Some(node) = member.nodes[0] {
                self.values[node as usize] += pull;
            }
            if let Some(node) = member.nodes[1] {
                self.values[node as usize] -= pull;
            }
        }
    }

    fn add_to_velocities(&self, bodies: &mut SolverBodies<D>) {
        for (node, &change) in self.nodes.iter().zip(&self.values) {
            let body = bodies.at(node.ball);
            let mut motion = bodies.motion(body);
            motion.velocity = (Precise::of(motion.velocity) + change).rounded();
            bodies.set_motion(body, motion);
        }
    }

    /// Notes the bodies that the values, times `factor`, move by more than margins allow for.
    fn note_jerks(&self, bodies: &SolverBodies<D>, factor: f64, jerked: &mut Vec<BodyIndex>) {
        for (node, &value) in self.nodes.iter().zip(&self.values) {
            let (body, way) = (bodies.at(node.ball), value * factor);
            let jerk = f64::from(JERK * bodies.radius(body));
            if jerk > 0.0 && way.dot(way) > jerk * jerk {
                jerked.push(body);
            }
        }
    }
}
