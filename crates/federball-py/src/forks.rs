//! Makes a fork wait until no other thread is using a world. The child has none of those threads, so it would find
//! that world locked for ever, and in the middle of a step.
//!
//! Threads poll here and join no lock's queue, because the child could not get past a queue of missing threads either.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use pyo3::prelude::*;

use crate::convert::dict;

const POLL: Duration = Duration::from_millis(1);

/// Threads that are about to fork.
static FORKS: AtomicUsize = AtomicUsize::new(0);
/// The [`Permit`]s of all threads.
static PERMITS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// A finalizer may run, and use a world or fork, while its thread holds a permit.
    static OWN_PERMITS: Cell<usize> = const { Cell::new(0) };
}

/// Keeps other threads from forking. It is taken before a world's lock.
pub struct Permit(());

impl Permit {
    pub fn take(py: Python<'_>) -> Self {
        loop {
            PERMITS.fetch_add(1, SeqCst);
            if FORKS.load(SeqCst) == 0 || OWN_PERMITS.get() > 0 {
                OWN_PERMITS.set(OWN_PERMITS.get() + 1);
                return Self(());
            }
            PERMITS.fetch_sub(1, SeqCst);
            py.detach(|| std::thread::sleep(POLL));
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        OWN_PERMITS.set(OWN_PERMITS.get() - 1);
        PERMITS.fetch_sub(1, SeqCst);
    }
}

#[pyfunction]
fn before(py: Python<'_>) {
    FORKS.fetch_add(1, SeqCst);
    while PERMITS.load(SeqCst) > OWN_PERMITS.get() {
        py.detach(|| std::thread::sleep(POLL));
    }
}

#[pyfunction]
fn after_in_parent() {
    FORKS.fetch_sub(1, SeqCst);
}

#[pyfunction]
fn after_in_child() {
    FORKS.store(0, SeqCst);
    PERMITS.store(OWN_PERMITS.get(), SeqCst);
}

/// Has Python call the three above around each fork, on the systems that have one.
pub fn register(py: Python<'_>) -> PyResult<()> {
    let Some(register_at_fork) = py.import("os")?.getattr_opt("register_at_fork")? else { return Ok(()) };
    let hooks = dict!(py,
        before: wrap_pyfunction!(before, py)?,
        after_in_parent: wrap_pyfunction!(after_in_parent, py)?,
        after_in_child: wrap_pyfunction!(after_in_child, py)?,
    );
    register_at_fork.call((), Some(&hooks)).map(drop)
}
