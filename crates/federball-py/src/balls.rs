//! Balls, many at a time.

use federball::{AnyDim, AnyWorld, Ball, BallId, MaterialId, limits};
use federball_io::tree::rehearsal;
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::convert::{Dict, Object, Space, Vector, column, given, id_or_none, table, vector_in};
use crate::error::{Raised, Result};
use crate::world::{World, by_row, check_room};

type Ids<'py> = PyReadonlyArray1<'py, u32>;
type Vectors<'py> = PyReadonlyArray2<'py, f32>;
type Push = fn(&mut AnyWorld, BallId, Vector) -> federball::Result<()>;

/// The fields that a call gives. Each array has a row for each ball.
struct Columns<'py> {
    position: Option<Vectors<'py>>,
    velocity: Option<Vectors<'py>>,
    angular_velocity: Option<Vectors<'py>>,
    rotation: Option<Vectors<'py>>,
    gravity_scale: Option<PyReadonlyArray1<'py, f32>>,
    drag: Option<PyReadonlyArray1<'py, f32>>,
    user_data: Option<PyReadonlyArray1<'py, u64>>,
    radius: Option<PyReadonlyArray1<'py, f32>>,
    mass: Option<PyReadonlyArray1<'py, f32>>,
    pinned: Option<PyReadonlyArray1<'py, bool>>,
    color: Option<PyReadonlyArray2<'py, u8>>,
    material: Option<MaterialId>,
    member_of: Option<u32>,
    collides_with: Option<u32>,
}

impl<'py> Columns<'py> {
    fn read(columns: &Dict<'py>, world: &AnyWorld) -> Result<Self> {
        let material = |name: String| {
            let known = || Vec::from_iter(world.materials().map(|(_, name, _)| name)).join(", ");
            let unknown = || Raised::input(format!("there is no `material` called `{name}`; there are: {}", known()));
            world.material_named(&name).ok_or_else(unknown)
        };
        Ok(Self {
            position: given(columns, "position")?,
            velocity: given(columns, "velocity")?,
            angular_velocity: given(columns, "angular_velocity")?,
            rotation: given(columns, "rotation")?,
            gravity_scale: given(columns, "gravity_scale")?,
            drag: given(columns, "drag")?,
            user_data: given(columns, "user_data")?,
            radius: given(columns, "radius")?,
            mass: given(columns, "mass")?,
            pinned: given(columns, "pinned")?,
            color: given(columns, "color")?,
            material: given(columns, "material")?.map(material).transpose()?,
            member_of: given(columns, "member_of")?,
            collides_with: given(columns, "collides_with")?,
        })
    }

    fn over(&self, mut ball: Ball<AnyDim>, row: usize) -> Ball<AnyDim> {
        let vector =
            |rows: &Option<Vectors<'_>>, old| rows.as_ref().map_or(old, |rows| vector_in(rows.as_array(), row));
        ball.position = vector(&self.position, ball.position);
        ball.velocity = vector(&self.velocity, ball.velocity);
        ball.angular_velocity = vector(&self.angular_velocity, ball.angular_velocity);
        ball.rotation = self.rotation.as_ref().map(|rows| vector_in(rows.as_array(), row)).or(ball.rotation);
        ball.gravity_scale = self.gravity_scale.as_ref().map_or(ball.gravity_scale, |all| all.as_array()[row]);
        ball.drag = self.drag.as_ref().map_or(ball.drag, |all| all.as_array()[row]);
        ball.user_data = self.user_data.as_ref().map_or(ball.user_data, |all| all.as_array()[row]);
        ball.radius = self.radius.as_ref().map_or(ball.radius, |radii| radii.as_array()[row]);
        ball.mass = self.mass.as_ref().map(|masses| masses.as_array()[row]).or(ball.mass);
        ball.pinned = self.pinned.as_ref().map_or(ball.pinned, |flags| flags.as_array()[row]);
        ball.color = self.color.as_ref().map(|colors| [0, 1, 2].map(|k| colors.as_array()[[row, k]])).or(ball.color);
        ball.material = self.material.unwrap_or(ball.material);
        ball.groups.member_of = self.member_of.unwrap_or(ball.groups.member_of);
        ball.groups.collides_with = self.collides_with.unwrap_or(ball.groups.collides_with);
        ball
    }
}

