// What only the device reads and writes. What the host does too is declared in layout.rs, and the buffers in
// buffers.rs. `Ball` and `Course` are in flat.wgsl and solid.wgsl, since the best order of their fields differs.
//
// A ball is at `anchor + shift`, and its `rim` is its angular velocity times its radius. Its `index` is where it lies
// after sorting, and its `place` where the world has it. Facts, forces, the cache and the results go by place.
//
// Of a course:
// - origin, travel, margin: the lists hold while the centre stays that near the line from `origin` along `travel`.
// - before, before_rim: the motion before the step's last solve.
// - peak_stress: the stress that its island has had of late.
// - impact_time, contact: one more than the bits of the time of its next impact, or 0, and where that is.
//
// On DirectX 12 an `atomicLoad` is a write, so what every thread reads must not be atomic. Its compiler also refuses
// a store to a vector's part by a variable index, and `Vector()` beside `vec3f()`. kernels/tests.rs checks all three.

// A course's `role`. A ball is `INNER` if all its contacts lie within its tile, so that nothing after that changes it.
const FIXED = 0u;
const INNER = 1u;
const OUTER = 2u;

// A ball's motion without the impulses of contacts and springs. The difference is the next substep's warm start.
struct Base {
    velocity: Vector,
    rim: Spin,
}

// What a search notes of a ball.
struct Mark {
    // For pairs and for skin contacts: how many the ball has, their first 32 colours, and the next one beyond.
    degrees: array<atomic<u32>, 2>,
    colors: array<atomic<u32>, 2>,
    tickets: array<atomic<u32>, 2>,
    // The head of its chain of links, while that is made.
    newest_link: atomic<u32>,
    // The head of the chain of cached contacts, for the ball that has this place.
    first_cached: atomic<u32>,
}

// A ball's impacts in the substep that has this stamp.
struct ImpactHistory {
    stamp: u32,
    impacts: u32,
    since: f32,
    // The loaded contacts that the last one has come through.
    depth: u32,
    // A contact whose impact turned out to be none.
    spent: u32,
}

// Two balls that may touch, of which `a` has the lower place. The links of a ball form a chain. A solve needs no
// chains, so each link's next for `a` and for `b` lie in the second half of the buffer.
struct Link {
    a: u32,
    b: u32,
}

// A pair's `ContactImpulse`, with its state in the last bits of the normal impulse, which no law needs so exactly.
struct PackedImpulse {
    linear: Vector,
    normal_and_state: u32,
    angular: Spin,
}

// The balls of a pair or a spring, while it is solved.
struct Ends {
    a: Ball,
    b: Ball,
    has_changed: bool,
}

struct Wall {
    impulse: ContactImpulse,
    // The angular impulse of rolling friction.
    rolling: Spin,
    touch: Touch,
    // The impulses per mass that the obstacle has taken since they were last handed over.
    total: Vector,
    ball: u32,
    piece: u32,
    obstacle: u32,
    // The ball's.
    material: u32,
    is_steady: u32,
}

struct Skin {
    impulse: ContactImpulse,
    corners: vec3u,
    ball: u32,
    // The corners' shares of the impulse, and the reduced mass that it is given per.
    weights: vec3f,
    mass: f32,
    // 1 or -1: the side of the face that the ball belongs on. It is 0 while the ball is beside the face.
    side: f32,
    friction: f32,
    face: u32,
}

// A sphere in the grid, around the sweep of a ball or of a face.
struct Node {
    center: Vector,
    radius: f32,
    next: u32,
    level: u32,
    cell: u32,
}

// A ball with a ball or a face, on its way into the lists.
struct Found {
    ball: u32,
    other: u32,
    color: u32,
    // The row of its tile or patch, or `NONE`.
    tile: u32,
    rank: u32,
}

// What a contact keeps while the lists are made anew.
struct CachedContact {
    ball: u32,
    other: u32,
    kind: u32,
    next: u32,
    impulse: ContactImpulse,
    rolling: Spin,
}

const HUGE = 1e37;

override TRAITS: u32;

fn has(wanted: u32) -> bool {
    return (TRAITS & wanted) != 0u;
}

var<workgroup> broadcast: u32;

// The first lane's value, in a form that may decide whether a barrier is reached.
fn agreed(value: u32, lane: u32) -> u32 {
    if lane == 0u {
        broadcast = value;
    }
    return workgroupUniformLoad(&broadcast);
}

