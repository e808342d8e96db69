// Contacts between two balls.

// Balls on one spot have no normal, so they are given one.
fn pair_line(link: Link, a: Ball, b: Ball) -> Vector {
    let line = separation(a, b);
    let radii = a.radius + b.radius;
    if squared(line) >= 1e-12 * radii * radii {
        return line;
    }
    let random = unpack4x8unorm(scrambled(scrambled(link.a) ^ link.b));
    return line + from_space(random.xyz - 0.5) * (2e-3 * radii);
}

// Works out what depends on the substep and the history.
fn prepared_link(listed: Link, note: Note) -> Link {
    var link = listed;
    let surface = mixed(surface_of(link.a), surface_of(link.b));
    let radii = vec2f(balls[link.a].radius, balls[link.b].radius);
    link.reach = radii.x + radii.y - note.forgiven;
    link.restitution = surface.restitution;
    link.friction = kept_friction(surface.friction, note, min(radii.x, radii.y));
    link.preload = preload_of(note, surface.friction);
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
    let known = recall(link.a, link.b, PAIRS);
    links[slot] = link;
    holds[slot] = known.hold;
    notes[slot] = welcomed(known, a.radius + b.radius - length(separation(a, b)), min(a.radius, b.radius));
}

// Leaves what the search has counted where it can be read without atomics.
fn close_chain(index: u32) {
    marks[index].first_link = atomicLoad(&marks[index].newest_link);
    marks[index].degree = atomicLoad(&marks[index].degrees[PAIRS]) + atomicLoad(&marks[index].degrees[SKINS]);
}

fn prepare_pair(slot: u32) {
    links[slot] = prepared_link(links[slot], notes[slot]);
}

fn remember_pair(slot: u32) {
    if matters(holds[slot], notes[slot]) {
        keep(links[slot].a, links[slot].b, PAIRS, holds[slot], notes[slot]);
    }
}

fn warm_pair(slot: u32) {
    prepare_pair(slot);
    if holds[slot].pressing <= 0.0 {
        return;
    }
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let hold = scaled(holds[slot], control.stretch);
    let roll = notes[slot].roll * control.stretch;
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let lever = b.radius / (a.radius + b.radius);
    holds[slot] = hold;
    notes[slot].roll = roll;
    warm(link.a, a, -hold.impulse, -hold.twist - roll * lever, mass);
    warm(link.b, b, hold.impulse, -hold.twist + roll * (1.0 - lever), mass);
}

fn kick_pair(slot: u32) {
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let last = holds[slot];
    let line = pair_line(link, a, b);
    let apart = length(line);
    let normal = line / max(apart, 1e-30);
    let velocity = b.velocity - a.velocity;
    let meeting = Meeting(normal, apart - link.reach, link.reach, velocity, dot(velocity, normal));
    if last.pressing == 0.0 && meeting.gap > 0.0 && !is_closing(meeting) {
        return;
    }

    let cooling = cooling_after(meeting, last);
    let threshold = impact_threshold(link.restitution, min(a.radius, b.radius), a.radius + b.radius);
    let is_impact = is_left_to_impacts(meeting, cooling, threshold);
    if is_impact && is_closing(meeting) {
        flag(select(link.b, link.a, a.inverse_mass > 0.0));
    }
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let grip = 1.0 / (mass * (a.inverse_inertia + b.inverse_inertia) + 1.0);
    let pressing = select(press(meeting, last, link.preload), 0.0, is_impact);
    let hold = rub(meeting, last, pressing, cooling, a.rim + b.rim, grip, link.friction);
    holds[slot] = hold;

    let twist = last.twist - hold.twist;
    let lever = b.radius / (a.radius + b.radius);
    var rolled = Spin(0.0);
    if has(ROLLING) {
        let levers = vec2f(lever, 1.0 - lever);
        let gives = vec2f(a.inverse_inertia, b.inverse_inertia) * mass;
        let rolling = (b.rim + twist * gives.y) * levers.y - (a.rim + twist * gives.x) * levers.x;
        let limit = mixed(surface_of(link.a), surface_of(link.b)).rolling_friction * pressing;
        let roll = resist_rolling(notes[slot].roll, rolling, dot(gives, levers * levers), limit);
        rolled = roll - notes[slot].roll;
        notes[slot].roll = roll;
    }
    receive(link.a, a, last.impulse - hold.impulse, twist - rolled * lever, mass);
    receive(link.b, b, hold.impulse - last.impulse, twist + rolled * (1.0 - lever), mass);
}

fn survey_pair(slot: u32) {
    let link = links[slot];
    let a = balls[link.a];
    let b = balls[link.b];
    let friction = mixed(surface_of(link.a), surface_of(link.b)).friction;
    let gap = length(separation(a, b)) - link.reach;
    notes[slot] = surveyed(notes[slot], holds[slot], gap, min(a.radius, b.radius), friction);
}
