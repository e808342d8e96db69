// A contact as the impacts see it. It is named by the slot of a link, or that of a wall with this bit.
const AT_WALL = 0x80000000u;
// As a cooldown: free for the rest of the substep, and a contact from the next solve on.
const HANDED_OVER = u32(IMPACT_COOLDOWN) + 1u;

struct ContactTerms {
    // `NONE` for a wall.
    other: u32,
    contact_distance: f32,
    threshold: f32,
    restitution: f32,
    friction: f32,
    tangential_restitution: f32,
    is_loaded: bool,
    // Whether it has neither load nor cooldown, so that it is the impacts' to resolve.
    is_free: bool,
}

// A contact at one instant, seen from a ball.
struct Instant {
    normal: Vector,
    separation: f32,
    other_velocity: Vector,
}

fn first_wall_contact(index: u32) -> u32 {
    return select(NONE, AT_WALL | courses[index].first_wall, courses[index].first_wall < courses[index].end_wall);
}

fn first_contact(index: u32) -> u32 {
    return select(first_link(index), first_wall_contact(index), first_link(index) == NONE);
}

fn next_contact(index: u32, contact: u32) -> u32 {
    if contact >= AT_WALL {
        return select(NONE, contact + 1u, contact + 1u - AT_WALL < courses[index].end_wall);
    }
    let next = next_link(index, contact);
    if next == NONE {
        return first_wall_contact(index);
    }
    return next;
}

fn impulse_at(contact: u32) -> ContactImpulse {
    if contact >= AT_WALL {
        return walls[contact - AT_WALL].impulse;
    }
    return pair_impulse(contact);
}

fn terms_of(index: u32, contact: u32) -> ContactTerms {
    let ball = balls[index];
    var terms = ContactTerms();
    terms.other = NONE;
    terms.contact_distance = ball.radius;
    terms.is_loaded = is_loaded(impulse_at(contact));
    terms.is_free = is_left_free(contact);
    var radius = ball.radius;
    var field_strength = ball.field_strength;
    var surface = Surface();
    if contact >= AT_WALL {
        surface = wall_surface(contact - AT_WALL);
    } else {
        terms.other = partner(index, contact);
        let other = balls[terms.other];
        surface = surface_between(ball, other);
        terms.contact_distance += other.radius;
        radius = min(radius, other.radius);
        field_strength = max(field_strength, other.field_strength);
    }
    terms.restitution = surface.restitution;
    terms.friction = surface.friction;
    terms.tangential_restitution = surface.tangential_restitution;
    terms.threshold = impact_threshold(terms.restitution, radius, terms.contact_distance, field_strength);
    return terms;
}

fn is_left_free(contact: u32) -> bool {
    let impulse = impulse_at(contact);
    return !is_loaded(impulse) && (cooldown_of(impulse) == 0u || cooldown_of(impulse) == HANDED_OVER);
}

// Hands a contact to the contact solver for the next substeps.
fn start_cooldown(contact: u32) {
    let state = (impulse_at(contact).state & CLOSED) | select(u32(IMPACT_COOLDOWN), HANDED_OVER, is_left_free(contact));
    if contact >= AT_WALL {
        walls[contact - AT_WALL].impulse.state = state;
    } else {
        set_pair_state(contact, state);
    }
}

// The wall's velocity without the part by which a turning wall only slides along itself.
fn advance_of(slot: u32, pose: Pose, ball: Ball) -> Vector {
    let normal = from_space(walls[slot].touch.normal);
    let sliding = from_space(pose.velocity);
    return sliding + normal * dot(wall_velocity(pose, walls[slot].touch, ball, 0.0) - sliding, normal);
}

// A wall contact as it will be `time` into the substep, and whether it is a seam that another wall then covers, which
// gives it a huge gap. The walls are taken to move in straight lines.
fn wall_instant(index: u32, own: u32, contact_distance: f32, time: f32) -> Instant {
    let ball = balls[index];
    let first = courses[index].first_wall;
    var edge = Touch();
    var instant = Instant();
    for (var turn = first; turn <= courses[index].end_wall; turn++) {
        let slot = select(turn - 1u, own, turn == first);
        let pose = pose_of(walls[slot].obstacle);
        let shift = ball.shift + (ball.velocity - advance_of(slot, pose, ball)) * time;
        let touch = touch_wall(walls[slot].piece, pose, ball.anchor, shift);
        if turn == first {
            edge = touch;
            instant = Instant(from_space(touch.normal), touch.distance - contact_distance, Vector(0.0));
        } else if slot != own && hides(touch, slot < own, edge, ball.radius) {
            instant.separation = HUGE;
        }
        if edge.on_edge == 0u || instant.separation > 0.1 * contact_distance {
            break;
        }
    }
    if has(MOTION) {
        // The wall has turned and changed its speed since the substep began.
        let pose = pose_after(walls[own].obstacle, control.now + time);
        let shift = ball.shift + ball.velocity * time;
        let touch = touch_wall(walls[own].piece, pose, ball.anchor, shift);
        instant.normal = from_space(touch.normal);
        instant.other_velocity = velocity_at(pose, ball.anchor + shift + instant.normal * touch.distance);
    }
    return instant;
}

