//! How a world passes to another back end and returns. Balls, springs and obstacles are named by their places.

use crate::math::{Bounds, Tree, Vector};
use crate::model::balls::Sleep;
use crate::model::piece::Piece;
pub use crate::solver::handover::{Balloon, Carried, CellPart, Momentum, Party, Solving, SpringPart};
use crate::solver::{GrabSpring, Scene};
use crate::world::Core;
use crate::{BallId, Dimension, Groups, Material, Result, Settings, StepReport, World, limits};

#[derive(Clone, Copy)]
pub struct BallPart {
    pub motion: BallMotion,
    pub radius: f32,
    pub inverse_mass: f32,
    pub material: Material,
    pub groups: Groups,
    /// Its soft body's place, and the distance at `rest` within which that body's balls do not collide.
    pub body: Option<(u32, f32)>,
    pub rest: [f32; 3],
}

#[derive(Clone, Copy)]
pub struct BallMotion {
    pub position: [f32; 3],
    /// What the position lost by rounding.
    pub residual: [f32; 3],
    pub velocity: [f32; 3],
    pub spin: [f32; 3],
    /// What its next relief starts from, and as the fourth number how closely others confine it.
    pub relief: [f32; 4],
    /// The stress that its island has had of late.
    pub peak_stress: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PieceKind {
    /// A point and the normal.
    Plane,
    Bowl,
    Capsule,
    Triangle,
    /// The lowest and the highest corner.
    Block,
}

pub struct PiecePart {
    pub kind: PieceKind,
    pub points: [[f32; 3]; 3],
    pub radius: f32,
    pub bounds: Option<[[f32; 3]; 2]>,
}

/// An obstacle at the world's time.
pub struct ObstaclePart {
    pub material: Material,
    pub groups: Groups,
    /// Whether it acts only on what is inside it.
    pub encloses: bool,
    pub moves: bool,
    pub is_displaced: bool,
    pub pivot: [f32; 3],
    /// Shaking aside.
    pub shift: [f32; 3],
    pub rotation: [f32; 4],
    pub velocity: [f32; 3],
    pub spin: [f32; 3],
    pub top_speed: f32,
    /// It shakes by `amplitude · sin(angle + rate·t)`.
    pub amplitude: [f32; 3],
    pub shake_angle: f32,
    pub shake_rate: f32,
}

/// A node of a tree of boxes, in the order of a depth-first walk.
pub struct TreeNode {
    pub bounds: [[f32; 3]; 2],
    /// The first node that is not below this one.
    pub after: u32,
    pub item: Option<u32>,
}

pub struct Grip {
    pub ball: u32,
    pub target: [f32; 3],
    /// The mass that it must move over its own, and the strongest acceleration of that mass.
    pub burden: f32,
    pub strongest: f32,
}

/// A periodic box at the world's time.
#[derive(Clone, Copy)]
pub struct BoxPart {
    pub center: [f32; 3],
    /// Zero along an axis on which it does not repeat.
    pub periods: [f32; 3],
    pub shortest_period: f32,
    /// How far along x the image above is, and how fast it moves.
    pub shear_offset: f32,
    pub shear_speed: f32,
}

/// A ball near a sink or an emitter at the end of a step: its place, position and velocity.
pub type Sighted = (usize, [f32; 3], [f32; 3]);

/// What a back end has changed.
#[derive(Default)]
pub struct Returned {
    pub balls: Vec<BallMotion>,
    pub springs: Vec<SpringPart>,
    /// For each obstacle, the force and the torque.
    pub loads: Vec<[[f32; 3]; 2]>,
    pub momentum: Momentum,
    /// In a periodic box: `Σ J⊗d / t` of the last step.
    pub virial: Option<[[f32; 3]; 3]>,
    /// The places of the balls that sinks have taken.
    pub sunk: Vec<u32>,
}

/// A world as a back end reads it.
#[derive(Clone, Copy)]
pub struct View<'a>(&'a Core);

