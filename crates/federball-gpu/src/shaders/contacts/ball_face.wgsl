// Contacts between balls and the faces of soft bodies.

struct FacePoint {
    weights: vec3f,
    // From the ball to the nearest point.
    normal: Vector,
    distance: f32,
    side: f32,
}

// The weights of the point of a face that is nearest to the origin.
fn nearest_on_face(corners: mat3x3f) -> vec3f {
    if D == 3u {
        return nearest_on_triangle(corners);
    }
    let share = nearest_on_segment(corners[0], corners[1]);
    return vec3f(1.0 - share, share, 0.0);
}

fn corners_from(origin: Ball, corners: vec3u) -> mat3x3f {
    return mat3x3f(
        to_space(between(origin, balls[corners.x])),
        to_space(between(origin, balls[corners.y])),
        to_space(between(origin, balls[corners.z])),
    );
}

fn face_point(skin: Skin) -> FacePoint {
    let seen = corners_from(balls[skin.ball], skin.corners);
    let weights = nearest_on_face(seen);
    let point = seen * weights;
    let outwards = direction(face_push(seen));
    if all(from_space(weights) > Vector(0.0)) && any(outwards != vec3f()) {
        let height = -dot(point, outwards);
        let side = select(skin.side, select(1.0, -1.0, height < 0.0), skin.side == 0.0);
        return FacePoint(weights, from_space(outwards) * -side, height * side, side);
    }
    let edge = towards(point, 0.0, true);
    return FacePoint(weights, from_space(edge.normal), edge.distance, 0.0);
}

fn skin_radii(skin: Skin) -> vec2f {
    return vec2f(balls[skin.ball].radius, balls[skin.corners.x].radius);
}

// The weights, mass and side take a second entry of the cache, in the form of an impulse.
fn cache_skin(slot: u32) {
    let skin = skins[slot];
    if matters(skin.impulse, skin.history) || skin.side != 0.0 {
        cache_contact(skin.ball, skin.face, SKINS, skin.impulse, skin.history);
        let point = ContactImpulse(from_space(skin.weights), skin.side, Spin(skin.mass));
        cache_contact(skin.ball, skin.face, FACE_POINTS, point, ContactHistory());
    }
}

fn fill_skin(place: u32) {
    let entry = found[place];
    if kind_of(entry) != SKINS {
        return;
    }
    var skin = Skin();
    skin.ball = entry.ball;
    skin.face = entry.other - FACE;
    skin.corners = face_corners(skin.face);
    skin.friction = mixed(surface_of(skin.ball), surface_of(skin.corners.x)).friction;
    let known = find_cached(skin.ball, skin.face, SKINS);
    let nearest = find_cached(skin.ball, skin.face, FACE_POINTS);
    skin.impulse = known.impulse;
    skin.history = known.history;
    skin.weights = to_space(nearest.impulse.linear);
    skin.side = nearest.impulse.normal;
    skin.mass = to_axial(nearest.impulse.angular).z;
    if nearest.kind != FACE_POINTS {
        let radii = skin_radii(skin);
        skin.history = welcomed(known, radii.x + radii.y - face_point(skin).distance, min(radii.x, radii.y));
    }
    skins[color_start(SKINS, entry.color) + entry.rank] = skin;
}

fn warm_skin(slot: u32) {
    let skin = skins[slot];
    let impulse = scaled(skin.impulse, control.stretch);
    if impulse.normal > 0.0 {
        skins[slot].impulse = impulse;
        warm(skin.ball, balls[skin.ball], -impulse.linear, -impulse.angular, skin.mass);
        for (var corner = 0u; corner < D; corner++) {
            let index = skin.corners[corner];
            warm(index, balls[index], impulse.linear, Spin(0.0), skin.mass * skin.weights[corner]);
        }
    }
}

fn solve_skin(slot: u32) {
    let skin = skins[slot];
    let ball = balls[skin.ball];
    let nearest = face_point(skin);
    var velocity = -ball.velocity;
    var give = ball.inverse_mass;
    for (var corner = 0u; corner < D; corner++) {
        let weight = nearest.weights[corner];
        velocity += balls[skin.corners[corner]].velocity * weight;
        give += balls[skin.corners[corner]].inverse_mass * weight * weight;
    }
    let contact_distance = dot(skin_radii(skin), vec2f(1.0)) - skin.history.forgiven;
    let point = contact_point(nearest.normal, nearest.distance, contact_distance, velocity);
    skins[slot].side = nearest.side;
    if skin.impulse.normal <= 0.0 && (give == 0.0 || !is_closing(point)) {
        return;
    }
    let mass = select(skin.mass, 1.0 / give, give > 0.0);
    let last = scaled(skin.impulse, skin.mass / mass);
    let preload = preload_of(skin.history, skin.friction);
    let least = stopping(point, last, DEEPEST_PENETRATION * contact_distance);
    let normal_impulse = select(0.0, max(solve_normal(point, last, preload), least), give > 0.0);
    let tangent_mass = 1.0 / (1.0 + mass * ball.inverse_inertia);
    let impulse = solve_friction(point, last, normal_impulse, 0.0, ball.rim, tangent_mass, skin.friction);
    skins[slot].impulse = impulse;
    skins[slot].weights = nearest.weights;
    skins[slot].mass = mass;
    receive(skin.ball, ball, last.linear - impulse.linear, last.angular - impulse.angular, mass);
    for (var corner = 0u; corner < D; corner++) {
        let index = skin.corners[corner];
        let change = impulse.linear * nearest.weights[corner] - last.linear * skin.weights[corner];
        receive(index, balls[index], change, Spin(0.0), mass);
    }
}

fn survey_skin(slot: u32) {
    let skin = skins[slot];
    let radii = skin_radii(skin);
    let separation = face_point(skin).distance - (radii.x + radii.y - skin.history.forgiven);
    skins[slot].history = surveyed(skin.history, skin.impulse, separation, min(radii.x, radii.y), skin.friction);
}
