//! One spring of a truss, and its law.
//!
//! With `e` its elongation and `n` counting substeps, its elastic tension obeys `2·Tₙ − Tₙ₋₁ = k·eₙ₊₁` (Houbolt 1950). A
//! vibration that the substeps follow loses only the third power of `ω·h`, and a faster one is gone at once. As `k`
//! grows this becomes `eₙ₊₁ = 0`, which is SHAKE (Ryckaert and others 1977) and keeps a rod's energy.

use crate::math::{Coupling, Precise};
use crate::model::Model;
use crate::model::spring::{Elastic, Rigid};
use crate::solver::bodies::{ModelIndex, SolverBodies};
use crate::solver::constraints::springs::link::{Link, lawful_distance};
use crate::solver::context::{Scene, Substep, WarmStart};
use crate::solver::tuning::{FOLDING_STRAIN, LARGEST_SWING, LOAD_FADING, NEGLIGIBLE, STIFFEST_MEMBER};

#[derive(Clone)]
pub(super) struct Member<const D: usize> {
    /// Its index in the model.
    spring: u32,
    pub ends: [ModelIndex; 2],
    /// A pinned end is no node.
    pub nodes: [Option<u32>; 2],
    /// Its entry in the truss's pattern, if it has two nodes.
    pub entry: u32,
    /// The reduced mass.
    pub mass: f64,
    braces: Option<u32>,
    pub is_string: bool,
    pub is_whole: bool,
    /// The stiffness that was asked for.
    pub lawful_stiffness: f64,
    /// The length that strains are measured by.
    pub size: f64,

    /// `k·eₙ`, as the velocities have brought it about. What the positions show beyond that is its misfit.
    pub stretch: f64,
    /// The elastic tensions `Tₙ₋₁` and `Tₙ`.
    pub previous: f64,
    pub elastic: f64,
    /// See [`Elastic::excess`].
    pub excess: f64,
    /// `k·eₙ₊₁`.
    pub next_stretch: f64,
    /// With damping.
    pub tension: f64,
    /// The size of that, or of a higher one that it has had of late.
    pub load: f64,
    /// The highest tension that a shock brings about within the coming substep.
    pub peak: f64,
    /// On the first end. The velocities hold it.
    pub impulse: Precise<D>,

    pub now: Instant<D>,
}

/// A member's geometry, motion and coefficients in one solve.
#[derive(Clone, Copy)]
pub(super) struct Instant<const D: usize> {
    /// From the first end to the second.
    pub direction: Precise<D>,
    pub distance: f64,
    /// Of the second end relative to the first.
    pub velocity: Precise<D>,
    /// The length at rest, and how fast a muscle changes it during the substep.
    pub length: f64,
    growth: f64,
    pub stiffness: f64,
    damping: f64,
    /// What its motion across itself adds to the rate at which it lengthens.
    pub swing: f64,
    /// The impulse per speed along it, and across it.
    pub along: f64,
    pub across: f64,
    /// The share of its swinging that the substep can follow.
    pub followed: f64,
    pub is_taut: bool,
}

impl<const D: usize> Instant<D> {
    const BLANK: Self = Self {
        direction: Precise::ZERO,
        distance: 0.0,
        velocity: Precise::ZERO,
        length: 0.0,
        growth: 0.0,
        stiffness: 0.0,
        damping: 0.0,
        swing: 0.0,
        along: 0.0,
        across: 0.0,
        followed: 1.0,
        is_taut: false,
    };

    /// The [`swing`](Self::swing) at a velocity: `(|d + v·h| − |d|)/h − n·v`. It would feed on itself if it were not
    /// limited.
    pub fn swing_at(&self, velocity: Precise<D>, h: f64) -> f64 {
        let (across, ahead) = (velocity.across(self.direction), self.distance + velocity.dot(self.direction) * h);
        let (squared, ahead) = (across.dot(across) * h, ahead.max(0.5 * self.length).max(f64::MIN_POSITIVE));
        let swing = squared / ((ahead * ahead + squared * h).sqrt() + ahead);
        swing.min(self.distance * f64::from(LARGEST_SWING) / h) * self.followed
    }

    /// The rate at which the elongation grows, if the velocity changes by `change`.
    fn lengthening(&self, change: Precise<D>) -> f64 {
        (self.velocity + change).dot(self.direction) + self.swing - self.growth
    }