/// A world that a back end steps. Its balls keep their places, and their stale motion, until they are taken back.
pub struct Lent<'a>(&'a mut Core);

pub fn view<D: Dimension>(world: &World<D>) -> View<'_> {
    View(&world.core)
}

pub fn lend<D: Dimension>(world: &mut World<D>) -> Lent<'_> {
    Lent(&mut world.core)
}

pub fn plant_tree(boxes: impl Iterator<Item = (u32, [[f32; 3]; 2])>) -> Vec<TreeNode> {
    let mut boxes: Vec<_> = boxes.map(|(item, corners)| (item, Bounds::of(corners.map(Vector)))).collect();
    let mut tree = Tree::default();
    tree.plant(&mut boxes);
    tree.nodes().map(|(Bounds { min, max }, after, item)| TreeNode { bounds: [min.0, max.0], after, item }).collect()
}

/// The pairs that a world of so many balls may have, and the error for more.
pub fn most_pairs(balls: usize) -> (usize, crate::Error) {
    (limits::most_pairs(balls), limits::crowded(limits::most_pairs(balls)))
}

impl<'a> View<'a> {
    pub fn time(self) -> f64 {
        self.0.model.time
    }

    pub fn settings(self) -> Settings {
        self.0.model.settings
    }

    pub fn air_drag(self) -> f32 {
        self.0.model.air_drag
    }

    pub fn wind(self) -> [f32; 3] {
        self.0.model.wind.0
    }

    pub fn periodic(self) -> Option<BoxPart> {
        let periodic = self.0.model.periodic?;
        let size = periodic.size();
        Some(BoxPart {
            center: ((Vector(periodic.min) + Vector(periodic.max)) * 0.5).0,
            periods: [0, 1, 2].map(|axis| if periodic.axes[axis] { size[axis] } else { 0.0 }),
            shortest_period: periodic.images().shortest_period(),
            shear_offset: periodic.shear_offset.rem_euclid(size[0].into()) as f32,
            shear_speed: periodic.images().speed,
        })
    }

    pub fn has_emitters(self) -> bool {
        !self.0.model.emitters.is_empty()
    }

    /// The substeps a second beyond which springs are made rigid.
    pub fn ringing_limit(self, seconds: f32) -> f32 {
        crate::solver::handover::ringing_limit(&self.0.model, seconds)
    }

    /// The error for a step in which the ball at a place has diverged.
    pub fn diverged(self, index: usize) -> crate::Error {
        crate::Error::Diverged { frame: self.0.model.frame + 1, ball: self.0.model.balls.table.ids[index] }
    }

    pub fn ball_count(self) -> usize {
        self.0.model.balls.len()
    }

    pub fn ball(self, index: usize) -> BallPart {
        let (model, balls) = (&self.0.model, &self.0.model.balls);
        let details = &balls.table.items[index];
        let body = balls.bodies[index].and_then(|body| model.bodies.find(body));
        let [position, velocity, spin] =
            [&balls.positions, &balls.velocities, &balls.spins].map(|column| column.get(index).0);
        BallPart {
            motion: BallMotion {
                position,
                residual: details.residual.0,
                velocity,
                spin,
                relief: details.relief,
                peak_stress: details.peak_stress,
            },
            radius: balls.radii[index],
            inverse_mass: balls.inverse_mass(index),
            material: *model.ball_material(index),
            groups: details.groups,
            body: body.map(|place| (place as u32, model.bodies.items[place].neighbor_distance)),
            rest: details.rest.0,
        }
    }

    /// What the CPU's solver would make of the world for steps of `seconds`.
    pub fn solving(self, seconds: f32) -> Solving {
        self.0.robust.hand_over(&self.0.model, seconds, &self.0.workers)
    }

    pub fn obstacle_count(self) -> usize {
        self.0.model.obstacles.len()
    }

