// Contacts between balls and obstacles. One thread takes all those of a ball.

fn wall_surface(slot: u32) -> Surface {
    return mixed(surface_at(row_bits(obstacle_at(walls[slot].obstacle) + 6u).x), surface_at(walls[slot].material));
}

fn locate_wall(slot: u32, ball: Ball) {
    walls[slot].touch = touch_wall(walls[slot].piece, pose_of(walls[slot].obstacle), ball.anchor, ball.shift);
}

fn fill_wall(slot: u32) {
    let index = walls[slot].ball;
    let known = find_cached(index, walls[slot].piece, WALLS);
    walls[slot].impulse = known.impulse;
    walls[slot].rolling = known.rolling;
    walls[slot].material = balls[index].material;
    walls[slot].total = Vector(0.0);
    locate_wall(slot, balls[index]);
}

fn cache_wall(slot: u32) {
    if matters(walls[slot].impulse) {
        cache_contact(walls[slot].ball, walls[slot].piece, WALLS, walls[slot].impulse, walls[slot].rolling);
    }
}

// Adds a `share` of a contact's impulses to its ball's base.
fn add_wall_to_base(slot: u32, ball: Ball, share: f32) {
    let twist = -walls[slot].impulse.angular - walls[slot].rolling;
    warm(walls[slot].ball, ball, -walls[slot].impulse.linear, twist, share / ball.inverse_mass);
}

fn stretch_wall(slot: u32) {
    walls[slot].rolling *= stretch_of(walls[slot].impulse);
    walls[slot].impulse = scaled(walls[slot].impulse, stretch_of(walls[slot].impulse));
}

fn warm_walls(index: u32, ball: Ball) {
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        stretch_wall(slot);
        add_wall_to_base(slot, ball, 1.0);
    }
}

// The velocity of a wall's nearest point, with `seconds` of the substep gone.
fn wall_velocity(pose: Pose, touch: Touch, ball: Ball, seconds: f32) -> Vector {
    let center = ball.anchor + ball.shift + (ball.velocity - from_space(pose.velocity)) * seconds;
    return velocity_at(pose, center + from_space(touch.normal) * touch.distance);
}

// The nearest contact that hides one on an edge.
fn cover_of(own: u32, slots: vec2u, radius: f32) -> u32 {
    let edge = walls[own].touch;
    var cover = NONE;
    var nearest = HUGE;
    for (var slot = slots.x; has(SHAPES) && slot < slots.y && edge.on_edge != 0u; slot++) {
        let other = walls[slot].touch;
        if hides(other, slot < own, edge, radius) && seam_rank(other, radius) < nearest {
            cover = slot;
            nearest = seam_rank(other, radius);
        }
    }
    return cover;
}

// When a ball slides over a seam, the contact that it leaves passes all it carries to the one that takes over.
fn pass_on(own: u32, heir: u32) {
    let left = walls[own].impulse;
    walls[heir].impulse.linear += left.linear;
    walls[heir].impulse.normal += left.normal;
    walls[heir].impulse.angular += left.angular;
    walls[heir].impulse.state |= left.state & CLOSED;
    walls[heir].rolling += walls[own].rolling;
    walls[own].impulse = ContactImpulse();
    walls[own].rolling = Spin(0.0);
}

// The radius of the circle on which a ball's centre passes a round wall.
fn orbit_of(wall: Wall, ball: Ball) -> f32 {
    return max(abs(bend_of(wall.piece) + wall.touch.distance), ball.radius);
}

fn still_wall_point(touch: Touch, ball: Ball) -> ContactPoint {
    var point = contact_point(from_space(touch.normal), touch.distance, vec2f(ball.radius, 0.0), -ball.velocity);
    point.radius = ball.radius;
    return point;
}

// The contact during the coming substep. Velocities belong to its middle, so the wall's must too.
fn wall_point(wall: Wall, pose: Pose, ball: Ball) -> ContactPoint {
    let h = control.h;
    let normal = from_space(wall.touch.normal);
    let apart = wall.touch.distance;
    var point = still_wall_point(wall.touch, ball);
    // The ball's velocity relative to the centre of a round wall.
    var passing = ball.velocity;
    if has(MOTION) {
        // A shake that the substeps cannot follow must not be carried on in a straight line.
        let shaking = from_space(pose.acceleration) * (0.5 * h / max(h * pose.shake_rate, 1.0));
        let present = wall_velocity(pose, wall.touch, ball, 0.0) + shaking - ball.velocity;
        let carried = from_space(cross(pose.spin, (to_space(ball.velocity) - pose.velocity) * (0.5 * h)));
        point.velocity = present + carried;
        point.normal_velocity = dot(present, normal);
        if is_round(wall.piece) {
            let center = rotated(pose.rotation, row(piece_at(wall.piece)).xyz - pose.pivot);
            passing -= from_space(pose.velocity + cross(pose.spin, center));
        } else {
            // A flat wall has tilted by then.
            let tilting = from_space(cross(pose.spin, wall.touch.normal));
            point.normal_velocity += dot(carried, normal) + 0.5 * h * dot(tilting, present - tilting * apart);
        }
    }
    // A round wall curves towards or away from a ball that passes along it, by `v²·h²/2R` in a substep.
    if is_round(wall.piece) {
        let along = length(across(passing, normal));
        let gain = 0.5 * along * along * h / max(orbit_of(wall, ball), along * h + 1e-30);
        point.normal_velocity += select(select(0.0, gain, is_closed(wall.impulse)), -gain, bend_of(wall.piece) < 0.0);
    }
    return point;
}

