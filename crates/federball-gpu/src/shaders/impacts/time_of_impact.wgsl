// A contact as the impacts see it. It is named by the slot of a link, or that of a wall with this bit.
const AT_WALL = 0x80000000u;
// In the place of `normal_impulse`: free for the rest of the substep, and a contact from the next solve on.
const HANDED_OVER = -IMPACT_COOLDOWN - 1.0;

struct Terms {
    // `NONE` for a wall.
    other: u32,
    contact_distance: f32,
    threshold: f32,
    restitution: f32,
    friction: f32,
    normal_impulse: f32,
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

fn normal_impulse_at(contact: u32) -> f32 {
    if contact >= AT_WALL {
        return walls[contact - AT_WALL].impulse.normal;
    }
    return impulses[contact].normal;
}

fn terms_of(index: u32, contact: u32) -> Terms {
    let radius = balls[index].radius;
    let normal_impulse = normal_impulse_at(contact);
    if contact >= AT_WALL {
        let surface = wall_surface(contact - AT_WALL);
        let contact_distance = radius - walls[contact - AT_WALL].history.forgiven;
        let threshold = impact_threshold(surface.restitution, radius, radius);
        return Terms(NONE, contact_distance, threshold, surface.restitution, surface.friction, normal_impulse);
    }
    let link = links[contact];
    let other = link.a ^ link.b ^ index;
    let threshold = impact_threshold(link.restitution, min(radius, balls[other].radius), radius + balls[other].radius);
    return Terms(other, link.contact_distance, threshold, link.restitution, link.friction, normal_impulse);
}

fn is_unloaded(normal_impulse: f32) -> bool {
    return normal_impulse == 0.0 || normal_impulse == HANDED_OVER;
}

// Hands a contact to the contact solver for the next substeps.
fn start_cooldown(contact: u32) {
    let normal_impulse = normal_impulse_at(contact);
    let restarted = select(-IMPACT_COOLDOWN, normal_impulse, normal_impulse > 0.0);
    let cooled = select(restarted, HANDED_OVER, is_unloaded(normal_impulse));
    if contact >= AT_WALL {
        walls[contact - AT_WALL].impulse.normal = cooled;
    } else {
        impulses[contact].normal = cooled;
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
            let velocity = wall_velocity(pose, touch, ball, time);
            instant = Instant(from_space(touch.normal), touch.distance - contact_distance, velocity);
        } else if slot != own && hides(touch, slot < own, edge, ball.radius) {
            instant.separation = HUGE;
        }
        if edge.on_edge == 0u || instant.separation > 0.1 * contact_distance {
            break;
        }
    }
    return instant;
}

fn instant_of(index: u32, contact: u32, terms: Terms, time: f32) -> Instant {
    if contact >= AT_WALL {
        return wall_instant(index, contact - AT_WALL, terms.contact_distance, time);
    }
    let other = balls[terms.other];
    let line = between(balls[index], other) + (other.velocity - balls[index].velocity) * time;
    return Instant(line / (length(line) + 1e-30), length(line) - terms.contact_distance, other.velocity);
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
fn next_touch(index: u32, contact: u32, terms: Terms, start: f32) -> vec2f {
    let ball = balls[index];
    if contact < AT_WALL {
        let velocity = balls[terms.other].velocity - ball.velocity;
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
