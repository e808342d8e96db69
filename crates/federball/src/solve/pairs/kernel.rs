//! The hottest loop: one pass over all pairs.

use fearless_simd::{Simd, dispatch};

use super::{Batches, Notes, Pairs};
use crate::laws::contact::{Hold, Meeting, quiet_speed, resist_rolling};
use crate::math::lanes::{Wide, bits, lanes_of, prefetch};
use crate::math::{Real, Vector};
use crate::solve::Tick;
use crate::solve::regions::Region;
use crate::solve::swarm::{Motion, RUN, Record, Span};

impl<const D: usize> Pairs<D> {
    pub fn kick(&mut self, records: &mut [Record<D>], tick: Tick) {
        self.sweep(tick.crew, records, |region, records| {
            region.contents.flagged.clear();
            region.contents.landings.clear();
            if !region.is_active {
            } else if region.has_sleepers || tick.has_rolling_friction || tick.notes_landings {
                dispatch!(tick.crew.level, simd => kick::<_, D, true>(simd, region, records, &tick));
            } else {
                dispatch!(tick.crew.level, simd => kick::<_, D, false>(simd, region, records, &tick));
            }
        });
    }
}

/// Without `EXTRAS` it leaves out sleepers, rolling friction and events, which frees registers.
#[inline(always)]
fn kick<S: Simd, const D: usize, const EXTRAS: bool>(
    simd: S,
    region: &mut Region<Batches<D>>,
    records: &mut [Record<D>],
    tick: &Tick,
) {
    let (Batches { batches, notes, flagged, landings, .. }, h) = (&mut region.contents, tick.h);
    let (mut loaded, softness) = (0, tick.softness);
    let mut spans = [Span::blank(simd); RUN];
    for (run, (all_ends, batches)) in region.ends.chunks(RUN).zip(batches.chunks_mut(RUN)).enumerate() {
        for ((ends, batch), span) in all_ends.iter().zip(&*batches).zip(&mut spans) {
            span.put(Span::gather(simd, records, ends, &batch.offset), EXTRAS);
        }
        for (number, ((ends, batch), span)) in (run * RUN..).zip(all_ends.iter().zip(batches).zip(&spans)) {
            prefetch(ends);
            prefetch(&*batch);
            let [mut a, mut b] = span.balls(simd, records, ends);
            let (normal, reach, velocity) = (span.along, batch.reach.get(simd), b.velocity - a.velocity);
            let meeting =
                Meeting { normal, gap: span.distance - reach, reach, velocity, parting: velocity.dot(normal) };

            let last = batch.hold.get(simd);
            let (cooling, is_impact) = meeting.classify(&last, batch.threshold.get(simd));
            let pressing = meeting.press(&last, batch.preload.get(simd), softness, h).only(!is_impact);
            let mut hold =
                meeting.rub(&last, pressing, cooling, a.rim + b.rim, batch.grip.get(simd), batch.friction.get(simd));
            let mut needs_care = is_impact;
            let mass = batch.mass.get(simd);
            if EXTRAS {
                let is_solved = (a.state + b.state).positive();
                needs_care = (is_impact & is_solved) | (a.state * b.state).negative();
                hold = Hold {
                    impulse: Vector::select(is_solved, hold.impulse, last.impulse),
                    twist: Vector::select(is_solved, hold.twist, last.twist),
                    pressing: Real::select(is_solved, hold.pressing, last.pressing),
                    cooling: Real::select(is_solved, hold.cooling, last.cooling),
                };
                if tick.notes_landings {
                    let quiet = quiet_speed(notes[number].radius.get(simd), tick.pull, h);
                    let lands = hold.pressing.positive()
                        & !last.cooling.positive()
                        & !last.pressing.positive()
                        & meeting.parting.below(-quiet);
                    for lane in lanes_of(bits(lands)) {
                        landings.push((number as u32, lane as u8, -meeting.parting[lane]));
                    }
                }
            }
            batch.hold.set(hold);
            loaded |= bits(hold.pressing.positive());
            batch.gap.set(meeting.gap);
            let lanes = bits(needs_care & meeting.is_closing(h));
            if lanes != 0 {
                flagged.push((number as u32, lanes));
            }

            let (impulse, twist) = (hold.impulse - last.impulse, last.twist - hold.twist);
            a.receive(-impulse, twist, mass);
            b.receive(impulse, twist, mass);
            if EXTRAS && tick.has_rolling_friction {
                roll(simd, &mut notes[number], [&mut a, &mut b], mass, hold.pressing);
            }
            a.scatter_velocity_and_rim(records, &ends.a);
            b.scatter_velocity_and_rim(records, &ends.b);
        }
    }
    region.contents.is_loaded = loaded != 0;
}

#[inline(always)]
fn roll<S: Simd, const D: usize>(
    simd: S,
    notes: &mut Notes<D>,
    [a, b]: [&mut Motion<Wide<S>, D>; 2],
    mass: Wide<S>,
    pressing: Wide<S>,
) {
    let (lever_a, last) = (notes.lever.get(simd), notes.roll.get_spin(simd));
    let lever_b = -lever_a + 1.0;
    let (give_a, give_b) = (mass * a.inverse_inertia * lever_a, mass * b.inverse_inertia * lever_b);
    let (rolling, limit) = (b.rim * lever_b - a.rim * lever_a, notes.rolling_friction.get(simd) * pressing);
    let roll = resist_rolling(last, rolling, give_a * lever_a + give_b * lever_b, limit);
    let roll = Vector::select((a.state + b.state).positive(), roll, last);
    notes.roll.set_spin(roll);
    a.rim -= (roll - last) * give_a;
    b.rim += (roll - last) * give_b;
}
