//! What the solver has worked out and what it remembers, in the plain form that another back end takes and returns.

use crate::collide::{Filter, Wall};
use crate::laws::contact::{CachedContact, CachedRows, ContactImpulse};
use crate::math::{Spin, Vec3, Vector};
use crate::model::Model;
use crate::solver::Solver;
pub use crate::solver::constraints::SpringPart;
use crate::solver::constraints::{self, Constraints};
use crate::solver::contacts::FaceSearch;
use crate::solver::contacts::cache::{CacheEntry, CachedFace, ContactCache, Side};
use crate::solver::context::{Edits, Scene, StepContext};
use crate::solver::stress::Virial;
use crate::solver::substeps::{Demand, SubstepController};
use crate::solver::threads::Executor;
use crate::solver::tuning::{MOST_FOR_ACCURACY, SMOOTH_PHASE};
use crate::{AnyDim, BallId, Collider, Contact, ObstacleId, Result};

#[derive(Clone, Copy)]
pub enum Party {
    /// One that comes later.
    Ball(u32),
    Wall {
        obstacle: u32,
        piece: u32,
    },
    /// With the corners' shares of the impulse, the mass that it is given per, and the ball's side.
    Face {
        corners: [u32; 3],
        weights: [f32; 3],
        mass: f32,
        side: f32,
    },
}

/// What a contact keeps. See `CachedContact`.
#[derive(Clone, Copy)]
pub struct Carried {
    pub ball: u32,
    pub other: Party,
    pub impulse: [f32; 3],
    pub twist: [f32; 3],
    pub roll: [f32; 3],
    pub pressing: f32,
    pub cooling: f32,
    pub is_closed: bool,
}

/// What lets a resting pile pass from one back end to another without a jolt.
#[derive(Clone, Default)]
pub struct Momentum {
    pub contacts: Vec<Carried>,
    /// Substeps a second: those chosen, and those that springs get for their loads.
    pub rate: f32,
    pub spring_rate: f32,
    /// The last substep, if there has been one.
    pub h: Option<f32>,
}

pub struct Balloon {
    pub skin: Vec<[u32; 3]>,
    pub gas: f32,
    pub rest_volume: f32,
}

/// A triangle or a tetrahedron of a jelly.
pub struct CellPart {
    pub corners: [u32; 4],
    pub rest_volume: f32,
    /// That of its jelly's stiffest spring.
    pub stiffness: f32,
}

pub struct Solving {
    pub momentum: Momentum,
    /// Those with a free end.
    pub springs: Vec<SpringPart>,
    /// For each ball, the rate at which drag slows it.
    pub drags: Vec<f32>,
    /// For each ball, whether it is inside a jelly, whose other balls it then does not meet. Empty without jellies.
    pub is_inner: Vec<bool>,
    pub faces: Vec<[u32; 3]>,
    pub cells: Vec<CellPart>,
    pub balloons: Vec<Balloon>,
    /// The substeps a second that springs, gas and drag need at once, and that the loads on springs call for.
    pub ringing_rate: f32,
    pub spring_demand: f32,
}

impl Carried {
    /// There is none if a party is gone, or for an edge, which only the CPU's solver knows.
    pub(in crate::solver) fn of(entry: CacheEntry, model: &Model) -> Option<Self> {
        let index = |id: u32| model.balls.table.find(BallId(id)).map(|index| index as u32);
        let (other, rows) = match entry {
            CacheEntry::Pair([_, other], rows) => (Party::Ball(index(other)?), rows),
            CacheEntry::Obstacle([_, obstacle, piece], rows) => {
                let obstacle = model.obstacles.find(ObstacleId(obstacle))?;
                model.obstacles.items[obstacle].solid.pieces.get(piece as usize)?;
                (Party::Wall { obstacle: obstacle as u32, piece }, rows)
            }
            CacheEntry::Face([_, a, b, c], CachedFace { rows, weights, mass, side }) => {
                (Party::Face { corners: [index(a)?, index(b)?, index(c)?], weights, mass, side: side.sign() }, rows)
            }
            CacheEntry::Edge(..) => return None,
        };
        let new = if model.dimensions == 2 { Self::new::<2> } else { Self::new::<3> };
        Some(new(index(entry.balls()[0])?, other, rows))
    }

