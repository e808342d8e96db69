// What is special to three dimensions.

const D = 3u;
alias Vector = vec3f;
alias Spin = vec3f;

struct Ball {
    velocity: Vector,
    inverse_mass: f32,
    rim: Spin,
    inverse_inertia: f32,
    shift: Vector,
    radius: f32,
    anchor: Vector,
    field_strength: f32,
    relief: Vector,
    confinement: f32,
}

fn to_space(vector: Vector) -> vec3f { return vector; }
fn from_space(vector: vec3f) -> Vector { return vector; }
fn to_axial(spin: Spin) -> vec3f { return spin; }
fn from_axial(axial: vec3f) -> Spin { return axial; }
fn crossed(a: Vector, b: Vector) -> Spin { return cross(a, b); }
fn turning(spin: Spin, arm: Vector) -> Vector { return cross(spin, arm); }
fn spin_across(spin: Spin, normal: Vector) -> Spin { return across(spin, normal); }
fn limited_spin(spin: Spin, limit: f32) -> Spin { return limited(spin, limit); }