    pub fn obstacle(self, place: usize) -> ObstaclePart {
        let (model, placed) = (&self.0.model, &self.0.model.obstacles.items[place]);
        let (obstacle, now) = (&*placed.obstacle, placed.placement.advanced(&placed.obstacle, model.time));
        let turns = obstacle.shake.map_or(0.0, |shake| f64::from(shake.frequency) * (model.time - now.shaking_since));
        ObstaclePart {
            material: model.materials[obstacle.material.0 as usize],
            groups: obstacle.groups,
            encloses: matches!(obstacle.shape, crate::Shape::Container { .. } | crate::Shape::Bowl { .. }),
            moves: obstacle.moves(),
            is_displaced: obstacle.moves() || placed.frame(model.time).displaced,
            pivot: placed.pivot.0,
            shift: now.offset,
            rotation: now.rotation,
            velocity: obstacle.velocity,
            spin: obstacle.angular_velocity,
            top_speed: obstacle.top_speed(),
            amplitude: obstacle.shake.map_or([0.0; 3], |shake| shake.amplitude),
            shake_angle: (std::f64::consts::TAU * turns.fract()) as f32,
            shake_rate: obstacle.shake_rate(),
        }
    }

    /// The box around all that an obstacle acts on, from the world's time for `seconds`.
    pub fn obstacle_sweep(self, place: usize, seconds: f32) -> [[f32; 3]; 2] {
        let (placed, time) = (&self.0.model.obstacles.items[place], self.time());
        let (frame, mut bounds) = (placed.frame(time), placed.bounds(time));
        if placed.solid.extent().is_some() {
            let arm = bounds.corners().iter().map(|&corner| frame.arm(corner).length()).fold(0.0, f32::max);
            bounds =
                bounds.widened(placed.obstacle.top_speed() * seconds + (frame.spin.length() * seconds).min(2.0) * arm);
        }
        [bounds.min.0, bounds.max.0]
    }

    pub fn pieces(self, place: usize) -> impl Iterator<Item = PiecePart> + 'a {
        self.0.model.obstacles.items[place].solid.pieces.iter().map(|piece| {
            let (kind, points, radius) = match *piece {
                Piece::Plane { point, normal } => (PieceKind::Plane, [point, normal, normal], 0.0),
                Piece::Bowl { center, radius } => (PieceKind::Bowl, [center; 3], radius),
                Piece::Capsule { from, to, radius } => (PieceKind::Capsule, [from, to, to], radius),
                Piece::Triangle(corners) => (PieceKind::Triangle, corners, 0.0),
                Piece::Block(Bounds { min, max }) => (PieceKind::Block, [min, max, max], 0.0),
                Piece::Cone(_) | Piece::Quarter(..) => unreachable!("other back ends refuse cones and cylinders"),
            };
            let bounds = piece.bounds().map(|bounds| [bounds.min.0, bounds.max.0]);
            PiecePart { kind, points: points.map(|point| point.0), radius, bounds }
        })
    }

    pub fn gravity(self) -> [f32; 3] {
        self.0.model.gravity.0
    }

    /// Each as its position, radius and strength.
    pub fn attractors(self) -> impl Iterator<Item = ([f32; 3], f32, f32)> + 'a {
        self.0.model.attractors.items.iter().map(|one| (one.position, one.radius, one.strength))
    }

    pub fn forces(self) -> impl Iterator<Item = (usize, [f32; 3])> + 'a {
        self.0.model.forces.iter().map(move |&(ball, force)| (self.0.model.index_of(ball), force.0))
    }

    pub fn grip(self) -> Option<Grip> {
        let grab = self.0.model.grabs.first()?;
        let ball = self.0.model.index_of(grab.ball);
        let [burden, strongest] = GrabSpring::on(&self.0.model, ball).limits();
        Some(Grip { ball: ball as u32, target: grab.target.0, burden, strongest })
    }

    /// The boxes in which sinks and emitters must know of the balls after a step of `seconds`.
    pub fn zones(self, seconds: f32) -> impl Iterator<Item = [[f32; 3]; 2]> + 'a {
        let mouths = self.0.mouths(seconds).map(|mouth| [mouth.min.0, mouth.max.0]);
        self.0.model.sinks.items.iter().map(|(sink, _)| [sink.min, sink.max]).chain(mouths)
    }
}

