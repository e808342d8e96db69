// Finds the balls and faces whose sweeps meet. Each lies in one cell of the finest hashed grid that it fits, and looks
// around in that grid and the coarser ones, so that neither empty space nor mixed sizes need a setting.

const USUAL_LEVEL = 10;
// It has a single cell.
const TOP_LEVEL = 31u;
// Marks a face among the things found.
const FACE = 0x80000000u;

fn level_of(radius: f32) -> u32 {
    let doublings = i32(ceil(log2(2.001 * radius / control.cell_size)));
    // Every level in use costs the finer ones a look, so small sizes share theirs.
    return u32(clamp(select(doublings, doublings / 2 * 2, doublings < 0) + USUAL_LEVEL, 0, i32(TOP_LEVEL)));
}

fn size_at(level: u32) -> f32 {
    return control.cell_size * exp2(f32(i32(level) - USUAL_LEVEL));
}

fn cell_at(point: Vector, level: u32) -> vec3i {
    let place = clamp(floor(to_space(point) / size_at(level)), vec3f(-1e9), vec3f(1e9));
    return select(vec3i(place), vec3i(), level == TOP_LEVEL);
}

// Cells in a row have buckets in a row.
fn cell_number(cell: vec3i, level: u32) -> u32 {
    let bits = bitcast<vec3u>(cell);
    return bits.x + bits.y * 0x9e3779b1u + bits.z * 0x85ebca77u + level * 0xc2b2ae3du;
}

fn bucket_of(cell: u32) -> u32 {
    return cell & params.bucket_mask;
}

fn face_corners(face: u32) -> vec3u {
    return row_bits(params.faces + face).xyz;
}

fn sweep_center(index: u32) -> Vector {
    return courses[index].origin + 0.5 * courses[index].travel;
}

fn sweep_radius(index: u32) -> f32 {
    return courses[index].radius + courses[index].margin;
}

fn bounding_radius(index: u32) -> f32 {
    return sweep_radius(index) + 0.5 * length(courses[index].travel);
}

var<workgroup> group_levels: atomic<u32>;

fn gather_levels(lane: u32) {
    workgroupBarrier();
    if lane == 0u && atomicLoad(&group_levels) != 0u {
        atomicOr(&control.levels, atomicLoad(&group_levels));
    }
}

// The copy of a node that lies in the periodic box. It is widened by what the copies that it stands for, or may meet,
// slide in half a span. One that could meet two copies of another goes to the top level, where each is seen once.
fn wrapped(outside: Node) -> Node {
    var node = outside;
    let image = image_inside(node.center, control.halfway);
    node.center += image.shift;
    let sliding = 0.5 * control.span * abs(params.shear_speed);
    let to_side = 0.5 * params.periods.y - abs(node.center.y - params.box_center.y);
    node.radius += 0.5 * control.span * abs(image.velocity.x);
    node.radius += select(0.0, sliding, to_side < node.radius + sliding);
    node.level = select(level_of(node.radius), TOP_LEVEL, 4.001 * node.radius > params.shortest_period);
    return node;
}

// Items are the balls, and after them the faces.
fn enter_grid(item: u32) {
    var node = Node();
    if has(FACES) && item >= params.balls {
        let corners = face_corners(item - params.balls);
        for (var corner = 0u; corner < D; corner++) {
            node.center += sweep_center(corners[corner]) / f32(D);
        }
        for (var corner = 0u; corner < D; corner++) {
            let index = corners[corner];
            node.radius = max(node.radius, distance(sweep_center(index), node.center) + bounding_radius(index));
        }
    } else if courses[item].radius > 0.0 {
        node.center = sweep_center(item);
        node.radius = bounding_radius(item);
    }
    if node.radius > 0.0 {
        node.level = level_of(node.radius);
        if has(PERIODIC) {
            node = wrapped(node);
        }
        node.cell = cell_number(cell_at(node.center, node.level), node.level);
        node.next = atomicExchange(&buckets[bucket_of(node.cell)], item);
        atomicOr(&group_levels, 1u << node.level);
    }
    nodes[item] = node;
}

