//! Lasting contacts. Impulses are per reduced mass, so they are speeds, and `h` is the substep.
//!
//! The normal points from the first party to the second. Spin is given as rim speed, `ω·r`.

use crate::math::lanes::Row;
use crate::math::{Real, Spin, Vector};

/// How contacts give way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Softness {
    /// The square of `ω·h`.
    stiffness: f32,
    /// The shares of the overlap that a substep pushes out, and of the impulse that it lets go.
    push_out: f32,
    give: f32,
    /// The share of its smoothed force that a contact carries without giving way: without friction, and with enough to
    /// calm a pile.
    preload: [f32; 2],
}

impl Softness {
    /// Needs a third fewer substeps than [`CALM`](Self::CALM).
    const FIRM: Self = Self::spring(1.25, 20.0, [0.3, 0.86]);
    const CALM: Self = Self::spring(1.0, 50.0, [0.5, 0.8]);

    /// Beyond `ω·h = 1` very slow vibrations grow: a heavy ball on a light one bobs for ever, and so can a pile that is
    /// both deep and wide, or one of rough balls between slick walls, which nothing rubs against.
    pub fn suiting(balls: usize, mass_ratio: f32, has_slick_walls: bool) -> Self {
        if balls > 12_000 || mass_ratio > 40.0 || has_slick_walls { Self::CALM } else { Self::FIRM }
    }

    const fn spring(frequency: f32, damping_ratio: f32, preload: [f32; 2]) -> Self {
        let sum = 2.0 * damping_ratio + frequency;
        Self {
            stiffness: frequency * frequency,
            push_out: frequency / sum,
            give: 1.0 / (1.0 + frequency * sum),
            preload,
        }
    }

    pub fn parts(&self) -> [f32; 5] {
        [self.stiffness, self.push_out, self.give, self.preload[0], self.preload[1]]
    }

    #[inline(always)]
    fn preload_share<T: Real>(&self, friction: T) -> T {
        friction.at_most(friction.constant(0.3)) * ((self.preload[1] - self.preload[0]) / 0.3) + self.preload[0]
    }
}

impl Default for Softness {
    fn default() -> Self {
        Self::CALM
    }
}

/// The rate at which the smoothed force follows the force, per second.
const SMOOTHING: f32 = 3.0;
/// Substeps for which a pair that has carried force stays a contact, and cannot have an impact.
pub(crate) const COOLING: f32 = 4.0;
/// An overlap, over the sum of the radii, that makes a pair a contact.
const SLOP: f32 = 0.005;
/// A gap, over the sum of the radii, that counts as touching.
pub(crate) const TOUCHING: f32 = 1e-4;
/// Radii a second at which balls that were born overlapping ease apart.
const EASING: f32 = 2.0;
/// The square of the sine of a steep wall's slope: about 72°.
const STEEP: f32 = 0.9;

/// What a ball or an obstacle brings to a contact.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surface<T> {
    /// Negative for the balls of soft bodies, which never bounce.
    pub restitution: T,
    pub friction: T,
    pub rolling_friction: T,
}

impl<T: Real> Surface<T> {
    #[inline(always)]
    pub fn from_row([restitution, friction, rolling_friction, _]: [T; 4]) -> Self {
        Self { restitution, friction, rolling_friction }
    }

    /// The larger restitution and rolling friction, and the geometric mean of the frictions.
    #[inline(always)]
    pub fn mixed(self, other: Self) -> Self {
        let bounces = !self.restitution.at_most(other.restitution).negative();
        Self {
            restitution: self.restitution.at_least(other.restitution).only(bounces),
            friction: (self.friction * other.friction).root(),
            rolling_friction: self.rolling_friction.at_least(other.rolling_friction),
        }
    }
}

/// The slowest approach that is an impact: `max(√(0.02·g·r), 2·g·h)`, fading to zero as the restitution nears 1. With
/// no restitution, only what would pass through within a substep is one.
#[inline(always)]
pub(crate) fn impact_threshold<T: Real>(restitution: T, radius: T, reach: T, gravity: f32, h: f32) -> T {
    let fading = ((-restitution + 1.0) * 10.0).at_most(radius.constant(1.0));
    T::select(restitution.positive(), quiet_speed(radius, gravity, h) * fading, reach * (0.5 / h))
}

