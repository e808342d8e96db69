//! Collisions during the coming substep, in the order of their times, as in event-driven molecular dynamics (Alder and
//! Wainwright 1959).

mod cluster;
mod queue;
mod rigid;
mod time_of_impact;

pub(super) use queue::Impacts;
