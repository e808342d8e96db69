//! Obstacles.

use federball::ObstacleId;
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, Id, spin};
use crate::hinges::read_motor;
use crate::readings::{list, object};
use crate::{Result, World};

macro_rules! adders {
    ($($kind:ident, $method:ident, $keys:literal, $doc:literal;)*) => {
        #[wasm_bindgen]
        impl World {$(
            #[doc = $doc]
            /// Returns the obstacle's id; with `repeat`, that of the first copy.
            #[wasm_bindgen(js_name = $method)]
            pub fn $kind(&mut self, #[wasm_bindgen(unchecked_param_type = $keys)] keys: &JsValue) -> Result<u32> {
                self.add_listed(stringify!($kind), keys, |next| next.obstacle)
            }
        )*}
    };
}

adders! {
    container, addContainer, "Obstacles['container']", " Adds a closed box that keeps things in.";
    bowl, addBowl, "Obstacles['bowl']", " Adds a closed round container.";
    plane, addPlane, "Obstacles['plane']", " Adds what is solid behind a normal, without end.";
    segment, addSegment, "Obstacles['segment']", " Adds a line, or with a radius a capsule.";
    polyline, addPolyline, "Obstacles['polyline']", " Adds segments that join points in turn.";
    polygon, addPolygon, "Obstacles['polygon']", " In 2D, adds a solid outline, convex or not.";
    block, addBlock, "Obstacles['block']", " Adds a solid box.";
    peg, addPeg, "Obstacles['peg']", " Adds a solid disc or sphere.";
    mesh, addMesh, "Obstacles['mesh']", " In 3D, adds triangles that are solid from both sides.";
}

#[wasm_bindgen]
impl World {
    /// The ids of all obstacles, ascending.
    #[wasm_bindgen(getter, js_name = obstacleIds)]
    pub fn obstacle_ids(&self) -> Vec<u32> {
        self.scene.world.obstacles().map(|(id, _)| id.0).collect()
    }

    /// Where an obstacle has moved to.
    #[wasm_bindgen(js_name = obstaclePose, unchecked_return_type = "Pose")]
    pub fn obstacle_pose(&self, id: &Id) -> Result<JsValue> {
        let pose = self.scene.world.obstacle_pose(ObstacleId(id.get()?))?;
        Ok(object! { rotation: list(&pose.rotation), translation: self.vector(pose.translation) })
    }

    /// What balls did to an obstacle, as a mean over the last step with impacts included.
    #[wasm_bindgen(js_name = obstacleLoad, unchecked_return_type = "Load")]
    pub fn obstacle_load(&self, id: &Id) -> Result<JsValue> {
        let load = self.scene.world.obstacle_load(ObstacleId(id.get()?))?;
        Ok(object! { force: self.vector(load.force), torque: self.spin(load.torque) })
    }

    /// Steers an obstacle from where it is now. What is left out is zero.
    #[wasm_bindgen(js_name = setObstacleMotion)]
    pub fn set_obstacle_motion(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "Motion")] motion: &JsValue,
    ) -> Result<()> {
        let fields = Fields::of(motion, &["velocity", "angularVelocity"])?;
        let velocity = fields.get("velocity", |name, value| self.checked(name, value))?.unwrap_or_default();
        let turning = fields.get("angularVelocity", |name, value| spin(name, value, self.dimensions()))?;
        Ok(self.scene.world.set_obstacle_motion(ObstacleId(id.get()?), velocity, turning.unwrap_or_default())?)
    }

    /// Drives an obstacle's hinge or slider, cheaply enough for every step. With `undefined` it removes the motor.
    #[wasm_bindgen(js_name = setMotor)]
    pub fn set_motor(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "Motor | undefined")] motor: &JsValue,
    ) -> Result<()> {
        Ok(self.scene.world.set_motor(ObstacleId(id.get()?), read_motor(motor)?)?)
    }

    /// How far an obstacle has moved on its hinge or slider, in radians or lengths; `undefined` if it has neither.
    #[wasm_bindgen(js_name = jointPosition)]
    pub fn joint_position(&self, id: &Id) -> Result<Option<f64>> {
        let obstacle = self.scene.world.obstacle(ObstacleId(id.get()?))?;
        Ok(obstacle.hinge.or(obstacle.slider).map(|joint| joint.position))
    }

    /// Removes an obstacle.
    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_obstacle(ObstacleId(id.get()?))?)
    }
}