/// An approach that is no more than settling.
#[inline(always)]
pub(crate) fn quiet_speed<T: Real>(radius: T, gravity: f32, h: f32) -> T {
    (radius * (0.02 * gravity)).root().at_least(radius.constant(2.0 * gravity * h))
}

/// A contact at one instant.
#[derive(Clone, Copy)]
pub(crate) struct Meeting<T, const D: usize> {
    pub normal: Vector<T, D>,
    /// Negative if they overlap.
    pub gap: T,
    /// The distance of the centres at which they touch.
    pub reach: T,
    /// Of the second party relative to the first, with the contact's last impulse already applied.
    pub velocity: Vector<T, D>,
    /// Its part along the normal.
    pub parting: T,
}

/// What a contact applied in the last substep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hold<T, V> {
    /// On the second party, friction included.
    pub impulse: V,
    /// The normal crossed with the impulse.
    pub twist: V,
    /// The impulse's part along the normal.
    pub pressing: T,
    pub cooling: T,
}

pub(crate) type HoldOf<T, const D: usize> = Hold<T, Vector<T, D>>;

impl<T: Real, const D: usize> Meeting<T, D> {
    /// Whether they will touch within the next substep.
    #[inline(always)]
    pub fn is_closing(&self, h: f32) -> T::Mask {
        (self.gap + self.parting * h).below(self.reach * TOUCHING)
    }

    /// Returns the new cooling, and whether the meeting is left to the impacts.
    #[inline(always)]
    pub fn classify(&self, last: &HoldOf<T, D>, threshold: T) -> (T, T::Mask) {
        let is_pressed = last.pressing.positive() | self.gap.below(self.reach * -SLOP);
        let cooling =
            T::select(is_pressed, self.gap.constant(COOLING), (last.cooling + -1.0).at_least(self.gap.zero()));
        let grazes = !threshold.positive() & (self.reach * (-2.0 * TOUCHING)).below(self.gap);
        (cooling, !cooling.positive() & (self.parting.below(-threshold) | grazes))
    }

    /// The normal impulse. Across a gap it only keeps the gap from closing too far; in overlap it is an implicit step
    /// of the damped spring, whose give applies to the impulse beyond `preload`.
    #[inline(always)]
    pub fn press(&self, last: &HoldOf<T, D>, preload: T, softness: Softness, h: f32) -> T {
        let (applied, closing) = (last.impulse.dot(self.normal), self.gap * (1.0 / h));
        let soft =
            (self.parting + closing * softness.push_out) * (1.0 - softness.give) + (applied - preload) * softness.give;
        (applied - T::select(self.gap.positive(), self.parting + closing, soft)).at_least(applied.zero())
    }

    /// Adds Coulomb friction: the impulse that stops the slip, but at most `friction · pressing`. `rims` is the sum of
    /// both spins, and `grip` the mass that slipping moves over the reduced mass.
    #[inline(always)]
    pub fn rub(
        &self,
        last: &HoldOf<T, D>,
        pressing: T,
        cooling: T,
        rims: Spin<T, D>,
        grip: T,
        friction: T,
    ) -> HoldOf<T, D> {
        let rims = if D == 2 { rims } else { rims.across(self.normal) };
        let twist =
            (self.normal.cross(last.impulse - self.velocity * grip) + rims * grip).limited_spin(friction * pressing);
        Hold { impulse: self.normal * pressing + twist.turning(self.normal), twist, pressing, cooling }
    }
}

/// Takes from a steep wall's friction the part that holds a ball down. `down` is a unit vector.
///
/// A bed swells by a hair as its contacts firm up, which real grains do not. Walls that resisted this would press it
/// ever harder, until the floor of a silo carried many times its weight.
#[inline(always)]
pub(crate) fn let_rise<const D: usize>(
    hold: HoldOf<f32, D>,
    normal: Vector<f32, D>,
    down: Vector<f32, D>,
) -> HoldOf<f32, D> {
    let along = down.across(normal);
    let (steepness, holding) = (along.length_squared(), -hold.impulse.dot(along));
    if steepness < STEEP || holding <= 0.0 {
        return hold;
    }
    let impulse = hold.impulse + along * (holding / steepness);
    Hold { impulse, twist: normal.cross(impulse), ..hold }
}

