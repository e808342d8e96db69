// Contacts between two balls.

// Balls on one spot have no normal, so they are given one.
fn pair_line(link: Link, a: Ball, b: Ball) -> Vector {
    let line = between(a, b);
    let radii = a.radius + b.radius;
    if squared(line) >= 1e-12 * radii * radii {
        return line;
    }
    let random = unpack4x8unorm(scrambled(scrambled(link.a) ^ link.b));
    return line + from_space(random.xyz - 0.5) * (2e-3 * radii);
}

// Works out what depends on the substep and the history.
fn prepared_link(listed: Link, history: ContactHistory) -> Link {
    var link = listed;
    let surface = mixed(surface_of(link.a), surface_of(link.b));
    let radii = vec2f(balls[link.a].radius, balls[link.b].radius);
    link.contact_distance = radii.x + radii.y - history.forgiven;
    link.restitution = surface.restitution;
    link.friction = kept_friction(surface.friction, history, min(radii.x, radii.y));
    link.preload = preload_of(history, surface.friction);
    return link;
}

fn fill_pair(place: u32) {
    let entry = found[place];
    if kind_of(entry) != PAIRS {
        return;
    }
    let slot = color_start(PAIRS, entry.color) + entry.rank;
    var link = Link(entry.ball, entry.other, NONE, NONE, 0.0, 0.0, 0.0, 0.0);
    let a = balls[link.a];
    let b = balls[link.b];
    if a.inverse_mass > 0.0 {
        link.next_of_a = atomicExchange(&marks[link.a].newest_link, slot);
    }
    if b.inverse_mass > 0.0 {
        link.next_of_b = atomicExchange(&marks[link.b].newest_link, slot);
    }
    let known = find_cached(link.a, link.b, PAIRS);
    links[slot] = link;
    impulses[slot] = known.impulse;
    histories[slot] = welcomed(known, a.radius + b.radius - length(between(a, b)), min(a.radius, b.radius));
}

// Leaves what the search has counted where it can be read without atomics.
fn close_chain(index: u32) {
    marks[index].first_link = atomicLoad(&marks[index].newest_link);
    marks[index].degree = atomicLoad(&marks[index].degrees[PAIRS]) + atomicLoad(&marks[index].degrees[SKINS]);
}

fn prepare_pair(slot: u32) {
    links[slot] = prepared_link(links[slot], histories[slot]);
}

fn cache_pair(slot: u32) {
    if matters(impulses[slot], histories[slot]) {
        cache_contact(links[slot].a, links[slot].b, PAIRS, impulses[slot], histories[slot]);
    }
}

fn warm_pair(slot: u32) {
    prepare_pair(slot);
    if impulses[slot].normal <= 0.0 {
        return;
    }
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let impulse = scaled(impulses[slot], control.stretch);
    let roll = histories[slot].roll * control.stretch;
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let lever = b.radius / (a.radius + b.radius);
    impulses[slot] = impulse;
    histories[slot].roll = roll;
    warm(link.a, a, -impulse.linear, -impulse.angular - roll * lever, mass);
    warm(link.b, b, impulse.linear, -impulse.angular + roll * (1.0 - lever), mass);
}

fn solve_pair(slot: u32) {
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let last = impulses[slot];
    let line = pair_line(link, a, b);
    let apart = length(line);
    let normal = line / max(apart, 1e-30);
    let velocity = b.velocity - a.velocity;
    let point = contact_point(normal, apart, link.contact_distance, velocity);
    if last.normal == 0.0 && point.separation > 0.0 && !is_closing(point) {
        return;
    }

    let cooldown = cooldown_after(point, last);
    let threshold = impact_threshold(link.restitution, min(a.radius, b.radius), a.radius + b.radius);
    let is_impact = is_left_to_impacts(point, cooldown, threshold);
    if is_impact && is_closing(point) {
        flag(select(link.b, link.a, a.inverse_mass > 0.0));
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let tangent_mass = 1.0 / (mass * (a.inverse_inertia + b.inverse_inertia) + 1.0);
    let normal_impulse = select(solve_normal(point, last, link.preload), 0.0, is_impact);
    let impulse = solve_friction(point, last, normal_impulse, cooldown, a.rim + b.rim, tangent_mass, link.friction);
    impulses[slot] = impulse;

    let twist = last.angular - impulse.angular;
    let lever = b.radius / (a.radius + b.radius);
    var rolled = Spin(0.0);
    if has(ROLLING) {
        let levers = vec2f(lever, 1.0 - lever);
        let gives = vec2f(a.inverse_inertia, b.inverse_inertia) * mass;
        let rolling = (b.rim + twist * gives.y) * levers.y - (a.rim + twist * gives.x) * levers.x;
        let limit = mixed(surface_of(link.a), surface_of(link.b)).rolling_friction * normal_impulse;
        let roll = resist_rolling(histories[slot].roll, rolling, dot(gives, levers * levers), limit);
        rolled = roll - histories[slot].roll;
        histories[slot].roll = roll;
    }
    receive(link.a, a, last.linear - impulse.linear, twist - rolled * lever, mass);
    receive(link.b, b, impulse.linear - last.linear, twist + rolled * (1.0 - lever), mass);
}

fn survey_pair(slot: u32) {
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let friction = mixed(surface_of(link.a), surface_of(link.b)).friction;
    let separation = length(between(a, b)) - link.contact_distance;
    histories[slot] = surveyed(histories[slot], impulses[slot], separation, min(a.radius, b.radius), friction);
}
