use super::{check, setters};
use crate::{Result, limits};

/// How a world is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Resting piles, exact impacts, no tunnelling and stable springs.
    #[default]
    Robust,
    /// Explicit Euler steps and mirrored momenta, with all their flaws: for teaching and comparison.
    Textbook,
}

/// The solver's settings. The defaults need no tuning.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The method; robust by default.
    pub method: Method,
    /// The largest overlap at rest, as a fraction of the smaller radius; 0.02 by default.
    pub overlap: f32,
    /// A fixed number of substeps a step. By default the robust method chooses, and the textbook method takes one.
    pub substeps: Option<u32>,
    /// The cap on the chosen number of substeps; 2048 by default. Lower it to bound the time that a step can take.
    pub max_substeps: u32,
    /// Whether groups of resting balls sleep; on by default.
    pub sleep: bool,
    /// Whether each collision is listed in [`World::events`](crate::World::events); off by default, since a pile makes
    /// thousands a step. It does not change the motion.
    pub impact_events: bool,
    /// Whether the start and the end of each touch is listed there; off by default. Those of a sensor always are. It does
    /// not change the motion.
    pub touch_events: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let method = Method::Robust;
        Self {
            method,
            overlap: 0.02,
            substeps: None,
            max_substeps: 2048,
            sleep: true,
            impact_events: false,
            touch_events: false,
        }
    }
}

impl Settings {
    setters!(method: Method, overlap: f32, substeps?: u32, max_substeps: u32, sleep: bool, impact_events: bool);
    setters!(touch_events: bool);

    pub(crate) fn check(&self) -> Result<()> {
        let most = limits::SUBSTEPS as f32;
        check::between("overlap", self.overlap, 1e-5, 0.5)?;
        check::between("substeps", self.substeps.unwrap_or(1) as f32, 1.0, most)?;
        check::between("max_substeps", self.max_substeps as f32, 1.0, most)
    }
}
