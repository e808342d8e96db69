// Lasting contacts, as in the engine's laws/contact.rs. Impulses are per reduced mass, and the normal points from the
// first party to the second.

const EASING = 2.0;
const STEEP = 0.9;

// What a contact applied in the last substep.
struct ContactImpulse {
    linear: Vector,
    // Its part along the normal. If there is none, minus the substeps for which it stays a contact.
    normal: f32,
    angular: Spin,
}

// What a contact carries over from step to step.
struct ContactHistory {
    roll: Spin,
    // Its force, smoothed once and twice.
    load: f32,
    steady_load: f32,
    // Overlap that it was born with, and does not push against yet.
    forgiven: f32,
}

// A contact at one instant, with its last impulse already applied.
struct ContactPoint {
    normal: Vector,
    separation: f32,
    contact_distance: f32,
    velocity: Vector,
    normal_velocity: f32,
}

fn contact_point(normal: Vector, apart: f32, contact_distance: f32, velocity: Vector) -> ContactPoint {
    return ContactPoint(normal, apart - contact_distance, contact_distance, velocity, dot(velocity, normal));
}

// materials.rs declares `Surface`. Its `bounces` is 0 for the balls of soft bodies, and else 1.
fn mixed(a: Surface, b: Surface) -> Surface {
    return Surface(
        a.bounces * b.bounces,
        a.bounces * b.bounces * max(a.restitution, b.restitution),
        sqrt(a.friction * b.friction),
        max(a.rolling_friction, b.rolling_friction),
    );
}

// The slowest approach that is an impact.
fn impact_threshold(restitution: f32, radius: f32, contact_distance: f32) -> f32 {
    let field = params.field_strength;
    let quiet = max(sqrt(2.0 * SETTLING_HEIGHT * field * radius), 2.0 * field * control.h);
    let fading = min((1.0 - restitution) / ELASTIC_RANGE, 1.0);
    return select(TUNNELING_APPROACH * contact_distance / control.h, quiet * fading, restitution > 0.0);
}

fn is_closing(point: ContactPoint) -> bool {
    return point.separation + point.normal_velocity * control.h < point.contact_distance * TOUCHING;
}

fn cooldown_after(point: ContactPoint, last: ContactImpulse) -> f32 {
    let is_pressed = last.normal > 0.0 || point.separation < -PRESSED_OVERLAP * point.contact_distance;
    return select(max(-last.normal - 1.0, 0.0), IMPACT_COOLDOWN, is_pressed);
}

fn is_left_to_impacts(point: ContactPoint, cooldown: f32, threshold: f32) -> bool {
    let grazes = threshold <= 0.0 && point.separation > -2.0 * TOUCHING * point.contact_distance;
    return cooldown <= 0.0 && (point.normal_velocity < -threshold || grazes);
}

// The normal impulse. Across a gap it only keeps the gap from closing too far; in overlap it is an implicit step of
// the damped spring, whose give applies to the impulse beyond `preload`.
fn solve_normal(point: ContactPoint, last: ContactImpulse, preload: f32) -> f32 {
    let applied = dot(last.linear, point.normal);
    let closing = point.separation / control.h;
    let soft = mix(point.normal_velocity + closing * params.push_out, applied - preload, params.give);
    return max(applied - select(soft, point.normal_velocity + closing, point.separation > 0.0), 0.0);
}

// The normal impulse that stops it dead at an overlap of `deepest`.
fn stopping(point: ContactPoint, last: ContactImpulse, deepest: f32) -> f32 {
    return dot(last.linear, point.normal) - point.normal_velocity - max(point.separation + deepest, 0.0) / control.h;
}

// Adds Coulomb friction: the impulse that stops the slip, but at most `friction · normal_impulse`.
fn solve_friction(
    point: ContactPoint,
    last: ContactImpulse,
    normal_impulse: f32,
    cooldown: f32,
    rims: Spin,
    tangent_mass: f32,
    friction: f32,
) -> ContactImpulse {
    let normal = point.normal;
    let slip = crossed(normal, point.velocity) - spin_across(rims, normal);
    let sticking = crossed(normal, last.linear) - slip * tangent_mass;
    let twist = limited_spin(sticking, friction * normal_impulse);
    let linear = normal * normal_impulse + turning(twist, normal);
    return ContactImpulse(linear, select(-cooldown, normal_impulse, normal_impulse > 0.0), twist);
}

// Takes from a steep wall's friction the part that holds a ball down, so that a bed may swell as it firms up.
fn let_rise(impulse: ContactImpulse, normal: Vector, down: Vector) -> ContactImpulse {
    let along = across(down, normal);
    let holding = -dot(impulse.linear, along);
    if squared(along) < STEEP || holding <= 0.0 {
        return impulse;
    }
    let linear = impulse.linear + along * (holding / squared(along));
    return ContactImpulse(linear, impulse.normal, crossed(normal, linear));
}

// Rolling friction: the angular impulse that stops `rolling`, but at most `limit`.
fn resist_rolling(last: Spin, rolling: Spin, give: f32, limit: f32) -> Spin {
    return limited_spin(last - rolling * select(0.0, 1.0 / give, give > 0.0), limit);
}

fn scaled(impulse: ContactImpulse, factor: f32) -> ContactImpulse {
    let normal = impulse.normal * select(1.0, factor, impulse.normal > 0.0);
    return ContactImpulse(impulse.linear * factor, normal, impulse.angular * factor);
}

fn smoothed(mean: f32, value: f32) -> f32 {
    let next = mean + (value - mean) * (LOAD_SMOOTHING * params.seconds / (1.0 + LOAD_SMOOTHING * params.seconds));
    return select(0.0, next, next > NEGLIGIBLE);
}

// After a step that ended with `impulse` and `separation`. `radius` is the smaller one.
fn advanced(history: ContactHistory, impulse: ContactImpulse, separation: f32, radius: f32) -> ContactHistory {
    let load = smoothed(history.load, max(impulse.normal, 0.0) / control.h);
    let forgiven = max(history.forgiven - max(radius * EASING * params.seconds, separation), 0.0);
    return ContactHistory(history.roll, load, smoothed(history.steady_load, load), forgiven);
}

fn preload_share(friction: f32) -> f32 {
    return mix(params.slippery_preload, params.rough_preload, min(friction / 0.3, 1.0));
}

// The impulse that it carries without giving way.
fn preload_of(history: ContactHistory, friction: f32) -> f32 {
    return preload_share(friction) * history.steady_load * control.h;
}

// `overlap / h²` at rest, over the smaller radius.
fn sag_of(history: ContactHistory, friction: f32, radius: f32) -> f32 {
    return (1.0 - preload_share(friction)) * history.load / (radius * params.stiffness);
}

// Whether it differs from a new contact.
fn matters(impulse: ContactImpulse, history: ContactHistory) -> bool {
    return abs(impulse.normal) + history.load + history.steady_load + history.forgiven > 0.0;
}
