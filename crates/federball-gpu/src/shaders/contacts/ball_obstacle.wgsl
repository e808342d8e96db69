// Contacts between balls and obstacles. One thread takes all those of a ball.

// A grain that presses on a wall with this many times its weight, and moves less than this many radii a second, is
// part of a resting bed.
const BURIED = 2.0;
const RESTING = 1.0;

// Counts the pieces that may come near a ball's sweep in the rest of the step. With a `first` slot it lists them too.
fn visit_walls(index: u32, first: u32) -> u32 {
    let remaining = params.seconds - now() + substep_at_most();
    var count = 0u;
    for (var obstacle = 0u; obstacle < params.searched_obstacles; obstacle++) {
        let at = obstacle_at(obstacle);
        let pose = pose_of(obstacle);
        let start = point_to_shape(pose, courses[index].origin);
        let along = vector_to_shape(pose, courses[index].travel);
        var radius = sweep_radius(index) + row(at + 1u).w * remaining;
        radius += min(length(pose.spin) * remaining, 2.0) * (distance(start, pose.pivot) + length(along) + radius);
        let low = min(start, start + along) - radius;
        let high = max(start, start + along) + radius;
        var node = row_bits(at + 7u).z;
        let end = select(node, row_bits(at + 7u).w, acts_on(obstacle, start, 0.25 * balls[index].radius));
        while node < end {
            let is_near = all(row(node).xyz <= high) && all(row(node + 1u).xyz >= low);
            let piece = row_bits(node + 1u).w;
            node = select(row_bits(node).w, node + 2u, is_near);
            if is_near && piece != NONE && meets_sweep(piece, start, along, radius) {
                let owner = row_bits(piece_at(piece) + 2u).w;
                if groups_meet(groups_of(index), row_bits(obstacle_at(owner) + 7u).xy) {
                    if first != NONE {
                        walls[first + count].ball = index;
                        walls[first + count].piece = piece;
                        walls[first + count].obstacle = owner;
                    }
                    count++;
                }
            }
        }
    }
    return count;
}

// No convex piece reaches past its tangent plane, and a bowl is nearest at one end of a sweep.
fn meets_sweep(piece: u32, start: vec3f, along: vec3f, radius: f32) -> bool {
    let touch = touch_piece(piece, start, vec3f());
    var at_end = touch.distance - dot(along, touch.normal);
    if piece_kind(piece) == BOWL {
        at_end = bowl_radius(piece) - distance(start + along, row(piece_at(piece)).xyz);
    }
    return min(touch.distance, at_end) < radius;
}

fn find_walls(index: u32) {
    var first = NONE;
    var count = u32(balls[index].radius > 0.0 && is_free(index));
    for (var visit = 0u; visit < 2u && count > 0u; visit++) {
        count = visit_walls(index, first);
        if visit == 0u && count > 0u {
            first = atomicAdd(&control.found_walls, count);
            count = select(0u, count, first + count <= params.wall_room);
        }
    }
    courses[index].first_wall = select(0u, first, count > 0u);
    courses[index].end_wall = courses[index].first_wall + count;
}

fn wall_surface(slot: u32) -> Surface {
    return mixed(surface_at(row_bits(obstacle_at(walls[slot].obstacle) + 6u).x), surface_at(walls[slot].material));
}

fn prepare_wall(slot: u32, radius: f32) {
    walls[slot].friction = kept_friction(wall_surface(slot).friction, walls[slot].history, radius);
    walls[slot].preload = preload_of(walls[slot].history, wall_surface(slot).friction);
    let is_undisturbed = params.is_stirred + params.has_forces == 0u && params.field_strength > 0.0;
    let is_grain = facts[walls[slot].ball].body == NONE;
    let is_buried = walls[slot].history.load > BURIED * params.field_strength;
    walls[slot].is_buried = u32(is_undisturbed && is_grain && is_buried);
}

fn fill_wall(slot: u32) {
    var wall = walls[slot];
    let ball = balls[wall.ball];
    let known = find_cached(wall.ball, wall.piece, WALLS);
    wall.touch = touch_wall(wall.piece, pose_of(wall.obstacle), ball.anchor, ball.shift);
    wall.impulse = known.impulse;
    wall.history = welcomed(known, ball.radius - wall.touch.distance, ball.radius);
    wall.material = facts[wall.ball].material;
    wall.total = Vector(0.0);
    walls[slot] = wall;
    prepare_wall(slot, ball.radius);
}

fn cache_wall(slot: u32) {
    if matters(walls[slot].impulse, walls[slot].history) {
        cache_contact(walls[slot].ball, walls[slot].piece, WALLS, walls[slot].impulse, walls[slot].history);
    }
}

fn warm_walls(index: u32, ball: Ball) {
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        prepare_wall(slot, ball.radius);
        walls[slot].impulse = scaled(walls[slot].impulse, control.stretch);
        walls[slot].history.roll *= control.stretch;
        let twist = -walls[slot].impulse.angular - walls[slot].history.roll;
        warm(index, ball, -walls[slot].impulse.linear, twist, 1.0 / ball.inverse_mass);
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
    let left = walls[own];
    let impulse = walls[heir].impulse;
    let history = walls[heir].history;
    let normal_impulse = max(impulse.normal, 0.0) + left.impulse.normal;
    let linear = impulse.linear + left.impulse.linear;
    walls[heir].impulse = ContactImpulse(linear, normal_impulse, impulse.angular + left.impulse.angular);
    walls[heir].history = ContactHistory(
        history.roll + left.history.roll,
        history.load + left.history.load,
        history.steady_load + left.history.steady_load,
        max(history.forgiven, left.history.forgiven),
    );
    walls[heir].preload += left.preload;
    walls[own].impulse = ContactImpulse();
    walls[own].history = ContactHistory();
    walls[own].preload = 0.0;
}

