// Springs. The host has decided which ring and which are rigid, and has sorted them by colour.

// A spring at one instant.
struct Extension {
    along: Vector,
    span: f32,
    // What its muscle multiplies its length by, and how fast that grows.
    contraction: f32,
    growth: f32,
}

// The ball at the other end of one of a ball's springs, and the slot of that spring.
fn joint_of(joint: u32) -> vec2u {
    let both = row_bits(params.joints + joint / 2u);
    return select(both.xy, both.zw, joint % 2u == 1u);
}

fn extension_of(spring: Spring, a: Ball, b: Ball) -> Extension {
    let line = between(a, b);
    let span = length(line);
    // Ends on one spot have no direction to part in, so they are given one.
    var extension = Extension(select(from_space(vec3f(1.0, 0.0, 0.0)), line / span, span > 0.0), span, 1.0, 0.0);
    if has(CHANGES) && spring.amplitude > 0.0 {
        let wave = sine_cosine(TAU * (spring.phase + spring.frequency * control.now)) * spring.amplitude;
        extension.contraction += wave.x;
        extension.growth = TAU * spring.frequency * wave.y;
    }
    return extension;
}

// The impulse on the first ball that follows on `last`.
fn next_spring_impulse(spring: Spring, extension: Extension, velocity: Vector, last: Vector) -> Vector {
    let h = control.h;
    let along = extension.along;
    let is_rigid = is_kind(spring, RIGID);
    let is_quadratic = is_kind(spring, QUADRATIC);
    let rest = spring.length * extension.contraction;
    let parting = dot(velocity, along);
    var free = parting + dot(last, along) - select(0.0, spring.length * extension.growth, is_rigid);
    if rest > 0.0 && extension.span > 0.5 * rest {
        free += swing(squared(velocity) - parting * parting, extension.span);
    }
    var elongation = extension.span - rest;
    if has(CHANGES) && spring.yield_strain > 0.0 && !is_rigid {
        let give = spring.yield_strain * spring.original_length * extension.contraction;
        elongation = clamp(elongation, -give, give);
    }
    let cap = select(select(4.0, 1.0 / spring.crowding, is_quadratic), 1.0, is_rigid) / (h * h);
    let lawful = spring.stiffness * select(1.0, abs(elongation), is_quadratic);
    let secant = min(lawful, cap);
    var damping = spring.damping;
    if is_rigid {
        // Damping is capped in step with the stiffness, or the spring would creep to its length.
        let tangent = select(secant, min(2.0 * secant, cap), is_quadratic);
        damping = implicit_damping(damping * (cap / max(lawful, cap)), tangent);
        if rest <= 0.0 {
            // A rigid spring without length is a joint, and holds in every direction.
            return (along * (extension.span * secant) + (velocity + last) * damping) * (h / (damping * h + 1.0));
        }
    }
    let taut = spring_impulse(secant * elongation, damping, free);
    // A slack string that is rigid is caught just as it becomes taut.
    let slack = select(0.0, free + elongation / h, is_rigid && !is_quadratic);
    return along * select(taut, max(select(taut, slack, elongation < 0.0), 0.0), is_kind(spring, PULL_ONLY));
}

// When a step opens, it points the impulse along the spring, and that of a ringing spring follows from its state.
// Within a step the impulse must stay what the velocities have received.
fn warm_spring(slot: u32) {
    let spring = springs[slot];
    let a = balls[spring.a];
    let b = balls[spring.b];
    let extension = extension_of(spring, a, b);
    var tension = spring.tension * control.h;
    if !is_kind(spring, RIGID) {
        // The velocities have the elastic force in them already, so damping must not answer it again.
        let elongation = extension.span - spring.length * extension.contraction;
        let bent = min(spring.stiffness * abs(elongation), 1.0 / (spring.crowding * control.h * control.h));
        let elastic = select(spring.stiffness, bent, is_kind(spring, QUADRATIC)) * elongation * control.h;
        let next = next_spring_impulse(spring, extension, velocity_near(a, b) - a.velocity, extension.along * elastic);
        tension = dot(next, extension.along);
    }
    let impulse = select(from_space(spring.impulse), extension.along * tension, control.phase == WARM);
    springs[slot].impulse = to_space(impulse);
    warm(spring.a, a, impulse, Spin(0.0), spring.mass);
    warm(spring.b, b, -impulse, Spin(0.0), spring.mass);
}