fn instant_of(index: u32, contact: u32, terms: ContactTerms, time: f32) -> Instant {
    if contact >= AT_WALL {
        return wall_instant(index, contact - AT_WALL, terms.contact_distance, time);
    }
    let velocity = velocity_near(balls[index], balls[terms.other]);
    let line = between(balls[index], balls[terms.other]) + (velocity - balls[index].velocity) * time;
    return Instant(line / (length(line) + 1e-30), length(line) - terms.contact_distance, velocity);
}

// When two spheres that are `line` apart touch at `contact_distance`, and how fast they then approach.
fn sphere_touch(line: Vector, velocity: Vector, contact_distance: f32) -> vec2f {
    let closing = -dot(line, velocity);
    let apart = length(line);
    if closing <= 0.0 {
        return vec2f(HUGE, 0.0);
    }
    if apart <= contact_distance {
        // What is only rounding must not count as an approach, or a grazing pair would collide for ever.
        return vec2f(0.0, closing / apart - GRAZING_APPROACH * length(velocity));
    }
    let excess = (apart - contact_distance) * (apart + contact_distance);
    let square = closing * closing - squared(velocity) * excess;
    if square <= 0.0 {
        return vec2f(HUGE, 0.0);
    }
    return vec2f(excess / (sqrt(square) + closing), sqrt(square) / contact_distance);
}

// The same for a piece, in its coordinates. It leaves out a touch later than `limit`.
fn piece_touch(piece: u32, anchor: vec3f, shift: vec3f, velocity: vec3f, contact_distance: f32, limit: f32) -> vec2f {
    let is_bowl = piece_kind(piece) == BOWL;
    var time = 0.0;
    if is_bowl {
        let outside = shift - offset(anchor, row(piece_at(piece)).xyz);
        let room = bowl_radius(piece) - contact_distance;
        let outwards = dot(outside, velocity);
        let slack = max((room - length(outside)) * (room + length(outside)), 0.0);
        let speed_squared = max(dot(velocity, velocity), 1e-30);
        let root = sqrt(outwards * outwards + speed_squared * slack);
        time = select((root - outwards) / speed_squared, slack / (root + outwards), outwards > 0.0);
    }
    // The other pieces are convex, so advancing to the tangent plane never goes too far.
    for (var turn = 0u; time <= limit; turn++) {
        let touch = touch_piece(piece, anchor, shift + velocity * time);
        let approach = dot(velocity, touch.normal);
        if approach <= 0.0 {
            break;
        }
        let is_there = touch.distance - contact_distance <= TIME_OF_IMPACT_TOLERANCE * contact_distance;
        if is_bowl || is_there || turn == 12u {
            return vec2f(time, approach - GRAZING_APPROACH * length(velocity));
        }
        time += (touch.distance - contact_distance) / approach;
    }
    return vec2f(HUGE, 0.0);
}

// When, from `start` on, the parties touch, and how fast they then approach.
fn next_touch(index: u32, contact: u32, terms: ContactTerms, start: f32) -> vec2f {
    let ball = balls[index];
    if contact < AT_WALL {
        let velocity = velocity_near(ball, balls[terms.other]) - ball.velocity;
        let line = between(ball, balls[terms.other]) + velocity * start;
        return sphere_touch(line, velocity, terms.contact_distance) + vec2f(start, 0.0);
    }
    let slot = contact - AT_WALL;
    let pose = pose_of(walls[slot].obstacle);
    let relative = ball.velocity - advance_of(slot, pose, ball);
    let anchor = point_to_shape(pose, ball.anchor);
    let shift = vector_to_shape(pose, ball.shift + relative * start);
    let velocity = vector_to_shape(pose, relative);
    let touch = piece_touch(walls[slot].piece, anchor, shift, velocity, terms.contact_distance, control.h - start);
    return touch + vec2f(start, 0.0);
}
