// Obstacles and their pieces, read from the rows that scenery.rs lays out.

// The point of a piece that is nearest to a ball's centre.
struct Touch {
    // From the centre into the piece.
    normal: vec3f,
    // Negative if the centre is inside.
    distance: f32,
    // Whether it is on an end, an edge or a corner, which may be a seam with another piece.
    on_edge: u32,
}

// An obstacle's place and motion at one instant.
struct Pose {
    // As the shape has it; it is now at `pivot + shift`.
    pivot: vec3f,
    shift: vec3f,
    rotation: vec4f,
    velocity: vec3f,
    spin: vec3f,
    acceleration: vec3f,
    // In radians a second.
    shake_rate: f32,
}

fn obstacle_at(obstacle: u32) -> u32 {
    return params.obstacles + OBSTACLE_ROWS * obstacle;
}

fn piece_at(piece: u32) -> u32 {
    return params.pieces + 3u * piece;
}

fn piece_kind(piece: u32) -> u32 {
    return select(PLANE, row_bits(piece_at(piece)).w, has(SHAPES));
}

fn bowl_radius(piece: u32) -> f32 {
    return row(piece_at(piece) + 1u).w;
}

// Whether it is a bowl or a peg, whose centre is its first point.
fn is_round(piece: u32) -> bool {
    let is_peg = piece_kind(piece) == CAPSULE && all(row(piece_at(piece)).xyz == row(piece_at(piece) + 1u).xyz);
    return is_peg || piece_kind(piece) == BOWL;
}

// The radius of a round piece. That of a bowl is negative.
fn bend_of(piece: u32) -> f32 {
    return row(piece_at(piece) + 1u).w * select(1.0, -1.0, piece_kind(piece) == BOWL);
}

fn pose_of(obstacle: u32) -> Pose {
    return pose_after(obstacle, control.now);
}

fn pose_after(obstacle: u32, seconds: f32) -> Pose {
    let at = obstacle_at(obstacle);
    var pose = Pose(vec3f(), vec3f(), vec4f(0.0, 0.0, 0.0, 1.0), vec3f(), vec3f(), vec3f(), 0.0);
    if has(MOTION) && row_bits(at).w != 0u {
        let sliding = row(at + 3u);
        let spinning = row(at + 4u);
        let amplitude = row(at + 5u).xyz;
        let shaking = sine_cosine(spinning.w + sliding.w * seconds);
        let half_turn = sine_cosine(0.5 * length(spinning.xyz) * seconds);
        let turn = vec4f(direction(spinning.xyz) * half_turn.x, half_turn.y);
        let start = row(at + 2u);
        let axis = start.xyz * turn.w + turn.xyz * start.w + cross(turn.xyz, start.xyz);
        pose.pivot = row(at).xyz;
        pose.shift = row(at + 1u).xyz + sliding.xyz * seconds + amplitude * shaking.x;
        pose.rotation = vec4f(axis, turn.w * start.w - dot(turn.xyz, start.xyz));
        pose.velocity = sliding.xyz + amplitude * (sliding.w * shaking.y);
        pose.spin = spinning.xyz;
        pose.acceleration = amplitude * (-sliding.w * sliding.w * shaking.x);
        pose.shake_rate = sliding.w;
    }
    return pose;
}

fn vector_to_shape(pose: Pose, vector: Vector) -> vec3f {
    return rotated(vec4f(-pose.rotation.xyz, pose.rotation.w), to_space(vector));
}

fn point_to_shape(pose: Pose, point: Vector) -> vec3f {
    return pose.pivot + vector_to_shape(pose, point - from_space(pose.pivot + pose.shift));
}

fn velocity_at(pose: Pose, point: Vector) -> Vector {
    return from_space(pose.velocity + cross(pose.spin, to_space(point) - pose.pivot - pose.shift));
}

fn towards(point: vec3f, thickness: f32, on_edge: bool) -> Touch {
    let size = length(point);
    return Touch(select(vec3f(0.0, -1.0, 0.0), point / size, size > 0.0), size - thickness, u32(on_edge));
}

// In the shape's coordinates. Anchor and shift are kept apart so that a small shift is not rounded away.
fn touch_piece(piece: u32, anchor: vec3f, shift: vec3f) -> Touch {
    let at = piece_at(piece);
    let given = row(at + 1u);
    let first = offset(anchor, row(at).xyz) - shift;
    let second = offset(anchor, given.xyz) - shift;
    switch piece_kind(piece) {
        case PLANE: {
            return Touch(-given.xyz, dot(shift, given.xyz) - dot(offset(anchor, row(at).xyz), given.xyz), 0u);
        }
        case BOWL: {
            let outwards = towards(-first, given.w, false);
            return Touch(outwards.normal, -outwards.distance, 0u);
        }
        case CAPSULE: {
            let share = nearest_on_segment(first, second);
            if share <= 0.0 || share >= 1.0 {
                return towards(select(second, first, share <= 0.0), given.w, true);
            }
            // Projecting twice leaves no trace of rounding along a long segment.
            let along = direction(given.xyz - row(at).xyz);
            let once = first - along * dot(first, along);
            return towards(once - along * dot(once, along), given.w, false);
        }
        case TRIANGLE: {
            let corners = mat3x3f(first, second, offset(anchor, row(at + 2u).xyz) - shift);
            let weights = nearest_on_triangle(corners);
            if any(weights == vec3f()) {
                return towards(corners * weights, 0.0, true);
            }
            let normal = direction(cross(given.xyz - row(at).xyz, row(at + 2u).xyz - row(at).xyz));
            let height = dot(first, normal);
            return Touch(select(normal, -normal, height < 0.0), abs(height), 0u);
        }
        case BLOCK, default: {
            return touch_block(first, second);
        }
    }
}

fn touch_block(low: vec3f, high: vec3f) -> Touch {
    let point = min(max(vec3f(), low), high);
    let sides = dot(vec3u(point != vec3f()), vec3u(1u));
    if sides > 0u {
        return towards(point, 0.0, sides > 1u);
    }
    let exits = select(vec3f(-HUGE), max(low, -high), low < high);
    let nearest = max(max(exits.x, exits.y), exits.z);
    let axis = select(select(vec3f(0, 0, 1), vec3f(0, 1, 0), exits.y == nearest), vec3f(1, 0, 0), exits.x == nearest);
    return Touch(select(-axis, axis, low > -high), nearest, 0u);
}

// In the world's coordinates.
fn touch_wall(piece: u32, pose: Pose, anchor: Vector, shift: Vector) -> Touch {
    let touch = touch_piece(piece, point_to_shape(pose, anchor), vector_to_shape(pose, shift));
    return Touch(rotated(pose.rotation, touch.normal), touch.distance, touch.on_edge);
}

fn seam_rank(touch: Touch, radius: f32) -> f32 {
    return touch.distance - select(SEAM_TOLERANCE * radius, 0.0, touch.on_edge != 0u);
}

// Whether a touch on an edge is hidden by a nearer one, whose tangent plane that edge does not stand out from.
fn hides(other: Touch, is_earlier: bool, edge: Touch, radius: f32) -> bool {
    let lead = seam_rank(edge, radius) - seam_rank(other, radius);
    let aligned = dot(edge.normal, other.normal);
    return (lead > 0.0 || (lead == 0.0 && is_earlier))
        && aligned > 0.0
        && edge.distance * aligned >= other.distance - SEAM_TOLERANCE * radius;
}
