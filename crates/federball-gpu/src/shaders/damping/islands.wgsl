// Coarse damping and the release of stress, as in the engine's solver/damping, which has the equation. This file finds
// the islands of balls that press on each other, and what each ball adds to the equation.
//
// A ball gathers from its own contacts, so no pass here needs colours.

// A ball's part in the damping.
struct Wave {
    // The net impulse of its steady contacts.
    force: Vector,
    // Its share of their `λ·v`.
    power: f32,
    // `|σ|²/m` along each axis, for their stress `σ`.
    coupling: Vector,
    // The trace of that stress.
    pressure: f32,
    // `Σ m·vₙ²`, over all its loaded contacts with free balls.
    agitation: f32,
    // The first ball of its island; `NONE` if it presses on no other.
    root: u32,
    // The grid's node at the lowest corner of its cell, and the next ball in that cell.
    cell: u32,
    next_in_cell: u32,
    // The share of its impulse that a steady contact applies once more, and the share that a contact loses for good.
    extra: f32,
    released: f32,
    // At a root, for the whole island.
    cell_size: f32,
    peak_stress: f32,
    is_cohesive: u32,
}

// The host cannot know which of its offers the device will reach, so one that is a little early is taken.
fn is_damping() -> bool {
    return control.phase == SUBSTEP && control.undamped_substeps + EARLY_DAMPING >= u32(CYCLE);
}

// A union-find without locks, in which the later root hooks itself to the earlier. A ball's entry is how far before
// it its parent lies, so that a blank table has each ball alone.
fn parent_of(index: u32) -> u32 {
    return index - atomicLoad(&control.heap[params.parents + index]);
}

fn root_of(index: u32) -> u32 {
    var own = index;
    var parent = parent_of(own);
    while parent != own {
        let grandparent = parent_of(parent);
        if grandparent != parent {
            atomicMax(&control.heap[params.parents + own], own - grandparent);
        }
        own = grandparent;
        parent = parent_of(own);
    }
    return own;
}

fn join_islands(a: u32, b: u32) {
    var roots = vec2u(root_of(a), root_of(b));
    while roots.x != roots.y {
        let later = max(roots.x, roots.y);
        let earlier = min(roots.x, roots.y);
        if atomicCompareExchangeWeak(&control.heap[params.parents + later], 0u, later - earlier).exchanged {
            return;
        }
        roots = vec2u(root_of(earlier), root_of(later));
    }
}

// Of the free balls of a pair, the one that writes to it.
fn owns(index: u32, slot: u32) -> bool {
    return index == links[slot].a || !is_free(links[slot].a);
}

// The grid does not reach across the sides of a periodic box, so it takes them for free surfaces.
fn is_damped(slot: u32) -> bool {
    return is_loaded(pair_impulse(slot)) && !meet_across_a_side(balls[links[slot].a], balls[links[slot].b]);
}

fn sum_pairs(index: u32) {
    let ball = balls[index];
    var wave = Wave();
    wave.root = NONE;
    // Per mass, so that its square stays within the range of an f32.
    var stress = mat3x3f();
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        let impulse = pair_impulse(slot);
        if !is_damped(slot) {
            continue;
        }
        let a = balls[links[slot].a];
        let b = balls[links[slot].b];
        let point = pair_point(slot, a, b, impulse);
        let are_free = min(a.inverse_mass, b.inverse_mass) > 0.0;
        let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
        wave.agitation += select(0.0, mass * point.normal_velocity * point.normal_velocity, are_free);
        wave.root = select(wave.root, index, are_free);
        if owns(index, slot) {
            set_pair_state(slot, impulse.state | select(0u, STEADY, is_steady(point, impulse)));
            if are_free {
                join_islands(index, links[slot].b);
            }
        }
        if is_steady(point, impulse) {
            let normal = to_space(point.normal);
            let moment = select(0.0, 0.5 * point.contact_distance * impulse.normal, are_free);
            wave.force += impulse.linear * select(mass, -mass, index == links[slot].a);
            let power = power_of(point, impulse, a.rim + b.rim, surface_between(a, b).friction);
            wave.power += power * mass * select(1.0, 0.5, are_free);
            wave.pressure += moment * mass;
            let traction = normal * (moment * mass * ball.inverse_mass);
            stress += mat3x3f(traction * normal.x, traction * normal.y, traction * normal.z);
        }
    }
    if wave.root != NONE {
        let squares = vec3f(dot(stress[0], stress[0]), dot(stress[1], stress[1]), dot(stress[2], stress[2]));
        wave.coupling = from_space(squares) / ball.inverse_mass;
    }
    waves[index] = wave;
    clear_grid(index);
}

