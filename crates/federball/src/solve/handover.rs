//! What the solver has worked out and what it remembers, in the plain form that another back end takes and returns.

use super::memory::Memory;
use super::pace::Pace;
use super::skins::Grasp;
pub use super::springs::handover::SpringPart;
use super::{Crew, Solver, Tick};
use crate::collide::Wall;
use crate::laws::contact::{History, Hold, Kept, KeptOf, KeptRows};
use crate::math::{Spin, Vec3, Vector};
use crate::model::Model;
use crate::{AnyDim, BallId, Collider, Contact, ObstacleId};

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

/// What a contact keeps. See `Kept`.
#[derive(Clone, Copy)]
pub struct Carried {
    pub ball: u32,
    pub other: Party,
    pub impulse: [f32; 3],
    pub twist: [f32; 3],
    pub roll: [f32; 3],
    pub pressing: f32,
    pub cooling: f32,
    pub load: [f32; 2],
    pub forgiven: f32,
}

/// What lets a resting pile pass from one back end to another without a jolt.
#[derive(Clone, Default)]
pub struct Momentum {
    pub contacts: Vec<Carried>,
    /// Substeps a second, the last substep, and the worst sag and overlap after it.
    pub rate: f32,
    pub h: f32,
    pub sag: f32,
    pub overlap: f32,
}

pub struct Balloon {
    pub skin: Vec<[u32; 3]>,
    pub gas: f32,
    pub rest_volume: f32,
}

pub struct Solving {
    pub momentum: Momentum,
    /// Those with a free end.
    pub springs: Vec<SpringPart>,
    /// For each ball, the rate at which drag slows it.
    pub drags: Vec<f32>,
    pub faces: Vec<[u32; 3]>,
    /// Each with its volume at rest.
    pub cells: Vec<([u32; 4], f32)>,
    pub balloons: Vec<Balloon>,
    /// The substeps a second that springs and gas need at once, and that the loads on springs call for.
    pub ringing_rate: f32,
    pub spring_rate: f32,
    /// `(ω·h)²`, push-out, give, and the preloads without and with friction.
    pub softness: [f32; 5],
    /// The strongest acceleration by gravity and attractors.
    pub pull: f32,
}

impl Carried {
    fn new<const D: usize>(ball: u32, other: Party, rows: KeptRows) -> Self {
        let Kept { hold, history: History { load, forgiven }, roll } = KeptOf::<f32, D>::from_rows(rows);
        let (impulse, twist, roll) = (hold.impulse.resize().0, hold.twist.axial().0, roll.axial().0);
        Self { ball, other, impulse, twist, roll, pressing: hold.pressing, cooling: hold.cooling, load, forgiven }
    }

    fn rows<const D: usize>(&self) -> KeptRows {
        let [twist, roll] = [self.twist, self.roll].map(|axial| Spin::<f32, D>::from_axial(Vector(axial)));
        let hold =
            Hold { impulse: Vector(self.impulse).resize(), twist, pressing: self.pressing, cooling: self.cooling };
        Kept { hold, history: History { load: self.load, forgiven: self.forgiven }, roll }.to_rows()
    }

    fn contact(&self, model: &Model, h: f32) -> Contact<AnyDim> {
        let (balls, own) = (&model.balls, self.ball as usize);
        let to = |other: u32| model.separation([own, other as usize]);
        let (other, line, mass) = match self.other {
            Party::Ball(other) => {
                let mass = 1.0 / (balls.inverse_mass(own) + balls.inverse_mass(other as usize));
                (Collider::Ball(balls.table.ids[other as usize]), to(other), mass)
            }
            Party::Wall { obstacle, piece } => {
                let frame = model.obstacles.items[obstacle as usize].frame(model.time);
                let touch = frame.touch(Wall { obstacle, piece }.piece(model), balls.positions.get(own), Vec3::ZERO);
                (Collider::Obstacle(model.obstacles.ids[obstacle as usize]), touch.normal, balls.masses[own])
            }
            Party::Face { corners, weights, mass, .. } => {
                let nearest = (0..3).max_by(|&a, &b| weights[a].total_cmp(&weights[b])).unwrap_or(0);
                let line = (0..3).fold(Vec3::ZERO, |sum, corner| sum + to(corners[corner]) * weights[corner]);
                (Collider::Ball(balls.table.ids[corners[nearest] as usize]), line, mass)
            }
        };
        let normal = line.direction().unwrap_or_default();
        let (point, force) = (balls.positions.get(own) + normal * balls.radii[own], Vector(self.impulse) * (-mass / h));
        Contact { ball: balls.table.ids[own], other, point: point.0, normal: normal.0, force: force.0 }
    }
}

