// Contacts between two balls.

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
    var point = contact_point(line / apart, apart, vec2f(a.radius, b.radius), b.velocity - a.velocity);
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
    let slot = color_start(PAIRS, entry.color) + entry.rank;
    var link = Link();
    link.a = entry.ball;
    link.b = entry.other;
    link.next_of_a = chain_link(link.a, slot);
    link.next_of_b = chain_link(link.b, slot);
    let known = find_cached(link.a, link.b, PAIRS);
    links[slot] = link;
    impulses[slot] = known.impulse;
    rollings[slot] = known.rolling;
}

// Puts a link at the head of a ball's chain, and returns the next. Pinned balls have no chain.
fn chain_link(index: u32, slot: u32) -> u32 {
    if !is_free(index) {
        return NONE;
    }
    return atomicExchange(&marks[index].newest_link, slot);
}

// Leaves the head of a ball's chain where it can be read without atomics.
fn close_chain(index: u32) {
    marks[index].first_link = atomicLoad(&marks[index].newest_link);
}

fn prepare_pair(slot: u32) {
    let surface = mixed(surface_of(links[slot].a), surface_of(links[slot].b));
    links[slot].restitution = surface.restitution;
    links[slot].friction = surface.friction;
    links[slot].rolling_friction = surface.rolling_friction;
}

fn cache_pair(slot: u32) {
    if matters(impulses[slot]) {
        cache_contact(links[slot].a, links[slot].b, PAIRS, impulses[slot], rollings[slot]);
    }
}

// Adds a `share` of a pair's impulses to its balls' `base`.
fn add_pair_to_bases(slot: u32, share: f32) {
    let a = balls[links[slot].a];
    let b = balls[links[slot].b];
    let impulse = impulses[slot];
    let mass = share / (a.inverse_mass + b.inverse_mass);
    let lever = b.radius / (a.radius + b.radius);
    warm(links[slot].a, a, -impulse.linear, -impulse.angular - rollings[slot] * lever, mass);
    warm(links[slot].b, b, impulse.linear, -impulse.angular + rollings[slot] * (1.0 - lever), mass);
}

fn stretch_pair(slot: u32) {
    rollings[slot] *= stretch_of(impulses[slot]);
    impulses[slot] = scaled(impulses[slot], stretch_of(impulses[slot]));
}

fn warm_pair(slot: u32) {
    if is_loaded(impulses[slot]) {
        stretch_pair(slot);
        add_pair_to_bases(slot, 1.0);
    }
}

fn solve_pair(slot: u32) {
    if control.phase == RESIZE && is_loaded(impulses[slot]) {
        add_pair_to_bases(slot, overstated_share(impulses[slot]));
        stretch_pair(slot);
    }
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let last = impulses[slot];
    let point = pair_point(slot, a, b, last);
    var impulse = last;
    if matters(last) || point.separation < 0.0 || will_touch(point) {
        impulse = push_pair(slot, a, b, point, last);
    }
    note_contact(point, impulse, link.friction, link.restitution >= ELASTIC, PAIR_CLOSING);
    if is_relieving() {
        let parting = dot(b.relief - a.relief, point.normal);
        let is_any_stirred = is_stirred(a) || is_stirred(b);
        let change = relief_of(point, impulse, parting, is_any_stirred, is_squeezed(a) || is_squeezed(b));
        let loaded = select(HELD, SQUEEZED, point.separation < -RELIEF_ONSET * params.overlap * point.radius);
        relieve_ends(vec2u(link.a, link.b), point.normal * change, select(FREE, loaded, is_loaded(impulse)));
    }
}

// Applies the change of a pair's impulse, and returns the new one.
fn push_pair(slot: u32, a: Ball, b: Ball, point: ContactPoint, last: ContactImpulse) -> ContactImpulse {
    let link = links[slot];
    let cooldown = next_cooldown(point, last);
    let field_strength = max(a.field_strength, b.field_strength);
    let threshold = impact_threshold(link.restitution, point.radius, point.contact_distance, field_strength);
    if is_left_to_impacts(point, cooldown, threshold) {
        if will_touch(point) {
            flag(select(link.b, link.a, a.inverse_mass > 0.0));
        }
        impulses[slot] = ContactImpulse();
        return ContactImpulse();
    }
    if !is_loaded(last) && point.separation >= CLOSING_GAP * point.radius && is_passing(point) {
        impulses[slot].state = cooldown;
        return impulses[slot];
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let mobilities = vec2f(a.inverse_inertia, b.inverse_inertia) * mass;
    let friction = Friction(link.friction, a.rim + b.rim, 1.0 / (1.0 + mobilities.x + mobilities.y));
    let impulse = solve_contact(point, last, cooldown, friction);
    impulses[slot] = impulse;

    let twist = last.angular - impulse.angular;
    let levers = vec2f(b.radius, a.radius) / point.contact_distance;
    var rolled = Spin(0.0);
    if has(ROLLING) {
        let last_rolling = rollings[slot];
        let speed = (b.rim + twist * mobilities.y) * levers.y - (a.rim + twist * mobilities.x) * levers.x;
        let limit = link.rolling_friction * impulse.normal;
        let rolling = solve_rolling(last_rolling, speed, dot(mobilities, levers * levers), limit);
        rolled = rolling - last_rolling;
        rollings[slot] = rolling;
    }
    receive(link.a, a, last.linear - impulse.linear, twist - rolled * levers.x, mass);
    receive(link.b, b, impulse.linear - last.linear, twist + rolled * levers.y, mass);
    return impulse;
}

fn survey_pair(slot: u32) {
    let point = pair_point(slot, balls[links[slot].a], balls[links[slot].b], ContactImpulse());
    note_worst(WORST_OVERLAP, -point.separation / point.radius);
}