/// A rehearsal with `N` balls that stand in for any. They start as one of the world's, so as to be of its scale.
pub fn with_stand_ins<const N: usize>(world: &AnyWorld) -> Result<(AnyWorld, [BallId; N])> {
    let ball = world.ball_ids().first().map_or(Ok(Ball::new([0.0; 3], 0.0).mass(1.0)), |&id| world.ball(id))?;
    let (mut stage, mut stand_ins) = (rehearsal(world)?, [BallId(0); N]);
    for stand_in in &mut stand_ins {
        *stand_in = stage.add_ball(ball)?;
    }
    Ok((stage, stand_ins))
}

/// Puts the `ball` of every row into the world, or none of them.
fn put_all<T>(
    world: &mut AnyWorld,
    rows: usize,
    ball: impl Fn(&AnyWorld, usize) -> federball::Result<Ball<AnyDim>>,
    put: impl Fn(&mut AnyWorld, usize, Ball<AnyDim>) -> federball::Result<T>,
) -> Result<Vec<T>> {
    let (mut stage, [stand_in]) = with_stand_ins(world)?;
    let sizes = by_row(rows, |row| {
        stage.set_ball(stand_in, ball(world, row)?).map(|()| [stage.radii()[0], stage.masses()[0]])
    })?;
    let exceeds = |present: &[f32], part: usize, limit: f32| {
        let values = sizes.iter().map(|size| size[part]).chain(present.iter().copied()).filter(|&value| value > 0.0);
        let (least, most) = values.fold((f32::MAX, 0.0), |(least, most), value| (value.min(least), value.max(most)));
        most / least > limit
    };
    // Rows that pass alone can still be too unlike. Only then is a draft worth its cost.
    let is_risky =
        rows > 1 && (exceeds(world.radii(), 0, limits::RADIUS_RATIO) || exceeds(world.masses(), 1, limits::MASS_RATIO));
    let mut draft = is_risky.then(|| world.clone());
    let target = draft.as_mut().unwrap_or(world);
    let results = by_row(rows, |row| ball(target, row).and_then(|ball| put(target, row, ball)))?;
    if let Some(draft) = draft {
        *world = draft;
    }
    Ok(results)
}

fn push_all(world: &mut AnyWorld, ids: &Ids<'_>, vectors: &Vectors<'_>, push: Push) -> Result {
    let (ids, vectors) = (ids.as_array(), vectors.as_array());
    let (mut stage, [stand_in]) = with_stand_ins(world)?;
    by_row(ids.len(), |row| {
        stage.set_ball(stand_in, world.ball(BallId(ids[row]))?)?;
        push(&mut stage, stand_in, vector_in(vectors, row))
    })?;
    by_row(ids.len(), |row| push(world, BallId(ids[row]), vector_in(vectors, row))).map(drop)
}

#[pymethods]
impl World {
    /// Apart from `add_balls`, so that too many are refused before their arrays are converted.
    fn check_room_for_balls(&self, py: Python<'_>, count: usize) -> Result {
        check_room(self.lock(py).ball_count().saturating_add(count), "balls", limits::BALLS)
    }

