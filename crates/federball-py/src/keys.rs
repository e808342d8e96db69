//! Dictionaries to and from the grammar's trees, so that Python and scene files share their keys, checks and messages.

use federball_io::Scene;
use federball_io::tree::{self, Table, Value};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyRange, PyString, PyTuple};

use crate::convert::{Dict, Object, column, plain};
use crate::error::{Raised, Result};

/// The keys of a whole scene. `None` leaves a key out, and `from_` is `from`.
pub type Keys<'py> = Bound<'py, PyMapping>;

pub fn to_tree(scene: &Keys<'_>) -> Result<Table> {
    table("", scene, 0)
}

/// Builds a scene, which reads no file.
pub fn to_scene(scene: &Keys<'_>) -> Result<Scene> {
    Ok(tree::scene(&to_tree(scene)?)?)
}

fn table(name: &str, mapping: &Bound<'_, PyMapping>, depth: usize) -> Result<Table> {
    let mut table = Table::default();
    for pair in mapping.items()? {
        let (key, item): (Object<'_>, Object<'_>) = pair.extract()?;
        let key = key.str()?.to_cow()?.into_owned();
        // The names of materials are the caller's own.
        let key = if key == "from_" && name != "materials" { "from".into() } else { key };
        if !item.is_none() {
            let item = value(&key, &item, depth + 1)?;
            table = table.with(key, item);
        }
    }
    Ok(table)
}

fn value(key: &str, object: &Object<'_>, depth: usize) -> Result<Value> {
    if depth > tree::DEEPEST {
        return Err(Raised::input(format!("`{key}` is nested too deeply")));
    }
    Ok(if object.is_instance_of::<PyBool>() {
        Value::Flag(object.extract()?)
    } else if object.is_instance_of::<PyInt>() {
        // One that is too large even for a float is refused as infinite.
        object.extract().map_or_else(|_| Value::Double(object.extract().unwrap_or(f64::INFINITY)), Value::Whole)
    } else if object.is_instance_of::<PyFloat>() {
        Value::Double(object.extract()?)
    } else if object.is_instance_of::<PyString>() {
        Value::Text(object.extract()?)
    } else if object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PyRange>()
    {
        let items = object.try_iter()?.map(|item| value(key, &item?, depth + 1));
        Value::list(items.collect::<Result<Vec<_>>>()?)
    } else if let Ok(mapping) = object.cast::<PyMapping>() {
        Value::Table(table(key, mapping, depth)?)
    } else if let Some(built_in) = as_built_in(object)? {
        value(key, &built_in, depth + 1)?
    } else {
        return Err(Raised::input(format!("`{key}` cannot be of type {}", object.get_type().name()?)));
    })
}

/// A path as a string, and whatever NumPy takes as an array or a number as lists and numbers.
fn as_built_in<'py>(object: &Object<'py>) -> PyResult<Option<Object<'py>>> {
    let py = object.py();
    if object.hasattr("__fspath__")? {
        return py.import("os")?.call_method1("fsdecode", (object,)).map(Some);
    } else if !object.hasattr("__array__")? {
        return Ok(None);
    }
    let mut array = py.import("numpy")?.call_method1("asarray", (object,))?;
    match array.getattr("dtype")?.getattr("kind")?.extract()? {
        'O' => return Ok(None),
        // Extended precision would stay a NumPy number.
        'f' => array = array.call_method1("astype", ("float64",))?,
        _ => {}
    }
    array.call_method0("tolist").map(Some)
}

/// A key that is left out is `None`, and vectors are arrays.
pub fn from_tree<'py>(py: Python<'py>, table: &Table) -> PyResult<Dict<'py>> {
    let keys = PyDict::new(py);
    for (key, value) in table.iter() {
        keys.set_item(if key == "from" { "from_" } else { key }, object(py, value)?)?;
    }
    Ok(keys)
}

fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Object<'py>> {
    match value {
        Value::Absent | Value::Date => Ok(py.None().into_bound(py)),
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Whole(whole) => whole.into_bound_py_any(py),
        Value::Single(real) => plain(*real).into_bound_py_any(py),
        Value::Double(real) => real.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(_) => {
            value.items().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Array(_) => Ok(array(py, value)),
        Value::Table(table) => Ok(from_tree(py, table)?.into_any()),
    }
}

/// A vector, or rows of points or of indices.
fn array<'py>(py: Python<'py>, value: &Value) -> Object<'py> {
    let real = |value: &Value| if let Value::Single(real) = *value { Some(real) } else { None };
    let index = |value: &Value| if let Value::Whole(whole) = *value { Some(whole as u32) } else { None };
    match value.items().flat_map(Value::items).next() {
        None => column(py, value.items().filter_map(real)),
        Some(Value::Whole(_)) => rows(py, value, index),
        Some(_) => rows(py, value, real),
    }
}

fn rows<'py, T: Element>(py: Python<'py>, value: &Value, entry: impl Fn(&Value) -> Option<T>) -> Object<'py> {
    let entries = Vec::from_iter(value.items().flat_map(Value::items).filter_map(entry));
    let shape = (value.items().len(), entries.len() / value.items().len());
    Array2::from_shape_vec(shape, entries).expect("the rows of an array have one length").into_pyarray(py).into_any()
}
