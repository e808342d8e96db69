// Springs, as in the engine's laws/spring.rs. Stiffness, damping and impulses are per reduced mass.

fn is_kind(spring: Spring, kind: u32) -> bool {
    return (spring.kinds & kind) != 0u;
}

// `k·e` or `k·e·|e|`, positive when it pulls.
fn tension_at(spring: Spring, elongation: f32) -> f32 {
    let taut = select(elongation, max(elongation, 0.0), is_kind(spring, PULL_ONLY));
    return spring.stiffness * taut * select(1.0, abs(taut), is_kind(spring, QUADRATIC));
}

// The elongation at which the law gives `tension`.
fn elongation_at(spring: Spring, tension: f32) -> f32 {
    if spring.stiffness == 0.0 {
        return 0.0;
    }
    let linear = tension / spring.stiffness;
    return select(linear, sign(linear) * sqrt(abs(linear)), is_kind(spring, QUADRATIC));
}

// The impulse of one substep: `λ = h·(f + c·v)`, where the ends part at `v = free − λ` once it has acted.
fn spring_impulse(force: f32, damping: f32, free: f32) -> f32 {
    return (force + damping * free) * control.h / (damping * control.h + 1.0);
}

// The damping that makes that an implicit step.
fn implicit_damping(damping: f32, stiffness: f32) -> f32 {
    let ratio = stiffness * control.h * control.h * SOFTENED_DAMPING_RATIO + RIGID_DAMPING_RATIO;
    return max(damping, 2.0 * ratio * sqrt(stiffness)) + stiffness * control.h;
}

fn smoothed(mean: f32, value: f32) -> f32 {
    let next = mean + (value - mean) * (LOAD_SMOOTHING * params.seconds / (1.0 + LOAD_SMOOTHING * params.seconds));
    return select(0.0, next, next > NEGLIGIBLE);
}

// What the ends' speed across a spring adds to the rate at which it lengthens during a substep: `v⊥²·h / 2l`.
fn swing(across_squared: f32, span: f32) -> f32 {
    return min(0.5 * across_squared * control.h / span, LARGEST_SWING * span / control.h);
}