    fn new<const D: usize>(ball: u32, other: Party, rows: CachedRows) -> Self {
        let CachedContact { impulse, rolling } = CachedContact::<f32, D>::from_rows(rows);
        Self {
            ball,
            other,
            impulse: impulse.linear.resize().0,
            twist: impulse.angular.axial().0,
            roll: rolling.axial().0,
            pressing: impulse.normal,
            cooling: impulse.impact_cooldown,
            is_closed: impulse.is_closed,
        }
    }

    fn rows<const D: usize>(&self) -> CachedRows {
        let [angular, rolling] = [self.twist, self.roll].map(|axial| Spin::<f32, D>::from_axial(Vector(axial)));
        let linear = Vector(self.impulse).resize();
        let impulse = ContactImpulse {
            linear,
            angular,
            normal: self.pressing,
            impact_cooldown: self.cooling,
            is_closed: self.is_closed,
        };
        CachedContact { impulse, rolling }.to_rows()
    }

    fn scale(&mut self, factor: f32) {
        for vector in [&mut self.impulse, &mut self.twist, &mut self.roll] {
            *vector = vector.map(|part| part * factor);
        }
        self.pressing *= factor;
    }

    /// The contact after a substep of length `h`, and its overlap.
    pub(in crate::solver) fn measure(&self, model: &Model, h: f32) -> (Contact<AnyDim>, f32) {
        let (balls, own) = (&model.balls, self.ball as usize);
        let (radius, to) = (balls.radii[own], |other: u32| model.separation([own, other as usize]));
        let with_ball = |other: u32, line: Vec3, mass: f32| {
            let theirs = balls.radii[other as usize];
            let overlap = (radius + theirs - line.length()) / radius.min(theirs);
            (Collider::Ball(balls.table.ids[other as usize]), line.direction().unwrap_or_default(), mass, overlap)
        };
        let (other, normal, mass, overlap) = match self.other {
            Party::Ball(other) => {
                with_ball(other, to(other), 1.0 / (balls.inverse_mass(own) + balls.inverse_mass(other as usize)))
            }
            Party::Wall { obstacle, piece } => {
                let frame = model.obstacles.items[obstacle as usize].frame(model.time);
                let (position, residual) = (balls.positions.get(own), balls.table.items[own].residual);
                let touch = frame.touch(Wall { obstacle, piece }.piece(model), position, residual);
                let other = Collider::Obstacle(model.obstacles.ids[obstacle as usize]);
                (other, touch.normal, balls.masses[own], 1.0 - touch.distance / radius)
            }
            Party::Face { corners, weights, mass, .. } => {
                let nearest = (0..3).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0);
                let line = (0..3).fold(Vec3::ZERO, |sum, corner| sum + to(corners[corner]) * weights[corner]);
                with_ball(corners[nearest], line, mass)
            }
        };
        let (point, force) = (balls.positions.get(own) + normal * radius, Vector(self.impulse) * (-mass / h));
        (Contact { ball: balls.table.ids[own], other, point: point.0, normal: normal.0, force: force.0 }, overlap)
    }

    /// The force of cohesion that the contact bears.
    fn pull(&self, model: &Model) -> f32 {
        match self.other {
            Party::Ball(other) => model.pull([self.ball as usize, other as usize]),
            Party::Wall { obstacle, .. } => model.wall_pull(self.ball as usize, obstacle as usize),
            Party::Face { .. } => 0.0,
        }
    }
}

/// Sets the stress in the periodic box from the balls' motion and `Σ J⊗d / t`.
pub fn report_stress(model: &mut Model, virial: [[f32; 3]; 3]) {
    Virial(virial.map(|row| row.map(f64::from))).report(model, 1.0);
}

pub fn ringing_limit(model: &Model, seconds: f32) -> f32 {
    constraints::ringing_limit(&model.settings, seconds)
}

/// The contacts whose parties still exist.
fn carried(cache: &ContactCache, model: &Model) -> Vec<Carried> {
    cache.entries().filter_map(|entry| Carried::of(entry, model)).collect()
}

