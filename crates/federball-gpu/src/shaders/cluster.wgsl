// Sites that touch and approach at one instant form a cluster. Their inelastic impulses, each weighted by its own
// `1 + e`, sum to one change of velocity `D`, and the cluster moves by `v += s·D`: a reflection in the metric of the
// masses. What does not fit into a cluster follows in the next round.

const MOST_MEMBERS = 12u;
const MOST_BLOWS = 16u;

struct Blow {
    site: u32,
    // Places among the members; the second is `NONE` for a wall or a pinned ball.
    first: u32,
    second: u32,
    impulse: f32,
    normal: Vector,
    // Of a wall.
    velocity: Vector,
}

var<private> members: array<u32, MOST_MEMBERS>;
var<private> changes: array<Vector, MOST_MEMBERS>;
var<private> blows: array<Blow, MOST_BLOWS>;
var<private> member_count: u32;
var<private> blow_count: u32;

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
    let is_leader_loaded = pressing_at(leading) > 0.0;
    var is_any_loaded = false;
    blow_count = 0u;
    for (var member = 0u; member < member_count; member++) {
        let index = members[member];
        changes[member] = Vector(0.0);
        for (var site = first_site(index); site != NONE; site = next_site(index, site)) {
            let terms = terms_of(index, site);
            let is_loaded = terms.pressing > 0.0;
            let is_leading = site == leading;
            is_any_loaded = is_any_loaded || is_loaded;
            let takes_part = is_unheld(terms.pressing) || (is_loaded && is_leader_loaded);
            if !is_leading && (!takes_part || blow_count + 1u >= MOST_BLOWS) {
                continue;
            }
            let at = instant_of(index, site, terms, time);
            let approach = dot(balls[index].velocity - at.other_velocity, at.normal);
            if !is_leading && (at.gap > TOUCHING * terms.reach || approach <= terms.threshold) {
                continue;
            }
            var second = NONE;
            if terms.other != NONE && is_free(terms.other) {
                second = place_among_members(terms.other);
                if second == NONE && member_count < MOST_MEMBERS && strike_of(terms.other).since <= time {
                    if lock(terms.other, parity) {
                        second = member_count;
                        members[second] = terms.other;
                        member_count++;
                    }
                }
                if second == NONE || second < member {
                    continue;
                }
            }
            blows[blow_count] = Blow(site, member, second, 0.0, at.normal, at.other_velocity);
            blow_count++;
        }
    }
    return is_any_loaded;
}

// A ball's velocity in a substep is that of its middle, so gravity is added to give the true one.
fn true_velocity(index: u32, time: f32) -> Vector {
    return balls[index].velocity + (from_space(params.gravity) + attraction(balls[index])) * (time - 0.5 * control.h);
}

// The second party as a ball, with its true velocity relative to the first.
fn opponent(blow: Blow, time: f32) -> Ball {
    var other = Ball();
    other.velocity = blow.velocity;
    if blow.second != NONE {
        other = balls[members[blow.second]];
        other.velocity = true_velocity(members[blow.second], time);
    }
    other.velocity -= true_velocity(members[blow.first], time);
    return other;
}

// Changes a ball's motion from `time` on.
fn deflect(index: u32, change: Vector, rim: Spin, time: f32) {
    jolt(index, change);
    balls[index].shift -= change * time;
    balls[index].rim += rim;
    courses[index].base_rim += rim;
}

// Applies Coulomb friction to a blow, and gives a wall its load.
fn rub_blow(blow: Blow, impulse: f32, time: f32) {
    let index = members[blow.first];
    let ball = balls[index];
    let friction = terms_of(index, blow.site).friction;
    var tangential = Vector(0.0);
    if friction > 0.0 {
        let other = opponent(blow, time);
        let slip = other.velocity - turning(ball.rim + other.rim, blow.normal);
        let give = ball.inverse_mass + ball.inverse_inertia + other.inverse_mass + other.inverse_inertia;
        tangential = limited(-across(slip, blow.normal), friction * impulse * give) / give;
        let twist = -crossed(blow.normal, tangential);
        deflect(index, tangential * -ball.inverse_mass, twist * ball.inverse_inertia, time);
        if blow.second != NONE {
            deflect(members[blow.second], tangential * other.inverse_mass, twist * other.inverse_inertia, time);
        }
    }
    if blow.site >= AT_WALL {
        walls[blow.site - AT_WALL].total += (blow.normal * impulse + tangential) * ball.inverse_mass;
    }
}

// Returns the factor `s`, or 0 if nothing approaches after all.
fn weigh_cluster(time: f32) -> f32 {
    // Masses count in units of the leader's, so that no product leaves the range of an f32.
    let unit = balls[members[0]].inverse_mass;
    var work = 0.0;
    for (var number = 0u; number < blow_count; number++) {
        let blow = blows[number];
        let index = members[blow.first];
        let other = opponent(blow, time);
        let change = (1.0 + terms_of(index, blow.site).restitution) * max(-dot(other.velocity, blow.normal), 0.0);
        let impulse = change / (balls[index].inverse_mass + other.inverse_mass);
        work += impulse * unit * change;
        blows[number].impulse = impulse;
        changes[blow.first] -= blow.normal * (impulse * balls[index].inverse_mass);
        if blow.second != NONE {
            changes[blow.second] += blow.normal * (impulse * other.inverse_mass);
        }
    }
    var norm = 0.0;
    for (var member = 0u; member < member_count; member++) {
        norm += squared(changes[member]) * (unit / balls[members[member]].inverse_mass);
    }
    return select(0.0, work / norm, norm > 0.0);
}

// Resolves the impact at `site` of two locked balls, or of one, with all that comes at the same instant.
fn collide(index: u32, other: u32, site: u32, time: f32, parity: u32) {
    members[0] = index;
    members[1] = other;
    member_count = select(2u, 1u, other == NONE);
    let is_any_loaded = gather_cluster(site, time, parity);
    let scale = weigh_cluster(time);
    var depth = 0u;
    for (var member = 0u; member < member_count; member++) {
        deflect(members[member], changes[member] * scale, Spin(0.0), time);
        depth = max(depth, strike_of(members[member]).depth);
    }
    depth += u32(pressing_at(site) > 0.0);
    for (var number = 0u; number < blow_count && scale > 0.0; number++) {
        rub_blow(blows[number], blows[number].impulse * scale, time);
        if is_any_loaded {
            cool(blows[number].site);
        }
    }
    for (var member = 0u; member < member_count; member++) {
        let impacts = strike_of(members[member]).impacts + 1u;
        marks[members[member]].strike = Strike(control.stamp, impacts, time, depth, select(site, NONE, scale > 0.0));
    }
}
