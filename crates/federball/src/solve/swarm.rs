//! The balls as the solver holds them: sorted by position, and laid out for SIMD.

use fearless_simd::Simd;

use super::regions::Ends;
use crate::laws::contact::{Softness, Surface};
use crate::math::lanes::{self, LANES, LaneBits, Pack, Packs, Places, Row, Wide};
use crate::math::{Real, Spin, Vector};
use crate::model::Model;
use crate::model::ball::{Sleep, inertia_factor};

/// The sum of two balls' states is positive if a contact between them must be solved, and their product is negative if
/// one may wake the other.
pub(super) const AWAKE: f32 = 1.0;
pub(super) const PINNED: f32 = 0.0;
pub(super) const ASLEEP: f32 = -1.0;
/// An obstacle with less than this share of the balls' friction is slick.
const SLICK: f32 = 0.01;

/// What the hot loops read and write of a ball.
pub(super) type Record<const D: usize> = [Row; D];

/// A [`Record`] with names, for one ball or one in each lane.
#[derive(Clone, Copy)]
pub(super) struct Motion<T, const D: usize> {
    pub velocity: Vector<T, D>,
    /// Angular velocity times radius.
    pub rim: Spin<T, D>,
    /// From the anchor. A small number keeps the digits that a position would lose.
    pub shift: Vector<T, D>,
    pub inverse_mass: T,
    /// `r²/I`; zero for a ball that does not spin.
    pub inverse_inertia: T,
    pub state: T,
}

const SHIFT_ROW: usize = 1;

impl<T: Real, const D: usize> Motion<T, D> {
    #[inline(always)]
    pub fn from_rows(rows: [[T; 4]; D]) -> Self {
        let (first, second, last) = (rows[0], rows[SHIFT_ROW], rows[D - 1]);
        let zero = first[0].zero();
        Self {
            velocity: Vector::from_row(first),
            rim: Vector::from_row(if D == 2 { [first[2], zero, zero, zero] } else { last }),
            shift: Vector::from_row(second),
            inverse_mass: first[3],
            inverse_inertia: if D == 2 { second[2] } else { last[3] },
            state: second[3],
        }
    }

    #[inline(always)]
    pub fn to_rows(self) -> [[T; 4]; D] {
        let mut rows = [self.velocity.to_row(self.inverse_mass); D];
        rows[SHIFT_ROW] = self.shift.to_row(self.state);
        if D == 2 {
            (rows[0][2], rows[SHIFT_ROW][2]) = (self.rim[0], self.inverse_inertia);
        } else {
            rows[D - 1] = self.rim.to_row(self.inverse_inertia);
        }
        rows
    }

    /// Applies an impulse and an angular impulse, both given per `mass`.
    #[inline(always)]
    pub fn receive(&mut self, impulse: Vector<T, D>, twist: Spin<T, D>, mass: T) {
        self.velocity += impulse * (mass * self.inverse_mass);
        self.rim += twist * (mass * self.inverse_inertia);
    }
}

impl<S: Simd, const D: usize> Motion<Wide<S>, D> {
    #[inline(always)]
    pub fn gather(simd: S, records: &[Record<D>], places: &Places) -> Self {
        let mut rows = [lanes::gather(simd, records, places, 0); D];
        rows[SHIFT_ROW] = lanes::gather(simd, records, places, SHIFT_ROW);
        if D == 3 {
            rows[D - 1] = lanes::gather(simd, records, places, D - 1);
        }
        Self::from_rows(rows)
    }

    /// [`gather`](Self::gather) without the row that [`Span::gather`] has read already, which is given instead.
    #[inline(always)]
    pub fn gather_rest(simd: S, records: &[Record<D>], places: &Places, [third, state]: [Wide<S>; 2]) -> Self {
        let mut rows = [lanes::gather(simd, records, places, 0); D];
        rows[SHIFT_ROW] = [state.zero(), state.zero(), third, state];
        if D == 3 {
            rows[D - 1] = lanes::gather(simd, records, places, D - 1);
        }
        Self::from_rows(rows)
    }

    #[inline(always)]
    pub fn scatter_velocity(self, records: &mut [Record<D>], places: &Places) {
        lanes::scatter(records, places, 0, self.to_rows()[0]);
    }

    #[inline(always)]
    pub fn scatter_velocity_and_rim(self, records: &mut [Record<D>], places: &Places) {
        self.scatter_velocity(records, places);
        if D == 3 {
            lanes::scatter(records, places, D - 1, self.to_rows()[D - 1]);
        }
    }

    #[inline(always)]
    pub fn scatter_shift(self, records: &mut [Record<D>], places: &Places) {
        lanes::scatter(records, places, SHIFT_ROW, self.to_rows()[SHIFT_ROW]);
    }
}

/// Batches whose [`Span`]s are worked out together. One long loop would keep the processor waiting for each root and
/// division; two short ones let it overlap several batches.
pub(super) const RUN: usize = 16;

