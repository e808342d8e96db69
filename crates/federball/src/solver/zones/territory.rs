//! Territories: boxes that do not meet, each with room for some steps of the motion in it. What is in one cannot touch
//! what is in another, or a sleeper that is in none.

use rustc_hash::FxHashMap;

use super::cuts::cut;
use crate::collide::Scenery;
use crate::math::{Bounds, Tree, UnionFind};
use crate::model::Model;
use crate::solver::tuning::*;

/// The times that territories are joined because one sleeper lies in two, before they are given up.
const MOST_BRIDGINGS: u32 = 4;

/// The room that a ball needs.
#[derive(Clone, Copy)]
pub(super) struct Room {
    seconds: f32,
    gravity: f32,
    steps: f32,
    radii: f32,
}

impl Room {
    pub fn new(model: &Model, seconds: f32, steps: f32, radii: f32) -> Self {
        Self { seconds, gravity: model.gravity.length(), steps, radii }
    }

    #[inline]
    pub fn around(self, index: usize, model: &Model) -> Bounds {
        let speed = model.balls.velocities.get(index).length();
        let is_calm = speed * speed < SWAYING_SPEED * SWAYING_SPEED * self.gravity * model.balls.radii[index];
        Self { radii: if is_calm { CALM_ROOM * self.radii } else { self.radii }, ..self }.at_speed(speed, index, model)
    }

    #[inline]
    pub fn at_speed(self, speed: f32, index: usize, model: &Model) -> Bounds {
        let travel = (speed + self.gravity * self.seconds) * self.seconds * self.steps;
        Bounds::around(model.balls.positions.get(index), travel + self.radii * model.balls.radii[index])
    }
}

/// What a box stands for.
#[derive(Clone, Copy)]
enum Claimant {
    /// A ball, and all that springs tie it to.
    Ball(u32),
    Obstacle(u32),
    Nobody,
}

/// The balls that springs, hinges or a body tie together, which are never parted.
struct Ties {
    sets: UnionFind,
    /// Empty if no ball is.
    is_tied: Vec<bool>,
}

impl Ties {
    fn of(model: &Model) -> Self {
        let count = if model.has_ties() { model.balls.len() } else { 0 };
        let mut ties = Self { sets: UnionFind::default(), is_tied: vec![false; count] };
        ties.sets.reset(count);
        let springs = model.springs.items.iter().map(|joined| &joined.spring.balls[..]);
        let hinges = model.hinges.items.iter().map(|hinged| &hinged.balls[..]);
        for pair in springs.chain(hinges).chain(model.bodies.items.iter().flat_map(|body| body.balls.windows(2))) {
            let [a, b] = [pair[0], pair[1]].map(|ball| model.index_of(ball));
            ties.sets.join(a as u32, b as u32);
            ties.is_tied[a] = true;
            ties.is_tied[b] = true;
        }
        ties
    }

    /// The first ball of all that are tied to this one, if any is.
    #[inline]
    fn root(&mut self, index: usize) -> Option<u32> {
        (self.is_tied.get(index) == Some(&true)).then(|| self.sets.root(index as u32))
    }
}

pub(super) struct Territories {
    pub bounds: Vec<Bounds>,
    /// The balls that are in one, ascending, each with its territory.
    pub balls: Vec<(u32, u32)>,
    /// The same for the obstacles that move.
    pub obstacles: Vec<(u32, u32)>,
}

impl Territories {
    /// They also hold the `extra` boxes. There are none if a plane or a container moves, or an obstacle has a mass.
    pub fn find(model: &Model, scenery: &mut Scenery, seconds: f32, extra: &[Bounds]) -> Option<Self> {
        if model.periodic.is_some() {
            return None;
        }
        let mut claims = Vec::from_iter(extra.iter().map(|&bounds| (Claimant::Nobody, bounds)));
        scenery.move_to(model, model.time);
        scenery.look_ahead(model, TERRITORY_STEPS * seconds);
        for &number in &scenery.moving {
            if model.obstacles.items[number as usize].obstacle.mass.is_some() {
                return None;
            }
            claims.push((Claimant::Obstacle(number), scenery.swept(model, number)?.1));
        }
        let (balls, room) = (&model.balls, Room::new(model, seconds, TERRITORY_STEPS, TERRITORY_RADII));
        let mut ties = Ties::of(model);
        let mut still = Vec::new();
        let mut tied: FxHashMap<u32, (Bounds, bool)> = FxHashMap::default();
        for (index, details) in balls.table.items.iter().enumerate() {
            match (ties.root(index), details.is_active()) {
                (None, true) => claims.push((Claimant::Ball(index as u32), room.around(index, model))),
                (None, false) => still.push(index as u32),
                (Some(root), is_active) => {
                    let (bounds, is_any_active) = tied.entry(root).or_insert((Bounds::EMPTY, false));
                    *bounds = bounds.with(if is_active { room.around(index, model) } else { balls.bounds(index) });
                    *is_any_active |= is_active;
                }
            }
        }
        let active = tied.iter().filter(|(_, (_, is_active))| *is_active);
        claims.extend(active.map(|(&root, &(bounds, _))| (Claimant::Ball(root), bounds)));
        tied.retain(|_, (_, is_active)| !*is_active);

        let mut homes = vec![None; balls.len()];
        for _ in 0..MOST_BRIDGINGS {
            let (bounds, mut obstacles) = settle(&mut claims, model.dimensions, &mut homes);
            let mut tree = Tree::default();
            tree.plant(&mut Vec::from_iter((0..).zip(bounds.iter().copied())));
            let known = claims.len();
            let mut house = |index: u32, own: Bounds| {
                let home = &mut homes[index as usize];
                *home = None;
                tree.search(
                    |bounds| bounds.meets(&own),
                    |territory| {
                        if home.replace(territory).is_some() {
                            claims.push((Claimant::Nobody, own));
                        }
                    },
                );
            };
            still.iter().for_each(|&index| house(index, balls.bounds(index as usize)));
            tied.iter().for_each(|(&root, &(bounds, _))| house(root, bounds));
            if claims.len() == known {
                obstacles.sort_unstable();
                let housed = |index: u32| Some((index, homes[ties.root(index as usize).unwrap_or(index) as usize]?));
                return Some(Self { bounds, balls: (0..balls.len() as u32).filter_map(housed).collect(), obstacles });
            }
        }
        None
    }
}

/// Joins the claims that meet into territories. Gives the balls theirs in `homes`, and returns the obstacles'.
fn settle(
    claims: &mut [(Claimant, Bounds)],
    dimensions: usize,
    homes: &mut [Option<u32>],
) -> (Vec<Bounds>, Vec<(u32, u32)>) {
    let (mut territories, mut obstacles) = (Vec::new(), Vec::new());
    cut(claims, dimensions, &mut |group| {
        let territory = territories.len() as u32;
        territories.push(group.iter().fold(Bounds::EMPTY, |all, &(_, bounds)| all.with(bounds)));
        for &(claimant, _) in group {
            match claimant {
                Claimant::Ball(index) => homes[index as usize] = Some(territory),
                Claimant::Obstacle(number) => obstacles.push((number, territory)),
                Claimant::Nobody => {}
            }
        }
    });
    (territories, obstacles)
}
