// The passes over all balls, and the choice of what comes after a solve. The stages are those of the engine's
// solver/mod.rs, and `control.phase` says which is due: a dispatch for any other does nothing.

// A step starts from what the last one left for the host, so a failed step changes nothing there.
fn load_ball(index: u32) {
    let place = select(index, place_of(index), index < control.sorted_balls);
    let inverse_mass = facts[place].inverse_mass;
    var ball = Ball();
    ball.anchor = from_space(shown[place].position);
    ball.shift = from_space(details[place].residual);
    ball.material = facts[place].material;
    ball.drag = facts[place].drag;
    if inverse_mass != GONE {
        ball.radius = shown[place].radius;
        ball.velocity = from_space(shown[place].velocity);
        ball.rim = from_axial(details[place].spin) * ball.radius;
        ball.inverse_mass = inverse_mass;
        if ball.radius > 0.0 && facts[place].body == NONE {
            ball.inverse_inertia = inverse_mass * select(2.5, 2.0, D == 2u);
        }
    }
    if inverse_mass > 0.0 {
        ball.relief = from_space(details[place].relief);
        ball.confinement = details[place].confinement;
    }
    ball.field_strength = field_strength_at(ball);
    balls[index] = ball;
    if index >= control.sorted_balls {
        courses[index].place = place;
    }
    courses[index].peak_stress = details[place].peak_stress;
    clear_warm_start(index);
    note_field(index, ball);
    if index == 0u {
        control.phase = OPEN;
        control.substep = 0u;
        control.now = 0.0;
        control.searches = 0u;
        control.resizes = 0u;
        control.rounds = 0u;
        control.most_busy_rounds = 0u;
        if params.is_edited != 0u || control.is_loose != 0u {
            call_search(OPEN);
        }
    }
}

fn clear_warm_start(index: u32) {
    bases[index] = Base(Vector(0.0), Spin(0.0));
}

// Completes the warm start, and applies half a substep's impulses if the step has just opened.
fn end_warm_start(index: u32) {
    let ball = balls[index];
    if ball.inverse_mass > 0.0 {
        warm_walls(index, ball);
        set_out(index, ball, bases[index].velocity, bases[index].rim, select(0.0, 0.5, control.phase == WARM));
    }
}

// Gives a ball its warm start, and applies a `share` of a substep of that and of the fields.
fn set_out(index: u32, ball: Ball, warm_start: Vector, warm_rim: Spin, share: f32) {
    let fields = uniform_field() * control.h + field_change(index, ball);
    let velocity = ball.velocity + (warm_start + fields) * share;
    let rim = ball.rim + warm_rim * share;
    balls[index].velocity = velocity;
    balls[index].rim = rim;
    bases[index].velocity = velocity - warm_start;
    bases[index].rim = rim - warm_rim;
}

fn begin_solving() {
    if control.phase == WARM {
        control.phase = REPEAT;
    }
}

fn is_warming() -> bool {
    return control.phase == SUBSTEP || control.phase == WARM;
}

fn is_integrating() -> bool {
    return control.phase == SUBSTEP || control.phase == RESIZE;
}

fn are_forces_due() -> bool {
    return is_warming() || control.phase == RESIZE;
}

// The share of a substep's impulses that the velocities get. They belong to the middle of a substep: half of one after
// the start of a step, and elsewhere when its length changes.
fn forces_share() -> f32 {
    return select(select(1.0, 0.5 - 0.5 / stretch(), control.phase == RESIZE), 0.5, control.phase == WARM);
}

fn forces_seconds() -> f32 {
    return forces_share() * control.h;
}

// Takes a ball's velocity and warm start to a substep of another length. Its contacts follow in the next solve.
fn resize(index: u32, ball: Ball) {
    let warm_start = (ball.velocity - bases[index].velocity) * stretch();
    let warm_rim = (ball.rim - bases[index].rim) * stretch();
    set_out(index, ball, warm_start, warm_rim, forces_share());
}

// Moves a ball on by a substep, and gives it the fields and the warm start.
fn integrate(index: u32) {
    var ball = balls[index];
    if ball.inverse_mass == 0.0 {
        return;
    }
    if control.phase == RESIZE {
        resize(index, ball);
        return;
    }
    let warm_start = ball.velocity - bases[index].velocity;
    let warm_rim = ball.rim - bases[index].rim;
    let gliding = glide(ball.drag);
    ball.shift += ball.velocity * gliding.x;
    ball.velocity *= gliding.y;
    if is_last_substep() {
        courses[index].before = ball.velocity;
        courses[index].before_rim = ball.rim;
    }
    let fallen = ball.velocity + uniform_field() * control.h;
    ball.velocity = fallen + warm_start;
    let base = fallen + field_change(index, ball);
    bases[index].velocity = base;
    bases[index].rim = ball.rim;
    balls[index].shift = ball.shift;
    balls[index].velocity = base + warm_start;
    balls[index].rim = ball.rim + warm_rim;
}

