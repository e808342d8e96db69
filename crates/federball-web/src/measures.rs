//! Queries and totals.

use wasm_bindgen::prelude::*;

use crate::arguments::Vector;
use crate::readings::{ball_or_obstacle, numbers_of, object};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// The id of the ball that covers a point.
    #[wasm_bindgen(js_name = ballAt)]
    pub fn ball_at(&self, point: &Vector) -> Result<Option<u32>> {
        Ok(self.scene.world.ball_at(self.checked("point", point)?).map(|id| id.0))
    }

    /// The ids of the balls that reach within `radius` of `center`, the nearest first.
    #[wasm_bindgen(js_name = ballsNear)]
    pub fn balls_near(&self, center: &Vector, radius: f32) -> Result<Vec<u32>> {
        Ok(numbers_of(&self.scene.world.balls_near(self.checked("center", center)?, radius)))
    }

    /// The ids of the balls whose centre is in a box.
    #[wasm_bindgen(js_name = ballsIn)]
    pub fn balls_in(&self, min: &Vector, max: &Vector) -> Result<Vec<u32>> {
        Ok(numbers_of(&self.scene.world.balls_in(self.checked("min", min)?, self.checked("max", max)?)))
    }

    /// The id of the nearest obstacle that covers a point or comes within `reach` of it.
    #[wasm_bindgen(js_name = obstacleAt)]
    pub fn obstacle_at(&self, point: &Vector, reach: Option<f32>) -> Result<Option<u32>> {
        Ok(self.scene.world.obstacle_at(self.checked("point", point)?, reach.unwrap_or(0.0)).map(|id| id.0))
    }

    /// The first ball or obstacle that a ray meets, within `reach` if that is given.
    #[wasm_bindgen(unchecked_return_type = "Hit | undefined")]
    pub fn raycast(&self, origin: &Vector, direction: &Vector, reach: Option<f32>) -> Result<JsValue> {
        let (origin, direction) = (self.checked("origin", origin)?, self.checked("direction", direction)?);
        let hit = self.scene.world.raycast(origin, direction, reach.unwrap_or(f32::INFINITY));
        Ok(hit.map_or(JsValue::UNDEFINED, |hit| {
            let [ball, obstacle] = ball_or_obstacle(hit.collider);
            let (point, normal) = (self.vector(hit.point), self.vector(hit.normal));
            object! { ball: ball, obstacle: obstacle, distance: hit.distance, point: point, normal: normal }
        }))
    }

    /// The energy of the world, by kind.
    #[wasm_bindgen(unchecked_return_type = "Energy")]
    pub fn energy(&self) -> JsValue {
        let energy = self.scene.world.energy();
        object! {
            kinetic: energy.kinetic, rotational: energy.rotational, potential: energy.potential,
            elastic: energy.elastic, total: energy.total(),
        }
    }

    /// The momentum of all balls, in mass · length a second.
    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn momentum(&self) -> JsValue {
        self.vector(self.scene.world.momentum())
    }

    /// The angular momentum of all balls about the origin, their spin included.
    #[wasm_bindgen(js_name = angularMomentum, unchecked_return_type = "number | number[]")]
    pub fn angular_momentum(&self) -> JsValue {
        self.spin(self.scene.world.angular_momentum())
    }

    /// The contacts that carried force at the end of the last step.
    #[wasm_bindgen(unchecked_return_type = "Contact[]")]
    pub fn contacts(&self) -> Vec<JsValue> {
        let contacts = self.scene.world.contacts().into_iter().map(|contact| {
            let [other, obstacle] = ball_or_obstacle(contact.other);
            object! {
                ball: contact.ball.0, otherBall: other, obstacle: obstacle, point: self.vector(contact.point),
                normal: self.vector(contact.normal), force: self.vector(contact.force),
            }
        });
        contacts.collect()
    }

    /// For each ball, the normal forces of its contacts over its surface (in 2D, its circumference).
    pub fn pressures(&self) -> Vec<f32> {
        self.scene.world.pressures()
    }
}
