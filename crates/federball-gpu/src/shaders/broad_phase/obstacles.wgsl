// Finds the pieces of obstacles that a ball may touch.

// Counts the pieces that may come near a ball's sweep in the rest of the step. With a `first` slot it lists them too.
fn visit_walls(index: u32, first: u32) -> u32 {
    let remaining = params.seconds - control.now + min(control.h, params.seconds);
    var count = 0u;
    let origin = to_space(courses[index].origin);
    let goal = origin + to_space(courses[index].travel);
    let lowest = min(origin, goal) - sweep_radius(index);
    let highest = max(origin, goal) + sweep_radius(index);
    var branch = params.obstacle_tree;
    loop {
        let obstacle = next_item(&branch, params.obstacle_tree_end, lowest, highest);
        if obstacle == NONE {
            break;
        }
        let at = obstacle_at(obstacle);
        let pose = pose_of(obstacle);
        let start = point_to_shape(pose, courses[index].origin);
        let along = vector_to_shape(pose, courses[index].travel);
        var radius = sweep_radius(index) + row(at + 1u).w * remaining;
        radius += min(length(pose.spin) * remaining, 2.0) * (distance(start, pose.pivot) + length(along) + radius);
        let low = min(start, start + along) - radius;
        let high = max(start, start + along) + radius;
        var node = row_bits(at + 7u).z;
        let end = select(node, row_bits(at + 7u).w, acts_on(obstacle, start, 0.25 * courses[index].radius));
        while node < end {
            let piece = next_item(&node, end, low, high);
            if piece != NONE && meets_sweep(piece, start, along, radius) {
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
    var count = u32(courses[index].radius > 0.0 && can_move(index));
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
