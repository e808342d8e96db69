//! Totals and contacts.

use federball::{AnyDim, BallId, Contact, Grid};
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, GridKeys, Id, Vector, vector};
use crate::readings::{ball_or_obstacle, list, object};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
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

    /// The contacts that carried force at the end of the last step. For many, `contactArrays` is far quicker. With a
    /// `ball` they are its own, each with it as the first party.
    #[wasm_bindgen(unchecked_return_type = "Contact[]")]
    pub fn contacts(&self, ball: Option<Id>) -> Result<Vec<JsValue>> {
        let contacts = match ball {
            Some(id) => self.scene.world.ball_contacts(BallId(id.get()?))?,
            None => self.scene.world.contacts(),
        };
        let contacts = contacts.into_iter().map(|contact| {
            let [other, obstacle] = ball_or_obstacle(contact.other);
            object! {
                ball: contact.ball.0, otherBall: other, obstacle: obstacle, point: self.vector(contact.point),
                normal: self.vector(contact.normal), force: self.vector(contact.force),
            }
        });
        Ok(contacts.collect())
    }

    /// The same contacts as typed arrays.
    #[wasm_bindgen(js_name = contactArrays, unchecked_return_type = "ContactArrays")]
    pub fn contact_arrays(&self) -> JsValue {
        let (contacts, width) = (self.scene.world.contacts(), self.dimensions());
        let others = |kind: usize| {
            Vec::from_iter(contacts.iter().map(|one| ball_or_obstacle(one.other)[kind].map_or(-1, |id| id as i32)))
        };
        let vectors = |part: fn(&Contact<AnyDim>) -> &[f32; 3]| {
            let mut numbers = Vec::with_capacity(width * contacts.len());
            contacts.iter().for_each(|one| numbers.extend_from_slice(&part(one)[..width]));
            numbers
        };
        object! {
            ball: Vec::from_iter(contacts.iter().map(|one| one.ball.0)), otherBall: others(0), obstacle: others(1),
            point: vectors(|one| &one.point), normal: vectors(|one| &one.normal), force: vectors(|one| &one.force),
        }
    }

    /// For each ball, the normal forces of its contacts over its surface (in 2D, its circumference).
    pub fn pressures(&self) -> Vec<f32> {
        self.scene.world.pressures()
    }

    /// The stress in each ball, row by row: 4 numbers in 2D, 9 in 3D. Compression is positive.
    pub fn stresses(&self) -> Vec<f32> {
        self.packed_tensors(&self.scene.world.stresses())
    }

    /// Density, velocity and stress on a grid, each smoothed over about a cell.
    #[wasm_bindgen(unchecked_return_type = "Fields")]
    pub fn fields(&self, grid: Option<GridKeys>) -> Result<JsValue> {
        let (mut cells, width) = (Grid::new(), self.dimensions());
        if let Some(keys) = grid {
            let keys = Fields::of(&keys, &["min", "max", "spacing"])?;
            let read = |name| keys.get(name, |name, value| vector(name, value, width));
            [cells.min, cells.max, cells.spacing] = [read("min")?, read("max")?, read("spacing")?];
        }
        let fields = self.scene.world.fields(cells)?;
        Ok(object! {
            min: self.vector(fields.min), max: self.vector(fields.max),
            cells: list(&fields.cells.map(|count| count as f32)[..width]),
            density: fields.density, fraction: fields.fraction,
            velocity: self.packed(&fields.velocity), stress: self.packed_tensors(&fields.stress),
        })
    }

    /// The packing fraction and the coordination number in a box.
    #[wasm_bindgen(unchecked_return_type = "Packing")]
    pub fn packing(&self, min: &Vector, max: &Vector) -> Result<JsValue> {
        let packing = self.scene.world.packing(self.checked("min", min)?, self.checked("max", max)?)?;
        Ok(object! { balls: packing.balls as u32, fraction: packing.fraction, coordination: packing.coordination })
    }
}
