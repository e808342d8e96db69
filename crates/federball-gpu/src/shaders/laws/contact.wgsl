// Lasting contacts, as in the engine's laws/contact.rs, which has their sources. A contact acts on velocities alone.
// Impulses are per reduced mass, and the normal points from the first party to the second.

// What a contact applied in the last substep.
struct ContactImpulse {
    linear: Vector,
    // Its part along the normal.
    normal: f32,
    // The normal crossed with it.
    angular: Spin,
    // The `COOLDOWN_BITS`, and `CLOSED`.
    state: u32,
}

// A contact at one instant, with its last impulse already applied.
struct ContactPoint {
    normal: Vector,
    separation: f32,
    contact_distance: f32,
    // The smaller one.
    radius: f32,
    velocity: Vector,
    normal_velocity: f32,
}

// What Coulomb friction acts on: the sum of both rim speeds, and the mass that slipping moves over the reduced mass.
struct Friction {
    coefficient: f32,
    rims: Spin,
    tangent_mass: f32,
}

// Of two round parties, whose centres are `apart`.
fn contact_point(normal: Vector, apart: f32, radii: vec2f, velocity: Vector) -> ContactPoint {
    let touching = radii.x + radii.y;
    return ContactPoint(normal, apart - touching, touching, min(radii.x, radii.y), velocity, dot(velocity, normal));
}

// materials.rs declares `Surface`. Its `bounce` is 0 for the balls of soft bodies, and else 1.
fn mixed(a: Surface, b: Surface) -> Surface {
    return Surface(
        a.bounce * b.bounce,
        a.bounce * b.bounce * max(a.restitution, b.restitution),
        sqrt(a.friction * b.friction),
        max(a.rolling_friction, b.rolling_friction),
        sqrt(a.cohesion) * sqrt(b.cohesion),
        max(a.tangential_restitution, b.tangential_restitution),
    );
}

// The slowest approach that is an impact.
fn impact_threshold(restitution: f32, radius: f32, contact_distance: f32, field_strength: f32) -> f32 {
    let settling = max(sqrt(2.0 * SETTLING_HEIGHT * field_strength * radius), 2.0 * field_strength * control.h);
    let fading = min((1.0 - restitution) / ELASTIC_RANGE, 1.0);
    return select(TUNNELING_APPROACH * contact_distance / control.h, settling * fading, restitution > 0.0);
}

fn will_touch(point: ContactPoint) -> bool {
    return point.separation + point.normal_velocity * control.h < point.contact_distance * TOUCHING;
}

// Whether two balls that keep their velocities pass each other: whether their impact parameter, `d·v⊥/v`, is beyond
// the contact distance.
fn is_passing(point: ContactPoint) -> bool {
    let sideways = (point.contact_distance + point.separation) * length(across(point.velocity, point.normal));
    return point.contact_distance * length(point.velocity) < sideways;
}

fn is_loaded(impulse: ContactImpulse) -> bool {
    return impulse.normal > 0.0;
}

fn is_closed(impulse: ContactImpulse) -> bool {
    return (impulse.state & CLOSED) != 0u;
}

fn cooldown_of(impulse: ContactImpulse) -> u32 {
    return impulse.state & COOLDOWN_BITS;
}

fn next_cooldown(point: ContactPoint, last: ContactImpulse) -> u32 {
    let is_pressed = is_loaded(last) || point.separation < -PRESSED_OVERLAP * point.contact_distance;
    return select(max(cooldown_of(last), 1u) - 1u, u32(IMPACT_COOLDOWN), is_pressed);
}

fn is_left_to_impacts(point: ContactPoint, cooldown: u32, threshold: f32) -> bool {
    let is_elastic = threshold <= 0.0 && point.separation > -2.0 * TOUCHING * point.contact_distance;
    return cooldown == 0u && (point.normal_velocity < -threshold || is_elastic);
}

// The normal impulse `λ ← max(0, λ − vₙ − gap/h)`, where a closed contact has no gap, and then Coulomb friction
// `λₜ ← λₜ − mₜ·slip`, shortened to at most `μ·λ`.
fn solve_contact(point: ContactPoint, last: ContactImpulse, cooldown: u32, friction: Friction) -> ContactImpulse {
    let normal = point.normal;
    let closes = point.separation < point.radius * select(CLOSING_GAP, REOPENING_GAP, is_closed(last));
    let room = select(point.separation / control.h, 0.0, closes);
    // Where the substeps cannot follow a crush, a closed contact gives way. Its impulse would grow without end.
    let crushing = CRUSHING_LOAD * point.radius / control.h + max(-point.normal_velocity, 0.0);
    let most = select(HUGE, crushing, is_closed(last));
    let pushing = clamp(dot(last.linear, normal) - point.normal_velocity - room, 0.0, most);
    let slip = crossed(normal, point.velocity) - spin_across(friction.rims, normal);
    let sticking = crossed(normal, last.linear) - slip * friction.tangent_mass;
    let angular = limited_spin(sticking, friction.coefficient * pushing);
    let state = cooldown | select(0u, CLOSED, closes && pushing > 0.0);
    return softened(ContactImpulse(normal * pushing + turning(angular, normal), pushing, angular, state), last);
}

