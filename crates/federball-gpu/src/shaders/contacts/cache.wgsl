// What contacts keep while the lists are made anew, or the world moves to the host and back.

fn is_caching() -> bool {
    return (control.phase == SEARCH || control.phase == READ) && control.is_cached == 0u;
}

fn cache_contact(ball: u32, other: u32, kind: u32, impulse: ContactImpulse, rolling: Spin) {
    let place = atomicAdd(&control.cached, 1u);
    if place < params.cache_room {
        cache[place] = CachedContact(ball, other, kind, NONE, impulse, rolling);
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
