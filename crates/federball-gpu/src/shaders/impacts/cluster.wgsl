// Contacts that touch and approach at one instant form a cluster. Their inelastic impulses, each weighted by its own
// `1 + e`, sum to one change of velocity `D`, and the cluster moves by `v += s·D`: a reflection in the metric of the
// masses. What does not fit into a cluster follows in the next round.

struct Impact {
    contact: u32,
    // Places among the members; the second is `NONE` for a wall or a pinned ball.
    first: u32,
    second: u32,
    impulse: f32,
    normal: Vector,
    // Of a wall or a pinned ball. For a free ball, what a sheared box adds to that of its copy.
    velocity: Vector,
}

var<private> members: array<u32, CLUSTER_BALLS>;
var<private> changes: array<Vector, CLUSTER_BALLS>;
var<private> impacts: array<Impact, CLUSTER_IMPACTS>;
var<private> member_count: u32;
var<private> impact_count: u32;

fn place_among_members(index: u32) -> u32 {
    for (var member = 0u; member < member_count; member++) {
        if members[member] == index {
            return member;
        }
    }
    return NONE;
}

// Returns whether any member has a loaded contact.
fn gather_cluster(leading: u32, time: f32, parity: u32) -> bool {
    let is_leader_loaded = is_loaded(impulse_at(leading));
    var is_any_loaded = false;
    impact_count = 0u;
    for (var member = 0u; member < member_count; member++) {
        let index = members[member];
        changes[member] = Vector(0.0);
        for (var contact = first_contact(index); contact != NONE; contact = next_contact(index, contact)) {
            let terms = terms_of(index, contact);
            let is_leading = contact == leading;
            is_any_loaded = is_any_loaded || terms.is_loaded;
            let takes_part = terms.is_free || (terms.is_loaded && is_leader_loaded);
            if !is_leading && (!takes_part || impact_count + 1u >= CLUSTER_IMPACTS) {
                continue;
            }
            let at = instant_of(index, contact, terms, time);
            let approach = dot(balls[index].velocity - at.other_velocity, at.normal);
            if !is_leading && (at.separation > TOUCHING * terms.contact_distance || approach <= terms.threshold) {
                continue;
            }
            var second = NONE;
            var velocity = at.other_velocity;
            if terms.other != NONE && is_free(terms.other) {
                second = place_among_members(terms.other);
                if second == NONE && member_count < CLUSTER_BALLS && impact_history(terms.other).since <= time {
                    if lock(terms.other, parity) {
                        second = member_count;
                        members[second] = terms.other;
                        member_count++;
                    }
                }
                if second == NONE || second < member {
                    continue;
                }
                velocity = nearest_image(direct_way(balls[index], balls[terms.other]), control.now).velocity;
            }
            impacts[impact_count] = Impact(contact, member, second, 0.0, at.normal, velocity);
            impact_count++;
        }
    }
    return is_any_loaded;
}

// A ball's velocity in a substep is that of its middle, so gravity is added to give the true one.
fn true_velocity(index: u32, time: f32) -> Vector {
    return balls[index].velocity + (uniform_field() + attraction(balls[index])) * (time - 0.5 * control.h);
}

// The second party as a ball, with its true velocity relative to the first.
fn opponent(impact: Impact, time: f32) -> Ball {
    var other = Ball();
    other.velocity = impact.velocity;
    if impact.second != NONE {
        other = balls[members[impact.second]];
        other.velocity = true_velocity(members[impact.second], time) + impact.velocity;
    }
    other.velocity -= true_velocity(members[impact.first], time);
    return other;
}

// Changes a ball's motion from `time` on.
fn deflect(index: u32, change: Vector, rim: Spin, time: f32) {
    jolt(index, change);
    balls[index].shift -= change * time;
    balls[index].rim += rim;
    bases[index].rim += rim;
}

// Applies Coulomb friction to an impact, which at most reverses the slip by the tangential restitution (Walton 1993).
// Then gives a wall its load, or a periodic box its stress.
fn apply_impact_friction(impact: Impact, impulse: f32, time: f32) {
    let index = members[impact.first];
    let ball = balls[index];
    let terms = terms_of(index, impact.contact);
    var tangential = Vector(0.0);
    if terms.friction > 0.0 {
        let other = opponent(impact, time);
        let slip = other.velocity - turning(ball.rim + other.rim, impact.normal);
        let give = ball.inverse_mass + ball.inverse_inertia + other.inverse_mass + other.inverse_inertia;
        let reversal = across(slip, impact.normal) * -(1.0 + terms.tangential_restitution);
        tangential = limited(reversal, terms.friction * impulse * give) / give;
        let twist = -crossed(impact.normal, tangential);
        deflect(index, tangential * -ball.inverse_mass, twist * ball.inverse_inertia, time);
        if impact.second != NONE {
            deflect(members[impact.second], tangential * other.inverse_mass, twist * other.inverse_inertia, time);
        }
    }
    let whole = impact.normal * impulse + tangential;
    if impact.contact >= AT_WALL {
        walls[impact.contact - AT_WALL].total += whole * ball.inverse_mass;
    } else if has(PERIODIC) {
        add_alone(virial_terms(whole, impact.normal * terms.contact_distance, index));
    }
}

// Returns the factor `s`, or 0 if nothing approaches after all.
fn weigh_cluster(time: f32) -> f32 {
    // Masses count in units of the leader's, so that no product leaves the range of an f32.
    let unit = balls[members[0]].inverse_mass;
    var work = 0.0;
    for (var number = 0u; number < impact_count; number++) {
        let impact = impacts[number];
        let index = members[impact.first];
        let other = opponent(impact, time);
        let restitution = terms_of(index, impact.contact).restitution;
        let change = (1.0 + restitution) * max(-dot(other.velocity, impact.normal), 0.0);
        let impulse = change / (balls[index].inverse_mass + other.inverse_mass);
        work += impulse * unit * change;
        impacts[number].impulse = impulse;
        changes[impact.first] -= impact.normal * (impulse * balls[index].inverse_mass);
        if impact.second != NONE {
            changes[impact.second] += impact.normal * (impulse * other.inverse_mass);
        }
    }
    var norm = 0.0;
    for (var member = 0u; member < member_count; member++) {
        norm += squared(changes[member]) * (unit / balls[members[member]].inverse_mass);
    }
    return select(0.0, work / norm, norm > 0.0);
}

// Resolves the impact at `contact` of two locked balls, or of one, with all that comes at the same instant.
fn collide(index: u32, other: u32, contact: u32, time: f32, parity: u32) {
    members[0] = index;
    members[1] = other;
    member_count = select(2u, 1u, other == NONE);
    let is_any_loaded = gather_cluster(contact, time, parity);
    let scale = weigh_cluster(time);
    var depth = 0u;
    for (var member = 0u; member < member_count; member++) {
        deflect(members[member], changes[member] * scale, Spin(0.0), time);
        depth = max(depth, impact_history(members[member]).depth);
    }
    depth += u32(is_loaded(impulse_at(contact)));
    for (var number = 0u; number < impact_count && scale > 0.0; number++) {
        apply_impact_friction(impacts[number], impacts[number].impulse * scale, time);
        if is_any_loaded {
            start_cooldown(impacts[number].contact);
        }
    }
    let spent = select(contact, NONE, scale > 0.0);
    for (var member = 0u; member < member_count; member++) {
        let count = impact_history(members[member]).impacts + 1u;
        courses[members[member]].history = ImpactHistory(control.stamp, count, time, depth, spent);
    }
}