    fn add_balls<'py>(&self, py: Python<'py>, count: usize, columns: &Dict<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world_mut()?;
        let columns = Columns::read(columns, world)?;
        let ball = |_: &AnyWorld, row| Ok(columns.over(Ball::new([0.0; 3], 0.0), row));
        Ok(column(py, put_all(world, count, ball, |world, _, ball| world.add_ball(ball).map(|id| i64::from(id.0)))?))
    }

    fn set_balls(&self, py: Python<'_>, ids: Ids<'_>, columns: &Dict<'_>) -> Result {
        let mut simulation = self.fetch(py)?;
        let (world, ids) = (simulation.world_mut()?, ids.as_array());
        let columns = Columns::read(columns, world)?;
        let changed = |world: &AnyWorld, row| world.ball(BallId(ids[row])).map(|ball| columns.over(ball, row));
        put_all(world, ids.len(), changed, |world, row, ball| world.set_ball(BallId(ids[row]), ball)).map(drop)
    }

    fn remove_balls(&self, py: Python<'_>, ids: Ids<'_>) -> Result {
        Ok(self.fetch(py)?.world_mut()?.remove_balls(&Vec::from_iter(ids.as_array().iter().copied().map(BallId)))?)
    }

    fn apply_force(&self, py: Python<'_>, ids: Ids<'_>, force: Vectors<'_>) -> Result {
        push_all(self.fetch(py)?.world_mut()?, &ids, &force, AnyWorld::apply_force)
    }

    fn apply_impulse(&self, py: Python<'_>, ids: Ids<'_>, impulse: Vectors<'_>) -> Result {
        push_all(self.fetch(py)?.world_mut()?, &ids, &impulse, AnyWorld::apply_impulse)
    }

    fn apply_torque(&self, py: Python<'_>, ids: Ids<'_>, torque: Vectors<'_>) -> Result {
        let mut simulation = self.fetch(py)?;
        let (world, rows) = (simulation.world_mut()?, ids.as_array());
        // A stand-in would not tell that a ball is of a soft body.
        by_row(rows.len(), |row| world.apply_torque(BallId(rows[row]), [0.0; 3]))?;
        push_all(world, &ids, &torque, AnyWorld::apply_torque)
    }

    fn set_position(&self, py: Python<'_>, ball: u32, position: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_position(BallId(ball), position)?)
    }

    fn set_velocity(&self, py: Python<'_>, ball: u32, velocity: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.set_velocity(BallId(ball), velocity)?)
    }

    fn wake(&self, py: Python<'_>, ball: u32) -> Result {
        Ok(self.fetch(py)?.world_mut()?.wake(BallId(ball))?)
    }

    fn add_grab(&self, py: Python<'_>, ball: u32, target: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.add_grab(BallId(ball), target)?)
    }

    fn remove_grab(&self, py: Python<'_>, ball: u32) -> Result {
        self.fetch(py)?.world_mut()?.remove_grab(BallId(ball));
        Ok(())
    }

    fn grabs<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        Ok(column(py, self.fetch(py)?.world()?.grabs().map(|(ball, _)| i64::from(ball.0))))
    }

    fn grab(&self, py: Python<'_>, ball: u32, target: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.grab(BallId(ball), target)?)
    }

    fn drag(&self, py: Python<'_>, target: Vector) -> Result {
        Ok(self.fetch(py)?.world_mut()?.drag(target)?)
    }

    fn release(&self, py: Python<'_>) -> Result {
        self.fetch(py)?.world_mut()?.release();
        Ok(())
    }

    fn grabbed(&self, py: Python<'_>) -> Result<Option<u32>> {
        Ok(self.fetch(py)?.world()?.grabbed().map(|(ball, _)| ball.0))
    }

    fn ball_column<'py>(&self, py: Python<'py>, name: &str) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let (palette, world) = (simulation.scene.view.theme.palette(), simulation.world()?);
        let (space, ids) = (Space::of(py, world), world.ball_ids());
        let balls = || ids.iter().flat_map(|&id| world.ball(id));
        Ok(match name {
            "position" => space.vectors(world.positions()),
            "velocity" => space.vectors(world.velocities()),
            "angular_velocity" => space.spins(world.angular_velocities()),
            "rotation" => space.spins(&Vec::from_iter(balls().map(|ball| ball.rotation.unwrap_or([f32::NAN; 3])))),
            "user_data" => column(py, balls().map(|ball| ball.user_data)),
            "radius" => column(py, world.radii().iter().copied()),
            "mass" => column(py, world.masses().iter().copied()),
            "pressure" => column(py, world.pressures()),
            "pinned" => column(py, balls().map(|ball| ball.pinned)),
            "material" => column(py, balls().map(|ball| ball.material.0)),
            "asleep" => column(py, ids.iter().flat_map(|&id| world.is_asleep(id))),
            "body" => column(py, world.ball_bodies().iter().map(|body| id_or_none(body.map(|id| id.0)))),
            "color" => table(py, &Vec::from_iter(palette.ball_colors(world)), 3),
            _ => return Err(Raised::input(format!("balls have no `{name}`"))),
        })
    }
}