    pub fn coupling(&self) -> Coupling<D> {
        let share = f64::from(u8::from(self.is_taut));
        Coupling { direction: self.direction, along: self.along * share, across: self.across * share }
    }
}

impl<const D: usize> Member<D> {
    pub fn new(link: &Link, ends: [ModelIndex; 2], nodes: [Option<u32>; 2], entry: u32, model: &Model) -> Self {
        let joined = link.joined(model);
        Self {
            spring: link.spring,
            ends,
            nodes,
            entry,
            mass: link.mass.into(),
            braces: link.braces,
            is_string: joined.spring.pull_only,
            is_whole: true,
            lawful_stiffness: joined.spring.stiffness.into(),
            size: joined.original_length.max(joined.spring.length.unwrap_or(0.0)).into(),
            stretch: 0.0,
            previous: 0.0,
            elastic: 0.0,
            excess: 0.0,
            next_stretch: 0.0,
            tension: 0.0,
            load: 0.0,
            peak: 0.0,
            impulse: Precise::ZERO,
            now: Instant::BLANK,
        }
    }

    pub fn read(&mut self, model: &Model) {
        let Rigid { tension, load, elastic } = model.springs.items[self.spring as usize].rigid.unwrap_or_default();
        let Elastic { stretch, previous, excess } =
            elastic.unwrap_or(Elastic { stretch: tension, previous: tension, excess: 0.0 });
        [self.tension, self.stretch, self.previous, self.excess] = [tension, stretch, previous, excess].map(f64::from);
        self.load = load.into();
        (self.elastic, self.next_stretch, self.peak) = (self.previous, self.stretch, 0.0);
    }

    pub fn write(&self, model: &mut Model) {
        let rounded = |force: f64| if force.abs() > f64::from(NEGLIGIBLE) * self.mass { force as f32 } else { 0.0 };
        let [tension, stretch, previous] = [self.tension, self.stretch, self.previous].map(rounded);
        model.springs.items[self.spring as usize].rigid = Some(Rigid {
            tension,
            load: rounded(self.load),
            elastic: Some(Elastic { stretch, previous, excess: self.excess as f32 }),
        });
    }

    fn locate(&mut self, bodies: &SolverBodies<D>) {
        let [a, b] = self.ends.map(|end| bodies.at(end));
        let (first, second) = (bodies.motion(a), bodies.motion(b));
        let mut between = Precise::of(bodies.anchor(b)) - Precise::of(bodies.anchor(a))
            + (Precise::of(second.shift) - Precise::of(first.shift));
        self.now.velocity = Precise::of(second.velocity) - Precise::of(first.velocity);
        if bodies.images.is_some() {
            let image = bodies.image(a, b);
            between += Precise::of(image.shift);
            self.now.velocity += Precise::of(image.velocity());
        }
        self.now.distance = between.length();
        // Ends on one spot have no direction to part in, so they are given one.
        self.now.direction = if self.now.distance > 0.0 {
            between * (1.0 / self.now.distance)
        } else {
            Precise::of(crate::math::Vector::axis(0))
        };
    }

    /// Brings the impulse to substeps of length `h`. The tension that it had before keeps its force. What the last solve
    /// added to that keeps what the velocities hold of it, so that the next solve can take all of it back.
    pub fn prepare(&mut self, bodies: &SolverBodies<D>, kind: WarmStart, h: f64) {
        let stretch = kind.stretch();
        let share = f64::from(stretch.open / stretch.closed);
        let tension = self.previous + (self.tension - self.previous) * share;
        if let WarmStart::Step { .. } = kind {
            self.locate(bodies);
            self.impulse = self.now.direction * (tension * h);
        } else {
            let across = self.impulse.across(self.now.direction) * f64::from(stretch.open);
            self.impulse = self.now.direction * (tension * h) + across;
        }
        self.tension = tension;
    }

    /// Takes its geometry, its motion and its coefficients for a solve.
    pub fn measure(&mut self, bodies: &SolverBodies<D>, model: &Model, substep: &Substep) {
        self.locate(bodies);
        let (joined, h, time) = (&model.springs.items[self.spring as usize], f64::from(substep.h), substep.time());
        self.now.length = joined.rest_length(time).into();
        self.now.growth = (f64::from(joined.rest_length(time + h)) - self.now.length) / h;
        self.now.stiffness = self.lawful_stiffness.min(f64::from(STIFFEST_MEMBER) * self.mass / (h * h));
        // Damping is capped in step with the stiffness, or the spring would creep to its length.
        let damping = f64::from(joined.spring.damping) * (self.now.stiffness / self.lawful_stiffness);
        self.now.damping = damping.min(f64::from(STIFFEST_MEMBER) * self.mass / h);
    }

