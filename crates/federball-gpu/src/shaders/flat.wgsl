// What is special to two dimensions. A spin is its z component.

const D = 2u;
alias Vector = vec2f;
alias Spin = f32;

const TILE = DISCS_IN_A_TILE;

// Memory moves 32 bytes at a time. The first 32 of a ball are all that a substep changes, and those of a course all
// that it reads. state.wgsl explains the fields.
struct Ball {
    velocity: Vector,
    rim: Spin,
    confinement: f32,
    shift: Vector,
    relief: Vector,
    anchor: Vector,
    inverse_mass: f32,
    inverse_inertia: f32,
    radius: f32,
    field_strength: f32,
    material: u32,
    drag: f32,
}

struct Course {
    @align(32) origin: Vector,
    travel: Vector,
    margin: f32,
    role: u32,
    radius: f32,
    place: u32,
    before: Vector,
    before_rim: Spin,
    peak_stress: f32,
    first_link: u32,
    first_wall: u32,
    end_wall: u32,
    impact_time: u32,
    contact: u32,
    history: ImpactHistory,
}

fn to_space(vector: Vector) -> vec3f { return vec3f(vector, 0.0); }
fn from_space(vector: vec3f) -> Vector { return vector.xy; }
fn to_axial(spin: Spin) -> vec3f { return vec3f(0.0, 0.0, spin); }
fn from_axial(axial: vec3f) -> Spin { return axial.z; }
fn crossed(a: Vector, b: Vector) -> Spin { return a.x * b.y - a.y * b.x; }
fn turning(spin: Spin, arm: Vector) -> Vector { return Vector(-arm.y, arm.x) * spin; }
fn spin_across(spin: Spin, normal: Vector) -> Spin { return spin; }
fn limited_spin(spin: Spin, limit: f32) -> Spin { return max(min(spin, limit), -limit); }
