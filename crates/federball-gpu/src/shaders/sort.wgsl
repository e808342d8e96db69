// Sorts the balls along a Z-order curve (Morton 1966) between two steps, by counting, so that a tile's lie together.
// A ball with springs or of a soft body keeps its place as its index, so nothing that names it must change.
//
// The curve covers a box of cells that repeats itself. Balls beyond it share cells with others, which costs only time.

// The contacts are in the cache by now, unless it was too small. The search then reports that, and the order stays.
@compute @workgroup_size(GROUP)
fn plan_sort(@builtin(local_invocation_index) lane: u32) {
    let count = min(params.balls, SAMPLES);
    var own = vec4f();
    for (var number = lane; number < count; number += GROUP) {
        let ball = shown[sampled(number)];
        let apart = abs(ball.position - shown[sampled((number + 1u) % count)].position);
        own += vec4f(apart, ball.radius) / f32(count);
    }
    let mean = vec4f(group_sum(own.xy, lane), group_sum(own.zw, lane));
    if lane != 0u {
        return;
    }
    if atomicLoad(&control.cached) > params.cache_room {
        atomicStore(&control.cached, 0u);
        return;
    }
    // Each bit of the key halves the axis that is still the longest.
    var bits = vec3u();
    var spread = mean.xyz;
    for (var left = params.sort_bits; left > 0u; left--) {
        let is_x = spread.x >= max(spread.y, spread.z);
        let is_longest = vec3(is_x, !is_x && spread.y >= spread.z, !is_x && spread.y < spread.z);
        bits += vec3u(is_longest);
        spread = select(spread, 0.5 * spread, is_longest);
    }
    control.sort_bits = vec4u(bits, 0u);
    control.sort_cell = max(select(SORTED_SPHERE_CELL, SORTED_DISC_CELL, D == 2u) * mean.w, 1e-20);
    control.thinnest_axis = select(select(0u, 1u, mean.y <= mean.x), 2u, D == 3u && mean.z < min(mean.x, mean.y));
    control.has_sorted = 1u;
    control.sorted_balls = params.balls;
    control.is_cached = 1u;
    control.has_lists = 0u;
    atomicStore(&control.allotted, 0u);
}

fn sort_key(place: u32) -> u32 {
    let cell = bitcast<vec3u>(vec3i(clamp(floor(shown[place].position / control.sort_cell), vec3f(-1e9), vec3f(1e9))));
    let bits = control.sort_bits;
    var key = 0u;
    var filled = 0u;
    for (var level = 0u; filled < params.sort_bits; level++) {
        for (var axis = 0u; axis < 3u; axis++) {
            if level < bits[axis] {
                key |= ((cell[axis] >> level) & 1u) << filled;
                filled++;
            }
        }
    }
    return key;
}

fn is_attached(place: u32) -> bool {
    return params.attached_balls > 0u
        && (facts[place].body != NONE || facts[place].first_joint < facts[place].end_joint);
}

fn count_cell(place: u32) {
    if !is_attached(place) {
        atomicAdd(&buckets[sort_key(place)], 1u);
    }
}

var<workgroup> lane_counts: array<u32, GROUP>;

// Turns counts into starts. A workgroup takes a block of cells, which is compact, so the blocks may come in any order.
@compute @workgroup_size(GROUP)
fn allot_cells(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    const RUN = SORTED_BLOCK / GROUP;
    let blocks = agreed(control.has_sorted * (1u << params.sort_bits) / SORTED_BLOCK, lane);
    for (var block = group.x; block < blocks; block += launch.groups) {
        let first = block * SORTED_BLOCK + lane * RUN;
        var own = 0u;
        for (var cell = first; cell < first + RUN; cell++) {
            own += atomicLoad(&buckets[cell]);
        }
        lane_counts[lane] = own;
        workgroupBarrier();
        var start = 0u;
        var total = 0u;
        for (var other = 0u; other < GROUP; other++) {
            start += select(0u, lane_counts[other], other < lane);
            total += lane_counts[other];
        }
        if lane == 0u {
            broadcast = atomicAdd(&control.allotted, total);
        }
        start += workgroupUniformLoad(&broadcast);
        for (var cell = first; cell < first + RUN; cell++) {
            start += atomicExchange(&buckets[cell], start);
        }
    }
}

// The index of the ball that has this rank among those that move. The host lists the gaps between attached ones.
fn index_at(rank: u32) -> u32 {
    if rank < params.gap_count {
        return row_bits(params.gaps + rank / 4u)[rank % 4u];
    }
    return rank + params.attached_balls;
}

fn place_ball(place: u32) {
    var index = place;
    if !is_attached(place) {
        index = index_at(atomicAdd(&buckets[sort_key(place)], 1u));
    }
    courses[index].place = place;
}
