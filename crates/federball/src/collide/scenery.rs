use rustc_hash::FxHashMap;

use crate::math::{Bounds, Tree, Vec3, Vector};
use crate::model::obstacle::Frame;
use crate::model::piece::{Piece, Touch};
use crate::model::{Model, Placed};
use crate::{Groups, Shape};

/// One piece of one obstacle, by their places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Wall {
    pub obstacle: u32,
    pub piece: u32,
}

impl Wall {
    #[inline]
    pub fn piece(self, model: &Model) -> &Piece {
        &model.obstacles.items[self.obstacle as usize].solid.pieces[self.piece as usize]
    }
}

impl Frame {
    /// [`Piece::touch`] in the world's coordinates.
    #[inline]
    pub fn touch(&self, piece: &Piece, anchor: Vec3, shift: Vec3) -> Touch {
        let touch = piece.touch(self.point_to_shape(anchor), self.vector_to_shape(shift));
        Touch { normal: self.vector_to_world(touch.normal), ..touch }
    }
}

/// Obstacles by their boxes.
#[derive(Clone, Debug, Default)]
struct Trees {
    solids: Tree,
    /// Containers and bowls, which act on the balls in their box and not on those that pass it.
    enclosures: Tree,
}

/// Where all obstacles are, and trees to find them by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scenery {
    is_current: bool,
    /// The time last moved to.
    pub time: f64,
    /// For each obstacle, at that time.
    pub frames: Vec<Frame>,
    /// The obstacles that move.
    pub moving: Vec<u32>,
    planes: Vec<u32>,
    /// For each obstacle, where nothing need be looked at: the inside of an upright box that stands still.
    insides: Vec<Bounds>,
    still_trees: Trees,
    moving_trees: Trees,
    /// For each obstacle, where it was when the search was prepared, and how far its pivot may go and it may turn.
    courses: Vec<(Frame, f32, f32)>,
    /// For each obstacle that has a joint, its position then, and how far from that it may go.
    joint_courses: FxHashMap<u32, [f64; 2]>,
}

impl Scenery {
    /// A container acts on the ways that start inside it, so one that moves leaves those of an old list behind.
    pub fn moves_a_container(&self, model: &Model) -> bool {
        self.moving.iter().any(|&place| model.obstacles.items[place as usize].solid.enclosure.is_some())
    }

    pub fn forget(&mut self) {
        self.is_current = false;
    }

