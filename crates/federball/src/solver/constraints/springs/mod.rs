//! Springs. Those that the substeps can follow ring freely and keep their energy. Stiffer ones are rigid, and form
//! trusses. Those that cannot are damped and no stiffer than a substep allows, and the substeps rise until that no longer shows.

#[allow(missing_docs)]
mod handover;
mod link;
mod list;
mod solve;
mod stabilization;
mod truss;

pub use handover::SpringPart;
pub(crate) use link::ringing_limit;
pub(super) use list::Springs;
pub(in crate::solver) use truss::Truss;