/// A solver with the forces that hold a new world at rest.
pub(in crate::solver) fn with_first_forces<const D: usize>(scene: &mut Scene, executor: Executor) -> Result<Solver<D>> {
    let mut solver = Solver::<D>::default();
    let step = StepContext::new(scene.model, scene.seconds, executor);
    solver.read_model(scene, Edits::Structure, &step)?;
    let demand = Demand::of(&solver.bodies, &solver.constraints, scene.model, &step);
    let static_h = solver.find_first_forces(scene, step, demand);
    let h = solver.substeps.begin(demand, &scene.model.settings, scene.seconds).h;
    let mut contacts = carried(&solver.contacts.to_cache(&solver.bodies, executor), scene.model);
    contacts.iter_mut().for_each(|contact| contact.scale(h / static_h));
    Ok(take_over(scene.model, Momentum { contacts, rate: solver.substeps.rate, spring_rate: 0.0, h: Some(h) }))
}

/// The solver's contacts must be in its cache.
pub(in crate::solver) fn hand_over<const D: usize>(solver: &Solver<D>, model: &Model, seconds: f32) -> Solving {
    let mut constraints = Constraints::<D>::default();
    constraints.springs.set_ringing_limit(ringing_limit(model, seconds));
    constraints.springs.load_without_trusses(model);
    constraints.volumes.load(model);
    let mut faces = FaceSearch::default();
    faces.load(model, std::iter::empty());

    let SubstepController { rate, h, .. } = solver.substeps;
    let spring_rate = solver.substeps.springs.rate;
    let contacts = carried(&solver.contacts.cache, model);
    let (springs, drags) = constraints.springs.hand_over(model);
    let demand = constraints.springs.demand(model, 0.0);
    let gas = constraints.volumes.rate.min(constraints.springs.ringing_limit());
    let drag = (constraints.springs.strongest_drag() / SMOOTH_PHASE).min(MOST_FOR_ACCURACY / seconds);
    let index = |ball: BallId| model.index_of(ball) as u32;
    let cells = model.bodies.items.iter().zip(constraints.volumes.stiffnesses()).flat_map(|(body, stiffness)| {
        body.cells.iter().map(move |cell| CellPart {
            corners: cell.balls.map(index),
            rest_volume: cell.rest_volume,
            stiffness,
        })
    });
    let balloons =
        model.bodies.items.iter().filter(|body| body.gas > 0.0 && !body.skin.is_empty()).map(|body| Balloon {
            skin: body.skin.iter().map(|face| face.map(index)).collect(),
            gas: body.gas,
            rest_volume: model.rest_volume(body),
        });
    Solving {
        momentum: Momentum { contacts, rate, spring_rate, h },
        springs,
        drags,
        is_inner: Filter::inner_balls(model),
        faces: faces.faces.iter().map(|face| face.map(|corner| corner.0)).collect(),
        cells: cells.collect(),
        balloons: balloons.collect(),
        ringing_rate: demand.at_once.max(gas).max(drag),
        spring_demand: demand.in_time,
    }
}

pub(in crate::solver) fn take_over<const D: usize>(model: &Model, momentum: Momentum) -> Solver<D> {
    let mut solver = Solver::default();
    solver.substeps.rate = momentum.rate;
    solver.substeps.springs.rate = momentum.spring_rate;
    solver.substeps.h = momentum.h;
    solver.contacts.is_cached = true;
    let (cache, id) = (&mut solver.contacts.cache, |index: u32| model.balls.table.ids[index as usize]);
    for contact in &momentum.contacts {
        let (ball, rows) = (id(contact.ball), contact.rows::<D>());
        match contact.other {
            Party::Ball(other) => cache.keep_pair([ball, id(other)], rows),
            Party::Wall { obstacle, piece } => {
                cache.obstacles.insert([ball.0, model.obstacles.ids[obstacle as usize].0, piece], rows);
            }
            Party::Face { corners: [a, b, c], weights, mass, side } => {
                let side = if side == Side::Beside.sign() { Side::Beside } else { Side::of(side) };
                cache
                    .faces
                    .insert([ball, id(a), id(b), id(c)].map(|id| id.0), CachedFace { rows, weights, mass, side });
            }
        }
    }
    let loaded = momentum.contacts.iter().filter(|contact| contact.pressing > 0.0);
    let with_cohesion = |carried: &Carried| {
        let (contact, _) = carried.measure(model, momentum.h.unwrap_or(f32::INFINITY));
        Contact { force: (Vector(contact.force) + Vector(contact.normal) * carried.pull(model)).0, ..contact }
    };
    solver.contacts.handed_over = loaded.map(with_cohesion).collect();
    solver
}
