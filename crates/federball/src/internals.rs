//! What Federball's own crates and benchmarks need of the engine's insides. It is outside the compatibility promise.

pub mod handover;

use crate::math::{Vec3, Vector};
pub use crate::model::hinge::Hinged;
use crate::model::ids::{Id, Table};
pub use crate::model::obstacle::Placement;
pub use crate::model::sources::EmitterProgress;
use crate::model::spring::Joined;
pub use crate::model::tether::Tied;
use crate::model::{Grab, check};
pub use crate::solver::SimdLimit;
pub use crate::solver::tuning::TUNING;
use crate::world::Core;
use crate::{AnyDim, AnyWorld, Attractor, Ball, BallId, Body, BodyId, BodyKind, Cell, Color, Dimension, Emitter, Flow};
use crate::{Collider, Fluid, Hinge, MaterialPair};
use crate::{EmitterId, Material, MaterialId, Obstacle, ObstacleId, Result, Settings, Sink, Spring, World, limits};

/// Things of one kind with their ids, ascending, and the id that the next will get.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed<T> {
    pub items: Vec<(u32, T)>,
    pub next_id: u32,
}

impl<T> Listed<T> {
    fn of<I: Id, U>(table: &Table<I, U>, mut convert: impl FnMut(usize, &U) -> T) -> Self {
        let items = table.iter().enumerate().map(|(index, (id, item))| (id.number(), convert(index, item)));
        Self { items: items.collect(), next_id: table.next }
    }

