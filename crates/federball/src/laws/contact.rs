//! Lasting contacts, by sequential impulses (Catto 2005, "Iterative Dynamics with Temporal Coherence").
//!
//! The normal `n` points from the first party to the second, and `h` is the substep. Impulses `λ` are per reduced mass,
//! so they are speeds. Spin is given as rim speed, `ω·r`.

use crate::Material;
use crate::math::lanes::Row;
use crate::math::{Real, Spin, Vector};
use crate::solver::tuning::*;

/// How contacts give way: the soft constraint of Catto (2011, "Soft Constraints: Reinventing the Spring").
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

/// Radii a second at which balls that were born overlapping ease apart.
const EASING: f32 = 2.0;
/// The square of the sine of a steep wall's slope: about 72°.
const STEEP: f32 = 0.9;

/// What a ball or an obstacle brings to a contact, or what two of them make together.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Surface<T> {
    pub restitution: T,
    pub friction: T,
    pub rolling_friction: T,
    /// The share of the other party's restitution that counts: 1, or 0 for a soft body, which bounces by its springs.
    pub bounce: T,
}

impl Surface<f32> {
    pub fn of(material: &Material) -> Self {
        let Material { restitution, friction, rolling_friction, .. } = *material;
        Self { restitution, friction, rolling_friction, bounce: 1.0 }
    }

    pub fn without_bounce(self) -> Self {
        Self { restitution: 0.0, bounce: 0.0, ..self }
    }
}

impl<T: Real> Surface<T> {
    #[inline(always)]
    pub fn from_row([restitution, friction, rolling_friction, bounce]: [T; 4]) -> Self {
        Self { restitution, friction, rolling_friction, bounce }
    }

    #[inline(always)]
    pub fn to_row(self) -> [T; 4] {
        [self.restitution, self.friction, self.rolling_friction, self.bounce]
    }

    /// The larger restitution and rolling friction, and the geometric mean of the frictions.
    #[inline(always)]
    pub fn mixed(self, other: Self) -> Self {
        let bounce = self.bounce * other.bounce;
        Self {
            restitution: self.restitution.at_least(other.restitution) * bounce,
            friction: (self.friction * other.friction).root(),
            rolling_friction: self.rolling_friction.at_least(other.rolling_friction),
            bounce,
        }
    }
}

/// The slowest approach that is an impact: the [`settling_speed`], fading to zero as the restitution nears 1. With no
/// restitution, only what would pass through within a substep is one.
#[inline(always)]
pub(crate) fn impact_threshold<T: Real>(restitution: T, radius: T, contact_distance: T, gravity: f32, h: f32) -> T {
    let fading = ((-restitution + 1.0) * (1.0 / ELASTIC_RANGE)).at_most(radius.constant(1.0));
    let tunneling = contact_distance * (TUNNELING_APPROACH / h);
    T::select(restitution.positive(), settling_speed(radius, gravity, h) * fading, tunneling)
}

/// An approach that is no more than settling: `max(√(2·g·height), 2·g·h)`.
#[inline(always)]
pub(crate) fn settling_speed<T: Real>(radius: T, gravity: f32, h: f32) -> T {
    (radius * (2.0 * SETTLING_HEIGHT * gravity)).root().at_least(radius.constant(2.0 * gravity * h))
}

/// A contact's geometry and motion at one instant.
#[derive(Clone, Copy)]
pub(crate) struct ContactPoint<T, const D: usize> {
    pub normal: Vector<T, D>,
    /// Negative if the parties overlap.
    pub separation: T,
    /// The distance of the centres at which they touch.
    pub contact_distance: T,
    /// Of the second party relative to the first, with the contact's last impulse already applied.
    pub velocity: Vector<T, D>,
    /// The rate at which the separation grows.
    pub normal_velocity: T,
}

/// What a contact applied in the last substep.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Impulses<T, V> {
    /// On the second party, friction included.
    pub linear: V,
    /// The normal crossed with that.
    pub angular: V,
    /// Its part along the normal.
    pub normal: T,
    /// Substeps for which the contact has no impacts.
    pub impact_cooldown: T,
}

pub(crate) type ContactImpulse<T, const D: usize> = Impulses<T, Vector<T, D>>;

