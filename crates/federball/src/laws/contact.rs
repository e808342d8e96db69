//! Lasting contacts, by sequential impulses (Catto 2005, "Iterative Dynamics with Temporal Coherence").
//!
//! A contact acts on velocities alone. Overlap exerts no force, so a state of rest is one at any substep; it is removed
//! by [`relief`], which moves the parties and leaves their velocities.
//!
//! The normal `n` points from the first party to the second, and `h` is the substep. Impulses `λ` are per reduced mass,
//! so they are speeds. Spin is given as rim speed, `ω·r`.

use super::spring::swing;
use crate::Material;
use crate::math::lanes::Row;
use crate::math::{Real, Spin, Vector};
use crate::solver::tuning::*;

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
pub(crate) fn impact_threshold<T: Real>(restitution: T, radius: T, contact_distance: T, field: T, h: f32) -> T {
    let fading = ((-restitution + 1.0) * (1.0 / ELASTIC_RANGE)).at_most(radius.constant(1.0));
    let tunneling = contact_distance * (TUNNELING_APPROACH / h);
    T::select(restitution.positive(), settling_speed(radius, field, h) * fading, tunneling)
}

/// An approach that is no more than settling: `max(√(2·g·height), 2·g·h)`.
#[inline(always)]
pub(crate) fn settling_speed<T: Real>(radius: T, field: T, h: f32) -> T {
    (radius * field * (2.0 * SETTLING_HEIGHT)).root().at_least(field * (2.0 * h))
}

/// A contact's geometry and motion at one instant.
#[derive(Clone, Copy)]
pub(crate) struct ContactPoint<T, const D: usize> {
    pub normal: Vector<T, D>,
    /// Negative if the parties overlap.
    pub separation: T,
    /// The distance of the centres at which they touch.
    pub contact_distance: T,
    /// The smaller radius.
    pub radius: T,
    /// Of the second party relative to the first, with the contact's last impulse already applied.
    pub velocity: Vector<T, D>,
    /// The rate at which the separation grows.
    pub normal_velocity: T,
}