    /// Adds each item through `add`, which pushes one to the table that `next` belongs to.
    fn restore(
        self,
        core: &mut Core,
        next: fn(&mut Core) -> &mut u32,
        add: impl Fn(&mut Core, T) -> Result<()>,
    ) -> Result<()> {
        for (id, item) in self.items.into_iter().map(|(id, item)| (id, Some(item))).chain([(self.next_id, None)]) {
            if std::mem::replace(next(core), id) > id {
                return check::invalid("id", format!("must ascend, but {id} comes after a higher one"));
            }
            item.map_or(Ok(()), |item| add(core, item))?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BallRecord {
    pub ball: Ball<AnyDim>,
    pub body: Option<BodyId>,
    /// Where it lay when its soft body was made.
    pub rest: [f32; 3],
}

/// The fields of a [`Body`].
#[derive(Clone, Debug, PartialEq)]
pub struct BodyRecord {
    pub kind: BodyKind,
    pub rigid: bool,
    pub balls: Vec<BallId>,
    pub skin: Vec<[BallId; 3]>,
    pub cells: Vec<Cell>,
    pub gas: f32,
    pub bending_stiffness: f32,
    pub neighbor_distance: f32,
    pub color: Option<Color>,
}

/// The physical state of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub dimensions: usize,
    pub time: f64,
    pub frame: u64,
    pub gravity: [f32; 3],
    pub air_drag: f32,
    pub air_density: f32,
    pub wind: [f32; 3],
    pub periodic: Option<crate::Periodic<AnyDim>>,
    pub settings: Settings,
    /// The first is the default material.
    pub materials: Vec<(String, Material)>,
    pub material_pairs: Vec<MaterialPair>,
    pub balls: Listed<BallRecord>,
    /// Each with the length that it was made with.
    pub springs: Listed<(Spring, f32)>,
    pub bodies: Listed<BodyRecord>,
    pub obstacles: Listed<(Obstacle<AnyDim>, Placement)>,
    pub tethers: Listed<Tied>,
    pub hinges: Listed<Hinged>,
    pub fluids: Listed<Fluid<AnyDim>>,
    pub attractors: Listed<Attractor<AnyDim>>,
    pub emitters: Listed<(Emitter<AnyDim>, EmitterProgress)>,
    /// Each with the number and the mass of the balls that it has removed.
    pub sinks: Listed<(Sink<AnyDim>, u64, f64)>,
    /// To act during the next step.
    pub forces: Vec<(BallId, [f32; 3])>,
    pub torques: Vec<(BallId, [f32; 3])>,
    /// The first, and those that came after it.
    pub grab: Option<(BallId, [f32; 3])>,
    pub later_grabs: Vec<(BallId, [f32; 3])>,
    pub touches: Vec<(BallId, Collider)>,
}

impl State {
    pub fn of<D: Dimension>(world: &World<D>) -> Self {
        let model = &world.core.model;
        let balls = &model.balls;
        Self {
            dimensions: model.dimensions,
            time: model.time,
            frame: model.frame,
            gravity: model.gravity.0,
            air_drag: model.air_drag,
            air_density: model.air_density,
            wind: model.wind.0,
            periodic: model.periodic,
            settings: model.settings,
            material_pairs: world.material_pairs().collect(),
            tethers: Listed::of(&model.tethers, |_, tied| *tied),
            hinges: Listed::of(&model.hinges, |_, hinged| *hinged),
            fluids: Listed::of(&model.fluids, |_, fluid| *fluid),
            materials: world.materials().map(|(_, name, material)| (name.into(), material)).collect(),
            balls: Listed::of(&balls.table, |index, details| BallRecord {
                ball: balls.get(index),
                body: balls.bodies[index],
                rest: details.rest.0,
            }),
            springs: Listed::of(&model.springs, |_, joined| (joined.spring, joined.original_length)),
            bodies: Listed::of(&model.bodies, |_, body| {
                let Body { kind, rigid, balls, skin, cells, gas, bending_stiffness, neighbor_distance, color } =
                    body.clone();
                BodyRecord { kind, rigid, balls, skin, cells, gas, bending_stiffness, neighbor_distance, color }
            }),
            obstacles: Listed::of(&model.obstacles, |_, placed| (Obstacle::clone(&placed.obstacle), placed.placement)),
            attractors: Listed::of(&model.attractors, |_, attractor| *attractor),
            emitters: Listed::of(&model.emitters, |_, emitter| *emitter),
            sinks: Listed::of(&model.sinks, |_, (sink, flow)| (*sink, flow.balls, flow.mass)),
            forces: model.forces.iter().map(|&(ball, force)| (ball, force.0)).collect(),
            torques: model.torques.iter().map(|&(ball, torque)| (ball, torque.0)).collect(),
            grab: model.grabs.first().map(|grab| (grab.ball, grab.target.0)),
            later_grabs: model.grabs.iter().skip(1).map(|grab| (grab.ball, grab.target.0)).collect(),
            touches: model.touches.clone(),
        }
    }

    /// Checks everything, as the edits would have. All balls are awake until the solver's part is restored.
    pub fn into_world(self) -> Result<AnyWorld> {
        let mut world = AnyWorld::with_dimensions(self.dimensions)?;
        world.set_gravity(self.gravity)?;
        world.set_air_drag(self.air_drag)?;
        world.set_air_density(self.air_density)?;
        world.set_wind(self.wind)?;
        world.set_periodic(self.periodic)?;
        world.set_settings(self.settings)?;
        for (number, (name, material)) in self.materials.iter().enumerate() {
            if number == 0 {
                world.set_material(MaterialId::DEFAULT, *material)
            } else {
                world.add_material(name, *material).map(drop)
            }?;
        }
        self.material_pairs.into_iter().try_for_each(|pair| world.set_material_pair(pair))?;
        check::between("time", self.time as f32, 0.0, f32::MAX)?;
        check::between("frame", self.frame as f32, 0.0, 1e18)?;
        let core = &mut *world.core;
        (core.model.time, core.model.frame) = (self.time, self.frame);
        self.balls.restore(core, |core| &mut core.model.balls.table.next, restore_ball)?;
        self.springs.restore(core, |core| &mut core.model.springs.next, restore_spring)?;
        self.bodies.restore(core, |core| &mut core.model.bodies.next, restore_body)?;
        self.obstacles.restore(core, |core| &mut core.model.obstacles.next, restore_obstacle)?;
        self.tethers.restore(core, |core| &mut core.model.tethers.next, restore_tether)?;
        self.hinges.restore(core, |core| &mut core.model.hinges.next, restore_hinge)?;
        self.fluids.restore(core, |core| &mut core.model.fluids.next, restore_fluid)?;
        self.attractors.restore(
            core,
            |core| &mut core.model.attractors.next,
            |core, attractor| {
                attractor.check(core.model.dimensions).and_then(|()| core.model.attractors.push(attractor)).map(drop)
            },
        )?;
        self.emitters.restore(
            core,
            |core| &mut core.model.emitters.next,
            |core, (emitter, progress)| {
                check::between("due", progress.due as f32, -1.0, 1.0)?;
                core.model.emitters.push((core.check_emitter(emitter)?, progress)).map(drop)
            },
        )?;
        self.sinks.restore(
            core,
            |core| &mut core.model.sinks.next,
            |core, (sink, balls, mass)| {
                check::between("balls", balls as f32, 0.0, 1e18)?;
                core.model.sinks.push((core.check_sink(sink)?, Flow { balls, mass })).map(drop)
            },
        )?;
        let members: usize = core.model.bodies.items.iter().map(|body| body.balls.len()).sum();
        if members != core.model.balls.bodies.iter().flatten().count() {
            return check::invalid("body", "names a soft body that the ball is no part of");
        }
        self.forces.into_iter().try_for_each(|(ball, force)| world.apply_force(ball, force))?;
        for (ball, torque) in self.torques {
            world.ball_index(ball).and(check::spin_within("torque", torque, self.dimensions, limits::STRENGTH))?;
            world.core.model.torques.push((ball, Vector(torque)));
        }
        for (ball, target) in self.grab.into_iter().chain(self.later_grabs) {
            world.ball_index(ball).and(check::vector("target", target, self.dimensions))?;
            world.core.model.grabs.push(Grab { ball, target: Vector(target) });
        }
        if !self.touches.is_sorted_by(|a, b| a < b) {
            return check::invalid("touches", "must ascend");
        }
        world.core.model.touches = self.touches;
        Ok(world)
    }
}

fn restore_ball(core: &mut Core, BallRecord { ball, body, rest }: BallRecord) -> Result<()> {
    check::vector("rest", rest, core.model.dimensions)?;
    let id = core.add_ball(&ball)?;
    let balls = &mut core.model.balls;
    balls.table.get_mut(id)?.rest = Vector(rest);
    let index = balls.len() - 1;
    balls.bodies[index] = body;
    Ok(())
}

fn restore_spring(core: &mut Core, (spring, original_length): (Spring, f32)) -> Result<()> {
    check::not_negative("length", original_length)?;
    core.model.springs.room_for(1, "springs", limits::SPRINGS)?;
    core.model.springs.push(Joined { original_length, ..Joined::new(core.settle(spring)?) }).map(drop)
}

fn restore_body(core: &mut Core, record: BodyRecord) -> Result<()> {
    let BodyRecord { kind, rigid, balls, skin, cells, gas, bending_stiffness, neighbor_distance, color } = record;
    check::between("gas", gas, 0.0, f32::MAX)?;
    check::between("bending_stiffness", bending_stiffness, 0.0, limits::STRENGTH)?;
    check::not_negative("neighbor_distance", neighbor_distance)?;
    cells.iter().try_for_each(|cell| check::between("rest_volume", cell.rest_volume, f32::MIN, f32::MAX))?;
    let (own, all) = (Some(BodyId(core.model.bodies.next)), &core.model.balls);
    let mut named = balls.iter().chain(skin.iter().flatten()).chain(cells.iter().flat_map(|cell| &cell.balls));
    let all_own = named.all(|&ball| all.table.find(ball).is_some_and(|index| all.bodies[index] == own));
    if balls.is_empty() || !balls.is_sorted_by(|a, b| a < b) || !all_own {
        return check::invalid("balls", "of a soft body must be its own, in id order");
    }
    if rigid && (gas > 0.0 || !cells.is_empty()) || kind == BodyKind::Clump && !rigid {
        return check::invalid("rigid", "must hold for a clump, and for no body with gas or cells");
    }
    for &ball in balls.iter().filter(|_| !rigid) {
        let index = core.model.index_of(ball);
        core.model.balls.spins.set(index, Vec3::ZERO);
    }
    let id = core.model.bodies.push(Body {
        kind,
        rigid,
        balls,
        skin,
        cells,
        gas,
        bending_stiffness,
        neighbor_distance,
        color,
    })?;
    if rigid { core.model.mark_rigid(id) } else { Ok(()) }
}

fn restore_tether(core: &mut Core, Tied { tether, force }: Tied) -> Result<()> {
    check::vector_within("force", force, core.model.dimensions, f32::MAX)?;
    let id = crate::SpringId(core.model.tethers.next);
    if id.0 >= core.model.springs.next || core.model.springs.find(id).is_some() {
        return check::invalid("id", format!("of a tether must be a spare one of the springs, but is {id}"));
    }
    core.model.tethers.push(Tied { tether: core.settle_tether(tether, 0.0)?, force }).map(drop)
}

fn restore_hinge(core: &mut Core, hinged: Hinged) -> Result<()> {
    core.check_hinge(&Hinge::new(hinged.balls).joint(hinged.joint))?;
    for end in 0..2 {
        check::between("frames", Vector(hinged.frames[end]).length(), 0.99, 1.01)?;
        check::vector("arms", hinged.arms[end], 3)?;
        check::vector_within("load", hinged.load[end], 3, f32::MAX)?;
    }
    core.model.hinges.push(hinged).map(drop)
}

fn restore_fluid(core: &mut Core, fluid: Fluid<AnyDim>) -> Result<()> {
    fluid.check(core.model.dimensions)?;
    core.model.fluids.room_for(1, "fluids", limits::FLUIDS)?;
    core.model.fluids.push(fluid).map(drop)
}

fn restore_obstacle(core: &mut Core, (obstacle, placement): (Obstacle<AnyDim>, Placement)) -> Result<()> {
    check::vector_within("offset", placement.offset, core.model.dimensions, f32::MAX)?;
    check::between("rotation", Vector(placement.rotation).length(), 0.99, 1.01)?;
    check::between("since", placement.since as f32, 0.0, core.model.time as f32)?;
    // A shake with a phase began before time 0.
    check::between("since", placement.shaking_since as f32, f32::MIN, core.model.time as f32)?;
    let placed = core.admit(obstacle, placement, 0)?;
    core.model.obstacles.push(placed).map(drop)
}

/// The scene keys of what in the world a back end other than the CPU may lack.
pub fn robust_only_keys<D: Dimension>(world: &World<D>) -> impl Iterator<Item = &'static str> {
    world.core.model.cpu_only_keys()
}

/// The point of its shape that an obstacle turns about.
pub fn pivot(obstacle: &Obstacle<AnyDim>) -> [f32; 3] {
    obstacle.pivot.unwrap_or_else(|| obstacle.shape.center().0)
}

/// How far an obstacle is into a cycle of its shake, in turns.
pub fn shake_phase(world: &AnyWorld, id: ObstacleId) -> Result<f64> {
    let placed = world.core.model.obstacles.get(id)?;
    let frequency = placed.obstacle.shake.map_or(0.0, |shake| f64::from(shake.frequency));
    Ok((frequency * (world.time() - placed.placement.shaking_since)).fract())
}

/// Puts an obstacle that far into a cycle of its shake.
pub fn set_shake_phase(world: &mut AnyWorld, id: ObstacleId, turns: f64) -> Result<()> {
    let placed = world.core.model.obstacles.get(id)?;
    let Some(shake) = placed.obstacle.shake.filter(|shake| shake.frequency.is_normal()) else { return Ok(()) };
    let shaking_since = world.time() - turns.rem_euclid(1.0) / f64::from(shake.frequency);
    let (obstacle, placement) = (Obstacle::clone(&placed.obstacle), Placement { shaking_since, ..placed.placement });
    world.core.replace_obstacle(id, obstacle, placement)
}

/// The id that the next thing of each kind will get. What an edit has added lies between those before and after it.
#[derive(Clone, Copy, Debug)]
pub struct NextIds {
    pub ball: u32,
    pub spring: u32,
    pub body: u32,
    pub obstacle: u32,
    pub attractor: u32,
    pub emitter: u32,
    pub sink: u32,
    pub fluid: u32,
    pub hinge: u32,
}

impl NextIds {
    pub fn of(world: &AnyWorld) -> Self {
        let model = &world.core.model;
        Self {
            ball: model.balls.table.next,
            spring: model.springs.next,
            body: model.bodies.next,
            obstacle: model.obstacles.next,
            attractor: model.attractors.next,
            emitter: model.emitters.next,
            sink: model.sinks.next,
            fluid: model.fluids.next,
            hinge: model.hinges.next,
        }
    }
}

/// The ball whose centre is nearest to a point; of several, that with the lowest id.
pub fn nearest_ball(world: &AnyWorld, point: [f32; 3]) -> Option<BallId> {
    let distance_squared = |index: usize| {
        let parts = point.iter().zip(world.positions()[index]);
        parts.map(|(&from, to)| f64::from(from) - f64::from(to)).map(|part| part * part).sum()
    };
    world.core.model.ball_boxes().nearest(Vector(point), distance_squared).map(|index| world.ball_ids()[index])
}

/// Makes an emitter go on from where another had come to.
pub fn set_emitter_progress(world: &mut AnyWorld, id: EmitterId, progress: EmitterProgress) -> Result<()> {
    world.core.model.emitters.get_mut(id)?.1 = progress;
    Ok(())
}

/// For benchmarks and for tests of determinism.
pub fn limit_simd<D: Dimension>(world: &mut World<D>, limit: SimdLimit) {
    world.core.workers.limit_simd(limit);
}

/// How many threads shared the work of the last step.
pub fn threads_used<D: Dimension>(world: &World<D>) -> usize {
    world.core.workers.threads_used
}

/// The SIMD instructions that a world uses, such as "AVX2".
pub fn simd_name<D: Dimension>(world: &World<D>) -> String {
    world.core.workers.simd_name()
}

/// What the solver remembers between steps, in a form that only this build reads.
#[cfg(feature = "snapshots")]
pub fn solver_bytes<D: Dimension>(world: &World<D>) -> Vec<u8> {
    world.core.solver_bytes()
}

/// Makes a world fresh from [`State::into_world`] continue to the same bits. Returns false, and changes nothing, if
/// the bytes are from another release or do not fit the world.
#[cfg(feature = "snapshots")]
pub fn restore_solver<D: Dimension>(world: &mut World<D>, bytes: &[u8]) -> bool {
    world.core.restore_solver(bytes)
}

/// The shift to the nearest copy of what lies `between` away, which is zero but in a periodic box.
pub fn nearest_copy(world: &AnyWorld, between: [f32; 3]) -> [f32; 3] {
    world.core.model.images().map_or([0.0; 3], |images| images.nearest(Vector(between)).shift.0)
}
