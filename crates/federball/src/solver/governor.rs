//! Threads that wait for a busy core make a step far slower than one thread would. So both ways are timed now and then,
//! and the faster is kept. Results are the same either way.

/// Steps between trials of the other way, at first and at most.
const SOONEST: u32 = 4;
const LATEST_ALONE: u32 = 128;
const LATEST_TOGETHER: u32 = 1024;
/// One thread must take less than this share of the time, since steps differ by themselves.
const CLEARLY: f32 = 0.8;

#[derive(Clone, Copy, Default)]
pub(super) struct Governor {
    is_alone: bool,
    /// The last cost of a substep in the way that is kept, smoothed, and in the other.
    kept: f32,
    other: f32,
    interval: u32,
    since_trial: u32,
}

impl Governor {
    fn is_trial(&self) -> bool {
        let has_slowed =
            !self.is_alone && self.since_trial >= SOONEST && self.other > 0.0 && self.kept > 2.0 * self.other;
        has_slowed || self.since_trial >= self.interval.max(SOONEST)
    }

    pub fn wants_threads(&self) -> bool {
        self.is_alone == self.is_trial()
    }

    /// Notes the seconds that a substep took in the way that [`wants_threads`](Self::wants_threads) chose.
    pub fn note(&mut self, cost: f32) {
        if !self.is_trial() {
            self.kept = if self.since_trial == 0 { cost } else { 0.7 * self.kept + 0.3 * cost };
            self.since_trial += 1;
            return;
        }
        let (alone, together) = if self.is_alone { (self.kept, cost) } else { (cost, self.kept) };
        let is_alone = alone < CLEARLY * together;
        let latest = if is_alone { LATEST_ALONE } else { LATEST_TOGETHER };
        let interval = if is_alone == self.is_alone { 4 * self.interval.max(SOONEST) } else { SOONEST };
        let (kept, other) = if is_alone { (alone, together) } else { (together, alone) };
        *self = Self { is_alone, kept, other, interval: interval.min(latest), since_trial: 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::Governor;

    /// The mean cost of 1,000 steps that cost 1 alone.
    fn mean_cost(governor: &mut Governor, together: f32) -> f32 {
        let step = |_| {
            let cost = if governor.wants_threads() { together } else { 1.0 };
            governor.note(cost);
            cost
        };
        (0..1000).map(step).sum::<f32>() / 1000.0
    }

    #[test]
    fn it_follows_the_faster_way_as_cores_come_and_go() {
        let mut governor = Governor::default();
        assert!(mean_cost(&mut governor, 0.5) < 0.51);
        assert!(mean_cost(&mut governor, 10.0) < 1.2);
        assert!(mean_cost(&mut governor, 0.5) < 0.6);
    }
}