/// Rolling friction: the angular impulse that stops `rolling`, but at most `limit`.
#[inline(always)]
pub(crate) fn resist_rolling<T: Real, const D: usize>(
    last: Spin<T, D>,
    rolling: Spin<T, D>,
    give: T,
    limit: T,
) -> Spin<T, D> {
    (last - rolling * (limit.constant(1.0) / give).only(give.positive())).limited_spin(limit)
}

/// What a contact carries over from step to step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct History<T> {
    /// Its force, smoothed once and twice.
    pub load: [T; 2],
    /// Overlap that it was born with, and does not push against yet.
    pub forgiven: T,
}

impl<T: Real> History<T> {
    /// After a step of `seconds` that ended with `force` and `gap`. `radius` is the smaller one.
    #[inline(always)]
    pub fn advanced(self, force: T, gap: T, radius: T, seconds: f32) -> Self {
        let once = smoothed(self.load[0], force, seconds);
        let forgiven = (self.forgiven - radius * (EASING * seconds)).at_most(self.forgiven - gap).at_least(gap.zero());
        Self { load: [once, smoothed(self.load[1], once, seconds)], forgiven }
    }

    /// The impulse that it carries without giving way.
    #[inline(always)]
    pub fn preload(&self, friction: T, softness: Softness, h: f32) -> T {
        softness.preload_share(friction) * self.load[1] * h
    }

    /// `overlap / h²` at rest, over the smaller radius: what the number of substeps must make up for.
    #[inline(always)]
    pub fn sag(&self, friction: T, radius: T, softness: Softness) -> T {
        (-softness.preload_share(friction) + 1.0) * self.load[0] / (radius * softness.stiffness)
    }
}

/// Follows `value`. What has decayed to nothing becomes zero, since subnormal numbers are slow.
#[inline(always)]
pub(crate) fn smoothed<T: Real>(smooth: T, value: T, seconds: f32) -> T {
    let blend = SMOOTHING * seconds / (1.0 + SMOOTHING * seconds);
    let smooth = smooth + (value - smooth) * blend;
    smooth.only(smooth.constant(1e-18).below(smooth))
}

/// All that a contact must keep while the lists of contacts are made anew.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kept<T, V> {
    pub hold: Hold<T, V>,
    pub history: History<T>,
    /// The angular impulse of rolling friction, per reduced mass and reduced radius.
    pub roll: V,
}

pub(crate) type KeptOf<T, const D: usize> = Kept<T, Vector<T, D>>;
pub(crate) type KeptRows = [Row; 4];

impl<T: Real, const D: usize> KeptOf<T, D> {
    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; 4] {
        let (hold, History { load, forgiven }) = (self.hold, self.history);
        let zero = forgiven.zero();
        [
            hold.impulse.to_row(hold.pressing),
            [load[0], load[1], forgiven, hold.cooling],
            hold.twist.to_row(zero),
            self.roll.to_row(zero),
        ]
    }

    #[inline(always)]
    pub fn from_rows([impulse, [once, twice, forgiven, cooling], twist, roll]: [[T; 4]; 4]) -> Self {
        let hold =
            Hold { impulse: Vector::from_row(impulse), twist: Vector::from_row(twist), pressing: impulse[3], cooling };
        Self { hold, history: History { load: [once, twice], forgiven }, roll: Vector::from_row(roll) }
    }

    /// For a substep or a reduced mass that is different by a factor.
    #[inline(always)]
    pub fn scale(&mut self, factor: T) {
        (self.hold.impulse, self.hold.twist) = (self.hold.impulse * factor, self.hold.twist * factor);
        (self.hold.pressing, self.roll) = (self.hold.pressing * factor, self.roll * factor);
    }

    /// Takes over all that another contact of the same ball carries.
    pub fn absorb(&mut self, other: Self) {
        let (hold, history) = (&mut self.hold, &mut self.history);
        (hold.impulse, hold.twist) = (hold.impulse + other.hold.impulse, hold.twist + other.hold.twist);
        (hold.pressing, self.roll) = (hold.pressing + other.hold.pressing, self.roll + other.roll);
        history.load = [0, 1].map(|pass| history.load[pass] + other.history.load[pass]);
        history.forgiven = history.forgiven.at_least(other.history.forgiven);
    }

    /// Whether it differs from a new contact.
    #[inline(always)]
    pub fn matters(&self) -> T::Mask {
        (self.hold.pressing + self.hold.cooling + self.history.load[0] + self.history.load[1] + self.history.forgiven)
            .positive()
    }
}
