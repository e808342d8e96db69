// What soft bodies need beyond springs: gas in balloons, and cells that keep jellies from folding.

// One group takes a balloon: it sums the volume, and then each thread pushes corners by the faces around them.
@compute @workgroup_size(GROUP)
fn inflate(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let count = agreed(select(0u, params.balloon_count, are_forces_due()), lane);
    for (var balloon = group.x; balloon < count; balloon += launch.groups) {
        // The rows of its faces, and those of its corners.
        let rows = row_bits(params.balloons + 2u * balloon);
        let filling = row(params.balloons + 2u * balloon + 1u);
        let origin = balls[row_bits(rows.x).x];
        var volume = 0.0;
        for (var face = rows.x + lane; face < rows.y; face += GROUP) {
            volume += simplex_size(corners_from(origin, row_bits(face).xyz));
        }
        let impulse = gas_pressure(filling.x, group_sum(vec2f(volume), lane).x, filling.y) * forces_seconds();
        for (var place = rows.z + lane; place < rows.w; place += GROUP) {
            let corner = row_bits(place);
            var push = vec3f();
            for (var face = corner.y; face < corner.z; face++) {
                push += face_push(corners_from(origin, row_bits(face).xyz));
            }
            jolt(corner.x, from_space(push) * (impulse * balls[corner.x].inverse_mass));
        }
    }
}

// The one-sided constraint `V/V₀ ≥ FLATTEST_CELL` on a cell, as it is now.
struct Flatness {
    corners: vec4u,
    // How `room` changes with each corner.
    gradients: mat4x3f,
    room: f32,
    // A cell crushed to a line has hardly any gradient, and must not be answered with a huge push.
    least_gradient_squared: f32,
}

fn solve_cell(slot: u32) {
    let corners = row_bits(params.cells + 2u * slot);
    let rest_volume = row(params.cells + 2u * slot + 1u).x;
    let seen = corners_from(balls[corners.x], corners.yzw);
    let room = simplex_size(seen) / rest_volume - FLATTEST_CELL;
    if !(room < 0.5) {
        return;
    }
    let outer = simplex_gradients(seen) * (1.0 / rest_volume);
    let gradients = mat4x3f(-(outer[0] + outer[1] + outer[2]), outer[0], outer[1], outer[2]);
    let side_squared = pow(abs(rest_volume), 2.0 / f32(D));
    let cell = Flatness(corners, gradients, room, 0.01 / side_squared);
    let stiffness = row(params.cells + 2u * slot + 1u).y;
    let holds = stop_flattening(cell, CELL_STRENGTH * stiffness * side_squared * control.h);
    if holds && room < -UNFOLDING_ONSET {
        control.is_flattened = 1u;
        if is_relieving() {
            unfold(cell);
        }
    }
}

// As a speculative contact: the impulse that makes `Σ ∇C·v + max(C, 0)/h` zero, if it is negative. Returns whether
// the `strongest` that the cell has is enough for that.
fn stop_flattening(cell: Flatness, strongest: f32) -> bool {
    var growth = max(cell.room, 0.0) / control.h;
    var mobility = 0.0;
    var lightest = 0.0;
    for (var corner = 0u; corner <= D; corner++) {
        let ball = balls[cell.corners[corner]];
        let gradient = from_space(cell.gradients[corner]);
        growth += dot(gradient, ball.velocity);
        mobility += squared(gradient) * ball.inverse_mass;
        lightest = max(lightest, ball.inverse_mass);
    }
    if growth >= 0.0 || lightest == 0.0 {
        return true;
    }
    let needed = -growth / max(mobility, lightest * cell.least_gradient_squared);
    for (var corner = 0u; corner <= D; corner++) {
        let index = cell.corners[corner];
        jolt(index, from_space(cell.gradients[corner]) * (min(needed, strongest) * balls[index].inverse_mass));
    }
    return needed <= strongest;
}

// Makes up a share of a cell's shortfall by relief.
fn unfold(cell: Flatness) {
    var growth = 0.0;
    var mobility = 0.0;
    for (var corner = 0u; corner <= D; corner++) {
        let gradient = from_space(cell.gradients[corner]);
        growth += dot(gradient, balls[cell.corners[corner]].relief);
        mobility += select(0.0, squared(gradient), is_free(cell.corners[corner]));
    }
    let push = max(-UNFOLDING * cell.room - growth, 0.0) / max(mobility, cell.least_gradient_squared);
    for (var corner = 0u; corner <= D; corner++) {
        if is_free(cell.corners[corner]) {
            balls[cell.corners[corner]].relief += from_space(cell.gradients[corner]) * push;
        }
    }
}
