// The force and the torque on each obstacle, as means over the step.

// What a contact has given its obstacle since this was last asked.
fn take_load(slot: u32) -> Terms {
    let wall = walls[slot];
    let ball = balls[wall.ball];
    let force = to_space(wall.total) / (ball.inverse_mass * params.seconds);
    let point = to_space(ball.anchor + ball.shift) + wall.touch.normal * wall.touch.distance;
    let torque = cross(point - row(obstacle_at(wall.obstacle)).xyz - pose_of(wall.obstacle).shift, force);
    walls[slot].total = Vector(0.0);
    return Terms(force, select(LOADS + 6u * wall.obstacle, NONE, all(wall.total == Vector(0.0))), torque);
}

// Runs before the list of wall contacts is replaced, and at the end of the step.
@compute @workgroup_size(GROUP)
fn settle_walls(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let count = agreed(select(0u, control.walls, is_caching() || control.phase == CLOSE), lane);
    for (var first = group.x * GROUP; first < count; first += launch.groups * GROUP) {
        var terms = no_terms();
        if first + lane < count {
            if is_caching() {
                cache_wall(first + lane);
            } else {
                survey_wall(first + lane);
            }
            terms = take_load(first + lane);
        }
        add_terms(terms, lane);
    }
    gather_worst(lane);
}
