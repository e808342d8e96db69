//! Keeps submissions short. A system that finds its screen's GPU busy for long ends the work, or resets the device.

use crate::tuning::{FIRST_SUBMISSION, SUBMISSION_SECONDS, SUBMISSION_SUBSTEPS};

/// How many substeps one submission may hold.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    /// Substeps times balls, as learnt from the last submissions.
    work: Option<f32>,
}

impl Allowance {
    pub fn substeps(self, balls: u32) -> u32 {
        let work = self.work.unwrap_or(FIRST_SUBMISSION);
        ((work / balls as f32) as u32).clamp(1, SUBMISSION_SUBSTEPS)
    }

    /// A short submission is mostly the round trip, so it can only raise the allowance.
    pub fn learn(&mut self, balls: u32, substeps: u32, seconds: f32) {
        let fitting = balls as f32 * substeps.max(1) as f32 * SUBMISSION_SECONDS / seconds.max(1e-4);
        let known = self.work.unwrap_or(FIRST_SUBMISSION);
        self.work = Some(if seconds > SUBMISSION_SECONDS { fitting } else { fitting.max(known) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submissions_settle_just_below_the_limit_on_slow_and_fast_devices() {
        const BALLS: u32 = 1_000_000;
        const ROUND_TRIP: f32 = 0.004;
        for seconds_a_substep in [0.0005, 0.004, 0.02] {
            let mut allowance = Allowance::default();
            let mut seconds = 0.0;
            for _ in 0..4 {
                let substeps = allowance.substeps(BALLS);
                seconds = ROUND_TRIP + substeps as f32 * seconds_a_substep;
                allowance.learn(BALLS, substeps, seconds);
            }
            assert!((0.5..=1.05).contains(&(seconds / SUBMISSION_SECONDS)), "{seconds} s at {seconds_a_substep}");
            let settled = allowance.substeps(BALLS);
            allowance.learn(BALLS, 0, ROUND_TRIP + seconds_a_substep);
            assert_eq!(allowance.substeps(BALLS), settled, "the short end of a step must not lower it");
        }
    }

    #[test]
    fn a_device_too_slow_for_one_substep_still_gets_one() {
        let mut allowance = Allowance::default();
        allowance.learn(10_000_000, 1, 3.0);
        assert_eq!(allowance.substeps(10_000_000), 1);
    }
}
