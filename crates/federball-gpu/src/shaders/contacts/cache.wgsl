// What contacts keep while the lists are made anew, or the world moves to the host and back.

fn is_caching() -> bool {
    return (control.phase == SEARCH || control.phase == READ) && control.is_cached == 0u;
}

fn cache_contact(ball: u32, other: u32, kind: u32, impulse: ContactImpulse, history: ContactHistory) {
    let place = atomicAdd(&control.cached, 1u);
    if place < params.cache_room {
        cache[place] = CachedContact(ball, other, kind, NONE, impulse, history);
    }
}

fn chain_cached(place: u32) {
    cache[place].next = atomicExchange(&marks[cache[place].ball].first_cached, place);
}

// Blank for a new contact.
fn find_cached(ball: u32, other: u32, kind: u32) -> CachedContact {
    for (var place = atomicLoad(&marks[ball].first_cached); place != NONE; place = cache[place].next) {
        if cache[place].other == other && cache[place].kind == kind {
            return cache[place];
        }
    }
    return CachedContact();
}

// Forgives a contact that is born `depth` deep. Between impacts, positions are not those of one instant.
fn welcomed(known: CachedContact, depth: f32, radius: f32) -> ContactHistory {
    var history = known.history;
    if !matters(known.impulse, history) && depth > TOLERATED_OVERLAP * radius && control.resume != IMPACTS {
        history.forgiven = depth;
    }
    return history;
}

// Advances a contact's history by the step, and notes its overlap and its sag.
fn surveyed(
    history: ContactHistory,
    impulse: ContactImpulse,
    separation: f32,
    radius: f32,
    friction: f32,
) -> ContactHistory {
    let next = advanced(history, impulse, separation, radius);
    note_worst(OVERLAP, (history.forgiven - separation) / radius);
    if impulse.normal > 0.0 {
        note_worst(SAG, sag_of(next, friction, radius));
    }
    return next;
}
