//! Springs, many at a time.

use federball::{AnyWorld, BallId, Law, Muscle, Spring, SpringId, limits};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::balls::with_stand_ins;
use crate::convert::{Dict, Object, Vector, column, dict, given, table};
use crate::error::Result;
use crate::world::{World, by_row, check_room};

type Setter = fn(&mut Spring, f32);

const RELAXED: Muscle = Muscle { amplitude: 0.0, frequency: 0.0, phase: 0.0 };

/// The columns of numbers. An infinite strain or force stands for none.
const NUMBERS: [(&str, Setter); 13] = [
    ("stiffness", |spring, value| spring.stiffness = value),
    ("frequency", |spring, value| spring.frequency = Some(value)),
    ("length", |spring, value| spring.length = Some(value)),
    ("damping", |spring, value| spring.damping = value),
    ("damping_ratio", |spring, value| spring.damping_ratio = Some(value)),
    ("drag", |spring, value| spring.drag = value),
    ("stabilization", |spring, value| spring.stabilization = value),
    ("break_strain", |spring, value| spring.break_strain = (value != f32::INFINITY).then_some(value)),
    ("break_force", |spring, value| spring.break_force = (value != f32::INFINITY).then_some(value)),
    ("yield_strain", |spring, value| spring.yield_strain = (value != f32::INFINITY).then_some(value)),
    ("muscle.amplitude", |spring, value| spring.muscle.get_or_insert(RELAXED).amplitude = value),
    ("muscle.frequency", |spring, value| spring.muscle.get_or_insert(RELAXED).frequency = value),
    ("muscle.phase", |spring, value| spring.muscle.get_or_insert(RELAXED).phase = value),
];

/// The fields that a call gives. Each array has a row for each spring.
struct Columns<'py> {
    numbers: Vec<(PyReadonlyArray1<'py, f32>, Setter)>,
    pull_only: Option<PyReadonlyArray1<'py, bool>>,
    quadratic: Option<bool>,
}

impl<'py> Columns<'py> {
    fn read(columns: &Dict<'py>) -> Result<Self> {
        let mut numbers = Vec::new();
        for (key, set) in NUMBERS {
            numbers.extend(given(columns, key)?.map(|values| (values, set)));
        }
        Ok(Self { numbers, pull_only: given(columns, "pull_only")?, quadratic: given(columns, "quadratic")? })
    }

    fn over(&self, mut spring: Spring, row: usize) -> Spring {
        self.numbers.iter().for_each(|(values, set)| set(&mut spring, values.as_array()[row]));
        spring.muscle.take_if(|muscle| muscle.amplitude == 0.0);
        spring.pull_only = self.pull_only.as_ref().map_or(spring.pull_only, |flags| flags.as_array()[row]);
        spring.law = self.quadratic.map_or(spring.law, |quadratic| if quadratic { Law::Quadratic } else { Law::Hooke });
        spring
    }
}

/// The springs of all rows, once each has been tried between stand-ins for its balls.
fn rehearsed(
    world: &AnyWorld,
    rows: usize,
    spring: impl Fn(usize) -> federball::Result<Spring>,
) -> Result<Vec<Spring>> {
    let (mut stage, stand_ins) = with_stand_ins(world)?;
    let trial = stage.add_spring(Spring::new(stand_ins, 1.0))?;
    by_row(rows, |row| {
        let spring = spring(row)?;
        for (stand_in, ball) in stand_ins.into_iter().zip(spring.balls) {
            stage.set_ball(stand_in, world.ball(ball)?)?;
        }
        let mut double = spring;
        double.balls = stand_ins;
        stage.set_spring(trial, double).map(|()| spring)
    })
}

#[pymethods]
impl World {
    fn add_springs<'py>(
        &self,
        py: Python<'py>,
        ends: PyReadonlyArray2<'py, u32>,
        columns: &Dict<'py>,
    ) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let (world, ends, columns) = (simulation.world_mut()?, ends.as_array(), Columns::read(columns)?);
        check_room(world.springs().len().saturating_add(ends.nrows()), "springs", limits::SPRINGS)?;
        let spring = |row| Ok(columns.over(Spring::new([0, 1].map(|end| BallId(ends[[row, end]])), 0.0), row));
        let springs = rehearsed(world, ends.nrows(), spring)?;
        Ok(column(py, by_row(springs.len(), |row| world.add_spring(springs[row]).map(|id| i64::from(id.0)))?))
    }

    fn set_springs(&self, py: Python<'_>, ids: PyReadonlyArray1<'_, u32>, columns: &Dict<'_>) -> Result {
        let mut simulation = self.fetch(py)?;
        let (world, ids, columns) = (simulation.world_mut()?, ids.as_array(), Columns::read(columns)?);
        let springs = rehearsed(world, ids.len(), |row| Ok(columns.over(world.spring(SpringId(ids[row]))?, row)))?;
        by_row(ids.len(), |row| world.set_spring(SpringId(ids[row]), springs[row])).map(drop)
    }

    fn remove_springs(&self, py: Python<'_>, ids: PyReadonlyArray1<'_, u32>) -> Result {
        Ok(self
            .fetch(py)?
            .world_mut()?
            .remove_springs(&Vec::from_iter(ids.as_array().iter().copied().map(SpringId)))?)
    }

    fn cut(&self, py: Python<'_>, start: Vector, end: Vector, reach: f32) -> Result<usize> {
        Ok(self.fetch(py)?.world_mut()?.cut(start, end, reach)?)
    }

    fn springs<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let states = Vec::from_iter(world.spring_states());
        let numbers = |read: fn(&Spring) -> f32| column(py, world.springs().map(|(_, spring)| read(spring)));
        let ends = Vec::from_iter(world.springs().map(|(_, spring)| spring.balls.map(|ball| i64::from(ball.0))));
        Ok(dict!(py,
            id: column(py, world.springs().map(|(id, _)| i64::from(id.0))),
            balls: table(py, &ends, 2),
            stiffness: numbers(|spring| spring.stiffness),
            damping: numbers(|spring| spring.damping),
            length: numbers(|spring| spring.length.unwrap_or(0.0)),
            distance: column(py, states.iter().map(|state| state.distance)),
            strain: column(py, states.iter().map(|state| state.strain)),
            force: column(py, states.iter().map(|state| state.force)),
            rigid: column(py, states.iter().map(|state| state.rigid)),
        ))
    }
}