/// The line between the two balls in each lane.
#[derive(Clone, Copy)]
pub(super) struct Span<S: Simd, const D: usize> {
    pub along: Vector<Wide<S>, D>,
    pub distance: Wide<S>,
    /// The rest of each ball's row, for [`Motion::gather_rest`].
    pub rest: [[Wide<S>; 2]; 2],
}

impl<S: Simd, const D: usize> Span<S, D> {
    #[inline(always)]
    pub fn blank(simd: S) -> Self {
        let zero = simd.splat_f32x8(0.0);
        Self { along: Vector([zero; D]), distance: zero, rest: [[zero; 2]; 2] }
    }

    /// `offset` leads from the first ball's anchor to the second's.
    #[inline(always)]
    pub fn gather(simd: S, records: &[Record<D>], ends: &Ends, offset: &Packs<D>) -> Self {
        let (a, b) =
            (lanes::gather(simd, records, &ends.a, SHIFT_ROW), lanes::gather(simd, records, &ends.b, SHIFT_ROW));
        let between = offset.get(simd) + (Vector::from_row(b) - Vector::from_row(a));
        let distance = between.length();
        let along = between * (distance.constant(1.0) / distance.at_least(distance.constant(1e-30)));
        Self { along, distance, rest: [[a[2], a[3]], [b[2], b[3]]] }
    }

    /// Copies what will be read, which leaves out the states unless they are `wanted`.
    #[inline(always)]
    pub fn put(&mut self, span: Self, are_states_wanted: bool) {
        (self.along, self.distance) = (span.along, span.distance);
        if D == 2 {
            (self.rest[0][0], self.rest[1][0]) = (span.rest[0][0], span.rest[1][0]);
        }
        if are_states_wanted {
            (self.rest[0][1], self.rest[1][1]) = (span.rest[0][1], span.rest[1][1]);
        }
    }

    #[inline(always)]
    pub fn balls(&self, simd: S, records: &[Record<D>], ends: &Ends) -> [Motion<Wide<S>, D>; 2] {
        [
            Motion::gather_rest(simd, records, &ends.a, self.rest[0]),
            Motion::gather_rest(simd, records, &ends.b, self.rest[1]),
        ]
    }
}

/// What stays the same during a step: the anchor with the radius, and the surface.
pub(super) type Facts = [Row; 2];
pub(super) const ANCHOR_ROW: usize = 0;
pub(super) const SURFACE_ROW: usize = 1;

/// What only the passes over all balls need, for as many balls as there are lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct Course<const D: usize> {
    /// The velocity without the impulses of contacts and springs. The difference is the next substep's warm start.
    pub base: Packs<D>,
    pub base_rim: Packs<D>,
    /// A ball has strayed from its planned way by `stray + shift − planned·time`.
    pub stray: Packs<D>,
    pub planned: Packs<D>,
    pub margin: Pack,
    pub drag: Pack,
    pub awake: LaneBits,
    /// Balls that are about to leave their margin.
    pub outrunning: LaneBits,
}

#[derive(Clone, Default)]
pub(super) struct Swarm<const D: usize> {
    /// Filled up with pinned balls to a multiple of the lanes.
    pub records: Vec<Record<D>>,
    pub facts: Vec<Facts>,
    pub courses: Vec<Course<D>>,
    /// Each ball's index in the model, and its id.
    pub indices: Vec<u32>,
    pub ids: Vec<u32>,
    /// The place here of each ball of the model.
    pub places: Vec<u32>,
    /// Velocity and rim speed before a step's last kick.
    pub before: Vec<[Vector<f32, D>; 2]>,
    pub softness: Softness,
    spare: (Vec<Record<D>>, Vec<Facts>, Vec<u32>),
}

/// Puts `items` in the given order, through `spare`.
pub(super) fn permute<T: Copy>(items: &mut Vec<T>, spare: &mut Vec<T>, order: impl ExactSizeIterator<Item = u32>) {
    let count = order.len();
    spare.clear();
    spare.extend(order.map(|place| items[place as usize]));
    spare.extend_from_slice(&items[count..]);
    std::mem::swap(items, spare);
}

impl<const D: usize> Swarm<D> {
    pub fn len(&self) -> usize {
        self.indices.len()
    }

