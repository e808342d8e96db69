//! Frees balls that are wedged.
//!
//! A landing can drive a row of balls between two others that cannot move, where friction holds it. Stiffer contacts then
//! only press harder, so the overlap would stay, however many substeps were spent. With less friction the row buckles.

/// Seconds for which the overlap may resist the substeps before balls count as wedged, and then until the wedged ones
/// have lost their friction.
const WEDGED: f32 = 1.5;
const LOOSENING: f32 = 1.5;
/// The rate must also have risen by this factor in vain. A large pile always has some contact that is still firming up.
const FUTILE: f32 = 1.6;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Wedge {
    /// For how long the overlap has been too deep although the substeps keep rising, and their rate when that began.
    seconds: f32,
    first_rate: f32,
}

impl Wedge {
    /// Notes a step of `seconds` at `rate` substeps a second.
    pub fn watch(&mut self, resists: bool, rate: f32, seconds: f32) {
        if self.seconds == 0.0 {
            self.first_rate = rate;
        }
        let longest = if rate > FUTILE * self.first_rate { WEDGED + LOOSENING } else { WEDGED };
        self.seconds = (self.seconds + if resists { seconds } else { -seconds }).clamp(0.0, longest);
    }

    /// The share of their friction that wedged contacts keep.
    pub fn grip(&self) -> f32 {
        (1.0 - (self.seconds - WEDGED) / LOOSENING).min(1.0)
    }
}
