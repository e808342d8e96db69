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

// The rate at which a ball does not go too far from rest in a substep.
fn rate_for_acceleration(acceleration: f32, radius: f32) -> f32 {
    return select(0.0, sqrt(acceleration / radius / (FALL_IN_A_SUBSTEP * params.overlap)), radius > 0.0);
}

// Attractors' fields change as a ball moves.
fn measure_field(index: u32) {
    var ball = balls[index];
    ball.field_strength = field_strength_at(ball);
    balls[index].field_strength = ball.field_strength;
    note_field(index, ball);
}

// Notes the rates that the fields, a periodic box, an applied force and the grab ask for.
fn note_field(index: u32, ball: Ball) {
    if ball.inverse_mass == 0.0 {
        return;
    }
    note_worst(WORST_FIELD, max(rate_for_acceleration(ball.field_strength, ball.radius), crossing_rate(ball)));
    note_worst(WORST_FIELD, orbital_rate(ball) / ORBIT_PHASE);
    let force = length(applied_force(index));
    var pushing = rate_for_acceleration(force * ball.inverse_mass, ball.radius);
    if is_grabbed(index) {
        let away = length(way_to(ball, params.grab_target));
        let pull = min(GRAB_FREQUENCY * GRAB_FREQUENCY * away, params.grab_strongest);
        pushing = max(pushing, max(rate_for_acceleration(pull, ball.radius), GRAB_FREQUENCY / SMOOTH_PHASE));
    }
    note_worst(WORST_FIELD, min(pushing, MOST_FOR_ACCURACY / params.seconds));
}

// A rigid spring is as stiff as the substep allows, so the rate that springs get for their loads must change slowly.
fn follow_springs() {
    let seconds = params.seconds;
    let rate = control.spring_rate;
    let need = min(control.spring_demand, f32(params.most_substeps) / seconds);
    control.spring_idle_seconds = select(0.0, control.spring_idle_seconds + seconds, need < RATE_SLACK * rate);
    if rate == 0.0 {
        control.spring_rate = need;
    } else if need > rate {
        control.spring_rate = min(need, max(rate, control.least_rate) * (1.0 + SPRING_RATE_RISE * seconds));
    } else if control.spring_idle_seconds > SPRING_PATIENCE {
        control.spring_rate = max(need, rate / (1.0 + SPRING_RATE_FALL * seconds));
    }
}

// Divides what is left of the step into `count` equal substeps.
fn schedule_substeps(count: u32) {
    let h = (params.seconds - control.now) / f32(count);
    control.stretch = h / control.h;
    control.h = h;
    control.firmness = 1.0;
    control.schedule_start = control.now;
    control.schedule_first = control.substep;
    control.substeps = control.substep + count;
}

// A sudden short step must not stiffen the closed contacts all at once: that would turn the least residue of a velocity
// into a large force. They stay as soft as in a substep of `soft_h`, which shrinks from step to step.
fn choose_firmness(last_h: f32) {
    let soft_h = min(max(last_h, control.soft_h), 1.0 / control.rate) / LARGEST_STRETCH;
    control.soft_h = select(0.0, soft_h, soft_h > control.h);
    control.firmness = select(1.0, (control.h / soft_h) * (control.h / soft_h), soft_h > control.h);
}

fn choose_substeps() {
    if control.phase != OPEN {
        return;
    }
    control.least_rate = max(params.ringing_rate, take_worst(WORST_FIELD));
    control.spring_demand = take_worst(WORST_SPRING);
    follow_springs();
    let last_h = control.h;
    let longest = LARGEST_STRETCH * max(last_h, select(0.0, control.soft_h, control.spring_rate == 0.0));
    raise_rate(max(max(control.least_rate, control.spring_rate), 1.0 / longest));
    let count = min(substeps_for(control.rate, params.seconds), params.most_substeps);
    schedule_substeps(select(count, params.most_substeps, params.has_fixed_substeps != 0u));
    choose_firmness(last_h);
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
    control.needs_relief = u32(control.misfit > RELIEF_ONSET * params.overlap) | control.is_flattened;
    control.is_flattened = 0u;
    let bearing = sqrt(take_worst(WORST_LOAD) / control.h);
    let easing = select(0.0, EASING_SUBSTEPS / params.seconds, control.misfit > max(params.overlap, LANDING_OVERLAP));
    let need = max(max(take_worst(WORST_MOTION), control.boost * bearing), max(control.least_rate, easing));
    control.need = max(control.need, need);
    raise_rate(need);
    let is_beyond_target = take_worst(WORST_OVERLAP) > params.overlap;
    let is_stuck = is_beyond_target && (is_limited(need) || control.boost == LARGEST_BOOST);
    control.is_capped |= u32(is_stuck || is_limited(max(bearing, control.spring_demand)));
    control.revised_count = revised_count();
    control.is_overrun_by_solve |= u32(is_sheared_too_far());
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

// Counts a substep that begins. At the end of a cycle the rate falls, if it has not been needed.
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
    if need < RATE_SLACK * control.rate {
        control.rate *= select(RATE_FALL, FAST_RATE_FALL, need < FAR_BELOW * control.rate);
    }
}
