//! The compiled core of the Python package. `python/federball` checks shapes and gives it its public face, and
//! `_core.pyi` there lists what is here.

#![allow(unexpected_cfgs, reason = "`#[pymethods]` expands to a test for a system that this compiler does not know")]

mod balls;
mod continuum;
mod convert;
mod definitions;
mod error;
mod export;
mod forks;
mod keys;
mod queries;
mod readings;
mod springs;
mod things;
mod world;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::export::Export;
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        crate::forks::register(module.py())
    }

    #[pyo3::pyfunction]
    fn scenes() -> Vec<(&'static str, &'static str)> {
        federball_io::built_in_scenes().iter().map(|scene| (scene.name, scene.text)).collect()
    }
}