// A closed contact goes only the share `firmness` of the way from its last impulse.
fn softened(next: ContactImpulse, last: ContactImpulse) -> ContactImpulse {
    let share = control.firmness;
    if share == 1.0 || !is_closed(last) {
        return next;
    }
    let linear = mix(last.linear, next.linear, share);
    let angular = mix(last.angular, next.angular, share);
    return ContactImpulse(linear, mix(last.normal, next.normal, share), angular, last.state);
}

// Rolling friction: the angular impulse that stops `rolling`, but at most `limit`.
fn solve_rolling(last: Spin, rolling: Spin, mobility: f32, limit: f32) -> Spin {
    return limited_spin(last - rolling * select(0.0, 1.0 / mobility, mobility > 0.0), limit);
}

fn scaled(impulse: ContactImpulse, factor: f32) -> ContactImpulse {
    return ContactImpulse(impulse.linear * factor, impulse.normal * factor, impulse.angular * factor, impulse.state);
}

// The factor on a contact's impulse for a substep of another length. A closed contact keeps its force. An open one
// only brakes its parties for the coming substep, and keeps what the velocities hold of it, so that the next solve can
// take all of that back.
fn stretch_of(impulse: ContactImpulse) -> f32 {
    return select(select(1.0, 0.5 + 0.5 * stretch(), control.phase == RESIZE), stretch(), is_closed(impulse));
}

// The share of its old impulse by which `resize` has overstated a contact's warm start, since it took it to be closed.
fn overstated_share(impulse: ContactImpulse) -> f32 {
    return select(0.0, stretch() - stretch_of(impulse), control.phase == RESIZE && is_loaded(impulse));
}

// Whether it differs from a new contact.
fn matters(impulse: ContactImpulse) -> bool {
    return is_loaded(impulse) || impulse.state != 0u;
}

// The normal velocity that the contact should not have.
fn residual_of(point: ContactPoint, impulse: ContactImpulse) -> f32 {
    return point.normal_velocity + select(max(point.separation, 0.0) / control.h, 0.0, is_closed(impulse));
}

// Whether it is loaded and near equilibrium: the next solve will neither open it nor double its impulse.
fn is_steady(point: ContactPoint, impulse: ContactImpulse) -> bool {
    return abs(residual_of(point, impulse)) < impulse.normal;
}

// The work `λ·v` of its impulse. Friction counts only while it sticks.
fn power_of(point: ContactPoint, impulse: ContactImpulse, rims: Spin, friction: f32) -> f32 {
    let slip = across(point.velocity - turning(rims, point.normal), point.normal);
    let sticks = length(to_axial(impulse.angular)) < 0.9995 * friction * impulse.normal;
    return impulse.normal * residual_of(point, impulse) + select(0.0, dot(impulse.linear, slip), sticks);
}

// What must be added to the separation, beyond the `parting` of the parties' reliefs so far, to bring a contact within
// its band. A loaded one is also kept from opening, unless a party `is_squeezed`. Where neither `is_stirred` by a
// relief, the band is wider.
fn relief_of(point: ContactPoint, impulse: ContactImpulse, parting: f32, is_stirred: bool, is_squeezed: bool) -> f32 {
    let band = select(RELIEF_ONSET, RELIEF_BAND, is_stirred) * params.overlap * point.radius;
    let least = min(-band - point.separation, select(EASING * point.radius, HUGE, is_loaded(impulse)));
    let widest = select(band / GAP_MISFIT, band, is_stirred);
    let most = select(max(-point.separation, 0.0), widest - point.separation, is_closed(impulse));
    let hold = select(0.0, RELIEF_HOLD, is_loaded(impulse) && !is_squeezed);
    return hold * min(most - parting, 0.0) + max(least - parting, 0.0);
}

// Notes what a contact asks of the relief and of the substep. If it `is_exact`, impacts alone stop its parties,
// which may then close by `closing` radii in a substep.
fn note_contact(point: ContactPoint, impulse: ContactImpulse, friction: f32, is_exact: bool, closing: f32) {
    let separation = point.separation / point.radius;
    let depth = select(LANDING_OVERLAP, closing, is_exact);
    let closing_rate = -point.normal_velocity / (point.radius * max(depth + separation, LEAST_CLOSING));
    note_worst(WORST_MOTION, select(closing_rate, min(closing_rate, MOST_FOR_ACCURACY / params.seconds), is_exact));
    note_worst(WORST_OVERLAP, -separation);
    note_worst(WORST_MISFIT, max(-separation, select(0.0, GAP_MISFIT * separation, is_closed(impulse))));
    if is_closed(impulse) {
        let share = min(SLIPPERY_BUCKLING + BUCKLING_BY_FRICTION * friction, 1.0);
        note_worst(WORST_LOAD, impulse.normal / (point.radius * share * BUCKLING_LOAD));
    }
}
