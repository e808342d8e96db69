// Collisions during the coming substep, in rounds. First each queued ball schedules its next impact. Then an impact
// fires if no ball next to its two has an earlier one. The lists have two counters each, which rounds use in turn.

const QUEUED = 1u;
const LOCKED = 2u;

fn impact_history(index: u32) -> ImpactHistory {
    if courses[index].history.stamp == control.stamp {
        return courses[index].history;
    }
    return ImpactHistory(control.stamp, 0u, 0.0, 0u, NONE);
}

fn enqueue(index: u32, parity: u32) {
    if (atomicOr(&control.heap[params.claims + index], QUEUED) & QUEUED) == 0u {
        atomicStore(&control.heap[params.queue + atomicAdd(&control.queued[parity], 1u)], index);
    }
}

// For a solve that leaves a contact to the impacts.
fn flag(index: u32) {
    if !is_last_substep() {
        enqueue(index, 0u);
    }
}

fn are_impacts_due() -> bool {
    let must_repeat = control.is_overrun_by_solve != 0u || control.revised_count != NONE;
    let is_solve_final = is_solving() && !is_last_substep() && !must_repeat;
    return (control.phase == IMPACTS || is_solve_final) && atomicLoad(&control.lost) == NONE;
}

fn passes_loads(index: u32, own: ImpactHistory) -> bool {
    if own.impacts == 0u || f32(own.depth) >= IMPACT_DEPTH {
        return false;
    }
    var loads = 0u;
    for (var contact = first_contact(index); contact != NONE; contact = next_contact(index, contact)) {
        loads += u32(is_loaded(impulse_at(contact)));
    }
    // A ball that is wedged in a pile passes nothing on: it would only make the pile rattle.
    return loads <= D;
}

fn schedule(place: u32, parity: u32) {
    let index = atomicLoad(&control.heap[params.queue + place]);
    let own = impact_history(index);
    var earliest = HUGE;
    var chosen = NONE;
    var contact = first_contact(index);
    if own.impacts > 0u && exceeds_margin(index, balls[index]) {
        // It waits for new lists, and holds up its neighbours meanwhile.
        atomicStore(&control.is_overrun_by_impact, 1u);
        earliest = own.since;
        contact = NONE;
    }
    let is_passing_on = passes_loads(index, own);
    for (; contact != NONE; contact = next_contact(index, contact)) {
        let terms = terms_of(index, contact);
        var other = own;
        if terms.other != NONE {
            other = impact_history(terms.other);
        }
        let touch = next_touch(index, contact, terms, max(own.since, other.since));
        if touch.x > control.h || touch.x >= earliest || touch.y <= terms.threshold || contact == own.spent {
            continue;
        }
        // The contact solver has had its say for this substep, so it cannot stop what an impact has sent off since.
        let would_tunnel = touch.y * control.h > TUNNELING_APPROACH * terms.contact_distance;
        let passes = is_passing_on && terms.is_loaded && terms.restitution > 0.0;
        if !terms.is_free && !(would_tunnel && own.impacts > 0u) && !passes {
            continue;
        }
        if contact >= AT_WALL {
            if wall_instant(index, contact - AT_WALL, terms.contact_distance, touch.x).separation == HUGE {
                continue;
            }
        }
        let tunneling_budget = select(TUNNELING_BALL_BUDGET, TUNNELING_OBSTACLE_BUDGET, contact >= AT_WALL);
        if f32(max(own.impacts, other.impacts)) >= select(IMPACT_BUDGET, tunneling_budget, would_tunnel) {
            start_cooldown(contact);
        } else {
            earliest = touch.x;
            chosen = contact;
        }
    }
    atomicStore(&control.heap[params.claims + index], 0u);
    courses[index].impact_time = select(0u, rank_of(earliest) + 1u, earliest < HUGE);
    courses[index].contact = chosen;
    if earliest < HUGE {
        atomicStore(&control.heap[params.agenda + atomicAdd(&control.scheduled[parity], 1u)], index);
    }
}

// Whether a neighbour of `index` has its impact before that of `leader`.
fn is_preceded(index: u32, leader: u32) -> bool {
    let impact_time = courses[leader].impact_time;
    for (var slot = first_link(index); slot != NONE; slot = next_link(index, slot)) {
        let other = partner(index, slot);
        let theirs = courses[other].impact_time;
        if theirs != 0u && (theirs < impact_time || (theirs == impact_time && scrambled(other) < scrambled(leader))) {
            return true;
        }
    }
    return false;
}

// Whoever holds a ball's lock is the only one to change it in this round.
fn lock(index: u32, parity: u32) -> bool {
    enqueue(index, 1u - parity);
    return (atomicOr(&control.heap[params.claims + index], LOCKED) & LOCKED) == 0u;
}

fn fire(place: u32, parity: u32) {
    let index = atomicLoad(&control.heap[params.agenda + place]);
    let contact = courses[index].contact;
    enqueue(index, 1u - parity);
    if contact == NONE || is_preceded(index, index) {
        return;
    }
    var other = NONE;
    if contact < AT_WALL && is_free(partner(index, contact)) {
        other = partner(index, contact);
    }
    if other != NONE {
        if is_preceded(other, index) || !lock(other, parity) {
            return;
        }
    }
    if lock(index, parity) {
        collide(index, other, contact, bitcast<f32>(courses[index].impact_time - 1u), parity);
    }
}

fn begin_scheduling(parity: u32) {
    atomicStore(&control.queued[1u - parity], 0u);
    atomicStore(&control.scheduled[1u - parity], 0u);
    control.rounds += u32(atomicLoad(&control.queued[parity]) > 0u);
    control.busy_rounds += u32(atomicLoad(&control.queued[parity]) > BUSY);
}

// The length of this round's queue.
fn begin_round(parity: u32, is_first_group: bool) -> u32 {
    if !are_impacts_due() {
        return 0u;
    }
    if is_first_group {
        begin_scheduling(parity);
    }
    return atomicLoad(&control.queued[parity]);
}

@compute @workgroup_size(GROUP)
fn schedule_impacts(@builtin(local_invocation_index) lane: u32, @builtin(global_invocation_id) thread: vec3u) {
    if lane == 0u {
        broadcast = begin_round(turn.number, thread.x == 0u);
    }
    let count = workgroupUniformLoad(&broadcast);
    for (var place = thread.x; place < count; place += launch.groups * GROUP) {
        schedule(place, turn.number);
    }
}

fn fire_impact(place: u32) {
    fire(place, turn.number);
}

// One group takes the rounds that are left, as far as a dispatch may last. It ends on an even round.
@compute @workgroup_size(GROUP)
fn finish_rounds(@builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        observe_solve();
    }
    storageBarrier();
    if agreed(u32(are_impacts_due()), lane) == 0u {
        return;
    }
    var visits = 0u;
    for (var parity = 0u; ; parity = 1u - parity) {
        storageBarrier();
        let count = agreed(atomicLoad(&control.queued[parity]), lane);
        visits += count / GROUP + 1u;
        if parity == 0u {
            let is_outrun = agreed(atomicLoad(&control.is_overrun_by_impact), lane) != 0u;
            if count == 0u || is_outrun || visits > MOST_VISITS {
                break;
            }
        }
        if lane == 0u {
            begin_scheduling(parity);
        }
        for (var place = lane; place < count; place += GROUP) {
            schedule(place, parity);
        }
        storageBarrier();
        for (var place = lane; place < atomicLoad(&control.scheduled[parity]); place += GROUP) {
            fire(place, parity);
        }
    }
}
