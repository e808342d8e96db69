// Contacts between two balls.

// With a pair's state: whether the coarse damping acts on it.
const STEADY = 2u * CLOSED;
const STATE_BITS = 2u * STEADY - 1u;
const_assert HANDED_OVER <= COOLDOWN_BITS;

fn pair_impulse(slot: u32) -> ContactImpulse {
    let packed = impulses[slot];
    let word = packed.normal_and_state;
    return ContactImpulse(packed.linear, bitcast<f32>(word & ~STATE_BITS), packed.angular, word & (STEADY - 1u));
}

fn set_pair_impulse(slot: u32, impulse: ContactImpulse) {
    let word = (rank_of(impulse.normal) & ~STATE_BITS) | impulse.state;
    impulses[slot] = PackedImpulse(impulse.linear, word, impulse.angular);
}

fn set_pair_state(slot: u32, state: u32) {
    impulses[slot].normal_and_state = (impulses[slot].normal_and_state & ~STATE_BITS) | state;
}

fn steadiness_of(slot: u32) -> u32 {
    return impulses[slot].normal_and_state & STEADY;
}

// Balls on one spot have no normal, so they are given one.
fn pair_line(slot: u32, a: Ball, b: Ball) -> Vector {
    let line = between(a, b);
    let radii = a.radius + b.radius;
    if squared(line) >= 1e-12 * radii * radii {
        return line;
    }
    let random = unpack4x8unorm(scrambled(scrambled(links[slot].a) ^ links[slot].b));
    return line + from_space(random.xyz - 0.5) * (2e-3 * radii);
}

// A closed pair also gains distance by passing each other, so that a ball that rolls over another keeps its energy.
fn pair_point(slot: u32, a: Ball, b: Ball, impulse: ContactImpulse) -> ContactPoint {
    let line = pair_line(slot, a, b);
    let apart = max(length(line), 1e-30);
    var point = contact_point(line / apart, apart, vec2f(a.radius, b.radius), velocity_near(a, b) - a.velocity);
    if is_closed(impulse) {
        point.normal_velocity += swing(squared(across(point.velocity, point.normal)), apart);
    }
    return point;
}

fn fill_pair(place: u32) {
    let entry = found[place];
    if kind_of(entry) != PAIRS {
        return;
    }
    var slot = color_start(PAIRS, entry.color) + entry.rank;
    if entry.tile != NONE {
        slot = atomicLoad(&control.heap[in_row(entry.tile, entry.color)]) + entry.rank;
    }
    let is_inner = is_tile(entry.tile);
    let next_of_a = chain_link(entry.ball, slot, is_inner);
    links[params.found_room + slot] = Link(next_of_a, chain_link(entry.other, slot, is_inner));
    links[slot] = Link(entry.ball, entry.other);
    let known = find_cached(entry.ball, place_of(entry.other), PAIRS);
    set_pair_impulse(slot, known.impulse);
    if has(ROLLING) {
        rollings[slot] = known.rolling;
    }
}

// Puts a link at the head of a ball's chain, and returns the next. Pinned balls have no chain.
fn chain_link(index: u32, slot: u32, is_inner: bool) -> u32 {
    if !can_move(index) {
        return NONE;
    }
    if !is_inner {
        courses[index].role = OUTER;
    }
    return atomicExchange(&marks[index].newest_link, slot);
}

// Ends a search for a ball. The head of its chain goes where it can be read without atomics.
fn close_chain(index: u32) {
    courses[index].first_link = atomicLoad(&marks[index].newest_link);
    var is_outer = courses[index].role == OUTER || atomicLoad(&marks[index].degrees[SKINS]) > 0u;
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        fill_wall(slot);
        is_outer = true;
    }
    if is_outer && can_move(index) {
        courses[index].role = OUTER;
        outer[atomicAdd(&control.outer_balls, 1u)] = index;
    }
}

fn rolling_of(slot: u32) -> Spin {
    if has(ROLLING) {
        return rollings[slot];
    }
    return Spin(0.0);
}

fn cache_pair(slot: u32) {
    if matters(pair_impulse(slot)) {
        cache_contact(links[slot].a, place_of(links[slot].b), PAIRS, pair_impulse(slot), rolling_of(slot));
    }
}

