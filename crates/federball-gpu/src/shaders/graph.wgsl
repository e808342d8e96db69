// Gives the contacts colours so that those of one colour share no free ball, and sorts them by tile and colour. It
// takes one pass without locks: a contact claims a colour at each of its balls, and tries another if one has it.

// The colours that a ball keeps as the bits of one word.
const MASKED = 32u;

fn kind_of(entry: Found) -> u32 {
    return select(PAIRS, SKINS, has(FACES) && entry.other >= FACE);
}

fn party_count(entry: Found) -> u32 {
    return select(2u, D + 1u, kind_of(entry) == SKINS);
}

fn parties_of(entry: Found) -> vec4u {
    if kind_of(entry) == SKINS {
        return vec4u(entry.ball, face_corners(entry.other - FACE));
    }
    return vec4u(entry.ball, entry.other, entry.other, entry.other);
}

fn claim_masked(parties: vec4u, count: u32, kind: u32, bit: u32) -> bool {
    for (var party = 0u; party < count; party++) {
        if (atomicOr(&marks[parties[party]].colors[kind], bit) & bit) != 0u {
            for (var earlier = 0u; earlier < party; earlier++) {
                atomicAnd(&marks[parties[earlier]].colors[kind], ~bit);
            }
            return false;
        }
    }
    return true;
}

// A ball with very many contacts hands out tickets. A ticket holds if it raises the count of every other party too.
fn claim_ticket(parties: vec4u, count: u32, kind: u32) -> u32 {
    var ticket = 0u;
    var is_won = false;
    while !is_won && ticket < COLORS {
        var busiest = parties.x;
        for (var party = 1u; party < count; party++) {
            if atomicLoad(&marks[parties[party]].tickets[kind]) > atomicLoad(&marks[busiest].tickets[kind]) {
                busiest = parties[party];
            }
        }
        ticket = atomicAdd(&marks[busiest].tickets[kind], 1u);
        is_won = true;
        for (var party = 0u; party < count && is_won; party++) {
            if parties[party] != busiest {
                is_won = atomicMax(&marks[parties[party]].tickets[kind], ticket + 1u) <= ticket;
            }
        }
    }
    return min(MASKED + ticket, COLORS - 1u);
}

// The choice is random, since neighbours that all try the lowest free colour at once would all fail.
fn claim_color(entry: Found) -> u32 {
    let kind = kind_of(entry);
    let listed = parties_of(entry);
    var parties = vec4u();
    var count = 0u;
    var palette = 1u;
    for (var party = 0u; party < party_count(entry); party++) {
        if is_free(listed[party]) {
            parties = select(parties, vec4u(listed[party]), vec4u(0u, 1u, 2u, 3u) == vec4u(count));
            count++;
            palette = max(palette, atomicLoad(&marks[listed[party]].degrees[kind]));
        }
    }
    var random = scrambled(entry.ball) ^ entry.other;
    for (var attempt = 0u; attempt < COLOR_ATTEMPTS; attempt++) {
        var unused = NONE;
        for (var party = 0u; party < count; party++) {
            unused &= ~atomicLoad(&marks[parties[party]].colors[kind]);
        }
        if unused == 0u {
            break;
        }
        let size = min(max(palette + attempt / 4u, firstTrailingBit(unused) + 1u), MASKED);
        let offered = unused & (NONE >> (MASKED - size));
        random = scrambled(random);
        let above = offered & (NONE << (random % size));
        let color = firstTrailingBit(select(above, offered, above == 0u));
        if claim_masked(parties, count, kind, 1u << color) {
            return color;
        }
    }
    return claim_ticket(parties, count, kind);
}

var<workgroup> tallies: array<atomic<u32>, 2u * MASKED>;

