// Draws triangles, and dots and lines as one quad each. Colours stay sRGB, as egui expects of a texture.

struct Viewer {
    world_to_clip: mat4x4f,
    world_to_shadow: mat4x4f,
    // w is 1 in perspective and 0 in parallel projection.
    eye: vec4f,
    // xyz points at the viewer; w is the size of a pixel (in perspective, at unit depth).
    back: vec4f,
    // xyz points at the light; w is the size of a texel of the shadow map.
    light: vec4f,
    // x is the smallest radius in pixels; y is the shadow map's texel in texture coordinates.
    sizes: vec4f,
    // For live balls: x and y scale the speed and the pressure onto the ramp, and z is 1 if the ramp is in use.
    scales: vec4f,
    ramp: array<vec4f, 16>,
}

@group(0) @binding(0) var<uniform> viewer: Viewer;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

fn towards_eye(point: vec3f) -> vec3f {
    return normalize(select(viewer.back.xyz, viewer.eye.xyz - point, viewer.eye.w > 0.0));
}

fn pixel_size(point: vec3f) -> f32 {
    return viewer.back.w * select(1.0, abs(dot(viewer.eye.xyz - point, viewer.back.xyz)), viewer.eye.w > 0.0);
}

fn depth_of(point: vec3f) -> f32 {
    let clip = viewer.world_to_clip * vec4f(point, 1.0);
    return clamp(clip.z / clip.w, 0.0, 1.0);
}

// The share of the light that reaches a point, with soft edges.
fn sunlight(point: vec3f, normal: vec3f) -> f32 {
    let lifted = point + (2.5 * normal + 1.5 * viewer.light.xyz) * viewer.light.w;
    let clip = (viewer.world_to_shadow * vec4f(lifted, 1.0)).xyz;
    let place = vec2f(0.5, -0.5) * clip.xy + 0.5;
    var sum = 0.0;
    for (var tap = 0; tap < 8; tap++) {
        let angle = 2.4 * f32(tap);
        let offset = vec2f(cos(angle), sin(angle)) * sqrt(f32(tap) + 0.5) * viewer.sizes.y;
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, place + offset, min(clip.z, 1.0));
    }
    return select(sum / 8.0, 1.0, any(abs(clip.xy) > vec2f(0.99)));
}

fn shade(color: vec3f, point: vec3f, normal: vec3f, gloss: f32) -> vec3f {
    let eye = towards_eye(point);
    let sun = sunlight(point, normal);
    let direct = 0.8 * max(dot(normal, viewer.light.xyz), 0.0) * sun;
    let sky = mix(vec3f(0.05, 0.05, 0.08), vec3f(0.22, 0.24, 0.3), 0.5 + 0.5 * normal.y);
    let fill = 0.16 * max(dot(normal, eye), 0.0);
    let glint = gloss * sun * pow(max(dot(normal, normalize(eye + viewer.light.xyz)), 1e-4), 60.0);
    let linear = pow(max(color, vec3f(1e-4)), vec3f(2.2)) * (sky + fill + direct) + glint;
    return pow(linear, vec3f(1.0 / 2.2));
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
}

@vertex
fn corner(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) color: vec4f) -> Corner {
    return Corner(viewer.world_to_clip * vec4f(point, 1.0), point, normal, color);
}

@fragment
fn flat_triangle(in: Corner) -> @location(0) vec4f {
    return in.color;
}

fn lit(in: Corner, is_front: bool, gloss: f32) -> vec4f {
    let normal = normalize(select(-in.normal, in.normal, is_front));
    return vec4f(shade(in.color.rgb, in.point, normal, gloss), in.color.a);
}

@fragment
fn glossy_triangle(in: Corner, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    return lit(in, is_front, 0.2);
}

@fragment
fn matte_triangle(in: Corner) -> @location(0) vec4f {
    return lit(in, true, 0.0);
}

@fragment
fn shadow_triangle() {}

// A quad that faces the eye and covers a line with round ends. A dot is a line whose ends coincide.
struct Quad {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // Along the line from its start, across it, and its length as seen.
    @location(1) place: vec3f,
    // The radius, and the size of a pixel.
    @location(2) size: vec2f,
    @location(3) along: vec3f,
    @location(4) across: vec3f,
    @location(5) color: vec4f,
}