// Adds a `share` of a pair's impulses to its balls' bases.
fn add_pair_to_bases(slot: u32, share: f32) {
    let a = balls[links[slot].a];
    let b = balls[links[slot].b];
    let impulse = pair_impulse(slot);
    let mass = share / (a.inverse_mass + b.inverse_mass);
    let lever = b.radius / (a.radius + b.radius);
    warm(links[slot].a, a, -impulse.linear, -impulse.angular - rolling_of(slot) * lever, mass);
    warm(links[slot].b, b, impulse.linear, -impulse.angular + rolling_of(slot) * (1.0 - lever), mass);
}

fn stretch_pair(slot: u32) {
    let factor = stretch_of(pair_impulse(slot));
    if factor != 1.0 {
        set_pair_impulse(slot, scaled(pair_impulse(slot), factor));
        if has(ROLLING) {
            rollings[slot] *= factor;
        }
    }
}

fn warm_pair(slot: u32) {
    if is_loaded(pair_impulse(slot)) {
        stretch_pair(slot);
        add_pair_to_bases(slot, 1.0);
    }
}

// For a pair between tiles.
fn solve_pair(slot: u32) {
    let link = links[slot];
    let ends = solved_pair(slot, Ends(balls[link.a], balls[link.b], false));
    if ends.has_changed {
        keep_motion(link.a, ends.a);
        keep_motion(link.b, ends.b);
    }
}

fn solved_pair(slot: u32, before: Ends) -> Ends {
    if control.phase == RESIZE && is_loaded(pair_impulse(slot)) {
        add_pair_to_bases(slot, overstated_share(pair_impulse(slot)));
        stretch_pair(slot);
    }
    let a = before.a;
    let b = before.b;
    let surface = surface_between(a, b);
    var ends = before;
    var impulse = pair_impulse(slot);
    let point = pair_point(slot, a, b, impulse);
    if matters(impulse) || point.separation < 0.0 || will_touch(point) {
        impulse = push_pair(slot, &ends, point, surface, impulse);
        set_pair_impulse(slot, impulse);
    }
    note_contact(point, impulse, surface.friction, surface.restitution >= ELASTIC, PAIR_CLOSING);
    if is_relieving() {
        let parting = dot(b.relief - a.relief, point.normal);
        let is_any_stirred = is_stirred(a) || is_stirred(b);
        let change = relief_of(point, impulse, parting, is_any_stirred, is_squeezed(a) || is_squeezed(b));
        let loaded = select(HELD, SQUEEZED, point.separation < -RELIEF_ONSET * params.overlap * point.radius);
        ends = relieved(ends, point.normal * change, select(FREE, loaded, is_loaded(impulse)));
    }
    return ends;
}

// Applies the change of a pair's impulse, and returns the new one.
fn push_pair(
    slot: u32,
    ends: ptr<function, Ends>,
    point: ContactPoint,
    surface: Surface,
    last: ContactImpulse,
) -> ContactImpulse {
    let a = (*ends).a;
    let b = (*ends).b;
    let cooldown = next_cooldown(point, last);
    let field_strength = max(a.field_strength, b.field_strength);
    let threshold = impact_threshold(surface.restitution, point.radius, point.contact_distance, field_strength);
    if is_left_to_impacts(point, cooldown, threshold) {
        if will_touch(point) {
            flag(select(links[slot].b, links[slot].a, a.inverse_mass > 0.0));
        }
        return ContactImpulse();
    }
    if !is_loaded(last) && point.separation >= CLOSING_GAP * point.radius && is_passing(point) {
        return ContactImpulse(last.linear, last.normal, last.angular, cooldown);
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let mobilities = vec2f(a.inverse_inertia, b.inverse_inertia) * mass;
    let friction = Friction(surface.friction, a.rim + b.rim, 1.0 / (1.0 + mobilities.x + mobilities.y));
    let impulse = solve_contact(point, last, cooldown, friction);

    let twist = last.angular - impulse.angular;
    let levers = vec2f(b.radius, a.radius) / point.contact_distance;
    var rolled = Spin(0.0);
    if has(ROLLING) {
        let last_rolling = rollings[slot];
        let speed = (b.rim + twist * mobilities.y) * levers.y - (a.rim + twist * mobilities.x) * levers.x;
        let limit = surface.rolling_friction * impulse.normal;
        let rolling = solve_rolling(last_rolling, speed, dot(mobilities, levers * levers), limit);
        rolled = rolling - last_rolling;
        rollings[slot] = rolling;
    }
    let change = impulse.linear - last.linear;
    (*ends).a = pushed(a, -change, twist - rolled * levers.x, mass);
    (*ends).b = pushed(b, change, twist + rolled * levers.y, mass);
    (*ends).has_changed = true;
    return impulse;
}
