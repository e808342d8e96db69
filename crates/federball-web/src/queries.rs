//! Searches by place.

use federball::{AnyDim, BallId, BodyId, Query, QueryFilter};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, Filter, Vector, flag, group_bits, id};
use crate::readings::{ball_or_obstacle, numbers_of, object};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// The id of the ball that covers a point.
    #[wasm_bindgen(js_name = ballAt)]
    pub fn ball_at(&self, point: &Vector, filter: Option<Filter>) -> Result<Option<u32>> {
        Ok(self.query(filter)?.ball_at(self.checked("point", point)?).map(|id| id.0))
    }

    /// The ids of the balls that reach within `radius` of `center`, the nearest first.
    #[wasm_bindgen(js_name = ballsNear)]
    pub fn balls_near(&self, center: &Vector, radius: f32, filter: Option<Filter>) -> Result<Vec<u32>> {
        Ok(numbers_of(&self.query(filter)?.balls_near(self.checked("center", center)?, radius)))
    }

    /// The ids of the balls whose centre is in a box.
    #[wasm_bindgen(js_name = ballsIn)]
    pub fn balls_in(&self, min: &Vector, max: &Vector, filter: Option<Filter>) -> Result<Vec<u32>> {
        Ok(numbers_of(&self.query(filter)?.balls_in(self.checked("min", min)?, self.checked("max", max)?)))
    }

    /// The id of the nearest obstacle that covers a point or comes within `reach` of it.
    #[wasm_bindgen(js_name = obstacleAt)]
    pub fn obstacle_at(&self, point: &Vector, reach: Option<f32>, filter: Option<Filter>) -> Result<Option<u32>> {
        Ok(self.query(filter)?.obstacle_at(self.checked("point", point)?, reach.unwrap_or(0.0)).map(|id| id.0))
    }

    /// The first ball or obstacle that a ray meets, within `reach` if that is given. It passes through what the filter
    /// leaves out.
    #[wasm_bindgen(unchecked_return_type = "Hit | undefined")]
    pub fn raycast(
        &self,
        origin: &Vector,
        direction: &Vector,
        reach: Option<f32>,
        filter: Option<Filter>,
    ) -> Result<JsValue> {
        let (origin, direction) = (self.checked("origin", origin)?, self.checked("direction", direction)?);
        let hit = self.query(filter)?.raycast(origin, direction, reach.unwrap_or(f32::INFINITY));
        Ok(hit.map_or(JsValue::UNDEFINED, |hit| {
            let [ball, obstacle] = ball_or_obstacle(hit.collider);
            let (point, normal) = (self.vector(hit.point), self.vector(hit.normal));
            object! { ball: ball, obstacle: obstacle, distance: hit.distance, point: point, normal: normal }
        }))
    }
}

impl World {
    fn query(&self, keys: Option<Filter>) -> Result<Query<'_, AnyDim>> {
        let mut filter = QueryFilter::default();
        if let Some(keys) = keys {
            let fields = Fields::of(&keys, &["memberOf", "balls", "obstacles", "skipBall", "skipBody"])?;
            filter.member_of = fields.get("memberOf", group_bits)?;
            fields.update("balls", &mut filter.balls, flag)?;
            fields.update("obstacles", &mut filter.obstacles, flag)?;
            filter.skip_ball = fields.get("skipBall", id)?.map(BallId);
            filter.skip_body = fields.get("skipBody", id)?.map(BodyId);
        }
        Ok(self.scene.world.query(filter))
    }
}
