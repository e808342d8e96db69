//! Adding, changing and reading balls.

use federball::{AnyDim, Ball, BallId};
use wasm_bindgen::prelude::*;

use crate::arguments::{
    Fields, Id, Vector, flag, group_bits, id, is_list, mistake, natural, number, numbers, padded, spin,
};
use crate::definitions::parsed;
use crate::readings::{list, numbers_of, object};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// Adds a ball and returns its id; with `repeat`, that of the first copy. If it overlaps others, they ease apart.
    #[wasm_bindgen(js_name = addBall)]
    pub fn add_ball(&mut self, #[wasm_bindgen(unchecked_param_type = "Ball")] ball: &JsValue) -> Result<u32> {
        self.add_listed("ball", ball, |next| next.ball)
    }

    /// Adds many balls at once and returns their ids.
    #[wasm_bindgen(js_name = addBalls)]
    pub fn add_balls(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "BallArrays")] balls: &JsValue,
    ) -> Result<Vec<u32>> {
        let fields = Fields::of(
            balls,
            &["position", "radius", "velocity", "mass", "material", "color", "memberOf", "collidesWith"],
        )?;
        let width = self.dimensions();
        let Some(positions) = fields.get("position", numbers)?.filter(|all| all.len() % width == 0) else {
            return mistake("position", &format!("must hold {width} numbers for each ball"));
        };
        let count = positions.len() / width;
        let column = |name: &str, value: &JsValue, width: usize| match value.as_f64() {
            Some(one) if width == 1 => Ok(vec![one as f32; count]),
            _ => match numbers(name, value)? {
                all if all.len() == count * width => Ok(all),
                all => mistake(name, &format!("must hold {} numbers, but holds {}", count * width, all.len())),
            },
        };
        let Some(radii) = fields.get("radius", |name, value| column(name, value, 1))? else {
            return mistake("radius", "is missing");
        };
        let masses = fields.get("mass", |name, value| column(name, value, 1))?;
        let velocities = fields.get("velocity", |name, value| column(name, value, width))?;
        let mut ball = Ball::new([0.0; 3], 0.0);
        self.update_surface(&mut ball, &fields)?;

        let mut world = self.scene.world.clone();
        let ids = (0..count).map(|index| {
            let row = |all: &Vec<f32>| padded(&all[index * width..][..width]);
            (ball.position, ball.radius) = (row(&positions), radii[index]);
            ball.velocity = velocities.as_ref().map(row).unwrap_or_default();
            ball.mass = masses.as_ref().map(|all| all[index]);
            world.add_ball(ball).map(|id| id.0).map_err(|error| JsError::new(&format!("ball {index}: {error}")))
        });
        let ids = ids.collect::<Result<_>>()?;
        self.scene.world = world;
        Ok(ids)
    }

    /// Fills a region with balls that overlap nothing, and returns their ids.
    pub fn fill(&mut self, #[wasm_bindgen(unchecked_param_type = "Fill")] fill: &JsValue) -> Result<Vec<u32>> {
        let before = self.ball_count();
        self.add("fill", fill)?;
        Ok(numbers_of(&self.scene.world.ball_ids()[before..]))
    }

    /// One ball as it is now.
    #[wasm_bindgen(unchecked_return_type = "BallState")]
    pub fn ball(&self, id: &Id) -> Result<JsValue> {
        let id = BallId(id.get()?);
        let ball = self.scene.world.ball(id)?;
        Ok(object! {
            position: self.vector(ball.position), velocity: self.vector(ball.velocity),
            angularVelocity: self.spin(ball.angular_velocity), radius: ball.radius, mass: ball.mass,
            rotation: ball.rotation.map(|rotation| self.spin(rotation)), gravityScale: ball.gravity_scale, drag: ball.drag,
            userData: ball.user_data as f64, pinned: ball.pinned, asleep: self.scene.world.is_asleep(id)?,
        })
    }

    /// Changes what is given, and keeps the rest. A new `radius` or `material` keeps the mass.
    #[wasm_bindgen(js_name = setBall)]
    pub fn set_ball(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "BallChanges")] changes: &JsValue,
    ) -> Result<()> {
        let keys = ["position", "velocity", "angularVelocity", "radius", "mass", "pinned", "material", "color"];
        let rarer = ["rotation", "gravityScale", "drag", "userData", "memberOf", "collidesWith"];
        let fields = Fields::of(changes, &[&keys[..], &rarer].concat())?;
        let id = BallId(id.get()?);
        let mut ball = self.scene.world.ball(id)?;
        fields.update("position", &mut ball.position, |name, value| self.checked(name, value))?;
        fields.update("velocity", &mut ball.velocity, |name, value| self.checked(name, value))?;
        fields.update("angularVelocity", &mut ball.angular_velocity, |name, value| {
            spin(name, value, self.dimensions())
        })?;
        fields.update("radius", &mut ball.radius, number)?;
        fields.update("pinned", &mut ball.pinned, flag)?;
        ball.mass = fields.get("mass", number)?.or(ball.mass);
        ball.rotation = fields.get("rotation", |name, value| spin(name, value, self.dimensions()))?.or(ball.rotation);
        fields.update("gravityScale", &mut ball.gravity_scale, number)?;
        fields.update("drag", &mut ball.drag, number)?;
        fields.update("userData", &mut ball.user_data, natural)?;
        self.update_surface(&mut ball, &fields)?;
        Ok(self.scene.world.set_ball(id, ball)?)
    }

    /// Puts a ball's centre somewhere else, with all of its rigid body.
    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, id: &Id, position: &Vector) -> Result<()> {
        let position = self.checked("position", position)?;
        Ok(self.scene.world.set_position(BallId(id.get()?), position)?)
    }

    /// Sets a ball's velocity. All of its rigid body changes by as much.
    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&mut self, id: &Id, velocity: &Vector) -> Result<()> {
        let velocity = self.checked("velocity", velocity)?;
        Ok(self.scene.world.set_velocity(BallId(id.get()?), velocity)?)
    }

    /// Wakes a ball and those around it at the start of the next step.
    pub fn wake(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.wake(BallId(id.get()?))?)
    }

    /// Removes many balls, in the time that one takes.
    #[wasm_bindgen(js_name = removeBalls)]
    pub fn remove_balls(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] ids: &JsValue,
    ) -> Result<()> {
        if !is_list(ids) {
            return mistake("ids", "must be an array of ids");
        }
        let ids = js_sys::Array::from(ids).iter().map(|one| id("ids", &one).map(BallId)).collect::<Result<Vec<_>>>()?;
        Ok(self.scene.world.remove_balls(&ids)?)
    }

    /// Removes a ball, with its springs and hinges.
    #[wasm_bindgen(js_name = removeBall)]
    pub fn remove_ball(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_ball(BallId(id.get()?))?)
    }

    /// Pushes a ball throughout the next step. Forces add up.
    #[wasm_bindgen(js_name = applyForce)]
    pub fn apply_force(&mut self, id: &Id, force: &Vector) -> Result<()> {
        let force = self.checked("force", force)?;
        Ok(self.scene.world.apply_force(BallId(id.get()?), force)?)
    }

    /// Turns a ball or its rigid body throughout the next step. Torques add up.
    #[wasm_bindgen(js_name = applyTorque)]
    pub fn apply_torque(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "Spin")] torque: &JsValue,
    ) -> Result<()> {
        let torque = spin("torque", torque, self.dimensions())?;
        Ok(self.scene.world.apply_torque(BallId(id.get()?), torque)?)
    }

    /// Adds momentum to a ball, at once.
    #[wasm_bindgen(js_name = applyImpulse)]
    pub fn apply_impulse(&mut self, id: &Id, impulse: &Vector) -> Result<()> {
        let impulse = self.checked("impulse", impulse)?;
        Ok(self.scene.world.apply_impulse(BallId(id.get()?), impulse)?)
    }

    /// The number of balls, those of soft bodies included.
    #[wasm_bindgen(getter, js_name = ballCount)]
    pub fn ball_count(&self) -> usize {
        self.scene.world.ball_ids().len()
    }

    /// The ids of all balls, ascending. The other arrays are in the same order.
    #[wasm_bindgen(getter, js_name = ballIds)]
    pub fn ball_ids(&self) -> Vec<u32> {
        numbers_of(self.scene.world.ball_ids())
    }

    /// A ball's place in `ballIds` and the other arrays. Until a ball is removed, that is its id.
    #[wasm_bindgen(js_name = ballIndex)]
    pub fn ball_index(&self, id: &Id) -> Result<usize> {
        Ok(self.scene.world.ball_index(BallId(id.get()?))?)
    }

    /// The centres: x, y, x, y… in 2D and x, y, z… in 3D.
    #[wasm_bindgen(getter)]
    pub fn positions(&self) -> Vec<f32> {
        self.packed(self.scene.world.positions())
    }

    /// In lengths a second, laid out like `positions`.
    #[wasm_bindgen(getter)]
    pub fn velocities(&self) -> Vec<f32> {
        self.packed(self.scene.world.velocities())
    }

    /// In radians a second: one number a ball in 2D, three in 3D.
    #[wasm_bindgen(getter, js_name = angularVelocities)]
    pub fn angular_velocities(&self) -> Vec<f32> {
        self.packed_spins(self.scene.world.angular_velocities())
    }

    /// In radians, laid out like `angularVelocities`; `NaN` for a ball that was given no `rotation`.
    #[wasm_bindgen(getter)]
    pub fn rotations(&self) -> Vec<f32> {
        self.packed_spins(&Vec::from_iter(self.balls().map(|ball| ball.rotation.unwrap_or([f32::NAN; 3]))))
    }

    /// One number a ball.
    #[wasm_bindgen(getter, js_name = userData)]
    pub fn user_data(&self) -> Vec<f64> {
        self.balls().map(|ball| ball.user_data as f64).collect()
    }

    /// One number a ball.
    #[wasm_bindgen(getter)]
    pub fn radii(&self) -> Vec<f32> {
        self.scene.world.radii().to_vec()
    }

    /// One number a ball.
    #[wasm_bindgen(getter)]
    pub fn masses(&self) -> Vec<f32> {
        self.scene.world.masses().to_vec()
    }

    /// Red, green and blue of each ball, from 0 to 255: its own colour, or the one that pictures give it.
    #[wasm_bindgen(getter)]
    pub fn colors(&self) -> Vec<u8> {
        let palette = self.scene.view.theme.palette();
        palette.ball_colors(&self.scene.world).flat_map(|[red, green, blue, _]| [red, green, blue]).collect()
    }

    /// The id of each ball's soft body, or −1.
    #[wasm_bindgen(getter, js_name = ballBodies)]
    pub fn ball_bodies(&self) -> Vec<i32> {
        self.scene.world.ball_bodies().iter().map(|body| body.map_or(-1, |id| id.0 as i32)).collect()
    }
}

impl World {
    fn balls(&self) -> impl Iterator<Item = Ball<AnyDim>> {
        self.scene.world.ball_ids().iter().flat_map(|&id| self.scene.world.ball(id))
    }

    fn packed_spins(&self, spins: &[[f32; 3]]) -> Vec<f32> {
        if self.dimensions() == 2 { spins.iter().map(|spin| spin[2]).collect() } else { spins.concat() }
    }

    fn update_surface(&self, ball: &mut Ball<AnyDim>, fields: &Fields) -> Result<()> {
        fields.update("material", &mut ball.material, |name, value| self.material(name, value))?;
        fields.update("memberOf", &mut ball.groups.member_of, group_bits)?;
        fields.update("collidesWith", &mut ball.groups.collides_with, group_bits)?;
        // The scene reader knows what a colour is.
        fields.update("color", &mut ball.color, |_, color| {
            let sample = object! { position: list(&[0.0; 2]), radius: 1, color: color };
            Ok(parsed(&object! { ball: sample })?.world.colors()[0])
        })
    }
}