impl Lent<'_> {
    /// Refuses what [`World::step`] would.
    pub fn check_step(&self, seconds: f64) -> Result<()> {
        Core::check_step(seconds)
    }

    /// Refuses a periodic box that is unfit for what is in it. It looks at every ball.
    pub fn check_periodic(&self) -> Result<()> {
        self.0.check_periodic()
    }

    /// Replaces the balls outside a periodic box by their copies inside.
    pub fn wrap_balls(&mut self) {
        self.0.wrap_balls(0.0);
    }

    /// Gives a world that has not been stepped the forces that hold it at rest, for steps of `seconds`.
    pub fn find_first_forces(&mut self, seconds: f64) -> Result<()> {
        let Core { model, scenery, events, robust, workers, edited, .. } = &mut *self.0;
        *edited = true;
        scenery.refresh(model);
        let end = model.time + seconds;
        robust.find_first_forces(&mut Scene { model, scenery, events, seconds: seconds as f32, end }, workers)
    }

    /// Ends a step that a back end has taken, lets the emitters act, and returns the places of the balls that sinks take.
    pub fn end_step(&mut self, seconds: f64, report: StepReport, sighted: &mut [Sighted]) -> Vec<u32> {
        let core = &mut *self.0;
        core.events.clear();
        core.count_step(seconds, report);
        core.model.periodic.iter_mut().for_each(|periodic| periodic.advance(seconds));
        sighted.sort_unstable_by_key(|sighting| sighting.0);
        for &(index, position, velocity) in &*sighted {
            core.model.balls.positions.set(index, Vector(position));
            core.model.balls.velocities.set(index, Vector(velocity));
        }
        let mut near: Vec<usize> = sighted.iter().map(|sighting| sighting.0).collect();
        let sunk = core.sink_among(near.iter().copied(), seconds as f32);
        near.retain(|index| sunk.binary_search(index).is_err());
        core.run_emitters(seconds, Some(near));
        sunk.into_iter().map(|index| index as u32).collect()
    }

    /// Brings the world up to date. Sunk balls and broken springs are removed, so places may change.
    pub fn take_back(&mut self, returned: Returned) {
        let core = &mut *self.0;
        let (model, events) = (&mut core.model, &mut core.events);
        for (index, motion) in returned.balls.into_iter().enumerate() {
            let details = &mut model.balls.table.items[index];
            (details.residual, details.sleep, details.quiet_time) = (Vector(motion.residual), Sleep::Awake, 0.0);
            details.relief = motion.relief;
            details.peak_stress = motion.peak_stress;
            model.balls.positions.set(index, Vector(motion.position));
            model.balls.velocities.set(index, Vector(motion.velocity));
            model.balls.spins.set(index, Vector(motion.spin));
        }
        model.whereabouts.note_step(true);
        returned.springs.iter().for_each(|spring| spring.write(model, events));
        for (placed, load) in model.obstacles.items.iter_mut().zip(returned.loads) {
            placed.load = load.map(Vector);
        }
        core.robust.take_over(model, returned.momentum);
        core.edited = true;
        core.clear_broken_springs();
        let sunk: Vec<BallId> = returned.sunk.iter().map(|&index| core.model.balls.table.ids[index as usize]).collect();
        if !sunk.is_empty() {
            core.remove_balls(&sunk).expect("the ids were just read");
        }
        if let Some(virial) = returned.virial {
            crate::solver::handover::report_stress(&mut core.model, virial);
        }
    }
}
