//! The passes over all bodies.
//!
//! Integration is by leapfrog (Störmer–Verlet): `x ← x + v·h`, then `v ← v + g·h + Σλ/m`. The sum of the last impulses
//! `λ` is the warm start. It needs no pass over the constraints, since it is the velocity less the free velocity.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Simd, dispatch};

use super::index::BodyIndex;
use super::motion::{Motion, Record};
use super::storage::{Block, SolverBodies};
use crate::laws::fields::glide;
use crate::math::lanes::{IN_ORDER, LANES, Wide, bits, lanes_of, mask};
use crate::math::{Real, Vector};
use crate::solver::context::Substep;
use crate::solver::tuning::BALLS_IN_A_TASK;

#[derive(Clone, Copy)]
enum Pass {
    Integrate { has_drag: bool },
    CheckMargins,
    BeginWarmStart,
    SwapWarmStart,
    EndWarmStart { share: f32 },
}

impl<const D: usize> SolverBodies<D> {
    /// Moves the bodies on by a substep, and adds gravity and the warm start to their velocities.
    pub fn integrate(&mut self, substep: &Substep) {
        debug_assert!(self.is_warm, "a warm start must follow a rebuild or a waking");
        self.pass(Pass::Integrate { has_drag: self.is_dragged() }, substep);
    }

    /// Finds the bodies that are about to exceed their margins, as the other passes do on their way.
    pub fn check_margins(&mut self, substep: &Substep) {
        self.pass(Pass::CheckMargins, substep);
    }

    pub fn is_any_margin_exceeded(&self) -> bool {
        self.is_any_margin_exceeded
    }

    /// Those of [`exceeding_margins`](Self::exceeding_margins) that are in one block, which then forgets them.
    pub fn take_exceeding_margins(&mut self, block: usize) -> impl Iterator<Item = BodyIndex> + use<D> {
        let lanes = std::mem::take(&mut self.blocks[block].exceeds_margin);
        lanes_of(lanes).map(move |lane| BodyIndex((block * LANES + lane) as u32))
    }

    /// The bodies that the last pass found about to exceed their margins.
    pub fn exceeding_margins(&self) -> impl Iterator<Item = BodyIndex> + Clone {
        let blocks = (0..).step_by(LANES).zip(&self.blocks);
        blocks.flat_map(|(first, block)| lanes_of(block.exceeds_margin).map(move |lane| BodyIndex(first + lane as u32)))
    }

    /// Notes the velocities that the next [`integrate`](Self::integrate) will leave before it adds anything.
    pub fn note_velocities(&mut self, substep: &Substep) {
        let has_drag = self.is_dragged();
        self.before_last_solve.clear();
        self.before_last_solve.extend(self.records.iter().enumerate().map(|(index, &record)| {
            let motion = Motion::from_rows(record);
            let drag = || self.blocks[index / LANES].drag.0[index % LANES];
            let speed_left = if has_drag { glide(drag(), substep.h).1 } else { 1.0 };
            [motion.velocity * speed_left, motion.rim]
        }));
    }

    /// Sets the velocities aside and clears them, so that the constraints can sum their impulses in their place.
    pub fn begin_warm_start(&mut self, substep: &Substep) {
        self.pass(Pass::BeginWarmStart, substep);
    }

    /// Makes that sum the warm start. Restores the velocities, and adds `share` of a substep's gravity and impulses.
    pub fn end_warm_start(&mut self, share: f32, substep: &Substep) {
        self.pass(Pass::EndWarmStart { share }, substep);
        self.is_warm = true;
    }

    /// Lets `change` alter the velocities once, and not again with each warm start.
    pub fn change_once(&mut self, substep: &Substep, change: impl FnOnce(&mut Self)) {
        self.pass(Pass::SwapWarmStart, substep);
        change(self);
        self.pass(Pass::SwapWarmStart, substep);
    }

    fn pass(&mut self, pass: Pass, substep: &Substep) {
        let exceeds_margin = AtomicBool::new(false);
        let executor = substep.step.executor;
        let blocks = (&mut self.blocks[..], BALLS_IN_A_TASK / LANES);
        executor.in_chunks(blocks, (&mut self.records, BALLS_IN_A_TASK), |blocks, records| {
            if dispatch!(executor.level, simd => run(simd, pass, blocks, records, substep)) {
                exceeds_margin.store(true, Ordering::Relaxed);
            }
        });
        self.is_any_margin_exceeded = exceeds_margin.into_inner();
    }
}

