// What is special to three dimensions.

const D = 3u;
alias Vector = vec3f;
alias Spin = vec3f;

const TILE = SPHERES_IN_A_TILE;

// As in flat.wgsl, but a substep changes 64 bytes of a ball.
struct Ball {
    @align(32) velocity: Vector,
    confinement: f32,
    rim: Spin,
    inverse_mass: f32,
    shift: Vector,
    inverse_inertia: f32,
    relief: Vector,
    radius: f32,
    anchor: Vector,
    field_strength: f32,
    material: u32,
    drag: f32,
}

struct Course {
    origin: Vector,
    margin: f32,
    travel: Vector,
    role: u32,
    radius: f32,
    place: u32,
    impact_time: u32,
    contact: u32,
    before: Vector,
    peak_stress: f32,
    before_rim: Spin,
    first_link: u32,
    first_wall: u32,
    end_wall: u32,
    history: ImpactHistory,
}

fn to_space(vector: Vector) -> vec3f { return vector; }
fn from_space(vector: vec3f) -> Vector { return vector; }
fn to_axial(spin: Spin) -> vec3f { return spin; }
fn from_axial(axial: vec3f) -> Spin { return axial; }
fn crossed(a: Vector, b: Vector) -> Spin { return cross(a, b); }
fn turning(spin: Spin, arm: Vector) -> Vector { return cross(spin, arm); }
fn spin_across(spin: Spin, normal: Vector) -> Spin { return across(spin, normal); }
fn limited_spin(spin: Spin, limit: f32) -> Spin { return limited(spin, limit); }
