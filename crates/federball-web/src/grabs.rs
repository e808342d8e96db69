//! Balls that are pulled to a point.

use federball::BallId;
use wasm_bindgen::prelude::*;

use crate::arguments::{Id, Vector};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// Takes hold of a ball, letting go of any other, and pulls it to `target`. Walls stop it.
    pub fn grab(&mut self, id: &Id, target: &Vector) -> Result<()> {
        let target = self.checked("target", target)?;
        Ok(self.scene.world.grab(BallId(id.get()?), target)?)
    }

    /// Moves the target of the ball that was grabbed last.
    pub fn drag(&mut self, target: &Vector) -> Result<()> {
        let target = self.checked("target", target)?;
        Ok(self.scene.world.drag(target)?)
    }

    /// Lets go of all grabbed balls, which fly on.
    pub fn release(&mut self) {
        self.scene.world.release();
    }

    /// The id of the ball that was grabbed last.
    #[wasm_bindgen(getter)]
    pub fn grabbed(&self) -> Option<u32> {
        self.scene.world.grabbed().map(|(id, _)| id.0)
    }

    /// As `grab`, but other balls stay held. For one that is held already, it moves the target.
    #[wasm_bindgen(js_name = addGrab)]
    pub fn add_grab(&mut self, id: &Id, target: &Vector) -> Result<()> {
        let target = self.checked("target", target)?;
        Ok(self.scene.world.add_grab(BallId(id.get()?), target)?)
    }

    /// Lets go of one ball, if it is held.
    #[wasm_bindgen(js_name = removeGrab)]
    pub fn remove_grab(&mut self, id: &Id) -> Result<()> {
        self.scene.world.remove_grab(BallId(id.get()?));
        Ok(())
    }

    /// The ids of all grabbed balls, the latest last.
    #[wasm_bindgen(getter)]
    pub fn grabs(&self) -> Vec<u32> {
        self.scene.world.grabs().map(|(id, _)| id.0).collect()
    }
}