impl<T: Real, const D: usize> ContactImpulse<T, D> {
    /// Whether the contact carries force.
    #[inline(always)]
    pub fn is_loaded(&self) -> T::Mask {
        self.normal.positive()
    }

    #[inline(always)]
    pub fn is_cooling(&self) -> T::Mask {
        self.impact_cooldown.positive()
    }

    #[inline(always)]
    pub fn select(mask: T::Mask, then: Self, otherwise: Self) -> Self {
        Self {
            linear: Vector::select(mask, then.linear, otherwise.linear),
            angular: Vector::select(mask, then.angular, otherwise.angular),
            normal: T::select(mask, then.normal, otherwise.normal),
            impact_cooldown: T::select(mask, then.impact_cooldown, otherwise.impact_cooldown),
        }
    }
}

/// What Coulomb friction acts on.
#[derive(Clone, Copy)]
pub(crate) struct Friction<T, const D: usize> {
    pub coefficient: T,
    /// The sum of both parties' rim speeds.
    pub rims: Spin<T, D>,
    /// The mass that slipping moves, over the reduced mass: `1/(1 + m·Σ r²/I)`.
    pub tangent_mass: T,
}

impl<T: Real, const D: usize> ContactPoint<T, D> {
    /// Whether the parties will touch within the next substep.
    #[inline(always)]
    pub fn will_touch(&self, h: f32) -> T::Mask {
        (self.separation + self.normal_velocity * h).below(self.contact_distance * TOUCHING)
    }

    /// Returns the new impact cooldown, and whether the contact is left to the impacts.
    #[inline(always)]
    pub fn classify(&self, last: &ContactImpulse<T, D>, threshold: T) -> (T, T::Mask) {
        let is_pressed = last.is_loaded() | self.separation.below(self.contact_distance * -PRESSED_OVERLAP);
        let counted_down = (last.impact_cooldown + -1.0).at_least(threshold.zero());
        let cooldown = T::select(is_pressed, threshold.constant(IMPACT_COOLDOWN), counted_down);
        let is_elastic = !threshold.positive() & (self.contact_distance * (-2.0 * TOUCHING)).below(self.separation);
        (cooldown, !cooldown.positive() & (self.normal_velocity.below(-threshold) | is_elastic))
    }

    /// The normal impulse. Across a gap the contact is speculative, `λ ← max(0, λ − vₙ − gap/h)`, and only keeps the gap
    /// from closing too far. In overlap it is an implicit step of a damped spring, which gives way beyond `preload`.
    #[inline(always)]
    pub fn solve_normal(&self, last: &ContactImpulse<T, D>, preload: T, softness: Softness, h: f32) -> T {
        let (applied, closing) = (last.linear.dot(self.normal), self.separation * (1.0 / h));
        let soft = (self.normal_velocity + closing * softness.push_out) * (1.0 - softness.give)
            + (applied - preload) * softness.give;
        (applied - T::select(self.separation.positive(), self.normal_velocity + closing, soft)).at_least(applied.zero())
    }

    /// The normal impulse that stops the parties dead at an overlap of `depth`.
    #[inline(always)]
    pub fn stopping_impulse(&self, last: &ContactImpulse<T, D>, depth: T, h: f32) -> T {
        let room = (self.separation + depth).at_least(depth.zero());
        last.linear.dot(self.normal) - self.normal_velocity - room / depth.constant(h)
    }

    /// Adds Coulomb friction to the impulse `normal`: `λₜ ← λₜ − mₜ·slip`, shortened to at most `μ·λₙ`.
    #[inline(always)]
    pub fn solve_friction(
        &self,
        last: &ContactImpulse<T, D>,
        normal: T,
        impact_cooldown: T,
        Friction { coefficient, rims, tangent_mass }: Friction<T, D>,
    ) -> ContactImpulse<T, D> {
        let rims = if D == 2 { rims } else { rims.across(self.normal) };
        let sticking = self.normal.cross(last.linear - self.velocity * tangent_mass) + rims * tangent_mass;
        let angular = sticking.limited_spin(coefficient * normal);
        Impulses { linear: self.normal * normal + angular.turning(self.normal), angular, normal, impact_cooldown }
    }
}

