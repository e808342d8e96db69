//! The values in a table's cells, in postcard's wire format. The bytes of a type never change.

use federball::{AnyDim, BallId, BodyId, BodyKind, Cell, Groups, Law, MaterialId, Method, Muscle, Shake, Shape};
use federball::{ClumpShape, Collider, ObstacleId};
use federball_draw::{Bounds, ColorBy, Theme};

use crate::Result;
use crate::snapshot::{damaged, too_new};

pub(super) trait Value: Sized {
    fn write(&self, out: &mut Vec<u8>);
    /// Takes a value from the start of `input`.
    fn read(input: &mut &[u8]) -> Result<Self>;
}

macro_rules! primitive {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn write(&self, out: &mut Vec<u8>) {
                *out = postcard::to_extend(self, std::mem::take(out)).expect("a vector takes any value");
            }

            fn read(input: &mut &[u8]) -> Result<Self> {
                let (value, rest) = postcard::take_from_bytes(input).map_err(damaged)?;
                *input = rest;
                Ok(value)
            }
        }
    )+};
}
primitive!(bool, u8, u32, u64, usize, f32, f64, String, [bool; 3], [u8; 3], [u32; 3], [f32; 2], [f32; 3], [f32; 4]);
primitive!([[f32; 3]; 2], [[f32; 4]; 2]);

pub(super) fn write_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    bytes.len().write(out);
    out.extend_from_slice(bytes);
}

pub(super) fn read_bytes<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (bytes, rest) = postcard::take_from_bytes(input).map_err(damaged)?;
    *input = rest;
    Ok(bytes)
}

impl<T: Value> Value for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }
}

impl<T: Value> Value for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        (0..usize::read(input)?).map(|_| T::read(input)).collect()
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        Ok((A::read(input)?, B::read(input)?))
    }
}

impl Value for [MaterialId; 2] {
    fn write(&self, out: &mut Vec<u8>) {
        (self[0], self[1]).write(out);
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        <(MaterialId, MaterialId)>::read(input).map(Self::from)
    }
}

impl<const N: usize> Value for [BallId; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|ball| ball.write(out));
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        let mut balls = [BallId(0); N];
        for ball in &mut balls {
            *ball = Value::read(input)?;
        }
        Ok(balls)
    }
}

/// Whether it is an obstacle, and its id.
impl Value for Collider {
    fn write(&self, out: &mut Vec<u8>) {
        match *self {
            Self::Ball(ball) => (false, ball.0).write(out),
            Self::Obstacle(obstacle) => (true, obstacle.0).write(out),
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        let (is_obstacle, id) = Value::read(input)?;
        Ok(if is_obstacle { Self::Obstacle(ObstacleId(id)) } else { Self::Ball(BallId(id)) })
    }
}

impl Value for ClumpShape<AnyDim> {
    fn write(&self, out: &mut Vec<u8>) {
        self.balls().to_vec().write(out);
    }

    fn read(input: &mut &[u8]) -> Result<Self> {
        Self::new(&Vec::read(input)?).map_err(damaged)
    }
}

/// Fields in turn, with no tags: for the types to which the public API lets no field be added.
macro_rules! fixed {
    ($($type:ty { $($field:tt),+ })+) => {$(
        impl Value for $type {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)+
            }

            fn read(input: &mut &[u8]) -> Result<Self> {
                Ok(Self { $($field: Value::read(input)?),+ })
            }
        }
    )+};
}
fixed! {
    BallId { 0 }
    BodyId { 0 }
    MaterialId { 0 }
    ObstacleId { 0 }
    Groups { member_of, collides_with }
    Muscle { amplitude, frequency, phase }
    Shake<AnyDim> { amplitude, frequency }
    Cell { balls, rest_volume }
    Bounds { min, max }
}

/// A variant's number, and then its fields in turn.
macro_rules! choice {
    ($type:ty, $what:literal, $($number:literal => $variant:ident $({ $($field:ident),+ })?,)+) => {
        impl Value for $type {
            fn write(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $({ $($field),+ })? => {
                        u32::write(&$number, out);
                        $($($field.write(out);)+)?
                    })+
                    _ => unreachable!(concat!("every ", $what, " of the engine has a number")),
                }
            }

            fn read(input: &mut &[u8]) -> Result<Self> {
                match u32::read(input)? {
                    $($number => Ok(Self::$variant $({ $($field: Value::read(input)?),+ })?),)+
                    _ => Err(too_new(concat!("a ", $what))),
                }
            }
        }
    };
}
choice! { Method, "method", 0 => Robust, 1 => Textbook, }
choice! { Law, "spring law", 0 => Hooke, 1 => Quadratic, }
choice! { BodyKind, "kind of body", 0 => Rope, 1 => Cloth, 2 => Jelly, 3 => Balloon, 4 => Clump, }
choice! {
    Shape<AnyDim>, "shape",
    0 => Container { min, max },
    1 => Bowl { center, radius },
    2 => Plane { point, normal },
    3 => Segment { from, to, radius },
    4 => Polyline { points, radius },
    5 => Polygon { points },
    6 => Block { min, max },
    7 => Peg { center, radius },
    8 => Mesh { vertices, triangles },
}

/// The name that scene files use. An unknown one gives the default, as it does not touch the physics.
macro_rules! named {
    ($($type:ty),+) => {$(
        impl Value for $type {
            fn write(&self, out: &mut Vec<u8>) {
                write_bytes(self.name().as_bytes(), out);
            }

            fn read(input: &mut &[u8]) -> Result<Self> {
                Ok(String::read(input)?.parse().unwrap_or_default())
            }
        }
    )+};
}
named!(ColorBy, Theme);
