//! Searches by place.

use federball::{BallId, BodyId, QueryFilter};
use pyo3::prelude::*;

use crate::convert::{Dict, Object, Space, Vector, dict, either, given, plain};
use crate::error::Result;
use crate::readings::ball_ids;
use crate::world::World;

fn filter(keys: &Dict<'_>) -> Result<QueryFilter> {
    let mut filter = QueryFilter::default();
    filter.member_of = given(keys, "member_of")?;
    filter.balls = given(keys, "balls")?.unwrap_or(filter.balls);
    filter.obstacles = given(keys, "obstacles")?.unwrap_or(filter.obstacles);
    filter.skip_ball = given(keys, "skip_ball")?.map(BallId);
    filter.skip_body = given(keys, "skip_body")?.map(BodyId);
    Ok(filter)
}

#[pymethods]
impl World {
    fn ball_at(&self, py: Python<'_>, point: Vector, keys: &Dict<'_>) -> Result<Option<u32>> {
        let filter = filter(keys)?;
        Ok(self.fetch(py)?.world()?.query(filter).ball_at(point).map(|ball| ball.0))
    }

    fn obstacle_at(&self, py: Python<'_>, point: Vector, reach: f32, keys: &Dict<'_>) -> Result<Option<u32>> {
        let filter = filter(keys)?;
        Ok(self.fetch(py)?.world()?.query(filter).obstacle_at(point, reach).map(|obstacle| obstacle.0))
    }

    fn balls_near<'py>(&self, py: Python<'py>, center: Vector, radius: f32, keys: &Dict<'_>) -> Result<Object<'py>> {
        let filter = filter(keys)?;
        Ok(ball_ids(py, &self.fetch(py)?.world()?.query(filter).balls_near(center, radius)))
    }

    fn balls_in<'py>(&self, py: Python<'py>, min: Vector, max: Vector, keys: &Dict<'_>) -> Result<Object<'py>> {
        let filter = filter(keys)?;
        Ok(ball_ids(py, &self.fetch(py)?.world()?.query(filter).balls_in(min, max)))
    }

    fn raycast<'py>(
        &self,
        py: Python<'py>,
        origin: Vector,
        direction: Vector,
        reach: f32,
        keys: &Dict<'_>,
    ) -> Result<Option<Dict<'py>>> {
        let filter = filter(keys)?;
        let mut simulation = self.fetch(py)?;
        let world = simulation.world()?;
        let Some(hit) = world.query(filter).raycast(origin, direction, reach) else { return Ok(None) };
        let (space, [ball, obstacle]) = (Space::of(py, world), either(hit.collider));
        let (point, normal) = (space.vector(hit.point), space.vector(hit.normal));
        Ok(Some(dict!(py, ball: ball, obstacle: obstacle, distance: plain(hit.distance), point: point, normal: normal)))
    }
}
