// Lasting contacts, as in the engine's laws/contact.rs. Impulses are per reduced mass, and the normal points from the
// first party to the second.

const SMOOTHING = 3.0;
const COOLING = 4.0;
const SLOP = 0.005;
const TOUCHING = 1e-4;
const EASING = 2.0;
const STEEP = 0.9;

// What a contact applied in the last substep.
struct Hold {
    impulse: Vector,
    // The impulse's part along the normal. If there is none, minus the substeps for which it stays a contact.
    pressing: f32,
    twist: Spin,
}

// What a contact carries over from step to step.
struct Note {
    roll: Spin,
    // Its force, smoothed once and twice.
    load: f32,
    steady_load: f32,
    // Overlap that it was born with, and does not push against yet.
    forgiven: f32,
}

// A contact at one instant, with its last impulse already applied.
struct Meeting {
    normal: Vector,
    gap: f32,
    reach: f32,
    velocity: Vector,
    parting: f32,
}

// materials.rs declares `Surface`. Its `bounces` is 0 for the balls of soft bodies, and else 1.
fn mixed(a: Surface, b: Surface) -> Surface {
    return Surface(
        a.bounces * b.bounces,
        a.bounces * b.bounces * max(a.restitution, b.restitution),
        sqrt(a.friction * b.friction),
        max(a.rolling_friction, b.rolling_friction),
    );
}

// The slowest approach that is an impact.
fn impact_threshold(restitution: f32, radius: f32, reach: f32) -> f32 {
    let quiet = max(sqrt(0.02 * params.pull * radius), 2.0 * params.pull * control.h);
    return select(0.5 * reach / control.h, quiet * min(10.0 * (1.0 - restitution), 1.0), restitution > 0.0);
}

fn is_closing(meeting: Meeting) -> bool {
    return meeting.gap + meeting.parting * control.h < meeting.reach * TOUCHING;
}

fn cooling_after(meeting: Meeting, last: Hold) -> f32 {
    let is_pressed = last.pressing > 0.0 || meeting.gap < -SLOP * meeting.reach;
    return select(max(-last.pressing - 1.0, 0.0), COOLING, is_pressed);
}

fn is_left_to_impacts(meeting: Meeting, cooling: f32, threshold: f32) -> bool {
    let grazes = threshold <= 0.0 && meeting.gap > -2.0 * TOUCHING * meeting.reach;
    return cooling <= 0.0 && (meeting.parting < -threshold || grazes);
}

// The normal impulse. Across a gap it only keeps the gap from closing too far; in overlap it is an implicit step of
// the damped spring, whose give applies to the impulse beyond `preload`.
fn press(meeting: Meeting, last: Hold, preload: f32) -> f32 {
    let applied = dot(last.impulse, meeting.normal);
    let closing = meeting.gap / control.h;
    let soft = (meeting.parting + closing * params.push_out) * (1.0 - params.give) + (applied - preload) * params.give;
    return max(applied - select(soft, meeting.parting + closing, meeting.gap > 0.0), 0.0);
}

// The normal impulse that stops it dead at an overlap of `deepest`.
fn stopping(meeting: Meeting, last: Hold, deepest: f32) -> f32 {
    return dot(last.impulse, meeting.normal) - meeting.parting - max(meeting.gap + deepest, 0.0) / control.h;
}

// Adds Coulomb friction: the impulse that stops the slip, but at most `friction · pressing`.
fn rub(meeting: Meeting, last: Hold, pressing: f32, cooling: f32, rims: Spin, grip: f32, friction: f32) -> Hold {
    let normal = meeting.normal;
    let sticking = crossed(normal, last.impulse - meeting.velocity * grip) + spin_across(rims, normal) * grip;
    let twist = limited_spin(sticking, friction * pressing);
    return Hold(normal * pressing + turning(twist, normal), select(-cooling, pressing, pressing > 0.0), twist);
}

// Takes from a steep wall's friction the part that holds a ball down, so that a bed may swell as it firms up.
fn let_rise(hold: Hold, normal: Vector, down: Vector) -> Hold {
    let along = across(down, normal);
    let holding = -dot(hold.impulse, along);
    if squared(along) < STEEP || holding <= 0.0 {
        return hold;
    }
    let impulse = hold.impulse + along * (holding / squared(along));
    return Hold(impulse, hold.pressing, crossed(normal, impulse));
}

// Rolling friction: the angular impulse that stops `rolling`, but at most `limit`.
fn resist_rolling(last: Spin, rolling: Spin, give: f32, limit: f32) -> Spin {
    return limited_spin(last - rolling * select(0.0, 1.0 / give, give > 0.0), limit);
}

fn scaled(hold: Hold, factor: f32) -> Hold {
    return Hold(hold.impulse * factor, hold.pressing * select(1.0, factor, hold.pressing > 0.0), hold.twist * factor);
}

fn smoothed(mean: f32, value: f32) -> f32 {
    let next = mean + (value - mean) * (SMOOTHING * params.seconds / (1.0 + SMOOTHING * params.seconds));
    return select(0.0, next, next > 1e-18);
}

// After a step that ended with `hold` and `gap`. `radius` is the smaller one.
fn advanced(note: Note, hold: Hold, gap: f32, radius: f32) -> Note {
    let load = smoothed(note.load, max(hold.pressing, 0.0) / control.h);
    let forgiven = max(note.forgiven - max(radius * EASING * params.seconds, gap), 0.0);
    return Note(note.roll, load, smoothed(note.steady_load, load), forgiven);
}

fn preload_share(friction: f32) -> f32 {
    return mix(params.slippery_preload, params.rough_preload, min(friction / 0.3, 1.0));
}

// The impulse that it carries without giving way.
fn preload_of(note: Note, friction: f32) -> f32 {
    return preload_share(friction) * note.steady_load * control.h;
}

// `overlap / h²` at rest, over the smaller radius.
fn sag_of(note: Note, friction: f32, radius: f32) -> f32 {
    return (1.0 - preload_share(friction)) * note.load / (radius * params.stiffness);
}

// Whether it differs from a new contact.
fn matters(hold: Hold, note: Note) -> bool {
    return abs(hold.pressing) + note.load + note.steady_load + note.forgiven > 0.0;
}