fn groups_meet(a: vec2u, b: vec2u) -> bool {
    return (a.x & b.y) != 0u && (b.x & a.y) != 0u;
}

fn groups_of(index: u32) -> vec2u {
    return vec2u(facts[place_of(index)].member_of, facts[place_of(index)].collides_with);
}

// Whether their groups meet, and neither a spring nor a soft body holds them together.
// An attached ball's index is its place, so its joints name it by both.
fn may_collide(first: u32, second: u32) -> bool {
    if !has(FILTERS) {
        return true;
    }
    let a = place_of(first);
    let b = place_of(second);
    let apart = facts[a].rest - facts[b].rest;
    let reach = max(facts[a].neighbor_distance, facts[b].neighbor_distance);
    let are_neighbors = facts[a].body == facts[b].body && dot(apart, apart) < reach * reach;
    if !groups_meet(groups_of(first), groups_of(second)) || are_neighbors {
        return false;
    }
    let own = select(b, a, facts[a].end_joint - facts[a].first_joint <= facts[b].end_joint - facts[b].first_joint);
    for (var joint = facts[own].first_joint; joint < facts[own].end_joint; joint++) {
        if joint_of(joint).x == (a ^ b ^ own) {
            return false;
        }
    }
    return true;
}

// As `is_free`, for the search, which need not fetch the balls.
fn can_move(index: u32) -> bool {
    return courses[index].role != FIXED;
}

fn may_pair(a: u32, b: u32) -> bool {
    let image = nearest_image(sweep_center(b) - sweep_center(a), control.halfway);
    let reach = sweep_radius(a) + sweep_radius(b) + 0.5 * control.span * abs(image.velocity.x);
    let start = courses[b].origin - courses[a].origin + image.shift;
    var may_meet = lines_apart_squared(courses[a].travel, start, courses[b].travel) < reach * reach;
    if has(PERIODIC) {
        // Sweeps this long may also meet at another copy.
        let across = 2.0 * (bounding_radius(a) + bounding_radius(b)) + control.span * abs(params.shear_speed);
        may_meet = may_meet || across > params.shortest_period;
    }
    return may_meet && (can_move(a) || can_move(b)) && may_collide(a, b);
}

// Only a ball that could slip between a face's corners needs a contact with the face.
fn may_touch_face(index: u32, corners: vec3u) -> bool {
    let middle = sweep_center(index);
    let seen = mat3x3f(
        to_space(sweep_center(corners.x) - middle),
        to_space(sweep_center(corners.y) - middle),
        to_space(sweep_center(corners.z) - middle),
    );
    let longest = max(max(distance(seen[0], seen[1]), distance(seen[1], seen[2])), distance(seen[2], seen[0]));
    let thickest = max(max(bounding_radius(corners.x), bounding_radius(corners.y)), bounding_radius(corners.z));
    var may = all(corners != vec3u(index))
        && courses[index].radius + courses[corners.x].radius <= longest
        && length(seen * nearest_on_face(seen)) < bounding_radius(index) + thickest;
    var moves = can_move(index);
    for (var corner = 0u; corner < D && may; corner++) {
        may = may_collide(index, corners[corner]);
        moves = moves || can_move(corners[corner]);
    }
    return may && moves;
}

// Lists two items if they may touch. Returns false once the list is full.
fn consider(low: u32, high: u32) -> bool {
    var entry = Found(low, high, 0u, NONE, 0u);
    if !has(FACES) || high < params.balls {
        if !may_pair(low, high) {
            return true;
        }
        if place_of(high) < place_of(low) {
            entry.ball = high;
            entry.other = low;
        }
    } else if low < params.balls && may_touch_face(low, face_corners(high - params.balls)) {
        entry.other = FACE | (high - params.balls);
        atomicAdd(&control.found_skins, 1u);
    } else {
        return true;
    }
    let place = atomicAdd(&control.found, 1u);
    if place < params.found_room {
        found[place] = entry;
    }
    let parties = parties_of(entry);
    for (var party = 0u; party < party_count(entry); party++) {
        atomicAdd(&marks[parties[party]].degrees[kind_of(entry)], 1u);
    }
    return place < params.found_room;
}

