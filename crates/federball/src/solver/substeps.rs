//! Chooses the number of substeps. All rates here are substeps a second, so that the frame rate changes nothing.

use super::bodies::SolverBodies;
use super::broad_phase::BroadPhase;
use super::constraints::Constraints;
use super::contacts::Contacts;
use super::context::Scene;
use super::wedge::Wedge;
use crate::Settings;
use crate::math::Real;

const SLOWEST: f32 = 480.0;
/// Balls that bounce at least this well have their landings resolved as impacts.
const BOUNCY: f32 = 0.9;
/// The most that is spent on softening landings.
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
/// Radii a second that no ball exceeds in a world that is settling. What flows or is being poured is left alone.
const CALM: f32 = 10.0;
/// The share of the overlap target above which a calm world is still settling, and the most that this adds to its sag.
const UNSETTLED: f32 = 0.9;
const SETTLING_BOOST: f32 = 1.7;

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
pub(super) struct SubstepController {
    pub rate: f32,
    idle_seconds: f32,
    /// The last substep, or zero before the first.
    pub h: f32,
    /// The worst sag at the end of the last step.
    pub sag: f32,
    /// The deepest overlap then.
    pub overlap: f32,
    pub wedge: Wedge,
}

impl Need {
    pub fn of<const D: usize>(
        bodies: &SolverBodies<D>,
        broad_phase: &BroadPhase<D>,
        contacts: &Contacts<D>,
        constraints: &Constraints<D>,
        scene: &Scene,
        h: f32,
    ) -> Self {
        let mut speed_squared = 0.0f32;
        let mut smallest = f32::INFINITY;
        for body in bodies.indices().filter(|&body| broad_phase.has_neighbors[body]) {
            let (motion, radius) = (bodies.motion(body), bodies.radius(body));
            if bodies.surface(body).restitution < BOUNCY && !motion.activity.is_pinned() {
                speed_squared = speed_squared.at_least(motion.velocity.length_squared() / (radius * radius));
                smallest = smallest.at_most(radius);
            }
        }
        let moving = contacts.obstacles.contacts.iter().filter(|one| one.is_moving && one.surface.restitution < BOUNCY);
        let pushing =
            moving.map(|one| one.wall_velocity(bodies, scene, 0.0).dot(one.normal).abs() / bodies.radius(one.body));
        let springs = constraints.springs.demand(scene.model, h);
        Self {
            at_once: springs.at_once.max(constraints.volumes.rate.min(constraints.springs.ringing_limit())),
            in_time: springs.in_time,
            speed: pushing.fold(speed_squared.sqrt(), f32::max),
            own_sag: scene.model.gravity.length() / smallest,
        }
    }
}

fn most(settings: &Settings) -> u32 {
    settings.substeps.unwrap_or(settings.max_substeps)
}

/// Rounds up, but not for the sake of a rounding error.
fn count(rate: f32, seconds: f32) -> u32 {
    ((rate * seconds * 0.9999).ceil() as u32).max(1)
}

impl SubstepController {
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
        let settling = self.settling_boost(settings, need.speed);
        let for_contacts = for_sag(self.sag * settling.unwrap_or(1.0));
        let resists = settling.is_some() && for_contacts > self.rate * (1.0 + RISE_IF_WEDGED * seconds);

        self.follow(for_contacts.max(need.in_time).max(floor), (need.speed / STRIDE).min(LANDING), seconds);
        self.rate = self.rate.max(floor).min(most(settings) as f32 / seconds);
        let is_capped = count(for_sag(self.sag).max(need.in_time), seconds) > most(settings);
        self.wedge.watch(resists && !is_capped && settings.substeps.is_none(), self.rate, seconds);
        (settings.substeps.unwrap_or(count(self.rate, seconds).min(settings.max_substeps)), is_capped)
    }

    /// While forces still build up the preload lags behind them, and contacts overlap more than their sag says: by this
    /// factor, if the world is settling.
    fn settling_boost(&self, settings: &Settings, speed: f32) -> Option<f32> {
        (speed < CALM && self.overlap > UNSETTLED * settings.overlap)
            .then(|| (self.overlap / (AIM * settings.overlap)).min(SETTLING_BOOST))
    }

    /// Moves the rate towards what is needed for bearing loads and for landing.
    fn follow(&mut self, bearing: f32, landing: f32, seconds: f32) {
        let wanted = bearing.max(landing);
        self.idle_seconds = if wanted < SLACK * self.rate { self.idle_seconds + seconds } else { 0.0 };
        if self.rate == 0.0 {
            self.rate = wanted;
        } else if wanted > self.rate {
            let rise = if self.wedge.grip() > 0.0 { RISE } else { RISE_IF_WEDGED };
            self.rate = bearing
                .min(self.rate * (1.0 + rise * seconds))
                .max(landing.min(self.rate * (1.0 + RISE_TO_LAND * seconds)));
        } else if self.idle_seconds > PATIENCE {
            self.rate *= (1.0 - seconds * if self.rate > MODEST { FALL } else { FALL_IF_MODEST }).max(0.9);
        }
    }
}
