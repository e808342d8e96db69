//! Springs and bodies.

use federball::{BallId, BodyId, Law, Muscle, SpringId};
use federball_io::tree;
use wasm_bindgen::prelude::*;

use crate::arguments::{Fields, Id, Vector, flag, mistake, number, text};
use crate::readings::{list, numbers_of, object, pair};
use crate::{Result, World};

#[wasm_bindgen]
impl World {
    /// Joins two balls, which then do not collide with each other, and returns the spring's id. One from a ball to an
    /// `obstacle` can only be cut or removed, and is not among `springIds`.
    #[wasm_bindgen(js_name = addSpring)]
    pub fn add_spring(&mut self, #[wasm_bindgen(unchecked_param_type = "Spring")] spring: &JsValue) -> Result<u32> {
        self.add_listed("spring", spring, |next| next.spring)
    }

    /// One spring as it is now.
    #[wasm_bindgen(unchecked_return_type = "SpringState")]
    pub fn spring(&self, id: &Id) -> Result<JsValue> {
        let id = SpringId(id.get()?);
        let (spring, state) = (self.scene.world.spring(id)?, self.scene.world.spring_state(id)?);
        Ok(object! {
            balls: pair(spring.balls), stiffness: spring.stiffness, damping: spring.damping, drag: spring.drag,
            length: spring.length, distance: state.distance, strain: state.strain, force: state.force, rigid: state.rigid,
        })
    }

    /// Changes what is given, and keeps the rest. An infinite limit or a muscle with no amplitude is none.
    #[wasm_bindgen(js_name = setSpring)]
    pub fn set_spring(
        &mut self,
        id: &Id,
        #[wasm_bindgen(unchecked_param_type = "SpringChanges")] changes: &JsValue,
    ) -> Result<()> {
        let keys = ["stiffness", "frequency", "length", "damping", "dampingRatio", "drag", "stabilization", "law"];
        let rarer = ["pullOnly", "breakStrain", "breakForce", "yieldStrain", "muscle"];
        let fields = Fields::of(changes, &[&keys[..], &rarer].concat())?;
        let id = SpringId(id.get()?);
        let mut spring = self.scene.world.spring(id)?;
        fields.update("stiffness", &mut spring.stiffness, number)?;
        fields.update("damping", &mut spring.damping, number)?;
        fields.update("drag", &mut spring.drag, number)?;
        spring.length = fields.get("length", number)?.or(spring.length);
        spring.frequency = fields.get("frequency", number)?;
        spring.damping_ratio = fields.get("dampingRatio", number)?;
        fields.update("stabilization", &mut spring.stabilization, number)?;
        fields.update("pullOnly", &mut spring.pull_only, flag)?;
        let limit = |name: &str, value: &JsValue| Ok(Some(number(name, value)?).filter(|&it| it != f32::INFINITY));
        fields.update("breakStrain", &mut spring.break_strain, limit)?;
        fields.update("breakForce", &mut spring.break_force, limit)?;
        fields.update("yieldStrain", &mut spring.yield_strain, limit)?;
        fields.update("law", &mut spring.law, law)?;
        fields.update("muscle", &mut spring.muscle, muscle)?;
        Ok(self.scene.world.set_spring(id, spring)?)
    }