struct Line {
    @location(0) start: vec3f,
    @location(1) end: vec3f,
    @location(2) radius: f32,
    @location(3) color: vec4f,
}

@vertex
fn quad(@builtin(vertex_index) index: u32, item: Line) -> Quad {
    return quad_corner(index, item.start, item.end, item.radius, item.color);
}

// A ball as the GPU back end keeps it: its centre and radius, and its velocity and pressure.
@vertex
fn live_ball(
    @builtin(vertex_index) index: u32,
    @location(0) place: vec4f,
    @location(1) state: vec4f,
    @location(2) own_color: vec4f,
) -> Quad {
    let along = 15.0 * saturate(viewer.scales.x * length(state.xyz) + viewer.scales.y * state.w);
    let below = min(u32(along), 14u);
    let ramp_color = mix(viewer.ramp[below], viewer.ramp[below + 1u], along - f32(below));
    // A ball that a sink has taken has no radius, and its corners all become one.
    let corner = select(0u, index, place.w > 0.0);
    return quad_corner(corner, place.xyz, place.xyz, place.w, select(own_color, ramp_color, viewer.scales.z > 0.0));
}

fn quad_corner(index: u32, start: vec3f, end: vec3f, true_radius: f32, color: vec4f) -> Quad {
    let is_end = (index & 1u) == 1u;
    let tip = select(start, end, is_end);
    let eye = towards_eye(0.5 * (start + end));
    let pixel = pixel_size(tip);
    let radius = max(true_radius, viewer.sizes.x * pixel);

    let sideways = cross(eye, (end - start) / pixel_size(start));
    let any_side = cross(eye, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(eye.x) > 0.9));
    let across = normalize(select(any_side, sideways, dot(sideways, sideways) > 1e-6));
    let along = cross(across, eye);
    let span = dot(end - start, along);

    let reach = (radius + pixel) * vec2f(select(-1.0, 1.0, is_end), select(-1.0, 1.0, index >= 2u));
    let point = tip + reach.x * along + reach.y * across;
    let place = vec3f(reach.x + select(0.0, span, is_end), reach.y, span);
    return Quad(viewer.world_to_clip * vec4f(point, 1.0), point, place, vec2f(radius, pixel), along, across, color);
}

// From the line's axis to this fragment, in radii.
fn offset_of(in: Quad) -> vec2f {
    return vec2f(in.place.x - clamp(in.place.x, 0.0, max(in.place.z, 0.0)), in.place.y) / in.size.x;
}

fn coverage_of(in: Quad) -> f32 {
    return clamp((1.0 - length(offset_of(in))) * in.size.x / in.size.y + 0.5, 0.0, 1.0);
}

// The normal of the solid behind this fragment, and the point on its surface.
fn surface_of(in: Quad) -> mat2x3f {
    let offset = offset_of(in);
    let bulge = sqrt(max(1.0 - dot(offset, offset), 0.0)) * cross(in.along, in.across);
    return mat2x3f(normalize(offset.x * in.along + offset.y * in.across + bulge), in.point + in.size.x * bulge);
}

@fragment
fn flat_quad(in: Quad) -> @location(0) vec4f {
    return vec4f(in.color.rgb, in.color.a * coverage_of(in));
}

// A 2D ball: a little lighter towards the upper left, so that neighbours of one colour stay apart.
@fragment
fn disc_quad(in: Quad) -> @location(0) vec4f {
    let normal = surface_of(in)[0];
    let light = dot(normal, vec3f(-0.36, 0.48, 0.8));
    let color = in.color.rgb * (0.76 + 0.26 * light) + 0.1 * smoothstep(0.86, 1.0, light);
    return vec4f(color, in.color.a * coverage_of(in));
}

struct Solid {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn solid_quad(in: Quad) -> Solid {
    let coverage = coverage_of(in);
    if coverage <= 0.0 {
        discard;
    }
    let surface = surface_of(in);
    return Solid(vec4f(shade(in.color.rgb, surface[1], surface[0], 0.4), coverage), depth_of(surface[1]));
}

@fragment
fn shadow_quad(in: Quad) -> @builtin(frag_depth) f32 {
    if coverage_of(in) < 0.5 {
        discard;
    }
    return depth_of(surface_of(in)[1]);
}