// The value as it is rounded. WGSL lets a compiler reorder sums, and Metal's does, but not across a change of the bits
// by a number that it does not know.
fn rounded(value: vec3f) -> vec3f {
    return bitcast<vec3f>(bitcast<vec3u>(value) ^ vec3u(params.zero));
}

// From an anchor to a point nearby. It is small and all but exact, so a shift that is added afterwards is not lost.
fn offset(anchor: vec3f, point: vec3f) -> vec3f {
    return rounded(point - anchor);
}

// From a ball's centre to a point.
fn way_to(ball: Ball, point: vec3f) -> Vector {
    return from_space(offset(to_space(ball.anchor), point)) - ball.shift;
}

fn direct_way(a: Ball, b: Ball) -> Vector {
    return way_to(a, to_space(b.anchor)) + b.shift;
}

// To the nearest copy of `b`.
fn between(a: Ball, b: Ball) -> Vector {
    return between_at(a, b, control.now);
}

fn is_free(index: u32) -> bool {
    return balls[index].inverse_mass > 0.0;
}

// A ball after an impulse and an angular impulse, both given per `mass`.
fn pushed(before: Ball, impulse: Vector, twist: Spin, mass: f32) -> Ball {
    var ball = before;
    ball.velocity += impulse * (mass * ball.inverse_mass);
    ball.rim += twist * (mass * ball.inverse_inertia);
    return ball;
}

// Stores what a solve changes. Pinned balls take no colours, so nothing may be written to them.
fn keep_motion(index: u32, ball: Ball) {
    if ball.inverse_mass > 0.0 {
        balls[index].velocity = ball.velocity;
        balls[index].rim = ball.rim;
        balls[index].confinement = ball.confinement;
        balls[index].relief = ball.relief;
    }
}

fn receive(index: u32, ball: Ball, impulse: Vector, twist: Spin, mass: f32) {
    keep_motion(index, pushed(ball, impulse, twist, mass));
}

// As `receive`, for the base, in whose place the warm start is summed.
fn warm(index: u32, ball: Ball, impulse: Vector, twist: Spin, mass: f32) {
    if ball.inverse_mass > 0.0 {
        bases[index].velocity += impulse * (mass * ball.inverse_mass);
        bases[index].rim += twist * (mass * ball.inverse_inertia);
    }
}

// Changes a ball's velocity once, and not again with each warm start.
fn jolt(index: u32, change: Vector) {
    if is_free(index) {
        balls[index].velocity += change;
        bases[index].velocity += change;
    }
}

fn surface_between(a: Ball, b: Ball) -> Surface {
    return mixed(surface_at(a.material), surface_at(b.material));
}

fn place_of(index: u32) -> u32 {
    return courses[index].place;
}

fn first_link(index: u32) -> u32 {
    return courses[index].first_link;
}

fn next_link(index: u32, slot: u32) -> u32 {
    let next = links[params.found_room + slot];
    return select(next.b, next.a, links[slot].a == index);
}

fn partner(index: u32, slot: u32) -> u32 {
    return links[slot].a ^ links[slot].b ^ index;
}

fn color_start(kind: u32, color: u32) -> u32 {
    return control.starts[kind * (COLORS + 1u) + color];
}

fn row_bits(place: u32) -> vec4u {
    return scenery[place];
}

fn row(place: u32) -> vec4f {
    return bitcast<vec4f>(scenery[place]);
}

// Walks a tree of boxes from the row `*node` to its next item that meets a region, or at the row `end` gives NONE.
fn next_item(node: ptr<function, u32>, end: u32, low: vec3f, high: vec3f) -> u32 {
    while *node < end {
        let is_near = all(row(*node).xyz <= high) && all(row(*node + 1u).xyz >= low);
        let item = row_bits(*node + 1u).w;
        *node = select(row_bits(*node).w, *node + 2u, is_near);
        if is_near && item != NONE {
            return item;
        }
    }
    return NONE;
}

fn is_last_substep() -> bool {
    return control.substep == control.substeps;
}

fn is_solving() -> bool {
    return control.phase == SUBSTEP || control.phase == REPEAT || control.phase == RESIZE;
}

// How much longer the substep has become, for the one pass that scales the impulses to it.
fn stretch() -> f32 {
    return select(1.0, control.stretch, control.phase == WARM || control.phase == RESIZE);
}
