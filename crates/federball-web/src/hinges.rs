//! Hinges between balls and bodies.

use federball::{HingeId, Motor};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, Id, mistake, number};
use crate::{Result, World};

/// `undefined` is none.
pub(crate) fn read_motor(keys: &JsValue) -> Result<Option<Motor>> {
    if keys.is_undefined() {
        return Ok(None);
    }
    let fields = Fields::of(keys, &["speed", "maxForce"])?;
    let Some(speed) = fields.get("speed", number)? else { return mistake("speed", "must be given") };
    let mut motor = Motor::new(speed);
    motor.max_force = fields.get("maxForce", number)?;
    Ok(Some(motor))
}

#[wasm_bindgen]
impl World {
    /// Joins two balls, or their bodies, at a point about which they turn, and returns the hinge's id.
    #[wasm_bindgen(js_name = addHinge)]
    pub fn add_hinge(&mut self, #[wasm_bindgen(unchecked_param_type = "BallHinge")] hinge: &JsValue) -> Result<u32> {
        self.add_listed("hinge", hinge, |next| next.hinge)
    }

    /// The ids of all hinges between balls, ascending.
    #[wasm_bindgen(getter, js_name = hingeIds)]
    pub fn hinge_ids(&self) -> Vec<u32> {
        self.scene.world.hinges().map(|(id, _)| id.0).collect()
    }

    /// The keys of a hinge, with its point, axis and position as they are now.
    #[wasm_bindgen(unchecked_return_type = "BallHinge & { point: Vector, position: number }")]
    pub fn hinge(&self, id: &Id) -> Result<JsValue> {
        self.definition("hinge", id)
    }

    /// Drives a hinge, cheaply enough for every step. With `undefined` it removes the motor.
    #[wasm_bindgen(js_name = setHingeMotor)]
    pub fn set_hinge_motor(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "Motor | undefined")] motor: &JsValue,
    ) -> Result<()> {
        Ok(self.scene.world.set_hinge_motor(HingeId(id.get()?), read_motor(motor)?)?)
    }

    /// Removes a hinge.
    #[wasm_bindgen(js_name = removeHinge)]
    pub fn remove_hinge(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_hinge(HingeId(id.get()?))?)
    }
}
