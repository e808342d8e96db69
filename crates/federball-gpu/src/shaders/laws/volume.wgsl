// Signed areas and volumes, as in the engine's laws/volume.rs. In 2D the third corner is not used.

// How the size of the triangle or tetrahedron between the origin and the corners changes with each corner.
fn simplex_gradients(corners: mat3x3f) -> mat3x3f {
    let a = corners[0];
    let b = corners[1];
    let c = corners[2];
    if D == 2u {
        return mat3x3f(vec3f(b.y, -b.x, 0.0), vec3f(-a.y, a.x, 0.0), vec3f()) * 0.5;
    }
    return mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * (1.0 / 6.0);
}

fn simplex_size(corners: mat3x3f) -> f32 {
    return dot(corners[0], simplex_gradients(corners)[0]);
}

// The force of a unit pressure on each corner of a face.
fn face_push(corners: mat3x3f) -> vec3f {
    let side = corners[1] - corners[0];
    if D == 2u {
        return vec3f(side.y, -side.x, 0.0) * 0.5;
    }
    return cross(side, corners[2] - corners[0]) * (1.0 / 6.0);
}

// Boyle's law. A skin that is crushed flat or turned inside out counts as holding a little still.
fn gas_pressure(gas: f32, volume: f32, rest_volume: f32) -> f32 {
    let held = max(volume, 0.05 * abs(rest_volume));
    return select(0.0, gas / held, held > 0.0);
}