#[inline(always)]
fn run<S: Simd, const D: usize>(
    simd: S,
    pass: Pass,
    blocks: &mut [Block<D>],
    records: &mut [Record<D>],
    substep: &Substep,
) -> bool {
    let zero = simd.splat_f32x8(0.0);
    let mut fall = Vector([zero; D]);
    for axis in 0..D {
        fall[axis] = zero.constant(substep.step.gravity[axis] * substep.h);
    }
    let mut exceeding = 0;
    for (block, records) in blocks.iter_mut().zip(records.as_chunks_mut::<LANES>().0) {
        match pass {
            Pass::Integrate { .. } if block.moving == 0 => {}
            Pass::Integrate { has_drag } => {
                integrate(simd, block, records, fall.only(mask(simd, block.awake)), has_drag, substep);
            }
            Pass::CheckMargins => check_margin(simd, block, &Motion::gather(simd, records, &IN_ORDER), substep),
            Pass::BeginWarmStart => {
                let body = Motion::gather(simd, records, &IN_ORDER);
                block.free_velocity.set(body.velocity);
                block.free_rim.set_spin(body.rim);
                Motion { velocity: Vector([zero; D]), rim: Vector([zero; D]), ..body }
                    .scatter_velocity_and_rim(records, &IN_ORDER);
            }
            // The free velocity makes way for the warm start, or the other way round.
            Pass::SwapWarmStart => {
                let body = Motion::gather(simd, records, &IN_ORDER);
                block.free_velocity.set(body.velocity - block.free_velocity.get(simd));
                block.free_rim.set_spin(body.rim - block.free_rim.get_spin(simd));
            }
            Pass::EndWarmStart { share } => {
                let mut body = Motion::gather(simd, records, &IN_ORDER);
                let (awake, share) = (body.activity.is_awake(), zero.constant(share));
                let (warm, warm_rim) = (body.velocity.only(awake), body.rim.only(awake));
                body.velocity = block.free_velocity.get(simd) + (warm + fall.only(awake)) * share;
                body.rim = block.free_rim.get_spin(simd) + warm_rim * share;
                block.free_velocity.set(body.velocity - warm);
                block.free_rim.set_spin(body.rim - warm_rim);
                block.awake = bits(awake);
                block.moving = bits(awake | (!body.activity.is_asleep() & body.velocity.length_squared().positive()));
                body.scatter_velocity_and_rim(records, &IN_ORDER);
                check_margin(simd, block, &body, substep);
            }
        }
        exceeding |= block.exceeds_margin;
    }
    exceeding != 0
}

#[inline(always)]
fn integrate<S: Simd, const D: usize>(
    simd: S,
    block: &mut Block<D>,
    records: &mut [Record<D>; LANES],
    fall: Vector<Wide<S>, D>,
    has_drag: bool,
    substep: &Substep,
) {
    let mut body = Motion::gather(simd, records, &IN_ORDER);
    let warm = body.velocity - block.free_velocity.get(simd);
    let warm_rim = body.rim - block.free_rim.get_spin(simd);
    if has_drag {
        let (travel, speed_left) = glide(block.drag.get(simd), substep.h);
        body.shift += body.velocity * travel;
        body.velocity = body.velocity * speed_left;
    } else {
        body.shift += body.velocity * simd.splat_f32x8(substep.h);
    }
    body.velocity += fall;
    block.free_velocity.set(body.velocity);
    block.free_rim.set_spin(body.rim);
    body.velocity += warm;
    body.rim += warm_rim;
    body.scatter_velocity_and_rim(records, &IN_ORDER);
    body.scatter_shift(records, &IN_ORDER);
    check_margin(simd, block, &body, substep);
}

#[inline(always)]
fn check_margin<S: Simd, const D: usize>(simd: S, block: &mut Block<D>, body: &Motion<Wide<S>, D>, substep: &Substep) {
    let (ahead, margin) = (simd.splat_f32x8(substep.look_ahead()), block.margin.get(simd));
    let swept = block.sweep_velocity.get(simd) * (ahead + substep.now);
    let strayed = block.sweep_offset.get(simd) + body.shift + body.velocity * ahead - swept;
    block.exceeds_margin = bits((margin * margin).below(strayed.length_squared())) & block.moving;
}
