// A pair or a wall contact as the impacts see it. A site is the slot of a link, or that of a wall with this bit.
const AT_WALL = 0x80000000u;
// In the place of `pressing`: free for the rest of the substep, and a contact from the next kick on.
const HANDED_OVER = -COOLING - 1.0;

struct Terms {
    // `NONE` for a wall.
    other: u32,
    reach: f32,
    threshold: f32,
    restitution: f32,
    friction: f32,
    pressing: f32,
}

// A site at one instant, seen from a ball.
struct Instant {
    normal: Vector,
    gap: f32,
    other_velocity: Vector,
}

fn first_wall_site(index: u32) -> u32 {
    return select(NONE, AT_WALL | courses[index].first_wall, courses[index].first_wall < courses[index].end_wall);
}

fn first_site(index: u32) -> u32 {
    return select(first_link(index), first_wall_site(index), first_link(index) == NONE);
}

fn next_site(index: u32, site: u32) -> u32 {
    if site >= AT_WALL {
        return select(NONE, site + 1u, site + 1u - AT_WALL < courses[index].end_wall);
    }
    let next = next_link(index, site);
    if next == NONE {
        return first_wall_site(index);
    }
    return next;
}

fn pressing_at(site: u32) -> f32 {
    if site >= AT_WALL {
        return walls[site - AT_WALL].hold.pressing;
    }
    return holds[site].pressing;
}

fn terms_of(index: u32, site: u32) -> Terms {
    let radius = balls[index].radius;
    if site >= AT_WALL {
        let surface = wall_surface(site - AT_WALL);
        let reach = radius - walls[site - AT_WALL].note.forgiven;
        let threshold = impact_threshold(surface.restitution, radius, radius);
        return Terms(NONE, reach, threshold, surface.restitution, surface.friction, pressing_at(site));
    }
    let link = links[site];
    let other = link.a ^ link.b ^ index;
    let threshold = impact_threshold(link.restitution, min(radius, balls[other].radius), radius + balls[other].radius);
    return Terms(other, link.reach, threshold, link.restitution, link.friction, pressing_at(site));
}

fn is_unheld(pressing: f32) -> bool {
    return pressing == 0.0 || pressing == HANDED_OVER;
}

// Hands a site to the contact solver for the next substeps.
fn cool(site: u32) {
    let pressing = pressing_at(site);
    let cooled = select(select(-COOLING, pressing, pressing > 0.0), HANDED_OVER, is_unheld(pressing));
    if site >= AT_WALL {
        walls[site - AT_WALL].hold.pressing = cooled;
    } else {
        holds[site].pressing = cooled;
    }
}

// The wall's velocity without the part by which a turning wall only slides along itself.
fn sweep_of(slot: u32, pose: Pose, ball: Ball) -> Vector {
    let normal = from_space(walls[slot].touch.normal);
    let sliding = from_space(pose.velocity);
    return sliding + normal * dot(wall_velocity(pose, walls[slot].touch, ball, 0.0) - sliding, normal);
}

// A wall contact as it will be `time` into the substep, and whether it is a seam that another wall then covers, which
// gives it a huge gap. The walls are taken to move in straight lines.
fn wall_instant(index: u32, own: u32, reach: f32, time: f32) -> Instant {
    let ball = balls[index];
    let first = courses[index].first_wall;
    var edge = Touch();
    var instant = Instant();
    for (var turn = first; turn <= courses[index].end_wall; turn++) {
        let slot = select(turn - 1u, own, turn == first);
        let pose = pose_of(walls[slot].obstacle);
        let shift = ball.shift + (ball.velocity - sweep_of(slot, pose, ball)) * time;
        let touch = touch_wall(walls[slot].piece, pose, ball.anchor, shift);
        if turn == first {
            edge = touch;
            instant = Instant(from_space(touch.normal), touch.distance - reach, wall_velocity(pose, touch, ball, time));
        } else if slot != own && hides(touch, slot < own, edge, ball.radius) {
            instant.gap = HUGE;
        }
        if edge.on_edge == 0u || instant.gap > 0.1 * reach {
            break;
        }
    }
    return instant;
}

fn instant_of(index: u32, site: u32, terms: Terms, time: f32) -> Instant {
    if site >= AT_WALL {
        return wall_instant(index, site - AT_WALL, terms.reach, time);
    }
    let other = balls[terms.other];
    let line = separation(balls[index], other) + (other.velocity - balls[index].velocity) * time;
    return Instant(line / (length(line) + 1e-30), length(line) - terms.reach, other.velocity);
}

// When two spheres that are `line` apart touch at `reach`, and how fast they then approach.
fn sphere_touch(line: Vector, velocity: Vector, reach: f32) -> vec2f {
    let closing = -dot(line, velocity);
    let apart = length(line);
    if closing <= 0.0 {
        return vec2f(HUGE, 0.0);
    }
    if apart <= reach {
        // What is only rounding must not count as an approach, or a grazing pair would collide for ever.
        return vec2f(0.0, closing / apart - 1e-6 * length(velocity));
    }
    let excess = (apart - reach) * (apart + reach);
    let square = closing * closing - squared(velocity) * excess;
    if square <= 0.0 {
        return vec2f(HUGE, 0.0);
    }
    return vec2f(excess / (sqrt(square) + closing), sqrt(square) / reach);
}

// The same for a piece, in its coordinates. It leaves out a touch later than `limit`.
fn piece_touch(piece: u32, anchor: vec3f, shift: vec3f, velocity: vec3f, reach: f32, limit: f32) -> vec2f {
    let is_bowl = piece_kind(piece) == BOWL;
    var time = 0.0;
    if is_bowl {
        let outside = shift - offset(anchor, row(piece_at(piece)).xyz);
        let room = bowl_radius(piece) - reach;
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
        if is_bowl || touch.distance - reach <= 1e-5 * reach || turn == 12u {
            return vec2f(time, approach - 1e-6 * length(velocity));
        }
        time += (touch.distance - reach) / approach;
    }
    return vec2f(HUGE, 0.0);
}

// When, from `start` on, the parties touch, and how fast they then approach.
fn next_touch(index: u32, site: u32, terms: Terms, start: f32) -> vec2f {
    let ball = balls[index];
    if site < AT_WALL {
        let velocity = balls[terms.other].velocity - ball.velocity;
        let line = separation(ball, balls[terms.other]) + velocity * start;
        return sphere_touch(line, velocity, terms.reach) + vec2f(start, 0.0);
    }
    let slot = site - AT_WALL;
    let pose = pose_of(walls[slot].obstacle);
    let relative = ball.velocity - sweep_of(slot, pose, ball);
    let anchor = point_to_shape(pose, ball.anchor);
    let shift = vector_to_shape(pose, ball.shift + relative * start);
    let velocity = vector_to_shape(pose, relative);
    return piece_touch(walls[slot].piece, anchor, shift, velocity, terms.reach, control.h - start) + vec2f(start, 0.0);
}
