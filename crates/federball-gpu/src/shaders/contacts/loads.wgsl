// The force and the torque on each obstacle, as means over the step.

struct Load {
    force: vec3f,
    obstacle: u32,
    torque: vec3f,
}

var<workgroup> group_loads: array<Load, GROUP>;

// What a contact has given its obstacle since this was last asked.
fn take_load(slot: u32) -> Load {
    let wall = walls[slot];
    let ball = balls[wall.ball];
    let force = to_space(wall.total) / (ball.inverse_mass * params.seconds);
    let point = to_space(ball.anchor + ball.shift) + wall.touch.normal * wall.touch.distance;
    let torque = cross(point - row(obstacle_at(wall.obstacle)).xyz - pose_of(wall.obstacle).shift, force);
    walls[slot].total = Vector(0.0);
    return Load(force, select(wall.obstacle, NONE, all(wall.total == Vector(0.0))), torque);
}

// WGSL has no atomic sum of floats. Whoever finds another's sum in the way takes it along, so no thread waits.
fn add_to_heap(place: u32, value: f32) {
    var carried = value;
    while (bitcast<u32>(carried) << 1u) != 0u {
        let sum = carried + bitcast<f32>(atomicExchange(&control.heap[place], 0u));
        carried = bitcast<f32>(atomicExchange(&control.heap[place], bitcast<u32>(sum)));
    }
}

// The first lane with a load on an obstacle adds up the group's, so that lanes in lockstep never meet in the heap.
fn hand_over_group_load(lane: u32) {
    var sum = group_loads[lane];
    for (var other = 0u; other < GROUP && sum.obstacle != NONE; other++) {
        if other != lane && group_loads[other].obstacle == sum.obstacle {
            sum.force += group_loads[other].force;
            sum.torque += group_loads[other].torque;
            sum.obstacle = select(sum.obstacle, NONE, other < lane);
        }
    }
    for (var part = 0u; part < 6u && sum.obstacle != NONE; part++) {
        add_to_heap(LOADS + 6u * sum.obstacle + part, select(sum.force, sum.torque, part >= 3u)[part % 3u]);
    }
}

// Runs before the list of wall contacts is replaced, and at the end of the step.
@compute @workgroup_size(GROUP)
fn sum_loads(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    let count = agreed(select(0u, control.walls, is_caching() || control.phase == CLOSE), lane);
    for (var first = group.x * GROUP; first < count; first += groups.x * GROUP) {
        group_loads[lane].obstacle = NONE;
        if first + lane < count {
            group_loads[lane] = take_load(first + lane);
        }
        workgroupBarrier();
        hand_over_group_load(lane);
        workgroupBarrier();
    }
}
