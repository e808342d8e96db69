// Where each ball may go before the lists must be made anew: a sphere swept along its velocity, with a margin.

fn is_searching() -> bool {
    return control.phase == SEARCH && !has_overflowed();
}

fn is_group_searching(lane: u32) -> bool {
    if lane == 0u {
        broadcast = u32(is_searching());
    }
    return workgroupUniformLoad(&broadcast) != 0u;
}

fn has_overflowed() -> bool {
    return atomicLoad(&control.cached) > params.cache_room
        || atomicLoad(&control.found) > params.found_room
        || atomicLoad(&control.found_skins) > params.skin_room
        || atomicLoad(&control.found_walls) > params.wall_room;
}

// Makes the search the next stage, and `resume` the one after it.
fn call_search(resume: u32) {
    control.phase = SEARCH;
    control.resume = resume;
    control.searches += 1u;
    if resume != OPEN {
        var factor = select(1.0, MARGIN_AFTER_FEW_STRAYED, control.age > LASTING_LIST_SUBSTEPS);
        factor = select(factor, MARGIN_AFTER_OVERRUN, control.age < BRIEF_LIST_SUBSTEPS);
        let thickest = select(THICKEST_SPHERE_MARGIN, THICKEST_DISC_MARGIN, D == 2u);
        control.margin = clamp(control.margin * factor, THINNEST_MARGIN, thickest);
    } else if control.is_loose != 0u {
        control.margin = max(MARGIN_AFTER_LONG_LIFE * control.margin, THINNEST_MARGIN);
    }
    control.age = 0u;
    control.age_in_steps = 0u;
}

// Whether lists that still hold could be replaced by tighter ones.
fn is_loose() -> bool {
    return f32(control.age_in_steps) > LONGEST_LIST_LIFE && control.margin > THINNEST_MARGIN;
}

fn margin_for(radius: f32, speed: f32, span: f32) -> f32 {
    let liveliest = select(LIVELIEST_SPHERE_MARGIN, LIVELIEST_DISC_MARGIN, D == 2u);
    return control.thrift * (control.margin * radius + min(0.5 * speed * span, liveliest * radius));
}

// For how long a sweep at this speed runs: beyond a substep, but else across only a little of a periodic box.
fn span_at(speed: f32, wanted: f32) -> f32 {
    let crossing = select(HUGE, 2.0 * PERIOD_TRAVEL * params.shortest_period / max(speed, 1e-20), has(PERIODIC));
    return max(min(wanted, crossing), 1.5 * min(control.h, params.seconds));
}

// A search sees a sheared box's copies where they are halfway through its span, and allows for the rest of their way.
fn is_sheared_too_far() -> bool {
    return params.shear_speed != 0.0 && control.now + control.h > control.halfway + 0.501 * control.span;
}

fn sampled(number: u32) -> u32 {
    return select(scrambled(number) % params.balls, number, params.balls <= SAMPLES);
}

// Chooses from a sample of the balls for how long the sweeps run, and the size of the grid's cells.
@compute @workgroup_size(GROUP)
fn choose_sweeps(@builtin(local_invocation_index) lane: u32) {
    if !is_group_searching(lane) {
        return;
    }
    let h = min(control.h, params.seconds);
    let count = min(params.balls, SAMPLES);
    var paces = vec2f();
    for (var number = lane; number < count; number += GROUP) {
        let ball = balls[sampled(number)];
        if ball.radius > 0.0 && (control.has_lists == 0u || first_link(sampled(number)) != NONE) {
            // One bullet must not shorten the sweeps for all, so each ball's say is limited.
            let pace = length(ball.velocity) / ball.radius + sqrt(ball.field_strength / ball.radius);
            paces += vec2f(min(pace, 8.0 / h), 1.0);
        }
    }
    let pace = group_sum(paces, lane);
    let wanted = control.thrift * min(MEAN_SWEEP * max(pace.y, 1.0) / max(pace.x, 1e-9), params.seconds);
    let span = span_at(2.0 * abs(params.shear_speed), wanted);
    var sizes = vec2f();
    for (var number = lane; number < count; number += GROUP) {
        let ball = balls[sampled(number)];
        let speed = length(ball.velocity);
        if ball.radius > 0.0 {
            sizes += vec2f(log2(2.0 * (ball.radius + margin_for(ball.radius, speed, span)) + speed * span), 1.0);
        }
    }
    let size = group_sum(sizes, lane);
    for (var color = lane; color < 2u * COLORS; color += GROUP) {
        atomicStore(&control.heap[COUNTS + color], 0u);
    }
    if lane == 0u {
        control.span = span;
        control.halfway = control.now + 0.5 * span;
        control.cell_size = 1.35 * exp2(size.x / max(size.y, 1.0));
        control.is_cached = 1u;
        atomicStore(&control.levels, 0u);
        atomicStore(&control.tiled, 0u);
        atomicStore(&control.within_tiles, 0u);
        atomicStore(&control.found_colors[0], 0u);
        atomicStore(&control.found_colors[1], 0u);
    }
}

fn sweep_ball(index: u32) {
    let ball = balls[index];
    let origin = ball.anchor + (ball.shift + ball.velocity * impact_history(index).since);
    var fastest = squared(ball.velocity);
    var fall = ball.field_strength * control.span * control.span * control.thrift;
    if control.has_lists != 0u && index < control.listed_balls {
        for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
            fastest = max(fastest, squared(balls[partner(index, slot)].velocity));
            fall = 0.0;
        }
    }
    let room = margin_for(ball.radius, sqrt(fastest), control.span) + min(fall, 0.5 * ball.radius);
    // The margin also covers the rounding of positions far from the origin.
    let rounding = 5e-7 * dot(abs(origin) + abs(ball.velocity) * control.span, Vector(1.0));
    courses[index].origin = origin;
    courses[index].travel = ball.velocity * span_at(length(ball.velocity), control.span);
    courses[index].radius = ball.radius;
    courses[index].role = select(FIXED, INNER, ball.inverse_mass > 0.0);
    courses[index].margin = select(0.0, room, ball.inverse_mass > 0.0) + rounding;
    for (var kind = 0u; kind < 2u; kind++) {
        atomicStore(&marks[index].degrees[kind], 0u);
        atomicStore(&marks[index].colors[kind], 0u);
        atomicStore(&marks[index].tickets[kind], 0u);
    }
    atomicStore(&marks[index].newest_link, NONE);
    atomicStore(&marks[index].first_cached, NONE);
    for (var bucket = index; bucket <= params.bucket_mask; bucket += params.balls) {
        atomicStore(&buckets[bucket], NONE);
    }
    for (var word = index; word < row_count() * TILE_ROW; word += params.balls) {
        atomicStore(&control.heap[params.tile_rows + word], 0u);
    }
}

// Whether the ball will have left its margin by the end of the coming substep.
fn exceeds_margin(index: u32, ball: Ball) -> bool {
    let travel = courses[index].travel;
    let margin = courses[index].margin;
    let end = ball.velocity * control.h - way_to(ball, to_space(courses[index].origin));
    return ball.radius > 0.0 && squared(end - travel * share_along(travel, end)) > margin * margin;
}
