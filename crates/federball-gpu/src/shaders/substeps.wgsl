// Chooses the substep, by the rules of the engine's solver/substeps.rs. Rates are substeps a second. The rate may rise
// at once, also within a step, and falls by a share in each cycle.

// Rounds up, but not for the sake of a rounding error.
fn substeps_for(rate: f32, seconds: f32) -> u32 {
    return u32(clamp(ceil(rate * seconds * 0.9999), 1.0, 1e9));
}

fn is_limited(rate: f32) -> bool {
    return substeps_for(rate, params.seconds) > params.most_substeps;
}

fn raise_rate(rate: f32) {
    control.rate = min(max(control.rate, rate), f32(params.most_substeps) / params.seconds);
}

// Notes the rate at which a ball does not fall too far in a substep, or go too far round an attractor.
fn measure_field(index: u32) {
    let ball = balls[index];
    if ball.inverse_mass > 0.0 {
        let strength = field_strength_at(ball);
        balls[index].field_strength = strength;
        if ball.radius > 0.0 {
            note_worst(WORST_FIELD, sqrt(strength / ball.radius / (FALL_IN_A_SUBSTEP * params.overlap)));
        }
        note_worst(WORST_FIELD, orbital_rate(ball) / ORBIT_PHASE);
    }
}

// Divides what is left of the step into `count` equal substeps.
fn schedule_substeps(count: u32) {
    let h = (params.seconds - control.now) / f32(count);
    control.stretch = h / control.h;
    control.h = h;
    control.schedule_start = control.now;
    control.schedule_first = control.substep;
    control.substeps = control.substep + count;
}

@compute @workgroup_size(1)
fn choose_substeps() {
    if control.phase != OPEN {
        return;
    }
    control.least_rate = max(params.ringing_rate, take_worst(WORST_FIELD));
    control.spring_rate = take_worst(WORST_SPRING);
    raise_rate(max(control.least_rate, 1.0 / (LARGEST_STRETCH * control.h)));
    let count = min(substeps_for(control.rate, params.seconds), params.most_substeps);
    schedule_substeps(select(count, params.most_substeps, params.has_fixed_substeps != 0u));
    control.phase = WARM;
    control.is_capped = 0u;
    atomicStore(&control.worst[WORST_OVERLAP], 0u);
    atomicStore(&control.softened, 0u);
    atomicStore(&control.sighted, 0u);
    atomicStore(&control.rescued, 0u);
}

// Raises the rate to what a solve has shown, and decides whether the substep must change before the balls move.
fn observe_solve() {
    if !is_solving() || control.is_observed != 0u {
        return;
    }
    control.is_observed = 1u;
    let field_rate = take_worst(WORST_FIELD);
    if field_rate > 0.0 {
        control.least_rate = max(params.ringing_rate, field_rate);
    }
    control.misfit = take_worst(WORST_MISFIT);
    let bearing = sqrt(take_worst(WORST_LOAD) / control.h);
    let need = max(max(take_worst(WORST_MOTION), control.boost * bearing), control.least_rate);
    control.need = max(control.need, need);
    raise_rate(need);
    let is_stuck = control.misfit > params.overlap && (is_limited(need) || control.boost == LARGEST_BOOST);
    control.is_capped |= u32(is_stuck || is_limited(max(bearing, control.spring_rate)));
    control.revised_count = revised_count();
}

@compute @workgroup_size(1)
fn observe() {
    observe_solve();
}

// Other substeps for the rest of the step if the rate has moved far from the present ones, and else `NONE`.
fn revised_count() -> u32 {
    let left = control.substeps - control.substep;
    if left == 0u || params.has_fixed_substeps != 0u {
        return NONE;
    }
    let excess = control.rate * control.h;
    let rate = max(control.rate, 1.0 / (LARGEST_STRETCH * control.h));
    let wanted = min(substeps_for(rate, f32(left) * control.h), params.most_substeps - control.substep);
    let shrinks = excess > RATE_TOLERANCE && wanted > left;
    let grows = excess * RATE_TOLERANCE < 1.0 && wanted + u32(CYCLE) / 2u < left;
    return select(NONE, wanted, shrinks || grows);
}

// Counts a substep that begins. At the end of a cycle the rate may fall, or rise for what takes time.
fn count_substep() {
    control.substep += 1u;
    control.now = control.schedule_start + f32(control.substep - control.schedule_first) * control.h;
    control.undamped_substeps += 1u;
    control.unrelieved_substeps = select(min(control.unrelieved_substeps + 1u, u32(CYCLE)), 0u, is_relieving());
    control.cycle_phase = (control.cycle_phase + 1u) % u32(CYCLE);
    if control.cycle_phase != 0u {
        return;
    }
    let factor = select(BOOST_FALL, BOOST_RISE, control.misfit > params.overlap);
    control.boost = clamp(control.boost * factor, 1.0, LARGEST_BOOST);
    let need = max(control.need, control.spring_rate);
    control.need = 0.0;
    if control.spring_rate > control.rate {
        control.rate = min(control.spring_rate, control.rate * SPRING_RATE_RISE);
    } else if need < RATE_SLACK * control.rate {
        control.rate *= select(RATE_FALL, FAST_RATE_FALL, need < FAR_BELOW * control.rate);
    }
}
