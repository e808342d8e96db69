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
    if matters(skin.impulse) || skin.side != 0.0 {
        cache_contact(skin.ball, skin.face, SKINS, skin.impulse, Spin(0.0));
        let point = ContactImpulse(from_space(skin.weights), skin.side, Spin(skin.mass), 0u);
        cache_contact(skin.ball, skin.face, FACE_POINTS, point, Spin(0.0));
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
    skin.friction = surface_between(balls[skin.ball], balls[skin.corners.x]).friction;
    let nearest = find_cached(skin.ball, skin.face, FACE_POINTS);
    skin.impulse = find_cached(skin.ball, skin.face, SKINS).impulse;
    skin.weights = to_space(nearest.impulse.linear);
    skin.side = nearest.impulse.normal;
    skin.mass = to_axial(nearest.impulse.angular).z;
    skins[color_start(SKINS, entry.color) + entry.rank] = skin;
}

// Adds a `share` of a contact's impulse to its balls' bases.
fn add_skin_to_bases(slot: u32, share: f32) {
    let skin = skins[slot];
    warm(skin.ball, balls[skin.ball], -skin.impulse.linear, -skin.impulse.angular, share * skin.mass);
    for (var corner = 0u; corner < D; corner++) {
        let index = skin.corners[corner];
        warm(index, balls[index], skin.impulse.linear, Spin(0.0), share * skin.mass * skin.weights[corner]);
    }
}

fn stretch_skin(slot: u32) {
    skins[slot].impulse = scaled(skins[slot].impulse, stretch_of(skins[slot].impulse));
}

fn warm_skin(slot: u32) {
    if is_loaded(skins[slot].impulse) {
        stretch_skin(slot);
        add_skin_to_bases(slot, 1.0);
    }
}

fn solve_skin(slot: u32) {
    if control.phase == RESIZE && is_loaded(skins[slot].impulse) {
        add_skin_to_bases(slot, overstated_share(skins[slot].impulse));
        stretch_skin(slot);
    }
    let skin = skins[slot];
    let ball = balls[skin.ball];
    let nearest = face_point(skin);
    var velocity = -ball.velocity;
    var inverse_mass = ball.inverse_mass;
    for (var corner = 0u; corner < D; corner++) {
        let weight = nearest.weights[corner];
        velocity += balls[skin.corners[corner]].velocity * weight;
        inverse_mass += balls[skin.corners[corner]].inverse_mass * weight * weight;
    }
    let point = contact_point(nearest.normal, nearest.distance, skin_radii(skin), velocity);
    let can_move = inverse_mass > 0.0;
    let mass = select(skin.mass, 1.0 / inverse_mass, can_move);
    skins[slot].side = nearest.side;
    if can_move {
        note_contact(point, skin.impulse, skin.friction, false, 0.0);
    }
    if is_loaded(skin.impulse) || (can_move && will_touch(point)) {
        let last = scaled(skin.impulse, skin.mass / mass);
        var impulse = ContactImpulse();
        if can_move {
            let friction = Friction(skin.friction, ball.rim, 1.0 / (1.0 + mass * ball.inverse_inertia));
            impulse = solve_contact(point, last, 0u, friction);
        }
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
    if is_relieving() {
        relieve_skin(slot, point, nearest.weights);
    }
}

fn relieve_skin(slot: u32, point: ContactPoint, weights: vec3f) {
    // Each party, with what its motion along the normal adds to the separation.
    let parties = vec4u(skins[slot].ball, skins[slot].corners);
    let levers = vec4f(-1.0, weights);
    var parting = 0.0;
    var mobility = 0.0;
    var is_any_stirred = false;
    for (var party = 0u; party <= D; party++) {
        let ball = balls[parties[party]];
        parting += levers[party] * dot(ball.relief, point.normal);
        mobility += select(0.0, levers[party] * levers[party], ball.inverse_mass > 0.0);
        is_any_stirred = is_any_stirred || is_stirred(ball);
    }
    let needed = relief_of(point, skins[slot].impulse, parting, is_any_stirred, is_squeezed(balls[parties.x]));
    // A corner with hardly any weight must not be sent far.
    let change = needed / max(mobility, 1.0 / f32(D));
    for (var party = 0u; party <= D && change != 0.0; party++) {
        if is_free(parties[party]) {
            balls[parties[party]].relief += point.normal * (change * levers[party]);
        }
    }
}

fn survey_skin(slot: u32) {
    let radii = skin_radii(skins[slot]);
    note_worst(WORST_OVERLAP, (radii.x + radii.y - face_point(skins[slot]).distance) / min(radii.x, radii.y));
}
