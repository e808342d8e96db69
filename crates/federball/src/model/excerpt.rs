//! Some of a model's balls, with their springs, hinges and bodies, as a model of their own.

use super::Model;
use super::balls::{Column, Sleep};
use super::ids::{Id, Table};

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    /// It has obstacles, tethers, attractors, fluids and materials only while they are [lent](Self::with_loan).
    pub model: Model,
    /// The indices in the whole model, ascending.
    pub balls: Vec<u32>,
    springs: Vec<u32>,
    hinges: Vec<u32>,
    bodies: Vec<u32>,
}

fn pick<T: Clone>(part: &mut Vec<T>, whole: &[T], places: &[u32]) {
    part.clear();
    part.extend(places.iter().map(|&place| whole[place as usize].clone()));
}

fn pick_table<I: Id, T: Clone>(part: &mut Table<I, T>, whole: &Table<I, T>, places: &[u32]) {
    pick(&mut part.ids, &whole.ids, places);
    pick(&mut part.items, &whole.items, places);
}

fn pick_column(part: &mut Column, whole: &Column, places: &[u32]) {
    part.width = whole.width;
    part.numbers.resize(places.len() * whole.width, 0.0);
    places.iter().enumerate().for_each(|(index, &place)| part.set(index, whole.get(place as usize)));
}

impl Excerpt {
    /// It holds nothing until it is [read](Self::read).
    pub fn new(dimensions: usize) -> Self {
        Self {
            model: Model::new(dimensions),
            balls: Vec::new(),
            springs: Vec::new(),
            hinges: Vec::new(),
            bodies: Vec::new(),
        }
    }

    /// Chooses these balls, and the springs, hinges and bodies that have no others.
    pub fn choose(&mut self, balls: Vec<u32>, whole: &Model) {
        self.balls = balls;
        self.springs.clear();
        self.hinges.clear();
        self.bodies.clear();
        if !whole.has_ties() {
            return;
        }
        let mut is_chosen = vec![false; whole.balls.len()];
        self.balls.iter().for_each(|&index| is_chosen[index as usize] = true);
        let has = |balls: &[_]| balls.iter().all(|&ball| is_chosen[whole.index_of(ball)]);
        let (springs, bodies) = ((0..).zip(&whole.springs.items), (0..).zip(&whole.bodies.items));
        self.springs.extend(springs.filter(|(_, joined)| has(&joined.spring.balls)).map(|(place, _)| place));
        let hinges = (0..).zip(&whole.hinges.items);
        self.hinges.extend(hinges.filter(|(_, hinged)| has(&hinged.balls)).map(|(place, _)| place));
        self.bodies.extend(bodies.filter(|(_, body)| has(&body.balls)).map(|(place, _)| place));
    }

    /// Copies what was chosen.
    pub fn read(&mut self, whole: &Model) {
        let (part, balls, places) = (&mut self.model.balls, &whole.balls, &self.balls);
        pick_table(&mut part.table, &balls.table, places);
        pick_column(&mut part.positions, &balls.positions, places);
        pick_column(&mut part.velocities, &balls.velocities, places);
        pick_column(&mut part.spins, &balls.spins, places);
        pick(&mut part.radii, &balls.radii, places);
        pick(&mut part.masses, &balls.masses, places);
        pick(&mut part.colors, &balls.colors, places);
        pick(&mut part.bodies, &balls.bodies, places);
        pick(&mut part.extras, &balls.extras, if balls.extras.is_empty() { &[] } else { places });
        part.is_touched = true;
        pick_table(&mut self.model.hinges, &whole.hinges, &self.hinges);
        pick_table(&mut self.model.springs, &whole.springs, &self.springs);
        pick_table(&mut self.model.bodies, &whole.bodies, &self.bodies);
    }

    /// Copies back what a step changes.
    pub fn write(&mut self, whole: &mut Model) {
        let (part, balls) = (&mut self.model.balls, &mut whole.balls);
        for (index, &place) in self.balls.iter().enumerate() {
            let (place, details) = (place as usize, part.table.items[index]);
            if details.sleep != Sleep::Asleep || balls.table.items[place].sleep != Sleep::Asleep {
                balls.table.items[place] = details;
                balls.positions.set(place, part.positions.get(index));
                balls.velocities.set(place, part.velocities.get(index));
                balls.spins.set(place, part.spins.get(index));
            }
        }
        part.changed.clear();
        balls.is_touched = true;
        for (&joined, &place) in self.model.springs.items.iter().zip(&self.springs) {
            whole.springs.items[place as usize] = joined;
        }
        for (&hinged, &place) in self.model.hinges.items.iter().zip(&self.hinges) {
            whole.hinges.items[place as usize] = hinged;
        }
    }

    /// Calls `act` with its model, which meanwhile has all else that the whole has.
    pub fn with_loan<T>(&mut self, whole: &mut Model, act: impl FnOnce(&mut Model) -> T) -> T {
        let part = &mut self.model;
        part.time = whole.time;
        part.frame = whole.frame;
        part.gravity = whole.gravity;
        part.air_drag = whole.air_drag;
        part.air_density = whole.air_density;
        part.wind = whole.wind;
        part.settings = whole.settings;
        let has = |ball| part.balls.table.find(ball).is_some();
        part.grabs = whole.grabs.iter().copied().filter(|grab| has(grab.ball)).collect();
        part.forces = whole.forces.iter().copied().filter(|&(ball, _)| has(ball)).collect();
        part.torques = whole.torques.iter().copied().filter(|&(ball, _)| has(ball)).collect();
        let mut swap = |part: &mut Model| {
            std::mem::swap(&mut part.obstacles, &mut whole.obstacles);
            std::mem::swap(&mut part.whereabouts.obstacles, &mut whole.whereabouts.obstacles);
            std::mem::swap(&mut part.attractors, &mut whole.attractors);
            std::mem::swap(&mut part.materials, &mut whole.materials);
            std::mem::swap(&mut part.material_pairs, &mut whole.material_pairs);
            std::mem::swap(&mut part.tethers, &mut whole.tethers);
            std::mem::swap(&mut part.fluids, &mut whole.fluids);
        };
        swap(part);
        let outcome = act(part);
        swap(part);
        outcome
    }
}
