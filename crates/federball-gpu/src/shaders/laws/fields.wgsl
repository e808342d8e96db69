// What acts on a ball without touching it, as in the engine's laws/fields.rs and solver/constraints/grab.rs.

// Under `dv/dt = −γ·v`, the distance covered in a substep per speed, and the share of speed left.
fn glide(rate: f32) -> vec2f {
    let decay = min(rate * control.h, 1e9);
    let half_more = 0.5 * decay + 1.0;
    let left = 1.0 / (decay * half_more + 1.0);
    return select(vec2f(control.h, 1.0), vec2f(half_more * left * control.h, left), rate > 0.0);
}

// Gravity, and the push of the wind on a ball at rest.
fn uniform_field() -> Vector {
    return from_space(params.gravity + params.breeze);
}

// `a = s/r²` outside an attractor's radius `R`, and `a = s·r/R³` inside it.
fn attraction(ball: Ball) -> Vector {
    var sum = Vector(0.0);
    for (var place = params.attractors; place < params.attractors_end; place += 2u) {
        let towards = way_to(ball, row(place).xyz);
        let away = max(length(towards), row(place).w);
        sum += towards / away * (row(place + 1u).x / away / away);
    }
    return sum;
}

// The acceleration by gravity and attractors, which sets the scale of slow speeds near a ball. Cohesion presses a ball
// on as a field would, so it counts too.
fn field_strength_at(ball: Ball) -> f32 {
    let clinging = select(0.0, surface_at(ball.material).cohesion * ball.radius * ball.inverse_mass, has(COHESION));
    return min(length(from_space(params.gravity) + attraction(ball)) + clinging, MAGNITUDE);
}

// The angular velocity of a circular orbit at a ball, `√(s/r³)`, summed over the attractors in squares.
fn orbital_rate(ball: Ball) -> f32 {
    var sum = 0.0;
    for (var place = params.attractors; place < params.attractors_end; place += 2u) {
        let away = max(length(way_to(ball, row(place).xyz)), row(place).w);
        sum += abs(row(place + 1u).x) / away / away / away;
    }
    return sqrt(sum);
}

// The change of velocity in one implicit step of the critically damped spring that holds a grabbed ball.
fn grab_change(ball: Ball) -> Vector {
    let h = control.h;
    let stiffness = GRAB_FREQUENCY * GRAB_FREQUENCY;
    let damping = GRAB_FREQUENCY * (2.0 + GRAB_FREQUENCY * h);
    let away = from_space(params.gravity) / stiffness - way_to(ball, params.grab_target);
    let change = (away * stiffness + ball.velocity * damping) * (-h / (1.0 + h * damping * params.grab_burden));
    return limited(change, params.grab_strongest * h) * params.grab_burden;
}

fn is_grabbed(index: u32) -> bool {
    return params.grabbed != NONE && place_of(index) == params.grabbed;
}

fn applied_force(index: u32) -> Vector {
    if params.forced_balls == 0u || place_of(index) >= params.forced_balls {
        return Vector(0.0);
    }
    return from_space(row(params.forces + place_of(index)).xyz);
}

// The change of velocity in a substep by attractors, applied forces and the grab.
fn field_change(index: u32, ball: Ball) -> Vector {
    if !has(FIELDS) {
        return Vector(0.0);
    }
    var change = (attraction(ball) + applied_force(index) * ball.inverse_mass) * control.h;
    if is_grabbed(index) {
        change += grab_change(ball);
    }
    return change;
}
