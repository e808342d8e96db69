//! Chooses the number of substeps. All rates here are substeps a second, so that the frame rate changes nothing.

use crate::Settings;

const SLOWEST: f32 = 480.0;
/// The most that is spent on letting springs ring, and on softening landings.
const RINGING: f32 = 3840.0;
const LANDING: f32 = 1920.0;
/// The share of the overlap target that the smoothed forces are allowed.
const AIM: f32 = 0.8;
/// Radii that a ball among others may move in a substep. A pile overlaps by about this much as it lands.
const STRIDE: f32 = 0.125;
/// How fast the rate rises and falls, per second. Quick changes of the contacts' stiffness pump energy into a pile.
const RISE: f32 = 6.0;
const RISE_TO_LAND: f32 = 30.0;
/// A wedge that stands even without friction would take ever more substeps, for nothing.
const RISE_IF_WEDGED: f32 = 0.05;
const FALL: f32 = 1.2;
/// Below a modest rate there is little to save, and softer contacts let the arches of a resting pile creep and collapse.
const MODEST: f32 = 900.0;
const FALL_IF_MODEST: f32 = 0.02;
/// It falls only once the need has been below this share of it for some seconds.
const SLACK: f32 = 0.85;
const PATIENCE: f32 = 0.6;
/// Seconds for which the overlap may resist the substeps before balls count as wedged, and then until the wedged ones
/// have lost their friction.
const WEDGED: f32 = 1.5;
const LOOSENING: f32 = 1.5;
/// The rate must also have risen by this factor in vain. A large pile always has some contact that is still firming up.
const FUTILE: f32 = 1.6;
/// Radii a second that no ball may exceed meanwhile: what flows or is being poured keeps all its friction.
const CALM: f32 = 10.0;

/// What the world asks of the coming step.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// For the stability of springs.
    pub at_once: f32,
    /// For the loads on rigid springs.
    pub in_time: f32,
    /// The most radii a second of a ball that may land.
    pub speed: f32,
    /// The smallest ball's own weight, as a [sag](crate::laws::contact::History::sag).
    pub own_sag: f32,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "snapshots", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pace {
    pub rate: f32,
    idle_seconds: f32,
    /// The last substep, or zero before the first.
    pub h: f32,
    /// The worst sag at the end of the last step.
    pub sag: f32,
    /// The deepest overlap then, and for how long it has been too deep although the substeps keep rising.
    pub overlap: f32,
    wedged_seconds: f32,
    /// The rate when that began.
    wedged_from: f32,
    /// The rate beyond which springs were made rigid.
    pub ringing_limit: f32,
}

fn most(settings: &Settings) -> u32 {
    settings.substeps.unwrap_or(settings.max_substeps)
}

/// Rounds up, but not for the sake of a rounding error.
fn count(rate: f32, seconds: f32) -> u32 {
    ((rate * seconds * 0.9999).ceil() as u32).max(1)
}

impl Pace {
    pub fn ringing_limit(settings: &Settings, seconds: f32) -> f32 {
        RINGING.min(most(settings) as f32 / seconds)
    }

    /// No substep of the coming step will be longer.
    pub fn longest_substep(&self, settings: &Settings, seconds: f32) -> f32 {
        seconds
            / settings.substeps.unwrap_or(count(SLOWEST.max(0.9 * self.rate), seconds).min(settings.max_substeps))
                as f32
    }

    /// The substeps for a step, and whether more were needed than the settings allow.
    pub fn choose(&mut self, settings: &Settings, seconds: f32, need: Need) -> (u32, bool) {
        let for_sag = |sag: f32| (sag / (AIM * settings.overlap)).sqrt();
        let floor = SLOWEST.max(need.at_once).max(for_sag(need.own_sag));
        // While forces still build up the preload lags behind them, and contacts overlap more than their sag says.
        let is_settling = need.speed < CALM && self.overlap > 0.9 * settings.overlap;
        let sag = self.sag * if is_settling { (self.overlap / (AIM * settings.overlap)).min(1.7) } else { 1.0 };
        let (bearing, landing) = (for_sag(sag).max(need.in_time).max(floor), (need.speed / STRIDE).min(LANDING));
        let wanted = bearing.max(landing);
        let is_need_growing = for_sag(sag) > self.rate * (1.0 + RISE_IF_WEDGED * seconds);
        self.idle_seconds = if wanted < SLACK * self.rate { self.idle_seconds + seconds } else { 0.0 };
        if self.rate == 0.0 {
            self.rate = wanted;
        } else if wanted > self.rate {
            let rise = if self.wedged_grip() > 0.0 { RISE } else { RISE_IF_WEDGED };
            self.rate = bearing
                .min(self.rate * (1.0 + rise * seconds))
                .max(landing.min(self.rate * (1.0 + RISE_TO_LAND * seconds)));
        } else if self.idle_seconds > PATIENCE {
            self.rate *= (1.0 - seconds * if self.rate > MODEST { FALL } else { FALL_IF_MODEST }).max(0.9);
        }
        self.rate = self.rate.max(floor).min(most(settings) as f32 / seconds);
        let substeps = settings.substeps.unwrap_or(count(self.rate, seconds).min(settings.max_substeps));
        let is_capped = count(for_sag(self.sag).max(need.in_time), seconds) > most(settings);
        let is_wedged = is_settling && is_need_growing;
        let change = if is_wedged && !is_capped && settings.substeps.is_none() { seconds } else { -seconds };
        if self.wedged_seconds == 0.0 {
            self.wedged_from = self.rate;
        }
        let longest = if self.rate > FUTILE * self.wedged_from { WEDGED + LOOSENING } else { WEDGED };
        self.wedged_seconds = (self.wedged_seconds + change).clamp(0.0, longest);
        (substeps, is_capped)
    }

    /// The share of their friction that wedged contacts keep.
    ///
    /// A landing can drive a row of balls between two walls, where friction holds it. Stiffer contacts then only press
    /// harder, so the overlap would stay, however many substeps were spent. With less friction the row buckles.
    pub fn wedged_grip(&self) -> f32 {
        (1.0 - (self.wedged_seconds - WEDGED) / LOOSENING).min(1.0)
    }
}
