//! Turns the engine's balls, springs and contacts into the device's records, and back.

use std::collections::HashMap;

use federball::Law;
use federball::internals::handover::{BallMotion, BallPart, Carried, Party, SpringPart};

use crate::layout::{
    BRACE, BROKEN, CLOSED, COOLDOWN_BITS, FACE_POINTS, NONE, PAIRS, PULL_ONLY, QUADRATIC, RIGID, SKINS, WALLS,
};
use crate::layout::{Detail, Fact, Shown, Spring};
use crate::materials::Materials;
use crate::scenery::Obstacles;

pub fn ball(part: BallPart, drag: f32, materials: &mut Materials) -> (Shown, (Detail, Fact)) {
    let BallMotion { position, residual, velocity, spin, relief: [relief @ .., confinement], peak_stress } =
        part.motion;
    let (body, neighbor_distance) = part.body.unwrap_or((NONE, 0.0));
    let fact = Fact {
        rest: part.rest,
        neighbor_distance,
        inverse_mass: part.inverse_mass,
        material: materials.number(&part.material, part.body.is_none()),
        drag,
        member_of: part.groups.member_of,
        collides_with: part.groups.collides_with,
        body,
        ..Fact::default()
    };
    let shown = Shown { position, radius: part.radius, velocity, pressure: 0.0 };
    (shown, (Detail { spin, residual, relief, confinement, peak_stress, ..Detail::default() }, fact))
}

pub fn motion((shown, detail): (&Shown, &Detail)) -> BallMotion {
    let Detail { spin, residual, relief: [x, y, z], confinement, peak_stress, .. } = *detail;
    let relief = [x, y, z, confinement];
    BallMotion { position: shown.position, residual, velocity: shown.velocity, spin, relief, peak_stress }
}

pub fn spring(part: &SpringPart, time: f64) -> Spring {
    let spring = &part.spring;
    let kinds = [
        (spring.law != Law::Hooke, QUADRATIC),
        (spring.pull_only, PULL_ONLY),
        (part.is_rigid, RIGID),
        (part.braces, BRACE),
    ];
    let [amplitude, frequency, phase] = spring.muscle.map_or([0.0; 3], |muscle| {
        let turns = f64::from(muscle.frequency) * time + f64::from(muscle.phase);
        [muscle.amplitude, muscle.frequency, turns.fract() as f32]
    });
    Spring {
        tension: part.tension,
        a: part.ends[0],
        b: part.ends[1],
        kinds: crate::layout::bits(kinds),
        mass: part.mass,
        length: spring.length.unwrap_or(0.0),
        stiffness: spring.stiffness,
        damping: spring.damping,
        crowding: part.crowding,
        original_length: part.original_length,
        yield_strain: spring.yield_strain.unwrap_or(0.0),
        break_strain: spring.break_strain.unwrap_or(0.0),
        stabilization: spring.stabilization,
        amplitude,
        frequency,
        phase,
        load: part.load,
        burden: part.burden,
        ..Spring::default()
    }
}

pub fn changed_spring((&before, now): (&SpringPart, &Spring)) -> SpringPart {
    let (spring, is_broken) = (before.spring.length(now.length), now.kinds & BROKEN != 0);
    SpringPart { spring, is_broken, tension: now.tension, load: now.load, ..before }
}

/// Adds up sums of xx, yy, zz and xy, yz, zx over a step, and divides by its length.
pub fn virial(stripes: &[[[f32; 3]; 2]], seconds: f32) -> [[f32; 3]; 3] {
    let mean = |half: usize, part: usize| stripes.iter().map(|stripe| stripe[half][part]).sum::<f32>() / seconds;
    let [[xx, yy, zz], [xy, yz, zx]] = [0, 1].map(|half| [0, 1, 2].map(|part| mean(half, part)));
    [[xx, xy, zx], [xy, yy, yz], [zx, yz, zz]]
}

/// The shaders' `CachedContact`, with three components in every vector and spin.
#[derive(Clone, Copy, Default)]
struct CachedContact {
    key: [u32; 3],
    impulse: [f32; 3],
    pressing: f32,
    twist: [f32; 3],
    roll: [f32; 3],
    state: u32,
}

