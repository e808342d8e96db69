//! Rust's errors as the exceptions of `federball`.

use pyo3::exceptions::PyOSError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(federball, DivergedError);
import_exception!(federball, GpuError);
import_exception!(federball, InputError);
import_exception!(federball, UnknownIdError);

/// An exception that `?` can make from the errors of the other crates.
pub struct Raised(PyErr);

pub type Result<T = ()> = std::result::Result<T, Raised>;

impl Raised {
    pub fn input(message: impl ToString) -> Self {
        Self(InputError::new_err(message.to_string()))
    }

    /// Names the row of an array, where there are several.
    pub fn in_row(error: federball::Error, row: usize, rows: usize) -> Self {
        match error {
            federball::Error::Invalid { .. } if rows > 1 => Self::input(format!("row {row}: {error}")),
            _ => error.into(),
        }
    }
}

impl From<federball::Error> for Raised {
    fn from(error: federball::Error) -> Self {
        match error {
            federball::Error::UnknownId { .. } => Self(UnknownIdError::new_err(error.to_string())),
            federball::Error::Diverged { .. } => Self(DivergedError::new_err(error.to_string())),
            _ => Self::input(error),
        }
    }
}

impl From<federball_backend::Error> for Raised {
    fn from(error: federball_backend::Error) -> Self {
        use federball_backend::Error::{Device, Engine, NotBuilt, Unsupported};
        match error {
            Engine(cause) => cause.into(),
            Unsupported(_) => Self::input(error),
            NotBuilt | Device(_) => Self(GpuError::new_err(error.to_string())),
        }
    }
}

impl From<federball_io::Error> for Raised {
    fn from(error: federball_io::Error) -> Self {
        let message = error.to_string();
        if let Some(kind) = error.io_kind() {
            return Self(std::io::Error::new(kind, message).into());
        } else if !error.is_bad_input() {
            return Self(PyOSError::new_err(message));
        }
        let raised = InputError::new_err(message);
        let placed = Python::attach(|py| {
            raised.value(py).setattr("file", error.file())?;
            raised.value(py).setattr("line", error.line())
        });
        Self(placed.err().unwrap_or(raised))
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}
