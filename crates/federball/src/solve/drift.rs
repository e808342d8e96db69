//! The passes over all balls.

use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Simd, dispatch};

use super::Tick;
use super::swarm::{Course, Motion, Record, Swarm};
use crate::laws::fields::glide;
use crate::math::lanes::{IN_ORDER, LANES, Wide, bits, mask};
use crate::math::{Real, Vector};

/// Balls in one task.
const CHUNK: usize = 1024;

#[derive(Clone, Copy)]
enum Pass {
    Drift,
    Watch,
    SetAside,
    /// With the share of a kick that is still due.
    Recombine(f32),
}

impl<const D: usize> Swarm<D> {
    /// Moves the balls on by a substep, and gives them gravity and the warm start. Returns whether any is about to leave
    /// its margin.
    pub fn drift(&mut self, tick: Tick) -> bool {
        self.pass(Pass::Drift, tick)
    }

    /// Returns whether any ball is about to leave its margin.
    pub fn watch_margins(&mut self, tick: Tick) -> bool {
        self.pass(Pass::Watch, tick)
    }

    /// Notes the velocities that the next [`drift`](Self::drift) will leave before it adds anything.
    pub fn note_velocities(&mut self, tick: Tick) {
        self.before.clear();
        self.before.extend(self.records.iter().enumerate().map(|(place, &record)| {
            let motion = Motion::from_rows(record);
            let left =
                if tick.has_drag { glide(self.courses[place / LANES].drag.0[place % LANES], tick.h).1 } else { 1.0 };
            [motion.velocity * left, motion.rim]
        }));
    }

    /// Clears the velocities, so that the impulses of contacts and springs can be summed in their place.
    pub fn set_velocities_aside(&mut self, tick: Tick) {
        self.pass(Pass::SetAside, tick);
    }

    /// Makes that sum the warm start, and restores the velocities with the share `due` of a kick added.
    pub fn recombine(&mut self, tick: Tick, due: f32) {
        self.pass(Pass::Recombine(due), tick);
    }

    fn pass(&mut self, pass: Pass, tick: Tick) -> bool {
        let is_outrun = AtomicBool::new(false);
        tick.crew.in_chunks((&mut self.courses, CHUNK / LANES), (&mut self.records, CHUNK), |courses, records| {
            if dispatch!(tick.crew.level, simd => run(simd, pass, courses, records, &tick)) {
                is_outrun.store(true, Ordering::Relaxed);
            }
        });
        is_outrun.into_inner()
    }
}

#[inline(always)]
fn run<S: Simd, const D: usize>(
    simd: S,
    pass: Pass,
    courses: &mut [Course<D>],
    records: &mut [Record<D>],
    tick: &Tick,
) -> bool {
    let zero = simd.splat_f32x8(0.0);
    let mut fall = Vector([zero; D]);
    for axis in 0..D {
        fall[axis] = zero.constant(tick.gravity[axis] * tick.h);
    }
    let mut outrunning = 0;
    for (course, records) in courses.iter_mut().zip(records.as_chunks_mut::<LANES>().0) {
        match pass {
            Pass::Drift if course.awake == 0 => {}
            Pass::Drift => drift(simd, course, records, fall.only(mask(simd, course.awake)), tick),
            Pass::Watch => watch_margin(simd, course, &Motion::gather(simd, records, &IN_ORDER), tick),
            Pass::SetAside => {
                let ball = Motion::gather(simd, records, &IN_ORDER);
                course.base.set(ball.velocity);
                course.base_rim.set_spin(ball.rim);
                Motion { velocity: Vector([zero; D]), rim: Vector([zero; D]), ..ball }
                    .scatter_velocity_and_rim(records, &IN_ORDER);
            }
            Pass::Recombine(due) => {
                let mut ball = Motion::gather(simd, records, &IN_ORDER);
                let (awake, due) = (ball.state.positive(), zero.constant(due));
                let (warm, warm_rim) = (ball.velocity.only(awake), ball.rim.only(awake));
                ball.velocity = course.base.get(simd) + (warm + fall.only(awake)) * due;
                ball.rim = course.base_rim.get_spin(simd) + warm_rim * due;
                course.base.set(ball.velocity - warm);
                course.base_rim.set_spin(ball.rim - warm_rim);
                course.awake = bits(awake);
                ball.scatter_velocity_and_rim(records, &IN_ORDER);
                watch_margin(simd, course, &ball, tick);
            }
        }
        outrunning |= course.outrunning;
    }
    outrunning != 0
}

#[inline(always)]
fn drift<S: Simd, const D: usize>(
    simd: S,
    course: &mut Course<D>,
    records: &mut [Record<D>; LANES],
    fall: Vector<Wide<S>, D>,
    tick: &Tick,
) {
    let mut ball = Motion::gather(simd, records, &IN_ORDER);
    let (warm, warm_rim) = (ball.velocity - course.base.get(simd), ball.rim - course.base_rim.get_spin(simd));
    if tick.has_drag {
        let (travel, left) = glide(course.drag.get(simd), tick.h);
        ball.shift += ball.velocity * travel;
        ball.velocity = ball.velocity * left;
    } else {
        ball.shift += ball.velocity * ball.state.constant(tick.h);
    }
    ball.velocity += fall;
    course.base.set(ball.velocity);
    course.base_rim.set_spin(ball.rim);
    ball.velocity += warm;
    ball.rim += warm_rim;
    ball.scatter_velocity_and_rim(records, &IN_ORDER);
    ball.scatter_shift(records, &IN_ORDER);
    watch_margin(simd, course, &ball, tick);
}

#[inline(always)]
fn watch_margin<S: Simd, const D: usize>(simd: S, course: &mut Course<D>, ball: &Motion<Wide<S>, D>, tick: &Tick) {
    let (ahead, margin) = (ball.state.constant(tick.look_ahead()), course.margin.get(simd));
    let strayed =
        course.stray.get(simd) + ball.shift + ball.velocity * ahead - course.planned.get(simd) * (ahead + tick.now);
    course.outrunning = bits((margin * margin).below(strayed.length_squared())) & course.awake;
}