fn sum_walls_of(index: u32, ball: Ball) {
    for (var slot = courses[index].first_wall; slot < courses[index].end_wall; slot++) {
        let impulse = walls[slot].impulse;
        walls[slot].is_steady = 0u;
        if is_loaded(impulse) {
            locate_wall(slot, ball);
            let point = wall_point(walls[slot], pose_of(walls[slot].obstacle), ball);
            if is_steady(point, impulse) {
                walls[slot].is_steady = 1u;
                waves[index].force -= impulse.linear / ball.inverse_mass;
                let friction = wall_surface(slot).friction;
                waves[index].power += power_of(point, impulse, ball.rim, friction) / ball.inverse_mass;
            }
        }
    }
}

fn island_sums(root: u32) -> u32 {
    return params.island_sums + 6u * root;
}

// Completes a ball's sums, and returns what it adds to its island's.
fn island_terms(index: u32) -> Terms {
    if waves[index].root == NONE {
        return no_terms();
    }
    let ball = balls[index];
    sum_walls_of(index, ball);
    waves[index].root = root_of(index);
    if has(COHESION) && surface_at(ball.material).cohesion > 0.0 {
        waves[waves[index].root].is_cohesive = 1u;
    }
    let inertia = ball.radius * ball.radius / ball.inverse_mass;
    let peak = inertia * courses[index].peak_stress;
    let stresses = vec3f(waves[index].pressure / control.h, peak, waves[index].agitation);
    return Terms(vec3f(1.0, ball.radius * ball.radius, inertia), island_sums(waves[index].root), stresses);
}

@compute @workgroup_size(GROUP)
fn sum_islands(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    let count = agreed(select(0u, params.balls, is_damping()), lane);
    for (var first = group.x * GROUP; first < count; first += launch.groups * GROUP) {
        var terms = no_terms();
        if first + lane < count {
            terms = island_terms(first + lane);
        }
        add_terms(terms, lane);
    }
}

// Once an agitated island has calmed down, its contacts lose a share of their forces for some cycles. A cohesive
// one keeps them, since its balls would be pulled into what is released.
fn judge_island(index: u32) {
    if waves[index].root != index {
        return;
    }
    let count = take_sum(island_sums(index));
    let squared_radii = take_sum(island_sums(index) + 1u);
    let inertia = take_sum(island_sums(index) + 2u);
    let stress = take_sum(island_sums(index) + 3u) / inertia;
    let peak = take_sum(island_sums(index) + 4u) / inertia;
    let is_agitated = take_sum(island_sums(index) + 5u) / inertia > AGITATION * AGITATION * stress;
    let is_cohesive = waves[index].is_cohesive != 0u;
    let is_released = !is_cohesive && !is_agitated && stress < RELEASE_ONSET * peak;
    waves[index].cell_size = DAMPING_CELL * sqrt(squared_radii / count);
    let raised = max(peak, select(1.0, AGITATED_PEAK, is_agitated) * stress);
    waves[index].peak_stress = select(select(raised, stress, is_cohesive), PEAK_KEPT * peak, is_released);
    waves[index].released = select(0.0, 1.0 - RELEASE_KEPT, is_released);
}
