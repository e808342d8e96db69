// Sums and maxima over many threads. A workgroup gathers its own first, so that threads do not queue at one address.

var<private> own_worst: array<f32, WORSTS>;
var<workgroup> group_worst: array<atomic<u32>, WORSTS>;

// Numbers that are not negative sort as their bits do.
fn rank_of(value: f32) -> u32 {
    return select(0u, bitcast<u32>(value), value > 0.0);
}

fn note_worst(which: u32, value: f32) {
    own_worst[which] = max(own_worst[which], value);
}

// Ends a kernel that calls `note_worst`.
fn gather_worst(lane: u32) {
    for (var which = 0u; which < WORSTS; which++) {
        if own_worst[which] > 0.0 {
            atomicMax(&group_worst[which], rank_of(own_worst[which]));
        }
    }
    workgroupBarrier();
    if lane < WORSTS && atomicLoad(&group_worst[lane]) > 0u {
        atomicMax(&control.worst[lane], atomicLoad(&group_worst[lane]));
    }
}

fn take_worst(which: u32) -> f32 {
    return bitcast<f32>(atomicExchange(&control.worst[which], 0u));
}

var<workgroup> sums: array<vec2f, GROUP>;

fn group_sum(value: vec2f, lane: u32) -> vec2f {
    sums[lane] = value;
    workgroupBarrier();
    var sum = vec2f();
    for (var other = 0u; other < GROUP; other++) {
        sum += sums[other];
    }
    workgroupBarrier();
    return sum;
}

// WGSL has no atomic sum of floats. Whoever finds another's sum in the way takes it along, so no thread waits.
fn add_to_heap(place: u32, value: f32) {
    var carried = value;
    while (bitcast<u32>(carried) << 1u) != 0u {
        let sum = carried + take_sum(place);
        carried = bitcast<f32>(atomicExchange(&control.heap[place], bitcast<u32>(sum)));
    }
}

fn take_sum(place: u32) -> f32 {
    return bitcast<f32>(atomicExchange(&control.heap[place], 0u));
}

// Six numbers that are to be added to those at a place in the heap.
struct Terms {
    first: vec3f,
    place: u32,
    second: vec3f,
}

fn no_terms() -> Terms {
    return Terms(vec3f(), NONE, vec3f());
}

fn add_alone(terms: Terms) {
    for (var part = 0u; part < 6u && terms.place != NONE; part++) {
        add_to_heap(terms.place + part, select(terms.first, terms.second, part >= 3u)[part % 3u]);
    }
}

var<workgroup> group_terms: array<Terms, GROUP>;

// All lanes must call it. The first with terms for a place adds up the group's, so lanes never meet in the heap.
fn add_terms(terms: Terms, lane: u32) {
    group_terms[lane] = terms;
    workgroupBarrier();
    var sum = terms;
    for (var other = 0u; other < GROUP && sum.place != NONE; other++) {
        if other != lane && group_terms[other].place == sum.place {
            sum.first += group_terms[other].first;
            sum.second += group_terms[other].second;
            sum.place = select(sum.place, NONE, other < lane);
        }
    }
    add_alone(sum);
    workgroupBarrier();
}
