// The periodic box, as in the engine's model/periodic.rs, and the sum `Σ J⊗d` of its solver/stress.rs.

// What is to be added to a position and a velocity to get those of a copy.
struct Image {
    shift: Vector,
    velocity: Vector,
}

// The periods in a way along each axis, to the nearest whole number.
fn periods_in(way: vec3f) -> vec3f {
    let repeats = params.periods > vec3f();
    return select(vec3f(), round(way / select(vec3f(1.0), params.periods, repeats)), repeats);
}

// How far along x the image above is, `time` into the step.
fn shear_at(time: f32) -> vec3f {
    return vec3f(params.shear_offset + params.shear_speed * time, 0.0, 0.0);
}

// The nearest copy of what lies a `way` off.
fn nearest_image(way: Vector, time: f32) -> Image {
    if !has(PERIODIC) {
        return Image(Vector(0.0), Vector(0.0));
    }
    let rows = periods_in(to_space(way)).y;
    let slid = -rows * shear_at(time);
    let shift = slid - periods_in(to_space(way) + slid) * params.periods;
    return Image(from_space(shift), from_space(vec3f(-rows * params.shear_speed, 0.0, 0.0)));
}

fn image_inside(point: Vector, time: f32) -> Image {
    return nearest_image(point - from_space(params.box_center), time);
}

fn between_at(a: Ball, b: Ball, time: f32) -> Vector {
    if !has(PERIODIC) {
        return direct_way(a, b);
    }
    let anchors = offset(to_space(a.anchor), to_space(b.anchor));
    return from_space(rounded(anchors + to_space(nearest_image(direct_way(a, b), time).shift))) - a.shift + b.shift;
}

// The velocity of the copy of `b` that is nearest to `a`.
fn velocity_near(a: Ball, b: Ball) -> Vector {
    return b.velocity + nearest_image(direct_way(a, b), control.now).velocity;
}

fn meet_across_a_side(a: Ball, b: Ball) -> bool {
    return any(nearest_image(direct_way(a, b), control.now).shift != Vector(0.0));
}

// The substeps a second at which a ball crosses little of the box in one, so that its nearest copy stays the same.
fn crossing_rate(ball: Ball) -> f32 {
    if !has(PERIODIC) || ball.radius == 0.0 {
        return 0.0;
    }
    return max(length(ball.velocity), 0.5 * abs(params.shear_speed)) / (PERIOD_TRAVEL * params.shortest_period);
}

// The symmetric part of `J⊗d`, as xx, yy, zz and xy, yz, zx, for one of the sums that the host adds up.
fn virial_terms(impulse: Vector, way: Vector, stripe: u32) -> Terms {
    let j = to_space(impulse);
    let d = to_space(way);
    return Terms(j * d, VIRIALS + 6u * (stripe % VIRIAL_STRIPES), 0.5 * (j * d.yzx + j.yzx * d));
}

// Of a pair, or beyond the pairs of a spring. The substep has been counted, but the balls have yet to move.
fn virial_of(number: u32) -> Terms {
    let time = control.now - control.h;
    if number >= control.listed[PAIRS] {
        let spring = springs[number - control.listed[PAIRS]];
        let way = between_at(balls[spring.a], balls[spring.b], time);
        return virial_terms(from_space(spring.impulse) * -spring.mass, way, 0u);
    }
    let a = balls[links[number].a];
    let b = balls[links[number].b];
    let impulse = pair_impulse(number);
    let way = between_at(a, b, time);
    let pull = pair_pull(a, b, way, impulse) * control.h;
    return virial_terms(impulse.linear / (a.inverse_mass + b.inverse_mass) - pull, way, 0u);
}

@compute @workgroup_size(GROUP)
fn sum_virial(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let count = agreed(select(0u, control.listed[PAIRS] + control.listed[SPRINGS], control.phase == SUBSTEP), lane);
    var sum = virial_terms(Vector(0.0), Vector(0.0), group.x);
    for (var number = group.x * GROUP + lane; number < count; number += launch.groups * GROUP) {
        let terms = virial_of(number);
        sum.first += terms.first;
        sum.second += terms.second;
    }
    add_terms(sum, lane);
}
