// Contacts between balls and the faces of soft bodies.

struct Grasp {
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
        to_space(separation(origin, balls[corners.x])),
        to_space(separation(origin, balls[corners.y])),
        to_space(separation(origin, balls[corners.z])),
    );
}

fn grasp_of(skin: Skin) -> Grasp {
    let seen = corners_from(balls[skin.ball], skin.corners);
    let weights = nearest_on_face(seen);
    let point = seen * weights;
    let outwards = direction(face_push(seen));
    if all(from_space(weights) > Vector(0.0)) && any(outwards != vec3f()) {
        let height = -dot(point, outwards);
        let side = select(skin.side, select(1.0, -1.0, height < 0.0), skin.side == 0.0);
        return Grasp(weights, from_space(outwards) * -side, height * side, side);
    }
    let edge = towards(point, 0.0, true);
    return Grasp(weights, from_space(edge.normal), edge.distance, 0.0);
}

fn skin_radii(skin: Skin) -> vec2f {
    return vec2f(balls[skin.ball].radius, balls[skin.corners.x].radius);
}

// The weights, mass and side take a second memory, in the form of a hold.
fn remember_skin(slot: u32) {
    let skin = skins[slot];
    if matters(skin.hold, skin.note) || skin.side != 0.0 {
        keep(skin.ball, skin.face, SKINS, skin.hold, skin.note);
        keep(skin.ball, skin.face, GRASPS, Hold(from_space(skin.weights), skin.side, Spin(skin.mass)), Note());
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
    let known = recall(skin.ball, skin.face, SKINS);
    let grasp = recall(skin.ball, skin.face, GRASPS);
    skin.hold = known.hold;
    skin.note = known.note;
    skin.weights = to_space(grasp.hold.impulse);
    skin.side = grasp.hold.pressing;
    skin.mass = to_axial(grasp.hold.twist).z;
    if grasp.kind != GRASPS {
        let radii = skin_radii(skin);
        skin.note = welcomed(known, radii.x + radii.y - grasp_of(skin).distance, min(radii.x, radii.y));
    }
    skins[color_start(SKINS, entry.color) + entry.rank] = skin;
}

fn warm_skin(slot: u32) {
    let skin = skins[slot];
    let hold = scaled(skin.hold, control.stretch);
    if hold.pressing > 0.0 {
        skins[slot].hold = hold;
        warm(skin.ball, balls[skin.ball], -hold.impulse, -hold.twist, skin.mass);
        for (var corner = 0u; corner < D; corner++) {
            let index = skin.corners[corner];
            warm(index, balls[index], hold.impulse, Spin(0.0), skin.mass * skin.weights[corner]);
        }
    }
}

fn kick_skin(slot: u32) {
    let skin = skins[slot];
    let ball = balls[skin.ball];
    let grasp = grasp_of(skin);
    var velocity = -ball.velocity;
    var give = ball.inverse_mass;
    for (var corner = 0u; corner < D; corner++) {
        let weight = grasp.weights[corner];
        velocity += balls[skin.corners[corner]].velocity * weight;
        give += balls[skin.corners[corner]].inverse_mass * weight * weight;
    }
    let reach = dot(skin_radii(skin), vec2f(1.0)) - skin.note.forgiven;
    let meeting = Meeting(grasp.normal, grasp.distance - reach, reach, velocity, dot(velocity, grasp.normal));
    skins[slot].side = grasp.side;
    if skin.hold.pressing <= 0.0 && (give == 0.0 || !is_closing(meeting)) {
        return;
    }
    let mass = select(skin.mass, 1.0 / give, give > 0.0);
    let last = scaled(skin.hold, skin.mass / mass);
    let preload = preload_of(skin.note, skin.friction);
    let pressing = max(press(meeting, last, preload), stopping(meeting, last, 0.5 * reach));
    let grip = 1.0 / (1.0 + mass * ball.inverse_inertia);
    let hold = rub(meeting, last, select(0.0, pressing, give > 0.0), 0.0, ball.rim, grip, skin.friction);
    skins[slot].hold = hold;
    skins[slot].weights = grasp.weights;
    skins[slot].mass = mass;
    receive(skin.ball, ball, last.impulse - hold.impulse, last.twist - hold.twist, mass);
    for (var corner = 0u; corner < D; corner++) {
        let index = skin.corners[corner];
        let change = hold.impulse * grasp.weights[corner] - last.impulse * skin.weights[corner];
        receive(index, balls[index], change, Spin(0.0), mass);
    }
}

fn survey_skin(slot: u32) {
    let skin = skins[slot];
    let radii = skin_radii(skin);
    let gap = grasp_of(skin).distance - (radii.x + radii.y - skin.note.forgiven);
    skins[slot].note = surveyed(skin.note, skin.hold, gap, min(radii.x, radii.y), skin.friction);
}