/// What a contact applied in the last substep.
#[derive(Clone, Copy)]
pub(crate) struct ContactImpulse<T: Real, const D: usize> {
    /// On the second party, friction included.
    pub linear: Vector<T, D>,
    /// The normal crossed with that.
    pub angular: Spin<T, D>,
    /// Its part along the normal.
    pub normal: T,
    /// Substeps for which the contact has no impacts.
    pub impact_cooldown: T,
    /// A contact closes when it carries load at no gap, and ignores its gap until the load is gone. If it did not, a
    /// heavy ball would hop on a light one for ever.
    pub is_closed: T::Mask,
}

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
            is_closed: (mask & then.is_closed) | (!mask & otherwise.is_closed),
        }
    }

    /// Goes only the share `firmness` of the way from the `last` impulse of a closed contact, which is then as stiff as
    /// in a substep of `h/√firmness`.
    #[inline(always)]
    pub fn softened(self, last: &Self, firmness: f32) -> Self {
        let share = self.normal.constant(firmness);
        let between = Self {
            linear: last.linear + (self.linear - last.linear) * share,
            angular: last.angular + (self.angular - last.angular) * share,
            normal: last.normal + (self.normal - last.normal) * share,
            ..*last
        };
        Self::select(last.is_closed, between, self)
    }

    #[inline(always)]
    pub fn scale(&mut self, factor: T) {
        self.linear = self.linear * factor;
        self.angular = self.angular * factor;
        self.normal = self.normal * factor;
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

/// The part of a [`ContactImpulse`] that comes before friction.
#[derive(Clone, Copy)]
pub(crate) struct NormalImpulse<T: Real> {
    pub impulse: T,
    pub is_closed: T::Mask,
}

impl<T: Real, const D: usize> ContactPoint<T, D> {
    /// Adds what two round parties gain in distance during a substep by passing each other, where `mask` holds. A ball
    /// that rolls over another then keeps its energy.
    #[inline(always)]
    pub fn curve(&mut self, inverse_distance: T, mask: T::Mask, h: f32) {
        let across_squared = self.velocity.length_squared() - self.normal_velocity * self.normal_velocity;
        self.normal_velocity =
            self.normal_velocity + swing(across_squared, self.contact_distance, inverse_distance, h).only(mask);
    }

    /// Whether two balls that keep their velocities pass each other: whether their impact parameter, `d·v⊥/v`, is
    /// beyond the contact distance.
    #[inline(always)]
    pub fn is_passing(&self) -> T::Mask {
        let (distance, speed_squared) = (self.contact_distance + self.separation, self.velocity.length_squared());
        let across_squared = speed_squared - self.normal_velocity * self.normal_velocity;
        (self.contact_distance * self.contact_distance * speed_squared).below(distance * distance * across_squared)
    }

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

    /// The Signorini condition on velocities (Moreau 1988): `λ ← max(0, λ − vₙ − gap/h)`. The gap makes the contact
    /// speculative; it is zero once the contact has closed, which it does within `closing_gap` radii.
    #[inline(always)]
    pub fn solve_normal(&self, last: &ContactImpulse<T, D>, closing_gap: f32, h: f32) -> NormalImpulse<T> {
        let stays_closed = last.is_closed & self.separation.below(self.radius * REOPENING_GAP);
        let is_closed = stays_closed | self.separation.below(self.radius * closing_gap);
        let room = (self.separation * (1.0 / h)).only(!is_closed);
        let applied = last.linear.dot(self.normal);
        let impulse = (applied - self.normal_velocity - room).at_least(room.zero());
        // Where the substeps cannot follow a crush, a closed contact gives way. Its impulse would grow without end.
        let most = self.radius * (CRUSHING_LOAD / h) + (-self.normal_velocity).at_least(room.zero());
        NormalImpulse { impulse: T::select(last.is_closed, impulse.at_most(most), impulse), is_closed }
    }

    /// Adds Coulomb friction to the normal impulse: `λₜ ← λₜ − mₜ·slip`, shortened to at most `μ·λₙ`.
    #[inline(always)]
    pub fn solve_friction(
        &self,
        last: &ContactImpulse<T, D>,
        NormalImpulse { impulse: normal, is_closed }: NormalImpulse<T>,
        impact_cooldown: T,
        Friction { coefficient, rims, tangent_mass }: Friction<T, D>,
    ) -> ContactImpulse<T, D> {
        let rims = if D == 2 { rims } else { rims.across(self.normal) };
        let sticking = self.normal.cross(last.linear - self.velocity * tangent_mass) + rims * tangent_mass;
        let angular = sticking.limited_spin(coefficient * normal);
        let linear = self.normal * normal + angular.turning(self.normal);
        ContactImpulse { linear, angular, normal, impact_cooldown, is_closed: is_closed & normal.positive() }
    }

    /// Whether a sleeping party must wake for a change from the `last` impulse to the `next`, or for the overlap. A
    /// ball gains the speed `fall` in a substep.
    #[inline(always)]
    pub fn is_unbearable(&self, [last, next]: [&ContactImpulse<T, D>; 2], fall: T, overlap_target: f32) -> T::Mask {
        let bearable = (last.normal + fall) * BEARABLE_JOLT;
        (bearable * bearable).below((next.linear - last.linear).length_squared())
            | self.separation.below(self.radius * -overlap_target)
    }

    /// The substeps a second at which the parties close by no more in one than their gap and `depth` radii.
    #[inline(always)]
    pub fn closing_rate(&self, depth: T) -> T {
        -self.normal_velocity / (self.radius * depth + self.separation).at_least(self.radius * LEAST_CLOSING)
    }

    /// The work `λ·v` of the contact's impulse, which is zero for a contact that holds as it should. `rims` is the sum
    /// of both rim speeds. Friction counts only while it sticks.
    #[inline(always)]
    pub fn power(&self, impulse: &ContactImpulse<T, D>, rims: Spin<T, D>, friction: T, h: f32) -> T {
        let slip = (self.velocity - rims.turning(self.normal)).across(self.normal);
        let limit = friction * impulse.normal;
        let sticks = impulse.angular.length_squared().below(limit * limit * 0.999);
        impulse.normal * self.residual(impulse, h) + impulse.linear.dot(slip).only(sticks)
    }

    /// The normal velocity that the contact should not have.
    #[inline(always)]
    fn residual(&self, impulse: &ContactImpulse<T, D>, h: f32) -> T {
        self.normal_velocity + (self.separation * (1.0 / h)).at_least(self.radius.zero()).only(!impulse.is_closed)
    }

    /// Whether the contact is loaded and near equilibrium: the next solve will neither open it nor double its impulse.
    #[inline(always)]
    pub fn is_steady(&self, impulse: &ContactImpulse<T, D>, h: f32) -> T::Mask {
        self.residual(impulse, h).magnitude().below(impulse.normal)
    }
}

/// The load, as an impulse times `h`, beyond which a chain of such contacts buckles. A contact gives way like a spring
/// of stiffness `m/h²`, and a chain of those with links of length `r` is unstable under a force of about `m·r/h²`.
#[inline(always)]
pub(crate) fn buckling_load<T: Real>(radius: T, friction: T) -> T {
    radius * (friction * BUCKLING_BY_FRICTION + SLIPPERY_BUCKLING).at_most(radius.constant(1.0)) * BUCKLING_LOAD
}

/// Whether cohesion acts across a contact.
#[inline(always)]
pub(crate) fn is_cohering<T: Real>(separation: T, radius: T, is_closed: T::Mask) -> T::Mask {
    is_closed | separation.below(radius * COHESION_RANGE)
}

/// How far a contact is from where it belongs: its overlap, or a share of the gap of a closed one.
#[inline(always)]
pub(crate) fn misfit<T: Real>(separation: T, is_closed: T::Mask) -> T {
    (-separation).at_least((separation * GAP_MISFIT).only(is_closed))
}

/// A contact as a relief sees it.
#[derive(Clone, Copy)]
pub(crate) struct ReliefPoint<T: Real> {
    pub separation: T,
    /// The smaller radius.
    pub radius: T,
    /// What the parties' reliefs add to the separation so far.
    pub parting: T,
    /// Whether either party has a relief. Contacts at rest are left more room, so that a relief elsewhere leaves them.
    pub is_stirred: T::Mask,
    /// Whether either party [is squeezed](Self::squeezes) by any of its contacts. Nothing then holds it, so that a row
    /// that is wedged between walls can buckle.
    pub is_squeezed: T::Mask,
    pub is_loaded: T::Mask,
    pub is_closed: T::Mask,
}

impl<T: Real> ReliefPoint<T> {
    /// Whether it is loaded, and overlaps by enough to keep a relief going. With a higher bar, holding and parting could
    /// balance below it, and the relief would never end.
    #[inline(always)]
    pub fn squeezes(&self, overlap_target: f32) -> T::Mask {
        self.is_loaded & self.separation.below(self.radius * (-RELIEF_ONSET * overlap_target))
    }
}

/// What must be added to the separation to bring a contact within its band: a split impulse (Catto 2006, "Fast and
/// Simple Physics using Sequential Impulses"). A loaded contact is also kept from opening.
#[inline(always)]
pub(crate) fn relief<T: Real>(point: ReliefPoint<T>, overlap_target: f32) -> T {
    let ReliefPoint { separation, radius, parting, is_stirred, is_squeezed, is_loaded, is_closed } = point;
    let band = T::select(is_stirred, radius * (RELIEF_BAND * overlap_target), radius * (RELIEF_ONSET * overlap_target));
    let least = T::select(is_loaded, -band - separation, (-band - separation).at_most(radius * EASING));
    let widest = T::select(is_stirred, band, band * (1.0 / GAP_MISFIT));
    let most = T::select(is_closed, widest - separation, (-separation).at_least(band.zero()));
    ((most - parting) * RELIEF_HOLD).at_most(band.zero()).only(is_loaded & !is_squeezed)
        + (least - parting).at_least(band.zero())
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

/// All that a contact must keep while the lists are rebuilt.
#[derive(Clone, Copy)]
pub(crate) struct CachedContact<T: Real, const D: usize> {
    pub impulse: ContactImpulse<T, D>,
    /// The angular impulse of rolling friction, per reduced mass and reduced radius.
    pub rolling: Spin<T, D>,
}

pub(crate) type CachedRows = [Row; 3];

impl<const D: usize> Default for CachedContact<f32, D> {
    fn default() -> Self {
        Self::from_rows(CachedRows::default())
    }
}

impl<T: Real, const D: usize> CachedContact<T, D> {
    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; 3] {
        let ContactImpulse { linear, angular, normal, impact_cooldown, is_closed } = self.impulse;
        [
            linear.to_row(normal),
            angular.to_row(impact_cooldown),
            self.rolling.to_row(normal.constant(1.0).only(is_closed)),
        ]
    }

    #[inline(always)]
    pub fn from_rows([linear, angular, rolling]: [[T; 4]; 3]) -> Self {
        let impulse = ContactImpulse {
            linear: Vector::from_row(linear),
            angular: Vector::from_row(angular),
            normal: linear[3],
            impact_cooldown: angular[3],
            is_closed: rolling[3].positive(),
        };
        Self { impulse, rolling: Vector::from_row(rolling) }
    }

    /// For a substep or a reduced mass that is different by a factor.
    #[inline(always)]
    pub fn scale(&mut self, factor: T) {
        self.impulse.scale(factor);
        self.rolling = self.rolling * factor;
    }

    /// Takes over all that another contact of the same ball carries.
    pub fn absorb(&mut self, other: Self) {
        self.impulse.linear += other.impulse.linear;
        self.impulse.angular += other.impulse.angular;
        self.impulse.normal = self.impulse.normal + other.impulse.normal;
        self.impulse.is_closed = self.impulse.is_closed | other.impulse.is_closed;
        self.rolling += other.rolling;
    }

    /// Whether it differs from a new contact.
    #[inline(always)]
    pub fn matters(&self) -> T::Mask {
        self.impulse.is_loaded() | self.impulse.is_cooling()
    }
}