pub fn ringing_limit(model: &Model, seconds: f32) -> f32 {
    Pace::ringing_limit(&model.settings, seconds)
}

/// The contacts whose parties still exist.
fn carried<const D: usize>(memory: &Memory, model: &Model) -> Vec<Carried> {
    let place = |id: u32| model.balls.table.find(BallId(id)).map(|index| index as u32);
    let pairs = memory.pairs.iter().filter_map(|(&key, &rows)| {
        let other = Party::Ball(place(key as u32)?);
        Some(Carried::new::<D>(place((key >> 32) as u32)?, other, memory.pair_rows[rows as usize]))
    });
    let walls = memory.walls.iter().filter_map(|(&[ball, obstacle, piece], &rows)| {
        let obstacle = model.obstacles.find(ObstacleId(obstacle))? as u32;
        Some(Carried::new::<D>(place(ball)?, Party::Wall { obstacle, piece }, rows))
    });
    let skins = memory.skins.iter().filter_map(|(&[ball, a, b, c], &Grasp { kept, weights, mass, side })| {
        let corners = [place(a)?, place(b)?, place(c)?];
        Some(Carried::new::<D>(place(ball)?, Party::Face { corners, weights, mass, side }, kept))
    });
    pairs.chain(walls).chain(skins).collect()
}

impl<const D: usize> Solver<D> {
    pub(super) fn hand_over(&self, model: &Model, seconds: f32, crew: Crew) -> Solving {
        let mut fresh = Self::default();
        fresh.pace.ringing_limit = ringing_limit(model, seconds);
        fresh.load(model);
        let (springs, drags) = fresh.springs.hand_over(model);
        let demand = fresh.springs.demand(model, self.pace.h);
        let places = |balls: &[BallId; 3]| balls.map(|ball| model.index_of(ball) as u32);
        let bodies = || model.bodies.items.iter();
        let cells = bodies().flat_map(|body| &body.cells);
        let balloons = bodies().filter(|body| body.gas > 0.0 && !body.skin.is_empty()).map(|body| Balloon {
            skin: body.skin.iter().map(places).collect(),
            gas: body.gas,
            rest_volume: model.rest_volume(body),
        });
        let contacts = carried::<D>(&self.current_memory(model, crew), model);
        let Pace { h, sag, overlap, .. } = self.pace;
        Solving {
            momentum: Momentum { contacts, rate: self.pace.rate, h, sag, overlap },
            springs,
            drags,
            faces: fresh.skins.faces,
            cells: cells.map(|cell| (cell.balls.map(|ball| model.index_of(ball) as u32), cell.rest_volume)).collect(),
            balloons: balloons.collect(),
            ringing_rate: demand.at_once.max(fresh.soft.rate.min(fresh.pace.ringing_limit)),
            spring_rate: demand.in_time,
            softness: fresh.swarm.softness.parts(),
            pull: Tick::new(model, crew).pull,
        }
    }

    /// All that the contacts keep, whether it is in the lists or in the memory just now.
    pub(super) fn current_memory(&self, model: &Model, crew: Crew) -> Memory {
        let mut memory = self.memory.clone();
        if !self.is_memory_current {
            self.pairs.remember(&self.swarm.ids, &mut memory, Tick::new(model, crew));
            self.walls.remember(&mut memory);
            self.skins.remember(&mut memory);
        }
        memory
    }

    /// The next step must read the model anew.
    pub(super) fn take_over(&mut self, model: &Model, Momentum { contacts, rate, h, sag, overlap }: Momentum) {
        *self = Self { is_memory_current: true, ..Self::default() };
        (self.pace.rate, self.pace.h, self.pace.sag, self.pace.overlap) = (rate, h, sag, overlap);
        let id = |place: u32| model.balls.table.ids[place as usize].0;
        for contact in contacts {
            let (ball, kept) = (id(contact.ball), contact.rows::<D>());
            match contact.other {
                Party::Ball(other) => self.memory.keep_pair([ball, id(other)], kept),
                Party::Wall { obstacle, piece } => {
                    self.memory.walls.insert([ball, model.obstacles.ids[obstacle as usize].0, piece], kept);
                }
                Party::Face { corners: [a, b, c], weights, mass, side } => {
                    self.memory.skins.insert([ball, id(a), id(b), id(c)], Grasp { kept, weights, mass, side });
                }
            }
            self.handed_contacts.extend((contact.pressing > 0.0).then(|| contact.contact(model, h)));
        }
    }
}
