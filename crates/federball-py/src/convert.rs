//! Arrays and dictionaries, to and from the engine's values.

use federball::{AnyWorld, Collider};
use numpy::ndarray::{Array2, ArrayView2};
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat};

pub type Vector = [f32; 3];
pub type Object<'py> = Bound<'py, PyAny>;
pub type Dict<'py> = Bound<'py, PyDict>;

/// `dict!(py, key: value, ...)`, in a function that returns a result.
macro_rules! dict {
    ($py:expr $(, $key:ident: $value:expr)* $(,)?) => {{
        let dict = pyo3::types::PyDict::new($py);
        $(pyo3::types::PyDictMethods::set_item(&dict, stringify!($key), $value)?;)*
        dict
    }};
}
pub(crate) use dict;

/// The value of a key, if it is there.
pub fn given<'py, T: FromPyObjectOwned<'py>>(columns: &Dict<'py>, key: &str) -> PyResult<Option<T>> {
    columns.get_item(key)?.map(|value| value.extract().map_err(Into::into)).transpose()
}

/// A row of one number is a spin in 2D, and a row of two is a vector in 2D.
pub fn vector_in(rows: ArrayView2<'_, f32>, row: usize) -> Vector {
    match rows.ncols() {
        1 => [0.0, 0.0, rows[[row, 0]]],
        2 => [rows[[row, 0]], rows[[row, 1]], 0.0],
        _ => [0, 1, 2].map(|axis| rows[[row, axis]]),
    }
}

pub fn column<'py, T: Element>(py: Python<'py>, values: impl IntoIterator<Item = T>) -> Object<'py> {
    PyArray1::from_iter(py, values).into_any()
}

/// The first `width` entries of each row.
pub fn table<'py, T: Element + Copy, const N: usize>(py: Python<'py>, rows: &[[T; N]], width: usize) -> Object<'py> {
    Array2::from_shape_fn((rows.len(), width), |(row, entry)| rows[row][entry]).into_pyarray(py).into_any()
}

/// The float that prints as `number` does: 0.3 rather than 0.30000001192092896. It rounds back to the same `f32`.
pub fn plain(number: f32) -> f64 {
    number.to_string().parse().ok().filter(|&short| short as f32 == number).unwrap_or(number.into())
}

/// The ids of a ball and of an obstacle, one of which is there.
pub fn either(collider: Collider) -> [Option<u32>; 2] {
    match collider {
        Collider::Ball(ball) => [Some(ball.0), None],
        Collider::Obstacle(obstacle) => [None, Some(obstacle.0)],
    }
}

pub fn id_or_none(id: Option<u32>) -> i64 {
    id.map_or(-1, i64::from)
}

/// Hands out vectors and spins with as many entries as a world's dimensions call for.
#[derive(Clone, Copy)]
pub struct Space<'py> {
    pub py: Python<'py>,
    dimensions: usize,
}

impl<'py> Space<'py> {
    pub fn of(py: Python<'py>, world: &AnyWorld) -> Self {
        Self { py, dimensions: world.dimensions() }
    }

    pub fn spin(self, spin: Vector) -> Object<'py> {
        if self.dimensions == 2 { PyFloat::new(self.py, plain(spin[2])).into_any() } else { self.vector(spin) }
    }

    pub fn vector(self, vector: Vector) -> Object<'py> {
        column(self.py, vector.into_iter().take(self.dimensions))
    }

    pub fn vectors(self, vectors: &[Vector]) -> Object<'py> {
        table(self.py, vectors, self.dimensions)
    }

    pub fn spins(self, spins: &[Vector]) -> Object<'py> {
        if self.dimensions == 2 { column(self.py, spins.iter().map(|spin| spin[2])) } else { self.vectors(spins) }
    }
}