// Lets a spring break or yield. A rigid one does so by how far apart its ends would be if it were as stiff as asked.
fn strain_spring(slot: u32, spring: Spring, extension: Extension, tension: f32) {
    let rest = spring.length * extension.contraction;
    var span = extension.span;
    if is_kind(spring, RIGID) {
        let elongation = span - rest;
        let doubt = GROSS_STRAIN * spring.original_length;
        let least = max(elongation - doubt, min(elongation, 0.0));
        span = rest + min(max(elongation_at(spring, tension), least), min(elongation + doubt, max(elongation, 0.0)));
    }
    let breaking = spring.original_length * extension.contraction * (1.0 + spring.break_strain);
    if spring.break_strain > 0.0 && span > breaking {
        springs[slot].kinds = BROKEN;
        springs[slot].stiffness = 0.0;
        springs[slot].damping = 0.0;
        atomicStore(&control.has_broken, 1u);
    }
    if spring.yield_strain > 0.0 && extension.contraction > 0.0 {
        let give = spring.yield_strain * spring.original_length;
        let longest = select(span / extension.contraction + give, HUGE, is_kind(spring, PULL_ONLY));
        springs[slot].length = min(max(spring.length, span / extension.contraction - give), longest);
    }
}

fn solve_spring(slot: u32) {
    let spring = springs[slot];
    let a = balls[spring.a];
    let b = balls[spring.b];
    let extension = extension_of(spring, a, b);
    let last = from_space(spring.impulse) * stretch();
    let impulse = next_spring_impulse(spring, extension, velocity_near(a, b) - a.velocity, last);
    let tension = dot(impulse, extension.along) / control.h;
    springs[slot].impulse = to_space(impulse);
    springs[slot].tension = tension;
    let change = impulse - last;
    var ends = Ends(pushed(a, change, Spin(0.0), spring.mass), pushed(b, -change, Spin(0.0), spring.mass), true);
    let may_give = spring.break_strain + spring.yield_strain > 0.0 && !is_kind(spring, BROKEN);
    if is_relieving() && (is_kind(spring, RIGID) || may_give) && (tension > 0.0 || !is_kind(spring, PULL_ONLY)) {
        ends = relieved(ends, extension.along * dot(a.relief - b.relief, extension.along), HELD);
    }
    keep_motion(spring.a, ends.a);
    keep_motion(spring.b, ends.b);
    let original = spring.original_length * extension.contraction;
    if is_kind(spring, BRACE) && abs(extension.span - original) > FOLDING_STRAIN * original {
        control.is_strained = 1u;
    }
    if has(CHANGES) && may_give {
        strain_spring(slot, spring, extension, tension);
    }
}

// The stabilization term: each spring takes away a share of the elastic forces of the ball's other springs.
fn stabilize(index: u32) {
    let fact = facts[place_of(index)];
    var pulls = Vector(0.0);
    var shares = 0.0;
    var own_parts = Vector(0.0);
    for (var joint = fact.first_joint; joint < fact.end_joint && is_free(index); joint++) {
        let spring = springs[joint_of(joint).y];
        let extension = extension_of(spring, balls[index], balls[joint_of(joint).x]);
        let elongation = extension.span - spring.length * extension.contraction;
        let tension = select(tension_at(spring, elongation), spring.tension, is_kind(spring, RIGID));
        let share = min(spring.stabilization * abs(elongation), 1.0);
        pulls += extension.along * (tension * spring.mass);
        own_parts += extension.along * (tension * spring.mass * share);
        shares += share;
    }
    jolt(index, (own_parts - pulls * shares) * (balls[index].inverse_mass * forces_seconds()));
}

// Notes what the spring asks of the next step's substeps.
fn survey_spring(slot: u32) {
    let spring = springs[slot];
    let a = balls[spring.a];
    let b = balls[spring.b];
    if is_kind(spring, RIGID) {
        let load = smoothed(spring.load, abs(spring.tension));
        let size = max(spring.original_length, a.radius + b.radius);
        let lawful = elongation_at(spring, load);
        springs[slot].load = load;
        if size > 0.0 {
            let foreseen = max(load, spring.burden);
            note_worst(WORST_SPRING, sqrt(foreseen / (elongation_at(spring, foreseen) + RIGID_STRETCH * size)));
        }
        if load * control.h * control.h > 1.1 * lawful + 10.0 * RIGID_STRETCH * size {
            atomicAdd(&control.softened, 1u);
        }
    } else if is_kind(spring, QUADRATIC) {
        let extension = extension_of(spring, a, b);
        let elongation = abs(extension.span - spring.length * extension.contraction);
        note_worst(WORST_SPRING, sqrt(2.0 * spring.stiffness * elongation * spring.crowding) / RINGING_PHASE);
    }
    if spring.amplitude > 0.0 {
        springs[slot].phase = fract(spring.phase + spring.frequency * params.seconds);
    }
}
