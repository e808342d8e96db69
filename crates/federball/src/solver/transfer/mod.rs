//! Moves what a solver remembers to and from snapshots and other back ends.

#[allow(missing_docs)]
pub(crate) mod handover;
#[cfg(feature = "snapshots")]
pub(super) mod snapshot;