// The substeps a second that follow a wall's turning and shaking, and a loaded ball's way round a curve.
fn steering_rate(wall: Wall, pose: Pose, ball: Ball) -> f32 {
    var rate = length(cross(pose.spin, wall.touch.normal)) / OBSTACLE_TILT;
    if is_round(wall.piece) {
        let along = across(ball.velocity - from_space(pose.velocity), from_space(wall.touch.normal));
        rate = select(0.0, length(along) / orbit_of(wall, ball) / SMOOTH_PHASE, is_loaded(wall.impulse));
    }
    return max(rate, max(length(pose.spin), pose.shake_rate) / SMOOTH_PHASE);
}

// Whether a ball that keeps its velocity misses an edge that stands still, though it crosses its tangent.
fn misses_edge(wall: Wall, pose: Pose, ball: Ball) -> bool {
    if !has(SHAPES) || wall.touch.on_edge == 0u || any(pose.velocity != vec3f()) || any(pose.spin != vec3f()) {
        return false;
    }
    let anchor = point_to_shape(pose, ball.anchor);
    let shift = vector_to_shape(pose, ball.shift);
    let velocity = vector_to_shape(pose, ball.velocity);
    return piece_touch(wall.piece, anchor, shift, velocity, ball.radius, control.h).x == HUGE;
}

fn solve_wall(slot: u32, slots: vec2u, struck: Ball) -> Ball {
    var ball = struck;
    let wall = walls[slot];
    let pose = pose_of(wall.obstacle);
    let point = wall_point(wall, pose, ball);
    let surface = wall_surface(slot);
    let last = wall.impulse;
    // A ball with no other near is stopped exactly at any speed.
    let is_exact = first_link(wall.ball) == NONE || surface.restitution >= ELASTIC;
    note_contact(point, last, surface.friction, is_exact, ELASTIC_CLOSING);
    note_worst(WORST_MOTION, steering_rate(wall, pose, ball));

    let cooldown = next_cooldown(point, last);
    let threshold = impact_threshold(surface.restitution, ball.radius, ball.radius, ball.field_strength);
    let is_impact = is_left_to_impacts(point, cooldown, threshold);
    if is_impact && will_touch(point) {
        flag(wall.ball);
    }
    let is_idle = !is_loaded(last) && (!will_touch(point) || is_impact);
    if is_idle || (!is_loaded(last) && (cover_of(slot, slots, ball.radius) != NONE || misses_edge(wall, pose, ball))) {
        walls[slot].impulse.state = cooldown;
        return ball;
    }
    let mobility = ball.inverse_inertia / ball.inverse_mass;
    let impulse = solve_contact(point, last, cooldown, Friction(surface.friction, ball.rim, 1.0 / (1.0 + mobility)));
    walls[slot].impulse = impulse;
    walls[slot].total += impulse.linear - last.linear;
    ball.velocity -= impulse.linear - last.linear;
    ball.rim -= (impulse.angular - last.angular) * mobility;
    let speed = from_axial(pose.spin) * ball.radius - ball.rim;
    let rolling = solve_rolling(wall.rolling, speed, mobility, surface.rolling_friction * impulse.normal);
    walls[slot].rolling = rolling;
    ball.rim -= (rolling - wall.rolling) * mobility;
    return ball;
}

// Walls come last in a solve, so that nothing can push a ball through them.
fn solve_walls(index: u32) {
    let slots = vec2u(courses[index].first_wall, courses[index].end_wall);
    if slots.x == slots.y {
        return;
    }
    var ball = balls[index];
    for (var slot = slots.x; slot < slots.y; slot++) {
        if control.phase == SUBSTEP {
            walls[slot].total += walls[slot].impulse.linear;
        } else if control.phase == RESIZE {
            add_wall_to_base(slot, ball, overstated_share(walls[slot].impulse));
            stretch_wall(slot);
        }
        locate_wall(slot, ball);
    }
    for (var slot = slots.x; has(SHAPES) && slot < slots.y; slot++) {
        if is_loaded(walls[slot].impulse) {
            let heir = cover_of(slot, slots, ball.radius);
            if heir != NONE {
                pass_on(slot, heir);
            }
        }
    }
    for (var slot = slots.x; slot < slots.y; slot++) {
        ball = solve_wall(slot, slots, ball);
        if is_relieving() {
            let point = still_wall_point(walls[slot].touch, ball);
            let parting = -dot(ball.relief, point.normal);
            let change = relief_of(point, walls[slot].impulse, parting, is_stirred(ball), is_squeezed(ball));
            ball.relief -= point.normal * change;
        }
    }
    keep_motion(index, ball);
}

fn survey_wall(slot: u32) {
    let ball = balls[walls[slot].ball];
    locate_wall(slot, ball);
    note_worst(WORST_OVERLAP, 1.0 - walls[slot].touch.distance / ball.radius);
}