    /// Removes a spring.
    #[wasm_bindgen(js_name = removeSpring)]
    pub fn remove_spring(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_spring(SpringId(id.get()?))?)
    }

    /// Removes the springs that pass within `reach` of the stroke between two points, and returns how many.
    pub fn cut(&mut self, from: &Vector, to: &Vector, reach: Option<f32>) -> Result<usize> {
        let (from, to) = (self.checked("from", from)?, self.checked("to", to)?);
        Ok(self.scene.world.cut(from, to, reach.unwrap_or(0.0))?)
    }

    /// The ids of all springs, ascending.
    #[wasm_bindgen(getter, js_name = springIds)]
    pub fn spring_ids(&self) -> Vec<u32> {
        self.scene.world.springs().map(|(id, _)| id.0).collect()
    }

    /// Two numbers a spring: the places of its ends in `ballIds`.
    #[wasm_bindgen(getter, js_name = springEnds)]
    pub fn spring_ends(&self) -> Result<Vec<u32>> {
        self.places(self.scene.world.springs().flat_map(|(_, spring)| spring.balls))
    }

    /// Each spring's elongation over its length at rest.
    #[wasm_bindgen(getter, js_name = springStrains)]
    pub fn spring_strains(&self) -> Vec<f32> {
        self.scene.world.spring_states().map(|state| state.strain).collect()
    }

    /// Adds a rope or a chain and returns the body's id.
    #[wasm_bindgen(js_name = addRope)]
    pub fn add_rope(&mut self, #[wasm_bindgen(unchecked_param_type = "Rope")] rope: &JsValue) -> Result<u32> {
        self.add_listed("rope", rope, |next| next.body)
    }

    /// Adds a jelly and returns the body's id.
    #[wasm_bindgen(js_name = addJelly)]
    pub fn add_jelly(&mut self, #[wasm_bindgen(unchecked_param_type = "Jelly")] jelly: &JsValue) -> Result<u32> {
        self.add_listed("jelly", jelly, |next| next.body)
    }

    /// Adds a sheet of cloth and returns the body's id.
    #[wasm_bindgen(js_name = addCloth)]
    pub fn add_cloth(&mut self, #[wasm_bindgen(unchecked_param_type = "Cloth")] cloth: &JsValue) -> Result<u32> {
        self.add_listed("cloth", cloth, |next| next.body)
    }

    /// Adds a balloon and returns the body's id.
    #[wasm_bindgen(js_name = addBalloon)]
    pub fn add_balloon(&mut self, #[wasm_bindgen(unchecked_param_type = "Balloon")] balloon: &JsValue) -> Result<u32> {
        self.add_listed("balloon", balloon, |next| next.body)
    }

    /// Fuses free balls into one rigid body, which starts with their momenta, and returns its id.
    #[wasm_bindgen(js_name = addClump)]
    pub fn add_clump(&mut self, #[wasm_bindgen(unchecked_param_type = "Clump")] clump: &JsValue) -> Result<u32> {
        self.add_listed("clump", clump, |next| next.body)
    }

    /// One body as it is now.
    #[wasm_bindgen(unchecked_return_type = "BodyState")]
    pub fn body(&self, id: &Id) -> Result<JsValue> {
        let id = BodyId(id.get()?);
        let (body, state) = (self.scene.world.body(id)?, self.scene.world.body_state(id)?);
        Ok(object! {
            kind: tree::body_kind(body.kind), rigid: body.rigid, balls: numbers_of(&body.balls), mass: state.mass,
            center: self.vector(state.center), velocity: self.vector(state.velocity),
            angularVelocity: self.spin(state.angular_velocity), volume: state.volume,
        })
    }

    /// The rigid motion that takes a body from where it was made to where it is; for a soft body, the best fit.
    #[wasm_bindgen(js_name = bodyPose, unchecked_return_type = "Pose")]
    pub fn body_pose(&self, id: &Id) -> Result<JsValue> {
        let pose = self.scene.world.body_pose(BodyId(id.get()?))?;
        Ok(object! { rotation: list(&pose.rotation), translation: self.vector(pose.translation) })
    }

    /// A body's surface, as places in `ballIds`: two for each edge in 2D, three for each triangle in 3D.
    pub fn skin(&self, id: &Id) -> Result<Vec<u32>> {
        let faces = &self.scene.world.body(BodyId(id.get()?))?.skin;
        self.places(faces.iter().flat_map(|face| &face[..self.dimensions()]).copied())
    }

    /// Removes a body with its balls and springs.
    #[wasm_bindgen(js_name = removeBody)]
    pub fn remove_body(&mut self, id: &Id) -> Result<()> {
        Ok(self.scene.world.remove_body(BodyId(id.get()?))?)
    }

    /// The ids of all bodies, ascending.
    #[wasm_bindgen(getter, js_name = bodyIds)]
    pub fn body_ids(&self) -> Vec<u32> {
        self.scene.world.bodies().map(|(id, _)| id.0).collect()
    }
}

fn law(name: &str, value: &JsValue) -> Result<Law> {
    match &*text(name, value)? {
        "hooke" => Ok(Law::Hooke),
        "quadratic" => Ok(Law::Quadratic),
        _ => mistake(name, "must be \"hooke\" or \"quadratic\""),
    }
}

fn muscle(name: &str, value: &JsValue) -> Result<Option<Muscle>> {
    let fields = Fields::of(value, &["amplitude", "frequency", "phase"])?;
    let Some((amplitude, frequency)) = fields.get("amplitude", number)?.zip(fields.get("frequency", number)?) else {
        return mistake(name, "needs an `amplitude` and a `frequency`");
    };
    let phase = fields.get("phase", number)?.unwrap_or(0.0);
    Ok((amplitude != 0.0).then_some(Muscle { amplitude, frequency, phase }))
}

impl World {
    fn places(&self, balls: impl Iterator<Item = BallId>) -> Result<Vec<u32>> {
        balls.map(|id| Ok(self.scene.world.ball_index(id)? as u32)).collect()
    }
}