    /// Takes all balls from the model, in its order.
    pub fn load(&mut self, model: &Model) {
        let count = model.balls.len();
        self.indices.clear();
        self.indices.extend(0..count as u32);
        self.records.clear();
        self.records.resize(count.next_multiple_of(LANES), [[0.0; 4]; D]);
        self.courses.clear();
        self.courses.resize(count.div_ceil(LANES), Course::default());
        self.facts.clear();
        self.facts.extend((0..count).map(|index| {
            let material = model.ball_material(index);
            let restitution = if model.balls.bodies[index].is_some() { -1.0 } else { material.restitution };
            [[0.0; 4], [restitution, material.friction, material.rolling_friction, 0.0]]
        }));
        let solid =
            (0..count).filter(|&index| model.balls.radii[index] > 0.0 && !model.balls.table.items[index].pinned);
        let masses = solid.map(|index| model.balls.masses[index]);
        let (lightest, heaviest) = masses.fold((f32::MAX, 0.0f32), |(low, high), mass| (low.min(mass), high.max(mass)));
        let roughest = (0..count).map(|index| model.ball_material(index).friction).fold(0.0, f32::max);
        let mut walls = model.obstacles.items.iter().map(|one| &model.materials[one.obstacle.material.0 as usize]);
        let has_slick_walls = walls.any(|wall| wall.friction < SLICK * roughest);
        self.softness = Softness::suiting(count, heaviest / lightest, has_slick_walls);
        self.index(model);
        self.read(model);
    }

    /// Takes positions, velocities and sleep from the model. With the contacts' memory, they are all that a step
    /// starts from, which is what lets a snapshot continue to the same bits.
    pub fn read(&mut self, model: &Model) {
        let balls = &model.balls;
        for ((record, facts), &index) in self.records.iter_mut().zip(&mut self.facts).zip(&self.indices) {
            let index = index as usize;
            let (details, radius, inverse_mass) =
                (&balls.table.items[index], balls.radii[index], balls.inverse_mass(index));
            let spins = radius > 0.0 && balls.bodies[index].is_none();
            let motion = Motion {
                velocity: balls.velocities.get(index).resize(),
                rim: Spin::from_axial(balls.spins.get(index)) * radius,
                shift: details.residual.resize(),
                inverse_mass,
                inverse_inertia: if spins { inverse_mass * (1.0 / inertia_factor(D)) } else { 0.0 },
                state: match details.sleep {
                    _ if details.pinned => PINNED,
                    Sleep::Awake => AWAKE,
                    Sleep::Asleep | Sleep::Roused => ASLEEP,
                },
            };
            *record = motion.to_rows();
            facts[ANCHOR_ROW] = balls.positions.get(index).to_row(radius);
        }
    }

    pub fn sort(&mut self, model: &Model, order: impl ExactSizeIterator<Item = u32> + Clone) {
        permute(&mut self.records, &mut self.spare.0, order.clone());
        permute(&mut self.facts, &mut self.spare.1, order.clone());
        permute(&mut self.indices, &mut self.spare.2, order);
        self.index(model);
    }

    fn index(&mut self, model: &Model) {
        self.ids.clear();
        self.ids.extend(self.indices.iter().map(|&index| model.balls.table.ids[index as usize].0));
        self.places.resize(self.len(), 0);
        (0..).zip(&self.indices).for_each(|(place, &index)| self.places[index as usize] = place);
    }

    #[inline(always)]
    pub fn motion(&self, place: u32) -> Motion<f32, D> {
        Motion::from_rows(self.records[place as usize])
    }

    #[inline(always)]
    pub fn set_motion(&mut self, place: u32, motion: Motion<f32, D>) {
        self.records[place as usize] = motion.to_rows();
    }

    #[inline(always)]
    pub fn anchor(&self, place: u32) -> Vector<f32, D> {
        Vector::from_row(self.facts[place as usize][ANCHOR_ROW])
    }

    #[inline(always)]
    pub fn radius(&self, place: u32) -> f32 {
        self.facts[place as usize][ANCHOR_ROW][3]
    }

    #[inline(always)]
    pub fn surface(&self, place: u32) -> Surface<f32> {
        Surface::from_row(self.facts[place as usize][SURFACE_ROW])
    }

    #[inline(always)]
    pub fn position(&self, place: u32) -> Vector<f32, D> {
        self.anchor(place) + self.motion(place).shift
    }

    /// From one ball to another.
    #[inline(always)]
    pub fn between(&self, a: u32, b: u32) -> Vector<f32, D> {
        (self.anchor(b) - self.anchor(a)) + (self.motion(b).shift - self.motion(a).shift)
    }

    /// Changes a ball's motion once, and not again with each warm start.
    #[inline]
    pub fn jolt(&mut self, place: u32, velocity: Vector<f32, D>, rim: Spin<f32, D>) {
        let (mut motion, lane) = (self.motion(place), place as usize % LANES);
        if motion.state == AWAKE {
            let course = &mut self.courses[place as usize / LANES];
            course.base.set_lane(lane, course.base.lane(lane) + velocity);
            course.base_rim.set_lane(lane, course.base_rim.lane(lane) + rim);
            (motion.velocity, motion.rim) = (motion.velocity + velocity, motion.rim + rim);
            self.set_motion(place, motion);
        }
    }

    /// [`jolt`](Self::jolt) by an impulse on the centre.
    #[inline]
    pub fn push(&mut self, place: u32, impulse: Vector<f32, D>) {
        self.jolt(place, impulse * self.motion(place).inverse_mass, Spin::ZERO);
    }
}
