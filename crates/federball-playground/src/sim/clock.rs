//! Turns wall time into steps of a fixed length, so that the screen's refresh rate changes nothing.

/// The length of a step at full speed, in seconds. Slow motion shortens the steps and keeps their number.
pub const FRAME: f64 = 1.0 / 60.0;
/// Time that is owed beyond this is given up, or a heavy scene would rush once it became light.
const MAX_OWED: f64 = 0.25;

#[derive(Default)]
pub struct Clock {
    /// Wall time not yet simulated; it may be slightly negative.
    owed: f64,
}

impl Clock {
    /// The steps that are due after `seconds` more.
    pub fn steps_due(&mut self, seconds: f64) -> u32 {
        self.owed += seconds;
        // Keeping to the screen's beat while that is nearly right avoids a stutter of none and two steps.
        let beat = (seconds / FRAME).round();
        let steps = if (self.owed / FRAME - beat).abs() < 1.0 { beat } else { (self.owed / FRAME).round().max(0.0) };
        self.owed -= steps * FRAME;
        steps as u32
    }
}

/// The most steps worth taking for one picture.
pub const MAX_STEPS: u32 = (MAX_OWED / FRAME) as u32;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_take_600_steps_at_any_refresh_rate() {
        for rate in [24, 50, 59, 60, 75, 120, 144, 240] {
            let mut clock = Clock::default();
            let steps: u32 = (0..10 * rate).map(|_| clock.steps_due(1.0 / f64::from(rate))).sum();
            assert!(steps.abs_diff(600) <= 1, "{steps} steps at {rate} Hz");
        }
    }

    #[test]
    fn a_jittery_screen_of_60_hz_gets_one_step_a_frame() {
        let mut clock = Clock::default();
        for jitter in [0.3, 0.3, -0.4, 0.1, -0.3].repeat(50) {
            assert_eq!(clock.steps_due((1.0 + jitter) * FRAME), 1);
        }
    }
}