    pub fn refresh(&mut self, model: &Model) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        self.frames = model.obstacles.items.iter().map(|placed| placed.frame(model.time)).collect();
        self.courses = self.frames.iter().map(|&frame| (frame, 0.0, 0.0)).collect();
        let numbered = || (0..).zip(&model.obstacles.items);
        self.moving = numbered().filter(|(_, placed)| placed.obstacle.moves()).map(|(number, _)| number).collect();
        let inside = |placed: &Placed| match placed.obstacle.shape {
            Shape::Container { min, max } if !placed.obstacle.moves() && !placed.frame(model.time).displaced => {
                Bounds::of([min, max].map(Vector))
            }
            _ => Bounds::EMPTY,
        };
        self.insides = model.obstacles.items.iter().map(inside).collect();
        self.planes =
            numbered().filter(|(_, placed)| placed.solid.extent().is_none()).map(|(number, _)| number).collect();
        let still = numbered().filter(|(_, placed)| !placed.obstacle.moves()).map(|(number, _)| number);
        self.still_trees = self.trees(model, &Vec::from_iter(still));
        self.moving_trees = Trees::default();
    }

    /// Holds an obstacle for the time last looked ahead, unless it has no bounds.
    pub fn swept(&self, model: &Model, number: u32) -> Option<(u32, Bounds)> {
        let corners = model.obstacles.items[number as usize].solid.bounds()?.corners();
        let (frame, travel, turn) = self.courses[number as usize];
        let arm = corners.into_iter().map(|corner| (corner - frame.pivot).length()).fold(0.0, f32::max);
        Some((number, Bounds::of(corners.map(|corner| frame.point_to_world(corner))).widened(travel + turn * arm)))
    }

    fn trees(&self, model: &Model, numbers: &[u32]) -> Trees {
        let enclosure = |&number: &u32| {
            let bounds = model.obstacles.items[number as usize].solid.enclosure?;
            Some((number, self.courses[number as usize].0.bounds_to_world(bounds)))
        };
        let mut trees = Trees::default();
        trees.solids.plant(&mut Vec::from_iter(numbers.iter().filter_map(|&number| self.swept(model, number))));
        trees.enclosures.plant(&mut Vec::from_iter(numbers.iter().filter_map(enclosure)));
        trees
    }

    pub fn move_to(&mut self, model: &Model, time: f64) {
        self.time = time;
        for &number in &self.moving {
            self.frames[number as usize] = model.obstacles.items[number as usize].frame(time);
        }
    }

    /// Makes searches cover where the obstacles will be for `seconds` from the time last moved to.
    pub fn look_ahead(&mut self, model: &Model, seconds: f32) {
        for &number in &self.moving {
            let (frame, obstacle) = (self.frames[number as usize], &model.obstacles.items[number as usize].obstacle);
            self.courses[number as usize] =
                (frame, obstacle.top_speed() * seconds, (frame.spin.length() * seconds).min(2.0));
        }
        self.joint_courses.clear();
        for place in 0..self.moving.len() {
            let number = self.moving[place];
            if let Some(joint) = model.obstacles.items[number as usize].obstacle.joint() {
                self.set_joint_course(model, number, [joint.position, 0.0], seconds);
            }
        }
        self.moving_trees = self.trees(model, &self.moving);
    }

    /// Gives an obstacle on a joint twice the room for the way that it has `gone` from its `start`, and for what it is
    /// likely to go in `seconds`. Nothing bounds that, so it must be [covered](Self::cover) as it goes.
    fn set_joint_course(&mut self, model: &Model, number: u32, [start, gone]: [f64; 2], seconds: f32) {
        let (placed, seconds) = (&model.obstacles.items[number as usize], f64::from(seconds));
        let is_hinge = placed.obstacle.hinge.is_some();
        let falling = f64::from(model.gravity.length()) / if is_hinge { placed.moments.gyration.sqrt() } else { 1.0 };
        let room = 2.0 * (gone + (placed.obstacle.joint_speed().abs() + 0.5 * falling * seconds) * seconds);
        self.joint_courses.insert(number, [start, room]);
        let (_, travel, turn) = &mut self.courses[number as usize];
        [*travel, *turn] = if is_hinge { [0.0, room.min(2.0) as f32] } else { [room as f32, 0.0] };
    }

    /// Makes searches cover a joint's `way` between two positions, with room for `seconds` more if they do not yet.
    /// Returns whether they now find more.
    pub fn cover(&mut self, model: &Model, number: u32, way: [f64; 2], seconds: f32) -> bool {
        let Some(&[start, room]) = self.joint_courses.get(&number) else { return false };
        let gone = (way[0] - start).abs().max((way[1] - start).abs());
        if gone > room {
            self.set_joint_course(model, number, [start, gone], seconds);
            self.moving_trees = self.trees(model, &self.moving);
        }
        gone > room
    }

    /// Calls `found` for the walls that may come within `reach` of a ball's way between two points.
    #[inline]
    pub fn search(
        &self,
        model: &Model,
        way: [Vec3; 2],
        radius: f32,
        reach: f32,
        groups: impl Fn() -> Groups,
        mut found: impl FnMut(Wall),
    ) {
        let mut examine = |obstacle: u32| {
            let (placed, (frame, travel, turn)) =
                (&model.obstacles.items[obstacle as usize], &self.courses[obstacle as usize]);
            let (start, along) = (frame.point_to_shape(way[0]), frame.vector_to_shape(way[1] - way[0]));
            let mut reach = reach + travel;
            if *turn > 0.0 {
                reach += turn * ((start - frame.pivot).length() + along.length() + reach);
            }
            placed.solid.search(
                |bounds| bounds.widened(reach).is_crossed(start, along, 1.0),
                |number, piece| {
                    let touch = piece.touch(start, Vec3::ZERO);
                    // No convex piece reaches past its tangent plane, and a bowl is nearest at one end of a way.
                    let at_end = match piece {
                        Piece::Bowl { .. } => piece.touch(start, along).distance,
                        _ => touch.distance - along.dot(touch.normal),
                    };
                    if touch.distance.min(at_end) < reach
                        && placed.obstacle.stops(groups())
                        && placed.solid.acts_on(start, 0.25 * radius)
                    {
                        found(Wall { obstacle, piece: number });
                    }
                },
            );
        };
        self.planes.iter().copied().for_each(&mut examine);
        let region = Bounds::of(way).widened(reach);
        // A container acts from a quarter of a radius outside each wall, which at a corner is less than half of one.
        let start = Bounds::around(way[0], 0.5 * radius);
        for Trees { solids, enclosures } in [&self.still_trees, &self.moving_trees] {
            solids.search(|bounds| bounds.widened(reach).is_crossed(way[0], way[1] - way[0], 1.0), &mut examine);
            let examine_if_near_wall = |obstacle: u32| {
                let inside = &self.insides[obstacle as usize];
                let is_clear = |axis| inside.min[axis] < region.min[axis] && region.max[axis] < inside.max[axis];
                if !(0..model.dimensions).all(is_clear) {
                    examine(obstacle);
                }
            };
            enclosures.search(|bounds| bounds.meets(&start), examine_if_near_wall);
        }
    }
}
