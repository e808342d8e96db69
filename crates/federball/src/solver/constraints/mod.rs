//! What acts on bodies besides gravity and contacts: springs, the volumes and bends of soft bodies, hinges, grabs, the air and applied forces.
//!
//! A kind of constraint has those of [`Constraints`]' methods that it needs, by the same names.

mod air;
mod bends;
mod couples;
mod fluids;
mod grab;
mod hinges;
mod kinds;
mod patches;
mod springs;
mod tethers;
mod volumes;

pub(super) use air::AirPressure;
pub(super) use couples::Couples;
pub(super) use fluids::Fluids;
pub(crate) use grab::GrabSpring;
pub(super) use hinges::Hinges;
pub(super) use kinds::{Constraints, attract};
pub use springs::SpringPart;
pub(super) use springs::Truss;
pub(crate) use springs::ringing_limit;
pub(super) use tethers::Tethers;
