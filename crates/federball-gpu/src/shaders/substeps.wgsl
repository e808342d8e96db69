// Chooses the number of substeps, by the rules of the engine's solver/substeps.rs. Rates are substeps a second.

const SLOWEST = 480.0;
const LANDING = 1920.0;
const AIM = 0.8;
const STRIDE = 0.125;
const RISE = 6.0;
const RISE_TO_LAND = 30.0;
const RISE_IF_WEDGED = 0.05;
const FALL = 1.2;
const MODEST = 900.0;
const FALL_IF_MODEST = 0.02;
const SLACK = 0.85;
const PATIENCE = 0.6;
const WEDGED = 1.5;
const LOOSENING = 1.5;
const FUTILE = 1.6;
const CALM = 10.0;

fn rate_for_sag(sag: f32) -> f32 {
    return sqrt(sag / (AIM * params.overlap));
}

// Rounds up, but not for the sake of a rounding error.
fn substeps_at(rate: f32) -> u32 {
    return u32(clamp(ceil(rate * params.seconds * 0.9999), 1.0, 1e9));
}

fn wedged_grip() -> f32 {
    return min(1.0 - (control.wedged_seconds - WEDGED) / LOOSENING, 1.0);
}

// What a contact keeps of its friction. Those that carry the most lose it while the world is wedged.
fn kept_friction(friction: f32, history: ContactHistory, radius: f32) -> f32 {
    let is_wedged = sag_of(history, friction, radius) * control.h * control.h > 0.15 * params.overlap;
    return friction * select(1.0, wedged_grip(), is_wedged);
}

fn follow(bearing: f32, landing: f32) {
    let seconds = params.seconds;
    let wanted = max(bearing, landing);
    control.idle_seconds = select(0.0, control.idle_seconds + seconds, wanted < SLACK * control.rate);
    if control.rate == 0.0 {
        control.rate = wanted;
    } else if wanted > control.rate {
        let rise = select(RISE_IF_WEDGED, RISE, wedged_grip() > 0.0);
        let for_load = min(bearing, control.rate * (1.0 + rise * seconds));
        control.rate = max(for_load, min(landing, control.rate * (1.0 + RISE_TO_LAND * seconds)));
    } else if control.idle_seconds > PATIENCE {
        control.rate *= max(1.0 - seconds * select(FALL_IF_MODEST, FALL, control.rate > MODEST), 0.9);
    }
}

fn watch_wedges(is_wedged: bool) {
    if control.wedged_seconds == 0.0 {
        control.wedged_from = control.rate;
    }
    let longest = select(WEDGED, WEDGED + LOOSENING, control.rate > FUTILE * control.wedged_from);
    let passed = select(-1.0, 1.0, is_wedged) * params.seconds;
    control.wedged_seconds = clamp(control.wedged_seconds + passed, 0.0, longest);
}

@compute @workgroup_size(1)
fn choose_substeps() {
    if control.phase != OPEN {
        return;
    }
    let overlap = take_worst(OVERLAP);
    let sag = take_worst(SAG);
    let speed = take_worst(SPEED);
    let for_springs = take_worst(SPRING_RATE);
    let least = max(max(SLOWEST, params.ringing_rate), rate_for_sag(take_worst(OWN_SAG)));
    // While forces still build up the preload lags behind them, and contacts overlap more than their sag says.
    let is_settling = speed < CALM && overlap > 0.9 * params.overlap;
    let for_contacts = rate_for_sag(sag * select(1.0, min(overlap / (AIM * params.overlap), 1.7), is_settling));
    let is_need_growing = for_contacts > control.rate * (1.0 + RISE_IF_WEDGED * params.seconds);
    follow(max(max(for_contacts, for_springs), least), min(speed / STRIDE, LANDING));
    control.rate = min(max(control.rate, least), f32(params.most_substeps) / params.seconds);

    let is_fixed = params.has_fixed_substeps != 0u;
    let is_capped = substeps_at(max(rate_for_sag(sag), for_springs)) > params.most_substeps;
    watch_wedges(is_settling && is_need_growing && !is_capped && !is_fixed);
    control.is_capped = u32(is_capped);
    control.substeps = select(min(substeps_at(control.rate), params.most_substeps), params.most_substeps, is_fixed);
    let h = params.seconds / f32(control.substeps);
    control.stretch = select(1.0, h / control.h, control.h > 0.0);
    control.h = h;
    control.phase = WARM;
    atomicStore(&control.softened, 0u);
    atomicStore(&control.sighted, 0u);
    atomicStore(&control.rescued, 0u);
}
