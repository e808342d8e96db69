// Obstacles that keep balls in. The pieces of any other count as none here.

// A container acts only on what is inside it.
fn acts_on(obstacle: u32, point: vec3f, tolerance: f32) -> bool {
    let at = obstacle_at(obstacle);
    let first = row_bits(at + 5u).w;
    for (var piece = first; piece < first + row_bits(at + 6u).w; piece++) {
        if touch_piece(piece, point, vec3f()).distance < -tolerance {
            return false;
        }
    }
    return true;
}

// A container has the last word: a ball that a moving obstacle has crushed through its wall, or that has grazed a bowl
// at several radii a substep, is put back half a radius inside, without its outward velocity.
fn confine(index: u32) {
    var ball = balls[index];
    var node = params.obstacle_tree;
    while ball.inverse_mass * ball.radius > 0.0 {
        let obstacle = next_item(&node, params.obstacle_tree_end, to_space(ball.anchor), to_space(ball.anchor));
        if obstacle == NONE {
            break;
        }
        let at = obstacle_at(obstacle);
        let pose = pose_of(obstacle);
        if acts_on(obstacle, point_to_shape(pose, ball.anchor + ball.shift), 0.0) {
            continue;
        }
        let was_inside = acts_on(obstacle, point_to_shape(pose_after(obstacle, 0.0), ball.anchor), 0.0);
        let count = select(0u, row_bits(at + 6u).w, was_inside && groups_meet(groups_of(index), row_bits(at + 7u).xy));
        if count > 0u {
            atomicAdd(&control.rescued, 1u);
        }
        ball.velocity = 0.5 * (courses[index].before + ball.velocity);
        for (var piece = row_bits(at + 5u).w; piece < row_bits(at + 5u).w + count; piece++) {
            let touch = touch_wall(piece, pose, ball.anchor, ball.shift);
            let outwards = from_space(touch.normal);
            if touch.distance < 0.0 {
                ball.shift += outwards * (touch.distance - 0.5 * ball.radius);
                let leaving = dot(ball.velocity - velocity_at(pose, ball.anchor + ball.shift), outwards);
                ball.velocity -= outwards * max(leaving, 0.0);
                balls[index] = ball;
                courses[index].before = ball.velocity;
            }
        }
        ball = balls[index];
    }
}