// By their bits, since a shader compiler may take it that no number is NaN.
fn are_within_limits(parts: vec3f) -> bool {
    return all((bitcast<vec3u>(parts) & vec3u(0x7fffffffu)) <= vec3u(bitcast<u32>(MAGNITUDE)));
}

// After a solve, a ball's path through the next substep is known.
fn watch_ball(index: u32) {
    apply_relief(index);
    let ball = balls[index];
    let motion = to_space(ball.velocity) + to_axial(ball.rim);
    if !are_within_limits(to_space(ball.anchor + ball.shift)) || !are_within_limits(motion) {
        atomicMin(&control.lost, place_of(index));
    } else if !is_last_substep() && exceeds_margin(index, ball) {
        control.is_overrun_by_solve = 1u;
    }
}

fn advance() {
    observe_solve();
    if !(is_solving() || control.phase == IMPACTS) {
        return;
    }
    control.is_strained = 0u;
    control.is_observed = 0u;
    if control.has_damped != 0u {
        control.has_damped = 0u;
        control.undamped_substeps = 0u;
    }
    control.most_busy_rounds = max(control.most_busy_rounds, control.busy_rounds);
    if atomicLoad(&control.lost) != NONE {
        control.phase = DIVERGED;
    } else if is_last_substep() {
        control.phase = CLOSE;
        control.age_in_steps += 1u;
        control.is_loose = u32(is_loose());
    } else if control.revised_count != NONE {
        schedule_substeps(control.revised_count);
        control.phase = RESIZE;
        control.is_overrun_by_solve = 0u;
        control.resizes += 1u;
    } else if control.is_overrun_by_solve != 0u {
        control.repeats += 1u;
        call_search(select(REPEAT, IMPACTS, control.repeats > MOST_REPEATS));
    } else if atomicLoad(&control.is_overrun_by_impact) != 0u {
        call_search(IMPACTS);
    } else if atomicLoad(&control.queued[0]) > 0u {
        control.phase = IMPACTS;
        control.most_busy_rounds = max(control.most_busy_rounds, u32(atomicLoad(&control.queued[0]) > BUSY));
    } else {
        control.phase = SUBSTEP;
        count_substep();
        control.stamp += 1u;
        control.age += 1u;
        control.repeats = 0u;
        control.busy_rounds = 0u;
    }
}

// What has decayed to nothing becomes zero, as on the CPU.
fn flushed(parts: vec3f) -> vec3f {
    return select(vec3f(), parts, abs(parts) > vec3f(NEGLIGIBLE));
}

// The reported velocity is the mean of those before and after the last solve.
fn finish_ball(index: u32) {
    let ball = balls[index];
    let place = place_of(index);
    if ball.inverse_mass == 0.0 {
        shown[place].radius = ball.radius;
        return;
    }
    var normal_impulse = 0.0;
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        normal_impulse += walls[slot].impulse.normal / ball.inverse_mass;
    }
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        let other = balls[partner(index, slot)];
        normal_impulse += pair_impulse(slot).normal / (ball.inverse_mass + other.inverse_mass);
        let overlap = ball.radius + other.radius - length(between(ball, other));
        note_worst(WORST_OVERLAP, overlap / min(ball.radius, other.radius));
    }
    let per_radius = select(0.0, 1.0 / ball.radius, ball.radius > 0.0);
    let per_surface = per_radius / TAU * select(0.5 * per_radius, 1.0, D == 2u);
    let image = image_inside(ball.anchor + ball.shift, params.seconds);
    let position = rounded(to_space(ball.anchor + ball.shift + image.shift));
    let velocity = flushed(to_space(0.5 * (courses[index].before + ball.velocity) + image.velocity));
    let spin = flushed(to_axial(0.5 * (courses[index].before_rim + ball.rim))) * per_radius;
    let residual = flushed(to_space(image.shift - way_to(ball, position)));
    shown[place] = Shown(position, ball.radius, velocity, normal_impulse / control.h * per_surface);
    details[place] = Detail(spin, courses[index].peak_stress, residual, 0u, to_space(ball.relief), ball.confinement);
}

// Tells the host of a ball whose path through the step meets the box of a sink or of an emitter's mouth.
fn sight_ball(place: u32) {
    let ball = shown[place];
    let back = ball.position - ball.velocity * params.seconds;
    let low = min(ball.position, back) - ball.radius;
    let high = max(ball.position, back) + ball.radius;
    var node = params.zones;
    if facts[place].inverse_mass != GONE && next_item(&node, params.zones_end, low, high) != NONE {
        let number = atomicAdd(&control.sighted, 1u);
        if number < params.sighting_room {
            sightings[number] = Sighting(ball.position, place, ball.velocity, 0u);
        }
    }
}

// Tells the host that a batch has run to its end.
@compute @workgroup_size(1)
fn echo() {
    control.echoes += params.serial;
}