/// Takes from a steep wall's friction the part that holds a ball down. `down` is a unit vector.
///
/// A bed swells by a hair as its contacts firm up, which real grains do not. Walls that resisted this would press it
/// ever harder, until the floor of a silo carried many times its weight.
#[inline(always)]
pub(crate) fn let_rise<const D: usize>(
    impulse: ContactImpulse<f32, D>,
    normal: Vector<f32, D>,
    down: Vector<f32, D>,
) -> ContactImpulse<f32, D> {
    let along = down.across(normal);
    let (steepness, holding) = (along.length_squared(), -impulse.linear.dot(along));
    if steepness < STEEP || holding <= 0.0 {
        return impulse;
    }
    let linear = impulse.linear + along * (holding / steepness);
    Impulses { linear, angular: normal.cross(linear), ..impulse }
}

/// Rolling friction, as a constant torque (model A of Ai and others 2011): the angular impulse that stops `rolling`, but
/// at most `limit`. A unit of it changes `rolling` by `mobility`.
#[inline(always)]
pub(crate) fn solve_rolling<T: Real, const D: usize>(
    last: Spin<T, D>,
    rolling: Spin<T, D>,
    mobility: T,
    limit: T,
) -> Spin<T, D> {
    (last - rolling * (limit.constant(1.0) / mobility).only(mobility.positive())).limited_spin(limit)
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

/// Follows `value` by an implicit step of `ds/dt = rate·(value − s)`.
#[inline(always)]
pub(crate) fn smoothed<T: Real>(smooth: T, value: T, seconds: f32) -> T {
    let blend = LOAD_SMOOTHING * seconds / (1.0 + LOAD_SMOOTHING * seconds);
    let smooth = smooth + (value - smooth) * blend;
    smooth.only(smooth.constant(NEGLIGIBLE).below(smooth))
}

/// All that a contact must keep while the lists are rebuilt.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cached<T, V> {
    pub impulse: Impulses<T, V>,
    pub history: History<T>,
    /// The angular impulse of rolling friction, per reduced mass and reduced radius.
    pub rolling: V,
}

pub(crate) type CachedContact<T, const D: usize> = Cached<T, Vector<T, D>>;
pub(crate) type CachedRows = [Row; 4];

impl<T: Real, const D: usize> CachedContact<T, D> {
    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; 4] {
        let (impulse, History { load, forgiven }) = (self.impulse, self.history);
        let zero = forgiven.zero();
        [
            impulse.linear.to_row(impulse.normal),
            [load[0], load[1], forgiven, impulse.impact_cooldown],
            impulse.angular.to_row(zero),
            self.rolling.to_row(zero),
        ]
    }

    #[inline(always)]
    pub fn from_rows([linear, [once, twice, forgiven, impact_cooldown], angular, rolling]: [[T; 4]; 4]) -> Self {
        let impulse = Impulses {
            linear: Vector::from_row(linear),
            angular: Vector::from_row(angular),
            normal: linear[3],
            impact_cooldown,
        };
        Self { impulse, history: History { load: [once, twice], forgiven }, rolling: Vector::from_row(rolling) }
    }

    /// For a substep or a reduced mass that is different by a factor.
    #[inline(always)]
    pub fn scale(&mut self, factor: T) {
        self.impulse.linear = self.impulse.linear * factor;
        self.impulse.angular = self.impulse.angular * factor;
        self.impulse.normal = self.impulse.normal * factor;
        self.rolling = self.rolling * factor;
    }

    /// Takes over all that another contact of the same ball carries.
    pub fn absorb(&mut self, other: Self) {
        self.impulse.linear += other.impulse.linear;
        self.impulse.angular += other.impulse.angular;
        self.impulse.normal = self.impulse.normal + other.impulse.normal;
        self.rolling += other.rolling;
        self.history.load = [0, 1].map(|pass| self.history.load[pass] + other.history.load[pass]);
        self.history.forgiven = self.history.forgiven.at_least(other.history.forgiven);
    }

    /// Whether it differs from a new contact.
    #[inline(always)]
    pub fn matters(&self) -> T::Mask {
        let History { load, forgiven } = self.history;
        (self.impulse.normal + self.impulse.impact_cooldown + load[0] + load[1] + forgiven).positive()
    }
}
