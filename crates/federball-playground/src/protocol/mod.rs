//! What the interface and the simulation say to each other. They share no state, so that the simulation can run on a
//! thread or in a web worker, where no scene can freeze the window.

mod handover;
mod knobs;
mod opening;
mod report;
mod request;

pub use handover::*;
pub use knobs::*;
pub use opening::*;
pub use report::*;
pub use request::*;
