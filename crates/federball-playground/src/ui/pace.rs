//! How well the screen and the simulation keep up.

use crate::protocol::Report;

#[derive(Default)]
pub struct Pace {
    pub frame_seconds: f32,
    /// Sums of simulated and of skipped time, in which the past fades.
    simulated: f32,
    skipped: f32,
}

impl Pace {
    pub fn record(&mut self, report: &Report) {
        let fade = (-(report.simulated + report.skipped)).exp();
        self.simulated = fade * self.simulated + report.simulated;
        self.skipped = fade * self.skipped + report.skipped;
    }

    /// The share of the speed asked for that is reached, where that is noticeably less than all.
    pub fn shortfall(&self) -> Option<f32> {
        let share = self.simulated / (self.simulated + self.skipped);
        (share < 0.8 && self.skipped > 0.2).then_some(share)
    }
}