    /// Goes on to the next substep, once the bodies have moved, and breaks if it must.
    pub fn advance(&mut self, scene: &mut Scene, substep: &Substep) {
        (self.stretch, self.previous) = (self.next_stretch, self.elastic);
        let falling = f64::from(substep.h) * (f64::from(substep.step.gravity.length()) / self.size).sqrt();
        self.load = (self.load / (1.0 + falling * f64::from(LOAD_FADING))).max(self.tension.abs());
        let joined = &scene.model.springs.items[self.spring as usize];
        if joined.can_break() {
            let tension = (self.stretch.min(self.previous.max(0.0) * 2.0).max(self.peak)
                + self.excess * self.lawful_stiffness) as f32;
            let distance = lawful_distance(joined, self.now.length as f32, self.now.distance as f32, tension);
            scene.model.strain_spring(self.spring as usize, distance, Some(tension), substep.time(), scene.events);
            self.is_whole = !scene.model.springs.items[self.spring as usize].broken;
        }
    }

    /// Readies the coefficients of its impulse, and guesses whether it is taut.
    pub fn linearize(&mut self, h: f64) {
        let was_slack = self.is_string && self.previous <= 0.0;
        if was_slack {
            self.stretch =
                (self.now.stiffness * (self.now.distance - self.now.length - self.excess)).min(self.stretch.max(0.0));
            self.now.damping = 0.0;
        }
        (self.now.across, self.now.followed) = (0.0, 1.0);
        self.now.swing = self.now.swing_at(self.now.velocity, h);
        self.now.along = h * (0.5 * self.now.stiffness * h + self.now.damping);
        let pulls = self.tension > 0.0 || self.misfit() > 0.0 && was_slack || self.tension_at(Precise::ZERO, h) > 0.0;
        self.now.is_taut = self.is_whole && (pulls || !self.is_string);
    }

    /// The distance over which its direction turns by a radian.
    pub fn reach(&self) -> f64 {
        self.now.distance.max(0.5 * self.size)
    }

    /// How much longer it is than its stretch says.
    pub fn misfit(&self) -> f64 {
        self.now.distance - self.now.length - self.excess - self.stretch / self.now.stiffness
    }

    /// The jelly that it braces, if it is so strained that the jelly's cells may fold.
    pub fn folding_jelly(&self) -> Option<u32> {
        self.braces.filter(|_| (self.now.distance - self.now.length).abs() > f64::from(FOLDING_STRAIN) * self.size)
    }

    /// Its tension if it is taut, and the relative velocity of its ends changes by `change`.
    pub fn tension_at(&self, change: Precise<D>, h: f64) -> f64 {
        0.5 * (self.stretch + self.previous) + self.now.along / h * self.now.lengthening(change)
    }

    /// Its impulse likewise.
    pub fn impulse_at(&self, change: Precise<D>, h: f64) -> Precise<D> {
        let Instant { direction, velocity, across, is_taut, .. } = self.now;
        if !is_taut {
            return Precise::ZERO;
        }
        direction * (self.tension_at(change, h) * h) + (velocity + change).across(direction) * across
    }

    /// Takes the outcome of a solve.
    pub fn accept(&mut self, change: Precise<D>, h: f64) {
        self.impulse = self.impulse_at(change, h);
        self.tension = self.impulse.dot(self.now.direction) / h;
        self.next_stretch = self.stretch + self.now.stiffness * h * self.now.lengthening(change);
        self.elastic = if self.now.is_taut { 0.5 * (self.next_stretch + self.previous) } else { 0.0 };
        if !self.now.is_taut {
            self.next_stretch = self.next_stretch.min(self.stretch.max(0.0));
        }
        self.now.velocity += change;
    }

    /// Of the values of its nodes, the second less the first.
    #[inline]
    pub fn difference(&self, values: &[Precise<D>]) -> Precise<D> {
        let [a, b] = self.nodes.map(|node| node.map_or(Precise::ZERO, |node| values[node as usize]));
        b - a
    }
}
