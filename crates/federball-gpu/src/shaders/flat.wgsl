// What is special to two dimensions. A spin is its z component.

const D = 2u;
alias Vector = vec2f;
alias Spin = f32;

struct Ball {
    velocity: Vector,
    rim: Spin,
    inverse_mass: f32,
    shift: Vector,
    anchor: Vector,
    inverse_inertia: f32,
    radius: f32,
    relief: Vector,
    confinement: f32,
    field_strength: f32,
}

fn to_space(vector: Vector) -> vec3f { return vec3f(vector, 0.0); }
fn from_space(vector: vec3f) -> Vector { return vector.xy; }
fn to_axial(spin: Spin) -> vec3f { return vec3f(0.0, 0.0, spin); }
fn from_axial(axial: vec3f) -> Spin { return axial.z; }
fn crossed(a: Vector, b: Vector) -> Spin { return a.x * b.y - a.y * b.x; }
fn turning(spin: Spin, arm: Vector) -> Vector { return Vector(-arm.y, arm.x) * spin; }
fn spin_across(spin: Spin, normal: Vector) -> Spin { return spin; }
fn limited_spin(spin: Spin, limit: f32) -> Spin { return max(min(spin, limit), -limit); }