// Counting within the group first keeps contacts that are near each other together, and the shared counts cool.
@compute @workgroup_size(GROUP)
fn color_contacts(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
    if lane == 0u {
        broadcast = select(0u, atomicLoad(&control.found), is_searching());
    }
    let count = workgroupUniformLoad(&broadcast);
    for (var first = group.x * GROUP; first < count; first += launch.groups * GROUP) {
        let place = first + lane;
        var tally = NONE;
        var rank = 0u;
        if lane < 2u * MASKED {
            atomicStore(&tallies[lane], 0u);
        }
        workgroupBarrier();
        if place < count {
            let kind = kind_of(found[place]);
            let color = claim_color(found[place]);
            found[place].color = color;
            var tile = NONE;
            if kind == PAIRS && color < MASKED {
                tile = row_of_pair(found[place].ball, found[place].other);
            }
            found[place].tile = tile;
            if tile != NONE {
                found[place].rank = atomicAdd(&control.heap[in_row(tile, color)], 1u);
            } else if color < MASKED {
                tally = kind * MASKED + color;
                rank = atomicAdd(&tallies[tally], 1u);
            } else {
                found[place].rank = atomicAdd(&control.heap[COUNTS + kind * COLORS + color], 1u);
                atomicMax(&control.found_colors[kind], color + 1u);
            }
        }
        workgroupBarrier();
        if lane < 2u * MASKED && atomicLoad(&tallies[lane]) > 0u {
            let counter = COUNTS + lane / MASKED * COLORS + lane % MASKED;
            atomicStore(&tallies[lane], atomicAdd(&control.heap[counter], atomicLoad(&tallies[lane])));
            atomicMax(&control.found_colors[lane / MASKED], lane % MASKED + 1u);
        }
        workgroupBarrier();
        if tally != NONE {
            found[place].rank = atomicLoad(&tallies[tally]) + rank;
        }
        workgroupBarrier();
    }
}

// Sets where each colour of the strays and skins begins, and lets the step go on unless the host must act first.
fn arrange_colors() {
    control.is_filling = 0u;
    if control.phase != SEARCH {
        return;
    }
    if has_overflowed() {
        control.phase = FULL;
        return;
    }
    control.phase = control.resume;
    for (var kind = 0u; kind < 2u; kind++) {
        let colors = atomicLoad(&control.found_colors[kind]);
        var start = select(0u, atomicLoad(&control.tiled), kind == PAIRS);
        var tail = 0u;
        control.wide[kind] = 0u;
        control.widest[kind] = 0u;
        for (var color = 0u; color < colors; color++) {
            let count = atomicLoad(&control.heap[COUNTS + kind * COLORS + color]);
            control.starts[kind * (COLORS + 1u) + color] = start;
            start += count;
            tail += select(0u, count, color >= params.wide[kind]);
            control.widest[kind] = max(control.widest[kind], count);
            if count > WIDE && color < MOST_WIDE {
                control.wide[kind] = color + 1u;
            }
        }
        control.starts[kind * (COLORS + 1u) + colors] = start;
        control.colors[kind] = colors;
        control.listed[kind] = start;
        if atomicLoad(&control.heap[COUNTS + kind * COLORS + COLORS - 1u]) > LONGEST_SERIAL {
            control.phase = TANGLED;
        } else if tail > LONGEST_TAIL && control.wide[kind] > params.wide[kind] && control.phase != TANGLED {
            control.phase = NARROW;
        }
    }
    if control.colors[PAIRS] > 0u && params.has_strays == 0u && control.phase != TANGLED {
        control.phase = NARROW;
    }
    atomicStore(&control.outer_balls, 0u);
    control.walls = atomicExchange(&control.found_walls, 0u);
    control.is_filling = 1u;
    if atomicExchange(&control.found, 0u) < params.found_room / 2u {
        control.thrift = min(1.05 * control.thrift, 1.0);
    }
    atomicStore(&control.found_skins, 0u);
    atomicStore(&control.cached, 0u);
    control.is_overrun_by_solve = 0u;
    atomicStore(&control.is_overrun_by_impact, 0u);
    control.is_cached = 0u;
    control.has_lists = 1u;
    control.listed_balls = params.balls;
}
