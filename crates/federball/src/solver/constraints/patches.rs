//! The balls around one of a soft body, which take the couple of friction on it as if they were rigid.

use std::ops::Range;

use crate::collide::Filter;
use crate::laws::rigid::Inertia;
use crate::math::{DMat3, DVec3, Spin, Vector};
use crate::model::Model;
use crate::solver::bodies::{BodyIndex, ModelIndex, SolverBodies};
use crate::solver::tuning::{PATCH_RINGS, THINNEST_PATCH};

/// It keeps the form that it had when a step first needed it.
#[derive(Clone, Default)]
pub(super) struct Patch<const D: usize> {
    pub ball: ModelIndex,
    members: Range<usize>,
    /// In units of the ball's mass and radius.
    inverse_inertia: [Spin<f32, D>; 3],
    /// The angular impulse that it has yet to get, over the ball's mass and radius.
    pub couple: Spin<f32, D>,
    /// Those in a substep of its pairs and faces, and of its edges and obstacles.
    pub of_balls: Spin<f32, D>,
    pub of_walls: Spin<f32, D>,
    /// What it is to get in the next substep.
    pub put_off: Spin<f32, D>,
}

impl<const D: usize> Patch<D> {
    /// The rim speed of its ball at an angular momentum.
    #[inline]
    pub fn rim(&self, angular: Spin<f32, D>) -> Spin<f32, D> {
        let ([x, y, z], Vector(axial)) = (self.inverse_inertia, angular.axial());
        x * axial[0] + y * axial[1] + z * axial[2]
    }
}

#[derive(Clone, Copy)]
struct Member<const D: usize> {
    ball: ModelIndex,
    /// From the patch's centre of mass. Both are in the patch's units.
    arm: Vector<f32, D>,
    mass: f32,
}

#[derive(Clone, Default)]
pub(super) struct Patches<const D: usize> {
    pub all: Vec<Patch<D>>,
    members: Vec<Member<D>>,
    /// For each ball of the model, if any is of a soft body.
    places: Vec<Option<u32>>,
}

/// With their arms from their centre of mass.
fn centered<const D: usize>(members: &[Member<D>]) -> impl Iterator<Item = Member<D>> {
    let mass: f32 = members.iter().map(|member| member.mass).sum();
    let center = members.iter().fold(Vector::ZERO, |sum, member| sum + member.arm * (member.mass / mass));
    members.iter().map(move |member| Member { arm: member.arm - center, ..*member })
}

impl<const D: usize> Patches<D> {
    pub fn new(model: &Model) -> Self {
        let has_soft = model.bodies.items.iter().any(|body| !body.rigid);
        Self { places: vec![None; if has_soft { model.balls.len() } else { 0 }], ..Self::default() }
    }

    /// Whether the model has a soft body.
    pub fn is_needed(&self) -> bool {
        !self.places.is_empty()
    }

    pub fn clear(&mut self) {
        self.all.drain(..).for_each(|patch| self.places[patch.ball.get()] = None);
        self.members.clear();
    }

    /// Adds the couple of a contact's `angular` impulse per `mass`, if the body is of a soft one and awake.
    #[inline]
    pub fn add(
        &mut self,
        body: BodyIndex,
        angular: Spin<f32, D>,
        mass: f32,
        bodies: &SolverBodies<D>,
        filter: &Filter,
        model: &Model,
    ) {
        let (own, ball) = (bodies.motion(body), bodies.model_indices[body]);
        if own.inverse_inertia == 0.0 && angular != Spin::ZERO && own.activity.is_awake() && bodies.radius(body) > 0.0 {
            let place = self.places[ball.get()].unwrap_or_else(|| self.make(ball, bodies, filter, model));
            self.all[place as usize].couple -= angular * (mass * own.inverse_mass);
        }
    }

    /// Takes in whole rings of the balls that springs join, until they are thick enough.
    fn make(&mut self, ball: ModelIndex, bodies: &SolverBodies<D>, filter: &Filter, model: &Model) -> u32 {
        let (first, body, balls) = (self.members.len(), bodies.at(ball), &model.balls);
        let member = |other: ModelIndex| Member {
            ball: other,
            arm: bodies.between(body, bodies.at(other)) * (1.0 / bodies.radius(body)),
            mass: balls.masses[other.get()] / balls.masses[ball.get()],
        };
        self.members.push(member(ball));
        let (mut ring, mut inertia, least) = (first..first + 1, Inertia::default(), f64::from(THINNEST_PATCH));
        for _ in 0..PATCH_RINGS {
            for place in ring.clone() {
                for other in filter.partners(self.members[place].ball.get()).iter().copied().map(ModelIndex) {
                    let is_known = self.members[first..].iter().any(|known| known.ball == other);
                    if balls.bodies[other.get()] == balls.bodies[ball.get()] && !is_known {
                        self.members.push(member(other));
                    }
                }
            }
            ring = ring.end..self.members.len();
            inertia = Inertia::default();
            centered(&self.members[first..]).for_each(|it| inertia.add(it.mass.into(), 0.0, DVec3::lifted(it.arm)));
            if inertia.least_moment(D) > least {
                break;
            }
        }
        let members = Vec::from_iter(centered(&self.members[first..]));
        self.members[first..].copy_from_slice(&members);
        let inverse = if 0.5 * inertia.trace() > least { inertia.inverse_across(least, D) } else { DMat3::default() };
        let inverse_inertia = inverse.0.map(|column| Spin::from_axial(column.rounded()));
        self.all.push(Patch { ball, members: first..self.members.len(), inverse_inertia, ..Patch::default() });
        *self.places[ball.get()].insert(self.all.len() as u32 - 1)
    }

    /// Gives each its couple.
    pub fn turn(&mut self, bodies: &mut SolverBodies<D>) {
        for patch in self.all.iter_mut().filter(|patch| patch.couple != Spin::ZERO) {
            let couple = std::mem::take(&mut patch.couple);
            let rim = patch.rim(couple);
            for member in &self.members[patch.members.clone()] {
                bodies.add_velocity(bodies.at(member.ball), rim.turning(member.arm), Spin::ZERO);
            }
        }
    }

    /// Gives each one's ball its spin.
    pub fn lend_spins(&self, bodies: &mut SolverBodies<D>) {
        for patch in &self.all {
            let each = self.members[patch.members.clone()].iter();
            let angular = each.fold(Spin::ZERO, |sum, member| {
                sum + member.arm.cross(bodies.motion(bodies.at(member.ball)).velocity) * member.mass
            });
            let body = bodies.at(patch.ball);
            bodies.add_velocity(body, Vector::ZERO, patch.rim(angular) - bodies.motion(body).rim);
        }
    }
}