const UNOPENED = NONE - 1u;
var<private> near: array<u32, NEAR>;

// Collects items whose spheres meet an item's own. It takes and returns the levels that are left, the cell and the
// item to go on from, and adds how many it has collected.
fn look_around(item: u32, own: Node, progress: vec4u) -> vec4u {
    var step = progress.y;
    var resumed = progress.z;
    var count = 0u;
    for (var levels = progress.x; levels != 0u; levels &= levels - 1u) {
        let level = firstTrailingBit(levels);
        let reach = Vector(own.radius + 0.5 * size_at(level));
        let first = cell_at(own.center - reach, level);
        let sides = vec3u(clamp(cell_at(own.center + reach, level) - first + 1, vec3i(1), vec3i(4)));
        for (; step < sides.x * sides.y * sides.z; step++) {
            let steps = vec3u(step, step / sides.x, step / (sides.x * sides.y)) % sides;
            let cell = cell_number(first + vec3i(steps), level);
            var other = select(resumed, full_buckets[bucket_of(cell)], resumed == UNOPENED);
            resumed = UNOPENED;
            for (; other != NONE; other = nodes[other].next) {
                let node = nodes[other];
                let touching = own.radius + node.radius;
                let is_mine = node.cell == cell && node.level == level && (level > own.level || other > item);
                let is_near = squared(node.center - own.center) < touching * touching;
                if is_mine && (is_near || (has(PERIODIC) && level == TOP_LEVEL)) {
                    near[count] = other;
                    count++;
                    if count == NEAR {
                        return vec4u(levels, step, node.next, count);
                    }
                }
            }
        }
        step = 0u;
    }
    return vec4u(0u, 0u, NONE, count);
}

// Returns false once the list is full. Balls heaped on one spot must not keep the device busy for ever.
fn find_near(item: u32, own: Node, levels: u32) -> bool {
    var progress = vec4u(levels, 0u, UNOPENED, 0u);
    while progress.x != 0u {
        progress = look_around(item, own, progress);
        for (var number = 0u; number < progress.w; number++) {
            if !consider(min(item, near[number]), max(item, near[number])) {
                return false;
            }
        }
    }
    return true;
}

// An item looks around from where it is, and then from those of its copies that are near the periodic box.
fn find_neighbors_of(item: u32, in_use: u32) {
    let own = nodes[item];
    let levels = select(0u, in_use & (NONE << own.level), own.radius > 0.0);
    let finer = levels & ~(1u << TOP_LEVEL);
    let copies = select(1u, select(27u, 9u, D == 2u), has(PERIODIC) && finer != 0u);
    for (var number = 0u; number < copies; number++) {
        var copy = own;
        if number > 0u {
            let steps = vec3f((vec3u(number, number / 3u, number / 9u) + 1u) % 3u) - 1.0;
            var way = to_space(own.center) - params.box_center + steps.y * shear_at(control.halfway);
            way.x -= periods_in(way).x * params.periods.x * abs(steps.y);
            way += steps * params.periods;
            let beyond = (abs(way) - 0.5 * params.periods) * abs(steps);
            let reach = own.radius + 0.5 * size_at(firstLeadingBit(finer));
            if any(beyond > vec3f(reach)) || any((params.periods == vec3f()) & (steps != vec3f())) {
                continue;
            }
            copy.center = from_space(params.box_center + way);
        }
        if !find_near(item, copy, select(finer, levels, number == 0u)) {
            return;
        }
    }
}

@compute @workgroup_size(GROUP)
fn find_neighbors(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) thread: vec3u) {
    if lane == 0u {
        broadcast = select(0u, atomicLoad(&control.levels), is_searching());
    }
    let levels = workgroupUniformLoad(&broadcast);
    for (var item = thread.x; item < params.balls + params.face_count && levels != 0u; item += launch.groups * GROUP) {
        find_neighbors_of(item, levels);
    }
}
