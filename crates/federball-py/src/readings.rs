//! Measurements, as dictionaries with the fields of `federball.results`.

use federball::{AnyDim, AnyWorld, BallId, BodyId, Collider, Event, ObstacleId, Pose, SinkId};
use federball_io::tree;
use pyo3::prelude::*;

use crate::convert::{Dict, Object, Space, Vector, column, dict, either, id_or_none, plain, table};
use crate::error::Result;
use crate::world::World;

/// The two parties, the point and the normal.
type Touch = (BallId, Collider, Vector, Vector);

fn parties<'py>(py: Python<'py>, pairs: &[(BallId, Collider)]) -> Result<Dict<'py>> {
    let others = |kind: usize| column(py, pairs.iter().map(|pair| id_or_none(either(pair.1)[kind])));
    let balls = column(py, pairs.iter().map(|pair| i64::from(pair.0.0)));
    Ok(dict!(py, ball: balls, other_ball: others(0), obstacle: others(1)))
}

fn touches<'py>(space: Space<'py>, touches: &[Touch]) -> Result<Dict<'py>> {
    let fields = parties(space.py, &Vec::from_iter(touches.iter().map(|touch| (touch.0, touch.1))))?;
    fields.set_item("point", space.vectors(&Vec::from_iter(touches.iter().map(|touch| touch.2))))?;
    fields.set_item("normal", space.vectors(&Vec::from_iter(touches.iter().map(|touch| touch.3))))?;
    Ok(fields)
}

fn pose<'py>(py: Python<'py>, world: &AnyWorld, pose: Pose<AnyDim>) -> Result<Dict<'py>> {
    let space = Space::of(py, world);
    let axes = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| pose.rotate(axis));
    let matrix = [0, 1, 2].map(|row| axes.map(|axis| axis[row]));
    Ok(dict!(py, rotation: space.vectors(&matrix[..world.dimensions()]), translation: space.vector(pose.translation)))
}

pub fn ball_ids<'py>(py: Python<'py>, ids: &[BallId]) -> Object<'py> {
    column(py, ids.iter().map(|id| i64::from(id.0)))
}

#[pymethods]
impl World {
    fn report<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let report = self.lock(py).scene.world.report();
        Ok(dict!(py,
            substeps: report.substeps,
            overlap: plain(report.overlap),
            capped: report.capped,
            rigid_springs: report.rigid_springs,
            softened_springs: report.softened_springs,
            sleeping: report.sleeping,
            rescued: report.rescued,
        ))
    }

    fn energy<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let energy = self.fetch(py)?.world()?.energy();
        Ok(dict!(py,
            kinetic: energy.kinetic,
            rotational: energy.rotational,
            potential: energy.potential,
            elastic: energy.elastic,
            total: energy.total(),
        ))
    }

    fn momentum<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        Ok(Space::of(py, world).vector(world.momentum()))
    }

    fn angular_momentum<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        Ok(Space::of(py, world).spin(world.angular_momentum()))
    }

    fn contacts<'py>(&self, py: Python<'py>, ball: Option<u32>) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let (space, contacts) =
            (Space::of(py, world), ball.map_or_else(|| Ok(world.contacts()), |id| world.ball_contacts(BallId(id)))?);
        let places = contacts.iter().map(|contact| (contact.ball, contact.other, contact.point, contact.normal));
        let fields = touches(space, &Vec::from_iter(places))?;
        fields.set_item("force", space.vectors(&Vec::from_iter(contacts.iter().map(|contact| contact.force))))?;
        Ok(fields)
    }

    fn touches<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        parties(py, self.fetch(py)?.world()?.touches())
    }

    fn events<'py>(&self, py: Python<'py>) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let (mut places, mut times, mut impulses) = (Vec::new(), Vec::new(), Vec::new());
        let (mut broken, mut emitted, mut sunk) = (Vec::new(), Vec::new(), Vec::new());
        let (mut began, mut ended) = (Vec::new(), Vec::new());
        for event in world.events() {
            match event {
                Event::Impact { time, ball, other, point, normal, impulse, .. } => {
                    places.push((ball, other, point, normal));
                    times.push(time);
                    impulses.push(impulse);
                }
                Event::TouchBegan { ball, other, .. } => began.push((ball, other)),
                Event::TouchEnded { ball, other, .. } => ended.push((ball, other)),
                Event::SpringBroke { spring, balls: [a, b], .. } => broken.push([spring.0, a.0, b.0].map(i64::from)),
                Event::Emitted { emitter, ball, .. } => emitted.push([ball.0, emitter.0].map(i64::from)),
                Event::Sunk { sink, ball, .. } => sunk.push([ball.0, sink.0].map(i64::from)),
                _ => {}
            }
        }
        let impacts = touches(Space::of(py, world), &places)?;
        impacts.set_item("time", column(py, times))?;
        impacts.set_item("impulse", column(py, impulses))?;
        let (broken, emitted, sunk) = (table(py, &broken, 3), table(py, &emitted, 2), table(py, &sunk, 2));
        Ok(dict!(py,
            impacts: impacts,
            spring_broke: broken,
            emitted: emitted,
            sunk: sunk,
            touch_began: parties(py, &began)?,
            touch_ended: parties(py, &ended)?,
        ))
    }

    fn body<'py>(&self, py: Python<'py>, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let (space, body, state) = (Space::of(py, world), world.body(BodyId(id))?, world.body_state(BodyId(id))?);
        let skin = Vec::from_iter(body.skin.iter().map(|face| face.map(|ball| i64::from(ball.0))));
        Ok(dict!(py,
            kind: tree::body_kind(body.kind),
            rigid: body.rigid,
            balls: ball_ids(py, &body.balls),
            skin: table(py, &skin, world.dimensions()),
            mass: plain(state.mass),
            center: space.vector(state.center),
            velocity: space.vector(state.velocity),
            angular_velocity: space.spin(state.angular_velocity),
            volume: plain(state.volume),
        ))
    }

    fn obstacle_load<'py>(&self, py: Python<'py>, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let (space, load) = (Space::of(py, world), world.obstacle_load(ObstacleId(id))?);
        Ok(dict!(py, force: space.vector(load.force), torque: space.spin(load.torque)))
    }

    fn obstacle_pose<'py>(&self, py: Python<'py>, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        pose(py, world, world.obstacle_pose(ObstacleId(id))?)
    }

    fn body_pose<'py>(&self, py: Python<'py>, id: u32) -> Result<Dict<'py>> {
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        pose(py, world, world.body_pose(BodyId(id))?)
    }

    fn sink_flow<'py>(&self, py: Python<'py>, id: u32) -> Result<Dict<'py>> {
        let flow = self.fetch(py)?.world()?.sink_flow(SinkId(id))?;
        Ok(dict!(py, balls: flow.balls, mass: flow.mass))
    }
}