fn wall_point(wall: Wall, pose: Pose, ball: Ball) -> ContactPoint {
    let normal = from_space(wall.touch.normal);
    let contact_distance = ball.radius - wall.history.forgiven;
    let velocity = wall_velocity(pose, wall.touch, ball, 0.0) - ball.velocity;
    var normal_velocity = dot(velocity, normal);
    if piece_kind(wall.piece) == BOWL {
        // The wall curves towards a ball that moves along it.
        let along = length(across(ball.velocity - from_space(pose.velocity), normal));
        let orbit = bowl_radius(wall.piece) - wall.touch.distance;
        let curve = max(max(orbit, contact_distance), along * control.h + 1e-30);
        normal_velocity -= 0.5 * along * along * control.h / curve;
    }
    return ContactPoint(normal, wall.touch.distance - contact_distance, contact_distance, velocity, normal_velocity);
}

fn solve_wall(slot: u32, slots: vec2u, struck: Ball) -> Ball {
    var ball = struck;
    let wall = walls[slot];
    let pose = pose_of(wall.obstacle);
    let point = wall_point(wall, pose, ball);
    let surface = wall_surface(slot);
    let last = wall.impulse;
    let cooldown = cooldown_after(point, last);
    let threshold = impact_threshold(surface.restitution, ball.radius, ball.radius);
    let is_impact = is_left_to_impacts(point, cooldown, threshold);
    if is_impact && is_closing(point) {
        flag(wall.ball);
    }
    if last.normal <= 0.0 && (!is_closing(point) || is_impact || cover_of(slot, slots, ball.radius) != NONE) {
        walls[slot].impulse.normal = -cooldown;
        return ball;
    }
    let give = ball.inverse_inertia / ball.inverse_mass;
    let least = stopping(point, last, DEEPEST_PENETRATION * ball.radius);
    let normal_impulse = max(solve_normal(point, last, wall.preload), least);
    var impulse = solve_friction(point, last, normal_impulse, cooldown, ball.rim, 1.0 / (1.0 + give), wall.friction);
    if wall.is_buried != 0u && length(ball.velocity) < RESTING * ball.radius {
        impulse = let_rise(impulse, point.normal, from_space(params.gravity) / params.field_strength);
    }
    walls[slot].impulse = impulse;
    walls[slot].total += impulse.linear - last.linear;
    ball.velocity -= impulse.linear - last.linear;
    ball.rim -= (impulse.angular - last.angular) * give;
    let rolling = from_axial(pose.spin) * ball.radius - ball.rim;
    let roll = resist_rolling(wall.history.roll, rolling, give, surface.rolling_friction * normal_impulse);
    walls[slot].history.roll = roll;
    ball.rim -= (roll - wall.history.roll) * give;
    return ball;
}

// Walls come last in a solve, so that nothing can push a ball through them.
fn solve_walls(own: u32) {
    let index = walls[own].ball;
    var ball = balls[index];
    let slots = vec2u(courses[index].first_wall, courses[index].end_wall);
    if own != slots.x {
        return;
    }
    for (var slot = slots.x; slot < slots.y; slot++) {
        if control.phase == SUBSTEP {
            walls[slot].total += walls[slot].impulse.linear;
        }
        walls[slot].touch = touch_wall(walls[slot].piece, pose_of(walls[slot].obstacle), ball.anchor, ball.shift);
    }
    for (var slot = slots.x; has(SHAPES) && slot < slots.y; slot++) {
        if walls[slot].impulse.normal > 0.0 {
            let heir = cover_of(slot, slots, ball.radius);
            if heir != NONE {
                pass_on(slot, heir);
            }
        }
    }
    for (var slot = slots.x; slot < slots.y; slot++) {
        ball = solve_wall(slot, slots, ball);
    }
    balls[index].velocity = ball.velocity;
    balls[index].rim = ball.rim;
}

// Notes how fast a wall pushes into a ball that may land on it.
fn measure_wall(slot: u32) {
    let wall = walls[slot];
    if wall_surface(slot).restitution < BOUNCY {
        let velocity = wall_velocity(pose_of(wall.obstacle), wall.touch, balls[wall.ball], 0.0);
        note_worst(SPEED, abs(dot(velocity, from_space(wall.touch.normal))) / balls[wall.ball].radius);
    }
}

fn survey_wall(slot: u32) {
    let wall = walls[slot];
    let radius = balls[wall.ball].radius;
    let separation = wall.touch.distance - radius + wall.history.forgiven;
    walls[slot].history = surveyed(wall.history, wall.impulse, separation, radius, wall_surface(slot).friction);
}

// Leaves the walls' part of a ball's pressure where `finish_ball` completes it.
fn sum_walls(index: u32) {
    var normal_impulse = 0.0;
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        normal_impulse += max(walls[slot].impulse.normal, 0.0) / balls[index].inverse_mass;
    }
    shown[index].pressure = normal_impulse;
}
