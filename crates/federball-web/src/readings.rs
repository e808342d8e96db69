//! The engine's values as JavaScript's.

use federball::{AnyDim, BallId, Collider, Event};
use js_sys::{Array, Object, Reflect};
use wasm_bindgen::prelude::*;

use crate::World;

/// A plain object: `object! { key: value }`.
macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::readings::object_of(&[$((stringify!($key), wasm_bindgen::JsValue::from($value))),*])
    };
}

pub(crate) use object;

pub(crate) fn object_of(entries: &[(impl AsRef<str>, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in entries.iter().filter(|(_, value)| !value.is_undefined()) {
        // Setting a key of a new plain object cannot fail.
        let _ = Reflect::set(&object, &JsValue::from_str(key.as_ref()), value);
    }
    object.into()
}

pub(crate) fn list(numbers: &[f32]) -> JsValue {
    numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into()
}

pub(crate) fn pair([first, second]: [BallId; 2]) -> Array {
    Array::of2(&first.0.into(), &second.0.into())
}

pub(crate) fn numbers_of(ids: &[BallId]) -> Vec<u32> {
    ids.iter().map(|id| id.0).collect()
}

/// The id of the ball or else of the obstacle.
pub(crate) fn ball_or_obstacle(collider: Collider) -> [Option<u32>; 2] {
    match collider {
        Collider::Ball(ball) => [Some(ball.0), None],
        Collider::Obstacle(obstacle) => [None, Some(obstacle.0)],
    }
}

/// Those of a touch, with the kind of its event if it is one.
pub(crate) fn parties(kind: Option<&str>, (ball, other): (BallId, Collider)) -> JsValue {
    let [other, obstacle] = ball_or_obstacle(other);
    object! { kind: kind, ball: ball.0, otherBall: other, obstacle: obstacle }
}

impl World {
    pub(crate) fn vector(&self, vector: [f32; 3]) -> JsValue {
        list(&vector[..self.dimensions()])
    }

    pub(crate) fn spin(&self, spin: [f32; 3]) -> JsValue {
        if self.dimensions() == 2 { spin[2].into() } else { list(&spin) }
    }

    /// Vectors one after the other.
    pub(crate) fn packed(&self, vectors: &[[f32; 3]]) -> Vec<f32> {
        if self.dimensions() == 2 { vectors.iter().flat_map(|&[x, y, _]| [x, y]).collect() } else { vectors.concat() }
    }

    /// Tensors one after the other, row by row.
    pub(crate) fn packed_tensors(&self, tensors: &[[[f32; 3]; 3]]) -> Vec<f32> {
        tensors.iter().flat_map(|rows| self.packed(&rows[..self.dimensions()])).collect()
    }

    pub(crate) fn event(&self, event: Event<AnyDim>) -> Option<JsValue> {
        Some(match event {
            Event::Impact { time, ball, other, point, normal, impulse, .. } => {
                let [other, obstacle] = ball_or_obstacle(other);
                object! {
                    kind: "impact", time: time, ball: ball.0, otherBall: other, obstacle: obstacle,
                    point: self.vector(point), normal: self.vector(normal), impulse: impulse,
                }
            }
            Event::TouchBegan { ball, other, .. } => parties(Some("touchBegan"), (ball, other)),
            Event::TouchEnded { ball, other, .. } => parties(Some("touchEnded"), (ball, other)),
            Event::SpringBroke { spring, balls, .. } => {
                object! { kind: "springBroke", spring: spring.0, balls: pair(balls) }
            }
            Event::Emitted { emitter, ball, .. } => object! { kind: "emitted", emitter: emitter.0, ball: ball.0 },
            Event::Sunk { sink, ball, .. } => object! { kind: "sunk", sink: sink.0, ball: ball.0 },
            _ => return None,
        })
    }
}
