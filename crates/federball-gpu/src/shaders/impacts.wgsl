// Collisions during the coming substep, in rounds. First each queued ball foresees its next impact. Then an impact
// fires if no ball next to its two has an earlier one. The lists have two counters each, which rounds use in turn.

// Impacts of one ball in one substep. Any more are left to the contact solver.
const BUDGET = 16u;
// Loaded contacts in a row that an impact passes through.
const DEEPEST_PASSAGE = 4u;
const QUEUED = 1u;
const LOCKED = 2u;

fn strike_of(index: u32) -> Strike {
    if marks[index].strike.stamp == control.stamp {
        return marks[index].strike;
    }
    return Strike(control.stamp, 0u, 0.0, 0u, NONE);
}

fn enqueue(index: u32, parity: u32) {
    if (atomicOr(&marks[index].claims, QUEUED) & QUEUED) == 0u {
        atomicStore(&control.heap[params.queue + atomicAdd(&control.queued[parity], 1u)], index);
    }
}

// For a kick that leaves a meeting to the impacts.
fn flag(index: u32) {
    if !is_last_substep() {
        enqueue(index, 0u);
    }
}

fn are_impacts_due() -> bool {
    let is_kick_final = is_kicking() && !is_last_substep() && control.has_outrun_kick == 0u;
    return (control.phase == IMPACTS || is_kick_final) && atomicLoad(&control.lost) == NONE;
}

fn passes_loads(index: u32, own: Strike) -> bool {
    if own.impacts == 0u || own.depth >= DEEPEST_PASSAGE {
        return false;
    }
    var loads = 0u;
    for (var site = first_site(index); site != NONE; site = next_site(index, site)) {
        loads += u32(pressing_at(site) > 0.0);
    }
    // A ball that is wedged in a pile passes nothing on: it would only make the pile rattle.
    return loads <= D;
}

fn foresee(place: u32, parity: u32) {
    let index = atomicLoad(&control.heap[params.queue + place]);
    let own = strike_of(index);
    var earliest = HUGE;
    var chosen = NONE;
    var site = first_site(index);
    if own.impacts > 0u && is_outrunning(index, balls[index]) {
        // It waits for new lists, and holds up its neighbours meanwhile.
        atomicStore(&control.has_outrun_impact, 1u);
        earliest = own.since;
        site = NONE;
    }
    let is_passing = passes_loads(index, own);
    for (; site != NONE; site = next_site(index, site)) {
        let terms = terms_of(index, site);
        var other = own;
        if terms.other != NONE {
            other = strike_of(terms.other);
        }
        let touch = next_touch(index, site, terms, max(own.since, other.since));
        if touch.x > control.h || touch.x >= earliest || touch.y <= terms.threshold || site == own.spent {
            continue;
        }
        // The contact solver has had its say for this substep, so it cannot stop what an impact has sent off since.
        let would_tunnel = touch.y * control.h > 0.5 * terms.reach;
        let passes = is_passing && terms.pressing > 0.0 && terms.restitution > 0.0;
        if !is_unheld(terms.pressing) && !(would_tunnel && own.impacts > 0u) && !passes {
            continue;
        }
        if site >= AT_WALL && wall_instant(index, site - AT_WALL, terms.reach, touch.x).gap == HUGE {
            continue;
        }
        if max(own.impacts, other.impacts) >= BUDGET * select(1u, select(8u, 16u, site >= AT_WALL), would_tunnel) {
            cool(site);
        } else {
            earliest = touch.x;
            chosen = site;
        }
    }
    atomicStore(&marks[index].claims, 0u);
    marks[index].due = select(0u, rank_of(earliest) + 1u, earliest < HUGE);
    marks[index].site = chosen;
    if earliest < HUGE {
        atomicStore(&control.heap[params.agenda + atomicAdd(&control.foreseen[parity], 1u)], index);
    }
}

// Whether a neighbour of `index` has its impact before that of `leader`.
fn is_preceded(index: u32, leader: u32) -> bool {
    let due = marks[leader].due;
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        let other = partner(index, slot);
        let theirs = marks[other].due;
        if theirs != 0u && (theirs < due || (theirs == due && scrambled(other) < scrambled(leader))) {
            return true;
        }
    }
    return false;
}

// Whoever holds a ball's lock is the only one to change it in this round.
fn lock(index: u32, parity: u32) -> bool {
    enqueue(index, 1u - parity);
    return (atomicOr(&marks[index].claims, LOCKED) & LOCKED) == 0u;
}

fn fire(place: u32, parity: u32) {
    let index = atomicLoad(&control.heap[params.agenda + place]);
    let site = marks[index].site;
    enqueue(index, 1u - parity);
    if site == NONE || is_preceded(index, index) {
        return;
    }
    var other = NONE;
    if site < AT_WALL && is_free(partner(index, site)) {
        other = partner(index, site);
    }
    if other != NONE {
        if is_preceded(other, index) || !lock(other, parity) {
            return;
        }
    }
    if lock(index, parity) {
        collide(index, other, site, bitcast<f32>(marks[index].due - 1u), parity);
    }
}

fn begin_foreseeing(parity: u32) {
    atomicStore(&control.queued[1u - parity], 0u);
    atomicStore(&control.foreseen[1u - parity], 0u);
    control.rounds += u32(atomicLoad(&control.queued[parity]) > 0u);
    control.busy_rounds += u32(atomicLoad(&control.queued[parity]) > BUSY);
}

// The length of this round's queue.
fn begin_round(parity: u32, is_first_group: bool) -> u32 {
    if !are_impacts_due() {
        return 0u;
    }
    if is_first_group {
        begin_foreseeing(parity);
    }
    return atomicLoad(&control.queued[parity]);
}

@compute @workgroup_size(GROUP)
fn foresee_impacts(
    @builtin(local_invocation_index) lane: u32,
    @builtin(global_invocation_id) thread: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    if lane == 0u {
        broadcast = begin_round(turn.number, thread.x == 0u);
    }
    let count = workgroupUniformLoad(&broadcast);
    for (var place = thread.x; place < count; place += groups.x * GROUP) {
        foresee(place, turn.number);
    }
}

fn fire_impact(place: u32) {
    fire(place, turn.number);
}

// One group takes the rounds that are left, as far as a dispatch may last. It ends on an even round.
fn finish_rounds(lane: u32) {
    var visits = 0u;
    for (var parity = 0u; ; parity = 1u - parity) {
        storageBarrier();
        let count = agreed(atomicLoad(&control.queued[parity]), lane);
        visits += count / GROUP + 1u;
        if parity == 0u {
            let is_outrun = agreed(atomicLoad(&control.has_outrun_impact), lane) != 0u;
            if count == 0u || is_outrun || visits > 96u {
                break;
            }
        }
        if lane == 0u {
            begin_foreseeing(parity);
        }
        for (var place = lane; place < count; place += GROUP) {
            foresee(place, parity);
        }
        storageBarrier();
        for (var place = lane; place < atomicLoad(&control.foreseen[parity]); place += GROUP) {
            fire(place, parity);
        }
    }
}
