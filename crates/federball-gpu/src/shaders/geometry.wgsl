// Vectors, rotations and nearest points.

const TAU = 6.283185307179586;

fn squared(vector: Vector) -> f32 {
    return dot(vector, vector);
}

// The part at right angles to a unit vector.
fn across(vector: Vector, unit: Vector) -> Vector {
    return vector - unit * dot(vector, unit);
}

fn limited(vector: Vector, limit: f32) -> Vector {
    let size = length(vector);
    return select(vector, vector * (limit / max(size, 1e-30)), size > limit);
}

// Zero for a vector without one.
fn direction(vector: vec3f) -> vec3f {
    let largest = max(max(abs(vector.x), abs(vector.y)), abs(vector.z));
    if largest < 1e-36 {
        return vec3f();
    }
    return normalize(vector / largest);
}

// Sine and cosine. The built-in ones may be off by 1/2000.
fn sine_cosine(angle: f32) -> vec2f {
    let x = 0.25 * (angle - TAU * round(angle / TAU));
    let s = x * x;
    let quarter = vec2f(
        x * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0)))),
        1.0 - s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0 * (1.0 - s / 56.0))),
    );
    return doubled(doubled(quarter));
}

fn doubled(turn: vec2f) -> vec2f {
    return vec2f(2.0 * turn.x * turn.y, 1.0 - 2.0 * turn.x * turn.x);
}

fn rotated(rotation: vec4f, vector: vec3f) -> vec3f {
    let twice = 2.0 * cross(rotation.xyz, vector);
    return vector + twice * rotation.w + cross(rotation.xyz, twice);
}

fn scrambled(seed: u32) -> u32 {
    var bits = seed * 747796405u + 2891336453u;
    bits = ((bits >> ((bits >> 28u) + 4u)) ^ bits) * 277803737u;
    return (bits >> 22u) ^ bits;
}

// How far along a segment its nearest point to the origin lies, from 0 to 1.
fn nearest_on_segment(start: vec3f, end: vec3f) -> f32 {
    let along = end - start;
    let reached = -dot(start, along);
    let whole = dot(along, along);
    if reached <= 0.0 {
        return 0.0;
    }
    return select(reached / whole, 1.0, reached >= whole);
}

// The weights of the corners that give the nearest point to the origin. One at least is zero if that is on an edge.
fn nearest_on_triangle(corners: mat3x3f) -> vec3f {
    let a = corners[0];
    let b = corners[1];
    let c = corners[2];
    let normal = direction(cross(b - a, c - a));
    let areas = vec3f(dot(normal, cross(b, c - b)), dot(normal, cross(c, a - c)), dot(normal, cross(a, b - a)));
    if all(areas > vec3f()) {
        return areas / (areas.x + areas.y + areas.z);
    }
    let shares = vec3f(nearest_on_segment(b, c), nearest_on_segment(c, a), nearest_on_segment(a, b));
    let points = mat3x3f(b + (c - b) * shares.x, c + (a - c) * shares.y, a + (b - a) * shares.z);
    let squares = vec3f(dot(points[0], points[0]), dot(points[1], points[1]), dot(points[2], points[2]));
    let far = select(squares, vec3f(HUGE), areas > vec3f());
    if far.x <= min(far.y, far.z) {
        return vec3f(0.0, 1.0 - shares.x, shares.x);
    }
    return select(vec3f(1.0 - shares.z, shares.z, 0.0), vec3f(shares.y, 0.0, 1.0 - shares.y), far.y <= far.z);
}

// How far along `travel` the point nearest to `point` lies, from 0 to 1.
fn share_along(travel: Vector, point: Vector) -> f32 {
    return saturate(dot(point, travel) / max(squared(travel), 1e-30));
}

// The squared distance between the line from the origin along `first`, and that from `start` along `second`.
fn lines_apart_squared(first: Vector, start: Vector, second: Vector) -> f32 {
    let unit = second * inverseSqrt(max(squared(second), 1e-30));
    let guess = share_along(across(first, unit), across(start, unit));
    let on_second = start + second * share_along(second, first * guess - start);
    return squared(on_second - first * share_along(first, on_second));
}