impl CachedContact {
    fn push(self, words: &mut Vec<u32>, dimensions: usize) {
        let Self { impulse: [x, y, z], pressing, twist, roll, .. } = self;
        let state = f32::from_bits(self.state);
        words.extend(self.key.into_iter().chain([NONE]));
        let parts: &[&[f32]] = match dimensions {
            2 => &[&[x, y, pressing, twist[2], state, 0.0, roll[2], 0.0]],
            _ => &[&[x, y, z, pressing], &twist, &[state], &roll, &[0.0]],
        };
        words.extend(parts.iter().copied().flatten().map(|part| part.to_bits()));
    }

    fn read(words: &[u32], dimensions: usize) -> Self {
        let (key, at) = ([words[0], words[1], words[2]], |place: usize| f32::from_bits(words[4 + place]));
        let three = |first: usize| [at(first), at(first + 1), at(first + 2)];
        if dimensions == 2 {
            let [twist, roll] = [3, 6].map(|place| [0.0, 0.0, at(place)]);
            Self { key, impulse: [at(0), at(1), 0.0], pressing: at(2), twist, state: words[8], roll }
        } else {
            Self { key, impulse: three(0), pressing: at(3), twist: three(4), state: words[11], roll: three(8) }
        }
    }
}

/// What the numbers in cached contacts stand for.
pub struct Names<'a> {
    pub dimensions: usize,
    pub obstacles: &'a Obstacles,
    pub faces: &'a [[u32; 3]],
}

impl Names<'_> {
    /// Leaves out contacts with a piece or a face that is no more.
    pub fn cached(&self, contacts: &[Carried]) -> Vec<u32> {
        let faces: HashMap<[u32; 3], u32> = self.faces.iter().copied().zip(0..).collect();
        let mut words = Vec::new();
        for &Carried { ball, other, impulse, twist, roll, pressing, cooling, is_closed } in contacts {
            let (number, kind) = match other {
                Party::Ball(other) => (Some(other), PAIRS),
                Party::Wall { obstacle, piece } => (self.obstacles.piece_number(obstacle, piece), WALLS),
                Party::Face { corners, .. } => (faces.get(&corners).copied(), SKINS),
            };
            let Some(number) = number else { continue };
            let state = cooling as u32 | crate::layout::bits([(is_closed, CLOSED)]);
            CachedContact { key: [ball, number, kind], impulse, pressing, twist, roll, state }
                .push(&mut words, self.dimensions);
            if let Party::Face { weights, mass, side, .. } = other {
                let key = [ball, number, FACE_POINTS];
                let point = CachedContact {
                    key,
                    impulse: weights,
                    pressing: side,
                    twist: [mass; 3],
                    ..CachedContact::default()
                };
                point.push(&mut words, self.dimensions);
            }
        }
        words
    }

    pub fn contacts(&self, words: &[u32], stride: usize) -> Vec<Carried> {
        let cached = || words.chunks_exact(stride / 4).map(|words| CachedContact::read(words, self.dimensions));
        let points = cached().filter(|entry| entry.key[2] == FACE_POINTS);
        let points: HashMap<[u32; 3], CachedContact> = points.map(|point| (point.key, point)).collect();
        let contact = |CachedContact { key: [ball, number, kind], impulse, pressing, twist, roll, state }| {
            let other = match kind {
                PAIRS => Party::Ball(number),
                WALLS => {
                    let [obstacle, piece] = self.obstacles.piece_place(number);
                    Party::Wall { obstacle, piece }
                }
                SKINS => {
                    let CachedContact { impulse: weights, pressing: side, twist, .. } =
                        *points.get(&[ball, number, FACE_POINTS])?;
                    Party::Face { corners: self.faces[number as usize], weights, mass: twist[2], side }
                }
                _ => return None,
            };
            let cooling = (state & COOLDOWN_BITS) as f32;
            Some(Carried { ball, other, impulse, twist, roll, pressing, cooling, is_closed: state & CLOSED != 0 })
        };
        cached().filter_map(contact).collect()
    }
}
